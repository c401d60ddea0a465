//! Estimates with 95% intervals, for game results. Nothing here knows of Halma.
//!
//! [`Counts`] gives the Elo of a match, [`Sprt`] says when it may stop, and [`Outcomes`] gives the [`Ratings`] of many
//! players in games of two to six seats. [`Rng`] is the seeded source of all chance.
//!
//! Where the data cannot support an interval the answer is `None`, never NaN.
//!
//! ```
//! let wins = halma_stats::proportion(280, 400).unwrap();
//! assert!(wins.low > 0.65 && wins.high < 0.75);
//! ```

mod cholesky;
mod clustered;
mod counts;
mod crowd;
mod curve;
mod elo;
mod estimate;
mod histogram;
mod likelihood;
mod logit;
mod luce;
mod mean;
mod outcomes;
mod precision;
mod ratings;
mod rng;
mod share;
mod sprt;

pub use clustered::{ClusteredMean, ClusteredShare};
pub use counts::Counts;
pub use crowd::{Meeting, crowd_ratings};
pub use curve::{Lead, Place, StrengthCurve};
pub use elo::{ELO_SCALE, elo_of, share_of};
pub use estimate::{Estimate, proportion};
pub use histogram::Histogram;
pub use logit::{Choice, ConditionalLogit};
pub use mean::Mean;
pub use outcomes::{Outcome, Outcomes};
pub use precision::Precision;
pub use ratings::Ratings;
pub use rng::Rng;
pub use share::Share;
pub use sprt::{EloModel, Hypothesis, Sprt, SprtError};
