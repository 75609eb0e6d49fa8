//! Every question as JSON in and JSON out: what the server and `ezoc api` both answer.

mod editor;
mod folder;
mod modules;
mod routes;
mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ezoc_files::{Arg, Fault, msg};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Board, Error, Game, Lang, Referee, Suppose};

/// Past this many open files, all that no program is looking ahead in are closed, and read again as needed.
const MAX_OPEN: usize = 8;

request! {
    /// The keys that any request may hold beside its own.
    pub struct Context {
        /// The scenario or game that it is about: a built-in name or a path.
        pub scenario: String,
        /// The language of the reply.
        pub lang: Option<Lang>,
        /// In a game, the position just after this action.
        pub at: Option<usize>,
        /// What to take as different, for this request alone.
        pub suppose: Option<Suppose>,
    }
}

/// When each file of a scenario was last changed, and its length.
type Stamp = Vec<Option<(SystemTime, u64)>>;

enum Opened {
    Scenario(Box<Board>),
    Game(Box<Game>),
}

impl Opened {
    fn board(&mut self) -> &mut Board {
        match self {
            Self::Scenario(board) => board,
            Self::Game(game) => game.board(),
        }
    }
}

/// Answers JSON requests, keeping scenarios and games open from one to the next.
///
/// ```
/// use ezoc_api::{Referee, Service};
///
/// let mut service = Service::new(Referee::default());
/// let reply = service.answer(r#"{"request": "why", "scenario": "demo", "units": ["11pz"], "hex": "0706"}"#)?;
/// assert!(reply.starts_with(r#"{"reachable":true"#));
/// # Ok::<(), ezoc_api::Error>(())
/// ```
pub struct Service {
    referee: Referee,
    lang: Lang,
    context: Context,
    open: HashMap<PathBuf, (Stamp, Opened)>,
    /// The last board that was supposed or wound back, with what it was made from.
    derived: Option<(String, Board)>,
    /// The same for the last threat drawn.
    heat: Option<(String, Vec<u32>)>,
    /// For each scenario edited, the texts that its files had before each edit.
    edits: HashMap<String, Vec<(PathBuf, Vec<u8>)>>,
}

impl Service {
    /// The longest request, in bytes: room for a scan of a map.
    pub const MAX_REQUEST: usize = 48 << 20;

    /// A service that opens files, and speaks by default, as this referee does.
    pub fn new(referee: Referee) -> Self {
        Self {
            lang: referee.words.0,
            referee,
            context: Context::default(),
            open: HashMap::new(),
            derived: None,
            heat: None,
            edits: HashMap::new(),
        }
    }

    /// Answers a JSON object whose `request` key names what is asked.
    pub fn answer(&mut self, request: &str) -> Result<String, Error> {
        self.answer_as(None, request)
    }

    /// The same, where the request may be named apart from its body, as it is by a route.
    pub fn answer_as(&mut self, name: Option<&str>, body: &str) -> Result<String, Error> {
        self.referee.words.0 = self.lang;
        // Only an upload is large, and that is one string: a long list would take far more memory.
        if body.len() > Self::MAX_REQUEST
            || body.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > 200_000
        {
            return Err(self.referee.error(msg!("request-too-large")));
        }
        let mut body: Map<String, Value> = serde_json::from_str(body).map_err(|error| self.malformed(&error))?;
        let named = body.remove("request");
        let context = ["scenario", "lang", "at", "suppose"].into_iter().filter_map(|key| body.remove_entry(key));
        self.context = self.parse(context.collect())?;
        self.referee.words.0 = self.context.lang.unwrap_or(self.lang);
        self.route(name.or(named.as_ref().and_then(Value::as_str)).unwrap_or_default(), body)
    }

    fn parse<T: DeserializeOwned>(&self, body: Map<String, Value>) -> Result<T, Error> {
        serde_json::from_value(body.into()).map_err(|error| self.malformed(&error))
    }

    fn malformed(&self, error: &serde_json::Error) -> Error {
        self.referee.error(msg!("request-malformed", cause = Arg::Text(error.to_string().chars().take(400).collect())))
    }

    fn stamp(&self, board: &Board) -> Stamp {
        let (scenario, rules) = (&board.scenario, Path::new(&board.position().rules().name));
        let files = [
            Some(Path::new(&self.context.scenario)),
            scenario.map_file.as_deref(),
            scenario.units_file.as_deref(),
            Some(rules),
        ];
        let facts =
            |file: &Path| self.referee.shelf.resolve(file).ok()?.metadata().ok().filter(std::fs::Metadata::is_file);
        files
            .into_iter()
            .flatten()
            .map(|file| facts(file).and_then(|facts| Some((facts.modified().ok()?, facts.len()))))
            .collect()
    }

    /// What the request's scenario is kept under, so that all spellings of a path are one board.
    fn identity(&self) -> PathBuf {
        let name = Path::new(&self.context.scenario);
        let real = self.referee.shelf.resolve(name).ok().and_then(|file| file.canonicalize().ok());
        real.filter(|file| file.is_file()).unwrap_or_else(|| name.to_owned())
    }

    /// The request's scenario or game, read again if its files have changed.
    fn opened(&mut self) -> Result<&mut Opened, Error> {
        let (name, identity) = (self.context.scenario.clone(), self.identity());
        if name.is_empty() {
            return Err(self.referee.error(msg!("missing-key", key = "scenario")));
        }
        let kept = self
            .open
            .remove(&identity)
            .and_then(|(stamp, mut opened)| (stamp == self.stamp(opened.board())).then_some((stamp, opened)));
        let (stamp, mut opened) = match kept {
            Some(kept) => kept,
            None => {
                (self.derived, self.heat) = (None, None);
                if self.open.len() >= MAX_OPEN {
                    self.open.retain(|_, (_, opened)| opened.board().lookahead.is_under_way());
                }
                let mut opened = match self.referee.is_game(Path::new(&name)) {
                    true => Opened::Game(Box::new(self.referee.open_game(&name)?)),
                    false => Opened::Scenario(Box::new(self.referee.open(&name)?)),
                };
                (self.stamp(opened.board()), opened)
            }
        };
        opened.board().referee.words = self.referee.words;
        Ok(&mut self.open.entry(identity).or_insert((stamp, opened)).1)
    }

    fn game(&mut self) -> Result<&mut Game, Error> {
        let not_a_game = self
            .referee
            .error(Fault::from(msg!("record-not-one")).at(ezoc_files::Place::File(self.context.scenario.clone())));
        match self.opened()? {
            Opened::Game(game) => Ok(game),
            Opened::Scenario(_) => Err(not_a_game),
        }
    }

    /// Acts in the request's game, which stays open.
    fn act(&mut self, action: &crate::Action) -> Result<crate::ActReply, Error> {
        self.ahead()?;
        let reply = self.game()?.act(action)?;
        let length = self.game()?.length() as u64;
        (self.derived, self.heat) = (None, None);
        if let Some((_, mut opened)) = self.open.remove(&self.identity()) {
            let stamp = self.stamp(opened.board());
            // If another writer has been quicker still, the game is read again.
            if stamp[0].is_some_and(|(_, written)| written == length) {
                self.open.insert(self.identity(), (stamp, opened));
            }
        }
        Ok(reply)
    }

    /// The request's own board, to change.
    fn ahead(&mut self) -> Result<&mut Board, Error> {
        if self.context.at.is_some() || self.context.suppose.is_some() {
            return Err(self.referee.error(msg!("request-not-supposed")));
        }
        (self.derived, self.heat) = (None, None);
        Ok(self.opened()?.board())
    }

    /// The position that the request is about.
    fn board(&mut self) -> Result<&mut Board, Error> {
        if self.context.at.is_none() && self.context.suppose.is_none() {
            return Ok(self.opened()?.board());
        }
        self.opened()?;
        let key = serde_json::to_string(&self.context).unwrap_or_default();
        let board = match self.derived.take().filter(|(made_from, _)| *made_from == key) {
            Some((_, board)) => board,
            None => match self.context.at {
                Some(action) => self.referee.open_at(&self.context.scenario, action)?,
                None => self.opened()?.board().clone(),
            }
            .suppose(&self.context.suppose.clone().unwrap_or_default())?,
        };
        Ok(&mut self.derived.insert((key, board)).1)
    }
}
