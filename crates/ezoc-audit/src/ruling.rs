//! The ruling on one claim: it cannot be judged, it is proved, it is no ordinary move, or it fails.

use std::collections::BTreeMap;

use ezoc_core::search::Scout;
use ezoc_core::{Class, Field, Hex, Map, Position, Stage, Terrain, UnitId};

use crate::appeal::Appeal;
use crate::case::Finding;
use crate::cause::Cause;
use crate::claim::{Claim, Proof};
use crate::grounds::Grounds;
use crate::journey::Journey;
use crate::legs::{LONGEST_RETREAT, Leg};
use crate::lenient::Lenient;
use crate::miss::Miss;
use crate::plan::{Plan, Source};
use crate::replay::Replay;

/// Talk of transport counts from this many steps before a move.
const TALK_BEFORE: usize = 2;
/// The most stacking points that go by air.
const AIRLIFT: u16 = 2;

pub(crate) enum Ruled {
    Proved(Proof),
    Otherwise(Finding),
}

/// A claim, and where the audit stands.
pub(crate) struct Hearing<'a> {
    pub claim: &'a Claim,
    pub open: &'a BTreeMap<UnitId, Journey<'a>>,
    pub plan: &'a Plan,
    pub lenient: &'a Lenient,
    pub segment: usize,
    pub step: usize,
}

fn unpainted(map: &Map, hexes: &[Hex]) -> Vec<Hex> {
    hexes.iter().copied().filter(|&hex| map.tile(hex).unpainted).collect()
}

fn not_judged(cause: Cause) -> Ruled {
    Ruled::Otherwise(Finding::NotJudged(vec![cause]))
}

impl Hearing<'_> {
    /// It may leave the movers where they set out.
    pub fn rule(&self, replay: &mut Replay, scout: &mut Scout) -> Ruled {
        if let Some(cause) = self.why_not_judged(replay.position()) {
            return not_judged(cause);
        }
        if let Some(proof) = self.claim.prove(&mut replay.state, scout) {
            return self.on_painted_ground(proof, replay);
        }
        if let Some(cause) = self.why_no_move(replay.position().map()) {
            return not_judged(cause);
        }
        let causes = self.doubts(replay);
        if !causes.iter().all(Cause::is_a_guess) {
            return Ruled::Otherwise(Finding::NotJudged(causes));
        }
        let hexes = [&[self.claim.origin()], &self.claim.drops[..]].concat();
        Ruled::Otherwise(Finding::Fails { causes, miss: Miss::of(self.claim, &mut replay.state, scout), hexes })
    }

    /// What the player can confirm, for a finding to stand or fall.
    pub fn grounds(&self, finding: &Finding, replay: &Replay) -> Option<Grounds> {
        match finding {
            Finding::Fails { causes, .. } if !causes.is_empty() => {
                let journey = self.journey();
                let last = self.plan.steps[journey.last_leg().step].number;
                self.appeal(replay).grounds(journey.steps_that_bear(self.plan, self.segment), last)
            }
            Finding::NotJudged(causes) => causes.iter().find_map(|cause| match cause {
                Cause::Unpainted(hexes) => Some(Grounds { hexes: hexes.clone(), ..Grounds::default() }),
                _ => None,
            }),
            _ => None,
        }
    }

    fn journey(&self) -> &Journey<'_> {
        &self.open[&self.claim.movers[0].id]
    }

    /// Why no ruling is even tried.
    fn why_not_judged(&self, position: &Position) -> Option<Cause> {
        let claim = self.claim;
        let phase = position.phase();
        let leg = self.journey().first_leg();
        let is_short = claim.distance(position.map()) <= LONGEST_RETREAT;
        if is_short && Stage::of(phase) == Stage::Combat && (leg.fights(phase) || leg.yields) {
            return Some(Cause::Combat);
        }
        if is_short && phase.is_main() && claim.side() != phase.side() && leg.flees_overrun {
            return Some(Cause::Retreat);
        }
        let needed = [Field::Ma, Field::Class].into_iter().chain(claim.overrun.then_some(Field::Attack));
        let missing: Vec<_> =
            needed.filter(|&value| claim.movers.iter().any(|mover| mover.reading.missing.contains(value))).collect();
        if !missing.is_empty() {
            return Some(Cause::Missing(missing));
        }
        let blind = unpainted(position.map(), &[claim.origin(), claim.goal()]);
        (!blind.is_empty()).then_some(Cause::Unpainted(blind))
    }

    /// A way through unpainted hexes proves nothing, but there may be another round them.
    fn on_painted_ground(&self, proof: Proof, replay: &Replay) -> Ruled {
        let map = replay.position().map();
        let blind = unpainted(map, &proof.path);
        let Some(closed) = blind.first().and_then(|_| self.lenient.unpainted_closed()) else {
            return Ruled::Proved(proof);
        };
        let mut state = replay.state.clone();
        state.position_mut().set_map(closed.clone());
        match self.claim.prove(&mut state, &mut Scout::default()) {
            Some(proof) if unpainted(map, &proof.path).is_empty() => Ruled::Proved(proof),
            _ => not_judged(Cause::Unpainted(blind)),
        }
    }

    /// Why drags that fail as a move may be no move at all.
    fn why_no_move(&self, map: &Map) -> Option<Cause> {
        let journey = self.journey();
        let this_phase = &self.plan.segments[self.segment].steps;
        // A unit may also be eliminated between two drags, and come back elsewhere.
        if journey.legs.iter().any(|leg| leg.placed.is_some_and(|step| this_phase.contains(&step))) {
            Some(Cause::Placed)
        } else if self.may_be_transport(map) {
            Some(Cause::Transport)
        } else if journey.legs.iter().any(|leg| leg.drag.vague) {
            Some(Cause::Vague)
        } else {
            self.may_be_escorted().then_some(Cause::Escort)
        }
    }

    fn may_be_transport(&self, map: &Map) -> bool {
        let journey = self.journey();
        let unit = &journey.mover.unit;
        let ends = [self.claim.origin(), self.claim.goal()];
        let steps = journey.first_leg().step.saturating_sub(TALK_BEFORE)..=self.step + 1;
        let is_announced = steps.filter_map(|step| self.plan.steps.get(step)).any(|step| step.cues.transport);
        let is_carried = journey.legs.iter().any(|leg| leg.drag.carried);

        let is_one_leap =
            journey.legs.len() == 1 && unit.class.is_ground() && self.claim.distance(map) > 2 * u32::from(unit.full.ma);
        let is_port = |&hex: &Hex| map.within(hex, 1).any(|near| map.tile(near).terrain == Terrain::Water);
        let could_fly = unit.class == Class::Foot
            && unit.full.stacking <= AIRLIFT
            && ends.iter().all(|&hex| map.tile(hex).settlement.is_some());
        is_announced || is_carried || (is_one_leap && (ends.iter().all(is_port) || could_fly))
    }

    fn may_be_escorted(&self) -> bool {
        let goes_there_too =
            |other: &Journey<'_>| other.mover.unit.blocks() && other.legs.iter().any(|leg| leg.to == self.claim.goal());
        self.journey().mover.unit.class == Class::Supply && self.open.values().any(goes_there_too)
    }

    /// What keeps a move that fails from being illegal.
    fn doubts(&self, replay: &Replay) -> Vec<Cause> {
        let claim = self.claim;
        let map = replay.position().map();
        let appeal = self.appeal(replay);
        if let Some(relief) = appeal.hear() {
            return relief.doubts.iter().map(|&doubt| Cause::of(doubt, &appeal, &relief)).collect();
        }
        // It was left on top of the enemy, as after a failed overrun, and is only being taken off again.
        if replay.position().is_held_by(claim.origin(), claim.side().enemy()) {
            return vec![Cause::Retreat];
        }
        if self.may_go_on_from_before(replay) {
            return vec![Cause::Phase(vec![replay.position().phase()])];
        }
        if self.may_have_lost_a_comrade() {
            return vec![Cause::Guess(Field::Attack)];
        }
        let is_guessed = |value: Field| claim.movers.iter().any(|mover| mover.reading.guessed.contains(value));
        if is_guessed(Field::Side) || is_guessed(Field::Role) {
            return vec![Cause::Guess(Field::Side)];
        }
        // No one eased map suits every rule: a unit that starts in a guessed city may not react, for one.
        if map.is_guessed(claim.origin()) || map.is_guessed(claim.goal()) {
            return vec![Cause::traced(map, claim, &[])];
        }
        Vec::new()
    }

    /// Whether only a guess about the phases parts these drags from the unit's earlier ones.
    fn may_go_on_from_before(&self, replay: &Replay) -> bool {
        let segments = &self.plan.segments[..=self.segment];
        let own = &segments[self.segment];
        for pair in segments.windows(2).rev().take_while(|pair| pair[1].source == Source::Inferred) {
            let earlier = &pair[0];
            let legs = || self.plan.steps[earlier.steps.clone()].iter().flat_map(|step| &step.legs);
            let before = Vec::from_iter(legs().filter(|leg| leg.drag.id == self.claim.movers[0].id));
            if !before.is_empty() && (earlier.phase == own.phase || self.is_legal_as_one_move(&before, replay)) {
                return true;
            }
            // A retreat from an overrun can pass for the enemy's turn, which any other drag of theirs bears out.
            if legs().any(|leg| leg.side() != self.claim.side() && !leg.flees_overrun) {
                return false;
            }
        }
        false
    }

    /// Whether the drags would be legal in this phase as the end of a move that began with `before`.
    fn is_legal_as_one_move(&self, before: &[&Leg], replay: &Replay) -> bool {
        let mover = Journey::starting_with(before[0], replay.position().phase(), false, 0).mover;
        let drops = before.iter().map(|leg| leg.to).chain(self.claim.drops.iter().copied()).collect();
        let whole = Claim { movers: vec![mover], drops, ..self.claim.clone() };
        whole.prove(&mut replay.state.clone(), &mut Scout::default()).is_some()
    }

    /// Whether a unit of an overrunning stack may have been taken off as its loss, before anyone was dragged.
    fn may_have_lost_a_comrade(&self) -> bool {
        let ours = (self.claim.origin(), self.claim.side());
        let first = self.plan.segments[self.segment].steps.start;
        let mut steps = self.plan.steps[first..=self.journey().first_leg().step].iter();
        self.claim.overrun
            && steps.any(|step| step.left.contains(&ours) && step.legs.iter().all(|leg| leg.from != ours.0))
    }

    fn appeal<'a>(&'a self, replay: &'a Replay) -> Appeal<'a> {
        let journey = self.journey();
        let position = replay.position();
        let first = journey.first_leg().step;
        let meanwhile = self.plan.steps[first..=self.step.max(first)].iter().flat_map(|step| &step.legs);
        let timings = if self.claim.overrun {
            journey.overrun_timings(self.claim, self.plan, position.map(), self.step, position.phase())
        } else {
            journey.timings(self.plan, self.segment)
        };
        Appeal {
            replay,
            claim: self.claim,
            lenient: self.lenient,
            timings,
            weather_known: self.plan.weather_at(self.plan.steps[journey.last_leg().step].number).source
                != Source::Inferred,
            enemies_moved: meanwhile.filter(|leg| leg.side() != self.claim.side()).map(|leg| leg.drag.id).collect(),
        }
    }
}
