//! Playing games on all threads.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::referee::Referee;
use crate::{ArenaError, GameRecord, Tournament};

/// Quick games are taken and handed in several at a time, so that threads seldom meet at a lock.
const BATCH_TIME: Duration = Duration::from_millis(2);
const LARGEST_BATCH: usize = 128;

/// Plays the games with these numbers. `hand_in` is called from many threads, and can stop the work.
pub(crate) fn play_games(
    tournament: &Tournament,
    numbers: impl Iterator<Item = u64> + Send,
    hand_in: impl Fn(Vec<GameRecord>) -> Result<ControlFlow<()>, ArenaError> + Sync,
) -> Result<(), ArenaError> {
    let (numbers, stopped) = (Mutex::new(numbers), AtomicBool::new(false));
    let work = || -> Result<(), ArenaError> {
        let (mut referee, mut batch_size) = (Referee::new(tournament), 1);
        loop {
            let batch: Vec<u64> = numbers.lock().expect("no worker panics").by_ref().take(batch_size).collect();
            let (began, mut finished) = (Instant::now(), Vec::new());
            if batch.is_empty() {
                return Ok(());
            }
            for (index, &number) in batch.iter().enumerate() {
                if stopped.load(Ordering::Relaxed) {
                    return Ok(());
                }
                finished.push(referee.play(number)?);
                let is_due = index + 1 == batch.len() || began.elapsed() > 2 * BATCH_TIME;
                if is_due && hand_in(std::mem::take(&mut finished))?.is_break() {
                    stopped.store(true, Ordering::Relaxed);
                }
            }
            batch_size =
                if began.elapsed() < BATCH_TIME { batch_size * 2 } else { batch_size / 2 }.clamp(1, LARGEST_BATCH);
        }
    };
    let threads = (0..rayon::current_num_threads()).into_par_iter();
    threads.try_for_each(|_| work().inspect_err(|_| stopped.store(true, Ordering::Relaxed)))
}
