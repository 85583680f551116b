use std::fs;
use std::path::Path;

use serde_json::json;

use crate::harness::{Service, wait_until};
use crate::lifecycle::refusal;

pub fn folder(name: &str, files: &[(&str, &[u8])]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    for (file, bytes) in files {
        fs::write(folder.join(file), bytes).unwrap();
    }
    folder.display().to_string()
}

#[test]
fn mounted_lists_are_listed_and_serve_both_word_puzzles() {
    let files: [(&str, &[u8]); 4] = [
        ("fr.txt", b"# mots\r\nP\xe8re\r\np\xe8re\r\npire\r\nZoo\r\narc-en-ciel\r\n"),
        ("tiny.TXT", b"a\nb"),
        ("._fr.txt", b"\0\x05\x16"),
        ("README.md", b"not, a, list"),
    ];
    let service = Service::start(&["--dictionary-dir", &folder("mounted", &files)]);
    assert!(service.logged("Windows-1252").contains("fr.txt"));
    let listed = service.get("/dictionaries").json()["dictionaries"].take();
    assert_eq!(
        [1, 2].map(|place| json!([
            listed[place]["name"],
            listed[place]["words"],
            listed[place]["common_words"]
        ])),
        [json!(["fr", 4, 4]), json!(["tiny", 2, 2])]
    );
    assert_ne!(listed[1]["checksum"], listed[2]["checksum"]);
    service.logged("README.md");
    let unlisted = json!({"start": "pire", "end": "pile", "dictionary": "fr", "require_end_in_list": true});
    assert!(
        service.post("/word-ladder", unlisted.to_string()).json()["warnings"].to_string().contains("UTF-8")
    );

    let ladder = json!({"start": "mere", "end": "pire", "dictionary": "fr", "ignore_accents": true});
    assert_eq!(
        service.post("/word-ladder", ladder.to_string()).result()["path"],
        json!(["mere", "Père", "pire"])
    );
    let search = json!({"board": ["ARCEN", "OLEIC", "OZÈRE", "..P.."], "dictionary": "fr", "movement": "eight_way", "include_paths": false});
    let found = service.post("/word-search/all", search.to_string()).result()["words"].take();
    let entry = |word, points| json!({"word": word, "points": points, "common": true});
    assert_eq!(found, json!([entry("Père", 1), entry("Zoo", 1), entry("arc-en-ciel", 11)]));
}

#[test]
fn a_reply_is_read_with_the_punctuated_words_of_a_dictionary() {
    let folder = folder("punctuated", &[("hyphens.txt", b"x-ray\nx-rat\nxerat\nx-rated\n")]);
    let service = Service::start(&["--dictionary-dir", &folder]);
    let body = json!({"start": "g-ray", "end": "xerat", "dictionary": "hyphens", "ladder": "G-ray->X-Ray, x-rat-xerat."});
    assert_eq!(service.post("/word-ladder/check", body.to_string()).result()["optimal"], true);
}

#[test]
fn a_bad_list_stops_the_start_up() {
    let columns =
        refusal(&["--dictionary-dir", &folder("columns", &[("counts.txt", b"cat\ndog\t12\n")])], &[]);
    assert!(columns.contains("counts.txt\", line 2") && columns.contains("columns"), "{columns}");
    assert!(refusal(&["--dictionary-dir", &folder("empty", &[("none.txt", b"")])], &[]).contains("no words"));
    assert!(refusal(&["--dictionary-dir", "no/such/folder"], &[]).contains("no/such/folder"));
}

#[test]
fn a_list_of_any_name_brings_its_language_and_the_lists_beside_it() {
    let files: [(&str, &[u8]); 4] = [
        ("a,b.lst", b"cat\ncot\ncut\ncog\ndog\ndug\ndig\n"),
        ("a,b.common", b"cat\ncot\ncog\ndog\ndig\n"),
        ("tiny.blocked", b"dig\n"),
        ("turkish", "# language: tr-TR\nkız\nkış\n".as_bytes()),
    ];
    let folder = folder("named", &files);
    let service = Service::start(&["--dictionary", &format!("tiny={folder}/a,b.lst,tr={folder}/turkish")]);
    wait_until(|| service.get("/readyz").status == 200);
    let listed = service.get("/dictionaries").json()["dictionaries"].take();
    assert_eq!(
        [&listed[1]["common_words"], &listed[2]["language"], &listed[3]["name"]],
        [&json!(5), &json!("tr"), &json!("world_english")]
    );
    for seed in 0..10 {
        let request = json!({"word_length": 3, "steps": 3, "dictionary": "tiny", "seed": seed});
        let path = service.post("/word-ladder/generate", request.to_string()).result()["path"].take();
        assert!(
            path == json!(["cat", "cot", "cog", "dog"]) || path == json!(["dog", "cog", "cot", "cat"]),
            "{path}"
        );
    }
    let search = json!({"board": ["KIZ"], "dictionary": "tr", "movement": "orthogonal"});
    assert_eq!(service.post("/word-search/all", search.to_string()).result()["words"][0]["word"], "kız");
    let other_language = json!({"start": "cat", "end": "dog", "dictionary": "tiny", "language": "tr"});
    assert!(
        service
            .post("/word-ladder", other_language.to_string())
            .problem(422, "invalid_input")
            .contains("# language: tr")
    );
}

#[test]
fn hunspell_fields_are_dropped_and_odd_entries_are_logged() {
    let files: [(&str, &[u8]); 4] = [
        ("stems.txt", "3\ncela po:mg is:sg\nà la po:loc\net/P po:mg\n".as_bytes()),
        ("levels.txt", b"cold\ncolor/colour\n"),
        ("german.txt", b"# language: de\nHaus\nMaus\nraus\n"),
        ("untagged.txt", b"Haus\nMaus\nraus\n"),
    ];
    let service = Service::start(&["--dictionary-dir", &folder("spelling", &files)]);
    let search = json!({"board": ["CELA", "ETXX", "ÀLAX"], "dictionary": "stems", "min_length": 2, "movement": "straight_line"});
    let found = service.post("/word-search/all", search.to_string()).result()["words"].take();
    let words: Vec<_> = found.as_array().unwrap().iter().map(|found| &found["word"]).collect();
    assert_eq!(words, ["cela", "et", "à la"]);
    assert!(
        service.logged("stems.txt").contains("recipe")
            && service.logged("levels.txt").contains("color/colour")
    );
    assert!(
        !service.logged("untagged.txt").contains("recipe") && !service.log().concat().contains("german.txt")
    );
}
