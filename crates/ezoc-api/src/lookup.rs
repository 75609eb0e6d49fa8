//! From the ids and labels of a request to the engine's units and hexes.

use ezoc_core::game::Resolve;
use ezoc_core::rules::OverrunResult;
use ezoc_core::{Hex, Unit, UnitId, fold};
use ezoc_files::{Fault, find_hex, suggest};
use ezoc_words::{Arg, msg};

use crate::{Board, Error};

/// The most hexes in a path.
const MAX_PATH: usize = 2_000;
/// The most units that move together.
const MAX_STACK: usize = 100;
/// How many ids are listed when none is near the one typed.
const IDS_HINTED: usize = 12;

impl Board {
    /// The hex with this label, or else the one place with this name.
    pub(crate) fn hex(&self, label: &str) -> Result<Hex, Error> {
        let map = self.position().map();
        let unknown = match find_hex(map, label) {
            Ok(hex) => return Ok(hex),
            Err(fault) => *fault,
        };
        let wanted = fold(label);
        let places: Vec<_> = map.names.iter().filter(|(_, name)| fold(name) == wanted).map(|(&hex, _)| hex).collect();
        let fault = match places[..] {
            [hex] => return Ok(hex),
            [] if let Some(hint) = suggest(label, map.names.values().map(String::as_str)) => unknown.hint(hint),
            [] => unknown,
            _ => msg!(PlaceTwice { place: label, hexes: self.words().all_of(map.labels(&places[..2])) }).into(),
        };
        Err(self.referee.error(fault))
    }

    pub(crate) fn path(&self, labels: &[String]) -> Result<Vec<Hex>, Error> {
        if !(1..=MAX_PATH).contains(&labels.len()) {
            return Err(self.referee.error(msg!(PathLength { limit: MAX_PATH })));
        }
        labels.iter().map(|label| self.hex(label)).collect()
    }

    pub(crate) fn find_unit(&self, id: &str) -> Option<UnitId> {
        self.ids.get(id).or_else(|| self.ids.get(&id.trim().to_lowercase())).copied()
    }

    pub(crate) fn unit(&self, id: &str) -> Result<UnitId, Error> {
        self.find_unit(id).ok_or_else(|| self.no_such_unit(id))
    }

    fn no_such_unit(&self, id: &str) -> Error {
        if self.position().map().find(id.trim()).is_some_and(|hex| self.position().stack(hex).next().is_none()) {
            return self.referee.error(msg!(EmptyHex { hex: id }));
        }
        let known: Vec<_> = self.position().units().map(|(_, unit)| unit.id.as_str()).collect();
        let first_few = known[..known.len().min(IDS_HINTED)].join(", ");
        let listed = (!known.is_empty()).then(|| msg!(HintUnits { known: first_few }));
        let hint = suggest(id, known.into_iter()).or(listed);
        self.referee.error(Fault::from(msg!(UnknownUnit { unit: Arg::quoted(id) })).hint(hint))
    }

    /// The units in a hex with this label, in the order listed.
    fn units_in(&self, label: &str) -> Vec<UnitId> {
        let hex = self.position().map().find(label.trim());
        let mut units = Vec::from_iter(hex.into_iter().flat_map(|hex| self.position().stack(hex)));
        units.reverse();
        units
    }

    /// The units of a formation that are on the map or, if none is, those that are not.
    fn formation(&self, name: &str) -> Vec<UnitId> {
        let wanted = squeezed(name);
        let members = self.position().units().filter(|(_, unit)| !wanted.is_empty() && belongs_to(unit, &wanted));
        let (on_map, off_map): (Vec<_>, Vec<_>) =
            members.map(|(id, _)| id).partition(|&id| self.position().unit(id).hex.is_some());
        if on_map.is_empty() { off_map } else { on_map }
    }

    /// Each name is a unit's id, or else a hex's label, or else a formation.
    pub(crate) fn units_named(&self, names: &[String]) -> Result<Vec<UnitId>, Error> {
        let mut units = Vec::new();
        for name in names {
            let mut found = Vec::from_iter(self.find_unit(name));
            if found.is_empty() {
                found = self.units_in(name);
            }
            if found.is_empty() {
                found = self.formation(name);
            }
            if found.is_empty() {
                return Err(self.no_such_unit(name));
            }
            units.extend(found);
        }
        Ok(units)
    }

    /// A stack that a question about a move can be asked of.
    pub(crate) fn movers(&self, ids: &[String]) -> Result<Vec<UnitId>, Error> {
        let units = self.stack(ids)?;
        let blank = self.cover.pieces.iter().flat_map(|pieces| pieces.iter()).filter(|piece| piece.lacks_ma);
        match blank.filter_map(|piece| piece.unit).find(|id| units.contains(id)) {
            Some(id) => Err(self.referee.error(msg!(UnitNoMa { unit: self.position().name(id) }))),
            None => Ok(units),
        }
    }

    /// One unit or more, none of them twice.
    pub(crate) fn stack(&self, ids: &[String]) -> Result<Vec<UnitId>, Error> {
        let units = if ids.len() <= MAX_STACK { self.units_named(ids)? } else { Vec::new() };
        if !(1..=MAX_STACK).contains(&units.len()) {
            return Err(self.referee.error(msg!(StackSize { limit: MAX_STACK })));
        }
        match units.iter().enumerate().find(|(at, id)| units[..*at].contains(id)) {
            Some((_, &id)) => Err(self.referee.error(msg!(StackTwice { unit: self.position().name(id) }))),
            None => Ok(units),
        }
    }
}

/// `17 Pz`, `17pz` and `17-PZ` are one name.
fn squeezed(name: &str) -> String {
    fold(name).replace(['-', '.'], "")
}

/// A counter that gives no formation may still print it after a stroke, as `39/17 Pz` does.
fn belongs_to(unit: &Unit, formation: &str) -> bool {
    let names = [Some(&unit.id), unit.name.as_ref()].into_iter().flatten();
    let printed = names.filter_map(|name| name.rsplit('/').next());
    printed.chain(unit.formation.as_deref()).any(|name| squeezed(name) == formation)
}

/// How an overrun is to be decided, given the player's die or the result from their card.
pub(crate) fn resolve(die: Option<u8>, result: Option<&str>) -> Result<Resolve, Box<Fault>> {
    let message = match (die, result) {
        (None, None) => return Ok(Resolve::Roll),
        (Some(die @ 1..=10), None) => return Ok(Resolve::Die(die)),
        (None, Some(text)) if let Some(result) = OverrunResult::parse(text) => return Ok(Resolve::Result(result)),
        (Some(die), None) => msg!(WantCount { found: die, least: 1, most: 10 }),
        (None, Some(text)) => msg!(WantResult { found: Arg::quoted(text) }),
        (Some(_), Some(_)) => msg!(UsageConflict { argument: "--die", other: "--result" }),
    };
    Err(message.into())
}
