//! What a whole log does on the main map: which piece is seen in which hex, step by step.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use ezoc_core::{Field, Hex, Position, Unit, UnitId};
use ezoc_vassal::{Change, Lattice, Log, Look, Module, Scene, Seen, Step, tidy};

use crate::benefit::is_unsure;
use crate::reading::Reading;

/// The module's map that the game is played on, and how to read its pieces.
pub struct MainMap<'a> {
    pub module: &'a Module,
    pub name: &'a str,
    pub lattice: &'a Lattice<'a>,
    /// The player's hex for each of the lattice's labels.
    pub hexes: &'a HashMap<&'a str, Hex>,
    pub read: &'a dyn Fn(&Arc<Look>) -> Reading,
}

/// The log has more units than a position holds.
#[derive(Clone, Copy, Debug)]
pub struct TooManyUnits;

/// A piece's number in its log.
pub(crate) type Piece = usize;

/// A piece in a hex of the main map.
#[derive(Clone)]
pub(crate) struct Sighting {
    pub hex: Hex,
    /// So near the hex's edge, or on boards so changed, that another hex may be meant.
    pub vague: bool,
    pub reading: Rc<Reading>,
}

/// A piece that changed hex and may be a unit, for all that is known.
pub(crate) struct Stray {
    pub vassal_id: Arc<str>,
    pub name: String,
    pub from: Hex,
    pub to: Hex,
}

#[derive(Default)]
pub(crate) struct StepSeen {
    /// Each piece that the step touched, and where that left it.
    pub pieces: Vec<(Piece, Option<Sighting>)>,
    /// The name and place of each of them that is no unit.
    pub markers: Vec<String>,
    pub strays: Vec<Stray>,
}

pub(crate) struct UnitPiece {
    pub piece: Piece,
    pub vassal_id: Arc<str>,
}

#[derive(Default)]
pub(crate) struct Sightings {
    pub start: StepSeen,
    /// The steps that stand.
    pub steps: Vec<StepSeen>,
    pub unit_of: HashMap<Piece, UnitId>,
    /// By unit.
    pub pieces: Vec<UnitPiece>,
    /// No piece is unknown, or guessed at in a way that bears on another.
    pub are_all_sure: bool,
}

impl Sightings {
    /// Adds each of the log's units to the position, off the map.
    pub fn new(log: &Log, map: &MainMap<'_>, position: &mut Position) -> Result<Self, TooManyUnits> {
        let mut watcher = Watcher {
            map,
            position,
            last_scene: &log.last_scene,
            found: Self { are_all_sure: true, ..Self::default() },
            readings: HashMap::new(),
            ids_taken: HashMap::new(),
            last_hex: HashMap::new(),
        };
        watcher.found.start = watcher.watch(&log.start)?;
        for step in &log.steps {
            let seen = watcher.watch(step)?;
            watcher.found.steps.push(seen);
        }
        Ok(watcher.found)
    }
}

struct Watcher<'a> {
    map: &'a MainMap<'a>,
    position: &'a mut Position,
    last_scene: &'a Arc<Scene>,
    found: Sightings,
    /// A log shares one look among all the steps that show it.
    readings: HashMap<*const Look, Rc<Reading>>,
    ids_taken: HashMap<String, usize>,
    last_hex: HashMap<Piece, Option<Hex>>,
}

impl Watcher<'_> {
    fn watch(&mut self, step: &Step) -> Result<StepSeen, TooManyUnits> {
        let mut seen = StepSeen::default();
        let on_other_boards = self.has_other_boards(&step.scene);
        for change in &step.changes {
            let mut sighting = None;
            if let Some(Seen { look, spot }) = &change.after {
                let reading =
                    self.readings.entry(Arc::as_ptr(look)).or_insert_with(|| Rc::new((self.map.read)(look))).clone();
                if reading.unit.is_none() {
                    seen.markers.push(format!("{} {}", reading.name, self.map.module.place_name(&step.scene, spot)));
                }
                if let Some((label, near_edge)) =
                    self.map.lattice.hex_at(spot.at).filter(|_| *spot.map == *self.map.name)
                    && let Some(&hex) = self.map.hexes.get(label)
                {
                    sighting = Some(Sighting { hex, vague: near_edge || on_other_boards, reading });
                }
            }
            if let Some(unit) = sighting.as_ref().and_then(|sighting| sighting.reading.unit.as_ref()) {
                self.enlist(change, unit)?;
            }
            self.found.are_all_sure &= sighting.as_ref().is_none_or(|seen| !seen.reading.unknown && !is_unsure(seen));
            seen.strays.extend(self.stray(change, sighting.as_ref()));
            seen.pieces.push((change.piece, sighting));
        }
        Ok(seen)
    }

    fn has_other_boards(&self, scene: &Arc<Scene>) -> bool {
        let boards = |scene: &Scene| {
            let layout = scene.layout(self.map.module, self.map.name);
            Vec::from_iter(
                layout.boards.iter().map(|placed| (placed.board.name.clone(), placed.corner, placed.reversed)),
            )
        };
        !Arc::ptr_eq(scene, self.last_scene) && boards(scene) != boards(self.last_scene)
    }

    fn enlist(&mut self, change: &Change, unit: &Unit) -> Result<(), TooManyUnits> {
        if self.found.unit_of.contains_key(&change.piece) {
            return Ok(());
        }
        if self.found.pieces.len() >= Position::MAX_UNITS {
            return Err(TooManyUnits);
        }
        let own_name = change.look().map(|look| tidy(&look.base.name)).filter(|name| !name.is_empty());
        let id = self.fresh_id(own_name.as_deref().or(unit.name.as_deref()).unwrap_or_default());
        // Off the map, it can clash with nobody.
        if let Ok(id) = self.position.add(Unit { id, ..unit.clone() }) {
            self.found.unit_of.insert(change.piece, id);
            self.found.pieces.push(UnitPiece { piece: change.piece, vassal_id: change.id.clone() });
        }
        Ok(())
    }

    /// An id that a command can carry, and that no other unit has.
    fn fresh_id(&mut self, name: &str) -> String {
        const LONGEST: usize = 50;
        let words = name.split(|sign: char| sign.is_whitespace() || matches!(sign, ',' | '=' | '~'));
        let joined = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let id = if joined.is_empty() { "-".to_owned() } else { joined.chars().take(LONGEST).collect() };
        let count = self.ids_taken.entry(id.to_lowercase()).or_default();
        *count += 1;
        if *count == 1 { id } else { format!("{id}~{count}") }
    }

    fn stray(&mut self, change: &Change, sighting: Option<&Sighting>) -> Option<Stray> {
        let from = self.last_hex.insert(change.piece, sighting.map(|seen| seen.hex))??;
        let Sighting { hex: to, reading, .. } = sighting?;
        let may_be_unit = reading.unit.is_none() && (reading.unknown || reading.guessed.contains(Field::Role));
        (may_be_unit && from != *to).then(|| Stray {
            vassal_id: change.id.clone(),
            name: reading.name.clone(),
            from,
            to: *to,
        })
    }
}
