//! `check`: whether a move is legal, with its bill.

use ezoc_core::movement::{Judgement, judge_any};
use ezoc_core::{Hex, UnitId};
use ezoc_files::{Arg, msg};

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
        let (units, path) = (self.stack(&request.units)?, self.path(&request.path)?);
        let mut reply = self.checked(&units, &path, request.kind);
        reply.report = self.check_report(&units, &reply).close(&reply.assumes);
        Ok(reply)
    }

    /// A ruling with what the errata would change in it.
    pub(crate) fn checked(&self, units: &[UnitId], path: &[Hex], kind: Option<Kind>) -> CheckReply {
        let mut reply = self.ruling(units, path, &self.judge(units, path, kind));
        let other = self.under_errata(units, &self.kinds(units, kind)).map(|board| board.judge(units, path, kind));
        if let Some(other) = other.filter(|other| other.is_legal().then(|| other.cost()) != reply.cost) {
            let answer =
                if other.is_legal() { msg!("errata-legal", points = other.cost()) } else { msg!("errata-barred") };
            reply.assumes.push(self.explainer().errata(self.words().say(answer)));
        }
        reply
    }

    pub(crate) fn judge(&self, units: &[UnitId], path: &[Hex], kind: Option<Kind>) -> Judgement {
        judge_any(&self.kinds(units, kind), |kind| self.form(units, kind), path)
    }

    /// A ruling as a reply, with no text yet.
    pub(crate) fn ruling(&self, units: &[UnitId], path: &[Hex], ruling: &Judgement) -> CheckReply {
        let (explainer, position, legal) = (self.explainer(), self.position(), ruling.is_legal());
        let side = position.unit(units[0]).side;
        let (mut rules, mut warnings) = (ruling.rules.clone(), Vec::new());
        if let Some(&end) = path.last().filter(|_| legal) {
            let arriving = units.iter().map(|&id| position.unit(id)).filter(|unit| unit.hex != Some(end));
            let points =
                position.stacking(end, side) + arriving.map(|unit| u32::from(unit.values().stacking)).sum::<u32>();
            let limit = position.rules().stacking.limit;
            if points > *limit {
                let origin = Arg::word(explainer.origin(Some(limit.rule)));
                warnings.push(self.words().say(msg!(
                    "overstacked",
                    hex = self.label(end),
                    points = points,
                    limit = *limit,
                    origin = origin
                )));
                rules.push(limit.rule);
            }
        }
        let targets =
            path.last().filter(|_| ruling.kind == Kind::Overrun).map(|&hex| position.holders(hex, side.enemy()));
        let (chances, prospect) = self.chances(units, path, ruling).unzip();
        rules.extend(prospect.into_iter().flat_map(|prospect| prospect.rules));
        CheckReply {
            legal,
            chances,
            kind: ruling.kind,
            cost: legal.then(|| ruling.cost()),
            path: self.labels(path),
            refusals: explainer.refusals(&ruling.refusals, ruling.kind, side),
            bills: self.form(units, ruling.kind).map(|party| explainer.bills(&party, ruling)).unwrap_or_default(),
            warnings,
            assumes: explainer.assumes(&rules, path, &[units, &targets.unwrap_or_default()].concat()),
            report: String::new(),
        }
    }

    pub(crate) fn check_verdict(&self, reply: &CheckReply) -> String {
        self.words().say(match reply.cost {
            Some(points) => msg!("check-legal", kind = Arg::word(reply.kind), points = points),
            None => msg!("check-illegal", kind = Arg::word(reply.kind)),
        })
    }

    pub(crate) fn check_report(&self, units: &[UnitId], reply: &CheckReply) -> Report {
        let (words, mut report) = (self.words(), Report::default());
        report
            .line(&self.heading(units))
            .gap()
            .line(&self.check_verdict(reply))
            .refusals(&reply.refusals)
            .bills(&reply.bills, words)
            .gap();
        reply
            .chances
            .iter()
            .map(|chances| &chances.text)
            .chain(&reply.warnings)
            .fold(&mut report, |report, warning| report.line(warning));
        report
    }
}
