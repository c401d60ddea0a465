//! A running program, whose pipes can neither block the referee nor fill its memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::children::Family;
use itertools::Itertools;

use super::{Fault, log, quoted};

/// The most bytes that a program may print for one move, on both streams together, and in one line.
const MAX_OUTPUT: usize = 16 << 20;
const MAX_LINE: usize = 1 << 20;
const WAITING_LINES: usize = 16;
/// The lines of standard error that are kept, which is enough for the end of a traceback.
const LAST_LINES: usize = 5;

/// How often to look whether a program has ended. Its pipes do not say, since its children may hold them open.
const POLL: Duration = Duration::from_millis(1);

/// The pause before a death counts. A scheduler signals all processes of a job, and ours may be the last to hear.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Output {
    bytes: AtomicUsize,
    has_flooded: AtomicBool,
    /// The last lines of standard error.
    complaints: Mutex<VecDeque<String>>,
}

impl Output {
    /// Hands over a stream's lines until it ends or floods.
    fn read(&self, stream: impl Read, mut on_line: impl FnMut(&str)) {
        let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
        while let Ok(length @ 1..) = stream.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line) {
            if length > MAX_LINE || self.bytes.fetch_add(length, Relaxed) + length > MAX_OUTPUT {
                return self.has_flooded.store(true, Relaxed);
            }
            if !line.trim_ascii().is_empty() {
                on_line(&String::from_utf8_lossy(line.trim_ascii()));
            }
            line.clear();
        }
    }
}

pub(super) struct Process {
    family: Family,
    input: Option<Sender<String>>,
    lines: Receiver<String>,
    output: Arc<Output>,
}

impl Process {
    /// Starts a program. Of its standard output, only the lines that are `wanted` are kept.
    pub(super) fn spawn(command: &mut Command, wanted: fn(&str) -> bool) -> Result<Process, String> {
        Process::connect(command, wanted).map_err(|error| format!("{}: {error}", command.get_program().display()))
    }

    fn connect(command: &mut Command, wanted: fn(&str) -> bool) -> io::Result<Process> {
        let mut family = Family::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (id, child) = (family.child.id(), &mut family.child);
        log::note(id, '#', format_args!("started {command:?}"));
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let ((input, to_send), (received, lines)) = (mpsc::channel::<String>(), mpsc::sync_channel(WAITING_LINES));
        let output = Arc::new(Output::default());
        let (answers, complaints) = (output.clone(), output.clone());
        thread::Builder::new().spawn(move || to_send.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            answers.read(stdout, |line| {
                log::note(id, '<', line);
                if wanted(line) {
                    let _ = received.send(line.to_owned());
                }
            });
        })?;
        thread::Builder::new().spawn(move || {
            complaints.read(stderr, |line| {
                log::note(id, '!', line);
                let mut kept = complaints.complaints.lock().expect("no panic");
                let excess = (kept.len() + 1).saturating_sub(LAST_LINES);
                kept.drain(..excess);
                kept.push_back(quoted(line));
            });
        })?;
        Ok(Process { family, input: Some(input), lines, output })
    }

    /// Sends a line without waiting. A program that does not read it is found out by its missing answer.
    pub(super) fn send(&self, line: impl std::fmt::Display) {
        if let Some(input) = &self.input {
            self.note('>', &line);
            let _ = input.send(format!("{line}\n"));
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Starts the count of output anew, for another move.
    pub(super) fn reset_output(&self) {
        self.output.bytes.store(0, Relaxed);
    }

    /// Adds to the log of engines, if one is kept.
    pub(super) fn note(&self, mark: char, text: impl std::fmt::Display) {
        log::note(self.family.child.id(), mark, text);
    }

    /// A cause of failure, with the end of standard error after it.
    pub(super) fn with_last_words(&self, cause: String) -> String {
        let lines = self.output.complaints.lock().expect("no panic");
        if lines.is_empty() { cause } else { format!("{cause}; it said: {}", lines.iter().format(" / ")) }
    }

    /// The fault of a program that has ended, or has closed its output.
    pub(super) fn crash(&mut self) -> Fault {
        let cause = match self.status().map(|status| (status.code(), status)) {
            Some((Some(code), _)) => format!("it ended with exit code {code}"),
            Some((None, status)) => format!("it ended by {status}"),
            None => "it closed its output".into(),
        };
        self.note('#', &cause);
        Fault::Crash(self.with_last_words(cause))
    }

    /// The processor time of a program that has ended, with that of the children that it waited for.
    pub(super) fn processor_time(&mut self) -> Option<Duration> {
        self.family.ending().map(|ending| ending.rusage.utime + ending.rusage.stime)
    }

    /// The next wanted line, or `None` at the deadline.
    pub(super) fn line(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        loop {
            let has_ended = self.status().is_some();
            let line = self.lines.recv_timeout(if has_ended { GRACE } else { 10 * POLL });
            self.check_flood()?;
            match line {
                Err(silence) if has_ended || silence == RecvTimeoutError::Disconnected => {
                    thread::sleep(GRACE);
                    return Err(self.crash());
                }
                _ if is_past(deadline) => return Ok(None),
                Ok(line) => return Ok(Some(line)),
                Err(_) => {}
            }
        }
    }

    /// Waits for the program to end, or gives `None` at the deadline. `watch` can find a fault meanwhile.
    pub(super) fn finish(
        &mut self,
        deadline: Instant,
        watch: impl Fn() -> Result<(), Fault>,
    ) -> Result<Option<ExitStatus>, Fault> {
        loop {
            let status = self.status();
            if status.is_some_and(|status| !status.success()) {
                thread::sleep(GRACE);
            }
            self.check_flood().and_then(|()| watch())?;
            if status.is_some() || is_past(deadline) {
                return Ok(status);
            }
            thread::sleep(POLL);
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.family.ending().map(|ending| ending.status)
    }

    fn check_flood(&self) -> Result<(), Fault> {
        if self.output.has_flooded.load(Relaxed) { Err(Fault::Flood) } else { Ok(()) }
    }
}

/// A game that is given up waits no longer. It is not recorded, so this costs no engine a game.
fn is_past(deadline: Instant) -> bool {
    Instant::now() > deadline || crate::abandon::check().is_err()
}
