//! Where a game stands, and what is awaited.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::game::GameState;
use ezoc_core::{Mark, Named, Stage, UnitId, named};
use ezoc_words::{Arg, Message, Words, msg};

use super::Game;
use crate::report::Report;
use crate::{Board, Mp, Phase, Side, Status, UnitInfo, Weather};

named! {
    /// What a game is waiting for.
    #[non_exhaustive]
    pub enum Awaiting: "awaiting" {
        /// Moves, or the end of the phase:
        Moves = "moves",
        /// The retreat of an overrun's defenders:
        Retreat = "retreat",
        /// The results of the declared attacks:
        Combat = "combat",
        /// Nothing more, as the last turn is over:
        Nothing = "nothing",
    }
}

parts! {
    /// A unit in a game.
    pub struct GameUnit {
        /// The counter.
        #[serde(flatten)]
        pub unit: UnitInfo,
        /// The MP that it has spent in this phase, if it has moved.
        pub spent: Option<Mp>,
        /// Whether it can still take a step in this phase.
        pub can_move: bool,
    }
}

reply! {
    /// Where a game stands.
    pub struct ShowReply {
        /// The turn.
        pub turn: u32,
        /// The scenario's last turn.
        pub last_turn: Option<u32>,
        /// The phase.
        pub phase: Phase,
        /// The turn's weather.
        pub weather: Weather,
        /// Whether there is a Storm.
        pub storm: bool,
        /// Whether mud lingers in the woods.
        pub lingering_mud: bool,
        /// How many actions the record holds.
        pub actions: usize,
        /// Whether an undo would take back an action whose die has been seen.
        pub undo_past_roll: bool,
        /// What is awaited.
        pub awaiting: Awaiting,
        /// The same in words, with whatever must be seen to before the phase can end.
        pub awaited: Vec<String>,
        /// The legal paths of each unit that must retreat.
        pub retreats: BTreeMap<String, Vec<Vec<String>>>,
        /// The hexes under a declared attack.
        pub defenders: Vec<String>,
        /// The level of each air interdiction marker, by hex.
        pub interdiction: BTreeMap<String, u8>,
        /// The rail capacity left this turn, for each side that has a limit.
        pub rail: BTreeMap<Side, u32>,
        /// The units on the map.
        pub units: Vec<GameUnit>,
        /// The ids of the units that are eliminated or yet to arrive.
        pub off_map: Vec<String>,
        /// The hexes of track that the Axis may still convert this turn, if the scenario sets a limit.
        pub conversion: Option<u32>,
    }
}

/// What a record adds to a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Standing {
    actions: usize,
    undo_past_roll: bool,
}

impl Game {
    /// The turn, the phase, what is awaited and who can still move.
    pub fn show(&self) -> ShowReply {
        ShowReply::new(&self.board.state, true, self.standing(), self.board.words())
    }

    pub(crate) fn standing(&self) -> Standing {
        let undo_past_roll = self.standing.last().is_some_and(|&at| self.played[at].entry.has_roll());
        Standing { actions: self.played.len(), undo_past_roll }
    }
}

impl Board {
    /// A bare scenario stands as a game begun from it would, but awaits nothing in particular.
    pub(crate) fn show(&mut self, standing: Standing) -> ShowReply {
        let is_game = self.state.is_game();
        self.as_in_a_game(|board| ShowReply::new(&board.state, is_game, standing, board.words()))
    }
}

fn awaiting(state: &GameState) -> Awaiting {
    if state.clock().over {
        Awaiting::Nothing
    } else if !state.retreating().is_empty() {
        Awaiting::Retreat
    } else if Stage::of(state.position().phase()) == Stage::Combat {
        Awaiting::Combat
    } else {
        Awaiting::Moves
    }
}

/// What must be seen to before the phase can end.
pub(super) fn pressing(state: &GameState, words: Words) -> Vec<String> {
    let position = state.position();
    let map = position.map();
    let mut messages = Vec::new();
    if awaiting(state) == Awaiting::Retreat {
        let paths = state.retreating().iter().flat_map(|&id| state.retreats(id));
        let ends: BTreeSet<_> = paths.filter_map(|path| path.last().copied()).collect();
        let units = words.all_of(state.retreating().iter().map(|&id| position.name(id)));
        messages.push(msg!(AwaitedRetreat { units, hexes: words.any_of(ends.into_iter().map(|hex| map.label(hex))) }));
    }
    for (_, hex) in state.overstacked() {
        messages.push(msg!(AwaitedStacking { hex: map.label(hex) }));
    }
    for hex in state.abandoned_attacks() {
        messages.push(msg!(AwaitedAttacker { hex: map.label(hex) }));
    }
    messages.into_iter().map(|message| words.say(message)).collect()
}

impl ShowReply {
    fn new(state: &GameState, is_game: bool, standing: Standing, words: Words) -> Self {
        let position = state.position();
        let map = position.map();
        let phase = position.phase();
        let awaiting = if is_game { awaiting(state) } else { Awaiting::Moves };
        let mut awaited = match (awaiting, phase) {
            (Awaiting::Retreat, _) => Vec::new(),
            (Awaiting::Moves, Phase::AxisMovement) => vec![words.say(msg!(AwaitingAttacks))],
            (Awaiting::Moves, Phase::SovietMotorized) => vec![words.say(msg!(AwaitingActivations))],
            (Awaiting::Moves, _) => vec![words.say(msg!(AwaitingMoves))],
            (Awaiting::Combat, _) => vec![words.say(msg!(AwaitingCombat))],
            (Awaiting::Nothing, _) => vec![words.say(msg!(AwaitingNothing))],
        };
        if is_game {
            awaited.extend(pressing(state, words));
        }
        let (on_map, off_map): (Vec<_>, Vec<_>) =
            position.units().map(|(id, _)| id).partition(|&id| position.unit(id).hex.is_some());
        let game_unit = |id: UnitId| GameUnit {
            unit: UnitInfo::on(position, id),
            spent: state.history_of(id).moving.map(|so_far| so_far.progress.spent),
            can_move: awaiting == Awaiting::Moves && position.unit(id).side == phase.side() && state.can_move(id),
        };
        let retreats =
            |&id: &UnitId| (position.name(id), state.retreats(id).iter().map(|path| map.labels(path)).collect());
        let mut reply = Self {
            turn: state.clock().turn,
            last_turn: state.schedule().last_turn,
            phase,
            weather: position.weather(),
            storm: position.turn_weather().storm,
            lingering_mud: position.turn_weather().mud_lingers(),
            actions: standing.actions,
            undo_past_roll: standing.undo_past_roll,
            awaiting,
            awaited,
            retreats: state.retreating().iter().map(retreats).collect(),
            defenders: position.marked(Mark::Defender).map(|hex| map.label(hex)).collect(),
            interdiction: position.air_markers().iter().map(|(&hex, &level)| (map.label(hex), level)).collect(),
            rail: Side::ALL.iter().filter_map(|&side| Some((side, state.rail_left(side)?))).collect(),
            units: on_map.into_iter().map(game_unit).collect(),
            off_map: position.names(&off_map),
            conversion: state.conversion_left(),
            report: String::new(),
        };
        reply.report = reply.text(&words.moment(phase, position.turn_weather()), words);
        reply
    }

    fn listed(&self, is_wanted: impl Fn(&GameUnit) -> bool) -> Vec<String> {
        let units = self.units.iter().filter(|unit| is_wanted(unit));
        units.map(|GameUnit { unit, .. }| format!("{}@{}", unit.id, unit.hex.as_deref().unwrap_or_default())).collect()
    }

    fn text(&self, moment: &str, words: Words) -> String {
        let mut rows = Vec::new();
        let mut add = |name: Message, items: Vec<String>| {
            if !items.is_empty() {
                rows.push(vec![words.say(name), items.join(", ")]);
            }
        };
        add(msg!(ShowUnmoved), self.listed(|unit| unit.can_move && unit.spent.is_none()));
        add(msg!(ShowUnderWay), self.listed(|unit| unit.can_move && unit.spent.is_some()));
        if self.awaiting != Awaiting::Retreat {
            add(msg!(ShowFinished), self.listed(|unit| !unit.can_move && unit.spent.is_some()));
        }
        add(Message::about(Mark::Defender), self.defenders.clone());
        add(msg!(ShowInterdiction), self.interdiction.iter().map(|(hex, level)| format!("{hex} ({level})")).collect());
        for status in Status::ALL {
            add(Message::about(*status), self.listed(|unit| unit.unit.status.contains(status)));
        }
        add(msg!(ShowOffMap), self.off_map.clone());
        let rail = self.rail.iter().map(|(&side, &left)| words.say(msg!(ShowRailSide { side: Arg::word(side), left })));
        add(msg!(ShowRail), rail.collect());
        add(msg!(ShowConversion), self.conversion.iter().map(u32::to_string).collect());

        let mut report = Report::default();
        report.line(&words.say(msg!(ShowHeading { turn: self.turn, moment }))).lines(&self.awaited).gap();
        report.table("  ", &rows).text()
    }
}
