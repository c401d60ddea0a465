//! Computer players for Halma and Chinese Checkers.
//!
//! A [`Roster`] turns text such as `hard` or `hard:slip=0.1` into a [`PlayerSpec`], which builds a [`Player`]
//! for one game. All chance comes from the caller's [`Rng`], so a seed fixes every move.
//!
//! ```
//! use halma_players::{Rng, Roster};
//! use halma_rules::{Game, Rules};
//!
//! let game = Game::new("star2", Rules::default())?;
//! let mut player = Roster::default().resolve("hard")?.build(&game)?;
//! let chosen = player.choose(&game.start(), &mut Rng::new(&[1]));
//! assert!(chosen.is_jump());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod custom;
mod few;
mod guests;
mod habits;
mod level;
mod limits;
mod master;
mod named;
mod outside;
mod perfect;
mod random;
mod restraint;
mod restriction;
mod roster;
mod spec;

pub use custom::CustomPlayer;
pub use habits::{Habit, HabitCounter, HabitFit, HabitSettings, HabitWeights, Observation};
use halma_rules::{GameState, Move, Position};
pub use halma_stats::Rng;
pub use level::{Distance, LevelSettings, MOST_OPEN, is_plain_win, ladder_rungs};
pub use limits::{Clock, Limits, Score, SearchInfo};
pub use master::{LabelledPly, MasterSettings, Samples, TrainingSettings, Weights};
pub use named::NamedLevel;
pub use outside::{Csci561Settings, UgiSettings};
pub use perfect::TableSettings;
pub use restriction::{Constraint, Restriction, Turns};
pub use roster::Roster;
pub use spec::{Kind, PlayerError, PlayerSpec};

/// Something that chooses moves in one game of given rules.
pub trait Player: Send {
    /// Forgets the last game. After it, the player acts as a newly built one does.
    fn new_game(&mut self) {}

    /// Keeps to these restrictions, also in the moves that it foresees, until the next call or the next game.
    ///
    /// A player may ignore them. A referee then replaces each move that breaks one.
    fn restrict(&mut self, restrictions: &[Restriction]) {
        let _ = restrictions;
    }

    /// A legal move for the seat to move. The game must not be over.
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move;

    /// Like [`Player::choose`], within the caller's limits, and showing `report` each line of play that it settles on.
    ///
    /// A player that does not search needs no limits, and reports nothing.
    fn think(
        &mut self,
        position: &Position,
        rng: &mut Rng,
        limits: &Limits,
        report: &mut dyn FnMut(&SearchInfo),
    ) -> Move {
        let _ = (limits, report);
        self.choose(position, rng)
    }

    /// Like [`Player::think`], in a game whose past may lead to a draw. A player may ignore that past.
    fn think_in(
        &mut self,
        state: &GameState,
        rng: &mut Rng,
        limits: &Limits,
        report: &mut dyn FnMut(&SearchInfo),
    ) -> Move {
        self.think(state.position(), rng, limits, report)
    }

    /// Why the last choice failed, if it did. A referee asks a [custom](PlayerSpec::custom) player after each choice,
    /// and then lets it forfeit with this cause.
    fn take_fault(&mut self) -> Option<String> {
        None
    }

    /// The positions whose moves the last choice looked at: its cost, in a unit that no processor changes.
    ///
    /// A player that does not count them says 0.
    fn nodes(&self) -> u64 {
        0
    }
}

/// The random stream for one move of a player that is asked position by position, under one seed.
///
/// The position is part of its name, or else the player would draw the same lots on every turn.
pub fn turn_rng(seed: u64, position: &Position) -> Rng {
    let cells = position.occupied().iter().map(|cell| cell.index() as u64);
    Rng::new(&cells.chain([position.mover().index() as u64, seed]).collect::<Vec<_>>())
}
