//! A denied action, as a refusal in words.

use ezoc_core::Named;
use ezoc_core::game::{Denial, Denied};
use ezoc_words::Message;

use super::{Explainer, Refusal};
use crate::Code;

impl Explainer<'_> {
    pub fn denial(&self, Denied { denial, unit, hex }: Denied) -> Refusal {
        let at = self.label(hex);
        let units = self.position.map(|position| position.names(unit.as_slice())).unwrap_or_default();
        let limit = self.rules.stacking.limit;
        let message = Message::about(denial)
            .with("units", self.words.all_of(&units))
            .with("at", at.clone().unwrap_or_default())
            .with("count", *limit)
            .with("advance", *self.rules.after_combat.advance)
            .with("range", *self.rules.command.range);
        let rule = match denial {
            Denial::Overstacked => Some(limit.rule),
            Denial::LongAdvance => Some(self.rules.after_combat.advance.rule),
            _ => None,
        };
        let origin = self.origin(rule);
        let mut text = self.words.say(message);
        let is_no_rule_of_the_game = matches!(
            denial,
            Denial::GameOver
                | Denial::NeedsReason
                | Denial::NothingToUndo
                | Denial::WeatherFixed
                | Denial::OffMap
                | Denial::FullStrength
                | Denial::NeedsHex
                | Denial::OnMap
                | Denial::MapLacksHex
                | Denial::NoChange
                | Denial::ConversionLimit
        );
        if !is_no_rule_of_the_game {
            text += &format!(" [{}]", self.words.word(origin));
        }
        let code = match denial {
            Denial::AttackPhase | Denial::ActivationPhase | Denial::NotInCombat | Denial::GameOver => Code::WrongPhase,
            Denial::EnemyThere => Code::EnemyOccupied,
            Denial::BrokenPath => Code::NotAdjacent,
            Denial::ClosedHex | Denial::ClosedSide | Denial::InWater => Code::Terrain,
            _ => Code::NotEligible,
        };
        Refusal {
            code,
            reason: denial.name().to_owned(),
            at,
            from: None,
            notes: Vec::new(),
            units,
            by: Vec::new(),
            needed: None,
            left: None,
            rule: None,
            origin,
            text,
        }
    }
}
