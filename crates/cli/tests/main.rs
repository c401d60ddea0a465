//! The binaries, run as users run them. One module for each binary, in one executable.

mod claims;
mod engine;
#[cfg(unix)]
mod faulty;
mod length;
#[cfg(unix)]
mod outside;
mod players;
mod plot;
mod reach;
mod report;
mod statistics;
mod resume;
mod runs;
mod schedules;
mod shards;
#[cfg(unix)]
mod submit;
mod support;
mod tournament;
mod verify;
