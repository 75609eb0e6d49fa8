//! A rule set: the chart's cells and every figure round them, each with its origin.
//!
//! A rule set is a list of entries, `key = text`. A later entry replaces an earlier one with the same
//! key, which is all that extending a rule set means.

mod chart;
mod figure;
mod filter;
mod keys;
mod overrun_table;
mod sections;
mod terrain;

use std::collections::{BTreeMap, HashMap};

use enum_map::EnumMap;

use crate::Mp;
use crate::movement::Kind;

pub use chart::{Cell, Clause, Column, Note, NoteFigures, Notes, Row};
pub use figure::{
    Cited, MAX_COST, MAX_COUNT, MAX_FACTOR, Origin, OverrunResult, PhaseShare, RuleId, Wanted, read_flag,
};
pub use filter::{Filter, Group, Profile, Term, Word};
pub use keys::{MAX_ENTRIES, RuleError};
pub use overrun_table::OddsColumn;
pub use sections::*;
pub(crate) use terrain::Tariff;
pub use terrain::{Cost, CostLine, Feature};

use crate::{Phase, Share, Side, Stage, Unit, Weather};

/// One figure, as a file spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its parts are joined by dots: `terrain.woods.vehicle.mud`.
    pub key: String,
    pub text: String,
    pub origin: Origin,
}

impl Entry {
    /// Whether a player has typed it, from their card or as a house rule.
    pub fn is_the_players(&self) -> bool {
        matches!(self.origin, Origin::Card | Origin::House)
    }
}

/// The rules in force. Start from `default` and [`set`](Self::set) every entry of a whole rule set.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// A built-in rule set's name, or a file's.
    pub name: String,
    /// The built-in rule set that this one is, or in the end extends.
    pub base: String,
    entries: Vec<Entry>,
    ids: HashMap<String, RuleId>,
    chart: EnumMap<Row, EnumMap<Column, Option<Cited<Cell>>>>,
    notes: [NoteFigures; Note::HIGHEST as usize + 1],
    terrain: Vec<CostLine>,
    pub shares: [ShareLine; 5],
    pub readings: Readings,
    pub switches: Switches,
    pub movement: Movement,
    pub routes: Routes,
    pub zones: Zones,
    pub reaction: Reaction,
    pub one_hex: OneHex,
    pub infiltration: Infiltration,
    pub overrun: Overrun,
    pub overrun_die: OverrunDie,
    overrun_table: [OverrunColumn; 4],
    /// The cells that the players have set over that table, or taken away, by odds and roll.
    typed_overruns: BTreeMap<(u32, i8), Option<Cited<OverrunResult>>>,
    pub strategic: Strategic,
    pub rail: Rail,
    pub armored_train: Craft,
    pub flotilla: Craft,
    pub interdiction: Interdiction,
    pub stacking: Stacking,
    pub after_combat: AfterCombat,
    pub command: Command,
    pub supply: Supply,
    /// In games of format 1, a retreat of 0 hexes eliminates. They keep that rule, so that they still verify.
    pub no_retreat_eliminates: bool,
}

/// What a cell says to one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `None` where the cell is `-`.
    pub yes: Option<bool>,
    /// The notes of the clause that spoke to this unit.
    pub notes: Notes,
    pub rule: RuleId,
}

impl Rules {
    pub fn entry(&self, rule: RuleId) -> &Entry {
        &self.entries[usize::from(rule.0)]
    }

    /// `row.column`, if the entry is a cell of the chart.
    pub fn cell_name(&self, rule: RuleId) -> Option<&str> {
        self.entry(rule).key.strip_prefix("chart.")
    }

    /// The entry in force with this key.
    pub fn find(&self, key: &str) -> Option<RuleId> {
        self.ids.get(key).copied()
    }

    /// The entries in force, in an order that gives the same rules when they are set again.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let in_force = |&(at, entry): &(usize, &Entry)| self.ids.get(&entry.key) == Some(&RuleId(at as u16));
        self.entries.iter().enumerate().filter(in_force).map(|(_, entry)| entry)
    }

    /// How many entries it holds, those that have been replaced among them.
    pub fn entries_ever_set(&self) -> usize {
        self.entries.len()
    }

    /// Every filter that decides whether a unit may use a kind of move, or with how many MP.
    pub fn allowance_filters(&self) -> Vec<&Filter> {
        let infiltration = &self.infiltration;
        let kinds = [
            &self.movement.barred,
            &self.movement.no_motorized_phase,
            &self.reaction.units,
            &self.overrun.units,
            &infiltration.units,
            &infiltration.terrain_units,
            &infiltration.into_friendly_hex,
        ];
        let notes = self.notes.iter().filter_map(|note| note.units.as_ref());
        kinds
            .into_iter()
            .chain(notes)
            .chain(self.shares.iter().map(|line| &line.units))
            .map(|filter| &filter.value)
            .collect()
    }

    /// Whether a unit is of a sort that can overrun.
    pub fn may_overrun(&self, unit: &Unit, weather: Weather) -> bool {
        self.overrun.units.matches(Profile::of(unit, weather))
    }

    /// Whether the survivors of an overrun keep their hex.
    pub fn overrun_defenders_stay(&self) -> bool {
        *self.overrun.retreat == 0 && !self.no_retreat_eliminates
    }

    /// Whether a move may not start under air interdiction.
    pub(crate) fn interdiction_bars_start(&self, kind: Kind, phase: Phase) -> bool {
        kind.is_barred_by_interdiction(phase) || (kind == Kind::Rail && *self.interdiction.bars_rail_start)
    }

    /// What a step under air interdiction costs, for the kinds of move that pay a flat rate.
    pub fn interdicted_step(&self, kind: Kind) -> Option<Cited<Mp>> {
        match kind {
            Kind::Rail | Kind::ArmoredTrain => Some(self.interdiction.rail_cost),
            Kind::Flotilla => Some(self.interdiction.flotilla_cost),
            _ => None,
        }
    }

    /// Whether a house rule lets a ground unit enter some hex for nothing.
    pub(crate) fn has_free_steps(&self) -> bool {
        let by_rail = [*self.rail.cost, *self.interdiction.rail_cost, Mp::whole(*self.rail.ferry_steps)];
        by_rail.contains(&Mp::ZERO) || self.terrain().iter().any(CostLine::is_free)
    }

    pub fn terrain(&self) -> &[CostLine] {
        &self.terrain
    }

    /// What a feature costs a unit on one kind of ground.
    pub fn cost(&self, feature: Feature, who: Profile, ground: Weather) -> Cost {
        *Tariff::new(&self.terrain, who, ground).cost(feature)
    }

    /// The cell that a rule set gives, without falling back from `arctic` to `snow`.
    pub fn own_cell(&self, row: Row, column: Column) -> Option<&Cited<Cell>> {
        self.chart[row][column].as_ref()
    }

    pub fn cell(&self, row: Row, column: Column) -> Option<&Cited<Cell>> {
        let shared = || self.own_cell(row, Column::Snow).filter(|_| column == Column::Arctic);
        self.own_cell(row, column).or_else(shared)
    }

    pub fn note(&self, note: Note) -> &NoteFigures {
        &self.notes[usize::from(note.number())]
    }

    /// The column that a weather, or a hex's ground, is looked up in.
    pub fn weather_column(&self, weather: Weather, storm: bool) -> Column {
        if storm && !*self.readings.storm_keeps_weather_column {
            return Column::Dry;
        }
        match weather {
            Weather::Dry => Column::Dry,
            Weather::Mud => Column::Mud,
            Weather::Frost => Column::Frost,
            Weather::Snow => Column::Snow,
            Weather::Arctic => Column::Arctic,
        }
    }

    pub(crate) fn note_binds(&self, note: Note, who: Profile) -> bool {
        let axis_only =
            matches!(note, Note::FROST_TOWED | Note::ARCTIC_TOWED) && !*self.readings.green_orange_either_side;
        self.note(note).units.as_ref().is_none_or(|units| units.matches(who)) && (!axis_only || who.is(Side::Axis))
    }

    /// The first clause that binds the unit decides. A unit that none binds is left free.
    pub fn verdict(&self, cell: &Cited<Cell>, who: Profile) -> Verdict {
        let binds = |clause: &&Clause| {
            clause.notes == Notes::default() || clause.notes.iter().any(|note| self.note_binds(note, who))
        };
        match (cell.0.iter().find(binds), cell.0.len()) {
            (Some(clause), _) => Verdict { yes: Some(clause.yes), notes: clause.notes, rule: cell.rule },
            (None, 0) => Verdict { yes: None, notes: Notes::default(), rule: cell.rule },
            (None, 1) => Verdict { yes: Some(true), notes: Notes::default(), rule: cell.rule },
            (None, _) => {
                let reading = self.readings.others_keep_motorized_phase;
                Verdict {
                    yes: Some(*reading),
                    notes: if *reading { Notes::default() } else { cell.notes() },
                    rule: reading.rule,
                }
            }
        }
    }

    pub(crate) fn says_no(&self, cell: &Cited<Cell>, who: Profile) -> bool {
        self.verdict(cell, who).yes == Some(false)
    }

    /// The share of its allowance that a ground unit has in one of its side's phases; `None` bars it.
    pub fn share(&self, who: Profile, phase: Phase) -> Cited<Option<Share>> {
        let sits_out = &self.movement.no_motorized_phase;
        if Stage::of(phase) == Stage::Motorized && sits_out.matches(who) {
            return Cited { value: None, rule: sits_out.rule };
        }
        let lines = self.shares.iter().filter(|line| line.units.matches(who));
        let mut cells = lines.map(|line| match phase {
            Phase::AxisMovement => line.axis_movement,
            Phase::AxisMotorized => line.axis_motorized,
            Phase::SovietMotorized => line.soviet_motorized,
            Phase::SovietMovement => line.soviet_movement,
            _ => line.reaction,
        });
        match cells.find(|cell| **cell != PhaseShare::Next) {
            Some(Cited { value: PhaseShare::Of(share), rule }) => Cited { value: Some(share), rule },
            Some(Cited { rule, .. }) => Cited { value: None, rule },
            None => Cited { value: None, rule: self.shares[4].units.rule },
        }
    }
}
