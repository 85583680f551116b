//! Walking a board and a trie together, depth first. It takes any board, any tiles and any movement.
//!
//! A branch of the trie whose words are all settled is never entered again. When the walk goes on for long
//! without settling any, it is stuck on a hard word. That word can then be handed to the single-word engine,
//! and the walk goes on without it.

use fixedbitset::FixedBitSet;

use super::board::Board;
use super::direction::Direction;
use super::tile::Tile;
use super::trie::{ROOT, Trie};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::Letter;

/// What a visitor wants, after one path of a word.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Wants {
    MorePaths,
    OtherWords,
    Nothing,
}

/// Decides the word that ends at a node, and gives its cells.
pub(super) type Alone<'a> = &'a dyn Fn(u32) -> Result<Option<List<u32>>, Stop>;

/// The board is laid out in spots, with a border of holes, so that no step needs an edge test.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// The trie's bits for the letters that its tile may begin with. 0 while it can't be stepped on.
    bits: u32,
    cell: u32,
    /// Whether its tile is one letter with a bit of its own, which leads straight to a child.
    is_simple: bool,
}

/// A step that is yet to be taken.
#[derive(Clone, Copy)]
struct Step {
    spot: u32,
    node: u32,
    cells_before: u32,
    /// A bit for each direction in which the path may go on.
    onward: u8,
}

pub(super) struct Walk<'a> {
    board: &'a Board,
    /// The board's, in the alphabet of the trie's words.
    tiles: &'a Ragged<Letter>,
    trie: &'a Trie,
    spots: List<Spot>,
    /// From a spot to the next, for each direction.
    offsets: [isize; 8],
    path: List<u32>,
    /// For each cell of the path: the step onto it, and the bits that it had.
    taken: List<(Step, u32)>,
    pending: List<Step>,
    /// The nodes whose own word is wanted no more, and those at and below which no word is.
    settled: FixedBitSet,
    finished: FixedBitSet,
    alone: Option<Alone<'a>>,
    steps_until_stuck: usize,
    budget: &'a Budget,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        board: &'a Board,
        tiles: &'a Ragged<Letter>,
        trie: &'a Trie,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let width = board.shape.columns + 1;
        let mut spots = budget.filled(Spot::default(), (board.shape.rows + 2) * width + 1)?;
        for (cell, letters) in tiles.iter() {
            let bits = Tile(letters).first_bits(trie);
            let is_simple =
                letters.len() == 1 && Tile(letters).as_bits(trie).is_some_and(u32::is_power_of_two);
            spots[spot_of(board, cell)] = Spot { bits, cell, is_simple };
            budget.spend(4 + letters.len())?;
        }
        Ok(Self {
            board,
            tiles,
            trie,
            spots,
            offsets: Direction::ALL
                .map(Direction::step)
                .map(|[down, right]| down * width.cast_signed() + right),
            path: List::new(),
            taken: List::new(),
            pending: List::new(),
            settled: FixedBitSet::with_capacity(trie.len()),
            finished: FixedBitSet::with_capacity(trie.len()),
            alone: None,
            steps_until_stuck: steps_per_lone_word(board),
            budget,
        })
    }

    pub(super) fn handing_hard_words_to(self, alone: Option<Alone<'a>>) -> Self {
        Self { alone, ..self }
    }

    /// Gives `visit` each path, with the node at which its word ends. Every path opens with the cells
    /// `begun`, whose own letters are no part of the words.
    pub(super) fn run<E: From<Stop>>(
        mut self,
        begun: &[u32],
        mut visit: impl FnMut(u32, &[u32]) -> Result<Wants, E>,
    ) -> Result<(), E> {
        let any_way = self.board.directions.bits();
        for &cell in begun {
            let spot = narrow(spot_of(self.board, cell));
            self.take(Step { spot, node: ROOT, cells_before: narrow(self.path.len()), onward: any_way });
        }
        if let Some(&(last, _)) = self.taken.last() {
            let onward = self.board.directions_after(begun).bits();
            self.offer_steps(Step { onward, ..last })?;
            return self.take_pending(&mut visit).map(drop);
        }
        for spot in 0..self.spots.len() {
            self.shorten_to(0);
            if self.trie.node(ROOT).may_continue(self.spots[spot].bits) {
                self.offer(spot, ROOT, any_way)?;
                if self.take_pending(&mut visit)? == Wants::Nothing {
                    break;
                }
            }
        }
        Ok(())
    }

    fn take_pending<E: From<Stop>>(
        &mut self,
        visit: &mut impl FnMut(u32, &[u32]) -> Result<Wants, E>,
    ) -> Result<Wants, E> {
        while let Some(step) = self.pending.pop() {
            self.take(step);
            if self.is_wanted(step.node) {
                match visit(step.node, &self.path)? {
                    Wants::MorePaths => {}
                    Wants::OtherWords => self.settle(step.node),
                    Wants::Nothing => return Ok(Wants::Nothing),
                }
                self.steps_until_stuck = steps_per_lone_word(self.board);
            } else if let (0, Some(alone)) = (self.steps_until_stuck, self.alone) {
                self.hand_over(step.node, alone, visit)?;
            }
            self.steps_until_stuck = self.steps_until_stuck.saturating_sub(1);
            self.offer_steps(step)?;
        }
        Ok(Wants::OtherWords)
    }

    #[inline]
    fn take(&mut self, step: Step) {
        self.shorten_to(step.cells_before as usize);
        let spot = &mut self.spots[step.spot as usize];
        self.path.push(spot.cell);
        self.taken.push((step, std::mem::take(&mut spot.bits)));
    }

    #[inline]
    fn shorten_to(&mut self, cells: usize) {
        for &(step, bits) in &self.taken[cells..] {
            self.spots[step.spot as usize].bits = bits;
        }
        self.taken.truncate(cells);
        self.path.truncate(cells);
    }

    #[inline]
    fn offer_steps(&mut self, last: Step) -> Result<(), Stop> {
        let node = self.trie.node(last.node);
        let offsets = self.offsets;
        let next_spot = |way: u32| (last.spot as usize).wrapping_add_signed(offsets[way as usize]);
        // All ways are tested before any is taken, which spares a hard-to-predict branch for each.
        let is_open = |way| node.may_continue(self.spots[next_spot(way)].bits);
        let mut ways = (0..8).fold(0, |ways, way| ways | u8::from(is_open(way)) << way) & last.onward;
        while ways != 0 {
            // The last offer is the first to be taken.
            let way = ways.ilog2();
            ways ^= 1 << way;
            let onward = if self.board.movement.may_turn() { last.onward } else { 1 << way };
            self.offer(next_spot(way), last.node, onward)?;
        }
        self.budget.spend(8)
    }

    #[inline]
    fn offer(&mut self, spot: usize, parent: u32, onward: u8) -> Result<(), Stop> {
        let Spot { bits, cell, is_simple } = self.spots[spot];
        let cells_before = narrow(self.path.len());
        let mut push = |node: u32, onward| {
            if !self.finished.contains(node as usize) {
                self.pending.push(Step { spot: narrow(spot), node, cells_before, onward });
            }
        };
        if is_simple {
            push(self.trie.node(parent).child(bits), onward);
            return Ok(());
        }
        let tile = Tile(&self.tiles[cell]);
        let onward = if tile.ends_the_word() { 0 } else { onward };
        tile.advance_in_trie(self.trie, parent, cells_before == 0, |node| push(node, onward));
        self.budget.spend(4 + tile.0.len())
    }

    #[inline]
    fn is_wanted(&self, node: u32) -> bool {
        self.trie.node(node).ends_word() && !self.settled.contains(node as usize)
    }

    fn unfinished_child(&self, node: u32) -> Option<u32> {
        self.trie.children(node).find(|&child| !self.finished.contains(child as usize))
    }

    fn try_to_finish(&mut self, node: u32) -> bool {
        let is_finished = !self.is_wanted(node) && self.unfinished_child(node).is_none();
        self.finished.set(node as usize, is_finished);
        is_finished
    }

    /// For a node on the path, or below its end.
    fn settle(&mut self, node: u32) {
        self.settled.insert(node as usize);
        for place in (0..self.taken.len()).rev() {
            if !self.try_to_finish(self.taken[place].0.node) {
                break;
            }
        }
    }

    /// Settles the first wanted word below `node` with the single-word engine.
    #[cold]
    fn hand_over<E: From<Stop>>(
        &mut self,
        node: u32,
        alone: Alone<'_>,
        visit: &mut impl FnMut(u32, &[u32]) -> Result<Wants, E>,
    ) -> Result<(), E> {
        /// Hard words come in families, so until the walk finds one by itself, it gives up this much sooner.
        const HASTE: usize = 16;
        let deeper = |&node: &u32| self.unfinished_child(node).filter(|_| !self.is_wanted(node));
        let descent: List<u32> = std::iter::successors(Some(node), deeper).collect();
        let word = descent[descent.len() - 1];
        if self.is_wanted(word)
            && let Some(path) = alone(word)?
        {
            visit(word, &path)?;
        }
        self.settled.insert(word as usize);
        for &node in descent.iter().rev() {
            self.try_to_finish(node);
        }
        self.settle(word);
        self.steps_until_stuck = steps_per_lone_word(self.board) / HASTE;
        Ok(())
    }
}

#[inline]
fn spot_of(board: &Board, cell: u32) -> usize {
    let [row, column] = board.shape.position(cell as usize);
    (row + 1) * (board.shape.columns + 1) + column + 1
}

/// About what it costs to decide a word alone.
fn steps_per_lone_word(board: &Board) -> usize {
    10_000 + 8 * board.shape.cells()
}
