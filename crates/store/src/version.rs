//! The version of a stored format.

use serde::{Deserialize, Serialize};

/// Version `N`. It refuses any other as soon as it is read, so a newer file is not blamed on a field that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version<const N: u32>;

impl<const N: u32> TryFrom<u32> for Version<N> {
    type Error = String;

    fn try_from(found: u32) -> Result<Self, String> {
        let refusal = || format!("format version {found} is unknown; this release reads {N}");
        (found == N).then_some(Version).ok_or_else(refusal)
    }
}

impl<const N: u32> From<Version<N>> for u32 {
    fn from(_: Version<N>) -> u32 {
        N
    }
}
