//! A running `halma-board`, and a client that speaks to it as the page does. The tables benchmark uses it too.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, WebSocket};

/// Dropping it kills the server, which gets no chance to tidy up.
pub(crate) struct Board {
    process: Child,
    pub(crate) address: String,
}

impl Board {
    pub(crate) fn start(folder: &Path, arguments: &[&str]) -> Board {
        let mut command = Command::new(env!("CARGO_BIN_EXE_halma-board"));
        command.args(["--listen", "0"]).args(arguments).current_dir(folder).stdout(Stdio::piped());
        let mut board = Board { process: command.spawn().unwrap(), address: String::new() };
        let greeting = BufReader::new(board.process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        board.address = greeting.split('/').nth(2).unwrap().into();
        board
    }

    /// The status and the body of a POST, or without a body of a GET.
    pub(crate) fn request(&self, path: &str, headers: &[(&str, &str)], body: Option<&Value>) -> (u16, String) {
        let request = ureq::http::Request::builder().uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let request =
            request.method(if body.is_some() { "POST" } else { "GET" }).header("Content-Type", "application/json");
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
        let mut response = agent.run(request.body(body.map(Value::to_string).unwrap_or_default()).unwrap()).unwrap();
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    /// The reply of a request that must succeed.
    #[track_caller]
    pub(crate) fn post(&self, route: &str, body: Value) -> Value {
        let (status, reply) = self.request(&format!("/api/1/{route}"), &[], Some(&body));
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }

    /// Says hello with a `code`, and perhaps a `token`.
    pub(crate) fn connect(&self, hello: &Value) -> Visitor {
        self.connect_from(None, hello)
    }

    /// The same, perhaps with the header by which a proxy names its client.
    pub(crate) fn connect_from(&self, client: Option<&str>, hello: &Value) -> Visitor {
        let request = ClientRequestBuilder::new(format!("ws://{}/api/1/socket", self.address).parse().unwrap());
        let request =
            client.into_iter().fold(request, |request, client| request.with_header("X-Forwarded-For", client));
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut visitor = Visitor(tungstenite::client(request, stream).unwrap().0);
        visitor.send(hello.clone());
        visitor
    }

    /// Opens a table for two people and fills it. Returns the hello of each seat.
    pub(crate) fn table_for_two(&self, game: &str) -> [Value; 2] {
        let host = self.post("tables", json!({"line": {"game": game}, "seats": [null, null], "name": "north"}));
        let mut guest = self.connect(&json!({"code": host["code"]}));
        let token = guest.sit("south");
        guest.next("seated");
        [host.clone(), json!({"code": host["code"], "token": token})]
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub(crate) struct Visitor(WebSocket<TcpStream>);

impl Visitor {
    pub(crate) fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    /// Asks for a seat, and returns the token that it used. A name always has the same one.
    pub(crate) fn sit(&mut self, name: &str) -> String {
        let token = name.repeat(32);
        self.send(json!({"type": "sit", "name": name, "token": token}));
        token
    }

    pub(crate) fn play(&mut self, ply: usize, text: &str) {
        self.send(json!({"type": "move", "ply": ply, "move": text}));
    }

    /// The next message of a type. A refusal that was not expected fails.
    #[track_caller]
    pub(crate) fn next(&mut self, wanted: &str) -> Value {
        for _ in 0..100 {
            let message: Value = serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap();
            if message["type"] == wanted {
                return message;
            }
            assert!(message["error"].is_null(), "{message}");
        }
        panic!("no {wanted} came");
    }

    /// Waits until the table has at least this many moves, and returns them all.
    #[track_caller]
    pub(crate) fn moves(&mut self, count: usize) -> Vec<String> {
        loop {
            let table = self.next("table");
            let moves: Vec<_> =
                table["view"]["line"]["moves"].as_str().unwrap().split_whitespace().map(String::from).collect();
            if moves.len() >= count {
                return moves;
            }
        }
    }
}
