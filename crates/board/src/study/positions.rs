//! Positions that are pasted, or set up piece by piece.

use std::collections::BTreeMap;

use axum::Json;
use halma_formats::{FileForm, MoveFile, MoveReading, ReadPosition, orient_digits};
use halma_rules::Seat;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{Body, Reply, blocking};
use crate::line::{LineText, PlayedLine};
use crate::refusal::Refusal;
use crate::view::View;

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
pub(super) async fn read_moves(body: Body<Pasted>) -> Reply<Value> {
    let Json(Pasted { line, text, .. }) = body?;
    blocking(move || {
        let file = MoveFile::new(text.trim_start_matches('\u{feff}'));
        let untagged = || LineText { moves: String::new(), ..line }.replay().map(|line| (line.game, line.start));
        let (game, start) = file.setting()?.map_or_else(untagged, Ok)?;
        let replay = file.play(&game, start, MoveReading::default())?;
        if let Some(illegal) = replay.illegal {
            return Err(Refusal::bad(illegal));
        }
        let players: Vec<_> = game.seats().map(|seat| file.tag(seat.name())).collect();
        let line =
            LineText { moves: game.moves_text(&replay.moves), ..PlayedLine::new(game, start).text() }.replay()?;
        Ok(Json(json!({"line": line.text(), "players": players})))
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
