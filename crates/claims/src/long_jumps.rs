//! `long-jumps`: which jumps along a line the `--long` option allows.

use halma_experiments::ExperimentError;
use halma_players::Roster;
use halma_rules::{Game, Move};
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, built_in};
use crate::evidence::study;
use crate::{Basis, Check, Checked, Verdict};
use halma_document::phrase::count;
use halma_document::{Block, Table};

/// The holes in the star's longest row.
const LONGEST_LINE: usize = 13;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LongJumps {
    legal: Vec<Pattern>,
    illegal: Vec<Pattern>,
}

/// A line of holes such as `a . x . b`, where `a` jumps to `b`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Pattern(Vec<char>);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        let holes: Vec<_> = text.to_lowercase().split_whitespace().flat_map(str::chars).collect();
        let ends: String = holes.iter().filter(|hole| !"x.".contains(**hole)).sorted().collect();
        match ends == "ab" && holes.len() <= LONGEST_LINE {
            true => Ok(Pattern(holes)),
            false => Err(format!("{text:?} must be up to {LONGEST_LINE} holes: one a, one b, and otherwise x or .")),
        }
    }
}

impl Pattern {
    /// Whether the jump is legal when the pattern is laid on the board's longest row.
    fn is_legal(&self, game: &Game) -> bool {
        let row = game.board().rows().max_by_key(|row| row.len()).unwrap_or_default();
        let cells = |letter| self.0.iter().positions(move |&hole| hole == letter).map(|at| row[at]);
        let position = study(game, cells('a'), cells('x'));
        let mut jump = cells('a').zip(cells('b')).map(|(from, to)| Move { from, to });
        jump.any(|chosen| chosen.is_jump() && game.is_legal(&position, chosen))
    }
}

impl Check for LongJumps {
    fn statement(&self) -> String {
        format!(
            "With long jumps, {} legal and {} illegal.",
            count(self.legal.len(), "given pattern") + if self.legal.len() == 1 { " is" } else { " are" },
            self.illegal.len()
        )
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Reading
    }

    fn validate(&self, _: &Roster) -> Result<(), String> {
        match self.legal.len() + self.illegal.len() {
            0 => Err("no pattern is given".into()),
            _ => Ok(()),
        }
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let (long, short) = (built_in("star2", "--long"), built_in("star2", ""));
        let word = |legal| if legal { "legal" } else { "illegal" };
        let mut table = Table::new(["Line", "Stated", "With --long", "Without"]);
        let (mut parts, mut rulings) = (Vec::new(), Vec::new());
        for (patterns, stated) in [(&self.legal, true), (&self.illegal, false)] {
            for pattern in patterns {
                let (line, legal) = (format!("`{}`", pattern.0.iter().join(" ")), pattern.is_legal(&long));
                table.push([&line, word(stated), word(legal), word(pattern.is_legal(&short))]);
                parts.push(legal == stated);
                rulings.push(format!("{line} is {}", word(legal)));
            }
        }
        let agreeing = parts.iter().filter(|&&agrees| agrees).count();
        let found = format!("The move generator agrees on {agreeing} of {}.", count(parts.len(), "pattern"));
        let method = "Each line is laid on the star's longest row, and the move generator is asked whether the piece \
                      on `a` can jump to `b`. An `x` is a piece and a dot is an empty hole.";
        let truth = format!("With long jumps, {}.", rulings.join(", "));
        Checked::exact(Verdict::of_parts(&parts), found, truth, vec![Block::paragraph(method), Block::Table(table)])
    }
}
