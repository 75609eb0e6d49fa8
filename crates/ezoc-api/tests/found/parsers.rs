//! Each parser that the project wrote, and a question or two on what it read. `fuzz/` feeds these, and
//! any input at all must give an answer or an error.

use std::path::Path;
use std::sync::LazyLock;

use ezoc_api::vassal::{Audit, Module, SetUp};
use ezoc_api::{Board, Error, Reach, Referee, Render, Side, Threat, Why};
use ezoc_vassal::sequence::join;
use ezoc_vassal::write::archive;

type Parser = fn(&[u8]);

pub const ALL: [(&str, Parser); 10] = [
    ("labels", labels),
    ("scenario", scenario),
    ("rules", rules),
    ("units", units),
    ("record", record),
    ("vassal", vassal),
    ("expression", expression),
    ("set-up", set_up),
    ("corrections", corrections),
    ("recipe", recipe),
];

const SECTOR: &[u8] = include_bytes!("vassal/seed");

fn referee_with(files: &[(&str, &[u8])]) -> Referee {
    let referee = Referee::in_memory();
    for (name, bytes) in files {
        referee.save_bytes(bytes, name, true).unwrap();
    }
    referee
}

/// One input stands for several files, with a NUL after each.
fn parts<const N: usize>(bytes: &[u8]) -> [&[u8]; N] {
    let mut parts = bytes.splitn(N, |&byte| byte == 0);
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// An error is laid out too, as that cuts the input at the place of the fault.
fn said<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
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
    if let Some(board) = said(referee_with(&[("scenario.toml", bytes)]).open("scenario.toml")) {
        question(board);
    }
}

fn rules(bytes: &[u8]) {
    let board = referee_with(&[("rules.toml", bytes)]).open("demo").unwrap();
    if let Some(board) = said(board.suppose(&ezoc_api::Suppose::default().rules("rules.toml"))) {
        question(board);
    }
}

/// Text is a CSV file. XML is put in a workbook, or no input would get past the archive.
fn workbook_or_text(bytes: &[u8]) -> Vec<u8> {
    const ODS: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";
    const BOOK: &[u8] = br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
        <sheets><sheet name="Axis" sheetId="1" r:id="r1"/></sheets></workbook>"#;
    const LINKS: &[u8] = br#"<Relationships><Relationship Id="r1" Target="worksheets/sheet1.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#;
    const ROOT: &[u8] = br#"<Relationships><Relationship Id="r1" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#;
    if bytes.starts_with(b"<office") {
        archive(&[("mimetype", ODS), ("META-INF/manifest.xml", b"<manifest/>"), ("content.xml", bytes)]).unwrap()
    } else if bytes.starts_with(b"<worksheet") {
        let book = [("_rels/.rels", ROOT), ("xl/workbook.xml", BOOK), ("xl/_rels/workbook.xml.rels", LINKS)];
        archive(&[&book[..], &[("xl/worksheets/sheet1.xml", bytes)]].concat()).unwrap()
    } else {
        bytes.to_vec()
    }
}

fn units(bytes: &[u8]) {
    let referee = referee_with(&[("sheet.csv", &workbook_or_text(bytes))]);
    said(referee.import_units("sheet.csv"));
    said(referee.import_terrain("sheet.csv", "chart"));
    said(referee.import_overrun("sheet.csv", "chart"));
}

fn record(bytes: &[u8]) {
    let referee = referee_with(&[("game.ezoc", bytes)]);
    let _ = referee.verify("game.ezoc", Some(Path::new("game.ezoc")));
    if let Some(mut game) = said(referee.open_game("game.ezoc")) {
        let _ = (game.show(), game.log(), game.board().moves(&Reach::default()));
    }
}

/// A build file, then a game's text. The archives are made here.
fn desk_with(bytes: &[u8]) -> Referee {
    let [build, game] = parts(bytes);
    let module = archive(&[("buildFile", build)]).unwrap();
    let log = archive(&[("savedGame", game)]).unwrap();
    referee_with(&[("module.zip", &module), ("turn.vlog", &log)])
}

/// The module with its folder made, and its map taken as clear.
fn painted(referee: &Referee, mut module: Module) -> Option<Module> {
    const MAP: &str = "module-ezoc/map.toml";
    said(module.set_up(&SetUp::default().save("turn.vlog")))?;
    let map = String::from_utf8(referee.read_bytes(MAP).unwrap()).unwrap();
    referee.save_text(&map.replace("unlisted = \"unpainted\"", ""), MAP, true).unwrap();
    Some(module)
}

fn vassal(bytes: &[u8]) {
    let referee = desk_with(bytes);
    let Some(module) = said(referee.module("module.zip")) else { return };
    said(module.positions("turn.vlog"));
    said(module.digest("turn.vlog", Some(Path::new("turn.vlog"))));
    if let Some(module) = painted(&referee, module) {
        said(module.audit("turn.vlog", &Audit::default()));
        said(module.open("turn.vlog"));
    }
}

/// The input is a calculated property, which a label shows. It can name itself and two others.
fn expression(bytes: &[u8]) {
    static MODULE: LazyLock<ezoc_vassal::Module> = LazyLock::new(|| {
        let [build, _] = parts(SECTOR);
        let file = std::io::Cursor::new(archive(&[("buildFile", build)]).unwrap());
        ezoc_vassal::Module::read(ezoc_vassal::Archive::open(file).unwrap(), Vec::new()).unwrap()
    });
    let calculated = join(["calcProp", "Self", &String::from_utf8_lossy(bytes)], ';');
    let traits = [("label;;;10", "$Self$"), (&calculated, ""), ("mark;Side,Out", "Axis,1")];
    let mut sort = "piece;;;;Inf".to_owned();
    let mut state = "Main;78;30".to_owned();
    for (own, own_state) in traits.into_iter().rev() {
        sort = join([own, &sort], '\t');
        state = join([own_state, &state], '\t');
    }
    let add = format!("+/{}", join(["a", &sort, &state], '/'));
    let game = join(["begin_save", &add, "end_save"], ezoc_vassal::sequence::ESCAPE);
    if let Ok(log) = ezoc_vassal::Log::parse(&MODULE, &game) {
        let has_label = log.pieces(0).iter().any(|(_, seen)| !seen.look.labels.is_empty());
        assert!(has_label || bytes != b"{Out + 1}", "the expression is read");
    }
}

fn sector() -> (Referee, Module) {
    let referee = desk_with(SECTOR);
    let module = painted(&referee, referee.module("module.zip").unwrap()).unwrap();
    (referee, module)
}

/// The three files of somebody's set-up.
fn set_up(bytes: &[u8]) {
    let [boards, scenario, counters] = parts(bytes);
    let shared = archive(&[("boards.toml", boards), ("setup.toml", scenario), ("counters.csv", counters)]).unwrap();
    let (referee, mut module) = sector();
    referee.save_bytes(&shared, "club.ezoc-setup", true).unwrap();
    if said(module.join("club.ezoc-setup")).is_some() {
        referee.open("module-ezoc/setup.toml").expect("what a join writes opens");
        said(module.audit("turn.vlog", &Audit::default()));
    }
}

fn corrections(bytes: &[u8]) {
    let (referee, module) = sector();
    referee.save_bytes(bytes, "turn.vlog.toml", true).unwrap();
    said(module.audit("turn.vlog", &Audit::default()));
    said(module.open("turn.vlog"));
}

/// A recipe, then the two files of geography that it may name.
fn recipe(bytes: &[u8]) {
    let [recipe, shapes, grid] = parts(bytes);
    let referee = referee_with(&[("recipe.toml", recipe), ("a.geojson", shapes), ("a.csv", grid)]);
    if let Some(map) = said(referee.build_map("recipe.toml", None, |_, _| ())) {
        referee.read("map", &map).expect("a map that was built opens");
    }
}
