//! The tags of an exported game, which say what it is a game of. They are written as in chess's PGN.

use crate::{FileError, MoveFile};
use halma_rules::{Game, Move, Position};

const VERSION: &str = "1";

/// The tags that let moves from this start be read back with no options, one on each line.
pub fn tags(game: &Game, start: &Position) -> String {
    let tags = [
        ("Version", VERSION.into()),
        ("Game", game.name().into()),
        ("Rules", game.rules().to_string()),
        ("Solo", if game.seats().len() == 1 { "true" } else { "" }.into()),
        ("Position", if *start == game.start() { String::new() } else { game.position_text(start) }),
    ];
    tags.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| tag(name, value)).collect()
}

/// A whole game: those tags, the players in seat order, the result, and a numbered line for each round of moves.
pub fn tagged_text(game: &Game, start: &Position, moves: &[Move], players: &[String], result: &str) -> String {
    let players: String = game.seats().zip(players).map(|(seat, name)| tag(seat.name(), name)).collect();
    let routes: Vec<_> =
        game.turns(*start, moves).map(|(position, chosen)| game.route_text(&position, chosen)).collect();
    let rounds =
        (1..).zip(routes.chunks(game.seats().len())).map(|(number, round)| format!("{number}. {}\n", round.join(" ")));
    format!("{}{players}{}\n{}", tags(game, start), tag("Result", result), rounds.collect::<String>())
}

fn tag(name: &str, value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{}\"]\n", escaped.replace(char::is_control, " "))
}

/// A backslash before anything but a backslash or a quotation mark stands for itself.
fn unescaped(value: &str) -> String {
    let pieces: Vec<_> = value.split("\\\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}

impl MoveFile<'_> {
    /// The value of a tag. It may stand in a comment.
    pub fn tag(self, name: &str) -> Option<String> {
        self.0.split(['\n', '\r']).find_map(|line| {
            let (found, rest) =
                line.trim_start_matches(['#', '>', ' ', '\t', '\u{feff}']).strip_prefix('[')?.split_once('"')?;
            let (value, _) = rest.rsplit_once('"')?;
            found.trim().eq_ignore_ascii_case(name).then(|| unescaped(value))
        })
    }

    /// The game and the start that its tags name, if they name any. Another program's tag `Game` may mean something else.
    pub fn setting(self) -> Result<Option<(Game, Position)>, FileError> {
        let version = self.tag("Version");
        let Some(name) = self.tag("Game").filter(|name| version.is_some() || Game::with_flags(name, "").is_ok()) else {
            return Ok(None);
        };
        if let Some(other) = version.filter(|version| version != VERSION) {
            return Err(FileError::anywhere(format!(
                "its tags are of version {other}, and this program reads {VERSION}"
            )));
        }
        let refusal = |cause: &dyn std::fmt::Display| FileError::anywhere(format!("its tags: {cause}"));
        let game = Game::with_flags(&name, &self.tag("Rules").unwrap_or_default()).map_err(|cause| refusal(&cause))?;
        let game =
            if self.tag("Solo").is_some_and(|solo| solo.eq_ignore_ascii_case("true")) { game.solo() } else { game };
        let start = self
            .tag("Position")
            .map_or(Ok(game.start()), |text| game.parse_position(&text))
            .map_err(|cause| refusal(&cause))?;
        Ok(Some((game, start)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_escaped_as_in_pgn_and_read_back() {
        assert_eq!(tag("Oh", r#"a\"b"#), "[Oh \"a\\\\\\\"b\"]\n");
        let game = Game::with_flags("halma8", "").unwrap();
        let moves = [game.parse_move(&game.start(), "d1-e1").unwrap()];
        for name in [r"ends in \", r#"a"] d1-d2 ["b"#, r#"\\"\"#] {
            let text = tagged_text(&game, &game.start(), &moves, &[name.into(), "x".into()], "*");
            let file = MoveFile::new(&text);
            assert_eq!(file.tag(halma_rules::Seat::O.name()).as_deref(), Some(name));
            assert_eq!(file.play(&game, game.start(), Default::default()).unwrap().moves, moves);
        }
    }
}
