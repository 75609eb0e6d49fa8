//! The benefit of a doubt about a counter: its values as favourable to the move as they could be.

use enumset::EnumSet;
use ezoc_core::{
    Bridge, Change, Class, Field, Hex, Hexside, Mark, Position, Side, Status, Toggle, Trait, UnitId, Values,
};

use crate::claim::{Claim, Mover};
use crate::reading::Marker;
use crate::sightings::Sighting;

/// Between them, these can use every kind of move.
const CLASSES: [Class; 4] = [Class::Motorized, Class::Foot, Class::ArmoredTrain, Class::Flotilla];
/// Traits that only ever help, and two pairs that help with some moves and hinder others.
const HELPFUL: [Trait; 4] = [Trait::Yellow, Trait::Mountain, Trait::Engineer, Trait::Guards];
const DOUBLE_EDGED: [[Trait; 2]; 2] = [[Trait::Cavalry, Trait::Armor], [Trait::Hq, Trait::Ski]];
/// An MA that is enough for any likely way, yet keeps the search from crossing the whole map.
const MA_FOR_EACH_HEX: u32 = 8;
const MA_TO_SPARE: u32 = 16;

/// The claim with the movers' `doubted` values at their best, in each way that they could be.
pub(crate) fn best_cases(claim: &Claim, doubted: EnumSet<Field>, distance: u32) -> Vec<Claim> {
    let mut classes = vec![None];
    if doubted.contains(Field::Class) {
        classes.extend(CLASSES.map(Some));
    }
    let mut trait_sets = vec![None];
    if doubted.contains(Field::Traits) {
        trait_sets.extend(DOUBLE_EDGED.map(|pair| Some(HELPFUL.into_iter().chain(pair).collect())));
    }
    let ma = distance.saturating_mul(MA_FOR_EACH_HEX).saturating_add(MA_TO_SPARE).min(Values::MAX.into()) as u16;
    let mut claims = Vec::new();
    for &class in &classes {
        for &traits in &trait_sets {
            let mut claim = claim.clone();
            for mover in &mut claim.movers {
                favour_mover(mover, doubted, class, traits, ma);
            }
            claims.push(claim);
        }
    }
    claims
}

fn favour_mover(
    mover: &mut Mover,
    doubted: EnumSet<Field>,
    class: Option<Class>,
    traits: Option<EnumSet<Trait>>,
    ma: u16,
) {
    let unit = &mut mover.unit;
    for value in doubted & mover.reading.guessed {
        match value {
            Field::Class => unit.class = class.unwrap_or(unit.class),
            Field::Traits => unit.traits = traits.unwrap_or(unit.traits),
            Field::Ma => unit.full.ma = unit.full.ma.max(ma),
            Field::Attack => unit.full.attack = Values::MAX,
            Field::Stacking => unit.full.stacking = 0,
            Field::Role | Field::Side | Field::Defense | Field::Command | Field::Recovery => {}
        }
    }
}

/// Whether anything about a piece that could bear on another's move is a guess.
pub(crate) fn is_unsure(seen: &Sighting) -> bool {
    let own_business = EnumSet::from([Field::Attack, Field::Ma, Field::Stacking]);
    let has_unsure_marker =
        seen.reading.markers.iter().any(|shown| shown.is_guess) || !seen.reading.may_bear.is_empty();
    has_unsure_marker || !seen.reading.doubtful().is_subset(own_business)
}

/// Puts on a marker that may be there, where it helps the side that is moving. `bearer` is `None` for a loose one.
fn suppose_marker(position: &mut Position, marker: Marker, bearer: Option<UnitId>, hex: Hex, moving: Side) {
    match marker {
        Marker::Unit(status) => {
            for id in Vec::from_iter(position.stack(hex)) {
                if position.unit(id).side != moving && bearer.is_none_or(|bearer| bearer == id) {
                    position.set(Change::Status(id, status, true));
                }
            }
        }
        Marker::Pontoon => suppose_pontoons(position, hex, moving),
        // The enemy's zones stop short of these.
        Marker::Hex(mark @ (Mark::FortifiedBelt | Mark::Citadel)) if moving == Side::Soviet => {
            position.set(Change::Mark(hex, mark, true));
        }
        Marker::Hex(_) | Marker::Interdiction | Marker::Transport => {}
    }
}

pub(crate) fn suppose_pontoons(position: &mut Position, hex: Hex, side: Side) {
    for (_, next) in Vec::from_iter(position.map().neighbours(hex)) {
        position.set(Change::Bridge(Hexside::new(hex, next), Bridge::pontoon(side), true));
        position.set(Change::Bridge(Hexside::new(hex, next), Bridge::Ferry, true));
    }
}

/// Makes a piece that is partly guessed as little of an obstacle, and as much of a help, as it could be.
pub(crate) fn favour_bystander(position: &mut Position, id: Option<UnitId>, seen: &Sighting, moving: Side) {
    for shown in seen.reading.markers.iter().filter(|shown| shown.is_guess) {
        match shown.marker {
            Marker::Hex(mark) if mark.fortifies() == Some(moving.enemy()) || mark == Mark::RailCut => {
                position.set(Change::Mark(seen.hex, mark, false))
            }
            Marker::Interdiction => position.set(Change::Interdiction(seen.hex, 0)),
            Marker::Unit(Status::NonOp) => {
                for hq in Vec::from_iter(position.stack(seen.hex)) {
                    position.set(Change::Status(hq, Status::NonOp, false));
                }
            }
            _ => {}
        }
    }
    for &marker in &seen.reading.may_bear {
        suppose_marker(position, marker, id, seen.hex, moving);
    }
    let Some(id) = id else { return };
    let mut unit = position.unit(id).clone();
    let is_friend = unit.side == moving;
    for value in seen.reading.doubtful() {
        match value {
            Field::Traits if is_friend => {
                unit.traits.set(Trait::Hq, true);
                unit.command = Values::MAX;
            }
            Field::Command if is_friend => unit.command = Values::MAX,
            Field::Recovery if is_friend => unit.recovery = Values::MAX,
            Field::Traits => unit.traits.set(Trait::NoZoc, true),
            Field::Defense if !is_friend => unit.full.defense = 0,
            Field::Side | Field::Role if !is_friend => unit.hex = None,
            _ => {}
        }
    }
    // It stays in its own hex or leaves the map, so it cannot clash.
    let _ = position.replace(id, unit);
}
