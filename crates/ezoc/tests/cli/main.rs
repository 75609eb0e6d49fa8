//! The `ezoc` binary, run as a user would run it.

mod bad_input;
mod campaign;
mod docs;
mod games;
#[cfg(target_os = "linux")]
mod little_memory;
mod maps;
mod promises;
mod questions;
mod records;
mod sharing;
mod shell;
mod spreadsheets;
mod unit_lists;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Words are split at spaces, except between double quotes.
    fn command(&self, line: &str) -> Command {
        let words = line
            .split('"')
            .enumerate()
            .flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        let mut command = Command::new(env!("CARGO_BIN_EXE_ezoc"));
        command.args(words).current_dir(self.0.path()).env_remove("LANGUAGE").env("LC_ALL", "en_US.UTF-8");
        command
    }

    fn run(&self, line: &str) -> Ran {
        let done = self.command(line).output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: done.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.status, status, "{line}\n{}{}", ran.out, ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    /// The command must exit 2, with each of `parts` in its message.
    #[track_caller]
    fn refuses(&self, line: &str, parts: &[&str]) {
        let ran = self.run(line);
        assert_eq!(ran.status, 2, "{line}\n{}{}", ran.out, ran.err);
        for part in parts.iter() {
            assert!(ran.err.contains(part), "{line}: no `{part}` in\n{}", ran.err);
        }
    }
}
