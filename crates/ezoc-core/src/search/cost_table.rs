//! One traveller's step costs, worked out hex by hex as searches first need them.

use enum_map::{Enum, EnumMap};

use crate::movement::{Tally, Traveller};
use crate::{Dir, Edge, Hex, Mp, Position, Settlement, Terrain};

/// The cost of a step that cannot be taken. The limit on each figure keeps real steps below it.
pub const CLOSED: u8 = u8::MAX;

/// The steps out of one hex, in half points. It is plain bytes so that a table can start as zeroed memory.
pub type Row = [u8; 16];
/// Where a row keeps each side's cost, with turning off in the next hex paid.
pub const COSTS: usize = 0;
/// A bit for each side that has a rate.
pub(super) const RATED: usize = 6;
/// A bit for each side that has a link.
pub const LINKS: usize = 7;
/// Each side's rate along its link, where that is less than its cost.
pub const RATES: usize = 8;
/// The lowest cost or rate, plus one; 0 until the row is built.
const CHEAPEST: usize = 14;

pub(super) fn cheapest(row: &Row) -> u8 {
    row[CHEAPEST] - 1
}

/// A row with some of its sides closed.
#[cold]
pub(super) fn without(mut row: Row, barred: impl Fn(usize) -> bool) -> Row {
    for dir in (0..6).filter(|&dir| barred(dir)) {
        [row[COSTS + dir], row[RATES + dir]] = [CLOSED; 2];
    }
    row
}

/// All that the cost of a tile can rest on.
#[derive(Clone, Copy, Debug, Enum)]
struct TileSort {
    terrain: Terrain,
    woods: bool,
    built: Built,
}

#[derive(Clone, Copy, Debug, Enum)]
enum Built {
    Nothing,
    Up(Settlement),
}

#[derive(Clone, Debug)]
pub struct CostTable {
    pub(super) traveller: Traveller,
    rows: Vec<Row>,
    /// What each sort of tile costs over a bare side, which is most steps.
    plain: EnumMap<TileSort, Option<u8>>,
}

fn byte(cost: Mp) -> u8 {
    u8::try_from(cost.halves()).unwrap_or(CLOSED)
}

impl CostTable {
    pub(super) fn new(position: &Position, traveller: Traveller) -> Self {
        // Zeroed memory costs nothing until it is touched, so a table is free on a large map.
        let slots = position.map().grid().slots();
        Self { traveller, rows: vec![[0; 16]; slots], plain: EnumMap::default() }
    }

    /// Works out a hex's row, unless that is done.
    #[inline]
    pub fn price(&mut self, position: &Position, hex: Hex) -> &Row {
        if self.rows[hex.slot()][CHEAPEST] == 0 {
            self.build(position, hex);
        }
        &self.rows[hex.slot()]
    }

    #[cold]
    fn build(&mut self, position: &Position, hex: Hex) {
        let mut row = [CLOSED; 16];
        let mut cheapest = CLOSED - 1;
        let map = position.map();
        [row[RATED], row[LINKS]] = [0; 2];
        for dir in Dir::ALL {
            let Some(to) = map.neighbour(hex, dir) else { continue };
            let edge = map.edge(hex, dir);
            let tile = map.tile(to);
            let passage = || self.traveller.passage(position, hex, dir, to, &mut Tally::default());
            if edge.links.is_empty() && self.traveller.keeps_to_links() {
                continue;
            } else if edge == Edge::default() && self.traveller.pays_by_tile_alone(position, to) {
                let built = tile.settlement.map_or(Built::Nothing, Built::Up);
                let sort = TileSort { terrain: tile.terrain, woods: tile.woods, built };
                row[COSTS + dir.index()] =
                    *self.plain[sort].get_or_insert_with(|| passage().map_or(CLOSED, |passage| byte(passage.cost)));
            } else if let Some(passage) = passage() {
                // What never turns off owes nothing for it, and needs only one state.
                let owed = if self.traveller.keeps_to_links() { Some(Mp::ZERO) } else { passage.turn_off };
                let rate = byte(passage.cost);
                let free = owed.map_or(CLOSED, |owed| byte(passage.cost + owed));
                row[COSTS + dir.index()] = free;
                row[LINKS] |= u8::from(passage.linked) << dir.index();
                if rate < free {
                    row[RATED] |= 1 << dir.index();
                    row[RATES + dir.index()] = rate;
                }
            }
            cheapest = cheapest.min(row[COSTS + dir.index()]).min(row[RATES + dir.index()]);
        }
        row[CHEAPEST] = cheapest + 1;
        self.rows[hex.slot()] = row;
    }
}
