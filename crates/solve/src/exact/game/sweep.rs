//! One breadth-first sweep for a win within a number of plies.
//!
//! It keeps only the most promising positions of a ply when there are too many. If it never had to, it is a proof.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use halma_rules::{Game, Move, MoveList, Position, Seat};
use itertools::Itertools;
use rayon::prelude::*;

use super::bound::Bound;
use super::heuristic::{Heuristic, LANES, Weights};
use crate::Control;
use crate::exact::packing::{Images, Packed, Packer};
use crate::exact::{Halt, go_on};

/// The positions that one thread expands at a time, and that all do between two looks at the layer's size.
const BATCH: usize = 32;
const ROUND: usize = 64 * BATCH;
/// The lines that a sweep gives when it finds no game.
const LONGEST_LINES: usize = 48;

/// What a sweep does when a ply has more positions than its width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overflow {
    KeepBest,
    GiveUp,
}

pub(super) enum Finding {
    Game(Vec<Move>),
    Impossible,
    /// With the lines that lasted longest, if it kept the best.
    Undecided(Vec<Vec<Move>>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node<const WORDS: usize> {
    /// The cost, then 16 random bits that break ties without favouring a part of the board.
    rank: u32,
    /// The winner's army and the helper's, or their mirror images.
    armies: [Packed<WORDS>; 2],
    parent: u32,
}

/// The search for one seat's win.
pub(super) struct Sweeper<'a, const WORDS: usize> {
    game: &'a Game,
    start: Position,
    bound: Bound,
    heuristic: Heuristic,
    packer: Packer<WORDS>,
    ties: FixedState,
    control: &'a Control,
}

impl<'a, const WORDS: usize> Sweeper<'a, WORDS> {
    pub(super) fn new(
        game: &'a Game,
        start: Position,
        winner: Seat,
        (weights, seed): (Weights, u64),
        control: &'a Control,
    ) -> Self {
        let bound = Bound::new(game, winner);
        let camps: Vec<_> = game.seats().flat_map(|seat| [game.home(seat), game.goal(seat)]).collect();
        let (heuristic, packer) = (Heuristic::new(game, &bound, weights), Packer::new(game, &camps));
        Sweeper { game, start, bound, heuristic, packer, ties: FixedState::with_seed(seed), control }
    }

    /// Looks for a win within `plies` of the start, the last of them the winner's, keeping `width` positions a ply.
    pub(super) fn sweep(&self, plies: usize, width: usize, overflow: Overflow) -> Result<Finding, Halt> {
        let mut layers = vec![vec![Node { rank: 0, armies: least(self.pack(&self.start)), parent: 0 }]];
        let (mut held, mut is_complete) = (0, true);
        for left in (0..plies).rev() {
            let parents = &layers[layers.len() - 1];
            let (mut layer, mut worst, mut tidy) = (Vec::new(), u32::MAX, ROUND);
            for (round, nodes) in parents.chunks(ROUND).enumerate() {
                go_on(self.control)?;
                let expand = |lists: &mut [MoveList; 2], (batch, nodes)| {
                    self.children(
                        nodes,
                        round * ROUND + batch * BATCH,
                        left,
                        (overflow == Overflow::KeepBest).then_some(worst),
                        lists,
                    )
                };
                let found: Vec<_> = nodes.par_chunks(BATCH).enumerate().map_init(Default::default, expand).collect();
                layer.extend(found.into_iter().flatten());
                if (held + layer.capacity()) * size_of::<Node<WORDS>>() > self.control.memory() {
                    return Err(Halt::OutOfMemory);
                }
                if layer.len() > 2 * tidy || (round + 1) * ROUND >= parents.len() {
                    layer.par_sort_unstable();
                    layer.dedup_by_key(|node| node.armies);
                    if layer.len() > width {
                        if overflow == Overflow::GiveUp {
                            return Ok(Finding::Undecided(Vec::new()));
                        }
                        (worst, is_complete) = (layer[width].rank, false);
                        layer.truncate(width);
                    }
                    tidy = tidy.max(layer.len());
                }
            }
            self.control.report(&format!("trying {plies} plies: {} positions at ply {}", layer.len(), plies - left));
            if layer.is_empty() {
                break;
            }
            layer.shrink_to_fit();
            held += layer.len();
            let won = layer.iter().position(|node| self.packer.unpack(node.armies[0]) == self.bound.goal);
            layers.push(layer);
            if let Some(last) = won {
                return Ok(Finding::Game(self.line(&layers, last)));
            }
        }
        Ok(if is_complete { Finding::Impossible } else { Finding::Undecided(self.longest_lines(&layers)) })
    }

    fn pack(&self, position: &Position) -> [Images<WORDS>; 2] {
        [self.bound.winner, self.bound.helper].map(|seat| self.packer.pack(position.army(seat)))
    }

    /// The children that may still win in the plies `left` after them. Given the `worst` rank to keep, it ranks them.
    fn children(
        &self,
        parents: &[Node<WORDS>],
        first: usize,
        left: usize,
        worst: Option<u32>,
        [list, replies]: &mut [MoveList; 2],
    ) -> Vec<Node<WORDS>> {
        let Sweeper { game, bound, packer, .. } = self;
        let (seats, moving) = ([bound.winner, bound.helper], left % 2);
        let (mut children, mut pairs) = (Vec::new(), Vec::new());
        for (parent, node) in (first as u32..).zip(parents) {
            let armies = node.armies.map(|packed| packer.unpack(packed));
            let need = bound.need(armies[0]);
            // With no move to spare, most of the helper's moves leave the winner none: those are not worth storing.
            let is_tight = moving == 1 && need.moves == left.div_ceil(2);
            let bridges = is_tight.then(|| bound.bridges(armies, &need)).flatten();
            if bridges.is_some_and(|cells| cells.is_empty()) {
                continue;
            }
            let pieces = (0..2).flat_map(|side| armies[side].iter().map(move |cell| (cell, seats[side])));
            let position = game.set_up(pieces, seats[moving]).expect("a packed position is sound");
            let (images, may_win) = (self.pack(&position), bound.filter(armies, need, left));
            game.list_moves(&position, list);
            list.retain(|chosen| bridges.is_none_or(|cells| cells.contains(chosen.to)) && may_win(chosen));
            for chosen in list.iter() {
                let child = game.after(&position, chosen);
                if is_tight {
                    game.list_moves(&child, replies);
                    if !replies.iter().any(|reply| bound.moves_after(&need, reply) < need.moves) {
                        continue;
                    }
                }
                let mut images = images;
                images[moving] = packer.after(images[moving], chosen);
                children.push(Node { rank: 0, armies: least(images), parent });
                pairs.push(seats.map(|seat| child.army(seat)));
            }
        }
        let Some(worst) = worst else { return children };
        let costs = pairs.chunks(LANES).flat_map(|pairs| self.heuristic.costs(bound, pairs));
        for (child, cost) in children.iter_mut().zip(costs) {
            child.rank = cost.min(u16::MAX.into()) << 16 | u32::from(self.ties.hash_one(child.armies) as u16);
        }
        children.retain(|child| child.rank <= worst);
        children
    }

    /// The first two thirds of the lines that got farthest, each once.
    fn longest_lines(&self, layers: &[Vec<Node<WORDS>>]) -> Vec<Vec<Move>> {
        let kept = 2 * layers.len() / 3;
        let ancestor = |(last, index): (usize, usize)| {
            layers[kept + 1..=last].iter().rev().fold(index, |index, layer| layer[index].parent as usize)
        };
        let ends = (kept..layers.len()).rev().flat_map(|last| (0..layers[last].len()).map(move |index| (last, index)));
        ends.map(ancestor).unique().take(LONGEST_LINES).map(|index| self.line(&layers[..=kept], index)).collect()
    }

    /// The moves from the start to a node of the last layer.
    fn line(&self, layers: &[Vec<Node<WORDS>>], mut index: usize) -> Vec<Move> {
        let mut path = Vec::new();
        for layer in layers[1..].iter().rev() {
            path.push(layer[index].armies);
            index = layer[index].parent as usize;
        }
        let (mut position, mut list) = (self.start, MoveList::new());
        let play = |armies| {
            self.game.list_moves(&position, &mut list);
            let leads_there = |&chosen: &Move| least(self.pack(&self.game.after(&position, chosen))) == armies;
            let chosen = list.iter().find(leads_there).expect("a node follows from its parent");
            self.game.play(&mut position, chosen);
            chosen
        };
        path.into_iter().rev().map(play).collect()
    }
}

fn least<const WORDS: usize>([army, others]: [Images<WORDS>; 2]) -> [Packed<WORDS>; 2] {
    [army.0[0], others.0[0]].min([army.0[1], others.0[1]])
}
