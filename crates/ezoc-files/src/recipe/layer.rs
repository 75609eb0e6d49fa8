//! One layer of a recipe: where its shapes come from, which are wanted, and what they become.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use ezoc_atlas::{Atlas, LonLat};
use ezoc_core::{Barrier, Link, Named, Settlement, Terrain, Tile, fold};
use ezoc_words::msg;

use super::geography::{Feature, features, on_earth, value_grid};
use crate::reader::{Reader, Value, line};
use crate::{Fault, Faults, Place, Store, suggest};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Draw {
    Terrain(Terrain),
    Woods(bool),
    Place(Settlement),
    Barrier(Barrier),
    Link(Link),
    FortifiedLine,
}

impl Draw {
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        fn each<T: Named>(draw: fn(T) -> Draw) -> impl Iterator<Item = (&'static str, Draw)> {
            T::ALL.iter().map(move |&value| (value.name(), draw(value)))
        }
        let others =
            [("woods", Self::Woods(true)), ("no-woods", Self::Woods(false)), ("fortified-line", Self::FortifiedLine)];
        each(Self::Terrain).chain(each(Self::Place)).chain(each(Self::Barrier)).chain(each(Self::Link)).chain(others)
    }

    /// Only `clear` turns water into land, so that rough outlines leave the coast alone.
    fn brush(self, tile: &mut Tile) {
        match self {
            Self::Terrain(Terrain::Water) => *tile = Tile { terrain: Terrain::Water, ..Tile::default() },
            Self::Terrain(terrain) if terrain == Terrain::Clear || tile.terrain != Terrain::Water => {
                tile.terrain = terrain
            }
            Self::Woods(woods) => tile.woods = woods && tile.terrain != Terrain::Water,
            _ => {}
        }
    }
}

/// A test of one property: it is one of `values`, or if there are none, lies between the bounds.
/// `true` stands for any value but null or false.
struct Test {
    property: String,
    values: Vec<String>,
    bounds: [f64; 2],
    place: Place,
}

impl Test {
    fn read_all(reader: &Reader<'_>, tests: Option<&Value<'_>>) -> Vec<Self> {
        let entries = tests.map(|tests| reader.entries(tests)).unwrap_or_default();
        let tests = entries.into_iter().map(|(key, value)| {
            let mut test = Self {
                property: key.get_ref().to_string(),
                values: Vec::new(),
                bounds: [f64::MIN, f64::MAX],
                place: reader.place(key),
            };
            if value.get_ref().is_table() {
                let table = reader.table(value, &["min", "max"]);
                test.bounds = [("min", f64::MIN), ("max", f64::MAX)]
                    .map(|(key, open)| table.get(key).and_then(|bound| reader.number(bound)).unwrap_or(open));
            } else {
                test.values =
                    reader.list(value).iter().filter_map(|value| Some(reader.text(value)?.into_owned())).collect();
            }
            test
        });
        tests.collect()
    }

    fn passes(&self, value: &serde_json::Value) -> bool {
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        let same = |wanted: &String| {
            value.as_str() == Some(wanted)
                || wanted.parse() == Ok(value.as_bool().unwrap_or(!value.is_null()))
                || number.is_some_and(|number| wanted.parse() == Ok(number))
        };
        if self.values.is_empty() {
            number.is_some_and(|number| (self.bounds[0]..=self.bounds[1]).contains(&number))
        } else {
            self.values.iter().any(same)
        }
    }
}

pub(super) struct Layer {
    pub place: Place,
    draw: Draw,
    file: Option<PathBuf>,
    /// Shapes given in the recipe itself.
    own: Vec<Feature>,
    /// Every test of the first list must pass, and none of the second.
    tests: [Vec<Test>; 2],
    cover: f64,
    spacing: u32,
    protects: LonLat,
}

impl Layer {
    pub fn read(reader: &Reader<'_>, value: &Value<'_>, data: Option<&Path>) -> Option<Self> {
        let table = reader.table(
            value,
            &["draw", "file", "polygon", "line", "places", "where", "unless", "cover", "spacing", "protects"],
        );
        let draw = reader.parsed(reader.required(&table, "draw")?, |text| {
            let names: Vec<_> = Draw::all().map(|(name, _)| name).collect();
            Draw::all()
                .find(|(name, _)| *name == fold(text))
                .map(|(_, draw)| draw)
                .ok_or_else(|| Box::new(Fault::not_one_of(text, &names)))
        })?;
        let point = |value: &Value<'_>| {
            let at = reader.tuple(value, |degrees| reader.number(degrees))?;
            reader.keep(value, if on_earth(at) { Ok(at) } else { Err(msg!(RecipeDegrees { feature: 1 }).into()) })
        };
        let points =
            |key: &str| table.get(key).map(|list| reader.list(list).iter().filter_map(point).collect::<Vec<_>>());
        let mut own = Vec::new();
        own.extend(points("polygon").map(|ring| Feature { polygons: vec![vec![ring]], ..Feature::default() }));
        own.extend(points("line").map(|line| Feature { lines: vec![line], ..Feature::default() }));
        for (name, at) in table.get("places").map(|places| reader.entries(places)).unwrap_or_default() {
            let properties = [("name".to_owned(), name.get_ref().as_ref().into())].into_iter().collect();
            own.extend(point(at).map(|at| Feature { properties, lines: vec![vec![at]], ..Feature::default() }));
        }
        let locate = |name: &str| data.map_or_else(|| reader.beside(name), |data| Ok(data.join(name)));
        let file = if own.is_empty() { reader.required(&table, "file") } else { table.get("file") };
        Some(Self {
            place: reader.place(value),
            file: file.and_then(|file| reader.parsed(file, locate)),
            tests: ["where", "unless"].map(|key| Test::read_all(reader, table.get(key))),
            cover: table.get("cover").and_then(|cover| reader.number_in(cover, 0.0, 1.0)).unwrap_or(0.5),
            spacing: table.get("spacing").and_then(|hexes| reader.count(hexes, 0..=50)).unwrap_or(1),
            protects: if draw == Draw::FortifiedLine { point(reader.required(&table, "protects")?)? } else { [0.0; 2] },
            draw,
            own,
        })
    }

    fn wants(&self, property: impl Fn(&str) -> serde_json::Value) -> bool {
        let passes = |test: &Test| test.passes(&property(&test.property));
        self.tests[0].iter().all(passes) && !self.tests[1].iter().any(passes)
    }

    /// A test of a property that no feature has is a slip, which would quietly draw all or nothing.
    fn check_properties(&self, known: &BTreeSet<&str>, faults: &Faults) {
        for test in
            self.tests.iter().flatten().filter(|test| !known.is_empty() && !known.contains(test.property.as_str()))
        {
            let hint = suggest(&test.property, known.iter().copied());
            faults.add(Fault::from(msg!(RecipeProperty { key: &test.property })).hint(hint).at(test.place.clone()));
        }
    }

    pub fn draw(
        &self,
        atlas: &mut Atlas,
        rename: &HashMap<String, String>,
        store: &Store,
        faults: &Faults,
    ) -> Result<(), Box<Fault>> {
        let mut mask = atlas.mask();
        let mut shapes = self.own.clone();
        let paints = matches!(self.draw, Draw::Terrain(_) | Draw::Woods(_));
        match &self.file {
            Some(path)
                if path
                    .extension()
                    .is_some_and(|ending| ["csv", "tsv"].iter().any(|grid| ending.eq_ignore_ascii_case(grid))) =>
            {
                self.check_properties(&BTreeSet::from(["value", "relief"]), faults);
                let wanted = |value: f64, relief: f64| {
                    self.wants(|property| if property == "relief" { relief } else { value }.into())
                };
                atlas.cover_cells(&mut mask, &value_grid(path, store)?, wanted);
                paints.then_some(()).ok_or(msg!(RecipeGridDraws))?;
            }
            Some(path) => {
                let all = features(path, store)?;
                self.check_properties(
                    &all.iter().flat_map(|feature| feature.properties.keys().map(String::as_str)).collect(),
                    faults,
                );
                shapes.extend(all.into_iter().filter(|feature| {
                    self.wants(|property| feature.properties.get(property).cloned().unwrap_or_default())
                }));
            }
            None => {}
        }
        let rings = shapes.iter().flat_map(|shape| shape.polygons.iter().flatten()).filter(|_| !paints);
        let lines: Vec<_> = shapes.iter().flat_map(|shape| &shape.lines).chain(rings).cloned().collect();
        match self.draw {
            Draw::Terrain(_) | Draw::Woods(_) => {
                for rings in shapes.iter().flat_map(|shape| &shape.polygons) {
                    atlas.cover_polygon(&mut mask, rings);
                }
                atlas.paint_area(&mask, self.cover, |tile| self.draw.brush(tile));
                atlas.paint_along(&lines, |tile| self.draw.brush(tile));
            }
            Draw::Barrier(barrier) => atlas.draw_barrier(&lines, barrier),
            Draw::Link(link) => atlas.draw_link(&lines, link),
            Draw::FortifiedLine => atlas.draw_fortified_line(&lines, self.protects),
            Draw::Place(size) => {
                let people = |shape: &Feature| {
                    shape.properties.get("population").and_then(serde_json::Value::as_f64).unwrap_or(0.0)
                };
                shapes.sort_by(|a, b| people(b).total_cmp(&people(a)));
                for (shape, &at) in shapes.iter().filter_map(|shape| Some((shape, shape.lines.first()?.first()?))) {
                    let name = shape.properties.get("name").and_then(|name| line(name.as_str()?, 120).ok());
                    atlas.place(at, name.map(|name| rename.get(&name).cloned().unwrap_or(name)), size, self.spacing);
                }
            }
        }
        Ok(())
    }
}
