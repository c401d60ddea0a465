//! Seeded random numbers whose stream never changes, since stored runs depend on it.

use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A stream of random numbers that is the same on every processor.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream named by a list of numbers, such as a seed, a game and a seat. Other lists give unrelated streams.
    pub fn new(name: &[u64]) -> Rng {
        let mix = |seed: u64, &part: &u64| SplitMix64::seed_from_u64(seed ^ part).next_u64();
        Rng(Xoshiro256PlusPlus::seed_from_u64(name.iter().fold(0, mix)))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }
}
