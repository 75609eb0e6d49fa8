//! Delimited sequences: the one way that VASSAL writes a list, at every level.

use std::borrow::Cow;

pub const ESCAPE: char = '\u{1b}';

pub fn join<T: AsRef<str>>(items: impl IntoIterator<Item = T>, delimiter: char) -> String {
    let item = |item: T| {
        let item = item.as_ref();
        let escaped = item.replace(delimiter, &format!("\\{delimiter}"));
        if item.starts_with('\\') || (item.starts_with('\'') && item.ends_with('\'')) {
            format!("'{escaped}'")
        } else {
            escaped
        }
    };
    items.into_iter().map(item).collect::<Vec<_>>().join(&delimiter.to_string())
}

fn unquoted(item: &str) -> &str {
    item.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(item)
}

/// The items as they stand in the text, still escaped.
pub(crate) fn raw_items(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let ends =
        text.match_indices(delimiter).map(|(at, _)| at).filter(|&at| !text[..at].ends_with('\\')).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

pub(crate) fn unescaped(raw: &str, delimiter: char) -> Cow<'_, str> {
    match unquoted(raw) {
        item if item.contains(delimiter) => item.replace(&format!("\\{delimiter}"), &delimiter.to_string()).into(),
        item => item.into(),
    }
}

pub(crate) fn split(text: &str, delimiter: char) -> impl Iterator<Item = Cow<'_, str>> {
    raw_items(text, delimiter).map(move |raw| unescaped(raw, delimiter))
}

/// The first `N` items. Those that are missing are empty.
pub(crate) fn fields<const N: usize>(text: &str, delimiter: char) -> [Cow<'_, str>; N] {
    let mut items = split(text, delimiter);
    std::array::from_fn(|_| items.next().unwrap_or_default())
}

/// The traits of a piece's type or state, outermost first.
///
/// Each is paired with all the rest, so the tab after the n-th has n - 1 backslashes before it. Counting
/// those takes one pass, where splitting pair by pair would take one for each trait.
pub(crate) fn chain(text: &str) -> Vec<Cow<'_, str>> {
    const MOST_TRAITS: usize = 2_000;
    if raw_items(text, '\t').nth(2).is_some() {
        return split(text, '\t').take(MOST_TRAITS).collect();
    }
    let mut traits = Vec::new();
    let mut rest = text;
    while traits.len() < MOST_TRAITS {
        let depth = traits.len();
        let backslashes =
            |at: usize| rest[..at].bytes().rev().take(depth + 1).take_while(|&byte| byte == b'\\').count();
        let end = rest.match_indices('\t').map(|(at, _)| (at, backslashes(at))).find(|&(_, count)| count <= depth);
        let item = unquoted(end.map_or(rest, |(at, count)| &rest[..at - count]));
        traits.push(if item.contains('\t') {
            item.replace(&("\\".repeat(depth + 1) + "\t"), "\t").into()
        } else {
            item.into()
        });
        let Some((at, _)) = end else { break };
        rest = unquoted(&rest[at + 1..]);
    }
    traits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn backslashes_are_not_counted_in_pairs() {
        assert_eq!(split(r"a\\,b,", ',').collect::<Vec<_>>(), [r"a\,b", ""]);
        assert_eq!(join(["a/b", "", "'q'", r"\x"], '/'), r"a\/b//''q''/'\x'");
    }

    proptest! {
            #![proptest_config(Config { rng_seed: RngSeed::Fixed(1941), failure_persistence: None, ..Config::default() })]

            #[test]
            fn what_is_joined_splits_and_chains_back(items in prop::collection::vec("(a[a\t'\\\\]{0,3}[a\t])?", 1..7)) {
                let nested = items.iter().cloned().rev().reduce(|rest, item| join([item, rest], '\t')).unwrap();
                let flat = join(&items, '\t');
    prop_assert_eq!(split(&flat, '\t').collect::<Vec<_>>(), items.clone());
                if !items[items.len() - 1].contains('\t') {
                    prop_assert_eq!(chain(&nested), items.clone());
                    prop_assert_eq!(chain(&flat).len(), items.len());
                }
            }
        }
}
