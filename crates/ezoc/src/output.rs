//! Answers on standard output, problems on standard error, and the exit status.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use ezoc_api::{Error, Lang, Problem, Referee};
use ezoc_core::Named;
use ezoc_files::Fault;
use ezoc_words::{Words, msg};
use indicatif::ProgressBar;
use serde::Serialize;

/// How a command that could be run came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes = 0,
    No = 1,
    BadInput = 2,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

pub struct Output {
    pub words: Words,
    pub json: bool,
}

impl Output {
    /// Read ahead of the other arguments, so that errors in those come out as asked.
    pub fn for_arguments(arguments: &[OsString]) -> Self {
        let arguments: Vec<_> = arguments
            .iter()
            .map(|argument| argument.to_string_lossy())
            .take_while(|argument| argument != "--")
            .collect();
        let joined = arguments.iter().find_map(|argument| argument.strip_prefix("--lang="));
        let apart = arguments.windows(2).find(|pair| pair[0] == "--lang").map(|pair| &*pair[1]);
        let asked = joined.or(apart).map(str::to_owned).or_else(sys_locale::get_locale);
        Self {
            words: Words(asked.as_deref().and_then(language).unwrap_or_default()),
            json: arguments.iter().any(|argument| argument == "--json"),
        }
    }

    pub fn referee(&self) -> Referee {
        Referee::default().lang(self.words.0)
    }

    pub fn error(&self, fault: impl Into<Box<Fault>>) -> Error {
        Error::of(fault, self.words)
    }

    /// A reader that has stopped listening, such as `head`, is no error.
    pub fn print(&self, text: &str) -> Result<(), Error> {
        let mut out = io::stdout().lock();
        match writeln!(out, "{text}").and_then(|()| out.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(self.error(msg!(FileFailed { cause: error.to_string() })))
            }
            _ => Ok(()),
        }
    }

    pub fn show(&self, reply: &(impl Serialize + Display)) -> Result<Verdict, Error> {
        self.judge(reply, true)
    }

    pub fn judge(&self, reply: &(impl Serialize + Display), verdict: impl Into<Verdict>) -> Result<Verdict, Error> {
        self.print(&if self.json { serde_json::to_string(reply).unwrap_or_default() } else { reply.to_string() })?;
        Ok(verdict.into())
    }

    pub fn warn(&self, problems: &[Problem]) {
        for problem in problems {
            self.remark(&format!("{problem}\n"));
        }
    }

    pub fn remark(&self, text: &str) {
        // With standard error closed, there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub fn finish(&self, done: Result<Verdict, Error>) -> ExitCode {
        let verdict = done.unwrap_or_else(|error| {
            self.remark(&error.to_string());
            if self.json {
                let _ = self.judge(&error, false);
            }
            Verdict::BadInput
        });
        ExitCode::from(verdict as u8)
    }
}

/// Does some work that tells how many of how many steps are done. At a terminal, a bar shows that.
pub fn with_progress<T>(work: impl FnOnce(&mut dyn FnMut(usize, usize)) -> T) -> T {
    let bar = ProgressBar::no_length();
    let result = work(&mut |done, steps| {
        bar.set_length(steps as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result
}

/// `fr`, `français`, `fr-CA` or `fr_FR.UTF-8`.
pub fn language(text: &str) -> Option<Lang> {
    Lang::parse(text.split(['-', '_', '.']).next()?)
}
