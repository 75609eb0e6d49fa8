//! Changes to the set-up in the middle of a game: its rules, its map and its counters.

use std::sync::Arc;

use super::{Denial, Denied, GameState, UnitHistory};
use crate::rules::Rules;
use crate::{Hex, HexCopy, Map, Unit, UnitId};

#[derive(Clone, Debug)]
pub enum Amendment {
    Rules(Arc<Rules>),
    Hexes(Vec<HexCopy>),
    /// Another map, which has each hex of the old one under the same label and may have more.
    Map(Arc<Map>),
    /// A new counter, in its hex or off the map.
    Join(Box<Unit>),
    /// What is printed on a counter. Its place and its markers stay.
    Counter(UnitId, Box<Unit>),
}

/// What an amendment took the place of.
#[derive(Clone, Debug)]
pub enum Replaced {
    Rules(Arc<Rules>),
    Hexes(Vec<HexCopy>),
    Map(Arc<Map>),
    /// A counter joined, and is the last in the list.
    Nobody,
    Counter(UnitId, Box<Unit>),
}

impl GameState {
    /// One that is denied changes nothing.
    pub fn amend(&mut self, amendment: &Amendment) -> Result<Replaced, Denied> {
        Ok(match amendment {
            Amendment::Rules(rules) => {
                let old = self.position.rules().clone();
                self.position.set_rules(rules.clone());
                Replaced::Rules(old)
            }
            Amendment::Hexes(copies) => Replaced::Hexes(self.position.paste_hexes(copies)),
            Amendment::Map(map) => {
                if let Some(hex) = first_astray(self.position.map(), map) {
                    return Err(Denial::MapLacksHex.about(None, hex));
                }
                Replaced::Map(self.move_to(map.clone()))
            }
            Amendment::Join(unit) => {
                if let Some(hex) = unit.hex.filter(|&hex| self.position.is_held_by(hex, unit.side.enemy())) {
                    return Err(Denial::EnemyThere.about(None, hex));
                }
                // Its hex is free of the enemy.
                let _ = self.position.add(Unit::clone(unit));
                self.histories.push(UnitHistory::default());
                Replaced::Nobody
            }
            Amendment::Counter(id, printed) => {
                let old = self.position.unit(*id).clone();
                let unit = Unit { hex: old.hex, began: old.began, status: old.status, ..Unit::clone(printed) };
                if self.position.replace(*id, unit).is_err() {
                    let denied = Denial::EnemyThere.about(*id, old.hex);
                    self.reinstate(&Replaced::Counter(*id, Box::new(old)));
                    return Err(denied);
                }
                Replaced::Counter(*id, Box::new(old))
            }
        })
    }

    pub(super) fn reinstate(&mut self, replaced: &Replaced) {
        match replaced {
            Replaced::Rules(rules) => self.position.set_rules(rules.clone()),
            Replaced::Hexes(copies) => drop(self.position.paste_hexes(copies)),
            Replaced::Map(map) => drop(self.move_to(map.clone())),
            Replaced::Nobody => {
                self.position.remove_last();
                self.histories.pop();
            }
            // It stood there before.
            Replaced::Counter(id, unit) => drop(self.position.replace(*id, Unit::clone(unit))),
        }
    }

    /// Puts every unit and marker in the hex of the same label on another map, and returns the old map.
    fn move_to(&mut self, map: Arc<Map>) -> Arc<Map> {
        let old = self.position.map().clone();
        let same = |hex: Hex| map.find(&old.label(hex));
        self.position = self.position.carried_to(map.clone(), &same);
        for arrival in &mut Arc::make_mut(&mut self.schedule).arrivals {
            arrival.hex = same(arrival.hex).unwrap_or(arrival.hex);
        }
        old
    }
}

/// A hex that the new map lacks, or has among other neighbours.
fn first_astray(old: &Map, new: &Map) -> Option<Hex> {
    let same = |hex: Hex| {
        let label = old.label(hex);
        new.find(&label).filter(|&found| new.label(found) == label)
    };
    let still_touch = |hex: Hex, next: Hex| same(next).is_none_or(|next| new.direction(hex, next).is_some());
    old.hexes().find(|&hex| !same(hex).is_some_and(|own| old.neighbours(hex).all(|(_, next)| still_touch(own, next))))
}
