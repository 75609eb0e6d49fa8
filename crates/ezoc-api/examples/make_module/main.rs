//! Makes a VASSAL module and a log out of ezoc's own drawing, with the right answers beside them, for the page's
//! tests and its benchmark: `make_module FOLDER`, or `make_module FOLDER large` for one as large as the series' own.

#[allow(dead_code)]
#[path = "../../tests/pictures/art.rs"]
mod art;
#[allow(dead_code)]
#[path = "../../tests/vassal/forge.rs"]
mod forge;

mod boards;
mod pieces;
mod turn;

use std::path::{Path, PathBuf};

use ezoc_api::Referee;
use ezoc_vassal::write::archive;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use boards::Boards;
use pieces::Piece;

struct Size {
    scenario: &'static str,
    /// The grid's column and row at the north-west corner.
    corner: [u32; 2],
    boards: u32,
    /// The columns and rows of each.
    board: [u32; 2],
    pitch: f64,
    pieces: usize,
    in_play: usize,
    moves: usize,
    set_ups: usize,
    megabytes: usize,
}

const SMALL: Size = Size {
    scenario: "kiev",
    corner: [24, 12],
    boards: 1,
    board: [18, 13],
    pitch: 72.0,
    pieces: 40,
    in_play: 30,
    moves: 20,
    set_ups: 1,
    megabytes: 0,
};

const LARGE: Size = Size {
    scenario: "front",
    corner: [4, 80],
    boards: 5,
    board: [36, 56],
    pitch: 100.0,
    pieces: 5_000,
    in_play: 1_000,
    moves: 400,
    set_ups: 40,
    megabytes: 120,
};

type Entry = (String, Vec<u8>);

fn zipped(entries: &[Entry]) -> Vec<u8> {
    archive(&Vec::from_iter(entries.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])))).unwrap()
}

fn game(file: &Path, boards: &Boards, pieces: &[Piece], steps: &[Vec<String>]) -> Vec<u8> {
    let mut position = vec![boards.command()];
    position.extend(pieces.iter().flat_map(|piece| piece.on_map(boards)));
    forge::write_game(file, &position, steps);
    std::fs::read(file).unwrap()
}

fn main() {
    let folder = PathBuf::from(std::env::args().nth(1).expect("a folder to write in"));
    std::fs::create_dir_all(&folder).unwrap();
    let size = if std::env::args().nth(2).is_some() { LARGE } else { SMALL };
    let mut dice = ChaCha8Rng::seed_from_u64(1941);
    let desk = tempfile::tempdir().unwrap();
    Referee::default().export_scenario(size.scenario, desk.path()).unwrap();
    let truth = folder.join("truth.toml");
    std::fs::copy(desk.path().join(format!("{}.map.toml", size.scenario)), &truth).unwrap();

    let boards = Boards::new(&truth, &size);
    let pieces = Piece::all(&size, &boards, &mut dice);
    let in_play = &pieces[..size.in_play];
    let turn = turn::play(&boards, in_play, size.moves, &folder, &mut dice);
    game(&folder.join("turn.vlog"), &boards, in_play, &turn.steps);
    std::fs::write(folder.join("verdicts.tsv"), turn.verdicts).unwrap();
    std::fs::write(folder.join("truth.csv"), pieces::truth(&pieces)).unwrap();

    let mut entries = boards.pictures();
    entries.extend(pieces.iter().flat_map(|piece| piece.pictures(&mut dice)));
    let mut menu = String::new();
    for number in 0..size.set_ups {
        let some = &pieces[number * (size.pieces - size.in_play) / size.set_ups..][..size.in_play];
        entries.push((format!("{number}.vsav"), game(&desk.path().join("set-up.vsav"), &boards, some, &[])));
        menu += &format!("<PredefinedSetup name='Scenario {number}' file='{number}.vsav' useFile='true'/>");
    }
    let slots = String::from_iter(pieces.iter().map(Piece::slot));
    let xml =
        format!("<GameModule name='Sample'>{}{menu}<PieceWindow>{slots}</PieceWindow></GameModule>", boards.xml());
    entries.push(("buildFile.xml".to_owned(), xml.into()));
    // The charts and the rulebook.
    let mut charts = vec![0; (size.megabytes << 20).saturating_sub(zipped(&entries).len())];
    dice.fill_bytes(&mut charts);
    entries.push(("charts.pdf".to_owned(), charts));
    std::fs::write(folder.join("sample.vmod"), zipped(&entries)).unwrap();
}
