use std::fs;
use std::path::Path;

use serde_json::json;

use crate::harness::Service;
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
        [&listed[1], &listed[2]],
        [&json!({"name": "fr", "words": 4}), &json!({"name": "tiny", "words": 2})]
    );

    let ladder = json!({"start": "mere", "end": "pire", "dictionary": "fr", "ignore_accents": true});
    assert_eq!(
        service.post("/word-ladder", ladder.to_string()).result()["path"],
        json!(["mere", "Père", "pire"])
    );
    let search = json!({"board": ["ARCEN", "OLEIC", "OZÈRE", "..P.."], "dictionary": "fr", "movement": "eight_way", "include_paths": false});
    let found = service.post("/word-search/all", search.to_string()).result()["words"].take();
    assert_eq!(found, json!([{"word": "Père"}, {"word": "Zoo"}, {"word": "arc-en-ciel"}]));
}

#[test]
fn a_bad_list_stops_the_start_up() {
    let columns =
        refusal(&["--dictionary-dir", &folder("columns", &[("counts.txt", b"cat\ndog\t12\n")])], &[]);
    assert!(columns.contains("counts.txt\", line 2") && columns.contains("columns"), "{columns}");
    assert!(refusal(&["--dictionary-dir", &folder("empty", &[("none.txt", b"")])], &[]).contains("no words"));
    assert!(refusal(&["--dictionary-dir", "no/such/folder"], &[]).contains("no/such/folder"));
}
