//! Meeting a target for the length of games, which does not follow strength.

use halma_arena::Lengths;

use super::search::Search;
use super::target::plies_off;
use crate::TuneError;

/// Games of a player against itself, to see how long they are.
const GAMES: u64 = 200;
/// How many notches of a dial a search by length alone looks at.
const NOTCHES: usize = 14;

impl Search<'_, '_> {
    /// With no aim for the first level's strength: the strongest notch whose games fit, or for a lone level one that fits
    /// well. `None` without a target for the length.
    pub(super) fn top_by_length(&mut self) -> Result<Option<usize>, TuneError> {
        let (Some(band), None) = (&self.target.plies, &self.target.wins) else { return Ok(None) };
        let (first, last) = (self.dial.usual_top, self.dial.last());
        let mut scanned = Vec::new();
        self.trials.begin("measuring lengths", GAMES * NOTCHES as u64, 0);
        // The dial is scanned most closely at its strong end.
        for notch in
            (0..=NOTCHES).map(|step| first + (last - first) * step * (step + NOTCHES) / (2 * NOTCHES * NOTCHES))
        {
            let lengths = self.lengths(notch)?;
            let off = plies_off(&lengths, band);
            scanned.push((off, lengths.share_within(band.clone()).map_or(0.0, |share| share.value), notch));
            let is_past_it = off > 0.0 && scanned.iter().any(|&(off, ..)| off == 0.0);
            if off == 0.0 && self.target.count() > 1 || is_past_it || self.trials.is_late() {
                break;
            }
        }
        Ok(scanned.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1))).map(|(.., notch)| notch))
    }

    /// By how many plies the games of these notches miss their range, in all.
    pub(super) fn plies_off(&mut self, notches: &[usize]) -> Result<f64, TuneError> {
        let Some(band) = &self.target.plies else { return Ok(0.0) };
        notches.iter().map(|&notch| Ok(plies_off(&self.lengths(notch)?, band))).sum()
    }

    fn lengths(&mut self, notch: usize) -> Result<Lengths, TuneError> {
        self.trials.lengths(&self.target.player(&self.dial.settings[notch])?, GAMES)
    }
}
