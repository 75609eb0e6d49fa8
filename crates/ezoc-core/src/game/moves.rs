//! Carrying out a move, or one leg of it.

use super::table::Play;
use super::{Denial, Denied, Resolve};
use crate::movement::{Judgement, Kind, Progress};
use crate::rules::{Column, Profile, Row};
use crate::{Hex, Named, UnitId};

impl Play<'_> {
    pub fn travel(
        &mut self,
        units: &[UnitId],
        kind: Kind,
        path: &[Hex],
        resolve: Resolve,
        first_losses: &[UnitId],
    ) -> Result<(), Denied> {
        let view = self.table.view();
        let (ruling, remembered) = (Judgement::of(kind, view.party(units, kind), path), view.remembered(kind));
        let fresh: Vec<_> = units.iter().copied().filter(|&id| view.history.of(id).moving.is_none()).collect();
        let (rail_points, legal) = (view.rail_points(&fresh), ruling.is_legal());
        self.insist(legal, Denial::IllegalMove)?;
        for (at, &id) in units.iter().enumerate() {
            self.hex_of(id)?;
            // A forced move has no true cost, so it ends the unit's move.
            let progress = ruling
                .bills
                .get(at)
                .and_then(|(_, steps)| steps.last())
                .map_or(Progress { stepped: true, ..Progress::START }, |step| step.progress);
            self.conduct(id, |conduct| {
                (conduct.moving, conduct.done) = (Some((remembered, progress)), kind.is_one_step() || !legal)
            });
        }
        let Some(side) = units.first().map(|&id| self.position().unit(id).side) else { return Ok(()) };
        if kind == Kind::Rail {
            self.set_clock(|clock| {
                clock.rail_used[side.index()] = clock.rail_used[side.index()].saturating_add(rail_points)
            });
        }
        match path.split_last() {
            Some((&target, approach)) if kind == Kind::Overrun => {
                self.go(units, approach)?;
                self.overrun(units, target, resolve, first_losses)
            }
            _ => self.go(units, path),
        }
    }

    /// Whether the overrun row stops a stack that has won its way in (note 14).
    pub fn stops_after_overrun(&self, id: UnitId) -> bool {
        let (position, rules) = (self.position(), self.position().rules());
        let who = Profile::of(position.unit(id), position.sky().weather);
        let stop = rules.cell(Row::Move(Kind::Overrun), Column::Stop);
        stop.is_some_and(|cell| rules.verdict(cell, who).yes == Some(true))
    }
}
