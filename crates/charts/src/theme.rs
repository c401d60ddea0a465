//! The one look of every picture. Hues are Okabe and Ito's colour-blind-safe set.

use plotters::style::RGBColor;

use crate::text::Font;

pub(crate) const WIDTH: f64 = 860.0;
pub(crate) const MARGIN: f64 = 28.0;

pub(crate) const PAPER: RGBColor = RGBColor(253, 252, 249);
pub(crate) const INK: RGBColor = RGBColor(31, 39, 51);
pub(crate) const MUTED: RGBColor = RGBColor(88, 97, 110);
pub(crate) const RULE: RGBColor = RGBColor(196, 194, 187);
pub(crate) const GRID: RGBColor = RGBColor(231, 229, 223);
pub(crate) const BOARD: RGBColor = RGBColor(243, 240, 232);

pub(crate) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(crate) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(crate) const GREEN: RGBColor = RGBColor(0, 158, 115);
pub(crate) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(crate) const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub(crate) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(crate) const YELLOW: RGBColor = RGBColor(240, 228, 66);

/// Each seat's letter and colour.
pub(crate) const SEATS: [(&str, RGBColor); 6] =
    [("o", BLUE), ("x", VERMILION), ("y", GREEN), ("t", ORANGE), ("u", PURPLE), ("b", SKY)];

pub(crate) fn seat_style(seat: usize) -> (&'static str, RGBColor) {
    SEATS.get(seat).copied().unwrap_or(("?", MUTED))
}

pub(crate) const HEADING: Font = Font { size: 19.0, bold: true, colour: INK };
pub(crate) const STRONG: Font = Font { size: 13.0, bold: true, colour: INK };
pub(crate) const LABEL: Font = Font { size: 13.0, bold: false, colour: INK };
pub(crate) const CAPTION: Font = Font { size: 12.5, bold: false, colour: MUTED };
pub(crate) const NOTE: Font = Font { size: 11.5, bold: false, colour: MUTED };

/// `colour` thinned with paper: none of it at strength 0, all of it at 1.
pub(crate) fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let mix = |paper: u8, full: u8| (f64::from(paper) * (1.0 - strength) + f64::from(full) * strength).round() as u8;
    RGBColor(mix(PAPER.0, colour.0), mix(PAPER.1, colour.1), mix(PAPER.2, colour.2))
}

/// The colour of a percentage: vermilion below 50, blue above, always light enough for ink.
pub(crate) fn diverging(percent: f64) -> RGBColor {
    let lean = ((percent - 50.0) / 50.0).clamp(-1.0, 1.0);
    tint(if lean < 0.0 { VERMILION } else { BLUE }, 0.66 * lean.abs())
}

/// Ink or paper, whichever reads better on `fill`.
pub(crate) fn ink_on(fill: RGBColor) -> RGBColor {
    let luma = 0.299 * f64::from(fill.0) + 0.587 * f64::from(fill.1) + 0.114 * f64::from(fill.2);
    if luma < 130.0 { PAPER } else { INK }
}
