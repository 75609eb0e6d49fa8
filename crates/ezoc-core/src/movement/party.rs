//! A unit or a stack, about to make one kind of move.

use super::{Allowance, Kind, Progress, Reason, Refusal, Traveller, ZoneRules, allowance};
use crate::rules::Profile;
use crate::{Hex, Position, Side, UnitId};

/// One unit of a party.
#[derive(Clone, Debug)]
pub struct Member {
    pub id: UnitId,
    pub allowance: Allowance,
    /// How far its move had got before this leg.
    pub progress: Progress,
    pub(crate) who: Profile,
    pub(crate) traveller: Traveller,
    pub(crate) zones: ZoneRules,
}

impl Member {
    pub(crate) fn new(position: &Position, id: UnitId, kind: Kind, progress: Progress) -> Result<Self, Vec<Refusal>> {
        let rules = position.rules();
        let unit = position.unit(id);
        let phase = position.phase();
        let turn_weather = position.turn_weather();
        let allowance = allowance(rules, unit, kind, phase, turn_weather)?;
        let who = Profile::of(unit, turn_weather.weather);
        Ok(Self {
            id,
            allowance,
            progress,
            who,
            traveller: Traveller::new(position, unit, kind),
            zones: ZoneRules::new(rules, who, kind, phase),
        })
    }
}

/// Units that stand in one hex and may all use one kind of move.
#[derive(Clone, Debug)]
pub struct Party<'a> {
    pub position: &'a Position,
    pub kind: Kind,
    pub side: Side,
    pub start: Hex,
    pub members: Vec<Member>,
    units: Vec<UnitId>,
}

/// A party, or every reason that bars its units from the kind.
pub type Formed<'a> = Result<Party<'a>, Vec<Refusal>>;

impl<'a> Party<'a> {
    /// Forms a party whose units have not moved yet.
    pub fn form(position: &'a Position, units: &[UnitId], kind: Kind) -> Formed<'a> {
        Self::resume(position, units, kind, |_| Progress::START)
    }

    /// Forms a party whose units go on with moves already begun.
    pub fn resume(
        position: &'a Position,
        units: &[UnitId],
        kind: Kind,
        progress: impl Fn(UnitId) -> Progress,
    ) -> Formed<'a> {
        let (side, start) = common_ground(position, units)?;
        let mut party = Self { position, kind, side, start, members: Vec::new(), units: units.to_vec() };
        let mut refusals = Vec::new();
        for &id in units {
            let progress = progress(id);
            match Member::new(position, id, kind, progress) {
                Ok(member) => party.members.push(member),
                Err(bars) => refusals.extend(bars.into_iter().map(|refusal| refusal.binding(id, None))),
            }
            let in_phase = refusals.last().is_none_or(|refusal| refusal.reason.code() != super::Code::WrongPhase);
            if in_phase && !progress.stepped {
                refusals.extend(party.start_refusals(id));
            }
        }
        if refusals.is_empty() { Ok(party) } else { Err(refusals) }
    }

    /// One unit, as if it stood in `start`. The conditions on where a move starts are left to the caller.
    pub(crate) fn of(position: &'a Position, kind: Kind, start: Hex, member: Member) -> Self {
        Self {
            position,
            kind,
            side: position.unit(member.id).side,
            start,
            units: vec![member.id],
            members: vec![member],
        }
    }

    /// The same party, as if it stood in another hex.
    pub fn moved_to(&mut self, start: Hex) -> &mut Self {
        self.start = start;
        self
    }

    pub fn units(&self) -> &[UnitId] {
        &self.units
    }

    /// Whether a hex is in an enemy zone, for this party's movement.
    pub fn in_ezoc(&self, hex: Hex) -> bool {
        self.position.in_zone_of(hex, self.side.enemy())
            && !(*self.position.rules().readings.friends_cancel_zones && self.friend_holds(hex))
    }

    /// Whether a friendly combat unit that is not moving is in the hex.
    pub(super) fn friend_holds(&self, hex: Hex) -> bool {
        self.position.is_held_by(hex, self.side)
            && self.position.stack(hex).any(|id| self.position.unit(id).blocks() && !self.units.contains(&id))
    }

    /// The members that decide where the party can go: of those that move alike, the one with the fewest MP.
    pub(crate) fn pace_setters(&self) -> Vec<&Member> {
        let mut kept: Vec<&Member> = Vec::new();
        for member in &self.members {
            let alike = |other: &&mut &Member| {
                !self.kind.is_one_step()
                    && (other.progress, other.zones) == (member.progress, member.zones)
                    && other.traveller == member.traveller
            };
            match kept.iter_mut().find(alike) {
                Some(other) if member.allowance.points < other.allowance.points => *other = member,
                Some(_) => {}
                None => kept.push(member),
            }
        }
        kept
    }
}

fn common_ground(position: &Position, units: &[UnitId]) -> Result<(Side, Hex), Vec<Refusal>> {
    let absent = units.iter().filter(|&&id| position.unit(id).hex.is_none());
    let absent: Vec<_> = absent.map(|&id| Refusal::new(Reason::OffMap).binding(id, None)).collect();
    let mut places = units.iter().filter_map(|&id| Some((position.unit(id).side, position.unit(id).hex?)));
    match places.next() {
        _ if !absent.is_empty() => Err(absent),
        Some(first) if places.all(|place| place == first) => Ok(first),
        _ => Err(vec![Refusal::new(Reason::NotStacked)]),
    }
}
