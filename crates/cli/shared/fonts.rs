//! The font of each letter in a PNG or PDF: the theme's, then the built-in one, then any of the system's.
//!
//! The renderer's own fallback gives up on scripts whose letters join, such as Hindi's, so each run of letters is told
//! its font.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use itertools::Itertools;
use resvg::usvg::fontdb::{Database, FaceInfo, Language, Style};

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

    /// The picture with a `tspan` round each run of letters that the first family lacks.
    pub(crate) fn assign(&mut self, svg: &str) -> String {
        let mut assigned = String::with_capacity(svg.len());
        for piece in svg.split_inclusive('<') {
            let (tag, text) = piece.split_at(piece.find('>').map_or(0, |end| end + 1));
            assigned += tag;
            let is_drawn = ["text", "tspan", "/tspan"].iter().any(|name| tag.starts_with(name));
            let family = |&letter: &char| if is_drawn && !letter.is_ascii() { self.family_for(letter) } else { None };
            for (family, mut run) in &text.chars().chunk_by(family) {
                assigned += &match family.filter(|name| *name != family_name(0)) {
                    Some(name) => format!(r#"<tspan font-family="{name}">{}</tspan>"#, run.join("")),
                    None => run.join(""),
                };
            }
        }
        assigned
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
        let assigned = fonts.assign("<g id=\"א\"><text>é אב\u{378}</text></g>");
        assert_eq!(assigned, "<g id=\"א\"><text>é <tspan font-family=\"choice1\">אב</tspan>\u{378}</text></g>");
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
