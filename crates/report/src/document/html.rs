//! A document as one HTML page, which needs no network and no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Document, Section, Span, Table, Text};

pub(super) fn render(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (document.title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                main {
                    h1 id="top" { (document.title) }
                    @for opening in &document.opening { (block(opening)) }
                    @for chapter in &document.sections { (section(chapter, true)) }
                }
                nav aria-label="Contents" {
                    a.top href="#top" { "Contents" }
                    (contents(&document.sections))
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn contents(sections: &[Section]) -> Markup {
    html! {
        ul {
            @for section in sections {
                li {
                    a href={ "#" (section.id) } { (section.title) }
                    @if !section.sections.is_empty() { (contents(&section.sections)) }
                }
            }
        }
    }
}

fn section(Section { id, title, blocks, sections, .. }: &Section, is_chapter: bool) -> Markup {
    html! {
        section id=(id) {
            @if is_chapter { h2 { (title) } } @else { h3 { (title) } }
            @for content in blocks { (block(content)) }
            @for subsection in sections { (section(subsection, false)) }
        }
    }
}

fn block(block: &Block) -> Markup {
    html! {
        // One block a line keeps the differences between two reports readable.
        "\n"
        @match block {
            Block::Paragraph(words) => p { (text(words)) },
            Block::Table(rows) => div.scroll { (table(rows)) },
            Block::Figure(figure) => figure {
                a href={ (figure.name) ".svg" } { img src={ (figure.name) ".svg" } alt=(figure.alt); }
                figcaption { "Data: " a href={ (figure.name) ".csv" } { (figure.name) ".csv" } }
            },
            Block::Listing { caption, lines } => { p { (text(caption)) } pre { code { (lines) } } },
            Block::Command(line) => pre.command { code { (line) } },
        }
    }
}

fn table(table: &Table) -> Markup {
    let numeric: Vec<bool> = (0..table.header.len()).map(|column| table.is_numeric(column)).collect();
    html! {
        table {
            thead { tr { @for (name, &right) in table.header.iter().zip(&numeric) { th.number[right] { (name) } } } }
            tbody {
                @for row in &table.rows {
                    tr { @for (cell, &right) in row.iter().zip(&numeric) { td.number[right] { (text(cell)) } } }
                }
            }
        }
    }
}

fn text(text: &Text) -> Markup {
    html! {
        @for span in &text.0 {
            @match span {
                Span::Plain(words) => (words),
                Span::Code(words) => code { (words) },
                Span::Strong(words) => strong { (words) },
                Span::Badge(word) => span class={ "badge " (word) } { (word) },
                Span::Link(id) => a.id href={ "#" (id) } { (id) },
            }
        }
    }
}
