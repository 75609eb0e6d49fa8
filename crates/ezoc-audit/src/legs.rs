//! A first pass through a log, which notes the circumstances of each drag.

use std::collections::HashMap;

use enum_map::EnumMap;
use ezoc_core::{Field, Hex, Link, Map, Phase, Side, UnitId, Weather};
use ezoc_vassal::Log;

use crate::cues::Cues;
use crate::reading::Reading;
use crate::replay::{Drag, Replay};

/// How many steps a die roll or an emptied hex goes on explaining a short drag.
const MEMORY: usize = 12;
/// How many of a unit's earlier drags count towards the length of its move.
const TRAIL: usize = 30;
/// The longest drag that can be a retreat, in hexes.
pub(crate) const LONGEST_RETREAT: u32 = 3;

/// A drag from hex to hex.
pub(crate) struct Leg {
    pub drag: Drag,
    /// Its step among those that stand, from 0.
    pub step: usize,
    pub from: Hex,
    pub to: Hex,
    /// It may be a defender's retreat.
    pub yields: bool,
    /// It may be an attacker's advance or retreat.
    pub presses: bool,
    /// It may be a retreat from an overrun.
    pub flees_overrun: bool,
    /// It starts near enough to an HQ of its own to have been activated.
    pub is_led: bool,
    /// The step in which the unit was put on the map, if the log has that.
    pub placed: Option<usize>,
    /// The unit's drags so far, this one last.
    pub trail: Vec<Stretch>,
}

#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub step: usize,
    pub hexes: u32,
    /// There is a railway at both its ends.
    pub on_track: bool,
    /// Other units of its side moved before it went on.
    pub then_paused: bool,
}

impl Leg {
    pub fn side(&self) -> Side {
        self.drag.unit.side
    }

    /// Whether it can be an outcome of combat in this phase.
    pub fn fights(&self, phase: Phase) -> bool {
        if self.side() == phase.side() { self.presses } else { self.yields }
    }
}

/// A step of the log that stands.
pub(crate) struct LogStep {
    /// As the player counts it, undone steps included.
    pub number: usize,
    pub legs: Vec<Leg>,
    /// The units put on the map, and where.
    pub placed: Vec<(UnitId, Hex)>,
    /// The hexes that units left, with their side.
    pub left: Vec<(Hex, Side)>,
    pub cues: Cues,
}

#[derive(Default)]
struct Trail {
    stretches: Vec<Stretch>,
    /// Its side's count of moving steps, when the unit last moved.
    side_had_moved: usize,
}

/// What the steps so far have left in mind.
#[derive(Default)]
struct Memory {
    step: usize,
    last_roll: Option<usize>,
    emptied: HashMap<(Hex, Side), usize>,
    placed: HashMap<UnitId, usize>,
    trails: HashMap<UnitId, Trail>,
    /// In how many steps each side has moved.
    moving_steps: EnumMap<Side, usize>,
}

pub(crate) fn survey(log: &Log, mut replay: Replay) -> Vec<LogStep> {
    let mut memory = Memory::default();
    let mut steps = Vec::new();
    for (at, step) in log.steps.iter().enumerate() {
        let cues = Cues::of(step, &replay.sightings.steps[at].markers);
        let drags = replay.drags(at);
        replay.advance(at);
        memory.step = at;
        steps.push(memory.take_in(step.number, cues, drags, &replay));
    }
    steps
}

impl Memory {
    fn take_in(&mut self, number: usize, cues: Cues, drags: Vec<Drag>, replay: &Replay) -> LogStep {
        let mut step = LogStep { number, legs: Vec::new(), placed: Vec::new(), left: Vec::new(), cues };
        if cues.rolled {
            self.last_roll = Some(self.step);
        }
        for drag in &drags {
            if let Some(from) = drag.unit.hex {
                step.left.push((from, drag.unit.side));
                self.emptied.insert((from, drag.unit.side), self.step);
            } else if let Some(to) = drag.to {
                step.placed.push((drag.id, to));
                self.placed.insert(drag.id, self.step);
            }
        }
        step.legs = drags.into_iter().filter_map(|drag| self.leg(drag, replay)).collect();
        for (side, count) in &mut self.moving_steps {
            *count += usize::from(step.legs.iter().any(|leg| leg.side() == side));
        }
        step
    }

    fn is_recent(&self, step: Option<usize>) -> bool {
        step.is_some_and(|step| self.step - step <= MEMORY)
    }

    fn leg(&mut self, drag: Drag, replay: &Replay) -> Option<Leg> {
        let from = drag.unit.hex?;
        let to = drag.to?;
        let side = drag.unit.side;
        let hexes = replay.position().map().distance(from, to);
        let foes = foes_beside(replay, from, side);
        let yields = hexes <= LONGEST_RETREAT && !foes.is_empty();
        Some(Leg {
            step: self.step,
            from,
            to,
            yields,
            presses: self.follows_the_enemy(replay, from, to, side) || (yields && self.is_recent(self.last_roll)),
            flees_overrun: yields && foes.iter().any(|foe| might_overrun(replay, foe)),
            is_led: is_led(replay, from, side),
            placed: self.placed.get(&drag.id).copied(),
            trail: self.lengthen_trail(&drag, replay.position().map(), from, to),
            drag,
        })
    }

    /// Whether the enemy has just left a hex that touches both ends of a drag.
    fn follows_the_enemy(&self, replay: &Replay, from: Hex, to: Hex, side: Side) -> bool {
        let map = replay.position().map();
        let mut between = map.within(from, 1).filter(|&hex| map.distance(hex, to) <= 1);
        between.any(|hex| self.is_recent(self.emptied.get(&(hex, side.enemy())).copied()))
    }

    fn lengthen_trail(&mut self, drag: &Drag, map: &Map, from: Hex, to: Hex) -> Vec<Stretch> {
        let side_has_moved = self.moving_steps[drag.unit.side];
        let trail = self.trails.entry(drag.id).or_default();
        trail.stretches.drain(..trail.stretches.len().saturating_sub(TRAIL));
        if let Some(last) = trail.stretches.last_mut() {
            last.then_paused = side_has_moved > trail.side_had_moved + 1;
        }
        let on_track = map.has_link(from, Link::Rail) && map.has_link(to, Link::Rail);
        trail.stretches.push(Stretch { step: self.step, hexes: map.distance(from, to), on_track, then_paused: false });
        trail.side_had_moved = side_has_moved;
        trail.stretches.clone()
    }
}

/// The pieces in a hex and round it that are the enemy's, or may be.
fn foes_beside(replay: &Replay, hex: Hex, side: Side) -> Vec<&Reading> {
    let near = replay.position().map().within(hex, 1).flat_map(|hex| replay.readings(hex));
    near.filter(|piece| piece.unknown || piece.unit.as_ref().is_some_and(|unit| unit.side != side)).collect()
}

fn might_overrun(replay: &Replay, piece: &Reading) -> bool {
    let rules = replay.position().rules();
    piece.doubts(Field::Class) || piece.unit.as_ref().is_none_or(|unit| rules.may_overrun(unit, Weather::Dry))
}

fn is_led(replay: &Replay, hex: Hex, side: Side) -> bool {
    /// A house rule's longer range is not searched.
    const FURTHEST: u32 = 9;
    let position = replay.position();
    // One more, as the HQ may have moved first.
    let range = (*position.rules().command.range).min(FURTHEST) + 1;
    let pieces = position.map().within(hex, range).flat_map(|hex| replay.readings(hex));
    side == Phase::SovietMotorized.side()
        && pieces.filter_map(|piece| piece.unit.as_ref()).any(|hq| hq.is_hq() && hq.side == side)
}
