//! What a release promises. `tests/released/N` holds files that release N wrote, long random games among them,
//! and its JSON for each command and request. They are never edited. Later releases may add keys and figures,
//! reword sentences, correct the figures listed here, and nothing else.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Desk;

/// Keys whose strings are sentences, or whole files.
const PROSE: [&str; 18] = [
    "data",
    "text",
    "sum",
    "summary",
    "account",
    "awaited",
    "zones",
    "conditions",
    "notes",
    "hint",
    "about",
    "title",
    "remarks",
    "warnings",
    "faults",
    "files",
    "file",
    "scenario",
];

/// The figures of the built-in rule sets that were wrong as released. `tests/cases` in `ezoc-api` has the right ones.
const CORRECTED: [&str; 6] = [
    "one-hex.never-cross",
    "overrun-die.hill",
    "overrun-die.woods",
    "overrun-die.river",
    "interdiction.flotilla-cost",
    "command.activates",
];

/// The lists whose items go by their keys, so that new ones may stand among the old.
const KEYED: [&str; 3] = [".figures", ".stand-ins", ".roles"];

fn assert_items_kept(was: &[Value], now: &[Value], place: &str) {
    let key = |item: &Value| item.as_str().or(item["key"].as_str()).or(item[0].as_str()).unwrap().to_owned();
    let mut rest = now.iter();
    for item in was.iter().filter(|item| !CORRECTED.contains(&key(item).as_str())) {
        assert_eq!(rest.find(|other| key(other) == key(item)), Some(item), "{place}");
    }
}

fn assert_kept(was: &Value, now: &Value, place: &str, prose: bool) {
    match (was, now) {
        (Value::Object(was), Value::Object(now)) => {
            for (key, value) in was {
                let found = now.get(key).unwrap_or_else(|| panic!("{place} has lost `{key}`"));
                assert_kept(value, found, &format!("{place}.{key}"), prose || PROSE.contains(&key.as_str()));
            }
        }
        (Value::Array(was), Value::Array(now)) if KEYED.iter().any(|list| place.ends_with(list)) => {
            assert_items_kept(was, now, place);
        }
        // A list may gain items, but keeps those that it had, in their order.
        (Value::Array(was), Value::Array(now)) if was.len() <= now.len() => {
            for (was, now) in was.iter().zip(now) {
                assert_kept(was, now, place, prose);
            }
        }
        (Value::String(_), Value::String(_)) if prose => {}
        _ => assert_eq!(was, now, "{place}"),
    }
}

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
}

fn desk_with(release: &Path) -> Desk {
    let desk = Desk::new();
    copy_folder(release, desk.0.path());
    desk
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Sends a file's requests to one `ezoc api`, and returns their names.
fn assert_replies_kept(desk: &Desk, file: &str) -> BTreeSet<String> {
    let pairs = json_lines(&desk.read(file));
    desk.write("input", pairs.iter().map(|pair| format!("{}\n", pair["ask"])).collect::<String>());
    let output = desk.command("api").stdin(File::open(desk.path("input")).unwrap()).output().unwrap();
    let replies = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(replies.len(), pairs.len());
    for (pair, reply) in pairs.iter().zip(&replies) {
        assert_kept(&pair["reply"], reply, &pair["ask"].to_string(), false);
    }
    pairs.iter().map(|pair| pair["ask"]["request"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn released_files_open_and_released_json_holds() {
    for release in releases() {
        let desk = desk_with(&release);
        let answers = json_lines(&desk.read("answers.jsonl"));
        assert!(answers.len() > 30);
        for answer in answers {
            let line = answer["run"].as_str().unwrap();
            let status = answer["status"].as_i64().unwrap() as i32;
            assert_kept(&answer["json"], &desk.json(line, status), line, false);
        }
    }
}

#[test]
fn every_released_request_is_answered_as_it_was() {
    for release in releases() {
        assert!(assert_replies_kept(&desk_with(&release), "requests.jsonl").len() >= 36);
    }
}

#[test]
fn released_games_verify_and_end_as_they_did() {
    for release in releases() {
        assert!(assert_replies_kept(&desk_with(&release), "games/requests.jsonl").contains("verify"));
    }
}
