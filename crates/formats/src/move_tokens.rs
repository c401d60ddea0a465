//! The words of a move list, whatever its spelling: cells, numbers and what joins them.

use std::ops::Range;

use halma_rules::Seat;

/// Longest first, since each is tried in turn.
const JOINTS: [&str; 11] = ["-->", "->", "--", "-", "–", "—", "−", "→", "⇒", "×", ">"];
pub(crate) const RESULTS: [&str; 5] = ["1/2-1/2", "½-½", "1-0", "0-1", "0.5-0.5"];
/// Words that say who moves, or number a move.
const FILLERS: [&str; 11] = ["black", "white", "b", "w", "move", "moves", "ply", "turn", "from", "plays", "bestmove"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A letter and digits.
    Cell,
    Number(usize),
    /// A dash or an arrow, or nothing at all between two cells.
    Joint,
    /// OpenSpiel's `=>`, which is one jump of a chain.
    Hop,
    /// CSCI 561's `E`, before a step.
    StepLine,
    /// CSCI 561's `J`, before one jump of a chain.
    JumpLine,
    Pass,
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) line: usize,
    /// Its bytes in the text.
    pub(crate) span: Range<usize>,
}

/// The tokens, without comments, tags, move numbers, seat names, titles and the result.
///
/// If the cells `may_be_holes`, a last word `1-0` or `0-1` is kept, since it is also a move.
pub(crate) fn tokens(text: &str, may_be_holes: bool) -> Vec<Token> {
    let (mut tokens, mut at, mut line) = (Vec::<Token>::new(), 0, 1);
    while let Some(symbol) = text[at..].chars().next() {
        let (rest, is_after_a_cell) = (&text[at..], tokens.last().is_some_and(|last| last.line == line));
        let run = |test: fn(char) -> bool| rest.find(|symbol| !test(symbol)).unwrap_or(rest.len());
        let (length, kind) = match symbol {
            '#' => (rest.find(['\n', '\r']).unwrap_or(rest.len()), None),
            '{' => (rest.find('}').map_or(rest.len(), |end| end + 1), None),
            '(' | '[' if let Some(length) = aside(rest) => (length, None),
            '$' => (1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count(), None),
            '0' | '1' | '½'
                if let Some(result) =
                    RESULTS.iter().find(|&&result| is_result(rest, result, &tokens, may_be_holes)) =>
            {
                (result.len(), None)
            }
            '0'..='9' => {
                let digits = run(|symbol| symbol.is_ascii_digit());
                let is_first = !tokens.last().is_some_and(|last| matches!(last.kind, Kind::Joint | Kind::Hop));
                let is_paired = text[..at].trim_end_matches(' ').ends_with(',')
                    && rest[digits..].starts_with(')')
                    && is_after_a_cell
                    && tokens.last().is_some_and(|last| matches!(last.kind, Kind::Number(_)));
                match &rest[..digits] {
                    _ if is_first && !is_paired && rest[digits..].starts_with(['.', ')', ':', '…']) => (digits, None),
                    "0000" => (digits, Some(Kind::Pass)),
                    number => (digits, Some(number.parse().map_or(Kind::Unknown, Kind::Number))),
                }
            }
            _ if symbol.is_alphabetic() => {
                let letters = run(char::is_alphabetic);
                let digits = rest[letters..].bytes().take_while(u8::is_ascii_digit).count();
                let touches = tokens.last().is_some_and(|last| last.kind == Kind::Cell && last.span.end == at);
                match (letters, digits) {
                    (1, 1..) if touches => (0, Some(Kind::Joint)),
                    (1, 1..) => (1 + digits, Some(Kind::Cell)),
                    (2, 1..) if touches && symbol.eq_ignore_ascii_case(&'x') => (1, Some(Kind::Joint)),
                    _ => (letters + digits, word(&rest[..letters + digits])),
                }
            }
            '=' if rest.starts_with("=>") => (2, Some(Kind::Hop)),
            // At the start of a line, these are a mail's quotes and a list's bullets.
            _ if let Some(joint) = JOINTS.iter().find(|&joint| rest.starts_with(joint)) => {
                (joint.len(), is_after_a_cell.then_some(Kind::Joint))
            }
            _ => (
                symbol.len_utf8(),
                (!symbol.is_whitespace() && !",;:.…()[]\"'!?+*|\u{feff}".contains(symbol)).then_some(Kind::Unknown),
            ),
        };
        tokens.extend(kind.map(|kind| Token { kind, line, span: at..at + length }));
        let ends_line =
            |&(place, byte): &(usize, u8)| byte == b'\n' || byte == b'\r' && !rest[place + 1..].starts_with('\n');
        line += rest.bytes().take(length).enumerate().filter(ends_line).count();
        at += length;
    }
    without_titles(tokens)
}

/// The length of a tag, a remark or a variation in brackets. Brackets round numbers or a list of moves are none.
fn aside(text: &str) -> Option<usize> {
    let is_tag = text[1..].trim_start().split_once('"').is_some_and(|(name, _)| {
        !name.is_empty()
            && name.trim_end().chars().all(|c| c.is_alphanumeric() || c == '_')
            && name.starts_with(char::is_alphabetic)
    });
    if text.starts_with('[') {
        return is_tag.then(|| tag_length(text).unwrap_or(1));
    }
    let mut depth = 0;
    let end = text.bytes().take(1 << 16).position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    text[..end].contains(|symbol: char| symbol.is_alphabetic() || symbol == '.').then_some(end + 1)
}

/// A tag ends at the first `"]` of its line whose quotation mark is not escaped, or else at the last one.
fn tag_length(text: &str) -> Option<usize> {
    let mut ends = text.lines().next()?.match_indices("\"]").map(|(end, _)| end);
    let is_bare = |&end: &usize| text[..end].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0;
    ends.clone().find(is_bare).or_else(|| ends.by_ref().last()).map(|end| end + 2)
}

/// Whether the rest of the text is this result, and neither a move nor the end of one.
fn is_result(rest: &str, result: &str, before: &[Token], may_be_holes: bool) -> bool {
    let is_last = rest.strip_prefix(result).is_some_and(|after| after.trim().is_empty());
    let follows = |kinds: &[Kind]| before.last().is_some_and(|last| kinds.contains(&last.kind));
    let may_be_move = may_be_holes && matches!(result, "1-0" | "0-1") && !follows(&[Kind::Cell]);
    is_last && !may_be_move && !follows(&[Kind::Joint, Kind::Hop])
}

fn word(word: &str) -> Option<Kind> {
    let is_seat = Seat::ALL
        .iter()
        .any(|seat| [seat.name(), &seat.to_string()].iter().any(|name| name.eq_ignore_ascii_case(word)));
    match &*word.to_ascii_lowercase() {
        "pass" => Some(Kind::Pass),
        "to" => Some(Kind::Joint),
        "e" => Some(Kind::StepLine),
        "j" => Some(Kind::JumpLine),
        known if is_seat || FILLERS.contains(&known) => None,
        _ => Some(Kind::Unknown),
    }
}

/// A title is a line of words above the moves. One that also has two cells is a first move with a slip in it.
fn without_titles(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_title = |line: &&[Token]| {
        let count = |kind| line.iter().filter(|token| token.kind == kind).count();
        count(Kind::Unknown) > 0 && count(Kind::Cell) < 2
    };
    let titles: usize = tokens.chunk_by(|a, b| a.line == b.line).take_while(is_title).map(<[_]>::len).sum();
    // A file of nothing but words is no list at all, and its first word is refused.
    tokens.drain(..if titles < tokens.len() { titles } else { 0 });
    tokens
}
