//! What HQs allow and forbid, and how many units may react. Ranges count from where units began the phase.

use super::{Denial, Denied, View};
use crate::movement::{Detail, Reason, Refusal};
use crate::rules::Profile;
use crate::{Hex, Mark, Phase, Side, Status, UnitId};

/// How many of the takers can each be given a place, when `wants` lists the places that each would take
/// and `room` how many each place holds. The players need not say which goes where.
fn most_placed(wants: &[Vec<usize>], room: &[u32]) -> usize {
    fn seat(taker: usize, wants: &[Vec<usize>], room: &[u32], seated: &mut [Vec<usize>], tried: &mut [bool]) -> bool {
        wants[taker].iter().any(|&place| {
            if std::mem::replace(&mut tried[place], true) {
                return false;
            }
            if seated[place].len() < room[place] as usize {
                seated[place].push(taker);
                return true;
            }
            let freed = (0..seated[place].len()).find(|&at| seat(seated[place][at], wants, room, seated, tried));
            freed.inspect(|&at| seated[place][at] = taker).is_some()
        })
    }
    let mut seated = vec![Vec::new(); room.len()];
    (0..wants.len()).filter(|&taker| seat(taker, wants, room, &mut seated, &mut vec![false; room.len()])).count()
}

/// Whether every newcomer can be placed without unseating any unit already counted.
fn fits(counted: &[UnitId], fresh: &[UnitId], room: &[u32], wants: impl Fn(UnitId) -> Vec<usize>) -> bool {
    let wants: Vec<_> = counted.iter().chain(fresh).map(|&id| wants(id)).collect();
    most_placed(&wants, room) == most_placed(&wants[..counted.len()], room) + fresh.len()
}

impl View<'_> {
    fn began_within(self, id: UnitId, hex: Hex, range: u32) -> bool {
        self.position.unit(id).began.is_some_and(|began| self.position.map().distance(began, hex) <= range)
    }

    /// The places among `hexes` that a unit began within range of.
    fn in_range(self, id: UnitId, hexes: impl Iterator<Item = Hex>, range: u32) -> Vec<usize> {
        hexes.enumerate().filter(|&(_, hex)| self.began_within(id, hex, range)).map(|(at, _)| at).collect()
    }

    fn command(self, &(hq, hex): &(UnitId, Hex)) -> u32 {
        let unit = self.position.unit(hq);
        u32::from(unit.command.saturating_sub(self.position.interdiction(hex, unit.side).into()))
    }

    fn moved(self, side: Side) -> Vec<UnitId> {
        self.position
            .units()
            .filter(|&(id, unit)| unit.side == side && self.history.of(id).moving.is_some())
            .map(|(id, _)| id)
            .collect()
    }

    fn who(self, id: UnitId) -> Profile {
        Profile::of(self.position.unit(id), self.position.sky().weather)
    }

    pub(super) fn non_op_limit(self, side: Side, fresh: &[UnitId]) -> Option<Refusal> {
        let range = self.position.rules().command.range;
        self.position.hqs(side, false).into_iter().find_map(|(hq, hex)| {
            let near = |units: &[UnitId]| units.iter().filter(|&&id| self.began_within(id, hex, *range)).count() as u32;
            let allowed = u32::from(self.position.unit(hq).recovery.saturating_sub(1));
            (near(fresh) > 0 && near(fresh) + near(&self.moved(side)) > allowed)
                .then(|| Refusal::by(Reason::NonOpLimit, range.rule).with(Detail::Unit(hq, allowed)))
        })
    }

    pub(super) fn reaction_limit(self, side: Side, fresh: &[UnitId]) -> Option<Refusal> {
        let (rule, moved, hqs) = (&self.position.rules().reaction, self.moved(side), self.position.hqs(side, true));
        let defenders: Vec<_> = self.position.marked(Mark::Defender).collect();
        let led = |units: &[UnitId]| {
            units.iter().copied().filter(|&id| rule.need_hq.matches(self.who(id))).collect::<Vec<_>>()
        };
        let commands: Vec<_> = hqs.iter().map(|hq| self.command(hq)).collect();
        let fit = fits(&moved, fresh, &vec![*rule.per_defender; defenders.len()], |id| {
            self.in_range(id, defenders.iter().copied(), *rule.range)
        }) && fits(&led(&moved), &led(fresh), &commands, |id| {
            self.in_range(id, hqs.iter().map(|hq| hq.1), *rule.hq_range)
        });
        (!fit).then(|| Refusal::by(Reason::ReactionLimit, rule.per_defender.rule))
    }

    /// Why these units cannot be activated now, if they cannot.
    pub fn activation_denied(self, fresh: &[UnitId]) -> Option<Denied> {
        let (position, rule) = (self.position, &self.position.rules().command);
        if position.phase() != Phase::SovietMotorized {
            return Some(Denial::ActivationPhase.into());
        }
        let unfit = fresh.iter().find(|&&id| {
            let unit = position.unit(id);
            unit.side != Side::Soviet
                || unit.hex.is_none()
                || unit.status.has(Status::Activated)
                || !rule.activates.matches(self.who(id))
        });
        if let Some(&id) = unfit {
            return Some(Denial::NotActivatable.about(id, None));
        }
        let spoiled = position
            .hqs(Side::Soviet, false)
            .into_iter()
            .find_map(|(_, hex)| Some((*fresh.iter().find(|&&id| self.began_within(id, hex, *rule.range))?, hex)));
        if let Some((id, hex)) = spoiled {
            return Some(Denial::NonOpNear.about(id, hex));
        }
        // Each HQ offers two places: its command, and after all those, its free guards unit.
        let hqs = self.position.hqs(Side::Soviet, true);
        let room: Vec<_> = hqs.iter().map(|hq| self.command(hq)).chain(hqs.iter().map(|_| *rule.free_count)).collect();
        let wants = |id: UnitId| {
            let near = self.in_range(id, hqs.iter().map(|hq| hq.1), *rule.range);
            let free: Vec<_> =
                near.iter().filter(|_| rule.free_units.matches(self.who(id))).map(|at| at + hqs.len()).collect();
            [free, near].concat()
        };
        if let Some(&id) = fresh.iter().find(|&&id| wants(id).is_empty()) {
            return Some(Denial::NoHqNear.about(id, None));
        }
        let counted: Vec<_> = position
            .deployed(Side::Soviet)
            .filter(|(_, unit, _)| unit.status.has(Status::Activated))
            .map(|(id, ..)| id)
            .collect();
        (!fits(&counted, fresh, &room, wants)).then(|| Denial::NoCommand.about(fresh.first().copied(), None))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_earlier_taker_moves_over_to_make_room() {
        assert_eq!(super::most_placed(&[vec![0, 1], vec![0], vec![0]], &[1, 1]), 2);
    }
}
