//! `route`: the quickest way to a hex over several turns, with the enemy standing still.

use ezoc_core::game::GameState;
use ezoc_core::{Map, Position, questions};
use ezoc_words::{Arg, Message, Words, msg};

use crate::explain::Explainer;
use crate::report::Report;
use crate::{Assumption, Board, Error, Kind, Mp, Phase, Weather};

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
        let mut reply = RouteReply::new(&request.answer_on(self)?, &self.state, self.words());
        let mut report = Report::default();
        report.line(&reply.summary).gap();
        for leg in &reply.legs {
            report.line(&leg.text).item("  ", &format!("{} → {}", leg.from, leg.path.join(" ")));
        }
        reply.report = report.close(&reply.assumes);
        Ok(reply)
    }
}

impl Route {
    pub(crate) fn answer_on(&self, board: &Board) -> Result<questions::Route, Error> {
        let unit = board.movers(std::slice::from_ref(&self.unit))?[0];
        questions::Route::new(&board.state, unit, board.hex(&self.hex)?, &self.weather, &self.kinds)
            .ok_or_else(|| board.referee.error(msg!(RouteOffMap { unit: board.position().name(unit) })))
    }
}

impl RouteReply {
    pub(crate) fn new(route: &questions::Route, state: &GameState, words: Words) -> Self {
        let position = state.position();
        let mut summary = words.say(verdict(route, position, words));
        if let Some(left) = state.turns_left().filter(|&left| route.turns() > Some(left)) {
            summary += &format!(" {}", words.say(msg!(RouteTooLate { count: left })));
        }
        let hexes: Vec<_> = route.legs.iter().flat_map(|leg| &leg.way.path).copied().collect();
        Self {
            reachable: route.turns().is_some(),
            turns: route.turns(),
            legs: route.legs.iter().map(|leg| Leg::new(leg, position.map(), words)).collect(),
            summary,
            assumes: Explainer::on(position, words).assumes(&route.rules, &hexes, &[route.unit]),
            report: String::new(),
        }
    }
}

fn verdict(route: &questions::Route, position: &Position, words: Words) -> Message {
    let unit = position.name(route.unit);
    let hex = position.map().label(route.goal);
    let nearest = position.map().label(route.nearest);
    let holders = position.holders(route.goal, position.unit(route.unit).side.enemy());
    match route.legs.last() {
        Some(last) => msg!(RouteYes { unit, hex, turn: last.turn, phase: Arg::word(last.phase) }),
        None if route.turns().is_some() => msg!(WhyAlreadyThere { unit, hex }),
        None if !holders.is_empty() => msg!(RouteHeld { hex, by: words.all_of(position.names(&holders)) }),
        None if route.is_cut_short => msg!(RouteTooLong { unit, hex, turns: questions::Route::MAX_TURNS, nearest }),
        None => msg!(RouteNo { unit, hex, nearest }),
    }
}

impl Leg {
    fn new(leg: &questions::Leg, map: &Map, words: Words) -> Self {
        let &questions::Leg { turn, phase, turn_weather, from, ref way } = leg;
        let moment = words.moment(phase, turn_weather);
        Self {
            turn,
            phase,
            weather: turn_weather.weather,
            storm: turn_weather.storm,
            lingering_mud: turn_weather.mud_lingers(),
            from: map.label(from),
            kind: way.kind,
            cost: way.cost,
            path: map.labels(&way.path),
            text: words.say(msg!(RouteLeg {
                turn,
                moment,
                kind: Arg::word(way.kind),
                cost: words.cost(way.kind, way.cost)
            })),
        }
    }
}
