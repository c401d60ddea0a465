//! How often players throw a win away, as a solved table judges it.

use anyhow::{Result, ensure};
use halma_arena::Settings;
use halma_lab::output::{self, Format};
use halma_players::{Dice, Player, PlayerSpec};
use halma_rules::{Game, Position, Seat};
use halma_solve::Control;
use halma_stats::{Estimate, proportion};
use halma_table::{Table, Value};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

/// One player's failures in one kind of trial. Trials are independent, so Wilson's interval holds.
pub(crate) struct Rate {
    player: String,
    trial: Trial,
    trials: u64,
    thrown: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Trial {
    /// One move, in a position drawn evenly from all that the mover wins.
    Move,
    /// A game from the start in the winning seat, against the longest defence.
    Game,
}

/// Gives every player the same trials. Fewer are counted if the control stops the work.
pub(crate) fn measure(
    table: &Table,
    players: &[PlayerSpec],
    trials: u32,
    seed: u64,
    control: &Control,
) -> Result<Vec<Rate>> {
    let game = table.game();
    ensure!(table.counts().mover_wins > 0, "{game} has no won position to throw away");
    let start_is_drawn = table.value(&game.start()) == Some(Value::Draw);
    let kinds = [Trial::Move, Trial::Game].into_iter().filter(|&trial| trial == Trial::Move || !start_is_drawn);
    let rate = |(trial, spec): (Trial, &PlayerSpec)| {
        control.report(&format!("testing {}", spec.label()));
        let numbers = (0..trials).into_par_iter().take_any_while(|_| !control.should_stop());
        let kept = numbers.map_init(
            || spec.build(game),
            |player, number| {
                let player = player.as_mut().map_err(|error| error.clone())?.as_mut();
                let dice = &mut Dice::new(&[seed, trial as u64, number.into()]);
                player.new_game();
                let kept =
                    if trial == Trial::Move { keeps_win(table, player, dice) } else { converts(table, player, dice) };
                anyhow::Ok((1, u64::from(!kept)))
            },
        );
        let (trials, thrown) = kept.try_reduce(|| (0, 0), |a, b| Ok((a.0 + b.0, a.1 + b.1)))?;
        Ok(Rate { player: spec.label().into(), trial, trials, thrown })
    };
    kinds.cartesian_product(players).map(rate).collect()
}

fn keeps_win(table: &Table, player: &mut dyn Player, dice: &mut Dice) -> bool {
    let game = table.game();
    let position = loop {
        let position = random_position(game, dice);
        if matches!(table.value(&position), Some(Value::Win(1..))) {
            break position;
        }
    };
    matches!(table.value(&game.after(&position, player.choose(&position, dice))), Some(Value::Loss(_)))
}

fn random_position(game: &Game, dice: &mut Dice) -> Position {
    let mut free = game.board().cells().iter().collect_vec();
    let seats = [Seat::O, Seat::X];
    let mover = seats[dice.below(2)];
    let owners = seats.repeat(game.home(mover).len()).into_iter();
    let pieces = owners.map(|seat| (free.swap_remove(dice.below(free.len())), seat));
    game.set_up(pieces, mover).expect("the cells differ, and the camps fit on the board")
}

/// Whether the player wins within a tournament's usual cap, without ever letting the win go.
fn converts(table: &Table, player: &mut dyn Player, dice: &mut Dice) -> bool {
    let game = table.game();
    let mut position = game.start();
    let seat = if table.value(&position).is_some_and(Value::is_win) { Seat::O } else { Seat::X };
    while position.plies() < 2 * Settings::MOVE_CAP {
        let chosen = match (table.value(&position), position.mover() == seat) {
            (Some(Value::Win(0)), true) | (Some(Value::Loss(0)), false) => return true,
            (Some(Value::Win(_)), true) => player.choose(&position, dice),
            (Some(value @ Value::Loss(_)), false) => {
                let longest = table.moves(&position).into_iter().flatten().filter(|&(_, worth)| worth == value);
                let longest = longest.collect_vec();
                longest[dice.below(longest.len())].0
            }
            _ => return false,
        };
        game.play(&mut position, chosen);
    }
    false
}

pub(crate) fn print(rates: &[Rate], format: Format) -> Result<()> {
    let mut rows = output::Table::new(["Player", "Trial", "n", "Thrown away", "Share", "95% interval"]);
    let mut records = Vec::new();
    for &Rate { ref player, trial, trials, thrown } in rates {
        let share = proportion(thrown, trials);
        records.push(json!({
            "player": player,
            "trial": trial,
            "n": trials,
            "thrown": thrown,
            "share": share.map(|share| share.value),
            "low": share.map(|share| share.low),
            "high": share.map(|share| share.high),
        }));
        let percent = |share: f64| format!("{:.2}%", 100.0 * share);
        let shown = |Estimate { value, low, high }| (percent(value), format!("{} to {}", percent(low), percent(high)));
        let (share, interval) = share.map(shown).unwrap_or_default();
        let trial = if trial == Trial::Move { "a move in a won position" } else { "a won game from the start" };
        rows.push([player.clone(), trial.into(), trials.to_string(), thrown.to_string(), share, interval]);
    }
    format.print(&records, &output::Table::of_records(&records), rows)
}
