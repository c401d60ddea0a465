//! The atlas in the report: its questions in order, and a section for each.

use halma_experiments::ExperimentError;
use itertools::Itertools;

use super::QUESTIONS;
use super::matches::Matches;
use crate::Conditions;
use crate::document::{Block, Section, Span, Text};

/// A question, as the atlas lists it.
pub(crate) struct Entry {
    /// The anchor of its section.
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) is_experiment: bool,
    pub(crate) answer: fn(&Matches, &mut Topic) -> Result<(), ExperimentError>,
}

/// One question of the atlas, answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Topic {
    /// Its place among the atlas's questions, from 1.
    pub number: u32,
    /// Whether it changes one thing and plays on. If not, it describes games as they were played.
    pub is_experiment: bool,
    /// The answer in a sentence or two, if it belongs in the report's opening.
    pub findings: Vec<String>,
    /// The evidence.
    pub section: Section,
}

impl Topic {
    pub(crate) fn show(&mut self, block: impl Into<Block>) {
        self.section.blocks.push(block.into());
    }

    /// A paragraph that the report's opening repeats.
    pub(crate) fn conclude(&mut self, finding: String) {
        self.show(Block::paragraph(finding.as_str()));
        self.findings.push(finding);
    }
}

/// Answers the questions that are `wanted`, which sees each before its answer. It plays `scale` times the usual games.
pub fn topics(
    conditions: &Conditions,
    scale: f64,
    wanted: impl Fn(&Topic) -> bool,
) -> Result<Vec<Topic>, ExperimentError> {
    let (matches, mut topics) = (Matches::new(conditions, scale), Vec::new());
    for (number, &Entry { id, title, is_experiment, answer }) in (1..).zip(QUESTIONS) {
        let section = Section::new(id, title, Vec::new());
        let mut topic = Topic { number, is_experiment, findings: Vec::new(), section };
        if wanted(&topic) {
            answer(&matches, &mut topic)?;
            topics.push(topic);
        }
    }
    Ok(topics)
}

/// A paragraph for each main finding, with a link to its evidence, and the chapter itself.
pub(crate) fn chapter(conditions: &Conditions, scale: f64) -> Result<(Vec<Block>, Section), ExperimentError> {
    let topics = topics(conditions, scale, |_| true)?;
    let headline = |Topic { findings, section, .. }: &Topic| {
        let mut text = Text::led_by(Span::Strong(section.title.clone()), &(findings.join(" ") + " See "));
        text.0.extend([Span::Link(section.id.clone()), Span::Plain(".".into())]);
        Block::Paragraph(text)
    };
    let headlines = topics.iter().filter(|topic| !topic.findings.is_empty()).map(headline).collect();
    let mut experiments = topics.iter().filter(|topic| topic.is_experiment).map(|topic| topic.number).collect_vec();
    let last = experiments.pop().unwrap_or_default();
    let opening = Block::paragraph(format!(
        "Each picture answers one question, for Halma and for Chinese Checkers. Questions {} and {last} are \
         experiments: they change one thing and play on. The others describe games as they were played, so what they \
         show about winning is a correlation. Each rule of thumb is checked for both `hard` and `master`.",
        experiments.iter().format(", ")
    ));
    let numbered = |Topic { number, section, .. }| Section { title: format!("{number}. {}", section.title), ..section };
    let chapter = Section::new("atlas", "A strategy atlas", vec![opening]);
    Ok((headlines, chapter.with_sections(topics.into_iter().map(numbered).collect())))
}
