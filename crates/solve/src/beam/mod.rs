//! Short transfers by beam search: fast on any board, but with no proof.
//!
//! A *pass* walks forward one move at a time and keeps only the most promising armies. Passes grow wider until a limit
//! is met.
//!
//! ```
//! use halma_rules::{Game, Rules};
//! use halma_solve::{Control, beam};
//!
//! let game = Game::new("grid:9:8:2-2", Rules::default())?.solo();
//! let mut settings = beam::Settings::default();
//! settings.width = Some(200);
//! let found = beam::transfer(&game, &game.start(), &settings, &Control::new(64 << 20));
//! assert!(found.moves.is_some_and(|moves| moves.len() >= 12));
//! # Ok::<(), halma_rules::GameError>(())
//! ```

mod fit;
mod image;
mod pass;
mod pool;
mod problem;
mod ranking;
mod score;

use std::time::Instant;

pub use fit::fit;
use halma_rules::{Assumption, Game, Move, Position};
use image::Image;
pub(crate) use image::turned;
use pass::Pass;
use problem::Problem;
pub use ranking::Ranking;

use crate::Control;

const FIRST_WIDTH: usize = 16;
/// How much wider each pass is than the one before.
const GROWTH: usize = 3;

/// How to search.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Whether steps are forbidden.
    pub jumps_only: bool,
    /// End with the pass of this width. Unless the [`Control`] cuts it short, the result then depends on neither
    /// the clock nor the threads. Without it, the search goes on until it is stopped or can gain no more.
    pub width: Option<usize>,
    /// Varies the ranking of armies that are nearly equal.
    pub seed: u64,
    /// In place of the built-in ones.
    pub ranking: Option<Ranking>,
    /// Whether each width also has passes that look for a line whose second half is the image of its first. They need
    /// a start from home, and rules under which every move can be undone.
    pub palindromes: bool,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The shortest line that it met.
    pub moves: Option<Vec<Move>>,
    /// No line is shorter. `None` if there is no line.
    pub lower_bound: Option<usize>,
    /// Whether the [`Control`] stopped the search, or its memory kept it narrower than [`Settings::width`].
    pub was_cut_short: bool,
}

/// Searches for a short line in which `o` fills its goal. The game is a [`Game::solo`].
pub fn transfer(game: &Game, start: &Position, settings: &Settings, control: &Control) -> Found {
    let problem = Problem::new(game, start, settings);
    let saved = control.checkpoint();
    let mut found = Found { moves: saved.moves, lower_bound: problem.lower_bound(), was_cut_short: false };
    match found.lower_bound {
        None => return found,
        Some(0) => return Found { moves: Some(Vec::new()), ..found },
        Some(_) => {}
    }
    let is_reversible =
        [Assumption::Reversible, Assumption::Memoryless].iter().all(|&it| game.rules().breaks(it).is_none());
    let images = if settings.palindromes && is_reversible { Image::all(game, problem.start) } else { Vec::new() };
    if settings.width.is_some_and(|width| width <= saved.width) {
        return found;
    }
    let mut width = FIRST_WIDTH.max(saved.width.saturating_mul(GROWTH));
    for number in saved.rounds.. {
        let longest = found.moves.as_ref().map_or(problem.patience(), Vec::len);
        let widest = pass::widest(control.memory(), longest).min(settings.width.unwrap_or(usize::MAX));
        width = width.min(widest);
        let (began, seed) = (Instant::now(), score::mix(settings.seed).wrapping_add(number));
        let mut was_full = false;
        for image in std::iter::once(None).chain(images.iter().map(Some)) {
            let ending = Pass::new(&problem, width, seed, image, control).run(found.moves.as_ref().map(Vec::len));
            (found.moves, was_full) = (ending.line.or(found.moves), was_full || ending.was_full);
        }
        control.save(|saved| {
            saved.moves.clone_from(&found.moves);
            if !control.should_stop() {
                (saved.rounds, saved.width) = (number + 1, width);
            }
        });
        let is_shortest = found.moves.as_ref().map(Vec::len) == found.lower_bound;
        let can_gain = !is_shortest && (was_full || control.should_stop());
        if !can_gain || control.should_stop() || settings.width.is_some() && width == widest {
            found.was_cut_short = can_gain && (control.should_stop() || settings.width != Some(width));
            break;
        }
        let growth = match (settings.width, control.time_left()) {
            // A pass that is cut short gives nothing, so the last ones are sized to the time that is left.
            (None, Some(left)) => (0.8 * left.div_duration_f64(began.elapsed())).min(GROWTH as f64),
            _ => GROWTH as f64,
        };
        width = ((width as f64 * growth) as usize).max(FIRST_WIDTH);
    }
    found
}
