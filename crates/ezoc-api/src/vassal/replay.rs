//! A board that follows a log, step by step.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use ezoc_core::{Bridge, Change, Hex, Hexside, Mark, Named, Position, Set, Unit, UnitId};
use ezoc_files::spreadsheet::counters::{Column, Part, Role};
use ezoc_files::{Message, Scenario, msg};
use ezoc_vassal::{Log, Seen};

use super::roster::{Reading, Roster};
use super::{Module, SCENARIO};
use crate::{Board, Error, Side, Status};

/// A piece in a hex of the main map.
#[derive(Clone)]
pub(super) struct Sighting {
    pub hex: Hex,
    /// So near the hex's edge, or on boards so changed, that another hex may be meant.
    pub vague: bool,
    pub reading: Rc<Reading>,
}

/// What the whole log does on the main map. Step 0 is its start.
struct Script {
    steps: Vec<Vec<(usize, Option<Sighting>)>>,
    /// For each step, the name and place of each piece that it touched and that is no unit.
    markers: Vec<Vec<String>>,
    /// For each step, the pieces that changed hex and may be units, for all that is known.
    strays: Vec<Vec<Stray>>,
    units: HashMap<usize, UnitId>,
    /// For each unit, its piece and VASSAL's id for that.
    pieces: Vec<(usize, Arc<str>)>,
    /// The player's own markers, with no units.
    base: Position,
}

pub(super) struct Stray {
    pub piece: Arc<str>,
    pub name: String,
    pub from: Hex,
    pub to: Hex,
}

/// A unit leaves a hex, enters one, or both.
#[derive(Clone)]
pub(super) struct Drag {
    pub id: UnitId,
    /// As it was when it was picked up.
    pub unit: Unit,
    pub reading: Rc<Reading>,
    /// Its markers that are guesses, or may be another unit's.
    pub unsure: Set<Status>,
    pub to: Option<Hex>,
    pub vague: bool,
    /// A transport went with it.
    pub carried: bool,
}

#[derive(Clone)]
pub(super) struct Replay {
    pub board: Board,
    /// The units taken to have been activated in this turn.
    pub activated: BTreeSet<UnitId>,
    script: Rc<Script>,
    now: HashMap<usize, Sighting>,
    in_hex: BTreeMap<Hex, BTreeSet<usize>>,
    /// Units in a hex that the enemy holds, which are kept off the board until it is free.
    waiting: BTreeSet<usize>,
}

/// An id that a command can carry, and that no other unit has.
fn fresh_id(name: &str, taken: &mut HashMap<String, usize>) -> String {
    let words: Vec<_> = name
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | '=' | '~'))
        .filter(|word| !word.is_empty())
        .collect();
    let id = Some(words.join("-").chars().take(50).collect::<String>())
        .filter(|id| !id.is_empty())
        .unwrap_or_else(|| "-".to_owned());
    let count = taken.entry(id.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
    if *count == 1 { id } else { format!("{id}~{count}") }
}

impl Module {
    /// The player's map, rules and markers; with no folder, a map on which nothing is painted.
    fn own_board(&self, log: &Log) -> Result<Board, Error> {
        if self.is_set_up() {
            let mut board = self.referee.open(self.folder.join(SCENARIO))?;
            board.scenario.units_file = Some(self.sheet_file());
            return Ok(board);
        }
        let map = self.blank_map(&self.main_map(&log.last_scene, None, None)?.1)?.0;
        Ok(Board::new(
            self.referee.clone(),
            Scenario::bare(Position::new(self.referee.rule_set(None)?, Arc::new(map))),
            Vec::new(),
        ))
    }
}

impl Replay {
    /// The position at the start of the log.
    pub fn new(module: &Module, log: &Log) -> Result<Self, Error> {
        let Board { mut scenario, warnings, .. } = module.own_board(log)?;
        let (roster, map, base) =
            (Roster::new(&module.sheet()?), scenario.position.map().clone(), scenario.position.clone());
        if base.units().next().is_some() {
            return Err(module
                .referee
                .error(msg!("vassal-own-units", file = module.folder.join(SCENARIO).display().to_string())));
        }
        let (name, lattice) = module.main_map(&log.last_scene, None, Some(&map))?;
        let boards = |scene: &ezoc_vassal::Scene| {
            Vec::from_iter(
                scene
                    .layout(&module.contents, name)
                    .boards
                    .iter()
                    .map(|placed| (placed.board.name.clone(), placed.corner, placed.reversed)),
            )
        };
        let last_boards = boards(&log.last_scene);

        let mut script = Script {
            steps: Vec::new(),
            markers: Vec::new(),
            strays: Vec::new(),
            units: HashMap::new(),
            pieces: Vec::new(),
            base,
        };
        let (mut readings, mut taken, mut hexes) = (HashMap::new(), HashMap::new(), HashMap::new());
        for step in [&log.start].into_iter().chain(&log.steps) {
            let (mut sightings, mut markers, mut strays) = (Vec::new(), Vec::new(), Vec::new());
            let other_boards = !Arc::ptr_eq(&step.scene, &log.last_scene) && boards(&step.scene) != last_boards;
            for change in &step.changes {
                let sighting = change.after.as_ref().and_then(|Seen { look, spot }| {
                    let reading =
                        readings.entry(Arc::as_ptr(look)).or_insert_with(|| Rc::new(roster.read(look))).clone();
                    if reading.unit.is_none() {
                        markers.push(format!("{} {}", reading.name, module.location(&step.scene, spot)));
                    }
                    let (label, vague) = lattice.hex_at(spot.at).filter(|_| *spot.map == *name)?;
                    Some(Sighting { hex: map.find(label)?, vague: vague || other_boards, reading })
                });
                let newcomer = sighting
                    .as_ref()
                    .and_then(|seen| seen.reading.unit.as_ref())
                    .filter(|_| !script.units.contains_key(&change.piece));
                if let Some(unit) = newcomer {
                    if script.pieces.len() >= Position::MAX_UNITS {
                        return Err(module.referee.error(msg!("too-many-units", limit = Position::MAX_UNITS)));
                    }
                    let own_name =
                        change.look().map(|look| super::tidy(&look.base.name)).filter(|name| !name.is_empty());
                    let id = fresh_id(own_name.as_ref().or(unit.name.as_ref()).map_or("", String::as_str), &mut taken);
                    script
                        .units
                        .extend(scenario.position.add(Unit { id, ..unit.clone() }).map(|id| (change.piece, id)));
                    script.pieces.push((change.piece, change.id.clone()));
                }
                let from = hexes.insert(change.piece, sighting.as_ref().map(|seen| seen.hex)).flatten();
                if let Some((from, Sighting { hex, reading, .. })) = from.zip(sighting.as_ref())
                    && from != *hex
                    && reading.unit.is_none()
                    && (reading.unknown || reading.guessed.has(Column::Role))
                {
                    strays.push(Stray { piece: change.id.clone(), name: reading.name.clone(), from, to: *hex });
                }
                sightings.push((change.piece, sighting));
            }
            script.steps.push(sightings);
            script.markers.push(markers);
            script.strays.push(strays);
        }
        let (board, script) = (Board::new(module.referee.clone(), scenario, warnings), Rc::new(script));
        let mut replay = Self {
            board,
            script,
            activated: BTreeSet::new(),
            now: HashMap::new(),
            in_hex: BTreeMap::new(),
            waiting: BTreeSet::new(),
        };
        replay.advance(0);
        Ok(replay)
    }

    pub fn markers_in_step(&self, step: usize) -> &[String] {
        &self.script.markers[step]
    }

    pub fn strays(&self, step: usize) -> &[Stray] {
        &self.script.strays[step]
    }

    pub fn piece_id(&self, id: UnitId) -> &str {
        &self.script.pieces[id.index()].1
    }

    /// Where the log has a unit, though the enemy may hold that hex.
    pub fn sighting(&self, id: UnitId) -> Option<&Sighting> {
        self.now.get(&self.script.pieces[id.index()].0)
    }

    pub fn readings(&self, hex: Hex) -> impl Iterator<Item = &Reading> {
        self.in_hex.get(&hex).into_iter().flatten().map(|piece| &*self.now[piece].reading)
    }

    /// Every piece within range of a hex, with its unit if it is one.
    pub fn around(&self, centre: Hex, range: u32) -> impl Iterator<Item = (Option<UnitId>, &Sighting)> {
        let map = self.board.position().map();
        let near = self
            .in_hex
            .iter()
            .filter(move |&(&hex, _)| map.distance(centre, hex) <= range)
            .flat_map(|(_, pieces)| pieces);
        near.map(|piece| {
            (self.script.units.get(piece).copied().filter(|_| self.now[piece].reading.unit.is_some()), &self.now[piece])
        })
    }

    /// Whether the player, or a marker that they have vouched for, says where this mark is.
    pub fn knows(&self, mark: Mark) -> bool {
        self.now.values().any(|seen| seen.reading.markers.contains(&(Role::Mark(mark), false)))
            || self.script.base.marked(mark).next().is_some()
    }

    /// The markers that a unit bears or lies under, each with whether it is sure to be this unit's.
    fn statuses<'a>(
        &'a self,
        seen: &'a Sighting,
        taken_along: impl Fn(&Reading) -> bool + 'a,
    ) -> impl Iterator<Item = (Status, bool)> + 'a {
        let counters = self.readings(seen.hex).filter(|other| other.unit.is_none()).flat_map(move |marker| {
            let own =
                taken_along(marker) || self.readings(seen.hex).filter(|other| other.unit.is_some()).nth(1).is_none();
            marker.statuses().map(move |(status, guessed)| (status, own && !guessed))
        });
        let all = seen.reading.statuses().map(|(status, guessed)| (status, !guessed)).chain(counters);
        all.filter(|&(status, _)| status != Status::NonOp || seen.reading.unit.as_ref().is_some_and(Unit::is_hq))
    }

    /// A unit as the log now has it. Activation is inferred, whatever markers say.
    fn unit(&self, id: UnitId, seen: Option<&Sighting>) -> Unit {
        let old = self.board.position().unit(id);
        let Some((seen, unit)) = seen.and_then(|seen| Some((seen, seen.reading.unit.clone()?))) else {
            return Unit { hex: None, began: None, ..old.clone() };
        };
        let mut status: Set<_> = self.statuses(seen, |_| false).map(|(status, _)| status).collect();
        status.set(Status::Activated, self.activated.contains(&id));
        Unit { id: old.id.clone(), hex: Some(seen.hex), began: old.began.or(Some(seen.hex)), status, ..unit }
    }

    /// Puts a unit on the board as the log has it.
    pub fn restore(&mut self, id: UnitId) {
        let (piece, unit) = (self.script.pieces[id.index()].0, self.unit(id, self.sighting(id)));
        match self.board.position_mut().replace(id, unit) {
            Ok(()) => self.waiting.remove(&piece),
            Err(_) => self.waiting.insert(piece),
        };
    }

    /// Sets a hex's markers by the player's and the log's.
    pub fn remark(&mut self, hex: Hex) {
        let (base, map) = (&self.script.base, self.script.base.map());
        let has =
            |hex: Hex, role: Role| self.readings(hex).any(|piece| piece.markers.iter().any(|&(own, _)| own == role));
        let mut changes: Vec<_> = Mark::ALL
            .iter()
            .map(|&mark| Change::Mark(hex, mark, base.has(hex, mark) || has(hex, Role::Mark(mark))))
            .collect();
        let level = base.air_markers().get(&hex).copied().unwrap_or(has(hex, Role::Is(Part::Interdiction)).into());
        changes.extend(
            (level != self.board.position().air_markers().get(&hex).copied().unwrap_or(0))
                .then_some(Change::Interdiction(hex, level)),
        );
        // A marker in a hex does not say which side it bridges, or for whom.
        for (dir, next) in map.neighbours(hex).filter(|&(dir, _)| map.edge(hex, dir).barrier.is_some()) {
            for bridge in [Side::Axis, Side::Soviet].map(Bridge::pontoon) {
                let on = base.has_bridge(hex, dir, bridge)
                    || [hex, next].iter().any(|&bank| has(bank, Role::Is(Part::Pontoon)));
                changes.extend(
                    (on != self.board.position().has_bridge(hex, dir, bridge))
                        .then(|| Change::Bridge(Hexside::new(hex, next), bridge, on)),
                );
            }
        }
        changes.into_iter().for_each(|change| self.board.change(change));
    }

    fn drag(&self, piece: usize, after: Option<&Sighting>, step: &[(usize, Option<Sighting>)]) -> Option<Drag> {
        let (id, before) = (*self.script.units.get(&piece)?, self.now.get(&piece));
        let [before, after] = [before, after].map(|seen| seen.filter(|seen| seen.reading.unit.is_some()));
        let (reading, to) = (before.or(after)?.reading.clone(), after.map(|seen| seen.hex));
        if before.map(|seen| seen.hex) == to {
            return None;
        }
        let along = || {
            step.iter()
                .take(100)
                .filter_map(|(_, seen)| seen.as_ref())
                .filter(|seen| Some(seen.hex) == to)
                .map(|seen| &*seen.reading)
        };
        let statuses: Vec<_> = before
            .into_iter()
            .flat_map(|seen| self.statuses(seen, move |marker| along().any(|other| std::ptr::eq(other, marker))))
            .collect();
        let unsure = statuses
            .iter()
            .filter(|&&(status, _)| status == Status::Activated || !statuses.contains(&(status, true)))
            .map(|&(status, _)| status)
            .collect();
        let carried = along().any(|other| other.markers.iter().any(|&(role, _)| role == Role::Is(Part::Transport)));
        Some(Drag {
            id,
            unit: self.unit(id, before),
            reading,
            unsure,
            to,
            vague: before.iter().chain(&after).any(|seen| seen.vague),
            carried,
        })
    }

    /// Plays the next step that stands, and returns the units that it moved.
    pub fn advance(&mut self, step: usize) -> Vec<Drag> {
        let script = self.script.clone();
        let sightings = &script.steps[step];
        let drags = sightings
            .iter()
            .filter(|_| step > 0)
            .filter_map(|(piece, after)| self.drag(*piece, after.as_ref(), sightings))
            .collect();
        let (mut marked, mut stirred) = (BTreeSet::new(), BTreeSet::new());
        for (piece, after) in sightings {
            let before = match after {
                Some(seen) => self.now.insert(*piece, seen.clone()),
                None => self.now.remove(piece),
            };
            if let Some(seen) = &before {
                self.in_hex.entry(seen.hex).or_default().remove(piece);
            }
            if let Some(seen) = after {
                self.in_hex.entry(seen.hex).or_default().insert(*piece);
            }
            marked.extend(
                before.iter().chain(after).filter(|seen| !seen.reading.markers.is_empty()).map(|seen| seen.hex),
            );
            stirred.insert(*piece);
            script.units.get(piece).into_iter().for_each(|&id| self.board.change(Change::Place(id, None)));
        }
        for hex in marked {
            self.remark(hex);
            stirred.extend(&self.in_hex[&hex]);
        }
        // Whoever held a hex keeps it, so those who were waiting for one go last.
        let stayed: Vec<_> = stirred.difference(&self.waiting).copied().collect();
        let waiting: Vec<_> =
            stirred.intersection(&self.waiting).chain(self.waiting.iter().take(100)).copied().collect();
        stayed.into_iter().chain(waiting).filter_map(|piece| script.units.get(&piece)).for_each(|&id| self.restore(id));
        drags
    }

    /// What keeps the board from being the whole of the log's position.
    pub fn oddities(&self) -> Vec<Message> {
        let listed = |test: &dyn Fn(usize, &Reading) -> bool| {
            let names: BTreeSet<_> = self
                .now
                .iter()
                .filter(|(piece, seen)| test(**piece, &seen.reading))
                .map(|(_, seen)| seen.reading.name.clone())
                .collect();
            (!names.is_empty()).then(|| self.board.words().some_of(names))
        };
        let odd = [
            listed(&|_, reading| reading.unknown).map(|pieces| msg!("vassal-unknown", pieces = pieces)),
            listed(&|_, reading| reading.missing.has(Column::Ma)).map(|pieces| msg!("vassal-no-ma", pieces = pieces)),
            listed(&|piece, _| self.waiting.contains(&piece)).map(|pieces| msg!("vassal-waiting", pieces = pieces)),
        ];
        odd.into_iter().flatten().collect()
    }
}
