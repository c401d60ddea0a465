//! One move as an agent of the course CSCI 561.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use halma_formats::{FileForm, ReadPosition, csci561};
use halma_lab::files::read_text;
use halma_lab::out_file::OutFile;
use halma_lab::players::admitted;
use halma_players::{Clock, Limits, turn_rng};
use halma_rules::{Game, Rules};

use crate::{Arguments, build};

const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";
const COURSE_RULES: &str = "--preset csci561";

/// The share of a single move's time to search for. The rest is for starting and ending the process.
const SINGLE_SHARE: f64 = 0.8;

pub(crate) fn answer(arguments: &Arguments) -> Result<()> {
    let mut game = arguments.game.game()?;
    if *game.rules() == Rules::default() {
        game = Game::new(game.name(), COURSE_RULES.parse()?)?;
    }
    let player = admitted(arguments.roster.roster()?.resolve(&arguments.player)?)?;
    let mut player = build(&player, arguments.common.threads, &game)?;
    let (text, out) = (read_text(Path::new(INPUT))?, OutFile::new(Path::new(OUTPUT))?);
    let (position, form) = game.read_position_file(&text).context(INPUT)?;
    ensure!(form == FileForm::Csci561, "{INPUT} does not begin with SINGLE or GAME, a colour and the seconds left");
    ensure!(!game.is_over(&position), "{INPUT}: the game is over");
    let mut rng = turn_rng(arguments.common.seed, &position);
    let limits = limits(&text).with_context(|| format!("{INPUT}: the seconds left are not a finite number"))?;
    let chosen = player.think(&position, &mut rng, &limits, &mut |_| ());
    out.write(csci561::reply(&game, &position, chosen))
}

/// The header's seconds are for this move after `SINGLE`, and for all the rest after `GAME`.
fn limits(text: &str) -> Option<Limits> {
    let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next()).map(str::trim);
    let header: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let (mode, seconds) = header.windows(3).find_map(|header| {
        let mode = ["SINGLE", "GAME"].into_iter().find(|mode| mode.eq_ignore_ascii_case(header[0]))?;
        Some((mode, header[2].replace(',', ".").parse::<f64>().ok()?))
    })?;
    let remaining = seconds.is_finite().then(|| Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into())))?;
    let mut limits = Limits::default();
    match mode {
        "SINGLE" => limits.move_time = Some(remaining.mul_f64(SINGLE_SHARE)),
        _ => limits.clock = Some(Clock { remaining, increment: Duration::ZERO }),
    }
    Some(limits)
}
