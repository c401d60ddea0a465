//! The colours, font, size and words that a caller can give to every picture.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// How pictures look. The default is [`Style::light`].
///
/// ```
/// use halma_charts::{IntervalChart, Style};
///
/// let mut style = Style::dark();
/// style.size = Some((1200, Some(675)));
/// let svg = style.draw(|| IntervalChart::default().to_svg());
/// assert!(svg.contains(r#"width="1200" height="675""#));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The background.
    pub paper: Rgb,
    /// Headings, labels and arrows.
    pub ink: Rgb,
    /// Captions, notes and axes.
    pub muted: Rgb,
    /// The edges of cells.
    pub rule: Rgb,
    /// Grid lines.
    pub grid: Rgb,
    /// A board's ground, and every other row of a chart.
    pub board: Rgb,
    /// The seats, and the series of a chart, in order.
    pub series: [Rgb; 6],
    /// A highlighted cell.
    pub highlight: Rgb,
    /// Font families, the most wanted first.
    pub font: String,
    /// The width in pixels, and perhaps the height. The picture is scaled to fit, and centred on its background.
    pub size: Option<(u32, Option<u32>)>,
    /// Replaces every picture's caption. An empty one removes it.
    pub caption: Option<String>,
    /// New words for the labels of series, rows and legends.
    pub labels: Labels,
}

/// Pairs of a label and its replacement. Clones share the record of which labels were drawn.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    replacements: Vec<(String, String)>,
    drawn: Arc<Mutex<Vec<String>>>,
}

impl PartialEq for Labels {
    fn eq(&self, other: &Labels) -> bool {
        self.replacements == other.replacements
    }
}

impl Labels {
    /// These replacements.
    pub fn new(replacements: Vec<(String, String)>) -> Labels {
        Labels { replacements, drawn: Arc::default() }
    }

    /// Says which label was to be replaced and has not been drawn, if there is one.
    pub fn check(&self) -> Result<(), String> {
        let drawn = self.drawn.lock().expect("drawing does not panic");
        match self.replacements.iter().find(|(old, _)| !drawn.contains(old)) {
            Some((old, _)) => Err(format!("the picture has no label {old:?}; its labels are {drawn:?}")),
            None => Ok(()),
        }
    }
}

/// A label as the current style words it.
pub(crate) fn relabelled(label: &str) -> String {
    let label_in_one_line = label.replace('\n', " ");
    Style::current(|Style { labels, .. }| {
        let mut drawn = labels.drawn.lock().expect("drawing does not panic");
        if !labels.replacements.is_empty() && !drawn.contains(&label_in_one_line) {
            drawn.push(label_in_one_line.clone());
        }
        labels.replacements.iter().find(|(old, _)| *old == label_in_one_line).map_or(label, |(_, new)| new).to_owned()
    })
}

/// A copy of a chart with these of its labels as the current style words them.
pub(crate) fn with_labels<C: Clone>(chart: &C, labels: impl Fn(&mut C) -> Vec<&mut String>) -> C {
    let mut chart = chart.clone();
    labels(&mut chart).into_iter().for_each(|label| *label = relabelled(label));
    chart
}

thread_local! {
    /// Pictures are made far below their callers, by functions whose signatures are fixed.
    static CURRENT: RefCell<Style> = RefCell::default();
}

impl Default for Style {
    fn default() -> Style {
        Style::light()
    }
}

impl Style {
    /// Dark ink on off-white. Its hues are Okabe and Ito's colour-blind-safe set.
    pub fn light() -> Style {
        Style {
            paper: [253, 252, 249],
            ink: [31, 39, 51],
            muted: [88, 97, 110],
            rule: [196, 194, 187],
            grid: [231, 229, 223],
            board: [243, 240, 232],
            series: [[0, 114, 178], [213, 94, 0], [0, 158, 115], [230, 159, 0], [204, 121, 167], [86, 180, 233]],
            highlight: [240, 228, 66],
            font: "Helvetica,Arial".into(),
            size: None,
            caption: None,
            labels: Labels::default(),
        }
    }

    /// Pale ink on near-black.
    pub fn dark() -> Style {
        Style {
            paper: [21, 25, 31],
            ink: [227, 230, 234],
            muted: [158, 168, 181],
            rule: [78, 88, 103],
            grid: [47, 55, 66],
            board: [33, 39, 49],
            series: [[66, 150, 220], [232, 118, 48], [24, 168, 126], [226, 165, 32], [208, 128, 173], [140, 206, 240]],
            highlight: [150, 138, 30],
            ..Style::light()
        }
    }

    /// Gives this style to every picture that `draw` makes on this thread.
    pub fn draw<T>(&self, draw: impl FnOnce() -> T) -> T {
        struct Restore(Style);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(std::mem::take(&mut self.0));
            }
        }
        let _before = Restore(CURRENT.replace(self.clone()));
        draw()
    }

    pub(crate) fn current<T>(read: impl FnOnce(&Style) -> T) -> T {
        CURRENT.with_borrow(read)
    }
}
