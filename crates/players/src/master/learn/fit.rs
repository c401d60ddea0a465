//! Fitting a model's tables and network to samples together, with a Huber loss and a rate that falls to nothing.

use halma_rules::{Cell, Game};

use super::network::{Activity, NetworkFit};
use super::samples::Sample;
use super::tables::{TableFit, Terms};
use super::{Samples, TrainingSettings};
use crate::Rng;
use crate::master::network::Role;
use crate::master::view::slots;
use crate::master::weights::Model;

const BATCH: usize = 512;
const PASSES: usize = 2;
/// A small set of samples is gone through more often, up to this many batches or passes.
const FEWEST_BATCHES: usize = 600;
const MOST_PASSES: usize = 8;
const WARM_UP_BATCHES: f32 = 40.0;
/// In moves. A larger error pulls no harder, so that one freak game does not undo what thousands have taught.
const LARGEST_ERROR: f32 = 1.0;
/// The tables pick the moves that the network sees, so this share of their loss is what they get wrong on their own.
const ALONE: f32 = 0.5;
/// In a crowd, labels are so noisy that a network, or tables at the full rate, play worse than the plain estimate.
const CROWD_RATE: f32 = 0.1;

struct Fit {
    tables: TableFit,
    network: Option<NetworkFit>,
    /// By seat and by whether it is mirrored.
    slots: Vec<[[u8; Cell::COUNT]; 2]>,
    /// Whether a label is the lead over one rival, and not the moves to go.
    is_lead: bool,
    /// Working space for the one or two armies of a sample.
    views: [(Terms, Activity); 2],
}

pub(super) fn fit(game: &Game, model: &Model, samples: &Samples, settings: &TrainingSettings, rng: &mut Rng) -> Model {
    let bytes = if model.sees_strangers() { &samples.contact } else { &samples.solo };
    let mut order: Vec<usize> = Sample::all(bytes).map(|(start, _)| start).collect();
    if order.is_empty() {
        return model.clone();
    }
    let tables = TableFit::new(game, model);
    let both_ways = |slots: [u8; Cell::COUNT]| [slots, slots.map(|slot| tables.mirrors[usize::from(slot)])];
    let slots = game.seats().map(|seat| both_ways(slots(game, seat))).collect();
    let is_crowd = model.sees_strangers() && game.seats().len() > 2;
    let network = (settings.pairs && !is_crowd).then(|| NetworkFit::new(model, rng));
    let rate = settings.rate / TrainingSettings::RATE * if is_crowd { CROWD_RATE } else { 1.0 };
    let is_lead = model.sees_strangers() && game.seats().len() == 2;
    let mut fit = Fit { tables, network, slots, is_lead, views: Default::default() };

    let batches = order.len().div_ceil(BATCH);
    let passes = FEWEST_BATCHES.div_ceil(batches).clamp(PASSES, MOST_PASSES);
    for pass in 0..passes {
        (1..order.len()).rev().for_each(|last| order.swap(last, rng.below(last + 1)));
        for (done, batch) in (pass * batches..).zip(order.chunks(BATCH)) {
            let schedule = ((done + 1) as f32 / WARM_UP_BATCHES).min(1.0 - done as f32 / (passes * batches) as f32);
            let pace = schedule * rate;
            game.backend().vectorised(
                #[inline(always)]
                || {
                    // Reading them all first lets their cache misses overlap.
                    let samples: Vec<_> = batch.iter().filter_map(|&start| Sample::read(&bytes[start..])).collect();
                    for sample in &samples {
                        fit.learn(sample, rng.below(2));
                    }
                    fit.tables.step(pace, settings.pairs);
                    if let Some(network) = &mut fit.network {
                        network.step(pace);
                    }
                },
            );
        }
    }
    Model { tables: fit.tables.rounded(), network: fit.network.map(|network| network.rounded()) }
}

impl Fit {
    /// Adds one sample to the gradients.
    #[inline(always)]
    fn learn(&mut self, sample: &Sample, mirror: usize) {
        let (own, strangers) = (sample.own, sample.strangers);
        // A lead is the rival's moves to go less the mover's, and half a move for being to move.
        let (armies, constant): (&[_], f32) = match self.is_lead {
            true => (
                &[
                    (sample.seat, own, strangers, Role::Mover, -1.0),
                    (1 - sample.seat, strangers, own, Role::Waiting, 1.0),
                ],
                0.5,
            ),
            false => (&[(sample.seat, own, strangers, Role::Waiting, 1.0)], 0.0),
        };
        let (mut by_tables, mut correction, mut seen) = (constant, 0.0, [0; 2 * Cell::COUNT]);
        for (&(seat, own, strangers, role, sign), (terms, activity)) in armies.iter().zip(&mut self.views) {
            for (slot, &cell) in seen.iter_mut().zip(own.iter().chain(strangers)) {
                *slot = self.slots[seat][mirror][usize::from(cell)];
            }
            let (own, strangers) = seen[..own.len() + strangers.len()].split_at(own.len());
            by_tables += sign * self.tables.estimate(own, strangers, terms);
            if let Some(network) = &self.network {
                correction += sign * network.output(own, strangers, role, activity);
            }
        }
        let slope = |estimate: f32| (estimate - sample.label).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let (together, alone) = (slope(by_tables + correction), slope(by_tables));
        for (&(.., sign), (terms, activity)) in armies.iter().zip(&self.views) {
            self.tables.blame(terms, sign * (together + ALONE * (alone - together)));
            if let Some(network) = &mut self.network {
                network.blame(activity, sign * together);
            }
        }
    }
}
