//! Whole games by a random player. `EZOC_GAMES` sets how many are played on each scenario.

mod campaign;
mod player;

use ezoc_api::{Action, Awaiting, Game, Referee};

use campaign::{Campaign, RULE_SETS, TURNS, long_kiev};
use player::Player;

fn state(game: &mut Game) -> String {
    let mut shown = game.show();
    shown.actions = 0;
    shown.undo_past_roll = false;
    serde_json::to_string(&shown).unwrap() + &game.board().to_toml()
}

fn games(usual: u64) -> u64 {
    std::env::var("EZOC_GAMES").map_or(usual, |games| games.parse().unwrap())
}

/// Takes back whatever `act` records, and checks that the game is then as it was.
fn try_and_undo(game: &mut Game, act: impl FnOnce(&mut Game)) {
    let before = state(game);
    let count = game.show().actions;
    act(game);
    let tried = game.log_since(count).unwrap();
    for _ in &tried.actions {
        assert!(game.act(&Action::undo()).unwrap().legal);
    }
    assert_eq!(state(game), before, "undoing {tried}");
}

fn act_at_random(game: &mut Game, player: &mut Player) {
    let now = game.show();
    let (action, bound) = player.choose(game, &now);
    let act = |game: &mut Game| {
        let reply = game.act(&action).unwrap();
        assert!(reply.legal || !bound, "{action:?}\n{reply}");
    };
    if player.below(40) == 0 { try_and_undo(game, act) } else { act(game) }
}

fn assert_reloads_and_verifies(game: &mut Game) {
    let referee = Referee::default();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    std::fs::write(&file, game.record()).unwrap();
    let mut reopened = referee.open_game(&file).unwrap();
    assert_eq!(state(&mut reopened), state(game));
    assert_eq!(reopened.log(), game.log());
    let verdict = referee.verify(&file, None).unwrap();
    assert!(verdict.legal && verdict.forced.is_empty(), "{verdict}");
    assert!(game.log().actions.iter().all(|action| !action.account.is_empty()));
}

#[test]
fn games_end_and_replay_undo_and_reload_agree() {
    let mut player = Player::new(0);
    for (scenario, usual) in [("demo", 12), ("crimea", 1), ("rostov", 1), ("kiev", 1)] {
        for seed in 0..games(usual) {
            println!("{scenario}, seed {seed}");
            let mut game = Referee::default().open(scenario).unwrap().start().unwrap();
            game.seed_dice(seed);
            while game.show().awaiting != Awaiting::Nothing {
                assert!(game.show().actions < 20_000, "it never ends");
                act_at_random(&mut game, &mut player);
            }
            assert_reloads_and_verifies(&mut game);
        }
    }
    assert_eq!(player.kinds.len(), 10, "only {:?}", player.kinds);
}

#[test]
fn so_do_campaigns_of_25_turns_under_each_rule_set() {
    for rules in RULE_SETS {
        let board = long_kiev(rules);
        for seed in 0..games(1) {
            println!("{rules}, seed {seed}");
            let mut player = Player::new(seed);
            let mut campaign = Campaign::on(&board);
            let mut game = board.start().unwrap();
            game.seed_dice(seed);
            let mut turn = 0;
            while let now = game.show()
                && now.awaiting != Awaiting::Nothing
            {
                assert!(now.actions < 50_000, "it never ends");
                if std::mem::replace(&mut turn, now.turn) != now.turn {
                    try_and_undo(&mut game, |game| campaign.open_turn(game, &mut player));
                    campaign.open_turn(&mut game, &mut player);
                    continue;
                }
                match player.below(100) {
                    0 => campaign.correct_map(&mut game, &mut player, &now),
                    1 => try_and_undo(&mut game, |game| Campaign::on(&board).interject(game, &mut player, &now)),
                    2..20 => campaign.interject(&mut game, &mut player, &now),
                    _ => act_at_random(&mut game, &mut player),
                }
            }
            println!("{} actions: {:?}", game.show().actions, campaign.done);
            assert_eq!(turn, TURNS);
            campaign.assert_all_done();
            assert_reloads_and_verifies(&mut game);
        }
    }
}
