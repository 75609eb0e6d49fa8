//! What stops a move that fails, and how near it came.

use ezoc_core::game::{Denied, Foresight, GameState};
use ezoc_core::movement::{Code, Kind};
use ezoc_core::questions::{Barred, Finding, Ruling, Why, best_way};
use ezoc_core::search::Scout;
use ezoc_core::{Hex, Link, Outlook};

use crate::claim::{Claim, Unstaged};
use crate::vicinity;

pub enum Miss {
    /// The units could not set out from this hex, perhaps for want of an activation.
    Unstaged { origin: Hex, denied: Option<Denied> },
    /// They were put down hex by hex: the ruling on that path, and what else would get there.
    Path { ruling: Box<Ruling>, asked: Option<Kind>, why: Why },
    /// Only their destination is known. `long_ways` says why road and rail would not do either.
    Destination { why: Why, long_ways: Vec<Barred> },
}

impl Miss {
    /// Leaves the units where they set out, as the answer speaks of them there.
    pub(crate) fn of(claim: &Claim, state: &mut GameState, scout: &mut Scout) -> Self {
        if let Err(Unstaged(denied)) = claim.stage(state) {
            return Self::Unstaged { origin: claim.origin(), denied };
        }
        let ids = claim.ids();
        let kind = if claim.overrun { Kind::Overrun } else { state.kinds(&ids, None)[0] };
        let foresight = Foresight::standing_still(Some(Outlook::calm(state.position().weather())));
        let ask = |state: GameState| Why::new(&state, scout, &ids, claim.goal(), Some(kind), foresight);
        let why = vicinity::ask(claim, state, ask, hexes_of);
        if claim.is_hex_by_hex(state.position().map()) {
            let asked = claim.overrun.then_some(kind);
            return Self::Path { ruling: Box::new(Ruling::new(state, &ids, &claim.drops, asked)), asked, why };
        }
        let is_too_far = matches!(&why.finding, Finding::Barred(barred)
            if barred.refusals.iter().any(|refusal| refusal.reason.code() == Code::Allowance));
        let long_ways = if kind == Kind::Regular && is_too_far { long_ways(claim, state, scout) } else { Vec::new() };
        Self::Destination { why, long_ways }
    }

    /// The path that the refusals are about.
    pub fn path(&self) -> &[Hex] {
        match self {
            Self::Unstaged { .. } => &[],
            Self::Path { ruling, .. } | Self::Destination { why: Why { finding: Finding::Open(ruling), .. }, .. } => {
                &ruling.path
            }
            Self::Destination { why: Why { finding: Finding::Barred(barred), .. }, .. } => &barred.path,
        }
    }
}

/// Every hex that an answer speaks of.
fn hexes_of(why: &Why) -> Vec<Hex> {
    let mut hexes = match &why.finding {
        Finding::Open(ruling) => ruling.path.clone(),
        Finding::Barred(barred) => {
            barred.detour.iter().flat_map(|detour| &detour.path).chain(&barred.path).copied().collect()
        }
    };
    hexes.extend(why.alternatives.iter().flat_map(|alternative| &alternative.way.path));
    hexes
}

/// A long drag from track to track, or from road to road, was probably meant to follow it.
fn long_ways(claim: &Claim, state: &GameState, scout: &mut Scout) -> Vec<Barred> {
    let map = state.position().map();
    let ids = claim.ids();
    let mut found = Vec::new();
    for kind in [Kind::Rail, Kind::Strategic] {
        let serves = |link: Link| (link == Link::Rail) == (kind == Kind::Rail);
        let is_served = |hex: Hex| map.neighbours(hex).any(|(dir, _)| map.edge(hex, dir).links.iter().any(serves));
        if is_served(claim.origin())
            && is_served(claim.goal())
            && best_way(state, scout, &ids, claim.goal(), Some(kind)).is_none()
        {
            found.push(Barred::new(state, scout, &ids, claim.goal(), Some(kind)));
        }
    }
    found
}
