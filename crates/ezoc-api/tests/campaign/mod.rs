//! What a long game adds to the random player's moves: replacements, faces, rail cuts, attack supply and corrections.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_api::{Action, Awaiting, Board, Class, Game, Referee, ShowReply, Status, Suppose, UnitInfo};

use crate::player::Player;

pub const RULE_SETS: [&str; 3] = ["chart", "errata", "second-edition"];
pub const TURNS: u32 = 25;

/// `kiev`, played on into the winter.
pub fn long_kiev(rules: &str) -> Board {
    let referee = Referee::default();
    let text = referee.open("kiev").unwrap().suppose(&Suppose::default().rules(rules)).unwrap().to_toml();
    let winter = "weather = [\n{ turns = [9, 25], is = ['dry', 'dry', 'mud', 'frost', 'frost', 'frost storm', 'snow', 'snow', 'snow storm', 'arctic'] },";
    let text = text.replace("last-turn = 8", &format!("last-turn = {TURNS}")).replace("weather = [", winter);
    referee.read("long kiev", &text).unwrap()
}

#[derive(Default)]
pub struct Campaign {
    /// How many actions of each sort were accepted.
    pub done: BTreeMap<&'static str, usize>,
    pub cuts: BTreeSet<String>,
    /// Hexes that are known to have track.
    track: Vec<String>,
    full_steps: BTreeMap<String, usize>,
    joined: usize,
}

impl Campaign {
    pub fn on(board: &Board) -> Self {
        let text = board.to_toml();
        let track = text.split_once("\nrail = [").unwrap().1.split("\n]").next().unwrap();
        Self {
            track: track.split('"').skip(1).step_by(2).map(str::to_owned).collect(),
            full_steps: board.units().into_iter().map(|unit| (unit.id, unit.steps)).collect(),
            ..Self::default()
        }
    }

    fn attempt(&mut self, game: &mut Game, sort: &'static str, action: &Action) -> bool {
        let is_accepted = game.act(action).unwrap().legal;
        *self.done.entry(sort).or_default() += usize::from(is_accepted);
        is_accepted
    }

    /// Every sort of action must have been accepted more than once.
    pub fn assert_all_done(&self) {
        assert!(self.done.len() == 8 && self.done.values().all(|&count| count > 1), "{:?}", self.done);
    }

    pub fn correct_map(&mut self, game: &mut Game, player: &mut Player, now: &ShowReply) {
        let hex = anyone(player, now, |_| true).and_then(|unit| unit.hex.clone()).unwrap();
        let row: u32 = hex[2..].parse().unwrap();
        let side = format!("{hex}/{}{:02}", &hex[..2], if row > 1 { row - 1 } else { 2 });
        let (feature, at) = match player.below(2) {
            0 => (player.pick(["woods", "hill", "marsh", "swamp", "alpine", "town"]), hex),
            _ => (player.pick(["river", "major-river", "shallow-water", "main-road", "fortified-line"]), side),
        };
        self.attempt(game, "map", &Action::paint(feature.unwrap(), [at], player.below(4) > 0));
    }

    /// What players do between two turns.
    pub fn open_turn(&mut self, game: &mut Game, player: &mut Player) {
        let now = game.show();
        for _ in 0..3 {
            self.correct_map(game, player, &now);
        }
        for extra in [
            [("class", "supply"), ("values", "0-0-0"), ("reduced", "0-0-0")],
            [("class", "green"), ("values", "1-1-3"), ("firing", "6-1-0")],
            [("class", "foot"), ("values", "2-3-4"), ("status", "untried")],
        ] {
            let friend = anyone(player, &now, |unit| unit.class == Class::Foot).unwrap();
            self.joined += 1;
            let id = format!("new{}", self.joined);
            let side = friend.side.to_string();
            let keys = [("id", &*id), ("side", &*side), ("hex", friend.hex.as_deref().unwrap()), ("stacking", "0")];
            self.attempt(game, "join", &Action::join(keys.into_iter().chain(extra)));
        }
        if let Some(dump) = anyone(player, &game.show(), |unit| unit.class == Class::Supply) {
            self.attempt(game, "attack supply", &Action::spend(&dump.id));
        }
    }

    /// One thing that may come at any point of a turn.
    pub fn interject(&mut self, game: &mut Game, player: &mut Player, now: &ShowReply) {
        if now.awaiting != Awaiting::Moves {
            return;
        }
        let side = now.phase.side();
        let Some(friend) = anyone(player, now, |unit| unit.side == side && unit.class == Class::Foot) else { return };
        match player.below(5) {
            0 if let Some(reduced) = anyone(player, now, |unit| Some(&unit.steps) < self.full_steps.get(&unit.id)) => {
                assert!(self.attempt(game, "step", &Action::restore([&reduced.id], 1, None)));
            }
            1 if let Some(lost) = player.pick(game.board().units().into_iter().filter(|unit| unit.hex.is_none()))
                && lost.side == side
                && lost.class.is_ground() =>
            {
                self.attempt(game, "return", &Action::restore([lost.id], 1, friend.hex.as_deref()));
            }
            2 if let Some(gun) = anyone(player, now, |unit| unit.class == Class::Green) => {
                let is_firing = gun.status.contains(&Status::Firing);
                self.attempt(game, "firing", &Action::status([&gun.id], Status::Firing, !is_firing));
            }
            3 if let Some(untried) = anyone(player, now, |unit| unit.status.contains(&Status::Untried)) => {
                self.attempt(game, "tried", &Action::status([&untried.id], Status::Untried, false));
            }
            4 => {
                let mended = player.pick(self.cuts.clone()).filter(|_| player.below(2) == 0);
                let hex = mended.or_else(|| player.pick(self.track.clone())).unwrap();
                let is_cut = !self.cuts.remove(&hex);
                assert!(self.attempt(game, "rail cut", &Action::mark("rail-cut", [&hex], is_cut)));
                self.cuts.extend(is_cut.then_some(hex));
            }
            _ => {}
        }
    }
}

fn anyone<'a>(player: &mut Player, now: &'a ShowReply, is_wanted: impl Fn(&UnitInfo) -> bool) -> Option<&'a UnitInfo> {
    player.pick(now.units.iter().map(|unit| &unit.unit).filter(|unit| is_wanted(unit)))
}
