//! Checks of published claims. The stated values come from a claims file; each check computes its own and compares.
//!
//! ```
//! use halma_claims::{Claims, Conditions, Verdict};
//!
//! let roster = halma_players::Roster::default();
//! let claims = Claims::parse("version = 1\n[walk]\nturns = 15", &roster)?;
//! let finding = claims.iter().next().unwrap().check(&Conditions::new(roster, 1))?;
//! assert_eq!(finding.verdict, Verdict::Confirmed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocking;
mod camp;
mod clear_home;
pub mod conditions;
mod evidence;
mod file;
mod game_length;
mod ladder;
mod levels;
mod library;
mod long_jumps;
mod pages;
mod players;
mod position;
mod refusing;
mod star;
mod strategy;
#[cfg(test)]
mod tests;
mod verdict;
mod walk;
mod winning;

pub use conditions::Conditions;
pub use file::{Claims, ClaimsFileError};
pub use halma_analysis::Verdict;
use halma_experiments::ExperimentError;
use halma_players::Roster;
pub use levels::levels_section;
pub use library::Library;
pub use pages::{page, summary};
use serde::Serialize;
use verdict::Basis;

use halma_document::Block;

/// One statement, with the values that it states.
pub struct Claim {
    id: &'static str,
    title: &'static str,
    check: Box<dyn Check>,
}

/// What checking a claim gave. Backticks in its sentences enclose names and cells.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The claim's name in the claims file.
    pub id: &'static str,
    /// A few words for a heading.
    pub title: &'static str,
    /// How the claim fared.
    pub verdict: Verdict,
    /// The claim as a sentence, with its stated values.
    pub stated: String,
    /// What the check computed.
    pub found: String,
    /// How the verdict follows from a sample, if it rests on one.
    pub rule: Option<String>,
    /// What the verdict rests on: a proof, our reading of the rules, or the games of named players.
    pub basis: String,
    /// A sentence to use in its place, if it is wrong, or if it holds but would mislead as it stands.
    pub replacement: Option<String>,
    /// The positions, tables and figures behind the verdict.
    #[serde(skip)]
    pub evidence: Vec<Block>,
}

impl Claim {
    /// The claim's name in the claims file.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// Computes the claim's values, playing games if it takes them.
    pub fn check(&self, conditions: &Conditions) -> Result<Finding, ExperimentError> {
        let Checked { verdict, found, rule, truth, evidence } = self.check.run(conditions)?;
        let (id, title, stated) = (self.id, self.title, self.check.statement());
        let is_reworded = match verdict {
            Verdict::Confirmed => self.check.is_incomplete(),
            _ => verdict != Verdict::Inconclusive,
        };
        let replacement = is_reworded.then_some(truth);
        Ok(Finding {
            id,
            title,
            verdict,
            stated,
            found,
            rule,
            basis: self.check.basis().words(conditions),
            replacement,
            evidence,
        })
    }
}

/// A table of the claims file, which knows how to check itself.
trait Check {
    fn statement(&self) -> String;

    fn basis(&self) -> Basis<'_>;

    /// Whether the statement leaves out something that a reader needs, even where it holds.
    fn is_incomplete(&self) -> bool {
        false
    }

    /// Says why the values cannot be checked, so that no work is begun on a bad file.
    fn validate(&self, _roster: &Roster) -> Result<(), String> {
        Ok(())
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError>;
}

struct Checked {
    verdict: Verdict,
    found: String,
    rule: Option<String>,
    /// What a page should say, in the light of the check.
    truth: String,
    evidence: Vec<Block>,
}

impl Checked {
    /// The result of a check that needs no sample.
    fn exact(verdict: Verdict, found: String, truth: String, evidence: Vec<Block>) -> Result<Checked, ExperimentError> {
        Ok(Checked { verdict, found, rule: None, truth, evidence })
    }
}
