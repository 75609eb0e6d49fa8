//! Plays one turn of `kiev` for both sides: each unit takes the move that leaves it nearest to Lokhvitsa.
//!
//!     cargo run --release --example play_a_turn

use ezoc_api::{Action, Awaiting, Board, Error, Move, Reach, Referee};

const GOAL: &str = "Lokhvitsa";

/// Looks one move ahead, and keeps the best that leaves the unit alone in its hex.
fn best_move(board: &mut Board, unit: &str, taken: &[String]) -> Result<Option<Move>, Error> {
    let distance = |board: &Board| board.unit_info(unit)?.hex.map_or(Ok(u32::MAX), |hex| board.distance(&hex, GOAL));
    let mut nearest = distance(board)?;
    let mut best = None;
    for candidate in board.moves(&Reach::new([unit]))?.moves {
        if candidate.path.last().is_some_and(|hex| !taken.contains(hex)) && board.make(&candidate)?.done {
            if distance(board)? < nearest {
                (nearest, best) = (distance(board)?, Some(candidate));
            }
            board.unmake();
        }
    }
    Ok(best)
}

fn main() -> Result<(), Error> {
    let mut game = Referee::default().open("kiev")?.start()?;
    let first_turn = game.show().turn;
    while let now = game.show()
        && now.turn == first_turn
        && now.awaiting != Awaiting::Nothing
    {
        let mut taken: Vec<_> = now.units.iter().filter_map(|one| one.unit.hex.clone()).collect();
        for one in now.units.iter().filter(|one| one.can_move) {
            if let Some(chosen) = best_move(game.board(), &one.unit.id, &taken)? {
                taken.extend(chosen.path.last().cloned());
                let reply = game.act(&chosen.into())?;
                assert!(reply.legal, "{reply}");
            }
        }
        let reply = game.act(&Action::next())?;
        assert!(reply.legal, "{reply}");
    }
    println!("{}", game.log());
    Ok(())
}
