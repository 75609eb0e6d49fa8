//! Carrying out a move, or one leg of it.

use super::play::Play;
use super::{Denial, Denied, MoveSoFar, Resolve, UnitHistory};
use crate::movement::{Judgement, Kind, Progress};
use crate::{Hex, UnitId};

impl Play<'_> {
    pub fn travel(
        &mut self,
        units: &[UnitId],
        kind: Kind,
        path: &[Hex],
        resolve: Resolve,
        first_losses: &[UnitId],
    ) -> Result<(), Denied> {
        let judgement = self.state.judge(units, path, Some(kind));
        self.require(judgement.is_legal(), Denial::IllegalMove)?;
        for &id in units {
            self.hex_of(id)?;
        }
        let Some((&target, approach)) = path.split_last().filter(|_| kind == Kind::Overrun) else {
            self.count_move(units, &judgement);
            return self.go(units, path);
        };
        let needed = self.odds_needed(units, approach, target);
        let is_too_weak = self.turn_up(units, target, needed);
        if resolve == Resolve::TurnUp && !is_too_weak {
            return self.close_up(units, judgement, approach);
        }
        self.count_move(units, &judgement);
        self.go(units, approach)?;
        self.overrun(units, target, (!is_too_weak).then_some(resolve), first_losses)
    }

    /// 0 for an overrun that the players have forced on units that could make none.
    fn odds_needed(&self, units: &[UnitId], approach: &[Hex], target: Hex) -> u32 {
        let Ok(party) = self.state.party(units, Kind::Overrun) else { return 0 };
        let from = approach.last().copied().unwrap_or(party.start);
        self.position().map().direction(from, target).map_or(0, |dir| party.odds(from, dir, target).0.needed)
    }

    /// Makes an overrun's approach, and leaves the step into its target for another leg.
    fn close_up(&mut self, units: &[UnitId], mut judgement: Judgement, approach: &[Hex]) -> Result<(), Denied> {
        if !approach.is_empty() {
            for (_, steps) in &mut judgement.bills {
                steps.truncate(approach.len());
            }
            self.count_move(units, &judgement);
        }
        self.go(units, approach)
    }

    /// Counts a move against the limits of its phase and turn.
    pub fn count_move(&mut self, units: &[UnitId], judgement: &Judgement) {
        let rail_points = self.state.rail_points(units);
        let kind = self.state.remembered(judgement.kind);
        // A forced move has no true cost, so it ends the unit's move.
        let done = judgement.kind.is_one_step() || !judgement.is_legal();
        for (at, &id) in units.iter().enumerate() {
            let last_step = judgement.bills.get(at).and_then(|(_, steps)| steps.last());
            let progress = last_step.map_or(Progress { stepped: true, ..Progress::START }, |step| step.progress);
            self.remember(
                id,
                UnitHistory { moving: Some(MoveSoFar { kind, progress }), done, ..self.state.history_of(id) },
            );
        }
        if judgement.kind == Kind::Rail {
            let side = self.position().unit(units[0]).side;
            let mut clock = self.state.clock;
            clock.rail_used[side] = clock.rail_used[side].saturating_add(rail_points);
            self.set_clock(clock);
        }
    }
}
