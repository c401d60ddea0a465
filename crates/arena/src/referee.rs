//! Playing one game to its end.

use halma_players::Dice;
use halma_rules::{Game, Move, MoveList, Outcome, Position};

use crate::engine::{self, Failure};
use crate::entrant::{Entrant, Seated};
use crate::{ArenaError, Ending, Forfeit, GameRecord, GameResult, Tournament};

/// Keep the streams of openings and of players apart.
const OPENING_STREAM: u64 = 0;
const PLAYER_STREAM: u64 = 1;

/// One thread's players, which it keeps from game to game.
pub(crate) struct Referee<'a> {
    tournament: &'a Tournament,
    /// By player and seat, since a player that fills two seats must not share what it knows between them.
    players: Vec<Vec<Option<Entrant<'a>>>>,
    legal: MoveList,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(tournament: &'a Tournament) -> Referee<'a> {
        let unbuilt = || tournament.game().seats().map(|_| None).collect();
        Referee {
            tournament,
            players: tournament.players().iter().map(|_| unbuilt()).collect(),
            legal: MoveList::new(),
        }
    }

    /// Plays a game. An engine's fault is a result; only an engine that does not start is an error.
    pub(crate) fn play(&mut self, number: u64) -> Result<GameRecord, ArenaError> {
        let tournament = self.tournament;
        let (game, settings) = (tournament.game(), tournament.settings());
        let seating = tournament.schedule.seating(number);
        let seats = seating.players.len() as u32;
        let given = tournament.opening(seating.round);
        let start = given.start;
        // A lone player has nobody to swap seats with, so each of its games gets an opening of its own.
        let opening = if tournament.players().len() == 1 { number } else { seating.rotation };
        let mut opening_dice = Dice::new(&[settings.seed, OPENING_STREAM, opening]);
        let mut seated = Vec::with_capacity(seating.players.len());
        for (seat, &index) in seating.players.iter().enumerate() {
            let player = &tournament.players()[index];
            let entrant = self.players[index][seat].take().map_or_else(|| Entrant::new(tournament, player), Ok)?;
            let dice = Dice::new(&[settings.seed, PLAYER_STREAM, number, seat as u64]);
            seated.push(Seated::new(entrant, dice, settings.limits.allowance(player)));
        }

        let (mut position, mut moves, mut fault) = (start, Vec::with_capacity(256), None);
        while game.outcome(&position).is_none() && position.plies() < settings.move_cap * seats {
            let chosen = if let Some(&forced) = given.moves.get(moves.len()) {
                forced
            } else if position.plies() < given.moves.len() as u32 + settings.opening_moves * seats {
                game.list_moves(&position, &mut self.legal);
                self.legal.get(opening_dice.below(self.legal.len())).unwrap_or(Move::PASS)
            } else if let Some(chosen) = seated[position.mover().index()].untimed_move(&position) {
                chosen
            } else {
                let (seat, other) = (position.mover().index(), game.seat_after(position.mover()).index());
                let other_clock = seated[other].clock();
                match seated[seat].timed_move(&start, &moves, &position, other_clock) {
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

        let mut nodes_used = tournament.nodes_used.lock().expect("no worker panics");
        seating.players.iter().zip(&seated).for_each(|(&index, seated)| nodes_used[index].add(seated.nodes));
        drop(nodes_used);
        for (seat, (entrant, used)) in seated.into_iter().map(Seated::leave).enumerate() {
            let index = seating.players[seat];
            self.players[index][seat] = Some(entrant);
            if used.moves > 0 {
                tournament.time_used.lock().expect("no worker panics")[index].add(used.moves, used.time);
            }
        }
        let labels = seating.players.iter().map(|&index| tournament.players()[index].label().to_owned()).collect();
        Ok(GameRecord { result: judge(game, &position, number, labels, fault), start, moves })
    }
}

/// The result of a game that stopped at this position: by the rules, by a fault of the seat to move, or at the cap.
pub(crate) fn judge(
    game: &Game,
    end: &Position,
    number: u64,
    players: Vec<String>,
    fault: Option<String>,
) -> GameResult {
    let (ending, winner, forfeit) = match (game.outcome(end), fault) {
        (Some(Outcome::Won(seat)), _) => (Ending::Win, Some(seat), None),
        (Some(Outcome::Stranded(seat)), _) => {
            (Ending::Forfeit, None, Some(Forfeit { seat, cause: "home limit".into() }))
        }
        (None, Some(cause)) => (Ending::Forfeit, None, Some(Forfeit { seat: end.mover(), cause })),
        (None, None) if game.seats().any(|seat| game.is_blocked(end, seat)) => (Ending::Blocked, None, None),
        (None, None) => (Ending::Capped, None, None),
    };
    let winner = winner.or_else(|| game.winner(Outcome::Stranded(forfeit.as_ref()?.seat)));
    GameResult { number, players, ending, winner, forfeit, plies: end.plies() }
}
