//! Whole games by a random player. `EZOC_GAMES` sets how many are played on each scenario.

mod player;

use ezoc_api::{Action, Awaiting, Game, Referee};

use player::Player;

fn state(game: &mut Game) -> String {
    let mut shown = game.show();
    shown.actions = 0;
    serde_json::to_string(&shown).unwrap() + &game.board().to_toml()
}

fn play(scenario: &str, seed: u64, player: &mut Player) {
    let referee = Referee::default();
    let folder = tempfile::tempdir().unwrap();
    let mut game = referee.open(scenario).unwrap().start().unwrap();
    game.seed_dice(seed);
    let finished = (0..20_000).any(|_| {
        let now = game.show();
        let (action, bound) = player.choose(&mut game, &now);
        let takes_back = player.below(40) == 0;
        let before = takes_back.then(|| state(&mut game));
        let reply = game.act(&action).unwrap();
        assert!(reply.legal || !bound, "{scenario} {seed}: {action:?}\n{reply}");
        if let Some(before) = before {
            assert!(!reply.legal || game.act(&Action::undo()).unwrap().legal);
            assert_eq!(state(&mut game), before, "{scenario} {seed}: undoing {action:?}");
        }
        game.show().awaiting == Awaiting::Nothing
    });
    assert!(finished, "{scenario} {seed} never ends");
    let file = folder.path().join("game");
    std::fs::write(&file, game.record()).unwrap();
    assert_eq!(state(&mut referee.open_game(&file).unwrap()), state(&mut game));
    let verdict = referee.verify(&file, None).unwrap();
    assert!(verdict.legal && verdict.forced.is_empty(), "{scenario} {seed}: {verdict}");
    assert!(game.log().actions.iter().all(|action| !action.account.is_empty()));
}

#[test]
fn games_end_and_replay_undo_and_reload_agree() {
    let games: Option<u64> = std::env::var("EZOC_GAMES").ok().map(|games| games.parse().unwrap());
    let mut player = Player::new(0);
    for (scenario, usual) in [("demo", 12), ("crimea", 1), ("rostov", 1), ("kiev", 1)] {
        for seed in 0..games.unwrap_or(usual) {
            play(scenario, seed, &mut player);
        }
    }
    assert_eq!(player.kinds.len(), 10, "only {:?}", player.kinds);
}
