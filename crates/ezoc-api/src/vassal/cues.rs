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
const MOTORIZED: &[&str] = &["motorized", "motorised", "mot", "mech", "motorise", "motorisee"];
const STAGES: [(Stage, &[&str]); 4] = [
    (Stage::Reaction, &["reaction"]),
    (Stage::Motorized, MOTORIZED),
    (Stage::Combat, &["combat", "combats"]),
    (Stage::Movement, MOVEMENT),
];
const MOVEMENT: &[&str] = &["movement", "mouvement"];

fn stage_in(clues: &Clues) -> Option<Stage> {
    STAGES.iter().find(|(_, words)| clues.any(words)).map(|&(stage, _)| stage)
}

fn side_in(clues: &Clues) -> Option<Side> {
    Side::ALL.iter().copied().find(|side| clues.any(side.spellings()))
}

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
        cues.follow_trackers(step);
        cues
    }

    /// A tracker outranks the chat, where its own report names the phase just left as well.
    fn follow_trackers(&mut self, step: &Step) {
        if step.trackers.is_empty() {
            return;
        }
        self.phase = None;
        self.ends = true;
        for (_, levels) in &step.trackers {
            let values = Clues::of(levels.iter().map(|(_, value)| value.as_str()));
            // What a track shows at the start may never have been set.
            for (name, value) in levels {
                self.hear_weather(&Clues::of([name.as_str(), value]), step.number > 0);
            }
            self.phase = stage_in(&values).map(|stage| (stage, side_in(&values))).or(self.phase);
        }
    }

    fn hear_weather(&mut self, clues: &Clues, stated: bool) {
        let weathers: Vec<_> = Weather::ALL.iter().filter(|weather| clues.any(weather.spellings())).collect();
        if let (&[&weather], true) = (&weathers[..], clues.any(&WEATHER)) {
            self.weather = Some((weather, stated));
        }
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
        self.hear_weather(clues, stated);
        let side = side_in(clues);
        let about_phases = clues.any(&PHASE)
            || (typed && clues.count() <= 1 + usize::from(side.is_some()) + usize::from(clues.any(MOVEMENT)));
        let Some(stage) = stage_in(clues).filter(|_| about_phases) else { return };
        if clues.any(&["end", "ends", "ended", "done", "over", "complete", "finished", "fin", "finie", "terminee"]) {
            self.ends = true;
        } else {
            self.phase = Some((stage, side));
        }
    }
}
