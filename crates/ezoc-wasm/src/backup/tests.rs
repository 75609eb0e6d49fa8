use std::io::{Cursor, Write as _};
use std::path::Path;

use ezoc_api::Error;
use ezoc_files::store::{Contents, Replaces};
use ezoc_files::{FORMAT, Store};
use ezoc_words::Words;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::pack::files_under;
use super::unpack::{LARGEST_HELD, MAX_FILES, Unpacked, write};
use super::*;

/// Where a zip lies while it is read.
const DOORSTEP: &str = "arriving";

fn folder(files: &[(&str, &str)]) -> Store {
    let store = Store::in_memory();
    for (name, text) in files {
        write(&store, Path::new(name), Contents::Bytes(text.as_bytes()), Replaces::Nothing).unwrap();
    }
    store
}

/// Oldest first.
fn listing(store: &Store) -> Vec<String> {
    let mut files = files_under(store, Path::new(""));
    files.retain(|(path, _)| !path.to_string_lossy().starts_with(DOORSTEP));
    files.sort_by_key(|(_, facts)| facts.modified);
    let line = |path: &Path| {
        let name = path.to_string_lossy().replace('\\', "/");
        format!("{name}: {}", store.text(path, 100).unwrap().text)
    };
    files.iter().map(|(path, _)| line(path)).collect()
}

fn packed(store: &Store) -> Vec<u8> {
    let mut zip = Vec::new();
    let mut packing = Some(Packing::new(store.clone(), &mut zip, |_| None));
    while let Some(rest) = packing.take() {
        packing = rest.advance().unwrap();
    }
    drop(packing);
    zip
}

fn zip_of(names: &[&str], comment: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(comment).unwrap();
    for name in names {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(b"text").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn lay(store: &Store, place: impl AsRef<Path>, bytes: &[u8]) {
    write(store, place.as_ref(), Contents::Bytes(bytes), Replaces::Anything).unwrap();
}

fn bring(store: &Store, zip: &[u8], prefer: Prefer) -> Result<Unpacked, String> {
    lay(store, DOORSTEP, zip);
    let unpacked = unpack(store, Path::new("mine.zip"), DOORSTEP, prefer);
    unpacked.map_err(|fault| Error::of(fault, Words::default()).to_string())
}

#[test]
fn a_folder_comes_back_with_its_names_and_its_order() {
    let before = folder(&[("z.ezoc", "old"), ("Été à Київ/map.toml", "map"), ("a.ezoc", "")]);
    let after = Store::in_memory();
    assert_eq!(bring(&after, &packed(&before), Prefer::Zip).unwrap().added, 3);
    assert_eq!(listing(&after), listing(&before));
    assert_eq!(bring(&after, &packed(&before), Prefer::Zip).unwrap().same, 3);
}

#[test]
fn of_two_files_with_one_name_neither_is_lost() {
    let zip = packed(&folder(&[("a.ezoc", "zip"), ("set-aside-1/a.ezoc", "older")]));
    let own = folder(&[("a.ezoc", "own")]);
    bring(&own, &zip, Prefer::Folder).unwrap();
    assert_eq!(listing(&own), ["a.ezoc: own", "set-aside-2/a.ezoc: zip", "set-aside-1/a.ezoc: older"]);
    let own = folder(&[("a.ezoc", "own")]);
    bring(&own, &zip, Prefer::Zip).unwrap();
    assert_eq!(listing(&own), ["set-aside-2/a.ezoc: own", "a.ezoc: zip", "set-aside-1/a.ezoc: older"]);
}

#[test]
fn a_folder_that_a_system_has_zipped_loses_its_wrapper_unless_it_is_a_set_up() {
    let store = Store::in_memory();
    bring(&store, &zip_of(&["games/a.ezoc", "games/.DS_Store", "__MACOSX/games/._a.ezoc"], ""), Prefer::Zip).unwrap();
    bring(&store, &zip_of(&["minsk-ezoc/setup.toml"], ""), Prefer::Zip).unwrap();
    assert_eq!(listing(&store), ["a.ezoc: text", "minsk-ezoc/setup.toml: text"]);
}

#[test]
fn a_zip_that_is_no_sound_folder_is_refused_with_the_cause() {
    let sound = zip_of(&["a.ezoc"], "");
    let mut damaged = sound.clone();
    damaged[sound.windows(4).position(|part| part == b"text").unwrap()] = b'n';
    let names = Vec::from_iter((0..=MAX_FILES).map(|number| number.to_string()));
    let refusals = [
        (sound[..sound.len() / 2].to_vec(), "cannot be read"),
        (damaged, "cannot be read"),
        (zip_of(&["../a.ezoc"], ""), "outside the folder"),
        (zip_of(&["savedGame"], ""), "a VASSAL file"),
        (zip_of(&["a.ezoc"], &format!("{TITLE}{}", FORMAT + 1)), "a later release"),
        (zip_of(&Vec::from_iter(names.iter().map(String::as_str)), ""), "over the limit"),
    ];
    for (zip, cause) in refusals {
        let store = Store::in_memory();
        let error = bring(&store, &zip, Prefer::Zip).unwrap_err();
        assert!(error.contains(cause) && error.contains("mine.zip"), "{error}");
        assert!(listing(&store).is_empty());
    }
}

#[test]
fn a_file_of_several_parts_comes_back_whole() {
    let text = "0123456789abcdef".repeat(1 << 19);
    let after = Store::in_memory();
    bring(&after, &packed(&folder(&[("a.vmod", &text), ("b.vmod", &text[1..])])), Prefer::Zip).unwrap();
    assert!(after.holds(Path::new("a.vmod"), Contents::Bytes(text.as_bytes())));
    assert!(after.holds(Path::new("b.vmod"), Contents::Bytes(&text.as_bytes()[1..])));
}

#[test]
fn a_large_file_is_checked_and_then_left_to_the_browser() {
    let large = vec![b'x'; LARGEST_HELD as usize + 1];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("small", &large[1..]), ("large", &large[..])] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let mut zip = zip.finish().unwrap().into_inner();
    let store = Store::in_memory();
    lay(&store, DOORSTEP, &zip);
    let [span] = large_files(&store, Path::new("mine.zip"), DOORSTEP).unwrap().try_into().unwrap();
    assert!(zip[span.start as usize..span.end as usize] == large && !span.is_deflated);

    lay(&store, &span.place, b"from the browser");
    assert_eq!(bring(&store, &zip, Prefer::Zip).unwrap().added, 2);
    assert!(store.holds(Path::new("large"), Contents::Bytes(b"from the browser")));

    zip[span.start as usize] = b'y';
    lay(&store, DOORSTEP, &zip);
    assert!(large_files(&store, Path::new("mine.zip"), DOORSTEP).is_err());
}
