//! A seeded player who does something legal at random.

use std::collections::BTreeSet;

use ezoc_api::{Action, Awaiting, Game, GameUnit, Kind, Phase, Reach, ShowReply, Side};

pub struct Player {
    state: u64,
    pub kinds: BTreeSet<Kind>,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        Self { state: seed + 1, kinds: BTreeSet::new() }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % limit
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// An action, and whether the referee is bound to accept it.
    pub fn choose(&mut self, game: &mut Game, now: &ShowReply) -> (Action, bool) {
        if let Some((unit, paths)) = now.retreats.iter().next() {
            return (Action::retreat([unit], self.pick(paths).expect("a unit must retreat, but cannot")), true);
        }
        let anyone = |player: &mut Self, side: Side| {
            player.pick(now.units.iter().map(|unit| &unit.unit).filter(|unit| unit.side == side))
        };
        let side = now.phase.side();
        match (self.below(16), now.phase) {
            (0..3, Phase::AxisMovement | Phase::SovietMotorized) if let Some(enemy) = anyone(self, side.enemy()) => {
                (Action::attack(&enemy.hex), false)
            }
            (3..5, Phase::SovietMotorized) if let Some(friend) = anyone(self, side) => {
                (Action::activate([&friend.id]), false)
            }
            (0..3, _)
                if now.awaiting == Awaiting::Combat
                    && let Some(enemy) = anyone(self, side.enemy()) =>
            {
                (Action::lose([&enemy.id], Some(1)), true)
            }
            (..15, _) if let Some(unit) = self.pick(now.units.iter().filter(|unit| unit.can_move)) => {
                (self.travel(game, now, unit), true)
            }
            _ => (end_phase(now), true),
        }
    }

    fn travel(&mut self, game: &mut Game, now: &ShowReply, mover: &GameUnit) -> Action {
        let stack = now
            .units
            .iter()
            .filter(|other| other.unit.hex == mover.unit.hex && other.can_move)
            .map(|other| other.unit.id.clone())
            .collect();
        let mut choices = Vec::new();
        for units in [vec![mover.unit.id.clone()], stack] {
            let open =
                game.board().reach(&Reach::new(&units)).unwrap().kinds.into_iter().filter(|tried| tried.count > 0);
            choices.extend(open.map(|tried| (units.clone(), tried.kind)));
        }
        let (units, kind) = self.pick(choices).expect("a unit can move, but has no move");
        let way = self.pick(game.board().reach(&Reach::new(&units).kind(kind)).unwrap().hexes.into_values()).unwrap();
        self.kinds.insert(kind);
        Action::travel(units, way.path).kind(kind)
    }
}

fn end_phase(now: &ShowReply) -> Action {
    let points = |hex: &Option<String>| {
        now.units.iter().filter(|other| other.unit.hex == *hex).map(|other| other.unit.stacking).sum::<u16>()
    };
    let crowded = now.units.iter().find(|unit| now.awaited.len() > 1 && points(&unit.unit.hex) > 10);
    crowded.map_or_else(Action::next, |unit| Action::lose([&unit.unit.id], None))
}
