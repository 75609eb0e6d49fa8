//! Why a move is only doubtful, or is not judged.

use std::collections::BTreeSet;

use enumset::EnumSet;
use ezoc_core::game::GameState;
use ezoc_core::rules::RuleId;
use ezoc_core::{Change, Field, Hex, Map, Phase, Stage, Status, TurnWeather};

use crate::appeal::{Appeal, Doubt, Relief};
use crate::benefit::is_unsure;
use crate::claim::{Claim, Proof};
use crate::sightings::Sighting;
use crate::vicinity;

#[derive(Clone, Debug)]
pub enum Cause {
    /// The unit was put on the map.
    Placement,
    /// It was dragged on from where it had just been put.
    Placed,
    /// The piece may be a unit, but no row explains it.
    Unlisted,
    Combat,
    Retreat,
    Transport,
    /// It was put down too near the edge of a hex.
    Vague,
    /// A supply truck may have gone with the unit that escorts it.
    Escort,
    EnemyMoved,
    Missing(Vec<Field>),
    Unpainted(Vec<Hex>),
    /// The names of pieces nearby that nobody has explained.
    Unknown(BTreeSet<String>),
    /// It would be legal in these phases.
    Phase(Vec<Phase>),
    Weather(TurnWeather),
    Guess(Field),
    Marker(EnumSet<Status>),
    /// The names of pieces nearby that are partly guessed.
    Others(BTreeSet<String>),
    /// The hexes to check first.
    Traced(BTreeSet<Hex>),
    Track,
    /// The figures that the way would pay, among which are the stand-ins.
    StandIn(Vec<RuleId>),
}

impl Cause {
    /// Whether the move is judged, and fails only on a stand-in or a guess.
    pub(crate) fn is_a_guess(&self) -> bool {
        match self {
            Self::Phase(_)
            | Self::Weather(_)
            | Self::Guess(_)
            | Self::Marker(_)
            | Self::Others(_)
            | Self::Traced(_)
            | Self::Track
            | Self::StandIn(_) => true,
            Self::Placement
            | Self::Placed
            | Self::Unlisted
            | Self::Combat
            | Self::Retreat
            | Self::Transport
            | Self::Vague
            | Self::Escort
            | Self::EnemyMoved
            | Self::Missing(_)
            | Self::Unpainted(_)
            | Self::Unknown(_) => false,
        }
    }

    /// What a doubt that relieves a move rests on.
    pub(crate) fn of(doubt: Doubt, appeal: &Appeal<'_>, relief: &Relief) -> Self {
        let map = appeal.replay.position().map();
        let path = relief.proof.as_ref().map_or(&[][..], |proof| &proof.path);
        match doubt {
            Doubt::Phase if relief.timing.iter().any(|run| Stage::of(run.phase) == Stage::Combat) => Self::Combat,
            Doubt::Phase => Self::Phase(relief.timing.iter().map(|run| run.phase).collect()),
            Doubt::StandIns => Self::StandIn(figures_paid(appeal, relief)),
            Doubt::Weather => Self::Weather(relief.turn_weather),
            Doubt::Own(value) => Self::Guess(value),
            Doubt::Markers => Self::Marker(appeal.claim.movers.iter().flat_map(|mover| mover.unsure).collect()),
            Doubt::Others => Self::Others(bystanders(appeal, path, is_unsure)),
            Doubt::Track => Self::Track,
            Doubt::Unknown => Self::Unknown(bystanders(appeal, path, |seen| seen.reading.unknown)),
            Doubt::Unpainted => {
                let beside: BTreeSet<_> = path.iter().flat_map(|&hex| map.within(hex, 1)).collect();
                Self::Unpainted(beside.into_iter().filter(|&hex| map.tile(hex).unpainted).collect())
            }
            Doubt::Traced => Self::traced(map, appeal.claim, path),
            Doubt::EnemyMoved => Self::EnemyMoved,
        }
    }

    /// The guessed hexes on a way, or else those beside it.
    pub(crate) fn traced(map: &Map, claim: &Claim, path: &[Hex]) -> Self {
        let way = [&[claim.origin()], path, &claim.drops].concat();
        let guessed = |range: u32| {
            BTreeSet::from_iter(way.iter().flat_map(|&hex| map.within(hex, range)).filter(|&hex| map.is_guessed(hex)))
        };
        let on_the_way = guessed(0);
        Self::Traced(if on_the_way.is_empty() { guessed(1) } else { on_the_way })
    }
}

/// The names of some bystanders: those that touch the way, if any does.
fn bystanders(appeal: &Appeal<'_>, path: &[Hex], is_wanted: impl Fn(&Sighting) -> bool) -> BTreeSet<String> {
    let map = appeal.replay.position().map();
    let way = [&[appeal.claim.origin()], path].concat();
    let touches_way = |seen: &&Sighting| way.iter().any(|&hex| map.distance(hex, seen.hex) <= 1);
    let mut pieces: Vec<_> = appeal.bystanders().map(|(_, seen)| seen).filter(|seen| is_wanted(seen)).collect();
    if pieces.iter().any(touches_way) {
        pieces.retain(touches_way);
    }
    pieces.iter().map(|seen| seen.reading.name.clone()).collect()
}

/// The figures that the way would have to pay, as the rules have them.
pub(crate) fn figures_paid(appeal: &Appeal<'_>, relief: &Relief) -> Vec<RuleId> {
    let Some(proof) = &relief.proof else { return Vec::new() };
    let paid = |state: GameState| figures_on(state, appeal.claim, relief.turn_weather, proof);
    vicinity::ask(appeal.claim, &appeal.replay.state, paid, |_| proof.path.clone())
}

fn figures_on(mut state: GameState, claim: &Claim, turn_weather: TurnWeather, proof: &Proof) -> Vec<RuleId> {
    state.position_mut().set(Change::TurnWeather(turn_weather));
    // Units that cannot be staged form no party either.
    let _ = claim.stage(&mut state);
    let Ok(party) = state.party(&claim.ids(), proof.judgement.kind) else { return Vec::new() };
    let mut rules = party.judge(&proof.path).rules;
    let mut from = party.start;
    for &to in &proof.path {
        rules.extend(party.figures_for(from, to));
        from = to;
    }
    rules
}
