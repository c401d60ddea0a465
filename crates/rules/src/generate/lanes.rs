//! The four parity planes as one value, so that the generator is written once for every processor.

use crate::Cells;

/// Four `u64` lanes, one for each plane. Every method is `inline(always)`, which is what lets a [`Kernel`] compile
/// to the instructions of the function that runs it.
pub(super) trait Lanes: Copy {
    /// Whether four lanes cost no more than one.
    const IS_VECTOR: bool = true;

    fn new(lanes: [u64; 4]) -> Self;
    fn lanes(self) -> [u64; 4];
    fn and(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// The greater of each pair of lanes, which must be below 2³¹.
    fn max(self, other: Self) -> Self;
    /// Shifts each lane toward its high bits by its own count, which is below 64.
    fn up(self, counts: Self) -> Self;
    /// Shifts each lane toward its low bits by its own count, which is below 64.
    fn down(self, counts: Self) -> Self;
    /// Lane `p` of the result is lane `p ^ parity`.
    fn swap_planes(self, parity: usize) -> Self;
    /// The number of set bits in each lane.
    fn count_bits(self) -> Self;
    /// All ones in the lanes that are zero, and zero in the rest.
    fn zero_lanes(self) -> Self;
    /// Bit `p` is set if lane `p` is not zero.
    fn filled_lanes(self) -> usize;
    fn is_zero(self) -> bool;
    /// Eight of the bits, as one byte.
    fn probe(self, probe: &Probe) -> u8;

    #[inline(always)]
    fn load(cells: &Cells) -> Self {
        Self::new(cells.0)
    }

    /// The same value. It tells a processor that has no shift for each lane that all lanes hold one count.
    #[inline(always)]
    fn uniform(lanes: &[u64; 4]) -> Self {
        Self::new(*lanes)
    }

    #[inline(always)]
    fn count_slots(slots: u8) -> usize {
        slots.count_ones() as usize
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::new([0; 4])
    }

    /// Takes the lowest set bit out of each lane.
    #[inline(always)]
    fn take_lowest(&mut self) -> Self {
        let less_one = self.add(Self::new([u64::MAX; 4]));
        std::mem::replace(self, self.and(less_one)).without(less_one)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.lanes().iter().sum()
    }
}

/// Eight of the 256 bits.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Probe {
    gathers: [Gather; 4],
    /// For a shuffle of bytes, which cannot cross the register's halves: in the half that has a bit, its byte and mask.
    #[cfg(target_arch = "x86_64")]
    pub(super) shuffle: [[u8; 32]; 2],
}

/// One multiplication moves a plane's bits to their slots in the top byte. The slots' order keeps stray products out of it.
#[derive(Clone, Copy, Debug)]
struct Gather {
    lowest: u8,
    mask: u32,
    factor: u64,
}

impl Probe {
    /// The places are a cell's neighbours, in the order of `steps::SLOTS`. A slot without one has the cell itself.
    pub(super) fn new(own: u8, places: [u8; 8]) -> Probe {
        let gather = |plane: usize| {
            let slots = || (0..).zip(places).filter(|&(_, place)| place != own && usize::from(place / 64) == plane);
            let lowest = slots().map(|(_, place)| place % 64).min().unwrap_or(0);
            slots().fold(Gather { lowest, mask: 0, factor: 0 }, |gather, (slot, place): (u8, u8)| {
                let bit = place % 64 - lowest;
                Gather { lowest, mask: gather.mask | 1 << bit, factor: gather.factor | 1 << (56 + slot - bit) }
            })
        };
        Probe {
            gathers: std::array::from_fn(gather),
            #[cfg(target_arch = "x86_64")]
            shuffle: super::avx2::shuffle_for(places),
        }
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
    const IS_VECTOR: bool = false;

    #[inline(always)]
    fn new(lanes: [u64; 4]) -> Self {
        Portable(lanes)
    }
    #[inline(always)]
    fn uniform(lanes: &[u64; 4]) -> Self {
        Portable([lanes[0]; 4])
    }
    #[inline(always)]
    fn count_slots(slots: u8) -> usize {
        // Spreads the bits over nibbles and adds those up, since the processor may have no instruction for this.
        ((u32::from(slots).wrapping_mul(0x0804_0201) >> 3 & 0x1111_1111).wrapping_mul(0x1111_1111) >> 28) as usize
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
    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_sub)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u64::max)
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
    fn count_bits(self) -> Self {
        Portable(self.0.map(|bits| bits.count_ones().into()))
    }
    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Portable(self.0.map(|bits| u64::from(bits == 0).wrapping_neg()))
    }
    #[inline(always)]
    fn filled_lanes(self) -> usize {
        (0..4).map(|lane| usize::from(self.0[lane] != 0) << lane).sum()
    }
    #[inline(always)]
    fn probe(self, probe: &Probe) -> u8 {
        let gathered = |(bits, gather): (u64, Gather)| {
            (bits >> gather.lowest & u64::from(gather.mask)).wrapping_mul(gather.factor)
        };
        (self.0.into_iter().zip(probe.gathers).map(gathered).fold(0, |all, more| all | more) >> 56) as u8
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }
}
