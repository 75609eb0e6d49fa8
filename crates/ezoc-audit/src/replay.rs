//! A game's state that follows a log, step by step. The log says where the pieces are, and the state keeps the turn.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use enumset::EnumSet;
use ezoc_core::game::{Event, Foresight, GameState};
use ezoc_core::{
    Bridge, Change, Hex, Hexside, Mark, Named, Outlook, Phase, Position, Schedule, Status, Toggle, Unit, UnitId,
};
use ezoc_vassal::Log;

use crate::reading::{Marker, Reading, ShownMarker};
use crate::sightings::{MainMap, Piece, Sighting, Sightings, StepSeen, TooManyUnits};

/// The most pieces that are looked through for each one that moves, so that a vast step stays quick.
const MOST_LOOKED_AT: usize = 100;

/// A unit leaves a hex, enters one, or both.
#[derive(Clone)]
pub(crate) struct Drag {
    pub id: UnitId,
    /// As it was when it was picked up.
    pub unit: Unit,
    pub reading: Rc<Reading>,
    /// Its markers that are guesses, or may be another unit's.
    pub unsure: EnumSet<Status>,
    pub to: Option<Hex>,
    pub vague: bool,
    /// A transport went with it.
    pub carried: bool,
}

/// The markers that a unit bears or lies under.
#[derive(Default)]
struct Statuses {
    possible: EnumSet<Status>,
    sure: EnumSet<Status>,
}

#[derive(Clone)]
pub struct Replay {
    pub state: GameState,
    pub(crate) sightings: Rc<Sightings>,
    /// The player's own markers, with no units.
    base: Rc<Position>,
    now: HashMap<Piece, Sighting>,
    in_hex: BTreeMap<Hex, BTreeSet<Piece>>,
    /// Those of them that are no units, so that each unit of a tall stack need not look through it all.
    loose_in_hex: BTreeMap<Hex, BTreeSet<Piece>>,
    /// Units in a hex that the enemy holds, which are kept off the board until it is free.
    waiting: BTreeSet<Piece>,
    /// The markers that have lapsed by the rules while the log went on showing them.
    lapsed: BTreeSet<(UnitId, Status)>,
}

impl Replay {
    /// The start of a log, on the player's map, which has no units of its own.
    pub fn new(log: &Log, map: &MainMap<'_>, mut position: Position, schedule: Schedule) -> Result<Self, TooManyUnits> {
        let base = Rc::new(position.clone());
        let sightings = Rc::new(Sightings::new(log, map, &mut position)?);
        let mut replay = Self {
            state: GameState::game(position, schedule),
            sightings: sightings.clone(),
            base,
            now: HashMap::new(),
            in_hex: BTreeMap::new(),
            loose_in_hex: BTreeMap::new(),
            waiting: BTreeSet::new(),
            lapsed: BTreeSet::new(),
        };
        replay.follow(&sightings.start);
        Ok(replay)
    }

    pub(crate) fn position(&self) -> &Position {
        self.state.position()
    }

    /// Plays a step that stands, counted from 0. They must come in order.
    pub fn advance(&mut self, step: usize) {
        let sightings = self.sightings.clone();
        self.follow(&sightings.steps[step]);
    }

    /// Ends phases until this one begins. Whatever markers that takes off, the log has the last word on them.
    pub(crate) fn skip_to(&mut self, phase: Phase) {
        let same_weather = Some(Outlook::calm(self.position().weather()));
        for event in self.state.skip_to(phase, Foresight::standing_still(same_weather)).events() {
            match event {
                Event::UnitMarked { unit, status, on } => {
                    if !on && matches!(status, Status::Garrison | Status::DoNotMove) {
                        self.lapsed.insert((unit, status));
                    }
                    self.restore(unit);
                }
                Event::HexMarked { hex, .. } | Event::InterdictionEnded(hex) => self.remark(hex),
                _ => {}
            }
        }
    }

    pub(crate) fn readings(&self, hex: Hex) -> impl Iterator<Item = &Reading> {
        self.in_hex.get(&hex).into_iter().flatten().map(|piece| &*self.now[piece].reading)
    }

    fn in_one(&self, hex: Hex) -> impl Iterator<Item = (Option<UnitId>, &Sighting)> {
        self.in_hex.get(&hex).into_iter().flatten().map(|piece| {
            let seen = &self.now[piece];
            (self.sightings.unit_of.get(piece).copied().filter(|_| seen.reading.unit.is_some()), seen)
        })
    }

    /// Every piece within range of a hex, with its unit if it is one.
    pub(crate) fn around(&self, centre: Hex, range: u32) -> impl Iterator<Item = (Option<UnitId>, &Sighting)> {
        self.position().map().within(centre, range).flat_map(|hex| self.in_one(hex))
    }

    /// Whether the player, or a marker that they have vouched for, says where this mark is.
    pub(crate) fn knows(&self, mark: Mark) -> bool {
        let vouched = ShownMarker { marker: Marker::Hex(mark), is_guess: false };
        self.now.values().any(|seen| seen.reading.markers.contains(&vouched)) || self.base.marked(mark).next().is_some()
    }

    /// Each piece on the map, hex by hex, with its unit if it is one.
    pub fn pieces(&self) -> impl Iterator<Item = (Hex, Option<UnitId>, &Reading)> {
        let seen = self.in_hex.keys().flat_map(|&hex| self.in_one(hex));
        seen.map(|(id, seen)| (seen.hex, id, &*seen.reading))
    }

    /// Each piece that is on the map at any step, as often as it is seen.
    pub fn readings_in_log(&self) -> impl Iterator<Item = &Reading> {
        let pieces = [&self.sightings.start].into_iter().chain(&self.sightings.steps).flat_map(|step| &step.pieces);
        pieces.filter_map(|(_, seen)| Some(&*seen.as_ref()?.reading))
    }

    /// The names of the pieces on the map that pass a test.
    pub fn names_of(&self, is_wanted: impl Fn(&Reading) -> bool) -> BTreeSet<String> {
        self.now.values().filter(|seen| is_wanted(&seen.reading)).map(|seen| seen.reading.name.clone()).collect()
    }

    /// The names of the units that the log has in an enemy's hex.
    pub fn names_waiting(&self) -> BTreeSet<String> {
        self.waiting.iter().filter_map(|piece| self.now.get(piece)).map(|seen| seen.reading.name.clone()).collect()
    }

    /// A loose marker is surely a unit's if the unit is alone in the hex, or takes it along.
    fn statuses(&self, seen: &Sighting, is_taken_along: impl Fn(&Reading) -> bool) -> Statuses {
        let is_alone = self.readings(seen.hex).filter(|other| other.unit.is_some()).nth(1).is_none();
        let is_hq = seen.reading.unit.as_ref().is_some_and(Unit::is_hq);
        let mut statuses = Statuses::default();
        let mut add = |bearer: &Reading, is_own: bool| {
            for shown in &bearer.markers {
                if let Marker::Unit(status) = shown.marker
                    && (status != Status::NonOp || is_hq)
                {
                    statuses.possible.insert(status);
                    if is_own && !shown.is_guess {
                        statuses.sure.insert(status);
                    }
                }
            }
        };
        add(&seen.reading, true);
        for piece in self.loose_in_hex.get(&seen.hex).into_iter().flatten() {
            let loose = &*self.now[piece].reading;
            add(loose, is_alone || is_taken_along(loose));
        }
        statuses
    }

    /// A unit as the log has it. Whether it is activated is the state's to say, whatever markers show.
    fn unit(&self, id: UnitId, seen: Option<&Sighting>) -> Unit {
        let old = self.position().unit(id);
        let Some((seen, unit)) = seen.and_then(|seen| Some((seen, seen.reading.unit.clone()?))) else {
            return Unit { hex: None, began: None, ..old.clone() };
        };
        let mut status = self.statuses(seen, |_| false).possible;
        status.set(Status::Activated, old.status.contains(Status::Activated));
        Unit { id: old.id.clone(), hex: Some(seen.hex), began: old.began.or(Some(seen.hex)), status, ..unit }
    }

    /// Puts a unit on the board as the log has it.
    pub(crate) fn restore(&mut self, id: UnitId) {
        let piece = self.sightings.pieces[id.index()].piece;
        let unit = self.unit(id, self.now.get(&piece));
        if self.state.position_mut().replace(id, unit).is_ok() {
            self.waiting.remove(&piece);
        } else {
            self.waiting.insert(piece);
        }
    }

    /// Sets a hex's markers by the player's and the log's.
    pub(crate) fn remark(&mut self, hex: Hex) {
        let map = self.base.map();
        let shows = |hex: Hex, marker: Marker| self.readings(hex).any(|piece| piece.shows(marker));
        let mut changes = Vec::new();
        for &mark in Mark::ALL {
            changes.push(Change::Mark(hex, mark, self.base.has(hex, mark) || shows(hex, Marker::Hex(mark))));
        }
        // These two cost the searches their tables, so they are set only where they change.
        let level = self.base.air_markers().get(&hex).copied().unwrap_or(shows(hex, Marker::Interdiction).into());
        if level != self.position().air_markers().get(&hex).copied().unwrap_or(0) {
            changes.push(Change::Interdiction(hex, level));
        }
        for (dir, next) in map.neighbours(hex).filter(|&(dir, _)| map.edge(hex, dir).barrier.is_some()) {
            // A marker in a hex does not say which side it bridges, for whom, or whether it is a ferry.
            let is_shown = shows(hex, Marker::Pontoon) || shows(next, Marker::Pontoon);
            for bridge in Bridge::ALL.iter().copied().filter(|bridge| bridge.side().is_some()) {
                let on = is_shown || self.base.has_bridge(hex, dir, bridge);
                if on != self.position().has_bridge(hex, dir, bridge) {
                    changes.push(Change::Bridge(Hexside::new(hex, next), bridge, on));
                }
            }
        }
        for change in changes {
            self.state.position_mut().set(change);
        }
    }

    /// The units that the next step will move.
    pub(crate) fn drags(&self, step: usize) -> Vec<Drag> {
        let step = &self.sightings.steps[step];
        step.pieces.iter().filter_map(|(piece, after)| self.drag(*piece, after.as_ref(), step)).collect()
    }

    fn drag(&self, piece: Piece, after: Option<&Sighting>, step: &StepSeen) -> Option<Drag> {
        let id = *self.sightings.unit_of.get(&piece)?;
        let before = self.now.get(&piece).filter(|seen| seen.reading.unit.is_some());
        let after = after.filter(|seen| seen.reading.unit.is_some());
        let reading = before.or(after)?.reading.clone();
        let to = after.map(|seen| seen.hex);
        if before.map(|seen| seen.hex) == to {
            return None;
        }
        let put_down = step.pieces.iter().take(MOST_LOOKED_AT).filter_map(|(_, seen)| seen.as_ref());
        let along: Vec<&Reading> = put_down.filter(|seen| Some(seen.hex) == to).map(|seen| &*seen.reading).collect();
        let is_along = |marker: &Reading| along.iter().any(|&other| std::ptr::eq(other, marker));
        let statuses = before.map(|seen| self.statuses(seen, is_along)).unwrap_or_default();
        Some(Drag {
            id,
            unit: self.unit(id, before),
            reading,
            unsure: statuses.possible - (statuses.sure - self.may_have_lapsed(id)),
            to,
            vague: before.iter().chain(&after).any(|seen| seen.vague),
            carried: along.iter().any(|other| other.shows(Marker::Transport)),
        })
    }

    /// Players leave markers on long after they have lapsed.
    fn may_have_lapsed(&self, id: UnitId) -> EnumSet<Status> {
        let unit = self.position().unit(id);
        let is_engaged = unit.hex.is_some_and(|hex| self.position().in_zone_of(hex, unit.side.enemy()));
        let mut statuses: EnumSet<_> =
            unit.status.iter().filter(|&status| self.lapsed.contains(&(id, status))).collect();
        statuses.insert(Status::Activated);
        if is_engaged {
            statuses.insert(Status::Garrison);
        }
        statuses
    }

    fn follow(&mut self, step: &StepSeen) {
        let mut marked = BTreeSet::new();
        let mut touched = BTreeSet::new();
        for (piece, after) in &step.pieces {
            let before = self.note(*piece, after.as_ref());
            let with_markers = before.iter().chain(after).filter(|seen| !seen.reading.markers.is_empty());
            marked.extend(with_markers.map(|seen| seen.hex));
            touched.insert(*piece);
            if let Some(&id) = self.sightings.unit_of.get(piece) {
                self.state.position_mut().set(Change::Place(id, None));
            }
        }
        for hex in marked {
            self.remark(hex);
            touched.extend(&self.in_hex[&hex]);
        }
        // Whoever held a hex keeps it, so those who were waiting for one go last.
        let mut order: Vec<_> = touched.difference(&self.waiting).copied().collect();
        order.extend(touched.intersection(&self.waiting));
        order.extend(self.waiting.iter().take(MOST_LOOKED_AT));
        for piece in order {
            if let Some(&id) = self.sightings.unit_of.get(&piece) {
                self.restore(id);
            }
        }
    }

    /// Notes where a piece now is, and returns where it was.
    fn note(&mut self, piece: Piece, after: Option<&Sighting>) -> Option<Sighting> {
        let before = self.now.remove(&piece);
        if let Some(seen) = &before {
            self.in_hex.entry(seen.hex).or_default().remove(&piece);
            if seen.reading.unit.is_none() {
                self.loose_in_hex.entry(seen.hex).or_default().remove(&piece);
            }
        }
        if let Some(seen) = after {
            self.in_hex.entry(seen.hex).or_default().insert(piece);
            if seen.reading.unit.is_none() {
                self.loose_in_hex.entry(seen.hex).or_default().insert(piece);
            }
            self.now.insert(piece, seen.clone());
        }
        before
    }
}
