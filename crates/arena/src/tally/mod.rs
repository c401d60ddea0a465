//! The one way from games to figures. Every share, Elo and rating comes from a [`CrossTable`].

mod cell;
mod cross_table;
mod evidence;
mod lengths;
mod ratings;
#[cfg(test)]
mod tests;

pub use cell::Tally;
pub use cross_table::CrossTable;
pub(crate) use evidence::{Evidence, Identity, hash_of};
pub use lengths::Lengths;
pub use ratings::{Anchor, RatingList};
