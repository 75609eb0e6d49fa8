//! Edits a scenario and plays on it with no disk, as a host in WebAssembly must. It fails if an answer is wrong.

use ezoc_api::{Action, Error, Referee, Service};

const SCENARIO: &str = "format = 1
map = { columns = [1, 5], rows = [1, 5] }
unit = [{ id = 'a', side = 'axis', class = 'foot', values = '3-3-4', hex = '0101' }]
";

fn main() -> Result<(), Error> {
    let referee = Referee::in_memory();
    referee.save_text(SCENARIO, "mine.toml", false)?;

    let mut service = Service::new(referee.clone());
    let check = r#"{"scenario": "mine.toml", "units": ["a"], "path": ["0102"]}"#;
    let flood = r#"{"scenario": "mine.toml", "edit": "paint", "brush": "water", "over": ["0102"], "erase": false}"#;
    assert!(service.answer_as(Some("check"), check)?.starts_with(r#"{"legal":true"#));
    service.answer_as(Some("edit"), flood)?;
    assert!(service.answer_as(Some("check"), check)?.starts_with(r#"{"legal":false"#));

    let mut game = referee.new_game(&referee.open("mine.toml")?, "mine.ezoc")?;
    game.seed_dice(1941);
    assert!(game.act(&Action::travel(["a"], ["0201"]))?.legal);
    assert!(referee.verify("mine.ezoc", None)?.legal);

    // Enough units for two threads, where there are any.
    let threat = service.answer_as(Some("threat"), r#"{"scenario": "front", "side": "soviet"}"#)?;
    assert!(threat.contains("soviet-movement"));
    Ok(())
}
