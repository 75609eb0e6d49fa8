//! Following a game that is played elsewhere. Its record says where the units are; the turn is kept here.

use super::play::Play;
use super::{Denied, GameState, MoveSoFar, UnitHistory};
use crate::movement::{Judgement, Kind};
use crate::{Clash, Unit, UnitId};

impl GameState {
    /// Counts a legal move against the limits of the turn, and moves no unit. An overrun is taken as won.
    pub fn count_move(&mut self, units: &[UnitId], judgement: &Judgement) {
        let mut play = Play::without_dice(self);
        play.count_move(units, judgement);
        if judgement.kind == Kind::Overrun {
            for &id in units {
                play.go_on_after_overrun(id);
            }
        }
    }

    /// Puts a unit back as it was, with its move as far on as it then was, whatever phase this is.
    pub fn put_back(&mut self, id: UnitId, unit: Unit, then: UnitHistory) -> Result<(), Clash> {
        self.position.replace(id, unit)?;
        let kind = self.kinds(&[id], None)[0];
        let moving = then.moving.map(|so_far| MoveSoFar { kind, ..so_far });
        self.set_history(id, UnitHistory { moving, done: then.done, ..self.history_of(id) });
        Ok(())
    }

    /// Activates those of the units that could not move otherwise, and tells whether there were any.
    pub fn activate_as_needed(&mut self, units: &[UnitId]) -> Result<bool, Denied> {
        let idle: Vec<_> = units.iter().copied().filter(|&id| self.needs_activation(id)).collect();
        if !idle.is_empty() {
            Play::without_dice(self).activate(&idle)?;
        }
        Ok(!idle.is_empty())
    }
}
