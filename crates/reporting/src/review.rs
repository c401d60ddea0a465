//! The report's reviewed games.

use halma_arena::Settings;
use halma_experiments::ExperimentError;

use halma_analysis::review::{PlayedGame, Review, USUAL_DEPTH};
use halma_claims::conditions::{Conditions, Games, built_in};
use halma_document::{Block, Section};

const PLAYERS: [&str; 2] = ["hard", "medium"];
const GAMES: Games = Games(2);

/// The first game of a seeded match on each board: its chart, its largest mistake and its replay.
pub(crate) fn section(conditions: &Conditions) -> Result<Section, ExperimentError> {
    let conditions = &mut conditions.clone();
    conditions.games = None;
    let opening = Block::paragraph(
        "Where does a game turn? On each board, `master` reviews the first game of a match between `hard` and \
         `medium`. One game is an example, and says nothing general about either player.",
    );
    let boards = [("halma", "Halma"), ("star2", "Chinese Checkers")];
    let sections =
        boards.into_iter().map(|(name, title)| reviewed(name, title, conditions)).collect::<Result<_, _>>()?;
    Ok(Section::new("review", "One game, reviewed", vec![opening]).with_sections(sections))
}

fn reviewed(name: &str, title: &str, conditions: &Conditions) -> Result<Section, ExperimentError> {
    let game = built_in(name, "");
    let mut first = None;
    conditions.watch(&game, &PLAYERS, GAMES, |record| {
        if record.result.number == 0 {
            first = Some(record.clone());
        }
    })?;
    let played = PlayedGame::recorded(
        &game,
        first.expect("a match has a first game"),
        Some(&Settings::new(GAMES.0, conditions.seed)),
    );
    let (review, id) = (Review::new(&played, USUAL_DEPTH), format!("review-{name}"));

    let mut figures = vec![review.figure(&id, "", 5)];
    for largest in review.mistakes(1) {
        figures.push(review.mistake_figure(
            &format!("{id}-mistake"),
            &format!("The largest mistake was at ply {}", largest.ply),
            largest,
        ));
    }
    figures.push(played.replay(&format!("{id}-replay"), "", 0.6));
    let commands = [
        conditions.command(&game, &PLAYERS, GAMES, &id),
        Block::Command(format!("halma-plot review {id} 0 --out {id}.svg")),
        Block::Command(format!("halma-plot replay {id} 0 --out {id}-replay.svg")),
    ];
    Ok(Section::new(&id, title, figures.into_iter().map(Block::Figure).chain(commands).collect()))
}
