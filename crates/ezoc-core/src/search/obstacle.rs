//! What keeps a party from a hex. Nearby, every way is weighed. Further off, the quick search finds how near the
//! party can legally come, and a search that heads for the hex finds what stops it there.

use super::Scout;
use super::general::{Leeway, TooFar, best_with, head_for};
use crate::movement::{Code, Judgement, Party};
use crate::{Hex, Mp};

/// A way that breaks no rule, but costs too much.
#[derive(Clone, Debug)]
pub struct LongWay {
    pub path: Vec<Hex>,
    pub judgement: Judgement,
    /// The most MP that a unit lacks for it.
    pub short: Mp,
    /// False for a far hex, if the party is one that the quick search does not serve.
    pub is_cheapest: bool,
}

/// The two ways in which a hex can be just out of reach. Either, or both, may be found.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// The way that breaks the fewest rules, or to a far hex few, with a refusal for each.
    pub blocked: Option<(Vec<Hex>, Judgement)>,
    pub too_far: Option<LongWay>,
}

fn long_way(party: &Party<'_>, path: Vec<Hex>, is_cheapest: bool) -> LongWay {
    let mut judgement = party.walk(&path, true);
    let bills = party.members.iter().zip(&judgement.bills);
    let lacks =
        bills.filter_map(|(member, (_, steps))| Some(steps.last()?.progress.spent.less(member.allowance.points)));
    let short = lacks.max().unwrap_or_default();
    judgement.refusals = party.judge(&path).refusals;
    LongWay { path, judgement, short, is_cheapest }
}

/// `None` if the path breaks no rule but the allowance.
fn blocked_way(party: &Party<'_>, path: &[Hex]) -> Option<(Vec<Hex>, Judgement)> {
    let mut judgement = party.walk(path, true);
    judgement.refusals.retain(|refusal| refusal.reason.code() != Code::Allowance);
    (!judgement.is_legal()).then(|| (path.to_vec(), judgement))
}

/// The one way that best explains a hex that is too far for every way to be weighed.
fn far_off(party: &Party<'_>, scout: &mut Scout, goal: Hex) -> Obstacles {
    let guide = scout.guide(party, goal);
    if guide.is_exact && guide.path.last() == Some(&goal) {
        return Obstacles { blocked: None, too_far: Some(long_way(party, guide.path, true)) };
    }
    let Some(path) = head_for(party, &guide.path, goal) else { return Obstacles::default() };
    match blocked_way(party, &path) {
        None => Obstacles { blocked: None, too_far: Some(long_way(party, path, false)) },
        blocked if guide.is_exact => Obstacles { blocked, too_far: None },
        // Some longer way may break no rule, so the lack of MP is named too.
        Some(_) => Obstacles { blocked: Some((path.clone(), party.walk(&path, true))), too_far: None },
    }
}

fn at_any_cost(party: &Party<'_>, goal: Hex, is_explained: bool) -> Result<Obstacles, TooFar> {
    if let Some(path) = best_with(party, Leeway { any_cost: true, any_step: false }, goal)? {
        return Ok(Obstacles { blocked: None, too_far: Some(long_way(party, path, true)) });
    }
    if is_explained {
        return Ok(Obstacles::default());
    }
    let path = best_with(party, Leeway { any_cost: true, any_step: true }, goal)?;
    Ok(Obstacles { blocked: path.and_then(|path| blocked_way(party, &path)), too_far: None })
}

/// Explains why the party cannot end its move in `goal`.
pub fn obstacles(party: &Party<'_>, scout: &mut Scout, goal: Hex) -> Obstacles {
    if party.kind.is_one_step() {
        return Obstacles { blocked: Some((vec![goal], party.judge(&[goal]))), too_far: None };
    }
    let affordable = best_with(party, Leeway { any_cost: false, any_step: true }, goal).unwrap_or_default();
    let mut found = at_any_cost(party, goal, affordable.is_some()).unwrap_or_else(|TooFar| far_off(party, scout, goal));
    if let Some(path) = affordable {
        found.blocked = blocked_way(party, &path);
    }
    found
}
