//! Playing one game to its end.

use halma_players::{Dice, Player};
use halma_rules::{Game, Move, MoveList, Outcome, Position};

use crate::{Ending, Forfeit, GameRecord, GameResult, Tournament};

/// Keep the streams of openings and of players apart.
const OPENING_STREAM: u64 = 0;
const PLAYER_STREAM: u64 = 1;

/// One thread's players, which it keeps from game to game.
pub(crate) struct Referee<'a> {
    tournament: &'a Tournament,
    /// By player and seat, since a player that fills two seats must not share what it knows between them.
    players: Vec<Vec<Option<Box<dyn Player>>>>,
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

    pub(crate) fn play(&mut self, number: u64) -> GameRecord {
        let tournament = self.tournament;
        let (game, settings) = (tournament.game(), tournament.settings());
        let seating = tournament.schedule.seating(number);
        let seats = seating.players.len() as u32;
        let start = tournament.starts[seating.round as usize % tournament.starts.len()];
        // A lone player has nobody to swap seats with, so each of its games gets an opening of its own.
        let opening = if tournament.players().len() == 1 { number } else { seating.rotation };
        let mut opening_dice = Dice::new(&[settings.seed, OPENING_STREAM, opening]);
        let mut seated: Vec<(Box<dyn Player>, Dice)> = Vec::new();
        for (seat, &index) in seating.players.iter().enumerate() {
            let mut player =
                self.players[index][seat].take().unwrap_or_else(|| tournament.players()[index].build(game));
            player.new_game();
            seated.push((player, Dice::new(&[settings.seed, PLAYER_STREAM, number, seat as u64])));
        }

        let (mut position, mut moves) = (start, Vec::with_capacity(256));
        while game.outcome(&position).is_none() && position.plies() < settings.move_cap * seats {
            let chosen = if position.plies() < settings.opening_moves * seats {
                game.list_moves(&position, &mut self.legal);
                self.legal.get(opening_dice.below(self.legal.len())).unwrap_or(Move::PASS)
            } else {
                let (player, dice) = &mut seated[position.mover().index()];
                player.choose(&position, dice)
            };
            game.play(&mut position, chosen);
            moves.push(chosen);
        }

        for (seat, (player, _)) in seated.into_iter().enumerate() {
            self.players[seating.players[seat]][seat] = Some(player);
        }
        let labels = seating.players.iter().map(|&index| tournament.players()[index].label().to_owned()).collect();
        GameRecord { result: judge(game, &position, number, labels, None), start, moves }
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
