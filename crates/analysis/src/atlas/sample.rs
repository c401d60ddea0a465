//! Means and shares over games. The games of a rotation share an opening, so together they are one sample.

use halma_arena::GameResult;
use halma_stats::{Estimate, Mean, Outcome, Outcomes};

/// The games that shared this game's opening have the same number. Runs store them next to each other.
pub(super) fn rotation(result: &GameResult) -> u64 {
    result.number / result.players.len() as u64
}

/// The mean of the rotations' means.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Average {
    closed: Mean,
    rotation: u64,
    sum: f64,
    open_games: u32,
    pub(super) games: u64,
}

impl Average {
    pub(super) fn add(&mut self, rotation: u64, value: f64) {
        if rotation != self.rotation {
            *self = Average { closed: self.all(), rotation, games: self.games, ..Average::default() };
        }
        self.sum += value;
        self.open_games += 1;
        self.games += 1;
    }

    /// `None` with fewer than two rotations.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        self.all().estimate()
    }

    fn all(&self) -> Mean {
        let mut all = self.closed;
        if self.open_games > 0 {
            all.add(self.sum / f64::from(self.open_games));
        }
        all
    }
}

/// The share of games in which something happened.
#[derive(Clone, Debug, Default)]
pub(super) struct Share {
    closed: Outcomes,
    rotation: u64,
    open: Vec<Outcome>,
    pub(super) games: u64,
}

impl Share {
    pub(super) fn add(&mut self, rotation: u64, happened: bool) {
        if rotation != self.rotation && !self.open.is_empty() {
            self.closed.add(&std::mem::take(&mut self.open));
        }
        self.rotation = rotation;
        self.open.extend(Outcome::new([0, 0], |side| (side == 0) == happened));
        self.games += 1;
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        let mut all = self.closed.clone();
        if !self.open.is_empty() {
            all.add(&self.open);
        }
        all.win_share(0)
    }
}

/// The entry for a label, which is added at the end if it is new.
pub(super) fn entry<'a, T: Default>(all: &'a mut Vec<(String, T)>, label: &str) -> &'a mut T {
    let index = all.iter().position(|(known, _)| known == label).unwrap_or_else(|| {
        all.push((label.into(), T::default()));
        all.len() - 1
    });
    &mut all[index].1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeating_a_game_within_its_rotation_narrows_no_interval() {
        let estimates = |copies| {
            let (mut average, mut share) = (Average::default(), Share::default());
            for rotation in (0..8).flat_map(|rotation| vec![rotation; copies]) {
                average.add(rotation, rotation as f64);
                share.add(rotation, rotation < 2);
            }
            (average.estimate().unwrap(), share.estimate().unwrap())
        };
        assert_eq!(estimates(1), estimates(2));
        assert_eq!((estimates(2).0.value, Some(estimates(2).1)), (3.5, halma_stats::proportion(2, 8)));
    }
}
