//! The one function that decides a step. Checking, searching and explaining all come through here.

use super::ledger::OffBill;
use super::{Charge, Detail, Item, Kind, Ledger, Member, Party, Reason, Refusal};
use crate::rules::{Column, Note, Notes, Profile, Row, RuleId, Rules, Verdict};
use crate::{Dir, Hex, Mark, Mp, Phase, Stage};

/// How far a unit's move has got, so that a move given in legs resumes where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub spent: Mp,
    /// What turning off the link here would add; `None` where the hex is closed off route.
    pub turn_off: Option<Mp>,
    /// What the last step paid to enter a zone.
    pub zone_paid: Mp,
    /// It entered a zone that stops it.
    pub stopped: bool,
    /// It has been in a zone, and may not enter another.
    pub met_zone: bool,
    pub stepped: bool,
}

impl Progress {
    pub const START: Self = Self {
        spent: Mp::ZERO,
        turn_off: Some(Mp::ZERO),
        zone_paid: Mp::ZERO,
        stopped: false,
        met_zone: false,
        stepped: false,
    };

    /// Whether every way on from `other` is open from `self`, at no higher cost.
    pub(crate) fn beats(self, other: Self) -> bool {
        let off_route =
            |progress: Self| progress.turn_off.map_or(Mp::from_halves(u32::MAX), |owed| progress.spent + owed);
        self.spent <= other.spent
            && off_route(self) <= off_route(other)
            && self.stopped <= other.stopped
            && self.met_zone <= other.met_zone
    }
}

/// The five EZOC columns, as they bind one unit in one kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneRules {
    pub enter: Verdict,
    pub pay: Verdict,
    pub stop: Verdict,
    pub direct: Verdict,
    pub re_enter: Verdict,
    pub needs_escort: bool,
}

impl ZoneRules {
    pub fn new(rules: &Rules, who: Profile, kind: Kind, phase: Phase) -> Self {
        let silent = Verdict { yes: None, notes: Notes::default(), rule: RuleId::default() };
        let read = |row: Kind, column: Column| {
            rules.cell(Row::Move(row), column).map_or(silent, |cell| rules.verdict(cell, who))
        };
        let phase_row = Kind::of_stage(Stage::of(phase)).unwrap_or(kind);
        let bound_by_reaction = phase_row == Kind::Reaction && read(kind, Column::Enter).yes != Some(false);
        let approach = kind == Kind::Overrun && *rules.readings.overrun_approach_stops;
        Self {
            enter: read(if bound_by_reaction { phase_row } else { kind }, Column::Enter),
            pay: read(kind, Column::Pay),
            stop: read(if approach { phase_row } else { kind }, Column::Stop),
            direct: read(kind, Column::Direct),
            re_enter: read(kind, Column::ReEnter),
            needs_escort: rules.zones.need_escort.matches(who),
        }
    }

    /// Whether zones may be entered only in the hex of a declared attack.
    pub fn defender_only(&self) -> bool {
        self.enter.notes.contains(Note::DEFENDER_ONLY)
    }
}

fn forbids(verdict: Verdict, reason: Reason) -> Option<Refusal> {
    (verdict.yes == Some(false)).then(|| Refusal::by(reason, verdict.rule).noting(verdict.notes))
}

impl Party<'_> {
    /// Takes one unit one step, writing each charge and each refusal to the ledger. `assault` marks the
    /// step into an overrun's target. A refused step still gives progress, for explanations to go on from.
    pub(crate) fn step<L: Ledger>(
        &self,
        member: &Member,
        before: Progress,
        from: Hex,
        to: Hex,
        assault: bool,
        ledger: &mut L,
    ) -> Progress {
        let position = self.position;
        let one_step = self.kind.is_one_step();
        let spent_already = one_step && before.stepped;
        let occupied = !assault && position.is_held_by(to, self.side.enemy());
        if spent_already {
            ledger.refuse(Refusal::new(Reason::SecondStep));
        }
        if occupied {
            ledger.refuse(Refusal::new(Reason::EnemyOccupied));
        }
        if before.stopped && !assault {
            ledger.refuse(Refusal::by(Reason::ZoneStop, member.zones.stop.rule).noting(member.zones.stop.notes));
        }
        let Some(dir) = position.map().direction(from, to) else {
            ledger.refuse(Refusal::new(Reason::NotAdjacent));
            return Progress { spent: before.spent, stepped: true, ..Progress::START };
        };
        let mut after = Progress { spent: before.spent, stepped: true, ..Progress::START };
        let cost = if one_step {
            let mut off_bill = OffBill { ledger, consults: self.kind == Kind::Infiltration };
            self.price(member, before, &mut after, (from, dir, to), assault, &mut off_bill)
        } else {
            self.price(member, before, &mut after, (from, dir, to), assault, ledger)
        };
        if self.kind == Kind::Infiltration {
            self.infiltrate(member, from, dir, to, ledger);
        }
        if assault && !*position.rules().overrun.pays_for_attack_hex {
            after.spent = after.spent.less(ledger.charge(
                Item::ZoneRefund,
                before.zone_paid,
                position.rules().overrun.pays_for_attack_hex.rule,
            ));
        }
        let points = member.allowance.points;
        let left = member.allowance.points.less(after.spent);
        if let Some(needed) =
            cost.filter(|&cost| after.spent + cost > points && self.kind != Kind::OneHex && !spent_already && !occupied)
        {
            ledger.refuse(
                Refusal::new(Reason::TooFewMp).noting(member.allowance.notes).with(Detail::Points { needed, left }),
            );
        }
        if one_step {
            ledger.write(Charge { item: Item::WholeAllowance, points, rule: None });
            return Progress { spent: points, ..after };
        }
        // A closed step has no cost; a nominal point keeps an explanation's way through it short.
        Progress { spent: after.spent + cost.unwrap_or(Mp::whole(1)), ..after }
    }

    /// What the step costs, if the map gives it a cost.
    fn price<L: Ledger>(
        &self,
        member: &Member,
        before: Progress,
        after: &mut Progress,
        (from, dir, to): (Hex, Dir, Hex),
        assault: bool,
        ledger: &mut L,
    ) -> Option<Mp> {
        let position = self.position;
        let rules = self.position.rules();
        let turning_off = position.edge(from, dir).links.is_empty() && before.turn_off != Some(Mp::ZERO);
        let mut owed = Some(Mp::ZERO);
        if turning_off {
            owed = before.turn_off;
            let closed = if L::ITEMISES { member.traveller.review_off_route(position, from, ledger) } else { None };
            match owed {
                Some(points) => ledger.write(Charge { item: Item::TurnOff, points, rule: None }),
                None => ledger.refuse(Refusal {
                    reason: Reason::CannotTurnOff,
                    ..closed.unwrap_or(Refusal::new(Reason::CannotTurnOff))
                }),
            }
        }
        let passage = member.traveller.passage(position, from, dir, to, ledger);
        after.turn_off = passage.map_or(Some(Mp::ZERO), |passage| passage.turn_off);
        let extra = if assault {
            ledger.charge(Item::Overrun, *rules.overrun.cost, rules.overrun.cost.rule)
        } else {
            self.cross_zones(member, before, after, from, to, ledger)
        };
        Some(owed? + passage?.cost + extra)
    }

    /// Applies the EZOC columns other than `stop`, and returns what they add to the cost.
    fn cross_zones(
        &self,
        member: &Member,
        before: Progress,
        after: &mut Progress,
        from: Hex,
        to: Hex,
        ledger: &mut impl Ledger,
    ) -> Mp {
        let rules = self.position.rules();
        let zones = &member.zones;
        let from_zone = self.in_ezoc(from);
        let to_zone = self.in_ezoc(to);
        after.met_zone = zones.re_enter.yes == Some(false) && (before.met_zone || from_zone);
        let leaving = rules.readings.cost_to_leave_zone;
        let leaving = if from_zone { ledger.charge(Item::LeaveZone, *leaving, leaving.rule) } else { Mp::ZERO };
        if !to_zone {
            return leaving;
        }
        let welcome = || {
            self.position.has(to, Mark::Defender) || (*rules.reaction.enters_friendly_hexes && self.friend_holds(to))
        };
        let escorted = || self.friend_holds(to) || self.units().iter().any(|&id| self.position.unit(id).blocks());
        let refusals = [
            forbids(zones.enter, Reason::ZoneEntry),
            (zones.defender_only() && !welcome())
                .then(|| Refusal::by(Reason::NotDefender, zones.enter.rule).noting(Note::DEFENDER_ONLY)),
            (zones.needs_escort && !escorted()).then(|| Refusal::by(Reason::NoEscort, rules.zones.need_escort.rule)),
            forbids(zones.direct, Reason::ZoneToZone).filter(|_| from_zone),
            forbids(zones.re_enter, Reason::ZoneReEntry)
                .filter(|_| before.met_zone && !from_zone)
                .map(|refusal| refusal.noting(Note::GAP_BETWEEN_ZONES)),
        ];
        for refusal in refusals.into_iter().flatten() {
            ledger.refuse(refusal);
        }
        after.stopped = zones.stop.yes == Some(true);
        if zones.pay.yes == Some(true) {
            after.zone_paid = ledger.charge(Item::Zone, *rules.zones.cost, rules.zones.cost.rule);
        }
        leaving + after.zone_paid
    }

    fn infiltrate(&self, member: &Member, from: Hex, dir: Dir, to: Hex, ledger: &mut impl Ledger) {
        let position = self.position;
        let rule = &self.position.rules().infiltration;
        if !(self.in_ezoc(from) && self.in_ezoc(to)) {
            ledger.refuse(Refusal::new(Reason::NotZoneToZone));
        }
        let rough = || [from, to].iter().any(|&hex| position.map().tile(hex).terrain.is_among(*rule.terrain));
        let was_friendly =
            || position.units().any(|(id, unit)| unit.began == Some(to) && unit.side == self.side && id != member.id);
        let by_terrain = rule.terrain_units.matches(member.who);
        if !(rule.units.matches(member.who)
            || (by_terrain && rough())
            || (rule.into_friendly_hex.matches(member.who) && was_friendly()))
        {
            ledger.refuse(Refusal::by(
                Reason::InfiltrationGround,
                if by_terrain { rule.terrain.rule } else { rule.into_friendly_hex.rule },
            ));
        }
        if member.traveller.meets_fortification(position, position.edge(from, dir), to) {
            ledger.refuse(Refusal::new(Reason::Fortified));
        }
        self.mind_the_ground(member, to, ledger);
    }

    /// Where mud lingers, the row's `mud` cell applies to the hex entered.
    pub(super) fn mind_the_ground(&self, member: &Member, to: Hex, ledger: &mut impl Ledger) {
        let rules = self.position.rules();
        let ground = self.position.ground(to);
        let cell = rules.cell(Row::Move(self.kind), Column::Mud).filter(|_| ground != self.position.weather());
        if let Some(refusal) = cell.and_then(|cell| forbids(rules.verdict(cell, member.who), Reason::MudGround)) {
            ledger.refuse(refusal);
        }
    }
}
