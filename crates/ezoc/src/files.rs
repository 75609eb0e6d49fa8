//! The commands that turn one kind of file into another.

use std::fmt::Display;
use std::path::PathBuf;

use ezoc_api::{Error, Problem};
use serde::Serialize;

use crate::args::{MapCommand, TableCommand, UnitsCommand};
use crate::output::{Output, Verdict, with_progress};
use crate::pictures;

pub fn units(command: UnitsCommand, output: &Output) -> Result<Verdict, Error> {
    match command {
        UnitsCommand::Import { file, out, encoding } => {
            let reply = match encoding {
                Some(encoding) => output.referee().import_units_encoded(file, &encoding)?,
                None => output.referee().import_units(file)?,
            };
            deliver(&reply, &reply.warnings, out, output)
        }
        UnitsCommand::Export { scenario, target } => {
            output.show(&output.referee().open(scenario)?.export_units(target.path())?)
        }
    }
}

pub fn terrain(command: TableCommand, output: &Output) -> Result<Verdict, Error> {
    match command {
        TableCommand::Import { file, out, rules } => output
            .referee()
            .import_terrain(file, &rules)
            .and_then(|reply| deliver(&reply, &reply.warnings, out, output)),
        TableCommand::Export { target, rules } => output.show(&output.referee().export_terrain(&rules, target.path())?),
    }
}

pub fn overrun(command: TableCommand, output: &Output) -> Result<Verdict, Error> {
    let referee = output.referee();
    match command {
        TableCommand::Import { file, out, rules } => {
            let reply = referee.import_overrun(file, &rules)?;
            deliver(&reply, &reply.warnings, out, output)
        }
        TableCommand::Export { target, rules } => output.show(&referee.export_overrun(&rules, target.path())?),
    }
}

/// Prints what was imported, or writes it to a new file.
fn deliver(
    reply: &(impl Serialize + Display),
    warnings: &[Problem],
    out: Option<PathBuf>,
    output: &Output,
) -> Result<Verdict, Error> {
    output.warn(warnings);
    match out {
        Some(file) => output.show(&output.referee().save_text(&reply.to_string(), file, false)?),
        None => output.show(reply),
    }
}

pub fn map(command: MapCommand, output: &Output) -> Result<Verdict, Error> {
    match command {
        MapCommand::FindGrid(arguments) => pictures::find_grid(arguments, output),
        MapCommand::Trace(arguments) => pictures::trace(arguments, output),
        MapCommand::Build { recipe, out, data, replace } => {
            let referee = output.referee().noting();
            let text = with_progress(|progress| referee.build_map(&recipe, data.as_deref(), progress))?;
            output.show(&referee.save_text(&text, out.unwrap_or_else(|| recipe.with_extension("map.toml")), replace)?)
        }
    }
}
