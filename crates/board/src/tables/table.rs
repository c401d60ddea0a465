//! What is kept of a table: its game, who sits where, and the chat.

use halma_players::PlayerSpec;
use serde::Serialize;

use super::secrets::Token;
use crate::limits;
use crate::line::Line;
use crate::refusal::Refusal;

pub(super) struct Table {
    pub(super) line: Line,
    pub(super) sitters: Vec<Sitter>,
    pub(super) chat: Vec<Remark>,
}

pub(super) enum Sitter {
    Open,
    Person {
        name: String,
        token_digest: [u8; 32],
    },
    /// With all of its settings, so that the game goes on whatever players a later server offers.
    Computer(PlayerSpec),
}

#[derive(Clone, Serialize)]
pub(super) struct Remark {
    pub(super) seat: usize,
    pub(super) text: String,
}

impl Sitter {
    pub(super) fn person(name: &str, token: &Token) -> Result<Sitter, Refusal> {
        token.check_length()?;
        Ok(Sitter::Person { name: one_line("A name", name, limits::NAME_CHARACTERS)?, token_digest: token.digest() })
    }
}

impl Table {
    pub(super) fn new(line: Line, sitters: Vec<Sitter>) -> Table {
        Table { line, sitters, chat: Vec::new() }
    }

    pub(super) fn seat_of(&self, token: &Token) -> Option<usize> {
        let digest = token.digest();
        self.sitters
            .iter()
            .position(|sitter| matches!(sitter, Sitter::Person { token_digest, .. } if *token_digest == digest))
    }

    pub(super) fn open_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.sitters.len()).filter(|&seat| matches!(self.sitters[seat], Sitter::Open))
    }

    /// The seat whose move the table is waiting for.
    pub(super) fn turn(&self) -> Result<usize, Refusal> {
        if self.open_seats().next().is_some() {
            Err(Refusal::bad("The game begins when every seat is taken."))
        } else if self.line.is_over() {
            Err(Refusal::bad("The game is over."))
        } else {
            Ok(self.line.position.mover().index())
        }
    }

    pub(super) fn computer_to_move(&self) -> Option<&PlayerSpec> {
        if let Sitter::Computer(spec) = &self.sitters[self.turn().ok()?] { Some(spec) } else { None }
    }

    pub(super) fn check_remark(&self, seat: usize, text: &str) -> Result<Remark, Refusal> {
        if self.chat.len() >= limits::CHAT_LINES {
            return Err(Refusal::too_many(format!("The chat has reached its limit of {} lines.", limits::CHAT_LINES)));
        }
        Ok(Remark { seat, text: one_line("A chat line", text, limits::CHAT_CHARACTERS)? })
    }
}

/// Markup is left as it is: the page only ever shows this as text.
fn one_line(what: &str, text: &str, most: usize) -> Result<String, Refusal> {
    let text = text.replace(char::is_control, " ");
    match text.trim() {
        text if (1..=most).contains(&text.chars().count()) => Ok(text.into()),
        _ => Err(Refusal::bad(format!("{what} has 1 to {most} characters."))),
    }
}
