//! The conditions on where a move starts.

use super::{Detail, Kind, Party, Reason, Refusal};
use crate::rules::{Cited, Profile};
use crate::{Hex, Mark, Phase, Position, Side, Stage, UnitId};

/// The side's HQs that began the phase within `range` of a hex: the operational ones, or the others.
fn hqs_near(position: &Position, side: Side, hex: Hex, range: u32, operational: bool) -> impl Iterator<Item = UnitId> {
    position
        .hqs(side, operational)
        .into_iter()
        .filter(move |&(_, began)| position.map().distance(began, hex) <= range)
        .map(|(id, _)| id)
}

impl Kind {
    /// Whether [`Party::start_refusals`] can have anything to say.
    pub(crate) fn has_start_conditions(self, phase: Phase) -> bool {
        matches!(self, Self::Strategic | Self::Rail) || Stage::of(phase) == Stage::Reaction
    }
}

impl Party<'_> {
    /// Every reason why this unit cannot begin this kind of move where it stands.
    pub(crate) fn start_refusals(&self, id: UnitId) -> Vec<Refusal> {
        let position = self.position;
        let rules = self.position.rules();
        let start = self.start;
        let reacting = Stage::of(position.phase()) == Stage::Reaction;
        let mut refusals = Vec::new();
        let barred_by = |reading: Cited<bool>| (!*reading).then(|| Refusal::by(Reason::StartsInZone, reading.rule));
        if self.in_ezoc(start) {
            refusals.extend(match self.kind {
                _ if reacting => Some(Refusal::new(Reason::StartsInZone)),
                Kind::Strategic => barred_by(rules.readings.strategic_starts_in_zone),
                Kind::Rail => barred_by(rules.readings.rail_starts_in_zone),
                _ => None,
            });
        }
        if rules.interdiction_bars_start(self.kind, position.phase()) && position.interdiction(start, self.side) > 0 {
            refusals.push(Refusal::new(Reason::StartsInterdicted));
        }
        let range = rules.rail.enemy_distance;
        if self.kind == Kind::Rail && *range > 0 {
            let near = position
                .map()
                .within(start, *range)
                .flat_map(|hex| position.stack(hex))
                .filter(|&id| position.unit(id).side != self.side)
                .min();
            refusals
                .extend(near.map(|enemy| Refusal::by(Reason::EnemyNear, range.rule).with(Detail::Unit(enemy, *range))));
        }
        if reacting {
            self.reaction_refusals(id, &mut refusals);
        }
        refusals.into_iter().map(|refusal| refusal.binding(id, Some(start))).collect()
    }

    fn reaction_refusals(&self, id: UnitId, refusals: &mut Vec<Refusal>) {
        let position = self.position;
        let reaction = &self.position.rules().reaction;
        let start = self.start;
        if position.has(start, Mark::Defender) {
            refusals.push(Refusal::new(Reason::StartsInDefender));
        }
        if !position.map().within(start, *reaction.range).any(|hex| position.has(hex, Mark::Defender)) {
            refusals.push(Refusal::by(Reason::FarFromAttack, reaction.range.rule).with(Detail::Count(*reaction.range)));
        }
        if reaction.need_hq.matches(Profile::of(position.unit(id), position.weather())) {
            let Cited { value: range, rule } = reaction.hq_range;
            if hqs_near(position, self.side, start, range, true).next().is_none() {
                refusals.push(Refusal::by(Reason::NoHq, rule).with(Detail::Count(range)));
            }
            if let Some(hq) = hqs_near(position, self.side, start, range, false).next() {
                refusals.push(Refusal::by(Reason::NonOpHq, rule).with(Detail::Unit(hq, range)));
            }
        }
    }
}
