//! `map trace`: a map's features from its picture, taught by the hexes that the player has checked.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ezoc_core::{Hex, Map};
use ezoc_files::edit::Draft;
use ezoc_files::store::{Replaces, Write};
use ezoc_files::{Fault, Place, Scenario, Source, find_hex, write};
use ezoc_scan::Picture;
use ezoc_scan::map::{Art, FULL_PITCH, Studied, Tracing};
use ezoc_words::{Message, Words, msg};

use super::checks::Check;
use super::trace_report::{Outcome, asked, features};
use super::{MAX_PICTURE, flawed, is_named_as_picture};
use crate::images::LETTERING;
use crate::vassal::SCENARIO;
use crate::{Error, Problem, Referee};

/// The most pictures that a tracer remembers.
const MOST_PICTURES: usize = 12;
/// With fewer hexes checked, to accept the rest draws a warning.
const FEWEST_TO_ACCEPT: usize = 20;

request! {
    /// What to do with a trace, for [`Tracer::trace`]. By default, nothing is written.
    pub struct Trace {
        /// What the player has looked at: a hex or a hexside that is right as traced (`2128`, `2128/2129`), or
        /// one with all that it holds (`2128=hill,woods`, `2128/2129=river`). A hex's six sides count with it.
        pub check: Vec<String>,
        /// Hexes for the reply's text to list, in place of those that are most worth a look.
        pub look: Vec<String>,
        /// Keeps the trace in the map's file, as `check` and `accept` do.
        pub save: bool,
        /// Lets an audit call a move illegal on the strength of the traced hexes, until they are traced otherwise.
        pub accept: bool,
        /// Other maps in the same style, whose checked hexes teach too.
        pub like: Vec<PathBuf>,
    }
}

reply! {
    /// A map as it is now known.
    pub struct TraceReply {
        /// The hexes or hexsides that have each feature, by the map file's keys.
        pub map: BTreeMap<String, Vec<String>>,
        /// The unchecked hexes on the picture, in the order in which to look at them.
        pub unsure: Vec<String>,
        /// How many of those, from the first, are worth a look.
        pub worth_a_look: usize,
        /// The hexes that the player has checked.
        pub checked: Vec<String>,
        /// The hexes in which, or on a side of which, something is only traced.
        pub traced: Vec<String>,
        /// The files written.
        pub files: Vec<String>,
        /// What is odd about the files read.
        pub warnings: Vec<Problem>,
    }
}

/// Traces maps. It remembers their pictures, so that each trace after the first is quick.
///
/// ```no_run
/// use ezoc_api::{Referee, Trace};
///
/// let mut tracer = Referee::default().tracer();
/// let first = tracer.trace("map.toml", &Trace::default())?;
/// let mut request = Trace::default();
/// request.check.push(format!("{}=hill,woods", first.unsure[0]));
/// println!("{}", tracer.trace("map.toml", &request)?);
/// # Ok::<(), ezoc_api::Error>(())
/// ```
pub struct Tracer {
    referee: Referee,
    /// Each by a hash of its bytes, its fit and its hexes; the latest last.
    arts: VecDeque<(u64, Arc<Art>)>,
    /// The last tracing, by a hash of all that it was learned from.
    last: Option<(u64, Arc<Tracing>)>,
}

/// A map, the text that holds it, and its picture.
struct Opened {
    file: PathBuf,
    /// The player may save the file themselves while its picture is being read.
    as_read: Replaces,
    source: Arc<Source>,
    map: Arc<Map>,
    art: Arc<Art>,
    warnings: Vec<Problem>,
}

impl Referee {
    /// A tracer that has seen no picture yet.
    pub fn tracer(&self) -> Tracer {
        Tracer { referee: self.clone(), arts: VecDeque::new(), last: None }
    }
}

fn oddities(request: &Trace, traced: &Map, tracing: &Tracing, teachers: &[Opened]) -> Vec<Message> {
    let mut oddities = Vec::new();
    if !tracing.unsure.is_empty() && !tracing.unsure.iter().any(|&hex| traced.survey.holds_tracing(hex)) {
        oddities.push(msg!(TraceAllPainted));
    }
    let taught: usize = teachers.iter().map(|other| other.map.survey.checked.len()).sum();
    let checked = traced.survey.checked.len();
    if request.accept && checked + taught < FEWEST_TO_ACCEPT && tracing.worth_a_look > 0 {
        oddities.push(msg!(TraceAcceptedEarly { checked }));
    }
    oddities
}

impl Tracer {
    pub(crate) fn speak(&mut self, words: Words) {
        self.referee.words = words;
    }

    /// A map with a new tracing in place of its old one.
    fn retrace(&mut self, art: &Arc<Art>, map: &Map, teachers: &[Opened]) -> (Map, Arc<Tracing>) {
        let mut hasher = DefaultHasher::new();
        let art_hash =
            |art: &Arc<Art>| self.arts.iter().find(|(_, known)| Arc::ptr_eq(known, art)).map(|(hash, _)| *hash);
        (art_hash(art), write::features(map)).hash(&mut hasher);
        for teacher in teachers {
            (art_hash(&teacher.art), &teacher.source.text).hash(&mut hasher);
        }
        let hash = hasher.finish();
        let (_, tracing) = self.last.take().filter(|(known, _)| *known == hash).unwrap_or_else(|| {
            let maps = Vec::from_iter(teachers.iter().map(|other| other.map.without_tracing()));
            let others =
                Vec::from_iter(teachers.iter().zip(&maps).map(|(other, map)| Studied { art: &other.art, map }));
            (hash, Arc::new(ezoc_scan::map::trace(Studied { art, map: &map.without_tracing() }, &others)))
        });
        self.last = Some((hash, tracing.clone()));
        (map.with_tracing(&tracing.map), tracing)
    }

    fn art(&mut self, picture: &Path, fit: [f64; 6], map: &Map) -> Result<Arc<Art>, Box<Fault>> {
        let bytes = self.referee.store.bytes(picture, MAX_PICTURE)?;
        let mut hasher = DefaultHasher::new();
        (&bytes, fit.map(f64::to_bits)).hash(&mut hasher);
        for hex in map.hexes() {
            (hex, map.centre(hex, 1.0).map(f32::to_bits)).hash(&mut hasher);
        }
        let hash = hasher.finish();
        if let Some((_, art)) = self.arts.iter().find(|(known, _)| *known == hash) {
            return Ok(art.clone());
        }
        let pitch = (fit[0] * fit[3] - fit[1] * fit[2]).abs().sqrt() as f32 * Map::PAPER_PITCH;
        let pixels = Picture::decode(&bytes, &LETTERING, FULL_PITCH / pitch).map_err(|flaw| flawed(picture, flaw))?;
        drop(bytes);
        let art = Arc::new(Art::new(&pixels, fit, map).map_err(|flaw| flawed(picture, flaw))?);
        self.arts.drain(..self.arts.len().saturating_sub(MOST_PICTURES - 1));
        self.arts.push_back((hash, art.clone()));
        Ok(art)
    }

    /// Opens a map file, a scenario, a module's folder, or a module that has one.
    fn open(&mut self, path: &Path) -> Result<Opened, Error> {
        let referee = self.referee.noting();
        if is_named_as_picture(path) {
            let fault = Fault::from(msg!(TraceWantMap)).hint(msg!(HintFindGrid));
            return Err(referee.error(fault.at(Place::File(path.display().to_string()))));
        }
        let mut file = referee.set_up_folder(path)?.map_or(path.to_owned(), |folder| folder.join(SCENARIO));
        let (source, store) = referee.source(&file)?;
        let (mut scenario, warnings) = referee.gather(|faults| Scenario::read(&source, &store, faults))?;
        let no_picture = || Fault::from(msg!(TraceNoPicture)).hint(msg!(HintFindGrid));
        let picture = scenario.backdrop.take().and_then(|backdrop| Some((backdrop.path?, backdrop.fit)));
        let (picture, fit) = picture.ok_or_else(|| referee.error(no_picture().at(Place::File(source.name.clone()))))?;
        file = scenario.map_file.take().unwrap_or(file);
        let source = referee.source(&file)?.0;
        let map = scenario.position.map().clone();
        let art = referee.or_error(self.art(&picture, fit, &map))?;
        Ok(Opened { as_read: referee.store.as_read(&file), file, source, map, art, warnings })
    }

    /// The other maps whose checked hexes teach: those named, and the module's other boards.
    fn teachers(&mut self, own: &Opened, named: &[PathBuf]) -> Result<Vec<Opened>, Error> {
        let mut teachers = Vec::new();
        for other in named {
            teachers.push(self.open(other)?);
        }
        for folder in self.referee.fellow_set_ups(&own.file) {
            // A fault there is no reason to stop here, and a copy of this same board may be a spoilt first try.
            teachers.extend(self.open(&folder).ok().filter(|other| !Arc::ptr_eq(&other.art, &own.art)));
        }
        teachers.retain(|other| other.source.text != own.source.text && !other.map.survey.checked.is_empty());
        Ok(teachers)
    }

    /// Traces the map of a map file, a scenario, or a module's folder. What the player painted or checked stays.
    pub fn trace(&mut self, map: impl AsRef<Path>, request: &Trace) -> Result<TraceReply, Error> {
        let referee = self.referee.clone();
        let mut own = self.open(map.as_ref())?;
        let checks = referee.or_error(Check::parse_all(&own.map, &request.check))?;
        let look: Vec<Hex> = referee.or_error(request.look.iter().map(|label| find_hex(&own.map, label)).collect())?;
        let teachers = self.teachers(&own, &request.like)?;
        // A check is of the map as the player was last shown it.
        let (mut traced, mut tracing) = self.retrace(&own.art, &own.map, &teachers);
        let mut revised = Vec::new();
        if !checks.is_empty() {
            referee.or_error(checks.iter().try_for_each(|check| check.apply(&mut traced)))?;
            let (better, better_tracing) = self.retrace(&own.art, &traced, &teachers);
            revised.extend(asked(&tracing).iter().filter(|&&hex| !better.agrees_on(&traced, hex)));
            traced = better;
            tracing = better_tracing;
        }
        let traced_hexes = Vec::from_iter(traced.hexes().filter(|&hex| traced.is_traced(hex)));
        if request.accept {
            traced.survey.accepted = traced_hexes.iter().copied().collect();
        }
        for oddity in oddities(request, &traced, &tracing, &teachers) {
            let fault = Fault::from(oddity).warning().at(Place::File(own.source.name.clone()));
            own.warnings.push(Problem::new(fault, referee.words));
        }
        let saves = request.save || request.accept || !checks.is_empty();
        let labels = |hexes: &mut dyn Iterator<Item = &Hex>| Vec::from_iter(hexes.map(|&hex| traced.label(hex)));
        let mut reply = TraceReply {
            map: features(&traced),
            unsure: labels(&mut tracing.unsure.iter()),
            worth_a_look: tracing.worth_a_look,
            checked: labels(&mut traced.survey.checked.iter()),
            traced: labels(&mut traced_hexes.iter()),
            files: if saves { self.save(&own, &traced)? } else { Vec::new() },
            warnings: own.warnings,
            report: String::new(),
        };
        let outcome = Outcome {
            path: map.as_ref(),
            map: &traced,
            tracing: &tracing,
            checks: &checks,
            revised: &revised,
            look: &look,
            teachers: teachers.iter().map(|other| &other.source.name).collect(),
            reply: &reply,
        };
        reply.report = outcome.report(referee.words);
        Ok(reply)
    }

    /// Traces a file's map as it would be after a change. Nothing is written.
    pub(crate) fn traced(&mut self, file: &Path, changed: &Map) -> Result<Map, Error> {
        let own = self.open(file)?;
        let teachers = self.teachers(&own, &[])?;
        Ok(self.retrace(&own.art, changed, &teachers).0)
    }

    fn save(&self, own: &Opened, traced: &Map) -> Result<Vec<String>, Error> {
        let referee = &self.referee;
        let mut draft = referee.or_error(Draft::new(&own.source.text))?;
        draft.repaint(&own.map, traced);
        Ok(referee.write(&[Write::new(&own.file, draft.text().as_bytes(), own.as_read)])?.files)
    }
}
