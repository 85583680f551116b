//! What no real solver can be made to do on cue, tested over a real socket with a stand-in.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Barrier;
use std::thread;

use clap::Parser;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::App;
use super::endpoint::Endpoint;
use super::routes::{Routes, Visitor};
use crate::service::catalog::Catalog;
use crate::service::config::Config;
use crate::service::server;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;

/// What to do after taking half of all solver memory.
#[derive(Deserialize, Serialize, ToSchema)]
enum StandIn {
    Finish {},
    Panic {},
    /// Meets the client, then a `Hoard`, and then asks for more.
    Grow {},
    /// Meets a `Grow`, and runs until it is stopped.
    Hoard {},
}

static MEETING: Barrier = Barrier::new(2);

impl Endpoint for StandIn {
    const PATH: &str = "/stand-in";
    const OPERATION: &str = "stand_in";
    const SUMMARY: &str = "Misbehaves";
    const EXAMPLE: &str = r#"{"Finish": {}}"#;
    type Input = Self;
    type Output = Self;

    fn validate(self, _: &Catalog, _: &Budget) -> Result<Self, Error> {
        Ok(self)
    }

    fn solve(input: Self, _: &mut Vec<String>, budget: &Budget) -> Result<Self, Error> {
        budget.reserve::<u8>(127 << 20)?;
        match input {
            Self::Finish {} => {}
            Self::Panic {} => panic!("a detail that only the log may have"),
            Self::Grow {} => {
                MEETING.wait();
                MEETING.wait();
                budget.reserve::<u8>(64 << 20)?;
            }
            Self::Hoard {} => {
                MEETING.wait();
                loop {
                    budget.check()?;
                }
            }
        }
        Ok(input)
    }
}

fn post(address: SocketAddr, action: &str) -> String {
    let body = format!(r#"{{"{action}": {{}}}}"#);
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    let headers =
        format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
    write!(stream, "POST /stand-in?timeout_ms=30000 HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

fn with_service<T: Send + 'static>(threads: &str, client: fn(SocketAddr) -> T) -> T {
    let config = Config::parse_from(["puzzled", "--listen", "127.0.0.1:0", "--solver-threads", threads]);
    let mut routes = Routes::all();
    routes.visit::<StandIn>();
    let app = App::with_routes(&config, Catalog::new(Vec::new()).unwrap(), routes);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let listener = server::bind(config.listen).unwrap();
        let (address, (stop, stopped)) =
            (listener.local_addr().unwrap(), tokio::sync::oneshot::channel::<()>());
        let client = thread::spawn(move || {
            let _stops_the_server = stop;
            client(address)
        });
        server::serve(listener, app, &config, async { stopped.await.unwrap_or_default() }).await;
        client.join().unwrap()
    })
}

#[test]
fn a_panic_is_a_500_and_leaks_neither_its_turn_nor_its_memory() {
    let [failures @ .., success] = with_service("1", |address| {
        ["Panic", "Panic", "Panic", "Finish"].map(|action| post(address, action))
    });
    for reply in failures {
        assert!(reply.starts_with("HTTP/1.1 500") && reply.contains(r#""code":"internal""#), "{reply}");
        assert!(!reply.contains("only the log"));
    }
    assert!(success.starts_with("HTTP/1.1 200"), "{success}");
}

#[test]
fn of_two_solves_that_compete_for_memory_the_earlier_finishes() {
    let [later, earlier] = with_service("2", |address| {
        let earlier = thread::spawn(move || post(address, "Grow"));
        MEETING.wait();
        [post(address, "Hoard"), earlier.join().unwrap()]
    });
    assert!(earlier.starts_with("HTTP/1.1 200"), "{earlier}");
    assert!(later.starts_with("HTTP/1.1 503") && later.contains("retry-after"), "{later}");
}
