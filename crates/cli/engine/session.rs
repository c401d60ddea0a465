//! The engine's side of the Universal Game Interface.

use std::io::{self, BufRead, Read, Write};
use std::num::{NonZeroU8, NonZeroU32};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use halma_lab::master::note_missing_weights;
use halma_lab::output::Format;
use halma_lab::players::admitted;
use halma_players::{MasterSettings, PlayerSpec, Roster, turn_rng};
use halma_rules::{Game, GameEnd, MoveList, Position, Rules, Seat};
use itertools::Itertools;

use crate::searcher::Searcher;
use crate::{Arguments, build, go};

/// The longest command, in bytes.
const MAX_LINE: u64 = 4 << 20;

/// The longest complaint, in characters, since one may repeat its command.
const MAX_COMPLAINT: usize = 500;

/// How UCI, and so UGI, writes a string option that is empty.
const EMPTY: &str = "<empty>";

/// Prints a line at once. If nobody listens any more, the program ends quietly.
pub(crate) fn say(line: impl std::fmt::Display) {
    if writeln!(io::stdout(), "{line}").is_err() {
        std::process::exit(0);
    }
}

/// Obeys commands until `quit` or the end of input.
pub(crate) fn serve(arguments: &Arguments) -> Result<()> {
    let (mut session, mut input, mut line) = (Session::new(arguments)?, io::stdin().lock(), Vec::new());
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line);
        match text.trim_start_matches('\u{feff}').split_whitespace().collect_vec()[..] {
            _ if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                say(format_args!("info string error: a command is at most {} MB long", MAX_LINE >> 20));
            }
            [] => {}
            ["quit", ..] => {
                session.searcher.stop();
                break;
            }
            ["bench", ..] => crate::bench::run(Format::Text)?,
            ["setoption", ref words @ ..] => complain(session.set_option(words)),
            [command, ref words @ ..] => {
                complain(session.change_game());
                complain(session.obey(command, words));
            }
        }
        line.clear();
    }
    session.searcher.finish();
    Ok(())
}

fn complain(result: Result<()>) {
    if let Err(error) = result {
        let cause = format!("{error:#}").split_whitespace().join(" ");
        say(format_args!("info string error: {cause:.MAX_COMPLAINT$}"));
    }
}

struct Session {
    game: Arc<Game>,
    /// `Game` and `Rules` may come in either order, so they take effect together, at the next other command.
    next_game: Option<(String, Rules)>,
    position: Position,
    roster: Roster,
    player: PlayerSpec,
    seed: u64,
    /// Games begun since the seed was set, so that a match from one opening is not one game over and over.
    games: u64,
    move_cap: u32,
    /// In place of the player's own number.
    threads: Option<u16>,
    lines: u8,
    /// Whether it has said that `master` lacks weights for this game.
    has_spoken: bool,
    searcher: Searcher,
}

impl Session {
    fn new(arguments: &Arguments) -> Result<Session> {
        let (game, roster) = (Arc::new(arguments.game.game()?), arguments.roster.roster()?);
        let (player, threads) = (admitted(roster.resolve(&arguments.player)?)?, arguments.common.threads);
        let searcher = Searcher::new(game.clone(), build(&player, threads, &game)?);
        let (seed, move_cap, position) = (arguments.common.seed, arguments.move_cap, game.start());
        Ok(Session {
            game,
            next_game: None,
            position,
            roster,
            player,
            seed,
            games: 0,
            move_cap,
            threads,
            lines: 1,
            has_spoken: false,
            searcher,
        })
    }

    fn obey(&mut self, command: &str, words: &[&str]) -> Result<()> {
        match command {
            "ugi" => self.introduce(),
            "isready" => say("readyok"),
            "uginewgame" => {
                self.position = self.game.start();
                self.games += 1;
                self.searcher.new_game();
            }
            "position" => self.position = self.read_position(words).context("the position is unchanged")?,
            "go" => {
                let (mut limits, complaint) = go::parse(words, self.position.mover());
                complain(complaint);
                limits.lines = self.lines.into();
                if !std::mem::replace(&mut self.has_spoken, true) {
                    note_missing_weights(&self.game, [&self.player]);
                }
                let rng = turn_rng(self.seed.wrapping_add(self.games << 32), &self.position);
                self.searcher.search(self.position, rng, limits);
            }
            "stop" => self.searcher.stop(),
            "query" => say(format_args!("response {}", self.answer(words)?)),
            _ => bail!("unknown command {command:?}"),
        }
        Ok(())
    }

    fn introduce(&self) {
        let rules = Some(self.game.rules().to_string()).filter(|flags| !flags.is_empty());
        say(concat!("id name Halma Lab ", env!("CARGO_PKG_VERSION")));
        say("id author the Halma Lab project");
        say(format_args!("option name Game type string default {}", self.game.name()));
        say(format_args!("option name Rules type string default {}", rules.as_deref().unwrap_or(EMPTY)));
        say(format_args!("option name Player type string default {}", self.player.label()));
        say(format_args!("option name Seed type spin default {} min 0 max {}", self.seed, i32::MAX));
        say(format_args!("option name MoveCap type spin default {} min 1 max {}", self.move_cap, i32::MAX));
        let (threads, most) = (self.threads.unwrap_or(1), MasterSettings::MAX_THREADS);
        say(format_args!("option name Threads type spin default {threads} min 1 max {most}"));
        say(format_args!("option name MultiPV type spin default 1 min 1 max {}", u8::MAX));
        say("ugiok");
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let ["name", words @ ..] = words else { bail!("write setoption name NAME value VALUE") };
        let (name, value) = split_at_word(words, "value");
        let (name, value) = (name.join(" "), value.join(" "));
        let next_game = self.next_game.clone().unwrap_or_else(|| (self.game.name().into(), self.game.rules().clone()));
        match name.to_lowercase().as_str() {
            "game" => {
                Game::new(&value, Rules::default())?;
                self.next_game = Some((value, next_game.1));
            }
            "rules" => self.next_game = Some((next_game.0, value.trim_start_matches(EMPTY).parse()?)),
            "player" => {
                let player = admitted(self.roster.resolve(&value)?)?;
                self.searcher.replace(self.game.clone(), build(&player, self.threads, &self.game)?);
                (self.player, self.has_spoken) = (player, false);
            }
            "threads" => {
                let threads = Some(value.parse().context("Threads")?);
                self.searcher.replace(self.game.clone(), build(&self.player, threads, &self.game)?);
                self.threads = threads;
            }
            "multipv" => self.lines = value.parse::<NonZeroU8>().context("MultiPV")?.get(),
            "seed" => (self.seed, self.games) = (value.parse().context("Seed")?, 0),
            "movecap" => self.move_cap = value.parse::<NonZeroU32>().context("MoveCap")?.get(),
            _ => bail!(
                "unknown option {name:?}; the options are Game, Rules, Player, Seed, MoveCap, Threads and MultiPV"
            ),
        }
        Ok(())
    }

    fn change_game(&mut self) -> Result<()> {
        if let Some((name, rules)) = self.next_game.take() {
            let game = Arc::new(Game::new(&name, rules).context("the game is unchanged")?);
            self.searcher.replace(game.clone(), build(&self.player, self.threads, &game)?);
            (self.position, self.game, self.has_spoken) = (game.start(), game, false);
        }
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> Result<Position> {
        let (start, moves) = split_at_word(words, "moves");
        let mut position = match start {
            ["startpos"] => self.game.start(),
            ["fen", text @ ..] => self.game.parse_position(&text.join(" "))?,
            _ => bail!("write position startpos or position fen TEXT, and then moves if there are any"),
        };
        for (number, text) in (1..).zip(moves) {
            let chosen = self.game.parse_move(&position, text).with_context(|| format!("move {number}"))?;
            self.game.play(&mut position, chosen);
        }
        Ok(position)
    }

    fn answer(&self, question: &[&str]) -> Result<String> {
        Ok(match question {
            ["p1turn"] => (self.position.mover() == Seat::O).to_string(),
            ["turn"] => (self.position.mover().index() + 1).to_string(),
            ["gameover"] => self.result().is_some().to_string(),
            ["result"] => self.result().unwrap_or("none".into()),
            ["moves"] => {
                let mut moves = MoveList::new();
                self.game.list_moves(&self.position, &mut moves);
                if moves.is_empty() { "none".into() } else { self.game.moves_text(&moves.iter().collect_vec()) }
            }
            ["position"] => self.game.position_text(&self.position),
            _ => bail!("the queries are p1turn, gameover, result, turn, moves and position"),
        })
    }

    /// A runner that knows no rules never ends a game by its length, so the cap is ours to call.
    fn result(&self) -> Option<String> {
        let is_capped = self.position.plies() / self.game.seats().len() as u32 >= self.move_cap;
        match self.game.result(&self.position).map(GameEnd::winner) {
            Some(Some(seat)) => Some(format!("p{}win", seat.index() + 1)),
            end => (end.is_some() || is_capped).then(|| "draw".into()),
        }
    }
}

/// The words before a keyword, and those after it if it is there.
fn split_at_word<'a, 'b>(words: &'a [&'b str], keyword: &str) -> (&'a [&'b str], &'a [&'b str]) {
    words.iter().position(|&word| word == keyword).map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}
