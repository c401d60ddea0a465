//! A small SVG writer, and the frame that every picture shares.

use plotters::style::RGBColor;

use crate::style::Style;
use crate::text::{Font, escape};
use crate::theme::{CAPTION, Colour, GRID, HEADING, MARGIN, PAPER};

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// The body of a picture, in pixels from the left edge and from just below the heading.
#[derive(Default)]
pub(crate) struct Canvas(String);

pub(crate) fn hex(colour: Colour) -> String {
    let RGBColor(r, g, b) = colour.rgb();
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Rounds to a tenth of a pixel, which keeps files small.
pub(crate) fn px(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

pub(crate) fn fill(colour: Colour) -> String {
    format!(r#"fill="{}""#, hex(colour))
}

/// Paint attributes for a shape with an edge, hollow if `inside` is `None`.
pub(crate) fn outline(inside: Option<Colour>, edge: Colour, width: f64) -> String {
    let inside = inside.map_or_else(|| "none".to_owned(), hex);
    format!(r#"fill="{inside}" stroke="{}" stroke-width="{width}""#, hex(edge))
}

pub(crate) fn dashed(colour: Colour, width: f64) -> String {
    outline(None, colour, width) + r#" stroke-dasharray="4 3""#
}

impl Canvas {
    pub(crate) fn markup(&mut self, markup: &str) {
        self.0.push_str(markup);
        self.0.push('\n');
    }

    pub(crate) fn rect(&mut self, (x, y): Point, (width, height): Point, paint: &str) {
        let [x, y, width, height] = [x, y, width, height].map(px);
        self.markup(&format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#));
    }

    pub(crate) fn circle(&mut self, (x, y): Point, radius: f64, paint: &str) {
        let [x, y, radius] = [x, y, radius].map(px);
        self.markup(&format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
    }

    pub(crate) fn polyline(&mut self, points: &[Point], paint: &str) {
        let points: Vec<_> = points.iter().map(|&(x, y)| format!("{},{}", px(x), px(y))).collect();
        self.markup(&format!(r#"<polyline points="{}" {paint}/>"#, points.join(" ")));
    }

    /// One line of text, centred vertically on `y`.
    pub(crate) fn text(&mut self, (x, y): Point, anchor: Anchor, font: Font, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let (x, y, size) = (px(x), px(y + 0.35 * font.size), font.size);
        let (paint, text) = (fill(font.colour), escape(text));
        self.markup(&format!(r#"<text x="{x}" y="{y}" font-size="{size}" {paint}{weight}{anchor}>{text}</text>"#));
    }

    /// Wrapped text that starts at `top`. Returns where it ends.
    pub(crate) fn paragraph(&mut self, (x, mut top): Point, anchor: Anchor, font: Font, text: &str, width: f64) -> f64 {
        for line in font.wrap(text, width) {
            self.text((x, top + font.line_height() / 2.0), anchor, font, &line);
            top += font.line_height();
        }
        top
    }

    /// Wrapped text, centred vertically on `y`.
    pub(crate) fn label(&mut self, (x, y): Point, anchor: Anchor, font: Font, text: &str, width: f64) {
        self.paragraph((x, y - font.wrapped_height(text, width) / 2.0), anchor, font, text, width);
    }

    /// Wrapped text that reads upward.
    pub(crate) fn upright(&mut self, (x, y): Point, anchor: Anchor, font: Font, text: &str, length: f64) {
        self.markup(&format!(r#"<g transform="translate({} {}) rotate(-90)">"#, px(x), px(y)));
        self.label((0.0, 0.0), anchor, font, text, length);
        self.markup("</g>");
    }

    /// The finished document: background, heading, this body of the given size, and caption.
    pub(crate) fn frame(self, heading: &str, caption: &str, (width, body_height): Point) -> String {
        let caption = &Style::current(|style| style.caption.clone()).unwrap_or_else(|| caption.into());
        let width = width.ceil();
        let room = width - 2.0 * MARGIN;
        let mut page = Self::default();
        let top = page.paragraph((MARGIN, 22.0), Anchor::Start, HEADING, heading, room) + 14.0;
        page.markup(&format!("<g transform=\"translate(0 {top})\">\n{}</g>", self.0));
        let mut bottom = (top + body_height).ceil();
        if !caption.is_empty() {
            let rule = [(MARGIN, bottom + 14.5), (width - MARGIN, bottom + 14.5)];
            page.polyline(&rule, &outline(None, GRID, 1.0));
            bottom = page.paragraph((MARGIN, bottom + 24.0), Anchor::Start, CAPTION, caption, room);
        }
        let height = bottom + 20.0;
        let (font, size) = Style::current(|style| (escape(&style.font).replace('"', "'"), style.size));
        let (outer_width, outer_height) = size.map_or((width, height), |(across, down)| {
            (across.into(), down.map_or((height * f64::from(across) / width).round(), f64::from))
        });
        // The part of the page that is shown: all of the picture, and whatever else the size has room for.
        let shrinkage = (width / outer_width).max(height / outer_height);
        let (across, down) = (px(outer_width * shrinkage), px(outer_height * shrinkage));
        let (left, top) = (px((width - across) / 2.0) + 0.0, px((height - down) / 2.0) + 0.0);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{outer_width}" height="{outer_height}" viewBox="{left} {top} {across} {down}" role="img" font-family="{font},sans-serif">
<title>{}</title>
<desc>{}</desc>
<rect x="{}" y="{}" width="{}" height="{}" rx="10" {}/>
{}</svg>
"#,
            escape(heading),
            escape(caption),
            px(left + 0.5),
            px(top + 0.5),
            px(across - 1.0),
            px(down - 1.0),
            outline(Some(PAPER), GRID, 1.0),
            page.0,
        )
    }

    /// A framed picture that says that there is nothing to draw.
    pub(crate) fn no_data(heading: &str, caption: &str) -> String {
        let mut canvas = Self::default();
        canvas.text((280.0, 30.0), Anchor::Middle, CAPTION, "No data");
        canvas.frame(heading, caption, (560.0, 60.0))
    }
}
