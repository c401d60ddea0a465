//! `--theme`, `--size`, `--caption` and `--label`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use halma_charts::{Labels, Rgb, Style};
use halma_lab::files::{input_name, read_bytes, read_text};
use halma_lab::picture::PictureFile;
use serde::Deserialize;

const SIDES: std::ops::RangeInclusive<u32> = 100..=10_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub(crate) struct LookOptions {
    /// The size in pixels, such as 1200x675; with a width alone, the height follows
    #[arg(long, global = true, value_name = "WIDTH[xHEIGHT]", value_parser = size)]
    size: Option<(u32, Option<u32>)>,
    /// The colours and the font: light, dark, or a theme file (see docs/charts.md)
    #[arg(long, global = true, value_name = "light|dark|FILE", default_value = "light")]
    theme: PathBuf,
    /// The paragraph below the picture, in place of its own; '' removes it
    #[arg(long, global = true, value_name = "TEXT")]
    caption: Option<String>,
    /// New words for a label of the legend, of a line or of a row; may be repeated
    #[arg(long = "label", global = true, value_name = "OLD=NEW", value_parser = replacement)]
    labels: Vec<(String, String)>,
}

/// The last `=` parts them, since a player's label may hold others.
fn replacement(text: &str) -> Result<(String, String), &'static str> {
    let (old, new) = text.rsplit_once('=').ok_or("write it as OLD=NEW, such as hard=Expert")?;
    Ok((old.trim().into(), new.trim().into()))
}

/// What a theme file changes of its base.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Theme {
    version: Option<u32>,
    base: Option<String>,
    #[serde(alias = "background")]
    paper: Option<Colour>,
    #[serde(alias = "text")]
    ink: Option<Colour>,
    muted: Option<Colour>,
    rule: Option<Colour>,
    grid: Option<Colour>,
    board: Option<Colour>,
    highlight: Option<Colour>,
    #[serde(default)]
    series: Vec<Colour>,
    font: Option<String>,
    font_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Colour(Rgb);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        let digits: Option<Vec<u32>> = text.trim().trim_start_matches('#').chars().map(|c| c.to_digit(16)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Colour([r, g, b].map(|digit| 17 * digit as u8))),
            Some(six @ [_, _, _, _, _, _]) => Ok(Colour([0, 2, 4].map(|at| (16 * six[at] + six[at + 1]) as u8))),
            _ => Err(format!("write a colour as \"#rrggbb\", not {text:?}")),
        }
    }
}

fn size(text: &str) -> Result<(u32, Option<u32>), String> {
    let side = |number: &str| number.trim().parse().ok().filter(|pixels| SIDES.contains(pixels));
    let size = match text.split_once(['x', 'X', '×', ',']) {
        Some((width, height)) => side(width).zip(side(height).map(Some)),
        None => side(text).map(|width| (width, None)),
    };
    size.ok_or_else(|| format!("write it as WIDTH or WIDTHxHEIGHT, each {} to {}", SIDES.start(), SIDES.end()))
}

fn built_in(name: &str) -> Option<Style> {
    match &*name.to_lowercase() {
        "light" => Some(Style::light()),
        "dark" => Some(Style::dark()),
        _ => None,
    }
}

impl LookOptions {
    /// The style, and the place for the picture if there is one.
    pub(crate) fn prepare(&self, out: Option<&Path>) -> Result<(Style, Option<PictureFile>)> {
        let (mut style, font) = match self.theme.to_str().and_then(built_in) {
            Some(style) => (style, None),
            None => read_theme(&self.theme).with_context(|| format!("--theme {}", input_name(&self.theme)))?,
        };
        let mut picture = out.map(PictureFile::new).transpose()?;
        if let Some(picture) = &mut picture {
            picture.font = font;
            picture.scale = if self.size.is_some() { 1.0 } else { picture.scale };
        }
        style.size = self.size;
        style.caption = self.caption.clone();
        style.labels = Labels::new(self.labels.clone());
        Ok((style, picture))
    }
}

/// The style, and the bytes of its font file.
fn read_theme(path: &Path) -> Result<(Style, Option<Vec<u8>>)> {
    ensure!(path == "-" || path.exists(), "it is neither light, dark nor a file");
    let theme: Theme = toml::from_str(&read_text(path)?)?;
    ensure!(theme.version.is_none_or(|version| version == 1), "this program reads themes of version 1");
    let mut style = built_in(theme.base.as_deref().unwrap_or("light")).context("base is light or dark")?;
    ensure!(theme.series.len() <= style.series.len(), "series takes up to {} colours", style.series.len());
    let Style { paper, ink, muted, rule, grid, board, highlight, series, .. } = &mut style;
    let given = [theme.paper, theme.ink, theme.muted, theme.rule, theme.grid, theme.board, theme.highlight];
    let places = [paper, ink, muted, rule, grid, board, highlight].into_iter().chain(series);
    for (place, colour) in places.zip(given.into_iter().chain(theme.series.into_iter().map(Some))) {
        *place = colour.map_or(*place, |Colour(rgb)| rgb);
    }
    style.font = theme.font.unwrap_or(style.font);
    Ok((style, theme.font_file.map(|file| read_bytes(&path.with_file_name("").join(file))).transpose()?))
}
