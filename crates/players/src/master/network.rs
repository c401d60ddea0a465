//! The network: one layer of squared, clipped units, whose sums are kept up to date move by move.
//!
//! It works in whole numbers, so every processor gives the same result. The loops are plain, and the compiler
//! vectorises them for the path that [`Backend::vectorised`](halma_rules::Backend::vectorised) names.

use std::array::from_fn;

use super::weights::{INPUT_ONE, MOVE, Model, OUTPUT_ONE, UNITS};

/// From the sum of the outputs to the evaluation's unit.
const SHIFT: u32 = (INPUT_ONE as i32 * INPUT_ONE as i32 * OUTPUT_ONE / MOVE).ilog2();

/// Whether the army that is judged is to move. Each role has output weights of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Mover,
    Waiting,
}

/// A number for each unit: its sum of inputs, or one row of weights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(super) struct Units([i16; UNITS]);

impl Units {
    pub(super) const ZERO: Units = Units([0; UNITS]);
}

pub(super) struct Network {
    /// As in [`NetworkWeights::inputs`](super::weights::NetworkWeights::inputs).
    inputs: Vec<Units>,
    outputs: [Units; 2],
    output_biases: [i16; 2],
}

impl Network {
    /// A model without a network gets one that always says 0.
    pub(super) fn new(model: &Model) -> Network {
        let Some(weights) = &model.network else {
            let inputs = vec![Units::ZERO; model.input_rows()];
            return Network { inputs, outputs: [Units::ZERO; 2], output_biases: [0; 2] };
        };
        Network {
            inputs: weights.inputs.as_chunks().0.iter().copied().map(Units).collect(),
            outputs: [0, UNITS].map(|start| Units(from_fn(|unit| weights.outputs[start + unit].into()))),
            output_biases: weights.output_biases,
        }
    }

    /// The sums for these rows of inputs, computed afresh.
    #[inline(always)]
    pub(super) fn sums(&self, rows: impl Iterator<Item = usize>) -> Units {
        let mut sums = self.inputs[0];
        for row in rows {
            sums.0.iter_mut().zip(&self.inputs[row].0).for_each(|(sum, &more)| *sum = sum.wrapping_add(more));
        }
        sums
    }

    /// Writes the sums after a piece has moved from one row of inputs to another.
    #[inline(always)]
    pub(super) fn update(&self, [from, to]: [usize; 2], before: &Units, after: &mut Units) {
        let (removed, added) = (&self.inputs[from].0, &self.inputs[to].0);
        for unit in 0..UNITS {
            after.0[unit] = before.0[unit].wrapping_add(added[unit]).wrapping_sub(removed[unit]);
        }
    }

    /// What the network adds to the tables' estimate.
    #[inline(always)]
    pub(super) fn output(&self, role: Role, sums: &Units) -> i32 {
        // The bias row cancels itself.
        self.output_after(role, [0, 0], sums)
    }

    /// The same after a move, without storing its sums.
    #[inline(always)]
    pub(super) fn output_after(&self, role: Role, [from, to]: [usize; 2], sums: &Units) -> i32 {
        let (removed, added, weights) = (&self.inputs[from].0, &self.inputs[to].0, &self.outputs[role as usize].0);
        let mut total = 0_i32;
        for unit in 0..UNITS {
            let level = sums.0[unit].wrapping_add(added[unit]).wrapping_sub(removed[unit]).clamp(0, INPUT_ONE);
            // The first product fits in 16 bits, so the second is one multiply-add instruction.
            total = total.wrapping_add(i32::from(level.wrapping_mul(weights[unit])) * i32::from(level));
        }
        (total >> SHIFT) + i32::from(self.output_biases[role as usize])
    }
}
