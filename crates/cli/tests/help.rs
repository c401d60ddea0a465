//! What every binary says of itself, and the command lines of the manual.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::support::Sandbox;

const MANIFEST: &str = include_str!("../../../Cargo.toml");

fn binaries() -> impl Iterator<Item = &'static str> {
    MANIFEST.split("[[bin]]").skip(1).filter_map(|entry| entry.split('"').nth(1))
}

/// Every binary and subcommand, with its help.
fn pages(sandbox: &Sandbox) -> Vec<(String, String)> {
    let page = |command: String| (command.clone(), sandbox.output(&format!("{command} --help")));
    let with_subcommands = |(binary, help): (String, String)| {
        let listed = help.lines().skip_while(|line| !["Commands:", "Kinds:"].contains(line)).skip(1);
        let entries = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
        let names = entries.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        let subcommands = names.map(|name| page(format!("{binary} {name}"))).collect_vec();
        [vec![(binary, help)], subcommands].concat()
    };
    binaries().map(|binary| page(binary.into())).flat_map(with_subcommands).collect()
}

/// The calls of our binaries in a line of shell, each up to its pipe, redirection or `--`.
fn calls(line: &str) -> Vec<String> {
    let words = shlex::split(&line.replace("{}", "0")).unwrap_or_else(|| panic!("a shell cannot read {line}"));
    let call = |words: &[String]| {
        let own = words.iter().map(String::as_str).skip_while(|&word| word == "parallel");
        let own = own.take_while(|word| ![">", "--", ":::"].contains(word)).collect_vec();
        binaries().any(|binary| own.first() == Some(&binary)).then(|| shlex::try_join(own).unwrap())
    };
    words.split(|word| word == "|").filter_map(call).collect()
}

fn examples(help: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|&line| line != "Examples:").skip(1);
    lines.take_while(|line| !line.is_empty()).flat_map(calls).collect()
}

#[test]
fn every_command_has_examples_a_version_and_completions() {
    let sandbox = Sandbox::new();
    let pages = pages(&sandbox);
    assert!(pages.len() > 50, "{}", pages.len());
    for (command, help) in pages {
        assert!(examples(&help).iter().any(|example| example.starts_with(&command)), "{help}");
        assert!(sandbox.output(&format!("{command} --version")).contains(env!("CARGO_PKG_VERSION")));
        let script = sandbox.output(&format!("{command} --completions bash"));
        assert!(script.contains("--seed") && command.split(' ').all(|word| script.contains(word)), "{command}");
    }
}

#[test]
fn a_subcommands_examples_begin_with_those_that_make_its_input() {
    let examples = examples(&Sandbox::new().output("halma-tournament merge --help"));
    let written = examples.iter().filter_map(|example| example.rsplit(' ').next()).collect_vec();
    assert_eq!(written, ["part0", "part1", "whole"]);
}

/// Arguments are read from the left, so a `--help` at the end is reached only if all before it are understood.
#[test]
fn every_documented_command_line_is_understood() {
    let (sandbox, root) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    sandbox.refuses("halma-verify perft --depth many --help", "many");
    sandbox.refuses("halma-verify perft --deep 3 --help", "--deep");

    let mut lines: BTreeSet<String> = pages(&sandbox).iter().flat_map(|(_, help)| examples(help)).collect();
    let in_help = lines.len();
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = manual.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for page in manual.chain([root.join("README.md"), root.join("reports/README.md")]) {
        let text = fs::read_to_string(page).unwrap();
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        lines.extend(blocks.flat_map(str::lines).filter(|line| line.contains("halma-")).flat_map(calls));
    }
    assert!(lines.len() > in_help + 20);
    for line in lines {
        assert!(sandbox.output(&format!("{line} --help")).contains("Usage:"), "{line}");
    }
}
