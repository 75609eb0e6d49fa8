//! What a log says that some units did, and the search for a legal way to have done it.

use std::rc::Rc;

use enumset::EnumSet;
use ezoc_core::game::{Denied, GameState, UnitHistory};
use ezoc_core::movement::{Judgement, Kind};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Hex, Map, Mark, Side, Stage, Status, Unit, UnitId};

use crate::reading::Reading;

/// With more drops than this, no way is looked for through each of them.
const MOST_STOPS: usize = 49;

#[derive(Clone)]
pub(crate) struct Mover {
    pub id: UnitId,
    /// As it was when it set out, in the hex where this claim starts.
    pub unit: Unit,
    /// Blank, unless it goes on after an overrun.
    pub history: UnitHistory,
    pub reading: Rc<Reading>,
    /// Its markers that are guesses, or may be another unit's.
    pub unsure: EnumSet<Status>,
}

#[derive(Clone)]
pub(crate) struct Claim {
    pub movers: Vec<Mover>,
    /// Where they were put down, in order. Never empty.
    pub drops: Vec<Hex>,
    /// The last drop is the target of an overrun.
    pub overrun: bool,
    /// The log has markers on the hexes under attack.
    pub attacks_known: bool,
}

/// A legal way to have done what is claimed.
pub(crate) struct Proof {
    pub path: Vec<Hex>,
    pub judgement: Judgement,
    /// The units had to be activated for it.
    pub activated: bool,
    /// What is wrong with the drops, if they are a path and not this one.
    pub slip: Option<Judgement>,
}

/// Why the units cannot even set out: the enemy holds their hex, or they cannot be activated.
pub(crate) struct Unstaged(pub Option<Denied>);

impl Claim {
    pub fn ids(&self) -> Vec<UnitId> {
        self.movers.iter().map(|mover| mover.id).collect()
    }

    pub fn side(&self) -> Side {
        self.movers[0].unit.side
    }

    pub fn origin(&self) -> Hex {
        self.movers[0].unit.hex.unwrap_or_default()
    }

    pub fn goal(&self) -> Hex {
        self.drops[self.drops.len() - 1]
    }

    pub fn distance(&self, map: &Map) -> u32 {
        map.distance(self.origin(), self.goal())
    }

    /// Whether the drops are a path, hex by hex.
    pub fn is_hex_by_hex(&self, map: &Map) -> bool {
        let froms = [self.origin()].into_iter().chain(self.drops.iter().copied());
        froms.zip(&self.drops).all(|(from, &to)| map.direction(from, to).is_some())
    }

    /// Puts the units back where they set out, and tells whether they had to be activated.
    pub fn stage(&self, state: &mut GameState) -> Result<bool, Unstaged> {
        for mover in &self.movers {
            state.put_back(mover.id, mover.unit.clone(), mover.history).map_err(|_| Unstaged(None))?;
        }
        if Stage::of(state.position().phase()) == Stage::Reaction && !self.attacks_known {
            self.suppose_attacks(state);
        }
        state.activate_as_needed(&self.ids()).map_err(|denied| Unstaged(Some(denied)))
    }

    /// With no markers to go by, every hex that faces the enemy may be under attack, except the movers' own.
    fn suppose_attacks(&self, state: &mut GameState) {
        let position = state.position();
        let side = position.phase().side();
        let held = position.deployed(side).map(|(.., hex)| hex);
        for hex in Vec::from_iter(held.filter(|&hex| position.is_next_to(hex, side.enemy()))) {
            state.position_mut().set(Change::Mark(hex, Mark::Defender, hex != self.origin()));
        }
    }

    /// The path shown if that is legal; failing that one through the drops; failing that any to the last.
    pub fn prove(&self, state: &mut GameState, scout: &mut Scout) -> Option<Proof> {
        let activated = self.stage(state).ok()?;
        let ids = self.ids();
        let is_path = self.is_hex_by_hex(state.position().map());
        let mut kinds = state.kinds(&ids, None);
        kinds.retain(|&kind| (kind == Kind::Overrun) == self.overrun);
        let legal = |kind: Kind, path: Vec<Hex>| {
            let judgement = state.judge(&ids, &path, Some(kind));
            judgement.is_legal().then_some(Proof { path, judgement, activated, slip: None })
        };
        let mut through =
            |stops: &[Hex]| kinds.iter().find_map(|&kind| legal(kind, join(state, scout, &ids, kind, stops)?));

        if is_path && let Some(proof) = kinds.iter().find_map(|&kind| legal(kind, self.drops.clone())) {
            return Some(proof);
        }
        if !self.overrun
            && (2..=MOST_STOPS).contains(&self.drops.len())
            && let Some(proof) = through(&self.drops)
        {
            return Some(proof);
        }
        let proof = through(&[self.goal()])?;
        Some(Proof { slip: (is_path && !self.overrun).then(|| state.judge(&ids, &self.drops, None)), ..proof })
    }
}

/// The cheapest way from each stop to the next.
fn join(state: &GameState, scout: &mut Scout, ids: &[UnitId], kind: Kind, stops: &[Hex]) -> Option<Vec<Hex>> {
    let mut party = state.party(ids, kind).ok()?;
    let mut path = Vec::new();
    for &stop in stops {
        let reach = scout.reach(&party);
        let leg = reach.path(reach.end(stop)?);
        let bills = party.judge(&leg).bills;
        for (member, (_, steps)) in party.members.iter_mut().zip(bills) {
            member.progress = steps.last().map_or(member.progress, |step| step.progress);
        }
        party.start = stop;
        path.extend(leg);
    }
    Some(path)
}
