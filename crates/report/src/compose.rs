//! The order of the report: a summary, the verdicts, the atlas, the evidence, further studies and the method.

use halma_arena::Settings;
use halma_experiments::ExperimentError;
use itertools::Itertools;

use crate::claims::{Finding, Verdict};
use crate::conditions::Conditions;
use crate::document::{Block, Document, Section, Span, Table, Text};
use crate::{atlas, best_turn, claims, records, review};

/// Plays the rest of the report's games, and puts it together round the findings on the claims.
///
/// The atlas plays `scale` times as many games as usual.
pub fn report(findings: &[Finding], conditions: &Conditions, scale: f64) -> Result<Document, ExperimentError> {
    let (headlines, atlas) = atlas::chapter(conditions, scale)?;
    let evidence = findings.iter().map(|finding| evidence(finding, conditions)).collect();
    let sections = vec![
        verdicts(findings),
        atlas,
        Section::new("evidence", "Evidence", Vec::new()).with_sections(evidence),
        review::section(conditions)?,
        claims::levels_section(conditions)?,
        best_turn::section()?,
        records::section()?,
        method(conditions),
    ];
    let opening = summary(findings).into_iter().chain(headlines).collect();
    Ok(Document::new("Halma: published claims checked, and a strategy atlas", opening, sections))
}

fn summary(findings: &[Finding]) -> Vec<Block> {
    let with = |verdict| findings.iter().filter(move |finding| finding.verdict == verdict);
    let counts = Verdict::ALL.map(|verdict| (with(verdict).count(), verdict.word()));
    let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    let opening = Block::paragraph(format!(
        "A how-to-play page for Halma (“the page”) and the Chinese Checkers rules of Richard's PBeM server make \
         statements that a computer can test. This report checks {} of them: {}.",
        findings.len(),
        counts.format(", ")
    ));
    let errors = with(Verdict::Refuted).chain(with(Verdict::Corrected)).map(|finding| {
        let Finding { verdict, stated, found, .. } = finding;
        let words = format!("is {}. The claim: “{stated}” {found}", verdict.word());
        Block::Paragraph(Text::led_by(Span::Link(finding.id.into()), &words))
    });
    std::iter::once(opening).chain(errors).collect()
}

fn verdicts(findings: &[Finding]) -> Section {
    let mut table = Table::new(["Claim", "Verdict", "Stated", "Found"]);
    for Finding { id, verdict, stated, found, .. } in findings {
        let (link, badge) = (Span::Link(id.to_string()), Span::Badge(verdict.word()));
        table.push([Text::from(link), badge.into(), stated.as_str().into(), found.as_str().into()]);
    }
    let key = "Corrected means that the idea holds but a detail is wrong. Inconclusive means that the sample cannot \
               decide. The games were played by a reconstruction of the page's computer player, so the \
               measured verdicts are about that reconstruction.";
    Section::new("verdicts", "Verdicts", vec![Block::Table(table), Block::paragraph(key)])
}

fn evidence(finding: &Finding, conditions: &Conditions) -> Section {
    let labelled = |label: &str, words| Block::Paragraph(Text::led_by(Span::Strong(label.into()), words));
    let mut blocks = vec![
        Block::Paragraph(Text::led_by(Span::Badge(finding.verdict.word()), &format!("`{}`", finding.id))),
        labelled("Stated.", &finding.stated),
        labelled("Found.", &finding.found),
    ];
    blocks.extend(finding.rule.iter().map(|rule| labelled("Decision rule.", rule)));
    blocks.extend(finding.evidence.iter().cloned());
    blocks.push(conditions.rerun(finding.id));
    Section::new(finding.id, finding.title, blocks)
}

fn method(conditions: &Conditions) -> Section {
    let paragraphs = [
        format!(
            "The stated values and the thresholds come from `{}`. Each check computes its own values, and the \
             verdict comes from comparing the two.",
            conditions.claims_file.as_deref().unwrap_or("data/claims.toml")
        ),
        format!(
            "Games use seed {}. Each opens with {} random moves a side, which count toward its length, and stops \
             after {} moves a side. The players take each seat equally often. A ply is one move by one side.",
            conditions.seed,
            Settings::OPENING_MOVES,
            Settings::MOVE_CAP
        ),
        "Intervals are two-sided at 95%, and not adjusted for their number. Shares and scores have Wilson's \
         interval, and medians one between order statistics. For the ratings, shares and means of the atlas's \
         observed games, those that share an opening count together as one sample. The experiments state their own \
         corrections."
            .into(),
        format!(
            "Written by `halma-report` of Halma Lab {}. To get the commands shown here, run `cargo install --path .` \
             in a checkout.",
            env!("CARGO_PKG_VERSION")
        ),
    ];
    Section::new("method", "Method", paragraphs.map(Block::paragraph).into())
}
