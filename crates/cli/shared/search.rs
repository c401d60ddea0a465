//! The limits of a long search, with its progress line and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use halma_solve::Control;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::memory;

const USUAL_MEGABYTES: u32 = 1024;

/// `--seconds` and `--memory`.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub struct SearchOptions {
    /// Stop after this long, with the best result so far; Ctrl-C does the same
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// The memory that the search may hold, in megabytes [default: 1024, or less if the system is short of it]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    memory: Option<u32>,
}

impl SearchOptions {
    /// Starts the clock, with `default_time` if the user set none. From now on Ctrl-C or a hang-up only stops it.
    ///
    /// The progress line goes when the control is dropped, so drop it before printing.
    pub fn control(&self, default_time: Option<Duration>) -> Result<Control> {
        let stop = Arc::new(AtomicBool::new(false));
        for signal in halma_arena::stop_signals() {
            signal_hook::flag::register(signal, stop.clone())?;
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?;
        let line = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let control = Control::new((self.megabytes()? as usize).saturating_mul(1 << 20))
            .with_stop_flag(stop)
            .with_progress(move |message| line.set_message(message.to_owned()));
        Ok(self.seconds.or(default_time).into_iter().fold(control, Control::with_time))
    }

    fn megabytes(&self) -> Result<u32> {
        if let Some(asked) = self.memory {
            ensure!(memory::is_available(asked), "--memory: the system does not give {asked} MB");
        }
        // A list that grows is held twice for a moment.
        let mut sizes = (1..=self.memory.unwrap_or(USUAL_MEGABYTES)).rev().step_by(16);
        Ok(sizes.find(|&size| memory::is_available(size.saturating_mul(2))).unwrap_or(1))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 10 or 0.5")
}
