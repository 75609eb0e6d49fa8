//! An audit to send to the opponent: as one page, or as their own log with the verdicts in it.

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_core::Named;
use ezoc_vassal::write::OUR_CHAT;
use ezoc_words::{Arg, capital, msg};
use quick_xml::escape::escape;

use super::audit::Findings;
use super::periods::span;
use super::{Module, Verdict};
use crate::Error;

const STYLE: &str = "body{font:15px/1.45 system-ui,sans-serif;color:#26221c;background:#fbf8ee;max-width:56rem;margin:auto;padding:1rem}\
td{padding:.15rem 1rem .15rem 0;vertical-align:top}h3{margin:0}.soft{color:#5f5644}\
section{background:#fff;border:1px solid #d5cbb0;border-left:6px solid #e69f00;border-radius:8px;padding:.8rem;margin:.8rem 0}\
section.illegal{border-left-color:#a84400}section>svg{max-width:100%;height:auto}";

fn paragraphs<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| format!("<p>{}</p>", escape(line))).collect()
}

fn table(rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        format!("<tr>{}</tr>\n", cells.iter().map(|cell| format!("<td>{}</td>", escape(cell))).collect::<String>())
    };
    format!("<table>{}</table>", rows.map(row).collect::<String>())
}

impl Module {
    pub(crate) fn page(&self, log: &Path, Findings { reply, pictures, supply_pictures, .. }: &Findings) -> String {
        let words = self.referee.words;
        let title =
            escape(words.say(msg!(AuditTitle { file: &*log.file_name().unwrap_or_default().to_string_lossy() })));
        let mut body = format!(
            "<h1>{title}</h1><p><b>{}</b></p>{}",
            escape(&reply.summary),
            table(reply.phases.iter().map(|phase| phase.cells(words)))
        );
        for &verdict in Verdict::ALL.iter().filter(|verdict| reply.counts[verdict] > 0) {
            let moves = reply.moves.iter().zip(pictures).filter(|(ruled, _)| ruled.verdict == verdict);
            body += &format!("<h2>{}</h2>", escape(capital(&words.word(verdict))));
            if verdict > Verdict::Doubtful {
                let details = |ruled: &super::AuditedMove| {
                    ruled.route(words).iter().chain(ruled.reasons()).cloned().collect::<Vec<_>>().join(" ")
                };
                body += &table(moves.map(|(ruled, _)| vec![span(ruled.steps), ruled.text.clone(), details(ruled)]));
                continue;
            }
            body.extend(moves.map(|(ruled, picture)| {
                let heading = escape(words.say(msg!(AuditStep { steps: span(ruled.steps), text: &ruled.text })));
                format!(
                    "<section class=\"{verdict}\"><h3>{heading}</h3>{}{}</section>\n",
                    paragraphs(ruled.reasons()),
                    picture.as_ref().map_or("", |picture| picture.svg())
                )
            }));
        }
        if !reply.undone_rolls.is_empty() {
            body += &format!(
                "<h2>{}</h2>{}",
                escape(words.say(msg!(DigestUndoneRolls))),
                paragraphs(reply.undone_rolls.iter().map(|roll| &roll.text))
            );
        }
        for (check, pictures) in reply.supply.iter().zip(supply_pictures) {
            body += &format!("<h2>{}</h2>{}", escape(&check.summary), paragraphs(&check.remarks));
            for (at, slip) in check.slips.iter().enumerate() {
                let picture = pictures.get(at).map_or("", |picture| picture.svg());
                body += &format!("<section>{}{picture}</section>\n", paragraphs([&slip.text]));
            }
        }
        let closing = reply
            .remarks
            .iter()
            .chain(reply.warnings.iter().map(|warning| &warning.text))
            .chain(reply.assumes.iter().map(|given| &given.text));
        let head = r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">"#;
        format!(
            "<!doctype html>\n<html lang=\"{}\"><head>{head}<title>{title}</title><style>{STYLE}</style></head>\n<body>{body}<div class=\"soft\">{}</div></body></html>",
            words.0,
            paragraphs(closing)
        )
    }

    /// Each verdict follows the step that ends its move, and the count follows the last.
    pub(crate) fn annotated(&self, file: &Path, Findings { reply, log, .. }: &Findings) -> Result<Vec<u8>, Error> {
        let words = self.referee.words;
        let mut remarks = BTreeMap::<_, Vec<_>>::new();
        for moves in reply.moves.chunk_by(|a, b| a.steps[1] == b.steps[1]) {
            let lines = moves.iter().map(|ruled| {
                let verdict = words
                    .say(msg!(AuditChat { verdict: Arg::word(ruled.verdict), text: ruled.text.replace('→', "-") }));
                [verdict]
                    .into_iter()
                    .chain(ruled.route(words))
                    .chain(ruled.reasons().cloned())
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            remarks.insert(moves[0].steps[1], lines.map(|line| format!("{OUR_CHAT}{line}")).collect());
        }
        remarks.insert(log.length + 1, vec![format!("{OUR_CHAT}{}", reply.summary)]);
        let mut source = self.game_archive(file)?;
        ezoc_vassal::write::annotated(&mut source, log, &remarks).map_err(|damage| self.damaged(file, damage))
    }
}
