//! The chapter's headings, and what it asks of the games on a board for two.

use super::measure::Measured;
use super::{Camp, Chains, Count, Lead, LongestChain, Order, Race, Scope, Traffic};

pub(super) type Ask = fn(Scope) -> Box<dyn Measured + Send>;

/// A question's number, the stem of its figures' names, their heading, and whether `hard` gets a figure too.
pub(super) const ASKED: [(u32, &str, &str, bool, Ask); 8] = [
    (6, "race", "How the race unfolds", true, |scope| Box::new(Race::new(scope))),
    (6, "lead", "What a lead is worth", true, |scope| Box::new(Lead::new(scope))),
    (8, "landings", "Where pieces land", false, |scope| Box::new(Traffic::new(scope, Count::Landings))),
    (8, "hurdles", "Where pieces are jumped", false, |scope| Box::new(Traffic::new(scope, Count::Hurdles))),
    (9, "chains", "When long chains happen", true, |scope| Box::new(Chains::new(scope))),
    (9, "longest-chain", "The longest chain played", false, |scope| Box::new(LongestChain::new(scope))),
    (10, "leaving", "The order of leaving home", false, |scope| Box::new(Order::new(scope, Camp::Home))),
    (10, "filling", "The order of filling the goal", false, |scope| Box::new(Order::new(scope, Camp::Goal))),
];

/// A question's number, the id of its section, and its title.
pub(super) const TITLES: [(u32, &str, &str); 8] = [
    (1, "strength", "How strong is each level?"),
    (2, "who-beats-whom", "Who beats whom?"),
    (3, "how-long", "How long is a game?"),
    (4, "moving-first", "Does moving first matter?"),
    (6, "race", "How does the race unfold?"),
    (8, "traffic", "Where is the traffic?"),
    (9, "chains", "When do long chains happen?"),
    (10, "order", "In what order do winners leave home and fill the goal?"),
];
