//! Runs the worked cases in `cases/`, and shows that each cell of the chart that can matter does.

use ezoc_api::{Action, Ask, Board, Chart, Check, Game, Reach, Referee, Status, Suppose, Why};
use serde::de::DeserializeOwned;

const ALLOWANCES: &str = include_str!("cases/allowances.txt");
const BOARDS: [&str; 2] = [include_str!("cases/enemy-zones.txt"), include_str!("cases/terrain.txt")];
const CAMPAIGN_BOARDS: &str = include_str!("cases/campaign-map.txt");
const GAMES: [&str; 2] = [include_str!("cases/campaign-turn.txt"), include_str!("cases/campaign-overruns.txt")];
const RULE_SETS: [&str; 2] = ["errata", "second-edition"];

fn word<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_value(text.into()).ok()
}

/// The rows of `allowances.txt` that come out otherwise under `rules`.
fn wrong_allowances(rules: &str) -> Vec<String> {
    let mut rows = ALLOWANCES.lines().map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    let columns = rows.next().unwrap();
    let mut wrong = Vec::new();
    for row in rows {
        let unit: Vec<_> = row[1].split(' ').collect();
        for (&column, &want) in columns.iter().zip(&row).skip(2) {
            let mut ask = Ask::new(word(unit[0]).unwrap(), word(unit[1]).unwrap(), unit[2].parse().unwrap());
            ask.traits = unit[3..].iter().filter_map(|text| word(text)).collect();
            ask.status = unit[3..].iter().chain([&column]).filter_map(|text| word::<Status>(text)).collect();
            ask.phase = unit.iter().find_map(|text| word(text));
            ask.weather = word(column);
            ask.storm = column == "storm";
            let ask = ask.rules(*unit.iter().find(|text| RULE_SETS.contains(text)).unwrap_or(&rules));
            let answer = Referee::default().ask(word(row[0]).unwrap(), &ask).unwrap();
            let notes: String = answer.notes.iter().map(|note| format!("/{note}")).collect();
            let got = answer.allowance.map_or("no".to_owned(), |points| points.to_string()) + &notes;
            wrong.extend((got != want).then(|| format!("{} | {} | {column}: want {want}, got {got}", row[0], row[1])));
        }
    }
    wrong
}

fn unit_table(id: &str, words: &str) -> String {
    let (keys, words): (Vec<_>, Vec<_>) = words.split(' ').partition(|text| text.contains('='));
    let keys: String = keys.iter().map(|key| format!("{}'\n", key.replacen('=', "='", 1))).collect();
    let (status, traits): (Vec<&str>, Vec<&str>) = words[4..].iter().partition(|text| word::<Status>(text).is_some());
    let figures = if words[2].contains('-') { "values" } else { "ma" };
    let [side, class, value, hex] = [words[0], words[1], words[2], words[3]];
    format!(
        "[[unit]]\nid={id:?}\nside={side:?}\nclass={class:?}\n{figures}={value:?}\nhex={hex:?}\ntraits={traits:?}\nstatus={status:?}\n{keys}"
    )
}

fn board(case: &str, extra_rule: &str) -> Board {
    let lines = |prefix: &'static str| case.lines().filter_map(move |line| line.strip_prefix(prefix));
    let dotted = |rule: &str| rule.replacen('[', "", 1).replacen("] ", ".", 1);
    let own_key = |rule: &String| !extra_rule.starts_with(rule.split('=').next().unwrap());
    let rules: Vec<_> = lines("rule ").map(dotted).filter(own_key).chain([extra_rule.to_owned()]).collect();
    let [top, map] = ["set ", "map "].map(|prefix| lines(prefix).collect::<Vec<_>>().join("\n"));
    let units: String = case
        .lines()
        .skip(1)
        .filter(|line| !line.contains("=>"))
        .filter_map(|line| line.split_once(": "))
        .map(|(id, words)| unit_table(id, words))
        .collect();
    let text =
        format!("format=1\n{top}\n[rules]\n{}\n[map]\ncolumns=[1,9]\nrows=[1,9]\n{map}\n{units}", rules.join("\n"));
    Referee::default().read("case", &text).unwrap_or_else(|error| panic!("{error}"))
}

/// `want`, if a text has it. With a `!` before it, if the text has not.
fn quoted_from(text: &str, want: &str) -> String {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let is_right = want.strip_prefix('!').map_or(text.contains(want), |absent| !text.contains(absent));
    if is_right { want.to_owned() } else { text }
}

fn action(words: &[&str]) -> Action {
    let pairs = |keys: &[&str]| {
        Vec::from_iter(
            keys.iter().map(|key| key.split_once('=').unwrap()).map(|(key, text)| (key.to_owned(), text.to_owned())),
        )
    };
    let list = |units: &str| Vec::from_iter(units.split(',').map(str::to_owned));
    match *words {
        [ref words @ .., "anyway"] => action(words).reason("agreed"),
        [ref words @ .., "die", die] => action(words).die(die.parse().unwrap()),
        [ref words @ .., "result", result] => action(words).result(result),
        [ref words @ .., "turn-up"] => action(words).turn_up(),
        ["move", units, ref path @ ..] => Action::travel(list(units), path.to_vec()),
        ["retreat", hex] => Action::retreat([""; 0], [hex]),
        ["retreat", units, ref path @ ..] => Action::retreat(list(units), path.to_vec()),
        ["advance", units, ref path @ ..] => Action::advance(list(units), path.to_vec()),
        ["attack", hex] => Action::attack([hex]),
        ["activate", units] => Action::activate(list(units)),
        ["lose", units] => Action::lose(list(units), Some(1)),
        ["eliminate", units] => Action::lose(list(units), None),
        ["restore", units, steps, ref hex @ ..] => {
            Action::restore(list(units), steps.parse().unwrap(), hex.first().copied())
        }
        ["join", ref keys @ ..] => Action::join(pairs(keys)),
        ["counter", unit, ref keys @ ..] => Action::counter(unit, pairs(keys)),
        ["figure", ref keys @ ..] => Action::figures(pairs(keys)),
        ["spend", unit] => Action::spend(unit),
        [verb @ ("mark" | "unmark"), marker, ref at @ ..] => Action::mark(marker, at.to_vec(), verb == "mark"),
        [verb @ ("paint" | "erase"), feature, ref at @ ..] => Action::paint(feature, at.to_vec(), verb == "paint"),
        [verb @ ("put" | "lift"), status, units] => Action::status(list(units), word(status).unwrap(), verb == "put"),
        ["interdict", hex] => Action::interdict(hex, 1),
        ["next"] => Action::next(),
        ["undo"] => Action::undo(),
        _ => panic!("not an action: {words:?}"),
    }
}

/// What the referee says to a line of a game.
fn reply_to(game: &mut Game, line: &str) -> String {
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["until", phase] => {
            let mut replies = String::new();
            while replies.is_empty() || game.show().phase != word(phase).unwrap() {
                let reply = game.act(&Action::next()).unwrap();
                assert!(reply.legal && game.show().turn < 9, "{reply}");
                replies += &format!("{reply}\n");
            }
            replies
        }
        ["counter", unit] => {
            let unit = game.board().unit_info(unit).unwrap();
            format!("{}-{}-{} with {} steps", unit.attack, unit.defense, unit.ma, unit.steps)
        }
        ["odds", units, ref path @ ..] => {
            let chances = game.chances(&Action::travel(units.split(','), path.to_vec())).unwrap().unwrap();
            let source = if chances.needs_result { "Asks." } else { "Rolls." };
            format!("{} {source}", chances.for_card.join(" "))
        }
        ref words => game.act(&action(words)).map_or_else(|error| error.to_string(), |reply| reply.to_string()),
    }
}

fn answers(board: &Board, question: &str, want: &str) -> Result<(), String> {
    let (question, circumstances) = question.split_once(" @ ").unwrap_or((question, ""));
    let mut changes = Suppose::default();
    for text in circumstances.split(' ') {
        changes.weather = word(text).or(changes.weather);
        changes.phase = word(text).or(changes.phase);
        changes.rules = RULE_SETS.contains(&text).then(|| text.to_owned()).or(changes.rules);
    }
    let mut board = board.clone().suppose(&changes).unwrap();
    let got = match question.split(' ').collect::<Vec<_>>()[..] {
        ["zoc", side] => board.zoc(word(side).unwrap()).hexes.join(" "),
        ["supply", unit] => quoted_from(&board.supply().units[unit].text, want),
        ["why", units, hex] => quoted_from(&board.why(&Why::new(units.split(','), hex)).unwrap().to_string(), want),
        ["reach", kind, units] => {
            let hexes =
                board.reach(&Reach::new(units.split(',')).kind(word::<ezoc_api::Kind>(kind).unwrap())).unwrap().hexes;
            hexes.iter().map(|(hex, way)| format!("{hex}:{}", way.cost)).collect::<Vec<_>>().join(" ")
        }
        ["check", kind, units, ref path @ ..] => {
            let ruling = board
                .check(&Check::new(units.split(','), path.to_vec()).kind(word::<ezoc_api::Kind>(kind).unwrap()))
                .unwrap();
            let mut given = ruling.refusals.iter().flat_map(|refusal| {
                refusal.notes.iter().map(|note| format!("{} {note}", refusal.code)).chain([refusal.code.to_string()])
            });
            given
                .find(|given| given == want)
                .or(ruling.cost.map(|cost| cost.to_string()))
                .unwrap_or_else(|| ruling.to_string())
        }
        _ => panic!("not a question: {question}"),
    };
    if got == want { Ok(()) } else { Err(format!("{question} @ {circumstances}: want {want}, got {got}")) }
}

/// The questions on boards that come out otherwise with one more house rule.
fn wrong_moves(files: &[&str], extra_rule: &str) -> Vec<String> {
    let cases = files.iter().flat_map(|file| file.split("## ").skip(1));
    let wrong = cases.flat_map(|case| {
        let board = board(case, extra_rule);
        let questions = case.lines().filter_map(|line| line.split_once("=>"));
        questions.filter_map(move |(question, want)| answers(&board, question.trim(), want.trim()).err())
    });
    wrong.collect()
}

#[test]
fn allowances_are_as_tabled() {
    assert_eq!(wrong_allowances("chart"), Vec::<String>::new());
}

#[test]
fn moves_and_zones_are_as_worked_out() {
    assert_eq!(wrong_moves(&BOARDS, "").join("\n"), "");
    assert_eq!(wrong_moves(&[CAMPAIGN_BOARDS], "").join("\n"), "");
}

#[test]
fn games_go_as_worked_out_and_verify() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("case.ezoc");
    let mut wrong = Vec::new();
    for case in GAMES.iter().flat_map(|file| file.split("## ").skip(1)) {
        let mut game = board(case, "").start().unwrap();
        game.seed_dice(1);
        for (line, wanted) in case.lines().filter_map(|line| line.split_once(" => ")) {
            let reply = reply_to(&mut game, line);
            for want in wanted.split(" & ").filter(|want| quoted_from(&reply, want) != *want) {
                wrong.push(format!("{}: {line}: want {want}, got {reply}", case.lines().next().unwrap()));
            }
        }
        std::fs::write(&file, game.record()).unwrap();
        let verdict = Referee::default().verify(&file, None).unwrap();
        assert!(verdict.legal, "{case}\n{verdict}");
        let mut reopened = Referee::default().open_game(&file).unwrap();
        assert_eq!(reopened.log(), game.log(), "{case}");
        assert_eq!(reopened.board().to_toml(), game.board().to_toml(), "{case}");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn flipping_any_cell_that_can_matter_changes_an_answer() {
    // A single step has nothing after it to stop, and a one-hex move costs the same whatever it pays.
    let cannot_matter = ["infiltration.stop", "one-hex.pay", "one-hex.stop"];
    let folder = tempfile::tempdir().unwrap();
    let chart = Referee::default().chart(&Chart::default()).unwrap();
    let cells: Vec<_> = chart
        .cells
        .iter()
        .flat_map(|(row, cells)| cells.iter().map(move |(column, cell)| (format!("{row}.{column}"), cell)))
        .collect();
    assert_eq!(cells.len(), 105);
    let idle = cells.iter().filter(|(_, cell)| *cell != "-").filter(|(key, cell)| {
        let rule = format!("chart.{key} = {:?}", if cell.starts_with('Y') { "N" } else { "Y" });
        let file = folder.path().join("flipped.toml");
        std::fs::write(&file, format!("format = 1\n{rule}")).unwrap();
        wrong_moves(&BOARDS, &rule).is_empty() && wrong_allowances(file.to_str().unwrap()).is_empty()
    });
    assert_eq!(idle.map(|(key, _)| key).collect::<Vec<_>>(), cannot_matter);
}
