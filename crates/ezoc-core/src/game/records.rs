//! What the players decide on their own cards and tell the referee: losses, activations, weather and overrides.

use super::play::Play;
use super::{Clock, Denial, Denied};
use crate::{Change, Forecast, Hex, Outlook, Stage, Status, TurnWeather, UnitId};

impl Play<'_> {
    /// Losses come from combat, artillery and air support included, or from a hex that holds too much.
    pub fn lose(&mut self, id: UnitId, steps: Option<u8>) -> Result<(), Denied> {
        let hex = self.hex_of(id)?;
        let is_overstacked = self.state.overstack(hex, self.position().unit(id).side, &[]).is_some();
        let in_combat = Stage::of(self.position().phase()) == Stage::Combat;
        self.require(is_overstacked || in_combat, Denial::NotInCombat.about(id, hex))?;
        match steps {
            Some(steps) => {
                for _ in 0..steps {
                    self.lose_step(id);
                }
            }
            None => self.eliminate(id),
        }
        Ok(())
    }

    pub fn activate(&mut self, units: &[UnitId]) -> Result<(), Denied> {
        if let Some(denied) = self.state.activation_denied(units) {
            self.require(false, denied)?;
        }
        for &id in units {
            self.mark(id, Status::Activated, true);
        }
        Ok(())
    }

    pub fn place(&mut self, units: &[UnitId], hex: Option<Hex>) -> Result<(), Denied> {
        self.require(false, Denial::NeedsReason)?;
        for &id in units {
            self.eliminate(id);
        }
        self.go(units, hex.as_slice())?;
        for &id in units {
            self.note_arrival(id);
        }
        Ok(())
    }

    pub fn enter_weather(&mut self, outlook: Outlook) -> Result<(), Denied> {
        let forecast = self.state.schedule.forecast(self.state.clock.turn.saturating_add(1));
        let fixed_otherwise = matches!(forecast, Some(Forecast::Fixed(fixed)) if *fixed != outlook);
        self.require(!fixed_otherwise, Denial::WeatherFixed)?;
        self.set_clock(Clock { entered: Some(outlook), ..self.state.clock });
        Ok(())
    }

    pub fn change_weather(&mut self, Outlook { weather, storm }: Outlook) -> Result<(), Denied> {
        self.require(false, Denial::NeedsReason)?;
        self.change(Change::TurnWeather(TurnWeather { weather, storm, ..self.position().turn_weather() }));
        Ok(())
    }
}
