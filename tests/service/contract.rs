use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::harness::{HIT_TO_COG, JSON, Service};

pub const GZIPPED: &str = "Content-Type: application/json\r\nContent-Encoding: gzip\r\n";

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn holds(wanted: &Value, found: &Value) -> bool {
    wanted.as_object().map_or(wanted == found, |fields| {
        fields
            .iter()
            .all(|(name, value)| found.get(name).map_or(value == "ABSENT", |found| holds(value, found)))
    })
}

/// Each line of `cases.txt` is a route, a body, and then either what the result must hold and a
/// word of any warning, or an error's code, its pointer, and a phrase of its detail.
#[test]
fn the_table_of_cases() {
    let service = Service::start(&[]);
    let mut faults = Vec::new();
    for line in include_str!("cases.txt").lines().filter(|line| line.starts_with('/')) {
        let columns: Vec<&str> = line.split(" | ").map(str::trim).collect();
        let reply = service.post(columns[0], columns[1].replace("LONG", &"x".repeat(300)));
        let is_right = if let Ok(wanted) = serde_json::from_str(columns[2]) {
            let warnings = reply.json().get("warnings").map(Value::to_string);
            let warns_rightly = match (warnings, columns.get(3)) {
                (Some(all), Some(word)) => all.contains(word),
                (all, word) => all.is_none() && word.is_none(),
            };
            reply.status == 200 && holds(&wanted, &reply.result()) && warns_rightly
        } else {
            let status = if columns[2] == "malformed_json" { 400 } else { 422 };
            let pointer =
                reply.json()["pointer"].as_str().map_or("none".into(), |pointer| format!("#{pointer}"));
            let is_clear = |detail: String| detail.contains(columns[4]) && !detail.contains(&"x".repeat(101));
            reply.json()["code"] == columns[2]
                && pointer == columns[3]
                && is_clear(reply.problem(status, columns[2]))
        };
        faults.extend((!is_right).then(|| format!("{line}\n  {}", reply.body)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn timing_is_the_same_in_the_body_and_the_header_and_adds_up() {
    let reply = Service::start(&[]).post("/word-ladder", HIT_TO_COG);
    let phases = reply.header("server-timing").split(", ").map(|phase| phase.split_once(";dur=").unwrap());
    let times: Vec<f64> = phases
        .map(|(name, milliseconds)| {
            let microseconds = reply.json()["timing"][format!("{name}_us")].as_f64().unwrap();
            assert!((1000.0 * milliseconds.parse::<f64>().unwrap() - microseconds).abs() < 0.01);
            microseconds
        })
        .collect();
    assert!(times.iter().all(|&time| time > 0.0) && (times[0] + times[1] + times[2] - times[3]).abs() < 0.01);
}

#[test]
fn a_request_id_is_kept_if_it_is_fit_and_replaced_if_not() {
    let service = Service::start(&[]);
    let id_for = |id: &str| {
        service
            .begin("GET /healthz", &format!("X-Request-Id: {id}\r\n"), "")
            .reply()
            .header("x-request-id")
            .to_owned()
    };
    assert_eq!(id_for("trace-\"1\""), "trace-\"1\"");
    for unfit in ["two words", "é", "", &"x".repeat(129)] {
        assert!(id_for(unfit).len() == 32 && id_for(unfit) != id_for(unfit));
    }
}

#[test]
fn media_types_and_encodings() {
    let service = Service::start(&[]);
    let post = |headers: &str, body: &[u8]| service.begin("POST /word-ladder", headers, body).reply();
    for kind in ["application/json; charset=utf-8", "Application/JSON", "application/vnd.game+json"] {
        assert_eq!(post(&format!("Content-Type: {kind}\r\n"), HIT_TO_COG.as_bytes()).result()["length"], 5);
    }
    assert_eq!(post(GZIPPED, &gzip(format!("\u{feff}{HIT_TO_COG}"))).result()["length"], 5);
    for headers in ["", "Content-Type: text/plain\r\n", "Content-Type: application/jsonp\r\n"] {
        assert!(
            post(headers, b"{}")
                .problem(415, "unsupported_media_type")
                .contains("Content-Type: application/json")
        );
    }
    let brotli = post(&format!("{JSON}Content-Encoding: br\r\n"), b"{}");
    assert!(brotli.problem(415, "unsupported_media_type").contains("gzip"));
    assert_eq!([brotli.header("accept-encoding"), post("", b"{}").header("accept-encoding")], ["gzip", ""]);
    let utf16: Vec<u8> = HIT_TO_COG.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let zipped = gzip(HIT_TO_COG);
    for (headers, body, cause) in [
        (JSON, &utf16[..], "UTF-16"),
        (JSON, b"{\"start\": \"p\xe8re\"}", "not UTF-8"),
        (JSON, &zipped, "Content-Encoding: gzip"),
        (GZIPPED, &zipped[..zipped.len() - 4], "gzip"),
        (GZIPPED, HIT_TO_COG.as_bytes(), "gzip"),
    ] {
        assert!(post(headers, body).problem(400, "malformed_json").contains(cause), "{cause}");
    }
}

#[test]
fn the_body_limit_counts_announced_chunked_and_unzipped_bytes() {
    let service = Service::start(&["--max-body-mib", "1"]);
    let padded = |length: usize| format!("{HIT_TO_COG}{}", " ".repeat(length - HIT_TO_COG.len()));
    assert_eq!(service.post("/word-ladder", padded(1 << 20)).result()["length"], 5);
    let unread = service.post("/word-ladder", padded(20 << 20));
    unread.problem(413, "body_too_large");
    assert_eq!(
        (unread.header("connection"), service.post("/word-ladder", "{}").header("connection")),
        ("close", "")
    );
    service
        .begin("POST /word-ladder", GZIPPED, gzip(padded((1 << 20) + 1)))
        .reply()
        .problem(413, "body_too_large");
    let mut chunked = service.connect();
    chunked.send(format!(
        "POST /word-ladder HTTP/1.1\r\n{JSON}Transfer-Encoding: chunked\r\n\r\n200000\r\n{}",
        padded(2 << 20)
    ));
    chunked.reply().problem(413, "body_too_large");
}

#[test]
fn counts_and_sizes_over_a_limit_are_named() {
    let service = Service::start(&["--buffer-memory-mib", "16"]);
    let row = vec![-1; 500_001];
    for (route, body, limit) in [
        ("/word-ladder", json!({"start": "a", "end": "b", "dict": vec![""; 1_000_001]}), "1000000 entries"),
        ("/snakes-and-ladders", json!({"board": [row, row]}), "1000000 cells"),
        ("/word-search", json!({"board": ["A".repeat(1_000_001)], "word": "A"}), "1000000 cells"),
        ("/word-search", json!({"board": ["A"], "word": "A".repeat(1_000_001)}), "1000000 letters"),
        ("/word-search", json!({"board": ["A"], "word": format!("A{}", "\u{301}".repeat(64))}), "128 bytes"),
        ("/snakes-and-ladders/analyze", json!({"squares": 1, "horizon": 1_000_000_000}), "256 MiB"),
        (
            "/snakes-and-ladders",
            json!({"squares": 1_000_000, "die_sides": 1}),
            "response may be at most 16 MiB",
        ),
    ] {
        assert!(
            service.post(route, body.to_string()).problem(422, "limit_exceeded").contains(limit),
            "{limit}"
        );
    }
    service.post("/word-ladder", "[".repeat(5_000_000)).problem(400, "malformed_json");
}

#[test]
fn unknown_routes_and_methods_get_problem_documents() {
    let service = Service::start(&[]);
    for path in ["/word-ladders", "/docs/none.js", "/docs/%ff", "/playground/../Cargo.toml"] {
        service.get(path).problem(404, "not_found");
    }
    let wrong_method = service.get("/word-search");
    wrong_method.problem(405, "method_not_allowed");
    assert_eq!(wrong_method.header("allow"), "POST");
}

#[test]
fn replicas_agree_and_a_drawn_seed_makes_its_puzzle_again() {
    let (one, other) = (Service::start(&[]), Service::start(&[]));
    for (route, mut request) in [
        ("/word-ladder/generate", json!({"word_length": 5, "steps": 6, "dictionary": "english"})),
        (
            "/snakes-and-ladders/generate",
            json!({"squares": 100, "snakes": 10, "ladders": 9, "expected_moves": 55.5}),
        ),
        ("/word-search/generate", json!({"words": ["किताब", "कमल"], "rows": 6, "columns": 6})),
    ] {
        let drawn = one.post(route, request.to_string()).result();
        assert_ne!(drawn["seed"], one.post(route, request.to_string()).result()["seed"]);
        request["seed"] = drawn["seed"].clone();
        assert_eq!(other.post(route, request.to_string()).result(), drawn);
    }
    let words: Vec<String> =
        (0..4000_u32).map(|number| format!("{}{:04}я", "z".repeat(20), number * 7 % 10_000)).collect();
    let ladder = json!({"start": words[0], "end": words[3999], "dict": words}).to_string();
    assert_eq!(one.post("/word-ladder", &ladder).result(), other.post("/word-ladder", &ladder).result());
}

#[test]
fn pages_come_from_the_binary_under_a_strict_policy() {
    let service = Service::start(&[]);
    let page = service.get("/");
    assert!(page.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
    for file in std::fs::read_dir("src/service/http/playground").unwrap().map(|entry| entry.unwrap()) {
        let path = format!("/playground/{}", file.file_name().display()).replace("playground/index.html", "");
        assert_eq!(service.get(&path).body, std::fs::read_to_string(file.path()).unwrap(), "{path}");
    }
    assert!(service.get("/docs").body.contains("swagger-ui-bundle.js"));
    assert!(service.get("/docs/swagger-ui-bundle.js").status == 200);
}

#[test]
fn a_page_that_the_browser_has_is_not_sent_again() {
    let service = Service::start(&[]);
    for path in ["/", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.json"] {
        let tag = service.get(path).header("etag").to_owned();
        let again = |tags: &str| {
            service.begin(&format!("GET {path}"), &format!("If-None-Match: {tags}\r\n"), "").reply()
        };
        assert_eq!(
            [&tag, &format!("\"old\", W/{tag}"), "\"old\""].map(|tags| again(tags).status),
            [304, 304, 200]
        );
    }
}

#[test]
fn the_limit_on_headers_is_exact() {
    let service = Service::start(&[]);
    for (length, status) in [(32 << 10, 200), ((32 << 10) + 1, 431)] {
        let opening = "GET /healthz HTTP/1.1\r\nX: ";
        let mut client = service.connect();
        client.send(format!("{opening}{}\r\n\r\n", "x".repeat(length - opening.len() - 4)));
        assert_eq!(client.reply().status, status);
    }
}
