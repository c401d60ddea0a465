//! How UGI and CCP spell positions and moves.

use anyhow::{Context, Result, bail};
use halma_formats::{MoveFile, ReadPosition};
use halma_rules::{Game, GameState, Move, Position};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Ugi,
    Ccp,
}

impl Dialect {
    /// The words after `position`.
    pub(crate) fn read_position(self, game: &Game, words: &[&str]) -> Result<GameState> {
        let (start, moves) = split_at_word(words, "moves");
        let start = match start {
            ["startpos"] => game.start(),
            ["fen", text @ ..] => game.parse_position(&text.join(" "))?,
            ["cells", text @ ..] if self == Dialect::Ccp => {
                let ply =
                    split_at_word(text, "ply").1.first().map_or(Ok(0), |ply| ply.parse::<u16>()).context("ply")?;
                game.read_position_file(&text.join(" "))?.0.at_ply(ply.into())
            }
            _ if self == Dialect::Ccp => bail!("write position startpos, or position cells TEXT player N ply N"),
            _ => bail!("write position startpos or position fen TEXT, and then moves if there are any"),
        };
        let mut state = GameState::new(game, start);
        for (number, text) in (1..).zip(moves) {
            let chosen = match self {
                Dialect::Ugi => game.parse_move(state.position(), text),
                Dialect::Ccp => MoveFile::new(text).one_move(game, state.position()),
            };
            state.play(game, chosen.with_context(|| format!("move {number}"))?);
        }
        Ok(state)
    }

    /// Moves that follow each other from a position.
    pub(crate) fn line(self, game: &Game, position: &Position, moves: &[Move]) -> String {
        match self {
            Dialect::Ugi => game.moves_text(moves),
            Dialect::Ccp => {
                game.turns(*position, moves).map(|(position, chosen)| game.holes_text(&position, chosen)).join(" ")
            }
        }
    }

    /// What follows `bestmove` if there is none.
    pub(crate) fn no_move(self) -> &'static str {
        if self == Dialect::Ugi { "none" } else { "0000" }
    }
}

/// The words before a keyword, and those after it if it is there.
pub(crate) fn split_at_word<'a, 'b>(words: &'a [&'b str], keyword: &str) -> (&'a [&'b str], &'a [&'b str]) {
    words.iter().position(|&word| word == keyword).map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}
