//! One game, reviewed: `master`'s opinion of each position and each move, and pictures of it.
//!
//! A score moves with the depth's parity and with the kind of search, so scores of different positions are never
//! subtracted. A move's cost compares two searches of one position to one depth: one that must begin with `master`'s
//! choice, and one that must begin with the move played.

mod figures;
mod section;

use std::cmp::Reverse;
use std::fmt;

use halma_arena::{GameRecord, GameResult, Opening, Settings};
use halma_players::{Dice, Limits, Player, Roster, Score};
use halma_rules::{Game, Move, Position, Seat};
use rayon::prelude::*;
pub use section::section;

/// The depth of a review, unless the caller has a reason for another.
pub const USUAL_DEPTH: u32 = 6;
/// A smaller cost, in hundredths of a move, is not called a mistake.
const LEAST_MISTAKE: i32 = 30;

/// What `master` makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// The plies searched.
    pub depth: u32,
    /// The position's worth to the seat to move.
    pub score: Score,
    /// The best move and the play expected after it. In a race, or with three seats or more, the best move alone.
    pub line: Vec<Move>,
}

/// The evaluation and best line within some limits. `None` if the game is over or the seat to move must pass.
///
/// ```
/// use halma_rules::{Game, Rules};
///
/// let game = Game::new("star2", Rules::default())?;
/// let opinion = halma_analysis::review::assess(&game, &game.start(), &Default::default()).unwrap();
/// assert!(game.is_legal(&game.start(), opinion.line[0]));
/// # Ok::<(), halma_rules::GameError>(())
/// ```
pub fn assess(game: &Game, position: &Position, limits: &Limits) -> Option<Assessment> {
    game.outcome(position).is_none().then(|| Judge::new(game).assess(position, limits.clone()))?
}

/// A game to review or replay.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// The board and rules.
    pub game: Game,
    /// The position before the first move.
    pub start: Position,
    /// The moves, all legal.
    pub moves: Vec<Move>,
    /// The players and the ending, if it comes from a tournament.
    pub result: Option<GameResult>,
    /// How many of the first plies the players did not choose. They are not judged.
    pub opening: usize,
}

impl PlayedGame {
    /// A tournament's game. The settings, where they are known, tell how long its opening was.
    pub fn recorded(game: &Game, record: GameRecord, settings: Option<&Settings>) -> PlayedGame {
        let opening = settings.map_or(0, |settings| {
            let given = settings.openings.iter().filter_map(|text| Opening::parse(game, text).ok());
            let given = given.filter_map(|opening| opening.plies_in(&record)).max().unwrap_or(0);
            given + settings.opening_moves as usize * game.seats().len()
        });
        let GameRecord { start, moves, result, .. } = record;
        PlayedGame { game: game.clone(), start, opening: opening.min(moves.len()), moves, result: Some(result) }
    }

    /// Each move, with the position in which it was made.
    fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        let turn = |position: &mut Position, &played: &Move| {
            Some((std::mem::replace(position, self.game.after(position, played)), played))
        };
        self.moves.iter().scan(self.start, turn)
    }
}

/// What a move gave away, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// Hundredths of a move.
    Hundredths(i32),
    /// The search sees a win after the better move, and none after this one.
    MissedWin,
    /// The search sees a loss after this move, and none after the better one.
    AllowedLoss,
}

impl Cost {
    const NOTHING: Cost = Cost::Hundredths(0);

    fn between(best: Score, played: Score) -> Cost {
        match (best, played) {
            (Score::Lead(best), Score::Lead(played)) => Cost::Hundredths((best - played).max(0)),
            (Score::End(best @ 1..), Score::End(played @ 1..)) => Cost::Hundredths(100 * (played - best).max(0)),
            (Score::End(..=0), _) | (_, Score::End(1..)) => Cost::NOTHING,
            (_, Score::End(_)) => Cost::AllowedLoss,
            (Score::End(_), Score::Lead(_)) => Cost::MissedWin,
        }
    }

    /// The cost in moves, if it is an amount.
    pub fn moves(self) -> Option<f64> {
        if let Cost::Hundredths(amount) = self { Some(f64::from(amount) / 100.0) } else { None }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cost::Hundredths(amount) => write!(formatter, "{:.2}", f64::from(*amount) / 100.0),
            Cost::MissedWin => formatter.write_str("misses a win"),
            Cost::AllowedLoss => formatter.write_str("allows a loss"),
        }
    }
}

/// One move, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// The position in which it was made.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The mover's lead over its nearest rival afterward, in moves. `None` for a pass, or near the end.
    pub lead: Option<f64>,
    /// What it gave away. `None` in the opening and for a pass.
    pub cost: Option<Cost>,
    /// `master`'s choice, if the move cost anything.
    pub better: Option<Move>,
}

/// Every move of a game, judged.
#[derive(Clone, Debug)]
pub struct Review<'a> {
    played: &'a PlayedGame,
    depth: u32,
    moves: Vec<ReviewedMove>,
}

impl<'a> Review<'a> {
    /// Searches every position to a depth. The result is the same on any number of threads.
    pub fn new(played: &'a PlayedGame, depth: u32) -> Review<'a> {
        let turns: Vec<_> = played.turns().collect();
        let judged = |judge: &mut Judge, (index, (position, chosen)): (usize, (Position, Move))| {
            let score = judge.score(&position, depth, chosen);
            let lead = if let Some(Score::Lead(lead)) = score { Some(f64::from(lead) / 100.0) } else { None };
            let lead = lead.filter(|_| !is_crowded_finish(&played.game, &position));
            let verdict = score.filter(|_| index >= played.opening);
            let verdict = verdict.and_then(|score| judge.verdict(&position, depth, chosen, score));
            let better = verdict.filter(|&(cost, _)| cost > Cost::NOTHING).map(|(_, best)| best);
            ReviewedMove { ply: index + 1, position, played: chosen, lead, cost: verdict.map(|(cost, _)| cost), better }
        };
        let turns = turns.into_par_iter().enumerate().with_min_len(16);
        let mut moves: Vec<_> = turns.map_init(|| Judge::new(&played.game), judged).collect();
        centre_leads(&mut moves);
        Review { played, depth, moves }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// Up to `count` of the moves that cost 0.3 of a move or more, largest first.
    pub fn mistakes(&self, count: usize) -> Vec<&ReviewedMove> {
        let is_mistake = |judged: &&ReviewedMove| judged.cost >= Some(Cost::Hundredths(LEAST_MISTAKE));
        let mut mistakes: Vec<_> = self.moves.iter().filter(is_mistake).collect();
        mistakes.sort_by_key(|judged| Reverse(judged.cost));
        mistakes.truncate(count);
        mistakes
    }
}

/// Whether one of three seats or more has filled over half its goal.
/// From there `master` counts some seats' moves exactly and estimates the others' on another scale, so its leads
/// can show the winner far behind.
fn is_crowded_finish(game: &Game, position: &Position) -> bool {
    let is_half_home = |seat| 2 * (game.goal(seat) & position.army(seat)).len() > game.goal(seat).len();
    game.seats().len() > 2 && game.seats().any(is_half_home)
}

/// Takes out what a search adds to, or takes from, whoever is to move.
///
/// The first seat leads the second by as much as the second trails it, so the mean of their latest scores is that bias.
fn centre_leads(moves: &mut [ReviewedMove]) {
    let mut latest = [None; Seat::COUNT];
    // Until a seat has moved, its first score stands in.
    for judged in moves.iter().rev().filter(|judged| judged.lead.is_some()) {
        latest[judged.position.mover().index()] = judged.lead;
    }
    for judged in moves {
        let Some(lead) = &mut judged.lead else { continue };
        latest[judged.position.mover().index()] = Some(*lead);
        let mut order: Vec<f64> = latest.into_iter().flatten().collect();
        order.sort_by(f64::total_cmp);
        if let [.., second, first] = order[..] {
            *lead -= first.midpoint(second);
        }
    }
}

/// A `master` that forgets each search before the next.
struct Judge(Box<dyn Player>);

impl Judge {
    fn new(game: &Game) -> Judge {
        // Without `spoil` it would call blocking a goal a loss, which no rule does. A small table is quick to clear.
        let master = Roster::default().resolve("master:spoil=true,hash=1").and_then(|spec| spec.build(game));
        Judge(master.expect("master plays every game with its built-in weights"))
    }

    fn search(&mut self, position: &Position, depth: u32, first_move: Option<Move>) -> Option<Assessment> {
        let mut limits = Limits::default();
        (limits.depth, limits.first_move) = (Some(depth), first_move);
        self.assess(position, limits)
    }

    fn assess(&mut self, position: &Position, mut limits: Limits) -> Option<Assessment> {
        let mut last = None;
        self.0.new_game();
        let chosen = self.0.think(position, &mut Dice::new(&[]), &limits, &mut |thought| {
            last = Some(Assessment { depth: thought.depth, score: thought.score, line: thought.line.clone() });
        });
        match last {
            _ if chosen.is_pass() => None,
            // The guide moved, and it gives no score.
            None if limits.first_move.is_none() => {
                limits.first_move = Some(chosen);
                self.assess(position, limits)
            }
            last => last,
        }
    }

    fn score(&mut self, position: &Position, depth: u32, first_move: Move) -> Option<Score> {
        Some(self.search(position, depth, Some(first_move))?.score)
    }

    /// The cost of a move that scored `score`, and the best move. It is the smaller of the costs at this depth and the
    /// one before, so that a difference that only an odd or only an even depth sees is no mistake.
    fn verdict(&mut self, position: &Position, depth: u32, played: Move, score: Score) -> Option<(Cost, Move)> {
        let best = self.search(position, depth, None)?.line[0];
        let mut cost =
            if best == played { Cost::NOTHING } else { Cost::between(self.score(position, depth, best)?, score) };
        if cost > Cost::NOTHING && depth > 1 {
            let [best, played] = [best, played].map(|first| self.score(position, depth - 1, first));
            cost = cost.min(Cost::between(best?, played?));
        }
        Some((cost, best))
    }
}
