//! Which of a run's players are meant.

/// Some players, by their labels. In a pattern, `*` stands for any letters, but never makes it match a level.
#[derive(Clone, Debug)]
pub struct Pool {
    pub(crate) patterns: Vec<String>,
    pub(crate) levels: Vec<String>,
}

impl Pool {
    /// Whether the player is among them.
    pub fn contains(&self, label: &str) -> bool {
        let is_level = || self.levels.iter().any(|level| level == label);
        self.patterns.iter().any(|pattern| pattern == label || matches(pattern, label) && !is_level())
    }
}

fn matches(pattern: &str, label: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return false };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = label.strip_prefix(start).and_then(|label| label.strip_suffix(end));
    between.and_then(|label| middle.split('*').try_fold(label, |label, part| Some(label.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_matches_any_letters_but_no_level() {
        let members = |pattern: &str| {
            let pool = Pool { patterns: vec![pattern.into()], levels: vec!["easy".into()] };
            ["u1", "u21", "eva", "easy"].into_iter().filter(|label| pool.contains(label)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(
            ["*", "u*1", "*2*", "e*", "easy", "u"].map(members),
            ["u1 u21 eva", "u1 u21", "u21", "eva", "easy", ""]
        );
    }
}
