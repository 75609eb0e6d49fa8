//! Reads a counter of the series from its picture.

mod face;
mod outputs;
mod reading;

pub use outputs::{Emblem, Role};
pub use reading::{Field, Reading};

use crate::{Collage, Fonts};
use face::Face;
use outputs::Outputs;

/// A counter that is not plain at first sight is looked at again, with its edges trimmed in these ways.
const SECOND_LOOKS: [[u32; 4]; 3] = [[2, 2, 2, 2], [3, 1, 0, 2], [0, 3, 3, 0]];
/// The chance that each answer must have at first sight, and in the end.
const PLAIN: f32 = 0.97;
const SURE: f32 = 0.8;

/// `None` if the collage has nothing of a counter's size and shape.
pub fn read(collage: &Collage, fonts: &Fonts) -> Option<Reading> {
    let face = Face::of(&collage.draw(fonts)?)?;
    let first = Outputs::of(&face.view([0; 4]));
    let reading = Reading::of(&first, PLAIN);
    if reading.unsure.is_empty() {
        return Some(reading);
    }
    let mut looks = vec![first];
    looks.extend(SECOND_LOOKS.map(|trim| Outputs::of(&face.view(trim))));
    Some(Reading::of(&Outputs::mean(&looks), SURE))
}
