//! [`Lanes`] in one AVX2 register. This is the workspace's only `unsafe` code.
//!
//! It is needed because a plain build may not assume AVX2: the instructions are chosen at run time, and the compiler
//! cannot see that a check came first. The gain over the portable path is measured in `docs/figures.md`.
//!
//! It is sound because [`Vector`] is private and named only in [`run_with_avx2`], which is reached only through an
//! [`Avx2`], which only [`Avx2::detect`] makes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Kernel, Lanes};

/// Proof that this processor has the instructions that [`run_with_avx2`] enables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel, const AXES: usize>(self, kernel: K) -> K::Output {
        // SAFETY: `self` proves that the features are present.
        unsafe { run_with_avx2::<K, AXES>(kernel) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run_with_avx2<K: Kernel, const AXES: usize>(kernel: K) -> K::Output {
    kernel.run::<Vector, AXES>()
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

// SAFETY, for every block below: AVX2 is present (see the top of the module), none touches memory, and
// `[u64; 4]` and `__m256i` have the same size and no invalid values.
impl Lanes for Vector {
    #[inline(always)]
    fn new(lanes: [u64; 4]) -> Self {
        Vector(unsafe { std::mem::transmute::<[u64; 4], __m256i>(lanes) })
    }
    #[inline(always)]
    fn lanes(self) -> [u64; 4] {
        unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Vector(unsafe { _mm256_and_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Vector(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Vector(unsafe { _mm256_or_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Vector(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Vector(unsafe { _mm256_add_epi64(self.0, other.0) })
    }
    #[inline(always)]
    fn up(self, counts: Self) -> Self {
        Vector(unsafe { _mm256_sllv_epi64(self.0, counts.0) })
    }
    #[inline(always)]
    fn down(self, counts: Self) -> Self {
        Vector(unsafe { _mm256_srlv_epi64(self.0, counts.0) })
    }
    #[inline(always)]
    fn swap_planes(self, parity: usize) -> Self {
        Vector(unsafe {
            match parity {
                0 => self.0,
                1 => _mm256_shuffle_epi32::<0b01_00_11_10>(self.0),
                2 => _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0),
                _ => _mm256_permute4x64_epi64::<0b00_01_10_11>(self.0),
            }
        })
    }
    #[inline(always)]
    fn lowest_bits(self) -> Self {
        self.and(Vector(unsafe { _mm256_sub_epi64(_mm256_setzero_si256(), self.0) }))
    }
    #[inline(always)]
    fn count_bits(self) -> Self {
        // Look up the count of each nibble, then add up the bytes of each lane.
        const COUNTS: [u64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
        let counts = Vector::new([COUNTS[0], COUNTS[1], COUNTS[0], COUNTS[1]]).0;
        Vector(unsafe {
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(self.0, nibble));
            let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi64::<4>(self.0), nibble));
            _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
        })
    }
    #[inline(always)]
    fn or_if_zero(self, other: Self) -> Self {
        self.or(other.and(Vector(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })))
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }
}
