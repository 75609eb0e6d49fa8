//! The editor's changes, made to the ordinary files at once.

mod bench;
mod history;
mod layout;
mod painting;
mod settings;
mod survey;
mod units;

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_files::record::TypedFigure;
use ezoc_words::{Message, msg};

use self::bench::Bench;
pub(super) use self::history::History;
use self::history::{Change, Way};
use self::layout::Layout;
pub(super) use self::settings::SettingsReply;
use self::settings::WeatherRow;
pub(super) use self::survey::{FindScanGrid, ScanGrid};
use super::Service;
use super::parcel::Upload;
use crate::error::until_unopposed;
use crate::{Error, Problem};
pub(super) use units::HeadingsReply;

/// A change to a scenario file, or to its map's.
#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(tag = "edit", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Edit {
    /// `brush` is a key of the map file or a marker. `over` holds hexes, or hexsides for water and links.
    Paint {
        brush: String,
        over: Vec<String>,
        erase: bool,
        /// A fortified line takes the place of one that faces the other way.
        #[serde(default)]
        turn: bool,
    },
    /// An empty name removes it.
    Name {
        hex: String,
        name: String,
    },
    /// Adds a unit, or changes the keys given of the one with that `id`.
    Unit {
        keys: BTreeMap<String, String>,
    },
    /// Adds a unit, unless its `id` is taken.
    NewUnit {
        keys: BTreeMap<String, String>,
    },
    RemoveUnit {
        id: String,
    },
    /// Adds or replaces the units of a spreadsheet.
    Units {
        file: Upload,
    },
    /// The same, or takes in the figures of a terrain table or an overrun table.
    Sheet {
        file: Upload,
        /// For headings that ezoc does not know, the `key` that each means.
        #[serde(default)]
        headings: BTreeMap<String, String>,
    },
    /// Puts a picture in the folder under the map.
    Scan {
        file: String,
        fit: [f64; 6],
    },
    /// The same, fitted by the labels that are printed in the two `marks` of `find-grid`. A map with nothing on it
    /// takes the picture's grid.
    Grid {
        file: Option<String>,
        labels: [String; 2],
    },
    /// Saves hexes and hexsides as checked, as `map trace --check` does, and traces the rest from the picture.
    Trace {
        check: Vec<String>,
    },
    /// Sets some of the `values` of `settings`. An empty text gives one its default.
    Settings {
        values: BTreeMap<String, String>,
    },
    WeatherTable {
        rows: Vec<WeatherRow>,
    },
    /// Sets figures of the rules, in this order.
    Figures {
        figures: Vec<TypedFigure>,
    },
    /// Adds hexes and cuts others off. Those that stay keep their numbers.
    Resize {
        layout: Layout,
    },
    /// Gives the same hexes other labels. Of each run, only the first number and the direction count.
    Renumber {
        layout: Layout,
    },
    Undo {},
    Redo {},
}

parts! {
    /// What came of an edit.
    pub struct EditReply {
        /// Always true, as a change that would spoil the scenario is an error.
        pub valid: bool,
        /// Always empty.
        pub errors: Vec<Problem>,
        /// What looks like a slip in the scenario as it now is.
        pub warnings: Vec<Problem>,
        /// What was done.
        pub account: String,
        /// What was passed over or left alone.
        pub remarks: Vec<Problem>,
    }
}

impl Service {
    fn admit_edits(&self) -> Result<(), Error> {
        let name = Path::new(&self.context.scenario);
        let referee = &self.referee;
        if referee.built_in(name).is_some() || referee.is_game(name) || referee.is_vassal(name) {
            return Err(referee.error(msg!(EditNotAFile)));
        }
        Ok(())
    }

    /// Saves a change and reports on the scenario as it then is. A change that would spoil it is not saved.
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<EditReply, Error> {
        self.admit_edits()?;
        until_unopposed(|| match edit {
            Edit::Undo {} => self.step_history(Way::Back),
            Edit::Redo {} => self.step_history(Way::Forward),
            _ => self.try_edit(edit),
        })
    }

    fn bench(&mut self) -> Result<Bench, Error> {
        let board = self.opened()?.board().before_lookahead().into_owned();
        Ok(Bench::new(board, self.context.scenario.as_ref()))
    }

    fn try_edit(&mut self, edit: &Edit) -> Result<EditReply, Error> {
        let mut bench = self.bench()?;
        let told = self.redraft(&mut bench, edit)?;
        let revisions = bench.revisions();
        let warnings = self.save_if_valid(&revisions)?;
        let account = self.referee.words.say(if revisions.is_empty() { msg!(DenialNoChange) } else { told.clone() });
        if !revisions.is_empty() {
            self.history().add(Change { revisions, told, relabels: bench.relabels });
        }
        Ok(EditReply { valid: true, errors: Vec::new(), warnings, account, remarks: bench.remarks })
    }

    /// Makes an edit in the drafts, and says what it is.
    fn redraft(&mut self, bench: &mut Bench, edit: &Edit) -> Result<Message, Error> {
        match edit {
            Edit::Paint { brush, over, erase, turn } => bench.paint(brush, over, !erase, *turn),
            Edit::Name { hex, name } => bench.name_hex(hex, name),
            Edit::Unit { keys } => bench.set_unit(keys),
            Edit::NewUnit { keys } => bench.add_unit(keys),
            Edit::RemoveUnit { id } => bench.remove_unit(id),
            Edit::Units { file } => bench.take_units(file.name.as_ref(), &self.bytes_of(file)?, &BTreeMap::new()),
            Edit::Sheet { file, headings } => bench.take_sheet(file.name.as_ref(), &self.bytes_of(file)?, headings),
            Edit::Scan { file, fit } => bench.lay_scan(file, *fit),
            Edit::Grid { file, labels } => self.fit_grid(bench, file.as_deref(), labels),
            Edit::Trace { check } => bench.trace(&mut self.tracer, check),
            Edit::Settings { values } => bench.set_all(values),
            Edit::WeatherTable { rows } => bench.set_weather_table(rows),
            Edit::Figures { figures } => bench.set_figures(figures),
            Edit::Resize { layout } => bench.resize(layout),
            Edit::Renumber { layout } => bench.renumber(layout),
            Edit::Undo {} | Edit::Redo {} => Ok(msg!(DenialNoChange)),
        }
    }
}
