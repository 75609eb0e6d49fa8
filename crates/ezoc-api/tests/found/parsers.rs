//! Each parser that the project wrote, and a question or two on what it read. `fuzz/` feeds these, and
//! any input at all must give an answer or an error.

use std::path::Path;
use std::sync::LazyLock;

use ezoc_api::vassal::Audit;
use ezoc_api::{Board, Reach, Referee, Render, Side, Threat, Why};
use ezoc_vassal::write::archive;

type Parser = fn(&[u8]);

pub const ALL: [(&str, Parser); 6] = [
    ("labels", labels),
    ("scenario", scenario),
    ("rules", rules),
    ("units", units),
    ("record", record),
    ("vassal", vassal),
];

static DESK: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn referee_with(name: &str, bytes: &[u8]) -> Referee {
    std::fs::write(DESK.path().join(name), bytes).unwrap();
    Referee::default().within(DESK.path()).unwrap()
}

fn question(mut board: Board) {
    let text = board.to_toml();
    // Some seconds on a vast map would be no fault, only slow.
    if text.len() > 50_000 || board.distance("0101", "6060").is_ok() {
        return;
    }
    assert_eq!(Referee::default().read("again", &text).unwrap().to_toml(), text, "what is written reads back the same");
    let units = board.units();
    for (unit, other) in units.iter().zip(units.iter().rev()).take(2) {
        let _ = board.reach(&Reach::new([&unit.id]));
        let _ = board.render(&Render::default().around(&unit.id).radius(1u32));
        let _ = board.why(&Why::new([&unit.id], other.hex.clone().unwrap_or_default()));
    }
    let _ = (board.supply(), board.threat(&Threat::default().side(Side::Soviet)));
}

fn labels(bytes: &[u8]) {
    const MAPS: [&str; 2] = [
        "sheet = [{ letter = 'K', columns = [10, 45], rows = [34, 1] }, { letter = 'R', columns = [1, 120], rows = [1, 9], row-first = true }]",
        "labels = [['A1', 'A2'], ['0012', 'É-1']]",
    ];
    static BOARDS: LazyLock<[Board; 2]> =
        LazyLock::new(|| MAPS.map(|map| Referee::default().read("map", &format!("format = 1\n{map}")).unwrap()));
    let label = String::from_utf8_lossy(bytes);
    for board in BOARDS.iter() {
        assert!(
            board.distance(&label, &label).is_err_and(|error| !error.to_string().is_empty())
                || board.distance(&label, &label) == Ok(0)
        )
    }
}

fn scenario(bytes: &[u8]) {
    referee_with("scenario.toml", bytes).open("scenario.toml").into_iter().for_each(question);
}

fn rules(bytes: &[u8]) {
    let board = referee_with("rules.toml", bytes).open("demo").unwrap();
    board.suppose(&ezoc_api::Suppose::default().rules("rules.toml")).into_iter().for_each(question);
}

fn units(bytes: &[u8]) {
    let referee = referee_with("sheet.csv", bytes);
    let _ = (referee.import_units("sheet.csv"), referee.import_terrain("sheet.csv", "chart"));
    let _ = referee.import_overrun("sheet.csv", "chart");
}

fn record(bytes: &[u8]) {
    let referee = referee_with("game.ezoc", bytes);
    let _ = referee.verify("game.ezoc", Some(Path::new("game.ezoc")));
    if let Ok(mut game) = referee.open_game("game.ezoc") {
        let _ = (game.show(), game.log(), game.board().moves(&Reach::default()));
    }
}

/// A build file, a NUL, then a game's text. The archives are made here, or no input would get past them.
fn vassal(bytes: &[u8]) {
    let (build, game) = bytes.split_at(bytes.iter().position(|&byte| byte == 0).map_or(0, |at| at + 1));
    referee_with("turn.vlog", &archive(&[("savedGame", game)]).unwrap());
    let referee = referee_with("module.zip", &archive(&[("buildFile", build)]).unwrap());
    let Ok(mut module) = referee.module("module.zip") else { return };
    let _ = (module.positions("turn.vlog"), module.digest("turn.vlog", Some(Path::new("turn.vlog"))));
    let folder = DESK.path().join("module-ezoc");
    if module.set_up(&ezoc_api::vassal::SetUp::default().save("turn.vlog")).is_ok() {
        let map = std::fs::read_to_string(folder.join("map.toml")).unwrap();
        std::fs::write(folder.join("map.toml"), map.replace("unlisted = \"unpainted\"", "")).unwrap();
        let _ = (module.audit("turn.vlog", &Audit::default()), module.open("turn.vlog"));
    }
    let _ = std::fs::remove_dir_all(folder);
}
