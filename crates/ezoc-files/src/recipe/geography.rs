//! GeoJSON layers and CSV value grids.

use std::path::Path;

use ezoc_atlas::{LonLat, ValueGrid};
use ezoc_words::{Arg, msg};
use geojson::{GeoJson, GeometryValue, JsonObject, Position};

use crate::spreadsheet::cells::split_rows;
use crate::{Fault, Place, Store};

const MAX_GEOGRAPHY: u64 = 32 << 20;

/// One feature: its properties, and its shapes by sort. A point is a line of one position.
#[derive(Clone, Debug, Default)]
pub(super) struct Feature {
    pub properties: JsonObject,
    pub polygons: Vec<Vec<Vec<LonLat>>>,
    pub lines: Vec<Vec<LonLat>>,
}

/// Files that were cut at the antimeridian can stray a little past it.
pub(super) fn on_earth([lon, lat]: LonLat) -> bool {
    lon.abs() <= 360.0 && lat.abs() <= 90.001
}

impl Feature {
    fn add(&mut self, geometry: GeometryValue) {
        let line = |line: Vec<Position>| {
            line.iter().filter_map(|at| at.as_slice().first_chunk().copied()).collect::<Vec<LonLat>>()
        };
        let polygon = |rings: Vec<Vec<Position>>| rings.into_iter().map(line).collect();
        match geometry {
            GeometryValue::Point { coordinates } => self.lines.push(line(vec![coordinates])),
            GeometryValue::MultiPoint { coordinates } => {
                self.lines.extend(coordinates.into_iter().map(|at| line(vec![at])))
            }
            GeometryValue::LineString { coordinates } => self.lines.push(line(coordinates)),
            GeometryValue::MultiLineString { coordinates } => self.lines.extend(coordinates.into_iter().map(line)),
            GeometryValue::Polygon { coordinates } => self.polygons.push(polygon(coordinates)),
            GeometryValue::MultiPolygon { coordinates } => self.polygons.extend(coordinates.into_iter().map(polygon)),
            GeometryValue::GeometryCollection { geometries } => {
                for inner in geometries {
                    self.add(inner.value);
                }
            }
        }
    }
}

pub(super) fn features(path: &Path, store: &Store) -> Result<Vec<Feature>, Box<Fault>> {
    let parsed = store.text(path, MAX_GEOGRAPHY)?.text.parse::<GeoJson>();
    let all = match parsed
        .map_err(|error| Fault::about(path, msg!(RecipeGeojson { cause: Arg::quoted(&error.to_string()) })))?
    {
        GeoJson::FeatureCollection(collection) => collection.features,
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::Geometry(geometry) => vec![geometry.into()],
    };
    let features = all.into_iter().enumerate().map(|(at, given)| {
        let mut feature = Feature { properties: given.properties.unwrap_or_default(), ..Feature::default() };
        if let Some(geometry) = given.geometry {
            feature.add(geometry.value);
        }
        let sound = feature.polygons.iter().flatten().chain(&feature.lines).flatten().all(|&at| on_earth(at));
        if sound { Ok(feature) } else { Err(Fault::about(path, msg!(RecipeDegrees { feature: at + 1 }))) }
    });
    features.collect()
}

/// Rows of longitude, latitude and value, after any rows of titles.
pub(super) fn value_grid(path: &Path, store: &Store) -> Result<ValueGrid, Box<Fault>> {
    let mut cells = Vec::new();
    for line in split_rows(path, &store.text(path, MAX_GEOGRAPHY)?.text) {
        let (row, texts) = line?;
        let number =
            |at: usize| texts.get(at)?.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
        match (number(0), number(1), number(2)) {
            (Some(lon), Some(lat), Some(value)) if on_earth([lon, lat]) => cells.push(([lon, lat], value)),
            (None, ..) if cells.is_empty() => {}
            _ => {
                return Err(Box::new(Fault::from(msg!(RecipeGrid)).at(Place::Cell(
                    path.display().to_string(),
                    row,
                    0,
                ))));
            }
        }
    }
    if cells.is_empty() { Err(Fault::about(path, msg!(RecipeGrid))) } else { Ok(ValueGrid::new(&cells)) }
}
