//! `ezoc map find-grid`, `ezoc map trace` and `ezoc counters`: their arguments, and what they do.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use ezoc_api::{Error, FindGrid, Trace};

use crate::output::{Output, Verdict, with_progress};
use crate::values::pair;
use crate::vassal::Source;

#[derive(Debug, Args)]
pub struct FindGridArgs {
    picture: PathBuf,
    #[arg(long, value_name = "FILE")]
    show: Option<PathBuf>,
    #[arg(long, value_name = "HEX=LABEL", value_parser = pair)]
    name: Vec<(String, String)>,
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct TraceArgs {
    map: PathBuf,
    #[arg(long, value_name = "HEX[=FEATURES]", num_args = 1..)]
    check: Vec<String>,
    #[arg(long, value_name = "HEX", num_args = 1..)]
    look: Vec<String>,
    #[arg(long)]
    save: bool,
    #[arg(long)]
    accept: bool,
    #[arg(long, value_name = "MAP")]
    like: Vec<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum CountersCommand {
    Read {
        #[arg(required = true, value_name = "PICTURE")]
        pictures: Vec<PathBuf>,
    },
    Accept {
        #[command(flatten)]
        source: Source,
    },
}

pub fn find_grid(arguments: FindGridArgs, output: &Output) -> Result<Verdict, Error> {
    let mut request = FindGrid::default();
    request.names = arguments.name;
    request.show = arguments.show;
    request.out = arguments.out;
    output.show(&output.referee().find_grid(arguments.picture, &request)?)
}

pub fn trace(arguments: TraceArgs, output: &Output) -> Result<Verdict, Error> {
    let mut request = Trace::default();
    request.check = arguments.check;
    request.look = arguments.look;
    request.save = arguments.save;
    request.accept = arguments.accept;
    request.like = arguments.like;
    let reply = output.referee().tracer().trace(arguments.map, &request)?;
    output.warn(&reply.warnings);
    output.show(&reply)
}

pub fn counters(command: CountersCommand, output: &Output) -> Result<Verdict, Error> {
    match command {
        CountersCommand::Read { pictures } => {
            let reply = with_progress(|progress| output.referee().read_counters(&pictures, progress))?;
            output.warn(&reply.warnings);
            output.show(&reply)
        }
        CountersCommand::Accept { source } => output.show(&source.open(output)?.accept_counters()?),
    }
}
