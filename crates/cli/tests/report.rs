//! `halma-report`.

use std::collections::BTreeMap;
use std::fs;

use crate::support::Sandbox;

/// The files of a report, by their paths in it.
fn files(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let figures = sandbox.files(&format!("{folder}/figures")).into_iter();
    figures.map(|(name, text)| (format!("figures/{name}"), text)).chain(sandbox.files(folder)).collect()
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_processor_and_every_file_is_shown() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-report --games 4 --threads 3");
    sandbox.command("halma-report --games 4 --threads 1 --out again").env("HALMA_PORTABLE", "1").assert().success();
    let report = files(&sandbox, "reports");
    assert!(report == files(&sandbox, "again"));
    assert!(sandbox.files("reports").len() < 20);

    let pages = |ending| report.iter().filter(move |(name, _)| name.ends_with(ending));
    let [markdown, html] =
        [".md", ".html"].map(|ending| pages(ending).map(|(_, text)| text.as_str()).collect::<String>());
    assert!(report["README.md"].contains("| [ladder-distance](claims.md#ladder-distance) | **corrected** |"));
    let figures: Vec<_> = report.keys().filter_map(|name| name.strip_suffix(".svg")).collect();
    assert_eq!(html.matches("<img ").count(), figures.len() + 2, "only the two staircases are shown twice");
    for name in figures {
        assert!(markdown.contains(&format!("]({name}.svg)")) && html.contains(&format!("src=\"{name}.svg\"")));
        assert!(report[&format!("{name}.csv")].lines().count() > 1, "{name}");
    }
    for (name, page) in pages(".html") {
        for link in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let (file, id) = link.split_once('#').map_or((link, None), |(file, id)| (file, Some(id)));
            let target = &report[if file.is_empty() { name } else { file }];
            assert!(id.is_none_or(|id| target.matches(&format!(" id=\"{id}\"")).count() == 1), "{name}: {link}");
        }
    }
}

#[test]
fn a_printed_tournament_command_replays_the_games_of_the_report() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-report --games 2 --seed 7");
    let markdown = sandbox.read("reports/claims.md");
    sandbox.output(markdown.lines().find(|line| line.ends_with("runs/spoiling")).unwrap());
    let last_moves = markdown.lines().skip_while(|line| !line.starts_with("Its last moves")).nth(3).unwrap();
    assert_eq!(last_moves.split(' ').count(), 8);
    assert!(sandbox.read("runs/spoiling/games.csv").contains(last_moves));
}

#[test]
fn a_users_text_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("players.toml", "[players.'`<b>*x*']\nrungs = 2");
    let race = "faster = '`<b>*x*'\nslower = 'walker'\ncontrol = 'greedy'\nshare = 0.5\ngames = 2";
    sandbox.write("claims.toml", format!("version = 1\n[ladder-beats-walking]\n{race}"));
    sandbox.output("halma-report --games 2 --claims-file claims.toml --players-file players.toml");
    assert!(sandbox.read("reports/README.md").contains(r"\<b\>\*x\*"));
    for name in ["reports/index.html", "reports/figures/ladder-race.svg"] {
        assert!(sandbox.read(name).contains("&lt;b&gt;") && !sandbox.read(name).contains("<b>"), "{name}");
    }
}

#[test]
fn bad_input_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "mine");
    sandbox.write("bad.toml", "version = 1\n[walks]");
    sandbox.refuses("halma-report --out . --claims-file bad.toml", "bad.toml: line 2: unknown claim");
    sandbox.refuses("halma-report --out . --players-file bad.toml", "bad.toml: line 2");
    sandbox.refuses("halma-report --out README.md/inside", "cannot write in the folder");
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 2);
    assert_eq!(sandbox.read("README.md"), "mine");
}

#[test]
fn the_reports_folder_is_what_the_code_writes() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-report");
    let written = sandbox.read("reports/.halma-report");
    let kept = |name: &str| fs::read_to_string(format!("{}/reports/{name}", env!("CARGO_MANIFEST_DIR"))).ok();
    let differs = |name: &&str| kept(name) != Some(sandbox.read(&format!("reports/{name}")));
    let stale: Vec<&str> = written.lines().skip(1).chain([".halma-report"]).filter(differs).collect();
    assert!(stale.is_empty(), "run halma-report, and commit reports/: {stale:?}");
    assert!(sandbox.read("reports/README.md").contains("the answers are up to date"));
}
