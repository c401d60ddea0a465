//! What is kept of a table: its game, who sits where, and the chat.

use halma_players::PlayerSpec;
use serde::Serialize;
use unicode_width::UnicodeWidthChar;

use super::secrets::{Token, TokenDigest};
use crate::limits;
use crate::line::PlayedLine;
use crate::refusal::Refusal;
use crate::view::Ending;

pub(super) struct Table {
    pub(super) line: PlayedLine,
    pub(super) sitters: Vec<Sitter>,
    pub(super) chat: Vec<Remark>,
    /// How its people ended the game, if the rules did not.
    pub(super) verdict: Option<Ending>,
    /// The code of the table at which they play again.
    pub(super) rematch: Option<String>,
}

#[derive(Clone)]
pub(super) enum Sitter {
    Open,
    Person {
        name: String,
        token_digest: TokenDigest,
    },
    /// With all of its settings, so that the game goes on whatever players a later server offers.
    Computer(PlayerSpec),
}

#[derive(Clone, Serialize)]
pub(super) struct Remark {
    pub(super) seat: usize,
    pub(super) text: String,
    /// The sender's own name for it, by which a line that is sent again is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<String>,
    /// Who said it, if they have since left the seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
}

impl Sitter {
    pub(super) fn person(name: &str, token: &Token) -> Result<Sitter, Refusal> {
        token.check_length()?;
        Ok(Sitter::Person { name: one_line("A name", name, limits::NAME_CHARACTERS)?, token_digest: token.digest() })
    }

    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Sitter::Open => None,
            Sitter::Person { name, .. } => Some(name),
            Sitter::Computer(spec) => Some(spec.label()),
        }
    }

    pub(super) fn digest(&self) -> Option<TokenDigest> {
        if let Sitter::Person { token_digest, .. } = self { Some(*token_digest) } else { None }
    }
}

impl Table {
    pub(super) fn new(line: PlayedLine, sitters: Vec<Sitter>) -> Table {
        Table { line, sitters, chat: Vec::new(), verdict: None, rematch: None }
    }

    pub(super) fn seat_of(&self, digest: Option<TokenDigest>) -> Option<usize> {
        self.people().find(|&seat| self.sitters[seat].digest() == digest)
    }

    /// Their seats. The first is the host's.
    pub(super) fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.sitters.len()).filter(|&seat| self.sitters[seat].digest().is_some())
    }

    pub(super) fn is_over(&self) -> bool {
        self.verdict.is_some() || self.line.is_over()
    }

    pub(super) fn open_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.sitters.len()).filter(|&seat| matches!(self.sitters[seat], Sitter::Open))
    }

    /// The seat whose move the table is waiting for.
    pub(super) fn turn(&self) -> Result<usize, Refusal> {
        if self.open_seats().next().is_some() {
            Err(Refusal::bad("The game begins when every seat is taken."))
        } else if self.is_over() {
            Err(Refusal::bad("The game is over."))
        } else {
            Ok(self.line.position().mover().index())
        }
    }

    pub(super) fn computer_to_move(&self) -> Option<&PlayerSpec> {
        if let Sitter::Computer(spec) = &self.sitters[self.turn().ok()?] { Some(spec) } else { None }
    }

    pub(super) fn check_remark(&self, seat: usize, text: &str, id: Option<String>) -> Result<Remark, Refusal> {
        if self.chat.len() >= limits::CHAT_LINES {
            return Err(Refusal::too_many(format!("The chat has reached its limit of {} lines.", limits::CHAT_LINES)));
        }
        Ok(Remark { seat, text: one_line("A chat line", text, limits::CHAT_CHARACTERS)?, id, name: None })
    }
}

/// Markup is left as it is: the page only ever shows this as text.
fn one_line(what: &str, text: &str, most: usize) -> Result<String, Refusal> {
    let text = text.replace(char::is_control, " ");
    // These two have a width, but no ink.
    let is_blank = |letter: char| letter.is_whitespace() || ['\u{115f}', '\u{2800}'].contains(&letter);
    let is_visible = text.chars().any(|letter| !is_blank(letter) && letter.width() > Some(0));
    match text.trim() {
        text if is_visible && text.chars().count() <= most => Ok(text.into()),
        _ => Err(Refusal::bad(format!("{what} has 1 to {most} characters that can be seen."))),
    }
}
