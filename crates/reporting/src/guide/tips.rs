//! Advice beyond the card. The panel decides under which heading each tip stands.

use halma_analysis::answers::{Consensus, Spread};
use halma_analysis::studies::line_figure;
use halma_document::{Block, Section, Span, Table, Text, phrase};
use halma_experiments::question::Answer;
use halma_experiments::{ExperimentError, SoloLine};
use itertools::Itertools;

use super::Draft;

/// Each heading's id, title and introduction, with the tips that belong under it.
const HEADINGS: [(&str, &str, &str, &[Consensus]); 3] = [
    ("more", "More advice that holds for everyone", "These helped every test player too.", &[Consensus::Helps]),
    (
        "depends",
        "It depends",
        "None of these is advice for everyone. What they do, if anything, depends on how you play otherwise.",
        &[Consensus::Depends, Consensus::Idle],
    ),
    (
        "avoid",
        "Tips that hurt everyone",
        "Do not follow these. They cost every test player moves.",
        &[Consensus::Hurts],
    ),
];

pub(super) fn sections(draft: &Draft) -> Result<Vec<Section>, ExperimentError> {
    let lines = [opening(draft)?, ladder(draft)?];
    let tips = Spread::all(draft.answer("tips")?);
    let section = |(id, title, introduction, kinds): (&str, &str, &str, &[Consensus])| {
        let told = lines.iter().filter(|(consensus, _)| kinds.contains(consensus));
        let mut blocks = told.flat_map(|(_, blocks)| blocks.clone()).collect_vec();
        let listed = tips.iter().filter(|tip| kinds.contains(&tip.consensus())).collect_vec();
        if !listed.is_empty() {
            blocks.extend([Block::Paragraph(Text::from(introduction).with_link("tips", "Evidence")), table(&listed)]);
        }
        (!blocks.is_empty()).then(|| Section::new(id, title, blocks))
    };
    Ok(HEADINGS.into_iter().filter_map(section).collect())
}

fn table(tips: &[&Spread]) -> Block {
    let reach = tips.iter().map(|tip| tip.reach()).fold(0.0, f64::max);
    let mut table = Table::new(["Tip", "Helps", "Hurts", &format!("Moves gained (±{reach:.1})"), "Games"]);
    for tip in tips {
        let [helped, hurt] = [tip.helped(), tip.hurt()].map(|players| format!("{} of {}", players.len(), tip.tried()));
        table.push_plain([tip.name.into(), helped, hurt, tip.range(), tip.games().to_string()]);
    }
    Block::Table(table)
}

fn opening(draft: &Draft) -> Result<(Consensus, Vec<Block>), ExperimentError> {
    let answer = draft.answer("opening")?;
    let (consensus, words) = reply(answer, "Is an opening worth learning by heart?", "opening");
    let line = SoloLine::parse(&draft.game, answer.plan.question.treatments[0].opening.as_deref().unwrap_or_default())?;
    let heading = format!("The first {} moves of our strongest engine", line.0.len());
    Ok((
        consensus,
        vec![words, line_figure(&format!("{}-opening", draft.guide.stem), &heading, &draft.game, &line).into()],
    ))
}

fn ladder(draft: &Draft) -> Result<(Consensus, Vec<Block>), ExperimentError> {
    let answer = draft.answer("ladder")?;
    let (consensus, words) = reply(answer, "Should you start by building a ladder?", "ladder-worth");
    let with_card = answer.effects.iter().find(|effect| effect.player == "card").and_then(|effect| effect.estimate());
    let plain = match with_card {
        Some(effect) if effect.high < 0.0 => "If you follow the card, do not build one",
        Some(effect) if effect.low > 0.0 => "If you follow the card, build one",
        _ => "If you follow the card, it makes no clear difference",
    };
    let plain = format!(
        "A ladder is a line of pieces that stand still, with gaps between them, for your others to jump over. {plain}: \
         it {}.",
        with_card.map_or("has too few games".into(), |effect| {
            let verb = if effect.value < 0.0 { "costs" } else { "gains" };
            format!("{verb} such a player {}", halma_analysis::answers::amount(effect, " moves"))
        })
    );
    Ok((consensus, vec![words, Block::paragraph(plain)]))
}

/// A question of one treatment, with the panel's answer.
fn reply(answer: &Answer, question: &str, evidence: &str) -> (Consensus, Block) {
    let spread = Spread::all(answer).remove(0);
    let (word, range) = match spread.consensus() {
        Consensus::Helps => ("Yes", String::new()),
        Consensus::Hurts | Consensus::Idle => ("No", String::new()),
        Consensus::Depends => ("Not as a rule", format!(", with gains from {} moves", spread.range())),
    };
    let basis = format!("each within ±{:.1}, from {}", spread.reach(), phrase::count(spread.games(), "game"));
    let words = format!("{word}. It {}{range} ({basis}).", spread.outcome());
    (
        spread.consensus(),
        Block::Paragraph(Text::led_by(Span::Strong(question.into()), &words).with_link(evidence, "Evidence")),
    )
}
