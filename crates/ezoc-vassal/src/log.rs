//! A save or a log, replayed: the position that it starts from, and what each step changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::command::{Command, Unfolder};
use crate::sequence::{ESCAPE, raw_items};
use crate::tabletop::Tabletop;
use crate::{Archive, Damage, Look, Module, Scene, Seen, Tracked, obfuscation, undo};

const LONGEST_CHAT: usize = 2_000;
const BLOT: &str = "•••";

/// How one piece was seen before a step and after it; `None` where it was off the maps, or invisible.
#[derive(Clone, Debug)]
pub struct Change {
    /// The same for a piece throughout one log.
    pub piece: usize,
    pub id: Arc<str>,
    pub before: Option<Seen>,
    pub after: Option<Seen>,
}

impl Change {
    /// Its look after the step, or its last.
    pub fn look(&self) -> Option<&Arc<Look>> {
        self.after.as_ref().or(self.before.as_ref()).map(|seen| &seen.look)
    }
}

/// One press of VASSAL's step button.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// From 1. The starting position is step 0.
    pub number: usize,
    pub changes: Vec<Change>,
    /// As plain text.
    pub chat: Vec<String>,
    /// The rolls that it logs apart from the chat, worded as chat.
    pub rolls: Vec<String>,
    /// The global properties set, such as a phase or the weather.
    pub properties: Vec<(String, String)>,
    /// What each turn tracker that is set now shows, by its place among the module's.
    pub trackers: Vec<(usize, Tracked)>,
    /// How many pieces lost their "moved" mark.
    pub unmarked: usize,
    pub scene: Arc<Scene>,
    pub(crate) marked_undo: bool,
    pub(crate) can_be_undone: bool,
    /// Where it ends in the game's text.
    pub(crate) end: usize,
}

#[derive(Clone, Debug)]
pub struct Log {
    /// Puts every piece in its starting place.
    pub start: Step,
    /// The steps that stand. An undo is here only if it did something other than take a step back.
    pub steps: Vec<Step>,
    /// The steps taken back, each with the number of its undo.
    pub undone: Vec<(Step, usize)>,
    /// How many steps there are, undos included.
    pub length: usize,
    pub last_scene: Arc<Scene>,
}

pub(crate) fn text_of(archive: &mut Archive) -> Result<String, Damage> {
    if archive.is_game() { obfuscation::reveal(archive.entry("savedGame")?) } else { Err(Damage::NotAGame) }
}

impl Log {
    pub fn read(module: &Module, archive: &mut Archive) -> Result<Self, Damage> {
        Self::replay(module, &text_of(archive)?, archive.marks_undos(), BTreeSet::new())
    }

    /// Reads a game's plain text.
    pub fn parse(module: &Module, text: &str) -> Result<Self, Damage> {
        Self::replay(module, text, false, BTreeSet::new())
    }

    fn replay(module: &Module, text: &str, marks_undos: bool, passwords: BTreeSet<String>) -> Result<Self, Damage> {
        let is_first_reading = passwords.is_empty();
        let mut table = Tabletop::new(module, passwords);
        let mut unfolder = Unfolder::default();
        let mut steps = Vec::new();
        let mut step = Step::default();
        let mut end = 0;
        let mut begun = false;
        let mut saved = false;
        for raw in raw_items(text, ESCAPE) {
            end += raw.len() + 1;
            for command in unfolder.item(raw)? {
                table.apply(&command)?;
                step.can_be_undone |= command.can_be_undone();
                match command {
                    Command::BeginSave => begun = true,
                    Command::EndSave => saved = true,
                    Command::Undo => step.marked_undo = true,
                    Command::Chat(line) => step.chat.push(line),
                    Command::Property { name, value, .. } => step.properties.push((name, value)),
                    Command::Faces(button, faces) => step.rolls.push(shown_faces(&button, &faces)),
                    Command::Turn(tracker, state) if let Some(tracked) = module.tracked(tracker, &state) => {
                        step.trackers.retain(|(other, _)| *other != tracker);
                        step.trackers.push((tracker, tracked));
                    }
                    _ => {}
                }
            }
            // What follows the position without the mark of a step is shown as the file opens.
            if saved && (steps.is_empty() || raw.contains("LOG\t")) {
                let changes = table.changes();
                let unmarked = std::mem::take(&mut table.unmarked);
                steps.push(Step {
                    number: steps.len(),
                    changes,
                    unmarked,
                    scene: table.scene.clone(),
                    end: end - 1,
                    ..std::mem::take(&mut step)
                });
                crate::Limit::Steps.check(steps.len())?;
            }
        }
        if steps.is_empty() {
            return Err(if begun { Damage::CutShort } else { Damage::NotAGame });
        }
        // A custom trait that holds a password is a mask, and passwords are told only after the pieces.
        if is_first_reading && !table.passwords.is_disjoint(&table.custom_words) {
            return Self::replay(module, text, marks_undos, table.passwords);
        }
        // A shorter password would be given away by the blots that it left in ordinary words.
        let passwords = table.passwords.iter().filter(|password| password.chars().count() > 3 && *password != "null");
        let passwords: Vec<_> = passwords.map(String::as_str).take(100).collect();
        for step in steps.iter_mut() {
            step.tell_silent_rolls();
            step.blot(&passwords);
        }
        let start = steps.remove(0);
        let length = steps.len();
        let (steps, undone) = undo::fold(steps, marks_undos);
        Ok(Self { start, steps, undone, length, last_scene: table.scene })
    }

    /// The pieces on the maps just after a step, with their ids, in the file's order.
    pub fn pieces(&self, step: usize) -> Vec<(&str, &Seen)> {
        let changes = [&self.start]
            .into_iter()
            .chain(&self.steps)
            .take_while(|own| own.number <= step)
            .flat_map(|step| &step.changes);
        let last: BTreeMap<_, _> = changes.map(|change| (change.piece, change)).collect();
        last.into_values().filter_map(|change| Some((&*change.id, change.after.as_ref()?))).collect()
    }
}

/// Symbolic dice may say nothing in the chat. Their faces are numbered from 1.
fn shown_faces(button: &str, faces: &[usize]) -> String {
    let faces = Vec::from_iter(faces.iter().map(|face| format!("#{}", face.saturating_add(1))));
    format!("*** {button} = {} ***", faces.join(" "))
}

impl Step {
    /// A dice button sets a property, whatever its report leaves out.
    fn tell_silent_rolls(&mut self) {
        for (name, value) in self.properties.iter().filter(|_| self.number > 0 && !self.marked_undo) {
            if let Some(button) = name.strip_suffix("_result") {
                self.rolls.push(format!("*** {button} = {value} ***"));
            }
        }
    }

    /// Turns the chat into plain text, and blots the passwords out of all that a player can type.
    fn blot(&mut self, passwords: &[&str]) {
        let blotted =
            |text: &str| passwords.iter().fold(text.to_owned(), |text, password| text.replace(password, BLOT));
        self.chat =
            self.chat.iter().map(|line| blotted(&plain(&blotted(line))).chars().take(LONGEST_CHAT).collect()).collect();
        self.rolls = self.rolls.iter().map(|roll| crate::names::short(&plain(&blotted(roll)))).collect();
        for (_, value) in self.properties.iter_mut() {
            *value = blotted(value);
        }
        let leaks = |text: &String| passwords.iter().any(|password| text.contains(password));
        for Seen { look, .. } in
            self.changes.iter_mut().flat_map(|change| change.before.iter_mut().chain(&mut change.after))
        {
            if (leaks(&look.name) && !leaks(&look.base.name)) || look.properties.iter().any(|(_, value)| leaks(value)) {
                let look = Arc::make_mut(look);
                look.name = blotted(&look.name);
                look.properties.retain(|(_, value)| !leaks(value));
            }
            if look.labels.iter().any(|label| leaks(&label.text)) {
                Arc::make_mut(look).labels.clear();
            }
        }
    }
}

/// A line of chat without its HTML. Old files write a player's name in bare angle brackets, which stay.
fn plain(line: &str) -> String {
    const TAGS: [&str; 20] = [
        "a", "b", "i", "u", "p", "br", "hr", "em", "img", "div", "span", "font", "html", "strong", "table", "tr", "td",
        "h1", "h2", "h3",
    ];
    let mut parts = line.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |text, part| match part.split_once('>') {
        Some((tag, rest))
            if TAGS.iter().any(|known| {
                tag.trim_matches('/').split(' ').next().is_some_and(|name| name.eq_ignore_ascii_case(known))
            }) =>
        {
            text + rest
        }
        _ => text + "<" + part,
    });
    let entities = [
        ("&rarr;", "->"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&nbsp;", " "),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ];
    let text = entities.iter().fold(text, |text, (entity, letter)| text.replace(entity, letter));
    text.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
