//! How many games a tournament has, and how they begin and end.

use halma_stats::Sprt;
use serde::{Deserialize, Serialize};

use crate::{Intervention, MoveLimits};

/// Everything besides the rules and the players that decides a tournament's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Games for each line-up, rounded up to whole rotations of the seats.
    pub games: u64,
    /// The seed from which each opening and each game's chance is derived.
    pub seed: u64,
    /// Random moves by each seat at the start of a game.
    pub opening_moves: u32,
    /// The moves a seat may make before the game stops unfinished.
    pub move_cap: u32,
    /// How long players may think.
    #[serde(default)]
    pub limits: MoveLimits,
    /// Whether only the line-ups that hold the first player are played. It then has exactly one seat.
    #[serde(default)]
    pub gauntlet: bool,
    /// One for each round in turn: a position text, or moves from the real start. Random moves come after it.
    #[serde(default)]
    pub openings: Vec<String>,
    /// The test at whose verdict the caller of [`crate::RunFolder::complete`] ends a match of two.
    pub sprt: Option<Sprt>,
    /// What is done to the first player, in an experiment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intervention: Option<Intervention>,
}

impl Settings {
    /// The usual `opening_moves`. Two seats on the star have over 100 million such openings.
    pub const OPENING_MOVES: u32 = 3;
    /// The usual `move_cap`.
    pub const MOVE_CAP: u32 = 300;

    /// The `move_cap` of a game for which none is given: that of its rules' preset, or else the usual one.
    pub fn move_cap_of(game: &halma_rules::Game) -> u32 {
        game.rules().move_cap().unwrap_or(Self::MOVE_CAP)
    }

    /// A round robin from random openings.
    pub fn new(games: u64, seed: u64) -> Settings {
        Settings {
            games,
            seed,
            opening_moves: Self::OPENING_MOVES,
            move_cap: Self::MOVE_CAP,
            limits: MoveLimits::default(),
            gauntlet: false,
            openings: Vec::new(),
            sprt: None,
            intervention: None,
        }
    }
}
