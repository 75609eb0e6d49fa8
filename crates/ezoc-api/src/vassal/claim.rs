//! What a log says that some units did, and the search for a legal way to have done it.

use std::rc::Rc;

use ezoc_core::game::{Conduct, Denied, Effect};
use ezoc_core::movement::{Judgement, Progress};
use ezoc_core::rules::Profile;
use ezoc_core::{Change, Hex, Mark, Set, Stage, Unit, UnitId};

use super::roster::Reading;
use crate::{Board, Kind, Phase, Refusal, Status};

#[derive(Clone)]
pub(super) struct Mover {
    pub id: UnitId,
    /// As it was when it set out, in the hex where this claim starts.
    pub unit: Unit,
    /// How far its move had got, if it goes on after an overrun.
    pub progress: Option<Progress>,
    pub reading: Rc<Reading>,
    pub unsure: Set<Status>,
}

#[derive(Clone)]
pub(super) struct Claim {
    pub movers: Vec<Mover>,
    /// Where they were put down, in order. Never empty.
    pub drops: Vec<Hex>,
    /// The last drop is the target of an overrun.
    pub overrun: bool,
    /// The log has markers on the hexes under attack.
    pub attacks_known: bool,
}

/// A legal way.
pub(super) struct Route {
    pub path: Vec<Hex>,
    pub ruling: Judgement,
    /// The units had to be activated for it.
    pub activated: bool,
    /// What is wrong with the drops, if they are a path and not this one.
    pub slips: Vec<Refusal>,
}

impl Board {
    pub(super) fn conduct(&mut self, id: UnitId, change: impl FnOnce(&mut Conduct)) {
        let mut table = self.table();
        let mut conduct = table.history.of(id);
        change(&mut conduct);
        let _ = table.apply(Effect::Conduct(id, conduct));
    }
}

impl Claim {
    pub fn ids(&self) -> Vec<UnitId> {
        self.movers.iter().map(|mover| mover.id).collect()
    }

    pub fn origin(&self) -> Hex {
        self.movers[0].unit.hex.unwrap_or_default()
    }

    pub fn goal(&self) -> Hex {
        self.drops[self.drops.len() - 1]
    }

    /// Whether the drops are a path, hex by hex.
    pub fn is_traced(&self, board: &Board) -> bool {
        [self.origin()]
            .iter()
            .chain(&self.drops)
            .zip(&self.drops)
            .all(|(&from, &to)| board.position().map().direction(from, to).is_some())
    }

    /// Puts the units back where they set out, activated if they need it and can be.
    pub fn stage(&self, board: &mut Board) -> Result<bool, Option<Denied>> {
        let (phase, weather) = (board.position().phase(), board.position().sky().weather);
        for mover in &self.movers {
            board.position_mut().replace(mover.id, mover.unit.clone()).map_err(|_| None)?;
            let kind = Kind::candidates(mover.unit.class, phase)[0];
            board.conduct(mover.id, |conduct| conduct.moving = mover.progress.map(|progress| (kind, progress)));
        }
        if Stage::of(phase) == Stage::Reaction && !self.attacks_known {
            let position = board.position();
            let faced = |hex: Hex| {
                position.map().neighbours(hex).any(|(_, next)| position.is_held_by(next, phase.side().enemy()))
            };
            let fronts: Vec<_> =
                position.deployed(phase.side()).map(|(.., hex)| hex).filter(|&hex| faced(hex)).collect();
            fronts.into_iter().for_each(|hex| board.change(Change::Mark(hex, Mark::Defender, hex != self.origin())));
        }
        let rules = board.position().rules();
        let idle = |mover: &&Mover| {
            let who = Profile::of(&mover.unit, weather);
            phase == Phase::SovietMotorized
                && mover.unit.side == phase.side()
                && rules.share(who, phase).is_none()
                && rules.command.activates.matches(who)
        };
        let idle: Vec<_> = self.movers.iter().filter(idle).map(|mover| mover.id).collect();
        if let Some(denied) = board.view().filter(|_| !idle.is_empty()).and_then(|view| view.activation_denied(&idle)) {
            return Err(Some(denied));
        }
        idle.iter().for_each(|&id| board.change(Change::Status(id, Status::Activated, true)));
        Ok(!idle.is_empty())
    }

    /// The path shown if that is legal; failing that one through the drops; failing that any to the last.
    pub fn find(&self, board: &mut Board) -> Option<Route> {
        let (activated, ids) = (self.stage(board).ok()?, self.ids());
        let kinds: Vec<_> =
            board.kinds(&ids, None).into_iter().filter(|&kind| (kind == Kind::Overrun) == self.overrun).collect();
        let legal = |board: &Board, kind: Kind, path: Vec<Hex>| {
            let ruling = board.judge(&ids, &path, Some(kind));
            ruling.is_legal().then_some(Route { path, ruling, activated, slips: Vec::new() })
        };
        let shown =
            kinds.iter().filter(|_| self.is_traced(board)).find_map(|&kind| legal(board, kind, self.drops.clone()));
        let joined = |board: &mut Board, stops: &[Hex]| {
            kinds.iter().find_map(|&kind| join(board, &ids, kind, stops).and_then(|path| legal(board, kind, path)))
        };
        shown
            .or_else(|| {
                ((2..50).contains(&self.drops.len()) && !self.overrun).then(|| joined(board, &self.drops)).flatten()
            })
            .or_else(|| {
                let route = joined(board, &[self.goal()])?;
                let slips =
                    (self.is_traced(board) && !self.overrun).then(|| board.checked(&ids, &self.drops, None).refusals);
                Some(Route { slips: slips.unwrap_or_default(), ..route })
            })
    }
}

/// The cheapest way from each stop to the next.
fn join(board: &mut Board, ids: &[UnitId], kind: Kind, stops: &[Hex]) -> Option<Vec<Hex>> {
    board.scouting(|board, scout| {
        let (mut party, mut path) = (board.form(ids, kind).ok()?, Vec::new());
        for &stop in stops {
            let reach = scout.reach(&party);
            let leg = reach.path(reach.end(stop)?);
            let bills = party.judge(&leg).bills;
            party.members.iter_mut().zip(bills).for_each(|(member, (_, steps))| {
                member.progress = steps.last().map_or(member.progress, |step| step.progress)
            });
            party.start = stop;
            path.extend(leg);
        }
        Some(path)
    })
}
