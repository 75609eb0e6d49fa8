//! Prints the game's enums as TypeScript, for `web/build.js`.

use ezoc_api::{Class, Lang, Phase, Service, Side, Status, Trait, Weather};
use ezoc_core::rules::Feature;
use ezoc_core::{Barrier, Bridge, Link, Mark, Named, Settlement, Terrain};
use ezoc_files::BUILT_IN_RULES;

fn main() {
    // Attacks have a tool of their own, and attack supply a button.
    let has_no_tool = |mark: Mark| matches!(mark, Mark::Defender | Mark::AxisAttackSupply | Mark::SovietAttackSupply);
    let hex_marks: Vec<_> = Mark::ALL.iter().filter(|&&mark| !has_no_tool(mark)).map(|mark| mark.name()).collect();
    let lists = [
        ("SIDES", Side::NAMES),
        ("PHASES", Phase::NAMES),
        ("WEATHERS", Weather::NAMES),
        ("CLASSES", Class::NAMES),
        ("TRAITS", Trait::NAMES),
        ("STATUSES", Status::NAMES),
        ("HEX_MARKS", &hex_marks),
        ("SIDE_MARKS", Bridge::NAMES),
        ("TERRAINS", Terrain::NAMES),
        ("SETTLEMENTS", Settlement::NAMES),
        ("BARRIERS", Barrier::NAMES),
        ("LINKS", Link::NAMES),
        ("FEATURES", Feature::NAMES),
        ("EDITIONS", &BUILT_IN_RULES.map(|(name, _)| name)),
        ("LANGS", Lang::NAMES),
    ];
    println!("// Made by build.js from the engine's own enums.");
    for (name, values) in lists {
        println!("export const {name} = {values:?} as const;");
    }
    let shades = ezoc_draw::heat_scale().map(|(least, colour)| format!("{{ least: {least}, colour: {colour:?} }}"));
    println!("export const HEAT = [{}] as const;", Vec::from_iter(shades).join(", "));
    println!("/** In megabytes. */\nexport const LARGEST_FILE = {};", Service::MAX_FILE >> 20);
}
