//! The draws that depend on how a position came about: `--repetition` and `--no-progress`.

use std::collections::HashMap;

use crate::{Draw, Game, Move, MoveError, Position, Seat};

/// What a referee must remember of a game. Under rules without such draws it keeps nothing, and costs one test a ply.
///
/// ```
/// use halma_rules::{Draw, Game, GameEnd, History};
///
/// let game = Game::with_flags("halma8", "--repetition 2")?;
/// let mut position = game.start();
/// let mut history = History::new(&game, &position);
/// for text in ["d1-e1", "e8-d8", "e1-d1", "d8-e8"] {
///     let chosen = game.parse_move(&position, text)?;
///     history.play(&game, &mut position, chosen);
/// }
/// assert_eq!(game.result(&position), Some(GameEnd::Drawn(Draw::Repetition)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct History(Option<Box<Memory>>);

#[derive(Clone, Debug)]
struct Memory {
    /// How often each position has stood, whatever its ply.
    times: HashMap<Position, u32>,
    /// By seat, the rows by which its army is behind its own best.
    setbacks: [i32; Seat::COUNT],
    plies_without_progress: u32,
}

impl History {
    /// A game that begins at this position.
    pub fn new(game: &Game, start: &Position) -> History {
        let looks_back = game.rules().repetition.is_some() || game.rules().no_progress.is_some();
        History(looks_back.then(|| {
            Box::new(Memory {
                times: [(start.at_ply(0), 1)].into(),
                setbacks: [0; Seat::COUNT],
                plies_without_progress: 0,
            })
        }))
    }

    /// Like [`Game::play`], but a move that draws the game leaves a position that is over.
    #[inline]
    pub fn play(&mut self, game: &Game, position: &mut Position, chosen: Move) {
        let mover = position.mover();
        game.play(position, chosen);
        if let Some(memory) = &mut self.0 {
            position.draw = memory.add(game, position, mover, chosen);
        }
    }
}

/// A game under way: its position, and the [`History`] that may draw it.
#[derive(Clone, Debug)]
pub struct GameState {
    position: Position,
    history: History,
}

/// How near a move brings a draw by `--repetition` or `--no-progress`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stall {
    /// No nearer.
    None,
    /// It repeats a position, or makes no progress when half the moves allowed for that are gone.
    Nears,
    /// It draws the game.
    Draws,
}

/// A position whose past is unknown, and whose future is not kept.
impl From<Position> for GameState {
    fn from(position: Position) -> GameState {
        GameState { position, history: History(None) }
    }
}

impl GameState {
    /// Whether any move can [`stall`](GameState::stall).
    #[inline]
    pub fn looks_back(&self) -> bool {
        self.history.0.is_some()
    }

    /// How near a legal move brings a draw.
    pub fn stall(&self, game: &Game, chosen: Move) -> Stall {
        let Some(memory) = &self.history.0 else { return Stall::None };
        let (rules, mover) = (game.rules(), self.position.mover());
        let times = 1 + memory.times.get(&game.after(&self.position, chosen).at_ply(0)).unwrap_or(&0);
        let is_progress = memory.setback_after(game, mover, chosen) < 0;
        let idle = if is_progress { 0 } else { (memory.plies_without_progress + 1) / game.seats().len() as u32 };
        if rules.repetition.is_some_and(|most| times >= most) || rules.no_progress.is_some_and(|most| idle >= most) {
            Stall::Draws
        } else if rules.repetition.is_some() && times > 1
            || rules.no_progress.is_some_and(|most| !is_progress && idle >= most / 2)
        {
            Stall::Nears
        } else {
            Stall::None
        }
    }

    /// A game that begins at this position.
    pub fn new(game: &Game, start: Position) -> GameState {
        GameState { position: start, history: History::new(game, &start) }
    }

    /// Where the game stands. It is over if the way here has drawn it.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a move, which is not checked.
    #[inline]
    pub fn play(&mut self, game: &Game, chosen: Move) {
        self.history.play(game, &mut self.position, chosen);
    }

    /// Reads a move, checks it and plays it.
    pub fn play_text(&mut self, game: &Game, text: &str) -> Result<Move, MoveError> {
        game.parse_move(&self.position, text).inspect(|&chosen| self.play(game, chosen))
    }
}

impl Memory {
    fn setback_after(&self, game: &Game, mover: Seat, Move { from, to }: Move) -> i32 {
        self.setbacks[mover.index()] + game.row(mover, from) - game.row(mover, to)
    }

    #[cold]
    fn add(&mut self, game: &Game, position: &Position, mover: Seat, chosen: Move) -> Option<Draw> {
        let setback = self.setback_after(game, mover, chosen);
        self.plies_without_progress = if setback < 0 { 0 } else { self.plies_without_progress + 1 };
        self.setbacks[mover.index()] = setback.max(0);
        if let Some(most) = game.rules().repetition {
            let times = self.times.entry(position.at_ply(0)).or_default();
            *times += 1;
            if *times >= most {
                return Some(Draw::Repetition);
            }
        }
        let moves = self.plies_without_progress / game.seats().len() as u32;
        game.rules().no_progress.filter(|&most| moves >= most).map(|_| Draw::NoProgress)
    }
}
