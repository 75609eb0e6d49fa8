//! Both sides' movement phases, played on the true map. One move in four goes a hex too far.

use std::path::Path;

use ezoc_api::{Kind, Phase, Reach, Referee, Side, Suppose};
use ezoc_core::{Hex, Link, Terrain};
use rand_chacha::ChaCha8Rng;

use crate::boards::Boards;
use crate::pieces::{Piece, roll};

pub struct Turn {
    pub steps: Vec<Vec<String>>,
    pub verdicts: String,
}

fn scenario(boards: &Boards, pieces: &[Piece]) -> String {
    let mut text = "format = 1\nmap = \"truth.toml\"\n".to_owned();
    for piece in pieces {
        let [attack, defense, ma] = piece.counter.values;
        text += &format!(
            "[[unit]]\nid = \"{}\"\nside = \"{}\"\nclass = \"{}\"\nvalues = \"{attack}-{defense}-{ma}\"\nhex = \"{}\"\n",
            piece.name(),
            piece.side,
            piece.class(),
            boards.map.label(piece.hex)
        );
    }
    text
}

pub fn play(boards: &Boards, pieces: &[Piece], moves: usize, folder: &Path, dice: &mut ChaCha8Rng) -> Turn {
    let map = &boards.map;
    let file = folder.join("start.toml");
    std::fs::write(&file, scenario(boards, pieces)).unwrap();
    let mut board = Referee::default().open(&file).unwrap();
    let mut turn = Turn {
        steps: vec![vec!["CHAT<me> - Weather: dry".to_owned()]],
        verdicts: "unit\tphase\tfrom\tto\tverdict\n".to_owned(),
    };
    for (side, phase) in [(Side::Axis, Phase::AxisMovement), (Side::Soviet, Phase::SovietMovement)] {
        turn.steps.push(vec![format!("CHAT<me> - {side} movement phase")]);
        board = board.suppose(&Suppose::default().phase(phase)).unwrap();
        for (count, piece) in pieces.iter().filter(|piece| piece.side == side).take(moves / 2).enumerate() {
            let is_on_board = |label: &String| boards.pixel(map.find(label).unwrap()).is_some();
            let any_kind = board.reach(&Reach::new([piece.name()])).unwrap().hexes;
            let regular = board.reach(&Reach::new([piece.name()]).kind(Kind::Regular)).unwrap().hexes;
            let within = regular.iter().filter(|(_, way)| way.path.iter().all(is_on_board));
            let mut goals = Vec::from_iter(within.map(|(label, _)| map.find(label).unwrap()));
            let is_legal = count % 4 != 3;
            if !is_legal {
                // A move from track to track may be on track that has been converted.
                let is_too_far = |&hex: &Hex| {
                    let is_open = map.tile(hex).terrain != Terrain::Water && !map.has_link(hex, Link::Rail);
                    is_open
                        && hex != piece.hex
                        && !any_kind.contains_key(&map.label(hex))
                        && boards.pixel(hex).is_some()
                };
                goals = goals.iter().flat_map(|&hex| map.within(hex, 1)).filter(is_too_far).collect();
            }
            let held = Vec::from_iter(board.units().into_iter().filter_map(|unit| map.find(&unit.hex?)));
            goals.retain(|hex| !held.contains(hex));
            let Some(&goal) = goals.get(roll(dice, goals.len().max(1) as u32) as usize) else { continue };
            let [x, y] = boards.pixel(goal).unwrap();
            turn.steps.push(vec![format!("M/{}/Main/{x}/{y}/null/Main/0/0/null/me", piece.number)]);
            let verdict = if is_legal { "legal" } else { "illegal" };
            turn.verdicts +=
                &format!("{}\t{phase}\t{}\t{}\t{verdict}\n", piece.name(), map.label(piece.hex), map.label(goal));
            let mut moved = Suppose::default();
            moved.place.insert(piece.name(), map.label(goal));
            board = board.suppose(&moved).unwrap();
        }
    }
    turn
}
