//! `reach`: everywhere that a unit or a stack can go.

use std::collections::BTreeMap;
use std::mem::take;

use ezoc_core::game::GameState;
use ezoc_core::questions::{Destination, Destinations, KindTried, TooLarge};
use ezoc_core::rules::Row;
use ezoc_core::search::Scout;
use ezoc_core::{Hex, Position};
use ezoc_words::{Words, msg};

use super::sketch::Sketch;
use crate::explain::{Explainer, heading, under_errata};
use crate::report::Report;
use crate::shapes::strings;
use crate::{Assumption, Board, Entitlement, Error, Kind, Mp, Refusal};

request! {
    /// Who moves, for [`Board::reach`].
    pub struct Reach {
        /// The units that move together.
        pub units: Vec<String>,
        /// By default, every kind open to them.
        pub kind: Option<Kind>,
    }
}

impl Reach {
    /// These units, by any kind of move.
    pub fn new(units: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { units: strings(units), kind: None }
    }
}

setters!(Reach { kind: Kind });

parts! {
    /// The best way to a hex: by the plainest kind of move that gets there, at its lowest cost.
    pub struct Way {
        /// In MP; for a stack, the highest.
        pub cost: Mp,
        /// One path at that cost, without the start hex.
        pub path: Vec<String>,
        /// Its kind of move.
        pub kind: Kind,
        /// The other kinds that get there.
        pub also: Vec<Kind>,
    }

    /// What one kind of move offers.
    pub struct KindReach {
        /// The kind.
        pub kind: Kind,
        /// Each unit's MP; empty if the kind is barred.
        pub allowances: Vec<Entitlement>,
        /// How many hexes it reaches.
        pub count: usize,
        /// Why it reaches none.
        pub refusals: Vec<Refusal>,
    }
}

reply! {
    /// Where a unit or a stack can go.
    pub struct ReachReply {
        /// Each hex reached, the start left out. For an overrun, each target.
        pub hexes: BTreeMap<String, Way>,
        /// Each kind of move that was tried.
        pub kinds: Vec<KindReach>,
        /// Why no hex is reached, if none is.
        pub refusals: Vec<Refusal>,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
    }
}

impl Board {
    /// Every hex that the units can reach together. For units that cannot move it is empty, and says why.
    pub fn reach(&mut self, request: &Reach) -> Result<ReachReply, Error> {
        let found = request.answer_on(self)?;
        let mut reply = ReachReply::new(&found, request.kind, &self.state, self.words());
        reply.report = reply.text(&found, self.position(), self.words());
        Ok(reply)
    }
}

impl Reach {
    pub(crate) fn answer_on(&self, board: &mut Board) -> Result<Destinations, Error> {
        let units = board.movers(&self.units)?;
        Destinations::new(&board.state, &mut board.scout, &units, self.kind)
            .map_err(|TooLarge(limit)| board.referee.error(msg!(AnswerTooLarge { limit })))
    }
}

fn costs(found: &Destinations) -> impl Iterator<Item = (Hex, Mp)> {
    found.hexes.iter().map(|(&hex, destination)| (hex, destination.way.cost))
}

impl ReachReply {
    /// An answer in words, with what another edition would change in it.
    pub(crate) fn new(found: &Destinations, asked: Option<Kind>, state: &GameState, words: Words) -> Self {
        let map = state.position().map();
        let explainer = Explainer::on(state.position(), words);
        let side = state.position().unit(found.units[0]).side;
        let kind_reach = |tried: &KindTried| KindReach {
            kind: tried.kind,
            allowances: tried.members.iter().map(|member| explainer.entitlement(member, tried.kind)).collect(),
            count: tried.count,
            refusals: explainer.refusals(&tried.refusals, tried.kind, side),
        };
        let kinds: Vec<_> = found.kinds.iter().map(kind_reach).collect();
        let labelled = |(&hex, Destination { way, also }): (&Hex, &Destination)| {
            (map.label(hex), Way { cost: way.cost, path: map.labels(&way.path), kind: way.kind, also: also.clone() })
        };
        let mut assumes = explainer.assumes(&found.rules, &Vec::from_iter(found.hexes.keys().copied()), &found.units);
        if let Some(other) = under_errata(state, &found.units, asked)
            && let Ok(other) = Destinations::new(&other, &mut Scout::default(), &found.units, asked)
            && !costs(&other).eq(costs(found))
        {
            assumes.push(explainer.errata(msg!(ErrataReach { count: other.hexes.len(), now: found.hexes.len() })));
        }
        if found.hexes.is_empty() {
            explainer.name_editions_for(state, &mut assumes, |other| {
                Destinations::new(other, &mut Scout::default(), &found.units, asked)
                    .is_ok_and(|own| !own.hexes.is_empty())
            });
        }
        let refusals = if found.hexes.is_empty() { kinds[0].refusals.clone() } else { Vec::new() };
        Self { hexes: found.hexes.iter().map(labelled).collect(), kinds, refusals, assumes, report: String::new() }
    }

    fn text(&self, found: &Destinations, position: &Position, words: Words) -> String {
        let mut report = Report::default();
        report.line(&heading(position, &found.units, words)).gap();
        report.table("  ", &self.kind_rows(found.units.len() > 1, words)).gap();
        let sketch = Sketch::new(position, found, words);
        if !found.hexes.is_empty() {
            report.raw(&sketch.picture).gap().line(&sketch.legend).gap();
        }
        // The plain kind's hexes are listed only if the map could not hold them all.
        let skipped = usize::from(sketch.is_whole && self.kinds.len() > 1);
        let mut rows = Vec::new();
        for KindReach { kind, .. } in &self.kinds[skipped..] {
            let mut hexes: Vec<_> = costs(found).filter(|(hex, _)| found.hexes[hex].way.kind == *kind).collect();
            hexes.sort_by_key(|&(_, cost)| cost);
            let listed: Vec<_> =
                hexes.iter().map(|&(hex, cost)| format!("{}:{}", position.map().label(hex), words.mp(cost))).collect();
            if !listed.is_empty() {
                rows.push(vec![words.row(Row::Move(*kind)), listed.join(" ")]);
            }
        }
        report.table("", &rows).close(&self.assumes)
    }

    /// For each kind, its allowances or what bars it. A bar that is the same for all is given once.
    fn kind_rows(&self, is_stack: bool, words: Words) -> Vec<Vec<String>> {
        let reasons = |tried: &KindReach| Vec::from_iter(tried.refusals.iter().map(|refusal| refusal.reason.clone()));
        let is_barred_like_first =
            |tried: &KindReach| tried.allowances.is_empty() && reasons(tried) == reasons(&self.kinds[0]);
        let shown = if self.kinds.iter().all(is_barred_like_first) { &self.kinds[..1] } else { &self.kinds };
        let mut rows = Vec::new();
        for tried in shown {
            let is_barred = tried.allowances.is_empty();
            let sum = |own: &Entitlement| if is_stack { format!("{}  {}", own.unit, own.sum) } else { own.sum.clone() };
            let mut texts: Vec<_> = tried.allowances.iter().map(sum).collect();
            if is_barred || shown.len() == 1 {
                texts.extend(tried.refusals.iter().map(|refusal| refusal.text.clone()));
            }
            let mut name = words.row(Row::Move(tried.kind));
            let mut count = words.say(if is_barred { msg!(No) } else { msg!(HexCount { count: tried.count }) });
            for text in texts {
                rows.push(vec![take(&mut name), take(&mut count), text]);
            }
        }
        rows
    }
}
