//! Walking a board and a trie together, for words that may turn.
//!
//! A branch of the trie whose words are all settled is never entered again. When the walk goes on
//! for long without settling any, it is stuck on a hard word: a word below the current node is then
//! handed to the single-word engine, and the walk goes on without it.

use fixedbitset::FixedBitSet;

use super::finds::Finds;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::Ragged;
use crate::solvers::word_search::board::Board;
use crate::solvers::word_search::direction::Movement;
use crate::solvers::word_search::trie::{ROOT, Trie, bit};

/// Decides the word that ends at a node, and gives its cells.
pub(super) type Alone<'a> = &'a dyn Fn(u32) -> Result<Option<List<u32>>, Stop>;

/// Finds the words of `trie`, which may turn, on a board whose `tiles` are in its codes.
pub(super) fn walk(
    board: &Board,
    tiles: &Ragged<u32>,
    trie: &Trie,
    alone: Alone<'_>,
    finds: &mut Finds,
    budget: &Budget,
) -> Result<(), Stop> {
    match board.movement {
        Movement::Orthogonal => Walker::<4>::new(board, tiles, trie, alone, finds, budget)?.run(),
        Movement::EightWay | Movement::StraightLine => {
            Walker::<8>::new(board, tiles, trie, alone, finds, budget)?.run()
        }
    }
}

struct Walker<'a, const WAYS: usize> {
    board: &'a Board,
    trie: &'a Trie,
    tiles: &'a Ragged<u32>,
    /// The board is laid out in spots, with a border of holes so that no step needs an edge test.
    offsets: [isize; WAYS],
    /// For each spot, the trie's bit for its first letter, or 0 while it can't be stepped on.
    bits: List<u32>,
    cells: List<u32>,
    path: List<u32>,
    /// The nodes whose own word is found or refuted.
    settled: FixedBitSet,
    /// The nodes at and below which every word is.
    finished: FixedBitSet,
    /// The steps without progress that are about the cost of deciding a word alone.
    patience: usize,
    patience_left: usize,
    alone: Alone<'a>,
    finds: &'a mut Finds,
    budget: &'a Budget,
}

impl<'a, const WAYS: usize> Walker<'a, WAYS> {
    fn new(
        board: &'a Board,
        tiles: &'a Ragged<u32>,
        trie: &'a Trie,
        alone: Alone<'a>,
        finds: &'a mut Finds,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let width = board.shape.columns + 1;
        let spots = (board.shape.rows + 2) * width + 1;
        let mut bits = budget.filled(0, spots)?;
        let mut cells = budget.filled(0, spots)?;
        let inside = (1..=board.shape.rows).flat_map(|row| row * width + 1..(row + 1) * width);
        for (spot, (cell, tile)) in inside.zip(tiles.iter()) {
            (bits[spot], cells[spot]) = (tile.first().map_or(0, |&code| bit(code)), cell);
        }
        let offset = |way: usize| {
            let [down, right] = board.movement.directions()[way].step();
            down * width.cast_signed() + right
        };
        let patience = 10_000 + 8 * board.shape.cells();
        Ok(Self {
            board,
            trie,
            tiles,
            offsets: std::array::from_fn(offset),
            bits,
            cells,
            path: List::with_room::<32>(),
            settled: FixedBitSet::with_capacity(trie.len()),
            finished: FixedBitSet::with_capacity(trie.len()),
            patience,
            patience_left: patience,
            alone,
            finds,
            budget,
        })
    }

    fn run(mut self) -> Result<(), Stop> {
        for spot in 0..self.bits.len() {
            if self.trie.node(ROOT).may_continue(self.bits[spot]) {
                self.enter(spot, ROOT)?;
            }
        }
        Ok(())
    }

    /// Steps onto `spot` and walks on. Returns whether that finished the node it led to.
    /// The recursion is no deeper than a word is long: 256 letters, or 512 with ligatures spelled out.
    fn enter(&mut self, spot: usize, parent: u32) -> Result<bool, Stop> {
        let cell = self.cells[spot];
        let reached = self.tiles[cell].iter().try_fold(parent, |node, &code| self.trie.child(node, code));
        self.budget.spend(4)?;
        let Some(number) = reached.filter(|&node| !self.finished.contains(node as usize)) else {
            return Ok(false);
        };
        let node = self.trie.node(number);
        self.path.push(cell);

        let mut has_progressed = node.ends_word() && !self.settled.put(number as usize);
        if has_progressed {
            self.finds.push_node(number, self.path.iter().map(|&cell| self.board.position(cell)));
            self.patience_left = self.patience;
        } else if self.patience_left == 0 {
            self.decide_alone(number)?;
            has_progressed = true;
        }
        self.patience_left -= 1;

        // All ways are tested before any is taken, which spares a hard-to-predict branch for each.
        let is_open = |way: usize| node.may_continue(self.bits[spot.wrapping_add_signed(self.offsets[way])]);
        let mut ways = (0..WAYS).fold(0_u32, |ways, way| ways | u32::from(is_open(way)) << way);
        let own_bit = std::mem::take(&mut self.bits[spot]);
        while ways != 0 {
            has_progressed |=
                self.enter(spot.wrapping_add_signed(self.offsets[ways.trailing_zeros() as usize]), number)?;
            ways &= ways - 1;
        }
        self.bits[spot] = own_bit;
        self.path.pop();
        Ok(has_progressed && self.try_to_finish(number))
    }

    fn is_unsettled(&self, node: u32) -> bool {
        self.trie.node(node).ends_word() && !self.settled.contains(node as usize)
    }

    fn unfinished_child(&self, node: u32) -> Option<u32> {
        self.trie.children(node).find(|&child| !self.finished.contains(child as usize))
    }

    fn try_to_finish(&mut self, node: u32) -> bool {
        let is_finished = !self.is_unsettled(node) && self.unfinished_child(node).is_none();
        self.finished.set(node as usize, is_finished);
        is_finished
    }

    /// Settles the first open word below `node` with the single-word engine.
    #[cold]
    fn decide_alone(&mut self, node: u32) -> Result<(), Stop> {
        let deeper = |&node: &u32| self.unfinished_child(node).filter(|_| !self.is_unsettled(node));
        let descent: List<u32> = std::iter::successors(Some(node), deeper).collect();
        if let Some(&word) = descent.last().filter(|&&last| self.is_unsettled(last)) {
            self.settled.insert(word as usize);
            if let Some(path) = (self.alone)(word)? {
                self.finds.push_node(word, path.iter().map(|&cell| self.board.position(cell)));
            }
        }
        for &node in descent.iter().rev() {
            self.try_to_finish(node);
        }
        // Hard words come in families, so until the walk finds one by itself, it gives up sooner.
        self.patience_left = self.patience / 16;
        Ok(())
    }
}
