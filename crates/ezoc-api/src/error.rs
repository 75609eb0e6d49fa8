//! Bad input, worded and pointing at its place.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ezoc_files::{Fault, Place, Severity, msg};

use crate::words::Words;

parts! {
    /// One thing wrong with an input.
    pub struct Problem {
        /// Whether the input can still be used.
        pub severity: Severity,
        /// The cause.
        pub text: String,
        /// What to try instead.
        pub hint: Option<String>,
        /// The file at fault.
        pub file: Option<String>,
        /// Its line, or a spreadsheet's row, from 1.
        pub line: Option<usize>,
        /// Its column, from 1.
        pub column: Option<usize>,
        /// The hex concerned.
        pub hex: Option<String>,
        #[serde(skip)]
        rendered: String,
    }

    /// Bad input: every fault that was found in it. It prints with the lines at fault.
    pub struct Error {
        /// Never empty.
        pub errors: Vec<Problem>,
    }
}

/// The most bytes of a line that are shown on each side of a fault.
const CONTEXT: usize = 60;

impl Problem {
    pub(crate) fn new(fault: Fault, words: Words) -> Self {
        let (text, hint) = (words.say(fault.message), fault.hint.map(|hint| words.say(hint)));
        let (mut file, mut line, mut column, mut snippet) = (None, None, None, None);
        let mut title = text.clone();
        match &fault.place {
            Place::Nowhere => {}
            Place::File(name) => {
                title = words.say(msg!("in-file", file = name, text = &text));
                file = Some(name.clone());
            }
            Place::Cell(name, row, at) => {
                title =
                    words.say(msg!("in-cell", file = name, row = row + 1, column = column_letters(*at), text = &text));
                (file, line, column) = (Some(name.clone()), Some(row + 1), Some(at + 1));
            }
            Place::Span(source, span) => {
                let (before, after) = source.text.split_at(span.start);
                let start = before.rfind('\n').map_or(0, |end| end + 1);
                let end = span.start + after.find('\n').unwrap_or(after.len());
                let number = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
                (file, line, column) =
                    (Some(source.name.clone()), Some(number), Some(before[start..].chars().count() + 1));
                // Only a line too long to show loses its start, and with it the true column in the heading.
                let start = if span.start - start > 20 * CONTEXT {
                    source.text.floor_char_boundary(span.start - CONTEXT)
                } else {
                    start
                };
                let end = source.text.floor_char_boundary(end.min(span.start + 3 * CONTEXT));
                let marked = AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start);
                snippet = Some(
                    Snippet::source(&source.text[start..end])
                        .line_start(number)
                        .path(source.name.as_str())
                        .annotation(marked),
                );
            }
        }
        // French sets a space before the colon that follows.
        let label = |word: String| if words.0 == crate::Lang::French { word + "\u{a0}" } else { word };
        let level = if fault.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let help = hint.as_deref().map(|hint| Level::HELP.with_name(label(words.say(msg!("hint")))).message(hint));
        let group =
            level.with_name(label(words.word(fault.severity))).primary_title(title).elements(snippet).elements(help);
        let rendered = Renderer::plain().render(&[group]);
        Self { severity: fault.severity, text, hint, file, line, column, hex: fault.hex, rendered }
    }
}

/// `A` for 0, `AA` for 26.
fn column_letters(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.to_string() } else { format!("{}{letter}", column_letters(index / 26 - 1)) }
}

impl Error {
    #[doc(hidden)]
    pub fn of(fault: impl Into<Box<Fault>>, words: Words) -> Self {
        Self { errors: vec![Problem::new(*fault.into(), words)] }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
