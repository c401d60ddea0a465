//! Who beats whom.

use halma_arena::CrossTable;
use halma_experiments::ExperimentError;

use super::chapter::{Entry, Topic};
use super::matches::{BOARDS, Match, Matches};
use halma_analysis::standings;
use halma_document::Block;

pub(super) const ENTRY: Entry =
    Entry { id: "atlas-who-beats-whom", title: "Who beats whom?", is_experiment: false, answer };

fn answer(matches: &Matches, topic: &mut Topic) -> Result<(), ExperimentError> {
    for board in BOARDS {
        let table =
            matches.tally(&Match::field(board), CrossTable::default(), |table, game| table.add(&game.result))?;
        topic.show(Block::paragraph(format!("On `{board}`:")));
        topic.show(standings::figure(&format!("atlas-cross-table-{board}"), "", &table));
    }
    Ok(())
}
