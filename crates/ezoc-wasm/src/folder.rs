//! The folder that the worker holds. Its files stay with the browser, and are read a part at a time.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use ezoc_files::store::{Reader, Shelf, Shelved};
use wasm_bindgen::prelude::*;

// The object `folder` of web/src/device/worker.ts.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = folder, js_name = isFolder)]
    fn is_folder(place: &str) -> bool;
    #[wasm_bindgen(js_namespace = folder)]
    fn size(place: &str) -> Option<f64>;
    #[wasm_bindgen(js_namespace = folder)]
    fn written(place: &str) -> f64;
    #[wasm_bindgen(js_namespace = folder)]
    fn names(place: &str) -> Vec<String>;
    #[wasm_bindgen(js_namespace = folder, catch)]
    fn read(place: &str, position: f64, into: &mut [u8]) -> Result<usize, js_sys::Error>;
    #[wasm_bindgen(js_namespace = folder)]
    fn put(place: &str, bytes: &[u8]);
    #[wasm_bindgen(js_namespace = folder)]
    fn copy(from: &str, to: &str);
    #[wasm_bindgen(js_namespace = folder, js_name = makeFolder)]
    fn make_folder(place: &str);
    #[wasm_bindgen(js_namespace = outbox)]
    fn add(bytes: &[u8]);
}

pub struct Folder;

impl Shelf for Folder {
    fn look(&self, place: &Path) -> Option<Shelved> {
        let place = place.to_string_lossy();
        match size(&place) {
            Some(length) => Some(Shelved::File { length: length as u64, written: written(&place) as u64 }),
            None => is_folder(&place).then_some(Shelved::Folder),
        }
    }

    fn names(&self, folder: &Path) -> Vec<OsString> {
        names(&folder.to_string_lossy()).into_iter().map(OsString::from).collect()
    }

    fn open(&self, place: &Path) -> Option<Box<dyn Reader>> {
        let place = place.to_string_lossy().into_owned();
        let length = size(&place)? as u64;
        Some(Box::new(File { place, length, position: 0 }))
    }

    fn put(&mut self, place: &Path, bytes: Vec<u8>) {
        put(&place.to_string_lossy(), &bytes);
    }

    fn copy(&mut self, from: &Path, to: &Path) {
        copy(&from.to_string_lossy(), &to.to_string_lossy());
    }

    fn make_folder(&mut self, place: &Path) {
        make_folder(&place.to_string_lossy());
    }
}

struct File {
    place: String,
    length: u64,
    position: u64,
}

impl Read for File {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = read(&self.place, self.position as f64, into);
        let count = count.map_err(|error| io::Error::other(String::from(error.message())))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A download too large to hold here, which the worker gathers as it comes.
pub struct Outbox;

impl Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
