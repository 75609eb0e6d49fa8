//! The phases that a threat spans, and where each unit can get to in them.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use ezoc_core::game::{History, View};
use ezoc_core::movement::Party;
use ezoc_core::search::{End, Reach, Scout, Sweep};
use ezoc_core::{Change, Forecast, Hex, Position, Stage, UnitId};

use super::cores::both;
use crate::{Board, Kind, Mp, Phase, Side, Threat, Weather};

/// The most pairs of a unit and a hex in one answer.
pub(super) const MAX_PAIRS: usize = 30_000_000;

/// The position in each phase that a threat spans.
pub(super) struct Outlook<'a> {
    pub phases: Vec<(Cow<'a, Position>, Option<View<'a>>)>,
    pub side: Side,
    /// The phases lie in a turn whose weather is still to be rolled.
    pub weather_unknown: bool,
    /// The rail capacity that the side has then, if a game limits it.
    rail_left: Option<u32>,
    kinds: &'a [Kind],
}

impl Outlook<'_> {
    pub fn allows(&self, kind: Kind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    pub fn sweep(
        &self,
        sweep: &mut Sweep,
        scout: &mut Scout,
        (id, start): (UnitId, Hex),
        mut arrive: impl FnMut(Phase, Kind, &Reach, End),
    ) {
        sweep.begin(&self.phases[0].0, start);
        for (position, view) in &self.phases {
            let (class, phase) = (position.unit(id).class, position.phase());
            let mut kinds = Kind::candidates(class, phase);
            let too_heavy = view.is_none() && self.rail_left.is_some_and(|left| left < position.unit(id).rail_points());
            kinds.retain(|&kind| kind != Kind::Overrun && self.allows(kind) && !(too_heavy && kind == Kind::Rail));
            // A train or a flotilla moves in one phase or the other.
            let sources = if class.is_ground() { usize::MAX } else { 1 };
            sweep.advance(scout, (position, *view), id, &kinds, sources, |kind, reach, end| {
                arrive(phase, kind, reach, end)
            });
        }
    }

    /// Each unit with the hexes that it can get to, in the scenario's order. `None` if they are too many.
    pub fn reaches(&self) -> Option<Vec<(UnitId, Vec<Hex>)>> {
        let (pairs, taken) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let mut units: Vec<_> = self.phases[0].0.deployed(self.side).map(|(id, _, hex)| (id, hex)).collect();
        units.sort_by_key(|&(_, hex)| self.phases[0].0.map().grid().place(hex).1);
        let work = |queue: &mut dyn Iterator<Item = &(UnitId, Hex)>| {
            let (mut sweep, mut scout) = Default::default();
            let reach = |&unit: &(UnitId, Hex)| {
                self.sweep(&mut sweep, &mut scout, unit, |_, _, _, _| ());
                (pairs.fetch_add(sweep.hexes().len(), Ordering::Relaxed) < MAX_PAIRS)
                    .then(|| (unit.0, sweep.hexes().to_vec()))
            };
            queue
                .take_while(|_| taken.fetch_add(1, Ordering::Relaxed) < units.len())
                .map(reach)
                .collect::<Option<Vec<_>>>()
        };
        // Two threads work from the ends of the front until they meet, so that they seldom price the same hex.
        let [north, south] = both(units.len(), || work(&mut units.iter()), || work(&mut units.iter().rev()));
        let mut reaches = north?;
        reaches.extend(south?);
        reaches.sort_by_key(|&(id, _)| id);
        Some(reaches)
    }

    /// How a stack can overrun a hex: where it stands, or in the second phase from where the first can take it.
    pub fn overrun(&self, scout: &mut Scout, units: &[UnitId], target: Hex) -> Option<(Phase, Hex, Mp, Vec<Hex>)> {
        let form = |at: usize, kind: Kind| {
            self.phases[at]
                .1
                .map_or_else(|| Party::form(&self.phases[at].0, units, kind), |view| view.party(units, kind))
                .ok()
        };
        (0..self.phases.len()).find_map(|at| {
            let (mut party, map) = (form(at, Kind::Overrun)?, self.phases[at].0.map());
            let earlier = Kind::candidates(party.position.unit(units[0]).class, self.phases[0].0.phase())
                .into_iter()
                .filter(|&kind| at > 0 && kind != Kind::Overrun && self.allows(kind));
            let mut starts: Vec<_> = earlier
                .filter_map(|kind| form(0, kind))
                .flat_map(|first| Vec::from_iter(scout.reach(&first).ends().iter().map(|end| end.hex)))
                .chain([party.start])
                .collect();
            let range = party.members.iter().map(|member| member.allowance.points.halves()).min()?;
            starts.retain(|&start| map.distance(start, target) <= range);
            starts.sort_by_key(|&start| (map.distance(start, target), start));
            starts.dedup();
            starts.into_iter().find_map(|start| {
                let reach = scout.reach(party.moved_to(start));
                reach.end(target).map(|end| (party.position.phase(), start, end.cost, reach.path(end)))
            })
        })
    }
}

impl Board {
    pub(super) fn this_turn(&self) -> u32 {
        self.history.as_ref().map_or(self.scenario.schedule.first_turn, |history| history.clock().turn)
    }

    /// The weather and the Storm of a turn to come, if the players have entered them or the scenario fixes them.
    pub(super) fn foretold(&self, turns_ahead: u32) -> Option<(Weather, bool)> {
        let entered = self.history.as_ref().and_then(|history| history.clock().entered).filter(|_| turns_ahead == 1);
        entered.or(match self.scenario.schedule.forecast(self.this_turn().saturating_add(turns_ahead)) {
            Some(Forecast::Fixed(outlook)) if turns_ahead > 0 => Some(*outlook),
            _ => None,
        })
    }

    pub(super) fn outlook<'a>(&'a self, request: &'a Threat) -> Outlook<'a> {
        let (position, now, schedule) = (self.position(), self.position().phase(), &self.scenario.schedule);
        let side = request.side.or(request.phase.map(Phase::side)).unwrap_or(now.side());
        let mut phases = match request.phase {
            _ if request.turn => [Stage::Movement, Stage::Motorized].map(|stage| stage.phase(side)).to_vec(),
            Some(phase) => vec![phase],
            None if now.side() == side && Stage::of(now) != Stage::Combat => vec![now],
            None => vec![Stage::Movement.phase(side)],
        };
        phases.sort();
        let next_turn = self.history.is_some() && request.phase.is_none() && phases[0] < now;
        let changes = next_turn && !self.weather_supposed;
        let sky = self.foretold(1).filter(|_| changes).map_or(position.sky(), |coming| position.sky().then(coming));
        let rolled = matches!(schedule.forecast(self.this_turn().saturating_add(1)), Some(Forecast::Rolled(_)));
        let in_phase = |phase: Phase| {
            let mut position = Cow::Borrowed(position);
            if phase != now {
                let _ = position.to_mut().apply(Change::Phase(phase));
            }
            if sky != position.sky() {
                let _ = position.to_mut().apply(Change::Sky(sky));
            }
            (position, self.view().filter(|_| phase == now && !request.turn))
        };
        let phases: Vec<_> = phases.into_iter().map(in_phase).collect();
        let rail_left = self.history.as_ref().and_then(|history| {
            let blank = next_turn.then(|| History::new(position, schedule));
            View { position: &phases[0].0, schedule, history: blank.as_ref().unwrap_or(history) }.rail_left(side)
        });
        let weather_unknown = changes && rolled && self.foretold(1).is_none();
        Outlook { phases, side, weather_unknown, rail_left, kinds: &request.kinds }
    }
}
