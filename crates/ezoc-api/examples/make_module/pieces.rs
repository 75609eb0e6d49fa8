//! Counters whose values are only in their pictures. Every other one has a reduced side.

use std::io::Cursor;

use ezoc_core::{Hex, Side, Terrain};
use ezoc_vassal::sequence::join;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::art::{Counter, GERMAN, SOVIET, drawn};
use crate::boards::Boards;
use crate::forge::{layer, nest};
use crate::{Entry, Size};

pub struct Piece {
    pub number: usize,
    pub side: Side,
    pub counter: Counter,
    pub hex: Hex,
}

pub fn roll(dice: &mut ChaCha8Rng, faces: u32) -> u32 {
    dice.next_u32() % faces
}

impl Piece {
    /// The Axis stand in the western half, and the Soviets in the eastern.
    pub fn all(size: &Size, boards: &Boards, dice: &mut ChaCha8Rng) -> Vec<Self> {
        let [columns, rows] = boards.extent();
        let mut pieces = Vec::new();
        while pieces.len() < size.pieces {
            let number = pieces.len();
            let side = if number % 2 == 0 { Side::Axis } else { Side::Soviet };
            let hex =
                boards.at(roll(dice, columns / 2) + if side == Side::Axis { 0 } else { columns / 2 }, roll(dice, rows));
            let motorized = roll(dice, 3) == 0;
            let values = [1 + roll(dice, 9), 1 + roll(dice, 9), 4 + roll(dice, 2) + u32::from(motorized)]
                .map(|value| value as u16);
            let counter =
                Counter { motorized, ..Counter::foot(if side == Side::Axis { GERMAN } else { SOVIET }, values) };
            if boards.pixel(hex).is_some() && boards.map.tile(hex).terrain != Terrain::Water {
                pieces.push(Self { number, side, counter, hex });
            }
        }
        pieces
    }

    pub fn name(&self) -> String {
        format!("Unit-{:04}", self.number)
    }

    pub fn class(&self) -> &'static str {
        if self.counter.motorized { "motorized" } else { "foot" }
    }

    fn has_back(&self) -> bool {
        self.number % 4 < 2
    }

    fn command(&self, id: &str) -> String {
        let Self { number, .. } = self;
        let mut sorts = vec![format!("piece;;;{number}.png;{}", self.name())];
        let mut states = vec![format!("null;0;0;{number}")];
        if self.has_back() {
            sorts.insert(0, layer("Other side", &format!("{number}b.png")));
            states.insert(0, "-1".to_owned());
        }
        format!("+/{}", join([id.to_owned(), nest(&sorts), nest(&states)], '/'))
    }

    pub fn slot(&self) -> String {
        format!("<PieceSlot gpid='{}'>{}</PieceSlot>", self.number, self.command("null"))
    }

    pub fn on_map(&self, boards: &Boards) -> [String; 2] {
        let [x, y] = boards.pixel(self.hex).unwrap();
        [self.command(&self.number.to_string()), format!("+/s{0}/stack/Main;{x};{y};{0}", self.number)]
    }

    /// With the grain of a scan.
    pub fn pictures(&self, dice: &mut ChaCha8Rng) -> Vec<Entry> {
        let [attack, defense, ma] = self.counter.values;
        let back = Counter { values: [attack / 2, defense.div_ceil(2), ma], ..self.counter };
        let mut entries = Vec::new();
        for (counter, ending) in [(self.counter, ""), (back, "b")].into_iter().take(1 + usize::from(self.has_back())) {
            let mut pixels = drawn(&counter.svg());
            for part in pixels.iter_mut() {
                *part = part.saturating_sub(roll(dice, 8) as u8);
            }
            let mut bytes = Cursor::new(Vec::new());
            pixels.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
            entries.push((format!("images/{}{ending}.png", self.number), bytes.into_inner()));
        }
        entries
    }
}

pub fn truth(pieces: &[Piece]) -> String {
    let mut text = "file,role,side,class,attack,defense,ma,stacking,traits\n".to_owned();
    for piece in pieces {
        let [attack, defense, ma] = piece.counter.values;
        text += &format!("{}.png,unit,{},{},{attack},{defense},{ma},2,\n", piece.number, piece.side, piece.class());
    }
    text
}
