//! `why`: the cheapest way to a hex, or what is in the way.

use ezoc_core::movement::{Judgement, Party};
use ezoc_core::search::obstacles;
use ezoc_core::{Change, Hex, Stage, UnitId};
use ezoc_files::{Arg, msg};

use crate::report::Report;
use crate::shapes::strings;
use crate::{Assumption, Bill, Board, Error, Kind, Mp, Phase, Refusal};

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
        let (units, goal) = (self.stack(&request.units)?, self.hex(&request.hex)?);
        if self.position().unit(units[0]).hex == Some(goal) {
            return Err(self.referee.error(msg!(
                "why-already-there",
                unit = self.name(units[0]),
                hex = self.label(goal)
            )));
        }
        let (kinds, words) = (self.kinds(&units, request.kind), self.words());
        let best = self.ways_to(&units, goal, &kinds).into_iter().next();
        let mut reply = match &best {
            Some((kind, _, path)) => self.way_there(&units, goal, *kind, path),
            None => self.way_barred(&units, goal, &kinds),
        };
        reply.alternatives = self.alternatives(&units, goal, best.as_ref().map(|(kind, ..)| *kind));
        reply.summary.extend(reply.alternatives.iter().map(|other| {
            let (kind, phase) = (Arg::word(other.kind), Arg::word(other.phase));
            words.say(match other.phase == self.position().phase() {
                true => msg!("why-other-kind", kind = kind, points = other.cost),
                false => msg!("why-other-phase", kind = kind, points = other.cost, phase = phase),
            })
        }));
        let other = self
            .under_errata(&units, &kinds)
            .map(|mut board| board.ways_to(&units, goal, &kinds).first().map(|way| way.1));
        if let Some(other) = other.filter(|&other| other != reply.cost) {
            let answer = other.map_or(msg!("errata-barred"), |points| msg!("errata-legal", points = points));
            reply.assumes.push(self.explainer().errata(words.say(answer)));
        }
        let mut report = Report::default();
        report
            .line(&self.heading(&units))
            .gap()
            .line(&reply.summary[0])
            .refusals(&reply.refusals)
            .bills(&reply.bills, words)
            .gap();
        reply.summary[1..].iter().fold(&mut report, |report, line| report.line(line));
        reply.report = report.close(&reply.assumes);
        Ok(reply)
    }

    /// The cheapest way to `goal` by each of `kinds` that has one.
    pub(crate) fn ways_to(&mut self, units: &[UnitId], goal: Hex, kinds: &[Kind]) -> Vec<(Kind, Mp, Vec<Hex>)> {
        self.scouting(|board, scout| {
            let way = |&kind: &Kind| {
                let reach = scout.reach(&board.form(units, kind).ok()?);
                reach.end(goal).map(|end| (kind, end.cost, reach.path(end)))
            };
            kinds.iter().filter_map(way).collect()
        })
    }

    fn way_there(&self, units: &[UnitId], goal: Hex, kind: Kind, path: &[Hex]) -> WhyReply {
        let ruling = self.ruling(units, path, &self.judge(units, path, Some(kind)));
        let verdict =
            msg!("why-yes", hex = self.label(goal), kind = Arg::word(kind), points = ruling.cost.unwrap_or_default());
        let summary = [
            vec![self.words().say(verdict)],
            Vec::from_iter(ruling.chances.map(|chances| chances.text)),
            ruling.warnings,
        ]
        .concat();
        let crate::CheckReply { cost, path, bills, assumes, .. } = ruling;
        WhyReply {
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

    fn way_barred(&self, units: &[UnitId], goal: Hex, kinds: &[Kind]) -> WhyReply {
        let (position, words, explainer) = (self.position(), self.words(), self.explainer());
        let side = position.unit(units[0]).side;
        let is_target = position.is_held_by(goal, side.enemy()) && kinds.contains(&Kind::Overrun);
        let kind = if is_target { Kind::Overrun } else { kinds[0] };
        let mut summary = vec![words.say(msg!("why-no", hex = self.label(goal), kind = Arg::word(kind)))];
        let (blocked, too_far) = match self.form(units, kind) {
            Ok(party) => {
                let found = obstacles(&party, goal);
                (found.blocked, found.too_far)
            }
            barred => (Some((Vec::new(), Judgement::of(kind, barred, &[]))), None),
        };
        let rulings = blocked.iter().map(|(_, ruling)| ruling).chain(too_far.iter().map(|(_, ruling, _)| ruling));
        let rules: Vec<_> = rulings.flat_map(|ruling| ruling.rules.iter().copied()).collect();
        let detour = too_far.as_ref().map(|(path, ruling, short)| Detour {
            path: self.labels(path),
            cost: ruling.cost(),
            short: *short,
        });
        summary.extend(detour.iter().map(|Detour { path, cost, short }| {
            words.say(msg!("why-detour", points = *cost, short = *short, path = path.join(" ")))
        }));
        let (path, refusals) = blocked
            .or(too_far.map(|(path, ruling, _)| (path, ruling)))
            .map(|(path, ruling)| (path, ruling.refusals))
            .unwrap_or_default();
        WhyReply {
            reachable: false,
            kind,
            cost: None,
            refusals: explainer.refusals(&refusals, kind, side),
            assumes: explainer.assumes(&rules, &path, units),
            path: self.labels(&path),
            detour,
            alternatives: Vec::new(),
            bills: Vec::new(),
            summary,
            report: String::new(),
        }
    }

    /// The other kinds that get there now; if none does at all, the plainest in each of the side's other phases.
    fn alternatives(&mut self, units: &[UnitId], goal: Hex, chosen: Option<Kind>) -> Vec<Alternative> {
        let (now, unit) = (self.position().phase(), self.position().unit(units[0]).clone());
        let mut found: Vec<_> =
            self.ways_to(units, goal, &self.kinds(units, None)).into_iter().map(|way| (now, way)).collect();
        if found.is_empty() && chosen.is_none() {
            let mut scout = std::mem::take(&mut self.scout);
            for phase in [Stage::Movement, Stage::Motorized]
                .map(|stage| stage.phase(unit.side))
                .into_iter()
                .filter(|&phase| phase != now)
            {
                self.change(Change::Phase(phase));
                found.extend(Kind::candidates(unit.class, phase).into_iter().find_map(|kind| {
                    let reach = scout.reach(&Party::form(self.position(), units, kind).ok()?);
                    reach.end(goal).map(|end| (phase, (kind, end.cost, reach.path(end))))
                }));
            }
            self.change(Change::Phase(now));
            self.scout = scout;
        }
        let others = found.into_iter().filter(|(_, (kind, ..))| Some(*kind) != chosen);
        others.map(|(phase, (kind, cost, path))| Alternative { kind, phase, cost, path: self.labels(&path) }).collect()
    }
}
