//! What a release promises. `tests/released/N` holds files that release N wrote, which are never edited, and
//! what each command answered as JSON. Later releases may add keys and reword sentences, and nothing else.

use std::path::Path;

use serde_json::Value;

use crate::Desk;

/// Keys whose strings are sentences.
const PROSE: [&str; 17] = [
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

fn assert_kept(was: &Value, now: &Value, place: &str, prose: bool) {
    match (was, now) {
        (Value::Object(was), Value::Object(now)) => {
            for (key, value) in was {
                let found = now.get(key).unwrap_or_else(|| panic!("{place} has lost `{key}`"));
                assert_kept(value, found, &format!("{place}.{key}"), prose || PROSE.contains(&key.as_str()));
            }
        }
        // A list may gain items, but keeps those that it had, in their order.
        (Value::Array(was), Value::Array(now)) if was.len() <= now.len() => {
            was.iter().zip(now).for_each(|(was, now)| assert_kept(was, now, place, prose))
        }
        (Value::String(_), Value::String(_)) if prose => {}
        _ => assert_eq!(was, now, "{place}"),
    }
}

#[test]
fn released_files_open_and_released_json_holds() {
    let releases = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    for release in releases.map(|entry| entry.unwrap().path()) {
        let desk = Desk::new();
        std::fs::create_dir(desk.path("sector-ezoc")).unwrap();
        for folder in ["", "sector-ezoc"] {
            for file in std::fs::read_dir(release.join(folder))
                .unwrap()
                .map(Result::unwrap)
                .filter(|file| file.path().is_file())
            {
                std::fs::copy(file.path(), desk.path(folder).join(file.file_name())).unwrap();
            }
        }
        let answers = desk.read("answers.jsonl");
        for answer in answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let (line, status) = (answer["run"].as_str().unwrap(), answer["status"].as_i64().unwrap());
            assert_kept(&answer["json"], &desk.json(line, status as i32), line, false);
        }
        assert!(answers.lines().count() > 30);
    }
}
