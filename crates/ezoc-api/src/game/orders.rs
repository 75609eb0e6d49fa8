//! From an order as a player gives it, with ids and labels, to the engine's action.

use std::ops::RangeInclusive;

use ezoc_core::game::{self, Resolve};
use ezoc_core::questions::best_way;
use ezoc_core::{Bridge, Class, Hex, Hexside, Mark, Named, Outlook, UnitId};
use ezoc_files::reader::line;
use ezoc_files::record::Order;
use ezoc_files::{Fault, find_side};
use ezoc_words::{Message, msg};

use super::Game;
use crate::lookup::resolve;
use crate::{Board, Error, Kind};

const HIGHEST_INTERDICTION: u8 = 9;

/// The longest note, in characters.
const MAX_NOTE: usize = 1_000;
const MOST_STEPS: u8 = 9;

/// An order, spelt as the record keeps it, and what it means to the engine. An undo means nothing there.
#[derive(Clone)]
pub(super) struct Understood {
    pub order: Order,
    pub action: Option<game::Action>,
    /// It would leave the set-up just as it is.
    pub is_idle: bool,
    /// The kind of move that the player named, if they did.
    pub asked: Option<Kind>,
}

impl Game {
    /// An order as a player gives it, who may leave the way to be found.
    pub(super) fn understand(&mut self, order: &Order) -> Result<Understood, Error> {
        let mut order = order.clone();
        let is_idle = !self.respell(&mut order)?;
        if let Order::Retreat { units, path } = &mut order {
            Speller { board: &mut self.board }.complete_combat_retreat(units, path)?;
        }
        Ok(Understood { is_idle, ..self.understand_recorded(&order)? })
    }

    /// An order that is spelt out in full.
    pub(super) fn understand_recorded(&mut self, order: &Order) -> Result<Understood, Error> {
        let mut order = order.clone();
        let asked = if let Order::Move { kind, .. } = order { kind } else { None };
        let action = match self.amendment(&order)? {
            Some(amendment) => Some(game::Action::Amend(amendment)),
            None => Speller { board: &mut self.board }.action(&mut order)?,
        };
        Ok(Understood { order, action, is_idle: false, asked })
    }
}

/// Looks up an order's ids and labels, and puts them back in the scenario's own spelling.
struct Speller<'a> {
    board: &'a mut Board,
}

impl Speller<'_> {
    fn action(&mut self, order: &mut Order) -> Result<Option<game::Action>, Error> {
        Ok(Some(match order {
            Order::Move { units, path, kind, die, result, losses, turn_up } => {
                let units = self.units(units)?;
                let resolve = match self.board.referee.or_error(resolve(*die, result.as_deref()))? {
                    Resolve::Roll if *turn_up => Resolve::TurnUp,
                    _ if *turn_up => {
                        return Err(self.error(msg!(UsageConflict { argument: "turn-up", other: "die, result" })));
                    }
                    resolve => resolve,
                };
                let (chosen, hexes) = self.way(&units, self.board.path(path)?, *kind);
                let expects_overrun = resolve != Resolve::Roll || !losses.is_empty();
                if expects_overrun
                    && chosen != Kind::Overrun
                    && self.board.state.judge(&units, &hexes, Some(chosen)).is_legal()
                {
                    return Err(self.error(msg!(ActNoOverrun)));
                }
                *kind = Some(chosen);
                *path = self.board.position().map().labels(&hexes);
                let first_losses = self.combatants(losses, &units, &hexes)?;
                game::Action::Move { units, kind: chosen, path: hexes, resolve, first_losses }
            }
            Order::Retreat { units, path } => self.retreat(units, path)?,
            Order::Advance { units, path } => {
                game::Action::Advance { units: self.units(units)?, path: self.hexes(path)? }
            }
            Order::Lose { units, steps } => game::Action::Lose { units: self.units(units)?, steps: *steps },
            Order::Activate { units } => game::Action::Activate(self.units(units)?),
            Order::Mark { marker, at, remove } => self.marking(marker, at, !*remove)?,
            Order::Interdict { hex, level } => {
                game::Action::Interdict(self.hex(hex)?, self.count(*level, 0..=HIGHEST_INTERDICTION)?)
            }
            Order::Status { units, status, remove } => game::Action::Status(self.units(units)?, *status, !*remove),
            Order::Place { units, hex } => {
                let hex = hex.as_mut().map(|hex| self.hex(hex)).transpose()?;
                game::Action::Place(self.units(units)?, hex)
            }
            &mut Order::Weather { weather, storm, now } => {
                game::Action::Weather { outlook: Outlook { weather, storm }, next_turn: !now }
            }
            Order::Next {} => game::Action::Next,
            Order::Restore { units, steps, hex } => game::Action::Restore {
                units: self.units(units)?,
                steps: self.count(steps.unwrap_or(1), 1..=MOST_STEPS)?,
                hex: hex.as_mut().map(|hex| self.hex(hex)).transpose()?,
            },
            Order::Spend { unit } => game::Action::Spend(self.supply_unit(unit)?),
            Order::Roll { die, note } => {
                self.note(note)?;
                match *die {
                    Some(die) => self.count(die, 1..=10).map(|_| game::Action::Note)?,
                    None => game::Action::Roll,
                }
            }
            Order::Note { text } if text.trim().is_empty() => return Err(self.error(msg!(ActEmptyNote))),
            Order::Note { text } => self.note(text).map(|()| game::Action::Note)?,
            // Those that change the set-up are read elsewhere.
            Order::Undo {}
            | Order::Join { .. }
            | Order::Counter { .. }
            | Order::Paint { .. }
            | Order::Map { .. }
            | Order::Figures { .. } => return Ok(None),
        }))
    }

    fn error(&self, message: Message) -> Error {
        self.board.referee.error(message)
    }

    fn count(&self, found: u8, range: RangeInclusive<u8>) -> Result<u8, Error> {
        let refusal = || self.error(msg!(WantCount { found, least: *range.start(), most: *range.end() }));
        if range.contains(&found) { Ok(found) } else { Err(refusal()) }
    }

    fn note(&self, text: &mut String) -> Result<(), Error> {
        *text = self.board.referee.or_error(line(text, MAX_NOTE))?;
        Ok(())
    }

    /// Of a hex or a formation, its first truck or dump.
    fn supply_unit(&self, name: &mut String) -> Result<UnitId, Error> {
        let position = self.board.position();
        let units = self.board.stack(std::slice::from_ref(name))?;
        let id = units.iter().copied().find(|&id| position.unit(id).class == Class::Supply).unwrap_or(units[0]);
        *name = position.name(id);
        Ok(id)
    }

    /// After combat, no units means the defenders of the one declared attack, and a distant hex is a destination.
    fn complete_combat_retreat(&self, ids: &mut Vec<String>, labels: &mut Vec<String>) -> Result<(), Error> {
        let state = &self.board.state;
        let position = state.position();
        if ids.is_empty()
            && let [name] = &labels[..]
            && self.board.hex(name).is_err()
            && self.board.stack(labels).is_ok()
        {
            return Err(self.error(msg!(ActWhereRetreats { units: name })));
        }
        if !state.retreating().is_empty() {
            return Ok(());
        }
        if ids.is_empty() {
            let defender = position.phase().attacker().enemy();
            let attacked =
                Vec::from_iter(position.marked(Mark::Defender).filter(|&hex| position.is_held_by(hex, defender)));
            let [hex] = attacked[..] else { return Err(self.error(msg!(ActWhoRetreats))) };
            *ids = position.names(&position.holders(hex, defender));
        }
        let units = self.board.stack(ids)?;
        if let [goal] = self.board.path(labels)?[..]
            && let Some(start) = position.unit(units[0]).hex
            && let Some(way) = state.way_of_retreat(&units, start, goal)
        {
            *labels = position.map().labels(&way);
        }
        Ok(())
    }

    fn units(&self, ids: &mut Vec<String>) -> Result<Vec<UnitId>, Error> {
        let units = self.board.stack(ids)?;
        *ids = self.board.position().names(&units);
        Ok(units)
    }

    fn hex(&self, label: &mut String) -> Result<Hex, Error> {
        let hex = self.board.hex(label)?;
        *label = self.board.position().map().label(hex);
        Ok(hex)
    }

    fn hexes(&self, labels: &mut Vec<String>) -> Result<Vec<Hex>, Error> {
        let hexes = self.board.path(labels)?;
        *labels = self.board.position().map().labels(&hexes);
        Ok(hexes)
    }

    /// A lone hex that is not next to the units is a destination: the plainest kind's way there, if any kind has one.
    fn way(&mut self, units: &[UnitId], path: Vec<Hex>, kind: Option<Kind>) -> (Kind, Vec<Hex>) {
        let Board { state, scout, .. } = &mut *self.board;
        if let [goal] = path[..]
            && state.position().unit(units[0]).hex.is_some_and(|start| state.position().map().distance(start, goal) > 1)
            && let Some(way) = best_way(state, scout, units, goal, kind)
        {
            return (way.kind, way.path);
        }
        (kind.unwrap_or_else(|| state.judge(units, &path, None).kind), path)
    }

    /// Units named to take an overrun's losses, each of which must be in it.
    fn combatants(&self, ids: &[String], attackers: &[UnitId], path: &[Hex]) -> Result<Vec<UnitId>, Error> {
        let position = self.board.position();
        let named = ids.iter().map(|id| self.board.unit(id)).collect::<Result<Vec<_>, _>>()?;
        let fights = |id: UnitId| attackers.contains(&id) || position.unit(id).hex == path.last().copied();
        match named.iter().find(|&&id| !fights(id)) {
            Some(&absent) => Err(self.error(msg!(ActNotInOverrun { unit: position.name(absent) }))),
            None => Ok(named),
        }
    }

    /// After an overrun, the end of the path is enough, and no units means all that must retreat.
    fn retreat(&self, ids: &mut Vec<String>, labels: &mut Vec<String>) -> Result<game::Action, Error> {
        let state = &self.board.state;
        if ids.is_empty() {
            ids.extend(state.retreating().iter().map(|&id| state.position().name(id)));
        }
        let units = self.units(ids)?;
        let mut path = self.board.path(labels)?;
        let suits_all =
            |way: &Vec<Hex>| way.ends_with(&path) && units.iter().all(|&id| state.retreats(id).contains(way));
        if state.history_of(units[0]).retreating
            && let Some(whole) = state.retreats(units[0]).into_iter().find(suits_all)
        {
            path = whole;
        }
        *labels = state.position().map().labels(&path);
        Ok(game::Action::Retreat { units, path })
    }

    fn marking(&self, marker: &mut String, at: &mut Vec<String>, on: bool) -> Result<game::Action, Error> {
        let referee = &self.board.referee;
        if let Some(mark) = Mark::parse(marker) {
            mark.name().clone_into(marker);
            return Ok(game::Action::Mark(self.hexes(at)?, mark, on));
        }
        let unknown = || referee.error(Fault::not_one_of(marker, &[Mark::NAMES, Bridge::NAMES].concat()));
        let bridge = Bridge::parse(marker).ok_or_else(unknown)?;
        bridge.name().clone_into(marker);
        let mut sides = Vec::new();
        for text in at {
            let (hex, _, next) = referee.or_error(find_side(self.board.position().map(), text))?;
            sides.push(Hexside::new(hex, next));
        }
        Ok(game::Action::Bridge(sides, bridge, on))
    }
}
