//! The `ezoc` command: a thin layer over `ezoc-api`.

mod args;
mod commands;
mod files;
mod game;
mod help;
mod output;
mod pictures;
mod pipe;
mod serve;
mod situation;
mod values;
mod vassal;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let output = output::Output::for_arguments(&arguments);
    let done = help::parse(&arguments, &output).and_then(|cli| {
        cli.command.map_or_else(|| commands::welcome(&output), |command| commands::run(command, &output))
    });
    output.finish(done)
}
