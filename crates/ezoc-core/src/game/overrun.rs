//! An overrun from the roll to the advance.

use super::play::Play;
use super::{Denial, Denied, GameState, MoveSoFar, Outcome, Prospect, Resolve, Roll, UnitHistory};
use crate::movement::{Kind, Odds, Progress, Tally, Traveller};
use crate::rules::{Column, OverrunResult, Profile, Row};
use crate::{Hex, Position, Status, UnitId};

/// The paths double with each step, so house rules cannot ask for more.
const MAX_RETREAT: u32 = 8;

/// How an overrun came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assault {
    pub result: OverrunResult,
    /// The defenders that its losses leave alive.
    pub survivors: Vec<UnitId>,
    /// Untried defenders proved too strong for any roll.
    pub too_weak: bool,
}

impl Assault {
    /// `position` is that before any loss is taken.
    pub fn new(position: &Position, defenders: &[UnitId], result: OverrunResult, first_losses: &[UnitId]) -> Self {
        let lost = steps_lost(position, defenders, result.defender_loses, first_losses);
        let survivors = defenders.iter().copied().filter(|&id| steps_left(position, id, &lost) > 0).collect();
        Self { result, survivors, too_weak: false }
    }
}

fn steps_left(position: &Position, id: UnitId, lost: &[UnitId]) -> usize {
    position.unit(id).steps_left().max(1).saturating_sub(lost.iter().filter(|&&loser| loser == id).count())
}

/// The unit that each step falls on: one named for it, or else the one with most steps left.
fn steps_lost(position: &Position, units: &[UnitId], steps: u8, named: &[UnitId]) -> Vec<UnitId> {
    let mut lost = Vec::new();
    let mut named = named.iter().copied();
    for _ in 0..steps {
        let alive: Vec<_> = units.iter().copied().filter(|&id| steps_left(position, id, &lost) > 0).collect();
        let strongest = alive.iter().rev().copied().max_by_key(|&id| steps_left(position, id, &lost));
        lost.extend(named.find(|id| alive.contains(id)).or(strongest));
    }
    lost
}

impl GameState {
    /// Every path by which an overrun unit may retreat.
    pub fn retreats(&self, id: UnitId) -> Vec<Vec<Hex>> {
        let position = &self.position;
        let unit = position.unit(id);
        let Some(start) = unit.hex else { return Vec::new() };
        let traveller = Traveller::new(position, unit, Kind::plain_for(unit.class));
        let enemy = unit.side.enemy();
        let is_safe = |hex: Hex| {
            !position.is_held_by(hex, enemy)
                && (!position.in_zone_of(hex, enemy) || position.is_held_by(hex, unit.side))
        };
        let mut paths = vec![Vec::new()];
        for distance in 1..=(*position.rules().overrun.retreat).min(MAX_RETREAT) {
            for path in std::mem::take(&mut paths) {
                let from = path.last().copied().unwrap_or(start);
                for (dir, to) in position.map().neighbours(from) {
                    if position.map().distance(start, to) == distance
                        && is_safe(to)
                        && traveller.passage(position, from, dir, to, &mut Tally::default()).is_some()
                    {
                        paths.push([&path[..], &[to]].concat());
                    }
                }
            }
        }
        paths.retain(|path| !path.is_empty());
        paths
    }

    /// Retreats each defender by the first way open to it, which is one that the mover could choose.
    pub fn retreat_all(&mut self) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for id in self.retreating().clone() {
            let way = self.retreats(id).into_iter().next();
            let mut play = Play::without_dice(self);
            let gone = match way {
                Some(path) => play.retreat_from_overrun(&[id], &path),
                // A supposition has closed the ways that it had.
                None => play.cut_off(id),
            };
            if gone.is_ok() {
                outcomes.push(play.outcome);
            } else {
                play.state.revert(&play.outcome);
            }
        }
        outcomes
    }

    /// Whether the overrun row stops a stack that has won its way in (note 14).
    fn stops_after_overrun(&self, id: UnitId) -> bool {
        let rules = self.position.rules();
        let who = Profile::of(self.position.unit(id), self.position.weather());
        let stop = rules.cell(Row::Move(Kind::Overrun), Column::Stop);
        stop.is_some_and(|cell| rules.verdict(cell, who).yes == Some(true))
    }
}

impl Play<'_> {
    /// Turns an overrun's untried defenders up, and tells whether that leaves the odds too low.
    pub fn turn_up(&mut self, units: &[UnitId], target: Hex, needed: u32) -> bool {
        let position = self.position();
        let defenders = position.holders(target, position.unit(units[0]).side.enemy());
        let untried = Vec::from_iter(defenders.iter().copied().filter(|&id| position.unit(id).is_untried()));
        for &id in &untried {
            self.mark(id, Status::Untried, false);
        }
        let position = self.position();
        let attack = units.iter().map(|&id| u32::from(position.unit(id).values().attack)).sum();
        let defense = defenders.iter().map(|&id| u32::from(position.unit(id).values().defense)).sum();
        !untried.is_empty() && !Odds { attack, defense, needed }.reach(needed)
    }

    /// With no way to `resolve` it, the overrun fails with no roll and no loss.
    pub fn overrun(
        &mut self,
        units: &[UnitId],
        target: Hex,
        resolve: Option<Resolve>,
        first_losses: &[UnitId],
    ) -> Result<(), Denied> {
        let prospect = Prospect::new(self.position(), units, self.hex_of(units[0])?, target)
            .ok_or(Denial::NoTarget.about(None, target))?;
        let result = match resolve {
            Some(Resolve::Result(result)) => result,
            Some(Resolve::Die(die)) => prospect.result(die),
            Some(Resolve::Roll | Resolve::TurnUp) => prospect.result(self.roll(Roll::Overrun).unwrap_or(1)),
            None => OverrunResult::default(),
        };
        let defenders = self.position().holders(target, self.position().unit(units[0]).side.enemy());
        let at_risk = if result.success || resolve.is_none() { Vec::new() } else { prospect.at_risk.clone() };
        self.outcome.prospect = Some(prospect);
        self.outcome.assault = Some(Assault {
            too_weak: resolve.is_none(),
            ..Assault::new(self.position(), &defenders, result, first_losses)
        });
        if *self.position().rules().movement.garrisons_released {
            for &id in &defenders {
                self.mark(id, Status::Garrison, false);
            }
        }

        self.take_losses(units, result.attacker_loses, first_losses);
        self.take_losses(&self.survivors(&at_risk), 1, first_losses);
        self.take_losses(&defenders, result.defender_loses, first_losses);
        let attackers = self.survivors(units);
        let defenders = self.survivors(&defenders);
        let defenders_stay = !defenders.is_empty() && self.position().rules().overrun_defenders_stay();
        let takes_hex = result.success && !defenders_stay;
        for id in attackers {
            let history = self.state.history_of(id);
            self.remember(id, UnitHistory { assaulting: takes_hex, done: history.done || !takes_hex, ..history });
        }
        if !result.success {
            return Ok(());
        }
        for id in defenders {
            if defenders_stay {
                self.mark_as_overrun(id);
            } else if self.state.retreats(id).is_empty() {
                self.eliminate(id);
            } else {
                self.remember(id, UnitHistory { retreating: true, ..self.state.history_of(id) });
            }
        }
        self.advance_if_clear(target)
    }

    fn take_losses(&mut self, units: &[UnitId], steps: u8, named: &[UnitId]) {
        for id in steps_lost(self.position(), units, steps, named) {
            self.lose_step(id);
        }
    }

    fn survivors(&self, units: &[UnitId]) -> Vec<UnitId> {
        units.iter().copied().filter(|&id| self.position().unit(id).hex.is_some()).collect()
    }

    pub fn retreat_from_overrun(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        let target = self.hex_of(*units.first().ok_or(Denial::NotRetreating)?)?;
        for &id in units {
            if !self.state.history_of(id).retreating || path.last().is_none_or(|&end| end == target) {
                return Err(Denial::NotRetreating.about(id, None));
            }
            let is_legal = self.state.retreats(id).iter().any(|legal| legal == path);
            self.require(is_legal, Denial::BadRetreat.about(id, path.last().copied()))?;
        }
        self.go(units, path)?;
        for &id in units {
            self.remember(id, UnitHistory { retreating: false, ..self.state.history_of(id) });
            self.mark_as_overrun(id);
        }
        self.advance_if_clear(target)
    }

    fn cut_off(&mut self, id: UnitId) -> Result<(), Denied> {
        let target = self.hex_of(id)?;
        self.eliminate(id);
        self.remember(id, UnitHistory { retreating: false, ..self.state.history_of(id) });
        self.advance_if_clear(target)
    }

    fn mark_as_overrun(&mut self, id: UnitId) {
        self.mark(id, Status::Overrun, true);
        if self.position().unit(id).is_hq() {
            self.mark(id, Status::NonOp, true);
        }
    }

    /// Once the last defender has gone, the stack enters the hex.
    fn advance_if_clear(&mut self, target: Hex) -> Result<(), Denied> {
        if !self.state.retreating().is_empty() {
            return Ok(());
        }
        let ids = self.position().units().map(|(id, _)| id);
        let victors: Vec<_> = ids.filter(|&id| self.state.history_of(id).assaulting).collect();
        for &id in &victors {
            self.go_on_after_overrun(id);
        }
        self.go(&victors, &[target])
    }

    /// A victor goes on with the MP that it has left, as if it began in the hex that it took.
    pub fn go_on_after_overrun(&mut self, id: UnitId) {
        let history = self.state.history_of(id);
        let moving = history.moving.map(|so_far| {
            let progress = Progress { spent: so_far.progress.spent, stepped: true, ..Progress::START };
            MoveSoFar { progress, ..so_far }
        });
        let done = history.done || self.state.stops_after_overrun(id);
        self.remember(id, UnitHistory { moving, done, assaulting: false, ..history });
    }
}
