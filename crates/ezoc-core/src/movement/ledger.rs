//! Where a step writes its charges and refusals. A check keeps them all; a search only counts.

use super::{Code, Reason, Refusal};
use crate::Mp;
use crate::rules::{Feature, RuleId};

/// What a charge is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Feature(Feature),
    /// The rest of the off-route cost of the hex in which the unit leaves a link.
    TurnOff,
    Zone,
    LeaveZone,
    Overrun,
    /// A step by rail or water.
    Step,
    Interdiction,
    Ferry,
    GreenMinimum,
    WholeAllowance,
    SovietWoods,
    /// The zone point paid for the hex that an overrun attacks from, given back.
    ZoneRefund,
}

impl Item {
    /// Whether the charge is taken off the cost.
    pub const fn is_saving(self) -> bool {
        matches!(self, Self::Feature(Feature::RailWoodsSaving) | Self::SovietWoods | Self::ZoneRefund)
    }
}

/// One line of a bill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charge {
    pub item: Item,
    pub points: Mp,
    pub rule: Option<RuleId>,
}

pub(crate) trait Ledger {
    /// Whether charges are kept, and so worth spelling out.
    const ITEMISES: bool;

    fn refuse(&mut self, refusal: Refusal);

    fn write(&mut self, _charge: Charge) {}

    /// Records a figure that the outcome rests on, though it is no line of the bill.
    fn consult(&mut self, _rule: RuleId) {}

    /// Writes a charge, unless it is nothing, and returns its points.
    fn charge(&mut self, item: Item, points: Mp, rule: RuleId) -> Mp {
        if points > Mp::ZERO {
            self.write(Charge { item, points, rule: Some(rule) });
        }
        points
    }
}

/// Counts refusals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Refusals other than for lack of MP, weighted so that a zone is the likeliest thing to blame.
    pub faults: u32,
    pub short: bool,
}

impl Ledger for Tally {
    const ITEMISES: bool = false;

    fn refuse(&mut self, refusal: Refusal) {
        match refusal.reason.code() {
            Code::Allowance => self.short = true,
            Code::ZocStart | Code::ZocEntry | Code::ZocStop | Code::ZocToZoc => self.faults += 1,
            Code::EnemyOccupied => self.faults += 5,
            // A cut is met on the way in and on the way out, and still explains more than a way round it.
            _ if refusal.reason == Reason::TrackCut => self.faults += 1,
            _ => self.faults += 3,
        }
    }
}

/// Keeps everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub charges: Vec<Charge>,
    pub refusals: Vec<Refusal>,
    pub rules: Vec<RuleId>,
}

impl Ledger for Account {
    const ITEMISES: bool = true;

    fn refuse(&mut self, refusal: Refusal) {
        self.rules.extend(refusal.rule);
        self.refusals.push(refusal);
    }

    fn write(&mut self, charge: Charge) {
        self.rules.extend(charge.rule);
        self.charges.push(charge);
    }

    fn consult(&mut self, rule: RuleId) {
        self.rules.push(rule);
    }
}

/// Passes refusals on but leaves charges off the bill, noting their figures if `consults`.
pub(crate) struct OffBill<'a, L> {
    pub ledger: &'a mut L,
    pub consults: bool,
}

impl<L: Ledger> Ledger for OffBill<'_, L> {
    const ITEMISES: bool = L::ITEMISES;

    fn refuse(&mut self, refusal: Refusal) {
        self.ledger.refuse(refusal);
    }

    fn write(&mut self, charge: Charge) {
        if let Some(rule) = charge.rule.filter(|_| self.consults) {
            self.ledger.consult(rule);
        }
    }
}
