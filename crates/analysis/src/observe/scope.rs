//! Which games and moves a question is about.

use halma_arena::GameRecord;
use halma_rules::{Cell, Game, Move, Position, Seat};

/// The rules of a run, and the moves of it that count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scope {
    /// The rules.
    pub game: Game,
    /// The plies at the start of each game that no player chose.
    pub opening_plies: usize,
    /// The only player whose moves count.
    pub player: Option<String>,
}

impl Scope {
    /// Every move of every player.
    pub fn new(game: Game) -> Scope {
        Scope { game, opening_plies: 0, player: None }
    }

    pub(super) fn includes(&self, record: &GameRecord, seat: Seat) -> bool {
        self.player.as_ref().is_none_or(|player| *player == record.result.players[seat.index()])
    }

    /// Every move, with the position before it.
    pub(super) fn plies(&self, record: &GameRecord) -> impl Iterator<Item = (Position, Move)> {
        self.game.turns(record.start, &record.moves)
    }

    /// The moves that count, each as the position before it and its shortest route.
    pub(super) fn routes(&self, record: &GameRecord) -> impl Iterator<Item = (Position, Vec<Cell>)> {
        let chosen = self.plies(record).skip(self.opening_plies);
        chosen
            .filter(|(position, _)| self.includes(record, position.mover()))
            .filter_map(|(position, chosen)| Some((position, self.game.route(&position, chosen)?)))
    }

    /// The rows that a cell lies ahead of a seat's home corner.
    pub(super) fn row(&self, seat: Seat, cell: Cell) -> i32 {
        self.game.row(seat, cell)
    }

    /// The rows that an army at home has to go.
    pub(super) fn whole_way(&self) -> i32 {
        self.game.distance_left(&self.game.start(), self.first_seat())
    }

    pub(super) fn first_seat(&self) -> Seat {
        self.game.start().mover()
    }

    /// The cell that is to the first seat what this one is to `seat`.
    pub(super) fn turned(&self, seat: Seat, cell: Cell) -> Cell {
        self.game.turned(cell, seat, self.first_seat())
    }

    /// What a caption says of the moves that count.
    pub(super) fn moves_note(&self) -> String {
        let whose = self.player.as_ref().map_or(String::new(), |player| format!("Only the moves of {player} count. "));
        let opening = match self.opening_plies {
            0 => String::new(),
            plies => format!("The first {plies} plies, which no player chose, are left out. "),
        };
        format!("{whose}{opening}A move is taken to follow its shortest route.")
    }
}

/// The jumps along a route: none for a step.
pub(super) fn jumps(route: &[Cell]) -> usize {
    if (Move { from: route[0], to: route[route.len() - 1] }).is_jump() { route.len() - 1 } else { 0 }
}

/// The entry for a label, which is added at the end if it is new.
pub(super) fn entry<'a, T: Default>(all: &'a mut Vec<(String, T)>, label: &str) -> &'a mut T {
    let index = all.iter().position(|(known, _)| known == label).unwrap_or_else(|| {
        all.push((label.into(), T::default()));
        all.len() - 1
    });
    &mut all[index].1
}
