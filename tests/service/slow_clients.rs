use crate::harness::{JSON, Service, wait_until};

#[test]
fn silent_half_sent_and_idle_connections_are_closed() {
    let service = Service::start(&["--header-timeout-ms", "500", "--idle-timeout-ms", "500"]);
    let (mut silent, mut half_sent, mut idle) =
        (service.connect(), service.connect(), service.begin("GET /healthz", "", ""));
    half_sent.send("POST /word-ladder HTTP/1.1\r\nContent-");
    assert_eq!(idle.reply().status, 200);
    assert_eq!(
        [silent.bytes_until_closed(), half_sent.bytes_until_closed(), idle.bytes_until_closed()],
        [0; 3]
    );
}

#[test]
fn a_body_that_trickles_is_a_408_however_steadily_it_does() {
    let service = Service::start(&["--body-timeout-ms", "500"]);
    let mut client = service.announce("POST /word-ladder", JSON, 1_000_000);
    wait_until(|| {
        client.send(" ");
        service.log().concat().contains("status=408")
    });
    client.reply().problem(408, "request_timeout");
}

#[test]
fn a_reply_that_nobody_reads_is_dropped() {
    let service = Service::start(&["--body-timeout-ms", "500"]);
    let mut client =
        service.begin("POST /snakes-and-ladders", JSON, r#"{"squares": 1000000, "die_sides": 1}"#);
    service.logged("status=200");
    service.await_metric("buffer_memory_bytes", 0);
    // The whole reply is 52 MB.
    assert!(client.bytes_until_closed() < 40_000_000);
}

#[test]
fn a_kept_connection_outlasts_the_time_for_headers_which_starts_at_their_first_byte() {
    let service = Service::start(&["--header-timeout-ms", "500"]);
    let mut kept = service.begin("GET /healthz", "", "");
    kept.reply();
    assert_eq!(service.connect().bytes_until_closed(), 0);
    kept.send("GET /healthz HTTP/1.1\r\n\r\nGET");
    assert_eq!(kept.reply().status, 200);
    kept.send(" /healthz");
    assert_eq!(kept.bytes_until_closed(), 0);
}
