//! The four parity planes as one value, so that the generator is written once for every processor.

/// Four `u64` lanes, one for each plane. Every method is `inline(always)`, which is what lets a [`Kernel`] compile
/// to the instructions of the function that runs it.
pub(super) trait Lanes: Copy {
    fn new(lanes: [u64; 4]) -> Self;
    fn lanes(self) -> [u64; 4];
    fn and(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    /// Shifts each lane toward its high bits by its own count, which is below 64.
    fn up(self, counts: Self) -> Self;
    /// Shifts each lane toward its low bits by its own count, which is below 64.
    fn down(self, counts: Self) -> Self;
    /// Lane `p` of the result is lane `p ^ parity`.
    fn swap_planes(self, parity: usize) -> Self;
    /// The lowest set bit of each lane.
    fn lowest_bits(self) -> Self;
    /// The number of set bits in each lane.
    fn count_bits(self) -> Self;
    /// Each lane of `self`, or of `other` where that of `self` is zero.
    fn or_if_zero(self, other: Self) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn zero() -> Self {
        Self::new([0; 4])
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.lanes().iter().sum()
    }
}

/// A piece of work that is compiled once for each kind of [`Lanes`] and each number of axes.
pub(super) trait Kernel {
    type Output;
    fn run<L: Lanes, const AXES: usize>(self) -> Self::Output;
}

/// Lanes in ordinary registers.
#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 4]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Portable([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn new(lanes: [u64; 4]) -> Self {
        Portable(lanes)
    }
    #[inline(always)]
    fn lanes(self) -> [u64; 4] {
        self.0
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }
    #[inline(always)]
    fn up(self, counts: Self) -> Self {
        self.zip(counts, |bits, count| bits << count)
    }
    #[inline(always)]
    fn down(self, counts: Self) -> Self {
        self.zip(counts, |bits, count| bits >> count)
    }
    #[inline(always)]
    fn swap_planes(self, parity: usize) -> Self {
        Portable([self.0[parity], self.0[1 ^ parity], self.0[2 ^ parity], self.0[3 ^ parity]])
    }
    #[inline(always)]
    fn lowest_bits(self) -> Self {
        Portable(self.0.map(|bits| bits & bits.wrapping_neg()))
    }
    #[inline(always)]
    fn count_bits(self) -> Self {
        Portable(self.0.map(|bits| bits.count_ones().into()))
    }
    #[inline(always)]
    fn or_if_zero(self, other: Self) -> Self {
        self.zip(other, |a, b| std::hint::select_unpredictable(a == 0, b, a))
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }
}
