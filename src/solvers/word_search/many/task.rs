//! The words of a trie to find, and how each engine is run on them.

use fixedbitset::FixedBitSet;

use super::finds::Recorder;
use super::masks;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::ragged::Ragged;
use crate::solvers::text::Letter;
use crate::solvers::word_search::board::Board;
use crate::solvers::word_search::engines::ManyWords;
use crate::solvers::word_search::lines::{Automaton, Next};
use crate::solvers::word_search::trie::Trie;
use crate::solvers::word_search::walk::{Alone, Walk, Wants};

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub board: &'a Board,
    /// The board's tiles, in the alphabet of the trie's words.
    pub tiles: &'a Ragged<Letter>,
    pub trie: &'a Trie,
    /// The trie's automaton, if it was built ahead of time.
    pub automaton: Option<&'a Automaton>,
    pub alone: Alone<'a>,
    pub budget: &'a Budget,
}

impl Task<'_> {
    /// False if the engine gives up, which records nothing.
    pub(super) fn run(self, engine: ManyWords, recorder: &mut Recorder<'_>) -> Result<bool, Stop> {
        match engine {
            ManyWords::Masks => masks::walk(self.board, self.tiles, self.trie, recorder, self.budget),
            ManyWords::Walk => walk(self, recorder).map(|()| true),
            ManyWords::Automaton => read_lines(self, recorder).map(|()| true),
        }
    }
}

fn walk(
    Task { board, tiles, trie, alone, budget, .. }: Task<'_>,
    recorder: &mut Recorder<'_>,
) -> Result<(), Stop> {
    Walk::new(board, tiles, trie, budget)?.handing_hard_words_to(alone).run(&[], |node, cells| {
        recorder.add(trie.node(node).word, cells.iter().map(|&cell| board.position(cell)))?;
        Ok(Wants::OtherWords)
    })
}

fn read_lines(
    Task { board, tiles, trie, automaton, budget, .. }: Task<'_>,
    recorder: &mut Recorder<'_>,
) -> Result<(), Stop> {
    let automaton = match automaton {
        Some(prebuilt) => prebuilt,
        None => &Automaton::new(trie, budget)?,
    };
    let codes = tiles.map(|&letter| trie.code(letter), budget)?;
    let mut found = FixedBitSet::with_capacity(trie.len());
    // A word that was read before brought all its suffixes with it, unless they began inside a tile.
    let after_repeat = if board.has_long_tiles() { Next::Shorter } else { Next::Onward };
    automaton.read(trie, board.shape, board.directions, &codes, budget, |reading| {
        if found.put(reading.node.index()) {
            return Ok(after_repeat);
        }
        let path = reading.path(board.shape).map(|cell| board.position(cell));
        recorder.add(trie.node(reading.node).word, path)?;
        Ok(Next::Shorter)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::solvers::text::{Lexicon, WordList};
    use crate::solvers::word_search::engines::engines_for;
    use crate::solvers::word_search::ids::CellId;
    use crate::solvers::word_search::many::search::TrieSearch;
    use crate::solvers::word_search::punctuation::Source;
    use crate::solvers::word_search::tile::Tile;
    use crate::solvers::word_search::{Filter, Movement, Options, Rows};

    /// Whether `path`, which has `spelled` so much of `word`, can be finished.
    fn can_finish(board: &Board, word: &[Letter], path: &[CellId], spelled: &[usize]) -> bool {
        let next: Vec<CellId> = if path.is_empty() {
            (0..board.shape.cells()).map(CellId::at).collect()
        } else {
            board.steps_after(path).collect()
        };
        spelled.contains(&word.len())
            || next.into_iter().filter(|cell| !path.contains(cell)).any(|cell| {
                let spelled = Tile(&board.tiles[cell])
                    .advance_in_word(spelled, word, &Budget::without_limits())
                    .unwrap();
                !spelled.is_empty() && can_finish(board, word, &[path, &[cell]].concat(), &spelled)
            })
    }

    #[test]
    fn each_engine_agrees_with_brute_force() {
        let budget = Budget::without_limits();
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let tiles = ["a", "a", "b", "b", "c", "", "ab", "*", "a/c", "b-", "-ca", "-a/bc"];
        for turn in 0..900 {
            // Without special tiles, with those of one letter, and with all.
            let tiles = [&tiles[..7], &[&tiles[..6], &tiles[7..9]].concat(), &tiles[..]][turn % 3].to_vec();
            let movement = [Movement::Orthogonal, Movement::EightWay, Movement::StraightLine][turn / 3 % 3];
            let [rows, columns] = [(); 2].map(|()| random.random_range(1..=4));
            let cells: Vec<&str> = (0..rows * columns).map(|_| *tiles.choose(&mut random).unwrap()).collect();
            let options = Options::default().with_movement(movement).with_special_tiles();
            let board =
                Board::new(&Rows::from_cells(cells.chunks(columns)).unwrap(), options, &budget).unwrap();
            let word = |place| (0..=place % 7).map(|_| random.random_range('a'..='c')).collect::<String>();
            let list = WordList::new((0..21).map(word)).unwrap();
            let lexicon = Lexicon::new(&list, board.alphabet.clone(), |_| true, &budget).unwrap();
            let on_board = lexicon.words.iter().filter(|(_, word)| can_finish(&board, word, &[], &[0]));
            let expected: BTreeSet<u32> = on_board.map(|(number, _)| number).collect();

            for engines in [engines_for(&board).for_many_words, &[ManyWords::Walk]] {
                let filter = Filter::default();
                let mut search =
                    TrieSearch::new(&board, &lexicon, Source::Request, &filter, &budget).unwrap();
                search.engines = engines;
                search.among((0..).take(lexicon.len())).unwrap();
                let found: BTreeSet<u32> = search.finds.entries.iter().map(|entry| entry.word).collect();
                assert_eq!(found, expected, "{engines:?} {movement:?} {cells:?}");
                for entry in &search.finds.entries {
                    let word = board.word(list.entry(lexicon.entries[entry.word as usize]), &budget).unwrap();
                    let path: Vec<_> =
                        search.finds.paths[entry.row].iter().map(|at| at.map(i64::from)).collect();
                    assert!(board.check(&word, &path, &budget).unwrap().complete);
                }
            }
            for (number, word) in lexicon.words.iter() {
                let is_found = board.trace(&[], word, &budget).unwrap().is_some();
                assert_eq!(is_found, expected.contains(&number), "{movement:?} {cells:?} {word:?}");
            }
        }
    }
}
