//! One action of the record, told in words.

use std::collections::BTreeMap;

use ezoc_core::game::{Event, Replaced};
use ezoc_core::rules::{OddsColumn, Origin, OverrunResult, Rules};
use ezoc_core::{Bridge, Mark, Named, TurnWeather, Unit};
use ezoc_files::Field;
use ezoc_files::record::{Entry, Order, Overrun, Roll, TypedFigure};
use ezoc_words::{Arg, Message, Words, msg};

use super::amend::rules_with;
use super::news::{Fate, News};
use super::{Game, Played};
use crate::unit_info::keys_of;
use crate::{Kind, Status};

/// The switch by which the players choose to roll on ezoc's own table.
const STAND_IN_OVERRUNS: &str = "switches.stand-in-overruns";
/// More changes than this to the overrun table are told as the table itself.
const MOST_CELLS_LISTED: usize = 5;

impl Game {
    /// What was done and what came of it, a sentence at a time.
    pub(super) fn account(&self, played: &Played) -> Vec<String> {
        let teller = Teller {
            entry: &played.entry,
            news: &played.news,
            replaced: played.outcome.replaced.as_ref(),
            undone: played.undoes.map(|at| &self.played[at].entry),
            words: self.board.words(),
        };
        teller.tell().into_iter().map(|message| teller.words.say(message)).collect()
    }

    /// What is legal in an action, but is for the players to see to.
    pub(super) fn caution(&self, played: &Played) -> Option<String> {
        let words = self.board.words();
        let zones = &played.entry.zones;
        (!zones.is_empty()).then(|| words.say(msg!(LogZones { hexes: words.all_of(zones) })))
    }
}

/// One action, to be told.
struct Teller<'a> {
    entry: &'a Entry,
    news: &'a News,
    replaced: Option<&'a Replaced>,
    /// The action that it takes back, if it is an undo.
    undone: Option<&'a Entry>,
    words: Words,
}

impl Teller<'_> {
    fn tell(&self) -> Vec<Message> {
        let mut messages = Vec::from_iter(self.deed());
        messages.extend(self.entry.overrun.as_ref().map(|overrun| self.overrun(overrun)));
        messages.extend(self.entry.rolls.iter().filter_map(roll));
        if let Order::Roll { note: text, .. } | Order::Note { text } = &self.entry.action
            && !text.is_empty()
        {
            messages.push(msg!(LogNote { text }));
        }
        if !self.news.interdiction_ended.is_empty() {
            messages.push(msg!(LogAirEnds { hexes: self.words.all_of(&self.news.interdiction_ended) }));
        }
        messages.extend(self.news.of_the_turn.iter().filter_map(|&event| self.news_of_the_turn(event)));
        messages.extend(self.news.fates.iter().map(|(fate, units)| self.fate(fate, units)));
        for (hex, is_captured) in &self.news.cities {
            messages.push(if *is_captured { msg!(LogCityTaken { hex }) } else { msg!(LogCityRetaken { hex }) });
        }
        for event in &self.news.of_the_turn {
            if let Event::PhaseBegan(phase) = *event {
                messages.push(msg!(LogPhase { phase: Arg::word(phase) }));
            }
        }
        if messages.is_empty() {
            messages.push(msg!(LogNoChange));
        }
        messages.extend(self.entry.forced.as_ref().map(|reason| msg!(LogForced { reason })));
        messages
    }

    /// What the player did; `None` where what came of it says all.
    fn deed(&self) -> Option<Message> {
        let all = |items: &[String]| self.words.all_of(items);
        Some(match &self.entry.action {
            Order::Move { units, path, turn_up: true, .. } if self.entry.overrun.is_none() => {
                msg!(LogClosesUp { units: all(units), hex: path.last()?, path: path.join(" ") })
            }
            Order::Move { units, path, kind, .. } => {
                self.movement(all(units), path.join(" "), kind.unwrap_or(Kind::Regular))
            }
            Order::Retreat { units, path } => msg!(LogRetreat { units: all(units), path: path.join(" ") }),
            Order::Advance { units, path } => msg!(LogAdvance { units: all(units), path: path.join(" ") }),
            Order::Place { units, hex: Some(hex) } => msg!(LogPlace { units: all(units), hex }),
            Order::Mark { marker, at, remove: false } => msg!(LogMark { marker: marker_word(marker), at: all(at) }),
            Order::Mark { marker, at, remove: true } => msg!(LogUnmark { marker: marker_word(marker), at: all(at) }),
            Order::Interdict { hex, level } => msg!(LogInterdict { hex, level: *level }),
            &Order::Weather { weather, storm, now: false } => {
                msg!(LogWeatherEntered {
                    weather: self.words.turn_weather(TurnWeather { weather, storm, lingering_mud: false })
                })
            }
            Order::Next {} => msg!(LogNext),
            Order::Undo {} => match self.undone {
                Some(undone) if undone.has_roll() => msg!(LogUndoRoll { action: undone.n }),
                undone => msg!(LogUndo { action: undone.map_or(0, |undone| undone.n) }),
            },
            Order::Restore { units, steps, hex: Some(hex) } => {
                msg!(LogReturns { units: all(units), steps: steps.unwrap_or(1), hex })
            }
            Order::Spend { unit } => msg!(LogSpend { unit }),
            &Order::Roll { die: Some(die), .. } => msg!(LogOwnRoll { die }),
            Order::Join { keys } => self.joining(keys)?,
            Order::Counter { unit, keys } => msg!(LogCounter { unit, changes: self.corrections(keys) }),
            Order::Paint { brush, over, erase } => {
                let feature = self.words.find(&Message::named("feature", brush)).unwrap_or_else(|| brush.clone());
                if *erase {
                    msg!(LogErase { feature, at: all(over) })
                } else {
                    msg!(LogPaint { feature, at: all(over) })
                }
            }
            Order::Map { .. } => {
                let hexes = &self.news.hexes_changed;
                let changed = if hexes.is_empty() { "0".to_owned() } else { all(hexes) };
                msg!(LogMap { added: self.news.hexes_added, changed })
            }
            Order::Figures { figures } => self.figures(figures),
            Order::Restore { hex: None, .. }
            | Order::Roll { die: None, .. }
            | Order::Note { .. }
            | Order::Lose { .. }
            | Order::Activate { .. }
            | Order::Status { .. }
            | Order::Place { hex: None, .. }
            | Order::Weather { now: true, .. } => return None,
        })
    }

    fn movement(&self, units: String, path: String, kind: Kind) -> Message {
        let cost = self.words.cost(kind, self.news.spent);
        let kind = Arg::word(kind);
        // A forced move has no true cost.
        if self.entry.forced.is_some() {
            return msg!(LogMoveForced { units, path, kind });
        }
        msg!(LogMove { units, path, kind, cost })
    }

    /// `MA 6`, or `side Soviet`.
    fn key(&self, key: &str, text: &str) -> String {
        let name = self.words.find(&Message::named(Field::NOUN, key)).unwrap_or_else(|| key.to_owned());
        let text = self.words.translation(key, text).unwrap_or_else(|| text.to_owned());
        format!("{name} {}", if text.is_empty() { "-" } else { &text })
    }

    fn joining(&self, keys: &BTreeMap<String, String>) -> Option<Message> {
        let fields = Field::ALL.iter().filter(|&&field| field != Field::Id);
        let is_untried = keys.get(Field::Status.name()).is_some_and(|status| status.contains(Status::Untried.name()));
        let shown = |field: &Field| {
            let text = keys.get(field.name())?;
            Some(self.key(field.name(), if is_untried && tells_strength(field.name()) { "?" } else { text }))
        };
        let given = fields.filter_map(shown);
        Some(msg!(LogJoins { unit: keys.get(Field::Id.name())?, keys: Vec::from_iter(given).join(", ") }))
    }

    fn with_old(&self, now: String, was: Option<&str>) -> String {
        match was {
            Some(was) => self.words.say(msg!(LogWas { now, was })),
            None => now,
        }
    }

    fn corrections(&self, keys: &BTreeMap<String, String>) -> String {
        let unit = if let Some(Replaced::Counter(_, unit)) = self.replaced { Some(&**unit) } else { None };
        let old = unit.map(keys_of).unwrap_or_default();
        let change = |(key, text): (&String, &String)| {
            if unit.is_some_and(Unit::is_untried) && tells_strength(key) {
                return self.key(key, "?");
            }
            self.with_old(self.key(key, text), old.get(key).map(String::as_str))
        };
        Vec::from_iter(keys.iter().map(change)).join(", ")
    }

    fn figures(&self, figures: &[TypedFigure]) -> Message {
        if matches!(figures, [only] if only.key == STAND_IN_OVERRUNS && only.value == "true") {
            return msg!(LogStandInChosen);
        }
        let before = if let Some(Replaced::Rules(rules)) = self.replaced { Some(&**rules) } else { None };
        let old = |key: &str| Some(before?.entry(before?.find(key)?).text.as_str());
        let change = |TypedFigure { key, value, origin }: &TypedFigure| {
            let now = format!("{key} = {value} [{}]", self.words.word(origin.unwrap_or(Origin::Card)));
            self.with_old(now, old(key).filter(|was| was != value))
        };
        let is_cell = |figure: &&TypedFigure| figure.key.starts_with("overrun-table.");
        let mut changes = Vec::new();
        match before.filter(|_| figures.iter().filter(is_cell).count() > MOST_CELLS_LISTED) {
            Some(before) => {
                changes.extend(figures.iter().filter(|figure| !is_cell(figure)).map(change));
                changes.extend(self.overrun_table(before, figures));
            }
            None => changes.extend(figures.iter().map(change)),
        }
        msg!(LogFigures { changes: changes.join("; ") })
    }

    /// The whole table as some figures leave it, a column at a time.
    fn overrun_table(&self, before: &Rules, figures: &[TypedFigure]) -> Vec<String> {
        let rules = rules_with(before, figures).unwrap_or_else(|_| before.clone());
        let told = |OddsColumn { odds, results }: OddsColumn| {
            let first = results.keys().next().copied().unwrap_or_default();
            let results = Vec::from_iter(results.values().map(|result| result.to_string())).join(" ");
            self.words.say(msg!(LogColumn { odds, first, results }))
        };
        rules.overrun_columns().into_iter().map(told).collect()
    }

    fn overrun(&self, overrun: &Overrun) -> Message {
        let &Overrun { attack, defense, modifier, .. } = overrun;
        if overrun.too_weak {
            return msg!(LogTooWeak { attack, defense });
        }
        let modifier = format!("{modifier:+}");
        let how = self.words.say(match (self.entry.rolls.first(), &self.entry.action) {
            (Some(roll), _) => msg!(LogDie { die: roll.die(), modifier }),
            (None, &Order::Move { die: Some(die), .. }) => msg!(LogOwnDie { die, modifier }),
            (None, _) => msg!(LogOwnCard),
        });
        if OverrunResult::parse(&overrun.result).is_some_and(|result| result.success) {
            msg!(LogSuccess { attack, defense, how })
        } else {
            msg!(LogFailure { attack, defense, how })
        }
    }

    fn news_of_the_turn(&self, event: Event) -> Option<Message> {
        match event {
            Event::TurnBegan(turn) => Some(msg!(LogTurn { turn })),
            Event::GameEnded => Some(msg!(AwaitingNothing)),
            Event::WeatherChanged(weather) => Some(msg!(LogWeather { weather: self.words.turn_weather(weather) })),
            _ => None,
        }
    }

    fn fate(&self, fate: &Fate, units: &[String]) -> Message {
        let units = self.words.all_of(units);
        match fate {
            Fate::LostStep => msg!(LogLosses { units }),
            Fate::Regained => msg!(LogRegained { units }),
            Fate::Eliminated => msg!(LogEliminated { units }),
            Fate::CutOff => msg!(LogNoRetreat { units }),
            Fate::Unmarked(status) => msg!(LogUnstatus { units, status: Arg::word(*status) }),
            Fate::Marked(status) => msg!(LogStatus { units, status: Arg::word(*status) }),
            Fate::Arrived(hex) => msg!(LogArrives { units, hex }),
            Fate::Entered(hex) => msg!(LogEnters { units, hex }),
        }
    }
}

/// Whether a key would give an untried counter away.
fn tells_strength(key: &str) -> bool {
    matches!(Field::parse(key), Some(Field::Attack | Field::Defense | Field::Reduced))
}

/// An overrun's die is told with its result.
fn roll(roll: &Roll) -> Option<Message> {
    match roll {
        Roll::Overrun(_) => None,
        Roll::Free(die) => Some(msg!(LogRoll { die: *die })),
        Roll::Weather(die) => Some(msg!(LogWeatherDie { die: *die })),
        Roll::Recovery(unit, die) => Some(msg!(LogRecoveryDie { unit, die: *die })),
    }
}

fn marker_word(name: &str) -> Arg {
    Mark::parse(name).map(Arg::word).or(Bridge::parse(name).map(Arg::word)).unwrap_or_else(|| Arg::quoted(name))
}
