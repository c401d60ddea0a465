//! The binaries, run as users run them. One module for each binary, in one executable.

mod atlas;
mod best;
mod board;
#[cfg(unix)]
mod changed_inputs;
mod claims;
mod engine;
mod exact;
#[cfg(unix)]
mod faulty;
mod guide;
mod help;
mod house_rules;
mod import;
#[cfg(unix)]
mod knobs;
mod length;
mod limits;
mod lost_work;
mod master;
mod opinion;
#[cfg(unix)]
mod out_files;
#[cfg(unix)]
mod outside;
mod own_player;
mod parsers;
mod people;
mod players;
mod plot;
mod questions;
mod reach;
mod release;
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
mod tally;
mod teams;
mod tournament;
mod training;
mod transfer;
mod tune;
mod verify;
