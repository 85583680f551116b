//! Answers that are text, as people and models write them.

use serde_json::{Value, json};

use crate::bulk::solve;

fn request(puzzle: &str, answer: &Value) -> Value {
    let (route, body) = match puzzle {
        "ladder" => (
            "/word-ladder/check",
            json!({"start": "cold", "end": "card", "dict": ["cord", "card"], "ladder": answer}),
        ),
        "rolls" => ("/snakes-and-ladders/check", json!({"squares": 9, "rolls": answer})),
        _ => ("/word-search/check", json!({"board": ["AB", "XC"], "word": "ABC", "path": answer})),
    };
    json!({"route": route, "body": body})
}

pub fn results(requests: &[Value]) -> Vec<Value> {
    let lines: Vec<String> = requests.iter().map(Value::to_string).collect();
    let (status, mut replies, _) = solve(&["--timeout-ms", "600000"], lines.join("\n"));
    assert!(status == 0 && replies.len() == requests.len(), "{replies:?}");
    replies.iter_mut().map(|reply| reply["result"].take()).collect()
}

#[test]
fn replies_are_read_as_a_careful_person_would() {
    let mut faults = Vec::new();
    for section in include_str!("replies.txt").split("\n# ").skip(1) {
        let mut lines = section.lines();
        let (puzzle, entries) = lines.next().unwrap().split_once(' ').unwrap();
        let entries: Value = serde_json::from_str(entries).unwrap();
        let texts: Vec<String> =
            lines.flat_map(|line| ["\n", "\r\n"].map(|end| line.replace('⏎', end))).collect();
        let answers = texts.iter().map(|text| json!(text)).chain([entries.clone()]);
        let mut rulings = results(&answers.map(|answer| request(puzzle, &answer)).collect::<Vec<_>>());
        let mut as_a_list = rulings.pop().unwrap();
        assert_eq!(as_a_list.get("read_as").is_some(), entries.is_null());
        as_a_list["read_as"] = entries;
        let misread = texts.iter().zip(rulings).filter(|(_, ruling)| *ruling != as_a_list);
        faults.extend(misread.map(|(text, ruling)| format!("{text:?} is read as {}", ruling["read_as"])));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_puzzle_s_own_words_are_entries_whatever_they_look_like() {
    for (words, text) in [
        (&["ant", "and", "end"][..], "ant and end"),
        (&["to", "do", "de"], "to do de"),
        (&["as", "is", "it"], "as, is, it"),
        (&["wait", "bait", "bail"], "wait, bait, bail"),
        (&["fuß-a", "fuß-x"], "FUSS-A -> FUSS-X"),
        (&["a.m.", "p.m."], "The answer is a.m., p.m."),
        (&["12", "22"], "1. 12\n2. 22"),
    ] {
        let body = json!({"start": words[0], "end": words.last(), "dict": words, "language": "de", "ignore_accents": true, "ladder": text});
        assert_eq!(
            results(&[json!({"route": "/word-ladder/check", "body": body})])[0]["optimal"],
            true,
            "{text}"
        );
    }
}
