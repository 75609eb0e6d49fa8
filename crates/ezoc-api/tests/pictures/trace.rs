//! How well maps are traced, in styles that the network has never seen.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ezoc_api::{Referee, Trace};

use crate::art::{self, OTHER_EDITION, Print};
use crate::player;

pub struct Desk {
    pub folder: tempfile::TempDir,
    pub file: PathBuf,
    pub shown: BTreeSet<String>,
}

/// A map with nothing painted, over its picture.
pub fn lay_out(print: &Print, picture: &str) -> Desk {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.toml");
    art::save(&print.pixels, &folder.path().join(picture));
    player::write_blank(&print.map, picture, print.fit, &file);
    Desk { folder, file, shown: print.centres().into_iter().map(|(label, _)| label).collect() }
}

#[track_caller]
fn assert_traced(print: &Print, picture: &str, most_in_100: usize) {
    let desk = lay_out(print, picture);
    let reply = player::check(&mut Referee::default().tracer(), &desk.file, &print.map, &desk.shown, 6);
    let (mistakes, facts) = player::mistakes(&reply, &print.map, &desk.shown);
    println!("{} mistakes in {facts} facts on {} hexes: {mistakes:?}", mistakes.len(), desk.shown.len());
    assert!(facts > 150 && 100 * mistakes.len() <= most_in_100 * facts);
}

#[test]
fn a_clean_drawing_is_traced_from_sixty_hexes() {
    assert_traced(&Print::of("Kiev", 10, 90.0, &[]), "map.png", 3);
}

#[test]
fn so_is_a_worn_scan_of_another_edition() {
    assert_traced(&Print::of("Konotop", 10, 70.0, &OTHER_EDITION).worn(), "map.jpg", 3);
}

#[test]
fn so_is_a_small_picture() {
    assert_traced(&Print::of("Chernigov", 10, 44.0, &[]), "map.jpg", 3);
}

#[test]
fn the_first_hexes_asked_about_show_every_kind_of_feature() {
    let print = Print::of("Kiev", 10, 70.0, &[]);
    let desk = lay_out(&print, "map.png");
    let reply = Referee::default().tracer().trace(&desk.file, &Trace::default()).unwrap();
    let kinds = |labels: &[String]| -> BTreeSet<String> {
        let answers = player::answers(&print.map, labels).check;
        let lists = answers.iter().filter_map(|answer| answer.split_once('='));
        lists.flat_map(|(_, list)| list.split(',')).map(str::to_owned).collect()
    };
    let all = kinds(&Vec::from_iter(desk.shown));
    assert!(all.len() > 9);
    assert_eq!(Vec::from_iter(all.difference(&kinds(&reply.unsure[..30]))), Vec::<&String>::new());
}

#[test]
fn something_unlike_anything_checked_is_asked_about() {
    let mut print = Print::of("Konotop", 7, 70.0, &[]);
    let desk = lay_out(&print, "map.png");
    let mut tracer = Referee::default().tracer();
    let before = player::check(&mut tracer, &desk.file, &print.map, &desk.shown, 4);
    let surest = before.unsure.iter().rfind(|label| desk.shown.contains(*label)).unwrap();
    let (_, centre) = print.centres().into_iter().find(|(label, _)| label == surest).unwrap();
    for (x, y, pixel) in print.pixels.enumerate_pixels_mut() {
        if (f64::from(x) - centre[0]).hypot(f64::from(y) - centre[1]) < 20.0 {
            pixel.0 = [200, 60, 190];
        }
    }
    art::save(&print.pixels, &desk.folder.path().join("map.png"));
    let after = tracer.trace(&desk.file, &Trace::default()).unwrap();
    assert!(after.unsure[..after.worth_a_look.min(10)].contains(surest), "{surest} in {:?}", after.unsure);
}

#[test]
fn one_board_learns_from_another() {
    let prints = ["Konotop", "Piryatin"].map(|around| Print::of(around, 8, 64.0, &OTHER_EDITION));
    let [taught, fresh] = [0, 1].map(|board| lay_out(&prints[board], "map.png"));
    let mut tracer = Referee::default().tracer();
    player::check(&mut tracer, &taught.file, &prints[0].map, &taught.shown, 5);
    let mut request = Trace::default();
    let mut mistakes = |request: &Trace| {
        player::mistakes(&tracer.trace(&fresh.file, request).unwrap(), &prints[1].map, &fresh.shown).0.len()
    };
    let alone = mistakes(&request);
    request.like.push(taught.file.clone());
    let helped = mistakes(&request);
    assert!(3 * helped < alone, "{helped} against {alone}");
}
