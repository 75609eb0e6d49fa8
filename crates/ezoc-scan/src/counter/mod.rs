//! Reads a counter of the series from its picture.

mod face;
mod outputs;
mod reading;

pub use outputs::{Emblem, Role};
pub use reading::Reading;

use ezoc_core::{Field, Toggle};

use crate::{Collage, Fonts};
use face::Face;
use outputs::Outputs;

/// A counter that is not plain at first sight is looked at again, with its edges trimmed in these ways.
const SECOND_LOOKS: [[u32; 4]; 3] = [[2, 2, 2, 2], [3, 1, 0, 2], [0, 3, 3, 0]];
/// The chance that each answer must have at first sight, and in the end.
const PLAIN: f32 = 0.97;
const SURE: f32 = 0.8;

fn read_face(face: &Face) -> Reading {
    let first = Outputs::of(&face.view([0; 4]));
    let reading = Reading::of(&first, PLAIN);
    if reading.unsure.is_empty() {
        return reading;
    }
    let mut looks = vec![first];
    looks.extend(SECOND_LOOKS.map(|trim| Outputs::of(&face.view(trim))));
    Reading::of(&Outputs::mean(&looks), SURE)
}

/// `None` if the collage has nothing of a counter's size and shape.
pub fn read(collage: &Collage, fonts: &Fonts) -> Option<Reading> {
    let face = Face::of(&collage.draw(fonts)?)?;
    let mut reading = read_face(&face);
    if reading.role == Role::Unit && face.is_colourless() {
        reading.unsure.extend([Field::Side, Field::Class, Field::Traits]);
    }
    if reading.role == Role::Unit && reading.unsure.is_empty() {
        return Some(reading);
    }
    // To the network, a unit that is blurred or on its side is a marker.
    if reading.role == Role::Marker || reading.unsure.contains(Field::Role) {
        let is_unit = |face: &Face| Outputs::of(&face.view([0; 4])).has_figures();
        if let Some(upright) = face.turns().into_iter().find(is_unit) {
            reading = read_face(&upright);
            reading.unsure.set(Field::Role, true);
        }
    }
    reading.unsure.set(Field::Role, reading.unsure.contains(Field::Role) || face.is_blurred());
    Some(reading)
}
