//! `ezoc game`: its arguments, and what they do.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use ezoc_api::{Action, Error, Game, Kind, Status, Weather};

use crate::output::{Output, Verdict};
use crate::situation::{Asker, Situation};
use crate::values::{unit_list, word};

#[derive(Debug, Subcommand)]
pub enum GameCommand {
    New {
        #[command(flatten)]
        situation: Situation,
        game: PathBuf,
    },
    Show {
        game: PathBuf,
    },
    Log {
        game: PathBuf,
    },
    Verify {
        game: PathBuf,
        #[arg(long, value_name = "FILE")]
        since: Option<PathBuf>,
    },
    #[command(flatten)]
    Act(Act),
}

#[derive(Debug, Args)]
pub struct Acting {
    game: PathBuf,
    #[arg(long, visible_alias = "force", value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(Debug, Args)]
pub struct WithUnits {
    #[command(flatten)]
    acting: Acting,
    #[arg(value_name = "UNIT[,UNIT…]")]
    units: String,
}

#[derive(Debug, Args)]
pub struct Hexes {
    #[arg(required = true, value_name = "HEX", value_delimiter = ',')]
    path: Vec<String>,
}

#[derive(Debug, Subcommand)]
pub enum Act {
    Move {
        #[command(flatten)]
        who: WithUnits,
        #[command(flatten)]
        hexes: Hexes,
        #[arg(long, value_parser = word::<Kind>)]
        kind: Option<Kind>,
        #[arg(long)]
        die: Option<u8>,
        #[arg(long)]
        result: Option<String>,
        #[arg(long, value_name = "UNIT", value_delimiter = ',')]
        losses: Vec<String>,
    },
    Next(Acting),
    Undo(Acting),
    Retreat {
        #[command(flatten)]
        who: WithUnits,
        #[command(flatten)]
        hexes: Hexes,
    },
    Attack {
        #[command(flatten)]
        acting: Acting,
        #[command(flatten)]
        hexes: Hexes,
        #[arg(long)]
        remove: bool,
    },
    Activate(WithUnits),
    Lose {
        #[command(flatten)]
        who: WithUnits,
        #[arg(default_value_t = 1)]
        steps: u8,
    },
    Eliminate(WithUnits),
    Advance {
        #[command(flatten)]
        who: WithUnits,
        #[command(flatten)]
        hexes: Hexes,
    },
    Mark {
        #[command(flatten)]
        acting: Acting,
        marker: String,
        #[command(flatten)]
        hexes: Hexes,
        #[arg(long)]
        remove: bool,
    },
    Interdict {
        #[command(flatten)]
        acting: Acting,
        hex: String,
        level: u8,
    },
    Status {
        #[command(flatten)]
        who: WithUnits,
        #[arg(value_parser = word::<Status>)]
        status: Status,
        #[arg(long)]
        remove: bool,
    },
    Place {
        #[command(flatten)]
        who: WithUnits,
        hex: Option<String>,
    },
    Weather {
        #[command(flatten)]
        acting: Acting,
        #[arg(value_parser = word::<Weather>)]
        weather: Weather,
        #[arg(long)]
        storm: bool,
        #[arg(long)]
        now: bool,
    },
}

impl WithUnits {
    fn act(self, action: impl FnOnce(Vec<String>) -> Action) -> (Acting, Action) {
        (self.acting, action(unit_list(&self.units)))
    }
}

impl Act {
    fn split(self) -> (Acting, Action) {
        match self {
            Self::Move { who, hexes, kind, die, result, losses } => who.act(|units| {
                let mut action = Action::travel(units, hexes.path).losses(losses);
                if let Some(kind) = kind {
                    action = action.kind(kind);
                }
                if let Some(die) = die {
                    action = action.die(die);
                }
                if let Some(result) = result {
                    action = action.result(result);
                }
                action
            }),
            Self::Next(acting) => (acting, Action::next()),
            Self::Undo(acting) => (acting, Action::undo()),
            Self::Retreat { who, hexes } => who.act(|units| Action::retreat(units, hexes.path)),
            Self::Attack { acting, hexes, remove } => (acting, Action::mark("defender", hexes.path, !remove)),
            Self::Activate(who) => who.act(Action::activate),
            Self::Lose { who, steps } => who.act(|units| Action::lose(units, Some(steps))),
            Self::Eliminate(who) => who.act(|units| Action::lose(units, None)),
            Self::Advance { who, hexes } => who.act(|units| Action::advance(units, hexes.path)),
            Self::Mark { acting, marker, hexes, remove } => (acting, Action::mark(marker, hexes.path, !remove)),
            Self::Interdict { acting, hex, level } => (acting, Action::interdict(hex, level)),
            Self::Status { who, status, remove } => who.act(|units| Action::status(units, status, !remove)),
            Self::Place { who, hex } => who.act(|units| Action::place(units, hex.as_deref())),
            Self::Weather { acting, weather, storm, now: false } => (acting, Action::weather(weather, storm)),
            Self::Weather { acting, weather, storm, now: true } => (acting, Action::weather_now(weather, storm)),
        }
    }
}

pub fn run(command: GameCommand, output: &Output) -> Result<Verdict, Error> {
    let open = |file: PathBuf| -> Result<Game, Error> {
        let mut game = output.referee().open_game(file)?;
        output.warn(game.board().warnings());
        Ok(game)
    };
    match command {
        GameCommand::New { situation, game } => {
            output.show(&output.referee().new_game(&situation.open(Asker::InPhase, output)?, game)?.show())
        }
        GameCommand::Show { game } => output.show(&open(game)?.show()),
        GameCommand::Log { game } => output.show(&open(game)?.log()),
        GameCommand::Verify { game, since } => {
            let reply = output.referee().verify(game, since.as_deref())?;
            output.warn(&reply.warnings);
            output.judge(&reply, reply.legal)
        }
        GameCommand::Act(act) => {
            let (Acting { game, reason }, mut action) = act.split();
            if let Some(reason) = reason {
                action = action.reason(reason);
            }
            let reply = open(game)?.act(&action)?;
            output.judge(&reply, reply.legal)
        }
    }
}
