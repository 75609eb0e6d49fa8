//! How long a game of 20,000 actions takes to open, and to verify.

#[path = "../tests/player/mod.rs"]
mod player;

use std::path::PathBuf;
use std::sync::LazyLock;

use ezoc_api::Referee;

/// Random play on `kiev`, with no last turn.
static GAME: LazyLock<PathBuf> = LazyLock::new(|| {
    let referee = Referee::default();
    let mut player = player::Player::new(0);
    let endless = referee.open("kiev").unwrap().to_toml().replace("last-turn", "# last-turn");
    let mut game = referee.read("kiev", &endless).unwrap().start().unwrap();
    game.seed_dice(0);
    while let now = game.show()
        && now.actions < 20_000
    {
        let (action, _) = player.choose(&mut game, &now);
        game.act(&action).unwrap();
    }
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("long.game");
    std::fs::write(&file, game.record()).unwrap();
    file
});

#[divan::bench(sample_count = 10)]
fn open() {
    assert_eq!(Referee::default().open_game(&*GAME).unwrap().show().actions, 20_000);
}

#[divan::bench(sample_count = 10)]
fn verify() {
    assert!(Referee::default().verify(&*GAME, None).unwrap().legal);
}

fn main() {
    LazyLock::force(&GAME);
    divan::main();
}
