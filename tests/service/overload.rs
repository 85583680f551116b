use std::process::Command;

use serde_json::json;

use crate::contract::{GZIPPED, gzip};
use crate::harness::{Connection, HIT_TO_COG, JSON, Service, endless_search, wait_until};

fn heavy(service: &Service) -> Connection {
    service.begin("POST /word-search", JSON, endless_search())
}

#[test]
fn light_work_overtakes_endless_work_and_a_hang_up_ends_that() {
    let service = Service::start(&["--solver-threads", "2", "--solver-memory-mib", "4000"]);
    let clients: Vec<_> = (0..6).map(|_| heavy(&service)).collect();
    service.await_metric("solves_waiting", 4);
    for _ in 0..20 {
        assert_eq!(service.post("/word-ladder", HIT_TO_COG).result()["length"], 5);
        assert!(service.metric("solves_in_flight") <= 2.0);
    }
    drop(clients);
    service.await_metric("hang_ups_total", 6);
    for gauge in ["solves_in_flight", "solves_waiting", "solver_memory_bytes", "buffer_memory_bytes"] {
        service.await_metric(gauge, 0);
    }
}

#[test]
fn a_full_queue_is_a_503_at_once() {
    let service =
        Service::start(&["--solver-threads", "1", "--max-waiting", "1", "--solver-memory-mib", "4000"]);
    let _clients = [heavy(&service), heavy(&service)];
    service.await_metric("solves_waiting", 1);
    service.post("/word-ladder", HIT_TO_COG).problem(503, "overloaded");
}

#[test]
fn a_deadline_that_goes_on_waiting_is_a_503() {
    let service = Service::start(&["--solver-threads", "1", "--solver-memory-mib", "4000"]);
    let _first = heavy(&service);
    service.await_metric("solves_in_flight", 1);
    service.post("/word-search?timeout_ms=1000", endless_search()).problem(503, "overloaded");
}

#[test]
fn solver_memory_is_bounded_for_all_solves_together() {
    let service = Service::start(&["--solver-threads", "2", "--solver-memory-mib", "24"]);
    let (large, larger) =
        (json!({"squares": 1_000_000, "die_sides": 100}), json!({"squares": 1_000_000, "die_sides": 1}));
    assert!(
        service
            .post("/snakes-and-ladders", larger.to_string())
            .problem(422, "limit_exceeded")
            .contains("24 MiB")
    );
    assert_eq!(service.post("/snakes-and-ladders", large.to_string()).result()["moves"], 10_000);

    // Billions of steps, in 15 MiB.
    let slow = json!({"squares": 30_000, "dice_count": 10, "die_sides": 100, "horizon": 33_000, "jumps": [[29_999, 1]]});
    let _holder =
        service.begin("POST /snakes-and-ladders/analyze", JSON, format!("{slow}{}", " ".repeat(2 << 20)));
    wait_until(|| service.metric("solver_memory_bytes") > 15e6);
    service.post("/snakes-and-ladders", large.to_string()).problem(503, "overloaded");
    let swelling = gzip(format!("{HIT_TO_COG}{}", " ".repeat(12 << 20)));
    service.begin("POST /word-ladder", GZIPPED, swelling).reply().problem(503, "overloaded");
    assert_eq!(service.post("/word-ladder", HIT_TO_COG).result()["length"], 5);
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
    service.post("/word-ladder", &large).problem(503, "overloaded");
    assert_eq!(service.post("/word-ladder", &large[..500_000]).result()["length"], 5);
}

#[test]
fn a_connection_over_the_limit_gets_a_503_but_a_probe_its_answer() {
    let service = Service::start(&["--max-connections", "1"]);
    let mut seated = service.begin("GET /healthz", "", "");
    seated.reply();
    service.post("/word-ladder", HIT_TO_COG).problem(503, "overloaded");
    assert_eq!(service.get("/healthz").status, 200);
    drop(seated);
    wait_until(|| service.post("/word-ladder", HIT_TO_COG).status == 200);
}

#[test]
fn running_out_of_file_descriptors_does_not_end_the_accept_loop() {
    let limited = r#"ulimit -n 32 && exec "$0" --listen 127.0.0.1:0"#;
    let service = Service::spawn(Command::new("/bin/sh").env_clear().args([
        "-c",
        limited,
        env!("CARGO_BIN_EXE_puzzled"),
    ]));
    let crowd: Vec<_> = (0..40).map(|_| service.connect()).collect();
    service.logged("cannot accept connections");
    drop(crowd);
    assert_eq!(service.post("/word-ladder?timeout_ms=30000", HIT_TO_COG).result()["length"], 5);
}
