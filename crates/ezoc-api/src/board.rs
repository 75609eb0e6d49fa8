//! A position to ask questions about.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use ezoc_core::game::{History, View};
use ezoc_core::movement::{Formed, Party, allowance};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Clash, Hex, Position, Sky, UnitId};
use ezoc_files::{Arg, Fault, Scenario, built_in_rules, find_hex, msg, suggest};

use crate::explain::Explainer;
use crate::words::Words;
use crate::{Error, Kind, Phase, Problem, Referee, Side, Status, Weather};

/// The most hexes in a path.
const MAX_PATH: usize = 2_000;
/// The most units that move together.
const MAX_STACK: usize = 100;

/// An open scenario. Units go by their ids and hexes by their labels, in any case.
///
/// It keeps cost tables from one question to the next, which is why searches take `&mut self`.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) referee: Referee,
    pub(crate) scenario: Scenario,
    pub(crate) scout: Scout,
    ids: Arc<HashMap<String, UnitId>>,
    pub(crate) warnings: Vec<Problem>,
    /// What has happened in the turn, if the board is a game's.
    pub(crate) history: Option<History>,
    pub(crate) lookahead: crate::questions::Lookahead,
    /// A weather that the user has named holds for the next turn too.
    pub(crate) weather_supposed: bool,
}

request! {
    /// What to take as different, for [`Board::suppose`].
    pub struct Suppose {
        /// Another weather.
        pub weather: Option<Weather>,
        /// With or without a Storm.
        pub storm: Option<bool>,
        /// With or without lingering mud.
        pub lingering_mud: Option<bool>,
        /// Another phase.
        pub phase: Option<Phase>,
        /// Another rule set: a built-in one's name, or a path.
        pub rules: Option<String>,
        /// Units taken off the map.
        pub without: Vec<String>,
        /// A side with all its units taken off the map.
        pub without_side: Option<Side>,
        /// Units put in other hexes.
        pub place: BTreeMap<String, String>,
        /// Units put in supply (`true`) or out of it.
        pub supplied: BTreeMap<String, bool>,
    }
}

setters!(Suppose {
    weather: Weather,
    storm: bool,
    lingering_mud: bool,
    phase: Phase,
    rules: String,
    without_side: Side
});

impl Board {
    pub(crate) fn new(referee: Referee, scenario: Scenario, warnings: Vec<Problem>) -> Self {
        let ids = scenario.position.units().map(|(id, unit)| (unit.id.to_lowercase(), id)).collect();
        Self {
            referee,
            scenario,
            scout: Scout::default(),
            ids: Arc::new(ids),
            warnings,
            history: None,
            weather_supposed: false,
            lookahead: Default::default(),
        }
    }

    /// What looked like a slip in the files that were read.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The phase.
    pub fn phase(&self) -> Phase {
        self.position().phase()
    }

    /// One unit, by its id.
    pub fn unit_info(&self, id: &str) -> Result<crate::UnitInfo, Error> {
        let unit = self.position().unit(self.unit(id)?);
        Ok(crate::UnitInfo::new(unit, unit.hex.map(|hex| self.label(hex))))
    }

    /// How many hexes apart two hexes are.
    pub fn distance(&self, from: &str, to: &str) -> Result<u32, Error> {
        Ok(self.position().map().distance(self.hex(from)?, self.hex(to)?))
    }

    /// The same board with some things changed. No file is touched.
    ///
    /// ```
    /// use ezoc_api::{Reach, Referee, Suppose, Weather};
    ///
    /// let mut dry = Referee::default().open("demo")?;
    /// let mut muddy = dry.clone().suppose(&Suppose::default().weather(Weather::Mud))?;
    /// let question = Reach::new(["11pz"]);
    /// assert!(muddy.reach(&question)?.hexes.len() < dry.reach(&question)?.hexes.len());
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn suppose(mut self, changes: &Suppose) -> Result<Self, Error> {
        // Moves made to look ahead stay made: what would take them back may no longer fit.
        self.lookahead = Default::default();
        self.weather_supposed |= changes.weather.is_some();
        if let Some(rules) = &changes.rules {
            let rules = self.referee.rule_set(Some(rules))?;
            self.position_mut().set_rules(rules);
        }
        let (now, position) = (self.position().sky(), self.position());
        let mut edits = vec![Change::Sky(Sky {
            weather: changes.weather.unwrap_or(now.weather),
            storm: changes.storm.unwrap_or(now.storm),
            lingering_mud: changes.lingering_mud.unwrap_or(now.lingering_mud),
        })];
        let other_phase = changes.phase.filter(|&phase| phase != position.phase());
        edits.extend(other_phase.map(Change::Phase));
        let placed = changes.place.iter().map(|(unit, hex)| Ok((self.unit(unit)?, Some(self.hex(hex)?))));
        let placed = placed.collect::<Result<Vec<_>, Error>>()?;
        let mut lifted = changes.without.iter().map(|unit| self.unit(unit)).collect::<Result<Vec<_>, _>>()?;
        lifted.extend(changes.without_side.iter().flat_map(|&side| position.deployed(side).map(|(id, ..)| id)));
        lifted.extend(placed.iter().map(|&(id, _)| id));
        let moves = lifted.into_iter().map(|id| (id, None)).chain(placed);
        edits.extend(moves.flat_map(|(id, hex)| [Change::Place(id, hex), Change::Began(id, hex)]));
        for (unit, supplied) in &changes.supplied {
            edits.push(Change::Status(self.unit(unit)?, Status::OutOfSupply, !supplied));
        }
        // What has been done in this phase says nothing of another.
        self.history = self.history.take().filter(|_| other_phase.is_none());
        for edit in edits {
            if let (Err(Clash(other)), Change::Place(id, Some(hex))) = (self.position_mut().apply(edit), edit) {
                return Err(self.referee.error(msg!(
                    "both-sides",
                    hex = self.label(hex),
                    unit = self.name(id),
                    other = self.name(other)
                )));
            }
        }
        Ok(self)
    }

    /// A copy to try things on, without the cost tables.
    pub(crate) fn fork(&self) -> Self {
        let (referee, scenario, ids) = (self.referee.clone(), self.scenario.clone(), self.ids.clone());
        Self {
            referee,
            scenario,
            ids,
            scout: Scout::default(),
            warnings: Vec::new(),
            history: self.history.clone(),
            weather_supposed: self.weather_supposed,
            lookahead: Default::default(),
        }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.scenario.position
    }

    pub(crate) fn position_mut(&mut self) -> &mut Position {
        &mut self.scenario.position
    }

    /// Makes a change, unless it would put a unit in an enemy's hex.
    pub(crate) fn change(&mut self, change: Change) {
        let _ = self.position_mut().apply(change);
    }

    /// Lends out the scout beside the board that owns it.
    pub(crate) fn scouting<T>(&mut self, search: impl FnOnce(&Self, &mut Scout) -> T) -> T {
        let mut scout = std::mem::take(&mut self.scout);
        let found = search(self, &mut scout);
        self.scout = scout;
        found
    }

    pub(crate) fn words(&self) -> Words {
        self.referee.words
    }

    pub(crate) fn explainer(&self) -> Explainer<'_> {
        Explainer::on(self.position(), self.words())
    }

    pub(crate) fn form(&self, units: &[UnitId], kind: Kind) -> Formed<'_> {
        self.view().map_or_else(|| Party::form(self.position(), units, kind), |view| view.party(units, kind))
    }

    pub(crate) fn view(&self) -> Option<View<'_>> {
        Some(View { position: self.position(), schedule: &self.scenario.schedule, history: self.history.as_ref()? })
    }

    /// The kind asked for, or every kind that these units might use in this phase.
    pub(crate) fn kinds(&self, units: &[UnitId], asked: Option<Kind>) -> Vec<Kind> {
        asked.map_or_else(
            || Kind::candidates(self.position().unit(units[0]).class, self.position().phase()),
            |kind| vec![kind],
        )
    }

    /// This board under `errata`, if it is under `chart` and the two differ for these units.
    pub(crate) fn under_errata(&self, units: &[UnitId], kinds: &[Kind]) -> Option<Self> {
        let position = self.position();
        let errata = built_in_rules("errata").filter(|_| position.rules().name == "chart")?;
        let points = |rules, id: UnitId, kind: Kind| {
            allowance(rules, position.unit(id), kind, position.phase(), position.sky()).map(|sum| sum.points).ok()
        };
        let differs = units
            .iter()
            .any(|&id| kinds.iter().any(|&kind| points(position.rules(), id, kind) != points(&errata, id, kind)));
        differs.then(|| {
            let mut board = self.fork();
            board.position_mut().set_rules(errata);
            board
        })
    }

    /// Refuses a reach whose paths would not fit in memory.
    pub(crate) fn listable(&self, start: Hex, reach: &ezoc_core::search::Reach) -> Result<(), Error> {
        const MAX_STEPS: usize = 3_000_000;
        let steps: usize = reach.ends().iter().map(|end| self.position().map().distance(start, end.hex) as usize).sum();
        if steps > MAX_STEPS { Err(self.referee.error(msg!("answer-too-large", limit = MAX_STEPS))) } else { Ok(()) }
    }

    pub(crate) fn label(&self, hex: Hex) -> String {
        self.position().map().label(hex)
    }

    pub(crate) fn labels(&self, hexes: &[Hex]) -> Vec<String> {
        hexes.iter().map(|&hex| self.label(hex)).collect()
    }

    pub(crate) fn name(&self, id: UnitId) -> String {
        self.position().unit(id).id.clone()
    }

    pub(crate) fn names(&self, units: &[UnitId]) -> Vec<String> {
        units.iter().map(|&id| self.name(id)).collect()
    }

    /// The hex with this label, or else the one place with this name.
    pub(crate) fn hex(&self, label: &str) -> Result<Hex, Error> {
        let map = self.position().map();
        self.referee.or_error(find_hex(map, label).or_else(|fault| {
            let wanted = ezoc_core::fold(label);
            let mut places = map.names.iter().filter(|(_, name)| ezoc_core::fold(name) == wanted).map(|(&hex, _)| hex);
            match (places.next(), places.next()) {
                (Some(hex), None) => Ok(hex),
                (Some(first), Some(second)) => {
                    Err(msg!("place-twice", place = label, hexes = self.words().all_of(self.labels(&[first, second])))
                        .into())
                }
                _ => Err(match suggest(label, map.names.values().map(String::as_str)) {
                    Some(hint) => Box::new(fault.hint(hint)),
                    None => fault,
                }),
            }
        }))
    }

    pub(crate) fn path(&self, labels: &[String]) -> Result<Vec<Hex>, Error> {
        if !(1..=MAX_PATH).contains(&labels.len()) {
            return Err(self.referee.error(msg!("path-length", limit = MAX_PATH)));
        }
        labels.iter().map(|label| self.hex(label)).collect()
    }

    pub(crate) fn find_unit(&self, id: &str) -> Option<UnitId> {
        self.ids.get(id).or_else(|| self.ids.get(&id.trim().to_lowercase())).copied()
    }

    pub(crate) fn unit(&self, id: &str) -> Result<UnitId, Error> {
        self.find_unit(id).ok_or_else(|| {
            let known = || self.position().units().map(|(_, unit)| unit.id.as_str());
            let some = || {
                (!self.ids.is_empty())
                    .then(|| msg!("hint-units", known = known().take(12).collect::<Vec<_>>().join(", ")))
            };
            let hint = suggest(id, known()).or_else(some);
            self.referee.error(Fault::from(msg!("unknown-unit", unit = Arg::quoted(id))).hint(hint))
        })
    }

    /// One unit or more, none of them twice.
    pub(crate) fn stack(&self, ids: &[String]) -> Result<Vec<UnitId>, Error> {
        if !(1..=MAX_STACK).contains(&ids.len()) {
            return Err(self.referee.error(msg!("stack-size", limit = MAX_STACK)));
        }
        let units = ids.iter().map(|id| self.unit(id)).collect::<Result<Vec<_>, _>>()?;
        match units.iter().enumerate().find(|(at, id)| units[..*at].contains(id)) {
            Some((_, &id)) => Err(self.referee.error(msg!("stack-twice", unit = self.name(id)))),
            None => Ok(units),
        }
    }

    /// `11pz and 16mot in 0506: Axis movement phase, Dry`.
    pub(crate) fn heading(&self, units: &[UnitId]) -> String {
        let (words, position) = (self.words(), self.position());
        let hex = position.unit(units[0]).hex.map_or_else(|| "-".to_owned(), |hex| self.label(hex));
        words.say(msg!(
            "heading",
            units = words.all_of(self.names(units)),
            hex = hex,
            moment = words.moment(position.phase(), position.sky())
        ))
    }
}
