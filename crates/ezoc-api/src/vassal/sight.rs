//! Reads pieces as VASSAL would draw them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use ezoc_scan::counter::{self, Reading};
use ezoc_scan::{Align, Collage};
use ezoc_vassal::{Edge, Label, Look, tidy};
use rayon::prelude::*;

use super::Module;
use crate::images::{LETTERING, data_url};

/// Pieces are read so many at a time, and their files held up to so many bytes.
const BATCH: usize = 64;
const BATCH_BYTES: usize = 64 << 20;
/// The most pictures of one piece that are drawn.
const MOST_PICTURES: usize = 24;
const MOST_PORTRAITS: usize = 100;

/// The pictures that a piece shows, from the bottom up, each with its layer.
fn pictures(look: &Look) -> impl Iterator<Item = (Option<usize>, &str)> {
    let layers = look.layers.iter().enumerate();
    let shown = layers.filter_map(|(at, layer)| Some((Some(at), layer.levels[layer.shown?].image.as_str())));
    let all = [(None, look.base.image.as_str())].into_iter().chain(shown);
    all.filter(|(_, image)| !image.is_empty()).take(MOST_PICTURES)
}

fn lettering(label: &Label) -> ezoc_scan::Label {
    let align = |edge: Edge| match edge {
        Edge::Near => Align::Start,
        Edge::Middle => Align::Middle,
        Edge::Far => Align::End,
    };
    ezoc_scan::Label {
        text: label.text.clone(),
        size: label.size.into(),
        bold: label.bold,
        colour: label.colour,
        background: label.background,
        place: label.place.map(align),
        offset: label.offset.map(|pixels| pixels as f32),
        hook: label.hook.map(align),
        degrees: label.degrees.into(),
    }
}

/// The piece put together, or else the name of a picture that cannot be read.
fn collage<'a>(look: &'a Look, files: &HashMap<&str, Option<Vec<u8>>>) -> Result<Collage, &'a str> {
    let mut collage = Collage::default();
    let mut labels = look.labels.iter().peekable();
    for (layer, image) in pictures(look) {
        while let Some(label) = labels.next_if(|label| layer.is_some_and(|layer| label.over <= layer)) {
            collage.write(lettering(label));
        }
        let Some(bytes) = &files[image] else { continue };
        let picture = Collage::decode(bytes, &LETTERING).map_err(|_| image)?;
        match layer.map(|layer| look.layers[layer].placing) {
            Some(placing) => {
                collage.lay(&picture, f32::from(placing.percent) / 100.0, placing.offset.map(|pixels| pixels as f32));
            }
            None => collage.lay(&picture, 1.0, [0.0; 2]),
        }
    }
    for label in labels {
        collage.write(lettering(label));
    }
    Ok(collage)
}

#[derive(Default)]
pub(super) struct Sights {
    /// For each piece; `None` if it has nothing of a counter's size and shape.
    pub readings: Vec<Option<Reading>>,
    /// The pictures that are broken or too large.
    pub unread: BTreeSet<String>,
}

/// The looks that a page has been told of, each by a name that it can ask for its picture by.
#[derive(Default)]
pub(crate) struct Album(HashMap<String, Look>);

impl Album {
    /// Pieces that are drawn alike get one name.
    pub fn add(&mut self, look: &Look) -> String {
        let mut hasher = DefaultHasher::new();
        (&look.base.image, &look.layers, &look.labels).hash(&mut hasher);
        let name = format!("{:x}", hasher.finish());
        self.0.entry(name.clone()).or_insert_with(|| look.clone());
        name
    }
}

impl Module {
    fn fetch<'a>(&mut self, look: &'a Look, files: &mut HashMap<&'a str, Option<Vec<u8>>>) {
        for (_, image) in pictures(look) {
            // One that cannot be unpacked is as unreadable as an empty file.
            files.entry(image).or_insert_with(|| self.contents.image(image).unwrap_or(Some(Vec::new())));
        }
    }

    /// Each of these pieces that has a picture, as a `data:` URL.
    pub(crate) fn portraits(&mut self, album: &Album, names: &[String]) -> BTreeMap<String, String> {
        let mut portraits = BTreeMap::new();
        for (name, look) in names.iter().take(MOST_PORTRAITS).filter_map(|name| album.0.get_key_value(name)) {
            let mut files = HashMap::new();
            self.fetch(look, &mut files);
            let png = collage(look, &files).ok().and_then(|collage| collage.to_png(&LETTERING));
            portraits.extend(png.map(|png| (name.clone(), data_url(&png))));
        }
        portraits
    }

    pub(super) fn look_at(&mut self, looks: &[&Look], progress: &mut dyn FnMut(usize, usize)) -> Sights {
        let mut sights = Sights::default();
        while sights.readings.len() < looks.len() {
            progress(sights.readings.len(), looks.len());
            let mut files = HashMap::new();
            let mut batch = Vec::new();
            for &look in looks[sights.readings.len()..].iter().take(BATCH) {
                self.fetch(look, &mut files);
                batch.push(look);
                if files.values().flatten().map(Vec::len).sum::<usize>() > BATCH_BYTES {
                    break;
                }
            }
            let read = |look| collage(look, &files).map(|collage| counter::read(&collage, &LETTERING));
            for reading in batch.into_par_iter().map(read).collect::<Vec<_>>() {
                sights.unread.extend(reading.as_ref().err().map(|image| tidy(image)));
                sights.readings.push(reading.ok().flatten());
            }
        }
        progress(looks.len(), looks.len());
        sights
    }
}
