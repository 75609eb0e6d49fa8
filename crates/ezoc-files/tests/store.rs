//! What every store does, on the disk and in memory, and what only a disk can meet.

use std::fs;
use std::path::Path;

use ezoc_files::Store;
use ezoc_files::store::{Replaces, Version, Write};

const LIMIT: u64 = 1000;

fn each_store(test: impl Fn(&Store)) {
    let folder = tempfile::tempdir().unwrap();
    test(&Store::default().within(folder.path()).unwrap());
    test(&Store::in_memory());
}

fn put(store: &Store, name: &str, text: &str, replaces: Replaces) -> bool {
    store.write(&[Write::new(Path::new(name), text.as_bytes(), replaces)]).is_ok()
}

fn get(store: &Store, name: &str) -> Option<String> {
    String::from_utf8(store.bytes(Path::new(name), LIMIT).ok()?).ok()
}

fn names(store: &Store) -> Vec<String> {
    store.list(Path::new("")).into_iter().map(|entry| entry.name.into_string().unwrap()).collect()
}

#[test]
fn a_write_replaces_only_what_it_names() {
    each_store(|store| {
        assert!(put(store, "a", "one", Replaces::Nothing));
        assert!(!put(store, "a", "two", Replaces::Nothing));
        assert!(!put(store, "a", "two", Replaces::Version(Version::of(b"ONE"))));
        assert_eq!(get(store, "a").unwrap(), "one");
        assert!(put(store, "a", "two", Replaces::Version(Version::of(b"one"))));
        assert_eq!(get(store, "a").unwrap(), "two");
        assert_eq!(names(store), ["a"]);
    });
}

#[test]
fn several_files_are_written_all_or_none() {
    each_store(|store| {
        put(store, "old", "mine", Replaces::Nothing);
        put(store, "taken", "mine", Replaces::Nothing);
        for last in ["taken", "no-such-folder/file", "./new"] {
            let writes = [
                Write::new(Path::new("old"), b"theirs", Replaces::Anything),
                Write::new(Path::new("new"), b"theirs", Replaces::Nothing),
                Write::new(Path::new(last), b"theirs", Replaces::Nothing),
            ];
            assert!(store.write(&writes).is_err());
            assert_eq!(get(store, "old").unwrap(), "mine");
            assert_eq!(names(store), ["old", "taken"]);
        }
    });
}

#[test]
fn what_was_read_or_missed_is_the_key_of_a_cache() {
    each_store(|store| {
        put(store, "read", "one", Replaces::Nothing);
        for changed in ["read", "missed"] {
            let noting = store.noting();
            get(&noting, "read").unwrap();
            assert_eq!(get(&noting, "missed"), None);
            put(store, "other", changed, Replaces::Anything);
            assert!(noting.is_unchanged());
            put(store, changed, "two", Replaces::Anything);
            assert!(!noting.is_unchanged(), "{changed}");
        }
    });
}

#[test]
fn writers_that_race_lose_nothing_that_was_acknowledged() {
    const WRITES: usize = 30;
    each_store(|store| {
        put(store, "tally", "", Replaces::Nothing);
        let add_one = || {
            let before = get(store, "tally").unwrap();
            put(store, "tally", &format!("{before}|"), Replaces::Version(Version::of(before.as_bytes())))
        };
        let acknowledged: usize = std::thread::scope(|scope| {
            let writers = [(); 3].map(|()| scope.spawn(|| (0..WRITES).filter(|_| add_one()).count()));
            writers.into_iter().map(|writer| writer.join().unwrap()).sum()
        });
        assert!(acknowledged >= WRITES);
        assert_eq!(get(store, "tally").unwrap().len(), acknowledged);
    });
}

#[test]
fn a_journal_drops_a_line_that_was_cut_short() {
    each_store(|store| {
        put(store, "log", "one\ntw", Replaces::Nothing);
        store.journal(Path::new("log"), LIMIT).unwrap().append("one\n".len(), "two\n").unwrap();
        assert_eq!(get(store, "log").unwrap(), "one\ntwo\n");
    });
}

#[test]
fn a_built_in_file_cannot_be_changed() {
    assert!(!put(&Store::built_in(), "demo.toml", "", Replaces::Anything));
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::default().within(folder.path()).unwrap();
    let file = folder.path().join("kept");
    fs::write(&file, "mine\n").unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert!(!put(&store, "kept", "theirs", Replaces::Anything));
    assert!(store.journal(Path::new("kept"), LIMIT).is_err());
    assert_eq!(get(&store, "kept").unwrap(), "mine\n");
}

#[test]
fn what_a_dead_writer_left_is_cleared_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::default().within(folder.path()).unwrap();
    for name in [".ezoc-lock", ".ezoc-a1B2c3.draft", ".ezoc-notes", "my.draft"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    assert!(put(&store, "new", "", Replaces::Nothing));
    assert_eq!(names(&store), [".ezoc-notes", "my.draft", "new"]);
}

#[test]
#[cfg(unix)]
fn a_line_is_not_acknowledged_if_another_file_has_taken_the_journals_place() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::default().within(folder.path()).unwrap();
    put(&store, "log", "one\n", Replaces::Nothing);
    let mut journal = store.journal(Path::new("log"), LIMIT).unwrap();
    put(&store, "log", "synced\n", Replaces::Anything);
    assert!(journal.append("one\n".len(), "two\n").is_err());
}
