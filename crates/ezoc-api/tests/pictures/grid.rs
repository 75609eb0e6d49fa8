//! Finding hexes, and naming them.

use ezoc_api::{FindGrid, GridReply, Referee};
use ezoc_core::Map;
use image::{RgbImage, imageops};

use crate::art::{self, Camera, OTHER_EDITION, Pixel, Print};
use crate::player;

fn gap(a: Pixel, b: Pixel) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn find(pixels: &RgbImage, name: &str) -> GridReply {
    let desk = tempfile::tempdir().unwrap();
    art::save(pixels, &desk.path().join(name));
    Referee::default().find_grid(desk.path().join(name), &FindGrid::default()).unwrap()
}

/// 97% of the hexes are found within a twelfth of their height, and few are made up.
#[track_caller]
fn assert_found(reply: &GridReply, centres: &[Pixel]) {
    let height = |centre: Pixel| {
        let gaps = centres.iter().map(|&other| gap(centre, other));
        gaps.filter(|&gap| gap > 0.0).fold(f64::MAX, f64::min)
    };
    let is_found = |&&centre: &&Pixel| {
        let slack = height(centre) / 12.0;
        reply.centres.iter().any(|&found| gap(found, centre) <= slack)
    };
    let found = centres.iter().filter(is_found).count();
    assert!(100 * found >= 97 * centres.len(), "{found} of {}", centres.len());
    // A hex cut by the picture's edge has a whole one beside it.
    let too_far = 2.0 * centres.iter().copied().map(height).fold(0.0, f64::max);
    let is_made_up = |&&found: &&Pixel| centres.iter().all(|&centre| gap(found, centre) > too_far);
    assert_eq!(reply.centres.iter().filter(is_made_up).count(), 0);
}

fn pixels_of(print: &Print) -> Vec<Pixel> {
    print.centres().into_iter().map(|(_, pixel)| pixel).collect()
}

#[test]
fn the_hexes_of_a_drawing_are_found_at_any_size() {
    for pitch in [26.0, 61.5, 150.0] {
        let print = Print::of("Konotop", 6, pitch, &[]);
        let reply = find(&print.pixels, "map.png");
        assert_found(&reply, &pixels_of(&print));
        assert!(!reply.sideways);
    }
}

#[test]
fn the_hexes_of_a_worn_scan_are_found_with_a_point_up() {
    let print = Print::of("Kiev", 8, 70.0, &OTHER_EDITION).worn();
    let reply = find(&imageops::rotate90(&print.pixels), "map.jpg");
    let height = f64::from(print.pixels.height());
    assert_found(&reply, &Vec::from_iter(pixels_of(&print).into_iter().map(|[x, y]| [height - y, x])));
    assert!(reply.sideways);
}

#[test]
fn the_hexes_of_a_photograph_are_found_among_charts_and_table() {
    let print = Print::of("Romny", 8, 64.0, &OTHER_EDITION).worn();
    for camera in [
        Camera { degrees: 7.0, tilt: 0.2 },
        Camera { degrees: -12.0, tilt: -0.12 },
        Camera { degrees: 3.0, tilt: 0.27 },
    ] {
        let centres = pixels_of(&print).into_iter().map(|pixel| camera.sees(&print.pixels, pixel));
        assert_found(&find(&camera.shoot(&print.pixels), "photo.jpg"), &Vec::from_iter(centres));
    }
}

#[test]
fn two_names_make_a_map_that_fits_its_picture() {
    let desk = tempfile::tempdir().unwrap();
    let referee = Referee::default().within(desk.path()).unwrap();
    let print = Print::of("Konotop", 6, 64.0, &[]);
    let centres = print.centres();
    // Upside down, both numbers run backwards.
    let far = [print.pixels.width(), print.pixels.height()].map(f64::from);
    let turned = |[x, y]: Pixel| [far[0] - x, far[1] - y];
    art::save(&imageops::rotate180(&print.pixels), &desk.path().join("scan.png"));
    let mut request = FindGrid::default();
    for mark in referee.find_grid("scan.png", &request).unwrap().marks {
        let (label, _) = centres.iter().find(|(_, pixel)| gap(turned(*pixel), mark.centre) < 5.0).unwrap();
        request.names.push((mark.name, label.clone()));
    }
    assert_eq!(std::fs::read_dir(desk.path()).unwrap().count(), 1);
    referee.find_grid("scan.png", &FindGrid::default().show("grid.png")).unwrap();
    assert_eq!(image::image_dimensions(desk.path().join("grid.png")).unwrap(), print.pixels.dimensions());
    std::fs::create_dir(desk.path().join("maps")).unwrap();
    let request = request.out("maps/own.toml");
    referee.find_grid("scan.png", &request).unwrap();

    let scenario = art::read_map(&desk.path().join("maps/own.toml"));
    let backdrop = scenario.backdrop.unwrap();
    let [a, b, c, d, e, f] = backdrop.fit;
    assert_eq!(backdrop.name, "../scan.png");
    for (label, pixel) in centres {
        let map = scenario.position.map();
        let [x, y] = map.centre(map.find(&label).unwrap(), Map::PAPER_PITCH).map(f64::from);
        assert!(gap([a * x + c * y + e, b * x + d * y + f], turned(pixel)) < 1.5, "{label}");
    }
    assert!(referee.find_grid("scan.png", &request).unwrap_err().to_string().contains("already"));
}

#[test]
fn a_slanted_photograph_is_straightened_and_can_then_be_traced() {
    let desk = tempfile::tempdir().unwrap();
    let referee = Referee::default().within(desk.path()).unwrap();
    let print = Print::of("Konotop", 7, 80.0, &[]);
    let camera = Camera { degrees: 9.0, tilt: 0.2 };
    art::save(&camera.shoot(&print.pixels), &desk.path().join("photo.jpg"));
    let centres = print.centres();
    let mut request = FindGrid::default().out("map.toml");
    for (label, pixel) in [&centres[40], &centres[73]] {
        let [x, y] = camera.sees(&print.pixels, *pixel);
        request.names.push((format!("{x},{y}"), label.clone()));
    }
    referee.find_grid("photo.jpg", &request).unwrap();
    let scenario = art::read_map(&desk.path().join("map.toml"));
    assert_eq!(scenario.backdrop.unwrap().name, "map.straight.jpg");

    let is_inner = |label: &String| {
        let mut around = print.map.neighbours(print.map.find(label).unwrap());
        around.all(|(_, next)| centres.iter().any(|(other, _)| *other == print.map.label(next)))
    };
    let shown = centres.iter().map(|(label, _)| label.clone()).filter(is_inner).collect();
    let reply = player::check(&mut referee.tracer(), "map.toml".as_ref(), &print.map, &shown, 4);
    let (mistakes, facts) = player::mistakes(&reply, &print.map, &shown);
    assert!(facts > 15 && 20 * mistakes.len() <= facts, "{mistakes:?} of {facts}");
}

#[test]
fn a_picture_of_no_use_is_refused_and_nothing_is_written() {
    let desk = tempfile::tempdir().unwrap();
    let squares =
        RgbImage::from_fn(700, 500, |x, y| image::Rgb([if x % 40 == 0 || y % 40 == 0 { 30 } else { 240 }; 3]));
    art::save(&squares, &desk.path().join("squares.png"));
    let whole = std::fs::read(desk.path().join("squares.png")).unwrap();
    let huge =
        [&b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff"[..], b",\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"].concat();
    art::save(&squares, &desk.path().join("cut.jpg"));
    let jpeg = std::fs::read(desk.path().join("cut.jpg")).unwrap();
    let files = [
        ("cut.jpg", &jpeg[..jpeg.len() / 2]),
        ("cut.png", &whole[..whole.len() / 2]),
        ("huge.gif", &huge),
        ("map.pdf", b"%PDF-1.4"),
    ];
    for (name, bytes) in files {
        std::fs::write(desk.path().join(name), bytes).unwrap();
    }
    let mut request = FindGrid::default().out("map.toml").show("grid.png");
    request.names.push(("A".to_owned(), "2128".to_owned()));
    let causes = [
        ("squares.png", "no hex grid"),
        ("cut.png", "broken"),
        ("cut.jpg", "broken"),
        ("huge.gif", "100 million"),
        ("map.pdf", "not a picture"),
    ];
    for (name, cause) in causes {
        let error = Referee::default().within(desk.path()).unwrap().find_grid(name, &request).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
    assert_eq!(std::fs::read_dir(desk.path()).unwrap().count(), causes.len());
}
