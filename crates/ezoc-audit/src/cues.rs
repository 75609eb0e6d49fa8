//! What a log lets slip about the phase, the weather and the dice, in its chat, its properties and its markers.

use ezoc_core::{Named, Side, Stage, Weather};
use ezoc_vassal::Step;

use crate::clues::Clues;

const DICE: &[&str] = &["d6", "d10", "1d6", "2d6", "1d10", "roll", "rolls", "rolled", "die", "dice", "jet"];
const WEATHER: &[&str] = &["weather", "meteo", "wx"];
const PHASE: &[&str] = &["phase", "segment"];
const MOVEMENT: &[&str] = &["movement", "mouvement"];
/// In the order in which they are looked for: "motorized movement" is the motorized phase.
const STAGES: [(Stage, &[&str]); 4] = [
    (Stage::Reaction, &["reaction"]),
    (Stage::Motorized, &["motorized", "motorised", "mot", "mech", "motorise", "motorisee"]),
    (Stage::Combat, &["combat", "combats"]),
    (Stage::Movement, MOVEMENT),
];
const ENDING: &[&str] = &["end", "ends", "ended", "done", "over", "complete", "finished", "fin", "finie", "terminee"];
const TRANSPORT: &[&str] =
    &["transport", "airlift", "naval", "amphibious", "by-sea", "by-air", "par-mer", "paradrop", "air-drop"];
/// A remark with one of these is about some other time, or about what did not happen.
const NOT_NOW: &[&str] = &["next", "if", "will", "last", "no", "not", "forgot", "your"];
const NOT_NOW_IN_FRENCH: &[&str] = &["si", "prochain", "prochaine", "pas", "ta", "votre"];

/// A longer line is talk, and announces nothing.
const MOST_WORDS: usize = 10;
/// Players clear the "moved" marks between phases. This many at once is no mere correction.
const MARKS_CLEARED: usize = 3;

/// What a player typed, if this line of chat is that: `<Player> - text`.
pub fn typed(line: &str) -> Option<&str> {
    Some(line.strip_prefix('<')?.split_once("> - ")?.1)
}

/// A verdict in an annotated log is no evidence.
fn is_ours(line: &str) -> bool {
    line.starts_with(ezoc_vassal::write::OUR_CHAT)
}

fn is_roll(line: &str) -> bool {
    let is_report = typed(line).is_none() && !is_ours(line) && !line.contains("->");
    let is_dice_button = line.starts_with("***") || (line.starts_with("**") && line.contains('='));
    is_report && line.contains(|sign: char| sign.is_ascii_digit()) && (is_dice_button || Clues::of([line]).any(DICE))
}

/// The rolls of a step, as its chat tells them or else as they were logged.
pub fn rolls(step: &Step) -> Vec<&String> {
    let told = Vec::from_iter(step.chat.iter().filter(|line| is_roll(line)));
    if told.is_empty() { step.rolls.iter().collect() } else { told }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PhaseCue {
    pub stage: Stage,
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WeatherCue {
    pub weather: Weather,
    /// It was said in so many words.
    pub is_stated: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cues {
    pub phase: Option<PhaseCue>,
    /// Some phase ends.
    pub ends: bool,
    pub weather: Option<WeatherCue>,
    pub rolled: bool,
    /// There is talk of transport by air or sea.
    pub transport: bool,
}

/// Who is speaking.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    Player,
    /// A line of chat that the module wrote.
    Report,
    /// A property, or a marker with its place.
    Component,
}

fn phase_in(clues: &Clues) -> Option<PhaseCue> {
    let &(stage, _) = STAGES.iter().find(|(_, words)| clues.any(words))?;
    let side = Side::ALL.iter().copied().find(|side| clues.any(side.spellings()));
    Some(PhaseCue { stage, side })
}

impl Cues {
    /// `markers` holds the name and the new place of each marker that the step moved or turned.
    pub fn of(step: &Step, markers: &[String]) -> Self {
        let mut cues = Self { rolled: !step.rolls.is_empty(), ends: step.unmarked >= MARKS_CLEARED, ..Self::default() };
        for line in step.chat.iter().filter(|line| !is_ours(line)) {
            cues.read_chat(line);
        }
        for (name, value) in &step.properties {
            cues.hear(&Clues::of([format!("{name} {value}").as_str()]), Voice::Component);
        }
        for marker in markers {
            cues.hear(&Clues::of([marker.as_str()]), Voice::Component);
        }
        cues.follow_trackers(step);
        cues
    }

    fn read_chat(&mut self, line: &str) {
        let remark = typed(line);
        let clues = Clues::of([remark.unwrap_or(line)]);
        self.rolled |= is_roll(line);
        self.transport |= remark.is_some() && clues.any(TRANSPORT);
        if !line.contains('?') && !line.contains("->") && clues.words().count() <= MOST_WORDS {
            self.hear(&clues, if remark.is_some() { Voice::Player } else { Voice::Report });
        }
    }

    /// A tracker outranks the chat, where its own report names the phase just left as well.
    fn follow_trackers(&mut self, step: &Step) {
        if step.trackers.is_empty() {
            return;
        }
        self.phase = None;
        self.ends = true;
        for (_, levels) in &step.trackers {
            // What a track shows at the start may never have been set.
            for (name, value) in levels {
                self.hear_weather(&Clues::of([name.as_str(), value]), step.number > 0);
            }
            self.phase = phase_in(&Clues::of(levels.iter().map(|(_, value)| value.as_str()))).or(self.phase);
        }
    }

    fn hear_weather(&mut self, clues: &Clues, is_stated: bool) {
        let weathers: Vec<_> = Weather::ALL.iter().copied().filter(|weather| clues.any(weather.spellings())).collect();
        if let [weather] = weathers[..]
            && clues.any(WEATHER)
        {
            self.weather = Some(WeatherCue { weather, is_stated });
        }
    }

    fn hear(&mut self, clues: &Clues, voice: Voice) {
        if clues.any(NOT_NOW) || clues.any(NOT_NOW_IN_FRENCH) {
            return;
        }
        self.hear_weather(clues, voice != Voice::Component);
        let Some(cue) = phase_in(clues) else { return };
        // A player may type the bare name, as in "Axis motorized movement".
        let words_in_name = 1 + usize::from(cue.side.is_some()) + usize::from(clues.any(MOVEMENT));
        let is_bare_name = voice == Voice::Player && clues.words().count() <= words_in_name;
        if !clues.any(PHASE) && !is_bare_name {
            return;
        }
        if clues.any(ENDING) {
            self.ends = true;
        } else {
            self.phase = Some(cue);
        }
    }
}
