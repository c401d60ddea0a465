//! From values to colours, and the bar that explains them.

use crate::canvas::{Anchor, Canvas, Point, fill, outline};
use crate::theme::{Colour, GREEN, LABEL, NOTE, RULE, diverging, tint};

const LEGEND_WIDTH: f64 = 252.0;

/// The colours of a heat map. A value beyond an end has that end's colour.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum HeatScale {
    /// Percentages, diverging from 50.
    #[default]
    Percent,
    /// One hue below zero and another above.
    Diverging {
        /// The distance from zero to either end.
        reach: f64,
    },
    /// One hue that deepens as values rise.
    Sequential {
        /// The palest value.
        low: f64,
        /// The deepest value.
        high: f64,
    },
}

impl HeatScale {
    fn ends(self) -> (f64, f64) {
        match self {
            HeatScale::Percent => (0.0, 100.0),
            HeatScale::Diverging { reach } => (-reach, reach),
            HeatScale::Sequential { low, high } => (low, high),
        }
    }

    pub(crate) fn colour(self, value: f64) -> Colour {
        let (low, high) = self.ends();
        let percent = if high > low { (value - low) * (100.0 / (high - low)) } else { 50.0 };
        match self {
            HeatScale::Sequential { .. } => tint(GREEN, 0.007 * percent.clamp(0.0, 100.0)),
            _ => diverging(percent),
        }
    }

    pub(crate) fn text(self, value: f64) -> String {
        match self {
            // 0% and 100% are kept for never and always.
            HeatScale::Percent if value > 0.0 && value < 1.0 => "<1%".to_owned(),
            HeatScale::Percent if value > 99.0 && value < 100.0 => ">99%".to_owned(),
            HeatScale::Percent => format!("{value:.0}%"),
            // Adding zero turns -0 into 0.
            _ => format!("{}", value.round() + 0.0),
        }
    }

    /// A titled colour bar below `top`. Returns where it ends.
    pub(crate) fn draw_legend(self, canvas: &mut Canvas, title: &str, (centre, top): Point, room: f64) -> f64 {
        let top = canvas.paragraph((centre, top), Anchor::Middle, LABEL, title, room) + 5.0;
        let (left, step) = (centre - LEGEND_WIDTH / 2.0, LEGEND_WIDTH / 21.0);
        let (low, high) = self.ends();
        for percent in (0..=100).step_by(5) {
            let value = low + (high - low) * f64::from(percent) / 100.0;
            let x = left + f64::from(percent / 5) * step;
            canvas.rect((x, top), (step + 0.5, 12.0), &fill(self.colour(value)));
            if percent % 25 == 0 {
                canvas.text((x + step / 2.0, top + 24.0), Anchor::Middle, NOTE, &self.tick(value));
            }
        }
        canvas.rect((left, top), (LEGEND_WIDTH + 0.5, 12.0), &outline(None, RULE, 0.5));
        top + 32.0
    }

    /// A narrow scale needs decimals to tell its ticks apart.
    fn tick(self, value: f64) -> String {
        let (low, high) = self.ends();
        let factor = if high - low >= 20.0 {
            return self.text(value);
        } else if high - low >= 2.0 {
            10.0
        } else {
            100.0
        };
        format!("{}", (value * factor).round() / factor + 0.0)
    }
}
