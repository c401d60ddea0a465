//! SVG charts and board diagrams for Halma Lab: plain data in, a string out.
//!
//! Each kind of picture is a struct with a `to_svg` method: start from its default, and set its fields. The same data
//! gives the same bytes. Every picture has its own background, a heading and a caption, which are also its title and
//! description for screen readers. Long text wraps, and the picture grows to hold it. A [`Style`] sets the colours,
//! the font and the size.
//!
//! ```
//! use halma_charts::{LengthChart, LengthSeries};
//!
//! let easy = LengthSeries { label: "easy".into(), counts: vec![(239, 3)], ..Default::default() };
//! let mut chart = LengthChart::default();
//! chart.heading = "Length".into();
//! chart.series = vec![easy];
//! assert!(chart.to_svg().contains("median 239"));
//! ```

mod board;
mod canvas;
mod chain;
mod diagram;
mod heat_map;
mod heat_scale;
mod interval;
mod length;
mod line;
mod panels;
mod plot;
mod replay;
mod review;
mod staircase;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod thumbnails;

pub use board::{BoardCell, BoardDiagram, BoardLabel, BoardShape, ComparedMove, Mark};
pub use chain::Role;
pub use diagram::Diagram;
pub use heat_map::{HeatCell, HeatMap};
pub use heat_scale::HeatScale;
pub use interval::{IntervalChart, IntervalRow};
pub use length::{Band, LengthChart, LengthSeries};
pub use line::{LineChart, LinePoint, LineSeries};
pub use panels::{IntervalPanels, Panel};
pub use replay::{Replay, ReplayMove};
pub use review::{ReviewChart, ReviewSeat};
pub use staircase::{Stair, Staircase};
pub use style::{Labels, Rgb, Style};
pub use thumbnails::{Thumbnail, ThumbnailCell, Thumbnails};
