//! The audit of a log: its request and its reply.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ezoc_audit::{Case, Crowding, Dragged, Finding, Listener, Plan, Verdict, judge};
use ezoc_core::game::{GameState, Overstack};
use ezoc_core::{Named, Position};
use ezoc_files::store::{Replaces, Write};
use ezoc_vassal::Log;
use ezoc_words::{Arg, Words, msg};

use super::replay::{Stage, oddities};
use super::{AuditedMove, AuditedPhase, Happening, Module, SupplyCheck, audited, supply};
use crate::explain::Explainer;
use crate::{Assumption, Basis, Error, Phase, Picture, Problem, Weather};

/// The most faults that are drawn in one page.
const MOST_PICTURES: usize = 200;

request! {
    /// What the player knows of a log, for [`Module::audit`]. It goes before any corrections kept beside the log.
    pub struct Audit {
        /// Each phase, by the step that it begins with. Reactions and combats between them are inferred.
        pub phases: BTreeMap<usize, Phase>,
        /// Each weather, by the step that it begins with.
        pub weather: BTreeMap<usize, Weather>,
        /// Whether there is a Storm.
        pub storm: bool,
        /// Whether mud lingers in the woods.
        pub lingering_mud: bool,
        /// Takes the phases and the weather as proposed, so that no move is excused by another reading.
        pub confirm: bool,
        /// Where to write the audit as one page, with a picture of each fault.
        pub html: Option<PathBuf>,
        /// Where to write a copy of the log with the verdicts as chat. It is never overwritten.
        pub annotate: Option<PathBuf>,
    }
}

setters!(Audit { html: PathBuf, annotate: PathBuf });

reply! {
    /// The verdict on every move of a log.
    pub struct AuditReply {
        /// Whether no move is illegal.
        pub legal: bool,
        /// How many moves have each verdict.
        pub counts: BTreeMap<Verdict, usize>,
        /// The same in a sentence.
        pub summary: String,
        /// How many steps the log has.
        pub steps: usize,
        /// Its phases.
        pub phases: Vec<AuditedPhase>,
        /// The phase and the weather after its last step, in which its last position opens.
        pub next: AuditedPhase,
        /// Each unit's move in each phase, in the order in which they end.
        pub moves: Vec<AuditedMove>,
        /// The dice that were rolled and then taken back.
        pub undone_rolls: Vec<Happening>,
        /// What else is worth a look, such as overstacking.
        pub remarks: Vec<String>,
        /// The supply markers of a save, or at each turn that opens in a log. This is advice, and no verdict.
        pub supply: Vec<SupplyCheck>,
        /// What the verdicts rest on.
        pub assumes: Vec<Assumption>,
        /// The files written.
        pub files: Vec<String>,
        /// What is odd about the files read.
        pub warnings: Vec<Problem>,
    }
}

/// An audit with what it takes to publish it.
pub(crate) struct Findings {
    pub reply: AuditReply,
    /// One for each move.
    pub(super) pictures: Vec<Option<Picture>>,
    /// For each check of supply, one for each of its first slips.
    pub(super) supply_pictures: Vec<Vec<Picture>>,
    pub(super) log: Arc<Log>,
}

/// Words each case as the audit comes to it.
struct Clerk<'a> {
    words: Words,
    title: Option<&'a str>,
    pictures_left: usize,
    moves: Vec<(AuditedMove, Option<Picture>)>,
}

impl Listener for Clerk<'_> {
    fn wants_grounds(&self, _: &Dragged) -> bool {
        false
    }

    fn hear(&mut self, case: &Case, state: &GameState) {
        let mut picture = None;
        if let Finding::Fails { miss, .. } = &case.finding
            && self.pictures_left > 0
        {
            self.pictures_left -= 1;
            picture = audited::picture(miss, state, self.title, self.words);
        }
        for piece in &case.pieces {
            self.moves.push((AuditedMove::new(case, piece, state, self.words), picture.take()));
        }
    }
}

impl Module {
    /// Replays a log against the rules, and gives each unit's move a [`Verdict`].
    pub fn audit(&self, log: impl AsRef<Path>, request: &Audit) -> Result<AuditReply, Error> {
        let log = log.as_ref();
        let findings = self.findings(log, request, request.html.is_some())?;
        let annotated = request.annotate.as_ref().map(|_| self.annotated(log, &findings)).transpose()?;
        let page = request.html.as_ref().map(|_| self.page(log, &findings) + "\n");
        let mut writes = Vec::new();
        if let Some((file, bytes)) = request.annotate.as_ref().zip(annotated.as_ref()) {
            writes.push(Write::new(file, bytes, Replaces::Nothing));
        }
        if let Some((file, page)) = request.html.as_ref().zip(page.as_ref()) {
            let is_html = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html"));
            writes.push(Write::new(
                file,
                page.as_bytes(),
                if is_html { Replaces::Anything } else { Replaces::Nothing },
            ));
        }
        let mut reply = AuditReply { files: self.referee.write(&writes)?.files, ..findings.reply };
        reply.report = reply.text(self.referee.words);
        Ok(reply)
    }

    pub(crate) fn findings(&self, file: &Path, request: &Audit, illustrated: bool) -> Result<Findings, Error> {
        let words = self.referee.words;
        let (log, mut warnings) = self.read(file)?;
        if let Some(&step) = request.phases.keys().chain(request.weather.keys()).find(|&&step| step > log.length.max(1))
        {
            return Err(self.referee.error(msg!(AuditNoStep { step, steps: log.length })));
        }
        let Stage { mut replay, cover, warnings: of_set_up } = self.stage(file, &log)?;
        let plan = Plan::new(&log, &replay, self.known(file, request, &mut warnings)?);
        let (supply, supply_pictures) =
            supply::check_turns(&log, replay.clone(), &plan, illustrated, words).into_iter().unzip();
        let pictures_left = if illustrated { MOST_PICTURES } else { 0 };
        let mut clerk = Clerk { words, title: cover.title.as_deref(), pictures_left, moves: Vec::new() };
        let crowdings = judge(&mut replay, &plan, &mut clerk);
        clerk.moves.sort_by_key(|(audited, _)| audited.steps[1]);
        let (moves, pictures): (Vec<_>, _) = clerk.moves.into_iter().unzip();

        warnings.extend(of_set_up);
        if !self.is_set_up() {
            warnings.push(Problem::warning(msg!(AuditNotSetUp), words));
        }
        warnings.extend(oddities(&replay, words));
        let position = replay.state.position();
        let count = |&verdict: &Verdict| (verdict, moves.iter().filter(|audited| audited.verdict == verdict).count());
        let counts: BTreeMap<_, _> = Verdict::ALL.iter().map(count).collect();
        let reply = AuditReply {
            legal: counts[&Verdict::Illegal] == 0,
            summary: summary(&counts, words),
            counts,
            steps: log.length,
            phases: plan.periods.iter().map(AuditedPhase::new).collect(),
            next: AuditedPhase::new(&plan.next),
            supply,
            undone_rolls: self.undone_rolls(&log),
            remarks: crowdings.iter().map(|crowding| crowded(crowding, position, words)).collect(),
            assumes: assumes(&moves, position, words),
            moves,
            files: Vec::new(),
            warnings,
            report: String::new(),
        };
        Ok(Findings { reply, pictures, supply_pictures, log })
    }
}

fn summary(counts: &BTreeMap<Verdict, usize>, words: Words) -> String {
    let told = counts.iter().filter(|&(&verdict, &count)| count > 0 || verdict == Verdict::Illegal);
    let tally: Vec<_> =
        told.map(|(&verdict, &count)| words.say(msg!(AuditCount { verdict: Arg::word(verdict), count }))).collect();
    words.say(msg!(AuditSummary { count: counts.values().sum::<usize>(), tally: tally.join(", ") }))
}

fn crowded(crowding: &Crowding, position: &Position, words: Words) -> String {
    let Overstack { hex, points, limit } = crowding.overstack;
    let origin = Arg::word(position.rules().entry(limit.rule).origin);
    words.say(msg!(AuditOverstacked {
        step: crowding.step,
        hex: position.map().label(hex),
        points,
        limit: *limit,
        origin
    }))
}

/// What the verdicts rest on, said once for the whole log.
fn assumes(moves: &[AuditedMove], position: &Position, words: Words) -> Vec<Assumption> {
    let items = |basis: Basis| {
        let all = moves.iter().flat_map(|audited| &audited.assumes);
        BTreeSet::from_iter(all.filter(|given| given.basis == basis).flat_map(|given| &given.items))
    };
    let keys = items(Basis::StandIn).into_iter().chain(items(Basis::Reading));
    let rules: Vec<_> = keys.filter_map(|key| position.rules().find(key)).collect();
    let traced: Vec<_> = items(Basis::Traced).into_iter().filter_map(|label| position.map().find(label)).collect();
    let guessed_ids = items(Basis::Guessed);
    let guessed: Vec<_> =
        position.units().filter(|(_, unit)| guessed_ids.contains(&unit.id)).map(|(id, _)| id).collect();
    Explainer::on(position, words).assumes(&rules, &traced, &guessed)
}
