//! The quick walk for a Boggle-sized board of one-letter tiles.
//!
//! With at most 64 cells, a set of cells is one machine word, and the next steps of a path are what
//! three have in common: the neighbours, the unused, and those that the trie goes on with. Paths
//! are extended breadth first, so that their loads from the trie don't wait for one another.

use super::matches::{Finds, Keyed};
use crate::budget::{Budget, Stop};
use crate::ragged::{Ragged, narrow};
use crate::word_search::board::{Board, Position};
use crate::word_search::trie::{FIRST_RARE_CODE, ROOT, Trie, bit};

/// Three times what the richest 5×5 board needs. A board with more, which repeats its letters a lot,
/// is left to the walk that can skip finished words.
const MOST_PATHS: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Path {
    used: u64,
    node: u32,
    /// The place of the path that is one cell shorter, times 64, plus the last cell.
    link: u32,
}

impl Path {
    fn cell(self) -> usize {
        self.link as usize % 64
    }
}

struct Cells {
    bits: [u32; 64],
    neighbours: [u64; 64],
    positions: [Position; 64],
    /// For each byte of a trie's mask, the cells that hold one of those letters.
    holding: [[u64; 256]; 4],
}

impl Cells {
    fn of(board: &Board, tiles: &Ragged<u32>) -> Self {
        let mut cells =
            Self { bits: [0; 64], neighbours: [0; 64], positions: [[0; 2]; 64], holding: [[0; 256]; 4] };
        for (cell, tile) in tiles.iter() {
            let (index, position) = (cell as usize, board.shape.position(cell as usize));
            let around =
                board.movement.directions().iter().filter_map(|&way| board.shape.cell_from(position, way, 1));
            cells.neighbours[index] = around.fold(0, |set, next| set | 1 << next);
            cells.positions[index] = position.map(narrow);
            for &code in tile {
                cells.bits[index] = bit(code);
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

/// Finds the words of `trie`, or returns false and leaves `finds` alone if this walk doesn't suit.
pub(super) fn walk(
    board: &Board,
    tiles: &Ragged<u32>,
    trie: &Trie,
    finds: &mut Finds,
    budget: &Budget,
) -> Result<bool, Stop> {
    if board.shape.cells() > 64 || tiles.values().iter().any(|&code| code >= FIRST_RARE_CODE) {
        return Ok(false);
    }
    let (cells, mut paths) = (Cells::of(board, tiles), Vec::new());
    budget.make_room(&mut paths, 4096)?;
    paths.push(Path { used: 0, node: ROOT, link: 0 });
    let (mut level, mut open, mut ends) = (0..1, Vec::with_capacity(1024), Vec::with_capacity(1024));
    while !level.is_empty() {
        // Each path is written to both lists, and counted in those it belongs to: no branches.
        let (mut open_count, mut end_count) = (0, ends.len());
        open.resize(level.len(), (0, 0, trie.node(ROOT)));
        ends.resize(end_count + level.len(), Keyed::new(0, 0));
        for (place, path) in (narrow(level.start)..).zip(&paths[level.clone()]) {
            let node = trie.node(path.node);
            let around = if place == 0 { u64::MAX } else { cells.neighbours[path.cell()] };
            let next = around & !path.used & cells.holding(node.bits());
            (open[open_count], ends[end_count]) = ((next, place, node), Keyed::new(node.word, place));
            open_count += usize::from(next != 0);
            end_count += usize::from(node.ends_word());
        }
        ends.truncate(end_count);
        for &(mut next, place, node) in &open[..open_count] {
            budget.make_room(&mut paths, 64)?;
            let used = paths[place as usize].used;
            while next != 0 {
                let cell = next.trailing_zeros();
                paths.push(Path {
                    used: used | 1 << cell,
                    node: node.child(cells.bits[cell as usize]),
                    link: place * 64 + cell,
                });
                next &= next - 1;
            }
            if paths.len() > MOST_PATHS {
                return Ok(false);
            }
        }
        budget.spend(4 * level.len())?;
        level = level.end..paths.len();
    }

    // In order of word, so that the paths of one word lie together, and the result needs no more sorting.
    ends.sort_unstable();
    ends.dedup_by_key(|word| word.split()[0]);
    let mut route = [[0; 2]; 64];
    for word in ends {
        let whole = paths[word.split()[1] as usize];
        let (route, mut path) = (&mut route[..whole.used.count_ones() as usize], whole);
        for position in route.iter_mut().rev() {
            (*position, path) = (cells.positions[path.cell()], paths[path.link as usize / 64]);
        }
        finds.push_node(whole.node, route.iter().copied(), budget)?;
    }
    Ok(true)
}
