//! From games to tables, findings and charts. The games are played by `halma-arena` and `halma-experiments`.
//!
//! | Question | Module |
//! |---|---|
//! | What do the games of a run show? | [`observe`], [`length`], [`standings`] |
//! | What follows from forcing a move or a habit? | [`answers`], [`studies`] |
//! | Where did one game turn? | [`review`] |
//! | Which positions make puzzles? | [`puzzles`], from a [`sample`] of games |
//! | Can `master`'s chance of winning be trusted? | [`calibration`] |
//! | How far can one turn go? | [`best_turn`] |

pub mod answers;
pub mod best_turn;
pub mod calibration;
pub mod card;
mod cells;
pub mod length;
pub mod observe;
pub mod puzzles;
pub mod review;
pub mod sample;
pub mod standings;
pub mod studies;
mod verdict;

pub use cells::cell_table;
pub use verdict::Verdict;
