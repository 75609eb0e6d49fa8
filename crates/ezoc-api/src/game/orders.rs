//! Actions as users give them, and their translation for the engine.

use ezoc_core::game::{self, Resolve};
use ezoc_core::rules::OverrunResult;
use ezoc_core::{Bridge, Hex, Hexside, Mark, Named, UnitId};
use ezoc_files::record::Order;
use ezoc_files::{Arg, Fault, find_side, msg};

use crate::shapes::strings;
use crate::{Board, Error, Kind, Status, Weather};

/// Something that a player does, for [`Game::act`](crate::Game::act).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub(super) action: Order,
    /// The players' reason for overriding a rule that would refuse the action.
    #[serde(default)]
    pub(super) reason: Option<String>,
}

impl Action {
    fn of(action: Order) -> Self {
        Self { action, reason: None }
    }

    /// A move, or its next leg: along a path, or to a destination alone, to which the way is found.
    pub fn travel(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::of(Order::Move {
            units: strings(units),
            path: strings(path),
            kind: None,
            die: None,
            result: None,
            losses: Vec::new(),
        })
    }

    /// Makes a move use this kind, and no other.
    #[must_use]
    pub fn kind(mut self, wanted: Kind) -> Self {
        if let Order::Move { kind, .. } = &mut self.action {
            *kind = Some(wanted);
        }
        self
    }

    /// Decides an overrun by the player's own die, from 1 to 10.
    #[must_use]
    pub fn die(mut self, rolled: u8) -> Self {
        if let Order::Move { die, .. } = &mut self.action {
            *die = Some(rolled);
        }
        self
    }

    /// Decides an overrun by the player's own card: `S` or `F`, then the steps lost by each side, as in `S0/1`.
    #[must_use]
    pub fn result(mut self, read: impl Into<String>) -> Self {
        if let Order::Move { result, .. } = &mut self.action {
            *result = Some(read.into());
        }
        self
    }

    /// Names the units, of either side, that take an overrun's losses first.
    #[must_use]
    pub fn losses(mut self, units: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if let Order::Move { losses, .. } = &mut self.action {
            *losses = strings(units);
        }
        self
    }

    /// Overrides any rule that would refuse the action. The record keeps the reason.
    #[must_use]
    pub fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }

    /// A retreat after an overrun or in combat. With no units, all that must retreat.
    pub fn retreat(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::of(Order::Retreat { units: strings(units), path: strings(path) })
    }

    /// An advance after combat.
    pub fn advance(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::of(Order::Advance { units: strings(units), path: strings(path) })
    }

    /// Each unit loses that many steps; with `None`, it is eliminated.
    pub fn lose(units: impl IntoIterator<Item = impl Into<String>>, steps: Option<u8>) -> Self {
        Self::of(Order::Lose { units: strings(units), steps })
    }

    /// Soviet HQs activate these units.
    pub fn activate(units: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of(Order::Activate { units: strings(units) })
    }

    /// Declares attacks on these hexes.
    pub fn attack(hexes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::mark(Mark::Defender.name(), hexes, true)
    }

    /// Puts or removes a marker, such as `converted-rail` on hexes or `blown-bridge` on hexsides.
    pub fn mark(marker: impl Into<String>, at: impl IntoIterator<Item = impl Into<String>>, on: bool) -> Self {
        Self::of(Order::Mark { marker: marker.into(), at: strings(at), remove: !on })
    }

    /// Puts an air interdiction marker in a hex; level 0 removes it.
    pub fn interdict(hex: impl Into<String>, level: u8) -> Self {
        Self::of(Order::Interdict { hex: hex.into(), level })
    }

    /// Puts or removes a marker on units.
    pub fn status(units: impl IntoIterator<Item = impl Into<String>>, status: Status, on: bool) -> Self {
        Self::of(Order::Status { units: strings(units), status, remove: !on })
    }

    /// Puts units in a hex, or off the map. It needs a reason.
    pub fn place(units: impl IntoIterator<Item = impl Into<String>>, hex: Option<&str>) -> Self {
        Self::of(Order::Place { units: strings(units), hex: hex.map(str::to_owned) })
    }

    /// Enters the next turn's weather.
    pub fn weather(weather: Weather, storm: bool) -> Self {
        Self::of(Order::Weather { weather, storm, now: false })
    }

    /// Changes this turn's weather. It needs a reason.
    pub fn weather_now(weather: Weather, storm: bool) -> Self {
        Self::of(Order::Weather { weather, storm, now: true })
    }

    /// Ends the phase.
    pub fn next() -> Self {
        Self::of(Order::Next {})
    }

    /// Takes back the last action that stands.
    pub fn undo() -> Self {
        Self::of(Order::Undo {})
    }
}

impl Board {
    /// Spells an order out as the record keeps it, and translates it. An undo has no translation.
    pub(super) fn interpret(&mut self, order: &mut Order) -> Result<Option<game::Action>, Error> {
        Ok(Some(match order {
            Order::Move { units, path, kind, die, result, losses } => {
                let (ids, resolve) = (self.spell_units(units)?, self.resolve(*die, result.as_deref())?);
                let (chosen, hexes) = self.way(&ids, self.path(path)?, *kind);
                if chosen != Kind::Overrun
                    && (resolve != Resolve::Roll || !losses.is_empty())
                    && self.judge(&ids, &hexes, Some(chosen)).is_legal()
                {
                    return Err(self.referee.error(msg!("act-no-overrun")));
                }
                (*kind, *path) = (Some(chosen), self.labels(&hexes));
                let first_losses: Vec<_> = losses.iter().map(|id| self.unit(id)).collect::<Result<_, _>>()?;
                let fights = |id: &&UnitId| ids.contains(id) || self.position().unit(**id).hex == hexes.last().copied();
                if let Some(&absent) = first_losses.iter().find(|id| !fights(id)) {
                    return Err(self.referee.error(msg!("act-not-in-overrun", unit = self.name(absent))));
                }
                game::Action::Move { units: ids, kind: chosen, path: hexes, resolve, first_losses }
            }
            Order::Retreat { units, path } => {
                if units.is_empty() {
                    *units = self.names(&self.view().map(|view| view.retreating()).unwrap_or_default());
                }
                let (ids, hexes) = (self.spell_units(units)?, self.path(path)?);
                let overrun = self.view().is_some_and(|view| view.history.of(ids[0]).retreating);
                let for_all = |way: &Vec<Hex>| ids.iter().all(|&id| self.position().retreats(id).contains(way));
                let found = self
                    .position()
                    .retreats(ids[0])
                    .into_iter()
                    .find(|way| overrun && way.ends_with(&hexes) && for_all(way));
                let hexes = found.unwrap_or(hexes);
                *path = self.labels(&hexes);
                game::Action::Retreat { units: ids, path: hexes }
            }
            Order::Advance { units, path } => {
                game::Action::Advance { units: self.spell_units(units)?, path: self.spell_hexes(path)? }
            }
            Order::Lose { units, steps } => game::Action::Lose { units: self.spell_units(units)?, steps: *steps },
            Order::Activate { units } => game::Action::Activate(self.spell_units(units)?),
            Order::Mark { marker, at, remove } => self.marking(marker, at, !*remove)?,
            Order::Interdict { level: level @ 10.., .. } => {
                return Err(self.referee.error(msg!("want-count", found = *level, least = 0, most = 9)));
            }
            Order::Interdict { hex, level } => {
                game::Action::Interdict(self.spell_hexes(std::slice::from_mut(hex))?[0], *level)
            }
            Order::Status { units, status, remove } => {
                game::Action::Status(self.spell_units(units)?, *status, !*remove)
            }
            Order::Place { units, hex } => {
                let hex = hex.as_mut().map(|hex| self.spell_hexes(std::slice::from_mut(hex))).transpose()?;
                game::Action::Place(self.spell_units(units)?, hex.map(|hex| hex[0]))
            }
            Order::Weather { weather, storm, now } => {
                game::Action::Weather { outlook: (*weather, *storm), next_turn: !*now }
            }
            Order::Next {} => game::Action::Next,
            Order::Undo {} => return Ok(None),
        }))
    }

    fn spell_units(&self, units: &mut Vec<String>) -> Result<Vec<UnitId>, Error> {
        self.stack(units).inspect(|ids| *units = self.names(ids))
    }

    fn spell_hexes(&self, labels: &mut [String]) -> Result<Vec<Hex>, Error> {
        self.path(labels).inspect(|hexes| labels.clone_from_slice(&self.labels(hexes)))
    }

    /// A lone hex that is not next to the units is a destination: the plainest kind's way there, if any kind has one.
    fn way(&mut self, units: &[UnitId], path: Vec<Hex>, kind: Option<Kind>) -> (Kind, Vec<Hex>) {
        let ruling = self.judge(units, &path, kind);
        let far = |&goal: &Hex| {
            self.position().unit(units[0]).hex.is_some_and(|start| self.position().map().distance(start, goal) > 1)
        };
        match path[..] {
            [goal] if far(&goal) => self.ways_to(units, goal, &self.kinds(units, kind)).into_iter().next(),
            _ => None,
        }
        .map_or((ruling.kind, path), |(kind, _, way)| (kind, way))
    }

    pub(crate) fn resolve(&self, die: Option<u8>, result: Option<&str>) -> Result<Resolve, Error> {
        match (die, result) {
            (None, None) => Ok(Resolve::Roll),
            (Some(die @ 1..=10), None) => Ok(Resolve::Die(die)),
            (Some(die), None) => Err(msg!("want-count", found = die, least = 1, most = 10)),
            (None, Some(text)) => OverrunResult::parse(text)
                .map(Resolve::Result)
                .ok_or_else(|| msg!("want-result", found = Arg::quoted(text))),
            (Some(_), Some(_)) => Err(msg!("usage-conflict", argument = "--die", other = "--result")),
        }
        .map_err(|message| self.referee.error(message))
    }

    fn marking(&self, marker: &mut String, at: &mut [String], on: bool) -> Result<game::Action, Error> {
        if let Some(mark) = Mark::parse(marker) {
            mark.name().clone_into(marker);
            return Ok(game::Action::Mark(self.spell_hexes(at)?, mark, on));
        }
        let known: Vec<_> =
            Mark::ALL.iter().map(|mark| mark.name()).chain(Bridge::ALL.iter().map(|bridge| bridge.name())).collect();
        let bridge = Bridge::parse(marker).ok_or_else(|| self.referee.error(Fault::not_one_of(marker, &known)))?;
        bridge.name().clone_into(marker);
        let sides = at.iter().map(|side| {
            self.referee.or_error(find_side(self.position().map(), side)).map(|(a, _, b)| Hexside::new(a, b))
        });
        Ok(game::Action::Bridge(sides.collect::<Result<_, _>>()?, bridge, on))
    }
}
