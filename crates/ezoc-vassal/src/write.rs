//! Writes logs that VASSAL can step through.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sequence::{ESCAPE, join};
use crate::{Archive, Damage, Log, log, obfuscation};

/// How each line begins that ezoc puts in a log.
pub const OUR_CHAT: &str = "* ezoc: ";

fn options() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(2))
}

/// A ZIP archive of these entries.
pub fn archive(entries: &[(&str, &[u8])]) -> Result<Vec<u8>, Damage> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, options())?;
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
    let mut copy = Vec::new();
    let mut done = 0;
    let placed =
        [&log.start].into_iter().chain(&log.steps).filter_map(|step| Some((step.end, remarks.get(&step.number)?)));
    let closing = remarks.range(log.length + 1..).map(|(_, lines)| (text.len(), lines));
    for (end, lines) in placed.chain(closing) {
        copy.push(Cow::Borrowed(text.get(done..end).ok_or(Damage::CutShort)?));
        copy.push(Cow::Owned(join([String::new(), join(lines.iter().map(|line| chat(line)), ESCAPE)], ESCAPE)));
        done = end;
    }
    copy.push(Cow::Borrowed(&text[done..]));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("savedGame", options())?;
    obfuscation::disguise(&copy, &mut zip)?;
    for name in ["savedata", "moduledata"] {
        if let Ok(bytes) = source.start(name, 1 << 20) {
            zip.start_file(name, options())?;
            zip.write_all(&bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
