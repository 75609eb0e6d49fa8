//! The commands that are each one action of a game.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use ezoc_api::{Action, Kind, Status, Weather};

use crate::values::{key_value, unit_list, word};

#[derive(Debug, Args)]
pub struct Acting {
    pub game: PathBuf,
    #[arg(long, visible_alias = "force", value_name = "TEXT")]
    pub reason: Option<String>,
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
        #[arg(value_name = "HEX", value_delimiter = ',')]
        path: Vec<String>,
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
    Restore {
        #[command(flatten)]
        who: WithUnits,
        hex: Option<String>,
        #[arg(long, default_value_t = 1)]
        steps: u8,
    },
    Join {
        #[command(flatten)]
        acting: Acting,
        #[arg(required = true, value_name = "KEY=VALUE", value_parser = key_value)]
        keys: Vec<(String, String)>,
    },
    Counter {
        #[command(flatten)]
        acting: Acting,
        unit: String,
        #[arg(required = true, value_name = "KEY=VALUE", value_parser = key_value)]
        keys: Vec<(String, String)>,
    },
    Spend {
        #[command(flatten)]
        acting: Acting,
        unit: String,
    },
    Paint {
        #[command(flatten)]
        acting: Acting,
        feature: String,
        #[command(flatten)]
        hexes: Hexes,
        #[arg(long)]
        remove: bool,
    },
    Figure {
        #[command(flatten)]
        acting: Acting,
        #[arg(required = true, value_name = "KEY=VALUE", value_parser = key_value)]
        figures: Vec<(String, String)>,
    },
    Roll {
        #[command(flatten)]
        acting: Acting,
        note: Vec<String>,
        #[arg(long)]
        die: Option<u8>,
    },
    Note {
        #[command(flatten)]
        acting: Acting,
        #[arg(required = true)]
        text: Vec<String>,
    },
}

impl WithUnits {
    fn act(self, action: impl FnOnce(Vec<String>) -> Action) -> (Acting, Action) {
        (self.acting, action(unit_list(&self.units)))
    }
}

impl Act {
    /// Whether it is a move that leaves any overrun for ezoc to roll.
    pub fn leaves_overrun_open(&self) -> bool {
        matches!(self, Self::Move { die: None, result: None, .. })
    }

    pub fn split(self) -> (Acting, Action) {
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
            Self::Retreat { who, path } if path.is_empty() => who.act(|path| Action::retreat([""; 0], path)),
            Self::Retreat { who, path } => who.act(|units| Action::retreat(units, path)),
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
            Self::Restore { who, hex, steps } => who.act(|units| Action::restore(units, steps, hex.as_deref())),
            Self::Join { acting, keys } => (acting, Action::join(keys)),
            Self::Counter { acting, unit, keys } => (acting, Action::counter(unit, keys)),
            Self::Spend { acting, unit } => (acting, Action::spend(unit)),
            Self::Paint { acting, feature, hexes, remove } => (acting, Action::paint(feature, hexes.path, !remove)),
            Self::Figure { acting, figures } => (acting, Action::figures(figures)),
            Self::Roll { acting, note, die } => (acting, Action::roll(die, note.join(" "))),
            Self::Note { acting, text } => (acting, Action::note(text.join(" "))),
        }
    }
}
