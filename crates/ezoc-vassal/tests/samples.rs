//! Agreement with VASSAL's own answers, on samples that are not in this repository.
//! `EZOC_VASSAL_SAMPLES` names their folder; `.ci/run` sets it where they are present.

use std::fs::File;
use std::path::PathBuf;

use ezoc_vassal::{Archive, HexGrid, Log, Module};

fn sample(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("EZOC_VASSAL_SAMPLES").unwrap()).join(name)
}

fn replay(module: &str, log: &str) -> (Module, Log) {
    let open = |name| Archive::open(File::open(sample(name)).unwrap()).unwrap();
    let module = Module::read(open(module), Vec::new()).unwrap();
    let log = Log::read(&module, &mut open(log)).unwrap();
    (module, log)
}

#[test]
#[ignore = "needs the samples"]
fn every_label_matches() {
    let table = std::fs::read_to_string(sample("hex-labels.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split('\t').collect()).collect();
    for row in &rows[1..] {
        let attributes = |range: std::ops::Range<usize>| {
            range.map(|at| format!(" {}='{}'", rows[0][at], row[at])).collect::<String>()
        };
        let grid =
            HexGrid::parse(&format!("<HexGrid{}><HexGridNumbering{}/></HexGrid>", attributes(0..5), attributes(5..16)))
                .unwrap();
        let [width, height, x, y] = [16, 17, 18, 19].map(|at| row[at].parse().unwrap());
        assert_eq!(grid.label([x, y], [width, height]).as_deref(), Some(row[20]), "{row:?}");
    }
    assert_eq!(rows.len(), 5_121);
}

#[test]
#[ignore = "needs the samples"]
fn last_positions_and_chat_reports_match() {
    let games = [
        ("ragnarok.vmod", "ragnarok-400-moves.vlog", "ragnarok-400-moves.end.tsv", 381, 10),
        ("tour.mod", "tour.log", "tour.end.tsv", 10, 0),
    ];
    for (module, log, end, reports, undos) in games {
        let (module, log) = replay(module, log);
        let found = log.pieces(log.length).into_iter().map(|(id, seen)| {
            let place = log.last_scene.location(&module, &seen.spot);
            let [x, y] = seen.spot.at;
            format!("{id}\t{}\t{x}\t{y}\t{}", seen.spot.map, place.as_deref().unwrap_or("offboard"))
        });
        let wanted = std::fs::read_to_string(sample(end)).unwrap();
        let sorted = |mut lines: Vec<String>| {
            lines.sort();
            lines
        };
        assert_eq!(sorted(found.collect()), sorted(wanted.lines().map(str::to_owned).collect()));

        let is_hex = |label: &&str| {
            label.len() <= 4
                && label.ends_with(|c: char| c.is_ascii_digit())
                && label.chars().all(char::is_alphanumeric)
        };
        let mut matched = 0;
        for step in log.steps.iter().chain(log.undone.iter().map(|(step, _)| step)) {
            for (from, to) in step
                .chat
                .iter()
                .filter_map(|line| line.split_once(" moves ")?.1.trim_end_matches([' ', '*']).split_once(" -> "))
            {
                if [from, to].iter().all(is_hex) {
                    let at = |seen: &Option<ezoc_vassal::Seen>| step.scene.location(&module, &seen.as_ref()?.spot);
                    let shown = step.changes.iter().any(|change| {
                        (at(&change.before).as_deref(), at(&change.after).as_deref()) == (Some(from), Some(to))
                    });
                    assert!(shown || (from == to && step.changes.is_empty()), "step {}: {from} -> {to}", step.number);
                    matched += 1;
                }
            }
        }
        assert_eq!((matched, log.undone.len()), (reports, undos));
    }
}
