//! `route`: the quickest way to a hex over several turns, with the enemy standing still.

use std::collections::HashMap;

use ezoc_core::game::{History, View};
use ezoc_core::rules::RuleId;
use ezoc_core::search::Sweep;
use ezoc_core::{Change, Hex, Sky, Stage, UnitId};
use ezoc_files::{Arg, msg};

use crate::report::Report;
use crate::{Assumption, Board, Error, Kind, Mp, Phase, Status, Weather};

/// No route is looked for beyond this many turns.
const MAX_TURNS: u32 = 200;

request! {
    /// Who goes where, for [`Board::route`].
    pub struct Route {
        /// The unit.
        pub unit: String,
        /// Its destination.
        pub hex: String,
        /// The weather of this turn and of each after it; the last stays. By default, what the scenario
        /// fixes for each turn, or else the weather of the turn before.
        pub weather: Vec<Weather>,
        /// Only these kinds of move; by default all but overrun.
        pub kinds: Vec<Kind>,
    }
}

impl Route {
    /// This unit to this hex.
    pub fn new(unit: impl Into<String>, hex: impl Into<String>) -> Self {
        Self { unit: unit.into(), hex: hex.into(), ..Self::default() }
    }
}

parts! {
    /// One phase's move on a route.
    pub struct Leg {
        /// Its turn, counting the present one as 1.
        pub turn: u32,
        /// Its phase.
        pub phase: Phase,
        /// The weather then.
        pub weather: Weather,
        /// Whether there is a Storm.
        pub storm: bool,
        /// Whether mud lingers in the woods.
        pub lingering_mud: bool,
        /// Where it starts.
        pub from: String,
        /// The kind of move.
        pub kind: Kind,
        /// Its cost.
        pub cost: Mp,
        /// The hexes entered.
        pub path: Vec<String>,
        /// The same in a line.
        pub text: String,
    }
}

reply! {
    /// The quickest way to a hex.
    pub struct RouteReply {
        /// Whether there is one.
        pub reachable: bool,
        /// The turn in which the unit arrives, counting the present one as 1.
        pub turns: Option<u32>,
        /// Its moves. In a phase that has none, it waits.
        pub legs: Vec<Leg>,
        /// The verdict, in a sentence.
        pub summary: String,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
    }
}

/// The first move that gets to a hex.
struct Arrival {
    turn: u32,
    phase: Phase,
    sky: Sky,
    from: Hex,
    kind: Kind,
    cost: Mp,
    path: Vec<Hex>,
}

impl Board {
    /// The way to a hex that arrives in the earliest phase. Supply and the enemy stay as they are.
    ///
    /// ```
    /// use ezoc_api::{Referee, Route};
    ///
    /// let route = Referee::default().open("demo")?.route(&Route::new("57inf", "0510"))?;
    /// assert_eq!((route.turns, route.legs.len()), (Some(2), 2));
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn route(&self, request: &Route) -> Result<RouteReply, Error> {
        let (id, goal, words) = (self.unit(&request.unit)?, self.hex(&request.hex)?, self.words());
        let start = self
            .position()
            .unit(id)
            .hex
            .ok_or_else(|| self.referee.error(msg!("route-off-map", unit = self.name(id))))?;
        let mut board = self.fork();
        let arrivals = if start == goal { HashMap::new() } else { board.explore(id, start, goal, request) };
        let mut chain: Vec<_> =
            std::iter::successors(arrivals.get(&goal), |arrival| arrivals.get(&arrival.from)).collect();
        chain.reverse();
        let (reachable, turns) =
            (start == goal || !chain.is_empty(), chain.last().map(|last| last.turn).or((start == goal).then_some(1)));
        let blockers = self.names(&self.position().holders(goal, self.position().unit(id).side.enemy()));
        let (unit, hex) = (self.name(id), self.label(goal));
        let summary = words.say(match chain.last() {
            Some(last) => msg!("route-yes", unit = unit, hex = hex, turn = last.turn, phase = Arg::word(last.phase)),
            None if reachable => msg!("why-already-there", unit = unit, hex = hex),
            None if !blockers.is_empty() => msg!("route-held", hex = hex, by = words.all_of(blockers)),
            None => {
                let nearest = arrivals
                    .keys()
                    .chain([&start])
                    .min_by_key(|&&hex| (self.position().map().distance(hex, goal), hex));
                msg!("route-no", unit = unit, hex = hex, nearest = self.label(*nearest.unwrap_or(&start)))
            }
        });
        let left = self.scenario.schedule.last_turn.map(|last| last.saturating_add(1).saturating_sub(self.this_turn()));
        let too_late = left.filter(|&left| turns.is_some_and(|turns| turns > left));
        let summary = too_late
            .iter()
            .fold(summary, |said, &left| format!("{said} {}", words.say(msg!("route-too-late", count = left))));
        let rules: Vec<_> = chain.iter().flat_map(|arrival| board.figures(id, arrival)).collect();
        let assumes = self.explainer().assumes(
            &rules,
            &Vec::from_iter(chain.iter().flat_map(|arrival| arrival.path.clone())),
            &[id],
        );
        let legs: Vec<_> = chain.into_iter().map(|arrival| self.leg(arrival)).collect();
        let mut report = Report::default();
        legs.iter().fold(report.line(&summary).gap(), |report, leg| {
            report.line(&leg.text).item("  ", &format!("{} → {}", leg.from, leg.path.join(" ")))
        });
        Ok(RouteReply { report: report.close(&assumes), reachable, turns, legs, summary, assumes })
    }

    fn leg(&self, &Arrival { turn, phase, sky, from, kind, cost, ref path }: &Arrival) -> Leg {
        let words = self.words();
        let text = words.say(msg!(
            "route-leg",
            turn = turn,
            moment = words.moment(phase, sky),
            kind = Arg::word(kind),
            points = cost
        ));
        Leg {
            turn,
            phase,
            weather: sky.weather,
            storm: sky.storm,
            lingering_mud: sky.mud_lingers(),
            from: self.label(from),
            kind,
            cost,
            path: self.labels(path),
            text,
        }
    }

    /// The figures that a leg rests on.
    fn figures(&mut self, id: UnitId, arrival: &Arrival) -> Vec<RuleId> {
        [Change::Sky(arrival.sky), Change::Phase(arrival.phase), Change::Place(id, Some(arrival.from))]
            .into_iter()
            .for_each(|change| self.change(change));
        self.judge(&[id], &arrival.path, Some(arrival.kind)).rules
    }

    /// The first arrival in each hex, until one is in the goal or no more can come.
    fn explore(&mut self, id: UnitId, start: Hex, goal: Hex, request: &Route) -> HashMap<Hex, Arrival> {
        let (unit, now, schedule) =
            (self.position().unit(id).clone(), self.position().phase(), self.scenario.schedule.clone());
        let foretold = |turn: u32| match request.weather.is_empty() {
            true => self.foretold(turn - 1),
            false => request.weather.get(turn as usize - 1).map(|&weather| (weather, false)),
        };
        let foretold: Vec<_> = (1..=MAX_TURNS).map(foretold).collect();
        let last_change = foretold.iter().rposition(Option::is_some).unwrap_or(0) as u32 + 1;
        let blank = History::new(self.position(), &schedule);
        let mut phases = [Stage::Movement, Stage::Motorized].map(|stage| stage.phase(unit.side));
        phases.sort();

        let (mut sweep, mut arrivals) = (Sweep::default(), HashMap::new());
        sweep.begin(self.position(), start);
        for (turn, foretold) in (1..).zip(foretold) {
            let (before, known) = (self.position().sky(), sweep.hexes().len() + 1);
            let (weather, storm) = foretold.unwrap_or((before.weather, false));
            let sky = if turn == 1 { Sky { weather, ..before } } else { before.then((weather, storm)) };
            self.change(Change::Sky(Sky { lingering_mud: sky.mud_lingers(), ..sky }));
            let capacity =
                View { position: self.position(), schedule: &schedule, history: &blank }.rail_left(unit.side);
            let too_heavy = capacity.is_some_and(|capacity| capacity < unit.rail_points());
            let spent = self.history.as_ref().is_some_and(|history| {
                history.of(id).spent || (!unit.class.is_ground() && history.of(id).moving.is_some())
            });
            for phase in phases.into_iter().filter(|&phase| turn > 1 || phase == now || (phase > now && !spent)) {
                self.change(Change::Phase(phase));
                let mut kinds = Kind::candidates(unit.class, phase);
                kinds.retain(|kind| {
                    *kind != Kind::Overrun
                        && !(too_heavy && *kind == Kind::Rail)
                        && (request.kinds.is_empty() || request.kinds.contains(kind))
                });
                // A train or a flotilla moves in one phase or the other.
                let sources = if unit.class.is_ground() { usize::MAX } else { known };
                self.scouting(|board, scout| {
                    let history = board.view().filter(|_| turn == 1 && phase == now);
                    sweep.advance(scout, (board.position(), history), id, &kinds, sources, |kind, reach, end| {
                        arrivals.insert(
                            end.hex,
                            Arrival {
                                turn,
                                phase,
                                sky,
                                from: reach.origin(end),
                                kind,
                                cost: end.cost,
                                path: reach.path(end),
                            },
                        );
                    });
                });
                if arrivals.contains_key(&goal) {
                    self.history = None;
                    return arrivals;
                }
            }
            self.history = None;
            self.change(Change::Status(id, Status::Activated, false));
            if turn > last_change + 1 && sweep.hexes().len() < known {
                break;
            }
        }
        arrivals
    }
}
