//! What pieces and places are called, as text that is safe to show.

use crate::{Look, Module, Scene, Spot};

const LONGEST_NAME: usize = 200;

pub(crate) fn short(text: &str) -> String {
    text.chars().take(LONGEST_NAME).collect()
}

/// Text from a module, on one line and unable to steer a terminal.
pub fn tidy(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ").trim().to_owned()
}

impl Look {
    /// A piece's name, or else its picture's.
    pub fn shown_name(&self) -> String {
        let layers = self.layers.iter().filter_map(|layer| Some(layer.levels[layer.shown?].image.as_str()));
        let images = [self.base.image.as_str()].into_iter().chain(layers);
        let stems = images.map(|image| image.rsplit_once('.').map_or(image, |(stem, _)| stem));
        let mut names = [self.name.as_str()].into_iter().chain(stems).map(tidy);
        names.find(|name| !name.is_empty()).unwrap_or_else(|| "-".to_owned())
    }
}

impl Module {
    /// What VASSAL calls a spot.
    pub fn place_name(&self, scene: &Scene, spot: &Spot) -> String {
        scene.location(self, spot).map_or_else(|| "offboard".to_owned(), |name| tidy(&name))
    }
}
