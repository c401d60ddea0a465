//! The pages of the report: a front page that leads to the guides, the claims, the atlas and the records.

use halma_arena::Settings;
use halma_experiments::ExperimentError;
use itertools::Itertools;

use crate::claims::Finding;
use crate::guide::GUIDES;
use crate::{atlas, best_turn, claims, records};
use halma_claims::conditions::Conditions;
use halma_document::{Block, Document, Section, Span, Text};

/// Plays the rest of the report's games, and puts it together round the findings on the claims.
///
/// The atlas plays `scale` times as many games as usual.
pub fn report(findings: &[Finding], conditions: &Conditions, scale: f64) -> Result<Document, ExperimentError> {
    let Document { mut pages, opening: how_to_win, .. } = guide_pages(conditions)?;
    let atlas = atlas::page(atlas::topics(conditions, scale, true)?);
    let questions = atlas.sections.len();
    let lead = |id, words, rest: &str| Block::Paragraph(Text::led_by(Span::link(id, words), rest));
    let further = vec![
        lead(
            "atlas",
            "The strategy atlas",
            &format!("answers {questions} questions with charts, and holds the evidence for the guides."),
        ),
        lead(
            "records",
            "The records",
            &format!("are the shortest transfers and games, and the best possible turn. {}", records::tally()),
        ),
    ];
    pages.extend([
        ("claims".to_owned(), claims::page(findings, conditions)?),
        ("atlas".to_owned(), atlas),
        ("records".to_owned(), Document::new("Records", Vec::new(), vec![records::section()?, best_turn::section()?])),
    ]);
    let sections = vec![
        Section::new("guides", "How to win", how_to_win),
        claims::summary(findings),
        Section::new("further", "The atlas and the records", further),
        method(conditions, &freshness(conditions)?),
    ];
    let opening = Block::paragraph(
        "How should these games be played, and is what is written about them true? Every figure here was computed, and comes with the command that computes it again.",
    );
    Ok(Document {
        pages,
        is_brief: true,
        ..Document::new("Halma and Chinese Checkers, measured", vec![opening], sections)
    })
}

/// The guides alone, with the experiments that they rest on. It takes seconds, since their answers are stored.
pub fn guides(conditions: &Conditions) -> Result<Document, ExperimentError> {
    let mut guides = guide_pages(conditions)?;
    guides.pages.push(("atlas".to_owned(), atlas::page(atlas::topics(conditions, 1.0, false)?)));
    Ok(guides)
}

/// A page for each guide, and an opening that leads to them.
fn guide_pages(conditions: &Conditions) -> Result<Document, ExperimentError> {
    let mut all = Document::new("How to win", Vec::new(), Vec::new());
    for guide in &GUIDES {
        all.pages.push((guide.stem.to_owned(), guide.page(conditions)?));
        let link = Span::link(guide.stem, &format!("How to win at {}", guide.name));
        all.opening.push(Block::Paragraph(Text::led_by(link, "is a card of habits, with a picture of each.")));
        all.opening.push(guide.staircase(conditions)?.into());
    }
    Ok(Document { is_brief: true, ..all })
}

/// Whether the stored answers are still those of today's players.
fn freshness(conditions: &Conditions) -> Result<String, ExperimentError> {
    let library = conditions.library();
    let games: u64 = library.iter().flat_map(|(_, answer)| &answer.effects).map(|effect| effect.games).sum();
    let basis = format!("The guides and the atlas's experiments rest on {games} games");
    if conditions.answers.is_some() {
        return Ok(format!("{basis}, which were played for this report."));
    }
    let audit = library.audit(conditions)?;
    let state = match &audit.outdated[..] {
        [] => "and all went as they did then, so the answers are up to date".into(),
        names => format!("and these answers are out of date: `{}`", names.iter().format("`, `")),
    };
    Ok(format!(
        "{basis}, whose results are stored in `data/answers`. A sample of {} was played again for this report, {state}. \
         `halma-report --fresh` plays them all again.",
        audit.replayed
    ))
}

fn method(conditions: &Conditions, freshness: &str) -> Section {
    let paragraphs = [
        freshness.into(),
        format!(
            "The stated values and the thresholds come from `{}`. Each check computes its own values, and the \
             verdict comes from comparing the two.",
            conditions.claims_file.as_deref().unwrap_or("data/claims.toml")
        ),
        format!(
            "Games use seed {}. A match between different players opens with {} random moves a side. Experiments, and a \
             player's games against itself, begin at the real start, and differ through the players' own chance. Every \
             game counts, and a blocked one for the seat whose goal was full first. Games stop after {} moves a side. The players take each seat equally often. A ply is one move by one side.",
            conditions.seed,
            Settings::OPENING_MOVES,
            Settings::MOVE_CAP
        ),
        "Intervals are two-sided at 95%, and not adjusted for their number. Shares and scores have Wilson's \
         interval, and medians one between order statistics. Games that share an opening or a seed count together \
         as one sample. An experiment plays until its interval is as narrow as its question asks."
            .into(),
        format!(
            "Written by `halma-report` of Halma Lab {}. To get the commands shown here, run `cargo install --path .` \
             in a checkout.",
            env!("CARGO_PKG_VERSION")
        ),
    ];
    Section::new("method", "Method", paragraphs.map(Block::paragraph).into())
}
