//! A board and a word, reduced to a graph. From here on, nothing knows of rows, holes or movements.
//!
//! Each letter on the board is a node, and the word is on the board exactly if a path of distinct
//! nodes spells it. A tile of several letters is a one-way chain that can only be entered at its
//! first letter and left at its last, so it is used whole.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::{List, Map, list};
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::text::{Letter, LetterMap};
use crate::solvers::word_search::direction::{Movement, Shape};

const NONE: u32 = u32::MAX;

/// A neighbour, and whether a path may go to it, come from it, or both.
#[derive(Clone, Copy, Default)]
pub(super) struct Link(u32);

impl Link {
    fn new(node: usize, leads: bool, follows: bool) -> Self {
        Self(narrow(node) << 2 | u32::from(leads) << 1 | u32::from(follows))
    }

    #[inline]
    pub(super) fn node(self) -> usize {
        self.0 as usize >> 2
    }

    /// Whether the neighbour may come next in the word or, if not `forwards`, just before.
    #[inline]
    pub(super) fn runs(self, forwards: bool) -> bool {
        self.0 >> u32::from(forwards) & 1 == 1
    }
}

pub(super) struct Graph {
    /// The word, with its distinct letters numbered from 0.
    pub word: List<u32>,
    /// For each node, its letter.
    pub letters: List<u32>,
    /// For each letter, its number of nodes.
    pub supply: List<u32>,
    /// For each node, at most sixteen. Each link has its mirror image at the other end.
    links: Ragged<Link>,
    /// For each node, its tile. For each tile, its cell and its first node, with one more at the end.
    tile_of: List<u32>,
    cells: List<u32>,
    firsts: List<u32>,
}

impl Graph {
    /// `None` if the board hasn't enough of some letter.
    pub(super) fn new(
        shape: Shape,
        movement: Movement,
        tiles: &Ragged<Letter>,
        word: &[Letter],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        // Numbers from 1, since 0 is a letter that the word doesn't have.
        let mut numbers = LetterMap::default();
        let mut demand = List::<u32>::with_room::<16>();
        let mut numbered = budget.room_for(word.len())?;
        for &letter in word {
            let number = numbers.entry(letter, budget)?;
            if *number == 0 {
                demand.push(0);
                *number = narrow(demand.len());
            }
            demand[*number as usize - 1] += 1;
            numbered.push(*number - 1);
        }

        let mut graph = Self {
            word: numbered,
            letters: List::new(),
            supply: budget.filled(0, demand.len())?,
            links: Ragged::new(),
            tile_of: List::new(),
            cells: List::new(),
            firsts: list![0],
        };
        let mut tile_at = budget.filled(NONE, shape.cells())?;
        for (cell, tile) in tiles.iter() {
            budget.spend(1 + tile.len())?;
            if !tile.is_empty() && tile.iter().all(|&letter| numbers.get(letter) != 0) {
                tile_at[cell as usize] = narrow(graph.cells.len());
                graph.add_tile(cell, tile.iter().map(|&letter| numbers.get(letter) - 1));
            }
        }
        if graph.supply.iter().zip(&demand).any(|(supply, demand)| supply < demand) {
            return Ok(None);
        }
        graph.links = graph.link(shape, movement, &tile_at, budget)?;
        Ok(Some(graph))
    }

    fn add_tile(&mut self, cell: u32, letters: impl Iterator<Item = u32>) {
        for letter in letters {
            self.supply[letter as usize] += 1;
            self.letters.push(letter);
            self.tile_of.push(narrow(self.cells.len()));
        }
        self.cells.push(cell);
        self.firsts.push(narrow(self.letters.len()));
    }

    /// Links two nodes only if their letters follow each other somewhere in the word. That is
    /// sound, since a path takes no other step, and it cuts the board into smaller pieces.
    fn link(
        &self,
        shape: Shape,
        movement: Movement,
        tile_at: &[u32],
        budget: &Budget,
    ) -> Result<Ragged<Link>, Stop> {
        let pairs = Pairs::of(&self.word, self.supply.len(), budget)?;
        let follows = |a: usize, b: usize| pairs.contains(self.letters[a], self.letters[b]);
        let mut links =
            Ragged::with_capacity(self.len(), self.cells.len() * movement.directions().len(), budget)?;
        let mut row = List::with_room::<16>();
        for (tile, &cell) in self.cells.iter().enumerate() {
            let nodes = self.nodes_of(tile);
            for node in nodes.clone() {
                let (is_first, is_last) = (node == nodes.start, node + 1 == nodes.end);
                let mut add = |other: usize, may_lead: bool, may_follow: bool| {
                    let link = Link::new(
                        other,
                        may_lead && follows(node, other),
                        may_follow && follows(other, node),
                    );
                    row.extend((link.runs(true) || link.runs(false)).then_some(link));
                };
                if !is_first {
                    add(node - 1, false, true);
                }
                if !is_last {
                    add(node + 1, true, false);
                }
                let around = shape.neighbours(cell as usize, movement);
                for other in around.map(|cell| tile_at[cell]).filter(|&other| other != NONE) {
                    let Range { start, end } = self.nodes_of(other as usize);
                    add(start, is_last, is_first && start + 1 == end);
                    if start + 1 != end {
                        add(end - 1, false, is_first);
                    }
                }
                links.push(&row);
                row.clear();
                budget.spend(24)?;
            }
        }
        Ok(links)
    }

    /// The number of nodes.
    pub(super) fn len(&self) -> usize {
        self.letters.len()
    }

    #[inline]
    pub(super) fn links(&self, node: usize) -> &[Link] {
        &self.links[narrow(node)]
    }

    /// The links of all nodes are numbered in one run; these are the numbers of `node`'s.
    #[inline]
    pub(super) fn link_numbers(&self, node: usize) -> Range<usize> {
        self.links.span(narrow(node))
    }

    pub(super) fn link_count(&self) -> usize {
        self.links.values().len()
    }

    pub(super) fn tile_count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn tile_of(&self, node: usize) -> usize {
        self.tile_of[node] as usize
    }

    #[inline]
    pub(super) fn nodes_of(&self, tile: usize) -> Range<usize> {
        self.firsts[tile] as usize..self.firsts[tile + 1] as usize
    }

    /// The links of all the nodes of `tile`.
    pub(super) fn links_of_tile(&self, tile: usize) -> &[Link] {
        let Range { start, end } = self.nodes_of(tile);
        &self.links.values()[self.link_numbers(start).start..self.link_numbers(end - 1).end]
    }

    /// Whether `node` may stand at `position` in the word, taken alone.
    #[inline]
    pub(super) fn fits(&self, node: usize, position: usize) -> bool {
        let tile = || self.nodes_of(self.tile_of(node));
        self.letters[node] == self.word[position]
            && (position != 0 || node == tile().start)
            && (position + 1 != self.word.len() || node + 1 == tile().end)
    }

    pub(super) fn is_spelled_by(&self, path: &[u32]) -> bool {
        let mut used = FixedBitSet::with_capacity(self.len());
        let leads = |pair: &[u32]| {
            self.links(pair[0] as usize).iter().any(|link| link.runs(true) && link.node() == pair[1] as usize)
        };
        path.len() == self.word.len()
            && path
                .iter()
                .enumerate()
                .all(|(position, &node)| self.fits(node as usize, position) && !used.put(node as usize))
            && path.windows(2).all(leads)
    }

    pub(super) fn cells_of(&self, path: &[u32]) -> List<u32> {
        let mut cells: List<u32> = path.iter().map(|&node| self.cells[self.tile_of(node as usize)]).collect();
        cells.dedup();
        cells
    }
}

/// The pairs of letters that follow each other in a word.
enum Pairs {
    /// For each of at most 64 letters, a bit for each letter that follows it.
    Few(List<u64>),
    Many(Map<[u32; 2]>),
}

impl Pairs {
    fn of(word: &[u32], letters: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut pairs =
            if letters <= 64 { Self::Few(budget.filled(0, letters)?) } else { Self::Many(Map::default()) };
        for pair in word.windows(2) {
            match &mut pairs {
                Self::Few(followers) => followers[pair[0] as usize] |= 1 << pair[1],
                Self::Many(set) => drop(set.insert([pair[0], pair[1]], ())),
            }
            budget.spend(2)?;
        }
        Ok(pairs)
    }

    #[inline]
    fn contains(&self, first: u32, second: u32) -> bool {
        match self {
            Self::Few(followers) => followers[first as usize] >> second & 1 == 1,
            Self::Many(set) => set.contains_key(&[first, second]),
        }
    }
}
