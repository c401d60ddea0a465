//! The report's folder, in which only the report's own files are replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

use anyhow::Result;
use itertools::Itertools;

use crate::out_file::{self, ForceOption, OutFile};

/// The names of the files that were last written, under a line with the format's version.
const LIST: &str = ".halma-report";
const LIST_HEADER: &str = "version 1";
/// The pages of the releases that kept no list, and words that their first one had.
const UNLISTED_PAGES: [&str; 6] = ["README", "halma", "chinese-checkers", "claims", "atlas", "records"];
const UNLISTED_MARK: &str = "Written by `halma-report` of Halma Lab";

/// A place for the files of a document.
pub struct ReportFolder<'a> {
    path: &'a Path,
    force: &'a ForceOption,
    earlier: BTreeSet<String>,
}

impl<'a> ReportFolder<'a> {
    /// Checks what it can before the work.
    pub fn open(path: &'a Path, force: &'a ForceOption) -> Result<ReportFolder<'a>> {
        out_file::check_folder(path)?;
        let folder = ReportFolder { path, force, earlier: listed(path).unwrap_or_else(|| linked(path)) };
        ["README.md", "index.html"].iter().try_for_each(|name| folder.claim(name))?;
        Ok(folder)
    }

    /// Writes these files, and removes those that it wrote before and are not among them.
    pub fn write(&self, files: &[(String, String)]) -> Result<()> {
        let names = || files.iter().map(|(name, _)| name);
        names().try_for_each(|name| self.claim(name))?;
        // After an interruption, both the old files and the new ones must be known as the report's.
        self.list(names().chain(&self.earlier))?;
        out_file::replace_all(self.path, files, &self.earlier)?;
        self.list(names())
    }

    fn claim(&self, name: &str) -> Result<()> {
        let file = self.path.join(name);
        self.force.claim(&file, || self.earlier.contains(name))?;
        out_file::check_is_no_input(&file)
    }

    fn list<'n>(&self, names: impl Iterator<Item = &'n String>) -> Result<()> {
        OutFile::new(&self.path.join(LIST))?.write(format!("{LIST_HEADER}\n{}\n", names.sorted().dedup().format("\n")))
    }
}

fn listed(folder: &Path) -> Option<BTreeSet<String>> {
    let text = fs::read_to_string(folder.join(LIST)).ok().filter(|text| text.starts_with(LIST_HEADER))?;
    let is_inside = |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    Some(text.lines().skip(1).filter(is_inside).map(String::from).collect())
}

/// The pages of an earlier release's report, and the figures that they show.
fn linked(folder: &Path) -> BTreeSet<String> {
    let pages = UNLISTED_PAGES.map(|stem| fs::read_to_string(folder.join(format!("{stem}.md"))).unwrap_or_default());
    let is_own = |name: &String| match name.rsplit_once('.') {
        Some((stem, "md" | "html")) => stem == "index" || UNLISTED_PAGES.contains(&stem),
        Some((stem, "svg" | "csv")) => pages.iter().any(|page| page.contains(&format!("]({stem}.svg)"))),
        _ => false,
    };
    out_file::names_in(folder).filter(is_own).filter(|_| pages[0].contains(UNLISTED_MARK)).collect()
}
