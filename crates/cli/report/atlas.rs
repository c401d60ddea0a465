//! The atlas chapter: its twelve questions in order, and what the report's opening says of them.

use anyhow::Result;
use halma_analysis::document::{Block, Section, Span, Text};
use halma_analysis::lab::Lab;
use halma_analysis::{atlas, studies};

/// The places of the interventions among the questions, in the order in which they come.
const STUDY_NUMBERS: [u32; 4] = [5, 7, 11, 12];

pub(crate) struct Chapter {
    /// A short paragraph for each main finding, with a link to its evidence.
    pub(crate) findings: Vec<Block>,
    pub(crate) section: Section,
}

pub(crate) fn chapter(lab: &Lab, scale: f64) -> Result<Chapter> {
    let (mut findings, mut numbered) = (Vec::new(), Vec::new());
    for topic in atlas::topics(lab, scale)? {
        if !topic.findings.is_empty() {
            let mut text =
                Text::led_by(Span::Strong(topic.section.title.clone()), &(topic.findings.join(" ") + " See "));
            text.0.extend([Span::Link(topic.section.id.clone()), Span::Plain(".".into())]);
            findings.push(Block::Paragraph(text));
        }
        numbered.push((topic.number, topic.section));
    }
    numbered.extend(STUDY_NUMBERS.into_iter().zip(studies::sections(lab, scale)?));
    numbered.sort_by_key(|&(number, _)| number);
    let titled = |(number, mut section): (u32, Section)| {
        section.title = format!("{number}. {}", section.title);
        section
    };
    let opening = Block::paragraph(
        "Each picture answers one question, for Halma and for Chinese Checkers. Questions 5, 7, 11 and 12 are \
         experiments: they change one thing and play on. The others describe games as they were played, so what they \
         show about winning is a correlation. Each rule of thumb is checked for both `hard` and `master`.",
    );
    let sections = numbered.into_iter().map(titled).collect();
    Ok(Chapter { findings, section: Section::new("atlas", "A strategy atlas", vec![opening]).with_sections(sections) })
}
