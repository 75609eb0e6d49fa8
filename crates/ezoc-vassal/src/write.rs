//! Writes logs that VASSAL can step through.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sequence::{ESCAPE, join};
use crate::{Archive, Damage, Log, log, obfuscation};

/// How each line begins that ezoc puts in a log.
pub const OUR_CHAT: &str = "* ezoc: ";

/// A ZIP archive of these entries.
pub fn archive(entries: &[(&str, &[u8])]) -> Result<Vec<u8>, Damage> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(2)))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A command that only says something. The chat window would take `<` for HTML.
fn chat(line: &str) -> String {
    let text = line
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('\\', "&#92;")
        .replace(char::is_control, " ");
    format!("LOG\tCHAT{text}")
}

/// A copy of the log in `source`, with a step of chat after each of the steps of these numbers. All else is as it was.
pub fn annotated(source: &mut Archive, log: &Log, remarks: &BTreeMap<usize, Vec<String>>) -> Result<Vec<u8>, Damage> {
    let text = log::text_of(source)?;
    let mut copy = String::new();
    let mut done = 0;
    let placed =
        [&log.start].into_iter().chain(&log.steps).filter_map(|step| Some((step.end, remarks.get(&step.number)?)));
    let closing = remarks.range(log.length + 1..).map(|(_, lines)| (text.len(), lines));
    for (end, lines) in placed.chain(closing) {
        copy += text.get(done..end).ok_or(Damage::CutShort)?;
        copy += &join([String::new(), join(lines.iter().map(|line| chat(line)), ESCAPE)], ESCAPE);
        done = end;
    }
    let game = obfuscation::disguise(&(copy + &text[done..]));
    let data: Vec<_> = ["savedata", "moduledata"]
        .into_iter()
        .filter_map(|name| Some((name, source.start(name, 1 << 20).ok()?)))
        .collect();
    archive(
        &[("savedGame", &game[..])]
            .into_iter()
            .chain(data.iter().map(|(name, bytes)| (*name, &bytes[..])))
            .collect::<Vec<_>>(),
    )
}
