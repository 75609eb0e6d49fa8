//! Judging a path, step by step, with a bill.

use super::ledger::Account;
use super::{Charge, Code, Formed, Kind, Party, Progress, Reason, Refusal};
use crate::rules::RuleId;
use crate::{Hex, Mp, UnitId};

/// What one unit pays for one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepBill {
    pub hex: Hex,
    pub charges: Vec<Charge>,
    /// The unit's move after this step.
    pub progress: Progress,
}

/// The ruling on a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub kind: Kind,
    /// Each unit's steps, up to the first that is refused.
    pub bills: Vec<(UnitId, Vec<StepBill>)>,
    /// The reasons that bar the units from the kind; failing those, the reasons at the first step refused.
    pub refusals: Vec<Refusal>,
    /// The figures that the ruling rests on.
    pub rules: Vec<RuleId>,
}

impl Judgement {
    pub fn of(kind: Kind, formed: Formed<'_>, path: &[Hex]) -> Self {
        match formed {
            Ok(party) => party.judge(path),
            Err(refusals) => Self {
                kind,
                bills: Vec::new(),
                rules: refusals.iter().filter_map(|refusal| refusal.rule).collect(),
                refusals,
            },
        }
    }

    pub fn is_legal(&self) -> bool {
        self.refusals.is_empty()
    }

    /// The most that any unit has spent by the last step billed.
    pub fn cost(&self) -> Mp {
        self.bills.iter().filter_map(|(_, steps)| Some(steps.last()?.progress.spent)).max().unwrap_or_default()
    }

    /// How near the move came to being legal; higher is nearer.
    fn nearness(&self) -> impl Ord + use<> {
        // A kind whose route or target is absent was probably not what the player meant.
        let beside_the_point = |refusal: &Refusal| {
            matches!(
                refusal.reason,
                Reason::NoTarget | Reason::NotZoneToZone | Reason::SecondStep | Reason::NoRoad | Reason::NoRail
            )
        };
        let steps = self.bills.first().map(|(_, steps)| steps.len());
        (steps.is_some() && !self.refusals.iter().any(beside_the_point), steps, !self.meets_enemy())
    }

    fn meets_enemy(&self) -> bool {
        self.refusals.iter().any(|refusal| refusal.reason.code() == Code::EnemyOccupied)
    }
}

impl Party<'_> {
    /// Judges a path, which leaves out the start hex.
    pub fn judge(&self, path: &[Hex]) -> Judgement {
        self.walk(path, false)
    }

    /// With `press_on`, the walk goes on past refused steps and gathers the reasons at all of them.
    pub(crate) fn walk(&self, path: &[Hex], press_on: bool) -> Judgement {
        let mut ruling = Judgement {
            kind: self.kind,
            bills: self.members.iter().map(|member| (member.id, Vec::new())).collect(),
            refusals: Vec::new(),
            rules: self.members.iter().flat_map(|member| member.allowance.rules.iter().copied()).collect(),
        };
        let mut from = self.start;
        for (index, &to) in path.iter().enumerate() {
            let assault = self.kind == Kind::Overrun && index + 1 == path.len();
            let mut settle = |account: Account, unit: Option<UnitId>| {
                ruling.refusals.extend(account.refusals.iter().map(|&refusal| Refusal {
                    unit,
                    from: Some(from),
                    at: Some(to),
                    ..refusal
                }));
                ruling.rules.extend(account.rules);
                account.charges
            };
            if assault {
                let mut account = Account::default();
                self.assault(from, to, &mut account);
                settle(account, None);
            }
            for (member, (_, steps)) in self.members.iter().zip(&mut ruling.bills) {
                let before = steps.last().map_or(member.progress, |step| step.progress);
                let mut account = Account::default();
                let progress = self.step(member, before, from, to, assault, &mut account);
                steps.push(StepBill { hex: to, charges: settle(account, Some(member.id)), progress });
            }
            if !ruling.is_legal() && !press_on {
                for (_, steps) in ruling.bills.iter_mut() {
                    steps.truncate(index);
                }
                break;
            }
            from = to;
        }
        ruling.rules.sort();
        ruling.rules.dedup();
        ruling
    }

    /// The figures behind the cost of a step, whatever the rest of the move.
    pub fn figures_for(&self, from: Hex, to: Hex) -> Vec<RuleId> {
        let mut account = Account::default();
        for member in self.pace_setters() {
            self.step(member, Progress::START, from, to, false, &mut account);
        }
        account.rules
    }
}

/// The first of `kinds` under which the path is legal, or else the nearest miss.
pub fn judge_any<'a>(kinds: &[Kind], form: impl Fn(Kind) -> Formed<'a>, path: &[Hex]) -> Judgement {
    let judge = |kind: Kind| Judgement::of(kind, form(kind), path);
    let mut nearest = judge(kinds.first().copied().unwrap_or(Kind::Regular));
    for &kind in kinds.iter().skip(1) {
        if nearest.is_legal() {
            break;
        }
        let ruling = judge(kind);
        // A stack that gathered on the way and goes for the enemy meant to overrun.
        let meant = nearest.meets_enemy() && ruling.refusals.iter().all(|refusal| refusal.reason == Reason::BeganApart);
        if ruling.is_legal() || meant || ruling.nearness() > nearest.nearness() {
            nearest = ruling;
        }
    }
    nearest
}
