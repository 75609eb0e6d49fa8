//! At each moment of a random game, play allows what the questions promise, and they promise what it allows.

use ezoc_core::game::{Action, Foresight, GameState};
use ezoc_core::movement::{Kind, allowance, interdicted_allowance};
use ezoc_core::questions::{Approach, Destinations, Finding, Horizon, Route, Ruling, Scope, Sweep, Threat, Way, Why};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Hex, Mark, Named, Phase, Side, Stage, UnitId};
use fastrand::Rng;

use crate::player::{When, act, now, on_the_map, play, stumble, travel, wait_for};
use crate::scenario::{read, scenario};
use crate::seeds;

const ACTIONS: usize = 25;

/// One unit at one moment.
struct Trial<'a> {
    state: &'a GameState,
    id: UnitId,
    start: Hex,
    rng: &'a mut Rng,
    /// How many promises were put to the test.
    count: &'a mut usize,
}

fn all_but_overrun() -> Vec<Kind> {
    Kind::ALL.iter().copied().filter(|&kind| kind != Kind::Overrun).collect()
}

impl Trial<'_> {
    fn any_hex(&mut self) -> Hex {
        self.rng.choice(Vec::from_iter(self.state.position().map().hexes())).unwrap()
    }

    /// The next time that a phase is in play, which may be now.
    fn next(&self, phase: Phase) -> When {
        (self.state.clock().turn + u32::from(phase < self.state.position().phase()), phase)
    }

    fn keep(&mut self, state: &mut GameState, when: When, units: &[UnitId], way: &Way) {
        assert!(wait_for(state, when), "play passes {when:?}");
        assert!(play(state, &travel(units, way.kind, &way.path)), "{units:?} are refused {way:?} in {when:?}");
        *self.count += 1;
    }

    fn why(&self, goal: Hex) -> Why {
        Why::new(self.state, &mut Scout::default(), &[self.id], goal, None, Foresight::AS_PLAYED)
    }

    fn threat(&self, horizon: Horizon) -> Threat {
        let side = self.state.position().unit(self.id).side;
        Threat::new(self.state, Scope { side, horizon, kinds: Vec::new(), foresight: Foresight::AS_PLAYED })
    }

    fn reach_and_check(&mut self) {
        let units = [self.id];
        let found = Destinations::new(self.state, &mut Scout::default(), &units, None).unwrap();
        for destination in found.hexes.values() {
            self.keep(&mut self.state.clone(), now(self.state), &units, &destination.way);
        }
        if let Some((kind, path)) = stumble(&mut self.state.clone(), self.rng, &units, Kind::ALL) {
            let end = *path.last().unwrap();
            assert!(end == self.start || found.hexes.contains_key(&end), "reach misses {kind} {path:?}");
            assert!(Ruling::new(self.state, &units, &path, None).judgement.is_legal());
        }
    }

    /// `ask` has no map, so its yes is only the allowance that play starts from. Its no is final.
    fn ask(&mut self) {
        let position = self.state.position();
        let unit = position.unit(self.id);
        let is_under_way = self.state.history_of(self.id).moving.is_some();
        let is_interdicted = position.interdiction(self.start, unit.side) > 0 && !is_under_way;
        let ask = if is_interdicted { interdicted_allowance } else { allowance };
        for &kind in Kind::ALL {
            let answer = ask(position.rules(), unit, kind, position.phase(), position.turn_weather()).ok();
            if let Ok(party) = self.state.party(&[self.id], kind) {
                assert_eq!(answer.as_ref(), Some(&party.members[0].allowance), "{kind}");
            }
            if let Some((_, path)) = stumble(&mut self.state.clone(), self.rng, &[self.id], &[kind]) {
                let points = answer.expect("play allows what ask bars").points;
                let cost = self.state.judge(&[self.id], &path, Some(kind)).cost();
                assert!(kind.is_one_step() || cost <= points, "{kind} {path:?}");
                *self.count += 1;
            }
        }
    }

    fn what_if_it_were_a_later_phase(&mut self) {
        let (turn, present) = now(self.state);
        let Some(&phase) = self.rng.choice(Vec::from_iter(Phase::ALL.iter().filter(|&&phase| phase > present))) else {
            return;
        };
        let reach = |state: &GameState| {
            let found = Destinations::new(state, &mut Scout::default(), &[self.id], None).unwrap();
            Vec::from_iter(found.hexes.into_values().map(|destination| destination.way))
        };
        let mut supposed = self.state.clone();
        supposed.suppose_phase(phase);
        let mut played = self.state.clone();
        let allowed = if wait_for(&mut played, (turn, phase)) { reach(&played) } else { Vec::new() };
        assert_eq!(reach(&supposed), allowed, "{phase}");
    }

    fn why_promises(&mut self) {
        let goal = self.any_hex();
        let why = self.why(goal);
        if let Finding::Open(ruling) = &why.finding {
            assert!(play(&mut self.state.clone(), &travel(&why.units, ruling.judgement.kind, &ruling.path)));
        }
        for other in &why.alternatives {
            let when = (self.state.clock().turn + u32::from(other.next_turn), other.phase);
            self.keep(&mut self.state.clone(), when, &why.units, &other.way);
        }
    }

    fn why_misses_nothing(&mut self) {
        // Until the defender has retreated, that is all that it answers for this phase.
        if !self.state.retreating().is_empty() {
            return;
        }
        for phase in Stage::main_phases(self.state.position().unit(self.id).side) {
            let mut state = self.state.clone();
            if wait_for(&mut state, self.next(phase))
                && let Some(from) = state.position().unit(self.id).hex
                && let Some((kind, path)) = stumble(&mut state, self.rng, &[self.id], Kind::ALL)
                && path.last() != Some(&from)
            {
                let why = self.why(*path.last().unwrap());
                let is_found = matches!(why.finding, Finding::Open(_)) || !why.alternatives.is_empty();
                assert!(is_found, "{why:?} misses {kind} {path:?} in {phase}");
            }
        }
    }

    fn threat_promises(&mut self, horizon: Horizon) {
        let target = self.any_hex();
        let threat = self.threat(horizon);
        let first = self.next(threat.phases()[0]);
        let mut sweep = Sweep::default();
        let own = Approach::along(&threat.itinerary_of(&mut sweep, self.id, None), target);
        for approach in own.into_iter().chain(threat.overruns(&mut sweep.scout, target)) {
            let mut state = self.state.clone();
            state.retreat_all();
            if state.position().unit(approach.units[0]).hex != Some(approach.from) {
                assert!(wait_for(&mut state, first));
                self.keep(&mut state, first, &approach.units, approach.before.as_ref().expect("no first move"));
            }
            self.keep(&mut state, (first.0, approach.phase), &approach.units, &approach.way);
        }
    }

    fn threat_misses_nothing(&mut self, horizon: Horizon) {
        let threat = self.threat(horizon);
        let phases = threat.phases();
        let start = threat.position().unit(self.id).hex.unwrap();
        let hexes = threat.hexes_of(&mut Sweep::default(), self.id, start).to_vec();
        let turn = self.next(phases[0]).0;
        let mut state = self.state.clone();
        state.retreat_all();
        for phase in phases {
            if wait_for(&mut state, (turn, phase)) {
                stumble(&mut state, self.rng, &[self.id], &all_but_overrun());
            }
            let hex = state.position().unit(self.id).hex.unwrap();
            assert!(hex == start || hexes.contains(&hex), "the threat misses {hex:?} in {phase}");
        }
    }

    fn route_promises(&mut self) {
        let goal = self.any_hex();
        let mut state = self.state.clone();
        for leg in Route::new(self.state, self.id, goal, &[], &[]).unwrap().legs {
            self.keep(&mut state, (self.state.clock().turn + leg.turn - 1, leg.phase), &[self.id], &leg.way);
            assert_eq!(state.position().turn_weather(), leg.turn_weather);
        }
    }

    fn no_route_is_quicker(&mut self) {
        let mut state = self.state.clone();
        state.retreat_all();
        let start = state.position().unit(self.id).hex;
        for _ in 0..8 {
            let (turn, phase) = now(&state);
            let is_own_phase = Stage::main_phases(state.position().unit(self.id).side).contains(&phase);
            if is_own_phase && stumble(&mut state, self.rng, &[self.id], &all_but_overrun()).is_some() {
                let hex = state.position().unit(self.id).hex;
                let route = Route::new(self.state, self.id, hex.unwrap(), &[], &[]).unwrap();
                let arrives = route.legs.last().map(|leg| (self.state.clock().turn + leg.turn - 1, leg.phase));
                assert!(hex == start || arrives.is_some_and(|when| when <= (turn, phase)), "{hex:?}: {route:?}");
            }
            assert!(play(&mut state, &Action::Next));
        }
    }
}

/// Shows the scenario of a game that fails.
struct Witness(u64, String);

impl Drop for Witness {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}:\n{}", self.0, self.1);
        }
    }
}

#[test]
fn questions_and_play_agree() {
    let mut count = 0;
    for seed in seeds(150) {
        let witness = Witness(seed, scenario(seed, 7));
        let start = read(&witness.1);
        let mut state = GameState::game(start.position, start.schedule);
        let has_sources = seed % 3 == 0;
        if has_sources {
            for &side in Side::ALL {
                let source = state.position().deployed(side).map(|(.., hex)| hex).last().unwrap();
                state.position_mut().set(Change::Mark(source, Mark::source(side), true));
            }
        }
        let mut rng = Rng::with_seed(seed);
        for _ in 0..ACTIONS {
            act(&mut state, &mut rng);
            let Some(id) = rng.choice(on_the_map(&state)).filter(|id| !state.retreating().contains(id)) else {
                continue;
            };
            let start = state.position().unit(id).hex.unwrap();
            let mut trial = Trial { state: &state, id, start, rng: &mut rng, count: &mut count };
            trial.reach_and_check();
            trial.ask();
            trial.what_if_it_were_a_later_phase();
            trial.why_promises();
            trial.why_misses_nothing();
            for horizon in [Horizon::NextMove, Horizon::Turn] {
                trial.threat_promises(horizon);
                trial.threat_misses_nothing(horizon);
            }
            // A route says that it takes supply as it is.
            if !has_sources {
                trial.route_promises();
                trial.no_route_is_quicker();
            }
        }
    }
    assert!(count > 1000, "only {count} promises were tried");
}
