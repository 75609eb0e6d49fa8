//! What keeps a party from a hex.

use super::Reach;
use super::general::{Leeway, search};
use crate::movement::{Code, Judgement, Party};
use crate::{Hex, Mp};

/// The two ways in which a hex can be just out of reach. Either, or both, may be found.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// The way that breaks the fewest rules, with a refusal for each.
    pub blocked: Option<(Vec<Hex>, Judgement)>,
    /// The cheapest way that breaks no rule but costs too much, and the most MP that a unit lacks for it.
    pub too_far: Option<(Vec<Hex>, Judgement, Mp)>,
}

/// Explains why the party cannot end its move in `goal`.
pub fn obstacles(party: &Party<'_>, goal: Hex) -> Obstacles {
    if party.kind.is_one_step() {
        return Obstacles { blocked: Some((vec![goal], party.judge(&[goal]))), too_far: None };
    }
    let way = |any_cost: bool, any_step: bool| {
        let mut reach = Reach::default();
        search(party, Leeway { any_cost, any_step }, Some(goal), &mut reach);
        reach.end(goal).map(|end| reach.path(end))
    };
    let too_far = way(true, false).map(|path| {
        let mut ruling = party.walk(&path, true);
        let lacks = party.members.iter().zip(&ruling.bills);
        let lacks =
            lacks.filter_map(|(member, (_, steps))| Some(steps.last()?.progress.spent.less(member.allowance.points)));
        let short = lacks.max().unwrap_or_default();
        ruling.refusals = party.judge(&path).refusals;
        (path, ruling, short)
    });
    let blocked = way(false, true).or_else(|| too_far.is_none().then(|| way(true, true)).flatten()).map(|path| {
        let mut ruling = party.walk(&path, true);
        ruling.refusals.retain(|refusal| refusal.reason.code() != Code::Allowance);
        (path, ruling)
    });
    Obstacles { blocked: blocked.filter(|(_, ruling)| !ruling.is_legal()), too_far }
}
