//! An overrun's odds in words.

use ezoc_core::game::{Modifier, Prospect};
use ezoc_words::{Arg, Message, msg};

use super::Explainer;
use crate::Origin;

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
        /// The odds and each modifier in words, to look the result up on the player's own card.
        pub for_card: Vec<String>,
        /// Whether the player should be asked for the result: the table is a stand-in, and they have not chosen it.
        pub needs_result: bool,
        /// Whether some defenders are untried. The figures then count only the others.
        pub untried: bool,
    }
}

impl Explainer<'_> {
    pub fn chances(&self, prospect: &Prospect) -> Chances {
        let &Prospect { attack, defense, modifier, column, .. } = prospect;
        let success = prospect.percent(|result| result.success);
        let text = self.words.say(if prospect.untried {
            msg!(ChancesUntried { attack, defense })
        } else {
            msg!(Chances {
                attack,
                defense,
                column,
                modifier: format!("{modifier:+}"),
                success,
                own: prospect.percent(|result| result.attacker_loses > 0),
                enemy: prospect.percent(|result| result.defender_loses > 0),
                origin: Arg::word(prospect.origin),
            })
        });
        Chances {
            attack,
            defense,
            modifier,
            results: prospect.results.iter().map(ToString::to_string).collect(),
            success,
            text,
            for_card: self.for_card(prospect).into_iter().map(|message| self.words.say(message)).collect(),
            needs_result: prospect.origin == Origin::StandIn && !*self.rules.switches.stand_in_overruns,
            untried: prospect.untried,
        }
    }

    fn for_card(&self, prospect: &Prospect) -> Vec<Message> {
        let &Prospect { attack, defense, modifier, .. } = prospect;
        if prospect.untried {
            return vec![msg!(ChancesUntried { attack, defense })];
        }
        let mut messages = vec![match attack.checked_div(defense) {
            Some(ratio) => msg!(ChancesOdds { attack, defense, ratio }),
            None => msg!(ChancesUndefended { attack }),
        }];
        let modifiers = Vec::from_iter(prospect.modifiers.iter().map(|&modifier| self.modifier(modifier)));
        messages.push(if modifiers.is_empty() {
            msg!(ChancesNoModifier)
        } else {
            msg!(ChancesModifiers { modifiers: modifiers.join(", "), total: format!("{modifier:+}") })
        });
        if let Some(position) = self.position.filter(|_| !prospect.at_risk.is_empty()) {
            let origin = Arg::word(self.origin(Some(self.rules.overrun.failure_costs_step.rule)));
            messages.push(msg!(ChancesAtRisk { units: self.words.any_of(position.names(&prospect.at_risk)), origin }));
        }
        messages
    }

    fn modifier(&self, modifier: Modifier) -> String {
        let figure = modifier.figure(self.rules);
        let origin = Arg::word(self.origin(Some(figure.rule)));
        self.words.say(msg!(ChancesModifier { by: format!("{:+}", *figure), modifier: Arg::word(modifier), origin }))
    }
}
