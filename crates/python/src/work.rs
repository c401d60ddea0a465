//! Long work on threads, while the calling thread listens for Ctrl-C and runs the players that are written in Python.
//!
//! So a callable runs where its author expects: under the debugger, and with the caller's thread-local settings.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::prelude::*;

use crate::{refusal, within};

const SIGNAL_CHECK: Duration = Duration::from_millis(20);

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

enum Message {
    Errand(Errand),
    Done,
}

/// The workers' way to the calling thread.
#[derive(Clone)]
pub(crate) struct Caller(Sender<Message>);

impl Caller {
    /// Runs this on the calling thread. An error ends the whole work, and gives `None`.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let errand = Box::new(move |py: Python<'_>| errand(py).map(|value| drop(reply.send(value))));
        self.0.send(Message::Errand(errand)).ok()?;
        answer.recv().ok()
    }
}

pub(crate) struct Work {
    pub(crate) caller: Caller,
    pub(crate) stop: Arc<AtomicBool>,
    messages: Receiver<Message>,
}

pub(crate) fn thread_count(threads: Option<i128>) -> PyResult<usize> {
    let cores = || Ok(std::thread::available_parallelism().map_or(1, usize::from));
    threads.map_or_else(cores, |threads| within("threads", threads, 1..=1024))
}

impl Work {
    pub(crate) fn new() -> Work {
        let (sender, messages) = mpsc::channel();
        Work { caller: Caller(sender), stop: Arc::default(), messages }
    }

    /// Runs the job in a pool of its own. Once `stop` is set, the job must end soon, and its result is dropped.
    pub(crate) fn run<T: Send>(self, py: Python<'_>, threads: usize, job: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (Work { caller, stop, messages }, mut result) = (self, None);
        let flag = stop.clone();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.start_handler(move |_| halma_arena::abandon_games_on(flag.clone())).build().map_err(refusal)?;
        py.detach(|| {
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let _done = Finish(caller);
                    result = Some(job());
                });
                serve(messages, &stop)
            })
        })?;
        Ok(result.expect("the scope waited for the job"))
    }
}

/// Tells the calling thread that the job has ended, even by a panic.
struct Finish(Caller);

impl Drop for Finish {
    fn drop(&mut self) {
        drop(self.0.0.send(Message::Done));
    }
}

/// Returning drops the receiver, which refuses every further errand.
fn serve(messages: Receiver<Message>, stop: &AtomicBool) -> PyResult<()> {
    loop {
        let served = match messages.recv_timeout(SIGNAL_CHECK) {
            Ok(Message::Errand(errand)) => Python::attach(|py| py.check_signals().and_then(|()| errand(py))),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals()),
            Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        served.inspect_err(|_| stop.store(true, Ordering::SeqCst))?;
    }
}
