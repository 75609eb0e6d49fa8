//! Turns each command into a request, and shows its reply.

use std::io::{self, IsTerminal};

use ezoc_api::{Ask, Board, Chart, Check, Error, Reach, Render, Route, Service, Threat, Why};
use ezoc_core::rules::read_flag;
use ezoc_words::msg;

use crate::args::{AskArgs, Command, Movers, RenderArgs, RulesCommand, ScenariosCommand};
use crate::output::{Output, Verdict};
use crate::situation::Asker;
use crate::values::unit_list;
use crate::{files, game, help, pictures, pipe, serve};

pub fn run(command: Command, output: &Output) -> Result<Verdict, Error> {
    let referee = output.referee();
    match command {
        Command::Ask(arguments) => ask(arguments, output),
        Command::Reach { movers } => {
            let mut request = Reach::new(movers.units());
            request.kind = movers.kind;
            let mut board = illustrate(&movers, Render::default().reach(request.clone()), output)?;
            output.show(&board.reach(&request)?)
        }
        Command::Check { movers, path } => {
            let mut request = Check::new(movers.units(), path);
            request.kind = movers.kind;
            let reply = illustrate(&movers, Render::default().check(request.clone()), output)?.check(&request)?;
            output.judge(&reply, reply.legal)
        }
        Command::Why { movers, hex } => {
            let mut request = Why::new(movers.units(), hex);
            request.kind = movers.kind;
            output.show(&illustrate(&movers, Render::default().why(request.clone()), output)?.why(&request)?)
        }
        Command::Zoc { situation, side } => output.show(&situation.open(Asker::Side(side), output)?.zoc(side)),
        Command::Threat { situation, hex, hex_flag, side, turn, ways } => {
            let mut request = Threat::default();
            request.side = side;
            request.phase = situation.conditions.phase;
            request.turn = turn;
            request.hex = hex.or(hex_flag);
            request.kinds = ways.kinds;
            let asker = side.map_or(Asker::InPhase, Asker::Side);
            let picture = Render::default().threat(request.clone());
            output.show(&situation.illustrate(asker, picture, ways.picture.as_deref(), output)?.threat(&request)?)
        }
        Command::Route { mut situation, unit, hex, ways } => {
            let mut request = Route::new(&unit, hex);
            request.weather = situation.conditions.weather.clone();
            request.kinds = ways.kinds;
            situation.conditions.weather.truncate(1);
            let picture = Render::default().route(request.clone());
            output.show(
                &situation.illustrate(Asker::Unit(&unit), picture, ways.picture.as_deref(), output)?.route(&request)?,
            )
        }
        Command::Serve(arguments) => serve::run(arguments, output),
        Command::Api { schema: true } => output.print(&Service::schema()).map(|()| Verdict::Yes),
        Command::Schema { format } => output.print(&format.schema()).map(|()| Verdict::Yes),
        Command::Completions { shell } => output.print(&help::completions(shell, output.words)).map(|()| Verdict::Yes),
        Command::Man => output.print(&help::manual(output.words)).map(|()| Verdict::Yes),
        Command::Api { schema: false } => pipe::run(output),
        Command::Chart { html: Some(file), rules, .. } => {
            // Only a page is written over, so that a slip of the name cannot cost a scenario.
            let replace = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html"));
            output.show(&referee.save_text(&referee.chart_page(rules.as_deref().unwrap_or("chart"))?, file, replace)?)
        }
        Command::Chart { part, row, note, rules, html: None } => {
            let number = part.as_ref().and_then(|part| part.parse().ok());
            let mut request = Chart::default();
            request.row = row.or(part.filter(|_| number.is_none()));
            request.note = note.or(number);
            request.rules = rules;
            output.show(&referee.chart(&request)?)
        }
        Command::Supply { situation, picture } => {
            let mut request = Render::default();
            request.supply = true;
            output.show(&situation.illustrate(Asker::InPhase, request, picture.as_deref(), output)?.supply())
        }
        Command::Vassal(command) => crate::vassal::run(command, output),
        Command::Game(command) => game::run(command, output),
        Command::Render(arguments) => render(arguments, output),
        Command::Scenarios { command: None } => output.show(&referee.scenarios()),
        Command::Scenarios { command: Some(ScenariosCommand::Export { name, folder }) } => {
            output.show(&referee.export_scenario(&name, folder)?)
        }
        Command::New { file, from: None } => output.show(&referee.new_scenario(file)?),
        Command::New { file, from: Some(scenario) } => {
            output.show(&referee.save_text(&referee.open(scenario)?.to_toml(), file, false)?)
        }
        Command::Units(command) => files::units(command, output),
        Command::Terrain(command) => files::terrain(command, output),
        Command::Overrun(command) => files::overrun(command, output),
        Command::Map(command) => files::map(command, output),
        Command::Counters(command) => pictures::counters(command, output),
        Command::Validate { file } => {
            let reply = referee.validate(file)?;
            output.warn(&reply.errors);
            output.warn(&reply.warnings);
            output.judge(&reply, if reply.valid { Verdict::Yes } else { Verdict::BadInput })
        }
        Command::Rules(RulesCommand::Show { name, rules }) => {
            let name = name.or(rules).unwrap_or_else(|| "chart".to_owned());
            // A scenario's name asks for the rules that it is played under.
            let in_scenario = |error: Error| referee.open(&name).map(|board| board.rules()).map_err(|_| error);
            output.show(&referee.rules(&name).or_else(in_scenario)?)
        }
        Command::Rules(RulesCommand::New { file }) => output.show(&referee.new_rules(file)?),
    }
}

/// With no command: the help, and at a terminal the offer of the page.
pub fn welcome(output: &Output) -> Result<Verdict, Error> {
    output.print(&help::command(output.words).render_help().to_string())?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Ok(Verdict::Yes);
    }
    // There a double click opens a terminal of its own, which cannot be told from one that was typed in.
    if cfg!(any(windows, target_os = "macos")) {
        return serve::run(serve::ServeArgs::default(), output);
    }
    output.print(&output.words.say(msg!(ServeOffer)))?;
    let mut answer = String::new();
    let accepted = io::stdin().read_line(&mut answer).is_ok_and(|read| read > 0)
        && (answer.trim().is_empty() || read_flag(&answer) == Some(true));
    if accepted { serve::run(serve::ServeArgs::default(), output) } else { Ok(Verdict::Yes) }
}

fn ask(arguments: AskArgs, output: &Output) -> Result<Verdict, Error> {
    let AskArgs { kind, side, class, ma, traits, status, interdicted, conditions } = arguments;
    let mut unit = Ask::new(side, class, ma);
    unit.traits = traits;
    unit.status = status;
    unit.interdicted = interdicted;
    unit.weather = conditions.one_weather(output)?;
    unit.storm = conditions.storm;
    unit.phase = conditions.phase;
    unit.rules = conditions.rules;
    match kind {
        Some(kind) => output.referee().ask(kind, &unit).and_then(|reply| output.judge(&reply, reply.allowed)),
        None => output.show(&output.referee().ask_all(&unit)?),
    }
}

fn render(arguments: RenderArgs, output: &Output) -> Result<Verdict, Error> {
    let RenderArgs { situation, picture, zones, supply, units, path, kind, around, radius } = arguments;
    let mut request = Render::default();
    request.zones = zones;
    request.supply = supply;
    request.around = around;
    request.radius = radius;
    match units.as_deref().map(unit_list) {
        Some(units) if path.is_empty() => request.reach.insert(Reach::new(units)).kind = kind,
        Some(units) => request.check.insert(Check::new(units, path)).kind = kind,
        None => {}
    }
    let referee = output.referee().noting();
    output.show(&referee.save(&situation.open_by(&referee, Asker::InPhase, output)?.render(&request)?, picture)?)
}

fn illustrate(movers: &Movers, request: Render, output: &Output) -> Result<Board, Error> {
    let units = movers.units();
    movers.situation.illustrate(
        units.first().map_or(Asker::InPhase, |id| Asker::Unit(id)),
        request,
        movers.picture.as_deref(),
        output,
    )
}
