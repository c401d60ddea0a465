//! The runner's side of the Universal Game Interface, and of CCP.

use std::process::Command;
use std::time::{Duration, Instant};

use halma_players::{Rng, UgiSettings};
use halma_rules::{Game, Move};
use itertools::Itertools;

use super::process::Process;
use super::{Engine, Failure, Fault, Protocol, Turn, quoted};
use crate::Tournament;

/// The time that an engine gets to obey `quit`.
const QUIT_TIME: Duration = Duration::from_millis(500);

/// Seeds fit the signed 32 bits that engines commonly read a number into.
const SEEDS: usize = 1 << 31;

/// An engine that is started when it is first needed, kept between games, and started again after a fault.
pub(super) struct Ugi<'a> {
    tournament: &'a Tournament,
    settings: &'a UgiSettings,
    protocol: Protocol,
    connection: Option<Connection>,
    is_in_game: bool,
}

impl<'a> Ugi<'a> {
    pub(super) fn new(tournament: &'a Tournament, settings: &'a UgiSettings, protocol: Protocol) -> Ugi<'a> {
        Ugi { tournament, settings, protocol, connection: None, is_in_game: false }
    }

    fn start(&self) -> Result<Connection, String> {
        let process = Process::spawn(Command::new(&self.settings.command).args(&self.settings.args), is_answer)?;
        let patience = self.tournament.settings().limits.patience();
        let mut connection = Connection { process, patience, options: Vec::new(), error: None };
        match self.introduce(&mut connection) {
            Ok(()) => Ok(connection),
            // A crash has its last words already.
            Err(cause) if cause.starts_with("crash") => Err(cause),
            Err(cause) => Err(connection.process.with_last_words(cause)),
        }
    }

    fn introduce(&self, connection: &mut Connection) -> Result<(), String> {
        let mut options = Vec::new();
        // CCP prescribes no end to its greeting, so the answer to `isready` marks one.
        let (command, answer) = if self.protocol == Protocol::Ccp { ("isready", "readyok") } else { ("ugi", "ugiok") };
        if self.protocol == Protocol::Ccp {
            connection.process.send("ccp");
        }
        connection
            .ask(command, answer, |line| options.extend(Listed::parse(line)))
            .map_err(|fault| connection.explain(fault).to_string())?;
        // An engine may not know the greeting, and still play.
        connection.error = None;
        connection.options = options;
        let game = self.tournament.game();
        connection.set("Game", game.name());
        // The default rules have no flags, and not every engine reads an empty value.
        if let Some(flags) = Some(game.rules().to_string()).filter(|flags| !flags.is_empty()) {
            connection.set("Rules", &flags);
        }
        connection.set("MoveCap", &self.tournament.settings().move_cap.to_string());
        for (name, value) in &self.settings.options {
            if !connection.set(name, value) {
                return Err(format!(
                    "it has no option {name:?}; it lists [{}]",
                    quoted(&connection.options.iter().map(|listed| &listed.name).join(", "))
                ));
            }
        }
        connection.ask("isready", "readyok", |_| ()).map_err(|fault| connection.explain(fault).to_string())?;
        connection.error.take().map_or(Ok(()), Err)
    }

    /// The engine, ready for a new game.
    fn begin_game(&self, used: Option<Connection>, seed: usize) -> Result<Connection, Failure> {
        let begin = |mut connection: Connection| {
            let own_seed = self.settings.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("Seed"));
            let seed = connection.listed("Seed").map_or(0, |listed| listed.fit(seed as i64));
            connection.set("Seed", own_seed.map_or(&seed.to_string(), |(_, value)| value));
            if self.protocol == Protocol::Ugi {
                connection.process.send("uginewgame");
            }
            connection.ask("isready", "readyok", |_| ()).map(|()| connection)
        };
        // What an engine did after its last game must not cost it this one, or results would depend on the threads.
        match used.map(begin) {
            Some(Ok(connection)) => Ok(connection),
            _ => Ok(begin(self.start().map_err(Failure::NoStart)?)?),
        }
    }
}

impl Engine for Ugi<'_> {
    fn try_start(&mut self) -> Result<(), String> {
        self.start().map(|connection| self.connection = Some(connection))
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Result<(Move, Duration), Failure> {
        // A fault returns before the connection is put back, and so ends the process.
        let mut connection = match self.connection.take() {
            Some(connection) if self.is_in_game => connection,
            used => self.begin_game(used, rng.below(SEEDS))?,
        };
        let answer = connection.best_move(self.protocol, self.tournament.game(), turn);
        let answer = answer.map_err(|fault| connection.explain(fault))?;
        (self.connection, self.is_in_game) = (Some(connection), true);
        Ok(answer)
    }

    fn end_game(&mut self) {
        self.is_in_game = false;
    }
}

impl Drop for Ugi<'_> {
    fn drop(&mut self) {
        if let Some(Connection { process, .. }) = &mut self.connection {
            process.send("quit");
            process.close_input();
            let _ = process.finish(Instant::now() + QUIT_TIME, || Ok(()));
        }
    }
}

struct Connection {
    process: Process,
    patience: Duration,
    options: Vec<Listed>,
    /// The first error that the engine has reported since it was last given a position.
    error: Option<String>,
}

impl Connection {
    fn line(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        let line = self.process.line(deadline)?;
        self.error = self.error.take().or_else(|| line.as_deref().and_then(reported_error).map(quoted));
        Ok(line)
    }

    fn explain(&mut self, fault: Fault) -> Fault {
        match self.error.take() {
            Some(error) => Fault::Explained(Box::new(fault), error),
            None => fault,
        }
    }

    /// Sends a command, and waits for its answer. `on_line` sees the lines before that.
    fn ask(&mut self, command: &'static str, answer: &str, mut on_line: impl FnMut(&str)) -> Result<(), Fault> {
        self.process.send(command);
        let deadline = Instant::now() + self.patience;
        loop {
            match self.line(deadline)?.ok_or(Fault::Hang(command))? {
                line if line == answer => return Ok(()),
                line => on_line(&line),
            }
        }
    }

    fn listed(&self, name: &str) -> Option<&Listed> {
        self.options.iter().find(|listed| listed.name.eq_ignore_ascii_case(name))
    }

    /// Sets an option, and says whether the engine has it.
    fn set(&self, name: &str, value: &str) -> bool {
        self.listed(name)
            .inspect(|Listed { name, .. }| self.process.send(format_args!("setoption name {name} value {value}")))
            .is_some()
    }

    fn best_move(&mut self, protocol: Protocol, game: &Game, turn: &Turn) -> Result<(Move, Duration), Fault> {
        self.process.reset_output();
        self.error = None;
        self.process.send(protocol.position(game, turn));
        // This keeps the reading of the position off the clock, and clears away any second answer to the last move.
        self.ask("isready", "readyok", |_| ())?;
        let (began, longest) = (Instant::now(), turn.allowance.longest_move());
        self.process.send(protocol.go(turn));
        loop {
            let line = self.line(began + longest.unwrap_or(self.patience))?;
            let line = line.ok_or(if longest.is_some() { Fault::Overrun } else { Fault::Hang("go") })?;
            if let Some(words) = line.strip_prefix("bestmove") {
                return Ok((protocol.read_move(game, turn.position, words)?, began.elapsed()));
            }
        }
    }
}

fn is_answer(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("option" | "ugiok" | "readyok" | "bestmove"))
        || reported_error(line).is_some()
}

/// CCP has a line for errors. UGI has none, so `halma-engine` puts the same word after `info string`.
fn reported_error(line: &str) -> Option<&str> {
    Some(line.strip_prefix("info string ").unwrap_or(line)).filter(|text| text.starts_with("error"))
}

/// An option as the engine lists it: `option name NAME type spin … min A max B`. The name may be several words.
struct Listed {
    name: String,
    least: Option<i64>,
    most: Option<i64>,
}

impl Listed {
    fn parse(line: &str) -> Option<Listed> {
        let mut words = line.split_whitespace();
        let name = (words.next_tuple() == Some(("option", "name")))
            .then(|| words.by_ref().take_while(|&word| word != "type").join(" "))?;
        let bound = |key| words.clone().skip_while(|&word| word != key).nth(1)?.parse().ok();
        Some(Listed { name, least: bound("min"), most: bound("max") })
    }

    /// A seed within the bounds that the engine declares. One that is within them already stays as it is.
    fn fit(&self, seed: i64) -> i64 {
        let (least, most) = (i128::from(self.least.unwrap_or(0)), i128::from(self.most.unwrap_or(i64::MAX)));
        (least + (i128::from(seed) - least).rem_euclid((most - least + 1).max(1))) as i64
    }
}
