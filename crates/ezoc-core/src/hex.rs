//! Hex geometry. A hex has no text form here: labels belong to the map's numbering.

/// One of the six ways out of a flat-topped hex, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dir(u8);

impl Dir {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The direction that many sixths of a turn clockwise.
    #[must_use]
    pub const fn turned(self, sixths: u8) -> Self {
        Self((self.0 + sixths % 6) % 6)
    }

    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(3)
    }
}

/// Axial coordinates: `q` grows eastwards, `r` southwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Axial {
    pub q: i32,
    pub r: i32,
}

impl Axial {
    pub fn distance(self, other: Self) -> u32 {
        let q = self.q - other.q;
        let r = self.r - other.r;
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }
}

/// A place in a [`Grid`]'s padded axial array. Hexes sort by column, then by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex(pub(crate) u32);

impl Hex {
    /// The index of this hex in an array of [`Grid::slots`] items.
    pub const fn slot(self) -> usize {
        self.0 as usize
    }
}

/// The side between two hexes, spelled one way whichever hex it is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hexside(Hex, Hex);

impl Hexside {
    pub fn new(a: Hex, b: Hex) -> Self {
        Self(a.min(b), a.max(b))
    }

    pub fn hexes(self) -> (Hex, Hex) {
        (self.0, self.1)
    }
}

/// A rectangle of hexes, laid out so that the six neighbours of each are at constant offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: u32,
    rows: u32,
    first_column_low: bool,
}

impl Grid {
    /// The most hexes that a map may have.
    pub const MAX_HEXES: u64 = 1_000_000;

    /// `None` if the grid is empty or has more than [`Self::MAX_HEXES`].
    pub fn new(columns: u32, rows: u32, first_column_low: bool) -> Option<Self> {
        let hexes = u64::from(columns) * u64::from(rows);
        (1..=Self::MAX_HEXES).contains(&hexes).then_some(Self { columns, rows, first_column_low })
    }

    pub fn columns(self) -> u32 {
        self.columns
    }

    pub fn rows(self) -> u32 {
        self.rows
    }

    /// Whether column `x`, counted from 0, sits half a hex lower than its neighbours.
    pub fn is_low(self, x: u32) -> bool {
        x.is_multiple_of(2) == self.first_column_low
    }

    fn stride(self) -> u32 {
        self.rows + 2
    }

    fn shear(self, x: u32) -> u32 {
        (x + u32::from(self.first_column_low)) / 2
    }

    fn top(self, x: u32) -> u32 {
        (x + 1) * self.stride() - self.shear(x) + 1
    }

    /// The length of an array that holds every hex and the padding round them.
    pub fn slots(self) -> usize {
        (self.top(self.columns) + self.stride()) as usize
    }

    /// The hex in column `x` and row `y`, both counted from 0.
    pub fn at(self, x: u32, y: u32) -> Option<Hex> {
        (x < self.columns && y < self.rows).then(|| Hex(self.top(x) + y))
    }

    /// The column and row of a hex of this grid.
    pub fn place(self, hex: Hex) -> (u32, u32) {
        let x = (2 * hex.0.saturating_sub(1) / (2 * self.stride() - 1)).saturating_sub(1);
        (x, hex.0.saturating_sub(self.top(x)))
    }

    pub fn axial(self, hex: Hex) -> Axial {
        let (x, y) = self.place(hex);
        Axial { q: x as i32, r: y as i32 - self.shear(x) as i32 }
    }

    pub fn distance(self, a: Hex, b: Hex) -> u32 {
        self.axial(a).distance(self.axial(b))
    }

    /// What to add to a slot, wrapping, to reach the neighbour in each direction.
    pub(crate) fn offsets(self) -> [u32; 6] {
        let stride = self.stride();
        [u32::MAX, stride - 1, stride, 1, 1u32.wrapping_sub(stride), stride.wrapping_neg()]
    }

    /// The slot next to a hex of this grid. It may be padding.
    pub(crate) fn beside(self, hex: Hex, dir: Dir) -> Hex {
        Hex(hex.0.wrapping_add(self.offsets()[dir.index()]))
    }

    /// The way from `from` to `to`, if they touch.
    pub fn direction(self, from: Hex, to: Hex) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.beside(from, dir) == to)
    }

    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.columns).flat_map(move |x| (self.top(x)..self.top(x) + self.rows).map(Hex))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_agree_with_axial_distance_on_every_shape_of_grid() {
        for (columns, rows) in [(1, 1), (1, 5), (9, 1), (30, 2), (7, 6)] {
            for low in [false, true] {
                let grid = Grid::new(columns, rows, low).unwrap();
                for a in grid.hexes() {
                    let (x, y) = grid.place(a);
                    assert_eq!(grid.at(x, y), Some(a));
                    assert!(Dir::ALL.iter().all(|&dir| grid.beside(a, dir).slot() < grid.slots()));
                    for b in grid.hexes() {
                        assert_eq!(grid.direction(a, b).is_some(), grid.distance(a, b) == 1);
                    }
                }
            }
        }
    }
}
