//! The plain walk: every path that spells a word of a trie, by the definitions of a step and a tile alone.
//!
//! It serves where the faster engines can't: for special tiles, and where one path for a word isn't enough.

use fixedbitset::FixedBitSet;

use super::board::Board;
use super::tile::Tile;
use super::trie::{ROOT, Trie};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::Letter;

/// What a visitor wants of a word, after one of its paths.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Wants {
    MorePaths,
    NoMore,
}

/// A step that is yet to be taken.
#[derive(Clone, Copy)]
struct Step {
    cell: u32,
    node: u32,
    cells_before: u32,
}

pub(super) struct PlainWalk<'a> {
    board: &'a Board,
    /// The board's, in the alphabet of the trie's words.
    tiles: &'a Ragged<Letter>,
    trie: &'a Trie,
    path: List<u32>,
    used: FixedBitSet,
    pending: List<Step>,
    /// The nodes whose own word is wanted no more, and those at and below which no word is.
    settled: FixedBitSet,
    finished: FixedBitSet,
    budget: &'a Budget,
}

impl<'a> PlainWalk<'a> {
    pub(super) fn new(
        board: &'a Board,
        tiles: &'a Ragged<Letter>,
        trie: &'a Trie,
        budget: &'a Budget,
    ) -> Self {
        Self {
            board,
            tiles,
            trie,
            path: List::new(),
            used: FixedBitSet::with_capacity(tiles.len()),
            pending: List::new(),
            settled: FixedBitSet::with_capacity(trie.len()),
            finished: FixedBitSet::with_capacity(trie.len()),
            budget,
        }
    }

    /// Makes every path begin with `cells`, whose own letters are no part of the words.
    pub(super) fn after(mut self, cells: &[u32]) -> Self {
        self.path = cells.into();
        self.used.extend(cells.iter().map(|&cell| cell as usize));
        self
    }

    /// Gives `visit` each path, with the node at which its word ends.
    pub(super) fn run<E: From<Stop>>(
        mut self,
        mut visit: impl FnMut(u32, &[u32]) -> Result<Wants, E>,
    ) -> Result<(), E> {
        if !self.path.is_empty() {
            self.offer_steps(ROOT)?;
            return self.take_pending(&mut visit);
        }
        for cell in 0..narrow(self.tiles.len()) {
            self.shorten_to(0);
            self.offer(cell, ROOT)?;
            self.take_pending(&mut visit)?;
        }
        Ok(())
    }

    fn take_pending<E: From<Stop>>(
        &mut self,
        visit: &mut impl FnMut(u32, &[u32]) -> Result<Wants, E>,
    ) -> Result<(), E> {
        while let Some(Step { cell, node, cells_before }) = self.pending.pop() {
            if self.finished[node as usize] {
                continue;
            }
            self.shorten_to(cells_before as usize);
            self.path.push(cell);
            self.used.insert(cell as usize);
            if self.is_wanted(node) && visit(node, &self.path)? == Wants::NoMore {
                self.settle(node)?;
            }
            if !Tile(&self.tiles[cell]).ends_the_word() {
                self.offer_steps(node)?;
            }
        }
        Ok(())
    }

    fn shorten_to(&mut self, cells: usize) {
        self.path.drain(cells..).for_each(|cell| self.used.remove(cell as usize));
    }

    fn offer_steps(&mut self, node: u32) -> Result<(), Stop> {
        if self.trie.children(node).is_empty() {
            return self.budget.spend(8);
        }
        self.board.steps_after(&self.path).try_for_each(|cell| self.offer(cell, node))
    }

    fn offer(&mut self, cell: u32, parent: u32) -> Result<(), Stop> {
        let tile = Tile(&self.tiles[cell]);
        let cells_before = narrow(self.path.len());
        if !self.used[cell as usize] {
            tile.advance_in_trie(self.trie, parent, cells_before == 0, |node| {
                self.pending.push(Step { cell, node, cells_before });
            });
        }
        self.budget.spend(4 + tile.0.len())
    }

    fn is_wanted(&self, node: u32) -> bool {
        self.trie.node(node).ends_word() && !self.settled[node as usize]
    }

    fn settle(&mut self, mut node: u32) -> Result<(), Stop> {
        self.settled.insert(node as usize);
        while node != ROOT
            && !self.is_wanted(node)
            && self.trie.children(node).all(|child| self.finished[child as usize])
        {
            self.finished.insert(node as usize);
            node = self.trie.parent(node);
            self.budget.spend(32)?;
        }
        Ok(())
    }
}
