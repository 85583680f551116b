use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::thread;

use serde_json::{Value, json};

use crate::harness::{Service, puzzled};

/// The exit code, the replies and standard error.
pub fn solve(flags: &[&str], input: impl Into<Vec<u8>>) -> (i32, Vec<Value>, String) {
    let mut command = puzzled();
    command.arg("solve").args(flags).env("PUZZLED_DEFAULT_TIMEOUT_MS", "600000");
    let mut process =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (process.stdin.take().unwrap(), input.into());
    thread::spawn(move || stdin.write_all(&input));
    let output = process.wait_with_output().unwrap();
    let replies = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (output.status.code().unwrap(), replies.collect(), String::from_utf8(output.stderr).unwrap())
}

fn lines(requests: &[Value]) -> String {
    requests.iter().map(|request| request.to_string() + "\n").collect()
}

fn batch(service: &Service, query: &str, requests: &[Value]) -> Vec<Value> {
    let reply = service.post(&format!("/batch{query}"), json!({"requests": requests}).to_string());
    serde_json::from_value(reply.result()["replies"].take()).unwrap()
}

#[test]
fn the_batch_and_the_command_give_what_each_route_gives_alone() {
    let service = Service::start(&[]);
    let description = service.get("/openapi.json").json();
    let routes = description["paths"].as_object().unwrap().iter().filter(|(route, _)| *route != "/batch");
    let request = |(route, methods): (&String, &Value)| {
        let body = &methods.get("post")?["requestBody"]["content"]["application/json"]["example"];
        Some(json!({"id": route, "route": route, "body": body}))
    };
    let requests: Vec<Value> = routes.filter_map(request).collect();
    let (code, replies, log) = solve(&[], lines(&requests));
    assert_eq!((code, &replies, &*log), (0, &batch(&service, "", &requests), ""));
    assert!(replies.len() >= 10);
    for (request, reply) in requests.iter().zip(replies) {
        let alone = service.post(request["route"].as_str().unwrap(), request["body"].to_string());
        assert_eq!(reply, json!({"id": request["id"], "status": 200, "result": alone.result()}));
    }
}

#[test]
fn a_faulty_request_fails_alone() {
    let game = "/snakes-and-ladders";
    let cases = [
        (json!({"id": -7, "route": game, "body": {"squares": 5, "dieSides": 0}}), "invalid_input"),
        (json!({"route": "/batch", "body": {"requests": []}}), "not_found"),
        (json!({"route": game}), "invalid_input"),
        (json!({"route": 1, "body": {}}), "invalid_input"),
        (json!({"id": 1.5, "route": game, "body": {"squares": 5}}), "invalid_input"),
        (json!({"route": game, "body": {"squares": 5}, "timeout_ms": 5}), "invalid_input"),
        (json!([game]), "invalid_input"),
        (json!(null), "invalid_input"),
    ];
    let good = json!({"id": "last", "route": game, "body": {"squares": 20, "jumps": [[1, 20]]}});
    let requests: Vec<Value> = cases.iter().map(|(request, _)| request.clone()).chain([good]).collect();
    let (code, replies, _) = solve(&[], lines(&requests));
    assert_eq!((code, &replies), (1, &batch(&Service::start(&[]), "", &requests)));
    assert!(
        cases.iter().zip(&replies).all(|((_, code), reply)| reply["problem"]["code"] == *code),
        "{replies:?}"
    );
    assert_eq!((&replies[0]["id"], &replies[0]["problem"]["pointer"]), (&json!(-7), &json!("/dieSides")));
    assert!(replies[8]["result"]["moves"] == 4 && replies[8]["warnings"].is_array());
}

#[test]
fn an_id_may_be_an_integer_with_a_decimal_point() {
    let request = |id: f64| json!({"id": id, "route": "/snakes-and-ladders", "body": {"squares": 9}});
    let requests = [1.0, -20.0, 1.05].map(request);
    let (_, replies, _) = solve(&[], lines(&requests));
    assert_eq!(replies, batch(&Service::start(&[]), "", &requests));
    let outcomes: Vec<_> = replies.iter().map(|reply| json!([reply["id"], reply["status"]])).collect();
    assert_eq!(json!(outcomes), json!([[1.0, 200], [-20.0, 200], [null, 422]]));
}

#[test]
fn legal_json_that_no_route_could_read_fails_alone() {
    let entries = [
        "1e999",
        r#"{"\ud800": 1}"#,
        r#"{"id": 1e999}"#,
        r#"{"route": "/snakes-and-ladders", "body": {"squares": 9}}"#,
    ];
    let mut reply =
        Service::start(&[]).post("/batch", format!(r#"{{"requests": [{}]}}"#, entries.join(" ,\n"))).result();
    let (_, replies, _) = solve(&[], entries.join("\n"));
    assert_eq!(json!(replies), reply["replies"].take());
    assert!(replies.iter().map(|reply| reply["status"].as_u64().unwrap()).eq([422, 422, 422, 200]));
}

#[test]
fn a_reply_within_the_limit_is_given_though_its_request_holds_memory_too() {
    let service = Service::start(&["--buffer-memory-mib", "4", "--max-body-mib", "4"]);
    let body = format!(r#"{{"squares": 60000, "die_sides": 1}}{}"#, " ".repeat(3 << 20));
    assert_eq!(service.post("/snakes-and-ladders", body).result()["moves"], 59_999);
}

#[test]
fn a_batch_has_limits_as_a_whole() {
    // On any machine, the first request uses up the batch's time: it would take minutes.
    let service = Service::start(&["--default-timeout-ms", "200", "--max-timeout-ms", "200"]);
    let slow = json!({"squares": 30_000, "dice_count": 10, "die_sides": 100, "horizon": 33_000, "roll_again_on": 10});
    let replies =
        batch(&service, "", &vec![json!({"route": "/snakes-and-ladders/analyze", "body": slow}); 2]);
    assert!(replies.iter().all(|reply| reply["problem"]["code"] == "deadline_exceeded"));
    assert!(replies[1]["problem"]["detail"].as_str().unwrap().contains("before it reached"));

    let service = Service::start(&["--buffer-memory-mib", "16"]);
    let games = [1_000_000, 3]
        .map(|squares| json!({"route": "/snakes-and-ladders", "body": {"squares": squares, "die_sides": 1}}));
    let replies = batch(&service, "", &games);
    assert_eq!(
        [&replies[0]["problem"]["code"], &replies[1]["result"]["moves"]],
        [&json!("limit_exceeded"), &json!(2)]
    );
    service.post("/batch", json!({"requests": vec![0; 100_001]}).to_string()).problem(422, "limit_exceeded");
    for misshapen in [
        "{}",
        "[]",
        r#"{"requests": 1}"#,
        r#"{"requests": {"requests": []}}"#,
        r#"{"requests": [], "more": 1}"#,
    ] {
        service.post("/batch", misshapen).problem(422, "invalid_input");
    }
    service.post("/batch", r#"{"requests": [}"#).problem(400, "malformed_json");
}

#[test]
fn the_command_keeps_the_order_and_numbers_the_lines_it_cannot_read() {
    let bodies: Vec<Value> =
        (1..=5000).map(|squares| json!({"squares": 1 + squares % 150, "die_sides": 1})).collect();
    let input =
        format!("\u{feff}\r\n{}{{oops\r\n \n{}\n{{\"squares\": 7}}", lines(&bodies), "x".repeat(3 << 20));
    let flags = ["--route", "/snakes-and-ladders", "--solver-threads", "3", "--max-body-mib", "1"];
    let (code, replies, _) = solve(&flags, input);
    assert_eq!((code, replies.len()), (1, 5003));
    assert!((1..).zip(&replies[..5000]).all(|(line, reply)| reply["result"]["moves"] == line % 150));
    assert!(replies[5000]["problem"]["detail"].as_str().unwrap().starts_with("Line 5002 is not JSON"));
    assert!(
        replies[5001]["problem"]["detail"].as_str().unwrap().starts_with("Line 5004 may be at most 1 MiB")
    );
    assert_eq!(replies[5002]["result"]["moves"], 1);
}

#[test]
fn the_command_reads_a_request_wherever_its_body_is() {
    let lines = [
        r#"{"id": 1, "route": "/snakes-and-ladders", "body": {"squares": 7}}"#,
        r#"{"route": "/snakes-and-ladders", "body": {"squares": 7}, "id": 1}"#,
        r#"{"id": 1, "body": {"squares": 7}, "route": "/snakes-and-ladders"}"#,
        r#"{"id": "body", "route": "/snakes-and-ladders", "body": {"squares": 7}}"#,
        r#"{"route": "/snakes-and-ladders", "body": {"squares": 7}, "extra": {}}"#,
        r#"{"route": "/nowhere", "body": {"squares": 7}}}"#,
    ];
    let (_, replies, _) = solve(&[], lines.join("\n"));
    assert!(
        replies[..3].iter().all(|reply| reply["id"] == 1 && reply["result"]["moves"] == 1),
        "{replies:?}"
    );
    assert_eq!((&replies[3]["id"], &replies[3]["result"]), (&json!("body"), &replies[0]["result"]));
    assert!(replies[4]["problem"]["detail"].as_str().unwrap().contains("extra"));
    assert_eq!(replies[5]["problem"]["code"], "malformed_json");
}

#[test]
fn the_command_answers_a_line_at_a_time_and_ends_quietly_on_a_closed_pipe() {
    let mut command = puzzled();
    command.args(["solve", "--route", "/snakes-and-ladders", "--timeout-ms", "600000"]);
    let mut process =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = process.stdin.take().unwrap();
    let mut replies = BufReader::new(process.stdout.take().unwrap()).lines();
    for moves in 1..5 {
        writeln!(stdin, r#"{{"squares": {}}}"#, 6 * moves).unwrap();
        assert!(replies.next().unwrap().unwrap().contains(&format!(r#""moves":{moves}"#)));
    }
    drop(replies);
    while writeln!(stdin, r#"{{"squares": 9}}"#).is_ok() {}
    let output = process.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_command_and_the_service_name_the_memory_limit_that_was_set() {
    let body = r#"{"squares": 1000000}"#;
    let (_, replies, _) = solve(&["--solver-memory-mib", "1", "--route", "/snakes-and-ladders"], body);
    assert!(replies[0].to_string().contains("at most 1 MiB"), "{}", replies[0]);
    let reply = Service::start(&["--solver-memory-mib", "1"]).post("/snakes-and-ladders", body);
    assert!(reply.json().to_string().contains("at most 1 MiB"));
}

#[test]
fn the_command_exits_2_if_it_cannot_run() {
    for flags in [
        &["no/such/file"][..],
        &["--route", "/word-ladders"],
        &["--dictionary-dir", "no/such/folder"],
        &["src"],
    ] {
        let (code, replies, message) = solve(flags, "");
        assert!(code == 2 && replies.is_empty() && message.lines().count() == 1, "{message}");
    }
}
