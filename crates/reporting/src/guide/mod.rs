//! How to win: a strategy card for each board, and the evidence for each of its habits.

mod card;
mod crowd;
mod scene;
mod stairs;
mod tips;

use halma_analysis::answers::{Consensus, Spread, amount};
use halma_analysis::card::advice;
use halma_claims::conditions::{Conditions, built_in, unsuitable};
use halma_document::{Block, Document, Figure, Section, Span, Text, phrase};
use halma_experiments::ExperimentError;
use halma_experiments::question::Answer;
use halma_players::Habit;
use halma_rules::Game;
use stairs::{Stairs, Step};

/// One of the two guides.
pub(crate) struct Guide {
    /// The stem of its files.
    pub(crate) stem: &'static str,
    pub(crate) name: &'static str,
    board: &'static str,
    /// The same game with more seats.
    crowds: &'static [&'static str],
}

pub(crate) const GUIDES: [Guide; 2] = [
    Guide { stem: "halma", name: "Halma", board: "halma", crowds: &["halma4"] },
    Guide {
        stem: "chinese-checkers",
        name: "Chinese Checkers",
        board: "star2",
        crowds: &["star3", "star4", "star5", "star6"],
    },
];

/// A guide while it is being written.
struct Draft<'a> {
    guide: &'a Guide,
    game: Game,
    conditions: &'a Conditions,
}

impl Guide {
    pub(crate) fn page(&self, conditions: &Conditions) -> Result<Document, ExperimentError> {
        let draft = self.draft(conditions);
        let stairs = Stairs::new(draft.answer("card")?)?;
        let opening = vec![card::card(&draft)?, draft.worth()?, self.staircase(conditions)?.into()];
        let mut sections = Vec::new();
        for (rank, step) in (1..).zip(&stairs.steps) {
            sections.push(draft.habit(rank, step)?);
        }
        sections.extend(tips::sections(&draft)?);
        sections.extend([crowd::section(&draft)?, draft.panel()?]);
        Ok(Document { is_brief: true, ..Document::new(&format!("How to win at {}", self.name), opening, sections) })
    }

    /// What each habit adds, as a chart.
    pub(crate) fn staircase(&self, conditions: &Conditions) -> Result<Figure, ExperimentError> {
        Ok(Stairs::new(self.draft(conditions).answer("card")?)?.figure(&format!("{}-staircase", self.stem), self.name))
    }

    fn draft<'a>(&'a self, conditions: &'a Conditions) -> Draft<'a> {
        Draft { guide: self, game: built_in(self.board, ""), conditions }
    }
}

impl<'a> Draft<'a> {
    /// The answer to a built-in question on this board.
    fn answer(&self, question: &str) -> Result<&'a Answer, ExperimentError> {
        self.conditions.library().get(&format!("{question}-{}", self.guide.board))
    }

    fn worth(&self) -> Result<Block, ExperimentError> {
        let tally = crowd::card_against_hard(self.conditions, &self.game)?;
        Ok(Block::paragraph(format!(
            "A computer that does nothing but follow this card wins {} of {} games against `hard`, the strongest of \
             three levels of the usual kind. You need not add up points at the board. Learn the habits one at a time, \
             in this order, and let the points tell you which matters more.",
            phrase::percent(tally.win_share()),
            tally.games
        )))
    }

    fn habit(&self, rank: usize, step: &Step) -> Result<Section, ExperimentError> {
        let Step { habit, rise, games, .. } = *step;
        let (gain, before) = match habit {
            Habit::Gain => ("Following a chain to its end", "over stopping after one jump"),
            _ if rank == 2 => ("This habit", "when it is added to the first"),
            _ => ("This habit", "when it is added to those before it"),
        };
        let size = amount(rise, " moves");
        let (size, interval) = size.split_at(size.find(" (").unwrap_or_default());
        let figure = Text(vec![
            Span::Plain(format!("{gain} {} ", if rise.value < 0.0 { "loses" } else { "gains" })),
            Span::Strong(size.into()),
            Span::Plain(format!(
                " a game {before}{}, {games} games). {}",
                interval.trim_end_matches(')'),
                self.agreement(habit)?
            )),
        ]);
        let blocks = vec![
            Block::paragraph(card::explanation(habit, &self.game)),
            scene::figure(self, habit)?.into(),
            Block::Paragraph(figure.with_link(if habit == Habit::Gain { "jumps" } else { "habits" }, "Evidence")),
        ];
        Ok(Section::new(&format!("habit-{rank}"), &format!("{rank}. {}", advice(habit)), blocks))
    }

    /// Whether a habit holds for the whole panel, as a sentence.
    fn agreement(&self, habit: Habit) -> Result<String, ExperimentError> {
        let spreads = Spread::all(self.answer(if habit == Habit::Gain { "jumps" } else { "habits" })?);
        let spread = spreads.iter().find(|spread| habit == Habit::Gain || spread.name == advice(habit));
        let spread = spread.ok_or_else(|| unsuitable(format!("no question tests the habit {}", habit.key())))?;
        // The first habit is tested by taking it away.
        let (wanted, helped) = match habit {
            Habit::Gain => (Consensus::Hurts, spread.hurt().len()),
            _ => (Consensus::Helps, spread.helped().len()),
        };
        Ok(match spread.consensus() == wanted {
            true => format!("It helped all {helped} of our test players."),
            false => format!(
                "Whether it helps you depends on your style: it helped {helped} of our {} test players.",
                spread.tried()
            ),
        })
    }

    fn panel(&self) -> Result<Section, ExperimentError> {
        let players = self.answer("habits")?.players();
        let words = format!(
            "The test players are computers of different styles and strengths: {}. Each tried each piece of advice \
             against a copy of itself without it. A move gained is a move sooner home, and brackets hold 95% intervals. \
             No games by people were used.",
            phrase::list(players.iter().map(|player| format!("`{player}`")))
        );
        let words = Text::from(words).with_link("strength", "See how strong the levels are.");
        Ok(Section::new("panel", "Who played", vec![Block::Paragraph(words)]))
    }
}
