//! Opens the scenario that a command is about, with whatever its flags change in it.

use std::path::{Path, PathBuf};

use clap::Args;
use ezoc_api::{Board, Error, Phase, Referee, Render, Side, Suppose, Weather};
use ezoc_words::msg;

use crate::output::Output;
use crate::values::{pair, word};

/// Whose question it is, and so who the enemy is.
#[derive(Clone, Copy)]
pub enum Asker<'a> {
    InPhase,
    Side(Side),
    Unit(&'a str),
}

#[derive(Debug, Args)]
pub struct Conditions {
    // Only a route takes more than one.
    #[arg(long, aliases = ["meteo", "météo"], value_delimiter = ',', value_parser = word::<Weather>)]
    pub weather: Vec<Weather>,
    #[arg(long)]
    pub storm: bool,
    #[arg(long, value_parser = word::<Phase>)]
    pub phase: Option<Phase>,
    #[arg(long)]
    pub rules: Option<String>,
}

#[derive(Debug, Args)]
pub struct Situation {
    pub scenario: PathBuf,
    #[command(flatten)]
    pub conditions: Conditions,
    #[arg(long, value_name = "MODULE|FOLDER")]
    pub module: Option<PathBuf>,
    #[arg(long, value_name = "ACTION")]
    pub at: Option<usize>,
    #[arg(long)]
    pub lingering_mud: bool,
    #[arg(long, value_name = "UNIT", value_delimiter = ',')]
    pub without: Vec<String>,
    #[arg(long)]
    pub no_enemy: bool,
    #[arg(long, value_name = "UNIT=HEX", value_parser = pair)]
    pub place: Vec<(String, String)>,
}

impl Conditions {
    pub fn one_weather(&self, output: &Output) -> Result<Option<Weather>, Error> {
        if self.weather.len() > 1 {
            Err(output.error(msg!(UsageOneWeather)))
        } else {
            Ok(self.weather.first().copied())
        }
    }
}

impl Situation {
    pub fn open(&self, asker: Asker<'_>, output: &Output) -> Result<Board, Error> {
        self.open_by(&output.referee(), asker, output)
    }

    pub fn open_by(&self, referee: &Referee, asker: Asker<'_>, output: &Output) -> Result<Board, Error> {
        let file = &self.scenario;
        let conditions = &self.conditions;
        let board = match (self.module.as_ref().map(|module| referee.module(module)).transpose()?, self.at) {
            (None, None) => referee.open(file),
            (None, Some(action)) => referee.open_at(file, action),
            (Some(module), None) => module.open(file),
            (Some(module), Some(step)) => module.open_at(file, step),
        }?;
        output.warn(board.warnings());
        let mut changes = Suppose::default();
        changes.weather = conditions.one_weather(output)?;
        changes.phase = conditions.phase;
        changes.rules = conditions.rules.clone();
        changes.storm = conditions.storm.then_some(true);
        changes.lingering_mud = self.lingering_mud.then_some(true);
        changes.without = self.without.clone();
        changes.place = self.place.iter().cloned().collect();
        if self.no_enemy {
            let own = match asker {
                Asker::Side(side) => side,
                Asker::Unit(id) => board.unit_info(id)?.side,
                Asker::InPhase => conditions.phase.unwrap_or(board.phase()).side(),
            };
            changes.without_side = Some(own.enemy());
        }
        board.suppose(&changes)
    }

    /// Opens the scenario, and draws the question if a picture is asked for.
    pub fn illustrate(
        &self,
        asker: Asker<'_>,
        request: Render,
        file: Option<&Path>,
        output: &Output,
    ) -> Result<Board, Error> {
        let Some(file) = file else { return self.open(asker, output) };
        let referee = output.referee().noting();
        let mut board = self.open_by(&referee, asker, output)?;
        referee.save(&board.render(&request)?, file)?;
        Ok(board)
    }
}
