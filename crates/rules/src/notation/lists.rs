//! Plain lists of moves.

/// The moves of a plain move list with their line numbers. `halma-formats` reads all other spellings.
///
/// White space or commas part them, and `#` starts a comment.
///
/// ```
/// let moves: Vec<_> = halma_rules::listed_moves("# A title\nc3-d4, n14-m13").collect();
/// assert_eq!(moves, [(2, "c3-d4"), (2, "n14-m13")]);
/// ```
pub fn listed_moves(text: &str) -> impl Iterator<Item = (usize, &str)> {
    content_lines(text).flat_map(|(line, text)| {
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        words.filter(|word| !word.is_empty()).map(move |word| (line, word))
    })
}

/// The lines that hold more than a comment, trimmed and numbered from 1. Any kind of line end is taken.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let contents = lines.map(|line| line.split_once('#').map_or(line, |(content, _)| content).trim());
    (1..).zip(contents).filter(|(_, content)| !content.is_empty())
}
