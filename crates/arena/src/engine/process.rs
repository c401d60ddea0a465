//! A running program, whose pipes can neither block the referee nor fill its memory.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::children::Family;
use super::{Fault, quoted};

/// The most bytes that a program may print for one move, on both streams together, and in one line.
const MAX_OUTPUT: usize = 16 << 20;
const MAX_LINE: usize = 1 << 20;
const WAITING_LINES: usize = 16;

/// How often to look whether a program has ended. Its pipes do not say, since its children may hold them open.
const POLL: Duration = Duration::from_millis(1);

/// The pause before a death counts. A scheduler signals all processes of a job, and ours may be the last to hear.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Output {
    bytes: AtomicUsize,
    has_flooded: AtomicBool,
    last_complaint: Mutex<String>,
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
        let child = &mut family.0;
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
                if wanted(line) {
                    let _ = received.send(line.to_owned());
                }
            });
        })?;
        thread::Builder::new().spawn(move || {
            complaints.read(stderr, |line| line.clone_into(&mut complaints.last_complaint.lock().expect("no panic")));
        })?;
        Ok(Process { family, input: Some(input), lines, output })
    }

    /// Sends a line without waiting. A program that does not read it is found out by its missing answer.
    pub(super) fn send(&self, line: impl std::fmt::Display) {
        if let Some(input) = &self.input {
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

    /// The last line of standard error.
    pub(super) fn last_complaint(&self) -> String {
        quoted(&self.output.last_complaint.lock().expect("no panic"))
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
                    return Err(Fault::Crash);
                }
                _ if Instant::now() > deadline => return Ok(None),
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
            if status.is_some() || Instant::now() > deadline {
                return Ok(status);
            }
            thread::sleep(POLL);
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.family.0.try_wait().ok().flatten()
    }

    fn check_flood(&self) -> Result<(), Fault> {
        if self.output.has_flooded.load(Relaxed) { Err(Fault::Flood) } else { Ok(()) }
    }
}
