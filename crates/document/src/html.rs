//! A document as one HTML page, which needs no network and no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{Block, Page, Section, Span, Table, Text};

pub(crate) fn render(page: &Page) -> String {
    let document = page.content;
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (document.title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body.brief[document.is_brief] {
                main {
                    @if let Some((address, title)) = page.way_back() { a.back href=(address) { "← " (title) } }
                    h1 id="top" { (document.title) }
                    @for opening in &document.opening { (block(page, opening)) }
                    @for chapter in &document.sections { (section(page, chapter, true)) }
                }
                @if !document.is_brief {
                    nav aria-label="Contents" {
                        a.top href="#top" { "Contents" }
                        (contents(&document.sections))
                    }
                }
            }
        }
    };
    markup.into_string() + "\n"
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

fn section(page: &Page, Section { id, title, blocks, sections, .. }: &Section, is_chapter: bool) -> Markup {
    html! {
        section id=(id) {
            @if is_chapter { h2 { (title) } } @else { h3 { (title) } }
            @for content in blocks { (block(page, content)) }
            @for subsection in sections { (section(page, subsection, false)) }
        }
    }
}

fn block(page: &Page, block: &Block) -> Markup {
    html! {
        // One block a line keeps the differences between two reports readable.
        "\n"
        @match block {
            Block::Paragraph(words) => p { (text(page, words)) },
            Block::Table(rows) => div.scroll { (table(page, rows)) },
            Block::Figure(figure) => figure {
                a href=(figure.file("svg")) { img src=(figure.file("svg")) alt=(figure.alt); }
                @if !page.content.is_brief {
                    figcaption {
                        (text(page, &figure.method.as_str().into()))
                        " Data: " a href=(figure.file("csv")) { (figure.name) ".csv" }
                    }
                }
            },
            Block::Listing { caption, lines } => { p { (text(page, caption)) } pre { code { (lines) } } },
            Block::Card(blocks) => div.card { @for inner in blocks { (self::block(page, inner)) } },
            Block::Hidden(words, blocks) => details { summary { (words) } @for inner in blocks { (self::block(page, inner)) } },
            Block::Command(line) => pre.command { code { (line) } },
        }
    }
}

fn table(page: &Page, table: &Table) -> Markup {
    let numeric: Vec<bool> = (0..table.header.len()).map(|column| table.is_numeric(column)).collect();
    html! {
        table {
            thead { tr { @for (name, &right) in table.header.iter().zip(&numeric) { th.number[right] { (name) } } } }
            tbody {
                @for row in &table.rows {
                    tr { @for (cell, &right) in row.iter().zip(&numeric) { td.number[right] { (text(page, cell)) } } }
                }
            }
        }
    }
}

fn text(page: &Page, text: &Text) -> Markup {
    html! {
        @for span in &text.0 {
            @match span {
                Span::Plain(words) => (words),
                Span::Code(words) => code { (words) },
                Span::Strong(words) => strong { (words) },
                Span::Badge(word) => span class={ "badge " (word) } { (word) },
                Span::Link(link) => a.id[link == span.words()] href=(page.address(link)) { (span.words()) },
            }
        }
    }
}
