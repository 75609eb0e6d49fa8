//! The orders that change the set-up. The record holds each as it was given, and it is read again on every replay.

use std::collections::BTreeMap;
use std::sync::Arc;

use ezoc_core::game::{Amendment, Replaced};
use ezoc_core::rules::{Origin, Rules};
use ezoc_core::{Hex, Map, Named, Position, Unit, UnitId};
use ezoc_files::record::{Order, TypedFigure};
use ezoc_files::{Fault, Field, Listed, find_hex, find_side, set_figure, write};
use ezoc_words::msg;

use super::Game;
use crate::Error;
use crate::paint::{Brush, erases_more, paint};
use crate::unit_info::keys_of;

/// What a game may keep in memory to take its changes back, in bytes.
const MAX_KEPT: usize = 256 << 20;
const BYTES_A_FIGURE: usize = 250;
const BYTES_A_HEX: usize = 32;
const BYTES_A_COPIED_HEX: usize = 150;
/// No change counts for less, as each takes time to replay.
const LEAST_BYTES: usize = 16 << 10;

/// Keys that play changes, and that no correction does.
const KEYS_OF_PLAY: [Field; 5] = [Field::Id, Field::Hex, Field::Status, Field::Losses, Field::Arrives];

type Keys = BTreeMap<String, String>;

pub(super) fn size_of_kept(replaced: &Replaced) -> usize {
    let size = match replaced {
        Replaced::Rules(rules) => rules.entries_ever_set() * BYTES_A_FIGURE,
        Replaced::Hexes(copies) => copies.len() * BYTES_A_COPIED_HEX,
        Replaced::Map(map) => map.grid().slots() * BYTES_A_HEX,
        Replaced::Nobody | Replaced::Counter(..) => 0,
    };
    size.max(LEAST_BYTES)
}

fn changes_set_up(order: &Order) -> bool {
    matches!(
        order,
        Order::Join { .. } | Order::Counter { .. } | Order::Paint { .. } | Order::Map { .. } | Order::Figures { .. }
    )
}

/// What has to be set, in this order, to give `old` the figures of `new`.
pub(crate) fn figures_between(old: &Rules, new: &Rules) -> Vec<TypedFigure> {
    let mut rules = old.clone();
    let mut entries = Vec::from_iter(new.entries());
    // Setting Snow sets Arctic too.
    entries.sort_by_key(|entry| entry.key.ends_with(".arctic"));
    let mut figures = Vec::new();
    for entry in entries {
        let is_there = rules.find(&entry.key).is_some_and(|rule| rules.entry(rule) == entry);
        if !is_there && set_figure(&mut rules, &entry.key, &entry.text, entry.origin).is_ok() {
            figures.push(TypedFigure { key: entry.key.clone(), value: entry.text.clone(), origin: Some(entry.origin) });
        }
    }
    figures
}

impl Game {
    /// `None` for an order that leaves the set-up as it is.
    pub(super) fn amendment(&self, order: &Order) -> Result<Option<Amendment>, Error> {
        if changes_set_up(order) && self.kept_for_undo > MAX_KEPT {
            return Err(self.error(msg!(ActTooManyChanges)));
        }
        Ok(Some(match order {
            Order::Join { keys } => Amendment::Join(Box::new(self.newcomer(keys)?)),
            Order::Counter { unit, keys } => {
                let id = self.board.unit(unit)?;
                Amendment::Counter(id, Box::new(self.corrected(id, keys)?))
            }
            Order::Paint { brush, over, erase } => self.painted(brush, over, !erase)?,
            Order::Map { text } => Amendment::Map(self.board.referee.read("map", text)?.position().map().clone()),
            Order::Figures { figures } => {
                let rules = rules_with(self.board.position().rules(), figures);
                Amendment::Rules(Arc::new(self.board.referee.or_error(rules)?))
            }
            _ => return Ok(None),
        }))
    }

    /// Puts an order in the spelling that the record keeps, and tells whether it changes anything.
    pub(super) fn respell(&self, order: &mut Order) -> Result<bool, Error> {
        let position = self.board.position();
        if let Order::Paint { brush, over, erase } = order {
            self.respell_paint(brush, over, *erase)?;
        }
        let Some(amendment) = self.amendment(order)? else { return Ok(true) };
        Ok(match (order, amendment) {
            (Order::Join { keys }, Amendment::Join(unit)) => {
                *keys = keys_of(&unit);
                keys.extend(unit.hex.map(|hex| (Field::Hex.name().to_owned(), position.map().label(hex))));
                true
            }
            (Order::Counter { unit, keys }, Amendment::Counter(id, corrected)) => {
                *unit = position.name(id);
                *keys = keys_between(&keys_of(position.unit(id)), &keys_of(&corrected));
                !keys.is_empty()
            }
            (Order::Figures { figures }, Amendment::Rules(rules)) => {
                *figures = figures_between(position.rules(), &rules);
                !figures.is_empty()
            }
            (Order::Map { text }, Amendment::Map(map)) => {
                *text = write::map_file(&map, None);
                *text != write::map_file(position.map(), None)
            }
            (_, Amendment::Hexes(copies)) => copies.iter().any(|copy| !position.map().has_as_copied(copy)),
            _ => true,
        })
    }

    /// A road or a railway may be given as a chain of hexes.
    fn respell_paint(&self, name: &mut String, over: &mut Vec<String>, erase: bool) -> Result<(), Error> {
        let referee = &self.board.referee;
        let map = self.board.position().map();
        let brush = referee.or_error(Brush::parse(name))?;
        brush.name().clone_into(name);
        over.retain(|at| !erase || !erases_more(map, brush, at));
        if matches!(brush, Brush::Link(_)) && over.len() > 1 && over.iter().all(|label| map.find(label).is_some()) {
            *over = over.windows(2).map(|pair| pair.join("/")).collect();
        }
        for at in over {
            *at = if brush.is_for_sides() {
                let (hex, _, next) = referee.or_error(find_side(map, at))?;
                write::side_name(map, hex, next)
            } else {
                map.label(self.board.hex(at)?)
            };
        }
        Ok(())
    }

    fn error(&self, fault: impl Into<Box<Fault>>) -> Error {
        self.board.referee.error(fault)
    }

    fn refuse_keys(&self, keys: &Keys, barred: &[Field]) -> Result<(), Error> {
        match keys.keys().find(|key| Field::parse(key).is_some_and(|field| barred.contains(&field))) {
            Some(key) => Err(self.error(msg!(ActKeyOfPlay { key }))),
            None => Ok(()),
        }
    }

    fn newcomer(&self, keys: &Keys) -> Result<Unit, Error> {
        self.refuse_keys(keys, &[Field::Arrives])?;
        let (Listed { unit, hex, .. }, _) = self.board.referee.gather(|faults| Listed::amended(None, keys, faults))?;
        if self.board.find_unit(&unit.id).is_some() {
            return Err(self.error(msg!(ActIdTaken { unit: &unit.id })));
        }
        if self.board.ids.len() >= Position::MAX_UNITS {
            return Err(self.error(msg!(TooManyUnits { limit: Position::MAX_UNITS })));
        }
        let hex = if hex.is_empty() { None } else { Some(self.board.hex(&hex)?) };
        Ok(Unit { hex, ..unit })
    }

    fn corrected(&self, id: UnitId, keys: &Keys) -> Result<Unit, Error> {
        self.refuse_keys(keys, &KEYS_OF_PLAY)?;
        let before = Listed::off_map(self.board.position().unit(id).clone());
        Ok(self.board.referee.gather(|faults| Listed::amended(Some(&before), keys, faults))?.0.unit)
    }

    fn painted(&self, brush: &str, over: &[String], on: bool) -> Result<Amendment, Error> {
        let referee = &self.board.referee;
        let brush = referee.or_error(Brush::parse(brush))?;
        let mut map = Map::clone(self.board.position().map());
        let mut hexes: Vec<Hex> = Vec::new();
        for at in over {
            referee.or_error(paint(&mut map, brush, at, on))?;
            let hex = if brush.is_for_sides() { find_side(&map, at).map(|(hex, ..)| hex) } else { find_hex(&map, at) };
            hexes.push(referee.or_error(hex)?);
        }
        hexes.sort();
        hexes.dedup();
        Ok(Amendment::Hexes(hexes.into_iter().map(|hex| map.copy_hex(hex)).collect()))
    }
}

pub(crate) fn rules_with(rules: &Rules, figures: &[TypedFigure]) -> Result<Rules, Box<Fault>> {
    let mut rules = rules.clone();
    for TypedFigure { key, value, origin } in figures {
        // No card has a switch on it.
        let usual = if key.starts_with("switches.") { Origin::House } else { Origin::Card };
        set_figure(&mut rules, key, value, origin.unwrap_or(usual))?;
    }
    Ok(rules)
}

/// The keys that differ. One that goes back to its default has an empty text.
fn keys_between(old: &Keys, new: &Keys) -> Keys {
    let differing = old.keys().chain(new.keys()).filter(|&key| old.get(key) != new.get(key));
    differing.map(|key| (key.clone(), new.get(key).cloned().unwrap_or_default())).collect()
}
