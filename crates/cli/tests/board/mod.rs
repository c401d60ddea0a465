//! `halma-board`, without a browser. The page's tests are in `crates/board/browser-tests`.

mod client;
mod endings;
mod safety;
mod study;
mod tables;

use client::{Board, Visitor};
use serde_json::Value;

use crate::support::Sandbox;

impl Sandbox {
    pub(crate) fn board(&self, arguments: &[&str]) -> Board {
        Board::start(&self.path(""), arguments)
    }
}

impl Board {
    fn get(&self, route: &str) -> Value {
        serde_json::from_str(&self.request(&format!("/api/1/{route}"), &[], None).1).unwrap()
    }

    #[track_caller]
    fn refuses(&self, route: &str, body: Value, cause: &str) {
        let (status, reply) = self.request(&format!("/api/1/{route}"), &[], Some(&body));
        assert!((400..500).contains(&status) && reply.contains(cause), "{status}: {reply}");
    }
}

impl Visitor {
    #[track_caller]
    fn is_told(&mut self, kind: &str, cause: &str) {
        let message = self.next(kind);
        assert!(message["error"].as_str().unwrap().contains(cause), "{message}");
    }
}
