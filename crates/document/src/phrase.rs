//! Estimates in words, the same way everywhere.

use std::fmt::Display;

use halma_stats::{Estimate, Histogram};
use itertools::Itertools;

/// What stands for an estimate that the games do not support. It reads well after "is".
const UNKNOWN: &str = "not known";

/// A share from 0 to 1 with its interval, such as `71.5% (66.9 to 75.7)`.
pub fn percent(share: Option<Estimate>) -> String {
    share.map_or(UNKNOWN.into(), |Estimate { value, low, high }| {
        format!("{:.1}% ({:.1} to {:.1})", 100.0 * value, 100.0 * low, 100.0 * high)
    })
}

/// A quantity with its interval, such as `239 (236 to 243)`, or with its one finite end, such as `at least 410`.
pub fn quantity(estimate: Option<Estimate>, decimals: usize) -> String {
    match estimate {
        None => UNKNOWN.into(),
        Some(Estimate { value: f64::INFINITY, low, .. }) => format!("at least {low:.decimals$}"),
        Some(Estimate { value: f64::NEG_INFINITY, high, .. }) => format!("at most {high:.decimals$}"),
        Some(Estimate { value, low, high }) => format!("{value:.decimals$} ({low:.decimals$} to {high:.decimals$})"),
    }
}

/// Why so many games are left out of the estimates.
pub fn repeats(games: u64) -> String {
    format!(
        "Chance plays no part in some of the games, so {games} of them only repeat earlier ones and are no evidence. \
         Random opening moves, or more openings, make games differ."
    )
}

/// A quantile, with its interval if the samples are enough for one.
pub fn quantile(samples: &Histogram, q: f64) -> String {
    match (samples.quantile(q), samples.quantile_value(q)) {
        (None, Some(value)) => value.to_string(),
        (estimate, _) => quantity(estimate, 0),
    }
}

/// Like [`quantity`], with a printer's minus sign.
pub fn signed(estimate: Option<Estimate>, decimals: usize) -> String {
    let Some([value, low, high]) = estimate.map(|it| it.numbers().map(|part| number(part, decimals))) else {
        return UNKNOWN.into();
    };
    format!("{value} ({low} to {high})")
}

/// A number with a printer's minus sign, and none before a zero.
pub fn number(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|digit| digit > '0') { format!("−{digits}") } else { digits }
}

/// A number and its noun, such as "1 cell" or "7 cells".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A list in a sentence, such as "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    match &items.into_iter().collect_vec()[..] {
        [] => String::new(),
        [only] => only.to_string(),
        [others @ .., last] => format!("{} and {last}", others.iter().format(", ")),
    }
}

/// The first few of what may be thousands of names.
pub fn some_of(names: &[String]) -> String {
    const MOST: usize = 20;
    let more = if names.len() > MOST { format!(" and {} more", names.len() - MOST) } else { String::new() };
    format!("{}{more}", names.iter().take(MOST).format(", "))
}

/// Whether an interval leaves out zero.
pub fn is_clear(estimate: Estimate) -> bool {
    estimate.low > 0.0 || estimate.high < 0.0
}

/// The caller's heading for a picture, or else the picture's finding.
pub fn heading_or(given: &str, finding: impl FnOnce() -> String) -> String {
    if given.is_empty() { finding() } else { given.into() }
}

/// The same words, beginning with a capital.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The labels, with `#1`, `#2` and so on after those that occur more than once.
pub fn told_apart(labels: impl IntoIterator<Item = String>) -> Vec<String> {
    let labels = labels.into_iter().collect_vec();
    let copies = |label: &String, among: &[String]| among.iter().filter(|other| *other == label).count();
    let numbered = |(place, label): (usize, &String)| match copies(label, &labels) {
        1 => label.clone(),
        _ => format!("{label} #{}", copies(label, &labels[..=place])),
    };
    labels.iter().enumerate().map(numbered).collect()
}
