//! One game as it was written down, and the referee's verdict on it.

use halma_formats::{MoveFile, Replay};
use halma_rules::{Game, Position, Seat};
use itertools::Itertools;

use super::Reading;
use crate::referee::{judge, stopped_early};
use crate::{GameResult, StoredGame};

/// The longest name, in characters, and the longest game.
const MAX_NAME: usize = 200;
const MAX_PLIES: usize = 60_000;

/// A game that nobody has checked.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// Its file, and where in that it stands.
    pub place: String,
    /// What its owner calls it. It may be empty.
    pub id: String,
    /// In seat order, each name and whether it is taken for a computer's.
    pub players: Vec<(String, bool)>,
    /// Its rules and start, if it says so itself.
    pub setting: Option<(Game, Position)>,
    /// The moves, in any known spelling.
    pub moves: String,
    /// What the record says of its result.
    pub result: Stated,
}

/// What a record says of a game's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stated {
    /// Nothing that names a winner.
    #[default]
    Nothing,
    /// This seat won.
    Won(Seat),
    /// This seat lost.
    Lost(Seat),
    /// Nobody won.
    Drawn,
}

/// A record that is not taken.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// Where it stands.
    pub source: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Stated {
    /// Reads a result. `win` and `loss` are those of the seat `own`.
    pub(super) fn read(text: &str, names: &[&str], own: Option<Seat>) -> Result<Stated, String> {
        let word = text.trim().to_lowercase();
        let is_called =
            |seat: Seat, called: &str| called == seat.to_string() || called.eq_ignore_ascii_case(seat.name());
        let seats = || Seat::ALL.into_iter().zip(names);
        let by_name = seats().filter(|(_, name)| name.trim().to_lowercase() == word).map(|(seat, _)| seat);
        // An exported game says "After 9 plies o wins."
        let subject = word.split_once(" wins").and_then(|(before, _)| before.rsplit(' ').next()).unwrap_or(&word);
        let by_seat = seats().map(|(seat, _)| seat).filter(|&seat| is_called(seat, subject));
        let whose = || {
            own.ok_or(format!("the result {text:?} does not say whose it is; give the roles player, opponent and side"))
        };
        Ok(match &*word {
            "" => Stated::Nothing,
            "win" | "won" | "wins" | "victory" => Stated::Won(whose()?),
            "loss" | "lost" | "lose" | "defeat" => Stated::Lost(whose()?),
            "draw" | "drawn" | "tie" | "1/2-1/2" | "½-½" => Stated::Drawn,
            "1-0" => Stated::Won(Seat::O),
            "0-1" => Stated::Won(Seat::X),
            _ => match by_name.chain(by_seat).unique().at_most_one() {
                Ok(winner) => winner.map_or(Stated::Nothing, Stated::Won),
                Err(_) => return Err(format!("the result {text:?} could mean more than one seat")),
            },
        })
    }

    fn winner(self, game: &Game) -> Option<Seat> {
        match self {
            Stated::Won(seat) => Some(seat),
            Stated::Lost(seat) => game.winner_by_forfeit(seat),
            Stated::Nothing | Stated::Drawn => None,
        }
    }

    fn allows(self, game: &Game, winner: Option<Seat>) -> bool {
        match self {
            Stated::Nothing => true,
            Stated::Won(seat) => winner.is_some_and(|winner| game.are_allied(winner, seat)),
            Stated::Lost(seat) => winner.is_some_and(|winner| !game.are_allied(winner, seat)),
            Stated::Drawn => winner.is_none(),
        }
    }
}

impl Submission {
    pub(super) fn source(&self) -> String {
        let id = if self.id.is_empty() { String::new() } else { format!(" (id {})", self.id) };
        format!("{}{id}", self.place).replace(char::is_control, " ")
    }

    pub(super) fn rejected(&self, cause: impl ToString) -> Rejection {
        Rejection { source: self.source(), cause: cause.to_string() }
    }

    pub(super) fn referee(&self, reading: &Reading) -> Result<StoredGame, Rejection> {
        self.checked(reading).map_err(|cause| self.rejected(cause))
    }

    fn checked(&self, reading @ Reading { game, .. }: &Reading) -> Result<StoredGame, String> {
        let start = match &self.setting {
            Some((own, start)) if own.to_string() == game.to_string() && own.seats().len() == game.seats().len() => {
                *start
            }
            Some((own, _)) => return Err(format!("it is a game of {own}, not of {game}")),
            None => game.start(),
        };
        let Replay { moves, end, .. } = self.replay(reading, start)?;
        let judged = judge(game, (start, &moves, &end), 0, self.labels()?, None);
        let result: GameResult = match game.result(&end) {
            Some(_) if self.result.allows(game, judged.winner) => judged,
            Some(end) => return Err(format!("its result contradicts its moves, by which {end}")),
            None => stopped_early(game, start, &moves, judged, self.result.winner(game)),
        };
        Ok(StoredGame { result, start: game.position_text(&start), moves: game.moves_text(&moves), trial: None })
    }

    fn replay(&self, Reading { game, moves, pattern }: &Reading, start: Position) -> Result<Replay, String> {
        let picked = pattern.as_ref().map(|pattern| pattern.pick(&self.moves));
        let text = picked.as_deref().unwrap_or(&self.moves).trim_end();
        if picked.is_some() && text.is_empty() && !self.moves.trim().is_empty() {
            return Err("--pattern matches nothing in it".into());
        }
        let play = |text| {
            let replay = MoveFile::new(text).play(game, start, *moves).map_err(|cause| cause.to_string())?;
            replay.illegal.as_ref().map(ToString::to_string).map_or(Ok(replay), Err)
        };
        let explained = |cause: String| {
            let cause = if text.contains('\n') { &cause } else { cause.trim_start_matches("line 1: ") };
            let (earlier, last) = text.rsplit_once([' ', ',', '\n']).unwrap_or_default();
            match play(earlier) {
                Ok(Replay { moves, end, .. }) if !moves.is_empty() && is_cut_short(game, &end, last) => {
                    format!("its last move, {last}, is cut short")
                }
                _ => cause.into(),
            }
        };
        let replay = play(text).map_err(explained)?;
        if replay.moves.len() > MAX_PLIES {
            Err(format!("it has more plies than the limit of {MAX_PLIES}"))
        } else {
            Ok(replay)
        }
    }

    fn labels(&self) -> Result<Vec<String>, String> {
        let label = |(seat, (name, _)): (Seat, &(String, bool))| match name.chars().count() {
            0 => Err(format!("it names no player for the seat {seat}")),
            1..=MAX_NAME => Ok(name.clone()),
            _ => Err(format!("a name is longer than the limit of {MAX_NAME} characters")),
        };
        Seat::ALL.into_iter().zip(&self.players).map(label).collect()
    }

    /// Seats a player. A run joins its names with `|` and keeps a game on one line, so those letters are replaced.
    pub fn seat(&mut self, name: &str, is_computer: bool) {
        self.players.push((name.replace('|', "¦").replace(char::is_control, " ").trim().into(), is_computer));
    }
}

/// Whether a word is how some legal move begins.
fn is_cut_short(game: &Game, position: &Position, word: &str) -> bool {
    let mut moves = halma_rules::MoveList::new();
    game.list_moves(position, &mut moves);
    let word = word.trim_start_matches(['"', '[']).to_lowercase();
    let spellings = moves.iter().flat_map(|chosen| [game.move_text(chosen), game.route_text(position, chosen)]);
    spellings.into_iter().any(|text| text.to_lowercase().starts_with(&word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Termination;

    #[test]
    fn the_moves_decide_a_finished_game_and_the_result_an_unfinished_one() {
        let reading = Reading::new(Game::with_flags("grid:4:8:1", "").unwrap());
        let ending = |moves: &str, result| {
            let result = Stated::read(result, &["ann", "bob"], Some(Seat::X))?;
            let players = vec![("ann".into(), false), ("bob".into(), false)];
            let submission = Submission { players, moves: moves.into(), result, ..Submission::default() };
            submission.checked(&reading).map(|game| (game.result.termination, game.result.winner.or(game.result.ahead)))
        };
        let whole = "a1-b2 d4-d3 b2-c3 d3-d2 c3-d4";
        for result in ["", "LOSS", "Ann", "o", "1-0", "After 5 plies o wins.", "finished"] {
            assert_eq!(ending(whole, result), Ok((Termination::Win, Some(Seat::O))), "{result}");
        }
        for result in ["win", "bob", "draw"] {
            assert!(ending(whole, result).unwrap_err().contains("contradicts"), "{result}");
        }
        assert_eq!(ending("a1-b2 d4-d3", "win"), Ok((Termination::Resigned, Some(Seat::X))));
        assert_eq!(ending("a1-a2 d4-c3 a2-b3", "timeout"), Ok((Termination::Abandoned, Some(Seat::X))));
        assert_eq!(ending("a1-b2 d4-d", "").unwrap_err(), "its last move, d4-d, is cut short");
        assert!(ending("a1-b2 b2-c3 d4-d3", "").unwrap_err().starts_with("ply 2, b2-c3, is illegal"));
    }
}
