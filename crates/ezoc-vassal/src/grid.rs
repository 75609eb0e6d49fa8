//! The grids of a board, and the labels that VASSAL gives their cells.

use crate::xml::Element;

/// A point in pixels, or a cell's column and row.
pub(crate) type Pair = [i32; 2];

const NUMBERINGS: [&str; 3] = ["HexGridNumbering", "ObliqueHexGridNumbering", "SquareGridNumbering"];

fn round(number: f64) -> i32 {
    (number + 0.5).floor().clamp(-1e8, 1e8) as i32
}

/// How one of a label's two parts is counted and written.
#[derive(Clone, Debug)]
struct Count {
    letters: bool,
    leading: usize,
    offset: i32,
    descends: bool,
}

impl Count {
    fn read(element: &Element, axis: char) -> Self {
        let key = |name: &str| format!("{axis}{name}");
        Self {
            letters: element.get(&key("Type")).is_some_and(|sort| sort.starts_with('A')),
            leading: element.whole(&key("Leading"), 1).clamp(0, 9) as usize,
            offset: element.whole(&key("Off"), 1),
            descends: element.is(&key("Descend")),
        }
    }

    fn write(&self, index: i32) -> String {
        let sign = if index + self.offset < 0 { "-" } else { "" };
        let number = (index + self.offset).unsigned_abs();
        match self.letters {
            true => {
                sign.to_owned()
                    + &char::from(b'A' + (number % 26) as u8).to_string().repeat((number as usize / 26 + 1).min(100))
            }
            false => format!("{sign}{number:0width$}", width = self.leading + 1),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    across: Count,
    down: Count,
    row_first: bool,
    separator: String,
    stagger: bool,
    oblique: bool,
    /// Its class, if that is the module's own: its labels are then only likely.
    custom: Option<String>,
    format: String,
}

/// Fills in a format. A script cannot be run, so the first value stands for it.
pub(crate) fn fill(format: &str, values: &[(&str, &str)]) -> String {
    if format.starts_with('{') || format.len() > 200 {
        return values[0].1.to_owned();
    }
    let part = |(at, part)| {
        if at % 2 == 0 { part } else { values.iter().find(|(name, _)| *name == part).map_or("", |pair| pair.1) }
    };
    format.split('$').enumerate().map(part).collect()
}

impl Numbering {
    fn read(grid: &Element) -> Option<Self> {
        let element = grid.children.iter().find(|child| child.class.contains("Numbering"))?;
        Some(Self {
            across: Count::read(element, 'h'),
            down: Count::read(element, 'v'),
            row_first: element.get("first").is_some_and(|first| first.starts_with('V')),
            separator: element.get("sep").unwrap_or_default().chars().take(20).collect(),
            stagger: element.get("stagger") != Some("false"),
            oblique: element.class == "ObliqueHexGridNumbering",
            custom: (!NUMBERINGS.contains(&element.class.as_str())).then(|| element.class.clone()),
            format: element.get("locationFormat").unwrap_or("$gridLocation$").to_owned(),
        })
    }

    fn write(&self, column: i32, row: i32) -> String {
        let column = self.across.write(column);
        let row = self.down.write(row);
        let both = if self.row_first { [&*row, &column] } else { [&*column, &row] }.join(&self.separator);
        fill(&self.format, &[("gridLocation", &both), ("column", &column), ("row", &row)])
    }
}

#[derive(Clone, Debug)]
pub struct HexGrid {
    /// Between columns, and between the hexes of a column.
    pub(crate) pitch: [f64; 2],
    origin: [f64; 2],
    pub(crate) sideways: bool,
    numbering: Option<Numbering>,
}

impl HexGrid {
    /// The grid in a `HexGrid` element.
    pub fn parse(xml: &str) -> Option<Self> {
        Self::read(&crate::xml::parse(xml.as_bytes()).ok()?)
    }

    fn read(element: &Element) -> Option<Self> {
        let dy = element.number("dy").unwrap_or(64.0);
        let pitch = [element.number("dx").unwrap_or(dy * 3f64.sqrt() / 2.0), dy];
        let origin = [element.number("x0").unwrap_or(0.0), element.number("y0").unwrap_or(32.0)];
        pitch.iter().all(|&pitch| pitch >= 1.0).then(|| Self {
            pitch,
            origin,
            sideways: element.is("sideways"),
            numbering: Numbering::read(element),
        })
    }

    pub(crate) fn custom_numbering(&self) -> Option<&str> {
        self.numbering.as_ref()?.custom.as_deref()
    }

    /// Exchanges x and y on a grid that lies sideways.
    pub(crate) fn turned<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.sideways { [y, x] } else { [x, y] }
    }

    /// The cell that VASSAL names a point after, taking cells for rectangles.
    pub(crate) fn cell(&self, point: Pair) -> Pair {
        let [u, v] = self.turned(point).map(f64::from);
        let column = round((u - self.origin[0]) / self.pitch[0]);
        [column, round((v - self.origin[1]) / self.pitch[1] - f64::from(column & 1) / 2.0)]
    }

    pub(crate) fn centre(&self, [column, row]: Pair) -> [f64; 2] {
        let across = f64::from(column);
        let down = f64::from(row) + f64::from(column & 1) / 2.0;
        self.turned([self.origin[0] + across * self.pitch[0], self.origin[1] + down * self.pitch[1]])
    }

    /// The label of a point, on a board or in a zone of this size.
    pub fn label(&self, point: Pair, [width, height]: Pair) -> Option<String> {
        let numbering = self.numbering.as_ref()?;
        let [i, j] = self.cell(point);
        // The divisors look exchanged, and are so in VASSAL.
        let most = self.turned([round(f64::from(width) / self.pitch[1]), round(f64::from(height) / self.pitch[0])]);
        let descends = self.turned([numbering.across.descends, numbering.down.descends]);
        let [column, row] = [0, 1].map(|axis| if descends[axis] { most[axis] - [i, j][axis] } else { [i, j][axis] });
        let stagger = i32::from(numbering.stagger) & i;
        let row = if descends[1] { row - stagger } else { row + stagger };
        let slant = match (numbering.oblique, numbering.stagger) {
            (false, _) => 0,
            (true, true) => column / 2,
            (true, false) => 1 - column / 2,
        };
        Some(numbering.write(column, row + slant))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Grid {
    Hex(HexGrid),
    Square { pitch: [f64; 2], origin: [f64; 2], numbering: Option<Numbering> },
    Regions(Vec<(Pair, String)>),
}

impl Grid {
    /// The grid that is a child of a board, a zoned grid or a zone.
    pub fn within(parent: &Element) -> Option<Self> {
        parent.children.iter().find_map(|element| match element.class.as_str() {
            class if class.ends_with("HexGrid") => HexGrid::read(element).map(Self::Hex),
            class if class.ends_with("SquareGrid") => Some(Self::Square {
                pitch: ["dx", "dy"].map(|key| element.number(key).unwrap_or(48.0).max(1.0)),
                origin: ["x0", "y0"].map(|key| element.number(key).unwrap_or(24.0)),
                numbering: Numbering::read(element),
            }),
            "RegionGrid" => {
                let region = |region: &Element| {
                    ([region.whole("originx", 0), region.whole("originy", 0)], region.name().to_owned())
                };
                Some(Self::Regions(element.below("Region").into_iter().map(region).collect()))
            }
            _ => None,
        })
    }

    pub fn label(&self, point: Pair, size: Pair) -> Option<String> {
        match self {
            Self::Hex(grid) => grid.label(point, size),
            Self::Square { pitch, origin, numbering } => {
                let numbering = numbering.as_ref()?;
                let [column, row] = [(0, &numbering.across), (1, &numbering.down)].map(|(axis, count)| {
                    let index = round((f64::from(point[axis]) - origin[axis]) / pitch[axis]);
                    if count.descends { round(f64::from(size[axis]) / pitch[axis]) - index } else { index }
                });
                Some(numbering.write(column, row))
            }
            Self::Regions(regions) => {
                let distance = |at: Pair| (0..2).map(|axis| i64::from(at[axis] - point[axis]).pow(2)).sum::<i64>();
                regions.iter().min_by_key(|(at, _)| distance(*at)).map(|(_, name)| name.clone())
            }
        }
    }
}
