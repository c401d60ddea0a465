//! Measuring, wrapping and escaping text.

use crate::theme::Colour;

/// A line may break after any of these.
pub(crate) const BREAKS: [char; 3] = [' ', '-', '_'];

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) bold: bool,
    pub(crate) colour: Colour,
}

impl Font {
    pub(crate) fn line_height(self) -> f64 {
        (self.size * 1.4).round()
    }

    /// A generous width. The reader's font is unknown, so this follows a wide one, DejaVu Sans.
    pub(crate) fn width(self, text: &str) -> f64 {
        let ems = |c| match c {
            ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '·' => 0.33,
            'f' | 'r' | 't' | '(' | ')' | '-' | '/' => 0.42,
            'm' | 'M' | 'W' | '%' | '@' | '—' | '\u{2100}'.. => 1.0,
            'w' | '&' | '<' | '>' | '=' | '+' | '#' | '±' => 0.84,
            _ if char::is_uppercase(c) => 0.78,
            _ => 0.64,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.bold { 1.13 } else { 1.0 }
    }

    pub(crate) fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref()).ceil()).fold(0.0, f64::max)
    }

    /// Breaks lines between words, and inside words that fit no line.
    pub(crate) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split_inclusive(BREAKS) {
                let whole = self.width(word.trim_end()) <= width;
                for piece in word.split_inclusive(|_| !whole) {
                    if !line.is_empty() && self.width(format!("{line}{piece}").trim_end()) > width {
                        lines.push(line.trim_end().to_owned());
                        line.clear();
                    }
                    line.push_str(piece);
                }
            }
            lines.push(line);
        }
        lines
    }

    pub(crate) fn wrapped_height(self, text: &str, width: f64) -> f64 {
        self.wrap(text, width).len() as f64 * self.line_height()
    }

    /// This font, made smaller if `text` would not fit in `width`.
    pub(crate) fn shrunk_to(self, text: &str, width: f64) -> Self {
        Self { size: (self.size * (width / self.width(text)).min(1.0) * 10.0).floor() / 10.0, ..self }
    }
}

/// Text as XML character data. Characters that XML forbids outright become spaces.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
