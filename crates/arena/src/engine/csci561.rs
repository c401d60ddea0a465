//! Agents for the course CSCI 561, which are run once for each move and talk through files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytes;
use halma_players::{Csci561Settings, Rng};
use halma_rules::{Game, Move, Position};

use super::children::Folder;
use super::process::Process;
use super::{Engine, Failure, Fault, Turn};

const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";
const MAX_REPLY_BYTES: u64 = 64 << 10;

/// How long a trial start is watched.
const TRIAL_TIME: Duration = Duration::from_secs(1);

/// The exit codes with which a loader or `env` says that it could not run a program.
const NOT_RUN: [i32; 2] = [126, 127];

pub(super) struct Agent<'a> {
    game: &'a Game,
    settings: &'a Csci561Settings,
    /// Kept through a game, since agents leave themselves notes in it.
    folder: Option<Folder>,
}

impl<'a> Agent<'a> {
    pub(super) fn new(game: &'a Game, settings: &'a Csci561Settings) -> Agent<'a> {
        Agent { game, settings, folder: None }
    }

    /// Starts the agent on a position. Returns it, and the path of its reply.
    fn launch(&mut self, position: &Position, time_left: Duration) -> Result<(Process, PathBuf), String> {
        let unwritable = |error: io::Error| format!("cannot write {INPUT} in a temporary folder: {error}");
        let folder = self.folder.take().map_or_else(Folder::new, Ok).map_err(unwritable)?;
        let folder = self.folder.insert(folder).path();
        let input = self.game.csci561_input(position, time_left).expect("the tournament checked the game");
        fs::write(folder.join(INPUT), input).map_err(unwritable)?;
        let mut command = Command::new(anchored(&self.settings.command));
        command.args(self.settings.args.iter().map(|word| anchored(word))).current_dir(folder);
        let mut process = Process::spawn(&mut command, |_| false)?;
        process.close_input();
        Ok((process, folder.join(OUTPUT)))
    }
}

impl Engine for Agent<'_> {
    /// There is no greeting to miss, so an agent has not started if it ends at once for lack of a program or script.
    fn try_start(&mut self) -> Result<(), String> {
        let (mut process, reply) = self.launch(&self.game.start(), TRIAL_TIME)?;
        let ending = process.finish(Instant::now() + TRIAL_TIME, || check_size(&reply));
        let Some(code @ 1..) = ending.ok().flatten().and_then(|status| status.code()) else { return Ok(()) };
        let complaint = process.last_complaint();
        let is_missed = |word: &String| is_path(word) && !Path::new(word).exists() && complaint.contains(word);
        if NOT_RUN.contains(&code) || self.settings.args.iter().any(is_missed) {
            return Err(format!("it ended with code {code}; it said: {complaint}"));
        }
        Ok(())
    }

    fn choose(&mut self, turn: &Turn, _: &mut Rng) -> Result<(Move, Duration), Failure> {
        let times = turn.allowance.time_left().zip(turn.allowance.longest_move());
        let (time_left, longest) = times.expect("an agent always has a time limit");
        let (mut process, reply) = self.launch(turn.position, time_left).map_err(Failure::NoStart)?;
        let began = Instant::now();
        let status = process.finish(began + longest, || check_size(&reply))?.ok_or(Fault::Overrun)?;
        let time = began.elapsed();
        drop(process);
        if !status.success() {
            return Err(Fault::Failed.into());
        }
        let text = take_reply(&reply).map_err(|_| Fault::NoReply)?;
        Ok((self.game.parse_csci561_reply(turn.position, &text).map_err(Fault::from)?, time))
    }

    fn end_game(&mut self) {
        self.folder = None;
    }
}

fn check_size(reply: &Path) -> Result<(), Fault> {
    if reply.metadata().is_ok_and(|file| file.len() > MAX_REPLY_BYTES) { Err(Fault::Flood) } else { Ok(()) }
}

/// Reads the reply, and removes it so that it cannot pass for the next one.
fn take_reply(reply: &Path) -> io::Result<String> {
    // Opening a named pipe would wait for ever.
    if !reply.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(File::open(reply)?).take(MAX_REPLY_BYTES).read_to_end(&mut bytes)?;
    fs::remove_file(reply)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn is_path(word: &str) -> bool {
    word.contains(|c| c == '.' || path::is_separator(c)) && ![INPUT, OUTPUT].contains(&word)
}

/// An agent runs in its own folder, so a word that is a path from here is made absolute.
fn anchored(word: &str) -> PathBuf {
    path::absolute(word).ok().filter(|path| is_path(word) && path.exists()).unwrap_or_else(|| word.into())
}
