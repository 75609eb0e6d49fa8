//! Lays somebody else's map over the player's own, label by label. The two need not face the same way.

use ezoc_core::{Dir, Edge, Hex, Map};
use ezoc_files::write;

/// A hexside's water and links.
fn bare(edge: Edge) -> Edge {
    Edge { fortified: false, ..edge }
}

/// Our side of `hex` that is a side of theirs, and the hex beyond it.
fn our_side(ours: &Map, hex: Hex, theirs: &Map, their_next: Hex) -> Option<(Dir, Hex)> {
    let next = ours.find(&theirs.label(their_next))?;
    Some((ours.direction(hex, next)?, next))
}

/// Their map's hexes and sides on ours, wherever we have said nothing of them.
fn join_own_work(ours: &mut Map, theirs: &Map, kept: &mut Vec<String>) {
    let before = ours.clone();
    let ours_for = |hex: Hex| before.find(&theirs.label(hex));
    let mut disputed = Vec::new();
    for (their_hex, their_dir, their_next) in theirs.sides() {
        let Some(hex) = ours_for(their_hex) else { continue };
        let Some((dir, next)) = our_side(&before, hex, theirs, their_next) else { continue };
        let edge = bare(theirs.edge(their_hex, their_dir));
        let is_checked = theirs.survey.is_side_checked(their_hex, their_next);
        let is_painted = !before.tile(hex).unpainted && !before.tile(next).unpainted;
        let is_ours =
            is_painted || before.survey.is_side_checked(hex, next) || bare(before.edge(hex, dir)) != Edge::default();
        if is_ours && (is_checked || edge != Edge::default()) && edge != bare(before.edge(hex, dir)) {
            kept.push(write::side_name(&before, hex, next));
            disputed.extend([hex, next]);
            continue;
        }
        if !is_ours {
            ours.set_side(hex, dir, edge);
        }
        if is_checked {
            ours.check_side(hex, next);
        }
    }
    for (their_hex, hex) in theirs.hexes().filter_map(|hex| Some((hex, ours_for(hex)?))) {
        let tile = theirs.tile(their_hex);
        if before.tile(hex).unpainted {
            *ours.tile_mut(hex) = tile;
        } else if !tile.unpainted && tile != before.tile(hex) {
            kept.push(before.label(hex));
            disputed.push(hex);
        }
        for (their_dir, their_next) in theirs.neighbours(their_hex) {
            let Some((dir, next)) = our_side(&before, hex, theirs, their_next) else { continue };
            if !theirs.edge(their_next, their_dir.opposite()).fortified || before.edge(next, dir.opposite()).fortified {
                continue;
            }
            if before.tile(hex).unpainted {
                ours.set_fortified(hex, dir, true);
            } else {
                kept.push(write::side_name(&before, hex, next));
                disputed.push(hex);
            }
        }
        let has_all_sides = theirs.neighbours(their_hex).count() >= before.neighbours(hex).count();
        if theirs.survey.checked.contains(&their_hex) && has_all_sides && !disputed.contains(&hex) {
            ours.check(hex);
        }
    }
}

/// Our map with their work on it, and their tracing where they have accepted that or we have none.
pub(super) fn joined(ours: &Map, theirs: &Map, kept: &mut Vec<String>) -> Map {
    let mut own_work = ours.without_tracing();
    join_own_work(&mut own_work, &theirs.without_tracing(), kept);
    let mut tracing = ours.tracing();
    let mut accepted = Vec::from_iter(ours.survey.accepted.iter().copied());
    for (their_hex, hex) in theirs.hexes().filter_map(|hex| Some((hex, ours.find(&theirs.label(hex))?))) {
        let is_accepted = theirs.survey.accepted.contains(&their_hex);
        let is_wanted = ours.tile(hex).unpainted || (is_accepted && ours.is_guessed(hex));
        if !is_wanted || !theirs.is_traced(their_hex) {
            continue;
        }
        *tracing.tile_mut(hex) = theirs.tile(their_hex);
        for (their_dir, their_next) in theirs.neighbours(their_hex) {
            let Some((dir, next)) = our_side(ours, hex, theirs, their_next) else { continue };
            if !ours.survey.accepted.contains(&next) {
                tracing.set_side(hex, dir, theirs.edge(their_hex, their_dir));
            }
        }
        accepted.extend(is_accepted.then_some(hex));
    }
    let mut map = own_work.with_tracing(&tracing);
    map.survey.accepted = accepted.into_iter().filter(|&hex| map.is_traced(hex)).collect();
    map
}

pub(super) fn settled(map: &Map) -> usize {
    map.hexes().filter(|&hex| !map.tile(hex).unpainted && !map.is_guessed(hex)).count()
}
