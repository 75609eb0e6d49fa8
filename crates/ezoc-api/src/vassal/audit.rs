//! The audit of a log: its request, its reply and its text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ezoc_core::{Named, named};
use ezoc_files::{Arg, Fault, msg};
use ezoc_vassal::Log;

use super::judge::Judge;
use super::phases::Plan;
use super::replay::Replay;
use super::{AuditedMove, Happening, Module, Verdict};
use crate::report::Report;
use crate::words::{Words, capital};
use crate::{Assumption, Basis, Error, Phase, Picture, Problem, Weather};

/// The most faults that are drawn in one page.
pub(super) const MOST_PICTURES: usize = 200;

request! {
    /// What the player knows of a log, for [`Module::audit`].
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

named! {
    /// How a phase or a weather is known.
    #[non_exhaustive]
    pub enum Source: "source" {
        /// The player set or confirmed it:
        Given = "given",
        /// The log announces it:
        Stated = "stated",
        /// It is a guess:
        Inferred = "inferred",
    }
}

parts! {
    /// A run of a log's steps that is taken for one phase.
    pub struct AuditedPhase {
        /// Its first step and its last.
        pub steps: [usize; 2],
        /// The phase.
        pub phase: Phase,
        /// How that is known.
        pub source: Source,
        /// The weather as its last step ends.
        pub weather: Weather,
        /// How that is known.
        pub weather_source: Source,
    }
}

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
        /// Each unit's move in each phase, in the order in which they end.
        pub moves: Vec<AuditedMove>,
        /// The dice that were rolled and then taken back.
        pub undone_rolls: Vec<Happening>,
        /// What else is worth a look, such as overstacking.
        pub remarks: Vec<String>,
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
    pub(super) log: Log,
}

impl Module {
    /// Replays a log against the rules, and gives each unit's move a [`Verdict`].
    pub fn audit(&self, log: impl AsRef<Path>, request: &Audit) -> Result<AuditReply, Error> {
        let (log, referee) = (log.as_ref(), &self.referee);
        let findings = self.findings(log, request, request.html.is_some())?;
        let mut files = Vec::new();
        if let Some(file) = &request.annotate {
            files.extend(referee.create(&[(file, &self.annotated(log, &findings)?)])?.files);
        }
        if let Some(file) = &request.html {
            let replace = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html"));
            files.extend(referee.save_text(&self.page(log, &findings), file, replace)?.files);
        }
        let mut reply = AuditReply { files, ..findings.reply };
        reply.report = report(&reply, referee.words);
        Ok(reply)
    }

    pub(crate) fn findings(&self, file: &Path, request: &Audit, illustrated: bool) -> Result<Findings, Error> {
        let ((log, mut warnings), words) = (self.read(file)?, self.referee.words);
        if let Some(&step) = request.phases.keys().chain(request.weather.keys()).find(|&&step| step > log.length.max(1))
        {
            return Err(self.referee.error(msg!("audit-no-step", step = step, steps = log.length)));
        }
        let mut replay = Replay::new(self, &log)?;
        warnings.append(&mut replay.board.warnings);
        let plan = Plan::new(&log, replay.clone(), request);
        let judge = Judge::run(replay, &plan, request, if illustrated { MOST_PICTURES } else { 0 });
        let odd = (!self.is_set_up()).then(|| msg!("audit-not-set-up")).into_iter().chain(judge.replay.oddities());
        warnings.extend(odd.map(|message| Problem::new(Fault::from(message).warning(), words)));

        let ends = plan.segments.iter().skip(1).map(|next| next.first_step - 1).chain([log.length]);
        let phases = plan.segments.iter().zip(ends).map(|(segment, last)| {
            let (weather, weather_source) = plan.weather_at(last);
            AuditedPhase {
                steps: [segment.first_step, last],
                phase: segment.phase,
                source: segment.source,
                weather,
                weather_source,
            }
        });
        let (moves, pictures): (Vec<AuditedMove>, _) = judge.moves.into_iter().unzip();
        let counts: BTreeMap<_, _> = Verdict::ALL
            .iter()
            .map(|&verdict| (verdict, moves.iter().filter(|ruled| ruled.verdict == verdict).count()))
            .collect();
        let tally = counts.iter().filter(|&(&verdict, &count)| count > 0 || verdict == Verdict::Illegal);
        let tally: Vec<_> = tally
            .map(|(&verdict, &count)| words.say(msg!("audit-count", verdict = Arg::word(verdict), count = count)))
            .collect();
        let reply = AuditReply {
            legal: counts[&Verdict::Illegal] == 0,
            summary: words.say(msg!("audit-summary", count = moves.len(), tally = tally.join(", "))),
            steps: log.length,
            phases: phases.collect(),
            undone_rolls: self.undone_rolls(&log),
            assumes: assumes(&moves, &judge.replay.board),
            remarks: judge.remarks,
            files: Vec::new(),
            report: String::new(),
            counts,
            moves,
            warnings,
        };
        Ok(Findings { reply, pictures, log })
    }
}

impl AuditedPhase {
    /// Its steps, its phase and its weather.
    pub(super) fn cells(&self, words: Words) -> Vec<String> {
        let known = |what: String, source: Source| format!("{what} ({})", words.word(source));
        vec![
            span(self.steps),
            known(capital(&words.word(self.phase)), self.source),
            known(words.word(self.weather), self.weather_source),
        ]
    }
}

pub(super) fn span([first, last]: [usize; 2]) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

impl AuditedMove {
    /// The kind, cost and path of a legal move.
    pub(super) fn route(&self, words: Words) -> Option<String> {
        let (kind, points) = self.kind.zip(self.cost)?;
        let route = words.say(msg!("audit-route", kind = Arg::word(kind), points = points));
        Some(if self.verdict == Verdict::Legal { route } else { format!("{route} ({})", self.path.join(" ")) })
    }
}

/// What the verdicts rest on, said once for the whole log.
fn assumes(moves: &[AuditedMove], board: &crate::Board) -> Vec<Assumption> {
    let items = |basis: Basis| {
        moves
            .iter()
            .flat_map(|ruled| &ruled.assumes)
            .filter(move |given| given.basis == basis)
            .flat_map(|given| &given.items)
    };
    let keys: BTreeSet<_> = items(Basis::StandIn).chain(items(Basis::Reading)).collect();
    let rules: Vec<_> = keys.into_iter().filter_map(|key| board.position().rules().find(key)).collect();
    let traced = Vec::from_iter(items(Basis::Traced).filter_map(|label| board.position().map().find(label)));
    let guessed = Vec::from_iter(items(Basis::Guessed).filter_map(|id| board.find_unit(id)));
    board.explainer().assumes(&rules, &traced, &guessed)
}

fn report(reply: &AuditReply, words: Words) -> String {
    let mut report = Report::default();
    report
        .line(&reply.summary)
        .gap()
        .table("  ", &Vec::from_iter(reply.phases.iter().map(|phase| phase.cells(words))))
        .gap();
    if reply.phases.iter().any(|phase| phase.source == Source::Inferred || phase.weather_source == Source::Inferred) {
        let flags = reply.phases.iter().map(|phase| format!("--phase\u{a0}{}={}", phase.steps[0], phase.phase));
        let weather = reply.phases.first().map(|first| format!("--weather\u{a0}{}", first.weather));
        report
            .line(&words.say(msg!("audit-confirm")))
            .item("  ", &flags.chain(weather).collect::<Vec<_>>().join(" "))
            .gap();
    }
    for &verdict in Verdict::ALL.iter().filter(|verdict| reply.counts[verdict] > 0) {
        report.line(&capital(&words.word(verdict)));
        let mut moves: Vec<_> = reply.moves.iter().filter(|ruled| ruled.verdict == verdict).collect();
        // Moves that are not judged come in long runs with one cause, so they are listed under it.
        let by_cause = verdict == Verdict::NotJudged;
        moves.sort_by_key(|ruled| by_cause.then_some(&ruled.remarks));
        for alike in moves.chunk_by(|a, b| by_cause && a.remarks == b.remarks) {
            alike[0].reasons().filter(|_| by_cause).fold(&mut report, |report, reason| report.item("  ", reason));
            for ruled in alike {
                let line = [Some(ruled.text.clone()), ruled.route(words)]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" · ");
                report.item(&format!("{:>9}  ", span(ruled.steps)), &line);
            }
            alike[0]
                .reasons()
                .filter(|_| !by_cause)
                .fold(&mut report, |report, reason| report.item("           - ", reason));
        }
        report.gap();
    }
    if !reply.undone_rolls.is_empty() {
        report.line(&words.say(msg!("digest-undone-rolls"))).happenings(&reply.undone_rolls).gap();
    }
    let written = (!reply.files.is_empty()).then(|| words.say(msg!("written", files = words.all_of(&reply.files))));
    reply.remarks.iter().chain(&written).fold(&mut report, |report, line| report.line(line));
    report.close(&reply.assumes).replace("--phase\u{a0}", "--phase ").replace("--weather\u{a0}", "--weather ")
}
