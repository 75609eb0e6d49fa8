//! VASSAL's modules, saves and logs, turned into pieces and their moves. It knows no rules.
//!
//! Passwords and what hidden pieces conceal never leave this crate. Its interface may change in any
//! release: programs should depend on `ezoc-api`.

mod archive;
mod board;
mod command;
mod expression;
mod globals;
mod grid;
mod image;
mod label;
mod lattice;
mod log;
mod module;
mod names;
mod obfuscation;
mod palette;
mod piece;
mod properties;
mod scene;
mod tabletop;
mod tracker;
mod traits;
mod undo;
mod xml;

pub mod sequence;
pub mod write;

pub use archive::{Archive, is_bare_game};
pub use board::{Board, Layout, Missing, Placed};
pub use grid::HexGrid;
pub use label::{Edge, Label};
pub use lattice::Lattice;
pub use log::{Change, Log, Step};
pub use module::{MapWindow, Module, Predefined};
pub use names::tidy;
pub use piece::{Face, Layer, Look, Placing};
pub use scene::{Scene, Seen, Spot};
pub use tracker::Tracked;

/// Why a file cannot be read. None quotes the game's text, which holds passwords.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Damage {
    /// Not a ZIP archive, or a broken one, with the cause.
    Archive(String),
    NotAModule,
    NotAGame,
    /// The hex digits of a game are spoilt at this byte.
    Digits(usize),
    /// A layout that no release of VASSAL writes.
    Unreleased,
    /// The game's text ends before its position does.
    CutShort,
    /// The build file is not XML at this line, with the cause.
    Xml(usize, String),
    Past(Limit),
}

/// What there can be too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Entries,
    /// In megabytes, as are the next three.
    Game,
    /// One piece, or one change to the game.
    Command,
    BuildFile,
    Image,
    Elements,
    Nesting,
    Commands,
    Pieces,
    Steps,
    Changes,
    Hexes,
    Boards,
    SetUps,
    Trackers,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Entries | Self::Pieces | Self::Steps => 100_000,
            Self::Game => 200,
            Self::BuildFile | Self::Image => 64,
            Self::Command => 4,
            Self::Nesting | Self::SetUps => 200,
            Self::Elements | Self::Commands | Self::Changes => 1_000_000,
            Self::Hexes => 250_000,
            Self::Boards => 256,
            Self::Trackers => 16,
        }
    }

    const fn bytes(self) -> usize {
        self.most() << 20
    }

    fn check(self, count: usize) -> Result<(), Damage> {
        if count > self.most() { Err(Damage::Past(self)) } else { Ok(()) }
    }
}

impl From<std::io::Error> for Damage {
    fn from(error: std::io::Error) -> Self {
        Self::Archive(error.to_string())
    }
}

impl From<zip::result::ZipError> for Damage {
    fn from(error: zip::result::ZipError) -> Self {
        Self::Archive(error.to_string())
    }
}
