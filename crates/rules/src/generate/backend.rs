//! Choosing between the AVX2 and the portable path.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::lanes::{Kernel, Lanes, Portable};

/// A path of the move generator. All give the same moves in the same order. It prints as `avx2` or `portable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    /// The path that runs on any processor.
    pub const PORTABLE: Backend = Backend(Path::Portable);

    /// The fastest path that this processor can run.
    pub fn fastest() -> Backend {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = Avx2::detect() {
            return Backend(Path::Avx2(proof));
        }
        Backend::PORTABLE
    }

    /// The fastest path, unless `HALMA_PORTABLE` is set to something other than nothing or `0`.
    pub(crate) fn chosen() -> Backend {
        let forced = std::env::var_os("HALMA_PORTABLE").is_some_and(|value| !value.is_empty() && value != "0");
        if forced { Backend::PORTABLE } else { Backend::fastest() }
    }

    /// Runs other code with this path's instructions, so that the compiler can vectorise its loops for them.
    ///
    /// Only what is inlined gains, so mark `work` and its hot callees `#[inline(always)]`. Results are the same on all paths.
    #[inline(always)]
    pub fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        struct Work<F>(F);
        impl<T, F: FnOnce() -> T> Kernel for Work<F> {
            type Output = T;

            #[inline(always)]
            fn run<L: Lanes, const AXES: usize>(self) -> T {
                (self.0)()
            }
        }
        self.run::<_, 4>(Work(work))
    }

    #[inline]
    pub(super) fn run<K: Kernel, const AXES: usize>(self, kernel: K) -> K::Output {
        match self.0 {
            Path::Portable => run_portably::<K, AXES>(kernel),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(proof) => proof.run::<K, AXES>(kernel),
        }
    }
}

/// Out of line, so that callers on the other path do not pay for its stack frame.
#[inline(never)]
fn run_portably<K: Kernel, const AXES: usize>(kernel: K) -> K::Output {
    kernel.run::<Portable, AXES>()
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Backend::PORTABLE { "portable" } else { "avx2" })
    }
}
