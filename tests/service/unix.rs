//! What needs signals or a shell.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::thread;

use crate::harness::{HIT_TO_COG, JSON, Service, puzzled, wait_until};

#[test]
fn a_port_in_the_address_outranks_the_variable_and_the_binary_is_its_own_probe() {
    let mut service = Service::spawn(puzzled().envs([("PORT", "1"), ("PUZZLED_LISTEN", "127.0.0.1:0")]));
    let port = service.address.rsplit(':').next().unwrap().to_owned();
    let probe = || {
        puzzled()
            .arg("healthcheck")
            .envs([("PUZZLED_LISTEN", "0.0.0.0"), ("PORT", &port)])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(port != "1" && probe());
    service.signal("INT");
    assert_eq!(service.exit_code(), Some(0));
    assert!(!probe());
}

#[test]
fn a_signal_lets_the_request_in_flight_finish_while_readiness_fails() {
    let mut service = Service::start(&[]);
    let mut idle = service.begin("GET /readyz", "", "");
    assert_eq!(idle.reply().status, 200);
    let mut in_flight =
        service.announce("POST /word-ladder", &format!("{JSON}Expect: 100-continue\r\n"), HIT_TO_COG.len());
    assert_eq!(in_flight.reply().status, 100);

    service.signal("TERM");
    assert_eq!(idle.bytes_until_closed(), 0);
    service.get("/readyz").problem(503, "overloaded");
    in_flight.send(HIT_TO_COG);
    assert_eq!(in_flight.reply().result()["length"], 5);
    assert_eq!(service.exit_code(), Some(0));
}

#[test]
fn during_the_delay_work_is_still_taken() {
    let service = Service::start(&["--shutdown-delay-ms", "600000"]);
    service.signal("TERM");
    wait_until(|| service.get("/readyz").status == 503);
    assert_eq!(service.get("/healthz").status, 200);
    let reply = service.post("/word-ladder", HIT_TO_COG);
    assert_eq!((&reply.result()["length"], reply.header("connection")), (&5.into(), "close"));
}

#[test]
fn a_half_sent_request_does_not_outlast_the_drain_limit() {
    let mut service = Service::start(&["--drain-timeout-ms", "100"]);
    let mut half_sent =
        service.announce("POST /word-ladder", &format!("{JSON}Expect: 100-continue\r\n"), 100);
    assert_eq!(half_sent.reply().status, 100);
    service.signal("TERM");
    assert_eq!(service.exit_code(), Some(0));
    service.logged("the drain limit passed");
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
