//! Bad input, worded and pointing at its place.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use ezoc_files::spreadsheet::column_letters;
use ezoc_files::{Fault, Place, Severity, Source};
use ezoc_words::{Message, Words, msg};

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
struct Excerpt<'a> {
    line: usize,
    column: usize,
    snippet: Snippet<'a, Annotation<'a>>,
}

impl<'a> Excerpt<'a> {
    fn new(source: &'a Source, span: &Range<usize>) -> Self {
        let (before, after) = source.text.split_at(span.start);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let mut start = before.rfind('\n').map_or(0, |end| end + 1);
        let column = before[start..].chars().count() + 1;
        if span.start - start > LONGEST_LEAD {
            start = source.text.floor_char_boundary(span.start - CONTEXT);
        }
        let rest = after.find('\n').unwrap_or(after.len());
        let end = source.text.floor_char_boundary(span.start + rest.min(3 * CONTEXT));
        let marked = AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start);
        let snippet =
            Snippet::source(&source.text[start..end]).line_start(line).path(source.name.as_str()).annotation(marked);
        Self { line, column, snippet }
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
            rendered: String::new(),
        };
        let mut title = problem.text.clone();
        let mut snippet = None;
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
                snippet = Some(excerpt.snippet);
            }
        }
        let label = |word: String| words.say(msg!(BeforeColon { word }));
        let level = if fault.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let help =
            problem.hint.as_deref().map(|hint| Level::HELP.with_name(label(words.say(msg!(Hint)))).message(hint));
        let group =
            level.with_name(label(words.word(fault.severity))).primary_title(title).elements(snippet).elements(help);
        problem.rendered = Renderer::plain().render(&[group]);
        problem
    }

    /// The same, with no file or line.
    pub(crate) fn unplaced(self) -> Self {
        Self { file: None, line: None, column: None, rendered: self.text.clone(), ..self }
    }

    pub(crate) fn warning(message: Message, words: Words) -> Self {
        Self::new(Fault::from(message).warning(), words)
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
        f.write_str(&self.rendered)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
