//! Units that regain steps, come back or join, as the players have worked out on their own cards.

use super::play::Play;
use super::{Amendment, Denial, Denied, UnitHistory};
use crate::rules::{Cost, Feature, Profile};
use crate::{Change, Hex, Status, Terrain, Unit, UnitId};

impl Play<'_> {
    pub fn restore(&mut self, id: UnitId, steps: u8, hex: Option<Hex>) -> Result<(), Denied> {
        match (self.position().unit(id).hex, hex) {
            (None, None) => Err(Denial::NeedsHex.about(id, None)),
            (None, Some(hex)) => self.bring_back(id, steps, hex),
            (Some(own), Some(_)) => Err(Denial::OnMap.about(id, own)),
            (Some(_), None) => {
                let losses = self.position().unit(id).losses.checked_sub(steps);
                self.change(Change::Losses(id, losses.ok_or(Denial::FullStrength.about(id, None))?));
                Ok(())
            }
        }
    }

    /// It leaves behind the markers that it had when it was eliminated.
    fn bring_back(&mut self, id: UnitId, steps: u8, hex: Hex) -> Result<(), Denied> {
        let unit = self.position().unit(id).clone();
        let all_steps = 1 + unit.reduced.len() as u8;
        let losses = all_steps.checked_sub(steps.max(1)).ok_or(Denial::FullStrength.about(id, None))?;
        self.allow_standing(&unit, hex)?;
        self.change(Change::Losses(id, losses));
        for status in unit.status.iter().filter(|&status| status != Status::Untried) {
            self.mark(id, status, false);
        }
        self.go(&[id], &[hex])?;
        self.note_arrival(id);
        // A move that ended in its elimination does not go on from here.
        let history = self.state.history_of(id);
        self.remember(id, UnitHistory { done: history.moving.is_some(), ..history });
        Ok(())
    }

    fn allow_standing(&mut self, unit: &Unit, hex: Hex) -> Result<(), Denied> {
        let position = self.position();
        let ground = position.ground(hex);
        let drowns = unit.class.is_ground()
            && position.map().tile(hex).terrain == Terrain::Water
            && position.rules().cost(Feature::Water, Profile::of(unit, ground), ground) == Cost::Closed;
        self.require(!drowns, Denial::InWater.about(None, hex))
    }

    pub fn amend(&mut self, amendment: &Amendment) -> Result<(), Denied> {
        self.outcome.replaced = Some(self.state.amend(amendment)?);
        if let Amendment::Join(unit) = amendment
            && let Some(hex) = unit.hex
            && let Some((id, _)) = self.position().units().last()
        {
            self.allow_standing(unit, hex)?;
            self.go(&[id], &[hex])?;
        }
        Ok(())
    }
}
