//! The bounds on bodies and connections. Those on solves are tested with a stand-in, beside the source.

use crate::contract::{GZIPPED, gzip};
use crate::harness::{HIT_TO_COG, JSON, Service, wait_until};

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
fn a_solve_over_both_limits_on_memory_is_told_the_lower() {
    let service = Service::start(&["--solver-memory-mib", "8"]);
    let body = r#"{"squares": 100000, "dice_count": 10, "die_sides": 100, "roll_again_on": 500, "forfeit_after": 10}"#;
    let detail = service.post("/snakes-and-ladders/analyze", body).problem(422, "limit_exceeded");
    assert!(detail.contains(" 8 MiB"), "{detail}");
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
