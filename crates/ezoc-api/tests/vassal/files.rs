//! Reading modules and logs, keeping secrets, and what is written back.

use ezoc_api::vassal::{Audit, Deed, SetUp};
use ezoc_api::{Check, Reach, Referee};
use ezoc_vassal::sequence::join;
use ezoc_vassal::write::archive;

use crate::forge::{PASSWORD, Table, nest, write_game, write_module};

pub fn demo() -> (Table, Vec<ezoc_api::UnitInfo>) {
    let board = Referee::default().open("demo").unwrap();
    (Table::new(&board), board.units())
}

#[test]
fn undos_fold_away_with_markers_or_without() {
    let (table, units) = demo();
    for marked in [true, false] {
        let mut log = table.log(units.clone());
        log.drag(&["57inf"], "0210");
        log.chat("*** d10 = 1 *** <me>");
        log.chat("* ANNULER : *** d10 = 1 *** <me>");
        log.drag(&["57inf"], "0203");
        log.drag(&["57inf"], "0204");
        for step in log.steps[2..4].iter_mut().filter(|_| marked) {
            step.insert(0, "UNDO\ttrue".into());
        }
        let digest = table.module.digest(log.save(), None).unwrap();
        assert_eq!(Vec::from_iter(digest.happenings.iter().map(|happening| &happening.text)), ["57inf: 0203 → 0204"]);
        assert_eq!(digest.undone_rolls[0].text, "*** d10 = 1 *** <me> (undone at step 3)");
    }
    let mut log = table.log(units);
    log.drag(&["57inf"], "0204");
    log.drag(&["57inf"], "0210");
    log.steps[1].insert(0, "UNDO\ttrue".into());
    assert!(!log.audit(&Audit::default()).legal, "a move that poses as an undo");
}

#[test]
fn a_piece_moved_between_two_logs_is_shown() {
    let (table, units) = demo();
    let mut log = table.log(units);
    log.drag(&["57inf"], "0204");
    let earlier = table.desk.path().join("earlier.vlog");
    std::fs::rename(table.desk.path().join(log.save()), &earlier).unwrap();
    let differences = |log: &crate::forge::Log<'_>| {
        table
            .module
            .digest(table.log(log.units.values().cloned().collect()).save(), Some(&earlier))
            .unwrap()
            .differences
            .unwrap()
    };
    assert_eq!(differences(&log), []);
    log.drag(&["14pz"], "0704");
    assert_eq!(
        Vec::from_iter(differences(&log).iter().map(|change| (change.deed, &*change.text))),
        [(Deed::Move, "14pz: 0703 → 0704")]
    );
}

#[test]
fn secrets_stay_out_of_every_output_and_names_stay_text() {
    let (mut table, units) = demo();
    let mut log = table.log(units);
    for (id, outer, name) in [("a", "obs;;back.png", "SECRET"), ("b", "hide;", "SECRET"), ("c", "label;", "<script>=1")]
    {
        let sort = nest(&[outer.into(), format!("piece;;;{name}.png;{name}")]);
        let state = nest(&[PASSWORD.into(), "Main;78;210".into()]);
        log.position.push(format!("+/{}", join([id.to_owned(), sort, state], '/')));
        log.steps.push(vec![format!("M/{id}/Main/78/270/null/Main/78/210/null/{PASSWORD}")]);
    }
    log.chat(&format!("<me> - my password is {PASSWORD}"));
    log.drag(&["57inf"], "0410");
    let file = log.save();
    let audit = log.audit(&Audit::default().html("audit.html").annotate("audit.vlog"));
    table.module.set_up(&SetUp::default().save(file)).unwrap();
    let positions = table.module.positions(file).unwrap();
    let digest = table.module.digest(file, None).unwrap();
    let page = table.read("../audit.html");
    let all = [
        format!("{audit:?}{positions:?}{digest:?}"),
        table.module.open(file).unwrap().to_toml(),
        table.read("counters.csv"),
        page.clone(),
    ]
    .concat();
    assert!(!all.contains("SECRET") && !all.contains(PASSWORD), "{all}");
    assert_eq!(
        Vec::from_iter(positions.pieces.iter().filter(|piece| piece.id.len() == 1).map(|piece| &*piece.id)),
        ["a", "c"]
    );
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && page.contains("<svg"));

    let again = table.module.audit("audit.vlog", &Audit::default()).unwrap();
    assert_eq!((again.steps, again.counts), (audit.steps + audit.moves.len() + 1, audit.counts));
    assert_eq!(table.module.positions("audit.vlog").unwrap().pieces, positions.pieces);
    assert!(table.module.audit(file, &Audit::default().annotate(file)).is_err(), "the log itself is never overwritten");
}

#[test]
fn setting_up_again_keeps_the_work_and_guesses_at_new_counters() {
    let (mut table, units) = demo();
    table.write(
        "counters.csv",
        &format!(
            "My counters\n{}",
            table.read("counters.csv").replacen("recovery", "recovery,notes", 1).replacen(",1,3\n", ",1,3,mine\n", 1)
        ),
    );
    let before = table.read("setup.toml");
    let mut log = table.log(units);
    log.position.push("+/new/piece;;;Ge_3PzDiv_9-5-7.png;/Main;78;210".into());
    let file = log.save();
    table.module.set_up(&SetUp::default().save(file)).unwrap();
    let sheet = table.read("counters.csv");
    assert!(
        sheet.contains("My counters")
            && sheet.contains(",mine")
            && sheet.contains("Ge_3PzDiv_9-5-7.png,unit?,axis?,motorized?,9?,5?,7?,,armor?"),
        "{sheet}"
    );
    assert_eq!(
        (table.module.set_up(&SetUp::default().save(file)).unwrap().files, table.read("setup.toml")),
        (vec![], before)
    );
    let mut board = Referee::default().open(table.desk.path().join(file)).unwrap();
    assert_eq!(board.reach(&Reach::new(["57inf"])).unwrap().hexes["0204"].cost.to_string(), "1");
}

#[test]
fn sheets_join_by_where_they_lie_whatever_their_numbering() {
    let desk = tempfile::tempdir().unwrap();
    let grid = |letter: &str, x0: i32| {
        format!(
            "<HexGrid dx='52' dy='60' x0='{x0}' y0='30'><HexGridNumbering stagger='false' locationFormat='{letter}$gridLocation$'/></HexGrid>"
        )
    };
    let zone = format!(
        "<ZonedGrid><Zone name='k' locationFormat='$gridLocation$' path='0,0;208,0;208,270;0,270'>{}</Zone></ZonedGrid>",
        grid("K", 26)
    );
    let side = "<Map mapName='Charts'><BoardPicker><Board name='lost' image='lost.png'><HexGrid dx='0'/></Board></BoardPicker></Map>";
    write_module(
        &desk.path().join("m.vmod"),
        &format!(
            "{side}<Map mapName='Main' edgeWidth='75'><BoardPicker><Board name='K' width='208' height='270'>{zone}</Board></BoardPicker></Map>"
        ),
    );
    let board = format!("<Board name='R' image='r' reversible='true'>{}</Board>", grid("R", 28));
    let extension = format!(
        "<ModuleExtension><ExtensionElement target='a.Map:Main/a.BoardPicker'>{board}</ExtensionElement></ModuleExtension>"
    );
    std::fs::create_dir(desk.path().join("m_ext")).unwrap();
    let east = "<svg xmlns='http://www.w3.org/2000/svg' width='208' height='270'><rect width='50' height='50'/></svg>";
    let entries = [("buildFile", extension.as_bytes()), ("images/r.svg", east.as_bytes())];
    std::fs::write(desk.path().join("m_ext/east.vmdx"), archive(&entries).unwrap()).unwrap();
    let position = [
        "MainBoardPicker\tK\t0\t0\tR/rev\t1\t0".to_owned(),
        "+/1/piece;;;;Soviet 1-1-4/Main;257;60".to_owned(),
        "+/2/piece;;;;x/Main;307;90".to_owned(),
    ];
    write_game(&desk.path().join("start.vsav"), &position, &[]);

    let mut module = Referee::default().within(desk.path()).unwrap().module("m.vmod").unwrap();
    let positions = module.positions("start.vsav").unwrap();
    assert_eq!(Vec::from_iter(positions.pieces.iter().map(|piece| &*piece.location)), ["K0401", "R0403"]);
    assert!(positions.warnings[0].text.contains("lost"));
    module.set_up(&SetUp::default().save("start.vsav")).unwrap();
    let board = module
        .open("start.vsav")
        .unwrap()
        .suppose(&ezoc_api::Suppose::default().phase(ezoc_api::Phase::SovietMovement))
        .unwrap();
    assert!(board.check(&Check::new(["Soviet-1-1-4"], ["R0403", "R0402"])).unwrap().legal);
    let joined = image::open(desk.path().join("m-ezoc/board.jpeg")).unwrap().into_luma8();
    assert_eq!(joined.dimensions(), (75 + 2 * 208, 270));
    assert!(joined[(480, 260)][0] < 50 && joined[(293, 10)][0] > 200, "the second board is turned round");
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let (table, _) = demo();
    let game = |text: &str| archive(&[("savedGame", text.as_bytes())]).unwrap();
    let deep = (0..300).fold(format!("M/1/{PASSWORD}"), |inner, _| join(["x".to_owned(), inner], '\u{1b}'));
    let files = [
        (b"hello".to_vec(), "no VASSAL file"),
        (archive(&[("../buildFile", b"")]).unwrap(), "no saved game"),
        (game("!VCSK5a383"), "damaged near byte"),
        (game(&format!("begin_save\u{1b}PLAYER\t{PASSWORD}")), "cut short"),
        (game("begin_save\u{1b}\u{1e}3\u{1e}abc"), "no known release"),
        (game(&deep), "200 levels"),
    ];
    for (bytes, cause) in files {
        std::fs::write(table.desk.path().join("bad.vlog"), bytes).unwrap();
        let error = table.module.positions("bad.vlog").unwrap_err().to_string();
        assert!(error.contains("bad.vlog") && error.contains(cause) && !error.contains(PASSWORD), "{error}");
    }
    write_module(&table.desk.path().join("deep.vmod"), &"<a>".repeat(100_000));
    assert!(
        Referee::default()
            .module(table.desk.path().join("deep.vmod"))
            .is_err_and(|error| error.to_string().contains("200 levels"))
    );
}
