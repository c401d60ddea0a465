//! How often players throw a win away, as a solved table judges it.

use halma_arena::Settings;
use halma_players::{Player, PlayerSpec, Rng};
use halma_rules::{Game, Position, Seat};
use halma_solve::Control;
use halma_table::{Table, Value};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::ExperimentError;

/// One player's failures in one kind of trial. Trials are independent, so Wilson's interval holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rate {
    /// The player's label.
    pub player: String,
    /// The kind of trial.
    pub trial: Trial,
    /// How many there were.
    pub trials: u64,
    /// In how many the win was thrown away.
    pub thrown: u64,
}

/// A chance to throw a win away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Trial {
    /// One move, in a position drawn evenly from all that the mover wins.
    Move,
    /// A game from the start in the winning seat, against the longest defence.
    Game,
}

/// Gives every player the same trials. Fewer are counted if the control stops the work.
pub fn measure(
    table: &Table,
    players: &[PlayerSpec],
    trials: u32,
    seed: u64,
    control: &Control,
) -> Result<Vec<Rate>, ExperimentError> {
    let game = table.game();
    if table.counts().mover_wins == 0 {
        return Err(ExperimentError::Unsuitable(format!("{game} has no won position to throw away")));
    }
    let start_is_drawn = table.value(&game.start()) == Some(Value::Draw);
    let kinds = [Trial::Move, Trial::Game].into_iter().filter(|&trial| trial == Trial::Move || !start_is_drawn);
    let rate = |(trial, spec): (Trial, &PlayerSpec)| {
        control.report(&format!("testing {}", spec.label()));
        let numbers = (0..trials).into_par_iter().take_any_while(|_| !control.should_stop());
        let kept = numbers.map_init(
            || spec.build(game),
            |player, number| {
                let player = player.as_mut().map_err(|error| error.clone())?.as_mut();
                let rng = &mut Rng::new(&[seed, trial as u64, number.into()]);
                player.new_game();
                let kept =
                    if trial == Trial::Move { keeps_win(table, player, rng) } else { converts(table, player, rng) };
                Ok::<_, ExperimentError>((1, u64::from(!kept)))
            },
        );
        let (trials, thrown) = kept.try_reduce(|| (0, 0), |a, b| Ok((a.0 + b.0, a.1 + b.1)))?;
        Ok(Rate { player: spec.label().into(), trial, trials, thrown })
    };
    kinds.cartesian_product(players).map(rate).collect()
}

fn keeps_win(table: &Table, player: &mut dyn Player, rng: &mut Rng) -> bool {
    let game = table.game();
    let position = loop {
        let position = random_position(game, rng);
        if matches!(table.value(&position), Some(Value::Win(1..))) {
            break position;
        }
    };
    matches!(table.value(&game.after(&position, player.choose(&position, rng))), Some(Value::Loss(_)))
}

fn random_position(game: &Game, rng: &mut Rng) -> Position {
    let mut free = game.board().cells().iter().collect_vec();
    let seats = [Seat::O, Seat::X];
    let mover = seats[rng.below(2)];
    let owners = seats.repeat(game.home(mover).len()).into_iter();
    let pieces = owners.map(|seat| (free.swap_remove(rng.below(free.len())), seat));
    game.set_up(pieces, mover).expect("the cells differ, and the camps fit on the board")
}

/// Whether the player wins within a tournament's usual cap, without ever letting the win go.
fn converts(table: &Table, player: &mut dyn Player, rng: &mut Rng) -> bool {
    let game = table.game();
    let mut position = game.start();
    let seat = if table.value(&position).is_some_and(Value::is_win) { Seat::O } else { Seat::X };
    while position.plies() < 2 * Settings::MOVE_CAP {
        let chosen = match (table.value(&position), position.mover() == seat) {
            (Some(Value::Win(0)), true) | (Some(Value::Loss(0)), false) => return true,
            (Some(Value::Win(_)), true) => player.choose(&position, rng),
            (Some(value @ Value::Loss(_)), false) => {
                let longest = table.moves(&position).into_iter().flatten().filter(|&(_, worth)| worth == value);
                let longest = longest.collect_vec();
                longest[rng.below(longest.len())].0
            }
            _ => return false,
        };
        game.play(&mut position, chosen);
    }
    false
}
