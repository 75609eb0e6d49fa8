//! Pictures of maps and counters whose answers are known. No network was trained on ezoc's own drawing.

use std::path::Path;
use std::sync::Arc;

use ezoc_api::{Referee, Render};
use ezoc_core::Map;
use ezoc_files::{Faults, Scenario, Store};
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};

pub type Pixel = [f64; 2];

/// Another publisher's colours, for each of ezoc's.
pub const OTHER_EDITION: [(&str, &str); 9] = [
    ("#f6f0dc", "#dfe6cf"),
    ("#7fa85d66", "#3f7a4a88"),
    ("#5b8548", "#27553a"),
    ("#3f88bd", "#2aa5c4"),
    ("#b4492b", "#303030"),
    ("#8d6238", "#c2402e"),
    ("#3b3833", "#4b2a72"),
    ("#e4d0a0", "#c9b48c"),
    ("#5c513c55", "#30303088"),
];

pub fn read_map(file: &Path) -> Scenario {
    let store = Store::default();
    Scenario::read(&store.text(file, Store::MAX_TEXT).unwrap(), &store, &Faults::default()).unwrap()
}

pub struct Print {
    pub map: Arc<Map>,
    pub pixels: RgbImage,
    pub fit: [f64; 6],
}

/// The figures of an attribute of an element.
fn figures(element: &str, attribute: &str) -> Vec<f64> {
    let (_, rest) = element.split_once(&format!(" {attribute}=\"")).unwrap();
    rest.split('"').next().unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect()
}

impl Print {
    /// A part of the map of `kiev` with no margins, its hexes `pitch` pixels apart.
    pub fn of(around: &str, radius: u32, pitch: f64, colours: &[(&str, &str)]) -> Self {
        let desk = tempfile::tempdir().unwrap();
        Referee::default().export_scenario("kiev", desk.path()).unwrap();
        Self::of_file(&desk.path().join("kiev.map.toml"), around, radius, pitch, colours)
    }

    pub fn of_file(file: &Path, around: &str, radius: u32, pitch: f64, colours: &[(&str, &str)]) -> Self {
        let picture = Referee::default().open(file).unwrap().render(&Render::default().around(around).radius(radius));
        let page = picture.unwrap().svg().to_owned();
        let window = &page[page.find("<svg x=").unwrap()..];
        let view = figures(window, "viewBox");
        let zoom = pitch / f64::from(Map::PAPER_PITCH);
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="{} {} {} {}" fill="none" font-family="Roboto Condensed" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round"{}</svg>"#,
            (view[2] * zoom).round(),
            (view[3] * zoom).round(),
            view[0],
            view[1],
            (view[2] * zoom).round() / zoom,
            (view[3] * zoom).round() / zoom,
            &window[window.find('>').unwrap()..window.find("</svg>").unwrap()],
        );
        for (own, other) in colours {
            svg = svg.replace(own, other);
        }
        let fit = [zoom, 0.0, 0.0, zoom, -view[0] * zoom, -view[1] * zoom];
        Self { map: read_map(file).position.map().clone(), pixels: drawn(&svg), fit }
    }

    /// As a cheap scanner gives it: soft, yellowed, and darker towards one side.
    pub fn worn(mut self) -> Self {
        self.pixels = imageops::blur(&self.pixels, 0.8);
        let width = self.pixels.width() as f32;
        for (x, _, pixel) in self.pixels.enumerate_pixels_mut() {
            let light = 1.0 - 0.25 * x as f32 / width;
            pixel.0 = [0, 1, 2].map(|part| (f32::from(pixel[part]) * light * [1.0, 0.96, 0.85][part]) as u8);
        }
        self
    }

    /// The centre of each hex that is wholly on the picture, with its label.
    pub fn centres(&self) -> Vec<(String, Pixel)> {
        let [zoom, _, _, _, left, top] = self.fit;
        let reach = 0.55 * zoom * f64::from(Map::PAPER_PITCH);
        let size = [self.pixels.width(), self.pixels.height()].map(f64::from);
        let centre = |hex| {
            let [x, y] = self.map.centre(hex, Map::PAPER_PITCH).map(f64::from);
            (self.map.label(hex), [x * zoom + left, y * zoom + top])
        };
        let is_inside = |pixel: &Pixel| (0..2).all(|axis| (reach..size[axis] - reach).contains(&pixel[axis]));
        self.map.hexes().map(centre).filter(|(_, pixel)| is_inside(pixel)).collect()
    }
}

pub fn drawn(svg: &str) -> RgbImage {
    let mut fonts = resvg::usvg::fontdb::Database::new();
    for face in ezoc_draw::FONTS {
        fonts.load_font_data(face.to_vec());
    }
    let resolvers = resvg::usvg::Resolvers { font: &resvg::usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree = resvg::usvg::Tree::from_str(svg, &Default::default(), &resolvers).unwrap();
    let mut canvas = resvg::tiny_skia::Pixmap::new(tree.size().width() as u32, tree.size().height() as u32).unwrap();
    canvas.fill(resvg::tiny_skia::Color::WHITE);
    resvg::render(&tree, Default::default(), &mut canvas.as_mut());
    let pixels = image::RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take()).unwrap();
    image::DynamicImage::from(pixels).into_rgb8()
}

/// A `.jpg` is saved at a low quality.
pub fn save(pixels: &RgbImage, file: &Path) {
    if file.extension().unwrap() == "jpg" {
        JpegEncoder::new_with_quality(std::fs::File::create(file).unwrap(), 65).encode_image(pixels).unwrap();
    } else {
        pixels.save(file).unwrap();
    }
}

/// A camera over a table: turned, tilted, and far enough off to see round the map.
pub struct Camera {
    pub degrees: f64,
    pub tilt: f64,
}

impl Camera {
    const ROOM: f64 = 1.5;

    pub fn sees(&self, sheet: &RgbImage, [x, y]: Pixel) -> Pixel {
        let half = [sheet.width(), sheet.height()].map(|side| f64::from(side) / 2.0);
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let [x, y] = [(x - half[0]) * cos - (y - half[1]) * sin, (x - half[0]) * sin + (y - half[1]) * cos];
        let depth = 1.0 - self.tilt * y / half[1];
        [x / depth + Self::ROOM * half[0], 0.85 * y / depth + Self::ROOM * half[1]]
    }

    /// The sheet lies on a ruled chart, which lies on a wooden table.
    pub fn shoot(&self, sheet: &RgbImage) -> RgbImage {
        let half = [sheet.width(), sheet.height()].map(|side| f64::from(side) / 2.0);
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        RgbImage::from_fn((2.0 * Self::ROOM * half[0]) as u32, (2.0 * Self::ROOM * half[1]) as u32, |across, down| {
            let seen = (f64::from(down) + 0.5 - Self::ROOM * half[1]) / 0.85;
            let y = seen / (1.0 + self.tilt * seen / half[1]);
            let x = (f64::from(across) + 0.5 - Self::ROOM * half[0]) * (1.0 - self.tilt * y / half[1]);
            let [x, y] = [x * cos + y * sin + half[0], y * cos - x * sin + half[1]];
            let table = if x < 0.0 && y > 0.0 {
                Rgb([if x.rem_euclid(46.0) < 1.5 || y.rem_euclid(31.0) < 1.5 { 40 } else { 235 }; 3])
            } else {
                let grain = (12.0 * (y / 3.0 + (x / 90.0).sin()).sin()) as i16;
                Rgb([140, 95, 55].map(|part: i16| (part + grain) as u8))
            };
            imageops::interpolate_bilinear(sheet, x as f32 - 0.5, y as f32 - 0.5).unwrap_or(table)
        })
    }
}

pub const GERMAN: &str = "#8f9c9a";
pub const SOVIET: &str = "#d99a45";
pub const INFANTRY: &str = "M0 0L38 25M38 0L0 25";
pub const CAVALRY: &str = "M38 0L0 25";

/// A counter in the manner of the series.
#[derive(Clone, Copy)]
pub struct Counter {
    pub ground: &'static str,
    pub symbol: &'static str,
    pub values: [u16; 3],
    pub ma_ink: &'static str,
    pub motorized: bool,
    pub band: bool,
}

impl Counter {
    pub fn foot(ground: &'static str, values: [u16; 3]) -> Self {
        Self { ground, symbol: INFANTRY, values, ma_ink: "#fff", motorized: false, band: false }
    }

    /// With no figures, and 2 stacking points.
    pub fn blank(&self) -> String {
        let Self { ground, symbol, .. } = self;
        let band = if self.band { r##"<rect x="10" y="7" width="80" height="15" fill="#f5e642"/>"## } else { "" };
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="75" height="75" viewBox="0 0 100 100" font-family="Roboto Condensed" text-anchor="middle">
<rect width="100" height="100" fill="{ground}"/>{band}<text x="50" y="19" font-size="13">267</text>
<text x="50" y="32" font-size="10">XX</text><text x="20" y="55" font-size="17" font-weight="bold">2</text>
<path transform="translate(31 35)" d="M0 0H38V25H0Z{symbol}" fill="#fff" stroke="#000" stroke-width="1.8"/></svg>"##
        )
    }

    pub fn svg(&self) -> String {
        let [attack, defense, ma] = self.values;
        let ink = self.ma_ink;
        let panel =
            if self.motorized { r##"<rect x="65" y="65" width="22" height="27" fill="#d8231f"/>"## } else { "" };
        let row = format!(
            r##"{panel}<g font-size="29" font-weight="bold" fill="#fff" stroke="#000" stroke-width="2" paint-order="stroke">
<text x="64" y="89" text-anchor="end">{attack}-{defense}-</text><text x="76" y="89" fill="{ink}">{ma}</text></g></svg>"##
        );
        self.blank().replace("</svg>", &row)
    }
}

pub fn marker(words: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="75" height="75" font-family="Roboto Condensed"><rect width="75" height="75" fill="#e8e2d0"/><text x="37" y="44" font-size="19" font-weight="bold" text-anchor="middle">{words}</text></svg>"##
    )
}
