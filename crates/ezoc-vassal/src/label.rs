//! Text that VASSAL writes on a piece.

use crate::grid::Pair;
use crate::sequence::{fields, split};

/// Left or top, the middle, right or bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    Near,
    Middle,
    Far,
}

/// Pairs are across, then down.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub text: String,
    /// How many of the piece's layers lie under it.
    pub over: usize,
    pub size: u16,
    pub bold: bool,
    pub colour: [u8; 3],
    pub background: Option<[u8; 3]>,
    /// The point of the piece that it is hung on, and how far from there.
    pub place: [Edge; 2],
    pub offset: Pair,
    /// The point of the label that is hung there.
    pub hook: [Edge; 2],
    pub degrees: i16,
}

fn edge(letter: &str, default: Edge) -> Edge {
    match letter {
        "l" | "t" => Edge::Near,
        "c" => Edge::Middle,
        "r" | "b" => Edge::Far,
        _ => default,
    }
}

fn colour(text: &str) -> Option<[u8; 3]> {
    let parts: Option<Vec<u8>> = split(text, ',').take(3).map(|part| part.trim().parse().ok()).collect();
    parts?.try_into().ok()
}

impl Label {
    /// From the fields of the trait, with no text yet. The defaults are VASSAL's.
    pub(crate) fn parse(text: &str) -> Self {
        let [_, _, size, background, ink, down, y, across, x, hook_down, hook_across, _, _, style, degrees] =
            fields(text, ';');
        Self {
            text: String::new(),
            over: 0,
            size: size.parse().unwrap_or(10),
            bold: style.parse::<u8>().is_ok_and(|style| style & 1 == 1),
            colour: colour(&ink).unwrap_or_default(),
            background: colour(&background),
            place: [edge(&across, Edge::Middle), edge(&down, Edge::Near)],
            offset: crate::command::point(&x, &y),
            hook: [edge(&hook_across, Edge::Middle), edge(&hook_down, Edge::Far)],
            degrees: degrees.parse().unwrap_or(0),
        }
    }
}
