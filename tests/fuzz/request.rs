//! Sends each input as the body of a request to the route that the variable `ROUTE` names.
#![no_main]

use std::sync::LazyLock;

static ROUTE: LazyLock<String> =
    LazyLock::new(|| std::env::var("ROUTE").expect("ROUTE, such as /word-ladder"));

libfuzzer_sys::fuzz_target!(|body: &[u8]| puzzled::fuzzing::request(&ROUTE, body));
