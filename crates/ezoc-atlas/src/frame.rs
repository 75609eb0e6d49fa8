//! A box on Earth, laid flat under a hex grid.

use ezoc_core::{Grid, Hex, Map, Numbering, Run, Sheet};

/// Degrees east, degrees north.
pub type LonLat = [f64; 2];
/// Hexes east and south of the centre of the north-west hex, in distances between neighbours.
pub(crate) type Point = [f64; 2];

const KM_A_DEGREE: f64 = 111.195;
/// The distance between columns.
pub(crate) const COLUMN: f64 = 0.866_025_403_784_438_6;

/// An equirectangular projection, true to scale along the box's middle latitude.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    north_west: LonLat,
    width: f64,
    /// Hexes in a degree of longitude and of latitude.
    scale: [f64; 2],
    pub(crate) grid: Grid,
}

impl Frame {
    /// A box whose east is less than its west crosses the antimeridian. `Err` holds the number of hexes,
    /// if that is none or too many.
    pub fn new([west, south, east, north]: [f64; 4], hex_km: f64) -> Result<Self, u64> {
        let width = if east < west { east + 360.0 - west } else { east - west };
        // Rounded, so that the last bit of a platform's cosine cannot change a map.
        let narrowing = (f64::midpoint(south, north).to_radians().cos() * 1e6).round() / 1e6;
        let scale = [KM_A_DEGREE * narrowing / hex_km, KM_A_DEGREE / hex_km];
        let columns = (width * scale[0] / COLUMN).round() as u32;
        let rows = ((north - south) * scale[1]).round() as u32;
        let grid = Grid::new(columns, rows, true)
            .filter(|_| columns.max(rows) <= 9999)
            .ok_or(u64::from(columns) * u64::from(rows))?;
        Ok(Self { north_west: [west, north], width, scale, grid })
    }

    pub(crate) fn blank_map(&self) -> Map {
        let [columns, rows] = [self.grid.columns(), self.grid.rows()].map(|last| Run { first: 1, last });
        Map::new(
            self.grid,
            Numbering::Sheets(vec![Sheet { letter: String::new(), corner: (0, 0), columns, rows, row_first: false }]),
        )
    }

    fn point(&self, east: f64, lat: f64) -> Point {
        [east * self.scale[0] - COLUMN / 2.0, (self.north_west[1] - lat) * self.scale[1] - 0.75]
    }

    /// Degrees east of the box's west edge, going round the Earth the shorter way to its middle.
    fn east(&self, lon: f64) -> f64 {
        (lon - self.north_west[0] - self.width / 2.0 + 180.0).rem_euclid(360.0) - 180.0 + self.width / 2.0
    }

    pub(crate) fn project(&self, [lon, lat]: LonLat) -> Point {
        self.point(self.east(lon), lat)
    }

    /// A line or ring, kept in one piece: once where it lies, and once more for each way round the Earth that it meets the box.
    pub(crate) fn project_all(&self, line: &[LonLat]) -> Vec<Vec<Point>> {
        let (least, most) =
            line.iter().fold((f64::MAX, f64::MIN), |(least, most), at| (least.min(at[0]), most.max(at[0])));
        let wests = [-360.0, 0.0, 360.0].map(|turn| self.north_west[0] + turn);
        let met = wests.into_iter().filter(|west| most >= west - 1.0 && least <= west + self.width + 1.0);
        met.map(|west| line.iter().map(|&[lon, lat]| self.point(lon - west, lat)).collect()).collect()
    }

    pub(crate) fn locate(&self, [x, y]: Point) -> LonLat {
        [self.north_west[0] + (x + COLUMN / 2.0) / self.scale[0], self.north_west[1] - (y + 0.75) / self.scale[1]]
    }

    pub(crate) fn centre(&self, hex: Hex) -> Point {
        let axial = self.grid.axial(hex);
        [f64::from(axial.q) * COLUMN, f64::from(axial.r) + f64::from(axial.q) / 2.0]
    }

    /// The south-east corner of the grid.
    pub(crate) fn extent(&self) -> Point {
        [f64::from(self.grid.columns()) * COLUMN, f64::from(self.grid.rows())]
    }

    pub(crate) fn hex_at(&self, [q, r]: [i64; 2]) -> Option<Hex> {
        self.grid.at(q.try_into().ok()?, (r + (q + 1) / 2).try_into().ok()?)
    }

    /// The hex that a point is in.
    pub(crate) fn hex(&self, point: Point) -> Option<Hex> {
        self.hex_at(nearest(point))
    }
}

/// Fractional axial coordinates.
pub(crate) fn axial([x, y]: Point) -> [f64; 2] {
    [x / COLUMN, y - x / COLUMN / 2.0]
}

pub(crate) fn nearest(point: Point) -> [i64; 2] {
    let [q, r] = axial(point);
    let [whole_q, whole_r, whole_s] = [q, r, -q - r].map(f64::round);
    let [off_q, off_r, off_s] = [whole_q - q, whole_r - r, whole_s + q + r].map(f64::abs);
    let whole = if off_q > off_r && off_q > off_s {
        [-whole_r - whole_s, whole_r]
    } else if off_r > off_s {
        [whole_q, -whole_q - whole_s]
    } else {
        [whole_q, whole_r]
    };
    whole.map(|whole| whole as i64)
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}
