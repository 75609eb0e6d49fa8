//! Walks a log phase by phase, gathers each unit's drags into one move, and has each move ruled on.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::game::GameState;
use ezoc_core::movement::Kind;
use ezoc_core::search::Scout;
use ezoc_core::{Change, Hex, Mark, Phase, Stage, Status, UnitId};

use crate::case::{Case, Crowding, Dragged, Finding, LegalMove};
use crate::cause::Cause;
use crate::claim::{Claim, Proof};
use crate::journey::Journey;
use crate::lenient::Lenient;
use crate::plan::{Plan, Segment};
use crate::replay::Replay;
use crate::ruling::{Hearing, Ruled};

pub trait Listener {
    /// Is given each case with the game as it was judged, which is the time to word or draw it.
    fn hear(&mut self, case: &Case, state: &GameState);

    /// Whether to work out what the verdict on a move rests on, which is slow.
    fn wants_grounds(&self, piece: &Dragged) -> bool;
}

/// Rules on every move of a log, and leaves `replay` at its end.
pub fn judge(replay: &mut Replay, plan: &Plan, listener: &mut dyn Listener) -> Vec<Crowding> {
    let lenient = Lenient::new(replay.position());
    let mut judge = Judge {
        replay,
        plan,
        listener,
        lenient,
        scout: Scout::default(),
        open: BTreeMap::new(),
        segment: 0,
        step: 0,
        attacks_known: false,
    };
    let mut crowdings = Vec::new();
    for (at, segment) in plan.segments.iter().enumerate() {
        judge.segment = at;
        judge.begin_phase(segment);
        for step in segment.steps.clone() {
            judge.play(step);
        }
        judge.end_phase(segment);
        judge.report_strays(segment);
        crowdings.extend(judge.crowdings(segment));
    }
    crowdings
}

struct Judge<'a> {
    replay: &'a mut Replay,
    plan: &'a Plan,
    listener: &'a mut dyn Listener,
    lenient: Lenient,
    scout: Scout,
    /// The moves of this phase that have no verdict yet.
    open: BTreeMap<UnitId, Journey<'a>>,
    /// The segment and the step in hand.
    segment: usize,
    step: usize,
    attacks_known: bool,
}

impl Judge<'_> {
    fn phase(&self) -> Phase {
        self.replay.position().phase()
    }

    fn is_activated(&self, id: UnitId) -> bool {
        self.replay.position().unit(id).status.contains(Status::Activated)
    }

    fn begin_phase(&mut self, segment: &Segment) {
        if self.segment == 0 {
            self.replay.state.position_mut().set(Change::Phase(segment.phase));
        } else {
            self.replay.skip_to(segment.phase);
        }
        self.attacks_known = Stage::of(segment.phase) == Stage::Reaction && self.replay.knows(Mark::Defender);
        for leg in self.plan.steps[segment.steps.clone()].iter().flat_map(|step| &step.legs) {
            let is_activated = self.is_activated(leg.drag.id);
            let attack = self.replay.position().unit(leg.drag.id).full.attack;
            let journey = self
                .open
                .entry(leg.drag.id)
                .or_insert_with(|| Journey::starting_with(leg, segment.phase, is_activated, attack));
            journey.legs.push(leg);
        }
    }

    fn follow_weather(&mut self, at: usize) {
        let turn_weather = self.plan.weather_at(self.plan.steps[at].number).turn_weather;
        self.replay.state.position_mut().set(Change::TurnWeather(turn_weather));
    }

    fn play(&mut self, at: usize) {
        let step = &self.plan.steps[at];
        self.step = at;
        self.follow_weather(at);

        let given_up = step.left.iter().filter(|&&(_, side)| side != self.phase().side());
        for target in BTreeSet::from_iter(given_up.map(|&(hex, _)| hex)) {
            self.overrun(target, at);
        }
        self.replay.advance(at);
        for &(id, hex) in &step.placed {
            let placed = Dragged { steps: [step.number; 2], from: None, drops: vec![hex], ..self.blank(id) };
            self.report(vec![placed], Finding::NotJudged(vec![Cause::Placement]));
        }
        for leg in &step.legs {
            let has_ended = self.open.get(&leg.drag.id).is_some_and(|journey| journey.last_leg().step == at);
            // A stack put down on the enemy waits for its overrun to be played out.
            if has_ended && !self.replay.position().is_held_by(leg.to, leg.side().enemy()) {
                self.settle(leg.drag.id);
            }
        }
    }

    fn end_phase(&mut self, segment: &Segment) {
        for target in BTreeSet::from_iter(self.open.values().map(|journey| journey.last_leg().to)) {
            self.overrun(target, segment.steps.end);
        }
        while let Some(&id) = self.open.keys().next() {
            self.settle(id);
        }
        if Stage::of(segment.phase) == Stage::Reaction {
            // The attacks that were only supposed go.
            for hex in Vec::from_iter(self.replay.position().marked(Mark::Defender)) {
                self.replay.remark(hex);
            }
        }
    }

    fn crowdings(&self, segment: &Segment) -> Vec<Crowding> {
        let step = self.plan.steps[self.step].number;
        let legs = self.plan.steps[segment.steps.clone()].iter().flat_map(|step| &step.legs);
        let entered: BTreeSet<_> = legs.map(|leg| (leg.to, leg.side())).collect();
        let overstacks = entered.into_iter().filter_map(|(hex, side)| self.replay.state.overstack(hex, side, &[]));
        overstacks.map(|overstack| Crowding { step, overstack }).collect()
    }

    /// Rules on the stack that takes an enemy's hex, just before the step in which the enemy leaves it.
    fn overrun(&mut self, target: Hex, step: usize) {
        let Some(claim) = self.overrun_claim(target, step) else { return };
        let Some(proof) = self.rule(&claim) else { return };
        for id in claim.ids() {
            let Some(journey) = self.open.get_mut(&id) else { continue };
            let enters_next = journey.next_leg(step).is_some_and(|leg| leg.to == target);
            journey.done = journey.legs_before(step) + usize::from(enters_next);
            journey.mover.unit.hex = Some(target);
            journey.mover.history = self.replay.state.history_of(id);
            journey.path.extend(&proof.path);
            if journey.rest().is_empty() {
                self.accept(id, &claim, &proof);
            }
        }
    }

    fn overrun_claim(&self, target: Hex, step: usize) -> Option<Claim> {
        let position = self.replay.position();
        let side = self.phase().side();
        if !self.phase().is_main() || !position.is_held_by(target, side.enemy()) {
            return None;
        }
        let able = || self.open.values().filter(|journey| journey.could_overrun(target, position));
        let is_on_top = |journey: &Journey<'_>| journey.hex_before(step) == target;
        let enters_at = |journey: &Journey<'_>| journey.enters_from_beside(target, step, position.map());
        let first_to_enter =
            || able().filter(|journey| enters_at(journey).is_some()).min_by_key(|journey| enters_at(journey));
        let leader = able().find(|journey| is_on_top(journey)).or_else(first_to_enter)?;
        // Whoever stands with them may have been dragged straight on, through the target.
        let goes_along = |other: &&Journey<'_>| {
            other.hex_before(step) == leader.hex_before(step)
                && (other.mover.unit.hex == leader.mover.unit.hex || is_on_top(other))
        };
        let mut drops: Vec<_> = leader.rest().iter().take_while(|leg| leg.step < step).map(|leg| leg.to).collect();
        if drops.last() != Some(&target) {
            drops.push(target);
        }
        let movers = able().filter(goes_along).map(|journey| journey.mover.clone()).collect();
        Some(Claim { movers, drops, overrun: true, attacks_known: false })
    }

    /// Rules on what is left of a unit's move.
    fn settle(&mut self, id: UnitId) {
        let journey = &self.open[&id];
        let drops = journey.rest().iter().map(|leg| leg.to).collect();
        let claim =
            Claim { movers: vec![journey.mover.clone()], drops, overrun: false, attacks_known: self.attacks_known };
        if claim.goal() == claim.origin() {
            self.close_in_place(id);
        } else if let Some(proof) = self.rule(&claim) {
            self.open.entry(id).and_modify(|journey| journey.path.extend(&proof.path));
            self.accept(id, &claim, &proof);
        }
    }

    /// The legal way, which is counted against the limits of the turn. With none, the movers get their verdict.
    fn rule(&mut self, claim: &Claim) -> Option<Proof> {
        let ids = claim.ids();
        // A move is judged in the weather of its last drag, however late it is settled.
        self.follow_weather(self.open[&ids[0]].last_leg().step);
        let were_activated: Vec<_> = ids.iter().map(|&id| self.is_activated(id)).collect();
        let hearing = Hearing {
            claim,
            open: &self.open,
            plan: self.plan,
            lenient: &self.lenient,
            segment: self.segment,
            step: self.step,
        };
        let proof = match hearing.rule(self.replay, &mut self.scout) {
            Ruled::Proved(proof) => {
                self.replay.state.count_move(&ids, &proof.judgement);
                Some(proof)
            }
            Ruled::Otherwise(finding) => {
                let pieces = Vec::from_iter(ids.iter().filter_map(|&id| self.dragged(id)));
                let is_wanted = pieces.iter().any(|piece| self.listener.wants_grounds(piece));
                let grounds = is_wanted.then(|| hearing.grounds(&finding, self.replay)).flatten();
                self.listener.hear(&Case { pieces, phase: self.phase(), finding, grounds }, &self.replay.state);
                for id in &ids {
                    self.open.remove(id);
                }
                None
            }
        };
        for (&id, was_activated) in ids.iter().zip(were_activated) {
            let is_activated = was_activated || proof.as_ref().is_some_and(|proof| proof.activated);
            self.replay.state.position_mut().set(Change::Status(id, Status::Activated, is_activated));
            self.replay.restore(id);
        }
        proof
    }

    /// Reports a legal move, whose whole path is in its journey.
    fn accept(&mut self, id: UnitId, claim: &Claim, proof: &Proof) {
        let journey = &self.open[&id];
        let map = self.replay.position().map();
        let beside = proof.path.iter().flat_map(|&hex| map.within(hex, 1)).flat_map(|hex| self.replay.readings(hex));
        let legal = LegalMove {
            kind: if journey.has_overrun() { Kind::Overrun } else { proof.judgement.kind },
            cost: proof.judgement.cost(),
            path: journey.path.clone(),
            rules: proof.judgement.rules.clone(),
            misses_drops: !claim.overrun && claim.drops.iter().any(|hex| !proof.path.contains(hex)),
            activated: proof.activated,
            attacks_supposed: Stage::of(self.phase()) == Stage::Reaction && !claim.attacks_known,
            passes_unknown: beside.filter(|piece| piece.unknown).map(|piece| piece.name.clone()).collect(),
            slip: proof.slip.clone(),
        };
        let pieces = Vec::from_iter(self.close(id));
        self.report(pieces, Finding::Legal(legal));
    }

    /// A unit that ends where it began has not moved, unless an overrun took it there.
    fn close_in_place(&mut self, id: UnitId) {
        let journey = &self.open[&id];
        let overrun = journey.mover.history.moving.map(|so_far| LegalMove {
            kind: Kind::Overrun,
            cost: so_far.progress.spent,
            path: journey.path.clone(),
            rules: Vec::new(),
            misses_drops: false,
            activated: false,
            attacks_supposed: false,
            passes_unknown: BTreeSet::new(),
            slip: None,
        });
        let pieces = Vec::from_iter(self.close(id));
        if let Some(legal) = overrun {
            self.report(pieces, Finding::Legal(legal));
        }
    }

    /// Takes a unit's journey off the open list, to be reported.
    fn close(&mut self, id: UnitId) -> Option<Dragged> {
        let dragged = self.dragged(id);
        self.open.remove(&id);
        dragged
    }

    fn dragged(&self, id: UnitId) -> Option<Dragged> {
        let journey = self.open.get(&id)?;
        Some(Dragged {
            steps: [journey.first_leg(), journey.last_leg()].map(|leg| self.plan.steps[leg.step].number),
            from: Some(journey.first_leg().from),
            drops: journey.legs.iter().map(|leg| leg.to).collect(),
            ..self.blank(id)
        })
    }

    fn blank(&self, id: UnitId) -> Dragged {
        Dragged {
            unit: Some(id),
            name: self.replay.position().name(id),
            vassal_id: self.replay.sightings.pieces[id.index()].vassal_id.clone(),
            steps: [0; 2],
            from: None,
            drops: Vec::new(),
        }
    }

    /// The moves of the pieces that the spreadsheet does not explain.
    fn report_strays(&mut self, segment: &Segment) {
        let mut pieces = BTreeMap::new();
        for at in segment.steps.clone() {
            let number = self.plan.steps[at].number;
            for stray in &self.replay.sightings.steps[at].strays {
                let dragged = pieces.entry(stray.vassal_id.clone()).or_insert_with(|| Dragged {
                    unit: None,
                    name: stray.name.clone(),
                    vassal_id: stray.vassal_id.clone(),
                    steps: [number; 2],
                    from: Some(stray.from),
                    drops: Vec::new(),
                });
                dragged.steps[1] = number;
                dragged.drops.push(stray.to);
            }
        }
        for dragged in pieces.into_values() {
            self.report(vec![dragged], Finding::NotJudged(vec![Cause::Unlisted]));
        }
    }

    fn report(&mut self, pieces: Vec<Dragged>, finding: Finding) {
        let case = Case { pieces, phase: self.phase(), finding, grounds: None };
        self.listener.hear(&case, &self.replay.state);
    }
}
