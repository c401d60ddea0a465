//! A group of weights that Adam fits.

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

pub(super) struct Parameters {
    pub(super) values: Vec<f32>,
    /// Summed over a batch.
    pub(super) gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// How far the running squares still lean toward their start of zero.
    lean: f32,
}

impl Parameters {
    pub(super) fn new(values: Vec<f32>) -> Parameters {
        let zeros = vec![0.0; values.len()];
        Parameters { values, gradient: zeros.clone(), means: zeros.clone(), squares: zeros, lean: 1.0 }
    }

    /// Moves each weight by up to about `rate`, and clears the gradient. `decay` is the share that each also loses.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, decay: f32, limit: f32) {
        // A weight that is seldom met has tiny squares, and would jump at each meeting without this floor.
        const FLOOR: f32 = 0.03;
        // Running means that die away would become denormal, which is slow.
        const TINY: f32 = 1e-20;
        self.lean *= SMOOTHING;
        let unbias = 1.0 / (1.0 - self.lean);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in self.values.iter_mut().zip(&mut self.gradient).zip(moments) {
            let slope = std::mem::take(gradient);
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + TINY;
            *square = SMOOTHING * *square + (1.0 - SMOOTHING) * slope * slope;
            let moved = *value * (1.0 - decay) - rate * *mean / ((*square * unbias).sqrt() + FLOOR);
            *value = moved.clamp(-limit, limit);
        }
    }
}
