//! What the chart allows a unit, with no map: whether it may use a kind of move, and with how many MP.

use super::{Kind, Reason, Refusal};
use crate::rules::{Cited, Column, Note, Notes, Profile, Row, RuleId, Rules};
use crate::{Mp, Phase, Share, Side, Stage, Status, TurnWeather, Unit, Weather};

/// What a note adds to the MA, and the column that called for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Adjustment {
    pub note: Note,
    pub by: i8,
    pub column: Column,
}

/// A unit's MP for one kind of move, with the sum that gives them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Allowance {
    pub points: Mp,
    pub ma: u16,
    pub adjustments: Vec<Adjustment>,
    pub share: Share,
    /// The multiplier of a strategic move.
    pub factor: Option<Share>,
    /// Every note that changed the allowance or let the unit move.
    pub notes: Notes,
    /// The figures that it rests on.
    pub rules: Vec<RuleId>,
}

/// The phase that a kind belongs to for this unit, else its side's movement phase.
pub fn default_phase(rules: &Rules, unit: &Unit, kind: Kind, turn_weather: TurnWeather) -> Phase {
    let stages: &[Stage] = match kind {
        Kind::Motorized => &[Stage::Motorized],
        Kind::Reaction => &[Stage::Reaction],
        Kind::Infiltration => &[Stage::Movement, Stage::Motorized, Stage::Reaction],
        _ => &[],
    };
    let mut phases = stages.iter().map(|stage| stage.phase(unit.side));
    phases
        .find(|&phase| wrong_phase(rules, unit, kind, phase, turn_weather).is_none())
        .unwrap_or(Stage::Movement.phase(unit.side))
}

/// The unit's allowance, or every reason that bars it from the kind. Conditions that need a map are left aside.
pub fn allowance(
    rules: &Rules,
    unit: &Unit,
    kind: Kind,
    phase: Phase,
    turn_weather: TurnWeather,
) -> Result<Allowance, Vec<Refusal>> {
    if let Some(refusal) = wrong_phase(rules, unit, kind, phase, turn_weather) {
        return Err(vec![refusal]);
    }
    let who = Profile::of(unit, turn_weather.weather);
    let ma = unit.values().ma;
    let mut refusals = eligibility(rules, unit, turn_weather.weather, kind, phase);
    let mut sum = Allowance {
        points: Mp::ZERO,
        ma,
        adjustments: Vec::new(),
        share: Share::WHOLE,
        factor: None,
        notes: Notes::default(),
        rules: Vec::new(),
    };
    if unit.class.is_ground() && kind.suits(unit.class) {
        let share = rules.share(who, phase);
        sum.rules.push(share.rule);
        match share.value {
            Some(share) => sum.share = share,
            None => refusals.push(Refusal::by(Reason::NoShare, share.rule)),
        }
    }
    read_chart(rules, unit, kind, phase, turn_weather, &mut sum, &mut refusals);
    if !refusals.is_empty() {
        return Err(refusals);
    }
    if kind == Kind::Rail {
        let steps = rules.rail.steps;
        sum.adjustments.clear();
        return Ok(Allowance { points: Mp::whole(*steps), share: Share::WHOLE, rules: vec![steps.rule], ..sum });
    }
    if kind == Kind::Strategic {
        sum.factor = Some(*rules.strategic.factor);
        sum.rules.push(rules.strategic.factor.rule);
    }
    let mut adjusted = i32::from(ma);
    for adjustment in &sum.adjustments {
        adjusted += i32::from(adjustment.by);
        sum.notes = sum.notes.and(adjustment.note);
    }
    sum.points = sum.share.of(Mp::whole(adjusted.max(0).unsigned_abs()), sum.factor.unwrap_or(Share::WHOLE));
    Ok(sum)
}

/// The same for a unit that stands under Axis air interdiction.
pub fn interdicted_allowance(
    rules: &Rules,
    unit: &Unit,
    kind: Kind,
    phase: Phase,
    turn_weather: TurnWeather,
) -> Result<Allowance, Vec<Refusal>> {
    let usual = allowance(rules, unit, kind, phase, turn_weather);
    if !(unit.side.suffers_interdiction() && rules.interdiction_bars_start(kind, phase)) {
        return usual;
    }
    let mut refusals = usual.err().unwrap_or_default();
    refusals.push(Refusal::new(Reason::StartsInterdicted));
    Err(refusals)
}

fn wrong_phase(rules: &Rules, unit: &Unit, kind: Kind, phase: Phase, turn_weather: TurnWeather) -> Option<Refusal> {
    if phase.side() != unit.side {
        return Some(Refusal::new(Reason::OtherSide));
    }
    if kind == Kind::Infiltration && !rules.infiltration.phases.contains(phase) {
        let note = if unit.side == Side::Axis { Note::AXIS_INFILTRATION } else { Note::SOVIET_INFILTRATION };
        return Some(Refusal::by(Reason::InfiltrationPhase, rules.infiltration.phases.rule).noting(note));
    }
    if !kind.belongs_in(Stage::of(phase)) {
        return Some(Refusal::new(Reason::KindNotInPhase));
    }
    let full_share_only = match kind {
        Kind::OneHex => rules.one_hex.full_share_only,
        Kind::Infiltration => rules.infiltration.full_share_only,
        _ => return None,
    };
    let partial =
        || rules.share(Profile::of(unit, turn_weather.weather), phase).is_some_and(|share| share != Share::WHOLE);
    (*full_share_only && partial()).then(|| Refusal::by(Reason::FullShareOnly, full_share_only.rule))
}

fn eligibility(rules: &Rules, unit: &Unit, weather: Weather, kind: Kind, phase: Phase) -> Vec<Refusal> {
    let who = Profile::of(unit, weather);
    let mut refusals = Vec::new();
    if rules.movement.barred.matches(who) {
        refusals.push(Refusal::by(Reason::Pinned, rules.movement.barred.rule));
    }
    if !kind.suits(unit.class) {
        refusals.push(Refusal::new(Reason::WrongClass));
        return refusals;
    }
    if Stage::of(phase) == Stage::Reaction && !rules.reaction.units.matches(who) {
        refusals.push(Refusal::by(Reason::NotQualified, rules.reaction.units.rule));
    }
    let infiltration = &rules.infiltration;
    let infiltrators = [&infiltration.units, &infiltration.terrain_units, &infiltration.into_friendly_hex];
    refusals.extend(match kind {
        Kind::OneHex if unit.values().ma == 0 => Some(Refusal::new(Reason::NoMa)),
        Kind::Overrun if !rules.may_overrun(unit, weather) => {
            Some(Refusal::by(Reason::NotQualified, rules.overrun.units.rule))
        }
        Kind::Infiltration if !infiltrators.iter().any(|units| units.matches(who)) => {
            Some(Refusal::by(Reason::NotQualified, infiltration.units.rule))
        }
        _ => None,
    });
    refusals
}

/// Reads the supply and weather cells of the kind's row and, for a move inside a phase, of the phase's row.
fn read_chart(
    rules: &Rules,
    unit: &Unit,
    kind: Kind,
    phase: Phase,
    turn_weather: TurnWeather,
    sum: &mut Allowance,
    refusals: &mut Vec<Refusal>,
) {
    let who = Profile::of(unit, turn_weather.weather);
    let inside_a_phase = !matches!(kind, Kind::ArmoredTrain | Kind::Flotilla);
    let phase_row = Kind::of_stage(Stage::of(phase)).filter(|&row| inside_a_phase && row != kind);
    let columns = [
        (unit.status.contains(Status::OutOfSupply), Column::OutOfSupply, Reason::OutOfSupply),
        (true, rules.weather_column(turn_weather.weather, turn_weather.storm), Reason::Weather),
        (turn_weather.storm, Column::Storm, Reason::Storm),
    ];
    if turn_weather.storm && turn_weather.weather != Weather::Dry {
        sum.rules.push(rules.readings.storm_keeps_weather_column.rule);
    }
    for (_, column, reason) in columns.into_iter().filter(|&(applies, ..)| applies) {
        let own = rules.cell(Row::Move(kind), column);
        let note_16 = own.is_some_and(|cell| cell.notes().contains(Note::NO_STAND_IN));
        let of_phase = phase_row
            .filter(|_| *rules.readings.both_rows_apply || note_16)
            .and_then(|row| rules.cell(Row::Move(row), column));
        for cell in own.into_iter().chain(of_phase) {
            let verdict = rules.verdict(cell, who);
            sum.rules.push(verdict.rule);
            if verdict.yes == Some(false) {
                let refusal = Refusal::by(reason, verdict.rule).noting(verdict.notes);
                let refusal = if note_16 { refusal.noting(Note::NO_STAND_IN) } else { refusal };
                match refusals.iter_mut().find(|earlier| earlier.reason == reason) {
                    Some(earlier) => *earlier = earlier.noting(refusal.notes),
                    None => refusals.push(refusal),
                }
                continue;
            }
            for note in verdict.notes.iter().filter(|&note| rules.note_binds(note, who)) {
                match rules.note(note).ma {
                    Some(Cited { value, rule })
                        if value != 0 && sum.adjustments.iter().all(|earlier| earlier.note != note) =>
                    {
                        sum.adjustments.push(Adjustment { note, by: value, column });
                        sum.rules.push(rule);
                        if matches!(note, Note::FROST_TOWED | Note::ARCTIC_TOWED) && unit.side == Side::Soviet {
                            sum.rules.push(rules.readings.green_orange_either_side.rule);
                        }
                    }
                    None if cell.0.len() > 1 => sum.notes = sum.notes.and(note),
                    _ => {}
                }
            }
        }
    }
}
