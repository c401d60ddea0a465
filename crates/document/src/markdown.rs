//! A document as GitHub-flavoured Markdown.

use itertools::Itertools;

use crate::{Block, Page, Section, Span, Table, Text};

pub(crate) fn render(page: &Page) -> String {
    let document = page.content;
    let mut parts = vec![format!("# {}", escape(&document.title))];
    parts.extend(document.opening.iter().map(|content| block(page, content)));
    let link = |section: &Section| format!("[{}](#{})", escape(&section.title), section.id);
    let contents = document.sections.iter().map(|chapter| match &chapter.sections[..] {
        [] => format!("- {}", link(chapter)),
        sections => format!("- {}: {}", link(chapter), sections.iter().map(link).format(" · ")),
    });
    parts.extend((!document.is_brief).then(|| format!("**Contents**\n\n{}", contents.format("\n"))));
    for chapter in &document.sections {
        section(page, chapter, 2, &mut parts);
    }
    parts.extend(page.way_back().map(|(address, title)| format!("[← {}]({address})", escape(title))));
    parts.join("\n\n") + "\n"
}

fn section(page: &Page, Section { id, title, blocks, sections, .. }: &Section, depth: usize, parts: &mut Vec<String>) {
    parts.push(format!("<a id=\"{id}\"></a>\n\n{} {}", "#".repeat(depth), escape(title)));
    parts.extend(blocks.iter().map(|content| block(page, content)));
    for subsection in sections {
        section(page, subsection, depth + 1, parts);
    }
}

fn block(page: &Page, block: &Block) -> String {
    match block {
        Block::Paragraph(words) => text(page, words),
        Block::Table(rows) => table(page, rows),
        Block::Figure(figure) => {
            let picture = format!("![{}]({})", escape(&figure.alt), figure.file("svg"));
            let method = text(page, &figure.method.as_str().into());
            let note = format!("{method} Data: [{}.csv]({})", figure.name, figure.file("csv"));
            if page.content.is_brief { picture } else { format!("{picture}\n\n{}", note.trim_start()) }
        }
        Block::Listing { caption, lines } => format!("{}\n\n{}", text(page, caption), fenced("text", lines)),
        Block::Card(blocks) => blocks.iter().map(|inner| self::block(page, inner)).join("\n\n"),
        Block::Hidden(words, blocks) => {
            let summary = maud::html! { summary { (words) } }.into_string();
            format!(
                "<details>{summary}\n\n{}\n\n</details>",
                blocks.iter().map(|inner| self::block(page, inner)).format("\n\n")
            )
        }
        Block::Command(line) => fenced("sh", line),
    }
}

fn table(page: &Page, table: &Table) -> String {
    // A bar ends a cell even inside code, so bars are escaped here and nowhere else.
    let line = |cells: Vec<String>| format!("| {} |", cells.iter().map(|cell| cell.replace('|', "\\|")).format(" | "));
    let rule = (0..table.header.len()).map(|column| if table.is_numeric(column) { "--:" } else { "---" });
    let head = [table.header.iter().map(|name| escape(name)).collect(), rule.map(String::from).collect()];
    let body = table.rows.iter().map(|row| row.iter().map(|cell| text(page, cell)).collect());
    head.into_iter().chain(body).map(line).join("\n")
}

fn text(page: &Page, text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) => escape(words),
        Span::Code(code) => {
            let ticks = backticks_around(code, 1);
            let pad = if code.contains('`') { " " } else { "" };
            format!("{ticks}{pad}{}{pad}{ticks}", code.replace(['\r', '\n'], " "))
        }
        Span::Strong(words) => format!("**{}**", escape(words)),
        Span::Badge(word) => format!("**{word}**"),
        Span::Link(link) => format!("[{}]({})", escape(span.words()), page.address(link)),
    };
    text.0.iter().map(span).collect()
}

fn fenced(language: &str, lines: &str) -> String {
    let fence = backticks_around(lines, 3);
    format!("{fence}{language}\n{}\n{fence}", lines.trim_end())
}

/// A run of backticks longer than any in the text.
fn backticks_around(text: &str, at_least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

fn escape(words: &str) -> String {
    let mut escaped = String::new();
    for letter in words.chars() {
        if "\\`*_[]<>&#~$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}
