//! What is legal in a file but looks like a slip. These are warnings, never errors.

use ezoc_core::rules::{Cost, Feature, Profile};
use ezoc_core::{Barrier, Class, Dir, Hex, Link, Mark, Phase, Position, Side, Stage, Status, Terrain, UnitId};
use ezoc_words::{Arg, msg};

use crate::reader::{Reader, Table};
use crate::{Fault, Faults, Place};

fn has_link(position: &Position, hex: Hex, link: Option<Link>) -> bool {
    let links = Dir::ALL.iter().map(|&dir| position.map().edge(hex, dir).links);
    links.into_iter().any(|links| link.map_or(!links.is_empty(), |link| links.contains(link)))
}

pub(crate) fn unit(position: &Position, id: UnitId, place: &Place, faults: &Faults) {
    let unit = position.unit(id);
    let map = position.map();
    let Some(hex) = unit.hex else { return };
    let tile = map.tile(hex);
    let ground = position.ground(hex);
    let wet = |(dir, next): (Dir, Hex)| {
        map.edge(hex, dir).barrier.is_some_and(|barrier| barrier != Barrier::River)
            || map.tile(next).terrain == Terrain::Water
    };
    let feature = Feature::from(tile.terrain);
    let closed = || {
        let sheltered = tile.terrain != Terrain::Water && (tile.is_city() || has_link(position, hex, None));
        tile.terrain != Terrain::Clear
            && !sheltered
            && position.rules().cost(feature, Profile::of(unit, ground), ground) == Cost::Closed
    };
    let activated_in_time = unit.side == Side::Soviet && position.phase() >= Phase::SovietMotorized;
    let name = || unit.id.as_str();
    let oddities = [
        match unit.class {
            _ if tile.unpainted => None,
            Class::Flotilla => (tile.terrain != Terrain::Water && !map.neighbours(hex).any(wet))
                .then(|| msg!(OddFlotilla { unit: name() })),
            class if class.is_ground() => {
                closed().then(|| msg!(OddTerrain { unit: name(), feature: Arg::word(feature) }))
            }
            _ => (!has_link(position, hex, Some(Link::Rail))).then(|| msg!(OddTrain { unit: name() })),
        },
        position.has(hex, Mark::strongpoint(unit.side.enemy())).then(|| msg!(OddStrongpoint { unit: name() })),
        (unit.status.contains(Status::Activated) && !activated_in_time).then(|| msg!(OddActivated { unit: name() })),
        (unit.status.contains(Status::NonOp) && !unit.is_hq()).then(|| msg!(OddNonOp { unit: name() })),
    ];
    for message in oddities.into_iter().flatten() {
        faults.add(Fault::from(message).warning().at(place.clone()).on(map.label(hex)));
    }
}

pub(crate) fn markers(reader: &Reader<'_>, table: &Table<'_>, position: &Position) {
    let map = position.map();
    let phase = position.phase();
    // Labels that are not on the map have been reported already.
    let hexes = |key: &str| {
        let labelled = reader.list(table.get(key)).iter().filter_map(|value| {
            Some((value, value.get_ref().as_str().or(value.get_ref().as_integer().map(|n| n.as_str()))?))
        });
        labelled.filter_map(|(value, label)| Some((value, map.find(label)?)))
    };
    let attacker = if Stage::of(phase) == Stage::Reaction { phase.side().enemy() } else { phase.side() };
    for (value, hex) in hexes("defenders") {
        if !position.is_held_by(hex, attacker.enemy()) {
            reader.warn(value, map, hex, msg!(OddNoDefender { hex: map.label(hex) }));
        } else if !map.neighbours(hex).any(|(_, next)| position.is_held_by(next, attacker)) {
            reader.warn(value, map, hex, msg!(OddNoAttacker { hex: map.label(hex) }));
        }
    }
    for (value, hex) in hexes("converted-rail").filter(|&(_, hex)| !has_link(position, hex, Some(Link::Rail))) {
        reader.warn(value, map, hex, msg!(OddConverted { hex: map.label(hex) }));
    }
}
