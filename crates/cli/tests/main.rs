//! The binaries, run as users run them. One module for each binary, in one executable.

mod claims;
mod length;
mod players;
mod plot;
mod reach;
mod report;
mod support;
mod tournament;
mod verify;
