//! Claim checks, jump-chain reach and game studies for Halma and Chinese Checkers.
//!
//! | Question | Module |
//! |---|---|
//! | Does a published claim hold? | [`claims`], and [`camps`] for the shape of a camp |
//! | How far can a piece go in one turn? | [`reach`] |
//! | What do the games of a run show? | [`atlas`], [`length`], [`standings`] |
//! | What follows from forcing a move or a habit? | [`studies`] |
//! | Where did one game turn? | [`review`] |
//!
//! Experiments take their players and seed from a [`lab`]. Answers come as the plain data of [`document`], with boards
//! from [`diagram`] and estimates worded by [`phrase`]. Nothing here writes a file.
//!
//! ```
//! use halma_analysis::reach::{Reach, WORK_LIMIT};
//! use halma_rules::{Game, Rules};
//!
//! let game = Game::new("halma8", Rules::default())?;
//! let from = game.board().cell_named("b1").unwrap();
//! let reach = Reach::of(&game, &game.start(), from, WORK_LIMIT);
//! assert_eq!(reach.farthest().unwrap().distance, 2);
//! assert!(reach.longest_chain.exact);
//! # Ok::<(), halma_rules::GameError>(())
//! ```
pub mod atlas;
pub mod camps;
pub mod claims;
pub mod diagram;
pub mod document;
mod estimate;
pub mod lab;
pub mod length;
pub mod phrase;
pub mod reach;
pub mod review;
pub mod standings;
pub mod studies;
