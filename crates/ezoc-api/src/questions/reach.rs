//! `reach`: everywhere that a unit or a stack can go.

use std::collections::BTreeMap;

use ezoc_core::movement::Party;
use ezoc_core::rules::RuleId;
use ezoc_core::{Hex, Named, UnitId};
use ezoc_files::msg;

use super::sketch::sketch;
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

/// A hex reached, before it is labelled.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub cost: Mp,
    pub path: Vec<Hex>,
    pub kind: Kind,
    pub also: Vec<Kind>,
}

/// All that a search over several kinds of move finds.
#[derive(Default)]
pub(crate) struct Survey {
    pub ways: BTreeMap<Hex, Found>,
    kinds: Vec<KindReach>,
    rules: Vec<RuleId>,
}

impl Board {
    /// Every hex that the units can reach together. For units that cannot move it is empty, and says why.
    pub fn reach(&mut self, request: &Reach) -> Result<ReachReply, Error> {
        let units = self.stack(&request.units)?;
        let kinds = self.kinds(&units, request.kind);
        let Survey { ways, kinds: tried, rules } = self.survey(&units, &kinds)?;
        let (explainer, words) = (self.explainer(), self.words());
        let mut assumes = explainer.assumes(&rules, &ways.keys().copied().collect::<Vec<_>>(), &units);
        let costs = |ways: &BTreeMap<Hex, Found>| ways.iter().map(|(&hex, way)| (hex, way.cost)).collect::<Vec<_>>();
        let other =
            self.under_errata(&units, &kinds).and_then(|mut board| Some(board.survey(&units, &kinds).ok()?.ways));
        if let Some(other) = other.filter(|other| costs(other) != costs(&ways)) {
            assumes.push(explainer.errata(words.say(msg!("errata-reach", count = other.len(), now = ways.len()))));
        }
        let report = self.reach_report(&units, &ways, &tried).close(&assumes);
        let refusals = if ways.is_empty() { tried[0].refusals.clone() } else { Vec::new() };
        let way = |(hex, Found { cost, path, kind, also }): (Hex, Found)| {
            (self.label(hex), Way { cost, path: self.labels(&path), kind, also })
        };
        Ok(ReachReply { hexes: ways.into_iter().map(way).collect(), kinds: tried, refusals, assumes, report })
    }

    pub(crate) fn survey(&mut self, units: &[UnitId], kinds: &[Kind]) -> Result<Survey, Error> {
        let (mut scout, mut survey) = (std::mem::take(&mut self.scout), Survey::default());
        let (explainer, side) = (self.explainer(), self.position().unit(units[0]).side);
        for &kind in kinds {
            let (allowances, count, refusals) = match self.form(units, kind) {
                Err(bars) => (Vec::new(), 0, bars),
                Ok(party) => {
                    let reach = scout.reach(&party);
                    self.listable(party.start, reach)?;
                    for &end in reach.ends() {
                        let found = || Found { cost: end.cost, path: reach.path(end), kind, also: Vec::new() };
                        survey.ways.entry(end.hex).and_modify(|way| way.also.push(kind)).or_insert_with(found);
                    }
                    survey.note_figures(&party);
                    (
                        explainer.entitlements(&party),
                        reach.ends().len(),
                        if reach.ends().is_empty() { hemmed_in(&party) } else { Vec::new() },
                    )
                }
            };
            survey.kinds.push(KindReach {
                kind,
                allowances,
                count,
                refusals: explainer.refusals(&refusals, kind, side),
            });
        }
        self.scout = scout;
        Ok(survey)
    }

    fn reach_report(&self, units: &[UnitId], ways: &BTreeMap<Hex, Found>, kinds: &[KindReach]) -> Report {
        let (words, mut report) = (self.words(), Report::default());
        let mut rows = Vec::new();
        let same_bar = |kind: &KindReach| {
            kind.allowances.is_empty()
                && kind.refusals.iter().map(|r| &r.reason).eq(kinds[0].refusals.iter().map(|r| &r.reason))
        };
        let shown = if kinds.iter().all(same_bar) { &kinds[..1] } else { kinds };
        for tried in shown {
            let sums = tried
                .allowances
                .iter()
                .map(|own| if units.len() == 1 { own.sum.clone() } else { format!("{}  {}", own.unit, own.sum) });
            let reasons = tried
                .refusals
                .iter()
                .filter(|_| tried.allowances.is_empty() || shown.len() == 1)
                .map(|refusal| refusal.text.clone());
            let count = if tried.allowances.is_empty() { msg!("no") } else { msg!("hex-count", count = tried.count) };
            let mut lead = [words.term("row", tried.kind.name()), words.say(count)];
            rows.extend(sums.chain(reasons).map(|text| [std::mem::take(&mut lead).to_vec(), vec![text]].concat()));
        }
        report.line(&self.heading(units)).gap().table("  ", &rows).gap();
        let (picture, legend, whole) = sketch(self, units[0], ways);
        if !ways.is_empty() {
            report.raw(&picture).gap().line(&legend).gap();
        }
        // The plain kind's hexes are listed only if the map could not hold them all.
        let listed = kinds.iter().skip(usize::from(whole && kinds.len() > 1)).filter_map(|tried| {
            let mut hexes: Vec<_> =
                ways.iter().filter(|(_, way)| way.kind == tried.kind).map(|(&hex, way)| (way.cost, hex)).collect();
            hexes.sort();
            let hexes: Vec<_> =
                hexes.into_iter().map(|(cost, hex)| format!("{}:{}", self.label(hex), words.mp(cost))).collect();
            (!hexes.is_empty()).then(|| vec![words.term("row", tried.kind.name()), hexes.join(" ")])
        });
        report.table("", &listed.collect::<Vec<_>>());
        report
    }
}

impl Survey {
    /// Notes the figures behind each way found by this party's kind, and behind the steps just beyond them.
    fn note_figures(&mut self, party: &Party<'_>) {
        let own = || self.ways.iter().filter(|(_, way)| way.kind == party.kind);
        if own().next().is_none() && self.kinds.iter().any(|earlier| earlier.count > 0) {
            return self.rules.extend(
                party
                    .members
                    .iter()
                    .flat_map(|member| member.allowance.factor.map(|_| party.position.rules().strategic.factor.rule)),
            );
        }
        let mut rules: Vec<_> =
            party.members.iter().flat_map(|member| member.allowance.rules.iter().copied()).collect();
        if party.kind == Kind::Overrun || party.kind.is_one_step() {
            rules.extend(own().flat_map(|(_, way)| party.judge(&way.path).rules));
        } else {
            for from in own().map(|(&hex, _)| hex).chain([party.start]) {
                let next = party.position.map().neighbours(from).map(|(_, to)| to).filter(|to| {
                    self.ways.get(to).is_none_or(|way| way.path.iter().nth_back(1).unwrap_or(&party.start) == &from)
                        && *to != party.start
                });
                rules.extend(next.flat_map(|to| party.figures_for(from, to)));
            }
        }
        self.rules.extend(rules);
    }
}

/// Why no first step can be taken: one refusal for each different reason.
fn hemmed_in(party: &Party<'_>) -> Vec<ezoc_core::movement::Refusal> {
    let mut refusals: Vec<_> =
        party.position.map().neighbours(party.start).flat_map(|(_, to)| party.judge(&[to]).refusals).collect();
    refusals.sort_by_key(|refusal| refusal.reason);
    refusals.dedup_by_key(|refusal| refusal.reason);
    refusals
}
