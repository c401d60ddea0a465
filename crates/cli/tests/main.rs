//! The binaries, run as users run them. One module for each binary, in one executable.

mod atlas;
mod best;
mod board;
mod claims;
mod engine;
mod exact;
#[cfg(unix)]
mod faulty;
mod guide;
mod help;
mod house_rules;
#[cfg(unix)]
mod knobs;
mod length;
mod limits;
mod master;
mod opinion;
#[cfg(unix)]
mod out_files;
#[cfg(unix)]
mod outside;
mod own_player;
mod parsers;
mod players;
mod plot;
mod questions;
mod reach;
mod release;
mod repeats;
mod report;
mod restrictions;
mod resume;
mod review;
mod runs;
mod schedules;
mod shards;
mod spsa;
mod statistics;
mod studies;
#[cfg(unix)]
mod submit;
mod support;
mod table;
mod tournament;
mod training;
mod transfer;
mod tune;
mod verify;
