//! Setting a module up from its own pictures, its predefined set-ups and its turn tracker.

use std::collections::BTreeMap;

use ezoc_api::vassal::{Audit, Module, SetUp, Source, Verdict};
use ezoc_api::{Basis, Phase, Referee, Side, Weather};
use ezoc_vassal::sequence::join;
use ezoc_vassal::write::archive;

use crate::art::{Counter, GERMAN, SOVIET, marker};
use crate::forge::{layer, nest, pixel, write_game};

const BOARDS: &str = "<Map mapName='Main'><BoardPicker>
<Board name='Small' width='160' height='190'><HexGrid dx='52' dy='60' x0='-26' y0='-30'><HexGridNumbering hOff='0' vOff='0' hLeading='1' vLeading='1' stagger='false'/></HexGrid></Board>
<Board name='Large' width='260' height='730'><HexGrid dx='52' dy='60' x0='-26' y0='-30'><HexGridNumbering hOff='0' vOff='0' hLeading='1' vLeading='1' stagger='false'/></HexGrid></Board>
</BoardPicker></Map>";
const MENU: &str = "<PredefinedSetup name='Scenarios' isMenu='true'>
<PredefinedSetup name='To the Dnepr' file='dnepr.vsav' useFile='true' isMenu='false'/>
<PredefinedSetup name='New game' useFile='false' isMenu='false'/></PredefinedSetup>";
const TRACKER: &str = "<TurnTracker><CounterTurnLevel property='Turn'><ListTurnLevel property='Side' list='Axis,Soviet'>
<ListTurnLevel property='Phase' list='Supply,Movement,Combat,Motorized'/></ListTurnLevel></CounterTurnLevel></TurnTracker>";

fn piece(id: &str, traits: &[(&str, &str)], name: &str, image: &str, place: &str) -> String {
    let sorts =
        traits.iter().map(|(sort, _)| (*sort).to_owned()).chain([format!("piece;;;{image};{}", join([name], ';'))]);
    let states = traits.iter().map(|(_, state)| (*state).to_owned()).chain([place.to_owned()]);
    format!("+/{}", join([id.to_owned(), nest(&Vec::from_iter(sorts)), nest(&Vec::from_iter(states))], '/'))
}

fn slot(traits: &[(&str, &str)], name: &str, image: &str) -> String {
    format!("<PieceSlot>{}</PieceSlot>", piece("null", traits, name, image, "null;0;0;1"))
}

fn start() -> Vec<String> {
    let [x, y] = pixel("0302");
    vec!["MainBoardPicker\tLarge\t0\t0".to_owned(), piece("1", &[], "Scout", "scout.svg", &format!("Main;{x};{y};1"))]
}

struct Desk {
    folder: tempfile::TempDir,
    referee: Referee,
    module: Module,
}

impl Desk {
    fn new(slots: &str, images: &[(&str, String)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_game(&folder.path().join("dnepr.vsav"), &start(), &[]);
        let mut entries = vec![
            (
                "buildFile.xml".to_owned(),
                format!("<GameModule name='Test'>{BOARDS}{MENU}{TRACKER}{slots}</GameModule>").into(),
            ),
            ("dnepr.vsav".to_owned(), std::fs::read(folder.path().join("dnepr.vsav")).unwrap()),
            ("images/scout.svg".to_owned(), Counter::foot(GERMAN, [2, 2, 3]).svg().into()),
        ];
        entries.extend(images.iter().map(|(name, svg)| (format!("images/{name}"), svg.clone().into())));
        let entries = Vec::from_iter(entries.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
        std::fs::write(folder.path().join("test.vmod"), archive(&entries).unwrap()).unwrap();
        let referee = Referee::default().within(folder.path()).unwrap();
        let mut module = referee.module("test.vmod").unwrap();
        module.set_up(&SetUp::default()).unwrap();
        Self { folder, referee, module }
    }

    fn rewrite(&self, name: &str, change: impl FnOnce(String) -> String) {
        let file = self.folder.path().join("test-ezoc").join(name);
        std::fs::write(&file, change(std::fs::read_to_string(&file).unwrap())).unwrap();
    }

    /// The filled cells of each row after its picture, by its name and its face.
    fn rows(&self) -> BTreeMap<String, String> {
        let text = std::fs::read_to_string(self.folder.path().join("test-ezoc/counters.csv")).unwrap();
        let headings = Vec::from_iter(text.lines().next().unwrap().split(','));
        let row = |line: &str| {
            let shown = line.split(',').zip(&headings).filter(|(_, heading)| !heading.starts_with("palette"));
            let cells = Vec::from_iter(shown.map(|(cell, _)| cell));
            let filled =
                |cells: &[&str]| Vec::from_iter(cells.iter().copied().filter(|cell| !cell.is_empty())).join(" ");
            (filled(&cells[..2]), filled(&cells[3..]))
        };
        text.lines().skip(1).map(row).collect()
    }

    fn audit(&self, position: &[String], steps: &[Vec<String>], request: &Audit) -> ezoc_api::vassal::AuditReply {
        write_game(&self.folder.path().join("turn.vlog"), position, steps);
        self.module.audit("turn.vlog", request).unwrap()
    }
}

fn drag(hex: &str) -> Vec<String> {
    let [x, y] = pixel(hex);
    vec![format!("M/1/Main/{x}/{y}/null/Main/0/0/null/me")]
}

#[test]
fn a_piece_is_read_with_its_layers_and_labels() {
    let soviet = Counter::foot(SOVIET, [5, 6, 4]);
    let label = "label;;;21;;255,255,255;b;-3;c;0;b;c;$pieceName$;Dialog;1;0";
    let slots = [
        slot(&[(&layer("Other", "b.svg"), "1")], "Rifles", "a.svg"),
        slot(&[(label, "$values$"), ("mark;values", "7-3-5")], "Typed", "blank.svg"),
        slot(&[("prototype;Values;shown=4-8-6", "")], "Given", "blank.svg"),
        format!(
            "<PrototypeDefinition name='Values'>{}</PrototypeDefinition>",
            piece("null", &[(label, "$shown$")], "", "", "")
        ),
        slot(&[], "Thing", "thing.svg"),
        slot(&[], "Rifles 5-6-3", "a.svg"),
        slot(&[], "Spoilt 1-2-3", "spoilt.svg"),
    ];
    let images = [
        ("a.svg", soviet.svg()),
        ("b.svg", Counter { values: [2, 3, 4], ..soviet }.svg()),
        ("blank.svg", Counter::foot(GERMAN, [0; 3]).blank()),
        ("thing.svg", marker("Overrun")),
        ("spoilt.svg", "<svg".to_owned()),
    ];
    let desk = Desk::new(&slots.concat(), &images);
    let rows = desk.rows();
    assert_eq!(rows["Rifles"], "unit? soviet? foot? 5? 6? 4? 2?");
    assert_eq!(rows["Rifles Other #1"], "unit? soviet? foot? 2? 3? 4? 2?");
    assert_eq!(rows["Typed"], "unit? axis? foot? 7? 3? 5? 2?");
    assert_eq!(rows["Given"], "unit? axis? foot? 4? 8? 6? 2?");
    assert_eq!(rows["Thing"], "ignore? role?");
    assert_eq!(rows["Rifles 5-6-3"], "unit? soviet? foot? 5? 6? 4? 2? ma?");

    let reply = desk.module.accept_counters().unwrap();
    assert_eq!(
        (reply.accepted, &reply.unsure[..]),
        (5, &["Thing", "Rifles 5-6-3", "Spoilt 1-2-3"].map(String::from)[..])
    );
    assert_eq!(desk.rows()["Rifles"], "unit soviet foot 5 6 4 2");
    desk.rewrite("counters.csv", |text| text.replace("6?,4?", "6?,3"));
    assert_eq!(desk.module.accept_counters().unwrap().accepted, 1);
    assert_eq!(desk.rows()["Rifles 5-6-3"], "unit soviet foot 5 6 3 2");
}

#[test]
fn names_are_evidence_where_there_is_no_picture() {
    let names = ["Inf_6-7-5_3_017", "Pz_8-6_2_018", "Inf 3-4", "ge-arm-77", "Turn 1-2"];
    let slots = names.map(|name| slot(&[], name, "")).concat();
    let ability = slot(&[("prototype;SovietDropMarker", "")], "1/901", "");
    let bystander = slot(&[("prototype;Soviet air units", "")], "43 IAD", "");
    let rows = Desk::new(&(slots + &ability + &bystander), &[]).rows();
    let starts = [
        ("Inf_6-7-5_3_017", "unit? foot? 6? 7? 5?"),
        ("Pz_8-6_2_018", "unit? axis? motorized? 8? 8? 6?"),
        ("Inf 3-4", "unit? foot? 3? 3? 4?"),
        ("ge-arm-77", "unit? axis? motorized?"),
        ("Turn 1-2", "ignore?"),
        ("1/901", "unit? soviet?"),
        ("43 IAD", "ignore?"),
    ];
    for (name, start) in starts {
        assert!(rows[name].starts_with(start), "{name}: {}", rows[name]);
    }
}

#[test]
fn a_sheet_from_before_pictures_were_read_gains_their_readings_and_keeps_the_players() {
    let slots = ["Panzer", "Mine", "Hunch"].map(|name| slot(&[], name, "scout.svg")).concat();
    let mut desk = Desk::new(&slots, &[]);
    let old = "name,face,image,role,side,class,attack,defense,ma,stacking,traits,command,recovery,format 1
Panzer,,scout.svg,unit?,axis?,motorized?,,,,,armor?,,,
Mine,,scout.svg,unit,soviet,foot?,,,9,,,,,
Hunch,,scout.svg,,,,,,8?,,,,,";
    desk.rewrite("counters.csv", |_| old.to_owned());
    assert_eq!(desk.module.accept_counters().unwrap().accepted, 0);
    desk.module.set_up(&SetUp::default()).unwrap();
    let rows = desk.rows();
    assert_eq!(rows["Panzer"], "unit? axis? foot? 2? 2? 3? 2?");
    assert_eq!(rows["Mine"], "unit soviet foot? 9 class?");
    assert_eq!(rows["Hunch"], "unit? axis? foot? 2? 2? 8? 2? ma?");
}

#[test]
fn a_predefined_set_up_gives_the_boards_and_opens_by_its_name() {
    let mut desk = Desk::new("", &[]);
    let reply = desk.module.set_up(&SetUp::default()).unwrap();
    assert_eq!((reply.set_ups, reply.added), (vec!["To the Dnepr".to_owned()], 0));
    assert!(reply.hexes >= 60 && reply.warnings.is_empty());
    for name in ["to the dnepr", "Scenarios > To the Dnepr"] {
        let scout = desk.referee.open(name).unwrap().unit_info("Scout").unwrap();
        assert_eq!((scout.side, scout.ma, scout.hex.as_deref()), (Side::Axis, 3, Some("0302")));
    }
    for slip in ["To the Dniepr", "Campaign"] {
        assert!(desk.module.positions(slip).unwrap_err().to_string().contains("To the Dnepr"));
    }
}

#[test]
fn phases_come_from_the_turn_tracker_and_not_from_its_report() {
    let desk = Desk::new("", &[]);
    let tracker = |side: usize, phase: usize| {
        let phases = format!("{phase};0;0;true,true,true,true");
        let sides = join([&side.to_string(), "0", "0", "true,true", &phases], ';');
        format!("TURNTurnTracker0\t0|{}", join(["6", "0", "false", "-1", &sides], ';'))
    };
    let turn = |side, phase, report: &str| vec![format!("CHAT* Turn Updated from {report}"), tracker(side, phase)];
    let steps = [
        drag("0303"),
        turn(0, 2, "Movement phase to Combat"),
        turn(0, 3, "Combat phase to Motorized"),
        drag("0304"),
        turn(1, 0, "Motorized phase to Supply"),
    ];
    let position = [start(), vec![tracker(0, 1)]].concat();
    let phases = desk.audit(&position, &steps, &Audit::default()).phases;
    let stated = phases.iter().filter(|own| own.source == Source::Stated).map(|own| (own.steps[0], own.phase));
    assert_eq!(Vec::from_iter(stated), [(1, Phase::AxisMovement), (2, Phase::AxisCombat), (3, Phase::AxisMotorized)]);
    let idle = desk.audit(&position, &steps[..1], &Audit::default()).phases;
    assert_eq!(idle[0].source, Source::Inferred);
}

#[test]
fn a_move_is_illegal_on_a_trace_only_once_that_is_accepted() {
    let desk = Desk::new("", &[]);
    desk.module.accept_counters().unwrap();
    let hexes = Vec::from_iter((1..=5).flat_map(|column| (1..=12).map(move |row| format!("{column:02}{row:02}"))));
    let mut request = Audit::default();
    request.phases.insert(1, Phase::AxisMovement);
    request.weather.insert(1, Weather::Dry);
    desk.rewrite("map.toml", |text| format!("{text}traced.clear = {hexes:?}\n"));
    let ruled = |hex: &str| desk.audit(&start(), &[drag(hex)], &request).moves.remove(0);
    assert_eq!((ruled("0308").verdict, ruled("0308").causes), (Verdict::Doubtful, vec!["traced".to_owned()]));
    desk.rewrite("map.toml", |text| format!("{text}traced.accepted = {hexes:?}\n"));
    for (hex, verdict) in [("0308", Verdict::Illegal), ("0305", Verdict::LegalByRoute)] {
        let ruled = ruled(hex);
        assert_eq!(ruled.verdict, verdict);
        assert!(ruled.assumes.iter().any(|given| given.basis == Basis::Traced), "{ruled:?}");
    }
    assert!(ruled("0308").remarks.last().unwrap().starts_with("Rests on hexes traced"));
}
