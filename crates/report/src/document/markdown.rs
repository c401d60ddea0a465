//! A document as GitHub-flavoured Markdown.

use itertools::Itertools;

use super::{Block, Document, Section, Span, Table, Text};

pub(super) fn render(document: &Document) -> String {
    let mut parts = vec![format!("# {}", escape(&document.title))];
    parts.extend(document.opening.iter().map(block));
    let link = |section: &Section| format!("[{}](#{})", escape(&section.title), section.id);
    let contents = document.sections.iter().map(|chapter| match &chapter.sections[..] {
        [] => format!("- {}", link(chapter)),
        sections => format!("- {}: {}", link(chapter), sections.iter().map(link).format(" · ")),
    });
    parts.push(format!("**Contents**\n\n{}", contents.format("\n")));
    for chapter in &document.sections {
        section(chapter, 2, &mut parts);
    }
    parts.join("\n\n") + "\n"
}

fn section(Section { id, title, blocks, sections, .. }: &Section, depth: usize, parts: &mut Vec<String>) {
    parts.push(format!("<a id=\"{id}\"></a>\n\n{} {}", "#".repeat(depth), escape(title)));
    parts.extend(blocks.iter().map(block));
    for subsection in sections {
        section(subsection, depth + 1, parts);
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(words) => text(words),
        Block::Table(rows) => table(rows),
        Block::Figure(figure) => {
            let (alt, name) = (escape(&figure.alt), &figure.name);
            format!("![{alt}]({name}.svg)\n\nData: [{name}.csv]({name}.csv)")
        }
        Block::Listing { caption, lines } => {
            format!("{}\n\n{}", text(caption), fenced("text", lines))
        }
        Block::Command(line) => fenced("sh", line),
    }
}

fn table(table: &Table) -> String {
    // A bar ends a cell even inside code, so bars are escaped here and nowhere else.
    let line = |cells: Vec<String>| format!("| {} |", cells.iter().map(|cell| cell.replace('|', "\\|")).format(" | "));
    let rule = (0..table.header.len()).map(|column| if table.is_numeric(column) { "--:" } else { "---" });
    let head = [table.header.iter().map(|name| escape(name)).collect(), rule.map(String::from).collect()];
    let body = table.rows.iter().map(|row| row.iter().map(text).collect());
    head.into_iter().chain(body).map(line).join("\n")
}

fn text(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) => escape(words),
        Span::Code(code) => {
            let ticks = backticks_around(code, 1);
            let pad = if code.contains('`') { " " } else { "" };
            format!("{ticks}{pad}{}{pad}{ticks}", code.replace(['\r', '\n'], " "))
        }
        Span::Strong(words) => format!("**{}**", escape(words)),
        Span::Badge(word) => format!("**{word}**"),
        Span::Link(id) => format!("[{}](#{id})", escape(id)),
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
