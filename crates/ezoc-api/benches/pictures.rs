//! How long a trace and the reading of counters take. `EZOC_MAP` may name a painted map with a picture, to trace
//! in place of a sheet of `kiev`; `EZOC_COUNTERS` may name a folder of counters.

#[allow(dead_code)]
#[path = "../tests/pictures/art.rs"]
mod art;
#[allow(dead_code)]
#[path = "../tests/pictures/player.rs"]
mod player;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use art::{Counter, GERMAN, Print, SOVIET};
use divan::Bencher;
use ezoc_api::{Referee, Trace, Tracer};
use ezoc_core::Map;

const COUNTERS: usize = 5_000;

/// Writes a map with nothing painted, and returns its file and the true map.
fn blank_map(folder: &Path) -> (PathBuf, Arc<Map>) {
    let file = folder.join("map.toml");
    let Some(own) = std::env::var_os("EZOC_MAP") else {
        let print = Print::of("Piryatin", 18, 100.0, &[]);
        art::save(&print.pixels, &folder.join("map.png"));
        player::write_blank(&print.map, "map.png", print.fit, &file);
        return (file, print.map);
    };
    let scenario = art::read_map(own.as_ref());
    let backdrop = scenario.backdrop.unwrap();
    player::write_blank(scenario.position.map(), backdrop.path.unwrap().to_str().unwrap(), backdrop.fit, &file);
    (file, scenario.position.map().clone())
}

/// Checks 120 hexes.
fn teach(tracer: &mut Tracer, file: &Path, truth: &Map) {
    let painted = truth.hexes().filter(|&hex| !truth.tile(hex).unpainted).map(|hex| truth.label(hex)).collect();
    player::check(tracer, file, truth, &painted, 12);
}

#[divan::bench(sample_count = 5)]
fn first_trace(bencher: Bencher<'_, '_>) {
    let desk = tempfile::tempdir().unwrap();
    let (file, truth) = blank_map(desk.path());
    teach(&mut Referee::default().tracer(), &file, &truth);
    bencher.bench_local(|| Referee::default().tracer().trace(&file, &Trace::default()).unwrap());
}

/// One more hex is checked and saved each time.
#[divan::bench(sample_count = 20, sample_size = 1)]
fn later_trace(bencher: Bencher<'_, '_>) {
    let desk = tempfile::tempdir().unwrap();
    let (file, truth) = blank_map(desk.path());
    let mut tracer = Referee::default().tracer();
    teach(&mut tracer, &file, &truth);
    let mut reply = tracer.trace(&file, &Trace::default()).unwrap();
    bencher.bench_local(|| reply = tracer.trace(&file, &player::answers(&truth, &reply.unsure[..1])).unwrap());
}

#[divan::bench(sample_count = 3)]
fn five_thousand_counters(bencher: Bencher<'_, '_>) {
    let desk = tempfile::tempdir().unwrap();
    for number in 0..100 {
        let counter =
            Counter::foot([GERMAN, SOVIET][usize::from(number % 2)], [number % 13, number % 9, number % 7 + 1]);
        art::save(&art::drawn(&counter.svg()), &desk.path().join(format!("{number}.png")));
    }
    let folder = std::env::var_os("EZOC_COUNTERS").map_or(desk.path().to_owned(), PathBuf::from);
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|ending| ending == "png")));
    let files = Vec::from_iter(files.iter().cycle().take(COUNTERS));
    bencher.bench_local(|| Referee::default().read_counters(&files, |_, _| ()).unwrap());
}

fn main() {
    divan::main();
}
