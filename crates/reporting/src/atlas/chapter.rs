//! The atlas in the report: its questions in order, and a section for each.

use halma_experiments::ExperimentError;

use super::QUESTIONS;
use super::matches::Matches;
use crate::Conditions;
use halma_document::{Block, Document, Section, Span, Table, Text};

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
pub(crate) struct Topic {
    /// Its place among the atlas's questions, from 1.
    pub(crate) number: u32,
    /// Whether it changes one thing and plays on. If not, it describes games as they were played.
    pub(crate) is_experiment: bool,
    /// The answer in a sentence or two, if it belongs in the atlas's opening.
    pub(crate) findings: Vec<String>,
    /// The evidence.
    pub(crate) section: Section,
}

impl Topic {
    pub(crate) fn show(&mut self, block: impl Into<Block>) {
        self.section.blocks.push(block.into());
    }

    /// A paragraph that the atlas's opening repeats.
    pub(crate) fn conclude(&mut self, finding: String) {
        self.show(Block::paragraph(finding.as_str()));
        self.findings.push(finding);
    }
}

/// Answers the questions that are `wanted`, which sees each before its answer. It plays `scale` times the usual games.
pub(crate) fn topics(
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

/// The atlas as a page of the report, which opens with its main findings.
pub(crate) fn page(topics: Vec<Topic>) -> Document {
    let key = Block::paragraph(
        "Each question is answered for Halma and for Chinese Checkers. An experiment changes one thing for one side and \
         plays on. Its lead is how many moves sooner that side gets home, once the loser has finished alone. An \
         observation describes games as they were played, so what it shows about winning is a correlation. A name such \
         as `master-1000` gives the nodes that `master` searches for each move.",
    );
    let mut findings = Table::new(["Question", "Kind", "Finding"]);
    for Topic { findings: found, section, is_experiment, .. } in
        topics.iter().filter(|topic| !topic.findings.is_empty())
    {
        let kind = if *is_experiment { "experiment" } else { "observation" };
        findings.push([Text::from(Span::link(&section.id, &section.title)), kind.into(), found.join(" ").into()]);
    }
    let numbered = |Topic { number, section, .. }| Section { title: format!("{number}. {}", section.title), ..section };
    Document::new("A strategy atlas", vec![key, Block::Table(findings)], topics.into_iter().map(numbered).collect())
}
