//! Properties of random positions under random house rules. `EZOC_GAMES` sets how many are tried.

mod player;
mod promises;
mod reach;
mod scenario;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("EZOC_GAMES").map_or(usual, |count| count.parse().unwrap())
}
