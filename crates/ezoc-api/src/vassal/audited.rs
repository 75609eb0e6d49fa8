//! One of the audit's cases, in words and as a picture.

use ezoc_audit::{Case, Cause, Dragged, Finding, LegalMove, Miss, Verdict};
use ezoc_core::game::GameState;
use ezoc_core::rules::RuleId;
use ezoc_core::{Hex, Position};
use ezoc_draw::{Frame, Picture};
use ezoc_vassal::tidy;
use ezoc_words::{Arg, Message, Words, msg};

use crate::explain::Explainer;
use crate::picture::{ACTION_RADIUS, Drawing};
use crate::{Assumption, Basis, CheckReply, Kind, Mp, Origin, Phase, Refusal, Side, WhyReply};

/// How many hexes are shown round units that could not set out.
const START_RADIUS: u32 = 5;

parts! {
    /// All of one unit's drags in one phase.
    pub struct AuditedMove {
        /// The unit's id on the board that the log opens as.
        pub unit: String,
        /// VASSAL's id for its piece.
        pub piece: String,
        /// Whose it is, if that is known.
        pub side: Option<Side>,
        /// The log's steps that hold its first drag and its last.
        pub steps: [usize; 2],
        /// The phase that it is judged in.
        pub phase: Phase,
        /// Where it set out; `None` if it was placed on the map.
        pub from: Option<String>,
        /// Where it was put down, in order.
        pub drops: Vec<String>,
        /// The verdict.
        pub verdict: Verdict,
        /// The kind of move that is legal, or would be, or comes nearest.
        pub kind: Option<Kind>,
        /// What a legal move costs.
        pub cost: Option<Mp>,
        /// The legal route; for a fault, the nearest miss.
        pub path: Vec<String>,
        /// The rules that it breaks, on the figures and guesses as they stand.
        pub refusals: Vec<Refusal>,
        /// For a move that is doubtful or not judged, a word for each cause, such as `stand-in` or `retreat`.
        pub causes: Vec<String>,
        /// The causes, the nearest miss and other remarks, a sentence each.
        pub remarks: Vec<String>,
        /// What the verdict rests on.
        pub assumes: Vec<Assumption>,
        /// The unit and its drops, in a line.
        pub text: String,
    }
}

impl AuditedMove {
    /// The verdict on one of a case's pieces. `state` is the game as the case was judged.
    pub(super) fn new(case: &Case, piece: &Dragged, state: &GameState, words: Words) -> Self {
        let position = state.position();
        let from = piece.from.map(|hex| position.map().label(hex));
        let drops = position.map().labels(&piece.drops);
        let mut audited = Self {
            text: format!("{} {}", piece.name, [from.as_slice(), &drops].concat().join(" → ")),
            unit: piece.name.clone(),
            piece: tidy(&piece.vassal_id),
            side: piece.unit.map(|id| position.unit(id).side),
            steps: piece.steps,
            phase: case.phase,
            from,
            drops,
            verdict: case.verdict(),
            kind: None,
            cost: None,
            path: Vec::new(),
            refusals: Vec::new(),
            causes: Vec::new(),
            remarks: Vec::new(),
            assumes: Vec::new(),
        };
        match &case.finding {
            Finding::Legal(legal) => audited.tell_legal(legal, piece, position, words),
            Finding::NotJudged(causes) => {
                audited.tell_causes(causes, position, words);
                if matches!(causes[..], [Cause::Combat]) {
                    audited.remarks.extend(after_combat(piece, state, words));
                }
            }
            Finding::Fails { causes, miss, hexes } => {
                audited.tell_causes(causes, position, words);
                audited.tell_miss(miss, state, words);
                if causes.is_empty() {
                    audited.tell_tracing(&[miss.path(), hexes].concat(), Explainer::on(position, words));
                }
            }
        }
        audited
    }

    fn tell_legal(&mut self, legal: &LegalMove, piece: &Dragged, position: &Position, words: Words) {
        let explainer = Explainer::on(position, words);
        self.kind = Some(legal.kind);
        self.cost = Some(legal.cost);
        self.path = position.map().labels(&legal.path);
        self.assumes = explainer.assumes(&legal.rules, &[], piece.unit.as_slice());
        self.assumes.extend(explainer.traced(piece.from.into_iter().chain(legal.path.iter().copied())));
        let remarks = [
            legal.misses_drops.then(|| msg!(AuditNotByDrops)),
            legal.activated.then(|| msg!(AuditActivated)),
            legal.attacks_supposed.then(|| msg!(AuditAttacks)),
            (!legal.passes_unknown.is_empty())
                .then(|| msg!(AuditPassesUnknown { pieces: words.some_of(&legal.passes_unknown) })),
        ];
        self.remarks.extend(remarks.into_iter().flatten().map(|remark| words.say(remark)));
        if let Some((slip, side)) = legal.slip.as_ref().zip(self.side) {
            for refusal in explainer.refusals(&slip.refusals, slip.kind, side) {
                self.remarks.push(words.say(msg!(AuditSlip { text: refusal.text })));
            }
        }
    }

    fn tell_causes(&mut self, causes: &[Cause], position: &Position, words: Words) {
        for cause in causes {
            let (name, message) = told(cause, position, words);
            self.causes.push(name.to_owned());
            self.remarks.push(words.say(message));
        }
    }

    fn tell_miss(&mut self, miss: &Miss, state: &GameState, words: Words) {
        let position = state.position();
        self.path = position.map().labels(miss.path());
        match miss {
            Miss::Unstaged { denied, .. } => {
                self.refusals.extend(denied.map(|denied| Explainer::on(position, words).denial(denied)))
            }
            Miss::Path { ruling, asked, why } => {
                let reply = CheckReply::new(ruling, *asked, state, words);
                self.kind = Some(reply.kind);
                self.refusals = reply.refusals;
                self.assumes = reply.assumes;
                self.remarks.extend_from_slice(WhyReply::without_editions(why, state, words).remarks());
            }
            Miss::Destination { why, long_ways } => {
                let reply = WhyReply::new(why, state, words);
                self.remarks.extend_from_slice(reply.remarks());
                self.kind = Some(reply.kind);
                self.refusals = reply.refusals;
                self.assumes = reply.assumes;
                for barred in long_ways {
                    let WhyReply { mut summary, refusals, .. } =
                        WhyReply::barred(barred, &why.units, why.goal, position, words);
                    summary.truncate(1);
                    summary.extend(refusals.into_iter().take(2).map(|refusal| refusal.text));
                    self.remarks.push(summary.join(" "));
                }
            }
        }
        let would_allow = self.assumes.iter().filter(|given| matches!(given.basis, Basis::Edition | Basis::Traits));
        self.remarks.extend(would_allow.map(|given| given.text.clone()));
    }

    /// An accepted trace may still be wrong, so an accusation names the traced hexes on its way.
    fn tell_tracing(&mut self, hexes: &[Hex], explainer: Explainer<'_>) {
        let Some(traced) = explainer.traced(hexes.iter().copied()) else { return };
        self.remarks.push(traced.text.clone());
        self.assumes.retain(|other| other.basis != Basis::Traced);
        self.assumes.push(traced);
    }

    /// The reasons, a sentence at a time.
    pub(super) fn reasons(&self) -> impl Iterator<Item = &String> {
        self.refusals.iter().map(|refusal| &refusal.text).chain(&self.remarks)
    }

    /// The kind, cost and path of a legal move.
    pub(super) fn route(&self, words: Words) -> Option<String> {
        let route =
            words.say(msg!(AuditRoute { kind: Arg::word(self.kind?), cost: words.cost(self.kind?, self.cost?) }));
        Some(if self.verdict == Verdict::Legal { route } else { format!("{route} ({})", self.path.join(" ")) })
    }
}

/// What a retreat or an advance has against it, even by its best way. It is a remark and no verdict, as the log
/// does not say that the drag was either.
fn after_combat(piece: &Dragged, state: &GameState, words: Words) -> Option<String> {
    let position = state.position();
    let map = position.map();
    let id = piece.unit?;
    let start = piece.from?;
    let way = state.way_of_retreat(&[id], start, *piece.drops.last()?)?;
    let is_known = |hex: Hex| !map.is_guessed(hex) && !map.tile(hex).unpainted;
    if position.unit(id).guessed || !way.iter().all(|&hex| map.within(hex, 1).all(is_known)) {
        return None;
    }
    if let Some(denied) = state.closed_on_the_way(id, start, &way) {
        return Some(Explainer::on(position, words).denial(denied).text);
    }
    let retreats = position.unit(id).side != position.phase().side();
    let friends = position.holders(*way.last()?, position.unit(id).side);
    let movers =
        Vec::from_iter(friends.into_iter().filter(|&other| position.unit(other).began == Some(start)).chain([id]));
    let exposed = Vec::from_iter(way.into_iter().filter(|&hex| retreats && state.is_exposed(&movers, hex)));
    (!exposed.is_empty()).then(|| words.say(msg!(LogZones { hexes: words.all_of(map.labels(&exposed)) })))
}

/// A cause's name in JSON, and its sentence.
fn told(cause: &Cause, position: &Position, words: Words) -> (&'static str, Message) {
    let map = position.map();
    match cause {
        Cause::Placement => ("placement", msg!(CausePlacement)),
        Cause::Placed => ("placed", msg!(CausePlaced)),
        Cause::Unlisted => ("unlisted", msg!(CauseUnlisted)),
        Cause::Combat => ("combat", msg!(CauseCombat)),
        Cause::Retreat => ("retreat", msg!(CauseRetreat)),
        Cause::Transport => ("transport", msg!(CauseTransport)),
        Cause::Vague => ("vague", msg!(CauseVague)),
        Cause::Escort => ("escort", msg!(CauseEscort)),
        Cause::EnemyMoved => ("enemy-moved", msg!(CauseEnemyMoved)),
        Cause::Missing(values) => ("missing", msg!(CauseMissing { values: words.all_words(values.iter().copied()) })),
        Cause::Unpainted(hexes) => ("unpainted", msg!(CauseUnpainted { hexes: words.some_of(map.labels(hexes)) })),
        Cause::Unknown(names) => ("unknown", msg!(CauseUnknown { pieces: words.some_of(names) })),
        Cause::Phase(phases) => ("phase", msg!(CausePhase { phases: words.all_words(phases.iter().copied()) })),
        Cause::Weather(weather) => ("weather", msg!(CauseWeather { weather: words.turn_weather(*weather) })),
        Cause::Guess(value) => ("guess", msg!(CauseGuess { value: Arg::word(*value) })),
        Cause::Marker(statuses) => ("marker", msg!(CauseMarker { markers: words.all_words(*statuses) })),
        Cause::Others(names) => ("others", msg!(CauseOthers { pieces: words.some_of(names) })),
        Cause::Traced(hexes) => {
            ("traced", msg!(CauseTraced { hexes: words.some_of(hexes.iter().map(|&hex| map.label(hex))) }))
        }
        Cause::Track => ("track", msg!(CauseTrack)),
        Cause::StandIn(paid) => {
            ("stand-in", msg!(CauseStandIn { figures: stand_ins(paid, Explainer::on(position, words)) }))
        }
    }
}

fn stand_ins(paid: &[RuleId], explainer: Explainer<'_>) -> String {
    let keys = explainer.keys_from(Origin::StandIn, paid);
    if keys.is_empty() { explainer.words.say(msg!(AuditTerrainTable)) } else { explainer.figure_names(&keys) }
}

/// What stops a move, on the map.
pub(super) fn picture(miss: &Miss, state: &GameState, title: Option<&str>, words: Words) -> Option<Picture> {
    let mut drawing = Drawing::new(state, &[], words);
    let mut frame = Frame { centre: None, radius: ACTION_RADIUS };
    match miss {
        Miss::Unstaged { origin, .. } => frame = Frame { centre: Some(*origin), radius: START_RADIUS },
        Miss::Path { ruling, asked, .. } => drawing.add_ruling(ruling, *asked),
        Miss::Destination { why, .. } => drawing.add_why(why),
    }
    drawing.scene.paint(title, frame)
}
