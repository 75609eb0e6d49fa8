//! The built-in map keeps the geography that decides campaigns.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use ezoc_core::{Barrier, Dir, Hex, Link, Map, Terrain};
use ezoc_files::{Faults, Scenario, Store};

fn map(name: &str) -> Arc<Map> {
    let store = Store::built_in();
    let file = format!("{name}.map.toml");
    Scenario::read(&store.text(Path::new(&file), Store::MAX_TEXT).unwrap(), &store, &Faults::default())
        .unwrap()
        .position
        .map()
        .clone()
}

fn place(map: &Map, name: &str) -> Hex {
    *map.names.iter().find(|(_, own)| *own == name).unwrap_or_else(|| panic!("no {name}")).0
}

fn flood(map: &Map, start: impl IntoIterator<Item = Hex>, passes: impl Fn(Hex, Dir, Hex) -> bool) -> BTreeSet<Hex> {
    let mut open: Vec<_> = start.into_iter().collect();
    let mut seen = BTreeSet::new();
    while let Some(hex) = open.pop() {
        open.extend(
            map.neighbours(hex)
                .filter(|&(dir, next)| passes(hex, dir, next) && seen.insert(next))
                .map(|(_, next)| next),
        );
    }
    seen
}

#[test]
fn each_big_river_is_unbroken() {
    let map = map("front");
    let wet = |hex: Hex, dir: Dir| {
        map.neighbour(hex, dir).is_some_and(|next| {
            map.edge(hex, dir).barrier.is_some()
                || [hex, next].iter().any(|&hex| map.tile(hex).terrain == Terrain::Water)
        })
    };
    // From side to side along the water itself, so that a single missing hexside stops the walk.
    let follow = |start: Hex| {
        let mut open: Vec<_> = map.within(start, 1).flat_map(|hex| Dir::ALL.map(|dir| (hex, dir))).collect();
        let mut seen = BTreeSet::new();
        while let Some((hex, dir)) = open.pop() {
            let at_sea = map.within(hex, 2).all(|near| map.tile(near).terrain == Terrain::Water);
            let by_the_sea = map.within(hex, 2).filter(|&near| map.tile(near).terrain == Terrain::Water).count() > 9;
            if wet(hex, dir) && !at_sea && seen.insert((hex, dir)) && !by_the_sea {
                open.extend([
                    (hex, dir.turned(1)),
                    (hex, dir.turned(5)),
                    (map.neighbour(hex, dir).unwrap(), dir.opposite()),
                ]);
            }
        }
        seen.into_iter().map(|(hex, _)| hex).collect::<BTreeSet<_>>()
    };
    let rivers = [
        ("Smolensk", "Kherson"),
        ("Zadonsk", "Pavlovsk"),
        ("Semikarakorsk", "Rostov"),
        ("Vitebsk", "Riga"),
        ("Rzhev", "Kostroma"),
        ("Soroca", "Tiraspol"),
        ("Chernigov", "Kiev"),
        ("Izyum", "Rostov"),
    ];
    for (upstream, downstream) in rivers {
        let southmost = |name: &str| {
            map.names
                .iter()
                .filter(|(_, own)| *own == name)
                .map(|(&hex, _)| hex)
                .max_by_key(|&hex| map.grid().place(hex).1)
        };
        let banks = follow(southmost(upstream).unwrap_or_else(|| panic!("no {upstream}")));
        assert!(
            map.within(southmost(downstream).unwrap(), 2).any(|hex| banks.contains(&hex)),
            "{upstream} to {downstream}"
        );
    }
}

#[test]
fn the_dnieper_parts_the_kiev_map_and_has_few_bridges() {
    let map = map("kiev");
    let west = flood(&map, [place(&map, "Kiev")], |hex, dir, next| {
        !map.edge(hex, dir).is_wide_water() && map.tile(next).terrain != Terrain::Water
    });
    assert!(west.contains(&place(&map, "Cherkassy")) && !west.contains(&place(&map, "Poltava")));
    let sides = || {
        west.iter()
            .flat_map(|&hex| Dir::ALL.map(|dir| map.edge(hex, dir)))
            .filter(|edge| edge.barrier == Some(Barrier::MajorRiver))
    };
    assert!((2..sides().count() / 15).contains(&sides().filter(|edge| !edge.links.is_empty()).count()));
}

#[test]
fn kiev_is_joined_to_rostov_by_rail() {
    let map = map("front");
    let network = flood(&map, [place(&map, "Kiev")], |hex, dir, _| map.edge(hex, dir).links.contains(Link::Rail));
    let mut rostovs = map.names.iter().filter(|(hex, name)| *name == "Rostov" && map.tile(**hex).is_city());
    assert!(rostovs.next().is_some_and(|(hex, _)| network.contains(hex)));
}

#[test]
fn the_crimea_hangs_by_its_isthmus_and_the_kerch_strait_is_open() {
    for map in ["crimea", "front"].map(map) {
        let overland = |avoid: &dyn Fn(Hex) -> bool| {
            flood(&map, [place(&map, "Kerch")], |_, _, next| map.tile(next).terrain != Terrain::Water && !avoid(next))
        };
        assert!(overland(&|_| false).contains(&place(&map, "Kherson")));
        let necks = ["Perekop", "Dzhankoy"].map(|name| place(&map, name));
        let cut_off = overland(&|hex| map.distance(hex, necks[0]) <= 1 || map.distance(hex, necks[1]) <= 3);
        assert!(cut_off.contains(&place(&map, "Sevastopol")) && cut_off.len() < 600);
    }
}
