//! The limits that the turn so far puts on a move: one move a phase, rail capacity and stacking.

use std::collections::BTreeMap;

use super::GameState;
use crate::movement::{Detail, Formed, Judgement, Kind, Party, Progress, Reason, Refusal, judge_any};
use crate::rules::{Cited, Profile};
use crate::{Hex, Side, Stage, UnitId};

/// A hex that holds more than it may when the phase ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overstack {
    pub hex: Hex,
    pub points: u32,
    pub limit: Cited<u32>,
}

impl GameState {
    /// A party for a move or its next leg, or every reason against it.
    pub fn party(&self, units: &[UnitId], kind: Kind) -> Formed<'_> {
        if !self.is_game() {
            return Party::form(&self.position, units, kind);
        }
        let progress = |id: UnitId| self.history_of(id).moving.map_or(Progress::START, |so_far| so_far.progress);
        let party = Party::resume(&self.position, units, kind, progress)?;
        let mut refusals = self.turn_refusals(units, kind);
        let fresh = self.yet_to_move(units);
        if !fresh.is_empty() {
            let bound = fresh.iter().filter(|&&id| self.heeds_non_op_hqs(id));
            let starts: Vec<_> = bound.filter_map(|&id| self.position.unit(id).began).collect();
            refusals.extend(self.non_op_limit(party.side, &starts));
            if Stage::of(self.position.phase()) == Stage::Reaction {
                refusals.extend(self.reaction_limit(party.side, &fresh));
            }
        }
        if refusals.is_empty() { Ok(party) } else { Err(refusals) }
    }

    /// The kind asked for, or every kind that these units might use in this phase.
    pub fn kinds(&self, units: &[UnitId], asked: Option<Kind>) -> Vec<Kind> {
        match asked {
            Some(kind) => vec![kind],
            None => Kind::candidates(self.position.unit(units[0]).class, self.position.phase()),
        }
    }

    /// The ruling on a path, by the kind asked for, or else the one that makes it legal or comes nearest.
    pub fn judge(&self, units: &[UnitId], path: &[Hex], kind: Option<Kind>) -> Judgement {
        judge_any(&self.kinds(units, kind), |kind| self.party(units, kind), path)
    }

    /// What the turn so far has against a kind of move, wherever it starts.
    pub fn turn_refusals(&self, units: &[UnitId], kind: Kind) -> Vec<Refusal> {
        let mut refusals = Vec::new();
        if !self.is_game() {
            return refusals;
        }
        if let Some(&defender) = self.retreating().first() {
            return vec![Refusal::new(Reason::RetreatFirst).with(Detail::Unit(defender, 0))];
        }
        for &id in units {
            refusals.extend(self.has_moved(id, kind).map(|reason| Refusal::new(reason).binding(id, None)));
        }
        let leader = self.position.unit(units[0]);
        if kind == Kind::Overrun && units.iter().any(|&id| self.position.unit(id).began != leader.began) {
            refusals.push(Refusal::new(Reason::BeganApart));
        }
        if kind == Kind::Rail
            && let Some(left) = self.rail_left(leader.side)
            && self.rail_points(units) > left
        {
            refusals.push(Refusal::new(Reason::RailCapacity).with(Detail::Count(left)));
        }
        refusals
    }

    fn yet_to_move(&self, units: &[UnitId]) -> Vec<UnitId> {
        units.iter().copied().filter(|&id| self.history_of(id).moving.is_none()).collect()
    }

    /// The kind that a move is remembered as, so that overruns and ordinary steps can alternate.
    pub(super) fn remembered(&self, kind: Kind) -> Kind {
        Kind::of_stage(Stage::of(self.position.phase())).filter(|_| kind == Kind::Overrun).unwrap_or(kind)
    }

    fn has_moved(&self, id: UnitId, kind: Kind) -> Option<Reason> {
        let history = self.history_of(id);
        if history.done || self.clock.over {
            Some(Reason::AlreadyMoved)
        } else if history.moved_this_turn {
            Some(Reason::MovedThisTurn)
        } else if history.moving.is_some_and(|so_far| so_far.kind != self.remembered(kind)) {
            Some(Reason::OtherKind)
        } else {
            None
        }
    }

    /// A train or a flotilla moves in one of its side's two phases, not both.
    pub fn moves_once_a_turn(&self, id: UnitId) -> bool {
        !self.position.unit(id).class.is_ground()
    }

    /// What a rail move takes of the capacity. A unit that is under way has paid.
    pub(super) fn rail_points(&self, units: &[UnitId]) -> u32 {
        self.yet_to_move(units).iter().map(|&id| u32::from(self.position.unit(id).values().stacking.max(1))).sum()
    }

    /// The rail capacity that a side has left this turn; `None` if it has no limit.
    pub fn rail_left(&self, side: Side) -> Option<u32> {
        let rail = &self.position.rules().rail;
        let full = self.schedule.rail_capacity[side]?;
        let is_wintry = side == Side::Axis && rail.winter.contains(self.position.weather());
        let capacity = if is_wintry { rail.axis_winter_capacity.of_count(full) } else { full };
        Some(capacity.saturating_sub(self.clock.rail_used[side]))
    }

    /// Whether a unit has any step left to take in this phase.
    pub fn can_move(&self, id: UnitId) -> bool {
        let map = self.position.map();
        let mut parties = self.kinds(&[id], None).into_iter().filter_map(|kind| self.party(&[id], kind).ok());
        parties.any(|party| map.neighbours(party.start).any(|(_, to)| party.judge(&[to]).is_legal()))
    }

    /// Whether a hex holds too much of a side's, once these units are in it as well.
    pub fn overstack(&self, hex: Hex, side: Side, arriving: &[UnitId]) -> Option<Overstack> {
        let newcomers = arriving.iter().map(|&id| self.position.unit(id)).filter(|unit| unit.hex != Some(hex));
        let added: u32 = newcomers.map(|unit| u32::from(unit.values().stacking)).sum();
        let points = self.position.stacking(hex, side) + added;
        let limit = self.position.rules().stacking.limit;
        (points > *limit && points > *limit + self.extra_in_attack(hex, side, arriving)).then_some(Overstack {
            hex,
            points,
            limit,
        })
    }

    /// The points of the one unit that may exceed the limit beside a declared attack. It has to be within the
    /// limit when the combat phase ends, so in that phase it counts.
    fn extra_in_attack(&self, hex: Hex, side: Side, arriving: &[UnitId]) -> u32 {
        let position = &self.position;
        let phase = position.phase();
        if side != phase.attacker() || Stage::of(phase) == Stage::Combat || !self.is_by_an_attack(hex) {
            return 0;
        }
        let may_exceed = &position.rules().stacking.one_more_in_attack;
        let units = position.stack(hex).chain(arriving.iter().copied()).map(|id| position.unit(id));
        let spared =
            units.filter(|unit| unit.side == side && may_exceed.matches(Profile::of(unit, position.weather())));
        spared.map(|unit| u32::from(unit.values().stacking)).max().unwrap_or(0)
    }

    /// The hexes that hold too much, each with one of its units.
    pub fn overstacked(&self) -> Vec<(UnitId, Hex)> {
        let mut found = Vec::new();
        for (id, unit) in self.position.units() {
            if let Some(hex) = unit.hex
                && self.position.stack(hex).next() == Some(id)
                && self.overstack(hex, unit.side, &[]).is_some()
            {
                found.push((id, hex));
            }
        }
        found
    }

    /// For each hex, the stacks there that could overrun something, largest first.
    pub fn overrunning_stacks(&self, side: Side) -> Vec<Vec<Vec<UnitId>>> {
        let mut able = BTreeMap::<Hex, Vec<UnitId>>::new();
        for (id, unit, hex) in self.position.deployed(side) {
            if self.position.rules().may_overrun(unit, self.position.weather()) {
                able.entry(hex).or_default().push(id);
            }
        }
        able.into_values().map(stacks_among).collect()
    }
}

/// The whole stack, and every choice among its first few units: the choices double with each.
fn stacks_among(units: Vec<UnitId>) -> Vec<Vec<UnitId>> {
    const MOST_CHOSEN_FROM: usize = 6;
    let few = &units[..units.len().min(MOST_CHOSEN_FROM)];
    let mut stacks = Vec::new();
    for mask in 1..1 << few.len() {
        stacks.push(Vec::from_iter((0..few.len()).filter(|at| mask >> at & 1 == 1).map(|at| few[at])));
    }
    if units.len() > MOST_CHOSEN_FROM {
        stacks.push(units);
    }
    stacks.sort_by_key(|stack| std::cmp::Reverse(stack.len()));
    stacks
}
