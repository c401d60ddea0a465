//! One row of `games.csv`.

use halma_rules::{Draw, Game, GameState, Move, Position, Seat};
use itertools::Itertools;

use crate::referee::{judge, stopped_early};
use crate::tally::Identity;
use crate::{Forfeit, GameRecord, GameResult, ReplayError, Termination, Tournament, Trial};

/// The columns, in the order in which they are written.
#[rustfmt::skip]
pub(crate) const COLUMNS: [&str; 15] = [
    "game", "players", "start", "winner", "ending", "plies", "moves", "forfeit_seat", "forfeit_cause",
    "moves_needed", "interrupted", "waived", "overruled",
    "draw_cause",
    "ahead",
];
const USUAL_COLUMNS: usize = 9;
const DRAW_COLUMN: usize = 13;
const AHEAD_COLUMN: usize = 14;
pub(crate) const REQUIRED_COLUMNS: usize = 7;

/// Which of the later columns a file has. A run gets only those that it needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    has_trials: bool,
    has_draws: bool,
    is_imported: bool,
}

impl Layout {
    pub(crate) fn of(tournament: &Tournament) -> Layout {
        Layout {
            has_trials: tournament.settings().intervention.is_some(),
            has_draws: tournament.game().rules().allow_draws(),
            is_imported: false,
        }
    }

    pub(crate) fn of_import(game: &Game) -> Layout {
        Layout { has_trials: false, has_draws: game.rules().allow_draws(), is_imported: true }
    }

    pub(crate) fn all() -> impl Iterator<Item = Layout> {
        [false, true].into_iter().cartesian_product([false, true]).map(|(has_trials, has_draws)| Layout {
            has_trials,
            has_draws,
            is_imported: false,
        })
    }

    /// The places of its columns in [`COLUMNS`].
    pub(crate) fn columns(self) -> impl Iterator<Item = usize> {
        let is_there = move |&column: &usize| match column {
            ..USUAL_COLUMNS => true,
            DRAW_COLUMN => self.has_draws,
            AHEAD_COLUMN => self.is_imported,
            _ => self.has_trials,
        };
        (0..COLUMNS.len()).filter(is_there)
    }

    pub(crate) fn header(self) -> String {
        self.columns().map(|column| COLUMNS[column]).chain(self.is_imported.then_some("source")).join(",") + "\n"
    }
}

/// What a spreadsheet would run as a formula, and the apostrophe that stops it.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

pub(crate) fn as_text(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.into() }
}

/// A game as it is stored: its start and moves are still text, so reading it needs no rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredGame {
    /// How it went.
    pub result: GameResult,
    /// The position before the first move.
    pub start: String,
    /// The moves, separated by spaces.
    pub moves: String,
    /// What the referee noted, under an [`Intervention`](crate::Intervention).
    pub trial: Option<Trial>,
}

impl StoredGame {
    /// Checks every move, and that the stored result is the one they lead to.
    pub fn to_record(&self, game: &Game) -> Result<GameRecord, ReplayError> {
        let start = game.parse_position(&self.start)?;
        let (moves, position) = replay(game, start, self.moves.split_whitespace())?;
        let mismatch = |cause| Err(ReplayError::Mismatch(cause));
        let GameResult { number, players, forfeit, .. } = self.result.clone();
        if players.len() != game.seats().len() {
            return mismatch(format!("it names {} players for {} seats", players.len(), game.seats().len()));
        }
        // An engine's fault leaves no trace in the moves, but it can only be that of the seat to move.
        let fault = forfeit.filter(|_| !game.is_over(&position)).map(|forfeit| forfeit.cause);
        let summary = |result: &GameResult| {
            let winner = result.winner.map_or("no winner".into(), |seat| format!("winner {seat}"));
            let cause =
                result.draw.filter(|_| self.result.draw.is_some()).map_or(String::new(), |cause| format!(" ({cause})"));
            format!("{}{cause} after {} plies with {winner}", result.termination.name(), result.plies)
        };
        let mut judged = judge(game, (start, &moves, &position), number, players, fault);
        if matches!(self.result.termination, Termination::Resigned | Termination::Abandoned) && !game.is_over(&position)
        {
            judged = stopped_early(game, start, &moves, judged, self.result.winner);
        }
        let (stored, replayed) = (summary(&self.result), summary(&judged));
        if stored != replayed {
            return mismatch(format!("it is stored as {stored}, but replays as {replayed}"));
        }
        if let (Some(stored), Some(judged)) = (&self.result.forfeit, &judged.forfeit)
            && stored.seat != judged.seat
        {
            return mismatch(format!(
                "it is stored as forfeited by {}, but only {} can have",
                stored.seat, judged.seat
            ));
        }
        let result = GameResult {
            has_teams: judged.has_teams,
            first_full: judged.first_full,
            ahead: judged.ahead,
            ..self.result.clone()
        };
        Ok(GameRecord { result, start, moves, trial: self.trial.clone() })
    }

    /// Works out what a row leaves unsaid: what the game has in common with others, and whom it counts for if blocked.
    pub(crate) fn place_in(&mut self, tournament: &Tournament) {
        let given = &tournament.opening(tournament.round_of(self.result.number)).moves;
        self.identify(tournament.is_paired(), given.len());
        self.settle_block(tournament.game());
    }

    pub(crate) fn identify(&mut self, is_paired: bool, given_plies: usize) {
        let given = self.moves.split_ascii_whitespace().take(given_plies).collect_vec();
        let middle =
            self.moves.match_indices(' ').nth(self.result.plies as usize / 2).map_or(self.moves.len(), |(at, _)| at);
        let parts = [&self.moves[..middle], &self.moves].map(|moves| (&self.start, moves));
        self.result.identity = Identity::of(&self.result, is_paired, (&self.start, given), parts);
    }

    /// Works out whom a game counts for, and says whether that is known, as it is unless the moves are not of this game.
    pub(crate) fn settle_block(&mut self, game: &Game) -> bool {
        self.result.has_teams = game.rules().teams;
        let is_open = |result: &GameResult| result.termination == Termination::Blocked && result.first_full.is_none();
        if is_open(&self.result) {
            self.result.first_full = self.to_record(game).ok().and_then(|record| record.result.first_full);
        }
        !is_open(&self.result)
    }

    /// A game as it would be stored.
    pub fn of_record(game: &Game, GameRecord { result, start, moves, trial }: GameRecord) -> StoredGame {
        StoredGame { result, start: game.position_text(&start), moves: game.moves_text(&moves), trial }
    }

    /// A short text that changes with its start, its moves or its trial, and is the same in every release.
    pub fn digest(&self) -> String {
        let needed = self.trial.iter().flat_map(|trial| &trial.moves_needed).format(" ");
        halma_store::digest(&format!("{} {} {needed}", self.start, self.moves))
    }

    /// Appends the game as one line.
    pub(crate) fn write(&self, layout: Layout, writer: &mut csv::Writer<Vec<u8>>) {
        self.write_from(None, layout, writer);
    }

    /// The same, with the place from which it was imported.
    pub(crate) fn write_from(&self, source: Option<&str>, layout: Layout, writer: &mut csv::Writer<Vec<u8>>) {
        let GameResult { number, players, termination, winner, forfeit, draw, plies, .. } = &self.result;
        let letter = |seat: Option<Seat>| seat.map(|seat| seat.to_string()).unwrap_or_default();
        let fields: [&str; USUAL_COLUMNS] = [
            &number.to_string(),
            &as_text(&players.join("|")),
            &self.start,
            &letter(*winner),
            termination.name(),
            &plies.to_string(),
            &self.moves,
            &letter(forfeit.as_ref().map(|forfeit| forfeit.seat)),
            &as_text(forfeit.as_ref().map_or("", |forfeit| &forfeit.cause)),
        ];
        let noted = self.trial.as_ref().map(|Trial { moves_needed, was_interrupted, waived, overruled }| {
            let counts = [u32::from(*was_interrupted), *waived, *overruled].map(|count| count.to_string());
            [&[moves_needed.iter().join(" ")][..], &counts].concat()
        });
        let draw = layout.has_draws.then(|| draw.map(|cause| cause.to_string()).unwrap_or_default());
        let imported = source.map(|source| [letter(self.result.ahead), as_text(source)]);
        let later = noted.iter().flatten().chain(&draw).chain(imported.iter().flatten());
        let fields = fields.into_iter().chain(later.map(String::as_str));
        writer.write_record(fields).expect("writing to memory cannot fail");
    }

    /// The game with these fields, in the order of [`COLUMNS`].
    pub(crate) fn parse(fields: [&str; COLUMNS.len()]) -> Result<StoredGame, String> {
        let [number, players, start, winner, ending, plies, moves, forfeit_seat, cause, noted @ .., draw, ahead] =
            fields.map(str::trim);
        fn plain(text: &str) -> &str {
            text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
        }
        let players = plain(players).split('|').map(|label| label.trim().to_owned()).collect_vec();
        let is_no_name = |label: &String| label.is_empty() || label.contains(char::is_control);
        if players.len() > Seat::COUNT || players.iter().any(is_no_name) {
            return Err(format!("players should be 1 to {} names joined by |, with no control character", Seat::COUNT));
        }
        let seat = |column: &str, text: &str| match text.parse().ok().and_then(Seat::from_letter) {
            Some(seat) if seat.index() < players.len() => Ok(Some(seat)),
            Some(_) => Err(format!("{column} is {text:?}, but players has no name for that seat")),
            // R writes an empty column in this way.
            _ if text.is_empty() || text == "NA" => Ok(None),
            _ => Err(format!("{column} is {text:?}, which is not a seat of this game")),
        };
        let (winner, forfeit_seat) = (seat("winner", winner)?, seat("forfeit_seat", forfeit_seat)?);
        let known_ending = Termination::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(ending));
        let ending = known_ending.ok_or_else(|| {
            format!("ending is {ending:?}, not win, blocked, capped, forfeit, draw, resigned or abandoned")
        })?;
        if ending != Termination::Forfeit
            && winner.is_some() != matches!(ending, Termination::Win | Termination::Resigned)
        {
            return Err(format!("the ending {} does not go with the winner column", ending.name()));
        }
        let forfeit = forfeit_seat.map(|seat| Forfeit { seat, cause: plain(cause).into() });
        let (number, plies) = (whole_number("game", number)?, whole_number("plies", plies)?);
        let draw =
            Draw::ALL.iter().copied().find(|known| !draw.is_empty() && known.to_string().eq_ignore_ascii_case(draw));
        let ahead = seat("ahead", ahead)?;
        let result = GameResult { winner, ahead, forfeit, draw, ..GameResult::new(number, players, ending, plies) };
        Ok(StoredGame { result, start: start.into(), moves: moves.into(), trial: trial(noted)? })
    }
}

fn trial([needed, interrupted, waived, overruled]: [&str; 4]) -> Result<Option<Trial>, String> {
    if interrupted.is_empty() {
        return Ok(None);
    }
    Ok(Some(Trial {
        moves_needed: needed.split_whitespace().map(|moves| whole_number("moves_needed", moves)).try_collect()?,
        was_interrupted: whole_number::<u8>("interrupted", interrupted)? > 0,
        waived: whole_number("waived", waived)?,
        overruled: whole_number("overruled", overruled)?,
    }))
}

/// Written moves, checked, and the position after them.
pub(crate) fn replay<'a>(
    game: &Game,
    start: Position,
    words: impl Iterator<Item = &'a str>,
) -> Result<(Vec<Move>, Position), ReplayError> {
    let mut state = GameState::new(game, start);
    let play = |(ply, text): (usize, &str)| {
        state.play_text(game, text).map_err(|cause| ReplayError::Move { ply, text: text.into(), cause })
    };
    Ok(((1..).zip(words).map(play).try_collect()?, *state.position()))
}

fn whole_number<N: std::str::FromStr>(column: &str, text: &str) -> Result<N, String> {
    // An empty row makes pandas write 17 as 17.0. Three zeros could be thousands.
    let bare = [".0", ".00", ",0", ",00"].iter().find_map(|fraction| text.strip_suffix(fraction));
    bare.unwrap_or(text).parse().map_err(|_| format!("{column} is {text:?}, not a whole number"))
}
