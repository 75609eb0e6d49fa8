//! One traveller's step costs, worked out a few hexes at a time as searches first need them.

use enum_map::{Enum, EnumMap};

use crate::movement::{Tally, Traveller};
use crate::{Dir, Edge, Hex, Mp, Position, Settlement, Terrain};

/// The cost of a step that cannot be taken. The limit on each figure keeps real steps below it.
pub const CLOSED: u8 = u8::MAX;

/// The steps out of one hex, in half points.
pub type Row = [u8; 16];
/// Where a row keeps each side's cost, with turning off in the next hex paid.
pub const COSTS: usize = 0;
/// A bit for each side that has a rate.
pub(super) const RATED: usize = 6;
/// A bit for each side that has a link.
pub const LINKS: usize = 7;
/// Each side's rate along its link, where that is less than its cost.
pub const RATES: usize = 8;
/// The lowest cost or rate.
const CHEAPEST: usize = 14;

pub(super) fn cheapest(row: &Row) -> u8 {
    row[CHEAPEST]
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

/// What each sort of tile costs over a bare side, which is most steps.
type PlainCosts = EnumMap<TileSort, Option<u8>>;

/// The rows that are worked out together. A search jumps from column to column, and a map is quicker read down one.
const PAGE: usize = 16;
type Page = [Row; PAGE];

#[derive(Clone, Debug)]
pub struct CostTable {
    pub(super) traveller: Traveller,
    /// A page is made when a search first comes to it, so that a table costs little on a large map.
    pages: Vec<Option<Box<Page>>>,
    plain: PlainCosts,
}

fn byte(cost: Mp) -> u8 {
    u8::try_from(cost.halves()).unwrap_or(CLOSED)
}

impl CostTable {
    pub(super) fn new(position: &Position, traveller: Traveller) -> Self {
        let pages = position.map().grid().slots().div_ceil(PAGE);
        Self { traveller, pages: vec![None; pages], plain: EnumMap::default() }
    }

    /// Works out a hex's row, unless that is done.
    #[inline]
    pub fn price(&mut self, position: &Position, hex: Hex) -> &Row {
        let number = hex.slot() / PAGE;
        let page =
            self.pages[number].get_or_insert_with(|| page_of(position, number, &self.traveller, &mut self.plain));
        &page[hex.slot() % PAGE]
    }
}

#[cold]
fn page_of(position: &Position, number: usize, traveller: &Traveller, plain: &mut PlainCosts) -> Box<Page> {
    let mut page = Box::new([Row::default(); PAGE]);
    for (slot, row) in (number * PAGE..).zip(page.iter_mut()) {
        let hex = Hex(slot as u32);
        if position.map().holds(hex) {
            *row = row_of(position, hex, traveller, plain);
        }
    }
    page
}

fn row_of(position: &Position, hex: Hex, traveller: &Traveller, plain: &mut PlainCosts) -> Row {
    let mut row = [CLOSED; 16];
    let mut cheapest = CLOSED - 1;
    let map = position.map();
    [row[RATED], row[LINKS]] = [0; 2];
    for dir in Dir::ALL {
        let Some(to) = map.neighbour(hex, dir) else { continue };
        let edge = map.edge(hex, dir);
        let tile = map.tile(to);
        let passage = || traveller.passage(position, hex, dir, to, &mut Tally::default());
        if edge.links.is_empty() && traveller.keeps_to_links() {
            continue;
        } else if edge == Edge::default() && traveller.pays_by_tile_alone(position, to) {
            let built = tile.settlement.map_or(Built::Nothing, Built::Up);
            let sort = TileSort { terrain: tile.terrain, woods: tile.woods, built };
            row[COSTS + dir.index()] =
                *plain[sort].get_or_insert_with(|| passage().map_or(CLOSED, |passage| byte(passage.cost)));
        } else if let Some(passage) = passage() {
            // What never turns off owes nothing for it, and needs only one state.
            let owed = if traveller.keeps_to_links() { Some(Mp::ZERO) } else { passage.turn_off };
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
    row[CHEAPEST] = cheapest;
    row
}
