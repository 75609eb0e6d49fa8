//! An audit, laid out for a terminal.

use ezoc_core::Named;
use ezoc_words::{Words, capital, msg};

use super::periods::span;
use super::{AuditReply, AuditedMove, AuditedPhase, Verdict};
use crate::report::Report;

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
        report.lines(&self.remarks).gap();
        // With no source marked, every turn would say the same.
        for check in self.supply.chunk_by(|first, second| first.traced + second.traced == 0).map(|alike| &alike[0]) {
            check.tell(&mut report);
        }
        if !self.files.is_empty() {
            report.line(&words.say(msg!(Written { files: words.all_of(&self.files) })));
        }
        report.close(&self.assumes).replace("--phase\u{a0}", "--phase ").replace("--weather\u{a0}", "--weather ")
    }

    /// A no-break space keeps each flag on one line with its value, until the text is wrapped.
    fn confirming_flags(&self) -> String {
        let mut flags = Vec::new();
        for alike in self.phases.chunk_by(|first, second| first.phase == second.phase) {
            flags.push(format!("--phase\u{a0}{}={}", alike[0].steps[0], alike[0].phase));
        }
        for alike in self.phases.chunk_by(|first, second| first.weather == second.weather) {
            let from = if alike[0].steps[0] == 1 { String::new() } else { format!("{}=", alike[0].steps[0]) };
            flags.push(format!("--weather\u{a0}{from}{}", alike[0].weather));
        }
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
