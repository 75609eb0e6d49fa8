//! Grids, maps and counters, read from pictures that the tests draw themselves.

mod art;
mod player;

mod counters;
mod grid;
mod survey;
mod trace;
