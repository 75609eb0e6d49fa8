//! The commands that a game's text is made of. Unknown ones are skipped.

use crate::grid::Pair;
use crate::sequence::{ESCAPE, fields, raw_items, split, unescaped};
use crate::{Damage, Limit};

/// A board chosen for a map, with its column and row there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub board: String,
    pub reversed: bool,
    pub cell: Pair,
}

pub(crate) enum Command {
    /// A piece's id, type and state.
    Add(String, String, String),
    Remove(String),
    /// A piece's id, new state and old state.
    Change(String, String, String),
    Move {
        id: String,
        map: String,
        at: Pair,
        beneath: String,
        password: String,
    },
    Boards(String, Vec<Pick>),
    Chat(String),
    Property {
        name: String,
        value: String,
        container: String,
    },
    /// A button with symbolic dice, and the face of each, from 0.
    Faces(String, Vec<usize>),
    /// A turn tracker's place among the module's, and its state.
    Turn(usize, String),
    Player {
        password: String,
    },
    Undo,
    BeginSave,
    EndSave,
}

pub(crate) fn point(x: &str, y: &str) -> Pair {
    [x, y].map(|number| number.trim().parse().unwrap_or(0).clamp(-100_000_000, 100_000_000))
}

impl Command {
    pub fn can_be_undone(&self) -> bool {
        !matches!(self, Self::Faces(..) | Self::Player { .. } | Self::Undo | Self::BeginSave | Self::EndSave)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let after = |prefix: &str| text.strip_prefix(prefix);
        let three = |rest: &str| fields::<3>(rest, '/').map(String::from);
        Some(match text {
            "begin_save" => Self::BeginSave,
            "end_save" => Self::EndSave,
            "UNDO\ttrue" => Self::Undo,
            _ if let Some([id, sort, state]) = after("+/").map(three) => Self::Add(id, sort, state),
            _ if let Some([id, new, old]) = after("D/").map(three) => Self::Change(id, new, old),
            _ if let Some(id) = after("-/") => Self::Remove(id.to_owned()),
            _ if let Some([id, map, x, y, beneath, .., password]) = after("M/").map(|rest| fields::<10>(rest, '/')) => {
                Self::Move {
                    id: id.into(),
                    map: map.into(),
                    at: point(&x, &y),
                    beneath: beneath.into(),
                    password: password.into(),
                }
            }
            _ if let Some(line) = after("CHAT") => Self::Chat(start_of_chat(line).to_owned()),
            _ if let Some((tracker, state)) = after("TURNTurnTracker").and_then(|rest| rest.split_once('\t')) => {
                Self::Turn(tracker.parse().ok()?, state.to_owned())
            }
            _ if let Some([password]) = after("PLAYER\t").map(|rest| fields(rest, '\t')) => {
                Self::Player { password: password.into() }
            }
            _ if let Some([name, value, container]) = after("GlobalProperty\t;").map(|rest| fields(rest, ';')) => {
                Self::Property { name: name.into(), value: value.into(), container: container.into() }
            }
            _ if let Some([name, _, value, container]) = after("MutableProperty\t").map(|rest| fields(rest, '\t')) => {
                Self::Property { name: name.into(), value: value.into(), container: container.into() }
            }
            _ if let Some((button, faces)) = after("SHOW_RESULTS\t").and_then(|rest| rest.split_once('\t')) => {
                Self::Faces(button.to_owned(), faces.split('\t').filter_map(|face| face.parse().ok()).collect())
            }
            _ => {
                let mut items = split(text, '\t');
                let map = items.next()?.strip_suffix("BoardPicker")?.to_owned();
                let picks = std::iter::from_fn(|| {
                    let board = items.next()?;
                    let cell = point(&items.next()?, &items.next()?);
                    let [name, turned] = fields(&board, '/');
                    Some(Pick { board: name.into(), reversed: turned == "rev", cell })
                });
                Self::Boards(map, picks.take(Limit::Boards.most() + 1).collect())
            }
        })
    }
}

/// Far more than is shown, as most of a line may be HTML. It ends between words, so that no password is cut in two
/// and half of it shown.
fn start_of_chat(line: &str) -> &str {
    const MOST_BYTES: usize = 100_000;
    let start = &line[..line.floor_char_boundary(MOST_BYTES)];
    match start.rfind(' ') {
        Some(gap) if start.len() < line.len() => &start[..gap],
        _ => start,
    }
}

/// Unfolds the tree of commands, within bounds on its depth and on the work and memory that it takes.
#[derive(Default)]
pub(crate) struct Unfolder {
    count: usize,
    unpacked: usize,
}

impl Unfolder {
    /// The commands in one item of the top-level sequence.
    pub fn item(&mut self, raw: &str) -> Result<Vec<Command>, Damage> {
        let mut commands = Vec::new();
        self.unfold(raw, 0, &mut commands).map(|()| commands)
    }

    fn unfold(&mut self, raw: &str, depth: usize, commands: &mut Vec<Command>) -> Result<(), Damage> {
        Limit::Nesting.check(depth)?;
        if raw.starts_with('\u{1e}') {
            return Err(Damage::Unreleased);
        }
        // Each level is a copy of the one above.
        self.unpacked += if raw.contains(ESCAPE) { raw.len() } else { 0 };
        Limit::Game.check(self.unpacked >> 21)?;
        let text = unescaped(raw, ESCAPE);
        let nested = raw_items(&text, ESCAPE).nth(1).is_some();
        let text = if nested { &text } else { text.strip_prefix("LOG\t").unwrap_or(&text) };
        if text.contains(ESCAPE) {
            return raw_items(text, ESCAPE).try_for_each(|item| self.unfold(item, depth + 1, commands));
        }
        let start = &text[..text.floor_char_boundary(Limit::Command.bytes())];
        if let Some(command) = Command::parse(start) {
            if start.len() < text.len() && !matches!(command, Command::Chat(_)) {
                return Err(Damage::Past(Limit::Command));
            }
            if let Command::Boards(_, picks) = &command {
                Limit::Boards.check(picks.len())?;
            }
            self.count += 1;
            commands.push(command);
        }
        Limit::Commands.check(self.count)
    }
}
