//! Pictures of a position.

pub(crate) mod counter;
pub(crate) mod ground;
pub(crate) mod ink;
mod legend;
pub(crate) mod overlay;
mod page;
pub(crate) mod scene;

use std::path::Path;

use ezoc_files::{Fault, Place, msg};

pub use page::Picture;
pub use scene::Render;

use crate::{Error, Referee, Written};

/// The regular and bold faces of the map's lettering.
pub const FONTS: [&[u8]; 2] =
    [include_bytes!("../../fonts/RobotoCondensed-Regular.ttf"), include_bytes!("../../fonts/RobotoCondensed-Bold.ttf")];

impl Referee {
    /// Writes a picture as SVG or PNG, by the file's ending, in place of any file that is there.
    pub fn save(&self, picture: &Picture, file: impl AsRef<Path>) -> Result<Written, Error> {
        let file = file.as_ref();
        let bytes = match file.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => Some(picture.svg().into()),
            #[cfg(feature = "png")]
            Some("png") => picture.png(),
            _ => None,
        };
        let bytes: Vec<u8> = bytes.ok_or_else(|| {
            self.error(
                Fault::from(msg!("want-ending", endings = ".svg, .png")).at(Place::File(file.display().to_string())),
            )
        })?;
        self.write(&[(file, &bytes)], true)
    }
}
