//! Solutions as students write them, apart from those that the generators use. Each is right unless it is
//! given the name of a mistake. `None` is a crash, or too many steps.

use std::collections::{HashMap, HashSet, VecDeque};

use puzzled::{snakes_and_ladders, word_ladder, word_search};

const MOST_STEPS: usize = 500_000;

pub fn ladder(case: &word_ladder::TestCase, mistake: &str) -> Option<i64> {
    let (begin, end) = (case.begin_word.as_bytes().to_vec(), case.end_word.as_bytes().to_vec());
    let mut listed: HashSet<Vec<u8>> = case.word_list.iter().map(|word| word.as_bytes().to_vec()).collect();
    let distance = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a != b).count();
    let strike = |word: &[u8]| -> HashSet<_> {
        (0..word.len()).map(|at| [&word[..at], &word[at + 1..]].concat()).collect()
    };
    let sorted = |word: &[u8]| {
        let mut letters = word.to_vec();
        letters.sort_unstable();
        letters
    };
    match mistake {
        "takes_an_unlisted_end" => drop(listed.insert(end.clone())),
        "needs_a_listed_start" if !listed.contains(&begin) => return Some(0),
        "takes_turns_by_word" => return Some(ladder_by_turns(case)),
        "needs_two_letters" if begin.len() < 2 => return Some(0),
        _ => {}
    }
    let letters: HashSet<u8> = listed.iter().flatten().copied().collect();
    let (mut queue, mut seen) = (VecDeque::from([(begin.clone(), 1)]), HashSet::from([begin.clone()]));
    let (mut taken, mut steps) = (0, 0);
    while let Some((word, length)) =
        if mistake == "goes_depth_first" { queue.pop_back() } else { queue.pop_front() }
    {
        taken += 1;
        match mistake {
            "counts_steps" if word == end => return Some(length - 1),
            "counts_every_word_seen" if word == end => return Some(taken),
            "limits_the_length" if length > 1000 => return None,
            _ if word == end => return Some(length),
            "marks_words_late" => drop(seen.insert(word.clone())),
            "compares_every_pair" => steps += listed.len(),
            _ => {}
        }
        let among_all =
            |test: &dyn Fn(&[u8]) -> bool| listed.iter().filter(|next| test(next)).cloned().collect();
        let mut options: Vec<Vec<u8>> = match mistake {
            "allows_two_changes" => among_all(&|next| distance(&word, next) <= 2),
            "drops_the_wildcard" => among_all(&|next| !strike(&word).is_disjoint(&strike(next))),
            "ignores_letter_order" => among_all(&|next| {
                sorted(&word) != sorted(next) && !strike(&sorted(&word)).is_disjoint(&strike(&sorted(next)))
            }),
            _ => {
                let places = usize::from(mistake == "keeps_the_first_letter")
                    ..word.len() - usize::from(mistake == "keeps_the_last_letter");
                let forgotten = mistake.strip_prefix("forgets_").map(|letter| letter.as_bytes()[0]);
                let letters = || letters.iter().filter(|&&letter| Some(letter) != forgotten);
                let word = &word;
                let changes = places.flat_map(|at| {
                    letters().map(move |&letter| [&word[..at], &[letter], &word[at + 1..]].concat())
                });
                changes.filter(|next| next != word && listed.contains(next)).collect()
            }
        };
        options.sort();
        for next in options {
            let is_skipped = match mistake {
                "never_marks_words" => false,
                "never_moves_away" if distance(&next, &end) > distance(&word, &end) => true,
                "needs_a_word_between" if length == 1 && next == end => true,
                "marks_words_late" => seen.contains(&next),
                _ => !seen.insert(next.clone()),
            };
            queue.extend((!is_skipped).then_some((next, length + 1)));
        }
        if mistake == "marks_best_first_on_pushing" {
            queue.make_contiguous().sort_by_key(|(word, length)| {
                (length + i64::try_from(distance(word, &end)).unwrap(), word.clone())
            });
        }
        if steps + queue.len() > MOST_STEPS {
            return None;
        }
    }
    Some(if mistake == "says_minus_one" { -1 } else { 0 })
}

fn ladder_by_turns(case: &word_ladder::TestCase) -> i64 {
    let side = |word| (VecDeque::from([word]), HashMap::from([(word, 1)]));
    let [mut near, mut far] = [side(&*case.begin_word), side(&*case.end_word)];
    while let Some(word) =
        near.0.pop_front().filter(|_| case.word_list.iter().any(|word| word == case.end_word))
    {
        for next in case
            .word_list
            .iter()
            .chain([&*case.begin_word])
            .filter(|next| word.bytes().zip(next.bytes()).filter(|(a, b)| a != b).count() == 1)
        {
            if let Some(rest) = far.1.get(next) {
                return near.1[word] + rest;
            }
            if !near.1.contains_key(next) {
                near.1.insert(next, near.1[word] + 1);
                near.0.push_back(next);
            }
        }
        std::mem::swap(&mut near, &mut far);
    }
    0
}

pub fn snakes(case: &snakes_and_ladders::TestCase, mistake: &str) -> Option<i64> {
    let mut rows = case.board.clone();
    if mistake != "starts_at_the_top" {
        rows.reverse();
    }
    let first_turned = if mistake == "turns_rows_from_the_top" { rows.len() % 2 } else { 1 };
    if mistake != "never_turns_a_row" {
        rows.iter_mut().skip(first_turned).step_by(2).for_each(|row| row.reverse());
    }
    let (cells, shift) = (rows.concat(), usize::from(mistake == "counts_targets_from_zero"));
    let last = cells.len();
    let jump = |square: usize| usize::try_from(cells[square - 1]).map_or(square, |to| last.min(to + shift));
    let rolls = HashMap::from([
        ("never_rolls_one", 2..=6),
        ("rolls_zero", 0..=6),
        ("rolls_five_at_most", 1..=5),
        ("rolls_seven", 1..=7),
    ]);
    let (mut queue, mut seen) = (VecDeque::from([(1, 0, false)]), HashSet::from([1]));
    while let Some((square, moves, has_slid)) =
        if mistake == "goes_depth_first" { queue.pop_back() } else { queue.pop_front() }
    {
        if mistake == "limits_the_moves" && moves > 70 {
            break;
        }
        if square == last {
            return Some(moves + i64::from(mistake == "counts_squares"));
        }
        for landed in rolls.get(mistake).cloned().unwrap_or(1..=6).map(|roll| square + roll) {
            let ends = match mistake {
                "rolls_past_the_end" if landed > last => return None,
                _ if landed > last => vec![],
                "ignores_snakes" => vec![jump(landed).max(landed)],
                "avoids_snakes" if jump(landed) < landed => vec![],
                "takes_one_snake_at_most" if has_slid && jump(landed) < landed => vec![],
                "finishes_only_by_a_roll" if landed < last && jump(landed) == last => vec![],
                "skips_a_jump_it_stood_on" if seen.contains(&landed) => vec![],
                "chains_jumps" => vec![jump(jump(landed))],
                "may_decline_a_jump" => vec![jump(landed), landed],
                _ => vec![jump(landed)],
            };
            let fresh = ends.into_iter().filter(|&to| seen.insert(to) || mistake == "never_marks_squares");
            queue.extend(fresh.map(|to| (to, moves + 1, has_slid || to < landed)));
            seen.extend((mistake == "marks_both_ends").then_some(landed));
        }
        if mistake == "takes_the_furthest_roll" {
            queue = queue.into_iter().max().into_iter().collect();
        }
        if queue.len() > MOST_STEPS {
            return None;
        }
    }
    Some(if mistake == "says_zero" { 0 } else { -1 })
}

pub type Cell = (i32, i32);

struct Backtracker<'a> {
    letters: HashMap<Cell, char>,
    size: Cell,
    word: Vec<char>,
    ways: Vec<Cell>,
    mistake: &'a str,
    path: Vec<Cell>,
    spoiled: HashSet<Cell>,
    failed: HashSet<(Cell, usize)>,
    steps: usize,
}

impl Backtracker<'_> {
    fn is_open(&self, cell: Cell) -> bool {
        let wanted = self.word[self.path.len()];
        if self.path.contains(&cell) {
            match self.mistake {
                "marks_with_a_letter" => return wanted == 'X',
                "marks_with_the_next_letter" => return wanted as u32 == self.letters[&cell] as u32 + 1,
                "marks_by_case" => {
                    return wanted != self.letters[&cell]
                        && wanted.eq_ignore_ascii_case(&self.letters[&cell]);
                }
                _ => {}
            }
        }
        let barred = match self.mistake {
            "reuses_cells" => &[],
            "avoids_only_the_last_cell" => &self.path[self.path.len().saturating_sub(2)..],
            "leaves_the_start_unmarked" => &self.path[self.path.len().min(1)..],
            _ => &self.path,
        };
        self.letters.get(&cell) == Some(&wanted)
            && !barred.contains(&cell)
            && !self.spoiled.contains(&cell)
            && !self.failed.contains(&(cell, self.path.len()))
    }

    fn visit(&mut self, (row, column): Cell, ways: &[Cell]) -> Option<bool> {
        self.steps = Some(self.steps + 1).filter(|&steps| steps < MOST_STEPS)?;
        self.path.push((row, column));
        if self.path.len() == self.word.len() {
            return Some(true);
        }
        let (rows, columns) = self.size;
        for &way in ways {
            let (down, across) = (row + way.0, column + way.1);
            let next = match self.mistake {
                "wraps_at_minus_one" => {
                    (if down < 0 { rows - 1 } else { down }, if across < 0 { columns - 1 } else { across })
                }
                "wraps_into_the_next_row" => (down + across.div_euclid(columns), across.rem_euclid(columns)),
                "assumes_a_square_board" if across >= rows => continue,
                _ => (down, across),
            };
            if self.is_open(next) {
                let onward = if self.mistake == "never_turns" { vec![way] } else { self.ways.clone() };
                if self.visit(next, &onward)? {
                    return Some(true);
                } else if self.mistake == "tries_one_neighbour" {
                    break;
                }
            }
        }
        self.path.pop();
        match self.mistake {
            "never_unmarks" | "unmarks_only_between_starts" => self.spoiled.insert((row, column)),
            "never_unmarks_the_start" if self.path.is_empty() => self.spoiled.insert((row, column)),
            "remembers_failures" => self.failed.insert(((row, column), self.path.len())),
            _ => false,
        };
        Some(false)
    }
}

/// Tries the directions in the order of `ways`.
pub fn search(case: &word_search::TestCase, mistake: &str, ways: &[Cell]) -> Option<bool> {
    let fold = |letter: char| if mistake == "ignores_case" { letter.to_ascii_lowercase() } else { letter };
    let rows = (0..).zip(&case.board);
    let cells: Vec<(Cell, char)> = rows
        .flat_map(|(row, text)| {
            (0..).zip(text.chars()).map(move |(column, letter)| ((row, column), fold(letter)))
        })
        .collect();
    let (mut word, mut ways): (Vec<char>, _) = (case.word.chars().map(fold).collect(), ways.to_vec());
    let supply = |letter: char| cells.iter().filter(|cell| cell.1 == letter).count();
    let has_the_letters =
        word.iter().all(|&letter| supply(letter) >= word.iter().filter(|&&other| other == letter).count());
    match mistake {
        "only_counts_letters" => return Some(has_the_letters),
        "" | "starts_at_the_common_end" if !has_the_letters => return Some(false),
        "" if supply(word[0]) > supply(word[word.len() - 1]) => word.reverse(),
        "needs_a_neighbour" if cells.len() == 1 => return Some(false),
        "needs_a_spare_cell" if word.len() >= cells.len() => return Some(false),
        "skips_the_last_letter" => word.truncate(1.max(word.len() - 1)),
        "misses_a_direction" => ways.truncate(3),
        "goes_diagonally" => ways.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
        _ => {}
    }
    let ((row, column), _) = cells[cells.len() - 1];
    let mut solver = Backtracker {
        letters: cells.iter().copied().collect(),
        size: (row + 1, column + 1),
        word,
        ways: ways.clone(),
        mistake,
        path: Vec::new(),
        spoiled: HashSet::new(),
        failed: HashSet::new(),
        steps: 0,
    };
    for (start, _) in cells {
        if solver.is_open(start) {
            let is_found = solver.visit(start, &ways)?;
            if is_found || mistake == "tries_one_start" {
                return Some(is_found);
            }
        }
        solver.spoiled.retain(|_| mistake != "unmarks_only_between_starts");
    }
    Some(false)
}
