//! The paths that release 0.1.0 gave to what now lives in other crates. New programs should use those crates.

pub use halma_reporting::{claims, document, phrase, standings};

/// See [`halma_reporting::atlas`].
pub mod atlas {
    pub use halma_reporting::atlas::{
        Camp, Chains, Costs, Count, Lead, LongestChain, Order, Question, Race, Scope, Seats, Topic, Traffic,
        first_move_figure, lengths_figure, ratings_figure, seats_figure,
    };

    /// Answers the questions that need no intervention.
    #[deprecated(note = "use `halma_reporting::atlas::topics`")]
    pub fn topics(
        conditions: &halma_reporting::Conditions,
        scale: f64,
    ) -> Result<Vec<Topic>, halma_experiments::ExperimentError> {
        halma_reporting::atlas::topics(conditions, scale, |topic| !topic.is_experiment)
    }
}

/// See [`halma_rules::Slicing`].
pub mod camps {
    pub use halma_rules::{CampComparison as Comparison, SliceError, Slicing};
}

/// See [`halma_charts::Diagram`].
pub mod diagram {
    pub use halma_charts::Diagram;
}

/// See [`halma_reporting::Conditions`].
pub mod lab {
    pub use halma_experiments::{ExperimentError as LabError, MAX_GAMES};
    pub use halma_reporting::Conditions as Lab;
}

/// See [`halma_arena::Lengths`].
pub mod length {
    pub use halma_arena::Lengths;
    pub use halma_reporting::length::figure;
}

/// See [`halma_solve::reach`].
pub mod reach {
    pub use halma_reporting::best_turn as figures;
    pub use halma_solve::reach::{Chain, Destination, JumpGraph, Reach, WORK_LIMIT, best, ladder};
}

/// See [`halma_reporting::review`] and [`halma_experiments::review`].
pub mod review {
    pub use halma_experiments::review::{Assessment, Cost, ReviewedMove, assess};
    pub use halma_reporting::review::{PlayedGame, Review, USUAL_DEPTH, section};
}

/// See [`halma_reporting::studies`].
pub mod studies {
    pub use halma_reporting::studies::{Question, Study, View};

    /// The report's sections on first moves, stragglers, ladders and spoiling, in that order.
    #[deprecated(note = "use `halma_reporting::atlas::topics`")]
    pub fn sections(
        conditions: &halma_reporting::Conditions,
        scale: f64,
    ) -> Result<Vec<halma_reporting::document::Section>, halma_experiments::ExperimentError> {
        let ids = ["first-moves", "straggler", "ladder-worth", "spoiler"];
        let topics = halma_reporting::atlas::topics(conditions, scale, |topic| ids.contains(&&*topic.section.id))?;
        Ok(topics.into_iter().map(|topic| topic.section).collect())
    }
}
