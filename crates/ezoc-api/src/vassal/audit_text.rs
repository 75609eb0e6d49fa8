//! An audit, laid out for a terminal.

use ezoc_core::Named;
use ezoc_words::{Words, capital, msg};

use super::{AuditReply, AuditedMove, AuditedPhase, Source, Verdict};
use crate::report::Report;

/// `3-7`, or `3` alone.
pub(super) fn span([first, last]: [usize; 2]) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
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

    fn is_inferred(&self) -> bool {
        self.source == Source::Inferred || self.weather_source == Source::Inferred
    }
}

impl AuditReply {
    pub(super) fn text(&self, words: Words) -> String {
        let mut report = Report::default();
        report.line(&self.summary).gap();
        report.table("  ", &Vec::from_iter(self.phases.iter().map(|phase| phase.cells(words)))).gap();
        if self.phases.iter().any(AuditedPhase::is_inferred) {
            report.line(&words.say(msg!(AuditConfirm))).item("  ", &self.confirming_flags()).gap();
        }
        for &verdict in Verdict::ALL.iter().filter(|verdict| self.counts[verdict] > 0) {
            report.line(&capital(&words.word(verdict)));
            let moves = self.moves.iter().filter(|audited| audited.verdict == verdict).collect();
            if verdict == Verdict::NotJudged {
                list_by_cause(&mut report, moves, words);
            } else {
                list_with_reasons(&mut report, moves, words);
            }
            report.gap();
        }
        if !self.undone_rolls.is_empty() {
            report.line(&words.say(msg!(DigestUndoneRolls))).happenings(&self.undone_rolls).gap();
        }
        report.lines(&self.remarks);
        if !self.files.is_empty() {
            report.line(&words.say(msg!(Written { files: words.all_of(&self.files) })));
        }
        report.close(&self.assumes).replace("--phase\u{a0}", "--phase ").replace("--weather\u{a0}", "--weather ")
    }

    /// A no-break space keeps each flag on one line with its value, until the text is wrapped.
    fn confirming_flags(&self) -> String {
        let mut flags: Vec<_> =
            self.phases.iter().map(|phase| format!("--phase\u{a0}{}={}", phase.steps[0], phase.phase)).collect();
        flags.extend(self.phases.first().map(|first| format!("--weather\u{a0}{}", first.weather)));
        flags.join(" ")
    }
}

fn list_move(report: &mut Report, audited: &AuditedMove, words: Words) {
    let route = audited.route(words).map(|route| format!(" · {route}")).unwrap_or_default();
    report.item(&format!("{:>9}  ", span(audited.steps)), &format!("{}{route}", audited.text));
}

fn list_with_reasons(report: &mut Report, moves: Vec<&AuditedMove>, words: Words) {
    for audited in moves {
        list_move(report, audited, words);
        report.items("           - ", audited.reasons());
    }
}

/// Moves that are not judged come in long runs with one cause.
fn list_by_cause(report: &mut Report, mut moves: Vec<&AuditedMove>, words: Words) {
    moves.sort_by_key(|audited| &audited.remarks);
    for alike in moves.chunk_by(|first, second| first.remarks == second.remarks) {
        report.items("  ", alike[0].reasons());
        for audited in alike {
            list_move(report, audited, words);
        }
    }
}
