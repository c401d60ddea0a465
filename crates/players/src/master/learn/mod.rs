//! Learning the weights from self-play, by temporal differences.
//!
//! `master` plays itself until every army has arrived. After each of a seat's moves, its estimate of the moves to go
//! is drawn toward one more than what came next. The same seed gives the same weights on any number of threads.

mod model;

use std::sync::Arc;

use halma_rules::{Game, Move, MoveList, Position, Seat};
use model::Model;
use rayon::prelude::*;

use super::evaluation::Evaluation;
use super::{Master, MasterSettings, Weights};
use crate::{Player, Rng};

/// Games between two refreshes of the weights that play.
const BATCH: u64 = 64;
/// How far a target looks past the next estimate, at the end of training and at its start: 0 is not at all, and 1 is
/// to the end of the game. Looking far learns fast, and looking near learns precisely.
const LOOK_AHEAD: (f32, f32) = (0.3, 0.85);
/// Games over which the rate rises from nothing.
const WARM_UP: f32 = 320.0;
/// The share of moves that are random, so that the weights also meet positions that good play avoids.
const EXPLORATION: f64 = 0.01;
/// Games in which only forward moves are played, whatever the settings.
const FIRST_STEPS: u64 = 2000;
const RANDOM_OPENING_MOVES: usize = 3;
const MOST_MOVES: usize = 300;

/// How to learn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainingSettings {
    /// Games of self-play.
    pub games: u64,
    /// Nodes for each move in them.
    nodes: u64,
    /// The share of an error that one position corrects at the start. It falls to nothing by the end.
    pub rate: f32,
    /// Whether to learn pairs of pieces, or only cells and the last piece.
    pub pairs: bool,
    /// Whether self-play may also move sideways and back, after its first games. With six directions that teaches
    /// more; on the large board of Halma it makes the weights run away.
    pub any_move: bool,
    /// The seed of all chance.
    seed: u64,
}

impl TrainingSettings {
    /// The usual `rate`.
    pub const RATE: f32 = 0.05;

    /// This many games at `nodes` a move, with the usual rate, and with pairs.
    pub fn new(games: u64, nodes: u64, seed: u64) -> TrainingSettings {
        TrainingSettings { games, nodes, rate: TrainingSettings::RATE, pairs: true, any_move: false, seed }
    }
}

/// How a batch of games went.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The games played so far.
    pub games: u64,
    /// The moves that an army took to arrive, on average.
    pub mean_moves: f64,
}

/// One army's way across.
#[derive(Default)]
struct Trail {
    /// The position after each of its moves, and whether that move was random.
    steps: Vec<(Position, bool)>,
    has_arrived: bool,
}

impl Weights {
    /// These weights after training by self-play, on all threads.
    pub fn learn(&self, game: &Game, training: &TrainingSettings, mut on_batch: impl FnMut(Progress)) -> Weights {
        let mut model = Model::new(game, self, training.pairs);
        let settings = MasterSettings { nodes: Some(training.nodes), ..MasterSettings::default() };
        for first in (0..training.games).step_by(BATCH as usize) {
            let evaluation = Arc::new(Evaluation::new(game, &model.weights()));
            let last = training.games.min(first + BATCH);
            let games = (first as usize..last as usize).into_par_iter().with_min_len(8).map_init(
                || Master {
                    forward_only: first < FIRST_STEPS || !training.any_move,
                    ..Master::with_evaluation(game, settings.clone(), evaluation.clone())
                },
                |master, number| play_out(game, master, &mut Rng::new(&[training.seed, number as u64])),
            );
            let trails: Vec<(Seat, Trail)> = games.flatten_iter().collect();
            let to_come = 1.0 - first as f32 / training.games as f32;
            let rate = training.rate * to_come * (last as f32 / WARM_UP).min(1.0);
            let look_ahead = LOOK_AHEAD.0 + (LOOK_AHEAD.1 - LOOK_AHEAD.0) * to_come;
            for (seat, trail) in &trails {
                learn_from(&mut model, *seat, trail, rate, look_ahead);
            }
            let moves: usize = trails.iter().map(|(_, trail)| trail.steps.len()).sum();
            on_batch(Progress { games: last, mean_moves: moves as f64 / trails.len() as f64 });
        }
        model.weights()
    }
}

/// An army that has arrived leaves the board, so that the others can too. A goal that strangers complete counts.
fn play_out(game: &Game, master: &mut Master, rng: &mut Rng) -> Vec<(Seat, Trail)> {
    master.new_game();
    let mut trails: Vec<Trail> = game.seats().map(|_| Trail::default()).collect();
    // In a crowd, copies of one player learn to build ladders for each other. Plain levels do no such favours.
    let pupil = (trails.len() > 2).then(|| rng.below(trails.len()));
    let is_stand_in = |seat: Seat| pupil.is_some_and(|pupil| seat.index() != pupil);
    let (mut position, mut moves) = (game.start(), MoveList::new());
    for ply in 0..MOST_MOVES * trails.len() {
        let mover = position.mover();
        if trails[mover.index()].has_arrived {
            game.play(&mut position, Move::PASS);
            continue;
        }
        let is_random = ply < RANDOM_OPENING_MOVES * trails.len() || rng.chance(EXPLORATION);
        let chosen = if is_random {
            game.list_moves(&position, &mut moves);
            moves.get(rng.below(moves.len())).unwrap_or(Move::PASS)
        } else if is_stand_in(mover) {
            master.fallback().choose(&position, rng)
        } else {
            master.choose(&position, rng)
        };
        game.play(&mut position, chosen);
        trails[mover.index()].steps.push((position, is_random));
        let is_in = |&seat: &Seat| {
            (game.goal(seat) - position.occupied()).is_empty() && !(game.goal(seat) & position.army(seat)).is_empty()
        };
        if let Some(arrived) = game.seats().find(is_in) {
            trails[arrived.index()].has_arrived = true;
            let staying = game.seats().filter(|&seat| seat != arrived);
            let pieces = staying.flat_map(|seat| position.army(seat).iter().map(move |cell| (cell, seat)));
            position = game.set_up(pieces, position.mover()).expect("these pieces stood on this board");
        }
        if game.seats().all(|seat| is_stand_in(seat) || trails[seat.index()].has_arrived) {
            break;
        }
    }
    game.seats().zip(trails).filter(|&(seat, _)| !is_stand_in(seat)).collect()
}

/// Walks a trail from its end, so that each target already holds what was learned after it.
fn learn_from(model: &mut Model, seat: Seat, trail: &Trail, rate: f32, look_ahead: f32) {
    let mut target = trail.has_arrived.then_some(0.0);
    for (position, was_random) in trail.steps.iter().rev() {
        let estimate = model.train(position, seat, target, rate);
        // What follows a random move says nothing about the position before it.
        let known = target.map_or(estimate, |target| look_ahead * target + (1.0 - look_ahead) * estimate);
        target = (!was_random).then_some(1.0 + known);
    }
}
