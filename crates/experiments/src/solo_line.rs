//! A few moves of one side, with the other side's left out.

use halma_rules::{Cell, Cells, Game, Move, Position, Seat};

use crate::ExperimentError;

/// Moves of `o` from the start, which are legal if `x` stands still.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoloLine(pub Vec<Move>);

/// Whether every camp looks the same in a mirror along `o`'s line of travel.
fn is_symmetric(game: &Game) -> bool {
    let is_even = |camp: Cells| camp == camp.iter().map(|cell| game.mirrored(Seat::O, cell)).collect();
    game.seats().all(|seat| is_even(game.home(seat)) && is_even(game.goal(seat)))
}

impl SoloLine {
    /// Reads moves that are separated by spaces, and checks them.
    pub fn parse(game: &Game, text: &str) -> Result<SoloLine, ExperimentError> {
        let (mut position, mut moves) = (game.start(), Vec::new());
        for word in text.split_whitespace() {
            let chosen =
                game.parse_move(&position, word).map_err(|cause| ExperimentError::Move { text: word.into(), cause })?;
            game.play_alone(&mut position, chosen);
            moves.push(chosen);
        }
        Ok(SoloLine(moves))
    }

    /// The text that [`SoloLine::parse`] reads.
    pub fn text(&self, game: &Game) -> String {
        game.moves_text(&self.0)
    }

    /// Its mirror image, or itself on a lopsided board.
    pub fn mirrored(&self, game: &Game) -> SoloLine {
        if !is_symmetric(game) {
            return self.clone();
        }
        let image = |cell| game.mirrored(Seat::O, cell);
        SoloLine(self.0.iter().map(|chosen| Move { from: image(chosen.from), to: image(chosen.to) }).collect())
    }

    /// Where it leaves the army. Other orders of the moves, and mirror images, give the same answer.
    pub fn formation(&self, game: &Game) -> Cells {
        self.end(game).army(Seat::O).min(self.mirrored(game).end(game).army(Seat::O))
    }

    /// The position after it.
    pub fn end(&self, game: &Game) -> Position {
        let mut position = game.start();
        self.0.iter().for_each(|&chosen| game.play_alone(&mut position, chosen));
        position
    }

    /// The cells of each move.
    pub fn routes(&self, game: &Game) -> Vec<Vec<Cell>> {
        let mut position = game.start();
        let route = |&chosen: &Move| {
            let route = game.route(&position, chosen);
            game.play_alone(&mut position, chosen);
            route
        };
        self.0.iter().filter_map(route).collect()
    }
}
