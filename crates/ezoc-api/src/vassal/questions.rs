//! What ezoc asks the player: a few hexes to learn from, the counters in play, and what one verdict rests on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ezoc_audit::{Case, Dragged, Grounds, Listener, Plan, Source, judge};
use ezoc_core::game::GameState;
use ezoc_core::{Hex, Map, Named, Position, Terrain};
use ezoc_files::find_hex;
use ezoc_files::spreadsheet::counters::{Cells, Column, Part, Role};
use ezoc_vassal::{Look, tidy};

use super::counters::in_english;
use super::roster::{Bearing, Roster};
use super::sight::Album;
use super::{Audit, AuditedPhase, Module, SCENARIO};
use crate::explain::Explainer;
use crate::{Error, Referee, Trace, Tracer};

/// How many hexes the player is asked to check before any verdict.
const LESSONS: usize = 12;

parts! {
    /// A hex as ezoc has it, in the words of the map file.
    pub struct HexCard {
        /// Its label.
        pub hex: String,
        /// Its terrain, its woods and its town or city.
        pub holds: Vec<String>,
        /// The water and the links on each of its sides, by the label of the hex beyond.
        pub sides: BTreeMap<String, Vec<String>>,
    }

    /// A row of the spreadsheet of counters.
    pub struct CounterCard {
        /// Its cells, by column. Words are in English, and a guess ends in `?`.
        pub cells: BTreeMap<String, String>,
        /// Whether it holds a guess, or lacks what a move is judged by.
        pub open: bool,
        /// The columns that need a look.
        pub unsure: Vec<String>,
        /// The name to ask `vassal-pictures` for.
        pub picture: String,
        /// Where the piece is, in a verdict's grounds.
        pub hex: Option<String>,
    }

    /// A stand-in for a figure of the player's card.
    pub struct FigureCard {
        /// Its key in a rule set.
        pub key: String,
        /// The same in words.
        pub name: String,
        /// ezoc's figure.
        pub value: String,
    }

    /// Where the teaching of a trace stands.
    pub struct Lesson {
        /// The hex that would teach the trace most, if one is worth a look.
        pub hex: Option<HexCard>,
        /// How many hexes are checked.
        pub checked: usize,
        /// How many are enough to go on with.
        pub enough: usize,
    }

    /// What is asked before the verdicts.
    pub struct Questions {
        /// About the map.
        #[serde(flatten)]
        pub lesson: Lesson,
        /// The rows of the counters in play that are still open.
        pub counters: Vec<CounterCard>,
        /// Each role that a row may have, with its name in the user's language.
        pub roles: Vec<(String, String)>,
    }

    /// What a doubtful verdict rests on. Once all of it is confirmed, the verdict stands or falls.
    pub struct GroundsReply {
        /// The move: its `piece`, and the last of its `steps`.
        pub about: (String, usize),
        /// The hexes, those of any way round included.
        pub hexes: Vec<HexCard>,
        /// The counters, the mover's first.
        pub counters: Vec<CounterCard>,
        /// The stand-ins.
        pub figures: Vec<FigureCard>,
        /// The phases and the weather.
        pub phases: Vec<AuditedPhase>,
    }
}

request! {
    /// How much to ask.
    pub struct AskPlayer {
        /// Goes on naming hexes after enough are checked.
        pub more: bool,
        /// A hex of the player's own choice, in place of the one that would teach most.
        pub hex: Option<String>,
    }
}

request! {
    /// Which move to ask about: the first that has something to confirm. Each goes by its `piece` and its last step.
    pub struct AskGrounds {
        /// This one, or none.
        pub only: Option<(String, usize)>,
        /// None of these.
        pub skip: Vec<(String, usize)>,
    }
}

impl HexCard {
    fn new(map: &Map, hex: Hex) -> Self {
        let tile = map.tile(hex);
        let terrain = (tile.terrain != Terrain::Clear).then(|| tile.terrain.name());
        let holds = terrain.into_iter().chain(tile.woods.then_some("woods")).chain(tile.settlement.map(Named::name));
        let side = |(dir, next)| {
            let features = crate::scan::features_of(map.edge(hex, dir));
            (map.label(next), features.into_iter().map(str::to_owned).collect())
        };
        Self {
            hex: map.label(hex),
            holds: holds.map(str::to_owned).collect(),
            sides: map.neighbours(hex).map(side).collect(),
        }
    }
}

impl Lesson {
    /// `file` is the scenario that has the map.
    pub(crate) fn new(
        referee: &Referee,
        map: &Map,
        file: &Path,
        request: &AskPlayer,
        tracer: &mut Tracer,
    ) -> Result<Self, Error> {
        let checked = map.survey.checked.len();
        let mut hex = request.hex.as_ref().map(|label| referee.or_error(find_hex(map, label))).transpose()?;
        if hex.is_none() && (request.more || checked < LESSONS) && map.hexes().any(|hex| map.is_guessed(hex)) {
            // Without its picture, the trace can be no better than it is.
            let trace = tracer.trace(file, &Trace::default()).ok();
            let worth_a_look = trace.filter(|trace| request.more || trace.worth_a_look > 0);
            hex = worth_a_look.and_then(|trace| map.find(trace.unsure.first()?));
        }
        Ok(Self { hex: hex.map(|hex| HexCard::new(map, hex)), checked, enough: LESSONS })
    }
}

/// Makes a card of each row once.
struct Dealer<'a> {
    roster: Roster<'a>,
    rows: Vec<Cells>,
    dealt: BTreeSet<usize>,
    album: &'a mut Album,
}

impl<'a> Dealer<'a> {
    fn new(module: &'a Module, album: &'a mut Album) -> Result<Self, Error> {
        let sheet = module.sheet()?.sheet;
        Ok(Self { roster: Roster::new(module, &sheet), rows: sheet.rows().collect(), dealt: BTreeSet::new(), album })
    }

    fn cards(&mut self, look: &Look, hex: Option<&str>) -> Vec<CounterCard> {
        let mut cards = Vec::new();
        for Bearing { row, look } in self.roster.bearing_on(look).into_iter().filter(|own| self.dealt.insert(own.row)) {
            let facts = &self.roster.index.facts[row];
            let is_front = facts.role == Some(Role::Is(Part::Unit)) && self.rows[row][&Column::Face].is_empty();
            let blanks = [
                (Column::Role, facts.role.is_none()),
                (Column::Side, is_front && facts.side.is_none()),
                (Column::Class, is_front && facts.class.is_none()),
                (Column::Ma, is_front && !facts.figures.contains_key(&Column::Ma)),
            ];
            let mut unsure = facts.unsure;
            unsure.extend(blanks.into_iter().filter(|&(_, is_blank)| is_blank).map(|(column, _)| column));
            cards.push(CounterCard {
                cells: in_english(self.rows[row].clone()),
                open: !unsure.is_empty() || !facts.guessed.is_empty(),
                unsure: unsure.iter().map(|column| column.to_string()).collect(),
                picture: self.album.add(&look),
                hex: hex.map(str::to_owned),
            });
        }
        cards
    }
}

/// Looks through an audit for the first of some moves that has a question.
struct Enquiry<'a> {
    request: &'a AskGrounds,
    plan: &'a Plan,
    dealer: Dealer<'a>,
    words: ezoc_words::Words,
    found: Option<GroundsReply>,
}

impl Enquiry<'_> {
    fn wanted(&self, piece: &Dragged) -> Option<(String, usize)> {
        let about = (tidy(&piece.vassal_id), piece.steps[1]);
        let is_wanted = self.request.only.as_ref().map_or(!self.request.skip.contains(&about), |only| *only == about);
        is_wanted.then_some(about)
    }

    fn reply(&mut self, about: (String, usize), grounds: &Grounds, position: &Position) -> GroundsReply {
        let map = position.map();
        let rules = position.rules();
        self.dealer.dealt.clear();
        let counters =
            grounds.pieces.iter().flat_map(|(hex, piece)| self.dealer.cards(&piece.look, Some(&map.label(*hex))));
        let counters = counters.collect();
        let figure = |key: &String| {
            let value = rules.entry(rules.find(key)?).text.clone();
            Some(FigureCard { key: key.clone(), name: Explainer::on(position, self.words).figure_in_full(key), value })
        };
        let mut periods = self.plan.periods.clone();
        periods.retain(|period| {
            grounds.steps.is_some_and(|[first, last]| first <= period.steps[1] && period.steps[0] <= last)
        });
        periods.retain(|period| period.source != Source::Given || period.is_inferred());
        GroundsReply {
            about,
            hexes: grounds.hexes.iter().map(|&hex| HexCard::new(map, hex)).collect(),
            counters,
            figures: grounds.figures.iter().filter_map(figure).collect(),
            phases: periods.iter().map(AuditedPhase::new).collect(),
        }
    }
}

impl Listener for Enquiry<'_> {
    fn wants_grounds(&self, piece: &Dragged) -> bool {
        self.found.is_none() && self.wanted(piece).is_some()
    }

    fn hear(&mut self, case: &Case, state: &GameState) {
        let Some(grounds) = &case.grounds else { return };
        let Some(about) = case.pieces.iter().find_map(|piece| self.wanted(piece)) else { return };
        let reply = self.reply(about, grounds, state.position());
        let has_figures = !reply.figures.is_empty() || !reply.phases.is_empty();
        if has_figures || !reply.hexes.is_empty() || reply.counters.iter().any(|card| card.open) {
            self.found = Some(reply);
        }
    }
}

impl Module {
    pub(crate) fn questions(
        &self,
        log: &Path,
        request: &AskPlayer,
        tracer: &mut Tracer,
        album: &mut Album,
    ) -> Result<Questions, Error> {
        let replay = self.stage(log, &self.read(log)?.0)?.replay;
        let mut dealer = Dealer::new(self, album)?;
        let mut counters = Vec::from_iter(replay.readings_in_log().flat_map(|piece| dealer.cards(&piece.look, None)));
        counters.retain(|card| card.open);

        let map = replay.state.position().map();
        let lesson = Lesson::new(&self.referee, map, &self.folder.join(SCENARIO), request, tracer)?;
        Ok(Questions { lesson, counters, roles: self.roles() })
    }

    pub(crate) fn grounds(
        &self,
        file: &Path,
        request: &AskGrounds,
        album: &mut Album,
    ) -> Result<Option<GroundsReply>, Error> {
        let (log, _) = self.read(file)?;
        let mut replay = self.stage(file, &log)?.replay;
        let plan = Plan::new(&log, &replay, self.known(file, &Audit::default(), &mut Vec::new())?);
        let dealer = Dealer::new(self, album)?;
        let mut enquiry = Enquiry { request, plan: &plan, dealer, words: self.referee.words, found: None };
        judge(&mut replay, &plan, &mut enquiry);
        Ok(enquiry.found)
    }
}
