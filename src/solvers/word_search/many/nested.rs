//! Words in straight lines that were found inside longer ones, such as `SUN` in `SUNFLOWER`. A puzzle that
//! lists both has hidden the shorter somewhere else.

use fixedbitset::FixedBitSet;

use super::search::TrieSearch;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, Map};
use crate::solvers::ragged::narrow;
use crate::solvers::word_search::board::Position;
use crate::solvers::word_search::walk::{Walk, Wants};

/// A cell, and the change in row and column along a line through it, in reading order.
type Ray = (Position, [i8; 2]);

/// The ray of a single cell, which lies on every line.
const ANY_LINE: [i8; 2] = [0, 0];

/// For each ray, the last cell of the furthest path along it, and whether that began before the ray did.
#[derive(Default)]
struct Cover(Map<Ray, (Position, bool)>);

/// The first ray of a path and its last cell, in reading order.
fn extent(path: &[Position]) -> (Ray, Position) {
    let ends = [path[0], path[path.len() - 1]];
    let [first, last] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
    ((first, [0, 1].map(|axis| last[axis].cmp(&first[axis]) as i8)), last)
}

impl Cover {
    fn add(&mut self, path: &[Position], budget: &Budget) -> Result<(), Stop> {
        let ((first, step), last) = extent(path);
        for &cell in path {
            for ray in [(cell, step), (cell, ANY_LINE)] {
                let furthest = self.0.entry(ray).or_default();
                *furthest = (last, cell != first).max(*furthest);
            }
        }
        budget.spend(16 * path.len())
    }

    fn has_a_longer_path_round(&self, path: &[Position]) -> bool {
        let (ray, last) = extent(path);
        self.0.get(&ray).is_some_and(|&furthest| furthest > (last, false))
    }
}

impl TrieSearch<'_> {
    /// Moves each word that lies inside a longer one's path to another place, if it has one. That may put
    /// it round a shorter word, which then moves in the next round.
    pub(super) fn move_nested_words(&mut self) -> Result<(), Stop> {
        let budget = self.budget;
        let mut has_no_other_place = FixedBitSet::with_capacity(self.finds.entries.len());
        loop {
            let finds = &self.finds;
            let mut cover = Cover::default();
            finds.entries.iter().try_for_each(|entry| cover.add(&finds.paths[entry.row], budget))?;
            let is_nested =
                |&place: &usize| cover.has_a_longer_path_round(&finds.paths[finds.entries[place].row]);
            let nested: List<usize> = has_no_other_place.zeroes().filter(is_nested).collect();
            if nested.is_empty() {
                return Ok(());
            }
            has_no_other_place.extend(nested.iter().copied());
            let trie = self.trie_of(nested.iter().map(|&place| finds.entries[place].word))?;
            let mut path = List::new();
            Walk::new(self.board, &self.tiles, &trie, budget)?.run(&[], |node, cells| {
                path.clear();
                path.extend(cells.iter().map(|&cell| self.board.position(cell)));
                budget.spend(8 + 2 * cells.len())?;
                if cover.has_a_longer_path_round(&path) {
                    return Ok::<_, Stop>(Wants::MorePaths);
                }
                for place in trie.words(node).map(|word| nested[word.index()]) {
                    self.finds.entries[place].row = narrow(self.finds.paths.len());
                    has_no_other_place.remove(place);
                }
                self.finds.paths.push(&path);
                Ok(Wants::OtherWords)
            })?;
        }
    }
}
