//! Makes a VASSAL module of a scenario, and logs of drags on it, as VASSAL would write them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ezoc_api::vassal::{Audit, AuditReply, Module, SetUp};
use ezoc_api::{Board, Referee, Status, UnitInfo};
use ezoc_vassal::sequence::{ESCAPE, join};
use ezoc_vassal::write::archive;

pub const PASSWORD: &str = "swordfish-1941";
const MARKERS: [Status; 5] = [Status::OutOfSupply, Status::Overrun, Status::NonOp, Status::Firing, Status::Untried];

/// The centre of a hex, on a grid whose labels are its own columns and rows.
pub fn pixel(hex: &str) -> [i32; 2] {
    let [column, row] = <[_; 2]>::from(hex.split_at(hex.len() / 2)).map(|part| part.parse::<i32>().unwrap());
    [column * 52 - 26, row * 60 + column % 2 * 30 - 30]
}

/// Traits or their states, each paired with all the rest.
pub fn nest(parts: &[String]) -> String {
    parts.iter().cloned().rev().reduce(|rest, part| join([part, rest], '\t')).unwrap()
}

pub fn layer(name: &str, images: &str) -> String {
    format!("emb2;{}{images};;true;{name}", ";".repeat(15))
}

fn sort(unit: &UnitInfo) -> String {
    let flips: Vec<_> = (1..4).map(|lost| format!("{}-r{lost}.png", unit.id)).collect();
    let markers = MARKERS.map(|status| layer(status.to_string().as_str(), &format!("{status}.png")));
    nest(
        &[
            &markers[..],
            &[layer("Flip", &flips.join(",")), "someone.elses.Trait;x".into(), format!("piece;;;{0}.png;{0}", unit.id)],
        ]
        .concat(),
    )
}

fn state(unit: &UnitInfo, lost: usize) -> String {
    let markers = MARKERS.map(|status| if unit.status.contains(&status) { "1" } else { "-1" }.to_owned());
    nest(
        &[&markers[..], &[if lost == 0 { "-1".into() } else { lost.to_string() }, String::new(), "null;0;0;7".into()]]
            .concat(),
    )
}

pub fn write_game(file: &std::path::Path, position: &[String], steps: &[Vec<String>]) {
    let start = [
        "begin_save".to_owned(),
        String::new(),
        join(position, ESCAPE),
        format!("PLAYER\t{PASSWORD}\tme\tAxis"),
        "end_save".to_owned(),
    ];
    let steps = steps.iter().map(|step| join(step.iter().map(|command| format!("LOG\t{command}")), ESCAPE));
    std::fs::write(file, archive(&[("savedGame", join(start.into_iter().chain(steps), ESCAPE).as_bytes())]).unwrap())
        .unwrap();
}

pub fn write_module(file: &std::path::Path, body: &str) {
    let xml = format!("<VASSAL.build.GameModule name='Test'>{body}</VASSAL.build.GameModule>");
    std::fs::write(file, archive(&[("buildFile.xml", xml.as_bytes())]).unwrap()).unwrap();
}

/// TOML without a list, which may run over several lines.
fn without_key(text: &str, key: &str) -> String {
    match text.split_once(&format!("\n{key} = [")) {
        Some((before, rest)) => format!("{before}{}", rest.split_once(']').unwrap().1),
        None => text.to_owned(),
    }
}

/// The command that lays a marker in a hex. Its id is its name and the hex's label.
pub fn lay(name: &str, hex: &str) -> String {
    let [x, y] = pixel(hex);
    format!("+/{name}{hex}/piece;;;;{name}/Main;{x};{y}")
}

/// A module that has been set up, painted and filled in, with no stand-in left.
pub struct Table {
    pub desk: tempfile::TempDir,
    pub module: Module,
    steps: BTreeMap<String, usize>,
}

impl Table {
    pub fn new(board: &Board) -> Self {
        let desk = tempfile::tempdir().unwrap();
        let units = board.units();
        let toml = board.to_toml();
        let last = |key: &str| {
            toml.split_once(&format!("\n{key} = [1, ")).unwrap().1.split(']').next().unwrap().parse::<i32>().unwrap()
        };
        let width = last("columns") * 52;
        let height = last("rows") * 60 + 10;
        let leading = 1 + i32::from(last("rows") > 99);
        let numbering =
            format!("<HexGridNumbering hOff='0' vOff='0' hLeading='{leading}' vLeading='{leading}' stagger='false'/>");
        let map = format!(
            "<Board name='Map' width='{width}' height='{height}'><HexGrid dx='52' dy='60' x0='-26' y0='-30'>{numbering}</HexGrid></Board>"
        );
        let slots: String = units
            .iter()
            .map(|unit| format!("<PieceSlot>+/{}</PieceSlot>", join(["null".into(), sort(unit), state(unit, 0)], '/')))
            .collect();
        write_module(
            &desk.path().join("test.vmod"),
            &format!("<Map mapName='Main'><BoardPicker>{map}</BoardPicker></Map>{slots}"),
        );
        let mut module = Referee::default().within(desk.path()).unwrap().module("test.vmod").unwrap();
        module.set_up(&SetUp::default()).unwrap();
        let mut table = Self { desk, module, steps: BTreeMap::new() };

        let (head, listed) = toml.split_once("\n[[unit]]").unwrap();
        let edition = head.lines().find_map(|line| line.strip_prefix("rules = ")).unwrap_or("\"chart\"");
        // The log shows these as pieces.
        let head = without_key(&without_key(head, "defenders"), "rail-cuts");
        table.write("setup.toml", &head.replace(&format!("rules = {edition}"), "rules = \"rules.toml\""));
        table.write("rules.toml", &table.read("rules.toml").replace("\"chart\"", edition));
        table.write("terrain.csv", &table.read("terrain.csv").replace('*', ""));
        table.write(
            "rules.toml",
            &(table.read("rules.toml") + "origin = 'card'\nstrategic.factor = 1.5\noverrun.city-odds = 12\n"),
        );
        let mut rows =
            vec!["name,face,image,role,side,class,attack,defense,MA,stacking,traits,command,recovery".to_owned()];
        for (unit, keys) in units.iter().zip(listed.split("[[unit]]")) {
            let key = |name: &str, default| keys.lines().find_map(|line| line.strip_prefix(name)).unwrap_or(default);
            let UnitInfo { id, side, class, .. } = unit;
            let [attack, defense, ma, stacking] =
                ["attack = ", "defense = ", "ma = ", "stacking = "].map(|name| key(name, ""));
            let traits = unit.traits.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
            rows.push(format!(
                "{id},,{id}.png,unit,{side},{class},{attack},{defense},{ma},{stacking},{traits},{},{}",
                key("command = ", "1"),
                key("recovery = ", "3")
            ));
            let faces = (1..).zip(key("reduced = ", "").split('"').skip(1).step_by(2));
            table.steps.insert(id.clone(), 1 + faces.clone().count());
            rows.extend(faces.map(|(lost, values)| {
                format!("{id},Flip #{lost},{id}-r{lost}.png,unit,,,{}", values.replace('-', ","))
            }));
        }
        rows.extend(MARKERS.map(|status| format!("*,{status} #1,{status}.png,{status}")));
        rows.push("Attack,,,defender".to_owned());
        rows.push("Cut,,,rail-cut".to_owned());
        table.write("counters.csv", &rows.join("\n"));
        table
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.desk.path().join("test-ezoc").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// A log that starts with these units where they are.
    pub fn log(&self, units: Vec<UnitInfo>) -> Log<'_> {
        let mut log = Log { table: self, position: Vec::new(), steps: Vec::new(), units: BTreeMap::new() };
        log.position = units.iter().flat_map(|unit| log.add(unit)).collect();
        log.units = units.into_iter().map(|unit| (unit.id.clone(), unit)).collect();
        log
    }
}

pub struct Log<'a> {
    table: &'a Table,
    pub position: Vec<String>,
    pub steps: Vec<Vec<String>>,
    pub units: BTreeMap<String, UnitInfo>,
}

impl Log<'_> {
    fn state(&self, unit: &UnitInfo) -> String {
        state(unit, self.table.steps[&unit.id] - unit.steps)
    }

    fn add(&self, unit: &UnitInfo) -> Vec<String> {
        let Some([x, y]) = unit.hex.as_deref().map(pixel) else { return Vec::new() };
        vec![
            format!("+/{}", join([unit.id.clone(), sort(unit), self.state(unit)], '/')),
            format!("+/s{0}/stack/Main;{x};{y};{0}", unit.id),
        ]
    }

    /// One drag of some units to a hex.
    pub fn drag(&mut self, ids: &[impl AsRef<str>], hex: &str) {
        let [x, y] = pixel(hex);
        self.steps.push(
            ids.iter().map(|id| format!("M/{}/Map0/{x}/{y}/null/Main/0/0/null/{PASSWORD}", id.as_ref())).collect(),
        );
        for id in ids.iter() {
            self.units.get_mut(id.as_ref()).unwrap().hex = Some(hex.to_owned());
        }
    }

    pub fn chat(&mut self, line: &str) {
        self.steps.push(vec![format!("CHAT{line}")]);
    }

    /// Whatever steps it takes to bring a unit to this state.
    pub fn follow(&mut self, unit: &UnitInfo) {
        let old = self.units[&unit.id].clone();
        match (&old.hex, &unit.hex) {
            (None, None) => {}
            (None, Some(_)) => self.steps.push(self.add(unit)),
            (Some(_), None) => self.steps.push(vec![format!("-/{}", unit.id)]),
            (Some(from), Some(to)) => {
                let change = format!("D/{}", join([unit.id.clone(), self.state(unit), self.state(&old)], '/'));
                self.steps.extend((self.state(unit) != self.state(&old)).then(|| vec![change]));
                (from != to).then(|| self.drag(&[&unit.id], to));
            }
        }
        self.units.insert(unit.id.clone(), unit.clone());
    }

    pub fn save(&self) -> &'static str {
        write_game(&self.table.desk.path().join("turn.vlog"), &self.position, &self.steps);
        "turn.vlog"
    }

    pub fn audit(&self, request: &Audit) -> AuditReply {
        self.table.module.audit(self.save(), request).unwrap()
    }
}
