//! A few moves of one side, with the other side's left out.

use halma_charts::{Thumbnail, ThumbnailCell};
use halma_rules::{Cell, Cells, Game, Move, Position, Seat};
use itertools::Itertools;

/// Moves of `o` from the start, which are legal if `x` stands still.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Line(pub(super) Vec<Move>);

/// The position after a move and the other side's pass.
pub(super) fn alone(game: &Game, position: &Position, chosen: Move) -> Position {
    game.after(&game.after(position, chosen), Move::PASS)
}

/// Whether every camp looks the same in a mirror along `o`'s line of travel.
fn is_symmetric(game: &Game) -> bool {
    let is_even = |camp: Cells| camp == camp.iter().map(|cell| game.mirrored(Seat::O, cell)).collect();
    game.seats().all(|seat| is_even(game.home(seat)) && is_even(game.goal(seat)))
}

impl Line {
    pub(super) fn parse(game: &Game, text: &str) -> Result<Line, String> {
        let (mut position, mut moves) = (game.start(), Vec::new());
        for word in text.split_whitespace() {
            let chosen = game.parse_move(&position, word).map_err(|error| format!("{word}: {error}"))?;
            position = alone(game, &position, chosen);
            moves.push(chosen);
        }
        Ok(Line(moves))
    }

    pub(super) fn text(&self, game: &Game) -> String {
        game.moves_text(&self.0)
    }

    /// Its mirror image, or itself on a lopsided board.
    pub(super) fn mirrored(&self, game: &Game) -> Line {
        if !is_symmetric(game) {
            return self.clone();
        }
        let image = |cell| game.mirrored(Seat::O, cell);
        Line(self.0.iter().map(|chosen| Move { from: image(chosen.from), to: image(chosen.to) }).collect())
    }

    /// Where it leaves the army. Other orders of the moves, and mirror images, give the same answer.
    pub(super) fn formation(&self, game: &Game) -> Cells {
        self.end(game).army(Seat::O).min(self.mirrored(game).end(game).army(Seat::O))
    }

    pub(super) fn end(&self, game: &Game) -> Position {
        self.0.iter().fold(game.start(), |position, &chosen| alone(game, &position, chosen))
    }

    /// The same moves as another seat would make them, as far as its board has the cells.
    pub(super) fn for_seat(&self, game: &Game, seat: Seat) -> Vec<Move> {
        let turned = |cell| game.cell_at_offset(seat, game.offset(Seat::O, cell));
        self.0.iter().map_while(|chosen| Some(Move { from: turned(chosen.from)?, to: turned(chosen.to)? })).collect()
    }

    fn routes(&self, game: &Game) -> Vec<Vec<Cell>> {
        let mut position = game.start();
        let route = |&chosen: &Move| {
            let route = game.route(&position, chosen);
            position = alone(game, &position, chosen);
            route
        };
        self.0.iter().filter_map(route).collect()
    }
}

/// A picture of each line, with its title and notes. All show the same part of the board.
pub(super) fn thumbnails(game: &Game, lines: Vec<(Line, String, Vec<String>)>) -> Vec<Thumbnail> {
    let board = game.board();
    let visited = lines.iter().flat_map(|(line, ..)| line.routes(game)).flatten().chain(game.home(Seat::O));
    let depth = |cell| board.steps_between(game.home_corner(Seat::O), cell);
    let deepest = visited.map(depth).max().unwrap_or(0);
    let shown = board.cells().iter().filter(|&cell| depth(cell) <= deepest).collect_vec();
    let thumbnail = |(line, title, notes): (Line, String, Vec<String>)| {
        let army = line.end(game).army(Seat::O);
        let cell = |&cell: &Cell| ThumbnailCell { centre: board.centre(cell), has_piece: army.contains(cell) };
        let centres = |route: Vec<Cell>| route.into_iter().map(|cell| board.centre(cell)).collect();
        let moves = line.routes(game).into_iter().map(centres).collect();
        Thumbnail { title, notes, cells: shown.iter().map(cell).collect(), moves }
    };
    lines.into_iter().map(thumbnail).collect()
}
