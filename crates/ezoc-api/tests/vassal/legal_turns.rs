//! Whole turns, played legally at random and dragged out in VASSAL, raise no alarm.

use std::collections::BTreeSet;

use ezoc_api::vassal::{Audit, Verdict};
use ezoc_api::{Awaiting, Game, Kind, Referee};

use crate::forge::{Log, Table, pixel};
use crate::player::Player;

/// Plays to the end of the turn, and returns what a player who knew its phases would tell the audit.
fn play_turn(game: &mut Game, player: &mut Player, log: &mut Log<'_>, announce: bool) -> Audit {
    let first = game.show();
    let mut known = Audit::default();
    let mut attacked = Vec::new();
    (known.weather, known.storm, known.lingering_mud) = ([(1, first.weather)].into(), first.storm, first.lingering_mud);
    loop {
        let now = game.show();
        if known.phases.values().last() != Some(&now.phase) {
            known.phases.insert(log.steps.len() + 1, now.phase);
            log.chat(&if announce { format!("<me> - {} phase", now.phase) } else { "<me> - hmm".to_owned() });
        }
        if now.defenders != attacked {
            let lifted = attacked.iter().map(|hex| format!("-/{hex}"));
            let laid = now
                .defenders
                .iter()
                .map(|hex| format!("+/{hex}/piece;;;;Attack/Main;{};{}", pixel(hex)[0], pixel(hex)[1]));
            log.steps.push(lifted.chain(laid).collect());
            attacked.clone_from(&now.defenders);
        }
        let (action, _) = player.choose(game, &now);
        let reply = game.act(&action).unwrap();
        if game.show().turn != first.turn || game.show().awaiting == Awaiting::Nothing {
            return known;
        }
        let ids: Vec<_> = reply.bills.iter().map(|bill| &bill.entitlement.unit).collect();
        // Some drag a stack onto the hex that it overruns, and some stop beside it.
        let path =
            &reply.path[..reply.path.len() - usize::from(reply.kind == Some(Kind::Overrun) && player.below(2) == 0)];
        let stride = [1, 3, 99][player.below(3)];
        for leg in path.chunks(stride) {
            log.drag(&ids, &leg[leg.len() - 1]);
        }
        if reply.kind == Some(Kind::Overrun) {
            log.chat("*** d10 = 7 *** <me>");
        }
        let mut units = game.board().units();
        units.sort_by_key(|unit| unit.side == now.phase.side());
        let retreating = game.show().awaiting == Awaiting::Retreat;
        for unit in units.iter().filter(|unit| !retreating || unit.side != now.phase.side()) {
            log.follow(unit);
        }
    }
}

#[test]
fn legal_turns_raise_no_alarm() {
    let games: Option<u64> = std::env::var("EZOC_GAMES").ok().map(|games| games.parse().unwrap());
    let mut kinds = BTreeSet::new();
    let mut counts = [[0; 5]; 2];
    for (scenario, usual) in [("demo", 12), ("crimea", 1), ("rostov", 1), ("kiev", 1)] {
        let board = Referee::default().open(scenario).unwrap();
        let table = Table::new(&board);
        for seed in 0..games.unwrap_or(usual) {
            let mut game = board.start().unwrap();
            let mut player = Player::new(seed);
            game.seed_dice(seed);
            while game.show().awaiting != Awaiting::Nothing {
                let mut log = table.log(game.board().units());
                let known = play_turn(&mut game, &mut player, &mut log, seed % 2 == 1);
                let told = log.audit(&known);
                let untold = log.audit(&Audit::default());
                for reply in [&told, &untold].iter() {
                    assert!(reply.legal, "{scenario} {seed}\n{reply}");
                }
                let unjudged = |ruled: &&ezoc_api::vassal::AuditedMove| {
                    ruled.verdict < Verdict::LegalByRoute
                        && !["retreat", "placement", "enemy-moved"].contains(&&*ruled.causes[0])
                };
                assert_eq!(told.moves.iter().find(unjudged), None, "{scenario} {seed}\n{told}");
                kinds.extend(told.moves.iter().filter_map(|ruled| ruled.kind));
                for (counts, reply) in counts.iter_mut().zip([told, untold]) {
                    for (sum, count) in counts.iter_mut().zip(reply.counts.values()) {
                        *sum += count;
                    }
                }
            }
        }
    }
    println!("illegal, doubtful, not judged, by some route, as shown; phases given, then not: {counts:?}");
    assert_eq!(kinds.len(), 10, "only {kinds:?}");
}
