//! The hexes of all a map's boards and zones, joined into one grid.
//!
//! Each grid is a sheet. Sheets are joined by where they lie, never by their labels, so that a seam a few
//! pixels out, or a sheet numbered the other way, still joins up.

use std::collections::{BTreeMap, HashSet};

use crate::board::Zone;
use crate::grid::{Grid, HexGrid, Pair};
use crate::{Board, Damage, Layout, Limit, Placed};

/// Past this many sheets the smallest are left out.
const MOST_SHEETS: usize = 64;

/// What a zone adds to a hex's number is a sheet's letter if it is no longer than this, and otherwise a place's name.
const LONGEST_LETTER: usize = 3;

/// What one sheet calls a cell.
struct Names {
    /// Its number, with its sheet's letter.
    short: String,
    /// With all that its zone adds.
    full: String,
}

impl Names {
    fn at(board: &Board, zone: Option<&Zone>, point: Pair) -> Option<Self> {
        let number = board.grid_label(zone, point)?;
        let shows_number = zone.is_none_or(|zone| zone.format.contains("$gridLocation$"));
        let full = tidy(&board.label(zone, point).filter(|_| shows_number).unwrap_or(number.clone()));
        let number = tidy(&number);
        let is_letter = full.chars().count() <= number.chars().count() + LONGEST_LETTER;
        Some(Self { short: if is_letter { full.clone() } else { number }, full })
    }
}

struct Sheet<'a> {
    /// Its board's number, and its zone's unless it is the background.
    key: (usize, Option<usize>),
    placed: Placed<'a>,
    grid: &'a HexGrid,
    cells: Vec<(Pair, Names)>,
    /// Its cells that lie under another sheet of the same board.
    covered: Vec<(Pair, Names)>,
    /// What to add to its own axial coordinates.
    shift: Pair,
}

/// The zone at a point of a board, and the same again if the grid there is the zone's own.
fn zones_at(placed: &Placed<'_>, point: Pair) -> (Option<usize>, Option<usize>) {
    let zone = placed.board.zone_at(point);
    (zone, zone.filter(|&zone| !placed.board.zones[zone].uses_parent))
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl<'a> Sheet<'a> {
    fn new(key: (usize, Option<usize>), placed: Placed<'a>, scanned: &mut usize) -> Result<Option<Self>, Damage> {
        let board = placed.board;
        let own = key.1.map(|zone| &placed.board.zones[zone]);
        let Some(Grid::Hex(grid)) =
            own.map_or(board.grid.as_ref(), |zone| zone.grid.as_ref().filter(|_| !zone.uses_parent))
        else {
            return Ok(None);
        };
        let [from, to] = own.map_or([[0, 0], placed.size], |zone| zone.bounds).map(|corner| grid.cell(corner));
        let [columns, rows] = [0, 1].map(|axis| from[axis] - 1..to[axis] + 2);
        *scanned = scanned.saturating_add(columns.len().saturating_mul(rows.len()));
        // Zones overlap, so more cells may be looked at than are kept.
        Limit::Hexes.check(*scanned / 2)?;
        let mut sheet = Self { key, placed, grid, cells: Vec::new(), covered: Vec::new(), shift: [0, 0] };
        for cell in columns.flat_map(|column| rows.clone().map(move |row| [column, row])) {
            // A hex cut in half by the board's edge may have its centre just outside.
            let centre = grid.centre(cell);
            let point = [0, 1].map(|axis| (centre[axis] as i32).min(placed.size[axis] - 1).max(0));
            if distance(centre, point.map(f64::from)) >= grid.pitch[0] / 4.0 {
                continue;
            }
            let (zone, on_top) = zones_at(&placed, point);
            if on_top == key.1 {
                let names = Names::at(board, zone.map(|zone| &board.zones[zone]), point).unwrap_or_else(|| {
                    let counted = format!("{:02}{:02}", cell[0] - from[0] + 1, cell[1] - from[1] + 1);
                    Names { short: counted.clone(), full: counted }
                });
                sheet.cells.push((cell, names));
            } else if own.is_some_and(|zone| zone.holds(point)) {
                sheet.covered.extend(Names::at(board, own, point).map(|names| (cell, names)));
            }
        }
        Ok((!sheet.cells.is_empty()).then_some(sheet))
    }

    fn pixel(&self, cell: Pair) -> [f64; 2] {
        self.placed.on_map(self.grid.centre(cell))
    }

    fn axial(&self, [column, row]: Pair) -> Pair {
        let sign = if self.placed.reversed { -1 } else { 1 };
        [self.shift[0] + sign * column, self.shift[1] + sign * (row - column.div_euclid(2))]
    }

    fn nearest(&self, to: [f64; 2]) -> Pair {
        let cells = self.cells.iter().map(|&(cell, _)| (distance(self.pixel(cell), to), cell));
        cells.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0, 0], |(_, cell)| cell)
    }

    /// The gap to a sheet already joined, and the shift that joins this one to it.
    fn seam(&self, other: &Self) -> (f64, Pair) {
        let theirs = other.nearest(self.pixel(self.nearest(other.pixel(other.cells[other.cells.len() / 2].0))));
        let ours = self.nearest(other.pixel(theirs));
        let from = other.pixel(theirs);
        let to = self.pixel(ours);
        let [across, down] = self.grid.turned([to[0] - from[0], to[1] - from[1]]);
        let columns = (across / other.grid.pitch[0]).round();
        let apart = [columns, (down / other.grid.pitch[1] - columns / 2.0).round()];
        (distance(from, to), [0, 1].map(|axis| other.axial(theirs)[axis] + apart[axis] as i32 - self.axial(ours)[axis]))
    }
}

pub struct Lattice<'a> {
    sheets: Vec<Sheet<'a>>,
    pub layout: Layout<'a>,
    /// Each hex's label, by its axial coordinates. No two are alike.
    hexes: BTreeMap<Pair, String>,
    /// Where sheets overlap, the other names that a hex has, each with its label.
    pub aliases: Vec<(String, String)>,
}

impl<'a> Lattice<'a> {
    /// `None` if the boards have no hex grid.
    pub fn new(layout: Layout<'a>) -> Result<Option<Self>, Damage> {
        let mut loose = Vec::new();
        let mut scanned = 0;
        for (number, &placed) in layout.boards.iter().enumerate() {
            for zone in [None].into_iter().chain((0..placed.board.zones.len()).map(Some)) {
                loose.extend(Sheet::new((number, zone), placed, &mut scanned)?);
            }
        }
        loose.sort_by_key(|sheet| std::cmp::Reverse(sheet.cells.len()));
        loose.truncate(MOST_SHEETS);
        let Some(main) = loose.first().map(|sheet| sheet.grid) else { return Ok(None) };
        // An inset at another scale is no part of the map.
        loose.retain(|sheet| {
            sheet.grid.sideways == main.sideways && (sheet.grid.pitch[1] / main.pitch[1] - 1.0).abs() < 0.15
        });
        let mut sheets = vec![loose.remove(0)];
        let mut loose: Vec<_> = loose.into_iter().map(|sheet| (sheet.seam(&sheets[0]), sheet)).collect();
        while let Some(next) = (0..loose.len()).min_by(|&a, &b| loose[a].0.0.total_cmp(&loose[b].0.0)) {
            let ((_, shift), sheet) = loose.remove(next);
            let joined = Sheet { shift, ..sheet };
            for (seam, sheet) in &mut loose {
                *seam = Some(sheet.seam(&joined)).filter(|nearer| nearer.0 < seam.0).unwrap_or(*seam);
            }
            sheets.push(joined);
        }
        sheets.sort_by_key(|sheet| sheet.key);
        let mut lattice = Self { sheets, layout, hexes: BTreeMap::new(), aliases: Vec::new() };
        lattice.name_hexes();
        Limit::Hexes.check(lattice.count())?;
        Ok(Some(lattice))
    }

    fn name_hexes(&mut self) {
        let mut taken = HashSet::new();
        let mut first_free = |spellings: &[String]| {
            spellings.iter().find(|label| !label.is_empty() && taken.insert(label.to_uppercase())).cloned()
        };
        for (number, sheet) in (1..).zip(&self.sheets) {
            for (cell, Names { short, full }) in &sheet.cells {
                let axial @ [q, r] = sheet.axial(*cell);
                let spellings = || [short.clone(), full.clone(), format!("{number}:{short}"), format!("{q}.{r}:")];
                self.hexes.entry(axial).or_insert_with(|| first_free(&spellings()).unwrap_or_default());
            }
        }
        for sheet in &self.sheets {
            for (cell, Names { short, full }) in sheet.cells.iter().chain(&sheet.covered) {
                if let Some(label) =
                    self.hexes.get(&sheet.axial(*cell)).filter(|label| *label != short && *label != full)
                    && let Some(alias) = first_free(&[short.clone(), full.clone()])
                {
                    self.aliases.push((alias, label.clone()));
                }
            }
        }
    }

    pub fn count(&self) -> usize {
        self.hexes.len()
    }

    pub fn sideways(&self) -> bool {
        self.sheets[0].grid.sideways
    }

    /// Each hex's column, row and label. Odd columns lie half a hex lower.
    pub fn hexes(&self) -> impl Iterator<Item = (Pair, &str)> {
        self.hexes.iter().map(|(&[q, r], label)| ([q, r + q.div_euclid(2)], label.as_str()))
    }

    /// A hex of the largest sheet: its label, its centre on the map, and the pitch of the grid there.
    pub fn anchor(&self) -> (&str, [f64; 2], [f64; 2]) {
        let sheet = self.sheets.iter().rev().max_by_key(|sheet| sheet.cells.len()).unwrap_or(&self.sheets[0]);
        let cell = sheet.cells[sheet.cells.len() / 2].0;
        (&self.hexes[&sheet.axial(cell)], sheet.pixel(cell), sheet.grid.pitch)
    }

    /// The hex that a pixel of the map is in, and whether it is so near the hex's edge that another may be meant.
    pub fn hex_at(&self, point: Pair) -> Option<(&str, bool)> {
        let (number, local) =
            self.layout.boards.iter().enumerate().find_map(|(number, placed)| Some((number, placed.local(point)?)))?;
        let key = (number, zones_at(&self.layout.boards[number], local).1);
        let sheet = self.sheets.iter().find(|sheet| sheet.key == key)?;
        let [column, row] = sheet.grid.cell(local);
        let around = (-1..=1).flat_map(|across| (-1..=1).map(move |down| [column + across, row + down]));
        let (gap, cell) = around
            .map(|cell| (distance(sheet.grid.centre(cell), local.map(f64::from)), cell))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((self.hexes.get(&sheet.axial(cell))?, gap > 0.42 * sheet.grid.pitch[1]))
    }
}

/// A label that commands can carry: short, and with no space, comma or slash.
fn tidy(label: &str) -> String {
    let words = label
        .split(|c: char| c.is_whitespace() || c.is_control() || "/,\u{fffe}\u{ffff}".contains(c))
        .filter(|word| !word.is_empty());
    let letters: Vec<_> = words.collect::<Vec<_>>().join(if label.contains(',') { "." } else { "-" }).chars().collect();
    letters[letters.len().saturating_sub(28)..].iter().collect()
}
