//! Opens the scenario that a command is about, with whatever its flags change in it.

use std::path::Path;

use ezoc_api::{Board, Error, Render, Side, Suppose, Weather};
use ezoc_files::msg;

use crate::args::{Conditions, Situation};
use crate::output::Output;

/// Whose question it is, and so who the enemy is.
#[derive(Clone, Copy)]
pub enum Asker<'a> {
    InPhase,
    Side(Side),
    Unit(&'a str),
}

impl Conditions {
    pub fn one_weather(&self, output: &Output) -> Result<Option<Weather>, Error> {
        if self.weather.len() > 1 {
            Err(output.error(msg!("usage-one-weather")))
        } else {
            Ok(self.weather.first().copied())
        }
    }
}

impl Situation {
    pub fn open(&self, asker: Asker<'_>, output: &Output) -> Result<Board, Error> {
        let (referee, file, conditions) = (output.referee(), &self.scenario, &self.conditions);
        let board = match (self.module.as_ref().map(|module| referee.module(module)).transpose()?, self.at) {
            (None, None) => referee.open(file),
            (None, Some(action)) => referee.open_at(file, action),
            (Some(module), None) => module.open(file),
            (Some(module), Some(step)) => module.open_at(file, step),
        }?;
        output.warn(board.warnings());
        let mut changes = Suppose::default();
        (changes.weather, changes.phase, changes.rules) =
            (conditions.one_weather(output)?, conditions.phase, conditions.rules.clone());
        (changes.storm, changes.lingering_mud) = (conditions.storm.then_some(true), self.lingering_mud.then_some(true));
        (changes.without, changes.place) = (self.without.clone(), self.place.iter().cloned().collect());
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
        let mut board = self.open(asker, output)?;
        file.map(|file| output.referee().save(&board.render(&request)?, file)).transpose()?;
        Ok(board)
    }
}
