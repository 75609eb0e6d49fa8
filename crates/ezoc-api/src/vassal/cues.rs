//! What a log lets slip about the phase, the weather and the dice, in its chat, its properties and its markers.

use ezoc_core::{Named, Stage};
use ezoc_vassal::Step;

use super::guess::Clues;
use crate::{Side, Weather};

/// What a player typed, if this line of chat is that: `<Player> - text`.
pub(super) fn typed(line: &str) -> Option<&str> {
    Some(line.strip_prefix('<')?.split_once("> - ")?.1)
}

/// A verdict in an annotated log is no evidence.
fn is_ours(line: &str) -> bool {
    line.starts_with("* ezoc: ")
}

pub(super) fn is_roll(line: &str) -> bool {
    let rolled =
        || Clues::of([line]).any(&["d6", "d10", "1d6", "2d6", "1d10", "roll", "rolls", "rolled", "die", "dice", "jet"]);
    typed(line).is_none()
        && !is_ours(line)
        && line.contains(|c: char| c.is_ascii_digit())
        && !line.contains("->")
        && ((line.starts_with("**") && line.contains('=')) || rolled())
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cues {
    /// A phase is announced, perhaps with its side.
    pub phase: Option<(Stage, Option<Side>)>,
    /// Some phase ends.
    pub ends: bool,
    /// A weather, and whether it was stated in so many words.
    pub weather: Option<(Weather, bool)>,
    pub rolled: bool,
    /// There is talk of transport by air or sea.
    pub transport: bool,
}

const WEATHER: [&str; 3] = ["weather", "meteo", "wx"];
const PHASE: [&str; 2] = ["phase", "segment"];

impl Cues {
    /// `markers` holds the name and the new place of each marker that the step moved or turned.
    pub fn of(step: &Step, markers: &[String]) -> Self {
        // Players clear the "moved" marks between phases.
        let mut cues = Self { ends: step.unmarked > 2, ..Self::default() };
        for line in step.chat.iter().filter(|line| !is_ours(line)) {
            cues.rolled |= is_roll(line);
            let remark = typed(line);
            let clues = Clues::of([remark.unwrap_or(line)]);
            cues.transport |= remark.is_some()
                && clues.any(&[
                    "transport",
                    "airlift",
                    "naval",
                    "amphibious",
                    "by-sea",
                    "by-air",
                    "par-mer",
                    "paradrop",
                    "air-drop",
                ]);
            if !line.contains('?') && !line.contains("->") && clues.count() <= 10 {
                cues.hear(&clues, remark.is_some(), true);
            }
        }
        let properties = step.properties.iter().map(|(name, value)| format!("{name} {value}"));
        properties.chain(markers.iter().cloned()).for_each(|text| cues.hear(&Clues::of([text.as_str()]), false, false));
        cues
    }

    fn hear(&mut self, clues: &Clues, typed: bool, stated: bool) {
        if clues.any(&[
            "next",
            "if",
            "will",
            "last",
            "no",
            "not",
            "forgot",
            "your",
            "si",
            "prochain",
            "prochaine",
            "pas",
            "ta",
            "votre",
        ]) {
            return;
        }
        let weathers: Vec<_> = Weather::ALL.iter().filter(|weather| clues.any(weather.spellings())).collect();
        if let (&[&weather], true) = (&weathers[..], clues.any(&WEATHER)) {
            self.weather = Some((weather, stated));
        }
        let stages = [
            (Stage::Reaction, &["reaction"][..]),
            (Stage::Motorized, &["motorized", "motorised", "mot", "mech", "motorise", "motorisee"]),
            (Stage::Combat, &["combat", "combats"]),
            (Stage::Movement, &["movement", "mouvement"]),
        ];
        let side = Side::ALL.iter().copied().find(|side| clues.any(side.spellings()));
        let about_phases = clues.any(&PHASE)
            || (typed && clues.count() <= 1 + usize::from(side.is_some()) + usize::from(clues.any(stages[3].1)));
        let Some(&(stage, _)) = stages.iter().find(|(_, words)| about_phases && clues.any(words)) else { return };
        if clues.any(&["end", "ends", "ended", "done", "over", "complete", "finished", "fin", "finie", "terminee"]) {
            self.ends = true;
        } else {
            self.phase = Some((stage, side));
        }
    }
}
