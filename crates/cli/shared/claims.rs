//! The built-in claims, the options that change them, and checking them with a progress bar.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use halma_claims::Conditions;
use halma_claims::{Claim, Claims, Finding};
use halma_document::Text;
use halma_experiments::MAX_GAMES;

use crate::files::{input_name, read_text};
use crate::output::{Format, Table};
use crate::players::RosterOptions;
use crate::progress;

/// `--claims-file`, `--players-file`, `--player` and `--games`.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Claims")]
pub struct ClaimsOptions {
    /// A TOML file of claims to check in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    claims_file: Option<PathBuf>,
    /// Games for each line-up of every experiment, up to a million [default: each experiment's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Check the claims about the levels (game-length, spoiling-rare) with this player; may be repeated
    #[arg(long = "player", value_name = "PLAYER")]
    pub levels: Vec<String>,
    #[command(flatten)]
    /// The players files.
    pub players: RosterOptions,
}

impl ClaimsOptions {
    /// The claims, and the conditions under which to check them.
    pub fn load(&self, seed: u64) -> Result<(Claims, Conditions)> {
        let roster = self.players.roster()?;
        let claims = match &self.claims_file {
            Some(path) => Claims::parse(&read_text(path)?, &roster).with_context(|| input_name(path))?,
            None => Claims::built_in(&roster)?,
        };
        let mut conditions = Conditions::new(roster, seed);
        conditions.players_files = self.players.players_file.iter().map(|path| path.display().to_string()).collect();
        conditions.claims_file = self.claims_file.as_ref().map(|path| path.display().to_string());
        conditions.levels = self.players.resolve(&self.levels).map(|_| self.levels.clone())?;
        conditions.games = self.games;
        Ok((claims, conditions))
    }
}

/// Checks claims one after another. Each experiment uses all threads.
pub fn check<'a>(claims: impl ExactSizeIterator<Item = &'a Claim>, conditions: &Conditions) -> Result<Vec<Finding>> {
    let bar = progress::bar(claims.len() as u64, "claims");
    let check = |claim: &Claim| {
        bar.set_message(claim.id());
        claim.check(conditions).context(claim.id())
    };
    bar.wrap_iter(claims).map(check).collect()
}

/// Prints the verdicts on standard output.
pub fn print(findings: &[Finding], format: Format) -> Result<()> {
    let mut table = Table::new(["id", "verdict", "stated", "found", "rule", "basis", "replacement"]);
    for Finding { id, verdict, stated, found, rule, basis, replacement, .. } in findings {
        let [rule, replacement] = [rule, replacement].map(|text| text.as_deref().unwrap_or_default());
        table.push_plain([id, verdict.word(), stated, found, rule, basis, replacement]);
    }
    let entry = |Finding { id, verdict, stated, found, basis, replacement, .. }: &Finding| {
        let lines = [
            ("stated:", Some(stated)),
            ("found:", Some(found)),
            ("basis:", Some(basis)),
            ("say:", replacement.as_ref()),
        ];
        let line =
            |(label, words): (&str, Option<&String>)| Some(format!("  {label:7} {}\n", Text::from(words?.as_str())));
        format!("{id}: {}\n{}", verdict.word(), lines.into_iter().filter_map(line).collect::<String>())
    };
    format.print(&findings, &table, findings.iter().map(entry).collect::<String>())
}
