//! One dab of the editor's brush on a map.

use ezoc_core::{Barrier, Link, Map, Named, Settlement, Terrain, Tile};
use ezoc_files::{Fault, find_hex, find_side};

/// `brush` is a key of the map file, and `at` a hex or a hexside.
pub(super) fn paint(map: &mut Map, brush: &str, at: &str, on: bool) -> Result<(), Box<Fault>> {
    if brush == "fortified-line" {
        return find_side(map, at).map(|(hex, dir, _)| map.set_fortified(hex, dir, on));
    }
    let barrier = Barrier::parse(brush);
    let link = Link::parse(brush);
    if barrier.is_some() || link.is_some() {
        let (hex, dir, next) = find_side(map, at)?;
        match link {
            Some(link) => map.set_link(hex, dir, link, on),
            None => map.set_barrier(hex, dir, barrier.filter(|_| on)),
        }
        // Or the next trace would put back what was erased.
        if map.survey.has_tracing() {
            map.check_side(hex, next);
        }
        return Ok(());
    }
    let hex = find_hex(map, at)?;
    map.adopt_hex(hex);
    let tile = map.tile_mut(hex);
    *tile = match (Settlement::parse(brush), brush) {
        (Some(size), _) => Tile { settlement: on.then_some(size), unpainted: false, ..*tile },
        (_, "woods") => Tile { woods: on, unpainted: false, ..*tile },
        _ => match (Fault::word::<Terrain>(brush)?, on) {
            (terrain, true) => Tile { terrain, unpainted: false, ..*tile },
            (Terrain::Clear, false) => Tile { unpainted: true, ..Tile::default() },
            (_, false) => Tile { terrain: Terrain::Clear, ..*tile },
        },
    };
    if map.tile(hex).unpainted {
        map.survey.checked.remove(&hex);
    }
    Ok(())
}
