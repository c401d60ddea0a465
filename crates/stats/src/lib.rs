//! Estimates with 95% intervals, for game results. Nothing here knows of Halma.
//!
//! Where the data cannot support an interval the answer is `None`, never NaN.
//!
//! ```
//! let wins = halma_stats::proportion(280, 400).unwrap();
//! assert!(wins.low > 0.65 && wins.high < 0.75);
//! ```

mod estimate;
mod histogram;
mod mean;

pub use estimate::{Estimate, proportion, score};
pub use histogram::Histogram;
pub use mean::Mean;
