//! How UGI and CCP, which are much alike, spell a position, a search and a move.

use halma_formats::MoveFile;
use halma_players::Clock;
use halma_rules::{Game, Move, MoveError, Position, Seat, Shape};
use itertools::Itertools;

use super::Turn;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Ugi,
    Ccp,
}

impl Protocol {
    pub(super) fn is_ccp_game(game: &Game) -> bool {
        let is_usual = game.board().holes().next() == Some(game.home_corner(Seat::O)) && game.home(Seat::O).len() == 10;
        game.board().shape() == Shape::Star
            && is_usual
            && game.seats().len() == 2
            && game.home(Seat::X) == game.goal(Seat::O)
    }

    pub(super) fn position(self, game: &Game, turn: &Turn) -> String {
        if self == Protocol::Ccp {
            let (cells, position) = (game.holes_position(turn.position), turn.position);
            let ply = turn.start.plies() + position.plies();
            return format!("position cells {cells} player {} ply {ply}", position.mover().index());
        }
        let start = match turn.start.at_ply(0) == game.start() {
            true => "position startpos".into(),
            false => format!("position fen {}", game.position_text(turn.start)),
        };
        if turn.moves.is_empty() { start } else { format!("{start} moves {}", game.moves_text(turn.moves)) }
    }

    /// Both protocols take one kind of limit at a time. Time comes first, since passing it forfeits the game.
    pub(super) fn go(self, turn: &Turn) -> String {
        let limits = &turn.allowance.limits;
        let clocks = |own: Clock| {
            let name =
                |seat: usize| if self == Protocol::Ccp { ["w", "b"][seat].into() } else { format!("p{}", seat + 1) };
            let clocks = || turn.clocks.iter().enumerate().map(|(seat, clock)| (name(seat), clock.unwrap_or(own)));
            let times = clocks().map(|(seat, clock)| format!("{seat}time {}", clock.remaining.as_millis()));
            // CCP has no word for an increment.
            let increments = clocks()
                .filter(|_| self == Protocol::Ugi)
                .map(|(seat, clock)| format!("{seat}inc {}", clock.increment.as_millis()));
            times.chain(increments).join(" ")
        };
        let forms = [
            limits.move_time.and(turn.allowance.time_left()).map(|time| format!("movetime {}", time.as_millis())),
            limits.clock.map(clocks),
            limits.nodes.map(|nodes| format!("nodes {nodes}")),
            limits.depth.map(|depth| format!("depth {depth}")),
        ];
        format!("go {}", forms.into_iter().flatten().next().expect("the tournament checked for a limit"))
    }

    /// The move in the words after `bestmove`.
    pub(super) fn read_move(self, game: &Game, position: &Position, words: &str) -> Result<Move, MoveError> {
        let first_word = words.split_whitespace().next().unwrap_or_default();
        if self == Protocol::Ugi {
            return game.parse_move(position, first_word);
        }
        // CCERL's referee reads only the two ends of a path, whatever stands between them.
        let parts = words.split(['-', ',', ' ', '\t']).filter(|part| !part.is_empty());
        let ends = match parts.take_while(|part| part.parse::<u32>().is_ok()).collect_vec()[..] {
            [from, .., to] => format!("{from}-{to}"),
            _ => first_word.into(),
        };
        MoveFile::new(&ends).one_move(game, position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ccp_move_is_the_two_ends_of_its_path() {
        let game = Game::with_flags("star2", "--preset ccerl").unwrap();
        let read = |words| Protocol::Ccp.read_move(&game, &game.start(), words).ok();
        assert!(read("3-14").is_some());
        for words in ["3,14", "3 14", "3 - 14", "3-6-14", "3-99-14 ponder 4-5"] {
            assert_eq!(read(words), read("3-14"), "{words}");
        }
        assert_eq!([read("3-60"), read("3"), read("")], [None; 3]);
    }
}
