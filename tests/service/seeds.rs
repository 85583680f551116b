//! A request and its seed give one reply: on every platform, in every process, and whatever came before.

use serde_json::{Value, json};

use crate::bulk::solve;

/// Each line has the digest of a result, a route and a body.
const SEEDED: &str = include_str!("seeds.txt");

/// FNV-1a, since the standard library's hash may change.
fn digest(result: &Value) -> String {
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", result.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, add))
}

/// The `lines` as a new process would write them, answering one at a time.
fn answered(lines: &[String]) -> Vec<String> {
    let requests: Vec<&str> = lines.iter().map(|line| line.split_once(' ').unwrap().1).collect();
    let as_input = |request: &&str| {
        let (route, body) = request.split_once(' ').unwrap();
        format!("{}\n", json!({"route": route, "body": serde_json::from_str::<Value>(body).unwrap()}))
    };
    let (code, replies, _) =
        solve(&["--solver-threads", "1"], requests.iter().map(as_input).collect::<String>());
    assert_eq!(code, 0, "{:?}", replies.iter().find(|reply| reply["result"].is_null()));
    requests
        .iter()
        .zip(replies)
        .map(|(request, reply)| format!("{} {request}", digest(&reply["result"])))
        .collect()
}

#[test]
fn seeded_replies_have_the_recorded_digests_in_any_order() {
    let mut lines: Vec<String> = SEEDED.lines().map(String::from).collect();
    if std::env::var_os("UPDATE_SEEDS").is_some() {
        lines = answered(&lines);
        std::fs::write("tests/service/seeds.txt", lines.join("\n") + "\n").unwrap();
    }
    for (got, recorded) in answered(&lines).iter().zip(&lines) {
        assert_eq!(got, recorded, "if a generator was meant to change, run this test with UPDATE_SEEDS=1");
    }
    // With the recorded order, this puts each request both before and after each other one.
    lines.reverse();
    assert_eq!(answered(&lines), lines);
}

#[test]
fn every_route_that_takes_a_seed_has_a_digest() {
    let description = crate::harness::Service::start(&[]).get("/openapi.json").json();
    let takes_a_seed = |methods: &Value| {
        let schema = methods["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str();
        schema
            .is_some_and(|schema| description.pointer(&format!("{}/properties/seed", &schema[1..])).is_some())
    };
    let seeded: Vec<_> = description["paths"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, methods)| takes_a_seed(methods))
        .collect();
    assert!(seeded.len() >= 7);
    for (route, _) in seeded {
        assert!(SEEDED.contains(&format!(" {route} ")), "{route}");
    }
}
