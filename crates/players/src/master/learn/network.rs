//! The network as it is being fitted, in floating point. Sums are taken in a fixed order, so all processors agree.

use super::adam::Parameters;
use crate::Rng;
use crate::master::network::Role;
use crate::master::weights::{INPUT_ONE, MOVE, Model, NetworkWeights, OUTPUT_ONE, UNITS};

const RATE: f32 = 0.002;
const DECAY: f32 = 2e-5;
/// Forty inputs of this size still fit in 16 bits.
const INPUT_LIMIT: f32 = 3.0;
const OUTPUT_LIMIT: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;
/// The units that are summed together, which is as many as the vector registers hold.
const BLOCK: usize = 64;
const LANES: usize = 8;

pub(super) struct NetworkFit {
    slots: usize,
    inputs: Parameters,
    outputs: Parameters,
    output_biases: Parameters,
}

/// One pass through the network.
pub(super) struct Activity {
    rows: Vec<usize>,
    /// Clipped.
    levels: [f32; UNITS],
    role: Role,
}

impl Default for Activity {
    fn default() -> Activity {
        Activity { rows: Vec::new(), levels: [0.0; UNITS], role: Role::Waiting }
    }
}

impl NetworkFit {
    /// A model without a network gets a random one, which says next to nothing.
    pub(super) fn new(model: &Model, rng: &mut Rng) -> NetworkFit {
        let mut random = |reach: f32| (rng.below(2001) as f32 / 1000.0 - 1.0) * reach;
        let (inputs, outputs, biases) = match &model.network {
            Some(NetworkWeights { inputs, outputs, output_biases }) => (
                inputs.iter().map(|&weight| f32::from(weight) / f32::from(INPUT_ONE)).collect(),
                outputs.iter().map(|&weight| f32::from(weight) / OUTPUT_ONE as f32).collect(),
                output_biases.map(|bias| f32::from(bias) / MOVE as f32),
            ),
            None => (
                (0..model.input_rows() * UNITS).map(|place| if place < UNITS { 0.3 } else { random(0.08) }).collect(),
                (0..2 * UNITS).map(|_| random(0.1)).collect(),
                [0.0; 2],
            ),
        };
        let [inputs, outputs, output_biases] = [inputs, outputs, biases.into()].map(Parameters::new);
        NetworkFit { slots: model.tables.cell.len(), inputs, outputs, output_biases }
    }

    /// The correction for an army among strangers, all as slots. It notes the activity, for [`NetworkFit::blame`].
    #[inline(always)]
    pub(super) fn output(&self, own: &[u8], strangers: &[u8], role: Role, activity: &mut Activity) -> f32 {
        activity.rows.clear();
        activity.rows.push(0);
        activity.rows.extend(own.iter().map(|&slot| 1 + usize::from(slot)));
        activity.rows.extend(strangers.iter().map(|&slot| 1 + self.slots + usize::from(slot)));
        activity.role = role;
        let blocks = self.inputs.values.as_chunks::<BLOCK>().0;
        for (block, levels) in activity.levels.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [0.0_f32; BLOCK];
            for &row in &activity.rows {
                let weights = &blocks[row * (UNITS / BLOCK) + block];
                (0..BLOCK).for_each(|unit| sums[unit] += weights[unit]);
            }
            (0..BLOCK).for_each(|unit| levels[unit] = sums[unit].clamp(0.0, 1.0));
        }
        let (weights, mut lanes) = (&self.outputs.values.as_chunks::<UNITS>().0[role as usize], [0.0; LANES]);
        for (levels, weights) in activity.levels.as_chunks::<LANES>().0.iter().zip(weights.as_chunks::<LANES>().0) {
            (0..LANES).for_each(|lane| lanes[lane] += levels[lane] * levels[lane] * weights[lane]);
        }
        lanes.into_iter().sum::<f32>() + self.output_biases.values[role as usize]
    }

    /// Adds to the gradient, given the slope of the loss in an output.
    #[inline(always)]
    pub(super) fn blame(&mut self, Activity { rows, levels, role }: &Activity, slope: f32) {
        let weights = &self.outputs.values.as_chunks::<UNITS>().0[*role as usize];
        let (gradient, mut slopes) =
            (&mut self.outputs.gradient.as_chunks_mut::<UNITS>().0[*role as usize], [0.0; UNITS]);
        for unit in 0..UNITS {
            let level = levels[unit];
            gradient[unit] += slope * level * level;
            slopes[unit] = if level < 1.0 { 2.0 * slope * level * weights[unit] } else { 0.0 };
        }
        self.output_biases.gradient[*role as usize] += slope;
        let gradients = self.inputs.gradient.as_chunks_mut::<UNITS>().0;
        for &row in rows {
            let gradient = &mut gradients[row];
            (0..UNITS).for_each(|unit| gradient[unit] += slopes[unit]);
        }
    }

    /// Ends a batch, at a share of the usual rate.
    #[inline(always)]
    pub(super) fn step(&mut self, pace: f32) {
        self.inputs.step(pace * RATE, pace * DECAY, INPUT_LIMIT);
        self.outputs.step(pace * RATE, 0.0, OUTPUT_LIMIT);
        self.output_biases.step(pace * RATE, 0.0, 60.0);
    }

    pub(super) fn rounded(&self) -> NetworkWeights {
        NetworkWeights {
            inputs: self.inputs.values.iter().map(|weight| (weight * f32::from(INPUT_ONE)).round() as i16).collect(),
            outputs: self.outputs.values.iter().map(|weight| (weight * OUTPUT_ONE as f32).round() as i8).collect(),
            output_biases: [0, 1].map(|role| (self.output_biases.values[role] * MOVE as f32).round() as i16),
        }
    }
}
