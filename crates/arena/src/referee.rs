//! Playing one game to its end.

use halma_players::Rng;
use halma_rules::{Game, GameEnd, Move, MoveList, Position, Seat};

use crate::engine::{self, Failure};
use crate::entrant::{Entrant, Seated};
use crate::intervention::Intervening;
use crate::{ArenaError, Forfeit, GameRecord, GameResult, Intervention, Termination, Tournament};

/// Keep the streams of openings and of players apart.
const OPENING_STREAM: u64 = 0;
const PLAYER_STREAM: u64 = 1;

/// One thread's players, which it keeps from game to game.
pub(crate) struct Referee<'a> {
    tournament: &'a Tournament,
    intervention: Option<&'a Intervention>,
    /// By player and seat, since a player that fills two seats must not share what it knows between them.
    players: Vec<Vec<Option<Entrant<'a>>>>,
    legal: MoveList,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(tournament: &'a Tournament, intervention: Option<&'a Intervention>) -> Referee<'a> {
        let unbuilt = |_| tournament.game().seats().map(|_| None).collect();
        let players = tournament.players().iter().map(unbuilt).collect();
        Referee { tournament, intervention, players, legal: MoveList::new() }
    }

    /// Plays a game. An engine's fault is a result; only an engine that does not start is an error.
    pub(crate) fn play(&mut self, number: u64) -> Result<GameRecord, ArenaError> {
        let tournament = self.tournament;
        let (game, settings) = (tournament.game(), tournament.settings());
        let mut seating = tournament.schedule.seating(number);
        if self.intervention.is_some_and(|plan| plan.moves_first) {
            seating.players.sort_unstable();
        }
        let treated = if seating.players[0] == 0 { Seat::O } else { Seat::X };
        let mut intervening = self.intervention.map(|plan| Intervening::new(plan, treated));
        let mut seated = self.seat(number, &seating.players)?;
        let (seats, given) = (seated.len() as u32, tournament.opening(seating.round));
        // A lone player has nobody to swap seats with, so each of its games gets an opening of its own.
        let opening = if tournament.players().len() == 1 { number } else { seating.rotation };
        let mut opening_rng = Rng::new(&[settings.seed, OPENING_STREAM, opening]);

        let start = given.start;
        let (mut position, mut moves, mut fault) = (start, Vec::with_capacity(256), None);
        while !game.is_over(&position) && position.plies() < settings.move_cap * seats {
            let seat = position.mover().index();
            let chosen = if let Some(&forced) = given.moves.get(moves.len()) {
                forced
            } else if position.plies() < given.moves.len() as u32 + settings.opening_moves * seats {
                game.list_moves(&position, &mut self.legal);
                self.legal.get(opening_rng.below(self.legal.len())).unwrap_or(Move::PASS)
            } else if let Some(intervening) = &mut intervening
                && let Some(imposed) = intervening.imposed_move(game, &position, |cells| seated[seat].pin(cells))
            {
                imposed
            } else if let Some(chosen) = seated[seat].untimed_move(&position) {
                chosen
            } else {
                let other_clock = seated[game.seat_after(position.mover()).index()].clock();
                match seated[seat].checked_move(game, &start, &moves, &position, other_clock) {
                    Ok(chosen) => chosen,
                    Err(Failure::Fault(cause)) => {
                        fault = Some(cause.to_string());
                        break;
                    }
                    Err(Failure::NoStart(cause)) => {
                        return Err(engine::no_start(&tournament.players()[seating.players[seat]], &cause));
                    }
                }
            };
            game.play(&mut position, chosen);
            moves.push(chosen);
        }

        let loser_moves_left = intervening.as_ref().and_then(|intervening| {
            let player = &mut seated[game.seat_after(intervening.treated).index()];
            player.new_game();
            play_on(game, &position, settings.move_cap, |position| {
                player.untimed_move(position).or_else(|| player.checked_move(game, position, &[], position, None).ok())
            })
        });
        let was_interrupted = intervening.is_some_and(|intervening| intervening.was_interrupted);
        self.unseat(&seating.players, seated);
        let labels = seating.players.iter().map(|&index| tournament.players()[index].label().to_owned()).collect();
        let result = judge(game, &position, number, labels, fault);
        Ok(GameRecord { result, start, moves, was_interrupted, loser_moves_left })
    }

    fn seat(&mut self, number: u64, players: &[usize]) -> Result<Vec<Seated<'a>>, ArenaError> {
        let (tournament, settings) = (self.tournament, self.tournament.settings());
        let seat = |(seat, &index): (usize, &usize)| {
            let player = &tournament.players()[index];
            let entrant = self.players[index][seat].take().map_or_else(|| Entrant::new(tournament, player), Ok)?;
            let (stream, role) = self.intervention.map_or((PLAYER_STREAM, seat), |plan| (plan.stream, index));
            let rng = Rng::new(&[settings.seed, stream, number, role as u64]);
            Ok(Seated::new(entrant, rng, settings.limits.allowance(player)))
        };
        players.iter().enumerate().map(seat).collect()
    }

    /// Notes what the players have spent, and keeps them for their next game.
    fn unseat(&mut self, players: &[usize], seated: Vec<Seated<'a>>) {
        let mut spent = self.tournament.spent.lock().expect("no worker panics");
        for (&index, seated) in players.iter().zip(&seated) {
            spent[index].0.add(seated.time.moves, seated.time.time);
            spent[index].1.add(seated.nodes);
        }
        drop(spent);
        for (seat, seated) in seated.into_iter().enumerate() {
            self.players[players[seat]][seat] = Some(seated.leave());
        }
    }
}

/// The moves that the loser of a game of two still needs, when `choose` moves its army and nobody else moves.
///
/// `None` if the game has no winner, or the army does not arrive within the cap.
pub fn play_on(
    game: &Game,
    end: &Position,
    move_cap: u32,
    mut choose: impl FnMut(&Position) -> Option<Move>,
) -> Option<u32> {
    let GameEnd::Won(winner) = game.result(end)? else { return None };
    let loser = game.seat_after(winner);
    // With one piece, the winner has no longer won, and players still find the two armies that they expect.
    let token = (end.army(winner) & game.goal(winner)).iter().take(1).map(|cell| (cell, winner));
    let mut position = game.set_up(end.army(loser).iter().map(|cell| (cell, loser)).chain(token), loser).ok()?;
    for moves in 0..move_cap {
        if let Some(end) = game.result(&position) {
            return (end == GameEnd::Won(loser)).then_some(moves);
        }
        let chosen = choose(&position)?;
        game.play_alone(&mut position, chosen);
    }
    None
}

/// The result of a game that stopped at this position: by the rules, by a fault of the seat to move, or at the cap.
pub(crate) fn judge(
    game: &Game,
    end: &Position,
    number: u64,
    players: Vec<String>,
    fault: Option<String>,
) -> GameResult {
    let forfeit = |seat, cause| (Termination::Forfeit, game.only_opponent(seat), Some(Forfeit { seat, cause }));
    let (termination, winner, forfeit) = match (game.result(end), fault) {
        (Some(GameEnd::Won(seat)), _) => (Termination::Win, Some(seat), None),
        (Some(GameEnd::Stranded { loser, .. }), _) => forfeit(loser, "home limit".into()),
        (Some(end), _) => unreachable!("the referee knows every way to end, but not that {end}"),
        (None, Some(cause)) => forfeit(end.mover(), cause),
        (None, None) if game.seats().any(|seat| game.is_blocked(end, seat)) => (Termination::Blocked, None, None),
        (None, None) => (Termination::Capped, None, None),
    };
    GameResult::new(number, players, termination, winner, forfeit, end.plies())
}
