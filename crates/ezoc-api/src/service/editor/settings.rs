//! What a scenario sets beside its map and its units: its rules, its start and its schedule.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use ezoc_core::rules::{Entry, Rules};
use ezoc_core::{Change, Forecast, Named, Outlook, Schedule, TurnWeather, named};
use ezoc_files::reader::{MAX_LINE, count, flag, line};
use ezoc_files::record::TypedFigure;
use ezoc_files::{BUILT_IN_RULES, Fault, Place, Scenario, built_in_rules, outlook, spreadsheet, write};
use ezoc_words::{Arg, Message, msg};

use super::bench::Bench;
use super::history::Way;
use super::layout::Layout;
use crate::game::{figures_between, rules_with};
use crate::vassal::SCENARIO;
use crate::{Error, Origin, Service, Side};

const FACES: usize = 10;

named! {
    /// One of a scenario's settings.
    pub enum Setting: "setting" {
        Title = "title",
        About = "about",
        Rules = "rules",
        Phase = "phase",
        Weather = "weather",
        Storm = "storm",
        LingeringMud = "lingering-mud",
        FirstTurn = "first-turn",
        LastTurn = "last-turn",
        AxisRail = "axis-rail",
        SovietRail = "soviet-rail",
        RailConversion = "rail-conversion",
    }
}

/// The weather of some turns.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeatherRow {
    /// The first and the last.
    pub turns: [u32; 2],
    /// One weather, such as `mud storm`, or one for each face of the die.
    pub is: Vec<String>,
}

parts! {
    /// What the editor shows beside the map.
    pub struct SettingsReply {
        /// Each setting as text, which is empty where it is not set.
        pub values: BTreeMap<String, String>,
        /// The weather of the turns after the first.
        pub weather_table: Vec<WeatherRow>,
        /// The grid, if it is one sheet.
        pub layout: Option<Layout>,
        /// Whether the file is a map's, with no place for units or settings.
        pub is_map_alone: bool,
        /// The edit that an undo would take back.
        pub undo: Option<String>,
        /// The edit that a redo would make again.
        pub redo: Option<String>,
    }
}

impl WeatherRow {
    fn new((turns, forecast): &(std::ops::RangeInclusive<u32>, Forecast)) -> Self {
        let results: &[Outlook] = match forecast {
            Forecast::Fixed(result) => std::slice::from_ref(result),
            Forecast::Rolled(results) => results,
        };
        Self { turns: [*turns.start(), *turns.end()], is: results.iter().map(|&own| write::outlook(own)).collect() }
    }

    fn forecast(&self) -> Result<Forecast, Box<Fault>> {
        let results = self.is.iter().map(|text| outlook(text)).collect::<Result<Vec<_>, _>>()?;
        if let [only] = results[..] {
            return Ok(Forecast::Fixed(only));
        }
        let faces = <[Outlook; FACES]>::try_from(results).map_err(|_| msg!(EditWantFaces))?;
        Ok(Forecast::Rolled(faces))
    }
}

fn text_of(scenario: &Scenario, rules: &str, setting: Setting) -> String {
    let Scenario { title, about, position, schedule, .. } = scenario;
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    match setting {
        Setting::Title => title.clone().unwrap_or_default(),
        Setting::About => about.clone().unwrap_or_default(),
        Setting::Rules => rules.to_owned(),
        Setting::Phase => position.phase().to_string(),
        Setting::Weather => position.weather().to_string(),
        Setting::Storm => position.turn_weather().storm.to_string(),
        Setting::LingeringMud => position.turn_weather().lingering_mud.to_string(),
        Setting::FirstTurn => schedule.first_turn.to_string(),
        Setting::LastTurn => number(schedule.last_turn),
        Setting::AxisRail => number(schedule.rail_capacity[Side::Axis]),
        Setting::SovietRail => number(schedule.rail_capacity[Side::Soviet]),
        Setting::RailConversion => number(schedule.rail_conversion),
    }
}

/// `edition` is where the choice of a rule set goes.
fn set(
    scenario: &mut Scenario,
    edition: &mut Option<Arc<Rules>>,
    setting: Setting,
    text: &str,
) -> Result<(), Box<Fault>> {
    let Scenario { title, about, position, schedule, .. } = scenario;
    let given = Some(text.trim()).filter(|text| !text.is_empty());
    let words = || given.map(|text| line(text, MAX_LINE)).transpose();
    let number = |least: u32, most: u32| given.map(|text| count(text, least..=most)).transpose();
    let is_on = || given.map_or(Ok(false), flag);
    let sky = position.turn_weather();
    match setting {
        Setting::Title => *title = words()?,
        Setting::About => *about = words()?,
        Setting::Rules => {
            let editions = BUILT_IN_RULES.map(|(name, _)| name);
            let rules = built_in_rules(given.unwrap_or(editions[0]));
            *edition = Some(rules.ok_or_else(|| Fault::not_one_of(text, &editions))?);
        }
        Setting::Phase => position.set(Change::Phase(given.map_or(Ok(crate::Phase::AxisMovement), Fault::word)?)),
        Setting::Weather => {
            let weather = given.map(Fault::word).transpose()?.unwrap_or_default();
            position.set(Change::TurnWeather(TurnWeather { weather, ..sky }));
        }
        Setting::Storm => position.set(Change::TurnWeather(TurnWeather { storm: is_on()?, ..sky })),
        Setting::LingeringMud => position.set(Change::TurnWeather(TurnWeather { lingering_mud: is_on()?, ..sky })),
        Setting::FirstTurn => schedule.first_turn = number(1, Schedule::MAX_TURN)?.unwrap_or(1),
        Setting::LastTurn => schedule.last_turn = number(1, Schedule::MAX_TURN)?,
        Setting::AxisRail => schedule.rail_capacity[Side::Axis] = number(0, Schedule::MAX_RAIL)?,
        Setting::SovietRail => schedule.rail_capacity[Side::Soviet] = number(0, Schedule::MAX_RAIL)?,
        Setting::RailConversion => schedule.rail_conversion = number(0, Schedule::MAX_RAIL)?,
    }
    Ok(())
}

impl Bench {
    pub(super) fn set_all(&mut self, values: &BTreeMap<String, String>) -> Result<Message, Error> {
        let old = self.board.snapshot();
        let mut new = old.clone();
        let mut edition = None;
        let mut settings = Vec::new();
        for (key, text) in values {
            let setting = self.or_error(Fault::word(key))?;
            let name = self.board.words().word(setting);
            self.or_error(
                set(&mut new, &mut edition, setting, text).map_err(|fault| fault.at(Place::File(name)).into()),
            )?;
            settings.push(setting);
        }
        if new.schedule.last_turn.is_some_and(|last| last < new.schedule.first_turn) {
            return Err(self.error(msg!(EditTurnsBackwards)));
        }
        // The audit saves the figures that are confirmed to a module's own rule set, which must stay in force.
        if let Some(edition) = &edition
            && self.file.ends_with(SCENARIO)
            && self.file.parent().is_some_and(|folder| self.board.referee.is_set_up(folder))
        {
            return Err(self.error(msg!(SetUpEditionKept { edition: &edition.base })));
        }
        let draft = self.scenario()?;
        draft.update_settings(&old, &new);
        if let Some(edition) = edition {
            draft.set_edition(old.position.rules(), &edition);
        }
        Ok(match settings[..] {
            [setting] => msg!(EditSetting { setting: Arg::word(setting) }),
            _ => msg!(EditSettings),
        })
    }

    pub(super) fn set_weather_table(&mut self, rows: &[WeatherRow]) -> Result<Message, Error> {
        let old = self.board.snapshot();
        let mut new = old.clone();
        new.schedule.weather.clear();
        for row in rows {
            let [first, last] = row.turns;
            new.schedule.weather.push((first.min(last)..=first.max(last), self.or_error(row.forecast())?));
        }
        self.scenario()?.update_settings(&old, &new);
        Ok(msg!(EditWeatherTable))
    }

    fn adopt_rules(&mut self, new: &Rules) -> Result<Message, Error> {
        let old = self.board.position().rules().clone();
        let entry =
            |TypedFigure { key, value, origin }| Entry { key, text: value, origin: origin.unwrap_or(Origin::Card) };
        let figures = Vec::from_iter(figures_between(&old, new).into_iter().map(entry));
        if !figures.is_empty() {
            self.scenario()?.set_own_figures(&old, &figures);
        }
        Ok(msg!(EditFigures { count: figures.len() }))
    }

    pub(super) fn set_figures(&mut self, figures: &[TypedFigure]) -> Result<Message, Error> {
        let rules = self.or_error(rules_with(self.board.position().rules(), figures))?;
        self.adopt_rules(&rules)
    }

    pub(super) fn take_figures(&mut self, file: &Path, bytes: &[u8]) -> Result<Message, Error> {
        let name = Path::new(file.file_name().unwrap_or_default());
        let store = self.or_error(self.board.referee.store.supposing(name, bytes))?;
        let mut rules = Rules::clone(self.board.position().rules());
        let ((), remarks) = self.board.referee.gather(|faults| {
            spreadsheet::apply_either(&mut rules, name, &store, faults);
            Some(())
        })?;
        self.remarks = remarks;
        self.adopt_rules(&rules)
    }
}

impl Service {
    pub(in crate::service) fn settings(&mut self) -> Result<SettingsReply, Error> {
        self.admit_edits()?;
        let words = self.referee.words;
        let mut bench = self.bench()?;
        let scenario = bench.board.snapshot();
        let named = bench.draft(bench.file.clone())?.rules_named();
        let rules = built_in_rules(&named).map_or(named, |edition| edition.base.clone());
        let value = |&setting: &Setting| (setting.to_string(), text_of(&scenario, &rules, setting));
        Ok(SettingsReply {
            values: Setting::ALL.iter().map(value).collect(),
            weather_table: scenario.schedule.weather.iter().map(WeatherRow::new).collect(),
            layout: Layout::of(scenario.position.map()),
            is_map_alone: bench.is_map_alone()?,
            undo: self.history().describe(Way::Back, words),
            redo: self.history().describe(Way::Forward, words),
        })
    }
}
