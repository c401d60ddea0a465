//! The binaries, run as users run them. One module for each binary, in one executable.

mod best;
mod claims;
mod engine;
#[cfg(unix)]
mod faulty;
mod length;
#[cfg(unix)]
mod outside;
mod master;
mod players;
mod plot;
mod reach;
mod report;
mod statistics;
mod resume;
mod runs;
mod schedules;
mod shards;
mod spsa;
#[cfg(unix)]
mod submit;
mod support;
mod tournament;
mod tune;
mod verify;
