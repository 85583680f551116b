//! The quick walk for a Boggle-sized board of one-letter tiles, blanks included.
//!
//! With at most 64 cells, a set of cells is one machine word, and the next steps of a path are what
//! three have in common: the neighbours, the unused, and those that the trie goes on with. Paths
//! are extended breadth first, so that their loads from the trie don't wait for one another.

use super::finds::Recorder;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::Letter;
use crate::solvers::word_search::board::{Board, Position};
use crate::solvers::word_search::ids::{CellId, NodeId, WordId};
use crate::solvers::word_search::keyed::Keyed;
use crate::solvers::word_search::tile::Tile;
use crate::solvers::word_search::trie::{Node, ROOT, Trie};

/// Three times what the richest 5×5 board needs. A board with more, which repeats its letters a lot,
/// is left to the walk that can skip finished words.
const MOST_PATHS: usize = 1 << 17;

/// Each blank makes about ten times as many.
const MOST_PATHS_WITH_BLANKS: usize = 1 << 21;

#[derive(Clone, Copy)]
struct Path {
    used: u64,
    node: NodeId,
    /// The place of the path that is one cell shorter, times 64, plus the last cell.
    link: u32,
}

impl Path {
    fn cell(self) -> usize {
        self.link as usize % 64
    }
}

/// A path that has steps left to take.
#[derive(Clone, Copy, Default)]
struct Fork {
    next: u64,
    used: u64,
    place: u32,
    node: Node,
}

impl Fork {
    #[inline]
    fn take_step(&mut self, cells: &Cells) -> Path {
        let cell = self.next.trailing_zeros() % 64;
        self.next &= self.next - 1;
        self.step_onto(cell, cells.bits[cell as usize])
    }

    /// Takes all its steps onto cells that may be several letters, once for each letter that leads on.
    fn take_choices(&mut self, cells: &Cells, paths: &mut List<Path>) {
        for cell in ones(self.next & cells.with_a_choice) {
            let letters = ones((cells.bits[cell as usize] & self.node.bits()).into());
            paths.extend(letters.map(|code| self.step_onto(cell, 1 << code)));
        }
        self.next &= !cells.with_a_choice;
    }

    #[inline]
    fn step_onto(&self, cell: u32, bit: u32) -> Path {
        Path { used: self.used | 1 << cell, node: self.node.child(bit), link: self.place * 64 + cell }
    }
}

/// The places of the bits that are set.
fn ones(mut bits: u64) -> impl ExactSizeIterator<Item = u32> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros();
        bits &= bits - 1;
        place
    })
}

struct Cells {
    bits: [u32; 64],
    /// The cells with more than one bit.
    with_a_choice: u64,
    neighbours: [u64; 64],
    positions: [Position; 64],
    /// For each byte of a trie's mask, the cells that hold one of those letters.
    holding: [[u64; 256]; 4],
}

impl Cells {
    fn of(board: &Board, bits: [u32; 64]) -> Self {
        let mut cells = Self {
            bits,
            with_a_choice: 0,
            neighbours: [0; 64],
            positions: [[0; 2]; 64],
            holding: [[0; 256]; 4],
        };
        for cell in 0..narrow(board.shape.cells()) {
            let index = cell as usize;
            let around = board.shape.neighbours(index, board.movement);
            cells.neighbours[index] = around.fold(0, |set, next| set | 1 << next);
            cells.positions[index] = board.position(CellId(cell));
            cells.with_a_choice |= u64::from(bits[index].count_ones() > 1) << cell;
            for code in ones(bits[index].into()) {
                cells.holding[code as usize / 8][1 << (code % 8)] |= 1 << cell;
            }
        }
        for table in &mut cells.holding {
            for bit in 1..8 {
                let (lower, upper) = table.split_at_mut(1 << bit);
                let own = upper[0];
                upper.iter_mut().zip(lower).for_each(|(set, others)| *set = own | *others);
            }
        }
        cells
    }

    #[inline]
    fn holding(&self, bits: u32) -> u64 {
        self.holding
            .iter()
            .zip(bits.to_le_bytes())
            .fold(0, |set, (table, byte)| set | table[usize::from(byte)])
    }
}

/// Finds the words of `trie`, or returns false and records nothing if this walk doesn't suit.
pub(super) fn walk(
    board: &Board,
    tiles: &Ragged<Letter>,
    trie: &Trie,
    recorder: &mut Recorder<'_>,
    budget: &Budget,
) -> Result<bool, Stop> {
    let Some(bits) = bits_of(tiles, trie) else { return Ok(false) };
    let cells = Cells::of(board, bits);
    let most_paths = if cells.with_a_choice == 0 { MOST_PATHS } else { MOST_PATHS_WITH_BLANKS };
    let mut paths = List::with_room::<2048>();
    paths.push(Path { used: 0, node: ROOT, link: 0 });
    let mut nodes = List::with_room::<512>();
    let mut forks = List::with_room::<512>();
    let mut ends = List::with_room::<1024>();
    let mut level = 0..1;
    while !level.is_empty() {
        // A loop with nothing else in it has the most cache misses under way at once.
        nodes.clear();
        nodes.extend(paths[level.clone()].iter().map(|path| trie.node(path.node)));
        let reached = || (narrow(level.start)..narrow(level.end)).zip(&nodes);
        extend_where(
            &mut ends,
            reached().map(|(place, node)| (Keyed::new(node.word.0, place), node.ends_word())),
        );
        let fork = |((place, &node), path): ((u32, &Node), &Path)| {
            let around = if place == 0 { u64::MAX } else { cells.neighbours[path.cell()] };
            let next = around & !path.used & cells.holding(node.bits());
            (Fork { next, used: path.used, place, node }, next != 0)
        };
        extend_where(&mut forks, reached().zip(&paths[level.clone()]).map(fork));
        if cells.with_a_choice != 0 {
            for fork in &mut forks {
                fork.take_choices(&cells, &mut paths);
                if paths.len() > most_paths {
                    return Ok(false);
                }
            }
            keep_where(&mut forks, |fork| fork.next != 0);
        }
        // One step from each in turn, since how many a fork has can't be predicted.
        while !forks.is_empty() {
            if paths.len() + forks.len() > most_paths {
                return Ok(false);
            }
            paths.extend(forks.iter_mut().map(|fork| fork.take_step(&cells)));
            keep_where(&mut forks, |fork| fork.next != 0);
        }
        budget.spend(4 * level.len())?;
        level = level.end..paths.len();
    }

    // In order of word, so that the paths of one word lie together, and the result needs no more sorting.
    budget.sort(&mut ends)?;
    let mut previous = u32::MAX;
    keep_where(&mut ends, |end| std::mem::replace(&mut previous, end.key()) != previous);
    let mut route = [[0; 2]; 64];
    let mut unlisted_cells = 0;
    for word in ends {
        let whole = paths[word.value() as usize];
        let route = &mut route[..whole.used.count_ones() as usize];
        if !recorder.add_entries(WordId(word.key()), route.len())? {
            continue;
        }
        if !recorder.lists_words {
            unlisted_cells |= whole.used;
            continue;
        }
        let mut path = whole;
        for position in route.iter_mut().rev() {
            (*position, path) = (cells.positions[path.cell()], paths[path.link as usize / 64]);
        }
        recorder.finds.paths.push(route);
    }
    if !recorder.lists_words {
        recorder.finds.paths.push_each(ones(unlisted_cells).map(|cell| cells.positions[cell as usize]));
    }
    Ok(true)
}

/// For each cell, the trie's bits for its letters. `None` if this walk can't take the board.
fn bits_of(tiles: &Ragged<Letter>, trie: &Trie) -> Option<[u32; 64]> {
    let mut bits = [0; 64];
    for (cell, tile) in tiles.iter() {
        *bits.get_mut(cell as usize)? = Tile(tile).as_bits(trie)?;
    }
    Some(bits)
}

/// `extend` with a filter, but without a branch: each value is written, and only some are counted.
#[inline]
fn extend_where<T: Copy + Default>(values: &mut List<T>, more: impl ExactSizeIterator<Item = (T, bool)>) {
    let mut count = values.len();
    values.extend(std::iter::repeat_n(T::default(), more.len()));
    let slots = &mut values[..];
    for (value, is_kept) in more {
        slots[count] = value;
        count += usize::from(is_kept);
    }
    values.truncate(count);
}

/// `retain`, likewise.
#[inline]
fn keep_where<T: Copy>(values: &mut List<T>, mut is_kept: impl FnMut(T) -> bool) {
    let slots = &mut values[..];
    let mut count = 0;
    for index in 0..slots.len() {
        let value = slots[index];
        slots[count] = value;
        count += usize::from(is_kept(value));
    }
    values.truncate(count);
}
