//! A report as plain data: sections of paragraphs, tables, figures and commands.
//!
//! Questions build these, and know nothing of Markdown or HTML. No text here is markup: a renderer escapes all of it.

mod html;
mod markdown;
mod page;
pub mod phrase;
mod table;

use std::fmt;

use itertools::Itertools;
use page::Page;
pub use table::{Table, with_interval};

/// A whole report, or one of its pages.
#[derive(Clone, Debug)]
pub struct Document {
    /// Its heading.
    pub title: String,
    /// What stands before the first section.
    pub opening: Vec<Block>,
    /// Its chapters.
    pub sections: Vec<Section>,
    /// Further pages, each with the stem of its files. A link can lead to a section of any of them, or to a stem.
    pub pages: Vec<(String, Document)>,
    /// Whether it is read from top to bottom, and so has no contents and no links to the data of its figures.
    pub is_brief: bool,
}

/// A heading, its blocks, and then its subsections.
#[derive(Clone, Debug)]
pub struct Section {
    /// The anchor that links point to: lower-case letters, digits and hyphens.
    pub id: String,
    /// The heading.
    pub title: String,
    /// The content.
    pub blocks: Vec<Block>,
    /// The subsections.
    pub sections: Vec<Section>,
}

impl Section {
    /// A section without subsections.
    pub fn new(id: &str, title: &str, blocks: Vec<Block>) -> Section {
        Section { id: id.into(), title: title.into(), blocks, sections: Vec::new() }
    }

    /// The same with these subsections.
    pub fn with_sections(self, sections: Vec<Section>) -> Section {
        Section { sections, ..self }
    }
}

/// One piece of a section.
#[derive(Clone, Debug)]
pub enum Block {
    /// Running text.
    Paragraph(Text),
    /// A table.
    Table(Table),
    /// A picture.
    Figure(Figure),
    /// A position or a move list, in fixed-width type.
    Listing {
        /// What it shows.
        caption: Text,
        /// Its lines.
        lines: String,
    },
    /// A shell command that reruns what stands above it.
    Command(String),
    /// Blocks in a frame, which print on a page of their own.
    Card(Vec<Block>),
    /// Blocks that show only once the reader has clicked on these words.
    Hidden(String, Vec<Block>),
}

impl Block {
    /// A paragraph.
    pub fn paragraph(text: impl Into<Text>) -> Block {
        Block::Paragraph(text.into())
    }

    /// A listing.
    pub fn listing(caption: impl Into<Text>, lines: impl Into<String>) -> Block {
        Block::Listing { caption: caption.into(), lines: lines.into() }
    }

    /// A figure. See [`Figure`] for the arguments.
    pub fn figure(name: &str, alt: impl Into<String>, svg: String, data: Table) -> Block {
        Block::Figure(Figure::new(name, alt, svg, data))
    }
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Block {
        Block::Figure(figure)
    }
}

/// A picture, and the table from which it was drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// The stem of its SVG and CSV files, which no other picture of the document has: lower-case letters, digits and hyphens.
    pub name: String,
    /// What it shows, for those who cannot see it.
    pub alt: String,
    /// The picture.
    pub svg: String,
    /// The data behind it.
    pub data: Table,
    /// How to read it and how it was measured: whatever its caption has no room for.
    pub method: String,
}

impl Figure {
    /// A figure with no note on its method.
    pub fn new(name: &str, alt: impl Into<String>, svg: String, data: Table) -> Figure {
        Figure { name: name.into(), alt: alt.into(), svg, data, method: String::new() }
    }

    /// The path of one of its files, from the document's folder.
    fn file(&self, ending: &str) -> String {
        format!("figures/{}.{ending}", self.name)
    }

    /// The same with that note.
    pub fn with_method(self, method: impl Into<String>) -> Figure {
        Figure { method: method.into().trim().into(), ..self }
    }
}

/// A line of text. Made from a string, whatever stands between two backticks becomes [`Span::Code`].
///
/// It prints without any decoration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Span>);

/// A run of text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    /// Ordinary words.
    Plain(String),
    /// A name, cell or option, as it is typed.
    Code(String),
    /// Words that lead a paragraph.
    Strong(String),
    /// A word of judgement, such as a verdict. A renderer may colour it by its spelling.
    Badge(&'static str),
    /// A link to the section or page with this id. The id is also its text, unless a space and other words follow.
    Link(String),
}

impl Text {
    /// A paragraph's text after a few words in bold.
    pub fn led_by(lead: Span, rest: &str) -> Text {
        Text(std::iter::once(lead).chain(Text::from(format!(" {rest}")).0).collect())
    }

    /// The same with a space and a link at its end.
    pub fn with_link(mut self, id: &str, words: &str) -> Text {
        self.0.extend([Span::Plain(" ".into()), Span::link(id, words)]);
        self
    }
}

impl From<&str> for Text {
    fn from(mut rest: &str) -> Text {
        let mut spans = Vec::new();
        while let [before, code, after] = rest.splitn(3, '`').collect::<Vec<_>>()[..] {
            spans.extend([Span::Plain(before.into()), Span::Code(code.into())]);
            rest = after;
        }
        spans.push(Span::Plain(rest.into()));
        spans.retain(|span| !span.words().is_empty());
        Text(spans)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        text.as_str().into()
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Text {
        Text(vec![span])
    }
}

impl Span {
    /// A link to the section or page with this id, which shows these words.
    pub fn link(id: &str, words: &str) -> Span {
        Span::Link(format!("{id} {words}"))
    }

    fn words(&self) -> &str {
        match self {
            Span::Plain(words) | Span::Code(words) | Span::Strong(words) => words,
            Span::Link(link) => link.split_once(' ').map_or(link, |(_, words)| words),
            Span::Badge(word) => word,
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| formatter.write_str(span.words()))
    }
}

impl Document {
    /// A report of these parts.
    pub fn new(title: &str, opening: Vec<Block>, sections: Vec<Section>) -> Document {
        Document { title: title.into(), opening, sections, pages: Vec::new(), is_brief: false }
    }

    /// The name and text of each of its files: an SVG and a CSV for each figure in the folder `figures`, and each page
    /// as Markdown and as HTML. The first page is `README.md` and `index.html`.
    pub fn files(&self) -> Vec<(String, String)> {
        let of_figure =
            |figure: &Figure| [(figure.file("svg"), figure.svg.clone()), (figure.file("csv"), figure.data.to_csv())];
        let markdown = Page::all(self, ".md", "README.md").map(|page| (page.file(), markdown::render(&page)));
        let pages =
            markdown.chain(Page::all(self, ".html", "index.html").map(|page| (page.file(), html::render(&page))));
        self.figures().into_iter().unique_by(|figure| &figure.name).flat_map(of_figure).chain(pages).collect()
    }

    /// Every figure, in reading order.
    pub fn figures(&self) -> Vec<&Figure> {
        fn gather<'a>(blocks: &'a [Block], sections: &'a [Section], found: &mut Vec<&'a Figure>) {
            for block in blocks {
                match block {
                    Block::Figure(figure) => found.push(figure),
                    Block::Card(inner) | Block::Hidden(_, inner) => gather(inner, &[], found),
                    _ => {}
                }
            }
            sections.iter().for_each(|section| gather(&section.blocks, &section.sections, found));
        }
        let mut found = Vec::new();
        gather(&self.opening, &self.sections, &mut found);
        found.extend(self.pages.iter().flat_map(|(_, page)| page.figures()));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paired_backticks_make_code() {
        let spans = [Span::Code("a1".into()), Span::Plain(" and ` alone".into())];
        assert_eq!(Text::from("`a1` and ` alone").0, spans);
    }
}
