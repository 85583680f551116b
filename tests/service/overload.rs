//! The bounds on bodies, connections and the log. Those on solves are tested with a stand-in, beside the source.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::thread;

use crate::contract::{GZIPPED, gzip};
use crate::harness::{HIT_TO_COG, JSON, Service, puzzled, wait_until};

#[test]
fn an_unzipped_body_counts_as_solver_memory() {
    let service = Service::start(&["--solver-memory-mib", "8"]);
    let swelling = gzip(format!("{HIT_TO_COG}{}", " ".repeat(12 << 20)));
    let detail = service.begin("POST /word-ladder", GZIPPED, swelling).reply().problem(422, "limit_exceeded");
    assert!(detail.contains("8 MiB"));
    for gauge in ["solves_in_flight", "solves_waiting", "solver_memory_bytes", "buffer_memory_bytes"] {
        service.await_metric(gauge, 0);
    }
}

#[test]
fn body_memory_is_bounded_and_only_bytes_that_came_count() {
    let service = Service::start(&["--buffer-memory-mib", "16"]);
    let large = format!("{HIT_TO_COG}{}", " ".repeat(12 << 20));
    let _announcers: Vec<_> =
        (0..20).map(|_| service.announce("POST /word-ladder", JSON, 16 << 20)).collect();
    assert_eq!(service.post("/word-ladder", &large).result()["length"], 5);

    let mut stalled = service.announce("POST /word-ladder", JSON, 16 << 20);
    stalled.send(&large);
    service.await_metric("buffer_memory_bytes", 16 << 20);
    service.post("/word-ladder", &large[..2 << 20]).problem(503, "overloaded");
    assert_eq!(service.post("/word-ladder", &large[..500_000]).result()["length"], 5);
}

#[test]
fn stalled_uploads_give_up_their_memory_when_it_runs_short() {
    let service = Service::start(&["--buffer-memory-mib", "1", "--max-body-mib", "1"]);
    let padded = format!("{HIT_TO_COG}{}", " ".repeat(50_000));
    let stall = |_| {
        let mut client = service.announce("POST /word-ladder", JSON, 60_000);
        client.send(&padded);
        client
    };
    let _stalled: Vec<_> = (0..40).map(stall).collect();
    wait_until(|| service.post("/word-ladder", &padded).status == 200);
    wait_until(|| service.metric("buffer_memory_bytes") <= f64::from(1 << 20));
}

#[test]
fn over_the_limit_on_connections_a_request_gets_a_503_but_a_probe_its_answer() {
    let service = Service::start(&["--max-connections", "1", "--cors-origin", "*"]);
    let mut busy = service.announce("POST /word-ladder", &format!("{JSON}Expect: 100-continue\r\n"), 10);
    assert_eq!(busy.reply().status, 100);
    let refused = service.begin("POST /word-ladder", "Origin: https://a.example\r\n", HIT_TO_COG).reply();
    refused.problem(503, "overloaded");
    assert_eq!(refused.header("access-control-allow-origin"), "*");
    assert_eq!(service.get("/healthz").status, 200);
    drop(busy);
    wait_until(|| service.post("/word-ladder", HIT_TO_COG).status == 200);
}

#[test]
fn at_the_limit_on_connections_the_longest_idle_one_is_closed() {
    let service = Service::start(&["--max-connections", "2"]);
    let [mut older, mut newer] = [(); 2].map(|()| {
        let mut kept = service.begin("GET /healthz", "", "");
        kept.reply();
        kept
    });
    let ask_again = "GET /healthz HTTP/1.1\r\n\r\n";
    newer.send(ask_again);
    newer.reply();
    assert_eq!(service.post("/word-ladder", HIT_TO_COG).result()["length"], 5);
    assert_eq!(older.bytes_until_closed(), 0);
    newer.send(ask_again);
    assert_eq!(newer.reply().status, 200);
}

#[test]
fn a_low_limit_on_open_files_is_raised_or_lowers_the_limit_on_connections() {
    for (limit, is_lowered) in [("-S -n 64", false), ("-n 64", true)] {
        let script = format!(r#"ulimit {limit} && exec "$0" --listen 127.0.0.1:0 --max-connections 100"#);
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_puzzled")];
        let service = Service::spawn(Command::new("/bin/sh").env_clear().args(arguments));
        let _crowd: Vec<_> = (0..80).map(|_| service.connect()).collect();
        wait_until(|| service.get("/nothing").status == 404);
        service.logged("status=404");
        assert_eq!(service.log().concat().contains("--max-connections is lowered"), is_lowered);
    }
}

#[test]
fn a_log_that_nobody_reads_loses_lines_and_stops_nothing() {
    let mut process = puzzled().args(["--listen", "127.0.0.1:0"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut unread = BufReader::new(process.stderr.take().unwrap());
    let first_line = unread.by_ref().lines().next().unwrap().unwrap();
    let mut service = Service::adopt(process, &first_line);
    let flood = || {
        let mut client = service.connect();
        for _ in 0..3000 {
            client.send("GET /nothing HTTP/1.1\r\n\r\n");
            assert_eq!(client.reply().status, 404);
        }
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(flood))));
    assert!(service.metric("log_lines_dropped_total") > 0.0);
    service.signal("TERM");
    assert_eq!(service.exit_code(), Some(0));
}
