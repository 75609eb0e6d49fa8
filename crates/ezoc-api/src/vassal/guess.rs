//! Guesses what a counter is from its names, its properties and the names of its pictures.

use ezoc_audit::Clues;
use ezoc_core::Named;
use ezoc_files::spreadsheet::counters::{Cells, Column};
use ezoc_vassal::Look;

/// Whether the name of a tab or a prototype says that its pieces are bystanders. `Soviet air units` does;
/// `DropMarker` and `Turn 2 reinforcements` speak of something else.
fn names_bystanders(clues: &Clues) -> bool {
    let among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let is_idle = |word: &str| among(FILLERS, word) || SIDES.iter().any(|(_, sides)| among(sides, word));
    clues.words().any(|word| among(BYSTANDERS, word))
        && clues.words().all(|word| among(BYSTANDERS, word) || is_idle(word))
}

fn suggested(clues: &Clues, vocabulary: Vocabulary) -> impl Iterator<Item = &'static str> {
    let fitting = vocabulary.iter().filter(|(_, phrases)| clues.any(&Vec::from_iter(phrases.split(' '))));
    fitting.map(|&(value, _)| value)
}

/// Each value with the words that suggest it. The first that fits counts.
type Vocabulary = &'static [(&'static str, &'static str)];

const MARKERS: Vocabulary = &[
    ("out-of-supply", "out-of-supply oos unsupplied hors-ravitaillement"),
    ("emergency-supply", "emergency urgence"),
    ("overrun", "overrun debordement deborde"),
    ("activated", "activated activation"),
    ("non-op", "non-op nonop non-operational"),
    ("garrison", "garrison garnison"),
    ("do-not-move", "do-not-move"),
    ("fuel-shortage", "fuel"),
    ("defender", "declared-attack attack-marker"),
    ("interdiction", "interdiction"),
    ("rail-cut", "rail-cut railcut rr-cut voie-coupee"),
    ("fortified-belt", "fortified-belt ceinture"),
    ("citadel", "citadel citadelle"),
    ("soviet-strongpoint", "strongpoint strong-point point-fort"),
    ("pontoon", "pontoon ponton bridge pont ferry"),
    ("converted-rail", "converted"),
    ("transport", "transport"),
];
const BYSTANDERS: &str = "weather meteo turn tour phase vp railhead marker markers marqueur air aircraft fighter bomber bf ju he mig yak dump die dice";
/// Words that may stand beside a bystander's in the name of a tab or a prototype.
const FILLERS: &str = "unit units counter counters piece pieces pion pions game info general other misc";
const SIDES: Vocabulary = &[
    ("soviet", "soviet soviets sovietique sov su ussr urss russian russe ru red-army nkvd"),
    ("axis", "axis axe german germans allemand ger ge wehrmacht ss romanian rumanian hungarian italian slovak finnish"),
    ("soviet", "rifle guards gds"),
    ("axis", "panzer pz"),
];
const CLASSES: Vocabulary = &[
    ("armored-train", "train"),
    ("flotilla", "flotilla flottille"),
    ("rail-only", "railroad railway rr"),
    ("supply", "msu truck camion"),
    ("green", "super-heavy superheavy siege"),
    ("motorized", "motorized motorised motorise mot panzer pz tank tk arm armor armour armored mech mec stug recon"),
    ("orange", "artillery art arty artillerie flak aa anti-tank rocket"),
];
const TRAITS: Vocabulary = &[
    ("cavalry", "cavalry cav cavalerie"),
    ("hq", "hq qg headquarters"),
    ("mountain", "mountain mtn geb gebirgs"),
    ("ski", "ski"),
    ("armor", "panzer pz tank tk arm armor armour"),
    ("artillery", "artillery art arty artillerie"),
    ("engineer", "engineer eng pio pioneer genie"),
    ("nkvd", "nkvd"),
    ("guards", "guards gds"),
    ("allied", "romanian rumanian hungarian italian slovak"),
];
const FIGURES: [(Column, &[&str]); 6] = [
    (Column::Attack, &["attack", "attack-strength", "att", "attaque"]),
    (Column::Defense, &["defense", "defence", "defense-strength", "def"]),
    (Column::Ma, &["ma", "movement", "movement-allowance", "move", "mp", "mf", "am", "mouvement"]),
    (Column::Stacking, &["stacking", "stack", "stacking-points"]),
    (Column::Command, &["command"]),
    (Column::Recovery, &["recovery"]),
];

/// The last so many short figures in a name that follow one another with this sign between.
fn figures<const N: usize>(text: &str, sign: char) -> Option<[&str; N]> {
    text.rsplit(|letter: char| !letter.is_ascii_digit() && letter != sign).find_map(|run| {
        let figures = Vec::from_iter(run.split(sign).filter(|part| !part.is_empty()));
        figures.array_windows().rfind(|some: &&[&str; N]| some.iter().all(|part| part.len() <= 2)).copied()
    })
}

/// The `7-4-7`, `7_4_7` or `7-4` in a name. Two figures are a strength and an MA, unless the name is a marker's.
fn values(text: &str) -> Option<[(Column, String); 3]> {
    let pair = || {
        let clues = Clues::of([text]);
        let is_marker = suggested(&clues, MARKERS).next().is_some() || is_bystander(&clues) || clues.any(&["odds"]);
        figures(text, '-').filter(|_| !is_marker).map(|[strength, ma]| [strength, strength, ma])
    };
    let [attack, defense, ma] = figures(text, '-').or_else(pair).or_else(|| figures(text, '_'))?.map(str::to_owned);
    Some([(Column::Attack, attack), (Column::Defense, defense), (Column::Ma, ma)])
}

fn is_bystander(clues: &Clues) -> bool {
    clues.any(&Vec::from_iter(BYSTANDERS.split(' ')))
}

pub(super) fn marked(cells: Cells) -> Cells {
    cells.into_iter().filter(|(_, text)| !text.is_empty()).map(|(column, text)| (column, text + "?")).collect()
}

/// The guesses for a counter's own row. `hints` are the names of its prototypes and of its tabs in the palette.
pub(super) fn counter(look: &Look, hints: &[String]) -> Cells {
    let first = look.layers.first().and_then(|layer| layer.levels.first()).filter(|_| look.base.image.is_empty());
    let names: Vec<_> =
        [&look.base].into_iter().chain(first).flat_map(|face| [face.name.as_str(), &face.image]).collect();
    let tags = look.properties.iter().map(|(_, value)| value.as_str());
    let sources = [Clues::of(names.iter().copied()), Clues::of(tags), Clues::of(hints.iter().map(String::as_str))];
    let find = |table: Vocabulary| sources.iter().find_map(|clues| suggested(clues, table).next());
    // A property that names the side outweighs a word in a name.
    let side = suggested(&sources[1], SIDES).next().or_else(|| find(SIDES));
    let property = |(column, names): (Column, &[&str])| {
        let value =
            look.properties.iter().find(|(name, _)| names.contains(&Clues::of([name.as_str()]).phrase()))?.1.trim();
        value.parse::<u16>().is_ok_and(|figure| figure < 1000).then(|| (column, value.to_owned()))
    };
    let mut cells: Cells = names
        .iter()
        .find_map(|name| values(name))
        .into_iter()
        .flatten()
        .chain(FIGURES.into_iter().filter_map(property))
        .collect();
    let bystander = || {
        sources[..2].iter().any(is_bystander) || hints.iter().any(|hint| names_bystanders(&Clues::of([hint.as_str()])))
    };
    let role = match suggested(&sources[0], MARKERS).next() {
        _ if cells.contains_key(&Column::Ma) => "unit",
        Some("soviet-strongpoint") if side == Some(ezoc_core::Side::Axis.name()) => "axis-strongpoint",
        Some(marker) => marker,
        None if bystander() => "ignore",
        None if side.or(find(CLASSES)).is_some() => "unit",
        None => "",
    };
    if role == "unit" {
        let traits =
            sources[..2].iter().flat_map(|clues| suggested(clues, TRAITS)).collect::<std::collections::BTreeSet<_>>();
        let traits = Vec::from_iter(traits).join(" ");
        cells.extend([
            (Column::Side, side.unwrap_or_default().into()),
            (Column::Class, find(CLASSES).unwrap_or("foot").into()),
            (Column::Traits, traits),
        ]);
    }
    cells.insert(Column::Role, role.to_owned());
    marked(cells)
}

/// The guesses for one level of a layer, and whether it is a side of this one counter.
pub(super) fn layer(name: &str, face: &ezoc_vassal::Face) -> (Cells, bool) {
    let clues = Clues::of([name, &face.name, &face.image]);
    let mut cells: Cells = values(&face.name).or_else(|| values(&face.image)).into_iter().flatten().collect();
    let is_side = !cells.is_empty()
        || clues.any(&["flip", "flipped", "reduced", "reduce", "back", "front", "step", "steps", "verso", "reduit"]);
    let marker = suggested(&Clues::of([face.name.as_str(), &face.image]), MARKERS)
        .next()
        .or_else(|| suggested(&clues, MARKERS).next());
    cells.extend(marker.or(is_side.then_some("unit")).map(|role| (Column::Role, role.to_owned())));
    (marked(cells), is_side)
}

/// The guesses for a counter whose labels show these figures.
pub(super) fn label(figures: &str) -> Cells {
    marked(values(figures).into_iter().flatten().chain([(Column::Role, "unit".to_owned())]).collect())
}
