//! The examples in `--help`. A binary lists them once, and each subcommand shows its share.

use clap::Command;
use itertools::Itertools;

/// Gives each subcommand that has no examples of its own those that its binary lists for it.
pub(crate) fn shared_out(binary: Command) -> Command {
    let listed = binary.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = listed.lines().filter(|line| line.starts_with(' ')).collect_vec();
    let name = binary.get_name().to_owned();
    ending_in(binary, &listed).mut_subcommands(|subcommand| {
        let share = || {
            let own = with_their_inputs(&lines, &format!("{name} {}", subcommand.get_name()));
            format!("Examples:\n{}", own.join("\n"))
        };
        let examples = subcommand.get_after_help().map_or_else(share, ToString::to_string);
        ending_in(subcommand, &examples)
    })
}

/// clap would wrap `after_help`, and a wrapped command line cannot be pasted. It leaves a template's own text alone.
fn ending_in(command: Command, examples: &str) -> Command {
    command.help_template(format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{{all-args}}\n\n{examples}"))
}

/// The lines that run a command, and the earlier ones that write what those read.
fn with_their_inputs<'a>(lines: &[&'a str], command: &str) -> Vec<&'a str> {
    let mut kept: Vec<&str> = Vec::new();
    for line in lines.iter().rev() {
        let is_read = |file| kept.iter().any(|later| later.split(' ').contains(&file));
        let written = line.split(' ').skip_while(|&word| word != "--out").nth(1);
        if line.split_whitespace().take(2).join(" ") == command || written.is_some_and(is_read) {
            kept.insert(0, line);
        }
    }
    kept
}
