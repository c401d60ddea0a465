//! The frame of every binary: arguments in, one exit code out.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Arg, Parser, value_parser};
use clap_complete::Shell;
use itertools::Itertools;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Exit 0.
    Success,
    /// Exit 1: something that the user asked to check does not hold.
    CheckFailed,
}

const BAD_INPUT: u8 = 2;

/// The bytes that are kept at each end of a long message, such as one that quotes a whole file.
const MESSAGE_ENDS: usize = 500;

/// Parses the arguments and runs the command. Any error becomes one line on standard error, and exit 2.
pub fn run<Arguments: Parser>(command: impl FnOnce(Arguments) -> anyhow::Result<Status>) -> ExitCode {
    halma_arena::end_engines_on_signals();
    match parse().and_then(|arguments| arguments.map_or(Ok(Status::Success), command)) {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::CheckFailed) => ExitCode::FAILURE,
        Err(error) if error.is::<crate::output::ReaderGone>() => ExitCode::SUCCESS,
        Err(error) => {
            note_error(&error);
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when nobody is listening.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes an error with its causes as one line of standard error.
pub fn note_error(error: &anyhow::Error) {
    note(format_args!("error: {}", one_line(&format!("{error:#}"))));
}

/// The arguments, or `None` if they asked only for completions.
fn parse<Arguments: Parser>() -> anyhow::Result<Option<Arguments>> {
    let completions = Arg::new("completions")
        .long("completions")
        .global(true)
        .help_heading("General")
        .value_name("SHELL")
        .value_parser(value_parser!(Shell))
        .help("Print a completion script for a shell");
    let command = crate::examples::shared_out(Arguments::command());
    let mut command = command.version(env!("CARGO_PKG_VERSION")).propagate_version(true).arg(completions);
    // A lenient first pass, because asking for completions needs none of the required arguments.
    let lenient = command.clone().ignore_errors(true).try_get_matches();
    if let Some(&shell) = lenient.as_ref().ok().and_then(|matches| matches.get_one::<Shell>("completions")) {
        let (name, mut script) = (command.get_name().to_owned(), Vec::new());
        clap_complete::generate(shell, &mut command, name, &mut script);
        return crate::output::print(String::from_utf8(script)?).map(|()| None);
    }
    match command.try_get_matches().and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => Ok(Some(arguments)),
        Err(help) if !help.use_stderr() || help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help.exit()
        }
        Err(error) => {
            let message = error.to_string();
            let cause =
                message.split("\n\n").take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
            anyhow::bail!("{} (see --help)", cause.format("; ").to_string().trim_start_matches("error: "))
        }
    }
}

fn one_line(message: &str) -> String {
    let line = message.split_whitespace().join(" ");
    if line.len() <= 2 * MESSAGE_ENDS {
        return line;
    }
    let (head, tail) = (line.floor_char_boundary(MESSAGE_ENDS), line.ceil_char_boundary(line.len() - MESSAGE_ENDS));
    format!("{} … {}", &line[..head], &line[tail..])
}
