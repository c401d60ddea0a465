//! How to win: a short guide for each board, from the answers to the built-in questions.

mod advice;
mod scene;
mod trial;

use advice::{HABITS, Habit, SAYINGS, Which};
use halma_experiments::ExperimentError;
use halma_stats::Estimate;
use itertools::Itertools;
use trial::{Strength, Trial};

use halma_analysis::answers::amount;
use halma_claims::Library;
use halma_document::phrase::{self, capitalised};
use halma_document::{Block, Document, Section, Span, Table, Text};

/// How many of the largest effects are checked with a deeper search.
const CHECKED: usize = 3;

/// One of the two guides.
pub(crate) struct Guide {
    /// The stem of its files.
    pub(crate) stem: &'static str,
    pub(crate) name: &'static str,
    board: &'static str,
    /// What a row is on this board.
    row: &'static str,
}

pub(crate) const GUIDES: [Guide; 2] = [
    Guide { stem: "halma", name: "Halma", board: "halma", row: " A row here is a diagonal of the board." },
    Guide { stem: "chinese-checkers", name: "Chinese Checkers", board: "star2", row: "" },
];

/// A habit that makes a difference.
struct Advice<'a> {
    habit: &'static Habit,
    trial: Trial<'a>,
    /// Whose figure it gives.
    player: Strength,
    effect: Estimate,
}

/// A treatment, and its section of the atlas.
type Saying<'a> = (Trial<'a>, &'static str);

impl Guide {
    pub(crate) fn page(&self, library: &Library) -> Result<Document, ExperimentError> {
        let (advice, idle) = self.advice(library)?;
        let mut sections: Vec<_> =
            (1..).zip(&advice).map(|(rank, piece)| piece.section(rank, self.stem)).try_collect()?;
        sections.extend([self.wrong_advice(library, idle)?, self.opening(library)?, self.trust(library, &advice)?]);
        let opening = Block::paragraph(format!(
            "{} for two is a race, so advice is worth the moves that it saves. A computer player was made to follow each \
             habit against a free copy of itself. The largest gains come first.{}",
            self.name, self.row
        ));
        Ok(Document {
            is_brief: true,
            ..Document::new(&format!("How to win at {}", self.name), vec![opening], sections)
        })
    }

    /// The sentence and the worth of the best few pieces of advice.
    pub(crate) fn highlights(&self, library: &Library) -> Result<Table, ExperimentError> {
        let mut table = Table::new([&format!("Advice for {}", self.name), "Moves gained (95% interval)", "Games"]);
        for piece in self.advice(library)?.0.iter().take(CHECKED) {
            table.push_plain([
                piece.sentence(),
                amount(piece.effect, ""),
                piece.trial.effect(piece.player).counted.to_string(),
            ]);
        }
        Ok(table)
    }

    fn trial<'a>(&self, library: &'a Library, question: &str, which: Which) -> Result<Trial<'a>, ExperimentError> {
        Trial::new(library.get(&format!("{question}-{}", self.board))?, which)
    }

    /// The habits that make a difference, largest first, and the others.
    fn advice<'a>(&self, library: &'a Library) -> Result<(Vec<Advice<'a>>, Vec<Saying<'a>>), ExperimentError> {
        let (mut advice, mut idle) = (Vec::new(), Vec::new());
        for habit in HABITS {
            let trial = self.trial(library, habit.question, habit.treatment)?;
            match trial.headline() {
                Some((player, effect)) => advice.push(Advice { habit, trial, player, effect }),
                None => idle.push((trial, habit.evidence)),
            }
        }
        advice.sort_by(|a, b| b.effect.value.abs().total_cmp(&a.effect.value.abs()));
        Ok((advice, idle))
    }

    fn wrong_advice<'a>(&self, library: &'a Library, idle: Vec<Saying<'a>>) -> Result<Section, ExperimentError> {
        let saying = |&(question, place, evidence)| Ok((self.trial(library, question, Which::Place(place))?, evidence));
        let mut failed = SAYINGS.iter().map(saying).collect::<Result<Vec<_>, ExperimentError>>()?;
        failed.retain(|(trial, _)| trial.telling(Strength::Strong).is_none_or(|effect| effect.value < 0.0));
        failed.extend(idle);
        failed.sort_by(|a, b| a.0.value(Strength::Strong).total_cmp(&b.0.value(Strength::Strong)));
        let (mut table, mut games) = (Table::new(["Advice", "Weak player", "Strong player"]), Vec::new());
        for (trial, evidence) in failed {
            let effects = [Strength::Weak, Strength::Strong].map(|player| trial.effect(player));
            games.extend(effects.map(|effect| effect.counted));
            let [weak, strong] = effects.map(|effect| Span::Plain(phrase::signed(effect.estimate(), 1)));
            table.push([Span::link(evidence, trial.name()), weak, strong]);
        }
        let (fewest, most) = games.into_iter().minmax().into_option().unwrap_or_default();
        let key = format!(
            "These rules sound right, and do not help a strong player. The figures are moves gained, from {fewest} to \
             {most} games each."
        );
        Ok(Section::new("wrong", "Advice that turned out wrong", vec![Block::paragraph(key), Block::Table(table)]))
    }

    fn opening(&self, library: &Library) -> Result<Section, ExperimentError> {
        let trial = self.trial(library, "opening", Which::Place(0))?;
        let [weak, strong] = [Strength::Weak, Strength::Strong].map(|player| result(trial, player));
        let words = format!("Play `{}`. By doing so, {weak}, and {strong}.", trial.opening());
        let picture = scene::figure(&format!("{}-opening", self.stem), scene::opening, trial, Strength::Weak)?;
        let blocks = vec![picture.into(), Block::Paragraph(Text::from(words).with_link("opening", "Evidence"))];
        Ok(Section::new("by-heart", "An opening to learn by heart", blocks))
    }

    fn trust(&self, library: &Library, advice: &[Advice]) -> Result<Section, ExperimentError> {
        let [weak, strong] = [Strength::Weak, Strength::Strong];
        let (any, deeper) =
            (self.trial(library, "opening", Which::Place(0))?, library.get(&format!("deeper-{}", self.board))?);
        let is_borne_out = |piece: &&Advice| {
            let again = deeper.effects.iter().find(|effect| effect.name == piece.trial.name());
            again
                .and_then(|effect| effect.estimate())
                .is_some_and(|again| phrase::is_clear(again) && again.value * piece.effect.value > 0.0)
        };
        let words = format!(
            "The weak player is `{}`, which looks one reply ahead. The strong one is `{}`, a trained search. Figures are \
             the strong player's unless stated, and brackets hold 95% intervals. No games by people were used. \
             With `{}`, {} of the {CHECKED} largest effects hold too.",
            any.effect(weak).player,
            any.effect(strong).player,
            deeper.effects.iter().map(|effect| &effect.player).unique().format("` and `"),
            advice.iter().take(CHECKED).filter(is_borne_out).count()
        );
        Ok(Section::new(
            "players",
            "Who played",
            vec![Block::Paragraph(Text::from(words).with_link("deeper", "Evidence"))],
        ))
    }
}

impl Advice<'_> {
    fn filled(&self, words: &str) -> String {
        let (trial, best) = (self.trial, self.trial.best_by(|trial| trial.value(self.player)));
        words
            .replace("{name}", trial.name())
            .replace("{number}", &trial.number().to_string())
            .replace("{best}", best.name())
    }

    fn sentence(&self) -> String {
        self.filled(if self.effect.value > 0.0 { self.habit.if_it_gains } else { self.habit.if_it_loses })
    }

    fn section(&self, rank: usize, stem: &str) -> Result<Section, ExperimentError> {
        let Advice { habit, trial, player, effect } = *self;
        let name = format!("{stem}-{}", habit.question);
        let size = amount(effect, " moves");
        let (size, interval) = size.split_at(size.find(" (").unwrap_or_default());
        let verb = if effect.value > 0.0 { "gains" } else { "loses" };
        let mut line = vec![
            Span::Plain(format!("{} {verb} ", capitalised(&self.filled(habit.doing)))),
            Span::Strong(size.into()),
            Span::Plain(format!("{interval} over {} games.", trial.effect(player).counted)),
        ];
        if trial.telling(player.other()).is_none_or(|other| other.value * effect.value < 0.0) {
            line.push(Span::Plain(format!(
                " This holds only for {} players: {}.",
                player.word(),
                result(trial, player.other())
            )));
        }
        let blocks = vec![
            scene::figure(&name, habit.scene, trial, player)?.into(),
            Block::Paragraph(Text(line).with_link(habit.evidence, "Evidence")),
        ];
        Ok(Section::new(&format!("advice-{rank}"), &format!("{rank}. {}", self.sentence()), blocks))
    }
}

/// What a treatment does for one player, as a clause.
fn result(trial: Trial, player: Strength) -> String {
    let what = match trial.telling(player) {
        Some(effect) => format!("{} {}", if effect.value > 0.0 { "gains" } else { "loses" }, amount(effect, " moves")),
        None => "sees little or no difference".into(),
    };
    format!("a {} player {what}", player.word())
}
