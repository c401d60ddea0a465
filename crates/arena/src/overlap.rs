//! Games that several runs have from the same seed, and that are therefore one draw.

use foldhash::HashSet;

use crate::GameResult;
use crate::tally::hash_of;

/// The games of the runs that have been read.
#[derive(Default)]
pub(crate) struct Overlap(Vec<Seen>);

#[derive(Default)]
struct Seen {
    seed: Option<u64>,
    games: HashSet<u64>,
    /// A hash of all games up to each. Where a seed is not known, a run that begins as another does is a copy of it.
    beginnings: HashSet<u64>,
    so_far: u64,
}

impl Overlap {
    pub(crate) fn begin_run(&mut self, seed: Option<u64>) {
        self.0.push(Seen { seed, ..Seen::default() });
    }

    /// Notes the next game of the last run, and says whether no earlier run has it.
    pub(crate) fn is_new(&mut self, result: &GameResult) -> bool {
        let (run, earlier) = self.0.split_last_mut().expect("a run has begun");
        let game = hash_of((result.number, result.identity.course));
        run.so_far = hash_of((run.so_far, game));
        run.games.insert(game);
        run.beginnings.insert(run.so_far);
        !earlier.iter().any(|other| match run.seed.zip(other.seed) {
            Some((own, theirs)) => own == theirs && other.games.contains(&game),
            None => other.beginnings.contains(&run.so_far),
        })
    }
}
