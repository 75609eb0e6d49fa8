//! A game set up from a drawing. Each word is a hex, and each line half a row, as on the map.
//!
//! A letter is a counter from [`COUNTERS`]: capitals are Axis. A digit names its hex. `.` is clear, `~` water and
//! `=` track, joined to the track beside it. `$` is an Axis supply source, and `*` a hex that a test expects.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::game::{Action, Denial, GameState, Outcome, Resolve};
use ezoc_core::movement::{Kind, Reason};
use ezoc_core::questions::{Destinations, best_way};
use ezoc_core::search::Scout;
use ezoc_core::{Hex, Phase, Status, UnitId};
use ezoc_files::{Faults, Scenario, Source, Store, find_hex};

const COUNTERS: &[(&str, &str)] = &[
    ("ABC", "class = 'foot', values = '4-4-2', stacking = 4"),
    ("PQ", "class = 'motorized', values = '12-6-6', stacking = 2"),
    ("abc", "class = 'foot', values = '1-1-2', stacking = 2"),
    ("g", "class = 'foot', values = '1-1-2', traits = ['guards']"),
    ("h", "class = 'foot', values = '0-1-2', traits = ['hq'], command = 1"),
    ("n", "class = 'foot', values = '0-1-2', traits = ['hq'], recovery = 2, status = ['non-op']"),
    ("t", "class = 'armored-train', values = '1-1-2'"),
];
const COLUMN_WIDTH: usize = 4;

struct Cell<'a> {
    column: usize,
    /// In half rows.
    line: usize,
    signs: &'a str,
}

impl Cell<'_> {
    fn label(&self) -> String {
        format!("{:02}{:02}", self.column + 1, self.line / 2 + 1)
    }

    fn leads_to(&self, other: &Self) -> bool {
        let is_below = other.column == self.column && other.line == self.line + 2;
        let is_east = other.column == self.column + 1 && other.line.abs_diff(self.line) == 1;
        is_below || is_east
    }
}

fn cells(drawing: &str) -> Vec<Cell<'_>> {
    let lines: Vec<_> = drawing.lines().filter(|line| !line.trim().is_empty()).collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let margin = lines.iter().map(|line| indent(line)).min().unwrap();
    let mut cells = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let first = (indent(text) - margin) / COLUMN_WIDTH;
        assert_eq!((first + line) % 2, 1, "the second column is the higher one");
        for (at, signs) in text.split_whitespace().enumerate() {
            cells.push(Cell { column: first + 2 * at, line, signs });
        }
    }
    cells
}

fn scenario(cells: &[Cell<'_>], settings: &str) -> String {
    let with = |sign: char| cells.iter().filter(move |cell| cell.signs.contains(sign));
    let labels = |sign: char| Vec::from_iter(with(sign).map(Cell::label));
    let mut track = Vec::new();
    for from in with('=') {
        track.extend(with('=').filter(|to| from.leads_to(to)).map(|to| [from.label(), to.label()]));
    }
    let mut units = Vec::new();
    for (letters, counter) in COUNTERS {
        for letter in letters.chars() {
            let side = if letter.is_uppercase() { "axis" } else { "soviet" };
            let unit = |hex| format!("{{ id = '{side}-{letter}', side = '{side}', hex = '{hex}', {counter} }}");
            units.extend(labels(letter).iter().map(unit));
        }
    }
    let columns = cells.iter().map(|cell| cell.column).max().unwrap() + 1;
    let rows = cells.iter().map(|cell| cell.line).max().unwrap() / 2 + 1;
    format!(
        "format = 1
        map = {{ columns = [1, {columns}], rows = [1, {rows}], water = {:?}, rail = {track:?} }}
        supply-sources.axis = {:?}
        unit = [{}]
        {settings}",
        labels('~'),
        labels('$'),
        units.join(", "),
    )
}

pub struct Board {
    pub state: GameState,
    /// The hexes that each sign was drawn in.
    drawn: BTreeMap<char, BTreeSet<Hex>>,
}

impl Board {
    /// `settings` are more lines of the scenario.
    pub fn new(settings: &str, drawing: &str) -> Self {
        let cells = cells(drawing);
        let faults = Faults::default();
        let source = Source::detached("drawn", &scenario(&cells, settings));
        let Some(Scenario { position, schedule, .. }) = Scenario::read(&source, &Store::default(), &faults) else {
            panic!("{:?}", faults.into_list());
        };
        let mut drawn = BTreeMap::<_, BTreeSet<_>>::new();
        for cell in cells {
            for sign in cell.signs.chars() {
                drawn.entry(sign).or_default().insert(find_hex(position.map(), &cell.label()).ok().unwrap());
            }
        }
        Self { state: GameState::game(position, schedule), drawn }
    }

    pub fn hex(&self, sign: char) -> Hex {
        *self.drawn[&sign].first().unwrap()
    }

    pub fn starred(&self) -> BTreeSet<Hex> {
        self.drawn[&'*'].clone()
    }

    pub fn unit(&self, letter: char) -> UnitId {
        self.state.position().units().find(|(_, unit)| unit.id.ends_with(letter)).unwrap().0
    }

    pub fn units(&self, letters: &str) -> Vec<UnitId> {
        letters.chars().map(|letter| self.unit(letter)).collect()
    }

    pub fn place_of(&self, letter: char) -> Option<Hex> {
        self.state.position().unit(self.unit(letter)).hex
    }

    pub fn has(&self, letter: char, status: Status) -> bool {
        self.state.position().unit(self.unit(letter)).status.contains(status)
    }

    pub fn reach(&self, letter: char) -> BTreeSet<Hex> {
        let found = Destinations::new(&self.state, &mut Scout::default(), &[self.unit(letter)], None).unwrap();
        found.hexes.into_keys().collect()
    }

    /// Why the units may not set out by this kind of move.
    pub fn refused(&self, letters: &str, kind: Kind) -> Vec<Reason> {
        let refusals = self.state.party(&self.units(letters), kind).err().unwrap_or_default();
        refusals.iter().map(|refusal| refusal.reason).collect()
    }

    /// Every die shows 10, on which no HQ recovers.
    pub fn play(&mut self, action: Action) -> Result<Outcome, Denial> {
        self.state.play(&action, false, &mut || 10).map_err(|denied| denied.denial)
    }

    pub fn go(&mut self, letters: &str, kind: Kind, goal: char) -> Outcome {
        self.travel(letters, kind, goal, Resolve::Roll)
    }

    pub fn travel(&mut self, letters: &str, kind: Kind, goal: char, resolve: Resolve) -> Outcome {
        let units = self.units(letters);
        let way = best_way(&self.state, &mut Scout::default(), &units, self.hex(goal), Some(kind)).expect("no way");
        self.play(Action::Move { units, kind, path: way.path, resolve, first_losses: Vec::new() }).unwrap()
    }

    pub fn activate(&mut self, letters: &str) -> Result<(), Denial> {
        self.play(Action::Activate(self.units(letters))).map(drop)
    }

    /// Ends phases until this one begins.
    pub fn on_to(&mut self, phase: Phase) {
        for _ in 0..8 {
            self.play(Action::Next).unwrap();
            if self.state.position().phase() == phase {
                return;
            }
        }
        panic!("nobody can act in {phase}");
    }
}
