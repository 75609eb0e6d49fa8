//! `ezoc vassal`: its arguments, and what they do.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use ezoc_api::vassal::{Audit, Module, SetUp};
use ezoc_api::{Error, Phase, Weather};
use ezoc_core::Named;
use ezoc_files::BUILT_IN_RULES;
use ezoc_words::{Arg, Message, msg};

use crate::output::{Output, Verdict, with_progress};
use crate::values::{BadValue, word};

#[derive(Debug, Args)]
pub struct Source {
    module: PathBuf,
    #[arg(long = "folder", value_name = "FOLDER")]
    set_up: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum VassalCommand {
    Positions {
        module: PathBuf,
        #[arg(value_name = "FILE")]
        log: PathBuf,
    },
    Log {
        module: PathBuf,
        log: PathBuf,
        #[arg(value_name = "PREVIOUS")]
        previous: Option<PathBuf>,
        #[arg(long = "previous", alias = "since", value_name = "FILE", conflicts_with = "previous")]
        previous_flag: Option<PathBuf>,
    },
    Init {
        #[command(flatten)]
        source: Source,
        save: Option<PathBuf>,
        #[arg(long)]
        edition: Option<String>,
        #[arg(long)]
        map: Option<String>,
    },
    Share {
        #[command(flatten)]
        source: Source,
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    Join {
        #[command(flatten)]
        source: Source,
        #[arg(value_name = "FILE")]
        shared: PathBuf,
    },
    Audit {
        #[command(flatten)]
        source: Source,
        log: PathBuf,
        #[arg(long, value_name = "[STEP=]PHASE", value_delimiter = ',', value_parser = from_step::<Phase>)]
        phase: Vec<(usize, Phase)>,
        #[arg(long, value_name = "[STEP=]WEATHER", value_delimiter = ',', value_parser = from_step::<Weather>)]
        weather: Vec<(usize, Weather)>,
        #[arg(long)]
        storm: bool,
        #[arg(long)]
        lingering_mud: bool,
        #[arg(long)]
        confirm: bool,
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
        #[arg(long, value_name = "FILE")]
        annotate: Option<PathBuf>,
    },
}

/// `12=mud`, or `mud` from the first step.
fn from_step<T: Named>(text: &str) -> Result<(usize, T), BadValue> {
    let (step, value) = text.split_once('=').unwrap_or(("1", text));
    let step = step.trim().parse().map_err(|_| BadValue(msg!(WantNumber { found: Arg::quoted(step) }).into()))?;
    Ok((step, word(value)?))
}

impl Source {
    pub fn open(self, output: &Output) -> Result<Module, Error> {
        let module = output.referee().module(self.module)?;
        Ok(match self.set_up {
            Some(folder) => module.folder(folder),
            None => module,
        })
    }
}

/// At a terminal, asks which edition the player owns.
fn ask_edition(output: &Output) -> Result<Option<String>, Error> {
    if output.json || !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Ok(None);
    }
    output.print(&output.words.say(msg!(SetUpAsk)))?;
    for (number, (name, _)) in (1..).zip(BUILT_IN_RULES) {
        output.print(&format!(
            "  {number}. {}",
            output.words.find(&Message::named("edition", name)).unwrap_or_default()
        ))?;
    }
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let numbered = answer.trim().parse::<usize>().ok().and_then(|number| BUILT_IN_RULES.get(number.checked_sub(1)?));
    Ok(Some(numbered.map_or(answer.trim(), |(name, _)| name).to_owned()).filter(|name| !name.is_empty()))
}

pub fn run(command: VassalCommand, output: &Output) -> Result<Verdict, Error> {
    match command {
        VassalCommand::Positions { module, log } => {
            let reply = output.referee().module(module)?.positions(log)?;
            output.warn(&reply.warnings);
            output.show(&reply)
        }
        VassalCommand::Log { module, log, previous, previous_flag } => {
            let reply = output.referee().module(module)?.digest(log, previous.or(previous_flag).as_deref())?;
            output.warn(&reply.warnings);
            output.show(&reply)
        }
        VassalCommand::Init { source, save, edition, map } => {
            let mut module = source.open(output)?;
            let mut request = SetUp::default();
            let edition = if edition.is_some() || module.is_set_up() { edition } else { ask_edition(output)? };
            request.save = save;
            request.edition = edition;
            request.map = map;
            let reply = with_progress(|progress| module.set_up_with_progress(&request, progress))?;
            output.warn(&reply.warnings);
            output.show(&reply)
        }
        VassalCommand::Share { source, out } => output.show(&source.open(output)?.share(out.as_deref())?),
        VassalCommand::Join { source, shared } => output.show(&source.open(output)?.join(shared)?),
        VassalCommand::Audit { source, log, phase, weather, storm, lingering_mud, confirm, html, annotate } => {
            let mut request = Audit::default();
            request.phases = phase.into_iter().collect();
            request.weather = weather.into_iter().collect();
            request.storm = storm;
            request.lingering_mud = lingering_mud;
            request.confirm = confirm;
            request.html = html;
            request.annotate = annotate;
            let reply = source.open(output)?.audit(log, &request)?;
            output.warn(&reply.warnings);
            output.judge(&reply, reply.legal)
        }
    }
}
