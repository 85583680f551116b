use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Only a test that is failing ever waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub const JSON: &str = "Content-Type: application/json\r\n";
pub const HIT_TO_COG: &str = r#"{"start": "hit", "end": "cog", "dict": ["hot", "dot", "dog", "cog"]}"#;

/// The binary, or `PUZZLED_BINARY`, with nothing from the environment of whoever runs the tests.
pub fn puzzled() -> Command {
    let binary = std::env::var_os("PUZZLED_BINARY").unwrap_or(env!("CARGO_BIN_EXE_puzzled").into());
    let mut command = Command::new(binary);
    // Windows can't open a socket without this one.
    command.env_clear().envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    command
}

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let give_up = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < give_up, "it never came to be");
        thread::sleep(Duration::from_millis(2));
    }
}

fn address_in(line: &str) -> String {
    line.split("http://").nth(1).unwrap().split([' ', '"']).next().unwrap().into()
}

pub struct Service {
    process: Child,
    pub address: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Service {
    /// With long time limits, so that a slow machine trips none that a test doesn't set.
    pub fn start(flags: &[&str]) -> Self {
        let mut command = puzzled();
        let limits = [
            "DEFAULT_TIMEOUT",
            "MAX_TIMEOUT",
            "HEADER_TIMEOUT",
            "IDLE_TIMEOUT",
            "BODY_TIMEOUT",
            "DRAIN_TIMEOUT",
        ];
        command.envs(limits.map(|limit| (format!("PUZZLED_{limit}_MS"), "600000")));
        Self::spawn(command.args(["--listen", "127.0.0.1:0"]).args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let mut service = Self { process, address: String::new(), log: Arc::default() };
        let log = Arc::clone(&service.log);
        thread::spawn(move || lines.map_while(Result::ok).for_each(|line| log.lock().unwrap().push(line)));
        service.address = address_in(&service.logged("listening on"));
        service
    }

    /// A service whose log the caller reads, or doesn't.
    #[cfg(unix)]
    pub fn adopt(process: Child, first_line: &str) -> Self {
        Self { process, address: address_in(first_line), log: Arc::default() }
    }

    pub fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    /// Waits for a line with `text`.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        let line = || self.log().into_iter().find(|line| line.contains(text));
        wait_until(|| line().is_some());
        line().unwrap()
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Connection(BufReader::new(stream))
    }

    /// Sends a request, and leaves the reply to be read.
    pub fn begin(&self, line: &str, headers: &str, body: impl AsRef<[u8]>) -> Connection {
        let mut connection = self.announce(line, headers, body.as_ref().len());
        connection.send(body);
        connection
    }

    /// Sends a request's headers alone.
    pub fn announce(&self, line: &str, headers: &str, length: usize) -> Connection {
        let mut connection = self.connect();
        connection
            .send(format!("{line} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n"));
        connection
    }

    pub fn get(&self, path: &str) -> Reply {
        self.begin(&format!("GET {path}"), "", "").reply()
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.begin(&format!("POST {path}"), JSON, body).reply()
    }

    pub fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics").body;
        text.lines()
            .find_map(|line| {
                line.strip_prefix("puzzled_")?.strip_prefix(name)?.strip_prefix(' ')?.parse().ok()
            })
            .unwrap_or_else(|| panic!("there is no metric {name}"))
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, value: u32) {
        wait_until(|| (self.metric(name) - f64::from(value)).abs() < 0.5);
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    #[cfg(unix)]
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_until(|| self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap().code()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    pub fn reply(&mut self) -> Reply {
        let mut lines = (&mut self.0).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let status = lines.next().expect("a reply")[9..12].parse().unwrap();
        let mut reply = Reply { status, headers: lines.collect(), body: String::new() };
        let length = reply.header("content-length").parse().unwrap_or(0);
        (&mut self.0).take(length).read_to_string(&mut reply.body).unwrap();
        reply
    }

    /// Waits for the service to close the connection, and counts the bytes that came before.
    pub fn bytes_until_closed(&mut self) -> usize {
        let mut rest = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut rest) {
            assert!(
                matches!(error.kind(), ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted),
                "{error}"
            );
        }
        rest.len()
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    headers: Vec<String>,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn result(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.json().get_mut("result").expect("a result").take()
    }

    /// Checks that this is a whole problem document, and returns its `detail`.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> String {
        let problem = self.json();
        assert_eq!(
            (self.status, &problem["status"], &problem["code"]),
            (status, &json!(status), &json!(code)),
            "{problem}"
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(problem["request_id"], self.header("x-request-id"));
        assert!(problem["title"].is_string() && self.body.len() < 700, "{problem}");
        assert_eq!(self.header("retry-after").is_empty(), status != 503);
        problem["detail"].as_str().unwrap().into()
    }
}
