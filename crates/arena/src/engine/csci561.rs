//! Agents for the course CSCI 561, which are run once for each move and talk through files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytes;
use halma_formats::csci561;
use halma_players::{Csci561Settings, Rng};
use halma_rules::{Game, Move};

use super::children::Folder;
use super::process::Process;
use super::{Engine, Failure, Fault, Turn};
use crate::Tournament;

const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";
const CALIBRATION: &str = "calibration.txt";
const CALIBRATION_TIME: Duration = Duration::from_secs(300);
const MAX_REPLY_BYTES: u64 = 64 << 10;

/// How long a trial start is watched.
const TRIAL_TIME: Duration = Duration::from_secs(1);

/// The exit codes with which a loader or `env` says that it could not run a program.
const NOT_RUN: [i32; 2] = [126, 127];

pub(super) struct Agent<'a> {
    game: &'a Game,
    /// How long an agent that is charged processor time may take beyond that.
    patience: Duration,
    settings: &'a Csci561Settings,
    /// Kept through a game, since agents leave themselves notes in it.
    folder: Option<Folder>,
}

impl<'a> Agent<'a> {
    pub(super) fn new(tournament: &'a Tournament, settings: &'a Csci561Settings) -> Agent<'a> {
        Agent { game: tournament.game(), patience: tournament.settings().limits.patience(), settings, folder: None }
    }

    /// A folder for one game, with the agent's calibration in it.
    fn new_folder(&self) -> Result<Folder, String> {
        let (folder, calibration) = (Folder::new().map_err(unwritable)?, calibration(&self.settings.calibrate)?);
        calibration.map_or(Ok(()), |bytes| fs::write(folder.path().join(CALIBRATION), bytes)).map_err(unwritable)?;
        Ok(folder)
    }

    /// Starts the agent on an input. Returns it, and the path of its reply.
    fn launch(&mut self, input: Option<String>) -> Result<(Process, PathBuf), String> {
        let folder = self.folder.take().map_or_else(|| self.new_folder(), Ok)?;
        let folder = self.folder.insert(folder).path();
        let input = input.expect("the tournament checked the game");
        fs::write(folder.join(INPUT), &input).map_err(unwritable)?;
        let process = start(&self.settings.command, &self.settings.args, folder)?;
        process.note('>', input);
        Ok((process, folder.join(OUTPUT)))
    }
}

impl Engine for Agent<'_> {
    /// There is no greeting to miss, so an agent has not started if it ends at once for lack of a program or script.
    fn try_start(&mut self) -> Result<(), String> {
        let (mut process, reply) = self.launch(csci561::input(self.game, &self.game.start(), TRIAL_TIME))?;
        let ending = process.finish(Instant::now() + TRIAL_TIME, || check_size(&reply));
        let Some(code @ 1..) = ending.ok().flatten().and_then(|status| status.code()) else { return Ok(()) };
        let complaint = process.with_last_words(format!("it ended with code {code}"));
        let is_missed = |word: &String| is_path(word) && !Path::new(word).exists() && complaint.contains(word);
        if NOT_RUN.contains(&code) || self.settings.args.iter().any(is_missed) {
            return Err(complaint);
        }
        Ok(())
    }

    fn choose(&mut self, turn: &Turn, _: &mut Rng) -> Result<(Move, Duration), Failure> {
        let times = turn.allowance.time_left().zip(turn.allowance.longest_move());
        let (time_left, longest) = times.expect("an agent always has a time limit");
        let input = match turn.allowance.limits.move_time {
            Some(_) => csci561::single_input(self.game, turn.position, time_left),
            None => csci561::input(self.game, turn.position, time_left),
        };
        let (mut process, reply) = self.launch(input).map_err(Failure::NoStart)?;
        let (began, is_by_processor) = (Instant::now(), self.settings.cpu_time);
        let deadline = began + longest + if is_by_processor { self.patience } else { Duration::ZERO };
        let status = process.finish(deadline, || check_size(&reply))?.ok_or(Fault::Overrun)?;
        let time = process.processor_time().filter(|_| is_by_processor).unwrap_or(began.elapsed());
        if !status.success() {
            return Err(process.crash().into());
        }
        let text = take_reply(&reply).map_err(|_| Fault::NoReply)?;
        process.note('<', &text);
        Ok((csci561::parse_reply(self.game, turn.position, &text).map_err(Fault::from)?, time))
    }

    fn end_game(&mut self) {
        self.folder = None;
    }
}

fn unwritable(error: io::Error) -> String {
    format!("cannot write in a temporary folder: {error}")
}

fn start(program: &str, arguments: &[String], folder: &Path) -> Result<Process, String> {
    let mut command = Command::new(anchored(program));
    let mut process =
        Process::spawn(command.args(arguments.iter().map(|word| anchored(word))).current_dir(folder), |_| false)?;
    process.close_input();
    Ok(process)
}

/// What a calibration program writes, if there is one. Each is run once, however many games and threads ask.
fn calibration(words: &[String]) -> Result<Option<Vec<u8>>, String> {
    static WRITTEN: Mutex<BTreeMap<Vec<String>, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let Some((program, arguments)) = words.split_first() else { return Ok(None) };
    let mut written = WRITTEN.lock().expect("no worker panics");
    if !written.contains_key(words) {
        let folder = Folder::new().map_err(unwritable)?;
        let (mut process, file) = (start(program, arguments, folder.path())?, folder.path().join(CALIBRATION));
        let failure = match process.finish(Instant::now() + CALIBRATION_TIME, || check_size(&file)) {
            Ok(Some(status)) if status.success() => (!file.is_file()).then(|| format!("it wrote no {CALIBRATION}")),
            Ok(Some(_)) => Some(process.crash().to_string()),
            Ok(None) => Some(format!("it took more than {} seconds", CALIBRATION_TIME.as_secs())),
            Err(fault) => Some(fault.to_string()),
        };
        failure.map_or(Ok(()), |cause| Err(format!("calibrate: {cause}")))?;
        written.insert(words.into(), fs::read(file).map_err(|error| format!("{CALIBRATION}: {error}"))?);
    }
    Ok(written.get(words).cloned())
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
    word.contains(|c| c == '.' || path::is_separator(c)) && ![INPUT, OUTPUT, CALIBRATION].contains(&word)
}

/// An agent runs in its own folder, so a word that is a path from here is made absolute.
fn anchored(word: &str) -> PathBuf {
    path::absolute(word).ok().filter(|path| is_path(word) && path.exists()).unwrap_or_else(|| word.into())
}
