//! The thread that searches, so that the session can go on reading commands.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use halma_players::{Limits, Player, Rng, Score, SearchInfo};
use halma_rules::{Game, GameState};

use crate::dialect::Dialect;
use crate::session::say;

/// With this many waiting, no more commands are read, so endless input cannot fill the memory.
const WAITING_JOBS: usize = 1024;

enum Job {
    Replace(Arc<Game>, Box<dyn Player>),
    NewGame,
    Search(Box<GameState>, Rng, Limits, Dialect),
}

/// Does its jobs in order, and prints one `bestmove` for each search. It needs a player before the first.
pub(crate) struct Searcher {
    jobs: SyncSender<Job>,
    thread: JoinHandle<()>,
    /// Shared by all searches since the last `stop`.
    stop: Arc<AtomicBool>,
    is_infinite: bool,
}

impl Searcher {
    pub(crate) fn new() -> Searcher {
        let (jobs, queue) = mpsc::sync_channel(WAITING_JOBS);
        let thread = thread::spawn(move || work(queue));
        Searcher { jobs, thread, stop: Arc::default(), is_infinite: false }
    }

    pub(crate) fn replace(&mut self, game: Arc<Game>, player: Box<dyn Player>) {
        self.send(Job::Replace(game, player));
    }

    pub(crate) fn new_game(&mut self) {
        self.send(Job::NewGame);
    }

    pub(crate) fn search(&mut self, state: GameState, rng: Rng, mut limits: Limits, dialect: Dialect) {
        self.stop_if_infinite();
        (self.is_infinite, limits.stop) = (limits.infinite, Some(self.stop.clone()));
        self.send(Job::Search(Box::new(state), rng, limits, dialect));
    }

    pub(crate) fn stop(&mut self) {
        std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
        self.is_infinite = false;
        self.thread.thread().unpark();
    }

    /// Waits for the searches that end by themselves.
    pub(crate) fn finish(mut self) {
        self.stop_if_infinite();
        drop(self.jobs);
        self.thread.join().expect("no search panics");
    }

    fn stop_if_infinite(&mut self) {
        if self.is_infinite {
            self.stop();
        }
    }

    fn send(&mut self, job: Job) {
        if let Err(TrySendError::Full(job) | TrySendError::Disconnected(job)) = self.jobs.try_send(job) {
            // Its `stop` could not be read while this waits.
            self.stop_if_infinite();
            self.jobs.send(job).expect("no search panics");
        }
    }
}

fn work(jobs: Receiver<Job>) {
    let mut seated = None;
    for job in jobs {
        match (job, &mut seated) {
            (Job::Replace(game, player), _) => seated = Some((game, player)),
            (_, None) => {}
            (Job::NewGame, Some((_, player))) => player.new_game(),
            (Job::Search(state, mut rng, limits, dialect), Some((game, player))) => {
                let best = best_move(game, &mut **player, &state, &mut rng, &limits, dialect);
                while limits.infinite && limits.stop.as_ref().is_some_and(|stop| !stop.load(Ordering::Relaxed)) {
                    thread::park();
                }
                say(format_args!("bestmove {best}"));
            }
        }
    }
}

fn best_move(
    game: &Game,
    player: &mut dyn Player,
    state: &GameState,
    rng: &mut Rng,
    limits: &Limits,
    dialect: Dialect,
) -> String {
    let position = state.position();
    if game.is_over(position) {
        say("info string the game is over");
        return dialect.no_move().into();
    }
    let (began, mut has_reported) = (Instant::now(), false);
    let chosen = player.think_in(state, rng, limits, &mut |info: &SearchInfo| {
        let score = match info.score {
            Score::Lead(lead) => format!("cp {lead}"),
            Score::End(moves) => format!("mate {moves}"),
        };
        let (time, line) = (began.elapsed().as_millis(), dialect.line(game, position, &info.line));
        let rank = if limits.lines > 1 { format!(" multipv {}", info.rank) } else { String::new() };
        let chances = info.win_permille.map_or(String::new(), |win| format!(" wdl {win} 0 {}", 1000 - win));
        say(format_args!(
            "info depth {}{rank} score {score}{chances} time {time} nodes {} pv {line}",
            info.depth, info.nodes
        ));
        has_reported = true;
    });
    let best = dialect.line(game, position, &[chosen]);
    if !has_reported {
        say(format_args!("info time {} nodes {} pv {best}", began.elapsed().as_millis(), player.nodes()));
    }
    best
}
