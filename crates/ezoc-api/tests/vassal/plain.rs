//! A module of one board of clear hexes, for tests that write their pieces and steps out.

use std::path::PathBuf;

use ezoc_api::vassal::{Audit, AuditedMove, DigestReply, Module, SetUp};
use ezoc_api::{Phase, Referee, Service, Weather};
use ezoc_vassal::sequence::join;
use serde_json::Value;

use crate::forge::{nest, pixel, write_game, write_module};

pub const GRID: &str =
    "<HexGrid dx='52' dy='60' x0='-26' y0='-30'><HexGridNumbering hOff='0' vOff='0' stagger='false'/></HexGrid>";
pub const HEADINGS: &str = "name,face,image,role,side,class,attack,defense,ma,stacking,traits,command,recovery";

pub fn map(grid: &str) -> String {
    format!(
        "<Map mapName='Main'><BoardPicker><Board name='A' width='1040' height='730'>{grid}</Board></BoardPicker></Map>"
    )
}

/// A piece, with its traits and their states from the outermost in.
#[derive(Clone)]
pub struct Piece {
    pub id: &'static str,
    pub name: &'static str,
    pub image: &'static str,
    pub palette_id: &'static str,
    pub traits: Vec<(String, String)>,
}

impl Piece {
    pub fn new(id: &'static str, name: &'static str) -> Self {
        Self { id, name, image: "", palette_id: "", traits: Vec::new() }
    }

    pub fn with(mut self, sort: &str, state: &str) -> Self {
        self.traits.push((sort.to_owned(), state.to_owned()));
        self
    }

    fn state(&self, place: &str) -> String {
        let own = self.traits.iter().map(|(_, state)| state.clone());
        nest(&Vec::from_iter(own.chain([format!("{place};{}", self.palette_id)])))
    }

    fn command(&self, place: &str) -> String {
        let sorts =
            self.traits.iter().map(|(sort, _)| sort.clone()).chain([format!("piece;;;{};{}", self.image, self.name)]);
        format!("+/{}", join([self.id.to_owned(), nest(&Vec::from_iter(sorts)), self.state(place)], '/'))
    }

    pub fn at(&self, hex: &str) -> String {
        let [x, y] = pixel(hex);
        self.command(&format!("Main;{x};{y}"))
    }

    pub fn slot(&self) -> String {
        format!("<PieceSlot gpid='{}'>{}</PieceSlot>", self.palette_id, self.command("null;0;0"))
    }

    /// The command that gives it these states where it stands.
    pub fn change(&self) -> String {
        format!("D/{}", join([self.id.to_owned(), self.state("null;0;0"), self.state("null;0;0")], '/'))
    }
}

pub fn drag(id: &str, hex: &str) -> String {
    let [x, y] = pixel(hex);
    format!("M/{id}/Main/{x}/{y}/null/Main/0/0/null/me")
}

pub struct Plain {
    pub desk: tempfile::TempDir,
    pub referee: Referee,
}

impl Plain {
    /// With no folder yet.
    pub fn new(body: &str) -> Self {
        let desk = tempfile::tempdir().unwrap();
        write_module(&desk.path().join("m.vmod"), body);
        Self { referee: Referee::default().within(desk.path()).unwrap(), desk }
    }

    /// Set up, all clear, and with these rows of counters.
    pub fn set_up(more: &str, rows: &str) -> Self {
        let plain = Self::new(&(map(GRID) + more));
        plain.module().set_up(&SetUp::default()).unwrap();
        plain.rewrite("m-ezoc/map.toml", "unlisted = \"unpainted\"", "");
        plain.write("m-ezoc/counters.csv", &format!("{HEADINGS},unsure,palette id\n{rows}"));
        plain
    }

    pub fn module(&self) -> Module {
        self.referee.module("m.vmod").unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.desk.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn rewrite(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} lacks {old}");
        self.write(name, &self.read(name).replace(old, new));
    }

    /// Writes `t.vlog`. The commands of a step are apart by `|`.
    pub fn log(&self, position: &[String], steps: &[String]) {
        let steps = Vec::from_iter(steps.iter().map(|step| step.split('|').map(str::to_owned).collect()));
        write_game(&self.path("t.vlog"), position, &steps);
    }

    pub fn digest(&self, position: &[String], steps: &[String]) -> DigestReply {
        self.log(position, steps);
        self.module().digest("t.vlog", None).unwrap()
    }

    /// The last move, in a Dry Axis movement phase.
    pub fn ruled(&self, position: &[String], steps: &[String]) -> AuditedMove {
        self.log(position, steps);
        let mut known = Audit::default();
        known.phases.insert(1, Phase::AxisMovement);
        known.weather.insert(1, Weather::Dry);
        self.module().audit("t.vlog", &known).unwrap().moves.pop().unwrap()
    }

    /// A request about `t.vlog`, to a service that has just started. Bad input gives its text.
    pub fn ask(&self, name: &str, mut request: Value) -> Value {
        request["scenario"] = request.get("scenario").cloned().unwrap_or("t.vlog".into());
        match Service::new(self.referee.clone()).answer_as(Some(name), &request.to_string()) {
            Ok(reply) => serde_json::from_str(&reply).unwrap(),
            Err(error) => error.to_string().into(),
        }
    }
}

pub fn texts(happenings: &[ezoc_api::vassal::Happening]) -> Vec<&str> {
    happenings.iter().map(|happening| happening.text.as_str()).collect()
}
