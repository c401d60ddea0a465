//! From SVG to PNG and PDF, with a font that is built in.

use anyhow::{Context, Result, anyhow, ensure};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

/// 400 MB of pixels.
const MAX_PIXELS: f32 = 1e8;

fn tree(svg: &str, font: Option<&[u8]>) -> Result<Tree> {
    let mut options = Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::regular().into());
    fonts.load_font_data(dejavu::sans::bold().into());
    let mut family = "DejaVu Sans".to_owned();
    if let Some(font) = font {
        fonts.load_font_data(font.into());
        let face = fonts.faces().nth(2).and_then(|face| face.families.first());
        family = face.context("the theme's font-file is no TrueType or OpenType font")?.0.clone();
    }
    // Every picture's list of fonts ends with this generic one.
    fonts.set_sans_serif_family(family);
    Ok(Tree::from_str(svg, &options)?)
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
