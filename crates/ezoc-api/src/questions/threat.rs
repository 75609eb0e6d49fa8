//! `threat`: everywhere that a side can get to, and with which units.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use ezoc_core::questions::{self, Horizon, Scope};
use ezoc_core::rules::{CostLine, Feature};
use ezoc_core::{Barrier, Terrain};
use ezoc_core::{Hex, UnitId};
use ezoc_words::{Arg, Words, capital, msg};

use super::threat_memory::{MAX_PAIRS, SideThreat};
use super::threatened::Threatened;
use crate::explain::Explainer;
use crate::report::Report;
use crate::{Assumption, Board, Error, Kind, Mp, Origin, Phase, Side, Weather};

/// The most hexes that the text lists.
const LISTED: usize = 300;

request! {
    /// Whose threat, and over what time, for [`Board::threat`].
    pub struct Threat {
        /// By default, the side whose phase it is.
        pub side: Option<Side>,
        /// By default the board's phase if the side moves in it, or else the side's movement phase.
        pub phase: Option<Phase>,
        /// Over the side's whole next turn: its two phases, one after the other.
        pub turn: bool,
        /// Only this hex, with how each unit gets there and who can overrun it.
        pub hex: Option<String>,
        /// Only these kinds of move; by default all.
        pub kinds: Vec<Kind>,
    }
}

setters!(Threat { side: Side, phase: Phase, hex: String });

parts! {
    /// How a unit gets to a hex, or a stack overruns it.
    pub struct Approach {
        /// The unit or the stack.
        pub units: Vec<String>,
        /// The first phase in which it can.
        pub phase: Phase,
        /// Where it starts that phase.
        pub from: String,
        /// The kind of move.
        pub kind: Kind,
        /// Its cost.
        pub cost: Mp,
        /// The hexes entered.
        pub path: Vec<String>,
        /// The move of the phase before, if that is what takes it to `from`.
        pub before: Option<FirstMove>,
    }

    /// The first of a turn's two moves.
    pub struct FirstMove {
        /// Where the unit or the stack stands.
        pub from: String,
        /// The kind of move.
        pub kind: Kind,
        /// Its cost.
        pub cost: Mp,
        /// The hexes entered.
        pub path: Vec<String>,
    }
}

parts! {
    /// Where a side can go, by any kind of move but overrun.
    pub struct ThreatReply {
        /// The side.
        pub side: Side,
        /// The phases counted, in order.
        pub phases: Vec<Phase>,
        /// The weather taken for them. In a game they may lie in the next turn.
        pub weather: Weather,
        /// Whether they lie in a turn whose weather is still to be rolled, so that this turn's stands in.
        pub weather_unknown: bool,
        /// Whether they lie after the last turn.
        pub too_late: bool,
        /// Each hex reached. A unit does not count for the hex where it stands.
        pub hexes: BTreeMap<String, Threatened>,
        /// If one hex was asked about, each way there and each stack that can overrun it.
        pub approaches: Vec<Approach>,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
        /// Its text, up to the approaches. Those are long, and are laid out only if it is printed.
        #[serde(skip)]
        opening: String,
        #[serde(skip)]
        words: Words,
    }
}

impl fmt::Display for ThreatReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter(self.approaches.iter().map(|approach| self.row(approach)));
        f.write_str(&Report::default().raw(&self.opening).table("  ", &rows).close(&self.assumes))
    }
}

impl Board {
    /// Every hex that a side can reach, and with which units.
    ///
    /// ```
    /// use ezoc_api::{Kind, Referee, Side, Threat};
    ///
    /// let board = Referee::default().open("demo")?;
    /// assert!(board.threat(&Threat::default().side(Side::Axis))?.hexes["0502"].units().any(|unit| unit == "11pz"));
    /// let ways = board.threat(&Threat::default().hex("0806"))?.approaches;
    /// assert!(ways.iter().all(|way| way.kind == Kind::Overrun) && !ways.is_empty());
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn threat(&self, request: &Threat) -> Result<ThreatReply, Error> {
        let found = request.answer_on(self)?;
        let mut reply = ThreatReply::new(&found, self.words());
        reply.opening = reply.opening(&found);
        Ok(reply)
    }
}

/// A threat, before it is worded.
pub(crate) struct ThreatFound {
    whole: Arc<SideThreat>,
    pub target: Option<Hex>,
    /// The units that get anywhere, or to the target if there is one.
    movers: Vec<UnitId>,
    /// The hexes that they get to.
    hexes: Vec<Hex>,
    pub approaches: Vec<questions::Approach>,
}

impl Threat {
    pub(crate) fn answer_on(&self, board: &Board) -> Result<ThreatFound, Error> {
        let target = self.hex.as_deref().map(|label| board.hex(label)).transpose()?;
        let side = self.side.or(self.phase.map(Phase::side)).unwrap_or(board.phase().side());
        let horizon = if self.turn { Horizon::Turn } else { self.phase.map_or(Horizon::NextMove, Horizon::Phase) };
        let scope = Scope { side, horizon, kinds: self.kinds.clone(), foresight: board.foresight() };
        let too_large = || board.referee.error(msg!(AnswerTooLarge { limit: MAX_PAIRS }));
        let whole = board.threats.threat(&board.state, scope).ok_or_else(too_large)?;
        let map = board.position().map();
        let mut movers: Vec<_> =
            whole.reaches.iter().filter(|reach| !reach.hexes.is_empty()).map(|reach| reach.unit).collect();
        let Some(hex) = target else {
            let hexes = map.hexes().filter(|hex| whole.lists.counts[hex.slot()] > 0).collect();
            return Ok(ThreatFound { whole, target, movers, hexes, approaches: Vec::new() });
        };
        let list = whole.lists.by_label.get(&map.label(hex));
        movers.retain(|&unit| list.is_some_and(|list| list.includes(unit)));
        let hexes = Vec::from_iter(list.map(|_| hex));
        let approaches = board.threats.approaches(&whole, &movers, hex);
        Ok(ThreatFound { whole, target, movers, hexes, approaches })
    }
}

impl ThreatFound {
    /// For each slot of the grid, how many of the side's units get there.
    pub fn counts(&self) -> Vec<u32> {
        self.whole.lists.counts.clone()
    }

    fn by_label(&self) -> BTreeMap<String, Threatened> {
        let lists = &self.whole.lists.by_label;
        let Some(target) = self.target else { return lists.clone() };
        let label = self.whole.threat.position().map().label(target);
        BTreeMap::from_iter(lists.get(&label).map(|list| (label, list.clone())))
    }

    /// The answer is about the whole map, which any of the weather's stand-ins may touch.
    pub fn assumes(&self, words: Words) -> Vec<Assumption> {
        let position = self.whole.threat.position();
        let rules = position.rules();
        let map = position.map();
        let hexes = &self.hexes;
        let has_shallows =
            |hex: Hex| map.neighbours(hex).any(|(dir, _)| map.edge(hex, dir).barrier == Some(Barrier::ShallowWater));
        // Few maps have these, and to name them everywhere would only puzzle.
        let is_met = |line: &&CostLine| match line.feature {
            Feature::Alpine => hexes.iter().any(|&hex| map.tile(hex).terrain == Terrain::Alpine),
            Feature::ShallowWater => hexes.iter().any(|&hex| has_shallows(hex)),
            _ => true,
        };
        let lines = rules.terrain().iter().filter(is_met);
        let costs = lines.filter_map(|line| line.costs[position.weather()]).map(|cost| cost.rule);
        let strategic = &rules.strategic;
        let roads = [
            strategic.factor.rule,
            strategic.links.rule,
            strategic.restricted_units.rule,
            strategic.restricted_links.rule,
        ];
        let stand_ins: Vec<_> =
            costs.chain(roads).filter(|&rule| rules.entry(rule).origin == Origin::StandIn).collect();
        Explainer::on(position, words).assumes(&stand_ins, hexes, &self.movers)
    }

    /// What a picture of it shows, in a sentence or two.
    pub fn captions(&self, words: Words) -> Vec<String> {
        let side = Arg::word(self.whole.threat.scope.side);
        let weather = Arg::word(self.whole.threat.position().weather());
        let mut captions =
            vec![words.say(msg!(LegendThreat { side, phases: words.all_words(self.whole.threat.phases()), weather }))];
        if self.whole.threat.too_late {
            captions.push(words.say(msg!(ThreatTooLate)));
        }
        if self.whole.threat.weather_unknown {
            captions.push(words.say(msg!(LegendWeatherUnknown)));
        }
        captions
    }
}

impl ThreatReply {
    fn new(found: &ThreatFound, words: Words) -> Self {
        let position = found.whole.threat.position();
        let map = position.map();
        let first_move = |unit: UnitId, way: &questions::Way| {
            let from = map.label(position.unit(unit).hex?);
            Some(FirstMove { from, kind: way.kind, cost: way.cost, path: map.labels(&way.path) })
        };
        let approach = |questions::Approach { units, phase, from, way, before }: &questions::Approach| Approach {
            before: before.as_ref().and_then(|way| first_move(units[0], way)),
            units: position.names(units),
            phase: *phase,
            from: map.label(*from),
            kind: way.kind,
            cost: way.cost,
            path: map.labels(&way.path),
        };
        Self {
            side: found.whole.threat.scope.side,
            phases: found.whole.threat.phases(),
            weather: position.weather(),
            weather_unknown: found.whole.threat.weather_unknown,
            too_late: found.whole.threat.too_late,
            hexes: found.by_label(),
            approaches: found.approaches.iter().map(approach).collect(),
            assumes: found.assumes(words),
            opening: String::new(),
            words,
        }
    }

    fn opening(&self, found: &ThreatFound) -> String {
        let words = self.words;
        let mut report = Report::default();
        let weather = words.turn_weather(found.whole.threat.position().turn_weather());
        report.line(&capital(&format!("{}, {weather}", words.all_words(self.phases.iter().copied()))));
        if self.too_late {
            report.line(&words.say(msg!(ThreatTooLate)));
        }
        if self.weather_unknown {
            report.line(&words.say(msg!(ThreatWeatherUnknown)));
        }
        report.gap();
        match found.target {
            Some(target) => head_approaches(&mut report, found, target, words),
            None => self.list_hexes(&mut report, found, words),
        }
        report.text()
    }

    fn row(&self, Approach { units, phase, from, kind, cost, path, before }: &Approach) -> Vec<String> {
        let words = self.words;
        let mut text = words.say(msg!(AuditRoute { kind: Arg::word(*kind), cost: words.cost(*kind, *cost) }));
        if self.phases.len() > 1 {
            text += &format!(" ({})", words.word(*phase));
        }
        text += " · ";
        if let Some(first) = before {
            text += &format!("{} … ", first.from);
        }
        text += &format!("{from} → {}", path.join(" "));
        vec![units.join(","), text]
    }

    /// Of a great many, only the enemy's cities.
    fn list_hexes(&self, report: &mut Report, found: &ThreatFound, words: Words) {
        let position = found.whole.threat.position();
        let map = position.map();
        let count = self.hexes.len();
        report.line(&words.say(msg!(ThreatHeading { side: Arg::word(self.side), units: found.movers.len(), count })));
        let mut rows = Vec::new();
        for &hex in &found.hexes {
            if count <= LISTED || (map.tile(hex).is_city() && !position.is_held_by(hex, self.side)) {
                let units = self.hexes[&map.label(hex)].units();
                let name = map.names.get(&hex).cloned().unwrap_or_default();
                rows.push(vec![map.label(hex), name, format!("{:>3}", units.len()), words.some_of(units)]);
            }
        }
        report.table("  ", &rows).gap();
        if count > LISTED {
            report.line(&words.say(msg!(ThreatMore)));
        }
    }
}

fn head_approaches(report: &mut Report, found: &ThreatFound, target: Hex, words: Words) {
    let position = found.whole.threat.position();
    let map = position.map();
    let hex = map.label(target);
    report.line(&words.say(if position.is_held_by(target, found.whole.threat.scope.side.enemy()) {
        msg!(ThreatOverruns { hex, count: found.approaches.iter().filter(|it| it.way.kind == Kind::Overrun).count() })
    } else {
        msg!(ThreatHex { hex, count: found.movers.len() })
    }));
}
