//! What happened in an action, found by comparing the game before it with the game after it.

use super::effect::Difference;
use super::{Effect, Outcome};
use crate::{Change, Hex, Mark, Mp, Phase, Status, TurnWeather, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    TurnBegan(u32),
    GameEnded,
    WeatherChanged(TurnWeather),
    Entered {
        unit: UnitId,
        hex: Hex,
    },
    /// The MP that a unit has spent in this phase, earlier legs included.
    Spent {
        unit: UnitId,
        points: Mp,
    },
    LostStep(UnitId),
    RegainedStep(UnitId),
    Eliminated(UnitId),
    /// It survived an overrun, but had no way to retreat.
    CutOff(UnitId),
    UnitMarked {
        unit: UnitId,
        status: Status,
        on: bool,
    },
    HexMarked {
        hex: Hex,
        mark: Mark,
        on: bool,
    },
    PhaseBegan(Phase),
    InterdictionEnded(Hex),
}

impl Outcome {
    /// Where a unit stood before the action, if that moved it or took it off the map.
    pub fn origin(&self, unit: UnitId) -> Option<Hex> {
        self.reverts.iter().find_map(|revert| match *revert {
            Effect::Board(Change::Place(moved, hex)) if moved == unit => Some(hex),
            _ => None,
        })?
    }

    pub fn events(&self) -> Vec<Event> {
        let survivors = self.assault.as_ref().map_or(&[][..], |assault| &assault.survivors);
        self.differences().into_values().filter_map(|difference| event(difference, survivors)).collect()
    }
}

fn event(Difference { before, after }: Difference, survivors: &[UnitId]) -> Option<Event> {
    Some(match after {
        Effect::Clock(clock) if clock.over => Event::GameEnded,
        Effect::Clock(clock) if matches!(before, Effect::Clock(earlier) if earlier.turn != clock.turn) => {
            Event::TurnBegan(clock.turn)
        }
        Effect::Unit(unit, history) => Event::Spent { unit, points: history.moving?.progress.spent },
        Effect::Board(Change::TurnWeather(weather)) => Event::WeatherChanged(weather),
        Effect::Board(Change::Place(unit, Some(hex))) => Event::Entered { unit, hex },
        Effect::Board(Change::Place(unit, None)) if survivors.contains(&unit) => Event::CutOff(unit),
        Effect::Board(Change::Place(unit, None)) => Event::Eliminated(unit),
        Effect::Board(Change::Losses(unit, now)) if matches!(before, Effect::Board(Change::Losses(_, was)) if was > now) => {
            Event::RegainedStep(unit)
        }
        Effect::Board(Change::Losses(unit, _)) => Event::LostStep(unit),
        Effect::Board(Change::Status(unit, status, on)) => Event::UnitMarked { unit, status, on },
        Effect::Board(Change::Mark(hex, mark, on)) => Event::HexMarked { hex, mark, on },
        Effect::Board(Change::Phase(phase)) => Event::PhaseBegan(phase),
        Effect::Board(Change::Interdiction(hex, 0)) => Event::InterdictionEnded(hex),
        Effect::Clock(_) | Effect::Board(Change::Began(..) | Change::Bridge(..) | Change::Interdiction(..)) => {
            return None;
        }
    })
}
