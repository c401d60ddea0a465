//! A game so far: its rules, its start and its moves.

use halma_rules::{Cell, Game, GameState, Move, Position, Seat, listed_moves};
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::refusal::Refusal;

/// A line in the notation of the other tools.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct LineText {
    pub(crate) game: String,
    /// The rule options, as flags.
    #[serde(default)]
    pub(crate) rules: String,
    /// Whether only `o` is on the board.
    #[serde(default)]
    pub(crate) solo: bool,
    /// Position text; the game's own start if absent.
    #[serde(default)]
    pub(crate) start: Option<String>,
    /// A move list.
    #[serde(default)]
    pub(crate) moves: String,
}

impl LineText {
    pub(crate) fn game(&self) -> Result<Game, Refusal> {
        let game = Game::new(&self.game, self.rules.parse()?)?;
        Ok(if self.solo { game.solo() } else { game })
    }

    /// Checks every move.
    pub(crate) fn replay(&self) -> Result<PlayedLine, Refusal> {
        let (line, refusal) = self.replay_while_legal()?;
        refusal.map_or(Ok(line), Err)
    }

    /// The line up to its first illegal move, and the refusal of that.
    pub(crate) fn replay_while_legal(&self) -> Result<(PlayedLine, Option<Refusal>), Refusal> {
        let game = self.game()?;
        let start = self.start.as_ref().map_or(Ok(game.start()), |text| game.parse_position(text))?;
        let mut line = PlayedLine::new(game, start);
        for (ply, (_, text)) in listed_moves(&self.moves).enumerate() {
            let number = 1 + ply / line.game.seats().len();
            match line.check(text) {
                Ok(checked) => line.play(checked),
                Err(cause) => return Ok((line, Some(Refusal::bad(format!("Move {number}, {cause}"))))),
            }
        }
        Ok((line, None))
    }
}

/// A legal move, and its text with every cell of its route.
pub(crate) struct Checked {
    chosen: Move,
    pub(crate) route: String,
}

#[derive(Clone)]
pub(crate) struct PlayedLine {
    pub(crate) game: Game,
    pub(crate) start: Position,
    pub(crate) moves: Vec<Move>,
    pub(crate) routes: Vec<String>,
    pub(crate) state: GameState,
}

impl PlayedLine {
    pub(crate) fn new(game: Game, start: Position) -> PlayedLine {
        PlayedLine { state: GameState::new(&game, start), game, start, moves: Vec::new(), routes: Vec::new() }
    }

    pub(crate) fn position(&self) -> &Position {
        self.state.position()
    }

    /// The move that some text names, if it may be played next.
    pub(crate) fn check(&self, text: &str) -> Result<Checked, Refusal> {
        // A chain that lands on no cell twice has far fewer cells.
        if self.is_capped() || text.len() > 4 * Cell::COUNT {
            let limit = self.moves_a_seat();
            return Err(Refusal::bad(format!("past the limit of {limit} moves a seat, or of a move's length")));
        }
        let refusal = |cause| Refusal::bad(format!("{text}: {cause}"));
        let (chosen, route) = self.game.parse_route(self.position(), text).map_err(refusal)?;
        let route = if chosen.is_pass() { self.game.move_text(chosen) } else { self.game.board().path_text(&route) };
        Ok(Checked { chosen, route })
    }

    pub(crate) fn play(&mut self, Checked { chosen, route }: Checked) {
        self.state.play(&self.game, chosen);
        self.moves.push(chosen);
        self.routes.push(route);
    }

    /// The same game with only its first moves.
    pub(crate) fn up_to(&self, ply: usize) -> PlayedLine {
        let mut line = PlayedLine::new(self.game.clone(), self.start);
        let played = self.moves.iter().zip(&self.routes).take(ply);
        played.for_each(|(&chosen, route)| line.play(Checked { chosen, route: route.clone() }));
        line
    }

    /// The seat that makes the move after so many, by its place in the order of play.
    pub(crate) fn mover_at(&self, ply: usize) -> usize {
        (self.start.mover().index() + ply) % self.game.seats().len()
    }

    fn moves_a_seat(&self) -> usize {
        self.game.rules().move_cap().map_or(limits::MOVES_A_SEAT, |cap| cap as usize)
    }

    /// The seat that wins if a blocked goal counts as full. From the usual start, the others first get time to leave home.
    pub(crate) fn blocked(&self) -> Option<Seat> {
        let PlayedLine { game, start, moves, .. } = self;
        let is_early = *start == game.start() && 2 * moves.len() < start.occupied().len();
        let is_blocked = game.seats().any(|seat| game.is_blocked(self.position(), seat));
        (is_blocked && !is_early).then(|| game.blocked_first(*start, moves))?
    }

    pub(crate) fn is_capped(&self) -> bool {
        self.routes.len() >= self.moves_a_seat() * self.game.seats().len()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_capped() || self.game.is_over(self.position())
    }

    pub(crate) fn text(&self) -> LineText {
        LineText {
            game: self.game.name().into(),
            rules: self.game.rules().to_string(),
            solo: self.game.seats().len() == 1,
            start: Some(self.game.position_text(&self.start)),
            moves: self.routes.join(" "),
        }
    }
}
