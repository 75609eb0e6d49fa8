//! What the page draws: the grid, the state of play, and the marks for a part of the map.

use std::collections::BTreeMap;

use ezoc_core::Named;
use ezoc_core::rules::Note;

use super::{Opened, Service};
use crate::picture::ink::{HEX, Mark, Paper, shifted};
use crate::picture::scene::Scene;
use crate::picture::{counter, ground, overlay};
use crate::{Board, Error, ShowReply, Side};

parts! {
    /// Where the hexes are. Centres are 60 apart, and column 0's first is at the origin or, if it is low, 30 below.
    pub struct GridReply {
        /// The labels, by column and then by row; empty where there is no hex.
        pub labels: Vec<Vec<String>>,
        /// Whether column 0 sits half a hex lower than column 1.
        pub first_low: bool,
        /// Whether x and y are exchanged on paper.
        pub sideways: bool,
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
    }

    /// Marks to paint, in order.
    pub struct Marks {
        /// Paths and texts.
        pub(crate) marks: Vec<Mark>,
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
        let actions = if let Opened::Game(game) = self.opened()? { game.progress() } else { (0, false) };
        Ok(self.board()?.standing(actions))
    }

    /// The map comes a tile at a time, so the threat that shades it is kept from one to the next.
    pub(super) fn art(&mut self, request: &Art) -> Result<Marks, Error> {
        let Some(threat) = &request.threat else { return Ok(self.board()?.art(request, None)) };
        self.opened()?;
        let key = serde_json::to_string(&(&self.context, threat)).unwrap_or_default();
        let (key, heat) = match self.heat.take().filter(|(made_for, _)| *made_for == key) {
            Some(kept) => kept,
            None => (key, self.board()?.heat(threat)?),
        };
        let marks = self.board()?.art(request, Some(&heat));
        self.heat = Some((key, heat));
        Ok(marks)
    }

    pub(super) fn view(&mut self) -> Result<ViewReply, Error> {
        let (now, is_game) = (self.show()?, matches!(self.opened()?, Opened::Game(_)));
        let built_in = self.referee.built_in(self.context.scenario.as_ref());
        let is_vassal = self.referee.is_vassal(self.context.scenario.as_ref());
        let has_counters = is_vassal || self.set_up_folder().is_some();
        let board = self.board()?;
        let (map, rules, words) = (board.position().map(), board.position().rules(), board.words());
        let notes = (1..=Note::HIGHEST)
            .filter_map(Note::new)
            .map(|note| (note.number().to_string(), crate::questions::note_text(rules, note, words)));
        Ok(ViewReply {
            title: built_in.map(|name| words.term("title", name)).or_else(|| board.scenario.title.clone()),
            is_vassal,
            has_counters,
            editable: !is_game && !is_vassal && built_in.is_none(),
            names: map.names.iter().map(|(&hex, name)| (map.label(hex), name.clone())).collect(),
            notes: notes.collect(),
            credits: map.credits.clone(),
            scan: board.scenario.backdrop.as_ref().map(|scan| (scan.name.clone(), scan.fit)),
            is_game,
            now,
        })
    }
}

impl Board {
    pub(super) fn grid(&self) -> GridReply {
        let (map, grid) = (self.position().map(), self.position().map().grid());
        let column =
            |x: u32| (0..grid.rows()).map(|y| map.at(x, y).map(|hex| map.label(hex)).unwrap_or_default()).collect();
        GridReply {
            labels: (0..grid.columns()).map(column).collect(),
            first_low: grid.is_low(0),
            sideways: map.sideways,
        }
    }

    fn art(&self, request: &Art, heat: Option<&[u32]>) -> Marks {
        let (position, paper, detail) = (self.position(), Paper(self.position().map()), !request.far);
        if let Some(id) = &request.counter {
            return Marks {
                marks: self.find_unit(id).map(|id| counter::counter(position.unit(id), [0.0; 2])).unwrap_or_default(),
            };
        }
        if request.supply {
            let mut scene = Scene::default();
            self.show_supply(&mut scene);
            return Marks { marks: scene.layers.concat() };
        }
        let around = |margin: f32| {
            paper.hexes_in([shifted(request.window[0], [-margin; 2]), shifted(request.window[1], [margin; 2])])
        };
        let hexes = around(HEX);
        let mut marks = ground::ground(paper, &hexes, detail, !request.bare);
        marks.extend(heat.iter().flat_map(|counts| overlay::heat(paper, &hexes, counts, detail)));
        marks.extend(counter::markers(position, &hexes));
        marks.extend(
            Side::ALL
                .iter()
                .filter(|side| request.zones.contains(side))
                .map(|&side| overlay::zones(position, &hexes, side)),
        );
        marks.extend(hexes.iter().flat_map(|&hex| match position.stack(hex).next() {
            Some(id) if request.far => vec![counter::blank(position.unit(id).side, paper.centre(hex), 48.0)],
            _ => counter::stack(position, hex),
        }));
        // A name runs well beyond its hex.
        marks.extend(ground::names(paper, &around(HEX * if detail { 2.0 } else { 6.0 }), detail));
        Marks { marks }
    }
}
