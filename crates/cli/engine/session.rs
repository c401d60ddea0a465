//! The engine's side of the Universal Game Interface, and of CCP.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use halma_lab::master::note_missing_weights;
use halma_lab::output::Format;
use halma_players::turn_rng;
use halma_rules::{Game, GameEnd, GameState, MoveList, Rules, Seat};
use itertools::Itertools;

use crate::dialect::Dialect;
use crate::searcher::Searcher;
use crate::setup::Setup;
use crate::{Arguments, build, go};

/// The longest command, in bytes.
const MAX_LINE: u64 = 4 << 20;

/// The longest complaint, in characters, since one may repeat its command.
const MAX_COMPLAINT: usize = 500;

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
            ["setoption", ref words @ ..] => complain(session.setup.set(words)),
            [command, ref words @ ..] => {
                complain(session.apply_options());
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
    setup: Setup,
    dialect: Dialect,
    game: Arc<Game>,
    state: GameState,
    /// Whether the player could be built for the game. If not, no other plays in its place.
    has_player: bool,
    /// Whether it has said that `master` lacks weights for this game.
    has_spoken: bool,
    searcher: Searcher,
}

impl Session {
    fn new(arguments: &Arguments) -> Result<Session> {
        let game = Arc::new(arguments.game.game()?);
        let (setup, state) = (Setup::new(arguments, &game)?, GameState::new(&game, game.start()));
        // Weights may be meant for a game that an option or CCP has yet to name, so only then is a misfit an error.
        let player = build(&setup.player, setup.threads, &game);
        let may_wait =
            player.is_err() && !arguments.game.are_given() && setup.player.files().iter().any(|file| file.is_file());
        let mut searcher = Searcher::new();
        if !may_wait {
            searcher.replace(game.clone(), player?);
        }
        Ok(Session { setup, dialect: Dialect::Ugi, game, state, has_player: !may_wait, has_spoken: false, searcher })
    }

    fn obey(&mut self, command: &str, words: &[&str]) -> Result<()> {
        match command {
            "ugi" => self.introduce("ugiok"),
            "ccp" => {
                (self.dialect, self.setup.has_changed) = (Dialect::Ccp, true);
                (self.setup.game, self.setup.rules) = ("star2".into(), Rules::preset("ccerl")?);
                complain(self.apply_options());
                self.introduce("ccpok");
            }
            "protocol" if self.dialect == Dialect::Ccp => say("protocol ccp"),
            "isready" => say("readyok"),
            "uginewgame" => self.new_game(),
            "position" => {
                let state = self.dialect.read_position(&self.game, words).context("the position is unchanged")?;
                // CCP has no command for a new game.
                if self.dialect == Dialect::Ccp && state.position().plies() <= self.state.position().plies() {
                    self.new_game();
                }
                self.state = state;
            }
            "go" => self.go(words),
            "stop" => self.searcher.stop(),
            "query" => {
                let answer = self.answer(words);
                say(format_args!("response {}", answer.as_deref().unwrap_or("unknown")));
                answer?;
            }
            _ => bail!("unknown command {command:?}"),
        }
        Ok(())
    }

    fn introduce(&self, last_word: &str) {
        say(concat!("id name Halma Lab ", env!("CARGO_PKG_VERSION")));
        say("id author the Halma Lab project");
        self.setup.list(&self.game);
        say(last_word);
    }

    fn new_game(&mut self) {
        self.state = GameState::new(&self.game, self.game.start());
        self.setup.games += 1;
        self.searcher.new_game();
    }

    fn go(&mut self, words: &[&str]) {
        let (mut limits, complaint) = go::parse(words, self.state.position().mover());
        complain(complaint);
        if !self.has_player {
            complain(build(&self.setup.player, self.setup.threads, &self.game).map(drop));
            return say(format_args!("bestmove {}", self.dialect.no_move()));
        }
        limits.lines = self.setup.lines.into();
        if !std::mem::replace(&mut self.has_spoken, true) {
            note_missing_weights(&self.game, [&self.setup.player]);
        }
        let rng = turn_rng(self.setup.seed.wrapping_add(self.setup.games << 32), self.state.position());
        self.searcher.search(self.state.clone(), rng, limits, self.dialect);
    }

    /// The options that were set in a row take effect together, at the next other command.
    fn apply_options(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.setup.has_changed) {
            return Ok(());
        }
        match Game::new(&self.setup.game, self.setup.rules.clone()) {
            Ok(game) if game.to_string() != self.game.to_string() => {
                (self.state, self.game) = (GameState::new(&game, game.start()), Arc::new(game))
            }
            same_or_wrong => complain(same_or_wrong.map(drop).context("the game is unchanged")),
        }
        (self.setup.game, self.setup.rules) = (self.game.name().into(), self.game.rules().clone());
        let player = build(&self.setup.player, self.setup.threads, &self.game);
        (self.has_player, self.has_spoken) = (player.is_ok(), false);
        player.map(|player| self.searcher.replace(self.game.clone(), player))
    }

    fn answer(&self, question: &[&str]) -> Result<String> {
        Ok(match question {
            ["p1turn"] => (self.state.position().mover() == Seat::O).to_string(),
            ["turn"] => (self.state.position().mover().index() + 1).to_string(),
            ["gameover"] => self.result().is_some().to_string(),
            ["result"] => self.result().unwrap_or("none".into()),
            ["moves"] => {
                let mut moves = MoveList::new();
                self.game.list_moves(self.state.position(), &mut moves);
                if moves.is_empty() { "none".into() } else { self.game.moves_text(&moves.iter().collect_vec()) }
            }
            ["position"] => self.game.position_text(self.state.position()),
            _ => bail!("the queries are p1turn, gameover, result, turn, moves and position"),
        })
    }

    /// A runner that knows no rules never ends a game by its length, so the cap is ours to call.
    fn result(&self) -> Option<String> {
        let is_capped =
            self.state.position().plies() / self.game.seats().len() as u32 >= self.setup.move_cap(&self.game);
        match self.game.result(self.state.position()).map(GameEnd::winner) {
            Some(Some(seat)) => Some(format!("p{}win", seat.index() + 1)),
            end => (end.is_some() || is_capped).then(|| "draw".into()),
        }
    }
}
