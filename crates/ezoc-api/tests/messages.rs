//! The two message files say the same things, and hold every message that the code asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ezoc_api::Lang;
use ezoc_api::internal::Words;
use ezoc_core::Named;

/// Each id with the variables that its message uses.
fn messages(lang: Lang) -> BTreeMap<String, BTreeSet<String>> {
    let entries = Words(lang).source().replace("\n ", " ");
    let variables =
        |text: &str| text.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap().to_owned()).collect();
    entries
        .lines()
        .filter_map(|line| line.split_once(" = "))
        .map(|(id, text)| (id.to_owned(), variables(text)))
        .collect()
}

fn sources(folder: &Path) -> String {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let text =
        |path: &Path| path.extension().filter(|ending| *ending == "rs").map(|_| std::fs::read_to_string(path).unwrap());
    entries.map(|path| if path.is_dir() { sources(&path) } else { text(&path).unwrap_or_default() }).collect()
}

#[test]
fn english_and_french_have_the_same_messages_and_variables() {
    let (english, french) = (messages(Lang::English), messages(Lang::French));
    let differing: BTreeSet<_> =
        english.keys().chain(french.keys()).filter(|id| english.get(*id) != french.get(*id)).collect();
    assert_eq!(differing, BTreeSet::new());
    for lang in [Lang::English, Lang::French] {
        let errors =
            fluent_bundle::FluentResource::try_new(Words(lang).source().to_owned()).err().map(|(_, errors)| errors);
        assert_eq!(errors, None);
    }
}

#[test]
fn every_message_in_the_code_exists() {
    let (known, code) = (messages(Lang::English), sources(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))));
    let asked = code
        .split(concat!("msg", "!("))
        .skip(1)
        .filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next());
    let reasons = ezoc_core::movement::Reason::ALL.iter().map(|reason| format!("reason-{reason}"));
    // These two only gather arguments for messages that are chosen later.
    let missing = asked
        .filter(|id| !["refusal", "note"].contains(id))
        .map(str::to_owned)
        .chain(reasons)
        .filter(|id| !known.contains_key(id));
    assert_eq!(missing.collect::<BTreeSet<_>>(), BTreeSet::new());
}
