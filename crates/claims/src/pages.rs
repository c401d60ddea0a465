//! The claims in the report: their verdicts on the front page, and a page of evidence.

use halma_experiments::ExperimentError;
use itertools::Itertools;

use crate::Conditions;
use crate::{Finding, Verdict, levels_section};
use halma_document::{Block, Document, Section, Span, Table, Text};

/// More would make the front page long. The page of evidence has them all.
const MOST_SUMMARISED: usize = 20;

/// The verdicts, and the sentences that can replace wrong ones.
pub fn summary(findings: &[Finding]) -> Section {
    let counts =
        Verdict::ALL.map(|verdict| (findings.iter().filter(|it| it.verdict == verdict).count(), verdict.word()));
    let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    let opening = Text::from(format!(
        "A how-to-play page for Halma (“the page”) and the Chinese Checkers rules of Richard's PBeM server make \
         statements that a computer can test. This report checks {}: {}. Corrected means that the idea holds but a \
         detail is wrong.",
        findings.len(),
        counts.format(", ")
    ));
    let (mut verdicts, mut corrections) =
        (Table::new(["Claim", "Verdict", "Stated", "Basis"]), Table::new(["Claim", "Say instead"]));
    for Finding { id, verdict, stated, basis, replacement, .. } in findings.iter().take(MOST_SUMMARISED) {
        let link = Text::from(Span::Link(id.to_string()));
        verdicts.push([
            link.clone(),
            Span::Badge(verdict.word()).into(),
            stated.as_str().into(),
            basis.as_str().into(),
        ]);
        replacement.iter().for_each(|sentence| corrections.push([link.clone(), sentence.as_str().into()]));
    }
    let mut blocks =
        vec![Block::Paragraph(opening.with_link("claims", "See every claim's evidence.")), Block::Table(verdicts)];
    if !corrections.rows.is_empty() {
        blocks.extend([
            Block::paragraph("These sentences can replace those that are wrong or incomplete:"),
            Block::Table(corrections),
        ]);
    }
    Section::new("verdicts", "Published claims", blocks)
}

/// The evidence for each verdict.
pub fn page(findings: &[Finding], conditions: &Conditions) -> Result<Document, ExperimentError> {
    let key = "Each verdict has a basis. A proof is a complete search or count. A claim about the rules themselves can only \
               be compared with our reading of them. A measured verdict is about the players that it names, and the \
               levels are a reconstruction of the page's computer player. Inconclusive means that the sample cannot decide.";
    let sections = findings.iter().map(|finding| evidence(finding, conditions)).chain([levels_section(conditions)?]);
    Ok(Document::new("Published claims, checked", vec![Block::paragraph(key)], sections.collect()))
}

fn evidence(finding: &Finding, conditions: &Conditions) -> Section {
    let labelled = |label: &str, words| Block::Paragraph(Text::led_by(Span::Strong(label.into()), words));
    let mut blocks = vec![
        Block::Paragraph(Text::led_by(
            Span::Badge(finding.verdict.word()),
            &format!("`{}`, {}", finding.id, finding.basis),
        )),
        labelled("Stated.", &finding.stated),
        labelled("Found.", &finding.found),
    ];
    blocks.extend(finding.replacement.iter().map(|sentence| labelled("Say instead.", sentence)));
    blocks.extend(finding.rule.iter().map(|rule| labelled("Decision rule.", rule)));
    blocks.extend(finding.evidence.iter().cloned());
    blocks.push(conditions.rerun(finding.id));
    Section::new(finding.id, finding.title, blocks)
}
