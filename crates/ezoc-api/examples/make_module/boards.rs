//! A part of one of ezoc's maps, cut into boards that lie side by side.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ezoc_core::{Hex, Map};
use image::codecs::jpeg::JpegEncoder;
use image::imageops;

use crate::art::{OTHER_EDITION, Print, read_map};
use crate::{Entry, Size};

pub struct Boards {
    pub map: Arc<Map>,
    file: PathBuf,
    corner: [u32; 2],
    count: u32,
    each: [u32; 2],
    /// Between columns, and between rows.
    pitch: [f64; 2],
}

impl Boards {
    pub fn new(file: &Path, size: &Size) -> Self {
        let map = read_map(file).position.map().clone();
        // VASSAL's first column is a high one.
        let corner = [size.corner[0] + u32::from(map.grid().is_low(size.corner[0])), size.corner[1]];
        let pitch = [size.pitch * f64::from(Map::COLUMN_PITCH), size.pitch];
        Self { map, file: file.to_owned(), corner, count: size.boards, each: size.board, pitch }
    }

    fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| (f64::from(self.each[axis]) * self.pitch[axis]).round() as u32)
    }

    /// A hex by its column and row from the corner.
    pub fn at(&self, column: u32, row: u32) -> Hex {
        self.map.at(self.corner[0] + column, self.corner[1] + row).unwrap()
    }

    pub fn extent(&self) -> [u32; 2] {
        [self.count * self.each[0], self.each[1]]
    }

    /// `None` for a hex that is off the boards, or at their edge.
    pub fn pixel(&self, hex: Hex) -> Option<[i32; 2]> {
        let (x, y) = self.map.grid().place(hex);
        let column = x.checked_sub(self.corner[0]).filter(|column| (1..self.extent()[0] - 1).contains(column))?;
        let row = y.checked_sub(self.corner[1]).filter(|row| (1..self.each[1] - 1).contains(row))?;
        let across = f64::from(column / self.each[0] * self.size()[0])
            + (f64::from(column % self.each[0]) + 0.5) * self.pitch[0];
        let down = (f64::from(row) + if column % 2 == 1 { 1.0 } else { 0.5 }) * self.pitch[1];
        Some([across as i32, down as i32])
    }

    pub fn command(&self) -> String {
        "MainBoardPicker".to_owned()
            + &String::from_iter((0..self.count).map(|board| format!("\tBoard {board}\t{board}\t0")))
    }

    /// Each is numbered as the map is.
    pub fn xml(&self) -> String {
        let [dx, dy] = self.pitch;
        let mut boards = String::new();
        for board in 0..self.count {
            let first = self.map.label(self.at(board * self.each[0], 0));
            let (column, row) = first.split_at(first.len() / 2);
            let leading = row.len() - 1;
            let numbering = format!(
                "<HexGridNumbering hOff='{column}' vOff='{row}' hLeading='{leading}' vLeading='{leading}' stagger='false'/>"
            );
            let grid =
                format!("<HexGrid dx='{dx}' dy='{dy}' x0='{}' y0='{}'>{numbering}</HexGrid>", dx / 2.0, dy / 2.0);
            boards += &format!("<Board name='Board {board}' image='board-{board}.jpg'>{grid}</Board>");
        }
        format!("<Map mapName='Main'><BoardPicker>{boards}</BoardPicker></Map>")
    }

    pub fn pictures(&self) -> Vec<Entry> {
        let [width, height] = self.size();
        let picture = |board: u32| {
            let middle = self.at(board * self.each[0] + self.each[0] / 2, self.each[1] / 2);
            let radius = self.each[0].max(self.each[1]) / 2 + 3;
            let print = Print::of_file(&self.file, &self.map.label(middle), radius, self.pitch[1], &OTHER_EDITION);
            let first = self.map.centre(self.at(board * self.each[0], 0), self.pitch[1] as f32);
            let [left, top] = [0, 1]
                .map(|axis| (f64::from(first[axis]) + print.fit[4 + axis] - self.pitch[axis] / 2.0).round() as u32);
            let mut bytes = Cursor::new(Vec::new());
            let pixels = imageops::crop_imm(&print.pixels, left, top, width, height).to_image();
            JpegEncoder::new_with_quality(&mut bytes, 88).encode_image(&pixels).unwrap();
            (format!("images/board-{board}.jpg"), bytes.into_inner())
        };
        (0..self.count).map(picture).collect()
    }
}
