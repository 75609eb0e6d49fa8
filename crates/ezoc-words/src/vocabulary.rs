//! The check, made by the compiler, that each value of an enum has its message.

use ezoc_core::movement::Kind;
use ezoc_core::rules::Group;
use ezoc_core::{Class, Named, Side, Status, Trait, Weather};

use crate::messages::IDS;

/// Stops the build, with the name that is lacking, unless there is a message `NOUN-NAME` for each name.
pub(crate) const fn assert_worded(noun: &str, names: &[&str]) {
    if let [name, rest @ ..] = names {
        assert!(has_message(noun.as_bytes(), name.as_bytes()), "{}", *name);
        assert_worded(noun, rest);
    }
}

const fn has_message(noun: &[u8], name: &[u8]) -> bool {
    let mut ids = IDS;
    while let [id, rest @ ..] = ids {
        if id.len() == noun.len() + 1 + name.len()
            && let (start, [b'-', end @ ..]) = id.as_bytes().split_at(noun.len())
            && same(start, noun)
            && same(end, name)
        {
            return true;
        }
        ids = rest;
    }
    false
}

const fn same(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([first, left @ ..], [other, right @ ..]) => *first == *other && same(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}

// These are looked up by name, as words of a filter or rows of the chart. Any other enum is checked where
// it is worded.
const _: () = {
    assert_worded(Side::NOUN, Side::NAMES);
    assert_worded(Class::NOUN, Class::NAMES);
    assert_worded(Trait::NOUN, Trait::NAMES);
    assert_worded(Status::NOUN, Status::NAMES);
    assert_worded(Weather::NOUN, Weather::NAMES);
    assert_worded(Group::NOUN, Group::NAMES);
    assert_worded("row", Kind::NAMES);
};

#[cfg(test)]
mod tests {
    use super::has_message;

    #[test]
    fn a_message_is_found_only_by_its_whole_id() {
        assert!(has_message(b"feature", b"hill"));
        assert!(!has_message(b"feature", b"hil"));
        assert!(!has_message(b"feature", b"dune"));
    }
}
