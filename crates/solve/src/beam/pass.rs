//! One pass of the beam.
//!
//! Each layer is chosen in two stages. All moves are ranked by a guess, which assumes that the other pieces keep the
//! moves that they had. The best of those are then played, and ranked by the moves that are really on offer.

use halma_rules::{Cell, Cells, Move, MoveList};
use rayon::prelude::*;

use super::image::Image;
use super::pool::{Candidate, Pool, keep_best};
use super::problem::{Problem, after};
use super::score::{Scoring, WIDE_SHORTLIST, mix};
use crate::Control;

/// The armies that one thread takes at a time.
const CHUNK: usize = 16;
/// The most armies that are expanded before the pool's threshold is read again.
const BATCH: usize = 1024;
/// The slots in the table of armies already met, for each place in the beam.
const SEEN: usize = 4;

/// The widest pass of this many moves that fits in this many bytes.
pub(super) fn widest(memory: usize, moves: usize) -> usize {
    let layers = 2 * size_of::<Node>() + moves * size_of::<Link>() + SEEN * size_of::<u64>();
    // The pool has room for two shortlists, and a batch's candidates can take as much again.
    (memory / (layers + 4 * WIDE_SHORTLIST * size_of::<Candidate>())).clamp(1, u32::MAX as usize)
}

#[derive(Clone, Copy)]
struct Node {
    army: Cells,
    cost: i32,
}

/// The place of an army's parent in the layer before, and the move from there.
type Link = (u32, Move);

/// How a pass ended.
pub(super) struct Ending {
    pub(super) line: Option<Vec<Move>>,
    /// Whether any army was dropped for lack of room. If not, a wider pass would find the same.
    pub(super) was_full: bool,
}

pub(super) struct Pass<'a> {
    problem: &'a Problem<'a>,
    control: &'a Control,
    scoring: Scoring,
    width: usize,
    /// With it, the pass looks only for palindromes.
    image: Option<&'a Image>,
    /// By cell, its random key and that of its mirror image.
    keys: [[u64; 2]; Cell::COUNT],
}

impl<'a> Pass<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        width: usize,
        seed: u64,
        image: Option<&'a Image>,
        control: &'a Control,
    ) -> Pass<'a> {
        let (mut keys, mirror) = ([[0; 2]; Cell::COUNT], problem.mirror());
        for cell in problem.game.board().cells() {
            keys[cell.index()] = [cell, mirror(cell)].map(|cell| mix(cell.index() as u64));
        }
        Pass { problem, control, scoring: Scoring::new(problem, width, seed, image), width, image, keys }
    }

    /// Searches for a line that is shorter than the `best` so far.
    pub(super) fn run(&self, best: Option<usize>) -> Ending {
        let longest = best.map_or(self.problem.patience(), |moves| moves - 1);
        let mut layer = vec![Node { army: self.problem.start, cost: 0 }];
        let mut history: Vec<Vec<Link>> = Vec::new();
        // Newer armies overwrite older ones. It only has to keep the beam from walking in circles.
        let mut seen = vec![0; (SEEN * self.width).max(4096)];
        let mut was_full = false;
        let known = best.map_or("no line yet".into(), |moves| format!("best {moves} moves"));
        for depth in 1..=longest {
            self.control.report(&format!("{known}; width {}, move {depth}", self.width));
            let Some(mut next) = self.shortlist(&layer, &seen, depth, longest) else { break };
            let finished = next.iter().filter(|next| next.rank == i32::MIN);
            if let Some(line) = finished.map(|last| self.completed(trace(&history, last))).min_by_key(Vec::len) {
                return Ending { line: Some(line), was_full };
            }
            self.rank(&layer, &mut next);
            if next.is_empty() || self.control.should_stop() {
                break;
            }
            was_full |= keep_best(&mut next, self.width).is_some();
            next.par_sort_unstable_by_key(|next| (next.rank, next.hash));
            for next in &next {
                let slot = slot(next.hash, &seen);
                seen[slot] = next.hash;
            }
            history.push(next.iter().map(|next| (next.parent, next.chosen)).collect());
            let army = |next: &Candidate| after(layer[next.parent as usize].army, next.chosen);
            layer = next.iter().map(|next| Node { army: army(next), cost: next.cost }).collect();
        }
        Ending { line: None, was_full }
    }

    /// Adds a palindrome's second half. A middle move is its own image.
    fn completed(&self, mut line: Vec<Move>) -> Vec<Move> {
        let Some(image) = self.image else { return line };
        let middle = line.iter().fold(self.problem.start, |army, &chosen| after(army, chosen));
        let half = line.len() - usize::from(image.of_all(middle) != middle);
        line.extend(Vec::from_iter(line[..half].iter().rev().map(|&chosen| image.undoing(chosen))));
        line
    }

    /// The first stage, or `None` if it was stopped. A move that fills the goal has the least rank there is.
    fn shortlist(&self, layer: &[Node], seen: &[u64], depth: usize, longest: usize) -> Option<Vec<Candidate>> {
        let mut pool = Pool::new(self.scoring.shortlist * self.width);
        let batch = (self.width / 8).clamp(CHUNK, BATCH);
        for first in (0..layer.len()).step_by(batch) {
            if self.control.should_stop() {
                return None;
            }
            let sieve = Sieve {
                threshold: pool.threshold,
                seen,
                closed: self.problem.closed_cells(depth),
                moves_left: longest as isize - (depth * (1 + usize::from(self.image.is_some()))) as isize,
            };
            let chunks = layer[first..layer.len().min(first + batch)].par_chunks(CHUNK).enumerate();
            let found = chunks.map_init(MoveList::new, |moves, (chunk, nodes)| {
                let mut found = Vec::new();
                for (parent, node) in (first + chunk * CHUNK..).zip(nodes) {
                    self.expand(node, parent as u32, &sieve, moves, &mut found);
                }
                found
            });
            found.collect::<Vec<_>>().into_iter().flatten().for_each(|candidate| pool.add(candidate));
        }
        pool.trim();
        Some(pool.candidates)
    }

    fn expand(&self, node: &Node, parent: u32, sieve: &Sieve, moves: &mut MoveList, found: &mut Vec<Candidate>) {
        self.problem.list_moves(node.army, moves);
        let costs = self.scoring.costs(node.army);
        let offers = self.scoring.offers(node.army, &costs, moves);
        let toggle = |[plain, mirrored]: [u64; 2], cell: Cell| {
            [plain ^ self.keys[cell.index()][0], mirrored ^ self.keys[cell.index()][1]]
        };
        let keys = node.army.iter().fold([0; 2], toggle);
        let (goal, all_offers) = (self.problem.goal, offers.worth(None));
        let (open_before, image) = ((goal - node.army).len(), self.image.map(|image| (image, image.of_all(node.army))));
        for chosen in moves.iter() {
            // The cells that are still to be filled: those of the goal, or of the army's own image.
            let open = match image {
                None => open_before + usize::from(goal.contains(chosen.from)) - usize::from(goal.contains(chosen.to)),
                Some((_, before)) if after(node.army, chosen) == before => 0,
                Some(_) if sieve.moves_left < 0 => continue,
                Some((image, before)) => (after(before, image.undoing(chosen)) - after(node.army, chosen)).len(),
            };
            let cost = node.cost - self.scoring.gain(&costs, chosen);
            if open > 0 && (cost - all_offers >= sieve.threshold || open as isize > sieve.moves_left) {
                continue;
            }
            let [plain, mirrored] = toggle(toggle(keys, chosen.from), chosen.to);
            let hash = plain.min(mirrored);
            let rank = if open == 0 { i32::MIN } else { cost - offers.worth(Some(chosen.from)) };
            if open == 0 || sieve.passes(rank, hash, after(node.army, chosen)) {
                found.push(Candidate { hash, rank, cost, parent, chosen });
            }
        }
    }

    /// The second stage.
    fn rank(&self, layer: &[Node], candidates: &mut [Candidate]) {
        candidates.par_sort_unstable_by_key(|next| next.parent);
        candidates.par_chunks_mut(CHUNK * self.scoring.shortlist).for_each_init(MoveList::new, |moves, chunk| {
            if self.control.should_stop() {
                return;
            }
            for siblings in chunk.chunk_by_mut(|a, b| a.parent == b.parent) {
                let parent = layer[siblings[0].parent as usize].army;
                let before = self.scoring.costs(parent);
                for next in siblings {
                    let (army, costs) = (after(parent, next.chosen), self.scoring.costs_after(&before, next.chosen));
                    self.problem.list_moves(army, moves);
                    next.rank = next.cost - self.scoring.offers(army, &costs, moves).worth(None);
                }
            }
        });
    }
}

/// What a candidate must pass.
struct Sieve<'a> {
    threshold: i32,
    seen: &'a [u64],
    closed: Cells,
    /// Before the end, or before a palindrome's second half.
    moves_left: isize,
}

impl Sieve<'_> {
    #[inline]
    fn passes(&self, rank: i32, hash: u64, army: Cells) -> bool {
        rank < self.threshold && (army & self.closed).is_empty() && self.seen[slot(hash, self.seen)] != hash
    }
}

/// From the low half of the hash, which taking the lesser of two leaves unbiased.
#[inline]
fn slot(hash: u64, seen: &[u64]) -> usize {
    ((u128::from(hash as u32) * seen.len() as u128) >> 32) as usize
}

fn trace(history: &[Vec<Link>], last: &Candidate) -> Vec<Move> {
    let (mut line, mut place) = (vec![last.chosen], last.parent);
    for links in history.iter().rev() {
        let (parent, chosen) = links[place as usize];
        line.push(chosen);
        place = parent;
    }
    line.reverse();
    line
}
