//! The files built into ezoc.

/// Each rule set's name and text. The first is the default.
pub const BUILT_IN_RULES: [(&str, &str); 3] = [
    ("chart", include_str!("../rules/chart.toml")),
    ("errata", include_str!("../rules/errata.toml")),
    ("second-edition", include_str!("../rules/second-edition.toml")),
];

pub const BUILT_IN_SCENARIOS: [&str; 5] = ["demo", "kiev", "crimea", "rostov", "front"];

macro_rules! scenario_files {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../scenarios/", $name)))),+] };
}

pub(crate) fn scenario_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = scenario_files!(
        "demo.toml",
        "kiev.toml",
        "kiev.map.toml",
        "kiev.units.csv",
        "crimea.toml",
        "crimea.map.toml",
        "crimea.units.csv",
        "rostov.toml",
        "rostov.map.toml",
        "rostov.units.csv",
        "front.toml",
        "front.map.toml",
        "front.units.csv"
    );
    files.into_iter()
}

/// The name and text of each file of a built-in scenario, its own first.
pub fn built_in_files(scenario: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    scenario_files()
        .filter(move |(name, _)| name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case(scenario)))
}
