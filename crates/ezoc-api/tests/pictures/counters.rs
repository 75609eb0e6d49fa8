//! Reading counters.

use ezoc_api::{Class, CounterReading, Referee, Side, Trait};
use image::{Rgb, RgbImage, imageops};

use crate::art::{self, CAVALRY, Counter, GERMAN, SOVIET};

fn read(name: &str, write: impl FnOnce(&std::path::Path)) -> CounterReading {
    let desk = tempfile::tempdir().unwrap();
    write(&desk.path().join(name));
    let reply = Referee::default().within(desk.path()).unwrap().read_counters(&[name], |_, _| ()).unwrap();
    reply.counters[name].clone()
}

fn read_svg(svg: &str) -> CounterReading {
    read("counter.svg", |file| std::fs::write(file, svg).unwrap())
}

fn values(reading: &CounterReading) -> [u16; 3] {
    [reading.attack, reading.defense, reading.ma].map(Option::unwrap)
}

#[test]
fn every_figure_is_read_in_every_place() {
    for figure in 0..10 {
        let printed = [figure + 7 * (figure % 2), (figure + 3) % 10, (figure + 6) % 10];
        let reading = read_svg(&Counter::foot(GERMAN, printed).svg());
        assert_eq!((values(&reading), reading.stacking), (printed, Some(2)));
    }
}

#[test]
fn colours_and_symbols_give_the_side_the_class_and_the_traits() {
    let foot = Counter::foot(SOVIET, [3, 4, 5]);
    let cases = [
        (foot, Side::Soviet, Class::Foot, vec![]),
        (Counter { ground: GERMAN, motorized: true, ..foot }, Side::Axis, Class::Motorized, vec![]),
        (
            Counter { ma_ink: "#f7ea30", symbol: CAVALRY, ..foot },
            Side::Soviet,
            Class::Foot,
            vec![Trait::Cavalry, Trait::Yellow],
        ),
        (
            Counter { ground: GERMAN, ma_ink: "#f28c1e", band: true, ..foot },
            Side::Axis,
            Class::Orange,
            vec![Trait::NoZoc],
        ),
        (Counter { ground: "#5fa35a", ..foot }, Side::Axis, Class::Foot, vec![Trait::Allied]),
    ];
    for (counter, side, class, traits) in cases {
        let reading = read_svg(&counter.svg());
        assert_eq!(
            (reading.side, reading.class, reading.traits, reading.sure),
            (Some(side), Some(class), traits, true)
        );
    }
}

#[test]
fn a_counter_reads_alike_in_each_format_and_inside_a_margin() {
    let face = art::drawn(&Counter::foot(SOVIET, [12, 9, 4]).svg());
    let mut framed = RgbImage::from_pixel(110, 100, Rgb([255; 3]));
    imageops::overlay(&mut framed, &face, 20, 9);
    let small = imageops::resize(&face, 50, 50, imageops::FilterType::Triangle);
    for (name, pixels) in [("a.png", &face), ("a.gif", &face), ("framed.jpg", &framed), ("small.jpg", &small)] {
        assert_eq!(values(&read(name, |file| art::save(pixels, file))), [12, 9, 4], "{name}");
    }
}

#[test]
fn what_cannot_be_made_out_is_never_sure() {
    assert_eq!(read_svg(&art::marker("Overrun")).role, "marker");
    let blurred = imageops::blur(&art::drawn(&Counter::foot(GERMAN, [8, 6, 3]).svg()), 4.0);
    let reading = read("blurred.png", |file| art::save(&blurred, file));
    assert!(!reading.sure, "{reading:?}");
    let turned = imageops::rotate90(&art::drawn(&Counter::foot(GERMAN, [8, 6, 3]).svg()));
    let reading = read("turned.png", |file| art::save(&turned, file));
    assert_eq!((values(&reading), reading.sure), ([8, 6, 3], false));
    let motorized = art::drawn(&Counter { motorized: true, ..Counter::foot(GERMAN, [8, 6, 3]) }.svg());
    assert!(
        read("grey.png", |file| imageops::grayscale(&motorized).save(file).unwrap()).unsure.contains(&"class".into())
    );
    assert!(!read("dot.png", |file| art::save(&RgbImage::new(9, 9), file)).sure);
}

#[test]
fn each_bad_picture_is_named() {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("a.svg"), "<svg").unwrap();
    let referee = Referee::default().within(desk.path()).unwrap();
    let errors = referee.read_counters(&["a.svg", "b.png"], |_, _| ()).unwrap_err().errors;
    assert_eq!(Vec::from_iter(errors.iter().map(|error| error.file.as_deref().unwrap())), ["a.svg", "b.png"]);

    std::fs::write(desk.path().join("c.svg"), art::marker("Overrun")).unwrap();
    let folder = referee.read_counters(&["."], |_, _| ()).unwrap();
    assert_eq!((folder.counters.len(), folder.warnings.len()), (1, 1));
}
