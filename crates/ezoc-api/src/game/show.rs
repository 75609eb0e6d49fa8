//! Where a game stands, and what is awaited.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::game::{History, View};
use ezoc_core::{Mark, Named, Stage, named};
use ezoc_files::{Arg, msg};

use super::Game;
use crate::report::Report;
use crate::{Board, Mp, Phase, Side, UnitInfo, Weather};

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
    }
}

impl Board {
    pub(crate) fn awaited(&self) -> (Awaiting, Vec<String>) {
        let (words, position) = (self.words(), self.position());
        let Some(view) = self.view() else { return (Awaiting::Moves, Vec::new()) };
        let retreating = view.retreating();
        let ends = retreating
            .iter()
            .flat_map(|&id| position.retreats(id))
            .filter_map(|path| path.last().copied())
            .collect::<BTreeSet<_>>();
        let (awaiting, line) = match () {
            () if view.history.clock().over => (Awaiting::Nothing, None),
            () if !retreating.is_empty() => {
                let hexes = words.any_of(ends.into_iter().map(|hex| self.label(hex)));
                (
                    Awaiting::Retreat,
                    Some(msg!("awaited-retreat", units = words.all_of(self.names(&retreating)), hexes = hexes)),
                )
            }
            () if Stage::of(position.phase()) == Stage::Combat => (Awaiting::Combat, None),
            () => (Awaiting::Moves, None),
        };
        let crowded = view.overstacked().into_iter().map(|(_, hex)| msg!("awaited-stacking", hex = self.label(hex)));
        let abandoned = view.abandoned_attacks().into_iter().map(|hex| msg!("awaited-attacker", hex = self.label(hex)));
        (awaiting, line.into_iter().chain(crowded).chain(abandoned).map(|line| words.say(line)).collect())
    }
}

impl Game {
    pub(super) fn awaited(&self) -> (Awaiting, Vec<String>) {
        self.board.awaited()
    }

    /// The turn, the phase, what is awaited and who can still move.
    pub fn show(&self) -> ShowReply {
        self.board.standing(self.progress())
    }
}

impl Board {
    pub(crate) fn standing(&self, (actions, undo_past_roll): (usize, bool)) -> ShowReply {
        let (words, position, schedule) = (self.words(), self.position(), &self.scenario.schedule);
        // A bare scenario stands as a game begun from it would.
        let blank = History::new(position, schedule);
        let view = self.view().unwrap_or(View { position, schedule, history: &blank });
        let ((awaiting, pressing), phase, sky) = (self.awaited(), position.phase(), position.sky());
        let unit = |(id, unit): (_, &ezoc_core::Unit)| {
            Some(GameUnit {
                unit: UnitInfo::new(unit, Some(self.label(unit.hex?))),
                spent: view.history.of(id).moving.map(|(_, progress)| progress.spent),
                can_move: awaiting == Awaiting::Moves && unit.side == phase.side() && view.can_move(id),
            })
        };
        let retreats = view
            .retreating()
            .into_iter()
            .map(|id| (self.name(id), position.retreats(id).iter().map(|path| self.labels(path)).collect()));
        let usual = match phase {
            Phase::AxisMovement if awaiting == Awaiting::Moves => Some(words.say(msg!("awaiting-attacks"))),
            Phase::SovietMotorized if awaiting == Awaiting::Moves => Some(words.say(msg!("awaiting-activations"))),
            _ => (awaiting != Awaiting::Retreat).then(|| words.word(awaiting)),
        };
        let mut reply = ShowReply {
            turn: view.history.clock().turn,
            last_turn: self.scenario.schedule.last_turn,
            phase,
            weather: sky.weather,
            storm: sky.storm,
            lingering_mud: sky.mud_lingers(),
            actions,
            undo_past_roll,
            awaiting,
            awaited: usual.into_iter().chain(pressing).collect(),
            retreats: retreats.collect(),
            defenders: position.marked(Mark::Defender).map(|hex| self.label(hex)).collect(),
            interdiction: position.air_markers().iter().map(|(&hex, &level)| (self.label(hex), level)).collect(),
            rail: Side::ALL.iter().filter_map(|&side| Some((side, view.rail_left(side)?))).collect(),
            units: position.units().filter_map(unit).collect(),
            off_map: position.units().filter(|(_, unit)| unit.hex.is_none()).map(|(_, unit)| unit.id.clone()).collect(),
            report: String::new(),
        };
        reply.report = self.standing_report(&reply);
        reply
    }

    fn standing_report(&self, reply: &ShowReply) -> String {
        let (words, mut report) = (self.words(), Report::default());
        report.line(&words.say(msg!(
            "show-heading",
            turn = reply.turn,
            moment = words.moment(reply.phase, self.position().sky())
        )));
        reply.awaited.iter().fold(&mut report, |report, line| report.line(line)).gap();
        let listed = |wanted: &dyn Fn(&GameUnit) -> bool| {
            let units = reply.units.iter().filter(|unit| wanted(unit));
            units
                .map(|GameUnit { unit, .. }| format!("{}@{}", unit.id, unit.hex.as_deref().unwrap_or_default()))
                .collect::<Vec<_>>()
        };
        let mut rows = vec![
            (words.say(msg!("show-unmoved")), listed(&|unit| unit.can_move && unit.spent.is_none())),
            (words.say(msg!("show-under-way")), listed(&|unit| unit.can_move && unit.spent.is_some())),
            (
                words.say(msg!("show-finished")),
                listed(&|unit| !unit.can_move && unit.spent.is_some() && reply.awaiting != Awaiting::Retreat),
            ),
            (words.word(Mark::Defender), reply.defenders.clone()),
            (
                words.say(msg!("show-interdiction")),
                reply.interdiction.iter().map(|(hex, level)| format!("{hex} ({level})")).collect(),
            ),
        ];
        rows.extend(
            crate::Status::ALL
                .iter()
                .map(|status| (words.word(*status), listed(&|unit| unit.unit.status.contains(status)))),
        );
        rows.push((words.say(msg!("show-off-map")), reply.off_map.clone()));
        rows.push((
            words.say(msg!("show-rail")),
            reply
                .rail
                .iter()
                .map(|(&side, &left)| words.say(msg!("show-rail-side", side = Arg::word(side), left = left)))
                .collect(),
        ));
        let rows: Vec<_> = rows
            .into_iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(name, items)| vec![name, items.join(", ")])
            .collect();
        report.table("  ", &rows).close(&[])
    }
}
