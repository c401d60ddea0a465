//! A page of puzzles, with hidden answers.

use halma_analysis::card::row;
use halma_analysis::cell_table;
use halma_analysis::puzzles::{Puzzle, SOLVERS, TRIES};
use halma_charts::Diagram;
use halma_document::{Block, Document, Section, phrase};
use halma_rules::Game;

/// The puzzles in their order.
pub fn puzzle_page(game: &Game, puzzles: &[Puzzle]) -> Document {
    let introduction = format!(
        "In each position, one move alone gains most {}s toward the goal. Find it. The hardest come first: each was \
         tried {TRIES} times by each of the computer players {}.",
        row(game),
        phrase::list(SOLVERS.map(|name| format!("`{name}`"))),
    );
    let sections = (1..).zip(puzzles).map(|(number, puzzle)| section(game, number, puzzle)).collect();
    Document { is_brief: true, ..Document::new("Find the best jump", vec![Block::paragraph(introduction)], sections) }
}

fn section(game: &Game, number: usize, puzzle @ Puzzle { position, route, .. }: &Puzzle) -> Section {
    let id = format!("puzzle-{number}");
    let task = format!("{} to move: which move gains most?", position.mover());
    let diagram = Diagram::new(game, position).with_goals(game);
    let chain = game.board().path_text(route);
    let tries = (TRIES * SOLVERS.len()) as u64;
    let answer = format!(
        "`{chain}` gains {}, and the next best move gains {}. Weak players miss it in {} of their tries{}.",
        phrase::count(puzzle.gain, row(game)),
        puzzle.next_gain,
        phrase::percent(halma_stats::proportion((puzzle.difficulty * tries as f64).round() as u64, tries)),
        if puzzle.was_missed { ", and it was missed in the game" } else { "" },
    );
    let solved = diagram.clone().heading(&chain).chain(route).to_svg();
    let hidden = vec![
        Block::paragraph(answer),
        Block::figure(&format!("{id}-answer"), chain, solved, cell_table(game, position, route)),
    ];
    let picture = Block::figure(&id, &task, diagram.heading(&task).to_svg(), cell_table(game, position, &[]));
    Section::new(&id, &format!("Puzzle {number}"), vec![picture, Block::Hidden("Show the answer".into(), hidden)])
}
