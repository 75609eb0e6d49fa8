//! Recipes: which geography to draw on a map, and how.

mod geography;
mod layer;

use std::collections::HashMap;
use std::path::Path;

use ezoc_atlas::{Atlas, Frame};
use ezoc_core::{Grid, Map};
use ezoc_words::msg;

use crate::reader::{self, Reader, Value};
use crate::{Fault, Faults, Place, Store};
use layer::Layer;

const MAX_EXTENDS: usize = 8;
const MAX_LAYERS: usize = 500;

/// A recipe, with those it extends folded in.
#[derive(Default)]
pub struct Recipe {
    area: Option<([f64; 4], Place)>,
    hex_km: Option<f64>,
    bridge_spacing: Option<u32>,
    credits: Vec<String>,
    rename: HashMap<String, String>,
    layers: Vec<Layer>,
}

impl Recipe {
    /// Layers' files are looked for in `data` if it is given, and else beside their recipe.
    pub fn read(path: &Path, data: Option<&Path>, store: &Store, faults: &Faults) -> Option<Self> {
        let mut recipe = Self::default();
        recipe.add(path, data, store, faults, 0)?;
        if recipe.area.is_none() && faults.errors() == 0 {
            faults.add(Fault::from(msg!(MissingKey { key: "box" })).in_file(path));
        }
        (faults.errors() == 0).then_some(recipe)
    }

    fn add(&mut self, path: &Path, data: Option<&Path>, store: &Store, faults: &Faults, depth: usize) -> Option<()> {
        reader::read(&faults.keep(store.text(path, Store::MAX_TEXT), Place::default)?, faults, |reader, root| {
            reader.format(root)?;
            let table = reader
                .table(root, &["format", "extends", "box", "hex-km", "bridge-spacing", "credits", "rename", "layer"]);
            if let Some(base) = table.get("extends") {
                let within = |name: &str| {
                    if depth < MAX_EXTENDS {
                        reader.beside(name)
                    } else {
                        Err(msg!(ExtendsTooDeep { limit: MAX_EXTENDS }).into())
                    }
                };
                self.add(&reader.parsed(base, within)?, data, store, faults, depth + 1)?;
            }
            self.area = table
                .get("box")
                .and_then(|area| Some((read_box(reader, area)?, reader.place(area))))
                .or(self.area.take());
            self.hex_km = table.get("hex-km").and_then(|size| reader.number_in(size, 0.001, 1000.0)).or(self.hex_km);
            self.bridge_spacing =
                table.get("bridge-spacing").and_then(|hexes| reader.count(hexes, 0..=50)).or(self.bridge_spacing);
            self.credits.extend(reader.list(table.get("credits")).iter().filter_map(|credit| reader.line(credit)));
            for (modern, name) in table.get("rename").map(|names| reader.entries(names)).unwrap_or_default() {
                self.rename.extend(reader.line(name).map(|name| (modern.get_ref().to_string(), name)));
            }
            self.layers
                .extend(reader.list(table.get("layer")).iter().filter_map(|layer| Layer::read(reader, layer, data)));
            if self.layers.len() > MAX_LAYERS {
                reader.fault(root, msg!(RecipeTooManyLayers { limit: MAX_LAYERS }));
            }
            Some(())
        })
    }

    /// Draws the map, telling `progress` how many of how many steps are done.
    pub fn build(&self, store: &Store, faults: &Faults, progress: &mut dyn FnMut(usize, usize)) -> Option<Map> {
        let (area, place) = self.area.as_ref()?;
        let frame = Frame::new(*area, self.hex_km.unwrap_or(8.0))
            .map_err(|hexes| msg!(MapSize { hexes, limit: Grid::MAX_HEXES }).into());
        let mut atlas = Atlas::new(faults.keep(frame, || place.clone())?);
        let steps = self.layers.len() + 1;
        for (done, layer) in self.layers.iter().enumerate() {
            progress(done, steps);
            faults.keep(layer.draw(&mut atlas, &self.rename, store, faults), || layer.place.clone());
        }
        let mut map = atlas.finish(self.bridge_spacing.unwrap_or(6));
        map.credits.clone_from(&self.credits);
        progress(steps, steps);
        (faults.errors() == 0).then_some(map)
    }
}

fn read_box(reader: &Reader<'_>, value: &Value<'_>) -> Option<[f64; 4]> {
    let area @ [west, south, east, north] = reader.tuple(value, |degrees| reader.number(degrees))?;
    let sound =
        geography::on_earth([west, south]) && geography::on_earth([east, north]) && south < north && west != east;
    reader.keep(value, if sound { Ok(area) } else { Err(msg!(RecipeBox).into()) })
}

impl Reader<'_> {
    fn number_in(&self, value: &Value<'_>, least: f64, most: f64) -> Option<f64> {
        let number = self.number(value)?;
        let outside = || msg!(WantRange { least: least.to_string(), most: most.to_string() }).into();
        self.keep(value, (least..=most).contains(&number).then_some(number).ok_or_else(outside))
    }
}
