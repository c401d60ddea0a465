//! What makes a study.

use halma_experiments::{Arm, Experiment, ExperimentError};

use super::{Question, Study, View, first_moves, ladder, spoiling, straggler};

/// The main arms, and those of selection and of confirmation.
pub(super) type Stages = [Vec<Arm>; 3];

pub(super) struct Design {
    /// In commands and files.
    pub(super) name: &'static str,
    pub(super) method: &'static str,
    pub(super) play: fn(&Experiment) -> Result<Stages, ExperimentError>,
    pub(super) answer: fn(&Study) -> String,
    pub(super) pictures: &'static [Picture],
}

pub(super) struct Picture {
    pub(super) view: View,
    /// Of its files.
    pub(super) stem: &'static str,
    /// The finding, in a line.
    pub(super) headline: fn(&Study) -> String,
    /// What it shows, in a sentence.
    pub(super) legend: &'static str,
    /// The games that it shows.
    pub(super) arms: fn(&Study) -> &[Arm],
    /// It takes the heading and the caption.
    pub(super) draw: fn(&Study, String, String) -> String,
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
