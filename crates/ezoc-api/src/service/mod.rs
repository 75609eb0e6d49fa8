//! Every question as JSON in and JSON out: what the server and `ezoc api` both answer.

mod cache;
mod editor;
mod folder;
mod intake;
mod modules;
mod name;
mod parcel;
mod routes;
mod schema;
mod view;

use std::collections::HashMap;
use std::path::PathBuf;

use ezoc_words::{Arg, msg};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use self::cache::Cache;
use self::editor::History;
use self::parcel::Enclosures;
use crate::vassal::sight::Album;
use crate::{Error, Lang, Referee, Suppose, Tracer};

pub(crate) use folder::{is_module, plain_name, stem};

/// The most commas and opening brackets in a request, each of which costs memory to read.
const MAX_PUNCTUATION: usize = 200_000;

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
    cache: Cache,
    tracer: Tracer,
    album: Album,
    /// For each scenario edited, what would take its edits back.
    histories: HashMap<PathBuf, History>,
    /// While a request is answered whose files pass as bytes.
    enclosures: Option<Enclosures>,
}

impl Service {
    /// The longest request, in bytes: room for a scan of a map.
    pub const MAX_REQUEST: usize = 48 << 20;

    /// The largest file that [`Self::receive`] takes, in bytes.
    pub const MAX_FILE: usize = 512 << 20;

    /// A service that opens files, and speaks by default, as this referee does.
    pub fn new(referee: Referee) -> Self {
        Self {
            lang: referee.words.0,
            tracer: referee.tracer(),
            album: Album::default(),
            referee,
            context: Context::default(),
            cache: Cache::default(),
            histories: HashMap::new(),
            enclosures: None,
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
            || body.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MAX_PUNCTUATION
        {
            return Err(self.referee.error(msg!(RequestTooLarge)));
        }
        let mut body: Map<String, Value> = serde_json::from_str(body).map_err(|error| self.malformed(&error))?;
        let named = body.remove("request");
        let context = ["scenario", "lang", "at", "suppose"].into_iter().filter_map(|key| body.remove_entry(key));
        self.context = self.parse(context.collect())?;
        self.referee.words.0 = self.context.lang.unwrap_or(self.lang);
        self.tracer.speak(self.referee.words);
        self.route(name.or(named.as_ref().and_then(Value::as_str)).unwrap_or_default(), body)
    }

    fn parse<T: DeserializeOwned>(&self, body: Map<String, Value>) -> Result<T, Error> {
        serde_json::from_value(body.into()).map_err(|error| self.malformed(&error))
    }

    fn malformed(&self, error: &serde_json::Error) -> Error {
        self.referee.error(msg!(RequestMalformed { cause: Arg::Text(error.to_string().chars().take(400).collect()) }))
    }
}
