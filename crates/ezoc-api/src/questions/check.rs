//! `check`: whether a move is legal, with its bill.

use ezoc_core::Position;
use ezoc_core::game::{GameState, Overstack};
use ezoc_core::questions::Ruling;
use ezoc_words::{Arg, Words, msg};

use crate::explain::{Explainer, heading, under_errata, with_another_trait};
use crate::report::Report;
use crate::shapes::strings;
use crate::{Assumption, Bill, Board, Chances, Error, Kind, Mp, Refusal};

request! {
    /// A move, for [`Board::check`].
    pub struct Check {
        /// The units that move together.
        pub units: Vec<String>,
        /// The hexes entered, without the start. An overrun's path ends in its target.
        pub path: Vec<String>,
        /// By default, whichever kind makes the move legal, or else comes nearest.
        pub kind: Option<Kind>,
    }
}

impl Check {
    /// These units along this path, by any kind of move.
    pub fn new(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self { units: strings(units), path: strings(path), kind: None }
    }
}

setters!(Check { kind: Kind });

reply! {
    /// The ruling on a move.
    pub struct CheckReply {
        /// Whether the move is legal.
        pub legal: bool,
        /// The kind asked for, or found, or nearest to legal.
        pub kind: Kind,
        /// What a legal move costs; for a stack, the highest cost.
        pub cost: Option<Mp>,
        /// The path, in the map's own labels.
        pub path: Vec<String>,
        /// Every reason that bars the units from the kind; failing those, every reason at the first step refused.
        pub refusals: Vec<Refusal>,
        /// What each unit pays, hex by hex.
        pub bills: Vec<Bill>,
        /// The odds of a legal overrun.
        pub chances: Option<Chances>,
        /// What is legal but worth knowing, such as overstacking.
        pub warnings: Vec<String>,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
    }
}

impl Board {
    /// Judges a move. An empty path, an unknown unit or an unknown hex is an error.
    pub fn check(&self, request: &Check) -> Result<CheckReply, Error> {
        let ruling = request.rule_on(self)?;
        let mut reply = CheckReply::new(&ruling, request.kind, &self.state, self.words());
        reply.report = reply.text(&heading(self.position(), &ruling.units, self.words()), self.words());
        Ok(reply)
    }
}

impl Check {
    pub(crate) fn rule_on(&self, board: &Board) -> Result<Ruling, Error> {
        Ok(Ruling::new(&board.state, &board.movers(&self.units)?, &board.path(&self.path)?, self.kind))
    }
}

impl CheckReply {
    /// A ruling in words, with what another edition would change in it.
    pub(crate) fn new(ruling: &Ruling, asked: Option<Kind>, state: &GameState, words: Words) -> Self {
        let mut reply = Self::without_errata(ruling, state.position(), words);
        if let Some(other) = under_errata(state, &ruling.units, asked) {
            let judgement = other.judge(&ruling.units, &ruling.path, asked);
            let cost = judgement.is_legal().then(|| judgement.cost());
            if cost != reply.cost {
                reply.assumes.push(Explainer::on(state.position(), words).errata_cost(reply.kind, cost));
            }
        }
        if !reply.legal {
            let allows = |other: &mut GameState| other.judge(&ruling.units, &ruling.path, asked).is_legal();
            Explainer::on(state.position(), words).name_editions_for(state, &mut reply.assumes, allows);
            if let [goal] = ruling.path[..] {
                reply.assumes.extend(with_another_trait(state, &ruling.units, goal, words));
            }
        }
        reply
    }

    pub(crate) fn without_errata(ruling: &Ruling, position: &Position, words: Words) -> Self {
        let explainer = Explainer::on(position, words);
        let judgement = &ruling.judgement;
        let side = position.unit(ruling.units[0]).side;
        let mut concerned = ruling.units.clone();
        if let Some(&target) = ruling.path.last().filter(|_| judgement.kind == Kind::Overrun) {
            concerned.extend(position.holders(target, side.enemy()));
        }
        let overstacked = ruling.overstack.map(|Overstack { hex, points, limit }| {
            let origin = Arg::word(explainer.origin(Some(limit.rule)));
            words.say(msg!(Overstacked { hex: position.map().label(hex), points, limit: *limit, origin }))
        });
        Self {
            legal: judgement.is_legal(),
            kind: judgement.kind,
            cost: judgement.is_legal().then(|| judgement.cost()),
            path: position.map().labels(&ruling.path),
            refusals: explainer.refusals(&judgement.refusals, judgement.kind, side),
            bills: explainer.bills(ruling),
            chances: ruling.prospect.as_ref().map(|prospect| explainer.chances(prospect)),
            warnings: Vec::from_iter(overstacked),
            assumes: explainer.assumes(&ruling.rules(), &ruling.path, &concerned),
            report: String::new(),
        }
    }

    pub(crate) fn verdict(&self, words: Words) -> String {
        let kind = Arg::word(self.kind);
        words.say(match self.cost {
            Some(points) => msg!(CheckLegal { kind, cost: words.cost(self.kind, points) }),
            None => msg!(CheckIllegal { kind }),
        })
    }

    fn text(&self, heading: &str, words: Words) -> String {
        let mut report = Report::default();
        report.line(heading).gap();
        report.line(&self.verdict(words)).refusals(&self.refusals).bills(&self.bills, self.kind, words).gap();
        report.lines(self.chances.iter().map(|chances| &chances.text)).lines(&self.warnings);
        report.close(&self.assumes)
    }
}
