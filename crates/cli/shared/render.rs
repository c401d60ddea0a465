//! From SVG to PNG and PDF.

use anyhow::{Context, Result, anyhow, ensure};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::fonts::Fonts;

/// 400 MB of pixels.
const MAX_PIXELS: f32 = 1e8;

fn tree(svg: &str, font: Option<&[u8]>) -> Result<Tree> {
    let mut fonts = Fonts::new(font)?;
    let svg = fonts.assign(svg);
    if !fonts.lacking.is_empty() {
        let letters: String = fonts.lacking.iter().take(20).collect();
        crate::app::note(format_args!(
            "warning: no font here can draw {letters}; install one that can, or name it as font-file in a --theme"
        ));
    }
    Ok(Tree::from_str(&svg, &Options { fontdb: fonts.chosen.into(), ..Options::default() })?)
}

pub(crate) fn png(svg: &str, font: Option<&[u8]>, scale: f32) -> Result<Vec<u8>> {
    let tree = tree(svg, font)?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|length| (length * scale).ceil());
    ensure!(width * height <= MAX_PIXELS, "{width} by {height} pixels are too many for a PNG; give a smaller --size");
    let mut pixels = Pixmap::new(width as u32, height as u32).context("the picture has no area")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}

pub(crate) fn pdf(svg: &str, font: Option<&[u8]>) -> Result<Vec<u8>> {
    svg2pdf::to_pdf(&tree(svg, font)?, Default::default(), Default::default()).map_err(|cause| anyhow!("{cause}"))
}
