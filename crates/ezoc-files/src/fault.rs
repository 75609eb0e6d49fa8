//! What is wrong with an input, and where.

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use enum_map::EnumMap;
use ezoc_core::{Named, fold, named};
use ezoc_words::{Arg, Message, msg};

use crate::Source;

named! {
    /// How bad a finding is.
    #[non_exhaustive]
    pub enum Severity: "severity" {
        /// The input cannot be used:
        Error = "error",
        /// The input is used, but looks like a slip:
        Warning = "warning",
    }
}

#[derive(Clone, Debug, Default)]
pub enum Place {
    /// An argument, or the request as a whole.
    #[default]
    Nowhere,
    File(String),
    /// Bytes of a text file.
    Span(Arc<Source>, Range<usize>),
    /// A cell of a spreadsheet: the file, and its row and column counted from 0.
    Cell(String, usize, usize),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub severity: Severity,
    pub message: Message,
    pub hint: Option<Message>,
    pub place: Place,
    /// The label of the hex concerned, so that it can be shown on the map.
    pub hex: Option<String>,
}

impl Fault {
    #[must_use]
    pub fn hint(self, hint: impl Into<Option<Message>>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        self.at(Place::File(path.display().to_string()))
    }

    /// A fault of a file as a whole.
    pub fn about(path: &Path, fault: impl Into<Self>) -> Box<Self> {
        Box::new(fault.into().in_file(path))
    }

    #[must_use]
    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    #[must_use]
    pub fn on(self, hex: String) -> Self {
        Self { hex: Some(hex), ..self }
    }

    /// `found` is none of `known`: suggests the nearest, or lists them.
    pub fn not_one_of(found: &str, known: &[&str]) -> Self {
        let listed = || msg!(HintOneOf { known: known.join(", ") });
        Self::from(msg!(BadValue { found: Arg::quoted(found) }))
            .hint(suggest(found, known.iter().copied()).unwrap_or_else(listed))
    }

    /// Reads a word of the game, or says which was probably meant.
    pub fn word<T: Named>(found: &str) -> Result<T, Box<Self>> {
        T::parse(found).ok_or_else(|| {
            let near = suggest(found, T::ALL.iter().flat_map(|value| value.spellings()).copied());
            let names: Vec<_> = T::ALL.iter().map(|value| value.name()).collect();
            let fault = Self::from(msg!(BadValue { found: Arg::quoted(found) }));
            Box::new(fault.hint(near.unwrap_or_else(|| msg!(HintOneOf { known: Arg::Choices(T::NOUN, names) }))))
        })
    }
}

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self { severity: Severity::Error, message, hint: None, place: Place::Nowhere, hex: None }
    }
}

impl From<Message> for Box<Fault> {
    fn from(message: Message) -> Self {
        Box::new(message.into())
    }
}

/// "Did you mean", if one of the known words is near enough to what was found.
pub fn suggest<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Option<Message> {
    let found = fold(found);
    let length = found.chars().count();
    let near = known.filter(|word| word.len() <= 64 && length <= 64).map(|word| {
        let folded = fold(word);
        let starts = length >= 3 && folded.starts_with(&found);
        (strsim::damerau_levenshtein(&found, &folded).min(if starts { 1 + length / 4 } else { usize::MAX }), word)
    });
    let (_, word) = near
        .filter(|&(distance, _)| distance <= 1 + length / 4 && distance < length.max(2))
        .min_by_key(|&(distance, _)| distance)?;
    Some(msg!(HintDidYouMean { word }))
}

/// Gathers every fault of an input, so that all are reported at once.
#[derive(Debug, Default)]
pub struct Faults(RefCell<Gathered>);

#[derive(Debug, Default)]
struct Gathered {
    kept: Vec<Fault>,
    counts: EnumMap<Severity, usize>,
}

impl Faults {
    /// Past this many of one severity, faults are only counted.
    const KEPT: usize = 100;

    pub fn add(&self, fault: impl Into<Fault>) {
        let fault = fault.into();
        let mut gathered = self.0.borrow_mut();
        gathered.counts[fault.severity] += 1;
        if gathered.counts[fault.severity] <= Self::KEPT {
            gathered.kept.push(fault);
        }
    }

    /// The value, or `None` after noting the fault. A fault with no place of its own gets `place`.
    pub fn keep<T>(&self, result: Result<T, Box<Fault>>, place: impl FnOnce() -> Place) -> Option<T> {
        result
            .map_err(|fault| self.add(if matches!(fault.place, Place::Nowhere) { fault.at(place()) } else { *fault }))
            .ok()
    }

    pub fn errors(&self) -> usize {
        self.0.borrow().counts[Severity::Error]
    }

    /// Errors first, each file's in the order of its lines.
    pub fn into_list(self) -> Vec<Fault> {
        let Gathered { mut kept, counts } = self.0.into_inner();
        kept.sort_by_cached_key(|fault| match &fault.place {
            Place::Span(source, span) => (fault.severity, source.name.clone(), span.start),
            Place::Cell(file, row, _) => (fault.severity, file.clone(), *row),
            Place::File(file) => (fault.severity, file.clone(), 0),
            Place::Nowhere => (fault.severity, String::new(), 0),
        });
        for (severity, count) in counts.into_iter().filter(|&(_, count)| count > Self::KEPT) {
            kept.push(Fault { severity, ..msg!(MoreFaults { count: count - Self::KEPT }).into() });
        }
        kept
    }
}
