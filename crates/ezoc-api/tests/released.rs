//! A program that names every public item of the first release, with its type. It is never edited: if it
//! no longer compiles, a promise is broken.

#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use ezoc_api::vassal::*;
use ezoc_api::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[test]
fn a_listed_move_becomes_an_action() -> Result<(), Error> {
    let mut game = Referee::default().open("demo")?.start()?;
    let listed = game.board().moves(&Reach::new(["11pz"]))?.moves.remove(0);
    let cost: Mp = [listed.cost, Mp::ZERO + Mp::ZERO].into_iter().sum();
    assert_eq!(game.act(&Action::from(listed))?.cost, Some(cost));
    Ok(())
}

mod act_reply_items {
    use super::*;

    fn fields(it: ActReply) {
        let _: bool = it.legal;
        let _: Option<usize> = it.action;
        let _: bool = it.forced;
        let _: Option<Kind> = it.kind;
        let _: Option<Mp> = it.cost;
        let _: Vec<String> = it.path;
        let _: Vec<Refusal> = it.refusals;
        let _: Vec<Bill> = it.bills;
        let _: Option<Chances> = it.chances;
        let _: Vec<String> = it.account;
        let _: Vec<String> = it.warnings;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod action_items {
    use super::*;

    fn travel(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Action {
        Action::travel(units, path)
    }
    fn kind(it: Action, wanted: Kind) -> Action {
        Action::kind(it, wanted)
    }
    fn die(it: Action, rolled: u8) -> Action {
        Action::die(it, rolled)
    }
    fn result(it: Action, read: impl Into<String>) -> Action {
        Action::result(it, read)
    }
    fn losses(it: Action, units: impl IntoIterator<Item = impl Into<String>>) -> Action {
        Action::losses(it, units)
    }
    fn reason(it: Action, reason: impl Into<String>) -> Action {
        Action::reason(it, reason)
    }
    fn retreat(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Action {
        Action::retreat(units, path)
    }
    fn advance(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Action {
        Action::advance(units, path)
    }
    fn lose(units: impl IntoIterator<Item = impl Into<String>>, steps: Option<u8>) -> Action {
        Action::lose(units, steps)
    }
    fn activate(units: impl IntoIterator<Item = impl Into<String>>) -> Action {
        Action::activate(units)
    }
    fn attack(hexes: impl IntoIterator<Item = impl Into<String>>) -> Action {
        Action::attack(hexes)
    }
    fn mark(marker: impl Into<String>, at: impl IntoIterator<Item = impl Into<String>>, on: bool) -> Action {
        Action::mark(marker, at, on)
    }
    fn interdict(hex: impl Into<String>, level: u8) -> Action {
        Action::interdict(hex, level)
    }
    fn status(units: impl IntoIterator<Item = impl Into<String>>, status: Status, on: bool) -> Action {
        Action::status(units, status, on)
    }
    fn place(units: impl IntoIterator<Item = impl Into<String>>, hex: Option<&str>) -> Action {
        Action::place(units, hex)
    }
    fn weather(weather: Weather, storm: bool) -> Action {
        Action::weather(weather, storm)
    }
    fn weather_now(weather: Weather, storm: bool) -> Action {
        Action::weather_now(weather, storm)
    }
    fn next() -> Action {
        Action::next()
    }
    fn undo() -> Action {
        Action::undo()
    }
}

mod alternative_items {
    use super::*;

    fn fields(it: Alternative) {
        let _: Kind = it.kind;
        let _: Phase = it.phase;
        let _: Mp = it.cost;
        let _: Vec<String> = it.path;
    }
}

mod approach_items {
    use super::*;

    fn fields(it: Approach) {
        let _: Vec<String> = it.units;
        let _: Phase = it.phase;
        let _: String = it.from;
        let _: Kind = it.kind;
        let _: Mp = it.cost;
        let _: Vec<String> = it.path;
    }
}

mod ask_items {
    use super::*;

    fn fields(it: Ask) {
        let _: Side = it.side;
        let _: Class = it.class;
        let _: u16 = it.ma;
        let _: Vec<Trait> = it.traits;
        let _: Vec<Status> = it.status;
        let _: Option<Weather> = it.weather;
        let _: bool = it.storm;
        let _: bool = it.interdicted;
        let _: Option<Phase> = it.phase;
        let _: Option<String> = it.rules;
    }
    fn new(side: Side, class: Class, ma: u16) -> Ask {
        Ask::new(side, class, ma)
    }
    fn weather(it: Ask, weather: impl Into<Weather>) -> Ask {
        Ask::weather(it, weather)
    }
    fn phase(it: Ask, phase: impl Into<Phase>) -> Ask {
        Ask::phase(it, phase)
    }
    fn rules(it: Ask, rules: impl Into<String>) -> Ask {
        Ask::rules(it, rules)
    }
}

mod ask_all_reply_items {
    use super::*;

    fn fields(it: AskAllReply) {
        let _: BTreeMap<Kind, AskReply> = it.kinds;
    }
}

mod ask_reply_items {
    use super::*;

    fn fields(it: AskReply) {
        let _: Kind = it.kind;
        let _: Phase = it.phase;
        let _: bool = it.allowed;
        let _: Option<Mp> = it.allowance;
        let _: Vec<u8> = it.notes;
        let _: Vec<Refusal> = it.refusals;
        let _: Option<String> = it.sum;
        let _: Vec<String> = it.zones;
        let _: Vec<String> = it.conditions;
        let _: Vec<String> = it.cells;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod assumption_items {
    use super::*;

    fn fields(it: Assumption) {
        let _: Basis = it.basis;
        let _: Vec<String> = it.items;
        let _: String = it.text;
    }
}

mod audit_items {
    use super::*;

    fn fields(it: Audit) {
        let _: BTreeMap<usize, Phase> = it.phases;
        let _: BTreeMap<usize, Weather> = it.weather;
        let _: bool = it.storm;
        let _: bool = it.lingering_mud;
        let _: bool = it.confirm;
        let _: Option<PathBuf> = it.html;
        let _: Option<PathBuf> = it.annotate;
    }
    fn html(it: Audit, html: impl Into<PathBuf>) -> Audit {
        Audit::html(it, html)
    }
    fn annotate(it: Audit, annotate: impl Into<PathBuf>) -> Audit {
        Audit::annotate(it, annotate)
    }
}

mod audit_reply_items {
    use super::*;

    fn fields(it: AuditReply) {
        let _: bool = it.legal;
        let _: BTreeMap<Verdict, usize> = it.counts;
        let _: String = it.summary;
        let _: usize = it.steps;
        let _: Vec<AuditedPhase> = it.phases;
        let _: Vec<AuditedMove> = it.moves;
        let _: Vec<Happening> = it.undone_rolls;
        let _: Vec<String> = it.remarks;
        let _: Vec<Assumption> = it.assumes;
        let _: Vec<String> = it.files;
        let _: Vec<Problem> = it.warnings;
    }
}

mod audited_move_items {
    use super::*;

    fn fields(it: AuditedMove) {
        let _: String = it.unit;
        let _: String = it.piece;
        let _: Option<Side> = it.side;
        let _: [usize; 2] = it.steps;
        let _: Phase = it.phase;
        let _: Option<String> = it.from;
        let _: Vec<String> = it.drops;
        let _: Verdict = it.verdict;
        let _: Option<Kind> = it.kind;
        let _: Option<Mp> = it.cost;
        let _: Vec<String> = it.path;
        let _: Vec<Refusal> = it.refusals;
        let _: Vec<String> = it.causes;
        let _: Vec<String> = it.remarks;
        let _: Vec<Assumption> = it.assumes;
        let _: String = it.text;
    }
}

mod audited_phase_items {
    use super::*;

    fn fields(it: AuditedPhase) {
        let _: [usize; 2] = it.steps;
        let _: Phase = it.phase;
        let _: Source = it.source;
        let _: Weather = it.weather;
        let _: Source = it.weather_source;
    }
}

mod awaiting_items {
    use super::*;

    const VARIANTS: [Awaiting; 4] = [Awaiting::Moves, Awaiting::Retreat, Awaiting::Combat, Awaiting::Nothing];
}

mod basis_items {
    use super::*;

    const VARIANTS: [Basis; 5] = [Basis::StandIn, Basis::Reading, Basis::Errata, Basis::Unpainted, Basis::Guessed];
}

mod bill_items {
    use super::*;

    fn fields(it: Bill) {
        let _: Entitlement = it.entitlement;
        let _: Vec<BillStep> = it.steps;
    }
}

mod bill_step_items {
    use super::*;

    fn fields(it: BillStep) {
        let _: String = it.hex;
        let _: Mp = it.total;
        let _: Vec<Charge> = it.charges;
        let _: String = it.text;
    }
}

mod board_items {
    use super::*;

    fn warnings(it: &Board) -> &[Problem] {
        Board::warnings(it)
    }
    fn phase(it: &Board) -> Phase {
        Board::phase(it)
    }
    fn unit_info(it: &Board, id: &str) -> Result<UnitInfo, Error> {
        Board::unit_info(it, id)
    }
    fn distance(it: &Board, from: &str, to: &str) -> Result<u32, Error> {
        Board::distance(it, from, to)
    }
    fn suppose(it: Board, changes: &Suppose) -> Result<Board, Error> {
        Board::suppose(it, changes)
    }
    fn start(it: &Board) -> Result<Game, Error> {
        Board::start(it)
    }
    fn to_toml(it: &Board) -> String {
        Board::to_toml(it)
    }
    fn render(it: &mut Board, request: &Render) -> Result<Picture, Error> {
        Board::render(it, request)
    }
    fn check(it: &Board, request: &Check) -> Result<CheckReply, Error> {
        Board::check(it, request)
    }
    fn moves(it: &mut Board, request: &Reach) -> Result<MovesReply, Error> {
        Board::moves(it, request)
    }
    fn make(it: &mut Board, chosen: &Move) -> Result<Made, Error> {
        Board::make(it, chosen)
    }
    fn unmake(it: &mut Board) -> bool {
        Board::unmake(it)
    }
    fn reach(it: &mut Board, request: &Reach) -> Result<ReachReply, Error> {
        Board::reach(it, request)
    }
    fn route(it: &Board, request: &Route) -> Result<RouteReply, Error> {
        Board::route(it, request)
    }
    fn rules(it: &Board) -> RulesReply {
        Board::rules(it)
    }
    fn supply(it: &Board) -> SupplyReply {
        Board::supply(it)
    }
    fn threat(it: &Board, request: &Threat) -> Result<ThreatReply, Error> {
        Board::threat(it, request)
    }
    fn why(it: &mut Board, request: &Why) -> Result<WhyReply, Error> {
        Board::why(it, request)
    }
    fn zoc(it: &Board, side: Side) -> ZocReply {
        Board::zoc(it, side)
    }
    fn units(it: &Board) -> Vec<UnitInfo> {
        Board::units(it)
    }
    fn export_units(it: &Board, file: impl AsRef<Path>) -> Result<Written, Error> {
        Board::export_units(it, file)
    }
}

mod built_in_items {
    use super::*;

    fn fields(it: BuiltIn) {
        let _: String = it.name;
        let _: String = it.title;
        let _: String = it.about;
    }
}

mod chances_items {
    use super::*;

    fn fields(it: Chances) {
        let _: u32 = it.attack;
        let _: u32 = it.defense;
        let _: i32 = it.modifier;
        let _: Vec<String> = it.results;
        let _: u32 = it.success;
        let _: String = it.text;
    }
}

mod charge_items {
    use super::*;

    fn fields(it: Charge) {
        let _: String = it.item;
        let _: Mp = it.cost;
        let _: bool = it.saving;
        let _: Origin = it.origin;
    }
}

mod chart_items {
    use super::*;

    fn fields(it: Chart) {
        let _: Option<String> = it.row;
        let _: Option<u8> = it.note;
        let _: Option<String> = it.rules;
    }
    fn row(it: Chart, row: impl Into<String>) -> Chart {
        Chart::row(it, row)
    }
    fn note(it: Chart, note: impl Into<u8>) -> Chart {
        Chart::note(it, note)
    }
    fn rules(it: Chart, rules: impl Into<String>) -> Chart {
        Chart::rules(it, rules)
    }
}

mod chart_reply_items {
    use super::*;

    fn fields(it: ChartReply) {
        let _: BTreeMap<String, BTreeMap<String, String>> = it.cells;
        let _: BTreeMap<u8, String> = it.notes;
        let _: BTreeMap<String, Origin> = it.changed;
    }
}

mod check_items {
    use super::*;

    fn fields(it: Check) {
        let _: Vec<String> = it.units;
        let _: Vec<String> = it.path;
        let _: Option<Kind> = it.kind;
    }
    fn new(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Check {
        Check::new(units, path)
    }
    fn kind(it: Check, kind: impl Into<Kind>) -> Check {
        Check::kind(it, kind)
    }
}

mod check_reply_items {
    use super::*;

    fn fields(it: CheckReply) {
        let _: bool = it.legal;
        let _: Kind = it.kind;
        let _: Option<Mp> = it.cost;
        let _: Vec<String> = it.path;
        let _: Vec<Refusal> = it.refusals;
        let _: Vec<Bill> = it.bills;
        let _: Option<Chances> = it.chances;
        let _: Vec<String> = it.warnings;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod class_items {
    use super::*;

    const VARIANTS: [Class; 8] = [
        Class::Foot,
        Class::Motorized,
        Class::Orange,
        Class::Green,
        Class::ArmoredTrain,
        Class::Flotilla,
        Class::RailOnly,
        Class::Supply,
    ];
    const fn is_ground(it: Class) -> bool {
        Class::is_ground(it)
    }
}

mod code_items {
    use super::*;

    const VARIANTS: [Code; 14] = [
        Code::WrongPhase,
        Code::NotEligible,
        Code::OutOfSupply,
        Code::Weather,
        Code::NotAdjacent,
        Code::EnemyOccupied,
        Code::Terrain,
        Code::OffRoute,
        Code::ZocStart,
        Code::ZocEntry,
        Code::ZocStop,
        Code::ZocToZoc,
        Code::Allowance,
        Code::Odds,
    ];
}

mod deed_items {
    use super::*;

    const VARIANTS: [Deed; 6] = [Deed::Move, Deed::Add, Deed::Remove, Deed::Change, Deed::Roll, Deed::Chat];
}

mod detour_items {
    use super::*;

    fn fields(it: Detour) {
        let _: Vec<String> = it.path;
        let _: Mp = it.cost;
        let _: Mp = it.short;
    }
}

mod digest_reply_items {
    use super::*;

    fn fields(it: DigestReply) {
        let _: usize = it.steps;
        let _: usize = it.undone;
        let _: Vec<Happening> = it.happenings;
        let _: Vec<Happening> = it.undone_rolls;
        let _: Option<Vec<Happening>> = it.differences;
        let _: Vec<Problem> = it.warnings;
    }
}

mod entitlement_items {
    use super::*;

    fn fields(it: Entitlement) {
        let _: String = it.unit;
        let _: Mp = it.allowance;
        let _: Vec<u8> = it.notes;
        let _: String = it.sum;
    }
}

mod error_items {
    use super::*;

    fn fields(it: Error) {
        let _: Vec<Problem> = it.errors;
    }
}

mod figure_items {
    use super::*;

    fn fields(it: Figure) {
        let _: String = it.key;
        let _: String = it.value;
        let _: Origin = it.origin;
    }
}

mod game_items {
    use super::*;

    fn log(it: &Game) -> LogReply {
        Game::log(it)
    }
    fn act(it: &mut Game, action: &Action) -> Result<ActReply, Error> {
        Game::act(it, action)
    }
    fn show(it: &Game) -> ShowReply {
        Game::show(it)
    }
    fn board(it: &mut Game) -> &mut Board {
        Game::board(it)
    }
    fn record(it: &Game) -> String {
        Game::record(it)
    }
    fn seed_dice(it: &mut Game, seed: u64) {
        Game::seed_dice(it, seed)
    }
    fn refresh(it: &mut Game) -> Result<(), Error> {
        Game::refresh(it)
    }
}

mod game_unit_items {
    use super::*;

    fn fields(it: GameUnit) {
        let _: UnitInfo = it.unit;
        let _: Option<Mp> = it.spent;
        let _: bool = it.can_move;
    }
}

mod happening_items {
    use super::*;

    fn fields(it: Happening) {
        let _: usize = it.step;
        let _: Deed = it.deed;
        let _: Vec<String> = it.pieces;
        let _: Vec<String> = it.ids;
        let _: Option<String> = it.from;
        let _: Option<String> = it.to;
        let _: String = it.text;
    }
}

mod kind_items {
    use super::*;

    const VARIANTS: [Kind; 10] = [
        Kind::Regular,
        Kind::Motorized,
        Kind::Reaction,
        Kind::Infiltration,
        Kind::OneHex,
        Kind::Overrun,
        Kind::Strategic,
        Kind::Rail,
        Kind::ArmoredTrain,
        Kind::Flotilla,
    ];
    const fn is_one_step(it: Kind) -> bool {
        Kind::is_one_step(it)
    }
}

mod kind_reach_items {
    use super::*;

    fn fields(it: KindReach) {
        let _: Kind = it.kind;
        let _: Vec<Entitlement> = it.allowances;
        let _: usize = it.count;
        let _: Vec<Refusal> = it.refusals;
    }
}

mod lang_items {
    use super::*;

    const VARIANTS: [Lang; 2] = [Lang::English, Lang::French];
}

mod leg_items {
    use super::*;

    fn fields(it: Leg) {
        let _: u32 = it.turn;
        let _: Phase = it.phase;
        let _: Weather = it.weather;
        let _: bool = it.storm;
        let _: bool = it.lingering_mud;
        let _: String = it.from;
        let _: Kind = it.kind;
        let _: Mp = it.cost;
        let _: Vec<String> = it.path;
        let _: String = it.text;
    }
}

mod log_entry_items {
    use super::*;

    fn fields(it: LogEntry) {
        let _: usize = it.action;
        let _: Vec<String> = it.account;
        let _: bool = it.undone;
        let _: bool = it.forced;
    }
}

mod log_reply_items {
    use super::*;

    fn fields(it: LogReply) {
        let _: Vec<LogEntry> = it.actions;
    }
}

mod made_items {
    use super::*;

    fn fields(it: Made) {
        let _: bool = it.done;
        let _: Vec<Refusal> = it.refusals;
    }
}

mod module_items {
    use super::*;

    fn audit(it: &Module, log: impl AsRef<Path>, request: &Audit) -> Result<AuditReply, Error> {
        Module::audit(it, log, request)
    }
    fn digest(it: &Module, log: impl AsRef<Path>, previous: Option<&Path>) -> Result<DigestReply, Error> {
        Module::digest(it, log, previous)
    }
    fn positions(it: &Module, file: impl AsRef<Path>) -> Result<PositionsReply, Error> {
        Module::positions(it, file)
    }
    fn open(it: &Module, file: impl AsRef<Path>) -> Result<Board, Error> {
        Module::open(it, file)
    }
    fn open_at(it: &Module, file: impl AsRef<Path>, step: usize) -> Result<Board, Error> {
        Module::open_at(it, file, step)
    }
    fn is_set_up(it: &Module) -> bool {
        Module::is_set_up(it)
    }
    fn set_up(it: &mut Module, request: &SetUp) -> Result<SetUpReply, Error> {
        Module::set_up(it, request)
    }
    fn folder(it: Module, folder: impl AsRef<Path>) -> Module {
        Module::folder(it, folder)
    }
}

mod move_items {
    use super::*;

    fn fields(it: Move) {
        let _: Vec<String> = it.units;
        let _: Option<Kind> = it.kind;
        let _: Vec<String> = it.path;
        let _: Mp = it.cost;
        let _: Option<u8> = it.die;
    }
}

mod moves_reply_items {
    use super::*;

    fn fields(it: MovesReply) {
        let _: Vec<Move> = it.moves;
    }
}

mod mp_items {
    use super::*;

    const ZERO: Mp = Mp::ZERO;
    const fn whole(points: u32) -> Mp {
        Mp::whole(points)
    }
    const fn from_halves(halves: u32) -> Mp {
        Mp::from_halves(halves)
    }
    const fn halves(it: Mp) -> u32 {
        Mp::halves(it)
    }
    const fn less(it: Mp, other: Mp) -> Mp {
        Mp::less(it, other)
    }
    fn parse(text: &str) -> Option<Mp> {
        Mp::parse(text)
    }
}

mod origin_items {
    use super::*;

    const VARIANTS: [Origin; 6] =
        [Origin::Chart, Origin::Series, Origin::Reading, Origin::StandIn, Origin::Card, Origin::House];
}

mod phase_items {
    use super::*;

    const VARIANTS: [Phase; 8] = [
        Phase::AxisMovement,
        Phase::SovietReaction,
        Phase::AxisCombat,
        Phase::AxisMotorized,
        Phase::SovietMotorized,
        Phase::AxisReaction,
        Phase::SovietCombat,
        Phase::SovietMovement,
    ];
    const fn side(it: Phase) -> Side {
        Phase::side(it)
    }
}

mod picture_items {
    use super::*;

    fn svg(it: &Picture) -> &str {
        Picture::svg(it)
    }
    fn png(it: &Picture) -> Option<Vec<u8>> {
        Picture::png(it)
    }
}

mod piece_items {
    use super::*;

    fn fields(it: Piece) {
        let _: String = it.id;
        let _: String = it.name;
        let _: String = it.map;
        let _: i32 = it.x;
        let _: i32 = it.y;
        let _: String = it.location;
    }
}

mod positions_reply_items {
    use super::*;

    fn fields(it: PositionsReply) {
        let _: Vec<Piece> = it.pieces;
        let _: Vec<Problem> = it.warnings;
    }
}

mod problem_items {
    use super::*;

    fn fields(it: Problem) {
        let _: Severity = it.severity;
        let _: String = it.text;
        let _: Option<String> = it.hint;
        let _: Option<String> = it.file;
        let _: Option<usize> = it.line;
        let _: Option<usize> = it.column;
        let _: Option<String> = it.hex;
    }
}

mod reach_items {
    use super::*;

    fn fields(it: Reach) {
        let _: Vec<String> = it.units;
        let _: Option<Kind> = it.kind;
    }
    fn new(units: impl IntoIterator<Item = impl Into<String>>) -> Reach {
        Reach::new(units)
    }
    fn kind(it: Reach, kind: impl Into<Kind>) -> Reach {
        Reach::kind(it, kind)
    }
}

mod reach_reply_items {
    use super::*;

    fn fields(it: ReachReply) {
        let _: BTreeMap<String, Way> = it.hexes;
        let _: Vec<KindReach> = it.kinds;
        let _: Vec<Refusal> = it.refusals;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod referee_items {
    use super::*;

    fn chart_page(it: &Referee, rules: &str) -> Result<String, Error> {
        Referee::chart_page(it, rules)
    }
    fn verify(it: &Referee, file: impl AsRef<Path>, earlier: Option<&Path>) -> Result<VerifyReply, Error> {
        Referee::verify(it, file, earlier)
    }
    fn new_game(it: &Referee, board: &Board, file: impl AsRef<Path>) -> Result<Game, Error> {
        Referee::new_game(it, board, file)
    }
    fn open_game(it: &Referee, file: impl AsRef<Path>) -> Result<Game, Error> {
        Referee::open_game(it, file)
    }
    fn open_at(it: &Referee, file: impl AsRef<Path>, action: usize) -> Result<Board, Error> {
        Referee::open_at(it, file, action)
    }
    fn scenarios(it: &Referee) -> ScenariosReply {
        Referee::scenarios(it)
    }
    fn export_scenario(it: &Referee, name: &str, folder: impl AsRef<Path>) -> Result<Written, Error> {
        Referee::export_scenario(it, name, folder)
    }
    fn build_map(
        it: &Referee,
        recipe: impl AsRef<Path>,
        data: Option<&Path>,
        progress: impl FnMut(usize, usize),
    ) -> Result<String, Error> {
        Referee::build_map(it, recipe, data, progress)
    }
    fn save(it: &Referee, picture: &Picture, file: impl AsRef<Path>) -> Result<Written, Error> {
        Referee::save(it, picture, file)
    }
    fn ask(it: &Referee, kind: Kind, unit: &Ask) -> Result<AskReply, Error> {
        Referee::ask(it, kind, unit)
    }
    fn ask_all(it: &Referee, unit: &Ask) -> Result<AskAllReply, Error> {
        Referee::ask_all(it, unit)
    }
    fn chart(it: &Referee, request: &Chart) -> Result<ChartReply, Error> {
        Referee::chart(it, request)
    }
    fn rules(it: &Referee, rules: &str) -> Result<RulesReply, Error> {
        Referee::rules(it, rules)
    }
    fn validate(it: &Referee, file: impl AsRef<Path>) -> Result<ValidateReply, Error> {
        Referee::validate(it, file)
    }
    fn lang(it: Referee, lang: Lang) -> Referee {
        Referee::lang(it, lang)
    }
    fn within(it: Referee, folder: impl AsRef<Path>) -> Result<Referee, Error> {
        Referee::within(it, folder)
    }
    fn open(it: &Referee, scenario: impl AsRef<Path>) -> Result<Board, Error> {
        Referee::open(it, scenario)
    }
    fn read(it: &Referee, name: &str, text: &str) -> Result<Board, Error> {
        Referee::read(it, name, text)
    }
    fn new_scenario(it: &Referee, file: impl AsRef<Path>) -> Result<Written, Error> {
        Referee::new_scenario(it, file)
    }
    fn new_rules(it: &Referee, file: impl AsRef<Path>) -> Result<Written, Error> {
        Referee::new_rules(it, file)
    }
    fn save_text(it: &Referee, text: &str, file: impl AsRef<Path>, replace: bool) -> Result<Written, Error> {
        Referee::save_text(it, text, file, replace)
    }
    fn import_units(it: &Referee, file: impl AsRef<Path>) -> Result<UnitsReply, Error> {
        Referee::import_units(it, file)
    }
    fn export_terrain(it: &Referee, rules: &str, file: impl AsRef<Path>) -> Result<Written, Error> {
        Referee::export_terrain(it, rules, file)
    }
    fn import_terrain(it: &Referee, file: impl AsRef<Path>, extends: &str) -> Result<TerrainReply, Error> {
        Referee::import_terrain(it, file, extends)
    }
    fn module(it: &Referee, path: impl AsRef<Path>) -> Result<Module, Error> {
        Referee::module(it, path)
    }
}

mod refusal_items {
    use super::*;

    fn fields(it: Refusal) {
        let _: Code = it.code;
        let _: String = it.reason;
        let _: Option<String> = it.at;
        let _: Option<String> = it.from;
        let _: Vec<u8> = it.notes;
        let _: Vec<String> = it.units;
        let _: Vec<String> = it.by;
        let _: Option<Mp> = it.needed;
        let _: Option<Mp> = it.left;
        let _: Option<String> = it.rule;
        let _: Origin = it.origin;
        let _: String = it.text;
    }
}

mod render_items {
    use super::*;

    fn fields(it: Render) {
        let _: Vec<Side> = it.zones;
        let _: bool = it.supply;
        let _: Option<Reach> = it.reach;
        let _: Option<Check> = it.check;
        let _: Option<Why> = it.why;
        let _: Option<Threat> = it.threat;
        let _: Option<Route> = it.route;
        let _: Option<String> = it.around;
        let _: Option<u32> = it.radius;
    }
    fn reach(it: Render, reach: impl Into<Reach>) -> Render {
        Render::reach(it, reach)
    }
    fn check(it: Render, check: impl Into<Check>) -> Render {
        Render::check(it, check)
    }
    fn why(it: Render, why: impl Into<Why>) -> Render {
        Render::why(it, why)
    }
    fn threat(it: Render, threat: impl Into<Threat>) -> Render {
        Render::threat(it, threat)
    }
    fn route(it: Render, route: impl Into<Route>) -> Render {
        Render::route(it, route)
    }
    fn around(it: Render, around: impl Into<String>) -> Render {
        Render::around(it, around)
    }
    fn radius(it: Render, radius: impl Into<u32>) -> Render {
        Render::radius(it, radius)
    }
}

mod route_items {
    use super::*;

    fn fields(it: Route) {
        let _: String = it.unit;
        let _: String = it.hex;
        let _: Vec<Weather> = it.weather;
        let _: Vec<Kind> = it.kinds;
    }
    fn new(unit: impl Into<String>, hex: impl Into<String>) -> Route {
        Route::new(unit, hex)
    }
}

mod route_reply_items {
    use super::*;

    fn fields(it: RouteReply) {
        let _: bool = it.reachable;
        let _: Option<u32> = it.turns;
        let _: Vec<Leg> = it.legs;
        let _: String = it.summary;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod rules_reply_items {
    use super::*;

    fn fields(it: RulesReply) {
        let _: String = it.name;
        let _: Vec<Figure> = it.figures;
        let _: Vec<String> = it.stand_ins;
    }
}

mod scenarios_reply_items {
    use super::*;

    fn fields(it: ScenariosReply) {
        let _: Vec<BuiltIn> = it.scenarios;
    }
}

mod service_items {
    use super::*;

    fn schema() -> String {
        Service::schema()
    }
    const MAX_REQUEST: usize = Service::MAX_REQUEST;
    fn new(referee: Referee) -> Service {
        Service::new(referee)
    }
    fn answer(it: &mut Service, request: &str) -> Result<String, Error> {
        Service::answer(it, request)
    }
    fn answer_as(it: &mut Service, name: Option<&str>, body: &str) -> Result<String, Error> {
        Service::answer_as(it, name, body)
    }
}

mod set_up_items {
    use super::*;

    fn fields(it: SetUp) {
        let _: Option<PathBuf> = it.save;
        let _: Option<String> = it.edition;
        let _: Option<String> = it.map;
    }
    fn save(it: SetUp, save: impl Into<PathBuf>) -> SetUp {
        SetUp::save(it, save)
    }
    fn edition(it: SetUp, edition: impl Into<String>) -> SetUp {
        SetUp::edition(it, edition)
    }
    fn map(it: SetUp, map: impl Into<String>) -> SetUp {
        SetUp::map(it, map)
    }
}

mod set_up_reply_items {
    use super::*;

    fn fields(it: SetUpReply) {
        let _: String = it.scenario;
        let _: Vec<String> = it.files;
        let _: usize = it.hexes;
        let _: usize = it.unpainted;
        let _: usize = it.rows;
        let _: usize = it.added;
        let _: usize = it.unsettled;
        let _: Vec<Problem> = it.warnings;
    }
}

mod severity_items {
    use super::*;

    const VARIANTS: [Severity; 2] = [Severity::Error, Severity::Warning];
}

mod show_reply_items {
    use super::*;

    fn fields(it: ShowReply) {
        let _: u32 = it.turn;
        let _: Option<u32> = it.last_turn;
        let _: Phase = it.phase;
        let _: Weather = it.weather;
        let _: bool = it.storm;
        let _: bool = it.lingering_mud;
        let _: usize = it.actions;
        let _: bool = it.undo_past_roll;
        let _: Awaiting = it.awaiting;
        let _: Vec<String> = it.awaited;
        let _: BTreeMap<String, Vec<Vec<String>>> = it.retreats;
        let _: Vec<String> = it.defenders;
        let _: BTreeMap<String, u8> = it.interdiction;
        let _: BTreeMap<Side, u32> = it.rail;
        let _: Vec<GameUnit> = it.units;
        let _: Vec<String> = it.off_map;
    }
}

mod side_items {
    use super::*;

    fn variants(it: Side) {
        match it {
            Side::Axis | Side::Soviet => {}
        }
    }
    const fn enemy(it: Side) -> Side {
        Side::enemy(it)
    }
}

mod source_items {
    use super::*;

    const VARIANTS: [Source; 3] = [Source::Given, Source::Stated, Source::Inferred];
}

mod status_items {
    use super::*;

    const VARIANTS: [Status; 8] = [
        Status::EmergencySupply,
        Status::OutOfSupply,
        Status::Overrun,
        Status::Activated,
        Status::NonOp,
        Status::Garrison,
        Status::DoNotMove,
        Status::FuelShortage,
    ];
}

mod supply_items {
    use super::*;

    fn fields(it: Supply) {
        let _: bool = it.traced;
        let _: bool = it.judged;
        let _: Option<[Vec<String>; 3]> = it.line;
        let _: Vec<String> = it.cut_at;
        let _: Vec<String> = it.cut_by;
        let _: String = it.text;
    }
}

mod supply_reply_items {
    use super::*;

    fn fields(it: SupplyReply) {
        let _: BTreeMap<String, Supply> = it.units;
    }
}

mod suppose_items {
    use super::*;

    fn fields(it: Suppose) {
        let _: Option<Weather> = it.weather;
        let _: Option<bool> = it.storm;
        let _: Option<bool> = it.lingering_mud;
        let _: Option<Phase> = it.phase;
        let _: Option<String> = it.rules;
        let _: Vec<String> = it.without;
        let _: Option<Side> = it.without_side;
        let _: BTreeMap<String, String> = it.place;
        let _: BTreeMap<String, bool> = it.supplied;
    }
    fn weather(it: Suppose, weather: impl Into<Weather>) -> Suppose {
        Suppose::weather(it, weather)
    }
    fn storm(it: Suppose, storm: impl Into<bool>) -> Suppose {
        Suppose::storm(it, storm)
    }
    fn lingering_mud(it: Suppose, lingering_mud: impl Into<bool>) -> Suppose {
        Suppose::lingering_mud(it, lingering_mud)
    }
    fn phase(it: Suppose, phase: impl Into<Phase>) -> Suppose {
        Suppose::phase(it, phase)
    }
    fn rules(it: Suppose, rules: impl Into<String>) -> Suppose {
        Suppose::rules(it, rules)
    }
    fn without_side(it: Suppose, without_side: impl Into<Side>) -> Suppose {
        Suppose::without_side(it, without_side)
    }
}

mod terrain_reply_items {
    use super::*;

    fn fields(it: TerrainReply) {
        let _: Vec<Figure> = it.figures;
        let _: Vec<Problem> = it.warnings;
    }
}

mod threat_items {
    use super::*;

    fn fields(it: Threat) {
        let _: Option<Side> = it.side;
        let _: Option<Phase> = it.phase;
        let _: bool = it.turn;
        let _: Option<String> = it.hex;
        let _: Vec<Kind> = it.kinds;
    }
    fn side(it: Threat, side: impl Into<Side>) -> Threat {
        Threat::side(it, side)
    }
    fn phase(it: Threat, phase: impl Into<Phase>) -> Threat {
        Threat::phase(it, phase)
    }
    fn hex(it: Threat, hex: impl Into<String>) -> Threat {
        Threat::hex(it, hex)
    }
}

mod threat_reply_items {
    use super::*;

    fn fields(it: ThreatReply) {
        let _: Side = it.side;
        let _: Vec<Phase> = it.phases;
        let _: Weather = it.weather;
        let _: bool = it.weather_unknown;
        let _: BTreeMap<String, Threatened> = it.hexes;
        let _: Vec<Approach> = it.approaches;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod threatened_items {
    use super::*;

    fn units(it: &Threatened) -> impl ExactSizeIterator<Item = &str> + Clone {
        Threatened::units(it)
    }
}

mod trait_items {
    use super::*;

    const VARIANTS: [Trait; 11] = [
        Trait::Cavalry,
        Trait::Hq,
        Trait::Mountain,
        Trait::Ski,
        Trait::Yellow,
        Trait::Armor,
        Trait::Engineer,
        Trait::Nkvd,
        Trait::Guards,
        Trait::Allied,
        Trait::NoZoc,
    ];
}

mod unit_info_items {
    use super::*;

    fn fields(it: UnitInfo) {
        let _: String = it.id;
        let _: Option<String> = it.name;
        let _: Side = it.side;
        let _: Class = it.class;
        let _: Option<String> = it.hex;
        let _: u16 = it.ma;
        let _: u16 = it.attack;
        let _: u16 = it.defense;
        let _: u16 = it.stacking;
        let _: usize = it.steps;
        let _: Vec<Trait> = it.traits;
        let _: Vec<Status> = it.status;
    }
}

mod units_reply_items {
    use super::*;

    fn fields(it: UnitsReply) {
        let _: Vec<UnitInfo> = it.units;
        let _: Vec<Problem> = it.warnings;
    }
}

mod validate_reply_items {
    use super::*;

    fn fields(it: ValidateReply) {
        let _: bool = it.valid;
        let _: Vec<Problem> = it.errors;
        let _: Vec<Problem> = it.warnings;
    }
}

mod verdict_items {
    use super::*;

    const VARIANTS: [Verdict; 5] =
        [Verdict::Illegal, Verdict::Doubtful, Verdict::NotJudged, Verdict::LegalByRoute, Verdict::Legal];
}

mod verify_reply_items {
    use super::*;

    fn fields(it: VerifyReply) {
        let _: bool = it.legal;
        let _: usize = it.actions;
        let _: Option<usize> = it.illegal;
        let _: Vec<String> = it.faults;
        let _: Vec<LogEntry> = it.forced;
        let _: Vec<LogEntry> = it.undone_rolls;
        let _: Option<bool> = it.unchanged;
        let _: Vec<Problem> = it.warnings;
    }
}

mod way_items {
    use super::*;

    fn fields(it: Way) {
        let _: Mp = it.cost;
        let _: Vec<String> = it.path;
        let _: Kind = it.kind;
        let _: Vec<Kind> = it.also;
    }
}

mod weather_items {
    use super::*;

    const VARIANTS: [Weather; 5] = [Weather::Dry, Weather::Mud, Weather::Frost, Weather::Snow, Weather::Arctic];
}

mod why_items {
    use super::*;

    fn fields(it: Why) {
        let _: Vec<String> = it.units;
        let _: String = it.hex;
        let _: Option<Kind> = it.kind;
    }
    fn new(units: impl IntoIterator<Item = impl Into<String>>, hex: impl Into<String>) -> Why {
        Why::new(units, hex)
    }
    fn kind(it: Why, kind: impl Into<Kind>) -> Why {
        Why::kind(it, kind)
    }
}

mod why_reply_items {
    use super::*;

    fn fields(it: WhyReply) {
        let _: bool = it.reachable;
        let _: Kind = it.kind;
        let _: Option<Mp> = it.cost;
        let _: Vec<String> = it.path;
        let _: Vec<Refusal> = it.refusals;
        let _: Option<Detour> = it.detour;
        let _: Vec<Alternative> = it.alternatives;
        let _: Vec<Bill> = it.bills;
        let _: Vec<String> = it.summary;
        let _: Vec<Assumption> = it.assumes;
    }
}

mod written_items {
    use super::*;

    fn fields(it: Written) {
        let _: Vec<String> = it.files;
    }
}

mod zoc_reply_items {
    use super::*;

    fn fields(it: ZocReply) {
        let _: Vec<String> = it.hexes;
        let _: BTreeMap<String, Vec<String>> = it.units;
    }
}

mod traits {
    use super::*;

    fn like_act_reply() {
        fn holds<T>()
        where
            T: Clone + Debug + Display + JsonSchema + PartialEq + RefUnwindSafe + Send + Serialize + Sync + UnwindSafe,
        {
        }
        holds::<ActReply>();
        holds::<AskAllReply>();
        holds::<AskReply>();
        holds::<AuditReply>();
        holds::<ChartReply>();
        holds::<CheckReply>();
        holds::<DigestReply>();
        holds::<LogReply>();
        holds::<MovesReply>();
        holds::<PositionsReply>();
        holds::<Problem>();
        holds::<ReachReply>();
        holds::<RouteReply>();
        holds::<RulesReply>();
        holds::<ScenariosReply>();
        holds::<SetUpReply>();
        holds::<ShowReply>();
        holds::<SupplyReply>();
        holds::<TerrainReply>();
        holds::<ThreatReply>();
        holds::<UnitsReply>();
        holds::<ValidateReply>();
        holds::<VerifyReply>();
        holds::<WhyReply>();
        holds::<Written>();
        holds::<ZocReply>();
    }

    fn like_action() {
        fn holds<T>()
        where
            T: Clone
                + Debug
                + DeserializeOwned
                + Eq
                + JsonSchema
                + PartialEq
                + RefUnwindSafe
                + Send
                + Serialize
                + Sync
                + UnwindSafe,
        {
        }
        holds::<Action>();
    }

    fn like_alternative() {
        fn holds<T>()
        where
            T: Clone + Debug + JsonSchema + PartialEq + RefUnwindSafe + Send + Serialize + Sync + UnwindSafe,
        {
        }
        holds::<Alternative>();
        holds::<Approach>();
        holds::<Assumption>();
        holds::<AuditedMove>();
        holds::<AuditedPhase>();
        holds::<Bill>();
        holds::<BillStep>();
        holds::<BuiltIn>();
        holds::<Chances>();
        holds::<Charge>();
        holds::<Detour>();
        holds::<Entitlement>();
        holds::<Figure>();
        holds::<GameUnit>();
        holds::<Happening>();
        holds::<KindReach>();
        holds::<Leg>();
        holds::<LogEntry>();
        holds::<Made>();
        holds::<Piece>();
        holds::<Refusal>();
        holds::<Supply>();
        holds::<Threatened>();
        holds::<UnitInfo>();
        holds::<Way>();
    }

    fn like_ask() {
        fn holds<T>()
        where
            T: Clone + Debug + DeserializeOwned + JsonSchema + RefUnwindSafe + Send + Serialize + Sync + UnwindSafe,
        {
        }
        holds::<Ask>();
    }

    fn like_audit() {
        fn holds<T>()
        where
            T: Clone
                + Debug
                + Default
                + DeserializeOwned
                + JsonSchema
                + RefUnwindSafe
                + Send
                + Serialize
                + Sync
                + UnwindSafe,
        {
        }
        holds::<Audit>();
        holds::<Chart>();
        holds::<Check>();
        holds::<Reach>();
        holds::<Render>();
        holds::<Route>();
        holds::<SetUp>();
        holds::<Suppose>();
        holds::<Threat>();
        holds::<Why>();
    }

    fn like_awaiting() {
        fn holds<T>()
        where
            T: Clone
                + Copy
                + Debug
                + DeserializeOwned
                + Display
                + Eq
                + Hash
                + JsonSchema
                + Ord
                + PartialEq
                + RefUnwindSafe
                + Send
                + Serialize
                + Sync
                + UnwindSafe,
        {
        }
        holds::<Awaiting>();
        holds::<Basis>();
        holds::<Class>();
        holds::<Code>();
        holds::<Deed>();
        holds::<Kind>();
        holds::<Origin>();
        holds::<Phase>();
        holds::<Severity>();
        holds::<Side>();
        holds::<Source>();
        holds::<Status>();
        holds::<Trait>();
        holds::<Verdict>();
    }

    fn like_board() {
        fn holds<T>()
        where
            T: Clone + Debug + RefUnwindSafe + Send + Sync + UnwindSafe,
        {
        }
        holds::<Board>();
        holds::<Game>();
        holds::<Picture>();
    }

    fn like_error() {
        fn holds<T>()
        where
            T: Clone
                + Debug
                + Display
                + JsonSchema
                + PartialEq
                + RefUnwindSafe
                + Send
                + Serialize
                + Sync
                + UnwindSafe
                + std::error::Error,
        {
        }
        holds::<Error>();
    }

    fn like_lang() {
        fn holds<T>()
        where
            T: Clone
                + Copy
                + Debug
                + Default
                + DeserializeOwned
                + Display
                + Eq
                + Hash
                + JsonSchema
                + Ord
                + PartialEq
                + RefUnwindSafe
                + Send
                + Serialize
                + Sync
                + UnwindSafe,
        {
        }
        holds::<Lang>();
        holds::<Mp>();
        holds::<Weather>();
    }

    fn like_module() {
        fn holds<T>()
        where
            T: Send,
        {
        }
        holds::<Module>();
    }

    fn like_move() {
        fn holds<T>()
        where
            T: Clone
                + Debug
                + Default
                + DeserializeOwned
                + Eq
                + JsonSchema
                + PartialEq
                + RefUnwindSafe
                + Send
                + Serialize
                + Sync
                + UnwindSafe,
        {
        }
        holds::<Move>();
    }

    fn like_referee() {
        fn holds<T>()
        where
            T: Clone + Debug + Default + RefUnwindSafe + Send + Sync + UnwindSafe,
        {
        }
        holds::<Referee>();
    }

    fn like_service() {
        fn holds<T>()
        where
            T: RefUnwindSafe + Send + Sync + UnwindSafe,
        {
        }
        holds::<Service>();
    }
}
