//! A study's answer and its pictures.

use super::{Question, Study, first_moves, ladder, opening_lines, spoiling, straggler};
use crate::document::Figure;
use crate::lab::LabError;

/// A picture of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Every first move, ranked, with intervals.
    FirstMoves,
    /// The same moves on the board.
    FirstMoveBoards,
    /// The best opening lines on the board, with what fresh games made of them.
    Lines,
    /// The cost of a straggler, by the length of its wait.
    Straggler,
    /// A ladder's worth to its builder and to the opponent.
    Ladder,
    /// That ladder on the board.
    LadderBoard,
    /// How a spoiler's games end under each rule option.
    Spoiling,
}

impl View {
    pub(super) const ALL: [View; 7] = [
        View::FirstMoves,
        View::FirstMoveBoards,
        View::Lines,
        View::Straggler,
        View::Ladder,
        View::LadderBoard,
        View::Spoiling,
    ];

    /// Its study, the stem of its files, and its heading.
    pub(super) fn facts(self) -> (Question, &'static str, &'static str) {
        match self {
            View::FirstMoves => (Question::FirstMoves, "first-moves", "Which first moves are best?"),
            View::FirstMoveBoards => (Question::FirstMoves, "first-move-boards", "Every first move, best first"),
            View::Lines => (Question::FirstMoves, "opening-lines", "Which opening lines are best?"),
            View::Straggler => (Question::Straggler, "straggler", "What does a straggler cost?"),
            View::Ladder => (Question::Ladder, "ladder-worth", "How much is a ladder worth?"),
            View::LadderBoard => (Question::Ladder, "ladder-board", "The ladder that was tried"),
            View::Spoiling => (Question::Spoiling, "spoiler", "What does spoiling do?"),
        }
    }
}

impl Study {
    /// The answer, in a few sentences.
    pub fn answer(&self) -> String {
        match self.stored.question {
            Question::FirstMoves => format!("{} {}", first_moves::answer(self), opening_lines::answer(self)),
            Question::Straggler => straggler::answer(self),
            Question::Ladder => ladder::answer(self),
            Question::Spoiling => spoiling::answer(self),
        }
    }

    /// A picture, under its usual heading or another. It is an error if the view is of another question.
    pub fn figure(&self, view: View, heading: Option<&str>) -> Result<Figure, LabError> {
        let (question, stem, usual) = view.facts();
        if question != self.stored.question {
            let (wanted, found) = (question.name(), self.stored.question.name());
            return Err(LabError(format!("this picture needs a {wanted} study, not a {found} study")));
        }
        let heading = heading.map_or_else(|| format!("{usual} ({})", self.game), str::to_owned);
        let draw = match view {
            View::FirstMoves => first_moves::chart,
            View::FirstMoveBoards => first_moves::boards,
            View::Lines => opening_lines::boards,
            View::Straggler => straggler::chart,
            View::Ladder => ladder::chart,
            View::LadderBoard => ladder::board,
            View::Spoiling => spoiling::chart,
        };
        let name = format!("{stem}-{}", self.game.name().replace(':', "-"));
        Ok(Figure { name, svg: draw(self, heading.clone()), alt: heading, data: self.table() })
    }
}
