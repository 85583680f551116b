//! The solvers that people paste, as a yardstick. Each gives a bare number and trusts its input.

use std::collections::{HashSet, VecDeque};

/// Breadth-first search that tries every letter in every place.
pub fn ladder(begin: &str, end: &str, words: &[String]) -> usize {
    let mut unseen: HashSet<Vec<u8>> = words.iter().map(|word| word.as_bytes().to_vec()).collect();
    unseen.remove(begin.as_bytes());
    let mut open = VecDeque::from([(begin.as_bytes().to_vec(), 1)]);
    while let Some((mut word, length)) = open.pop_front() {
        if word == end.as_bytes() {
            return length;
        }
        for place in 0..word.len() {
            let kept = word[place];
            for letter in b'a'..=b'z' {
                word[place] = letter;
                open.extend(unseen.take(&word).map(|next| (next, length + 1)));
            }
            word[place] = kept;
        }
    }
    0
}

/// Breadth-first search that tries every roll. `leads_to` is indexed by square.
pub fn snakes(leads_to: &[usize]) -> Option<usize> {
    let (last, mut moves) = (leads_to.len() - 1, vec![u32::MAX; leads_to.len()]);
    moves[1] = 0;
    let mut open = VecDeque::from([1]);
    while let Some(square) = open.pop_front() {
        if square == last {
            return Some(moves[last] as usize);
        }
        for &to in &leads_to[square + 1..=last.min(square + 6)] {
            if moves[to] == u32::MAX {
                moves[to] = moves[square] + 1;
                open.push_back(to);
            }
        }
    }
    None
}

/// Backtracking from every cell.
pub fn word_search(board: &mut [Vec<u8>], word: &[u8]) -> bool {
    fn spells(board: &mut [Vec<u8>], row: usize, column: usize, word: &[u8]) -> bool {
        let Some((&letter, rest)) = word.split_first() else { return true };
        if board.get(row).and_then(|cells| cells.get(column)) != Some(&letter) {
            return false;
        }
        board[row][column] = 0;
        let around = [
            (row + 1, column),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row, column.wrapping_sub(1)),
        ];
        let is_found = around.into_iter().any(|(row, column)| spells(board, row, column, rest));
        board[row][column] = letter;
        is_found
    }
    (0..board.len()).any(|row| (0..board[0].len()).any(|column| spells(board, row, column, word)))
}

/// A depth-first walk with a trie of 26 pointers a node.
pub struct Boggle {
    nodes: Vec<Node>,
    run: u32,
}

#[derive(Clone, Default)]
struct Node {
    next: [u32; 26],
    is_word: bool,
    seen_in_run: u32,
}

impl Boggle {
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut nodes = vec![Node::default()];
        for word in words {
            let mut at = 0;
            for letter in word.bytes().map(|letter| usize::from(letter - b'a')) {
                if nodes[at].next[letter] == 0 {
                    nodes[at].next[letter] = u32::try_from(nodes.len()).unwrap();
                    nodes.push(Node::default());
                }
                at = nodes[at].next[letter] as usize;
            }
            nodes[at].is_word = word.len() >= 3;
        }
        Self { nodes, run: 0 }
    }

    pub fn count(&mut self, cells: &[u8]) -> usize {
        self.run += 1;
        (0..16).map(|cell| self.walk(cells, cell, 0, 0)).sum()
    }

    fn walk(&mut self, cells: &[u8], cell: usize, parent: usize, used: u16) -> usize {
        let at = self.nodes[parent].next[usize::from(cells[cell] - b'a')] as usize;
        if at == 0 || used >> cell & 1 == 1 {
            return 0;
        }
        let node = &mut self.nodes[at];
        let mut found =
            usize::from(node.is_word && std::mem::replace(&mut node.seen_in_run, self.run) != self.run);
        for row in (cell / 4).saturating_sub(1)..4.min(cell / 4 + 2) {
            for column in (cell % 4).saturating_sub(1)..4.min(cell % 4 + 2) {
                found += self.walk(cells, 4 * row + column, at, used | 1 << cell);
            }
        }
        found
    }
}
