//! What ezoc reads from the player's own pictures: a hex grid, a map and counters.

mod checks;
mod counters;
mod grid;
mod proof;
mod trace;
mod trace_report;

use std::path::Path;
use std::sync::LazyLock;

use ezoc_files::{Arg, Fault, Place, msg};
use ezoc_scan::map::{LEAST_PITCH, MOST_HEXES};
use ezoc_scan::{Flaw, Fonts};

pub use counters::{CounterReading, ReadCountersReply};
pub use grid::{FindGrid, GridMark, GridReply};
pub use trace::{Trace, TraceReply, Tracer};

/// The largest file of a picture, in bytes.
const MAX_PICTURE: u64 = 160 << 20;
const ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "bmp"];

pub(crate) static LETTERING: LazyLock<Fonts> = LazyLock::new(|| Fonts::new(&crate::picture::FONTS));

fn is_named_as_picture(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

fn flawed(file: &Path, flaw: Flaw) -> Box<Fault> {
    let fault = match flaw {
        Flaw::NotAPicture => Fault::from(msg!("picture-unknown")),
        Flaw::Broken(cause) => msg!("picture-broken", cause = Arg::quoted(&cause)).into(),
        Flaw::CutShort => msg!("picture-cut").into(),
        Flaw::TooLarge(pixels) => msg!("picture-pixels-many", limit = pixels / 1_000_000).into(),
        Flaw::NoGrid => Fault::from(msg!("picture-no-grid")).hint(msg!("hint-grid")),
        Flaw::HexesTooSmall(pitch) => msg!("picture-hexes-small", pitch = pitch, least = LEAST_PITCH).into(),
        Flaw::TooManyHexes => msg!("picture-hexes-many", limit = MOST_HEXES).into(),
        Flaw::OffThePicture => msg!("picture-off").into(),
    };
    Box::new(fault.at(Place::File(file.display().to_string())))
}
