//! One end of the bidirectional search: the armies at each distance from its root, grouped by profile.
//!
//! Grouping lets one look at the bounds serve thousands of armies, and keeps duplicates in one small table.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use foldhash::{HashMap, HashSet};
use halma_rules::{Cells, Move, MoveList};
use rayon::prelude::*;

use super::Problem;
use super::profile::{LEVELS, Profile};
use crate::exact::packing::Packed;
use crate::exact::{Halt, go_on};

/// The armies of each profile, sorted.
type Layer<const WORDS: usize> = HashMap<Profile, Vec<Packed<WORDS>>>;

/// The locks over which a growing layer is spread.
const SHARDS: usize = 1024;
/// The armies that a thread expands at a time.
const BATCH: usize = 4096;
/// What a group takes besides its armies, with the slack of the tables that hold it.
const GROUP_BYTES: usize = 160;

pub(super) struct Side<const WORDS: usize> {
    layers: Vec<Layer<WORDS>>,
    /// Whether a bound has ever ruled out a move.
    pub(super) is_pruned: bool,
    pub(super) bytes: usize,
}

impl<const WORDS: usize> Side<WORDS> {
    pub(super) fn new(problem: &Problem<WORDS>, root: Cells) -> Side<WORDS> {
        let group = (problem.relaxation.profile(root), vec![problem.packer.pack(root).least()]);
        Side { layers: vec![Layer::from_iter([group])], is_pruned: false, bytes: 0 }
    }

    pub(super) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    fn frontier(&self) -> &Layer<WORDS> {
        &self.layers[self.depth()]
    }

    /// The number of armies in the frontier.
    pub(super) fn width(&self) -> usize {
        self.frontier().values().map(Vec::len).sum()
    }

    pub(super) fn profiles(&self) -> impl Iterator<Item = Profile> {
        self.frontier().keys().copied()
    }

    /// Adds a layer, of the armies whose profiles are `wanted`, within `room` more bytes.
    pub(super) fn advance(
        &mut self,
        problem: &Problem<WORDS>,
        wanted: impl Fn(Profile) -> bool + Sync,
        room: usize,
    ) -> Result<(), Halt> {
        let Problem { relaxation, packer, control, .. } = problem;
        let shards: Vec<Mutex<HashMap<Profile, HashSet<Packed<WORDS>>>>> =
            (0..SHARDS).map(|_| Mutex::default()).collect();
        let (hasher, bytes, is_pruned) = (self.frontier().hasher(), AtomicUsize::new(0), AtomicBool::new(false));
        let batches: Vec<_> = (self.frontier().iter())
            .flat_map(|(&profile, armies)| armies.chunks(BATCH).map(move |batch| (profile, batch)))
            .collect();
        let scratch = || (MoveList::new(), vec![Vec::new(); LEVELS * LEVELS]);
        batches.into_par_iter().try_for_each_init(scratch, |(list, children), (profile, batch)| {
            go_on(control)?;
            let (mut allowed, mut targets) = ([0u32; LEVELS], Vec::new());
            relaxation.each_move(profile, |from, to, child| match wanted(child) {
                true => {
                    allowed[from] |= 1 << to;
                    targets.push((from * LEVELS + to, child));
                }
                false if is_pruned.load(Relaxed) => (),
                false => is_pruned.store(true, Relaxed),
            });
            if targets.is_empty() {
                return Ok(());
            }
            for &packed in batch {
                let army = packer.unpack(packed);
                let images = packer.pack(army);
                problem.each_move(army, list, |chosen| {
                    let (from, to) = (relaxation.level(chosen.from), relaxation.level(chosen.to));
                    if allowed[from] >> to & 1 != 0 {
                        children[from * LEVELS + to].push(packer.after(images, chosen).least());
                    }
                });
            }
            for (slot, child) in targets {
                if !children[slot].is_empty() {
                    let mut shard = shards[hasher.hash_one(child) as usize % SHARDS].lock().expect("no worker panics");
                    let group = shard.entry(child).or_default();
                    let before = table_bytes(group);
                    for army in children[slot].drain(..) {
                        group.insert(army);
                    }
                    bytes.fetch_add(table_bytes(group) - before, Relaxed);
                }
            }
            if bytes.load(Relaxed) > room { Err(Halt::OutOfMemory) } else { Ok(()) }
        })?;

        // Moves can be undone, so a child that is not new lies in one of the last two layers. An army found there
        // has a shorter way from the root, and so is not at this depth on any shortest line.
        let recent = &self.layers[self.depth().saturating_sub(1)..];
        let groups = shards.into_par_iter().flat_map_iter(|shard| shard.into_inner().expect("no worker panics"));
        let settle = |(profile, group): (Profile, HashSet<Packed<WORDS>>)| {
            go_on(control)?;
            let mut armies = Vec::from_iter(group);
            armies.sort_unstable();
            for old in recent.iter().filter_map(|layer| layer.get(&profile)) {
                let mut old = old.iter().peekable();
                armies.retain(|army| {
                    while old.next_if(|&earlier| earlier < army).is_some() {}
                    old.peek() != Some(&army)
                });
            }
            armies.shrink_to_fit();
            Ok((profile, armies))
        };
        let mut layer: Layer<WORDS> = groups.map(settle).collect::<Result<_, Halt>>()?;
        layer.retain(|_, armies| !armies.is_empty());
        self.bytes += layer.values().map(|armies| GROUP_BYTES + size_of_val(&armies[..])).sum::<usize>();
        self.is_pruned |= is_pruned.into_inner();
        self.layers.push(layer);
        Ok(())
    }

    /// The least army that both frontiers hold.
    pub(super) fn meeting(&self, other: &Side<WORDS>) -> Option<Packed<WORDS>> {
        let shared = self.frontier().iter().filter_map(|(profile, armies)| {
            let theirs = other.frontier().get(profile)?;
            armies.iter().copied().find(|army| theirs.binary_search(army).is_ok())
        });
        shared.min()
    }

    /// The moves from an army of the frontier back to the root.
    pub(super) fn way_back(&self, problem: &Problem<WORDS>, mut army: Cells) -> Vec<Move> {
        let mut list = MoveList::new();
        let step_into = |layer: &Layer<WORDS>| {
            let mut found = None;
            problem.each_move(army, &mut list, |chosen| {
                let next = army ^ chosen.from.into() ^ chosen.to.into();
                let group = layer.get(&problem.relaxation.profile(next));
                if group.is_some_and(|armies| armies.binary_search(&problem.packer.pack(next).least()).is_ok()) {
                    found = Some((chosen, next));
                }
            });
            let (chosen, next) = found.expect("an army has a parent in the layer before its own");
            army = next;
            chosen
        };
        self.layers.iter().rev().skip(1).map(step_into).collect()
    }
}

/// A table has a control byte for each slot, and fills seven slots in eight.
fn table_bytes<T>(table: &HashSet<T>) -> usize {
    if table.capacity() == 0 { 0 } else { GROUP_BYTES + table.capacity() * 8 / 7 * (size_of::<T>() + 1) }
}
