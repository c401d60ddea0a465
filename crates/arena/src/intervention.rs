//! What the referee does to one side of a match, for an experiment, and what it notes of the outcome.

use halma_players::{PlayerSpec, Restriction, Turns};
use halma_rules::{Game, Move, Position, Seat};
use serde::{Deserialize, Serialize};

/// How the first player of a [gauntlet](crate::Settings::gauntlet) of two is treated. The default does nothing to it.
///
/// Each player's random stream goes with its role and not its seat, so games with the same number and `stream` are
/// paired across interventions. Every game gets a [`Trial`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Intervention {
    /// Its seat. Without one, it has each in turn.
    pub seat: Option<Seat>,
    /// Moves that it must make, as `o` would make them. If one is blocked, the rest are dropped.
    pub forced: Vec<Move>,
    /// The turns that it has to itself before those.
    pub forced_after: u32,
    /// How many moves it makes before the game starts, unanswered and uncounted. Forced moves are the first of them.
    pub gift: u32,
    /// What it must keep to.
    pub restrictions: Vec<Restriction>,
    /// A player that takes its place for some turns.
    pub substitute: Option<(PlayerSpec, Turns)>,
    /// Names the set of random streams.
    pub stream: u64,
}

/// What the referee noted of a game under an [`Intervention`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// By seat, the moves that it made, and those that it then needed alone and unrestricted to fill its goal.
    ///
    /// It is empty after a forfeit, or if an army did not arrive within the cap even then.
    pub moves_needed: Vec<u32>,
    /// Whether a forced move was blocked, so that the rest were dropped.
    pub was_interrupted: bool,
    /// The turns on which a restriction left no move, and so was waived.
    pub waived: u32,
    /// The turns on which the player broke a restriction, so that a plain level moved in its place.
    pub overruled: u32,
}

/// An intervention during one game.
pub(crate) struct Intervening<'a> {
    pub(crate) plan: &'a Intervention,
    pub(crate) treated: Seat,
    pub(crate) trial: Trial,
    forced: std::slice::Iter<'a, Move>,
}

impl<'a> Intervening<'a> {
    pub(crate) fn new(plan: &'a Intervention, treated: Seat) -> Intervening<'a> {
        Intervening { plan, treated, trial: Trial::default(), forced: plan.forced.iter() }
    }

    /// The move that the treated side, which is to move, must make.
    pub(crate) fn forced_move(&mut self, game: &Game, position: &Position) -> Option<Move> {
        if self.trial.was_interrupted || Turns(1, self.plan.forced_after).include(game, position) {
            return None;
        }
        let (due, turned) = (self.forced.next()?, |cell| game.turned(cell, Seat::O, self.treated));
        let legal =
            Some(Move { from: turned(due.from), to: turned(due.to) }).filter(|&due| game.is_legal(position, due));
        self.trial.was_interrupted = legal.is_none();
        legal
    }
}

/// The moves that a seat's army needs to fill its goal on an empty board. `None` if it does not within the cap.
pub fn play_on(
    game: &Game,
    end: &Position,
    seat: Seat,
    move_cap: u32,
    mut choose: impl FnMut(&Position) -> Move,
) -> Option<u32> {
    let mut position = game.set_up(end.army(seat).iter().map(|cell| (cell, seat)), seat).ok()?;
    for moves in 0..move_cap {
        if game.has_finished(&position, seat) {
            return Some(moves);
        }
        if let Some(end) = game.result(&position) {
            return (end.winner() == Some(seat)).then_some(moves);
        }
        let chosen = choose(&position);
        game.play_alone(&mut position, chosen);
    }
    None
}
