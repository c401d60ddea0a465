//! The words after `go`.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use halma_players::{Clock, Limits};
use halma_rules::Seat;

/// The mover's limits, and the first thing that could not be read. A `go` is answered whatever is wrong with it.
pub(crate) fn parse(words: &[&str], mover: Seat) -> (Limits, Result<()>) {
    let (mut limits, mut remaining, mut increment) = (Limits::default(), None, Duration::ZERO);
    let (mut words, mut complaint) = (words.iter().copied(), Ok(()));
    while let Some(word) = words.next() {
        // A clock that has run out may be sent as a negative number.
        let mut number = || -> Result<u64> {
            let number = words.next().and_then(|text| text.parse::<i128>().ok());
            Ok(number.with_context(|| format!("go {word} needs a whole number"))?.clamp(0, u64::MAX.into()) as u64)
        };
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let time = |number: u64| Duration::from_millis(small(number).into());
        let mut read = || {
            match word {
                "infinite" => limits.infinite = true,
                "nodes" => limits.nodes = Some(number()?),
                "depth" => limits.depth = Some(small(number()?)),
                "movetime" => limits.move_time = Some(time(number()?)),
                _ => match seat_numbered(word).as_bytes() {
                    [b'p', seat @ b'1'..=b'6', what @ ..] if what == b"time" || what == b"inc" => {
                        match (usize::from(seat - b'1') == mover.index(), time(number()?)) {
                            (true, time) if what == b"time" => remaining = Some(time),
                            (true, time) => increment = time,
                            _ => {}
                        }
                    }
                    _ => bail!("go does not know {word:?}"),
                },
            }
            Ok(())
        };
        complaint = complaint.and(read());
    }
    limits.clock = remaining.map(|remaining| Clock { remaining, increment });
    (limits, complaint)
}

/// CCP calls the first two seats' clocks after the colours of chess.
fn seat_numbered(word: &str) -> &str {
    match word {
        "wtime" => "p1time",
        "btime" => "p2time",
        "winc" => "p1inc",
        "binc" => "p2inc",
        other => other,
    }
}
