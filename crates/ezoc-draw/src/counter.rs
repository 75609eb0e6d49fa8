//! Counters. The sides differ in lightness, and each colour of MA has its own shape.

use ezoc_core::{Class, Hex, Named, Position, Side, Size, Status, Symbol, Trait, Unit};

use crate::ink::{Colours, INK, Mark, Paper, Pen, Point, WHITE, shifted};

const SHOWN_IN_A_STACK: usize = 3;
const YELLOW: &str = "#ffe81a";

pub(crate) fn colours(side: Side) -> Colours {
    match side {
        Side::Axis => Colours { fill: "#b9c6d2", print: "#14181c" },
        Side::Soviet => Colours { fill: "#96352a", print: WHITE },
    }
}

/// Relative path data from the middle of a frame 20 wide and 12 high.
fn symbol(symbol: Symbol) -> String {
    const CROSS: &str = "m-10-6l20 12m0-12l-20 12m10-6";
    const TRACK: &str = "m-3.5-3.2h7a3.2 3.2 0 0 1 0 6.4h-7a3.2 3.2 0 0 1 0-6.4";
    const SLASH: &str = "m-10 6l20-12m-10 6";
    match symbol {
        Symbol::Infantry => CROSS.into(),
        Symbol::Motorized => format!("{CROSS}m0-6v12"),
        Symbol::Armor => TRACK.into(),
        Symbol::Cavalry => SLASH.into(),
        Symbol::Mountain => format!("{CROSS}m-3 6l3-3.5 3 3.5h-4l1-2 1 2"),
        Symbol::Ski => format!("{CROSS}m-2.5 5.5l5-3m0 3l-5-3"),
        Symbol::Airborne => format!("{CROSS}m-4 5q2-3.5 4 0q2-3.5 4 0"),
        Symbol::Marines => "m0-4.5v9m-2.5-7h5m-7 3.5q4.5 7 9 0".into(),
        Symbol::Recon => format!("{SLASH}{TRACK}"),
        Symbol::Engineer => "m-5.5 2.5v-5h11v5m-5.5 0v-5".into(),
        Symbol::Artillery => "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0h1a1 1 0 1 0 2 0a1 1 0 1 0-2 0h2".into(),
        Symbol::AntiTank => "m-10 6l10-12 10 12".into(),
        Symbol::Hq => "m-4 4.5v-9h9v5h-9".into(),
        Symbol::Supply => "m-10 2.5h20".into(),
        Symbol::Train => "m-7 2v-4h9v-2h5v6zm3 2h.5m4 0h.5m4 0h.5".into(),
        Symbol::Flotilla => "m-7 0h14l-3 4h-8zm5 0v-3h4v3".into(),
    }
}

/// The figure of an MA, on the shape and colour of its class. A yellow one is outlined, to show on any ground.
pub(crate) fn allowance(class: Class, text: &str, at: Point, print: &'static str, is_yellow: bool) -> [Mark; 2] {
    let mut pen = Pen::default();
    let (shape, print) = match class {
        Class::Motorized => (pen.card(at, [11.5, 12.0], 0.0).fill("#d7261e"), WHITE),
        Class::Orange | Class::Supply => (pen.circle(at, 6.2).fill("#f5a623"), INK),
        Class::Green => (pen.glyph(at, "m0-7.5l7 7.5-7 7.5-7-7.5z").fill("#0a7a52"), WHITE),
        _ => (Mark::default(), print),
    };
    let size = if text.len() > 1 { 9.5 } else { 11.5 };
    let figure = Mark::text(text, shifted(at, [0.0, 4.0]), size, if is_yellow { YELLOW } else { print }).bold();
    [shape.edged(WHITE, 0.7), if is_yellow { figure.edged(INK, 2.2) } else { figure }]
}

pub(crate) fn badge(text: &str, at: Point, Colours { fill, print }: Colours) -> [Mark; 2] {
    let width = (5.2 * text.chars().count() as f32 + 6.0).max(12.0);
    [
        Pen::default().card(at, [width, 12.0], 5.0).fill(fill).edged(INK, 0.8),
        Mark::text(text, shifted(at, [0.0, 3.5]), 10.0, print).bold(),
    ]
}

pub(crate) fn status_badge(status: Status, at: Point) -> [Mark; 2] {
    badge(status.letter(), at, Colours { fill: "#f0e442", print: INK })
}

pub(crate) fn blank(side: Side, at: Point, size: f32) -> Mark {
    Pen::default().card(at, [size, size], 3.0).fill(colours(side).fill).edged(INK, 0.9)
}

pub(crate) fn counter(unit: &Unit, at: Point) -> Vec<Mark> {
    let values = unit.values();
    let print = colours(unit.side).print;
    let frame = shifted(at, [0.0, -1.5]);
    let inside = if unit.traits.contains(Trait::Allied) { "#b5dcb0" } else { "#f4f1e8" };
    let id: String = unit.id.chars().take(10).collect();
    let size = unit.size.map_or("", |size| Size::spellings(size).last().copied().unwrap_or_default()).to_uppercase();
    let strength = if unit.is_untried() { "?-?-".to_owned() } else { format!("{}-{}-", values.attack, values.defense) };
    let is_yellow = unit.traits.contains(Trait::Yellow);
    let mut marks = vec![
        Pen::default().card(shifted(at, [1.2, 1.5]), [40.0, 40.0], 3.0).fill("#00000055"),
        blank(unit.side, at, 40.0),
        Pen::default().card(frame, [20.0, 12.0], 0.0).fill(inside).edged(INK, 1.0),
        Pen::default().glyph(frame, &symbol(unit.drawn_as())).stroke(INK, 1.0),
        Mark::text(&id, shifted(at, [0.0, -10.8]), if id.chars().count() > 7 { 7.5 } else { 9.0 }, print).bold(),
        Mark::text(size, shifted(at, [-15.0, 0.5]), 4.2, print),
        Mark::text(values.stacking.to_string(), shifted(at, [15.0, 1.0]), 7.0, print),
        Mark::text(
            &strength,
            shifted(at, [-6.5, 16.5]),
            if strength.len() > 4 { 53.0 / strength.len() as f32 } else { 11.5 },
            print,
        )
        .bold(),
    ];
    marks.extend(allowance(unit.class, &values.ma.to_string(), shifted(at, [12.0, 12.5]), print, is_yellow));
    if unit.losses > 0 {
        marks.push(Pen::default().glyph(at, "m-19.5-9.5h39").stroke(print, 0.9));
    }
    for (row, status) in (0u8..).zip(unit.status) {
        marks.extend(status_badge(status, shifted(at, [-22.0, -14.0 + 12.0 * f32::from(row)])));
    }
    marks.retain(|mark| !mark.is_blank());
    marks
}

/// The stack in a hex, with the first unit listed on top.
pub(crate) fn stack(position: &Position, hex: Hex) -> Vec<Mark> {
    let units: Vec<_> = position.stack(hex).collect();
    let centre = Paper(position.map()).centre(hex);
    let Some((&top, beneath)) = units.split_last() else { return Vec::new() };
    let depth = beneath.len().min(SHOWN_IN_A_STACK - 1) as f32;
    let at = |layer: f32| shifted(centre, [3.0 * layer - 1.5 * depth, 3.0 * layer - 1.5 * depth + 1.0]);
    let mut marks: Vec<_> =
        (1..=depth as u8).rev().map(|layer| blank(position.unit(top).side, at(layer.into()), 40.0)).collect();
    marks.extend(counter(position.unit(top), at(0.0)));
    if !beneath.is_empty() {
        marks.extend(badge(
            &units.len().to_string(),
            shifted(at(0.0), [22.0, -17.0]),
            Colours { fill: WHITE, print: INK },
        ));
    }
    marks
}
