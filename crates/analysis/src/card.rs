//! The card's words for each habit, which the guides, the reviews and the board share.

use halma_players::Habit;
use halma_rules::{Game, Shape};

/// What a reader calls one of the rows that a move gains: on a grid they are diagonals.
pub fn row(game: &Game) -> &'static str {
    if game.board().shape() == Shape::Star { "row" } else { "diagonal" }
}

/// What a reader calls a cell.
pub fn cell(game: &Game) -> &'static str {
    if game.board().shape() == Shape::Star { "hole" } else { "square" }
}

/// The habit as a piece of advice, without a full stop.
pub fn advice(habit: Habit) -> &'static str {
    match habit {
        Habit::Gain => "Take the longest jump",
        Habit::Last => "Bring up your last piece",
        Habit::Centre => "Head for the centre line",
        Habit::Reply => "Give away no long chain",
        Habit::Setup => "Set up your next move",
        Habit::Behind => "Move the pieces at the back",
        Habit::Jump => "Prefer any jump to a step",
        Habit::Home => "Prefer a move that leaves your home",
        Habit::Goal => "Prefer a move that enters the goal",
    }
}

/// What the habit gives its points for.
pub fn counted(habit: Habit, game: &Game) -> String {
    let row = row(game);
    match habit {
        Habit::Gain => format!("for each {row} that the move gains"),
        Habit::Last => "if it takes a rearmost piece forward".into(),
        Habit::Centre => "for each line nearer to the centre, and the reverse, unless it ends in the goal".into(),
        Habit::Reply => format!("for each {row} that your opponent's best move would then gain"),
        Habit::Setup => format!("for each {row} that your own best move would then gain"),
        Habit::Behind => format!("for each {row} that the piece stands behind the middle of your army"),
        Habit::Jump => "if it is a jump".into(),
        Habit::Home => "if it takes a piece out of your home".into(),
        Habit::Goal => "if it brings a piece into your goal".into(),
    }
}
