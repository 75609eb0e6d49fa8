//! Walks a TOML file value by value, noting every fault with its place instead of stopping at the first.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use enumset::EnumSet;
use ezoc_core::rules::read_flag;
use ezoc_core::{Named, fold};
use ezoc_words::{Arg, Message, msg};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::repair::Repaired;
use crate::{FORMAT, Fault, Faults, Place, Source, suggest};

/// The longest title or description, in characters.
pub const MAX_LINE: usize = 1_000;

pub type Value<'a> = Spanned<DeValue<'a>>;
pub type Key<'a> = Spanned<DeString<'a>>;

/// The most values that one file may hold, which bounds the parser's memory.
const MAX_VALUES: usize = 1_500_000;

pub struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub faults: &'a Faults,
    repaired: &'a Repaired,
}

/// A table whose keys have been checked against those that it may hold.
pub struct Table<'a> {
    entries: Vec<(&'static str, &'a Value<'a>)>,
    span: Range<usize>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Value<'a>> {
        self.entries.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    pub fn entries(&self) -> &[(&'static str, &'a Value<'a>)] {
        &self.entries
    }
}

/// About how many values a text holds.
fn weight(text: &str) -> usize {
    /// A table takes about this many times the memory of a plain value.
    const TABLE: usize = 5;
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'\n')).count();
    let mut tables = text.matches('{').count();
    for before_value in text.split('=') {
        let key = before_value.rsplit(['\n', ',', '{']).next().unwrap_or_default();
        tables += key.matches('.').count();
    }
    for heading in text.lines().filter(|line| line.starts_with('[')) {
        tables += 1 + heading.matches('.').count();
    }
    values + TABLE * tables
}

/// Parses `source` and hands its root to `read`. Bad syntax is noted, and gives `None`.
pub fn read<T>(
    source: &Arc<Source>,
    faults: &Faults,
    read: impl FnOnce(&Reader<'_>, &Value<'_>) -> Option<T>,
) -> Option<T> {
    if weight(&source.text) > MAX_VALUES {
        faults.add(Fault::from(msg!(FileTooManyValues { limit: MAX_VALUES })).at(Place::File(source.name.clone())));
        return None;
    }
    if let Ok(table) = DeTable::parse(&source.text) {
        return read(
            &Reader { source, faults, repaired: &Repaired::default() },
            &Spanned::new(0..0, DeValue::Table(table.into_inner())),
        );
    }
    let repaired = Repaired::new(&source.text);
    let reader = Reader { source, faults, repaired: &repaired };
    let (table, errors) = DeTable::parse_recoverable(&repaired.text);
    // Past the first slip on a line, the parser's complaints are about its own guesses.
    let mut clear_from = 0;
    let mut errors: Vec<_> = errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
    errors.sort_by_key(|(span, _)| span.start);
    for (span, cause) in errors.iter().take(20) {
        if span.start >= clear_from {
            faults.add(Fault::from(syntax(cause)).at(reader.at(span.clone())));
            clear_from = repaired
                .text
                .get(span.start..)
                .and_then(|rest| rest.find('\n'))
                .map_or(usize::MAX, |end| span.start + end + 1);
        }
    }
    errors.is_empty().then(|| read(&reader, &Spanned::new(0..0, DeValue::Table(table.into_inner())))).flatten()
}

fn syntax(cause: &str) -> Message {
    match cause {
        _ if cause.contains("duplicate key") => msg!(SyntaxDuplicate),
        _ if cause.contains("missing comma") => msg!(SyntaxComma),
        _ if cause.contains("unclosed") => msg!(SyntaxUnclosed),
        _ if cause.contains("escape") || cause.contains("unicode value") => msg!(SyntaxBackslash),
        _ if cause.contains("invalid basic string") || cause.contains("invalid literal string") => msg!(SyntaxQuote),
        _ if cause.contains("key with no value") || cause.contains("missing assignment") => msg!(SyntaxEquals),
        _ if cause.contains("must be quoted") || cause.contains("unexpected key or value") => msg!(SyntaxBare),
        _ => msg!(SyntaxOther { cause }),
    }
}

impl Reader<'_> {
    fn at(&self, span: Range<usize>) -> Place {
        let text = &self.source.text;
        let original = |offset: usize| text.floor_char_boundary(self.repaired.original(offset));
        Place::Span(self.source.clone(), original(span.start)..original(span.end).max(original(span.start)))
    }

    pub fn place<T>(&self, value: &Spanned<T>) -> Place {
        self.at(value.span())
    }

    pub fn fault<T>(&self, value: &Spanned<T>, fault: impl Into<Fault>) {
        self.faults.add(fault.into().at(self.place(value)));
    }

    /// The value, or `None` after noting the fault at `at`.
    pub fn keep<T, V>(&self, at: &Spanned<V>, result: Result<T, Box<Fault>>) -> Option<T> {
        self.faults.keep(result, || self.place(at))
    }

    /// The entries of a table with keys of the user's choosing, in the order written.
    pub fn entries<'v>(&self, value: &'v Value<'v>) -> Vec<(&'v Key<'v>, &'v Value<'v>)> {
        let Some(table) = value.get_ref().as_table() else {
            self.fault(value, msg!(WantTable));
            return Vec::new();
        };
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries
    }

    /// A table that may hold only `known` keys, in any case.
    pub fn table<'v>(&self, value: &'v Value<'v>, known: &[&'static str]) -> Table<'v> {
        let mut table = Table { entries: Vec::new(), span: value.span() };
        for (key, value) in self.entries(value) {
            let find = |text: &str| known.iter().copied().find(|&name| name == text);
            match find(key.get_ref()).or_else(|| find(&fold(key.get_ref()))) {
                Some(name) if table.get(name).is_some() => self.fault(key, msg!(SyntaxDuplicate)),
                Some(name) => table.entries.push((name, value)),
                None => self.fault(key, unknown_key(key.get_ref(), known)),
            }
        }
        table
    }

    pub fn required<'v>(&self, table: &Table<'v>, key: &str) -> Option<&'v Value<'v>> {
        let value = table.get(key);
        if value.is_none() {
            self.faults.add(Fault::from(msg!(MissingKey { key })).at(self.at(table.span.clone())));
        }
        value
    }

    /// Checks a file's `format`. `None` if it is from a later release, whose keys would only confuse.
    pub fn format(&self, root: &Value<'_>) -> Option<()> {
        let Some((_, value)) = self.entries(root).into_iter().find(|(key, _)| fold(key.get_ref()) == "format") else {
            self.fault(root, msg!(MissingFormat { format: FORMAT }));
            return Some(());
        };
        let later = self.count(value, 1..=u32::MAX).filter(|&format| format > FORMAT);
        later
            .map(|format| self.fault(value, msg!(LaterFormat { found: format, format: FORMAT })))
            .map_or(Some(()), |()| None)
    }

    /// A list; a lone value counts as a list of one.
    pub fn list<'v>(&self, value: impl Into<Option<&'v Value<'v>>>) -> &'v [Value<'v>] {
        value.into().map_or(&[], |value| value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items))
    }

    /// A string, number or boolean, as text.
    pub fn text<'v>(&self, value: &'v Value<'v>) -> Option<Cow<'v, str>> {
        Some(match value.get_ref() {
            DeValue::String(text) => Cow::Borrowed(text.trim()),
            DeValue::Integer(number) if number.radix() == 10 => Cow::Borrowed(number.as_str()),
            DeValue::Float(number) => Cow::Borrowed(number.as_str().strip_suffix(".0").unwrap_or(number.as_str())),
            DeValue::Boolean(flag) => Cow::Owned(flag.to_string()),
            _ => {
                self.fault(value, msg!(WantSingle));
                return None;
            }
        })
    }

    /// A value, or a list of them joined by commas.
    pub fn joined(&self, value: &Value<'_>) -> Option<String> {
        let items: Vec<_> = self.list(value).iter().map(|item| self.text(item)).collect();
        Some(items.into_iter().collect::<Option<Vec<_>>>()?.join(", "))
    }

    pub fn parsed<T>(&self, value: &Value<'_>, parse: impl FnOnce(&str) -> Result<T, Box<Fault>>) -> Option<T> {
        self.keep(value, parse(&self.text(value)?))
    }

    pub fn word<T: Named>(&self, value: &Value<'_>) -> Option<T> {
        self.parsed(value, Fault::word)
    }

    pub fn words<T: Named>(&self, value: &Value<'_>) -> EnumSet<T> {
        self.list(value).iter().filter_map(|item| self.word::<T>(item)).collect()
    }

    /// A flag that is off unless the table says otherwise.
    pub fn flag(&self, table: &Table<'_>, key: &str) -> bool {
        table.get(key).and_then(|value| self.parsed(value, flag)).unwrap_or(false)
    }

    pub fn count(&self, value: &Value<'_>, range: RangeInclusive<u32>) -> Option<u32> {
        self.parsed(value, |text| count(text, range))
    }

    pub fn number(&self, value: &Value<'_>) -> Option<f64> {
        let finite = |text: &str| text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
        self.parsed(value, |text| finite(text).ok_or_else(|| msg!(WantNumber { found: Arg::quoted(text) }).into()))
    }

    /// A list of exactly `N` values.
    pub fn tuple<const N: usize, T>(
        &self,
        value: &Value<'_>,
        item: impl Fn(&Value<'_>) -> Option<T>,
    ) -> Option<[T; N]> {
        if self.list(value).len() != N {
            self.fault(value, msg!(WantItems { count: N }));
            return None;
        }
        let items: Vec<_> = self.list(value).iter().filter_map(item).collect();
        items.try_into().ok()
    }

    /// Where a file that this one names is.
    pub(crate) fn beside(&self, name: &str) -> Result<PathBuf, Box<Fault>> {
        let folder = self.source.folder.as_ref().ok_or_else(|| msg!(FileCannotRefer { name }))?;
        // Files made on Windows travel to other systems.
        Ok(folder.join(name.replace('\\', "/")))
    }

    /// A line of text to show, such as a name.
    pub fn line(&self, value: &Value<'_>) -> Option<String> {
        self.parsed(value, |text| line(text, MAX_LINE))
    }
}

pub(crate) fn unknown_key(found: &str, known: &[&str]) -> Fault {
    let misplaced = crate::scenario_keys::is_top_level(&fold(found)) && !known.contains(&"phase");
    let hint = (misplaced.then(|| msg!(HintTopLevel)))
        .or_else(|| suggest(found, known.iter().copied()))
        .or_else(|| (!known.is_empty()).then(|| msg!(HintOneOf { known: known.join(", ") })));
    Fault::from(msg!(UnknownKey { key: Arg::quoted(found) })).hint(hint)
}

pub fn flag(text: &str) -> Result<bool, Box<Fault>> {
    let digit = matches!(text, "0" | "1").then(|| text == "1");
    read_flag(text).or(digit).ok_or_else(|| msg!(WantFlag { found: Arg::quoted(text) }).into())
}

/// A whole number. Spreadsheets may add `.0` or `,00` to it.
pub fn count(text: &str, range: RangeInclusive<u32>) -> Result<u32, Box<Fault>> {
    let zeros = |(_, decimals): &(&str, &str)| matches!(*decimals, "0" | "00");
    let whole = text.split_once(['.', ',']).filter(zeros).map_or(text, |(whole, _)| whole);
    let found = whole.trim().parse().ok().filter(|number| range.contains(number));
    found.ok_or_else(|| msg!(WantCount { found: Arg::quoted(text), least: *range.start(), most: *range.end() }).into())
}

/// Text on one line. Control characters could steer a terminal, so they are refused.
pub fn line(text: &str, limit: usize) -> Result<String, Box<Fault>> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > limit || text.chars().any(|c| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        return Err(msg!(WantLine { limit }).into());
    }
    Ok(text)
}
