//! One page of a document in one format, and where its links lead.

use std::iter::once;

use crate::{Document, Section};

pub(crate) struct Page<'a> {
    pub(crate) content: &'a Document,
    /// `None` for the first page.
    stem: Option<&'a str>,
    whole: &'a Document,
    ending: &'static str,
    first_file: &'static str,
}

impl<'a> Page<'a> {
    pub(crate) fn all(
        whole: &'a Document,
        ending: &'static str,
        first_file: &'static str,
    ) -> impl Iterator<Item = Page<'a>> {
        let others = whole.pages.iter().map(|(stem, content)| (Some(stem.as_str()), content));
        once((None, whole)).chain(others).map(move |(stem, content)| Page { content, stem, whole, ending, first_file })
    }

    pub(crate) fn file(&self) -> String {
        self.stem.map_or(self.first_file.into(), |stem| format!("{stem}{}", self.ending))
    }

    /// The address and the title of the first page, unless this is it.
    pub(crate) fn way_back(&self) -> Option<(&str, &str)> {
        self.stem.map(|_| (self.first_file, self.whole.title.as_str()))
    }

    /// Where the content of a [`Span::Link`](super::Span::Link) leads. This page's own sections come first.
    pub(crate) fn address(&self, link: &str) -> String {
        let id = link.split(' ').next().unwrap_or(link);
        let pages = || Page::all(self.whole, self.ending, self.first_file).filter(|_| !has(&self.content.sections, id));
        match pages().find(|page| page.stem == Some(id)) {
            Some(page) => page.file(),
            None => {
                pages().find(|page| has(&page.content.sections, id)).map_or(String::new(), |page| page.file())
                    + "#"
                    + id
            }
        }
    }
}

fn has(sections: &[Section], id: &str) -> bool {
    sections.iter().any(|section| section.id == id || has(&section.sections, id))
}
