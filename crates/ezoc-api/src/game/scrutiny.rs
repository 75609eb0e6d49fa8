//! The actions that are legal, but that an opponent should be shown, as only the players' cards can justify them.

use ezoc_core::{Bridge, Mark, Named, Position, Stage, UnitId};
use ezoc_files::record::{Entry, Order};

use crate::{Board, Side, Status};

/// Why an action deserves a look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notice {
    /// It bears on the other side, outside a declared combat or an overrun.
    ToOtherSide,
    /// A replacement, a marker, or a change to the set-up.
    Change,
    /// It goes through an enemy zone, is long, or follows an advance.
    Retreat,
}

/// What is to be said of an action that is about to be carried out. With no `sender`, it is taken to be the side
/// whose phase it is.
pub(super) fn notice(entry: &Entry, board: &Board, sender: Option<Side>) -> Option<Notice> {
    if touches_other_side(&entry.action, board, sender) {
        return Some(Notice::ToOtherSide);
    }
    match &entry.action {
        Order::Retreat { units, path } => {
            (!entry.zones.is_empty() || is_unusual_retreat(board, units, path)).then_some(Notice::Retreat)
        }
        Order::Mark { marker, .. } => (!declares_attack(marker)).then_some(Notice::Change),
        Order::Restore { .. }
        | Order::Spend { .. }
        | Order::Status { .. }
        | Order::Join { .. }
        | Order::Counter { .. }
        | Order::Paint { .. }
        | Order::Map { .. }
        | Order::Figures { .. } => Some(Notice::Change),
        _ => None,
    }
}

fn found(board: &Board, names: &[String]) -> Vec<UnitId> {
    names.iter().filter_map(|name| board.find_unit(name)).collect()
}

fn touches_other_side(order: &Order, board: &Board, sender: Option<Side>) -> bool {
    let in_play = board.phase().side();
    let side = sender.unwrap_or(in_play);
    let others = |names: &[String]| {
        Vec::from_iter(found(board, names).into_iter().filter(|&id| board.position().unit(id).side != side))
    };
    let is_bystander = |id: UnitId| !board.state.history_of(id).retreating && !is_fighting(board.position(), id);
    match order {
        Order::Lose { units, .. }
        | Order::Retreat { units, .. }
        | Order::Advance { units, .. }
        // Of all the markers, a combat can change these two.
        | Order::Status { units, status: Status::NonOp | Status::Untried, .. } => others(units).into_iter().any(is_bystander),
        Order::Move { units, .. }
        | Order::Activate { units }
        | Order::Place { units, .. }
        | Order::Status { units, .. }
        | Order::Restore { units, .. } => !others(units).is_empty(),
        Order::Spend { unit } => !others(std::slice::from_ref(unit)).is_empty(),
        Order::Mark { marker, .. } if declares_attack(marker) => side != in_play,
        // Track, blown bridges, the air and the weather bear on both sides.
        Order::Mark { marker, .. } => owner(marker).map_or(sender.is_some(), |owner| owner != side),
        Order::Interdict { .. } | Order::Weather { .. } => sender.is_some(),
        Order::Next {} => side != in_play,
        Order::Join { .. } | Order::Counter { .. } | Order::Paint { .. } | Order::Map { .. } | Order::Figures { .. } => false,
        Order::Undo {} | Order::Roll { .. } | Order::Note { .. } => false,
    }
}

/// A defender began the combat phase in a hex under attack, and an attacker beside one.
fn is_fighting(position: &Position, id: UnitId) -> bool {
    let unit = position.unit(id);
    let range = u32::from(unit.side == position.phase().side());
    let is_attacked = |hex| position.has(hex, Mark::Defender);
    Stage::of(position.phase()) == Stage::Combat
        && unit.began.is_some_and(|began| position.map().within(began, range).any(is_attacked))
}

/// How far a retreat after combat may go is on the players' card, but it is seldom further than one from an overrun.
fn is_unusual_retreat(board: &Board, units: &[String], path: &[String]) -> bool {
    let position = board.position();
    let map = position.map();
    let Some(end) = path.last().and_then(|label| map.find(label)) else { return false };
    let usual = *position.rules().overrun.retreat;
    found(board, units).into_iter().filter(|&id| !board.state.history_of(id).retreating).any(|id| {
        let unit = position.unit(id);
        let has_advanced =
            unit.side == position.phase().side() && unit.hex.is_some_and(|hex| position.has(hex, Mark::Defender));
        has_advanced || path.len() > usual as usize || unit.began.is_some_and(|began| map.distance(began, end) > usual)
    })
}

fn declares_attack(marker: &str) -> bool {
    Mark::parse(marker) == Some(Mark::Defender)
}

fn owner(marker: &str) -> Option<Side> {
    match Mark::parse(marker) {
        Some(mark) => mark.side().or(mark.fortifies()),
        None => Bridge::parse(marker)?.side(),
    }
}
