//! The binaries, run as users run them. One module for each binary, in one executable.

mod reach;
mod support;
mod verify;
