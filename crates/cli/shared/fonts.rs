//! The font of each letter in a PNG or PDF: the theme's, then the built-in one, then any of the system's.
//!
//! The renderer's own fallback garbles scripts whose letters join, such as Hindi's, so each run of letters is told its
//! font and its place, which has it shaped alone.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use itertools::Itertools;
use resvg::usvg::fontdb::{Database, FaceInfo, Family, Language, Query, Style, Weight};
use rustybuzz::{Face, UnicodeBuffer, shape, ttf_parser};

const USUAL_SIZE: f32 = 12.0;
const ENTITIES: [(&str, &str); 4] = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];

pub(crate) struct Fonts {
    /// The fonts in use. Each family is named by its place in the order of preference, so that no two share a name.
    pub(crate) chosen: Database,
    families: usize,
    system: LazyCell<Database>,
    /// The letters that no font has.
    pub(crate) lacking: BTreeSet<char>,
}

impl Fonts {
    pub(crate) fn new(own: Option<&[u8]>) -> Result<Fonts> {
        let system = LazyCell::new(system_fonts as fn() -> Database);
        let mut fonts = Fonts { chosen: Database::new(), families: 0, system, lacking: BTreeSet::new() };
        if let Some(own) = own {
            fonts.add_family(faces_in(&[own]));
            ensure!(!fonts.chosen.is_empty(), "the theme's font-file is no TrueType or OpenType font");
        }
        fonts.add_family(faces_in(&[dejavu::sans::regular(), dejavu::sans::bold()]));
        // Every picture's list of fonts ends with this generic one.
        fonts.chosen.set_sans_serif_family(family_name(0));
        Ok(fonts)
    }

    /// The picture with each text that needs more than the first family split into runs of one font.
    pub(crate) fn assign(&mut self, svg: &str) -> String {
        let piece = |piece: &str| match piece.split_once('>') {
            Some((tag, text)) if tag.starts_with("text") && !text.is_ascii() => self.laid_out(tag, text),
            _ => piece.into(),
        };
        svg.split('<').map(piece).join("<")
    }

    fn laid_out(&mut self, tag: &str, text: &str) -> String {
        let runs = self.runs(text);
        if runs.iter().all(|(family, _)| *family == family_name(0)) {
            return format!("{tag}>{text}");
        }
        let value = |name: &str| tag.split_once(&format!(" {name}=\""))?.1.split('"').next();
        let number = |name: &str| value(name).and_then(|text| text.parse::<f32>().ok());
        let anchor = match value("text-anchor") {
            Some("middle") => 0.5,
            Some("end") => 1.0,
            _ => 0.0,
        };
        let weight = if value("font-weight").is_some() { Weight::BOLD } else { Weight::NORMAL };
        let size = number("font-size").unwrap_or(USUAL_SIZE);
        let pieces = runs.iter().flat_map(|(family, run)| {
            self.pieces(family, weight, run)
                .unwrap_or_default()
                .into_iter()
                .map(move |(text, ems)| (family, text, ems * size))
        });
        let pieces = pieces.collect_vec();
        let mut left = number("x").unwrap_or(0.0) - anchor * pieces.iter().map(|(.., width)| width).sum::<f32>();
        let mut laid_out = format!(r#"{tag} xml:space="preserve">"#);
        for (family, text, width) in pieces {
            laid_out += &format!(r#"<tspan x="{left}" text-anchor="start" font-family="{family}">{text}</tspan>"#);
            left += width;
        }
        laid_out
    }

    /// Each stretch of one family, with that family's name. A space stays with the word before it.
    fn runs(&mut self, text: &str) -> Vec<(String, String)> {
        let mut runs: Vec<(String, String)> = Vec::new();
        for letter in text.chars() {
            let found = if letter.is_ascii() { None } else { self.family_for(letter) };
            let family = found.unwrap_or_else(|| family_name(0));
            match runs.last_mut().filter(|(last, _)| *last == family || letter == ' ') {
                Some((_, run)) => run.push(letter),
                None => runs.push((family, letter.into())),
            }
        }
        runs
    }

    /// A run with its width in ems. It is cut after each syllable of several glyphs, which the renderer makes too narrow.
    fn pieces<'a>(&self, family: &str, weight: Weight, run: &'a str) -> Option<Vec<(&'a str, f32)>> {
        let id = self.chosen.query(&Query { families: &[Family::Name(family)], weight, ..Query::default() })?;
        self.chosen.with_face_data(id, |data, index| {
            let face = Face::from_slice(data, index)?;
            let shaped = |text: &str| {
                let mut buffer = UnicodeBuffer::new();
                buffer.push_str(text);
                shape(&face, &[], buffer)
            };
            let clusters = shaped(run).glyph_infos().iter().map(|glyph| glyph.cluster as usize).collect_vec();
            let ends =
                clusters.iter().tuple_windows().filter(|(a, b, next)| a == b && b < next).map(|(.., &next)| next);
            let measured = |(start, end): (usize, usize)| {
                let text =
                    ENTITIES.iter().fold(run[start..end].to_owned(), |text, (code, sign)| text.replace(code, sign));
                let units: i32 = shaped(&text).glyph_positions().iter().map(|glyph| glyph.x_advance).sum();
                (&run[start..end], units as f32 / face.units_per_em() as f32)
            };
            Some([0].into_iter().chain(ends).chain([run.len()]).tuple_windows().map(measured).collect())
        })?
    }

    fn family_for(&mut self, letter: char) -> Option<String> {
        if let Some(face) = self.chosen.faces().find(|face| has_letter(&self.chosen, face, letter)) {
            return Some(face.families[0].0.clone());
        }
        if self.lacking.contains(&letter) {
            return None;
        }
        let plainness = |face: &&FaceInfo| {
            let name = face.post_script_name.clone();
            (face.style != Style::Normal, face.weight.0.abs_diff(400), !name.contains("Sans"), name)
        };
        let able = self.system.faces().filter(|face| has_letter(&self.system, face, letter));
        let Some(face) = able.min_by_key(plainness).cloned() else {
            self.lacking.insert(letter);
            return None;
        };
        Some(self.add_family(vec![face]))
    }

    fn add_family(&mut self, faces: Vec<FaceInfo>) -> String {
        let name = family_name(self.families);
        self.families += 1;
        for face in faces {
            self.chosen.push_face_info(FaceInfo { families: vec![(name.clone(), Language::Unknown)], ..face });
        }
        name
    }
}

fn family_name(place: usize) -> String {
    format!("choice{place}")
}

fn system_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
}

fn faces_in(files: &[&[u8]]) -> Vec<FaceInfo> {
    let mut fonts = Database::new();
    files.iter().for_each(|file| fonts.load_font_data(file.to_vec()));
    fonts.faces().cloned().collect()
}

fn has_letter(fonts: &Database, face: &FaceInfo, letter: char) -> bool {
    let glyph = |data: &[u8], index| ttf_parser::Face::parse(data, index).ok()?.glyph_index(letter);
    fonts.with_face_data(face.id, glyph).flatten().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_takes_the_first_font_that_has_it() {
        // DejaVu Serif lacks Hebrew, and no font has the last letter, which Unicode leaves unassigned.
        let mut fonts = Fonts::new(Some(dejavu::serif::regular())).unwrap();
        let runs = [(0, "é "), (1, "אב גד"), (0, "\u{378}")].map(|(place, run)| (family_name(place), run.into()));
        assert_eq!(fonts.runs("é אב גד\u{378}"), runs);
        let assigned = fonts.assign(r#"<g id="א"><text x="100" font-size="10" text-anchor="end">aא</text></g>"#);
        let places = assigned.split("<tspan x=\"").skip(1).map(|rest| rest.split('"').next().unwrap().parse().unwrap());
        let (first, last): (f32, f32) = places.collect_tuple().unwrap();
        assert!((85.0..90.0).contains(&first) && (92.0..96.0).contains(&last), "{assigned}");
        assert_eq!(fonts.lacking, BTreeSet::from(['\u{378}']));
    }

    #[test]
    fn a_font_file_of_the_built_in_family_is_used() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20" font-family="DejaVu Sans,sans-serif">
            <text y="15">Halma</text></svg>"#;
        let drawn = |font| crate::render::png(svg, font, 1.0).unwrap();
        assert_eq!(drawn(None), drawn(Some(dejavu::sans::regular())));
        assert_ne!(drawn(None), drawn(Some(dejavu::sans::bold())));
    }
}
