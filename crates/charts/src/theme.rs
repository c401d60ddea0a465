//! The sizes and fonts of every picture, and its colours by their roles.

use plotters::style::RGBColor;

use crate::style::{Rgb, Style};
use crate::text::Font;

pub(crate) const WIDTH: f64 = 860.0;
pub(crate) const MARGIN: f64 = 28.0;

/// One of the current [`Style`]'s colours, thinned with its paper: none of it at strength 0, all of it at 1.
#[derive(Clone, Copy)]
pub(crate) struct Colour {
    role: fn(&Style) -> Rgb,
    strength: f64,
}

const fn role(role: fn(&Style) -> Rgb) -> Colour {
    Colour { role, strength: 1.0 }
}

impl Colour {
    pub(crate) fn rgb(self) -> RGBColor {
        let (paper, full) = Style::current(|style| (style.paper, (self.role)(style)));
        let mix = |at: usize| f64::from(paper[at]) * (1.0 - self.strength) + f64::from(full[at]) * self.strength;
        RGBColor(mix(0).round() as u8, mix(1).round() as u8, mix(2).round() as u8)
    }

    fn luma(self) -> f64 {
        let RGBColor(red, green, blue) = self.rgb();
        0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
    }
}

pub(crate) const PAPER: Colour = role(|style| style.paper);
pub(crate) const INK: Colour = role(|style| style.ink);
pub(crate) const MUTED: Colour = role(|style| style.muted);
pub(crate) const RULE: Colour = role(|style| style.rule);
pub(crate) const GRID: Colour = role(|style| style.grid);
pub(crate) const BOARD: Colour = role(|style| style.board);

// These are named after their hues in the built-in styles.
pub(crate) const BLUE: Colour = role(|style| style.series[0]);
pub(crate) const VERMILION: Colour = role(|style| style.series[1]);
pub(crate) const GREEN: Colour = role(|style| style.series[2]);
pub(crate) const ORANGE: Colour = role(|style| style.series[3]);
pub(crate) const PURPLE: Colour = role(|style| style.series[4]);
pub(crate) const SKY: Colour = role(|style| style.series[5]);
pub(crate) const YELLOW: Colour = role(|style| style.highlight);

/// Each seat's letter and colour.
pub(crate) const SEATS: [(&str, Colour); 6] =
    [("o", BLUE), ("x", VERMILION), ("y", GREEN), ("t", ORANGE), ("u", PURPLE), ("b", SKY)];

pub(crate) fn seat_style(seat: usize) -> (&'static str, Colour) {
    SEATS.get(seat).copied().unwrap_or(("?", MUTED))
}

/// The colour of a chart's series. After six they repeat.
pub(crate) fn series_colour(index: usize) -> Colour {
    SEATS[index % SEATS.len()].1
}

pub(crate) const HEADING: Font = Font { size: 19.0, bold: true, colour: INK };
pub(crate) const STRONG: Font = Font { size: 13.0, bold: true, colour: INK };
pub(crate) const LABEL: Font = Font { size: 13.0, bold: false, colour: INK };
pub(crate) const CAPTION: Font = Font { size: 12.5, bold: false, colour: MUTED };
pub(crate) const NOTE: Font = Font { size: 11.5, bold: false, colour: MUTED };

pub(crate) fn tint(colour: Colour, strength: f64) -> Colour {
    Colour { strength: colour.strength * strength, ..colour }
}

/// The colour of a percentage: vermilion below 50, blue above, always light enough for ink.
pub(crate) fn diverging(percent: f64) -> Colour {
    let lean = ((percent - 50.0) / 50.0).clamp(-1.0, 1.0);
    tint(if lean < 0.0 { VERMILION } else { BLUE }, 0.66 * lean.abs())
}

/// Ink or paper, whichever reads better on `fill`.
pub(crate) fn ink_on(fill: Colour) -> Colour {
    if (fill.luma() < 130.0) == (INK.luma() < PAPER.luma()) { PAPER } else { INK }
}
