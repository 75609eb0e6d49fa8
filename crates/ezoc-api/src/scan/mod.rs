//! What ezoc reads from the player's own pictures: a hex grid, a map and counters.

mod checks;
mod counters;
mod grid;
mod proof;
mod trace;
mod trace_report;

use std::path::Path;

use ezoc_files::{Fault, Place};
use ezoc_scan::Flaw;
use ezoc_scan::map::{LEAST_PITCH, MOST_HEXES};
use ezoc_words::{Arg, msg};

pub(crate) use checks::{Check, with_painting_checked};
pub use counters::{CounterReading, ReadCountersReply};
pub use grid::{FindGrid, GridMark, GridReply};
pub(crate) use grid::{decode, fitted_by_marks};
pub use trace::{Trace, TraceReply, Tracer};
pub(crate) use trace_report::features_of;

/// The largest file of a picture, in bytes.
pub(crate) const MAX_PICTURE: u64 = 160 << 20;
const ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "bmp"];

pub(crate) fn is_named_as_picture(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn flawed(file: &Path, flaw: Flaw) -> Box<Fault> {
    let fault = match flaw {
        Flaw::NotAPicture => Fault::from(msg!(PictureUnknown)),
        Flaw::Broken(cause) => msg!(PictureBroken { cause: Arg::quoted(&cause) }).into(),
        Flaw::CutShort => msg!(PictureCut).into(),
        Flaw::TooLarge(pixels) => msg!(PicturePixelsMany { limit: pixels / 1_000_000 }).into(),
        Flaw::NoGrid => Fault::from(msg!(PictureNoGrid)).hint(msg!(HintGrid)),
        Flaw::HexesTooSmall(pitch) => msg!(PictureHexesSmall { pitch, least: LEAST_PITCH }).into(),
        Flaw::TooManyHexes => msg!(PictureHexesMany { limit: MOST_HEXES }).into(),
        Flaw::OffThePicture => msg!(PictureOff).into(),
    };
    Box::new(fault.at(Place::File(file.display().to_string())))
}
