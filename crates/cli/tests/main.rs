//! The binaries, run as users run them. One module for each binary, in one executable.

mod atlas;
mod best;
mod claims;
mod engine;
mod exact;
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
mod review;
mod runs;
mod schedules;
mod shards;
mod spsa;
mod studies;
#[cfg(unix)]
mod submit;
mod support;
mod table;
mod tournament;
mod transfer;
mod tune;
mod verify;
