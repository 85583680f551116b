use crate::dictionaries::folder;
use crate::harness::{HIT_TO_COG, JSON, Service, puzzled};
use crate::lifecycle::refusal;

#[test]
fn a_key_guards_the_solvers_and_the_dictionaries_and_is_never_shown() {
    let service = Service::start(&["--api-key", "open-sesame"]);
    let post = |credentials: &str| {
        service
            .begin("POST /word-ladder", &format!("{JSON}Authorization: {credentials}\r\n"), HIT_TO_COG)
            .reply()
    };
    for wrong in [
        "Bearer open-sesam",
        "Bearer open-sesameopen-sesame",
        "Bearer OPEN-SESAME",
        "Basic open-sesame",
        "Bearer",
        "open-sesame",
    ] {
        post(wrong).problem(401, "unauthorized");
    }
    assert_eq!(
        post("Bearer shut").header("www-authenticate"),
        r#"Bearer realm="puzzled", error="invalid_token""#
    );
    assert_eq!(post("bearer open-sesame").result()["length"], 5);
    let refused = service.get("/dictionaries");
    refused.problem(401, "unauthorized");
    assert_eq!(refused.header("www-authenticate"), r#"Bearer realm="puzzled""#);
    for open in ["/", "/health", "/healthz", "/readyz", "/openapi.yaml", "/docs", "/metrics"] {
        assert_eq!(service.get(open).status, 200);
    }
    service.logged("/docs");
    assert!(!service.log().concat().contains("/health"), "probes are logged at debug");
    let help = puzzled().env("PUZZLED_API_KEY", "open-sesame").arg("--help").output().unwrap().stdout;
    assert!(!service.log().concat().contains("sesam") && !String::from_utf8(help).unwrap().contains("sesam"));
}

#[test]
fn listed_origins_may_call_and_read_the_headers_even_of_errors() {
    let origins = ["--cors-origin", "https://a.example/", "--cors-origin", "https://b.example:443"];
    let service = Service::start(&[&origins[..], &["--api-key", "k"]].concat());
    let from = |line: &str, origin: &str| {
        service
            .begin(line, &format!("Origin: {origin}\r\nAccess-Control-Request-Method: POST\r\n"), "")
            .reply()
    };
    let preflight = from("OPTIONS /word-ladder", "https://a.example");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-origin")),
        (200, "https://a.example")
    );
    assert!(
        preflight.header("access-control-allow-headers").contains("authorization")
            && !preflight.header("x-request-id").is_empty()
    );
    let refused = from("POST /word-ladder", "https://b.example");
    refused.problem(401, "unauthorized");
    assert_eq!(refused.header("access-control-allow-origin"), "https://b.example");
    assert_eq!(refused.header("timing-allow-origin"), "https://b.example");
    assert!(preflight.header("access-control-allow-headers").contains("traceparent"));
    assert_eq!(refused.header("access-control-expose-headers"), "server-timing,x-request-id,retry-after");
    assert_eq!(from("OPTIONS /word-ladder", "https://c.example").header("access-control-allow-origin"), "");
    assert_eq!(from("GET /word-ladder", "https://a.example").header("allow"), "POST");
}

#[test]
fn a_request_is_one_log_line_that_its_client_cannot_forge() {
    for format in ["text", "json"] {
        let service = Service::start(&["--log-format", format]);
        let id = r#"a"status=200\n"#;
        service
            .begin("POST /word-ladder", &format!("{JSON}X-Request-Id: {id}\r\n"), r#"{"secret\nINFO": 1}"#)
            .reply();
        service.get("/secret%0AINFO");
        // Digits, such as the status, could also match a time.
        service.logged("not_found");
        let log = service.log();
        assert!(log.len() == 3 && !log.concat().contains("secret"), "{log:?}");
        let status = if format == "json" { r#""status":422"# } else { "status=422" };
        assert!(
            [r#""a\"status=200\\n""#, "/word-ladder", status, "parse_us"]
                .iter()
                .all(|part| log[1].contains(part)),
            "{log:?}"
        );
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&log[1]).is_ok_and(|line| line["id"] == id),
            format == "json"
        );
    }
}

#[test]
fn metrics_count_by_route_and_code_and_take_no_label_from_a_client() {
    let service = Service::start(&[]);
    service.post("/word-ladder", HIT_TO_COG);
    service.post("/word-ladder", "{}");
    service.get("/secret");
    service.await_metric(r#"requests_total{route="/word-ladder",code="200",problem=""}"#, 1);
    service.await_metric(r#"requests_total{route="/word-ladder",code="422",problem="invalid_input"}"#, 1);
    service.await_metric(r#"requests_total{route="other",code="404",problem="not_found"}"#, 1);
    service.await_metric(r#"queue_seconds_count{route="/word-ladder"}"#, 2);
    let text = service.get("/metrics").body;
    assert!(
        !text.contains("secret") && text.contains(r#"puzzled_solve_seconds_bucket{le="0.000001","#),
        "{text}"
    );
}

#[test]
fn any_key_of_a_file_opens_and_an_empty_file_stops_the_start_up() {
    let folder = folder(
        "keys",
        &[("two", b"\xef\xbb\xbfold\r\n\r\n new \n"), ("none", b"\n"), ("spaced", b"a\nse same")],
    );
    let service = Service::start(&["--api-key-file", &format!("{folder}/two")]);
    let status = |key| {
        service.begin("GET /dictionaries", &format!("Authorization: Bearer {key}\r\n"), "").reply().status
    };
    assert_eq!(["old", "new", "oldnew", ""].map(status), [200, 200, 401, 401]);
    assert!(service.logged("listening").contains("key_needed=true"));
    assert!(refusal(&["--api-key-file", &format!("{folder}/none")], &[]).contains("no keys"));
    let spaced = refusal(&["--api-key-file", &format!("{folder}/spaced")], &[]);
    assert!(spaced.contains("line 2") && !spaced.contains("same"), "{spaced}");
}

#[test]
fn a_trace_id_goes_into_the_log_if_it_is_one() {
    let service = Service::start(&[]);
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    service.begin("GET /docs", &format!("traceparent: 00-{trace}-00f067aa0ba902b7-01\r\n"), "").reply();
    service.begin("GET /nothing", "traceparent: 00-forged status=200\r\n", "").reply();
    for (version, path) in [("01", "/openapi.json"), ("00", "/openapi.yaml")] {
        let header = format!("traceparent: {version}-{trace}-00f067aa0ba902b7-01-more\r\n");
        service.begin(&format!("GET {path}"), &header, "").reply();
        assert_eq!(service.logged(path).contains(trace), version != "00");
    }
    assert!(service.logged("/docs").contains(trace) && !service.logged("status=404").contains("trace_id"));
}

#[test]
fn metrics_come_in_the_format_that_their_media_type_names() {
    let service = Service::start(&[]);
    let older = service.get("/metrics").body;
    assert!(
        older.contains("# TYPE puzzled_hang_ups_total counter\npuzzled_hang_ups_total 0")
            && !older.contains("# EOF")
    );
    let newer = service.begin("GET /metrics", "Accept: application/openmetrics-text\r\n", "").reply().body;
    assert!(
        newer.contains("# TYPE puzzled_hang_ups counter\npuzzled_hang_ups_total 0")
            && newer.ends_with("# EOF\n")
    );
    service.await_metric(&format!(r#"build_info{{version="{}"}}"#, env!("CARGO_PKG_VERSION")), 1);
}
