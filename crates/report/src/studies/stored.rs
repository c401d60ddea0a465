//! The format of a study file, and the checks on reading one.

use halma_experiments::{Arm, Line};
use halma_players::PlayerSpec;
use halma_rules::Game;
use serde::{Deserialize, Serialize};

use super::{Question, Study, check};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) format_version: Version,
    pub(super) question: Question,
    pub(super) game: String,
    pub(super) rules: String,
    pub(super) seed: u64,
    pub(super) players: Vec<PlayerSpec>,
    /// The first is the control, except among first moves.
    pub(super) arms: Vec<Arm>,
    /// The opening lines that were tried.
    pub(super) selection: Vec<Arm>,
    /// A control and the best of those lines, on other seeds.
    pub(super) confirmation: Vec<Arm>,
}

/// Checked as soon as it is read, so that a newer file is named as such, and not by a field that has changed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Version(u32);

impl Version {
    pub(super) const CURRENT: Version = Version(FORMAT_VERSION);
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Version, String> {
        let refusal = || format!("its format is version {version}, and this program reads version {FORMAT_VERSION}");
        (version == FORMAT_VERSION).then_some(Version(version)).ok_or_else(refusal)
    }
}

impl TryFrom<Stored> for Study {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Study, String> {
        let game = Game::with_flags(&stored.game, &stored.rules);
        let game = game.map_err(|error| error.to_string())?;
        check(&game, &stored.players)?;
        if stored.arms.is_empty() || stored.question == Question::FirstMoves && stored.confirmation.is_empty() {
            return Err("it has no games".into());
        }
        for Arm { treatment, samples, .. } in stored.arms.iter().chain(&stored.selection).chain(&stored.confirmation) {
            Line::parse(&game, &treatment.line).map_err(|error| error.to_string())?;
            if samples.len() != stored.players.len() {
                return Err(format!("{:?} does not have one sample for each player", treatment.name));
            }
        }
        Ok(Study { game, stored })
    }
}

impl From<Study> for Stored {
    fn from(study: Study) -> Stored {
        study.stored
    }
}
