//! Before a move is called illegal, it is given the benefit of every doubt, alone and together.

use enumset::EnumSet;
use ezoc_core::game::{GameState, UnitHistory};
use ezoc_core::search::Scout;
use ezoc_core::{
    Change, Field, Hex, Link, Mark, Named, Phase, Position, Side, Stage, Status, TurnWeather, UnitId, Weather,
};

use crate::benefit::{best_cases, favour_bystander, is_unsure, suppose_pontoons};
use crate::claim::{Claim, Proof};
use crate::grounds::Ground;
use crate::journey::{Run, Timing};
use crate::lenient::Lenient;
use crate::replay::Replay;
use crate::sightings::Sighting;
use crate::vicinity;

/// How far beyond the length of a move a piece can have a say in it, as an HQ's range or a detour does.
const SAY_BEYOND_MOVE: u32 = 6;

/// Something that is not known for certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Phase,
    StandIns,
    Weather,
    /// One of the mover's own values.
    Own(Field),
    /// Its markers.
    Markers,
    /// The values or markers of the pieces round it.
    Others,
    /// Which track is the Axis's.
    Track,
    /// Pieces nearby that have no row in the spreadsheet, or are masked.
    Unknown,
    Unpainted,
    /// Hexes that were traced, and neither checked nor accepted.
    Traced,
    /// Enemy units that moved while it was under way.
    EnemyMoved,
}

/// Likeliest first, which is the order in which one is blamed.
const DOUBTS: [Doubt; 15] = [
    Doubt::Phase,
    Doubt::StandIns,
    Doubt::Weather,
    Doubt::Own(Field::Ma),
    Doubt::Own(Field::Class),
    Doubt::Own(Field::Traits),
    Doubt::Own(Field::Attack),
    Doubt::Own(Field::Stacking),
    Doubt::Markers,
    Doubt::Others,
    Doubt::Track,
    Doubt::Unknown,
    Doubt::Unpainted,
    Doubt::Traced,
    Doubt::EnemyMoved,
];

/// A move that has failed, with all that is uncertain about it.
#[derive(Clone)]
pub(crate) struct Appeal<'a> {
    pub replay: &'a Replay,
    pub claim: &'a Claim,
    pub lenient: &'a Lenient,
    /// The other ways to share its drags out among phases.
    pub timings: Vec<Timing>,
    pub weather_known: bool,
    pub enemies_moved: Vec<UnitId>,
}

/// How the move would be legal.
pub(crate) struct Relief {
    pub doubts: Vec<Doubt>,
    pub turn_weather: TurnWeather,
    pub timing: Timing,
    /// Those that all its runs go through.
    pub hexes: Vec<Hex>,
    /// That of its last run; `None` if no search was needed.
    pub proof: Option<Proof>,
}

/// Some run of a move has no legal way.
struct Unproved;

impl Appeal<'_> {
    /// How the move would be legal with every doubt in its favour.
    fn grant_all(&self) -> Option<Relief> {
        let all: Vec<_> = DOUBTS.into_iter().filter(|&doubt| self.has(doubt)).collect();
        // Lifting an enemy can spoil an infiltration or an overrun, so more doubts are not always better.
        let keeping_enemies: Vec<_> =
            all.iter().copied().filter(|doubt| !matches!(doubt, Doubt::Others | Doubt::EnemyMoved)).collect();
        self.grant(&all).or_else(|| (keeping_enemies != all).then(|| self.grant(&keeping_enemies))?)
    }

    pub fn is_relieved(&self) -> bool {
        self.grant_all().is_some()
    }

    /// The fewest doubts that make the move legal, or `None` if none do.
    pub fn hear(&self) -> Option<Relief> {
        let mut relief = self.grant_all()?;
        if let Some(single) = relief.doubts.iter().find_map(|&doubt| self.grant(&[doubt])) {
            return Some(single);
        }
        for doubt in relief.doubts.clone().into_iter().rev() {
            let fewer: Vec<_> = relief.doubts.iter().copied().filter(|&other| other != doubt).collect();
            relief = self.grant(&fewer).unwrap_or(relief);
        }
        Some(relief)
    }

    /// The pieces that could have a say in the move, the movers aside.
    pub fn bystanders(&self) -> impl Iterator<Item = (Option<UnitId>, &Sighting)> {
        let movers = self.claim.ids();
        let range = self.claim.distance(self.replay.position().map()) + SAY_BEYOND_MOVE;
        let near = self
            .replay
            .around(self.claim.origin(), range)
            .filter(|(_, seen)| !self.lenient.takes(&Ground::Pieces(seen.hex)));
        near.filter(move |(id, _)| id.is_none_or(|id| !movers.contains(&id)))
    }

    fn has(&self, doubt: Doubt) -> bool {
        let Self { claim, replay, lenient, .. } = self;
        let on_track = |hex: Hex| replay.position().map().has_link(hex, Link::Rail);
        match doubt {
            Doubt::Phase if lenient.takes(&Ground::Phase) => false,
            Doubt::Weather if lenient.takes(&Ground::Weather) => false,
            Doubt::Own(_) | Doubt::Markers if lenient.takes(&Ground::Movers) => false,
            Doubt::Phase => !self.timings.is_empty(),
            Doubt::StandIns => lenient.rules().is_some(),
            Doubt::Weather => !self.weather_known,
            Doubt::Own(value) => claim.movers.iter().any(|mover| mover.reading.guessed.contains(value)),
            Doubt::Markers => claim.movers.iter().any(|mover| !mover.unsure.is_empty()),
            Doubt::Others | Doubt::Unknown if replay.sightings.are_all_sure => false,
            Doubt::Others => self.bystanders().any(|(_, seen)| is_unsure(seen)),
            Doubt::Track => {
                claim.side() == Side::Axis
                    && on_track(claim.origin())
                    && on_track(claim.goal())
                    && !replay.knows(Mark::ConvertedRail)
            }
            Doubt::Unknown => self.bystanders().any(|(_, seen)| seen.reading.unknown),
            Doubt::Unpainted => lenient.unpainted_eased().is_some(),
            Doubt::Traced => lenient.guesses_eased().is_some(),
            Doubt::EnemyMoved => !self.enemies_moved.is_empty(),
        }
    }

    /// Tries the move with these doubts in its favour.
    fn grant(&self, doubts: &[Doubt]) -> Option<Relief> {
        doubts.first()?;
        let position = self.replay.position();
        let proposed = vec![Run { phase: position.phase(), drops: 0..self.claim.drops.len() }];
        if doubts.contains(&Doubt::Unknown) && self.may_have_unknown_hq() {
            return Some(Relief {
                doubts: doubts.to_vec(),
                turn_weather: position.turn_weather(),
                timing: proposed,
                hexes: Vec::new(),
                proof: None,
            });
        }
        let way = |relief: &Option<Relief>| relief.as_ref().map(|relief| relief.hexes.clone()).unwrap_or_default();
        vicinity::ask(self.claim, &self.replay.state, |state| self.grant_on(state, doubts, &proposed), way)
    }

    fn grant_on(&self, mut state: GameState, doubts: &[Doubt], proposed: &Timing) -> Option<Relief> {
        let position = self.replay.position();
        let mut scout = Scout::default();
        for &doubt in doubts {
            self.ease(&mut state, doubt);
        }
        let claims = self.favoured_claims(doubts);
        let other_timings = if doubts.contains(&Doubt::Phase) { &self.timings[..] } else { &[] };
        for turn_weather in weathers(position.turn_weather(), doubts) {
            state.position_mut().set(Change::TurnWeather(turn_weather));
            for claim in &claims {
                let others = other_timings.iter().map(|timing| (timing, moving_runs(timing)));
                for (timing, runs) in others.chain([(proposed, proposed.clone())]) {
                    if let Ok(mut proofs) = self.prove_runs(&mut state, &mut scout, claim, &runs) {
                        let hexes = proofs.iter().flat_map(|proof| &proof.path).copied().collect();
                        return Some(Relief {
                            doubts: doubts.to_vec(),
                            turn_weather,
                            timing: timing.clone(),
                            hexes,
                            proof: proofs.pop(),
                        });
                    }
                }
            }
        }
        None
    }

    /// Whether the move needs an HQ, and a piece that nobody has named could be one.
    fn may_have_unknown_hq(&self) -> bool {
        let position = self.replay.position();
        let rules = position.rules();
        let range =
            if Stage::of(position.phase()) == Stage::Reaction { rules.reaction.hq_range } else { rules.command.range };
        let mut near = self.replay.around(self.claim.origin(), *range);
        self.claim.side() == Side::Soviet
            && matches!(position.phase(), Phase::SovietMotorized | Phase::SovietReaction)
            && near.any(|(_, seen)| seen.reading.unknown && !self.lenient.takes(&Ground::Pieces(seen.hex)))
    }

    fn prove_runs(
        &self,
        state: &mut GameState,
        scout: &mut Scout,
        claim: &Claim,
        runs: &[Run],
    ) -> Result<Vec<Proof>, Unproved> {
        let mut proofs = Vec::new();
        for run in runs {
            let mut part = Claim { drops: claim.drops[run.drops.clone()].to_vec(), ..claim.clone() };
            for mover in &mut part.movers {
                if let Some(&start) = claim.drops[..run.drops.start].last() {
                    mover.unit.hex = Some(start);
                    mover.unit.began = Some(start);
                }
                // An overrun binds the rest of its own phase, and no later one.
                if run.drops.start > 0 || run.phase > self.replay.position().phase() {
                    mover.history = UnitHistory::default();
                }
            }
            state.position_mut().set(Change::Phase(run.phase));
            if part.goal() != part.origin() {
                proofs.push(part.prove(state, scout).ok_or(Unproved)?);
            }
        }
        Ok(proofs)
    }

    fn favoured_claims(&self, doubts: &[Doubt]) -> Vec<Claim> {
        let mut claim = self.claim.clone();
        let mut values = EnumSet::empty();
        for &doubt in doubts {
            for mover in &mut claim.movers {
                match doubt {
                    Doubt::Own(value) => values |= value,
                    Doubt::Markers => mover.unit.status -= mover.unsure,
                    Doubt::Phase => mover.unit.status -= Status::Activated,
                    _ => {}
                }
            }
        }
        best_cases(&claim, values, claim.distance(self.replay.position().map()))
    }

    /// Changes the game round the movers as a doubt allows.
    fn ease(&self, state: &mut GameState, doubt: Doubt) {
        if doubt == Doubt::Phase {
            state.forget_turn();
        }
        let position = state.position_mut();
        let map = self.replay.position().map();
        match doubt {
            Doubt::Phase => {
                let activated = position.units().filter(|(_, unit)| unit.status.contains(Status::Activated));
                for id in Vec::from_iter(activated.map(|(id, _)| id)) {
                    position.set(Change::Status(id, Status::Activated, false));
                }
            }
            Doubt::StandIns if let Some(rules) = self.lenient.rules() => position.set_rules(rules.clone()),
            Doubt::Unpainted if let Some(eased) = self.lenient.unpainted_eased() => {
                position.set_map(eased.clone());
                self.befriend_track(position, |hex| map.tile(hex).unpainted && !self.lenient.takes(&Ground::Hex(hex)));
            }
            Doubt::Traced if let Some(eased) = self.lenient.guesses_eased() => {
                position.set_map(eased.clone());
                self.befriend_track(position, |hex| map.is_guessed(hex) && !self.lenient.takes(&Ground::Hex(hex)));
            }
            Doubt::Track => self.befriend_track(position, |_| true),
            Doubt::EnemyMoved => {
                for &id in &self.enemies_moved {
                    position.set(Change::Place(id, None));
                }
            }
            // Any of them could be a pontoon.
            Doubt::Unknown => {
                for (_, seen) in self.bystanders().filter(|(_, seen)| seen.reading.unknown) {
                    suppose_pontoons(position, seen.hex, self.claim.side());
                }
            }
            Doubt::Others => {
                for (id, seen) in self.bystanders().filter(|(_, seen)| is_unsure(seen)) {
                    favour_bystander(position, id, seen, self.claim.side());
                }
            }
            _ => {}
        }
    }

    fn befriend_track(&self, position: &mut Position, is_wanted: impl Fn(Hex) -> bool) {
        for hex in self.replay.position().map().hexes().filter(|&hex| is_wanted(hex)) {
            position.set(Change::Mark(hex, Mark::ConvertedRail, self.claim.side() == Side::Axis));
        }
    }
}

/// A run in a combat phase is a retreat or an advance, which is not judged.
fn moving_runs(timing: &Timing) -> Vec<Run> {
    timing.iter().filter(|run| Stage::of(run.phase) != Stage::Combat).cloned().collect()
}

/// The weather as proposed, then the others if it is in doubt.
fn weathers(proposed: TurnWeather, doubts: &[Doubt]) -> Vec<TurnWeather> {
    let mut weathers = vec![proposed];
    if doubts.contains(&Doubt::Weather) {
        let after_mud = TurnWeather { weather: Weather::Dry, lingering_mud: true, ..proposed };
        let all = Weather::ALL.iter().map(|&weather| TurnWeather { weather, ..proposed }).chain([after_mud]);
        weathers.extend(all.filter(|&other| other != proposed));
    }
    weathers
}
