//! The limits of a long search, and its line to whoever waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use halma_rules::Move;

/// What a search has finished, from which the same search can go on.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Checkpoint {
    pub(crate) moves: Option<Vec<Move>>,
    pub(crate) lower_bound: usize,
    /// The passes, rounds of sweeps or stages of annealing that are done.
    pub(crate) rounds: u64,
    /// That of a beam's last pass.
    pub(crate) width: usize,
}

type Saver = (Mutex<Checkpoint>, Box<dyn Fn(&Checkpoint) + Send + Sync>);

/// A deadline, a memory limit, a stop flag and a progress callback. Clones share the flag and the callback.
#[derive(Clone)]
pub struct Control {
    deadline: Option<Instant>,
    memory: usize,
    stop: Arc<AtomicBool>,
    progress: Arc<dyn Fn(&str) + Send + Sync>,
    saver: Option<Arc<Saver>>,
    bound: Option<usize>,
}

impl Control {
    /// A silent search with no deadline, which may hold this many bytes.
    pub fn new(memory: usize) -> Control {
        Control { deadline: None, memory, stop: Arc::default(), progress: Arc::new(|_| ()), saver: None, bound: None }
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

    /// Goes on from a checkpoint, which is the default for a new search, and hands each later one to this function.
    pub fn with_checkpoints(self, first: Checkpoint, save: impl Fn(&Checkpoint) + Send + Sync + 'static) -> Control {
        Control { saver: Some(Arc::new((Mutex::new(first), Box::new(save)))), ..self }
    }

    /// Has an exact search only prove that no line is shorter than this, and not look for good lines.
    pub fn with_bound(self, bound: usize) -> Control {
        Control { bound: Some(bound), ..self }
    }

    /// For a search within a search, which has no part in the checkpoints.
    pub(crate) fn inner(&self) -> Control {
        Control { saver: None, ..self.clone() }
    }

    pub(crate) fn bound(&self) -> Option<usize> {
        self.bound
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        self.saver.iter().map(|saver| saver.0.lock().expect("saving does not panic").clone()).next().unwrap_or_default()
    }

    pub(crate) fn save(&self, update: impl FnOnce(&mut Checkpoint)) {
        if let Some((latest, save)) = self.saver.as_deref() {
            let mut latest = latest.lock().expect("saving does not panic");
            update(&mut latest);
            save(&latest);
        }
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
