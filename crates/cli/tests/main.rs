//! The binaries, run as users run them. One module for each binary, in one executable.

mod support;
