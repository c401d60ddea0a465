//! The atlas in the report: its questions in order, and a section for each.

use halma_claims::Conditions;
use halma_document::{Block, Document, Section, Span, Table, Text};
use halma_experiments::ExperimentError;

use super::matches::Matches;
use super::{QUESTIONS, experiments};

/// A question, as the atlas lists it.
pub(super) struct Entry {
    /// The anchor of its section.
    id: &'static str,
    title: &'static str,
    source: Source,
}

/// Where a question's answer comes from.
pub(super) enum Source {
    /// Games as they were played, for this report.
    Games(fn(&Matches, &mut Topic) -> Result<(), ExperimentError>),
    /// The stored answers to these files of `data/questions`.
    Answers(&'static [&'static str]),
}

impl Entry {
    pub(super) const fn new(id: &'static str, title: &'static str, source: Source) -> Entry {
        Entry { id, title, source }
    }
}

/// One question of the atlas, answered.
pub(crate) struct Topic {
    /// The answer in a sentence or two, for the atlas's opening.
    pub(super) findings: Vec<String>,
    section: Section,
}

impl Topic {
    pub(super) fn show(&mut self, block: impl Into<Block>) {
        self.section.blocks.push(block.into());
    }
}

/// Answers the questions, with `scale` times the usual games. Without `play`, only those whose answers are stored.
pub(crate) fn topics(conditions: &Conditions, scale: f64, play: bool) -> Result<Vec<Topic>, ExperimentError> {
    let matches = Matches::new(conditions, scale);
    let mut topics = Vec::new();
    for Entry { id, title, source } in QUESTIONS {
        let mut topic = Topic { findings: Vec::new(), section: Section::new(id, title, Vec::new()) };
        match source {
            Source::Games(answer) if play => answer(&matches, &mut topic)?,
            Source::Games(_) => continue,
            Source::Answers(names) => {
                names.iter().try_for_each(|name| experiments::show(conditions, &mut topic, name))?
            }
        }
        topics.push(topic);
    }
    Ok(topics)
}

/// The atlas as a page of the report, which opens with its main findings.
pub(crate) fn page(topics: Vec<Topic>) -> Document {
    let key = Block::paragraph(
        "These are the questions that a player or the owner of a game site would ask, answered for Halma (`halma`) and \
         for Chinese Checkers (`star2`). All games are between computers. A move gained is a move sooner home, once the \
         loser has finished alone. A name such as `master-200` gives the nodes that `master` searches for each move.",
    );
    let mut findings = Table::new(["Question", "Finding"]);
    for Topic { findings: found, section } in &topics {
        findings.push([Text::from(Span::link(&section.id, &section.title)), found.join(" ").into()]);
    }
    let numbered =
        |(number, Topic { section, .. })| Section { title: format!("{number}. {}", section.title), ..section };
    Document::new("A strategy atlas", vec![key, Block::Table(findings)], (1..).zip(topics).map(numbered).collect())
}
