//! On random positions under random house rules, a hex is reached exactly when some path to it is legal.

use std::collections::BTreeMap;

use ezoc_core::movement::{Kind, Party};
use ezoc_core::search::Scout;
use ezoc_core::{Hex, Mp, Named, Side, UnitId};
use ezoc_files::{Faults, Scenario, Source, Store, write};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const DEPTH: usize = 5;

fn label((x, y): (u32, u32)) -> String {
    format!("{x:02}{y:02}")
}

/// A scenario on a 4 x 4 map, with every choice drawn from `dice`.
fn scenario(dice: &[usize], phase: &str) -> String {
    let mut dice = dice.iter().cycle();
    let mut pick = |options: &[&'static str]| options[dice.next().unwrap() % options.len()];
    let hexes: Vec<_> = (1..=4).flat_map(|x| (1..=4).map(move |y| (x, y))).collect();
    let mut lists: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for &(x, y) in &hexes {
        let keys = [
            pick(&["", "", "", "", "hill", "marsh", "swamp", "mountain", "water"]),
            pick(&["", "", "woods"]),
            pick(&["", "", "", "", "", "town", "city"]),
            pick(&["", "", "defenders"]),
            pick(&["", "converted-rail"]),
        ];
        keys.into_iter().for_each(|key| lists.entry(key).or_default().push(format!("{:?}", label((x, y)))));
        for next in
            [(x, y + 1), (x + 1, y + x % 2), (x + 1, y + x % 2 - 1)].into_iter().filter(|next| hexes.contains(next))
        {
            let (a, b) = (label((x, y)), label(next));
            let side = pick(&["", "", "", "", "", "river", "major-river", "lake-side", "canal", "fortified-line"]);
            lists.entry(side).or_default().push(format!("\"{a}/{b}\""));
            let link = pick(&["", "", "", "", "main-road", "minor-road", "motorway", "rail", "rail"]);
            lists.entry(link).or_default().push(format!("[{a:?}, {b:?}]"));
        }
    }
    let keys = |top: bool| {
        let own =
            lists.iter().filter(|(key, _)| !key.is_empty() && ["defenders", "converted-rail"].contains(key) == top);
        own.map(|(key, items)| format!("{key} = [{}]\n", items.join(", "))).collect::<String>()
    };
    let mut rules = BTreeMap::from([("extends".to_owned(), pick(&["chart", "errata", "second-edition"]))]);
    for _ in 0..pick(&["0", "0", "3", "12"]).parse().unwrap() {
        let row = pick(&[
            "regular",
            "regular",
            "motorized",
            "reaction",
            "overrun",
            "strategic",
            "rail",
            "flotilla",
            "one-hex",
        ]);
        rules.insert(
            format!("chart.{row}.{}", pick(&["enter", "pay", "stop", "direct", "re-enter", "mud", "snow"])),
            pick(&["Y", "N", "Y10"]),
        );
        let figure = pick(&[
            "terrain.clear.all",
            "terrain.hill.foot.all",
            "terrain.main-road.all",
            "zones.cost",
            "readings.cost-to-leave-zone",
        ]);
        rules.insert(figure.to_owned(), pick(&["0", "0.5", "1", "3"]));
        let flag = pick(&[
            "readings.friends-cancel-zones",
            "readings.overrun-approach-stops",
            "switches.soviet-woods",
            "switches.green-minimum",
        ]);
        rules.insert(flag.to_owned(), pick(&["true", "false", "false"]));
    }
    let rules: String = rules.iter().map(|(key, value)| format!("{key} = {value:?}\n")).collect();
    let (side, enemy) = if phase.starts_with("axis") { ("axis", "soviet") } else { ("soviet", "axis") };
    let start = pick(&["0202", "0303", "0101"]);
    let places = [
        ("a", side, start),
        ("b", side, start),
        ("hq", side, "0104"),
        ("x", enemy, pick(&["0302", "0404"])),
        ("y", enemy, pick(&["0203", "0401"])),
    ];
    let units = places.map(|(id, side, hex)| {
        let class = pick(&[
            "foot",
            "foot",
            "motorized",
            "motorized",
            "motorized",
            "motorized",
            "orange",
            "green",
            "flotilla",
            "armored-train",
            "supply",
        ]);
        let traits = if id == "hq" {
            "hq"
        } else {
            pick(&["armor", "cavalry", "yellow", "mountain", "engineer", "ski", "no-zoc"])
        };
        let ma = pick(&["2", "3", "4", "5", "7"]);
        format!(
            "[[unit]]\nid={id:?}\nside={side:?}\nhex={hex:?}\nclass={class:?}\nvalues='12-1-{ma}'\ntraits={traits:?}\n"
        )
    });
    let (weather, lingering, air) =
        (pick(&["dry", "dry", "dry", "mud", "frost", "snow"]), pick(&["true", "false"]), pick(&["", "", "0402 = 1"]));
    let top = format!(
        "format=1\nphase={phase:?}\nweather={weather:?}\nlingering-mud={lingering}\ninterdiction={{{air}}}\n{}",
        keys(true)
    );
    format!("{top}[rules]\n{rules}[map]\ncolumns=[1,4]\nrows=[1,4]\n{}{}", keys(false), units.concat())
}

fn read(text: &str) -> Scenario {
    let faults = Faults::default();
    Scenario::read(&Source::detached("random", text), &Store::default(), &faults)
        .unwrap_or_else(|| panic!("{:?}", faults.into_list()[0].message))
}

/// Tries every path of up to `DEPTH` steps whose earlier steps are legal.
fn try_paths(party: &Party<'_>, path: &mut Vec<Hex>, best: &mut BTreeMap<Hex, Mp>) {
    for (_, next) in party.position.map().neighbours(path.last().copied().unwrap_or(party.start)) {
        path.push(next);
        let ruling = party.judge(path);
        if ruling.is_legal() && next != party.start {
            best.entry(next).and_modify(|cost| *cost = ruling.cost().min(*cost)).or_insert(ruling.cost());
        }
        // The last step of an overrun is judged as its assault, so only the steps before it tell.
        let goes_on = ruling.is_legal() || (party.kind == Kind::Overrun && ruling.bills[0].1.len() + 1 == path.len());
        if goes_on && path.len() < DEPTH {
            try_paths(party, path, best);
        }
        path.pop();
    }
}

fn phases() -> impl Strategy<Value = &'static str> {
    select(vec![
        "axis-movement",
        "axis-movement",
        "soviet-movement",
        "axis-motorized",
        "soviet-motorized",
        "axis-reaction",
        "soviet-reaction",
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1941), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn reach_is_what_brute_force_finds(dice in prop::collection::vec(0..10_000usize, 300), phase in phases()) {
        let text = scenario(&dice, phase);
        let (position, mut scout) = (read(&text).position, Scout::default());
        let ids: Vec<UnitId> = position.units().map(|(id, _)| id).collect();
        for (units, &kind) in [&ids[..1], &ids[1..2], &ids[..2]].into_iter().flat_map(|units| Kind::ALL.iter().map(move |kind| (units, kind))) {
            let Ok(party) = Party::form(&position, units, kind) else { continue };
            let (reach, mut best) = (scout.reach(&party), BTreeMap::new());
            try_paths(&party, &mut Vec::new(), &mut best);
            for &end in reach.ends() {
                let ruling = party.judge(&reach.path(end));
                prop_assert!(ruling.is_legal() && ruling.cost() == end.cost, "{kind} {units:?} {end:?} {ruling:?}\n{text}");
                prop_assert_eq!(reach.end(end.hex), Some(end), "a hex is listed twice");
            }
            for (hex, cost) in best {
                prop_assert!(reach.end(hex).is_some_and(|end| end.cost <= cost), "{kind} {units:?} misses {}\n{text}", position.map().label(hex));
            }
        }
    }

    #[test]
    fn a_written_scenario_reads_back_the_same(dice in prop::collection::vec(0..10_000usize, 300), phase in phases()) {
        let first = read(&scenario(&dice, phase));
        let written = write::scenario(&first, write::Elsewhere::default());
        let second = read(&written);
        prop_assert_eq!(write::scenario(&second, write::Elsewhere::default()), written);
        let (a, b) = (&first.position, &second.position);
        for hex in a.map().hexes() {
            prop_assert_eq!(a.map().tile(hex), b.map().tile(hex));
            prop_assert!(a.map().neighbours(hex).all(|(dir, _)| a.edge(hex, dir) == b.edge(hex, dir)));
            prop_assert!(Side::ALL.iter().all(|&side| a.projectors(hex, side) == b.projectors(hex, side)));
        }
    }
}
