//! Each puzzle is solved here from its prompt alone, by the rules as the prompt words them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde_json::{Value, json};

use crate::replies::results;

fn field<'a>(prompt: &'a str, name: &str) -> Option<&'a str> {
    prompt.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

/// The labels of the steps of a shortest way.
fn shortest<T: Clone + Ord>(
    start: T,
    goal: &T,
    steps: impl Fn(&T) -> Vec<(String, T)>,
) -> Option<Vec<String>> {
    let mut seen = BTreeSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((at, way)) = queue.pop_front() {
        if at == *goal {
            return Some(way);
        }
        for (label, next) in steps(&at).into_iter().filter(|(_, next)| seen.insert(next.clone())) {
            queue.push_back((next, [way.clone(), vec![label]].concat()));
        }
    }
    None
}

fn ladder(prompt: &str) -> Option<Vec<String>> {
    let [first, last, words] =
        ["First word", "Last word", "Word list"].map(|name| field(prompt, name).unwrap());
    let steps = |word: &&str| {
        let is_a_step = |other: &&str| word.chars().zip(other.chars()).filter(|(a, b)| a != b).count() == 1;
        words.split(", ").filter(is_a_step).map(|other| (other.to_owned(), other)).collect()
    };
    Some([vec![first.into()], shortest(first, &last, steps)?].concat())
}

fn rolls(prompt: &str) -> Option<Vec<String>> {
    let number = |text: &str| text.parse::<u32>().unwrap();
    let last = number(field(prompt, "Last square").unwrap());
    let listed = ["Ladders", "Snakes"].into_iter().flat_map(|name| field(prompt, name).unwrap().split(", "));
    let jumps: BTreeMap<u32, u32> = listed
        .filter_map(|jump| jump.split_once(" to "))
        .map(|(from, to)| (number(from), number(to)))
        .collect();
    shortest(1, &last, |square| {
        let landings = (1..=6).map(|roll| (roll, square + roll)).filter(|&(_, landed)| landed <= last);
        landings.map(|(roll, landed)| (roll.to_string(), *jumps.get(&landed).unwrap_or(&landed))).collect()
    })
}

fn path(prompt: &str) -> Option<Vec<String>> {
    fn spell(grid: &BTreeMap<(i32, i32), char>, word: &str, path: &[(i32, i32)]) -> Option<Vec<(i32, i32)>> {
        let Some(wanted) = word.chars().nth(path.len()) else { return Some(path.into()) };
        let is_next = |cell: &(i32, i32)| {
            path.last().is_none_or(|last| (last.0 - cell.0).abs() + (last.1 - cell.1).abs() == 1)
                && !path.contains(cell)
        };
        let mut next = grid.iter().filter(|&(cell, &letter)| letter == wanted && is_next(cell));
        next.find_map(|(&cell, _)| spell(grid, word, &[path, &[cell]].concat()))
    }
    let mut grid = BTreeMap::new();
    for (row, letters) in (0..).map_while(|row| Some((row, field(prompt, &format!("Row {row}"))?))) {
        grid.extend(
            (0..).zip(letters.replace(' ', "").chars()).map(|(column, letter)| ((row, column), letter)),
        );
    }
    Some(spell(&grid, field(prompt, "Word").unwrap(), &[])?.iter().map(|cell| format!("{cell:?}")).collect())
}

#[test]
fn a_prompt_is_enough_to_solve_its_puzzle_and_earns_nothing_itself() {
    type Solver = fn(&str) -> Option<Vec<String>>;
    let puzzles: [(&str, &str, Solver); 3] = [
        ("word-ladder", "ladder", ladder),
        ("snakes-and-ladders", "rolls", rolls),
        ("word-search", "path", path),
    ];
    for (puzzle, field, solve) in puzzles {
        for edge_cases in [false, true] {
            let request = |include_prompts| {
                let body = json!({"count": 60, "max_size": if field == "ladder" { 60 } else { 5 }, "seed": 1,
                                  "edge_cases": edge_cases, "include_prompts": include_prompts});
                json!({"route": format!("/{puzzle}/test-set"), "body": body})
            };
            let [plain, mut asked] =
                <[Value; 2]>::try_from(results(&[request(false), request(true)])).unwrap();
            let mut checks = Vec::new();
            for instance in asked["instances"].as_array_mut().unwrap() {
                let prompt = instance.as_object_mut().unwrap().remove("prompt").unwrap();
                let answer = solve(prompt.as_str().unwrap())
                    .map_or("no solution".into(), |entries| entries.join(", "));
                for reply in [json!(format!("<answer>{answer}</answer>")), prompt] {
                    let mut body = instance["request"].clone();
                    body[field] = reply;
                    checks.push(json!({"route": format!("/{puzzle}/check"), "body": body}));
                }
            }
            assert_eq!(asked, plain);
            let scores: Vec<Value> = results(&checks).iter().map(|ruling| ruling["score"].clone()).collect();
            assert_eq!(scores, [1.0, 0.0].repeat(60), "{puzzle}");
        }
    }
}
