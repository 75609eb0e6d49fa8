//! What the page draws: the grid, the state of play, and the marks for a part of the map.

use std::collections::BTreeMap;

use ezoc_core::Map;
use ezoc_core::rules::{Entry, Note};
use ezoc_draw::{MapTile, Mark, Scene, counter_marks};
use ezoc_files::{BUILT_IN_RULES, write};

use super::Service;
use super::cache::Opened;
use crate::game::Standing;
use crate::vassal::ShownPiece;
use crate::{Error, LogEntry, Problem, ShowReply, Side};

parts! {
    /// Where the hexes are. Centres are 60 apart, and column 0's first is at the origin or, if it is low, 30 below.
    pub struct GridReply {
        /// The labels, by column and then by row; empty where there is no hex.
        pub labels: Vec<Vec<String>>,
        /// Whether column 0 sits half a hex lower than column 1.
        pub first_low: bool,
        /// Whether x and y are exchanged on paper.
        pub sideways: bool,
        /// Where sheets overlap, the label for each further name of a hex.
        pub aliases: BTreeMap<String, String>,
    }

    /// All that the page shows beside the map.
    pub struct ViewReply {
        /// The scenario's title.
        pub title: Option<String>,
        /// Whether it is a game, a scenario file that can be edited, or neither.
        pub is_game: bool,
        /// See `is-game`.
        pub editable: bool,
        /// Whether it is a VASSAL save or log.
        pub is_vassal: bool,
        /// Whether it has a spreadsheet of a VASSAL module's counters.
        pub has_counters: bool,
        /// The state of play.
        pub now: ShowReply,
        /// Place names, by hex.
        pub names: BTreeMap<String, String>,
        /// The chart's notes, by number.
        pub notes: BTreeMap<String, String>,
        /// The map's credits.
        pub credits: Vec<String>,
        /// The name of the scan under the map, and its fit.
        pub scan: Option<(String, [f64; 6])>,
        /// The pieces of a VASSAL save or log.
        pub pieces: Vec<PieceView>,
        /// What is odd about its files.
        pub warnings: Vec<Problem>,
        /// Whether its rules are the default ones, so that a new game should ask for the edition.
        pub has_default_rules: bool,
        /// How many hexes the map has. A game's can grow.
        pub hexes: usize,
        /// The labels of its first and last hexes, and whether its first column is low. It changes if the grid does.
        pub layout: String,
        /// In a game, the action that led to the position.
        pub last: Option<LogEntry>,
        /// The weather that the players have entered for the next turn, such as `mud storm`.
        pub next_weather: Option<String>,
    }

    /// A piece of a VASSAL module on the map.
    pub struct PieceView {
        /// Where it is, unless it is a unit that is supposed elsewhere.
        pub hex: String,
        /// Its id, if it is a unit.
        pub unit: Option<String>,
        /// Its name; `?` if it is masked.
        pub name: String,
        /// The name to ask `vassal-pictures` for.
        pub picture: String,
    }

    /// Marks to paint, in order.
    pub struct Marks {
        /// Paths and texts.
        pub(crate) marks: Vec<Mark>,
        /// How many of them, from the first, are the terrain.
        pub(crate) terrain: usize,
    }
}

request! {
    /// One part of the map's art.
    pub struct Art {
        /// The north-west and south-east corners of what is wanted.
        pub window: [[f32; 2]; 2],
        /// Seen from afar: no grid, symbols or figures.
        pub far: bool,
        /// With no background, so that a scan shows through.
        pub bare: bool,
        /// With no counters, so that a module's own can be drawn.
        pub empty: bool,
        /// The sides whose zones are hatched.
        pub zones: Vec<Side>,
        /// A threat to shade the map by.
        pub threat: Option<crate::Threat>,
        /// In place of the map, every supply line.
        pub supply: bool,
        /// In place of the map, this unit's counter at the origin.
        pub counter: Option<String>,
    }
}

impl Service {
    pub(super) fn show(&mut self) -> Result<ShowReply, Error> {
        let standing = if let Opened::Game(game) = self.opened()? { game.standing() } else { Standing::default() };
        Ok(self.board()?.show(standing))
    }

    pub(super) fn art(&mut self, request: &Art) -> Result<Marks, Error> {
        let heat = request.threat.as_ref().map(|threat| self.heat(threat)).transpose()?;
        let board = self.board()?;
        let position = board.position();
        let mut marks = Vec::new();
        let mut terrain = 0;
        let rest = if let Some(id) = &request.counter {
            board.find_unit(id).map(|id| counter_marks(position.unit(id))).unwrap_or_default()
        } else if request.supply {
            let mut scene = Scene::new(position, &[], board.words());
            scene.show_supply();
            scene.into_marks()
        } else {
            let &Art { window, far, bare, empty, ref zones, .. } = request;
            let tile = MapTile { window, far, bare, empty, zones, heat: heat.as_deref() };
            marks = tile.terrain(position);
            terrain = marks.len();
            tile.marks(position)
        };
        marks.extend(rest);
        Ok(Marks { marks, terrain })
    }

    fn pieces(&mut self) -> Result<Vec<PieceView>, Error> {
        let mut album = std::mem::take(&mut self.album);
        let pieces = self.board().map(|board| {
            let position = board.position();
            let view = |piece: &ShownPiece| PieceView {
                hex: position.map().label(piece.hex),
                unit: piece.unit.map(|id| position.name(id)),
                name: piece.look.shown_name(),
                picture: album.add(&piece.look),
            };
            board.cover.pieces.iter().flat_map(|pieces| pieces.iter()).map(view).collect()
        });
        self.album = album;
        pieces
    }

    pub(super) fn view(&mut self) -> Result<ViewReply, Error> {
        let now = self.show()?;
        let at = self.context.at;
        let game = if let Opened::Game(game) = self.opened()? { Some(&*game) } else { None };
        let is_game = game.is_some();
        let last = game.and_then(|game| game.entry_at(at));
        let flaws = game.map(|game| game.flaws()).unwrap_or_default();
        let built_in = self.referee.built_in(self.context.scenario.as_ref());
        let is_vassal = self.referee.is_vassal(self.context.scenario.as_ref());
        let has_counters = is_vassal || self.set_up_folder().is_some();
        let pieces = self.pieces()?;
        let board = self.board()?;
        let map = board.position().map();
        let rules = board.position().rules();
        let words = board.words();
        let notes = (1..=Note::HIGHEST)
            .filter_map(Note::new)
            .map(|note| (note.number().to_string(), crate::questions::note_text(rules, note, words)));
        Ok(ViewReply {
            title: built_in.map(|name| words.term("title", name)).or_else(|| board.cover.title.clone()),
            is_vassal,
            has_default_rules: rules.name == BUILT_IN_RULES[0].0 && !rules.entries().any(Entry::is_the_players),
            hexes: map.hexes().count(),
            layout: format!(
                "{} {}",
                map.labels(&Vec::from_iter(map.hexes().next().into_iter().chain(map.hexes().last()))).join(" "),
                map.grid().is_low(0)
            ),
            last,
            next_weather: board.state.clock().entered.map(write::outlook),
            has_counters,
            editable: !is_game && !is_vassal && built_in.is_none(),
            names: map.names.iter().map(|(&hex, name)| (map.label(hex), name.clone())).collect(),
            notes: notes.collect(),
            credits: map.credits.clone(),
            scan: board.cover.backdrop.as_ref().map(|scan| (scan.name.clone(), scan.fit)),
            is_game,
            now,
            pieces,
            warnings: if is_vassal { board.warnings.clone() } else { flaws },
        })
    }
}

impl GridReply {
    pub(super) fn new(map: &Map) -> Self {
        let grid = map.grid();
        let column =
            |x: u32| (0..grid.rows()).map(|y| map.at(x, y).map(|hex| map.label(hex)).unwrap_or_default()).collect();
        let aliases = map.numbering().aliases().into_iter().map(|(alias, hex)| (alias.to_owned(), map.label(hex)));
        Self {
            aliases: aliases.collect(),
            labels: (0..grid.columns()).map(column).collect(),
            first_low: grid.is_low(0),
            sideways: map.sideways,
        }
    }
}
