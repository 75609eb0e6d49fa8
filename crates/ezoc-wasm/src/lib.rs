//! ezoc's service in a browser's worker: what `ezoc serve` is to the page, with no server.

mod backup;
mod folder;

use std::io::BufWriter;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use ezoc_api::{Error, Lang, Referee, Service};
use ezoc_files::store::Contents;
use ezoc_files::{Fault, Store};
use ezoc_words::Words;
use wasm_bindgen::prelude::*;
use zip::DateTime;

use backup::{Packing, Prefer};
use folder::{Folder, Outbox};

/// The bytes that go to the worker at a time.
const OUTBOX_PART: usize = 4 << 20;

/// A method that fails throws the JSON that the server would send.
#[wasm_bindgen]
pub struct Engine {
    service: Service,
    store: Store,
    packing: Option<Packing<BufWriter<Outbox>>>,
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

fn language(tag: &str) -> Lang {
    serde_json::from_value(tag.into()).unwrap_or_default()
}

fn refusal(fault: Box<Fault>, lang: &str) -> String {
    json(Error::of(fault, Words(language(lang))))
}

/// A zip's dates are in local time, which only the browser knows.
fn local_date(time: SystemTime) -> Option<DateTime> {
    let milliseconds = time.duration_since(UNIX_EPOCH).ok()?.as_millis() as f64;
    let date = js_sys::Date::new(&milliseconds.into());
    let year = date.get_full_year() as u16;
    let month = date.get_month() as u8 + 1;
    let day = date.get_date() as u8;
    DateTime::from_date_and_time(year, month, day, date.get_hours() as u8, date.get_minutes() as u8, 0).ok()
}

/// The page takes its words and fonts from here, so that they are downloaded once.
#[wasm_bindgen]
pub fn words(lang: &str) -> String {
    Words(language(lang)).source().to_owned()
}

#[wasm_bindgen]
pub fn font(is_bold: bool) -> Vec<u8> {
    ezoc_draw::FONTS[usize::from(is_bold)].to_vec()
}

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Self {
        let store = Store::on_shelf(Folder);
        Self { service: Service::new(Referee::on(store.clone())), store, packing: None }
    }

    pub fn exchange(&mut self, name: &str, request: &[u8]) -> Result<Vec<u8>, String> {
        self.service.exchange(name, request).map_err(json)
    }

    /// Keeps the file that the worker has laid at `place`, which is never copied here.
    pub fn receive(&mut self, name: &str, place: &str, lang: &str) -> Result<String, String> {
        self.service.receive_contents(name, Contents::CopyOf(Path::new(place)), Some(language(lang))).map_err(json)
    }

    pub fn chart(&self, lang: &str) -> Result<String, String> {
        Referee::in_memory().lang(language(lang)).chart_page("chart").map_err(json)
    }

    /// Begins a zip of the whole folder.
    pub fn pack(&mut self) {
        let outbox = BufWriter::with_capacity(OUTBOX_PART, Outbox);
        self.packing = Some(Packing::new(self.store.clone(), outbox, local_date));
    }

    /// Sends the next part of it to the outbox. False once it is whole.
    #[wasm_bindgen(js_name = packMore)]
    pub fn pack_more(&mut self, lang: &str) -> Result<bool, String> {
        if let Some(packing) = self.packing.take() {
            self.packing = packing.advance().map_err(|fault| refusal(fault, lang))?;
        }
        Ok(self.packing.is_some())
    }

    /// The files of the zip at `place` that the worker had better unpack itself.
    #[wasm_bindgen(js_name = largeFiles)]
    pub fn large_files(&self, name: &str, place: &str, lang: &str) -> Result<String, String> {
        backup::large_files(&self.store, Path::new(name), place).map(json).map_err(|fault| refusal(fault, lang))
    }

    /// Adds the files of the zip at `place` to the folder. The worker takes all back if it fails.
    pub fn unpack(&self, name: &str, place: &str, prefer_zip: bool, lang: &str) -> Result<String, String> {
        let prefer = if prefer_zip { Prefer::Zip } else { Prefer::Folder };
        backup::unpack(&self.store, Path::new(name), place, prefer).map(json).map_err(|fault| refusal(fault, lang))
    }
}
