//! The description and the manual say what the service does.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::harness::{Service, puzzled};

#[test]
fn the_committed_description_is_the_generated_one() {
    let served = Service::start(&[]).get("/openapi.yaml").body;
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write("openapi.yaml", &served).unwrap();
    }
    assert!(
        served.lines().eq(fs::read_to_string("openapi.yaml").unwrap().lines()),
        "openapi.yaml is stale: run `UPDATE_OPENAPI=1 cargo test`"
    );
}

#[test]
fn every_route_has_an_example_that_works() {
    let service = Service::start(&[]);
    let description = service.get("/openapi.json").json();
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 22);
    for (path, methods) in paths {
        if let Some(post) = methods.get("post") {
            let reply =
                service.post(path, post["requestBody"]["content"]["application/json"]["example"].to_string());
            assert!(reply.result()["found"] != false && reply.result()["count"] != 0, "{path}");
        } else if let Some(content) =
            methods["get"]["responses"]["200"]["content"]["application/json"].get("example")
        {
            assert_eq!(&service.get(path).json(), content);
        } else {
            assert_eq!(service.get(path).status, 200);
        }
    }
}

/// Equal, but that the manual may round a number.
fn is_shown_truly(shown: &Value, real: &Value) -> bool {
    match (shown, real) {
        (Value::Object(shown), Value::Object(real)) => {
            let is_true =
                |(name, value)| real.get::<String>(name).is_some_and(|real| is_shown_truly(value, real));
            shown.len() == real.len() && shown.iter().all(is_true)
        }
        (Value::Array(shown), Value::Array(real)) => {
            shown.len() == real.len() && shown.iter().zip(real).all(|(a, b)| is_shown_truly(a, b))
        }
        _ if shown.is_f64() => {
            shown.as_f64().zip(real.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= 1e-3 * b)
        }
        _ => shown == real,
    }
}

/// Sends each `curl … -d '…'` that is followed by a block of JSON.
#[test]
fn every_example_in_the_manual_is_true() {
    let (service, mut checked) = (Service::start(&[]), 0);
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
        .chain([PathBuf::from("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        let blocks: Vec<&str> = text.split("```").skip(1).step_by(2).collect();
        for pair in blocks.windows(2).filter(|pair| pair[0].contains(" -d '")) {
            let route = pair[0].split("localhost:8080").nth(1).unwrap().split([' ', '\'']).next().unwrap();
            let mut real = service
                .post(route, pair[0].split(" -d '").nth(1).unwrap().split('\'').next().unwrap())
                .json();
            let mut shown: Value = serde_json::from_str(pair[1].strip_prefix("json").unwrap()).unwrap();
            shown.as_object_mut().unwrap().remove("request_id");
            real.as_object_mut()
                .unwrap()
                .retain(|name, _| !["timing", "request_id"].contains(&name.as_str()));
            assert!(is_shown_truly(&shown, &real), "{} {route}: {real}", page.display());
            checked += 1;
        }
    }
    assert!(checked >= 18, "{checked}");
}

#[test]
fn the_manual_lists_every_flag() {
    let help = String::from_utf8(puzzled().arg("--help").output().unwrap().stdout).unwrap();
    let manual = fs::read_to_string("docs/operating.md").unwrap();
    for flag in help
        .split_whitespace()
        .filter(|word| word.starts_with("--") && !["--help", "--version"].contains(word))
    {
        assert!(manual.contains(&format!("| `{flag}`")), "{flag}");
        assert!(help.contains(&format!("PUZZLED_{}", flag[2..].replace('-', "_").to_uppercase())), "{flag}");
    }
}
