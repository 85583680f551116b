//! What no real solver can be made to do on cue, tested over a real socket with a stand-in.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;

use clap::Parser;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::App;
use super::endpoint::Endpoint;
use super::routes::{Routes, Visitor};
use crate::budget::Budget;
use crate::catalog::Catalog;
use crate::config::Config;
use crate::error::Error;
use crate::server;

#[derive(Deserialize, Serialize, ToSchema)]
struct StandIn {
    panics: bool,
}

impl Endpoint for StandIn {
    const PATH: &str = "/stand-in";
    const OPERATION: &str = "stand_in";
    const SUMMARY: &str = "Takes half of all solver memory, and then may panic";
    const EXAMPLE: &str = r#"{"panics": false}"#;
    type Input = Self;
    type Output = Self;

    fn validate(self, _: &Catalog, _: &Budget) -> Result<Self, Error> {
        Ok(self)
    }

    fn solve(input: Self, _: &mut Vec<String>, budget: &Budget) -> Result<Self, Error> {
        budget.reserve::<u8>(128 << 20)?;
        assert!(!input.panics, "a detail that only the log may have");
        Ok(input)
    }
}

fn post(address: SocketAddr, body: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    let headers =
        format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
    write!(stream, "POST /stand-in?timeout_ms=30000 HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn a_panic_is_a_500_and_leaks_neither_its_turn_nor_its_memory() {
    let config = Config::parse_from(["puzzled", "--listen", "127.0.0.1:0", "--solver-threads", "1"]);
    let mut routes = Routes::all();
    routes.visit::<StandIn>();
    let app = App::with_routes(&config, Catalog::new(Vec::new()).unwrap(), routes);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    runtime.block_on(async {
        let listener = server::bind(config.listen).unwrap();
        let (address, (stop, stopped)) =
            (listener.local_addr().unwrap(), tokio::sync::oneshot::channel::<()>());
        let client = thread::spawn(move || {
            let _stops_the_server = stop;
            [true, true, true, false].map(|panics| post(address, &format!(r#"{{"panics": {panics}}}"#)))
        });
        server::serve(listener, app, &config, async { stopped.await.unwrap_or_default() }).await;
        let [failures @ .., success] = client.join().unwrap();
        for reply in failures {
            assert!(reply.starts_with("HTTP/1.1 500") && reply.contains(r#""code":"internal""#), "{reply}");
            assert!(!reply.contains("only the log"));
        }
        assert!(success.starts_with("HTTP/1.1 200"), "{success}");
    });
}
