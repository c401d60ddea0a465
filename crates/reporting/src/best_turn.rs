//! The section on the best possible turn and the quickest ladder.

use halma_analysis::best_turn;
use halma_experiments::ExperimentError;
use halma_solve::Control;
use halma_solve::reach::best::{Best, Curve, Effort, Measure, StoredCurves};
use halma_solve::reach::ladder::Ladder;

use halma_claims::conditions::{built_in, unsuitable};
use halma_document::{Block, Section, Table};

/// Enough for the distances. The slow results on jumps are stored, and only confirmed here.
const EFFORT: Effort = Effort::new(usize::MAX, 20_000, 1);
/// The most pieces in a diagram whose chain is easy to follow.
const READABLE: usize = 8;

pub(crate) fn section() -> Result<Section, ExperimentError> {
    let (stored, control) = (StoredCurves::built_in(), Control::new(usize::MAX));
    let mut results = Vec::new();
    for (name, flags) in [("halma", ""), ("halma", "--long"), ("star2", ""), ("star2", "--long")] {
        results.push(Best::search(&built_in(name, flags), EFFORT, &stored, &control).map_err(unsuitable)?);
    }
    let mut blocks = vec![
        Block::paragraph(
            "With some other pieces placed freely, how far can one turn go, and how many jumps can it have? A chain \
             never lands twice on a cell, but it may cross a piece several times. A point is proved when a complete \
             search or a counting bound meets it. Each curve ends where the board allows no more.",
        ),
        Block::Table(summary(&results)),
    ];
    for measure in [Measure::Distance, Measure::Jumps] {
        blocks.push(Block::Figure(best_turn::chart(&format!("best-{}", measure.word()), measure, &results)));
    }
    for best in &results {
        let stem = format!("best-{}-{}", best.game.name(), if best.game.rules().long { "long" } else { "short" });
        let small = best.jumps.steps().take(READABLE).filter(|point| point.is_proved()).last();
        // A chain with a piece for each jump is just a ladder.
        let shown = small.filter(|point| point.value > point.pieces).into_iter().chain(best.jumps.steps().last());
        blocks.extend(shown.map(|point| {
            Block::Figure(best_turn::diagram(&format!("{stem}-{}", point.pieces), &best.game, Measure::Jumps, point))
        }));
        blocks.extend(best.stored_command.clone().map(Block::Command));
    }
    let ladder = ladder(&Ladder::search(&results[0].game, u64::MAX, &control).map_err(unsuitable)?);
    Ok(Section::new("best-turn", "The best possible turn", blocks).with_sections(vec![ladder]))
}

fn summary(results: &[Best]) -> Table {
    let mut table =
        Table::new(["Board", "Measure", "Greatest", "Pieces that reach it", "Fewest possible", "Points proved"]);
    for best in results {
        for Curve { measure, points, .. } in best.curves() {
            let Some(top) = points.last() else { continue };
            let fewest = points.iter().find(|point| point.bound >= top.value).unwrap_or(top).pieces;
            table.push([
                best_turn::setting(&best.game),
                measure.word().into(),
                top.value.to_string(),
                top.pieces.to_string(),
                if fewest == top.pieces { fewest.to_string() } else { format!("{fewest} to {}", top.pieces) },
                format!("{} of {}", points.iter().filter(|point| point.is_proved()).count(), points.len()),
            ]);
        }
    }
    table
}

fn ladder(ladder: &Ladder) -> Section {
    let mut blocks = vec![Block::paragraph(best_turn::ladder_summary(ladder))];
    blocks.extend(ladder.line.iter().map(|line| Block::listing("The moves:", line.moves.join("\n"))));
    blocks.extend(best_turn::ladder_diagram("quickest-ladder", ladder).map(Block::Figure));
    blocks.push(Block::Command("halma-reach ladder | halma-verify replay --solo -".into()));
    Section::new("quickest-ladder", "The quickest ladder", blocks)
}
