//! `why`: the cheapest way to a hex, or what is in the way.

use ezoc_core::game::GameState;
use ezoc_core::questions::{self, Barred, Finding, Ruling, best_way};
use ezoc_core::search::Scout;
use ezoc_core::{Hex, Position, UnitId};
use ezoc_words::{Arg, Message, Words, msg};

use crate::explain::{Explainer, heading, under_errata, with_another_trait};
use crate::report::Report;
use crate::shapes::strings;
use crate::{Assumption, Bill, Board, CheckReply, Error, Kind, Mp, Phase, Refusal};

request! {
    /// Who wants to go where, for [`Board::why`].
    pub struct Why {
        /// The units that move together.
        pub units: Vec<String>,
        /// The destination, or an overrun's target.
        pub hex: String,
        /// By default, any kind of move.
        pub kind: Option<Kind>,
    }
}

impl Why {
    /// These units to this hex, by any kind of move.
    pub fn new(units: impl IntoIterator<Item = impl Into<String>>, hex: impl Into<String>) -> Self {
        Self { units: strings(units), hex: hex.into(), kind: None }
    }
}

setters!(Why { kind: Kind });

parts! {
    /// A way that breaks no rule, but costs more than the units have.
    pub struct Detour {
        /// The hexes entered.
        pub path: Vec<String>,
        /// What it costs.
        pub cost: Mp,
        /// How many MP are lacking.
        pub short: Mp,
    }

    /// Another kind of move, or another phase, that gets there.
    pub struct Alternative {
        /// The kind of move.
        pub kind: Kind,
        /// The phase.
        pub phase: Phase,
        /// Whether that is the next turn's, as this turn's is past.
        pub next_turn: bool,
        /// What it costs.
        pub cost: Mp,
        /// The hexes entered.
        pub path: Vec<String>,
    }
}

reply! {
    /// The way to a hex, or why there is none.
    pub struct WhyReply {
        /// Whether some legal move ends there.
        pub reachable: bool,
        /// The kind of move that gets there, or that the explanation is about.
        pub kind: Kind,
        /// The cost of the way there.
        pub cost: Option<Mp>,
        /// The way there; failing that, the way that the refusals are about.
        pub path: Vec<String>,
        /// What is in the way.
        pub refusals: Vec<Refusal>,
        /// The cheapest way that only lacks MP.
        pub detour: Option<Detour>,
        /// What else would do it.
        pub alternatives: Vec<Alternative>,
        /// What each unit pays along a legal way.
        pub bills: Vec<Bill>,
        /// The verdict, the detour and the alternatives, a sentence each.
        pub summary: Vec<String>,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
    }
}

impl Board {
    /// The best legal way to a hex or, if there is none, what is in the way and what else would do it.
    ///
    /// ```
    /// use ezoc_api::{Kind, Referee, Why};
    ///
    /// let answer = Referee::default().open("demo")?.why(&Why::new(["14pz"], "0804").kind(Kind::OneHex))?;
    /// assert_eq!(answer.refusals[0].by, ["62rd"]);
    /// assert!(answer.alternatives.iter().any(|other| other.kind == Kind::Infiltration));
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn why(&mut self, request: &Why) -> Result<WhyReply, Error> {
        let why = request.answer_on(self)?;
        let mut reply = WhyReply::new(&why, &self.state, self.words());
        reply.report = reply.text(&heading(self.position(), &why.units, self.words()), self.words());
        Ok(reply)
    }
}

impl Why {
    pub(crate) fn answer_on(&self, board: &mut Board) -> Result<questions::Why, Error> {
        let units = board.movers(&self.units)?;
        let goal = board.hex(&self.hex)?;
        let position = board.position();
        if position.unit(units[0]).hex == Some(goal) {
            let message = msg!(WhyAlreadyThere { unit: position.name(units[0]), hex: position.map().label(goal) });
            return Err(board.referee.error(message));
        }
        let foresight = board.foresight();
        Ok(questions::Why::new(&board.state, &mut board.scout, &units, goal, self.kind, foresight))
    }
}

impl WhyReply {
    pub(crate) fn without_editions(why: &questions::Why, state: &GameState, words: Words) -> Self {
        let position = state.position();
        let mut reply = match &why.finding {
            Finding::Open(ruling) => Self::open(ruling, why.goal, position, words),
            Finding::Barred(barred) => Self::barred(barred, &why.units, why.goal, position, words),
        };
        for &questions::Alternative { phase, next_turn, ref way } in &why.alternatives {
            let alternative = Alternative {
                kind: way.kind,
                phase,
                next_turn,
                cost: way.cost,
                path: position.map().labels(&way.path),
            };
            reply.summary.push(words.say(alternative.message(position.phase(), words)));
            reply.alternatives.push(alternative);
        }
        for &id in &why.spent {
            reply.summary.push(words.say(msg!(WhySpent { unit: position.name(id) })));
        }
        reply
    }

    /// An answer in words, with what another edition would change in it.
    pub(crate) fn new(why: &questions::Why, state: &GameState, words: Words) -> Self {
        let position = state.position();
        let mut reply = Self::without_editions(why, state, words);
        if let Some(other) = under_errata(state, &why.units, why.asked) {
            let cost = best_way(&other, &mut Scout::default(), &why.units, why.goal, why.asked).map(|way| way.cost);
            if cost != reply.cost {
                reply.assumes.push(Explainer::on(position, words).errata_cost(reply.kind, cost));
            }
        }
        if !reply.reachable {
            let allows = |other: &mut GameState| {
                best_way(other, &mut Scout::default(), &why.units, why.goal, why.asked).is_some()
            };
            Explainer::on(position, words).name_editions_for(state, &mut reply.assumes, allows);
            reply.assumes.extend(with_another_trait(state, &why.units, why.goal, words));
        }
        reply
    }

    fn open(ruling: &Ruling, goal: Hex, position: &Position, words: Words) -> Self {
        let CheckReply { kind, cost, path, bills, chances, warnings, assumes, .. } =
            CheckReply::without_errata(ruling, position, words);
        let verdict = msg!(WhyYes {
            hex: position.map().label(goal),
            kind: Arg::word(kind),
            cost: words.cost(kind, cost.unwrap_or_default())
        });
        let mut summary = vec![words.say(verdict)];
        summary.extend(chances.map(|chances| chances.text));
        summary.extend(warnings);
        Self {
            reachable: true,
            kind,
            cost,
            path,
            refusals: Vec::new(),
            detour: None,
            alternatives: Vec::new(),
            bills,
            summary,
            assumes,
            report: String::new(),
        }
    }

    pub(crate) fn barred(barred: &Barred, units: &[UnitId], goal: Hex, position: &Position, words: Words) -> Self {
        let explainer = Explainer::on(position, words);
        let map = position.map();
        let detour =
            barred.detour.as_ref().map(|way| Detour { path: map.labels(&way.path), cost: way.cost, short: way.short });
        let mut summary = vec![words.say(msg!(WhyNo { hex: map.label(goal), kind: Arg::word(barred.kind) }))];
        if let Some(Detour { path, cost, short }) = &detour {
            let cost = words.cost(barred.kind, *cost);
            let short = *short;
            let path = path.join(" ");
            summary.push(words.say(if barred.detour.as_ref().is_some_and(|way| way.is_cheapest) {
                msg!(WhyDetour { cost, short, path })
            } else {
                msg!(WhyLongWay { cost, short, path })
            }));
        }
        Self {
            reachable: false,
            kind: barred.kind,
            cost: None,
            path: map.labels(&barred.path),
            refusals: explainer.refusals(&barred.refusals, barred.kind, position.unit(units[0]).side),
            detour,
            alternatives: Vec::new(),
            bills: Vec::new(),
            summary,
            assumes: explainer.assumes(&barred.rules, &barred.path, units),
            report: String::new(),
        }
    }

    /// The summary's sentences after the verdict.
    pub(crate) fn remarks(&self) -> &[String] {
        &self.summary[1..]
    }

    fn text(&self, heading: &str, words: Words) -> String {
        let mut report = Report::default();
        report.line(heading).gap();
        report.line(&self.summary[0]).refusals(&self.refusals).bills(&self.bills, self.kind, words).gap();
        report.lines(self.remarks()).close(&self.assumes)
    }
}

impl Alternative {
    fn message(&self, now: Phase, words: Words) -> Message {
        let cost = words.cost(self.kind, self.cost);
        let kind = Arg::word(self.kind);
        let phase = Arg::word(self.phase);
        if self.next_turn {
            msg!(WhyNextTurn { kind, phase, cost })
        } else if self.phase == now {
            msg!(WhyOtherKind { kind, cost })
        } else {
            msg!(WhyOtherPhase { kind, phase, cost })
        }
    }
}
