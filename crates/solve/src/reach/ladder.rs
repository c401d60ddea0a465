//! The fewest moves in which a lone side builds a ladder and climbs it, by iterative deepening.
//!
//! The rungs stand on every second cell of the main diagonal, from `b2` on, and a piece jumps them all from `a1`.

use crate::Control;
use halma_rules::{Cell, Cells, Game, Move, MoveList, Position};
use itertools::Itertools;

/// The game has no such ladder.
#[derive(Debug, thiserror::Error)]
#[error("the ladder needs a grid with eight directions, more pieces than rungs, and no rule options; {0} does not fit")]
pub struct NoLadder(String);

/// The quickest way to build and climb the ladder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ladder {
    /// The game, with only `o` on the board.
    pub game: Game,
    /// The cells that must hold a piece.
    pub rungs: Vec<Cell>,
    /// The start and every landing of the last move.
    pub climb: Vec<Cell>,
    /// What counting alone shows, with the climb.
    pub counted_bound: usize,
    /// No line is shorter.
    pub lower_bound: usize,
    /// A shortest line, unless the search ended before it found one.
    pub line: Option<Line>,
}

/// Moves from the start that end with the climb.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Each move with every cell of its route.
    pub moves: Vec<String>,
    /// The position before the climb.
    pub built: Position,
}

impl Ladder {
    /// Searches with every other army off the board, looking at no more than `work_limit` positions.
    pub fn search(game: &Game, work_limit: u64, control: &Control) -> Result<Ladder, NoLadder> {
        let (game, board) = (game.clone().solo(), game.board());
        let diagonal = (0..).map_while(|step| board.cell_at(step, step)).collect_vec();
        let climb = diagonal.iter().copied().step_by(2).collect_vec();
        let rungs = diagonal.iter().copied().skip(1).step_by(2).take(climb.len().saturating_sub(1)).collect_vec();
        let start = game.start();
        let is_plain = board.directions() == 8 && *game.rules() == Default::default();
        if !is_plain || rungs.is_empty() || start.occupied().len() <= rungs.len() {
            return Err(NoLadder(game.to_string()));
        }
        let mut builder = Builder {
            game: &game,
            held: rungs.iter().chain(&climb[..1]).copied().collect(),
            landings: climb[1..].iter().copied().collect(),
            top: 4 * rungs.len() - 2,
            moves: Vec::new(),
            list: MoveList::new(),
            work_left: work_limit,
            control,
        };
        let counted_bound = builder.moves_needed(&start) + 1;
        let (mut lower_bound, mut line) = (counted_bound, None);
        while line.is_none() {
            control.report(&format!("looking for a ladder in {lower_bound} moves"));
            match builder.build(&start, lower_bound - 1) {
                Some(true) => line = Some(write_out(&game, &builder.moves, &climb)),
                Some(false) => lower_bound += 1,
                None => break,
            }
        }
        Ok(Ladder { game, rungs, climb, counted_bound, lower_bound, line })
    }
}

/// Spells each move, and has the rules check it as spelt.
fn write_out(game: &Game, building: &[Move], climb: &[Cell]) -> Line {
    let (mut built, mut moves) = (game.start(), Vec::new());
    for &chosen in building {
        moves.push(game.route_text(&built, chosen));
        game.play(&mut built, chosen);
    }
    let last = game.board().path_text(climb);
    game.parse_move(&built, &last).expect("the rungs are held and the landings are empty");
    moves.push(last);
    Line { moves, built }
}

struct Builder<'a> {
    game: &'a Game,
    /// The rungs and the corner.
    held: Cells,
    landings: Cells,
    /// The row plus the column of the last rung.
    top: usize,
    moves: Vec<Move>,
    list: MoveList,
    work_left: u64,
    control: &'a Control,
}

impl Builder<'_> {
    /// A lower bound on the moves before the climb, which is 0 only when the ladder stands.
    ///
    /// A move fills one cell and empties one. Also, call the greatest row plus column of any piece the front. A step
    /// ends next to where a piece stood, and a chain next to its last hurdle, so a move advances the front by at most 2.
    fn moves_needed(&self, position: &Position) -> usize {
        let pieces = position.occupied();
        let advances = pieces.iter().map(|cell| self.game.board().coordinates(cell));
        let front = advances.map(|(row, column)| (row + column) as usize).max().unwrap_or(0);
        (self.held - pieces).len().max((self.landings & pieces).len()).max(self.top.saturating_sub(front).div_ceil(2))
    }

    /// Whether the ladder can stand within this many moves, which are then in `moves`. `None` if the search must end.
    fn build(&mut self, position: &Position, moves_left: usize) -> Option<bool> {
        self.work_left = self.work_left.checked_sub(1)?;
        match self.moves_needed(position) {
            0 => return Some(true),
            needed if needed > moves_left => return Some(false),
            _ if self.control.should_stop() => return None,
            _ => self.game.list_moves(position, &mut self.list),
        }
        for chosen in self.list.iter().collect_vec() {
            self.moves.push(chosen);
            if self.build(&self.game.after(position, chosen), moves_left - 1)? {
                return Some(true);
            }
            self.moves.pop();
        }
        Some(false)
    }
}
