//! A player in its seat: built in or outside, with its dice and its clock.

use std::time::Instant;

use halma_players::{Clock, Dice, Player, PlayerSpec};
use halma_rules::{Move, Position};

use crate::engine::{self, Engine, Failure, Fault, Turn};
use crate::limits::Allowance;
use crate::{ArenaError, NodesUsed, TimeUsed, Tournament};

/// What is kept of a player from game to game.
pub(crate) enum Entrant<'a> {
    BuiltIn(Box<dyn Player>),
    Outside(Box<dyn Engine + 'a>),
}

impl<'a> Entrant<'a> {
    pub(crate) fn new(tournament: &'a Tournament, player: &'a PlayerSpec) -> Result<Entrant<'a>, ArenaError> {
        match engine::of(tournament, player) {
            Some(engine) => Ok(Entrant::Outside(engine)),
            None => player.build(tournament.game()).map(Entrant::BuiltIn),
        }
        .map_err(|error| ArenaError::Refused(error.to_string()))
    }
}

/// An entrant during one game.
pub(crate) struct Seated<'a> {
    entrant: Entrant<'a>,
    dice: Dice,
    allowance: Allowance,
    used: TimeUsed,
    pub(crate) nodes: NodesUsed,
}

impl<'a> Seated<'a> {
    pub(crate) fn new(mut entrant: Entrant<'a>, dice: Dice, allowance: Allowance) -> Seated<'a> {
        if let Entrant::BuiltIn(player) = &mut entrant {
            player.new_game();
        }
        Seated { entrant, dice, allowance, used: TimeUsed::default(), nodes: NodesUsed::default() }
    }

    /// The move of a built-in player that has no time limit. Bulk games take this path, which reads no clock.
    #[inline]
    pub(crate) fn untimed_move(&mut self, position: &Position) -> Option<Move> {
        match &mut self.entrant {
            Entrant::BuiltIn(player) if !self.allowance.is_timed() => {
                let chosen = player.think(position, &mut self.dice, &self.allowance.limits, &mut |_| ());
                self.nodes.add_move(player.nodes());
                Some(chosen)
            }
            _ => None,
        }
    }

    /// The move of any player, with its time taken and checked.
    pub(crate) fn timed_move(
        &mut self,
        start: &Position,
        moves: &[Move],
        position: &Position,
        other_clock: Option<Clock>,
    ) -> Result<Move, Failure> {
        let (allowance, dice) = (&self.allowance, &mut self.dice);
        let (chosen, time) = match &mut self.entrant {
            Entrant::Outside(engine) => {
                engine.choose(&Turn { start, moves, position, allowance, other_clock }, dice)?
            }
            Entrant::BuiltIn(player) => {
                let began = Instant::now();
                let chosen = player.think(position, dice, &allowance.limits, &mut |_| ());
                self.nodes.add_move(player.nodes());
                (chosen, began.elapsed())
            }
        };
        self.used.add(1, time);
        if self.allowance.spend(time) { Ok(chosen) } else { Err(Fault::Overrun.into()) }
    }

    pub(crate) fn clock(&self) -> Option<Clock> {
        self.allowance.limits.clock
    }

    pub(crate) fn leave(mut self) -> (Entrant<'a>, TimeUsed) {
        if let Entrant::Outside(engine) = &mut self.entrant {
            engine.end_game();
        }
        (self.entrant, self.used)
    }
}
