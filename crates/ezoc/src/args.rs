//! The shape of the command line. Its help is in the message files.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use ezoc_api::{Class, Kind, Lang, Side, Status, Trait};

use crate::game::GameCommand;
use crate::pictures::{CountersCommand, FindGridArgs, TraceArgs};
use crate::serve::ServeArgs;
use crate::situation::{Conditions, Situation};
use crate::values::{allowance, lang, unit_list, word};

#[derive(Debug, Parser)]
#[command(name = "ezoc", bin_name = "ezoc", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, global = true, display_order = 900)]
    json: bool,
    #[arg(long, global = true, display_order = 901, value_parser = lang)]
    lang: Option<Lang>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Serve(ServeArgs),
    Ask(AskArgs),
    Reach {
        #[command(flatten)]
        movers: Movers,
    },
    Check {
        #[command(flatten)]
        movers: Movers,
        #[arg(required = true, value_name = "HEX", value_delimiter = ',')]
        path: Vec<String>,
    },
    Why {
        #[command(flatten)]
        movers: Movers,
        hex: String,
    },
    Zoc {
        #[command(flatten)]
        situation: Situation,
        #[arg(long, alias = "camp", value_parser = word::<Side>)]
        side: Side,
    },
    Threat {
        #[command(flatten)]
        situation: Situation,
        hex: Option<String>,
        #[arg(long = "hex", value_name = "HEX", conflicts_with = "hex")]
        hex_flag: Option<String>,
        #[arg(long, alias = "camp", value_parser = word::<Side>)]
        side: Option<Side>,
        #[arg(long)]
        turn: bool,
        #[command(flatten)]
        ways: Ways,
    },
    Route {
        #[command(flatten)]
        situation: Situation,
        unit: String,
        hex: String,
        #[command(flatten)]
        ways: Ways,
    },
    Chart {
        #[arg(value_name = "ROW|NOTE")]
        part: Option<String>,
        #[arg(long, conflicts_with = "part")]
        row: Option<String>,
        #[arg(long, conflicts_with = "part")]
        note: Option<u8>,
        #[arg(long, value_name = "FILE", conflicts_with_all = ["part", "row", "note"])]
        html: Option<PathBuf>,
        #[arg(long)]
        rules: Option<String>,
    },
    Supply {
        #[command(flatten)]
        situation: Situation,
        #[arg(long = "out", value_name = "FILE")]
        picture: Option<PathBuf>,
    },
    #[command(subcommand)]
    Game(GameCommand),
    #[command(subcommand)]
    Vassal(crate::vassal::VassalCommand),
    Render(RenderArgs),
    Scenarios {
        #[command(subcommand)]
        command: Option<ScenariosCommand>,
    },
    New {
        #[arg(default_value = "scenario.toml")]
        file: PathBuf,
        #[arg(long, value_name = "SCENARIO")]
        from: Option<PathBuf>,
    },
    Validate {
        file: PathBuf,
    },
    #[command(subcommand)]
    Rules(RulesCommand),
    #[command(subcommand)]
    Units(UnitsCommand),
    #[command(subcommand)]
    Terrain(TableCommand),
    #[command(subcommand)]
    Overrun(TableCommand),
    #[command(subcommand)]
    Map(MapCommand),
    #[command(subcommand)]
    Counters(CountersCommand),
    Api {
        #[arg(long)]
        schema: bool,
    },
    Schema {
        #[arg(value_parser = word::<ezoc_files::FileFormat>)]
        format: ezoc_files::FileFormat,
    },
    Completions {
        shell: clap_complete::Shell,
    },
    Man,
}

#[derive(Debug, Subcommand)]
pub enum ScenariosCommand {
    Export {
        name: String,
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
}

#[derive(Debug, Subcommand)]
pub enum UnitsCommand {
    Import {
        file: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[arg(long, value_name = "NAME")]
        encoding: Option<String>,
    },
    Export {
        scenario: PathBuf,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(Debug, Subcommand)]
pub enum TableCommand {
    Import {
        file: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[arg(long, default_value = "chart")]
        rules: String,
    },
    Export {
        #[command(flatten)]
        target: Target,
        #[arg(long, default_value = "chart")]
        rules: String,
    },
}

/// A spreadsheet to write, given with `--out` or without.
#[derive(Debug, Args)]
#[group(required = true, multiple = false)]
pub struct Target {
    #[arg(value_name = "FILE")]
    sheet: Option<PathBuf>,
    #[arg(long = "out", value_name = "FILE")]
    sheet_flag: Option<PathBuf>,
}

impl Target {
    pub fn path(self) -> PathBuf {
        self.sheet.or(self.sheet_flag).unwrap_or_default()
    }
}

#[derive(Debug, Subcommand)]
pub enum MapCommand {
    FindGrid(FindGridArgs),
    Trace(TraceArgs),
    Build {
        recipe: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[arg(long, value_name = "FOLDER")]
        data: Option<PathBuf>,
        #[arg(long)]
        replace: bool,
    },
}

#[derive(Debug, Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub situation: Situation,
    #[arg(long = "out", value_name = "FILE")]
    pub picture: PathBuf,
    #[arg(long, value_name = "SIDE", num_args = 0..=1, value_delimiter = ',', default_missing_value = "axis,soviet", value_parser = word::<Side>)]
    pub zones: Vec<Side>,
    #[arg(long)]
    pub supply: bool,
    #[arg(long = "reach", alias = "unit", value_name = "UNIT[,UNIT…]")]
    pub units: Option<String>,
    #[arg(long, value_name = "HEX", num_args = 1.., value_delimiter = ',', requires = "units")]
    pub path: Vec<String>,
    #[arg(long, value_parser = word::<Kind>, requires = "units")]
    pub kind: Option<Kind>,
    #[arg(long, value_name = "HEX|UNIT")]
    pub around: Option<String>,
    #[arg(long)]
    pub radius: Option<u32>,
}

#[derive(Debug, Subcommand)]
pub enum RulesCommand {
    Show {
        #[arg(value_name = "RULES")]
        name: Option<String>,
        #[arg(long, conflicts_with = "name")]
        rules: Option<String>,
    },
    New {
        #[arg(default_value = "house-rules.toml")]
        file: PathBuf,
    },
}

#[derive(Debug, Args)]
pub struct AskArgs {
    #[arg(value_parser = word::<Kind>)]
    pub kind: Option<Kind>,
    #[arg(long, alias = "camp", value_parser = word::<Side>)]
    pub side: Side,
    #[arg(long, alias = "classe", value_parser = word::<Class>)]
    pub class: Class,
    #[arg(long, alias = "am", allow_negative_numbers = true, value_parser = allowance)]
    pub ma: u16,
    #[arg(long = "trait", value_name = "TRAIT", value_delimiter = ',', value_parser = word::<Trait>)]
    pub traits: Vec<Trait>,
    #[arg(long, value_delimiter = ',', value_parser = word::<Status>)]
    pub status: Vec<Status>,
    #[arg(long)]
    pub interdicted: bool,
    #[command(flatten)]
    pub conditions: Conditions,
}

#[derive(Debug, Args)]
pub struct Movers {
    #[command(flatten)]
    pub situation: Situation,
    #[arg(value_name = "UNIT[,UNIT…]")]
    units: String,
    #[arg(long, value_parser = word::<Kind>)]
    pub kind: Option<Kind>,
    #[arg(long = "out", value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Ways {
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',', value_parser = word::<Kind>)]
    pub kinds: Vec<Kind>,
    #[arg(long = "out", value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

impl Movers {
    pub fn units(&self) -> Vec<String> {
        unit_list(&self.units)
    }
}
