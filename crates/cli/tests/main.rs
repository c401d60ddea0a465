//! The binaries, run as users run them. One module for each binary, in one executable.

mod reach;
mod claims;
mod report;
mod support;
mod verify;
mod length;
mod players;
mod plot;
mod tournament;
