//! An overrun's odds in words.

use ezoc_core::game::Prospect;
use ezoc_words::{Arg, msg};

use super::Explainer;

parts! {
    /// An overrun's odds, before the die is rolled.
    pub struct Chances {
        /// The stack's attack.
        pub attack: u32,
        /// The target's defense.
        pub defense: u32,
        /// What is added to the die.
        pub modifier: i32,
        /// The result of rolling 1, 2, … 10, such as `S0/1`.
        pub results: Vec<String>,
        /// The chance of success, in percent.
        pub success: u32,
        /// The same in a sentence.
        pub text: String,
    }
}

impl Explainer<'_> {
    pub fn chances(&self, prospect: &Prospect) -> Chances {
        let &Prospect { attack, defense, modifier, column, .. } = prospect;
        let success = prospect.percent(|result| result.success);
        let text = self.words.say(msg!(Chances {
            attack,
            defense,
            column,
            modifier: format!("{modifier:+}"),
            success,
            own: prospect.percent(|result| result.attacker_loses > 0),
            enemy: prospect.percent(|result| result.defender_loses > 0),
            origin: Arg::word(self.origin(prospect.rules.last().copied())),
        }));
        Chances {
            attack,
            defense,
            modifier,
            results: prospect.results.iter().map(ToString::to_string).collect(),
            success,
            text,
        }
    }
}
