//! Under random house rules, the audit passes a random drag exactly when a game accepts it.

use ezoc_api::vassal::{Audit, Verdict};
use ezoc_api::{Action, Board, Game, Phase, Referee, Suppose, Weather};

use crate::forge::Table;
use crate::player::Player;

const PHASES: [Phase; 3] = [Phase::AxisMovement, Phase::AxisMotorized, Phase::SovietMovement];
const WEATHERS: [Weather; 4] = [Weather::Dry, Weather::Mud, Weather::Frost, Weather::Snow];
const ROWS: [&str; 5] = ["regular", "motorized", "strategic", "rail", "one-hex"];
const COLUMNS: [&str; 7] = ["enter", "pay", "stop", "direct", "re-enter", "mud", "snow"];

fn house_rules(player: &mut Player) -> String {
    let mut text = format!("zones.cost = {}\n", player.below(3));
    for row in ROWS {
        let column = COLUMNS[player.below(COLUMNS.len())];
        text += &format!("chart.{row}.{column} = '{}'\n", ["Y", "N"][player.below(2)]);
    }
    text
}

/// A few steps that cross no unit and never double back.
fn wander(board: &Board, start: &str, player: &mut Player) -> Vec<String> {
    let mut taken: Vec<_> = board.units().into_iter().filter_map(|unit| unit.hex).collect();
    let mut path: Vec<String> = Vec::new();
    for _ in 0..=player.below(6) {
        let from = path.last().map_or(start, String::as_str);
        let hexes = (1..=14).flat_map(|column| (1..=10).map(move |row| format!("{column:02}{row:02}")));
        let mut open: Vec<_> =
            hexes.filter(|hex| !taken.contains(hex) && board.distance(from, hex).is_ok_and(|far| far == 1)).collect();
        if !open.is_empty() {
            let next = open.swap_remove(player.below(open.len()));
            taken.push(next.clone());
            path.push(next);
        }
    }
    path
}

fn accepts(game: &mut Game, unit: &str, path: &[String]) -> bool {
    game.act(&Action::travel([unit], path)).unwrap().legal
}

#[test]
fn the_audit_and_a_game_agree() {
    let demo = Referee::default().open("demo").unwrap();
    let table = Table::new(&demo);
    let card = table.read("rules.toml");
    let mut accepted = 0;
    let mut refused = 0;
    for seed in 0..std::env::var("EZOC_GAMES").map_or(60, |games| games.parse().unwrap()) {
        let mut player = Player::new(seed);
        let rules = house_rules(&mut player);
        table.write("rules.toml", &format!("{card}{rules}"));
        let phase = PHASES[player.below(PHASES.len())];
        let weather = WEATHERS[player.below(WEATHERS.len())];
        let changes =
            Suppose::default().rules(table.path("rules.toml").to_str().unwrap()).phase(phase).weather(weather);
        let mut game = demo.clone().suppose(&changes).unwrap().start().unwrap();
        let mut known = Audit::default();
        known.phases.insert(1, phase);
        known.weather.insert(1, weather);

        let units = game.board().units();
        let mut log = table.log(units.clone());
        for unit in units.iter().filter(|unit| unit.side == phase.side()) {
            let Some(start) = &unit.hex else { continue };
            let path = wander(game.board(), start, &mut player);
            if path.is_empty() {
                continue;
            }
            for hex in &path {
                log.drag(&[&unit.id], hex);
            }
            let reply = log.audit(&known);
            let ruled = reply.moves.iter().find(|ruled| ruled.unit == unit.id).unwrap();
            let is_accepted = accepts(&mut game, &unit.id, &path);
            assert_eq!(ruled.verdict == Verdict::Legal, is_accepted, "{seed}: {path:?}\n{rules}{reply}");
            accepted += usize::from(is_accepted);
            refused += usize::from(!is_accepted);
            if ruled.verdict == Verdict::LegalByRoute {
                assert!(accepts(&mut game, &unit.id, &ruled.path), "{seed}\n{rules}{reply}");
            } else if !is_accepted {
                // The log now has the unit where the game has not.
                break;
            }
        }
    }
    assert!(accepted > 20 && refused > 20, "only {accepted} accepted and {refused} refused");
}
