//! What makes a study.

use halma_experiments::{Arm, Experiment, ExperimentError};

use super::{Question, Study, View, first_moves, ladder, spoiling, straggler};

/// The main arms, and those of selection and of confirmation.
pub(super) type Stages = [Vec<Arm>; 3];

pub(super) struct Design {
    /// In commands and files.
    pub(super) name: &'static str,
    pub(super) play: fn(&Experiment) -> Result<Stages, ExperimentError>,
    pub(super) answer: fn(&Study) -> String,
    pub(super) pictures: &'static [Picture],
}

pub(super) struct Picture {
    pub(super) view: View,
    /// Of its files.
    pub(super) stem: &'static str,
    pub(super) heading: &'static str,
    pub(super) draw: fn(&Study, String) -> String,
}

impl Question {
    pub(super) fn design(self) -> &'static Design {
        match self {
            Question::FirstMoves => &first_moves::DESIGN,
            Question::Straggler => &straggler::DESIGN,
            Question::Ladder => &ladder::DESIGN,
            Question::Spoiling => &spoiling::DESIGN,
        }
    }
}
