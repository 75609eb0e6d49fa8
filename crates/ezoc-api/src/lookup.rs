//! From the ids and labels of a request to the engine's units and hexes.

use ezoc_core::game::Resolve;
use ezoc_core::rules::OverrunResult;
use ezoc_core::{Hex, UnitId, fold};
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
        self.find_unit(id).ok_or_else(|| {
            let known: Vec<_> = self.position().units().map(|(_, unit)| unit.id.as_str()).collect();
            let first_few = known[..known.len().min(IDS_HINTED)].join(", ");
            let listed = (!known.is_empty()).then(|| msg!(HintUnits { known: first_few }));
            let hint = suggest(id, known.into_iter()).or(listed);
            self.referee.error(Fault::from(msg!(UnknownUnit { unit: Arg::quoted(id) })).hint(hint))
        })
    }

    pub(crate) fn units_named(&self, ids: &[String]) -> Result<Vec<UnitId>, Error> {
        ids.iter().map(|id| self.unit(id)).collect()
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
        if !(1..=MAX_STACK).contains(&ids.len()) {
            return Err(self.referee.error(msg!(StackSize { limit: MAX_STACK })));
        }
        let units = self.units_named(ids)?;
        match units.iter().enumerate().find(|(at, id)| units[..*at].contains(id)) {
            Some((_, &id)) => Err(self.referee.error(msg!(StackTwice { unit: self.position().name(id) }))),
            None => Ok(units),
        }
    }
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
