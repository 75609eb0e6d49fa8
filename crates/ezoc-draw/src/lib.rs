//! Draws a position, and the answers to questions about it. The same marks become an SVG or a PNG, or are
//! painted by the page.
//!
//! Its interface may change in any release: programs should depend on `ezoc-api`.

mod counter;
mod ground;
mod ink;
mod legend;
mod marker;
mod overlay;
mod page;
mod scene;
mod tile;

pub use ink::{Mark, Point};
pub use overlay::heat_scale;
pub use page::Picture;
pub use scene::{Frame, MAX_HEXES, Scene};
pub use tile::{MapTile, counter_marks};

/// The regular and bold faces of the map's lettering.
pub const FONTS: [&[u8]; 2] =
    [include_bytes!("../fonts/RobotoCondensed-Regular.ttf"), include_bytes!("../fonts/RobotoCondensed-Bold.ttf")];
