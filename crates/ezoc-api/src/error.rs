//! Bad input, worded and pointing at its place.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ezoc_files::spreadsheet::column_letters;
use ezoc_files::{Fault, Place, Severity, Source};
use ezoc_words::{Words, msg};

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
        printed: Box<Printed>,
        /// Another writer got to the file first.
        #[serde(skip)]
        is_conflict: bool,
    }

    /// Bad input: every fault that was found in it. It prints with the lines at fault.
    pub struct Error {
        /// Never empty.
        pub errors: Vec<Problem>,
    }
}

/// The most bytes of a line that are shown on each side of a fault.
const CONTEXT: usize = 60;

/// A line longer than this before a fault loses its start, and with it the true column in the heading.
const LONGEST_LEAD: usize = 20 * CONTEXT;

/// The line of a text file that a fault is in.
#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

/// What a terminal shows of a problem. It is laid out only there, so the page's engine needs no code for it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Printed {
    level: String,
    title: String,
    excerpt: Option<Excerpt>,
    before_hint: String,
}

impl Excerpt {
    fn new(source: &Source, span: &Range<usize>) -> Self {
        let (before, after) = source.text.split_at(span.start);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let mut start = before.rfind('\n').map_or(0, |end| end + 1);
        let column = before[start..].chars().count() + 1;
        if span.start - start > LONGEST_LEAD {
            start = source.text.floor_char_boundary(span.start - CONTEXT);
        }
        let rest = after.find('\n').unwrap_or(after.len());
        let end = source.text.floor_char_boundary(span.start + rest.min(3 * CONTEXT));
        let marked = span.start - start..span.end.min(end) - start;
        Self { line, column, text: source.text[start..end].to_owned(), marked }
    }
}

impl Problem {
    pub(crate) fn new(fault: Fault, words: Words) -> Self {
        let mut problem = Self {
            severity: fault.severity,
            is_conflict: fault.message == msg!(FileChanged),
            text: words.say(fault.message),
            hint: fault.hint.map(|hint| words.say(hint)),
            file: None,
            line: None,
            column: None,
            hex: fault.hex,
            printed: Box::default(),
        };
        let mut title = problem.text.clone();
        let mut shown = None;
        match &fault.place {
            Place::Nowhere => {}
            Place::File(file) => {
                title = words.say(msg!(InFile { file, text: title }));
                problem.file = Some(file.clone());
            }
            Place::Cell(file, row, column) => {
                title = words.say(msg!(InCell { file, row: row + 1, column: column_letters(*column), text: title }));
                problem.file = Some(file.clone());
                problem.line = Some(row + 1);
                problem.column = Some(column + 1);
            }
            Place::Span(source, span) => {
                let excerpt = Excerpt::new(source, span);
                problem.file = Some(source.name.clone());
                problem.line = Some(excerpt.line);
                problem.column = Some(excerpt.column);
                shown = Some(excerpt);
            }
        }
        let label = |word: String| words.say(msg!(BeforeColon { word }));
        let level = label(words.word(fault.severity));
        *problem.printed = Printed { level, title, excerpt: shown, before_hint: label(words.say(msg!(Hint))) };
        problem
    }

    /// The same, with no file or line.
    fn unplaced(self) -> Self {
        let printed = Printed { title: self.text.clone(), excerpt: None, ..*self.printed };
        Self { file: None, line: None, column: None, printed: Box::new(printed), ..self }
    }

    pub(crate) fn warning(fault: impl Into<Fault>, words: Words) -> Self {
        Self::new(fault.into().warning(), words)
    }
}

/// Runs a change that reads a file and writes it back, again for as long as another writer gets there first.
pub(crate) fn until_unopposed<T>(mut change: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    /// Each failure means that somebody else has succeeded, so only a writer that never rests can use these up.
    const MOST_TRIES: usize = 1_000;
    for _ in 1..MOST_TRIES {
        match change() {
            Err(error) if error.errors.iter().any(|problem| problem.is_conflict) => {}
            done => return done,
        }
    }
    change()
}

impl Error {
    pub(crate) fn unplaced(self) -> Self {
        Self { errors: self.errors.into_iter().map(Problem::unplaced).collect() }
    }

    #[doc(hidden)]
    pub fn of(fault: impl Into<Box<Fault>>, words: Words) -> Self {
        Self { errors: vec![Problem::new(*fault.into(), words)] }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Printed { level, title, excerpt, before_hint } = &*self.printed;
        let snippet = excerpt.as_ref().map(|Excerpt { line, text, marked, .. }| {
            let marked = AnnotationKind::Primary.span(marked.clone());
            Snippet::source(text).line_start(*line).path(self.file.as_deref()).annotation(marked)
        });
        let help = self.hint.as_deref().map(|hint| Level::HELP.with_name(before_hint).message(hint));
        let kind = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let group = kind.with_name(level).primary_title(title).elements(snippet).elements(help);
        // The renderer masks ESC and its like, but a terminal obeys the C1 controls too.
        let steers = |sign: char| sign.is_control() && sign != '\n';
        f.write_str(&Renderer::plain().render(&[group]).replace(steers, "\u{fffd}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
