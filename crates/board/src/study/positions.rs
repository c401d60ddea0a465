//! Positions that are pasted, or set up piece by piece.

use std::collections::BTreeMap;

use axum::Json;
use halma_formats::{FileForm, MoveFile, MoveReading, ReadPosition, orient_digits};
use halma_rules::{Game, Position, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{Body, Reply, blocking};
use crate::line::{LineText, PlayedLine};
use crate::refusal::Refusal;
use crate::view::{Ending, View};

#[derive(Deserialize)]
pub(super) struct Pasted {
    line: LineText,
    /// The contents of a position file, in any form.
    text: String,
    ones_home: Option<String>,
}

pub(super) async fn read(body: Body<Pasted>) -> Reply<View> {
    let Json(Pasted { line, text, ones_home }) = body?;
    blocking(move || {
        let game = line.game()?;
        let (mut position, form) = game.read_position_file(text.trim_start_matches('\u{feff}'))?;
        if form == FileForm::Digits {
            let unknown = || Refusal::bad("A digit grid does not say where the homes are. Choose the home of 1.");
            position = orient_digits(&game, &position, Seat::O, Some(ones_home.ok_or_else(unknown)?.parse()?))?;
        }
        Ok(Json(View::of(&PlayedLine::new(game, position))))
    })
    .await
}

/// A list of moves in any spelling. Its tags, if it has any, take the place of the line's game and start.
/// Moves that do not fit the line's start are tried from the usual one.
pub(super) async fn read_moves(body: Body<Pasted>) -> Reply<Value> {
    let Json(Pasted { line, text, .. }) = body?;
    blocking(move || {
        let file = MoveFile::new(text.trim_start_matches('\u{feff}'));
        let play = |(game, start): (Game, Position)| {
            let replay = file.play(&game, start, MoveReading::default())?;
            replay.illegal.map_or(Ok((game, start, replay.moves)), |illegal| Err(Refusal::bad(illegal)))
        };
        let (game, start, moves) = match file.setting()? {
            Some(setting) => play(setting)?,
            None => {
                let PlayedLine { game, start, .. } = LineText { moves: String::new(), ..line }.replay()?;
                let from_usual_start = |refusal| play((game.clone(), game.start())).map_err(|_| refusal);
                play((game.clone(), start)).or_else(from_usual_start)?
            }
        };
        let players: Vec<_> = game.seats().map(|seat| file.tag(seat.name()).filter(|name| name != "?")).collect();
        let result = file.tag("Result").and_then(|text| Ending::of_verdict_text(&text, players.len()));
        let line = LineText { moves: game.moves_text(&moves), ..PlayedLine::new(game, start).text() }.replay()?;
        Ok(Json(json!({"line": line.text(), "players": players, "result": result})))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Arrangement {
    line: LineText,
    /// Seats by cell name, each as its place in the order of play.
    pieces: BTreeMap<String, usize>,
    mover: usize,
}

pub(super) async fn set_up(body: Body<Arrangement>) -> Reply<View> {
    let Json(Arrangement { line, pieces, mover }) = body?;
    let game = line.game()?;
    let lacks = |what: String| Refusal::bad(format!("{} has no {what}.", game.name()));
    let seat = |place: usize| game.seats().nth(place).ok_or_else(|| lacks(format!("seat {place}")));
    let piece = |(name, &place): (&String, &usize)| {
        Ok((game.board().cell_named(name).ok_or_else(|| lacks(format!("cell {name:?}")))?, seat(place)?))
    };
    let position = game.set_up(pieces.iter().map(piece).collect::<Result<Vec<_>, Refusal>>()?, seat(mover)?)?;
    Ok(Json(View::of(&PlayedLine::new(game, position))))
}
