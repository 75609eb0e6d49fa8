//! A game keeps the rules that it began under. Its record holds every figure that there then was, and the
//! figures added since are set here so as to change nothing.

use ezoc_core::rules::{Origin, Rules};

/// From this format on, `overrun.retreat = 0` leaves the defenders in their hex. Before, it eliminated them.
const DEFENDERS_STAY: u32 = 2;

const BEFORE_FORMAT_3: [([&str; 2], &str); 14] = [
    (["movement", "no-motorized-phase"], "none"),
    (["movement", "lapse-with-turn"], "none"),
    (["movement", "garrisons-released"], "false"),
    (["overrun", "failure-costs-step"], "none"),
    (["overrun-die", "hill-adds-to-woods"], "true"),
    (["rail", "conversion-joins-up"], "false"),
    (["interdiction", "bars-rail-start"], "false"),
    (["interdiction", "roads-lose-rates"], "true"),
    (["interdiction", "lapses"], "false"),
    (["stacking", "one-more-in-attack"], "none"),
    (["after-combat", "obeys-map"], "false"),
    (["command", "non-op-spares"], "none"),
    (["supply", "swamp-shortens"], "false"),
    (["supply", "exempt"], "none"),
];

pub(super) fn of_format(format: u32, held: &Rules) -> Rules {
    let mut rules = held.clone();
    rules.no_retreat_eliminates = format < DEFENDERS_STAY && *held.overrun.retreat == 0;
    for (key, text) in BEFORE_FORMAT_3 {
        // Only a rule set that is already at its limit of figures could refuse one.
        let _ = rules.set(&key, text, Origin::Reading);
    }
    rules
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_figure_is_one_that_the_rules_have() {
        let rules = of_format(1, &crate::built_in_rules("second-edition").unwrap());
        for (key, text) in BEFORE_FORMAT_3 {
            assert_eq!(rules.entry(rules.find(&key.join(".")).unwrap()).text, text);
        }
    }
}
