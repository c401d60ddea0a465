//! The strategy atlas: observations of games, and the answers to the built-in questions.

mod chapter;
mod cross_table;
mod experiments;
mod matches;
mod observations;

use chapter::Entry;
pub(crate) use chapter::{page, topics};

/// A question's number is its place here.
const QUESTIONS: &[Entry] = &[
    observations::STRENGTH,
    cross_table::ENTRY,
    observations::LENGTHS,
    observations::SEATS,
    experiments::FIRST_MOVES,
    observations::RACE,
    experiments::STRAGGLER,
    observations::TRAFFIC,
    observations::CHAINS,
    observations::ORDER,
    experiments::LADDER,
    experiments::SPOILING,
    experiments::OPENING,
    experiments::TOGETHER,
    experiments::LANES,
    experiments::BLOCKING,
    experiments::GOAL,
    experiments::JUMPS,
    experiments::DEEPER,
    experiments::HOUSE_RULES,
];
