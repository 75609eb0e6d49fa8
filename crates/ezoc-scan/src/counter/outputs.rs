//! What the counter network says of a face. Each enum is in the order of its list in `training/`.

use std::sync::LazyLock;

use ezoc_core::{Named, named};
use image::RgbImage;

use crate::network::{Network, Planes};

/// The side of the square that the network is shown.
pub(super) const SIZE: u32 = 64;
/// The ten figures, and then a question mark.
pub(super) const SIGNS: usize = 11;

static MODEL: LazyLock<[Network; 3]> = LazyLock::new(|| Network::built_in(include_bytes!("../../models/counters.bin")));

named! {
    pub enum Role: "role" {
        Unit = "unit",
        Aircraft = "aircraft",
        Marker = "marker",
    }
}

named! {
    /// Whose colours the background has.
    pub(super) enum Army: "army" {
        Soviet = "soviet",
        German = "german",
        Allied = "allied",
        Finnish = "finnish",
        Unknown = "unknown",
    }
}

named! {
    /// The symbol or silhouette in the middle.
    pub enum Emblem: "emblem" {
        Other = "other",
        Cavalry = "cavalry",
        Hq = "hq",
        Mountain = "mountain",
        Engineer = "engineer",
        Artillery = "artillery",
        Armor = "armor",
        Train = "train",
        Flotilla = "flotilla",
        Truck = "truck",
        RailwayGun = "railway-gun",
    }
}

named! {
    /// The colour inside the symbol's box.
    pub(super) enum Fill: "fill" {
        Plain = "plain",
        Red = "red",
        Green = "green",
    }
}

named! {
    /// The part that a glyph plays.
    pub(super) enum Slot: "slot" {
        None = "none",
        AttackTens = "attack-tens",
        Attack = "attack",
        DefenseTens = "defense-tens",
        Defense = "defense",
        MaTens = "ma-tens",
        Ma = "ma",
        Left = "left",
        AttackOnly = "attack-only",
    }
}

named! {
    pub(super) enum Ink: "ink" {
        Plain = "plain",
        Yellow = "yellow",
        Red = "red",
        Orange = "orange",
        Green = "green",
        Grey = "grey",
        Blue = "blue",
    }
}

/// The chance of each answer to one question.
#[derive(Clone, Debug)]
pub(super) struct Chances(Vec<f32>);

impl Chances {
    /// Takes the next `count` of the network's scores.
    fn take(scores: &mut &[f32], count: usize) -> Self {
        let own = scores.split_off(..count).unwrap_or_default();
        let highest = own.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = own.iter().map(|score| (score - highest).exp()).sum();
        Self(own.iter().map(|score| (score - highest).exp() / total).collect())
    }

    fn mean(all: &[(f32, &Self)]) -> Self {
        let total: f32 = all.iter().map(|(weight, _)| weight).sum();
        let answers = all.first().map_or(0, |(_, first)| first.0.len());
        let share = |answer: usize| all.iter().map(|(weight, own)| weight * own.0[answer]).sum::<f32>();
        Self((0..answers).map(|answer| share(answer) / total.max(f32::MIN_POSITIVE)).collect())
    }

    pub fn of<T: Named>(&self, answer: T) -> f32 {
        self.0[answer.index()]
    }

    /// For a question of yes or no.
    pub fn yes(&self) -> f32 {
        self.0[1]
    }

    /// The number of the likeliest answer, and its chance.
    pub fn likeliest(&self) -> (usize, f32) {
        self.0.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    pub fn best<T: Named>(&self) -> T {
        T::ALL[self.likeliest().0]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Glyph {
    /// The chance that the counter has one in this slot.
    pub present: f32,
    pub sign: Chances,
    pub ink: Chances,
    /// In a red box or a ring.
    pub framed: Chances,
}

impl Glyph {
    fn mean(present: f32, all: &[(f32, &Self)]) -> Self {
        let mean = |part: fn(&Self) -> &Chances| {
            Chances::mean(&Vec::from_iter(all.iter().map(|&(weight, glyph)| (weight, part(glyph)))))
        };
        Self {
            present,
            sign: mean(|glyph| &glyph.sign),
            ink: mean(|glyph| &glyph.ink),
            framed: mean(|glyph| &glyph.framed),
        }
    }
}

pub(super) struct Outputs {
    pub role: Chances,
    pub army: Chances,
    pub emblem: Chances,
    pub fill: Chances,
    pub band: Chances,
    glyphs: Vec<Glyph>,
}

/// The glyph in each slot, as seen from the cells that are surest to be in it.
fn glyphs(cells: &Planes) -> Vec<Glyph> {
    let mut slots = Vec::new();
    let mut seen = Vec::new();
    for mut scores in cells.places() {
        slots.push(Chances::take(&mut scores, Slot::ALL.len()));
        let sign = Chances::take(&mut scores, SIGNS);
        let ink = Chances::take(&mut scores, Ink::ALL.len());
        seen.push(Glyph { present: 0.0, sign, ink, framed: Chances::take(&mut scores, 2) });
    }
    let glyph = |&slot: &Slot| {
        let present = slots.iter().map(|cell| cell.of(slot)).fold(0.0, f32::max);
        let near = slots.iter().map(|cell| cell.of(slot)).zip(&seen).filter(|&(own, _)| own >= present / 2.0);
        Glyph::mean(present, &Vec::from_iter(near.map(|(own, glyph)| (own.powi(4), glyph))))
    };
    Slot::ALL.iter().map(glyph).collect()
}

impl Outputs {
    pub fn of(face: &RgbImage) -> Self {
        let [trunk, by_cell, whole] = &*MODEL;
        let colours = face.iter().map(|&part| f32::from(part));
        let shared = trunk.run(&Planes::of_colours(SIZE as usize, SIZE as usize, colours));
        let places = whole.run(&shared);
        let count = (places.width * places.height) as f32;
        let mean = |score: usize| places.places().map(|place| place[score]).sum::<f32>() / count;
        let scores = Vec::from_iter((0..places.depth).map(mean));
        let scores = &mut &scores[..];
        Self {
            role: Chances::take(scores, Role::ALL.len()),
            army: Chances::take(scores, Army::ALL.len()),
            emblem: Chances::take(scores, Emblem::ALL.len()),
            fill: Chances::take(scores, Fill::ALL.len()),
            band: Chances::take(scores, 2),
            glyphs: glyphs(&by_cell.run(&shared)),
        }
    }

    /// Several looks at one counter, taken together.
    pub fn mean(looks: &[Self]) -> Self {
        let mean =
            |part: fn(&Self) -> &Chances| Chances::mean(&Vec::from_iter(looks.iter().map(|look| (1.0, part(look)))));
        let glyph = |&slot: &Slot| {
            let seen = Vec::from_iter(looks.iter().map(|look| (look.glyph(slot).present, look.glyph(slot))));
            Glyph::mean(seen.iter().map(|(present, _)| present).sum::<f32>() / looks.len() as f32, &seen)
        };
        Self {
            role: mean(|look| &look.role),
            army: mean(|look| &look.army),
            emblem: mean(|look| &look.emblem),
            fill: mean(|look| &look.fill),
            band: mean(|look| &look.band),
            glyphs: Slot::ALL.iter().map(glyph).collect(),
        }
    }

    /// Whether it plainly has a unit's looks and a unit's three figures.
    pub fn has_figures(&self) -> bool {
        let figures = [Slot::Attack, Slot::Defense, Slot::Ma].map(|slot| self.glyph(slot).present);
        figures.into_iter().chain([self.role.of(Role::Unit)]).all(|chance| chance > 0.75)
    }

    pub fn glyph(&self, slot: Slot) -> &Glyph {
        &self.glyphs[slot.index()]
    }
}
