//! Whole turns, played legally at random and dragged out in VASSAL, raise no alarm.

use std::collections::BTreeSet;

use ezoc_api::vassal::{Audit, AuditReply, AuditedMove, Verdict};
use ezoc_api::{Awaiting, Game, Kind, Referee};

use crate::campaign::{Campaign, RULE_SETS, long_kiev};
use crate::forge::{Log, Table, lay};
use crate::player::Player;

fn interject(campaign: &mut Campaign, game: &mut Game, player: &mut Player, log: &mut Log<'_>) {
    let cuts = campaign.cuts.clone();
    campaign.interject(game, player, &game.show());
    log.steps.extend(cuts.difference(&campaign.cuts).map(|hex| vec![format!("-/Cut{hex}")]));
    log.steps.extend(campaign.cuts.difference(&cuts).map(|hex| vec![lay("Cut", hex)]));
    for unit in game.board().units() {
        log.follow(&unit);
    }
}

/// Audits a log with its phases and weather given, and then without. Neither may accuse, and the first must pass
/// every move.
fn audit_twice(log: &Log<'_>, known: &Audit) -> [AuditReply; 2] {
    let told = log.audit(known);
    let untold = log.audit(&Audit::default());
    assert!(told.legal, "{told}");
    assert!(untold.legal, "{untold}\nWith the phases given:\n{told}");
    let is_unjudged = |ruled: &&AuditedMove| {
        ruled.verdict < Verdict::LegalByRoute && !["retreat", "placement", "enemy-moved"].contains(&&*ruled.causes[0])
    };
    assert_eq!(told.moves.iter().find(is_unjudged), None, "{told}");
    [told, untold]
}

fn games(usual: u64) -> u64 {
    std::env::var("EZOC_GAMES").map_or(usual, |games| games.parse().unwrap())
}

/// Plays to the end of the turn, and returns what a player who knew its phases would tell the audit.
fn play_turn(
    game: &mut Game,
    player: &mut Player,
    log: &mut Log<'_>,
    announce: bool,
    mut campaign: Option<&mut Campaign>,
) -> Audit {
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
            let lifted = attacked.iter().map(|hex| format!("-/Attack{hex}"));
            let laid = now.defenders.iter().map(|hex| lay("Attack", hex));
            log.steps.push(lifted.chain(laid).collect());
            attacked.clone_from(&now.defenders);
        }
        if let Some(campaign) =
            campaign.as_deref_mut().filter(|_| now.awaiting == Awaiting::Moves && player.below(5) == 0)
        {
            interject(campaign, game, player, log);
            continue;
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
    let mut kinds = BTreeSet::new();
    let mut counts = [[0; 5]; 2];
    for (scenario, usual) in [("demo", 12), ("crimea", 1), ("rostov", 1), ("kiev", 1)] {
        let board = Referee::default().open(scenario).unwrap();
        let table = Table::new(&board);
        for seed in 0..games(usual) {
            println!("{scenario}, seed {seed}");
            let mut game = board.start().unwrap();
            let mut player = Player::new(seed);
            game.seed_dice(seed);
            while game.show().awaiting != Awaiting::Nothing {
                let mut log = table.log(game.board().units());
                let known = play_turn(&mut game, &mut player, &mut log, seed % 2 == 1, None);
                let [told, untold] = audit_twice(&log, &known);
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

#[test]
fn nor_do_the_turns_of_a_campaign_under_each_rule_set() {
    for rules in RULE_SETS {
        let board = long_kiev(rules);
        // In these games a guessed phase cuts a move by rail in two.
        let hard: &[u64] = if rules == "second-edition" { &[2, 4] } else { &[] };
        for seed in (0..games(1)).chain(hard.iter().copied()) {
            let mut game = board.start().unwrap();
            let mut player = Player::new(seed);
            let mut campaign = Campaign::on(&board);
            let mut moves = 0;
            game.seed_dice(seed);
            while game.show().awaiting != Awaiting::Nothing {
                println!("{rules}, seed {seed}, turn {}", game.show().turn);
                // A set-up has one map, so the players correct it between two logs.
                campaign.open_turn(&mut game, &mut player);
                let table = Table::new(game.board());
                let mut log = table.log(game.board().units());
                log.position.extend(campaign.cuts.iter().map(|hex| lay("Cut", hex)));
                let known = play_turn(&mut game, &mut player, &mut log, seed % 2 == 1, Some(&mut campaign));
                moves += audit_twice(&log, &known)[0].moves.len();
            }
            println!("{moves} moves: {:?}", campaign.done);
            campaign.assert_all_done();
        }
    }
}
