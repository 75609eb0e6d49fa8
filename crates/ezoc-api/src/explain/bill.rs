//! The itemised cost of a path.

use ezoc_core::movement::{self, Item, Member, StepBill};
use ezoc_core::questions::Ruling;
use ezoc_core::{Named, UnitId};
use ezoc_words::{Message, msg};

use super::{Entitlement, Explainer};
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
    pub fn bills(&self, ruling: &Ruling) -> Vec<Bill> {
        let bill = |(member, (_, steps)): (&Member, &(UnitId, Vec<StepBill>))| Bill {
            entitlement: self.entitlement(member, ruling.judgement.kind),
            steps: steps.iter().map(|step| self.bill_step(step)).collect(),
        };
        ruling.members.iter().zip(&ruling.judgement.bills).map(bill).collect()
    }

    fn bill_step(&self, step: &StepBill) -> BillStep {
        let (charges, terms): (Vec<_>, Vec<_>) = step.charges.iter().map(|charge| self.charge(charge)).unzip();
        let text = terms.join(" ").trim_start_matches("+ ").to_owned();
        BillStep { hex: self.label(Some(step.hex)).unwrap_or_default(), total: step.progress.spent, charges, text }
    }

    fn charge(&self, charge: &movement::Charge) -> (Charge, String) {
        let (item, message) = match charge.item {
            Item::Feature(feature) => (feature.name(), Message::about(feature)),
            Item::TurnOff => ("turn-off", msg!(ItemTurnOff)),
            Item::Zone => ("zone", msg!(ItemZone)),
            Item::LeaveZone => ("leave-zone", msg!(ItemLeaveZone)),
            Item::Overrun => ("overrun", msg!(ItemOverrun)),
            Item::Step => ("step", msg!(ItemStep)),
            Item::Interdiction => ("interdiction", msg!(ItemInterdiction)),
            Item::Ferry => ("ferry", msg!(ItemFerry)),
            Item::GreenMinimum => ("green-minimum", msg!(ItemGreenMinimum)),
            Item::WholeAllowance => ("whole-allowance", msg!(ItemWholeAllowance)),
            Item::SovietWoods => ("soviet-woods", msg!(ItemSovietWoods)),
            Item::ZoneRefund => ("zone-refund", msg!(ItemZoneRefund)),
        };
        let words = self.words;
        let origin = self.origin(charge.rule);
        let saving = charge.item.is_saving();
        let text = format!(
            "{} {} {} [{}]",
            if saving { '-' } else { '+' },
            words.mp(charge.points),
            words.say(message),
            words.word(origin)
        );
        (Charge { item: item.to_owned(), cost: charge.points, saving, origin }, text)
    }
}
