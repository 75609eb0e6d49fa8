//! The game in a later phase, if nobody does anything until then. The phases end just as they do in play,
//! but no die is rolled: the weather that is unknown stays as it is, and no HQ recovers.

use std::borrow::Cow;

use super::play::Play;
use super::{Clock, GameState, Outcome, UnitHistory};
use crate::{Change, Clash, Forecast, Hex, Outlook, Phase, UnitId};

/// How a projection opens a new turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foresight {
    /// In place of what the scenario fixes or the players have entered.
    pub weather: Option<Outlook>,
    pub supplies_and_reinforces: bool,
}

impl Foresight {
    pub const AS_PLAYED: Self = Self { weather: None, supplies_and_reinforces: true };

    /// Supply markers and the units on the map stay as they are.
    pub const fn standing_still(weather: Option<Outlook>) -> Self {
        Self { weather, supplies_and_reinforces: false }
    }
}

impl GameState {
    /// Ends phases until this one next begins, which may be a whole turn on. It runs past the last turn.
    pub fn skip_to(&mut self, phase: Phase, foresight: Foresight) -> Outcome {
        self.retreat_all();
        let mut play = Play::without_dice(self);
        loop {
            play.pass_phase(Some(foresight));
            if play.position().phase() == phase {
                return play.outcome;
            }
        }
    }

    /// Whether a phase comes again only in the next turn.
    pub fn is_past(&self, phase: Phase) -> bool {
        self.is_game() && phase < self.position.phase()
    }

    /// The game as it stands when units can next move in this phase.
    pub fn projected(&self, phase: Phase, foresight: Foresight) -> Cow<'_, Self> {
        let mut state = Cow::Borrowed(self);
        if self.is_past(phase) {
            state.to_mut().skip_to(phase, foresight);
        } else if phase != self.position.phase() {
            state.to_mut().suppose_phase(phase);
        } else if !self.retreating().is_empty() {
            state.to_mut().retreat_all();
        }
        state
    }

    /// Takes it to be another phase of this same turn. An earlier one begins with the units and markers
    /// where they are, and nobody moved.
    pub fn suppose_phase(&mut self, phase: Phase) {
        let now = self.position.phase();
        if self.is_game() && phase > now {
            self.skip_to(phase, Foresight::AS_PLAYED);
        } else if phase != now {
            self.position.set(Change::Phase(phase));
            if self.is_game() {
                self.forget_turn();
                for (id, hex) in Vec::from_iter(self.position.units().map(|(id, unit)| (id, unit.hex))) {
                    self.position.set(Change::Began(id, hex));
                }
            }
        }
    }

    /// Takes a unit to have begun the phase in another hex, or off the map. An overrun that it is in ends first.
    pub fn suppose_place(&mut self, id: UnitId, hex: Option<Hex>) -> Result<(), Clash> {
        let history = self.history_of(id);
        if history.retreating || history.assaulting {
            self.retreat_all();
        }
        self.position.apply(Change::Place(id, hex))?;
        self.position.set(Change::Began(id, hex));
        Ok(())
    }

    /// Forgets who has moved and gone by rail. Units and markers stay where they are.
    pub fn forget_turn(&mut self) {
        self.clock = Clock { rail_used: Default::default(), converted: 0, over: false, ..self.clock };
        for id in Vec::from_iter(self.position.units().map(|(id, _)| id)) {
            self.set_history(id, UnitHistory { arrived: self.history_of(id).arrived, ..UnitHistory::default() });
        }
    }

    /// How many turns ahead the last one is whose weather is known.
    pub fn turns_foretold(&self) -> u32 {
        let fixed = self.schedule.weather.iter().filter(|(_, forecast)| matches!(forecast, Forecast::Fixed(_)));
        let last_fixed = fixed.map(|(turns, _)| turns.end().saturating_sub(self.clock.turn)).max().unwrap_or(0);
        last_fixed.max(self.clock.entered.is_some().into())
    }
}
