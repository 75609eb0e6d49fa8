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
        self.count_move(units, &judgement);
        match path.split_last() {
            Some((&target, approach)) if kind == Kind::Overrun => {
                self.go(units, approach)?;
                self.overrun(units, target, resolve, first_losses)
            }
            _ => self.go(units, path),
        }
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
