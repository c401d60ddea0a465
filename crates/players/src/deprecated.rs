//! Names of release 0.1.0, kept so that programs written against it still compile.

/// A stream of random numbers.
#[deprecated(note = "use `Rng`")]
pub type Dice = crate::Rng;

/// The result of searching to one depth.
#[deprecated(note = "use `SearchInfo`")]
pub type Thought = crate::SearchInfo;

/// How to learn weights.
#[deprecated(note = "use `TrainingSettings`")]
pub type Course = crate::TrainingSettings;
