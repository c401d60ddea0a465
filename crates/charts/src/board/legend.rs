//! The legend under a diagram.

use super::{BoardCell, BoardDiagram, Mark};
use crate::canvas::{Anchor, Canvas};
use crate::chain::{draw_compared, draw_number};
use crate::style::relabelled;
use crate::theme::{MARGIN, NOTE, SEATS};

const LEGEND_UNIT: f64 = 24.0;

impl BoardDiagram {
    /// A sample cell and its meaning, for each thing that the diagram uses.
    fn legend_entries(&self) -> Vec<(BoardCell, String)> {
        let mut entries = Vec::new();
        for (seat, (letter, _)) in SEATS.iter().enumerate() {
            if self.cells.iter().any(|cell| cell.camp == Some(seat) && cell.shade.is_none()) {
                let sample = BoardCell { camp: Some(seat), ..BoardCell::default() };
                entries.push((sample, format!("{} of {letter}", if self.camps_are_goals { "goal" } else { "camp" })));
            }
        }
        let marks =
            [(Mark::Highlight, "highlighted"), (Mark::Step, "reached by a step"), (Mark::Jump, "reached by jumping")];
        for (mark, meaning) in marks {
            if self.cells.iter().any(|cell| cell.mark == Some(mark)) {
                entries.push((BoardCell { mark: Some(mark), ..BoardCell::default() }, meaning.into()));
            }
        }
        entries
    }

    /// Flows the legend into lines below `top`. Returns where it ends.
    pub(super) fn draw_legend(&self, canvas: &mut Canvas, top: f64, width: f64, jumped: bool) -> f64 {
        let (mut x, mut bottom) = (width, top);
        let mut entry = |canvas: &mut Canvas, meaning: &str| {
            let meaning = &relabelled(meaning);
            let length = LEGEND_UNIT + 6.0 + NOTE.width(meaning);
            if x + length > width - MARGIN {
                (x, bottom) = (MARGIN, bottom + LEGEND_UNIT + 6.0);
            }
            let symbol = (x + LEGEND_UNIT / 2.0, bottom - LEGEND_UNIT / 2.0);
            canvas.text((x + LEGEND_UNIT + 6.0, symbol.1), Anchor::Start, NOTE, meaning);
            x += length + 14.0;
            symbol
        };
        for (sample, meaning) in self.legend_entries() {
            let at = entry(canvas, &meaning);
            sample.draw_ground(canvas, self.shape, at, LEGEND_UNIT);
            sample.draw_contents(canvas, self.shape, at, LEGEND_UNIT);
        }
        for route in &self.compared {
            let (x, y) = entry(canvas, &route.label);
            draw_compared(canvas, route.role, &[(x - 17.0, y), (x + 17.0, y)], LEGEND_UNIT);
        }
        if jumped {
            let at = entry(canvas, "order of jumps");
            draw_number(canvas, at, 1);
        }
        bottom
    }
}
