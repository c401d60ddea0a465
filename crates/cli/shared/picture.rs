//! Writing a picture as SVG, PNG or PDF, whichever its file's name asks for.

use std::path::Path;

use anyhow::{Result, bail};

use crate::out_file::OutFile;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Svg,
    Png,
    Pdf,
}

/// A place for a picture, which has passed its checks. Make it before the work.
pub struct PictureFile {
    /// Where it goes.
    pub file: OutFile,
    kind: Kind,
    /// A PNG's pixels for each of the picture's own.
    pub scale: f32,
    /// A TrueType or OpenType font, besides the built-in one.
    pub font: Option<Vec<u8>>,
}

impl PictureFile {
    /// A name without an ending gets SVG, and so does `-`, which is standard output.
    pub fn new(path: &Path) -> Result<PictureFile> {
        let file = OutFile::or_stdout(path)?;
        let kind = match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            None | Some("svg") => Kind::Svg,
            Some("png") => Kind::Png,
            Some("pdf") => Kind::Pdf,
            Some(other) => bail!("cannot write {}: a picture is .svg, .png or .pdf, not .{other}", path.display()),
        };
        if kind != Kind::Svg && !cfg!(feature = "png-pdf") {
            bail!("cannot write {}: this build writes only SVG; build it with --features png-pdf", path.display());
        }
        Ok(PictureFile { file, kind, scale: 2.0, font: None })
    }

    /// Whether it keeps an animation.
    pub fn is_svg(&self) -> bool {
        self.kind == Kind::Svg
    }

    /// The file, and what it is to hold.
    pub fn with(&self, svg: String) -> Result<(&OutFile, Vec<u8>)> {
        let bytes = match self.kind {
            #[cfg(feature = "png-pdf")]
            Kind::Png => crate::render::png(&svg, self.font.as_deref(), self.scale)?,
            #[cfg(feature = "png-pdf")]
            Kind::Pdf => crate::render::pdf(&svg, self.font.as_deref())?,
            _ => svg.into_bytes(),
        };
        Ok((&self.file, bytes))
    }
}
