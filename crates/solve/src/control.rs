//! The limits of a long search, and its line to whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A deadline, a memory limit, a stop flag and a progress callback. Clones share the flag and the callback.
#[derive(Clone)]
pub struct Control {
    deadline: Option<Instant>,
    memory: usize,
    stop: Arc<AtomicBool>,
    progress: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Control {
    /// A silent search with no deadline, which may hold this many bytes.
    pub fn new(memory: usize) -> Control {
        Control { deadline: None, memory, stop: Arc::default(), progress: Arc::new(|_| ()) }
    }

    /// Stops this long from now, or at an earlier deadline that is already set.
    pub fn with_time(self, time: Duration) -> Control {
        Control { deadline: self.deadline.into_iter().chain(Instant::now().checked_add(time)).min(), ..self }
    }

    /// Stops once this flag is set.
    pub fn with_stop_flag(self, stop: Arc<AtomicBool>) -> Control {
        Control { stop, ..self }
    }

    /// Hands each line of progress to this function.
    pub fn with_progress(self, progress: impl Fn(&str) + Send + Sync + 'static) -> Control {
        Control { progress: Arc::new(progress), ..self }
    }

    /// The bytes that the search may hold.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether the flag is set or the deadline has passed. It reads the clock, so ask once for a batch of work.
    pub fn should_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO)
    }

    /// Says in one line how far the search has come.
    pub fn report(&self, line: &str) {
        (self.progress)(line);
    }
}
