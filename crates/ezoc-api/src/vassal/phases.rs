//! Cuts a log into phases, which it does not name.
//!
//! Each drag is more or less at home in each phase, and each change of phase has a price. The proposal is
//! the cheapest reading of the whole log. Every reading that costs little more stays *possible*, and a move
//! that is legal in one of those is never called illegal.

use std::collections::{BTreeMap, HashMap};

use ezoc_core::movement::allowance;
use ezoc_core::rules::Profile;
use ezoc_core::{Hex, Named, Set, Sky, Stage};
use ezoc_files::spreadsheet::counters::Column;
use ezoc_vassal::Log;

use super::cues::Cues;
use super::replay::{Drag, Replay};
use super::{Audit, Source};
use crate::{Kind, Phase, Side, Status, Weather};

const PHASES: usize = 8;
/// A drag by a unit that has no business in the phase, and one by the side that is not moving.
const MISFIT: u32 = 60;
const INTRUDER: u32 = 80;
/// A new phase within one side's half of the turn, in the other's half, and a whole turn later.
const NEXT_PHASE: u32 = 20;
const NEXT_HALF: u32 = 50;
const NEXT_TURN: u32 = 300;
/// Enough for one slip of the player's, but not for passing the turn to the other side and back.
const MARGIN: u32 = 95;
const NEVER: u32 = u32::MAX / 4;
/// How many steps a die roll or an emptied hex goes on explaining a short drag.
const MEMORY: usize = 12;

/// A drag from hex to hex.
pub(super) struct Leg {
    pub drag: Drag,
    pub from: Hex,
    pub to: Hex,
    /// It may be a defender's retreat; an attacker's advance or retreat; a retreat from an overrun.
    pub yields: bool,
    pub presses: bool,
    pub overrun: bool,
    /// The step in which the unit was put on the map, if the log has that.
    pub placed: Option<usize>,
    /// For each phase: what the drag costs there, and the unit's allowance in hexes.
    fit: [(u32, u32); PHASES],
    /// The unit's drags so far: their step, their length, and whether other units moved just after.
    trail: Vec<(usize, u32, bool)>,
}

impl Leg {
    /// Whether it can be an outcome of combat in this phase.
    pub fn fights(&self, phase: Phase) -> bool {
        if self.drag.unit.side == phase.side() { self.presses } else { self.yields }
    }
}

/// A step that stands.
pub(super) struct Beat {
    pub number: usize,
    pub legs: Vec<Leg>,
    /// The units put on the map, and where.
    pub placed: Vec<(ezoc_core::UnitId, Hex)>,
    /// The hexes that units left, with their side.
    pub left: Vec<(Hex, Side)>,
    pub cues: Cues,
    pub segment: usize,
    pub possible: Set<Phase>,
}

pub(super) struct Segment {
    pub phase: Phase,
    pub first_step: usize,
    pub source: Source,
}

pub(super) struct Plan {
    pub beats: Vec<Beat>,
    pub segments: Vec<Segment>,
    weather: BTreeMap<usize, (Weather, Source)>,
}

pub(super) fn is_main(phase: Phase) -> bool {
    matches!(Stage::of(phase), Stage::Movement | Stage::Motorized)
}

fn half(phase: usize) -> usize {
    phase / (PHASES / 2)
}

fn price(from: usize, to: usize, beat: &Beat, anchored: bool) -> u32 {
    let skipped = ((to + PHASES - from - 1) % PHASES) as u32;
    match () {
        () if anchored => 0,
        () if half(from) != half(to) => NEXT_HALF + skipped + if is_main(Phase::ALL[to]) { 0 } else { NEXT_PHASE },
        () if to <= from => NEXT_TURN,
        () => skipped + if beat.cues.ends { 2 } else { NEXT_PHASE },
    }
}

impl Beat {
    /// What the step costs in a phase. With `since`, what its units have done from that step on counts too.
    fn cost(&self, phase: usize, since: Option<usize>) -> u32 {
        let combat = Stage::of(Phase::ALL[phase]) == Stage::Combat;
        let leg = |leg: &Leg| {
            let (fit, most) = leg.fit[phase];
            let trail = || leg.trail.iter().filter(|(step, ..)| since.is_some_and(|since| *step >= since));
            let far = trail().map(|(_, length, _)| length).sum::<u32>();
            let full = Phase::ALL[phase] == Phase::AxisMovement
                || (Stage::of(Phase::ALL[phase]) == Stage::Movement && most >= u32::from(leg.drag.unit.full.ma));
            let too_far = match () {
                () if far <= most => 0,
                // Roads and railways carry a single drag far beyond its allowance.
                () if full && trail().count() == 1 => 3,
                () if far > 2 * most => 30,
                // A second drag past the allowance is likelier to be the next phase's.
                () if trail().count() > 1 => NEXT_PHASE + 5,
                () => 12,
            };
            fit + too_far + if !combat && trail().any(|&(.., paused)| paused) { 12 } else { 0 }
        };
        // A stack is one decision, however many units it holds.
        self.legs.iter().map(leg).max().unwrap_or(0) + if self.cues.rolled && !combat { 7 } else { 0 }
    }
}

/// Plays the log through, and notes the circumstances of each drag.
fn survey(log: &Log, mut replay: Replay) -> Vec<Beat> {
    let (mut beats, mut emptied, mut rolled) = (Vec::<Beat>::new(), HashMap::<(Hex, Side), usize>::new(), None);
    let (mut trails, mut placed, mut stirred) =
        (HashMap::<_, (Vec<(usize, u32, bool)>, usize)>::new(), HashMap::new(), [0; 2]);
    for (at, step) in log.steps.iter().enumerate() {
        let (cues, drags) = (Cues::of(step, replay.markers_in_step(at + 1)), replay.advance(at + 1));
        let (position, map) = (replay.board.position(), replay.board.position().map());
        rolled = cues.rolled.then_some(at).or(rolled);
        let left: Vec<_> = drags.iter().filter_map(|drag| Some((drag.unit.hex?, drag.unit.side))).collect();
        emptied.extend(left.iter().map(|&left| (left, at)));
        let arrivals: Vec<_> =
            drags.iter().filter(|drag| drag.unit.hex.is_none()).filter_map(|drag| Some((drag.id, drag.to?))).collect();
        placed.extend(arrivals.iter().map(|&(id, _)| (id, at)));
        let legs = drags.into_iter().filter_map(|drag| {
            let (from, to, side) = (drag.unit.hex?, drag.to?, drag.unit.side);
            let (length, recent) =
                (map.distance(from, to), |when: Option<usize>| when.is_some_and(|when| at - when <= MEMORY));
            let foes = || {
                map.within(from, 1)
                    .flat_map(|hex| replay.readings(hex))
                    .filter(|other| other.unknown || other.unit.as_ref().is_some_and(|unit| unit.side != side))
            };
            let can_overrun = |unit| position.rules().overrun.units.matches(Profile::of(unit, Weather::Dry));
            let yields = length <= 3 && foes().next().is_some();
            let won = map
                .within(from, 1)
                .any(|hex| map.distance(hex, to) <= 1 && recent(emptied.get(&(hex, side.enemy())).copied()));
            let (trail, last_stir) = trails.entry(drag.id).or_default();
            trail.drain(..trail.len().saturating_sub(30));
            trail.last_mut().into_iter().for_each(|last| last.2 = stirred[side.index()] > *last_stir + 1);
            trail.push((at, length, false));
            *last_stir = stirred[side.index()];
            let mut leg = Leg {
                overrun: yields
                    && foes().any(|other| other.doubts(Column::Class) || other.unit.as_ref().is_none_or(can_overrun)),
                presses: won || (yields && recent(rolled)),
                placed: placed.get(&drag.id).copied(),
                fit: [(0, u32::MAX / 4); PHASES],
                trail: trail.clone(),
                yields,
                drag,
                from,
                to,
            };
            leg.fit = std::array::from_fn(|phase| fit(&leg, Phase::ALL[phase], &replay));
            Some(leg)
        });
        let legs: Vec<_> = legs.collect();
        Side::ALL
            .iter()
            .for_each(|side| stirred[side.index()] += usize::from(legs.iter().any(|leg| leg.drag.unit.side == *side)));
        beats.push(Beat { number: step.number, placed: arrivals, legs, left, cues, segment: 0, possible: Set::EMPTY });
    }
    beats
}

fn fit(leg: &Leg, phase: Phase, replay: &Replay) -> (u32, u32) {
    const ANY: u32 = u32::MAX / 4;
    let (unit, reading, rules) = (&leg.drag.unit, &leg.drag.reading, replay.board.position().rules());
    let hexes = |unit: &ezoc_core::Unit| {
        let points = allowance(rules, unit, Kind::candidates(unit.class, phase)[0], phase, Sky::default()).ok()?.points;
        Some(if reading.doubts(Column::Ma) { ANY } else { (points.halves() / 2).max(1) })
    };
    let activated = || {
        let is_hq = |hex: Hex| {
            replay.readings(hex).any(|other| other.unit.as_ref().is_some_and(|hq| hq.is_hq() && hq.side == unit.side))
        };
        let led = phase == Phase::SovietMotorized
            && replay.board.position().map().within(leg.from, (*rules.command.range).min(9) + 1).any(is_hq);
        led.then(|| hexes(&ezoc_core::Unit { status: unit.status.with(Status::Activated), ..unit.clone() })).flatten()
    };
    match Stage::of(phase) {
        Stage::Combat => (if leg.fights(phase) { 4 } else { INTRUDER }, ANY),
        _ if unit.side != phase.side() => (if leg.overrun && is_main(phase) { 10 } else { INTRUDER }, ANY),
        Stage::Reaction if let Some(most) = hexes(unit) => (10, most),
        _ if let Some(most) = hexes(unit) => (0, most),
        _ if let Some(most) = activated() => (if leg.drag.unsure.has(Status::Activated) { 0 } else { 9 }, most),
        _ => (if reading.doubts(Column::Class) { MISFIT / 3 } else { MISFIT }, ANY),
    }
}

/// The phases that the player has set or, if they have set none, those that the log announces.
fn anchors(beats: &[Beat], request: &Audit) -> BTreeMap<usize, usize> {
    if !request.phases.is_empty() {
        let at = |step: usize| beats.partition_point(|beat| beat.number < step);
        return request
            .phases
            .iter()
            .map(|(&step, phase)| (at(step), phase.index()))
            .filter(|&(at, _)| at < beats.len())
            .collect();
    }
    let mut anchors = BTreeMap::new();
    for (at, (stage, side)) in beats.iter().enumerate().filter_map(|(at, beat)| Some((at, beat.cues.phase?))) {
        let until_next =
            beats[at..].iter().enumerate().take_while(|(after, beat)| *after == 0 || beat.cues.phase.is_none());
        let mover = || until_next.clone().find_map(|(_, beat)| Some(beat.legs.first()?.drag.unit.side));
        let attacker = || anchors.last_key_value().map(|(_, &phase)| Side::ALL[half(phase)]);
        let phase = side
            .or_else(|| if stage == Stage::Combat { attacker() } else { mover() })
            .map(|side| stage.phase(side).index());
        // A phase announced twice over has not begun again.
        anchors.extend(
            phase
                .filter(|phase| anchors.last_key_value().is_none_or(|(_, last)| last != phase))
                .map(|phase| (at, phase)),
        );
    }
    anchors
}

/// The phases that each step may be in. A player need not set the reactions and combats between their phases.
fn bounds(count: usize, anchors: &BTreeMap<usize, usize>, given: bool) -> Vec<[bool; PHASES]> {
    let allowed = |at: usize| {
        let Some((&start, &first)) = anchors.range(..=at).next_back() else { return [true; PHASES] };
        let next = anchors.range(at + 1..).next().map(|(_, &phase)| phase);
        let later = (1..PHASES)
            .map(|by| (first + by) % PHASES)
            .take_while(|&phase| start < at && Some(phase) != next && !(given && is_main(Phase::ALL[phase])));
        let open: Vec<_> = later.chain([first]).collect();
        std::array::from_fn(|phase| open.contains(&phase))
    };
    (0..count).map(allowed).collect()
}

/// A reading of the log up to some step.
#[derive(Clone, Copy)]
struct Reading {
    cost: u32,
    phase: usize,
    /// The step at which that phase began.
    since: usize,
    /// Which reading of the step before it goes on from.
    parent: usize,
}

/// The cheapest reading: each step's phase, and whether that begins there.
fn propose(beats: &[Beat], allowed: &[[bool; PHASES]], anchors: &BTreeMap<usize, usize>) -> Vec<(usize, bool)> {
    const KEPT: usize = 6;
    let mut table: Vec<Vec<Reading>> = Vec::new();
    for (at, beat) in beats.iter().enumerate() {
        let (anchored, mut kept) = (anchors.contains_key(&at), Vec::new());
        let last = || table.last().into_iter().flatten().enumerate();
        for phase in (0..PHASES).filter(|&phase| allowed[at][phase]) {
            let begun =
                last().map(|(parent, from)| (from.cost + price(from.phase, phase, beat, anchored), parent)).min();
            let (cost, parent) = begun.unwrap_or((opening(phase), 0));
            let going_on = last()
                .filter(|(_, from)| from.phase == phase && !anchored)
                .map(|(parent, &from)| Reading { parent, ..from });
            let ways = going_on.chain([Reading { cost, phase, since: at, parent }]);
            let mut ways: Vec<_> =
                ways.map(|way| Reading { cost: way.cost + beat.cost(phase, Some(way.since)), ..way }).collect();
            // A dearer reading may yet win if its phase began later, as fewer units have moved in it.
            ways.sort_by_key(|way| (way.cost, std::cmp::Reverse(way.since)));
            ways.dedup_by(|dearer, cheaper| dearer.since <= cheaper.since);
            kept.extend(ways.into_iter().take(KEPT));
        }
        table.push(kept);
    }
    let mut chosen = table.last().and_then(|last| (0..last.len()).min_by_key(|&at| last[at].cost)).unwrap_or(0);
    let backwards = table.iter().enumerate().rev().map(|(at, readings)| {
        let Reading { phase, since, parent, .. } = readings[chosen];
        chosen = parent;
        (phase, since == at)
    });
    backwards.collect::<Vec<_>>().into_iter().rev().collect()
}

/// A log most often opens with a side's first phase.
fn opening(phase: usize) -> u32 {
    if phase.is_multiple_of(PHASES / 2) {
        0
    } else if is_main(Phase::ALL[phase]) {
        10
    } else {
        15
    }
}

/// For each step, the phases that it is in under some reading nearly as cheap as the best.
fn possible(beats: &[Beat], allowed: &[[bool; PHASES]], anchors: &BTreeMap<usize, usize>) -> Vec<Set<Phase>> {
    let own = |at: usize, phase: usize| if allowed[at][phase] { beats[at].cost(phase, None) } else { NEVER };
    let link = |from: usize, to: usize, at: usize| {
        if from == to { 0 } else { price(from, to, &beats[at], anchors.contains_key(&at)) }
    };
    let least = |cost: &dyn Fn(usize) -> u32| (0..PHASES).map(cost).min().unwrap_or(0).min(NEVER);
    let (mut before, mut after) = (vec![[0; PHASES]; beats.len()], vec![[0; PHASES]; beats.len()]);
    for at in 1..beats.len() {
        before[at] = std::array::from_fn(|phase| {
            least(&|from| before[at - 1][from] + own(at - 1, from) + link(from, phase, at))
        });
        let back = beats.len() - at;
        after[back - 1] =
            std::array::from_fn(|phase| least(&|to| after[back][to] + own(back, to) + link(phase, to, back)));
    }
    let within_margin = |at: usize| {
        let total = |phase: usize| before[at][phase] + own(at, phase) + after[at][phase];
        Phase::ALL
            .iter()
            .copied()
            .filter(|phase| allowed[at][phase.index()] && total(phase.index()) <= least(&total) + MARGIN)
            .collect()
    };
    (0..beats.len()).map(within_margin).collect()
}

impl Plan {
    pub fn new(log: &Log, replay: Replay, request: &Audit) -> Self {
        let start = Cues::of(&log.start, replay.markers_in_step(0));
        let opening = start.weather.map_or(replay.board.position().sky().weather, |(weather, _)| weather);
        let mut beats = survey(log, replay);
        // A tracker that the log never moves may be one that the players do not use.
        let is_tracked =
            log.steps.iter().zip(&beats).any(|(step, beat)| !step.trackers.is_empty() && beat.cues.phase.is_some());
        if let Some(first) = beats.first_mut().filter(|_| is_tracked && !log.start.trackers.is_empty()) {
            first.cues.phase = first.cues.phase.or(start.phase);
        }
        let (anchors, given) = (anchors(&beats, request), !request.phases.is_empty());
        let allowed = bounds(beats.len(), &anchors, given);
        let (reading, possible) = (propose(&beats, &allowed, &anchors), possible(&beats, &allowed, &anchors));
        let settled = |source: Source| if request.confirm { Source::Given } else { source };

        let (mut segments, mut weather) =
            (Vec::<Segment>::new(), BTreeMap::from([(0, (opening, settled(Source::Inferred)))]));
        let (mut dragged, mut moved_since_weather) = (false, false);
        for (at, (beat, (phase, begins))) in beats.iter_mut().zip(reading).enumerate() {
            let phase = Phase::ALL[phase];
            if begins {
                // What was said of one turn's weather says nothing of the next.
                if let Some((_, &(last, _))) = weather
                    .last_key_value()
                    .filter(|_| moved_since_weather && segments.last().is_some_and(|last| last.phase >= phase))
                {
                    weather.insert(beat.number, (last, settled(Source::Inferred)));
                }
                let source = if !anchors.contains_key(&at) {
                    Source::Inferred
                } else if given {
                    Source::Given
                } else {
                    Source::Stated
                };
                // Talk before the first drag is no phase of its own.
                if !dragged && segments.len() == 1 && anchors.range(..at).next().is_none() {
                    segments.clear();
                }
                segments.push(Segment {
                    phase,
                    first_step: if segments.is_empty() { 1 } else { beat.number },
                    source: settled(source),
                });
            }
            if let Some((said, stated)) = beat.cues.weather {
                weather.insert(beat.number, (said, settled(if stated { Source::Stated } else { Source::Inferred })));
                moved_since_weather = false;
            }
            moved_since_weather |= !beat.legs.is_empty();
            dragged |= moved_since_weather;
            (beat.segment, beat.possible) =
                (segments.len() - 1, if request.confirm { Set::EMPTY } else { possible[at] }.with(phase));
        }
        if let Some((&first, _)) = request.weather.first_key_value() {
            weather.retain(|&step, _| step < first);
            weather.extend(
                request
                    .weather
                    .iter()
                    .map(|(&step, &given)| (if step == 1 { 0 } else { step }, (given, Source::Given))),
            );
        }
        Self { beats, segments, weather }
    }

    /// Whether the weather at a step is known to have come straight after Mud.
    pub fn follows_mud(&self, step: usize) -> bool {
        self.weather
            .range(..=step)
            .nth_back(1)
            .is_some_and(|(_, &(weather, source))| weather == Weather::Mud && source != Source::Inferred)
    }

    pub fn weather_at(&self, step: usize) -> (Weather, Source) {
        self.weather.range(..=step).next_back().map_or((Weather::Dry, Source::Inferred), |(_, &weather)| weather)
    }
}
