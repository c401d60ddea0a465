//! A study's figures, and the sentences and tables that they share.

use halma_charts::{IntervalPanels, Panel};
use halma_players::Kind;
use halma_stats::{Estimate, Mean};
use itertools::Itertools;

use super::arm::{Arm, End, LEAD, Measure, OWN_SPEED, RIVAL_SPEED, Sample};
use super::{Question, Study, first_moves, ladder, lines, spoiling, straggler};
use crate::claims::LabError;
use crate::document::{Figure, Table};
use crate::phrase::quantity;

/// A picture of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Every first move, ranked, with intervals.
    FirstMoves,
    /// The same moves on the board.
    FirstMoveBoards,
    /// The best opening lines on the board, with what fresh games made of them.
    Lines,
    /// The cost of a straggler, by the length of its wait.
    Straggler,
    /// A ladder's worth to its builder and to the opponent.
    Ladder,
    /// That ladder on the board.
    LadderBoard,
    /// How a spoiler's games end under each rule option.
    Spoiling,
}

impl View {
    pub(super) const ALL: [View; 7] = [
        View::FirstMoves,
        View::FirstMoveBoards,
        View::Lines,
        View::Straggler,
        View::Ladder,
        View::LadderBoard,
        View::Spoiling,
    ];

    /// Its study, the stem of its files, and its heading.
    pub(super) fn facts(self) -> (Question, &'static str, &'static str) {
        match self {
            View::FirstMoves => (Question::FirstMoves, "first-moves", "Which first moves are best?"),
            View::FirstMoveBoards => (Question::FirstMoves, "first-move-boards", "Every first move, best first"),
            View::Lines => (Question::FirstMoves, "opening-lines", "Which opening lines are best?"),
            View::Straggler => (Question::Straggler, "straggler", "What does a straggler cost?"),
            View::Ladder => (Question::Ladder, "ladder-worth", "How much is a ladder worth?"),
            View::LadderBoard => (Question::Ladder, "ladder-board", "The ladder that was tried"),
            View::Spoiling => (Question::Spoiling, "spoiler", "What does spoiling do?"),
        }
    }
}

impl Study {
    /// The answer, in a few sentences.
    pub fn answer(&self) -> String {
        match self.stored.question {
            Question::FirstMoves => format!("{} {}", first_moves::answer(self), lines::answer(self)),
            Question::Straggler => straggler::answer(self),
            Question::Ladder => ladder::answer(self),
            Question::Spoiling => spoiling::answer(self),
        }
    }

    /// A picture, under its usual heading or another. It is an error if the view is of another question.
    pub fn figure(&self, view: View, heading: Option<&str>) -> Result<Figure, LabError> {
        let (question, stem, usual) = view.facts();
        if question != self.stored.question {
            let (wanted, found) = (question.name(), self.stored.question.name());
            return Err(LabError(format!("this picture needs a {wanted} study, not a {found} study")));
        }
        let heading = heading.map_or_else(|| format!("{usual} ({})", self.game), str::to_owned);
        let draw = match view {
            View::FirstMoves => first_moves::chart,
            View::FirstMoveBoards => first_moves::boards,
            View::Lines => lines::boards,
            View::Straggler => straggler::chart,
            View::Ladder => ladder::chart,
            View::LadderBoard => ladder::board,
            View::Spoiling => spoiling::chart,
        };
        let name = format!("{stem}-{}", self.game.name().replace(':', "-"));
        Ok(Figure { name, svg: draw(self, heading.clone()), alt: heading, data: self.table() })
    }

    /// A row for each treatment and player. Its intervals are at 95%, each for itself.
    pub fn table(&self) -> Table {
        let counts = "stage treatment player games distinct interrupted won lost forfeited blocked capped finished";
        let estimates = ["score_percent", "lead", "lead_gained", "moves_saved", "opponent_moves_saved"];
        let estimates = estimates.into_iter().flat_map(|name| ["", "_low", "_high"].map(|end| format!("{name}{end}")));
        let mut table = Table::new(counts.split(' ').map(String::from).chain(estimates));
        let stored = &self.stored;
        for (stage, arms, has_control) in [
            ("main", &stored.arms, stored.question != Question::FirstMoves),
            ("selection", &stored.selection, false),
            ("confirmation", &stored.confirmation, true),
        ] {
            for ((index, arm), (player, label)) in arms.iter().enumerate().cartesian_product(self.labels().enumerate())
            {
                let sample = &arm.samples[player];
                let control = Some(&arms[0].samples[player]).filter(|_| has_control && index > 0);
                let effect = |measure| sample.beyond(control?, measure).estimate();
                let ends = [End::Won, End::Lost, End::Forfeited, End::Blocked, End::Capped];
                let counts = [sample.games.len(), sample.distinct, sample.interrupted].map(|count| count as u64);
                let counts = counts.into_iter().chain(ends.map(|end| sample.count(&[end])));
                let estimates = [scaled(sample.score(), 100.0), sample.mean(LEAD).estimate()];
                let estimates = estimates.into_iter().chain([LEAD, OWN_SPEED, RIVAL_SPEED].map(effect));
                let numbers = estimates.map(|found| numbers(found).map(|all| all.map(|number| format!("{number:.2}"))));
                table.push(
                    [stage, &arm.treatment.name, label]
                        .map(String::from)
                        .into_iter()
                        .chain(counts.chain([sample.mean(LEAD).count()]).map(|count| count.to_string()))
                        .chain(numbers.flat_map(Option::unwrap_or_default)),
                );
            }
        }
        table
    }

    pub(super) fn labels(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stored.players.iter().map(|player| player.label())
    }

    /// One sentence or more for each player, from its number and label.
    pub(super) fn for_each_player(&self, words: impl Fn(usize, &str) -> String) -> String {
        self.labels().enumerate().map(|(player, label)| words(player, label)).join(" ")
    }

    /// The sample sizes, and whatever else a reader must know of the games.
    pub(super) fn conditions(&self, arms: &[Arm]) -> String {
        let sizes = self.stored.players.iter().enumerate().map(|(index, player)| {
            let size = arms[0].samples[index].games.len();
            let search = match player.kind() {
                Kind::Master(master) => {
                    let nodes = master.nodes.map(|nodes| format!("{nodes} nodes a move, "));
                    format!(" ({}noise {})", nodes.unwrap_or_default(), master.noise)
                }
                _ => String::new(),
            };
            format!("{size} for {}{search}", player.label())
        });
        let total = |count: fn(&Sample) -> usize| arms.iter().flat_map(|arm| &arm.samples).map(count).sum::<usize>();
        let games = total(|sample| sample.games.len());
        let unfinished = total(|sample| sample.games.iter().filter(|game| game.1.is_none()).count());
        let flaws = [
            (total(|sample| sample.games.len().saturating_sub(sample.distinct)), "repeated another"),
            (total(|sample| sample.interrupted), "had a forced move blocked"),
            (
                if self.stored.question == Question::Spoiling { 0 } else { unfinished },
                "did not finish and are left out",
            ),
        ];
        let flaws =
            flaws.iter().filter(|(count, _)| *count > 0).map(|(count, flaw)| format!("{count} {flaw}")).join("; ");
        let flaws = if flaws.is_empty() { format!("All {games} differ.") } else { format!("Of all {games}, {flaws}.") };
        format!("Each player meets itself, on paired seeds. Games for each case: {}. {flaws}", sizes.format(", "))
    }

    /// Where the players' effects differ. `effect` takes an arm, a player and the number of comparisons to allow for.
    pub(super) fn differences(&self, arms: &[Arm], effect: impl Fn(&Arm, usize, usize) -> Option<Estimate>) -> String {
        let pairs: Vec<(_, _)> = self.labels().enumerate().tuple_combinations().collect();
        let sentence = |&((first, one), (second, other))| {
            let both = |arm| [first, second].map(|player| effect(arm, player, arms.len() * pairs.len()));
            let (mut opposite, mut unequal) = (Vec::new(), Vec::new());
            for arm in arms {
                let [Some(a), Some(b)] = both(arm) else { continue };
                if a.low.max(b.low) > 0.0 && a.high.min(b.high) < 0.0 {
                    opposite.push(arm);
                } else if (a.value - b.value).abs() > a.error().hypot(b.error()) {
                    unequal.push(arm);
                }
            }
            let clauses = [(opposite, "in direction"), (unequal, "in size")];
            let clauses = clauses.iter().filter(|(arms, _)| !arms.is_empty());
            match clauses.map(|(arms, how)| format!("{how} on {}", names(arms))).join(", and ") {
                none if none.is_empty() => format!(" No difference between {one} and {other} is shown."),
                some => format!(" The effects for {one} and {other} differ {some}."),
            }
        };
        pairs.iter().map(sentence).collect()
    }

    /// A chart with a row for each arm, a colour for each player, and a panel for each thing that is estimated.
    pub(super) fn panels(&self, arms: &[&Arm], panels: &[(&str, &Estimator<'_>)]) -> IntervalPanels {
        let panel = |&(title, estimate): &(&str, &Estimator<'_>)| {
            let row = |arm: &&Arm| (0..self.labels().len()).map(|player| numbers(estimate(arm, player))).collect();
            Panel { title: title.into(), estimates: arms.iter().map(row).collect() }
        };
        IntervalPanels {
            rows: arms.iter().map(|arm| arm.treatment.name.clone()).collect(),
            series: self.labels().map(String::from).collect(),
            panels: panels.iter().map(panel).collect(),
            ..IntervalPanels::default()
        }
    }

    /// What an arm changes for a player, against the control.
    pub(super) fn effect(&self, arm: &Arm, player: usize, measure: Measure) -> Mean {
        arm.samples[player].beyond(&self.stored.arms[0].samples[player], measure)
    }
}

/// Something that is estimated for an arm and a player.
pub(super) type Estimator<'a> = dyn Fn(&Arm, usize) -> Option<Estimate> + 'a;

fn numbers(estimate: Option<Estimate>) -> Option<[f64; 3]> {
    estimate.map(|Estimate { value, low, high }| [value, low, high])
}

pub(super) fn scaled(estimate: Option<Estimate>, factor: f64) -> Option<Estimate> {
    numbers(estimate).map(|all| all.map(|number| number * factor)).map(|[value, low, high]| Estimate {
        value,
        low,
        high,
    })
}

/// A number of moves with its interval.
pub(super) fn moves(estimate: Option<Estimate>) -> String {
    quantity(estimate, 1).replace("-0.0", "0.0").replace('-', "−")
}

/// The arms' names, or only the first few of many.
pub(super) fn names(arms: &[&Arm]) -> String {
    const MOST: usize = 5;
    let named = arms.iter().take(MOST).map(|arm| format!("“{}”", arm.treatment.name)).join(", ");
    if arms.len() > MOST { format!("{named} and {} more", arms.len() - MOST) } else { named }
}
