//! Move text: cells joined by `-`, or `pass`.

use crate::{Cell, Game, Move, MoveList, Position};

/// Why move text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move on this board.
    #[error("{0}")]
    Unreadable(String),
    /// The text is a move, but the rules forbid it here.
    #[error("{0}")]
    Illegal(String),
}

impl Game {
    /// Reads a move and checks that it is legal. Where the cells between are given, each jump is checked.
    pub fn parse_move(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let cells = self.parse_cells(text.trim())?;
        let chosen = match cells[..] {
            [from, .., to] => Move { from, to },
            _ => Move::PASS,
        };
        match self.objection(position, chosen, &cells) {
            Some(cause) => Err(MoveError::Illegal(cause)),
            None => Ok(chosen),
        }
    }

    /// Like [`Game::play`], but an illegal move leaves the position as it is, and the error says why.
    pub fn try_play(&self, position: &mut Position, chosen: Move) -> Result<(), MoveError> {
        let ends = [chosen.from, chosen.to];
        let cells = if chosen == Move::PASS { &[][..] } else { &ends };
        if !cells.iter().all(|&cell| self.board().cells().contains(cell)) {
            return Err(MoveError::Unreadable(format!("the move has a cell that {} does not have", self.name())));
        }
        self.check_position(position).map_err(|cause| MoveError::Illegal(cause.to_string()))?;
        self.objection(position, chosen, cells).map_or(Ok(()), |cause| Err(MoveError::Illegal(cause)))?;
        self.play(position, chosen);
        Ok(())
    }

    /// Like [`Game::parse_move`], with the move's route: the cells as written, or else those of [`Game::route`].
    /// A pass has none.
    pub fn parse_route(&self, position: &Position, text: &str) -> Result<(Move, Vec<Cell>), MoveError> {
        let (chosen, written) = (self.parse_move(position, text)?, self.parse_cells(text.trim())?);
        Ok((chosen, if written.len() > 2 { written } else { self.route(position, chosen).unwrap_or_default() }))
    }

    /// A move as its start and end, such as `b2-d4`.
    pub fn move_text(&self, chosen: Move) -> String {
        self.moves_text(&[chosen])
    }

    /// Moves as their starts and ends, separated by spaces.
    pub fn moves_text(&self, moves: &[Move]) -> String {
        // Tournaments write every move, so names are copied as whole words, and the spare bytes written over.
        let (mut text, mut end) = (vec![b' '; moves.len() * 8 + 1], 0);
        for &chosen in moves {
            let words = match chosen.is_pass() {
                true => [(*b"pass", 4), (*b"    ", 1)],
                false => [self.board().spelling(chosen.from, b'-'), self.board().spelling(chosen.to, b' ')],
            };
            for (word, length) in words {
                text[end..end + 4].copy_from_slice(&word);
                end += length;
            }
        }
        text.truncate(end.saturating_sub(1));
        String::from_utf8(text).expect("cell names are ASCII")
    }

    /// A move with every cell of its shortest route, such as `a1-c3-e5`.
    pub fn route_text(&self, position: &Position, chosen: Move) -> String {
        match self.route(position, chosen) {
            Some(route) => self.board().path_text(&route),
            None => self.move_text(chosen),
        }
    }

    /// The same in [hole numbers](crate::Board::holes), such as `4-15-28`. A pass is `0000`.
    pub fn holes_text(&self, position: &Position, chosen: Move) -> String {
        let hole = |cell| self.board().holes().position(|other| other == cell).unwrap_or_default().to_string();
        self.route(position, chosen)
            .map_or("0000".into(), |route| route.into_iter().map(hole).collect::<Vec<_>>().join("-"))
    }

    /// Two cells or more, or none for a pass.
    fn parse_cells(&self, text: &str) -> Result<Vec<Cell>, MoveError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Vec::new());
        }
        // Word processors turn the hyphen into a dash.
        let names = text.split(['-', '–']);
        if names.clone().count() < 2 {
            return Err(MoveError::Unreadable("a move is two or more cells joined by -, or pass".into()));
        }
        let off_board = |name| MoveError::Unreadable(format!("{name:?} is not a cell of {}", self.name()));
        names.map(|name| self.board().cell_named(name).ok_or_else(|| off_board(name))).collect()
    }

    /// Whether a step or a chain leads there, whatever the rule options say of it.
    fn is_open(&self, position: &Position, chosen: Move) -> bool {
        let mut moves = MoveList::new();
        self.list_army_moves(chosen.from.into(), position.occupied(), &mut moves);
        moves.iter().any(|open| open == chosen)
    }

    /// What makes a written move illegal, if anything does.
    fn objection(&self, position: &Position, chosen: Move, cells: &[Cell]) -> Option<String> {
        let name = |cell| self.board().name(cell);
        let mover = position.mover();
        if self.is_over(position) {
            return Some("the game is over".into());
        }
        if cells.is_empty() {
            return (!self.is_legal(position, Move::PASS)).then(|| format!("{mover} has a move, so may not pass"));
        }
        if !position.army(mover).contains(chosen.from) {
            return Some(format!("{mover} is to move and has no piece on {}", name(chosen.from)));
        }
        if chosen.is_pass() {
            return Some("a move may not end on its start".into());
        }
        let others = position.occupied() - chosen.from.into();
        let is_jump = |hop: &&[Cell]| self.jumps_from(hop[0], others).any(|jump| jump.landing == hop[1]);
        if cells.len() > 2
            && let Some(hop) = cells.windows(2).find(|hop| !is_jump(hop))
        {
            return Some(format!("{} to {} is not a jump", name(hop[0]), name(hop[1])));
        }
        let goal = self.goal(mover);
        let leaves_goal =
            self.rules().chain_lock && cells.windows(2).any(|hop| goal.contains(hop[0]) && !goal.contains(hop[1]));
        if !leaves_goal && self.is_legal(position, chosen) {
            None
        } else if leaves_goal || self.is_open(position, chosen) {
            Some(format!("the rule options ({}) forbid it", self.rules()))
        } else {
            Some(format!("no step or chain of jumps leads from {} to {}", name(chosen.from), name(chosen.to)))
        }
    }
}
