//! What HQs allow and forbid, and how many units may react. Ranges count from where units began the phase.

use super::{Denial, Denied, GameState};
use crate::movement::{Detail, Reason, Refusal};
use crate::rules::Profile;
use crate::{Hex, Mark, Phase, Side, Status, UnitId};

/// Gives takers places. The players need not say which goes where, so any seating that fits will do.
struct Seating<'a> {
    /// The places that each taker would take.
    wants: &'a [Vec<usize>],
    /// How many each place holds.
    room: &'a [u32],
    seated: Vec<Vec<usize>>,
}

impl Seating<'_> {
    /// Finds a taker a place, moving others over if that makes room.
    fn seat(&mut self, taker: usize, tried: &mut [bool]) -> bool {
        for &place in &self.wants[taker] {
            if std::mem::replace(&mut tried[place], true) {
                continue;
            }
            if self.seated[place].len() < self.room[place] as usize {
                self.seated[place].push(taker);
                return true;
            }
            for at in 0..self.seated[place].len() {
                if self.seat(self.seated[place][at], tried) {
                    self.seated[place][at] = taker;
                    return true;
                }
            }
        }
        false
    }
}

fn most_placed(wants: &[Vec<usize>], room: &[u32]) -> usize {
    let mut seating = Seating { wants, room, seated: vec![Vec::new(); room.len()] };
    (0..wants.len()).filter(|&taker| seating.seat(taker, &mut vec![false; room.len()])).count()
}

/// Whether every newcomer can be placed without unseating any unit already counted.
fn fits(counted: &[UnitId], fresh: &[UnitId], room: &[u32], wants: impl Fn(UnitId) -> Vec<usize>) -> bool {
    let wants: Vec<_> = counted.iter().chain(fresh).map(|&id| wants(id)).collect();
    most_placed(&wants, room) == most_placed(&wants[..counted.len()], room) + fresh.len()
}

impl GameState {
    fn began_within(&self, id: UnitId, hex: Hex, range: u32) -> bool {
        self.position.unit(id).began.is_some_and(|began| self.position.map().distance(began, hex) <= range)
    }

    /// The places among `hexes` that a unit began within range of.
    fn in_range(&self, id: UnitId, hexes: &[Hex], range: u32) -> Vec<usize> {
        (0..hexes.len()).filter(|&at| self.began_within(id, hexes[at], range)).collect()
    }

    /// Where each operational HQ began, and its command value there.
    fn commands(&self, side: Side) -> (Vec<Hex>, Vec<u32>) {
        let command = |(hq, hex): (UnitId, Hex)| {
            let interdiction = self.position.interdiction(hex, side);
            (hex, u32::from(self.position.unit(hq).command.saturating_sub(interdiction.into())))
        };
        self.position.hqs(side, true).into_iter().map(command).unzip()
    }

    fn moved(&self, side: Side) -> Vec<UnitId> {
        let own = self.position.units().filter(|(_, unit)| unit.side == side);
        own.map(|(id, _)| id).filter(|&id| self.history_of(id).moving.is_some()).collect()
    }

    fn profile(&self, id: UnitId) -> Profile {
        Profile::of(self.position.unit(id), self.position.weather())
    }

    pub(crate) fn heeds_non_op_hqs(&self, id: UnitId) -> bool {
        !self.position.rules().command.non_op_spares.matches(self.profile(id))
    }

    /// What a non-op HQ has against more units setting out, one from each of these hexes.
    pub fn non_op_limit(&self, side: Side, starts: &[Hex]) -> Option<Refusal> {
        if !self.is_game() {
            return None;
        }
        let range = self.position.rules().command.range;
        for (hq, hex) in self.position.hqs(side, false) {
            let newcomers = starts.iter().filter(|&&start| self.position.map().distance(start, hex) <= *range).count();
            if newcomers == 0 {
                continue;
            }
            let counts = |&id: &UnitId| self.heeds_non_op_hqs(id) && self.began_within(id, hex, *range);
            let moved = self.moved(side).into_iter().filter(counts).count();
            let allowed = self.position.unit(hq).recovery.saturating_sub(1);
            if newcomers + moved > allowed.into() {
                return Some(Refusal::by(Reason::NonOpLimit, range.rule).with(Detail::Unit(hq, allowed.into())));
            }
        }
        None
    }

    pub(super) fn reaction_limit(&self, side: Side, fresh: &[UnitId]) -> Option<Refusal> {
        let rule = &self.position.rules().reaction;
        let moved = self.moved(side);
        let defenders: Vec<_> = self.position.marked(Mark::Defender).collect();
        let room = vec![*rule.per_defender; defenders.len()];
        let attacks_suffice = fits(&moved, fresh, &room, |id| self.in_range(id, &defenders, *rule.range));

        let led = |units: &[UnitId]| {
            Vec::from_iter(units.iter().copied().filter(|&id| rule.need_hq.matches(self.profile(id))))
        };
        let (hqs, commands) = self.commands(side);
        let hqs_suffice = fits(&led(&moved), &led(fresh), &commands, |id| self.in_range(id, &hqs, *rule.hq_range));
        (!attacks_suffice || !hqs_suffice).then(|| Refusal::by(Reason::ReactionLimit, rule.per_defender.rule))
    }

    /// Whether a unit has no share in this phase, but would have if it were activated.
    pub fn needs_activation(&self, id: UnitId) -> bool {
        let rules = self.position.rules();
        let phase = self.position.phase();
        phase == Phase::SovietMotorized
            && self.position.unit(id).side == phase.side()
            && rules.share(self.profile(id), phase).is_none()
            && rules.command.activates.matches(self.profile(id))
    }

    fn is_activatable(&self, id: UnitId) -> bool {
        let unit = self.position.unit(id);
        unit.side == Side::Soviet
            && unit.hex.is_some()
            && !unit.status.contains(Status::Activated)
            && self.position.rules().command.activates.matches(self.profile(id))
    }

    /// Why these units cannot be activated now, if they cannot.
    pub fn activation_denied(&self, fresh: &[UnitId]) -> Option<Denied> {
        let rule = &self.position.rules().command;
        if self.position.phase() != Phase::SovietMotorized {
            return Some(Denial::ActivationPhase.into());
        }
        if let Some(&id) = fresh.iter().find(|&&id| !self.is_activatable(id)) {
            return Some(Denial::NotActivatable.about(id, None));
        }
        for (_, hex) in self.position.hqs(Side::Soviet, false) {
            if let Some(&id) = fresh.iter().find(|&&id| self.began_within(id, hex, *rule.range)) {
                return Some(Denial::NonOpNear.about(id, hex));
            }
        }
        // Each HQ offers two places: its command, and after all those, its free guards unit.
        let (hqs, mut room) = self.commands(Side::Soviet);
        room.resize(2 * hqs.len(), *rule.free_count);
        let wants = |id: UnitId| {
            let near = self.in_range(id, &hqs, *rule.range);
            let goes_free = rule.free_units.matches(self.profile(id));
            let free: Vec<_> = near.iter().filter(|_| goes_free).map(|at| at + hqs.len()).collect();
            [free, near].concat()
        };
        if let Some(&id) = fresh.iter().find(|&&id| wants(id).is_empty()) {
            return Some(Denial::NoHqNear.about(id, None));
        }
        let deployed = self.position.deployed(Side::Soviet);
        let activated: Vec<_> =
            deployed.filter(|(_, unit, _)| unit.status.contains(Status::Activated)).map(|(id, ..)| id).collect();
        (!fits(&activated, fresh, &room, wants)).then(|| Denial::NoCommand.about(fresh.first().copied(), None))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_earlier_taker_moves_over_to_make_room() {
        assert_eq!(super::most_placed(&[vec![0, 1], vec![0], vec![0]], &[1, 1]), 2);
    }
}
