//! The arrows of a move on a board diagram.

use crate::canvas::{Anchor, Canvas, Point, fill, outline, px};
use crate::text::Font;
use crate::theme::{Colour, GREEN, INK, MUTED, PAPER, PURPLE};

const NUMBER: Font = Font { size: 10.0, bold: true, colour: PAPER };

/// The part that a move has in a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The move to avoid: dashed.
    Worse,
    /// The move to play: bold.
    Better,
    /// A move that follows one of those: dotted.
    Sequel,
}

/// How an arrow is drawn.
#[derive(Clone, Copy)]
struct Pen {
    colour: Colour,
    width: f64,
    dashes: &'static str,
}

const PLAIN: Pen = Pen { colour: INK, width: 2.0, dashes: "" };

/// Draws a move without numbers. A worse move bends the other way, so that it shows where two share a hop.
pub(crate) fn draw_compared(canvas: &mut Canvas, role: Role, chain: &[Point], unit: f64) {
    let (pen, side) = match role {
        Role::Worse => (Pen { colour: PURPLE, width: 3.5, dashes: r#" stroke-dasharray="5 6""# }, -1.0),
        Role::Better => (Pen { colour: GREEN, width: 4.0, dashes: "" }, 1.0),
        Role::Sequel => (Pen { colour: MUTED, width: 2.5, dashes: r#" stroke-dasharray="0.5 5""# }, 1.0),
    };
    for (index, pair) in chain.windows(2).enumerate() {
        let is_jump = distance(pair[0], pair[1]) > 1.5 * unit;
        let bend = if is_jump { 0.8 * unit * side * outward(chain, index) } else { 0.0 };
        draw_arrow(canvas, (pair[0], pair[1]), bend, 0.16 * unit, pen);
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (b.0 - a.0).hypot(b.1 - a.1)
}

/// The point `length` away from `from` on the way to `to`.
fn toward(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The point `length` to the left of `at`, for someone who travels from `from` to `to`.
fn beside(at: Point, (from, to): (Point, Point), length: f64) -> Point {
    let share = length / distance(from, to);
    (at.0 + (to.1 - from.1) * share, at.1 - (to.0 - from.0) * share)
}

/// 1 to bend a hop left, -1 to bend it right: away from the hops before and after it, so that
/// arcs do not run into each other at a sharp turn.
fn outward(chain: &[Point], hop: usize) -> f64 {
    let (from, to) = (chain[hop], chain[hop + 1]);
    let leftness = |at: &Point| (at.0 - from.0) * (to.1 - from.1) - (at.1 - from.1) * (to.0 - from.0);
    let nearby = chain.iter().take(hop + 3).skip(hop.saturating_sub(1));
    // Rounding must not flip the arcs of a straight ladder.
    if nearby.map(leftness).sum::<f64>() > 0.05 * distance(from, to).powi(2) { -1.0 } else { 1.0 }
}

/// Draws each step as a straight arrow and each jump as a numbered arc. `unit` is a cell's width.
/// Returns whether there was any jump.
pub(crate) fn draw_chains(canvas: &mut Canvas, chains: &[Vec<Point>], unit: f64) -> bool {
    let mut numbers = Vec::new();
    for chain in chains {
        let hops = chain.windows(2).map(|pair| (pair[0], pair[1])).enumerate();
        let mut jumps = 0;
        for (index, hop) in hops.filter(|&(_, (from, to))| distance(from, to) > 0.7 * unit) {
            // A diagonal step is √2 cells long, and the shortest jump is 2.
            let is_jump = distance(hop.0, hop.1) > 1.5 * unit;
            let bend = if is_jump { 0.95 * unit * outward(chain, index) } else { 0.0 };
            let apex = draw_arrow(canvas, hop, bend, 0.3 * unit, PLAIN);
            if is_jump {
                jumps += 1;
                numbers.push((apex, jumps));
            }
        }
    }
    // Numbers go last, so that no arc crosses one.
    for &(at, jump) in &numbers {
        draw_number(canvas, at, jump);
    }
    !numbers.is_empty()
}

pub(crate) fn draw_number(canvas: &mut Canvas, at: Point, jump: u32) {
    let text = jump.to_string();
    canvas.circle(at, 8.5, &outline(Some(INK), PAPER, 1.2));
    canvas.text(at, Anchor::Middle, NUMBER.shrunk_to(&text, 13.0), &text);
}

/// An arrow that bends left by `bend` and stops `gap` short of both ends. Returns its middle.
fn draw_arrow(canvas: &mut Canvas, hop: (Point, Point), bend: f64, gap: f64, pen: Pen) -> Point {
    let (from, to) = hop;
    let control = beside((from.0.midpoint(to.0), from.1.midpoint(to.1)), hop, bend);
    let (start, tip) = (toward(from, control, gap), toward(to, control, gap));
    let neck = toward(to, control, gap + 5.0 + 2.0 * pen.width);
    let [a, b, c] = [start, control, neck].map(|(x, y)| format!("{} {}", px(x), px(y)));
    for paint in [outline(None, PAPER, pen.width + 2.0), outline(None, pen.colour, pen.width) + pen.dashes] {
        canvas.markup(&format!(r#"<path d="M{a}Q{b} {c}" stroke-linecap="round" {paint}/>"#));
    }
    let [left, right] = [1.0, -1.0].map(|side| beside(neck, (neck, tip), side * (2.5 + pen.width)));
    canvas.polyline(&[left, tip, right], &fill(pen.colour));
    ((start.0 + neck.0) / 4.0 + control.0 / 2.0, (start.1 + neck.1) / 4.0 + control.1 / 2.0)
}
