//! Where a unit's zone of control reaches.

use crate::rules::{Column, Note, Profile, Row};
use crate::{Dir, Hex, Link, Mark, Position, Settlement, Side, Status, Terrain, Unit};

/// Whether `unit`, standing in `from`, projects a zone into its neighbour in `dir`.
pub(crate) fn reaches(position: &Position, unit: &Unit, from: Hex, dir: Dir) -> bool {
    let rules = position.rules();
    let turn_weather = position.turn_weather();
    let to = position.map().grid().beside(from, dir);
    let tile = position.map().tile(to);
    let edge = position.edge(from, dir);
    let ground = turn_weather.ground(tile);
    let who = Profile::of(unit, ground);
    let allowed = |column: Column| rules.cell(Row::Zoc, column).is_none_or(|cell| !rules.says_no(cell, who));
    let column = rules.weather_column(ground, turn_weather.storm);
    if rules.zones.none_from.matches(who)
        || !allowed(column)
        || (turn_weather.storm && !allowed(Column::Storm))
        || (unit.status.contains(Status::OutOfSupply) && !allowed(Column::OutOfSupply))
        || tile.terrain.is_among(*rules.zones.never_into)
        || (unit.side == Side::Axis && position.has(to, Mark::FortifiedBelt))
        || position.has(to, Mark::Citadel)
        || position.has(from, Mark::Citadel)
        || (tile.settlement == Some(Settlement::MajorCity) && !*rules.zones.into_major_city)
    {
        return false;
    }
    let has_note = |note: Note| rules.cell(Row::Zoc, column).is_some_and(|cell| cell.notes().contains(note));
    let frozen = has_note(Note::FROZEN_GROUND);
    if edge.is_wide_water() && !(frozen && rules.zones.across_water.contains(ground)) {
        return false;
    }
    let linked = !edge.links.is_empty();
    if tile.terrain == Terrain::Swamp
        && *rules.readings.swamp_stops_vehicle_zones
        && unit.class.is_vehicle()
        && !frozen
        && !linked
    {
        return false;
    }
    if has_note(Note::ZONES_ON_ROADS) && rules.note_binds(Note::ZONES_ON_ROADS, who) {
        let carries = |link: Link| link != Link::MinorRoad || *rules.readings.minor_roads_carry_zones;
        return tile.settlement.is_some() || edge.links.iter().any(carries);
    }
    true
}
