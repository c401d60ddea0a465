//! The studies as sections of the report.

use itertools::Itertools;

use super::{Question, Study, View};
use crate::document::{Block, Section, Span, Text};
use crate::lab::{Games, Lab, LabError, built_in};

/// A `master` this small keeps the report quick.
const PLAYERS: [&str; 2] = ["hard", "master:nodes=32,name=master"];
const BOARDS: [(&str, &str); 2] = [("halma", "Halma."), ("star2", "The star.")];

/// A section's id, title and method, and the games of each player for each treatment on each board.
fn plan(question: Question) -> (&'static str, &'static str, &'static str, [[u64; 2]; 2]) {
    match question {
        Question::FirstMoves => (
            "first-moves",
            "Which first moves are best?",
            "Each first move is forced, and a player plays on against itself. The loser then finishes alone, so that \
             each game gives a lead: how many moves sooner the first mover got home. Intervals are at 95%, and \
             corrected for the number of moves compared.",
            [[150, 60], [500, 200]],
        ),
        Question::Straggler => (
            "straggler",
            "What does a straggler cost?",
            "One side keeps its innermost piece at home for a number of turns, and the same seeds are played without \
             the wait. The cost is the lead, in moves, that it loses at the finish. Intervals are at 95%.",
            [[120, 48], [250, 100]],
        ),
        Question::Ladder => (
            "ladder-worth",
            "How much is a ladder worth?",
            "One side gets a ladder as a gift, or spends its first moves on building it. It is then free to move the \
             rungs, or must keep them until its other pieces have come. The same seeds are played with no ladder. \
             Intervals are at 95%.",
            [[250, 100], [500, 200]],
        ),
        Question::Spoiling => (
            "spoiler",
            "What does spoiling do under each rule option?",
            "One side never moves its innermost piece, which stands in the other side's goal. Each rule option is \
             tried on the same seeds. Intervals are at 95%.",
            [[24, 16], [40, 24]],
        ),
    }
}

/// The report's sections on first moves, stragglers, ladders and spoiling, in that order.
///
/// They play `scale` times as many games as usual.
pub fn sections(lab: &Lab, scale: f64) -> Result<Vec<Section>, LabError> {
    Question::ALL.into_iter().map(|question| section(lab, scale, question)).collect()
}

fn section(lab: &Lab, scale: f64, question: Question) -> Result<Section, LabError> {
    let (id, title, method, sizes) = plan(question);
    let mut blocks = vec![Block::paragraph(method)];
    for ((board, name), sizes) in BOARDS.into_iter().zip(sizes) {
        let game = built_in(board, "");
        let sizes = sizes.map(|games| lab.games.unwrap_or(Games::scaled(games, scale).0));
        let players = PLAYERS.into_iter().zip(sizes).map(|(text, games)| Ok((lab.roster.resolve(text)?, games)));
        let study = Study::play(question, &game, &players.collect::<Result<Vec<_>, LabError>>()?, lab.seed, || ())?;
        blocks.push(Block::Paragraph(Text::led_by(Span::Strong(name.into()), &study.answer())));
        for view in View::ALL.into_iter().filter(|view| view.facts().0 == question) {
            blocks.push(Block::Figure(study.figure(view, None)?));
        }
        blocks.push(Block::Command(format!(
            "halma-tournament study {kind} --game {board} --player {} --games {}{} --out runs/{kind}-{board}.json",
            PLAYERS.join(" --player "),
            sizes.iter().format(","),
            lab.options(),
            kind = question.name(),
        )));
    }
    Ok(Section::new(id, title, blocks))
}
