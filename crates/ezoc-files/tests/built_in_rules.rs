//! What the compiler cannot ask of the built-in rule sets.

use ezoc_core::rules::Feature;
use ezoc_core::{Named, Weather};
use ezoc_files::built_in_rules;

#[test]
fn the_chart_prices_every_feature_in_every_weather() {
    let rules = built_in_rules("chart").unwrap();
    for &feature in Feature::ALL {
        for &weather in Weather::ALL {
            let is_priced = rules.terrain().iter().any(|line| line.feature == feature && line.costs[weather].is_some());
            assert!(is_priced, "{feature} has no cost in {weather}");
        }
    }
}
