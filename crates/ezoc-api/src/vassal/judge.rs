//! Walks a log phase by phase, gathers each unit's drags into one move, and has each move ruled on.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::game::{Clock, Effect};
use ezoc_core::movement::Progress;
use ezoc_core::rules::Profile;
use ezoc_core::{Change, Hex, Mark, Named, Sky, Stage, UnitId};
use ezoc_files::spreadsheet::counters::Column;
use ezoc_files::{Arg, msg};

use super::claim::{Claim, Mover, Route};
use super::doubt::{Allowances, Script};
use super::phases::{Leg, Plan, is_main};
use super::replay::Replay;
use super::{Audit, AuditedMove};
use crate::{Kind, Phase, Picture, Status};

/// The most drags of one move between which a change of phase is tried.
const MOST_CUTS: usize = 16;

/// One unit's drags in one phase.
pub(super) struct Journey<'a> {
    /// Each with the index of its step.
    pub legs: Vec<(usize, &'a Leg)>,
    /// Where it goes on from: its start, or the hex that it last overran.
    pub mover: Mover,
    /// How many legs that accounts for, and the path through them.
    pub done: usize,
    pub path: Vec<Hex>,
}

impl Journey<'_> {
    /// Its hex just before a step, and its next drop.
    fn at(&self, step: usize) -> (Hex, Option<Hex>) {
        let next = self.legs.partition_point(|&(own, _)| own < step);
        (
            next.checked_sub(1).map_or(self.legs[0].1.from, |last| self.legs[last].1.to),
            self.legs.get(next).map(|(_, leg)| leg.to),
        )
    }
}

pub(super) struct Judge<'a> {
    pub replay: Replay,
    pub plan: &'a Plan,
    pub allowances: Allowances,
    /// The moves of this phase that have no verdict yet.
    pub open: BTreeMap<UnitId, Journey<'a>>,
    /// Each verdict, with its picture if it is a fault and pictures are wanted.
    pub moves: Vec<(AuditedMove, Option<Picture>)>,
    pub pictures_left: usize,
    pub remarks: Vec<String>,
    /// The step in hand.
    pub step: usize,
    attacks_known: bool,
}

impl<'a> Judge<'a> {
    pub fn run(replay: Replay, plan: &'a Plan, request: &Audit, pictures_left: usize) -> Self {
        let (allowances, open, moves, remarks) = Default::default();
        let mut judge =
            Self { replay, plan, allowances, open, moves, pictures_left, remarks, step: 0, attacks_known: false };
        for beats in plan.beats.chunk_by(|a, b| a.segment == b.segment) {
            let steps = judge.step..judge.step + beats.len();
            judge.begin_phase(steps.clone());
            for (step, beat) in steps.clone().zip(beats) {
                judge.step = step;
                let sky = Sky {
                    weather: plan.weather_at(beat.number).0,
                    storm: request.storm,
                    lingering_mud: request.lingering_mud || plan.follows_mud(beat.number),
                };
                judge.replay.board.change(Change::Sky(sky));
                let phase = judge.phase();
                let taken: BTreeSet<_> = beat
                    .left
                    .iter()
                    .filter(|&&(_, side)| is_main(phase) && side != phase.side())
                    .map(|&(hex, _)| hex)
                    .collect();
                taken.into_iter().for_each(|target| judge.overrun(target, step));
                judge.replay.advance(step + 1);
                for &(id, hex) in &beat.placed {
                    let mut ruled = judge.blank(id, [step; 2], None, &[hex]);
                    ruled.because(super::Verdict::NotJudged, msg!("cause-placement"), &judge.replay.board);
                    judge.moves.push((ruled, None));
                }
                for leg in &beat.legs {
                    let ended = judge
                        .open
                        .get(&leg.drag.id)
                        .is_some_and(|journey| journey.legs.last().is_some_and(|&(last, _)| last == step));
                    // A stack put down on the enemy waits for its overrun to be played out.
                    if ended && !judge.replay.board.position().is_held_by(leg.to, leg.drag.unit.side.enemy()) {
                        judge.settle(leg.drag.id);
                    }
                }
            }
            judge.end_phase(steps.clone());
            judge.note_strays(steps.clone());
            judge.step = steps.end;
        }
        judge.moves.sort_by_key(|(ruled, _)| ruled.steps[1]);
        judge
    }

    pub fn phase(&self) -> Phase {
        self.replay.board.position().phase()
    }

    fn begin_phase(&mut self, steps: std::ops::Range<usize>) {
        let segment = self.plan.beats[steps.start].segment;
        let phase = self.plan.segments[segment].phase;
        let new_turn = segment == 0 || self.phase() >= phase;
        if new_turn {
            std::mem::take(&mut self.replay.activated).into_iter().for_each(|id| self.replay.restore(id));
            let _ = self.replay.board.table().apply(Effect::Clock(Clock::default()));
        }
        let board = &mut self.replay.board;
        board.change(Change::Phase(phase));
        for (id, hex, craft) in
            Vec::from_iter(board.position().units().map(|(id, unit)| (id, unit.hex, !unit.class.is_ground())))
        {
            board.change(Change::Began(id, hex));
            board.conduct(id, |conduct| {
                conduct.spent = !new_turn && ((conduct.moving.is_some() && craft) || conduct.spent)
            });
            board.conduct(id, |conduct| conduct.moving = None);
        }
        self.attacks_known = Stage::of(phase) == Stage::Reaction && self.replay.knows(Mark::Defender);
        for (step, leg) in steps.flat_map(|step| self.plan.beats[step].legs.iter().map(move |leg| (step, leg))) {
            let (drag, mut unit) = (&leg.drag, leg.drag.unit.clone());
            let marked = drag.unsure.has(Status::Activated) && phase == Phase::SovietMovement;
            let (mut unsure, inferred) = (drag.unsure, self.replay.activated.contains(&drag.id));
            unit.status.set(Status::Activated, marked || inferred);
            unsure.set(Status::Activated, marked && !inferred);
            unit.began = unit.hex;
            let mover = Mover { id: drag.id, unit, progress: None, reading: drag.reading.clone(), unsure };
            self.open
                .entry(drag.id)
                .or_insert(Journey { legs: Vec::new(), mover, done: 0, path: Vec::new() })
                .legs
                .push((step, leg));
        }
    }

    fn end_phase(&mut self, steps: std::ops::Range<usize>) {
        let targets: BTreeSet<_> = self.open.values().map(|journey| journey.at(steps.end).0).collect();
        let phase = self.phase();
        targets.into_iter().filter(|_| is_main(phase)).for_each(|target| self.overrun(target, steps.end));
        while let Some(&id) = self.open.keys().next() {
            self.settle(id);
        }
        if Stage::of(phase) == Stage::Reaction {
            Vec::from_iter(self.replay.board.position().marked(Mark::Defender))
                .into_iter()
                .for_each(|hex| self.replay.remark(hex));
        }
        let (board, beats) = (&self.replay.board, &self.plan.beats[steps]);
        let (limit, entered) = (
            board.position().rules().stacking.limit,
            beats.iter().flat_map(|beat| &beat.legs).map(|leg| (leg.to, leg.drag.unit.side)),
        );
        for (hex, side) in entered.collect::<BTreeSet<_>>() {
            if let points = board.position().stacking(hex, side)
                && points > *limit
            {
                let (origin, step) =
                    (Arg::word(board.explainer().origin(Some(limit.rule))), beats[beats.len() - 1].number);
                self.remarks.push(board.words().say(msg!(
                    "audit-overstacked",
                    step = step,
                    hex = board.label(hex),
                    points = points,
                    limit = *limit,
                    origin = origin
                )));
            }
        }
    }

    /// Rules on the stack that takes an enemy's hex, just before the step in which the enemy leaves it.
    fn overrun(&mut self, target: Hex, step: usize) {
        let (position, side) = (self.replay.board.position(), self.phase().side());
        let able = |journey: &&Journey<'_>| {
            let (unit, reading) = (&journey.mover.unit, &journey.mover.reading);
            unit.side == side
                && unit.hex != Some(target)
                && (reading.doubts(Column::Class)
                    || position.rules().overrun.units.matches(Profile::of(unit, position.sky().weather)))
        };
        let able: Vec<_> =
            self.open.values().filter(able).filter(|_| position.is_held_by(target, side.enemy())).collect();
        let on_top = |journey: &&&Journey<'_>| journey.at(step).0 == target;
        let poised = |journey: &&&Journey<'_>| {
            position.map().distance(journey.at(step).0, target) == 1 && journey.at(step).1 == Some(target)
        };
        let enters = |journey: &&&Journey<'_>| journey.legs.iter().find(|&&(own, _)| own >= step).map(|&(own, _)| own);
        let Some(leader) = able.iter().find(on_top).or_else(|| able.iter().filter(poised).min_by_key(enters)) else {
            return;
        };
        // Whoever stands with them may have been dragged straight on, through the target.
        let stack = able.iter().filter(|other| {
            other.at(step).0 == leader.at(step).0 && (other.mover.unit.hex == leader.mover.unit.hex || on_top(other))
        });
        let ids: Vec<_> = stack.map(|journey| journey.mover.id).collect();
        let mut drops: Vec<_> =
            leader.legs[leader.done..].iter().take_while(|&&(own, _)| own < step).map(|(_, leg)| leg.to).collect();
        drops.extend((drops.last() != Some(&target)).then_some(target));
        let claim = Claim {
            movers: ids.iter().map(|id| self.open[id].mover.clone()).collect(),
            drops,
            overrun: true,
            attacks_known: false,
        };
        let Some(route) = self.rule(&claim) else { return };
        for (id, steps) in &route.ruling.bills {
            let Some(journey) = self.open.get_mut(id) else { continue };
            let spent = steps.last().map(|step| step.progress.spent).unwrap_or_default();
            (journey.mover.unit.hex, journey.mover.progress) =
                (Some(target), Some(Progress { spent, stepped: true, ..Progress::START }));
            let next = journey.legs.partition_point(|&(own, _)| own < step);
            journey.done = next + usize::from(journey.at(step).1 == Some(target));
            journey.path.extend(&route.path);
            if journey.done == journey.legs.len() {
                self.accept(*id, &claim, &route);
            }
        }
    }

    /// Rules on what is left of a unit's move.
    fn settle(&mut self, id: UnitId) {
        let journey = &self.open[&id];
        let drops: Vec<_> = journey.legs[journey.done..].iter().map(|(_, leg)| leg.to).collect();
        let claim =
            Claim { movers: vec![journey.mover.clone()], drops, overrun: false, attacks_known: self.attacks_known };
        if claim.goal() == claim.origin() {
            return self.close_in_place(id);
        }
        if let Some(route) = self.rule(&claim) {
            self.open.entry(id).and_modify(|journey| journey.path.extend(&route.path));
            self.accept(id, &claim, &route);
        }
    }

    /// Counts a legal move against the limits of its phase and turn.
    pub fn remember(&mut self, id: UnitId, route: &Route) {
        let (board, kind) = (&mut self.replay.board, route.ruling.kind);
        board.conduct(id, |conduct| conduct.moving = Some((kind, Progress::START)));
        if kind == Kind::Rail {
            let (unit, mut clock) = (board.position().unit(id).clone(), board.table().history.clock());
            clock.rail_used[unit.side.index()] += u32::from(unit.values().stacking.max(1));
            let _ = board.table().apply(Effect::Clock(clock));
        }
        if route.activated {
            self.replay.activated.insert(id);
            self.replay.restore(id);
        }
    }

    /// The other ways to share a unit's drags out among phases.
    pub fn scripts(&self, claim: &Claim) -> Vec<Script> {
        let (journey, now, beats) = (&self.open[&claim.movers[0].id], self.phase(), &self.plan.beats);
        let (legs, side) = (&journey.legs[journey.done..], journey.mover.unit.side);
        let suits = |phase: Phase, &(step, leg): &(usize, &Leg)| {
            beats[step].possible.has(phase)
                && if Stage::of(phase) == Stage::Combat { leg.fights(phase) } else { phase.side() == side }
        };
        let phases = |run: &[(usize, &Leg)]| {
            Vec::from_iter(Phase::ALL.iter().copied().filter(|&phase| run.iter().all(|leg| suits(phase, leg))))
        };
        if claim.overrun {
            // An advance after combat is one hex long.
            let advanced = legs.iter().any(|(_, leg)| {
                leg.to == claim.goal() && self.replay.board.position().map().distance(leg.from, leg.to) == 1
            });
            let phases = beats[self.step]
                .possible
                .iter()
                .filter(|&phase| phase != now && phase.side() == side && (advanced || is_main(phase)));
            return phases.map(|phase| vec![(phase, 0..claim.drops.len())]).collect();
        }
        // Activations and the like rest on the phases of other drags in this turn.
        let (segment, torn) = (beats[self.step].segment, |beat: &&super::phases::Beat| {
            beat.possible.iter().filter(|&phase| is_main(phase) && phase.side() == side).count() > 1
        });
        let unsettled = beats
            .iter()
            .filter(|beat| (segment.saturating_sub(3)..=segment).contains(&beat.segment) && !beat.legs.is_empty())
            .any(|beat| torn(&beat));
        let mut scripts: Vec<_> = phases(legs)
            .into_iter()
            .filter(|&phase| phase != now || unsettled)
            .map(|phase| vec![(phase, 0..legs.len())])
            .collect();
        for cut in (1..legs.len()).rev().take(MOST_CUTS) {
            let pairs = phases(&legs[..cut])
                .into_iter()
                .flat_map(|first| phases(&legs[cut..]).into_iter().map(move |second| (first, second)));
            // If the enemy may have had their turn in between, the second run can be in any phase.
            let between = beats[legs[cut - 1].0..legs[cut].0].iter().filter(|beat| !beat.legs.is_empty());
            let new_turn =
                between.flat_map(|beat| beat.possible.iter()).any(|phase| is_main(phase) && phase.side() != side);
            scripts.extend(
                pairs
                    .filter(|(first, second)| new_turn || first < second)
                    .map(|(first, second)| vec![(first, 0..cut), (second, cut..legs.len())]),
            );
        }
        scripts.sort_by_key(|script| script.iter().any(|(phase, _)| Stage::of(*phase) == Stage::Combat));
        scripts
    }
}
