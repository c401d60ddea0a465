//! The card itself, and how to read each of its lines. The points are those of the player `card`.

use halma_analysis::card::{advice, cell, counted, row};
use halma_claims::conditions::unsuitable;
use halma_document::{Block, Span, Table, Text};
use halma_experiments::ExperimentError;
use halma_players::{Habit, Kind, MOST_OPEN};
use halma_rules::{Game, Shape};

use super::Draft;

pub(super) fn card(Draft { game, conditions, .. }: &Draft) -> Result<Block, ExperimentError> {
    let Kind::Habits(card) = conditions.roster.resolve("card")?.kind().clone() else {
        return Err(unsuitable("the guides describe the player card, which must be of the kind habits"));
    };
    let table = |title: String, looks_ahead: bool| {
        let mut table = Table::new([title, "Points".into()]);
        for (habit, weight) in card.weights.in_use().filter(|(habit, _)| habit.looks_ahead() == looks_ahead) {
            let line = Text::led_by(Span::Strong(format!("{}:", advice(habit))), &counted(habit, game));
            table.push([line, format!("{weight:+}").replace('-', "−").into()]);
        }
        Block::Table(table)
    };
    let (row, cell) = (row(game), cell(game));
    Ok(Block::Card(vec![
        Block::paragraph(
            "Score the moves that go forward, or sideways toward the centre. Play the one with most points.",
        ),
        table("For every such move".into(), false),
        table(format!("Then, for your {} best", card.look), true),
        Block::paragraph(format!(
            "With {MOST_OPEN} goal {cell}s or fewer left to fill, give one to each piece outside, and count the steps \
             that a move saves in place of {row}s. Be out of your home before your opponent has filled half of it."
        )),
    ]))
}

/// What a reader must know to apply a habit.
pub(super) fn explanation(habit: Habit, game: &Game) -> String {
    let is_star = game.board().shape() == Shape::Star;
    let words = match habit {
        Habit::Gain if is_star => {
            "A step forward gains one row, and each jump forward gains two. A chain may turn, and may cross pieces of either side, so trace every chain to its end."
        }
        Habit::Gain => {
            "Progress is counted in the diagonals that lie across your way. A straight step forward gains one, a slanting step two, and a jump twice as many. A chain may turn, and may cross pieces of either side, so trace every chain to its end."
        }
        Habit::Last => {
            "The game ends when your last piece arrives. Once the others have gone it has nothing to jump over, so move it while it does."
        }
        Habit::Centre if is_star => {
            "The centre line runs from the tip of your home to the tip of your goal. A step forward goes one line toward it or away from it, and a step sideways goes two."
        }
        Habit::Centre => {
            "The centre line runs from your corner to the opposite one. A straight step goes one line toward it or away from it, and a slanting step along it goes none."
        }
        Habit::Reply => {
            "Your pieces are your opponent's hurdles too. Before you move, look for the longest chain that the move leaves to your opponent."
        }
        _ => "Between moves of about the same worth, choose the one after which you have the longest chain yourself.",
    };
    words.into()
}
