//! The table of requests, from which both the dispatch and the schema are made.

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_files::Fault;
use ezoc_files::record::Record;
use ezoc_words::msg;
use serde_json::{Map, Value};

use super::editor::{Edit, EditReply, FindScanGrid, HeadingsReply, ScanGrid, SettingsReply};
use super::folder::{Export, FilesReply, NewFile, NewMap};
use super::modules::{Extract, Init, Join, Publish};
use super::parcel::{Download, Parcel, Upload};
use super::schema::Schema;
use super::view::{Art, GridReply, Marks, ViewReply};
use super::{Context, Service};
use crate::vassal::answers::Answers;
use crate::vassal::counters::{CountersReply, Images, SetCounter};
use crate::vassal::prepare::{Prepare, Progress};
use crate::vassal::questions::{AskGrounds, AskPlayer, GroundsReply, Lesson, Questions};
use crate::*;

request! {
    /// A request with no keys of its own.
    pub struct Nothing {}
}

request! {
    /// A request about one side.
    pub struct OfSide {
        /// The side whose phase it is, by default.
        pub side: Option<Side>,
    }
}

request! {
    /// A request about a log, and the one before it.
    pub struct Verify {
        /// The path of the copy sent last time.
        pub since: Option<String>,
    }
}

request! {
    /// A request about a game, the copy sent before it, and who sent it.
    pub struct VerifyGame {
        /// The path of the copy sent last time.
        pub since: Option<String>,
        /// By default, the side that did not act last in that copy.
        pub sender: Option<Side>,
        /// That copy itself, in place of its path. It is not kept.
        pub earlier: Option<Upload>,
    }
}

request! {
    /// A request about one unit.
    pub struct OfUnit {
        /// Its id.
        pub unit: String,
    }
}

parts! {
    /// What came of unmaking a move.
    pub struct Unmade {
        /// False if there was none to unmake.
        pub done: bool,
    }
}

impl Verify {
    fn earlier(&self) -> Option<&Path> {
        self.since.as_deref().map(Path::new)
    }
}

impl Service {
    fn verify(&self, VerifyGame { since, sender, earlier }: &VerifyGame) -> Result<VerifyReply, Error> {
        let game = Path::new(&self.context.scenario);
        let Some(file) = earlier else {
            return self.referee.verify_sent(game, since.as_deref().map(Path::new), *sender);
        };
        let record = self.referee.or_error(Record::parse(&file.name, &self.bytes_of(file)?))?;
        self.referee.verify_against(game, Some(record), *sender)
    }
}

macro_rules! routes {
    ($($name:literal: $request:ty => $reply:ty = |$service:ident, $body:pat_param| $answer:expr;)+) => {
        impl Service {
            pub(super) fn route(&mut self, name: &str, body: Map<String, Value>) -> Result<String, Error> {
                match name {
                    $($name => {
                        let $body: $request = self.parse(body)?;
                        let $service = self;
                        let reply: $reply = $answer;
                        Ok(serde_json::to_string(&reply).unwrap_or_default())
                    })+
                    "" => Err(self.referee.error(msg!(MissingKey { key: "request" }))),
                    _ => Err(self.referee.error(Fault::not_one_of(name, &[$($name),+]))),
                }
            }

            /// A JSON Schema with a property for each request, holding its `request` and its `reply`.
            pub fn schema() -> String {
                let mut schema = Schema::new();
                $(schema.add::<$request, $reply>($name);)+
                schema.add::<Context, Error>("any");
                schema.text()
            }
        }
    };
}

routes! {
    "ask": Ask => AskAllReply = |service, unit| service.referee.ask_all(&unit)?;
    "chart": Chart => ChartReply = |service, part| service.referee.chart(&part)?;
    "reach": Reach => ReachReply = |service, request| service.board()?.reach(&request)?;
    "check": Check => CheckReply = |service, request| service.board()?.check(&request)?;
    "why": Why => WhyReply = |service, request| service.board()?.why(&request)?;
    "threat": Threat => ThreatReply = |service, request| service.board()?.threat(&request)?;
    "route": Route => RouteReply = |service, request| service.board()?.route(&request)?;
    "moves": Reach => MovesReply = |service, request| service.board()?.moves(&request)?;
    "make": Move => Made = |service, chosen| service.own_board()?.make(&chosen)?;
    "unmake": Nothing => Unmade = |service, _| Unmade { done: service.own_board()?.unmake() };
    "zoc": OfSide => ZocReply = |service, request| service.board().map(|board| board.zoc(request.side.unwrap_or(board.position().phase().side())))?;
    "supply": Nothing => SupplyReply = |service, _| service.board()?.supply();
    "rules": Nothing => RulesReply = |service, _| service.board()?.rules();
    "validate": Nothing => ValidateReply = |service, _| service.referee.validate(&service.context.scenario)?;
    "render": Render => Download = |service, request| service.hand_out(|own| Ok(Parcel::new("map.svg", own.board()?.render(&request)?.svg())))?;
    "new-game": NewFile => Written = |service, request| service.new_game(&request)?;
    "act": Action => ActReply = |service, action| service.act(&action)?;
    "try": Action => ActReply = |service, action| service.board()?.start()?.act(&action)?;
    "show": Nothing => ShowReply = |service, _| service.show()?;
    "log": Nothing => LogReply = |service, _| service.game()?.log();
    "verify": VerifyGame => VerifyReply = |service, request| service.verify(&request)?;
    "changes": Upload => ChangesReply = |service, file| service.changes_in(&file)?;
    "files": Nothing => FilesReply = |service, _| service.files();
    "upload": Upload => Written = |service, file| service.upload(&file)?;
    "export": Export => Download = |service, request| service.hand_out(|own| own.export(request))?;
    "new-map": NewMap => Written = |service, request| service.new_map(&request)?;
    "copy": NewFile => Written = |service, request| service.copy(&request)?;
    "edit": Edit => EditReply = |service, edit| service.edit(&edit)?;
    "headings": Upload => HeadingsReply = |service, file| service.headings(&file)?;
    "settings": Nothing => SettingsReply = |service, _| service.settings()?;
    "find-grid": FindScanGrid => Option<ScanGrid> = |service, request| service.find_scan_grid(&request)?;
    "lesson": AskPlayer => Lesson = |service, request| service.lesson(&request)?;
    "unit-list": Nothing => Vec<BTreeMap<String, String>> = |service, _| service.board()?.unit_list();
    "vassal-init": Init => vassal::SetUpReply = |service, request| service.init(request)?;
    "vassal-positions": Nothing => vassal::PositionsReply = |service, _| service.sitting().and_then(|own| own.module.positions(own.log))?;
    "vassal-log": Verify => vassal::DigestReply = |service, request| service.sitting().and_then(|own| own.module.digest(own.log, request.earlier()))?;
    "vassal-audit": vassal::Audit => vassal::AuditReply = |service, request| service.sitting().and_then(|own| own.module.audit(own.log, &request))?;
    "vassal-report": Publish => Download = |service, request| service.hand_out(|own| own.sitting()?.publish(&request))?;
    "vassal-extract": Extract => Written = |service, request| service.extract(&request)?;
    "vassal-prepare": Prepare => Progress = |service, request| service.prepare(&request)?;
    "vassal-questions": AskPlayer => Questions = |service, request| service.sitting().and_then(|own| own.module.questions(&own.log, &request, own.tracer, own.album))?;
    "vassal-grounds": AskGrounds => Option<GroundsReply> = |service, request| service.sitting().and_then(|own| own.module.grounds(&own.log, &request, own.album))?;
    "vassal-answers": Answers => Written = |service, answers| service.sitting().and_then(|own| own.module.take_answers(&own.log, &answers, own.tracer))?;
    "vassal-pictures": Images => BTreeMap<String, String> = |service, request| service.sitting().map(|own| own.module.portraits(own.album, &request.names))?;
    "vassal-share": Nothing => Download = |service, _| service.hand_out(|own| own.sitting()?.module.shared_file().map(|(name, bytes)| Parcel::new(name, bytes)))?;
    "vassal-join": Join => vassal::JoinReply = |service, request| service.sitting()?.module.join(request.file)?;
    "counters": SetCounter => CountersReply = |service, request| service.sitting()?.set_counter(&request)?;
    "images": Images => BTreeMap<String, String> = |service, request| service.sitting()?.module.images(&request);
    "unit-keys": OfUnit => BTreeMap<String, String> = |service, request| service.board()?.unit_keys(&request.unit)?;
    "grid": Nothing => GridReply = |service, _| GridReply::new(service.board()?.position().map());
    "view": Nothing => ViewReply = |service, _| service.view()?;
    "art": Art => Marks = |service, request| service.art(&request)?;
}
