//! The itemised cost of a path.

use ezoc_core::Named;
use ezoc_core::movement::{self, Item, Judgement, Party};
use ezoc_files::msg;

use super::{Entitlement, Explainer};
use crate::report::Report;
use crate::words::Words;
use crate::{Mp, Origin};

parts! {
    /// What one unit pays for a path.
    pub struct Bill {
        /// The unit and its allowance.
        #[serde(flatten)]
        pub entitlement: Entitlement,
        /// Its steps, up to the first that is refused.
        pub steps: Vec<BillStep>,
    }

    /// What one step costs.
    pub struct BillStep {
        /// The hex entered.
        pub hex: String,
        /// The MP spent on the move so far.
        pub total: Mp,
        /// What they are spent on in this step.
        pub charges: Vec<Charge>,
        /// The charges in words, with their origins.
        pub text: String,
    }

    /// One line of a step's cost.
    pub struct Charge {
        /// A row of the terrain table, or a word such as `zone` or `turn-off`.
        pub item: String,
        /// How many MP.
        pub cost: Mp,
        /// Whether they are taken off the step's cost.
        pub saving: bool,
        /// Where the figure comes from.
        pub origin: Origin,
    }
}

impl Explainer<'_> {
    pub fn bills(&self, party: &Party<'_>, ruling: &Judgement) -> Vec<Bill> {
        let bills = self.entitlements(party).into_iter().zip(&ruling.bills).map(|(entitlement, (_, steps))| {
            let steps = steps.iter().map(|step| {
                let (charges, terms): (Vec<_>, Vec<_>) = step.charges.iter().map(|charge| self.charge(charge)).unzip();
                let text = terms.join(" ").trim_start_matches("+ ").to_owned();
                BillStep { hex: party.position.map().label(step.hex), total: step.progress.spent, charges, text }
            });
            Bill { entitlement, steps: steps.collect() }
        });
        bills.collect()
    }

    fn charge(&self, charge: &movement::Charge) -> (Charge, String) {
        let (noun, item) = match charge.item {
            Item::Feature(feature) => ("feature", feature.name()),
            Item::TurnOff => ("item", "turn-off"),
            Item::Zone => ("item", "zone"),
            Item::LeaveZone => ("item", "leave-zone"),
            Item::Overrun => ("item", "overrun"),
            Item::Step => ("item", "step"),
            Item::Interdiction => ("item", "interdiction"),
            Item::GreenMinimum => ("item", "green-minimum"),
            Item::WholeAllowance => ("item", "whole-allowance"),
            Item::SovietWoods => ("item", "soviet-woods"),
            Item::ZoneRefund => ("item", "zone-refund"),
        };
        let (words, origin, saving) = (self.words, self.origin(charge.rule), charge.item.is_saving());
        let text = format!(
            "{} {} {} [{}]",
            if saving { '-' } else { '+' },
            words.mp(charge.points),
            words.term(noun, item),
            words.word(origin)
        );
        (Charge { item: item.to_owned(), cost: charge.points, saving, origin }, text)
    }
}

impl Report {
    /// Each unit's sum and steps. Units that pay alike share one table.
    pub fn bills(&mut self, bills: &[Bill], words: Words) -> &mut Self {
        let width = bills.iter().map(|bill| bill.entitlement.unit.chars().count()).max().unwrap_or(0);
        for alike in bills.chunk_by(|a, b| a.steps == b.steps) {
            self.gap();
            for Bill { entitlement, .. } in alike {
                self.item(&format!("{:width$}  ", entitlement.unit), &entitlement.sum);
            }
            let row = |step: &BillStep| {
                vec![
                    step.hex.clone(),
                    format!("{:>8}", words.say(msg!("points", points = step.total))),
                    step.text.clone(),
                ]
            };
            self.table("  ", &alike[0].steps.iter().map(row).collect::<Vec<_>>());
        }
        self
    }
}
