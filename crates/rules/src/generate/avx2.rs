//! [`Lanes`] in one AVX2 register. This is the workspace's only `unsafe` code.
//!
//! It is needed because a plain build may not assume AVX2: the instructions are chosen at run time, and the compiler
//! cannot see that a check came first. The gain over the portable path is measured in `docs/figures.md`.
//!
//! It is sound because [`Vector`] is private and named only in [`run_with_avx2`], which is reached only through an
//! [`Avx2`], which only [`Avx2::detect`] makes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Kernel, Lanes, Probe};
use crate::Cells;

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

pub(super) fn shuffle_for(places: [u8; 8]) -> [[u8; 32]; 2] {
    // Index 128 shuffles in a zero, which no mask matches.
    let (mut bytes, mut masks) = ([128; 32], [1; 32]);
    for (slot, place) in places.into_iter().enumerate() {
        let at = usize::from(place / 128) * 16 + slot;
        (bytes[at], masks[at]) = (place % 128 / 8, 1 << (place % 8));
    }
    [bytes, masks]
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

// SAFETY, for every block below: AVX2 is present (see the top of the module), none touches memory, and
// the arrays and vectors that are transmuted have the same size and no invalid values.
impl Lanes for Vector {
    #[inline(always)]
    fn new(lanes: [u64; 4]) -> Self {
        Vector(unsafe { std::mem::transmute::<[u64; 4], __m256i>(lanes) })
    }
    #[inline(always)]
    fn load(cells: &Cells) -> Self {
        // Code without AVX wrote them in halves, and a load that spans two recent stores must wait for the cache.
        let ([a, b, ..], [.., c, d]) = (&cells.0, std::hint::black_box(&cells.0));
        Vector::new([*a, *b, *c, *d])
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
    fn sub(self, other: Self) -> Self {
        Vector(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Vector(unsafe { _mm256_max_epi32(self.0, other.0) })
    }
    #[inline(always)]
    fn up(self, counts: Self) -> Self {
        Vector(unsafe { _mm256_sllv_epi64(self.0, counts.and(Vector::new([63; 4])).0) })
    }
    #[inline(always)]
    fn down(self, counts: Self) -> Self {
        Vector(unsafe { _mm256_srlv_epi64(self.0, counts.and(Vector::new([63; 4])).0) })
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
    fn zero_lanes(self) -> Self {
        Vector(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }
    #[inline(always)]
    fn filled_lanes(self) -> usize {
        15 ^ unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.zero_lanes().0)) } as usize
    }
    #[inline(always)]
    fn probe(self, probe: &Probe) -> u8 {
        let found = unsafe {
            let [bytes, masks] = std::mem::transmute::<[[u8; 32]; 2], [__m256i; 2]>(probe.shuffle);
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(self.0, bytes), masks), masks))
        };
        (found | found >> 16) as u8
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }
}
