//! Help and usage errors, in the user's language. The help texts live in the message files.

use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, CommandFactory, FromArgMatches};
use ezoc_api::Error;
use ezoc_files::Fault;
use ezoc_words::{Arg, Message, Words, msg};

use crate::args::Cli;
use crate::output::Output;
use crate::values::BadValue;

/// The command line, or an error. For `--help` and `--version`, it prints and ends the process.
pub fn parse(arguments: &[OsString], output: &Output) -> Result<Cli, Error> {
    let read =
        |command: Command| command.try_get_matches_from(arguments).and_then(|matches| Cli::from_arg_matches(&matches));
    // Filling in the help takes longer than most answers do, so it waits until it is needed.
    read(Cli::command()).or_else(|_| read(command(output.words))).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            error.exit()
        }
        _ => output.error(usage_fault(&error)),
    })
}

/// The whole command line, with its help.
pub fn command(words: Words) -> Command {
    let mut command = Cli::command().after_help(words.say(msg!(HelpFooter)));
    command.build();
    describe(command, "command", words)
}

pub fn completions(shell: clap_complete::Shell, words: Words) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(words), "ezoc", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One man page, with a section for each command.
pub fn manual(words: Words) -> String {
    fn sections(command: &Command, page: &mut Vec<u8>) -> std::io::Result<()> {
        for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help") {
            let man = clap_mangen::Man::new(inner.clone());
            let mut body = Vec::new();
            man.render_description_section(&mut body)?;
            man.render_synopsis_section(&mut body)?;
            man.render_options_section(&mut body)?;
            let body = String::from_utf8_lossy(&body);
            // Each part comes with a preamble and a heading, which the page needs only once.
            let lines = body.lines().filter(|line| !line.contains(".ds Aq"));
            let lines = lines.map(|line| if line.starts_with(".SH") { ".PP" } else { line });
            writeln!(
                page,
                ".SH \"{}\"\n{}",
                inner.get_bin_name().unwrap_or_default(),
                lines.collect::<Vec<_>>().join("\n")
            )?;
            sections(inner, page)?;
        }
        Ok(())
    }
    let command = command(words);
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(command.clone());
    // Writing to memory cannot fail.
    let _ = man
        .render_title(&mut page)
        .and(man.render_name_section(&mut page))
        .and(man.render_synopsis_section(&mut page))
        .and(man.render_extra_section(&mut page))
        .and(sections(&command, &mut page));
    String::from_utf8_lossy(&page).into_owned()
}

fn describe(command: Command, path: &str, words: Words) -> Command {
    let text = |id: String| words.find(&Message::by_id(id));
    let [usage, commands, arguments, options] =
        ["usage", "commands", "arguments", "options"].map(|part| text(format!("help-{part}")).unwrap_or_default());
    let command = match text(path.to_owned())
        .or_else(|| text("command-help".to_owned()).filter(|_| command.get_name() == "help"))
    {
        Some(about) => command.about(about),
        None => command,
    };
    command
        .help_template(format!("{{about}}\n\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(commands)
        .mut_args(|argument| {
            let id = argument.get_id().as_str().replace('_', "-");
            let heading = if argument.is_positional() { &arguments } else { &options };
            let help = text(format!("{path}--{id}")).or_else(|| text(format!("argument-{id}")));
            let default = argument.get_default_values().first().filter(|_| argument.get_action().takes_values());
            let default = default.map(|value| words.say(msg!(HelpDefault { value: &*value.to_string_lossy() })));
            let help = Vec::from_iter(help.into_iter().chain(default)).join(" ");
            let takes_values = argument.get_action().takes_values();
            // Under a heading of ours, clap would sort positional arguments by name.
            let argument = match argument.get_index() {
                Some(place) => argument.display_order(place),
                None => argument,
            };
            argument.help_heading(heading).help(help).hide_default_value(takes_values)
        })
        .mut_subcommands(|inner| {
            let path = format!("{path}-{}", inner.get_name());
            describe(inner, &path, words)
        })
}

fn usage_fault(error: &clap::Error) -> Fault {
    let context = |kind: ContextKind| error.get(kind).map(ToString::to_string);
    let argument = || {
        Arg::quoted(
            &context(ContextKind::InvalidArg).or_else(|| context(ContextKind::InvalidSubcommand)).unwrap_or_default(),
        )
    };
    if let Some(BadValue(fault)) = std::error::Error::source(error).and_then(|cause| cause.downcast_ref()) {
        return Fault::clone(fault).at(ezoc_files::Place::File(context(ContextKind::InvalidArg).unwrap_or_default()));
    }
    let message = match (error.kind(), context(ContextKind::InvalidValue).filter(|value| !value.is_empty())) {
        (ErrorKind::UnknownArgument, _) => msg!(UsageUnknown { argument: argument() }),
        (ErrorKind::InvalidSubcommand, _) => msg!(UsageNoCommand { argument: argument() }),
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(value)) => {
            msg!(UsageValue { argument: argument(), found: Arg::quoted(&value) })
        }
        (ErrorKind::MissingRequiredArgument | ErrorKind::InvalidValue, _) => {
            msg!(UsageMissing { argument: argument() })
        }
        (ErrorKind::ArgumentConflict, _) => {
            msg!(UsageConflict { argument: argument(), other: context(ContextKind::PriorArg).unwrap_or_default() })
        }
        (kind, _) => msg!(FileFailed { cause: kind.to_string() }),
    };
    let near = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].into_iter().find_map(context);
    let usage = context(ContextKind::Usage)
        .map(|usage| msg!(HintUsage { usage: usage.trim_start_matches("Usage: ").lines().next().unwrap_or_default() }));
    Fault::from(message).hint(near.map(|word| msg!(HintDidYouMean { word })).or(usage))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ezoc_api::Lang;

    #[test]
    fn every_command_and_argument_has_help_in_both_languages() {
        fn bare(command: &Command) -> Vec<String> {
            let name = command.get_name();
            let arguments = command
                .get_arguments()
                .filter(|argument| argument.get_help().is_none_or(|help| help.to_string().is_empty()));
            let own = arguments
                .map(|argument| format!("{name} {}", argument.get_id()))
                .chain(command.get_about().is_none().then(|| name.to_owned()));
            own.chain(command.get_subcommands().filter(|inner| inner.get_name() != "help").flat_map(bare)).collect()
        }
        for &lang in <Lang as ezoc_core::Named>::ALL {
            assert_eq!(bare(&command(Words(lang))), Vec::<String>::new());
        }
    }
}
