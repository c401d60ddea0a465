//! Picking the moves out of a log of any shape.

use std::str::FromStr;

use regex_lite::{Regex, RegexBuilder};

/// A regular expression whose first group is one move.
///
/// ```
/// let pattern: halma_formats::MovePattern = r"played (\S+)".parse()?;
/// assert_eq!(pattern.pick("12:00 Ann played b2-d4\n12:01 chat: a1-a2?\n"), "b2-d4;\n\n");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug)]
pub struct MovePattern(Regex);

impl FromStr for MovePattern {
    type Err = String;

    fn from_str(text: &str) -> Result<MovePattern, String> {
        let regex = RegexBuilder::new(text).multi_line(true).crlf(true).build().map_err(|cause| cause.to_string())?;
        let has_group = regex.captures_len() > 1;
        has_group.then_some(MovePattern(regex)).ok_or_else(|| "put brackets round the part that is the move".into())
    }
}

impl MovePattern {
    /// The moves alone, each on the line on which it stood.
    pub fn pick(&self, log: &str) -> String {
        let line_ends = |skipped: &str| skipped.replace(|letter| letter != '\n' && letter != '\r', "");
        let mut moves = String::new();
        let mut read = 0;
        for found in self.0.captures_iter(log).filter_map(|groups| groups.get(1)) {
            moves += &format!("{}{};", line_ends(&log[read..found.start()]), found.as_str());
            read = found.end();
        }
        moves + &line_ends(&log[read..])
    }
}
