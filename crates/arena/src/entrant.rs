//! A player in its seat: built in or outside, with its random stream and its clock.

use std::time::Instant;

use halma_players::{Clock, Kind, Player, PlayerSpec, Restriction, Rng};
use halma_rules::{Game, GameState, Move, Position};

use crate::engine::{self, Engine, Failure, Fault, Turn};
use crate::limits::Allowance;
use crate::{ArenaError, TimeUsed, Tournament};

/// What is kept of a player from game to game.
pub(crate) enum Entrant<'a> {
    BuiltIn(Box<dyn Player>),
    /// The calling program's own, whose moves are checked.
    Custom(Box<dyn Player>),
    Outside(Box<dyn Engine + 'a>),
}

impl<'a> Entrant<'a> {
    pub(crate) fn new(tournament: &'a Tournament, player: &'a PlayerSpec) -> Result<Entrant<'a>, ArenaError> {
        match engine::of(tournament, player) {
            Some(engine) => Ok(Entrant::Outside(engine)),
            None if matches!(player.kind(), Kind::Custom(_)) => player.build(tournament.game()).map(Entrant::Custom),
            None => player.build(tournament.game()).map(Entrant::BuiltIn),
        }
        .map_err(|error| ArenaError::Refused(error.to_string()))
    }
}

/// An entrant during one game.
pub(crate) struct Seated<'a> {
    pub(crate) spec: &'a PlayerSpec,
    entrant: Entrant<'a>,
    rng: Rng,
    allowance: Allowance,
    pub(crate) time: TimeUsed,
}

impl<'a> Seated<'a> {
    pub(crate) fn new(spec: &'a PlayerSpec, entrant: Entrant<'a>, rng: Rng, allowance: Allowance) -> Seated<'a> {
        let mut seated = Seated { spec, entrant, rng, allowance, time: TimeUsed::default() };
        seated.new_game();
        seated
    }

    pub(crate) fn new_game(&mut self) {
        match &mut self.entrant {
            Entrant::BuiltIn(player) | Entrant::Custom(player) => player.new_game(),
            Entrant::Outside(engine) => engine.end_game(),
        }
    }

    pub(crate) fn free_of_limits(&mut self) {
        self.allowance.limits = Default::default();
    }

    pub(crate) fn restrict(&mut self, restrictions: &[Restriction]) {
        if let Entrant::BuiltIn(player) | Entrant::Custom(player) = &mut self.entrant {
            player.restrict(restrictions);
        }
    }

    /// The move of a built-in player that has no time limit. Bulk games take this path, which reads no clock.
    #[inline]
    pub(crate) fn untimed_move(&mut self, state: &GameState) -> Option<Move> {
        match &mut self.entrant {
            Entrant::BuiltIn(player) if !self.allowance.is_timed() => {
                Some(player.think_in(state, &mut self.rng, &self.allowance.limits, &mut |_| ()))
            }
            _ => None,
        }
    }

    /// The move of any player, checked, and with its time taken and checked.
    pub(crate) fn checked_move(
        &mut self,
        game: &Game,
        start: &Position,
        moves: &[Move],
        state: &GameState,
        clocks: &[Option<Clock>],
    ) -> Result<Move, Failure> {
        let (position, allowance, rng) = (state.position(), &self.allowance, &mut self.rng);
        let (chosen, time) = match &mut self.entrant {
            Entrant::Outside(engine) => engine.choose(&Turn { start, moves, position, allowance, clocks }, rng)?,
            Entrant::BuiltIn(player) | Entrant::Custom(player) => {
                let began = Instant::now();
                let chosen = player.think_in(state, rng, &allowance.limits, &mut |_| ());
                let time = began.elapsed();
                if let Some(cause) = player.take_fault() {
                    return Err(Fault::Own(cause).into());
                }
                game.try_play(&mut { *position }, chosen).map_err(Fault::from)?;
                (chosen, time)
            }
        };
        self.time.add(1, time);
        if self.allowance.spend(time) { Ok(chosen) } else { Err(Fault::Overrun.into()) }
    }

    pub(crate) fn clock(&self) -> Option<Clock> {
        self.allowance.limits.clock
    }

    pub(crate) fn leave(mut self) -> Entrant<'a> {
        if let Entrant::Outside(engine) = &mut self.entrant {
            engine.end_game();
        }
        self.entrant
    }
}
