//! Marks on paper. The same marks become an SVG file, or are painted by the page on its canvas.

use std::f32::consts::FRAC_PI_3;
use std::fmt::Write;

use ezoc_core::{Dir, Hex, Map};
use quick_xml::escape::escape;
use schemars::JsonSchema;
use serde::Serialize;

pub type Point = [f32; 2];

/// The distance between the centres of neighbouring hexes.
pub(crate) const HEX: f32 = Map::PAPER_PITCH;
pub(crate) const COLUMN: f32 = HEX * Map::COLUMN_PITCH;
pub(crate) const PAPER: &str = "#f6f0dc";
pub(crate) const INK: &str = "#26221c";
pub(crate) const WHITE: &str = "#ffffff";

/// A colour, and that of the print on it.
#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub fill: &'static str,
    pub print: &'static str,
}

pub(crate) fn shifted([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

/// Where a map's hexes are on paper. The north-west hex of the grid is at the origin, or half a hex below.
#[derive(Clone, Copy)]
pub(crate) struct Paper<'a>(pub &'a Map);

impl Paper<'_> {
    fn turned(self, [x, y]: Point) -> Point {
        if self.0.sideways { [y, x] } else { [x, y] }
    }

    pub fn centre(self, hex: Hex) -> Point {
        self.0.centre(hex, HEX)
    }

    /// The point `reach` from the centre, that many sixths of a turn clockwise from north.
    pub fn radial(self, hex: Hex, sixths: f32, reach: f32) -> Point {
        let (sin, cos) = (sixths * FRAC_PI_3).sin_cos();
        shifted(self.centre(hex), self.turned([sin * reach, -cos * reach]))
    }

    pub fn side(self, hex: Hex, dir: Dir) -> Point {
        self.radial(hex, dir.index() as f32, HEX / 2.0)
    }

    /// The corner at the clockwise end of a side, on a hex shrunk to `scale`.
    pub fn corner(self, hex: Hex, dir: Dir, scale: f32) -> Point {
        self.radial(hex, dir.index() as f32 + 0.5, scale * COLUMN / 1.5)
    }

    pub fn centres(self, hexes: &[Hex]) -> Vec<Point> {
        hexes.iter().map(|&hex| self.centre(hex)).collect()
    }

    pub fn outlines(self, hexes: &[Hex], scale: f32) -> Pen {
        let mut pen = Pen::default();
        for &hex in hexes {
            pen.polygon(&Dir::ALL.map(|dir| self.corner(hex, dir, scale)));
        }
        pen
    }

    /// Some of the sides of these hexes, shrunk to `scale`.
    pub fn sides(self, hexes: &[Hex], scale: f32, is_drawn: impl Fn(Hex, Dir) -> bool) -> Pen {
        let mut pen = Pen::default();
        for &hex in hexes {
            for dir in Dir::ALL.into_iter().filter(|&dir| is_drawn(hex, dir)) {
                pen.line(&[self.corner(hex, dir.turned(5), scale), self.corner(hex, dir, scale)]);
            }
        }
        pen
    }

    /// The hexes round a rectangle, and in it.
    pub fn hexes_near(self, [from, to]: [Point; 2], margin: f32) -> Vec<Hex> {
        self.hexes_in([shifted(from, [-margin; 2]), shifted(to, [margin; 2])])
    }

    /// The hexes whose centres are in a rectangle, given by its north-west and south-east corners.
    pub fn hexes_in(self, [from, to]: [Point; 2]) -> Vec<Hex> {
        let from = self.turned(from);
        let to = self.turned(to);
        let grid = self.0.grid();
        let span = |axis: usize, step: f32, count: u32| {
            ((from[axis] / step - 0.5).ceil().max(0.0) as u32)..((to[axis] / step + 1.0).max(0.0) as u32).min(count)
        };
        span(0, COLUMN, grid.columns())
            .flat_map(|x| span(1, HEX, grid.rows()).filter_map(move |y| self.0.at(x, y)))
            .collect()
    }
}

/// SVG path data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pen(String);

impl Pen {
    /// A wavy line through the origin, for the key.
    pub fn sample() -> Self {
        Self::default().glyph([-26.0, 6.0], "q13-18 26-6t26-6").clone()
    }

    fn go(&mut self, command: char, [x, y]: Point) -> &mut Self {
        let _ = write!(self.0, "{command}{} {}", (x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0);
        self
    }

    /// Path data in relative commands, starting at a point.
    pub fn glyph(&mut self, at: Point, relative: &str) -> &mut Self {
        self.go('M', at).0.push_str(relative);
        self
    }

    pub fn line(&mut self, points: &[Point]) -> &mut Self {
        for (at, &point) in points.iter().enumerate() {
            self.go(if at == 0 { 'M' } else { 'L' }, point);
        }
        self
    }

    pub fn polygon(&mut self, points: &[Point]) -> &mut Self {
        self.line(points).0.push('z');
        self
    }

    /// Joins the ends round the middle: in one curve if there are two, else by spokes.
    pub fn junction(&mut self, middle: Point, ends: &[Point]) -> &mut Self {
        if let &[from, to] = ends {
            return self.go('M', from).go('Q', middle).go(' ', to);
        }
        for &end in ends {
            self.line(&[middle, end]);
        }
        self
    }

    pub fn circle(&mut self, [x, y]: Point, radius: f32) -> &mut Self {
        self.glyph(
            [x - radius, y],
            &format!("a{radius} {radius} 0 1 0 {0} 0a{radius} {radius} 0 1 0-{0} 0z", 2.0 * radius),
        )
    }

    /// A rectangle about a point, with rounded corners.
    pub fn card(&mut self, [x, y]: Point, [width, height]: Point, r: f32) -> &mut Self {
        let w = width - 2.0 * r;
        let h = height - 2.0 * r;
        self.glyph(
            [x - w / 2.0, y - height / 2.0],
            &format!("h{w}q{r} 0 {r} {r}v{h}q0 {r}-{r} {r}h-{w}q-{r} 0-{r}-{r}v-{h}q0-{r} {r}-{r}z"),
        )
    }

    pub fn fill(&self, colour: &'static str) -> Mark {
        Mark { path: self.0.clone(), fill: colour, ..Mark::default() }
    }

    pub fn stroke(&self, colour: &'static str, width: f32) -> Mark {
        self.fill("").edged(colour, width)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A path, or a text centred on a point. Whatever is left out is not painted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Mark {
    /// SVG path data.
    #[serde(skip_serializing_if = "is_default")]
    pub path: String,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// The middle of the text's baseline, and its size.
    #[serde(skip_serializing_if = "is_default")]
    pub at: [f32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub bold: bool,
    /// A CSS colour, which may be see-through.
    #[serde(skip_serializing_if = "is_default")]
    pub fill: &'static str,
    /// The colour of a path's line, or of a text's halo.
    #[serde(skip_serializing_if = "is_default")]
    pub stroke: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    #[serde(skip_serializing_if = "is_default")]
    pub dash: [f32; 2],
}

impl Mark {
    pub fn text(text: impl Into<String>, [x, y]: Point, size: f32, colour: &'static str) -> Self {
        Self { text: text.into(), at: [x, y, size], fill: colour, ..Self::default() }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn edged(self, stroke: &'static str, width: f32) -> Self {
        Self { stroke, width, ..self }
    }

    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: [dash, gap], ..self }
    }

    pub fn is_blank(&self) -> bool {
        self.path.is_empty() && self.text.is_empty()
    }

    pub fn write_svg(&self, svg: &mut String) {
        // Editors and older viewers do not read colours of eight digits.
        let paint = |name: &str, colour: &str| match colour.split_at_checked(7) {
            Some((solid, "")) => format!(r#" {name}="{solid}""#),
            Some((solid, alpha)) => format!(
                r#" {name}="{solid}" {name}-opacity="{:.2}""#,
                f32::from(u8::from_str_radix(alpha, 16).unwrap_or(255)) / 255.0
            ),
            None => String::new(),
        };
        let mut style = paint("fill", self.fill) + &paint("stroke", self.stroke);
        if self.width > 0.0 {
            style += &format!(r#" stroke-width="{}""#, self.width);
        }
        if let [dash, gap] = self.dash
            && dash > 0.0
        {
            style += &format!(r#" stroke-dasharray="{dash} {gap}" stroke-linecap="butt""#);
        }
        if self.bold {
            style += r#" font-weight="bold""#;
        }
        if !self.text.is_empty() {
            let [x, y, size] = self.at;
            let halo = if self.width > 0.0 { r#" paint-order="stroke""# } else { "" };
            let text = escape(&self.text);
            let _ = writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{style}{halo}>{text}</text>"#);
        } else if !self.path.is_empty() {
            let _ = writeln!(svg, r#"<path d="{}"{style}/>"#, self.path);
        }
    }
}
