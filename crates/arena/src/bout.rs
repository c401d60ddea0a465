//! One game in progress: who must choose each move, and what an intervention makes of that.

use std::sync::LazyLock;

use halma_players::{PlayerSpec, Restriction, Rng, Roster};
use halma_rules::{Game, GameState, Move, MoveList, Position, Seat};

use crate::engine::{self, Failure};
use crate::entrant::Seated;
use crate::intervention::{Intervening, play_on};
use crate::{ArenaError, GameResult, Opening, Settings, Termination, Trial};

/// The level that moves for a player who breaks a restriction, and that brings an outside engine's army home.
pub(crate) fn stand_in() -> &'static PlayerSpec {
    static LEVEL: LazyLock<PlayerSpec> = LazyLock::new(|| Roster::default().resolve("level").expect("it is a base"));
    &LEVEL
}

/// Why a game stops before its end.
pub(crate) enum Stop {
    /// The seat to move forfeits, for this cause.
    Fault(String),
    Error(ArenaError),
}

/// An intervention, and the further players that it needs.
pub(crate) struct Treated<'a> {
    pub(crate) intervening: Intervening<'a>,
    pub(crate) substitute: Option<Seated<'a>>,
    pub(crate) stand_in: Seated<'a>,
}

pub(crate) struct Bout<'a, 'b> {
    game: &'a Game,
    pub(crate) start: Position,
    earlier_plies: u32,
    pub(crate) state: GameState,
    pub(crate) moves: Vec<Move>,
    pub(crate) seated: Vec<Seated<'a>>,
    pub(crate) treated: Option<Treated<'a>>,
    legal: &'b mut MoveList,
}

impl<'a, 'b> Bout<'a, 'b> {
    pub(crate) fn new(
        game: &'a Game,
        start: Position,
        seated: Vec<Seated<'a>>,
        treated: Option<Treated<'a>>,
        legal: &'b mut MoveList,
    ) -> Bout<'a, 'b> {
        Bout {
            game,
            start,
            earlier_plies: 0,
            state: GameState::new(game, start),
            moves: Vec::with_capacity(256),
            seated,
            treated,
            legal,
        }
    }

    /// Plays the given moves, then the random ones, and then on to the end or the cap.
    pub(crate) fn play(&mut self, settings: &Settings, opening: &Opening, mut opening_rng: Rng) -> Result<(), Stop> {
        let (game, seats) = (self.game, self.seated.len() as u32);
        let (given, cap) = (&opening.moves, opening.plies_to_cap(game, settings.move_cap));
        self.earlier_plies = opening.earlier_plies;
        self.begin_treatment();
        while !game.is_over(self.state.position()) && self.state.position().plies() < cap {
            let is_random = self.state.position().plies() < given.len() as u32 + settings.opening_moves * seats;
            let chosen = match (given.get(self.moves.len()), &self.treated) {
                (Some(&given), _) => given,
                (_, Some(treated)) if treated.intervening.treated == self.state.position().mover() => {
                    self.treated_move(is_random.then_some(&mut opening_rng))?
                }
                _ if is_random => {
                    game.list_moves(self.state.position(), self.legal);
                    any(self.legal, &mut opening_rng)
                }
                _ => self.own_move(false)?,
            };
            self.state.play(game, chosen);
            self.moves.push(chosen);
        }
        Ok(())
    }

    /// The choice of the seat to move, or of its substitute.
    #[inline(always)]
    fn own_move(&mut self, is_substituted: bool) -> Result<Move, Stop> {
        let player = &mut self.seated[self.state.position().mover().index()];
        if !is_substituted && let Some(chosen) = player.untimed_move(&self.state) {
            return Ok(chosen);
        }
        self.checked_move(is_substituted)
    }

    /// The same for a player that has a clock or may fail. It is apart, so that the quickest players' loop stays short.
    fn checked_move(&mut self, is_substituted: bool) -> Result<Move, Stop> {
        let mover = self.state.position().mover();
        crate::abandon::check().map_err(Stop::Error)?;
        let clocks: Vec<_> = self.seated.iter().map(Seated::clock).collect();
        let substitute = self.treated.as_mut().filter(|_| is_substituted).and_then(|all| all.substitute.as_mut());
        let player = substitute.unwrap_or(&mut self.seated[mover.index()]);
        let start = self.start.at_ply(self.earlier_plies);
        player.checked_move(self.game, &start, &self.moves, &self.state, &clocks).map_err(|failure| match failure {
            Failure::Fault(cause) => Stop::Fault(cause.to_string()),
            Failure::NoStart(cause) => Stop::Error(engine::no_start(player.spec, &cause)),
        })
    }

    /// Makes the moves of the gift, and then tells the players of the restrictions.
    fn begin_treatment(&mut self) {
        let Some(Treated { intervening, substitute, stand_in }) = &mut self.treated else { return };
        let (game, plan, seat) = (self.game, intervening.plan, intervening.treated);
        let player = &mut self.seated[seat.index()];
        if plan.gift > 0 {
            let mut position = game.with_mover(&self.start, seat).expect("the treated side has a seat");
            for _ in 0..plan.gift {
                if game.is_over(&position) {
                    break;
                }
                let chosen = intervening.forced_move(game, &position).or_else(|| player.untimed_move(&position.into()));
                let chosen = chosen.unwrap_or_else(|| level_move(stand_in, &position));
                game.play_alone(&mut position, chosen);
            }
            let pieces = game.seats().flat_map(|seat| position.army(seat).iter().map(move |cell| (cell, seat)));
            self.start = game.set_up(pieces, self.start.mover()).expect("legal moves lead to a position");
            self.state = GameState::new(game, self.start);
            player.new_game();
        }
        [player, stand_in].into_iter().chain(substitute).for_each(|player| player.restrict(&plan.restrictions));
    }

    /// The treated side's move. In the random opening, it is drawn from those that the restrictions leave.
    fn treated_move(&mut self, opening_rng: Option<&mut Rng>) -> Result<Move, Stop> {
        let (game, position) = (self.game, *self.state.position());
        let intervening = &mut self.treated.as_mut().expect("a side is treated").intervening;
        if let Some(forced) = intervening.forced_move(game, &position) {
            return Ok(forced);
        }
        let plan = intervening.plan;
        game.list_moves(&position, self.legal);
        intervening.trial.waived += u32::from(!Restriction::narrow(&plan.restrictions, game, &position, self.legal));
        if let Some(rng) = opening_rng {
            return Ok(any(self.legal, rng));
        }
        let chosen =
            self.own_move(plan.substitute.as_ref().is_some_and(|(_, turns)| turns.include(game, &position)))?;
        let Some(treated) = self.treated.as_mut().filter(|_| !self.legal.iter().any(|allowed| allowed == chosen))
        else {
            return Ok(chosen);
        };
        treated.intervening.trial.overruled += 1;
        Ok(level_move(&mut treated.stand_in, &position))
    }

    /// Under an intervention, plays on each army that is not home, and returns all that was noted.
    pub(crate) fn trial(&mut self, result: &GameResult, move_cap: u32) -> Option<Trial> {
        let (game, end, Treated { intervening, stand_in, .. }) =
            (self.game, self.state.position(), self.treated.as_mut()?);
        let seats = self.seated.len() as u32;
        let needed = |(seat, player): (Seat, &mut Seated)| {
            let later = (seat.index() + seats as usize - self.start.mover().index()) as u32 % seats;
            let made = (result.plies + seats - 1 - later) / seats;
            if result.winner == Some(seat) {
                return Some(made);
            }
            player.new_game();
            stand_in.new_game();
            let choose = |position: &Position| {
                player.untimed_move(&(*position).into()).unwrap_or_else(|| level_move(stand_in, position))
            };
            Some(made + play_on(game, end, seat, move_cap, choose)?)
        };
        let all = game.seats().zip(&mut self.seated).filter(|_| result.termination != Termination::Forfeit);
        let moves_needed = all.map(needed).collect::<Option<_>>().unwrap_or_default();
        Some(Trial { moves_needed, ..intervening.trial.clone() })
    }
}

fn any(moves: &MoveList, rng: &mut Rng) -> Move {
    moves.get(rng.below(moves.len())).unwrap_or(Move::PASS)
}

fn level_move(stand_in: &mut Seated, position: &Position) -> Move {
    stand_in.untimed_move(&(*position).into()).expect("the stand-in is built in, and has no clock")
}
