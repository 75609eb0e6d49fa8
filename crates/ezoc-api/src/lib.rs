//! The movement referee for the East Front Series of board wargames: what a unit may do, where it can
//! go, whether a move is legal, and exactly why, in English or French.
//!
//! A [`Referee`] answers what needs no map, and opens a scenario as a [`Board`], which answers the rest.
//!
//! ```
//! use ezoc_api::{Check, Code, Kind, Reach, Referee};
//!
//! let mut board = Referee::default().open("demo")?;
//!
//! let reach = board.reach(&Reach::new(["11pz"]).kind(Kind::Regular))?;
//! assert_eq!(reach.hexes["0706"].cost.to_string(), "2");
//!
//! let ruling = board.check(&Check::new(["11pz"], ["0606", "0706", "0707"]))?;
//! assert_eq!(ruling.refusals[0].code, Code::ZocStop);
//! assert_eq!(ruling.refusals[0].by, ["45rd"]);
//! println!("{ruling}");
//! # Ok::<(), ezoc_api::Error>(())
//! ```
//!
//! Each reply prints as the command line shows it, and serializes to the JSON of `--json`. A refused move
//! is a reply like any other: an [`Error`] means bad input. Requests, replies and most enums are
//! `non_exhaustive`, so that later releases can add to them.

#![deny(missing_docs)]

#[macro_use]
mod shapes;

mod board;
mod chart_page;
mod error;
mod explain;
mod game;
mod images;
mod library;
mod lookahead;
mod lookup;
mod open;
mod paint;
mod picture;
mod questions;
mod referee;
mod report;
mod scan;
mod service;
mod spreadsheets;
mod suppose;
mod unit_info;

pub mod vassal;

pub use board::Board;
pub use error::{Error, Problem};
pub use explain::{Assumption, Basis, Bill, BillStep, Chances, Charge, Entitlement, Refusal};
pub use ezoc_core::movement::{Code, Kind};
pub use ezoc_core::rules::Origin;
pub use ezoc_core::{Class, Mp, Phase, Side, Status, Trait, Weather};
pub use ezoc_draw::Picture;
pub use ezoc_files::Severity;
pub use ezoc_words::Lang;
pub use game::{ActReply, Action, Awaiting, ChangesReply, Game, GameUnit, LogEntry, LogReply, ShowReply, VerifyReply};
pub use library::{BuiltIn, ScenariosReply};
pub use picture::Render;
pub use questions::*;
pub use referee::{Referee, Written};
pub use scan::{CounterReading, FindGrid, GridMark, GridReply, ReadCountersReply, Trace, TraceReply, Tracer};
pub use service::Service;
pub use spreadsheets::{TerrainReply, UnitsReply};
pub use suppose::Suppose;
pub use unit_info::UnitInfo;
