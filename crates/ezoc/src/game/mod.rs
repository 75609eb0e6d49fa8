//! `ezoc game`: its arguments, and what they do.

mod acts;
mod overrun;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Subcommand;
use ezoc_api::{Error, Game, Side};

use self::acts::{Act, Acting};
use crate::output::{Output, Verdict};
use crate::situation::{Asker, Situation};
use crate::values::word;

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
        #[arg(long, value_name = "NUMBER|FILE")]
        since: Option<PathBuf>,
    },
    Verify {
        game: PathBuf,
        #[arg(long, value_name = "FILE")]
        since: Option<PathBuf>,
        #[arg(long, value_name = "SIDE", value_parser = word::<Side>)]
        sender: Option<Side>,
    },
    Take {
        game: PathBuf,
        file: PathBuf,
    },
    #[command(flatten)]
    Act(Act),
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
        GameCommand::Log { game, since } => {
            let known = match since {
                Some(since) if let Ok(action) = since.to_string_lossy().parse() => action,
                Some(earlier) => open(earlier)?.show().actions,
                None => 0,
            };
            output.show(&open(game)?.log_since(known)?)
        }
        GameCommand::Verify { game, since, sender } => {
            let reply = output.referee().verify_sent(game, since.as_deref(), sender)?;
            output.warn(&reply.warnings);
            output.judge(&reply, reply.legal)
        }
        GameCommand::Take { game, file } => {
            let mut game = open(game)?;
            let changes = game.changes_in(file)?;
            output.warn(&changes.warnings);
            let reply = game.act(&changes.action)?;
            output.judge(&reply, reply.legal)
        }
        GameCommand::Act(act) => {
            // A script is asked nothing.
            let asks =
                act.leaves_overrun_open() && !output.json && io::stdin().is_terminal() && io::stdout().is_terminal();
            let (Acting { game, reason }, mut action) = act.split();
            if let Some(reason) = reason {
                action = action.reason(reason);
            }
            let mut game = open(game)?;
            if asks {
                return overrun::play(&mut game, action, &mut io::stdin().lines().map_while(Result::ok), output);
            }
            let reply = game.act(&action)?;
            output.judge(&reply, reply.legal)
        }
    }
}
