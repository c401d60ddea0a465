//! "Best jump" puzzles: positions in which one chain alone gains most.

use std::cmp::Reverse;

use halma_experiments::review::{Cost, cost_of};
use halma_players::{Rng, Roster};
use halma_rules::{Cell, Game, Move, MoveList, Position};
use itertools::Itertools;
use rayon::prelude::*;

use crate::review::USUAL_DEPTH;
use crate::sample::SampledGame;

const FEWEST_JUMPS: usize = 2;
/// Two puzzles from one game are at least this many moves a seat apart.
const STRETCH: usize = 10;
/// Well below what a review calls a mistake.
const MOST_COST: Cost = Cost::Hundredths(29);
/// The weak players who try each puzzle, and how often each does.
pub const SOLVERS: [&str; 2] = ["beginner", "casual"];
/// See [`SOLVERS`].
pub const TRIES: usize = 200;

/// A position, and the one move that gains most rows in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// The answer.
    pub answer: Move,
    /// The cells of its shortest route.
    pub route: Vec<Cell>,
    /// The rows that it gains.
    pub gain: i32,
    /// Those of the second best move.
    pub next_gain: i32,
    /// The share of tries in which weak players choose another move.
    pub difficulty: f64,
    /// Whether the game's own player did.
    pub was_missed: bool,
    /// The game's number.
    pub game: u64,
    /// The ply that was to be played, from 1.
    pub ply: usize,
    /// Its game's place in the sample.
    place: usize,
}

/// Up to `count` puzzles, the hardest first.
pub fn find(game: &Game, games: &[SampledGame], count: usize, seed: u64) -> Vec<Puzzle> {
    let mut candidates: Vec<Puzzle> =
        games.par_iter().enumerate().flat_map_iter(|(place, sampled)| candidates(game, place, sampled)).collect();
    candidates.sort_by_cached_key(|puzzle| Reverse(puzzle.appeal(game)));
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for candidate in candidates {
        let is_near = |other: &Puzzle| {
            let is_same_stretch =
                other.place == candidate.place && other.ply.abs_diff(candidate.ply) < STRETCH * game.seats().len();
            is_same_stretch
                || other.position.at_ply(0) == candidate.position.at_ply(0)
                || other.place == candidate.place && other.answer == candidate.answer
        };
        if puzzles.len() == count {
            break;
        }
        let is_sound = || {
            cost_of(game, &candidate.position.at_ply(0), candidate.answer, USUAL_DEPTH)
                .is_some_and(|cost| cost <= MOST_COST)
        };
        if !puzzles.iter().any(is_near) && is_sound() {
            puzzles.push(candidate);
        }
    }
    puzzles.par_iter_mut().for_each(|puzzle| puzzle.difficulty = puzzle.overlooked(game, seed));
    puzzles.sort_by(|a, b| b.difficulty.total_cmp(&a.difficulty));
    puzzles
}

/// Listing every move proves that no other gains as much.
fn candidates(game: &Game, place: usize, SampledGame { played, .. }: &SampledGame) -> Vec<Puzzle> {
    let mut moves = MoveList::new();
    let puzzle = |(ply, (position, chosen)): (usize, (Position, Move))| {
        let gain = |Move { from, to }| game.row(position.mover(), to) - game.row(position.mover(), from);
        game.list_moves(&position, &mut moves);
        let (answer, second) = moves.iter().k_largest_by_key(2, |&other| gain(other)).collect_tuple()?;
        let route = (gain(answer) > gain(second).max(0)).then(|| game.route(&position, answer))??;
        (route.len() > FEWEST_JUMPS).then(|| Puzzle {
            position,
            answer,
            route,
            gain: gain(answer),
            next_gain: gain(second),
            difficulty: 0.0,
            was_missed: chosen != answer && ply > played.opening,
            game: played.result.as_ref().map_or(0, |result| result.number),
            ply,
            place,
        })
    };
    (1..).zip(game.turns(played.start, &played.moves)).filter_map(puzzle).collect()
}

impl Puzzle {
    /// Long chains that turn, and that the player missed, make the best puzzles.
    fn appeal(&self, game: &Game) -> usize {
        let cells = self.route.iter().map(|&cell| game.board().coordinates(cell));
        let directions = cells.tuple_windows().map(|(from, to)| (to.0.cmp(&from.0), to.1.cmp(&from.1)));
        self.route.len() + directions.dedup().count() + 3 * usize::from(self.was_missed)
    }

    fn overlooked(&self, game: &Game, seed: u64) -> f64 {
        let mut rng = Rng::new(&[seed]);
        let misses = SOLVERS.map(|name| {
            let mut solver = Roster::default().resolve(name).and_then(|spec| spec.build(game)).expect("it is built in");
            (0..TRIES).filter(|_| solver.choose(&self.position, &mut rng) != self.answer).count()
        });
        misses.iter().sum::<usize>() as f64 / (TRIES * SOLVERS.len()) as f64
    }
}
