//! A ladder in words and as a picture.

use halma_analysis::length;
use halma_charts::{IntervalChart, IntervalRow};
use halma_document::phrase::{percent, quantity};
use halma_stats::Estimate;

use super::target::FINISHED_SHARE;
use super::{Ladder, Level, Verdict};

impl Ladder {
    /// One sentence for each thing that was not confirmed, or one to say that all was.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        if let Some((count, gap)) = self.target.ladder.filter(|&(count, _)| self.levels.len() < count) {
            let span = self.ratings().pop().flatten();
            let nearest = span.map_or(String::new(), |span| {
                let (whole, each) = (quantity(Some(span), 0), span.value / (count - 1) as f64);
                format!(" They span {whole} Elo, which would put {count} levels about {each:.0} apart.")
            });
            let found = self.levels.len();
            findings.push(format!(
                "Out of reach: {count} levels {gap} Elo apart. The weakest setting comes after {found}.{nearest}"
            ));
        }
        findings.extend(self.levels.iter().flat_map(|level| self.shortfalls(level)));
        if findings.is_empty() {
            let has_strength = self.target.ladder.is_some() || self.target.wins.is_some();
            let within = format!(", each strength within {} Elo", self.target.tolerance);
            findings.push(format!("Every target is confirmed{}.", if has_strength { &within } else { "" }));
        }
        findings.extend(self.unsteady.iter().cloned());
        let games = self.search_games + self.confirming_games;
        findings.extend((self.forfeits > 0).then(|| {
            format!(
                "{} of {games} games were forfeited, and count as lost; halma-tournament run records the causes.",
                self.forfeits
            )
        }));
        findings.extend((self.repeats > 0).then(|| halma_document::phrase::repeats(self.repeats)));
        findings
    }

    fn shortfalls(&self, level: &Level) -> Vec<String> {
        let (target, name) = (&self.target, level.player.label());
        let remedy = if target.time.is_some() { "repeating the command" } else { "more games or a wider target" };
        let mut sentences = Vec::new();
        let mut judge = |verdict, wanted: String, found: String| match verdict {
            Verdict::Confirmed => {}
            Verdict::Unconfirmed => {
                sentences.push(format!("Not confirmed for {name}: {wanted}. It has {found}; {remedy} may settle it."))
            }
            Verdict::OutOfReach if target.time.is_some() => {
                sentences
                    .push(format!("Not met in the time for {name}: {wanted}. The nearest setting so far has {found}."));
            }
            Verdict::OutOfReach => {
                sentences.push(format!("Out of reach for {name}: {wanted}. The nearest setting found has {found}."));
            }
        };
        if let (Some((duel, verdict)), Some((_, gap))) = (level.against_next, target.ladder) {
            let found = match level.gap() {
                Some(gap) => format!("a gap of {}", quantity(Some(gap), 0)),
                None => format!("a score of {}", percent(duel.score())),
            };
            judge(verdict, format!("{gap} ± {} Elo below the next level", target.tolerance), found);
        }
        if let (Some((duel, verdict)), Some((share, opponent))) = (level.against_named, &target.wins) {
            let wanted = format!("{:.1}% wins against {}", 100.0 * share, opponent.label());
            judge(verdict, wanted, format!("{} in {} games", percent(duel.win_share()), duel.games));
        }
        if let (Some(verdict), Some(band)) = (level.length_verdict, &target.plies) {
            let (low, high, finished) = (band.start(), band.end(), &level.lengths.finished);
            let (median, games) = (quantity(finished.quantile(0.5), 0), level.lengths.games());
            judge(
                verdict,
                format!("a median of {low} to {high} plies, with {:.0}% of games finished", 100.0 * FINISHED_SHARE),
                format!("a median of {median}, with {} of {games} finished", finished.count()),
            );
        }
        if let (Some(verdict), Some(cap)) = (level.cost_verdict, target.max_nodes) {
            judge(verdict, format!("at most {cap} nodes a move"), format!("a move of {}", level.style.nodes.most));
        }
        sentences
    }

    /// Where the figures come from, in one sentence.
    pub fn method(&self) -> String {
        let (search, fresh) = (self.search_games, self.confirming_games);
        format!("{search} games chose the settings, and {fresh} fresh games measured them. Intervals are 95%.")
    }

    /// A chart of the ratings. For a lone level it shows what was asked of it: its wins, or else its lengths.
    pub fn to_svg(&self, game: &str) -> String {
        let row = |level: &Level, estimate: Option<Estimate>, scale: f64, note: String| {
            let [value, low, high] =
                estimate.map_or([f64::NAN; 3], |it| [it.value, it.low, it.high]).map(|n| n * scale);
            let base = self.target.knobs.as_ref().map(|(base, _)| base.label().len());
            let keys = base.or(level.setting.find(':')).and_then(|end| level.setting.get(end + 1..));
            let keys = keys.unwrap_or(&level.setting).replace(',', ", ");
            IntervalRow { label: format!("{}\n{keys}", level.player.label()), value, low, high, note }
        };
        let caption =
            format!("Bars are 95% intervals, from {} games that had no part in the choice.", self.confirming_games);
        let verdict: &str = self.verdict().into();
        let first = &self.levels[0];
        let mut chart = IntervalChart::default();
        match (self.target.ladder, first.against_named.zip(self.target.wins.as_ref())) {
            (Some((count, gap)), _) => {
                let rung = |(level, rating): (&Level, _)| {
                    let note = level.against_next.map_or(String::new(), |(duel, _)| {
                        format!("gap {}\nn = {}", quantity(level.gap(), 0), duel.games)
                    });
                    row(level, rating, 1.0, note)
                };
                chart.heading = format!("{count} levels {gap} Elo apart on {game}: {verdict}");
                chart.caption =
                    format!("{caption} A gap is measured against the level above; ratings add up the gaps.");
                chart.axis_title = format!("Elo above {}", first.player.label());
                chart.rows = self.levels.iter().zip(self.ratings()).map(rung).rev().collect();
            }
            (None, Some(((duel, _), (share, opponent)))) => {
                chart.heading = format!("{:.0}% wins against {} on {game}: {verdict}", 100.0 * share, opponent.label());
                chart.caption = format!("{caption} The dashed line is the target.");
                chart.axis_title = "Games won (%)".into();
                chart.reference = Some(100.0 * share);
                chart.rows = vec![row(first, duel.win_share(), 100.0, format!("n = {}", duel.games))];
            }
            (None, None) => {
                let (heading, lengths) = (format!("{} on {game}", first.setting), std::slice::from_ref(&first.lengths));
                return length::figure("length", &heading, lengths, self.target.plies.clone()).svg;
            }
        }
        chart.to_svg()
    }
}
