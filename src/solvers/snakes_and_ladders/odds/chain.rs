//! A game as a Markov chain.
//!
//! There is a node for standing on each square, and one for each jump, which takes no time to
//! pass. A jump is then one entry of the matrix instead of one for every roll that lands on it.
//! Nodes are numbered along the board, and no row is stored: it is a window on one array.

use std::ops::Range;

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::ragged::narrow;
use crate::solvers::snakes_and_ladders::Game;

struct Node {
    square: u32,
    is_jump: bool,
    /// Where its successors lie in `Chain::targets`.
    window: Range<u32>,
}

pub(super) struct Chain {
    nodes: Vec<Node>,
    /// The node that each sum of square and roll leads to, and then the node that each jump does.
    targets: Vec<u32>,
    chances: Vec<f64>,
    pub start: usize,
    pub finish: usize,
}

impl Chain {
    pub(super) fn new(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        let last = game.last();
        budget.reserve::<[Node; 4]>(game.furthest_reach() as usize)?;
        budget.spend(8 * last as usize)?;
        let (mut nodes, mut standing) = (Vec::new(), Vec::new());
        for square in 0..=last {
            if game.after_jumps(square) != square {
                nodes.push(Node { square, is_jump: true, window: 0..0 });
            }
            standing.push(narrow(nodes.len()));
            nodes.push(Node { square, is_jump: false, window: 0..0 });
        }
        let entered = |square: u32| standing[square as usize] - u32::from(game.after_jumps(square) != square);
        let mut targets: Vec<u32> =
            (0..=game.furthest_reach()).map_while(|reached| game.landing(reached)).map(entered).collect();

        let (rolls, moving) = (game.rules.rolls(), narrow(targets.len()));
        for node in &mut nodes {
            if node.is_jump {
                node.window = narrow(targets.len())..narrow(targets.len() + 1);
                targets.push(standing[game.after_jumps(node.square) as usize]);
            } else if node.square != last {
                node.window =
                    moving.min(node.square + rolls.start())..moving.min(node.square + rolls.end() + 1);
            }
        }
        let [start, finish] = [game.rules.start, last].map(|square| standing[square as usize] as usize);
        Ok(Self { nodes, targets, chances: game.rules.chances(), start, finish })
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The most successors of a node.
    pub(super) fn width(&self) -> usize {
        self.chances.len()
    }

    pub(super) fn square(&self, node: usize) -> usize {
        self.nodes[node].square as usize
    }

    pub(super) fn is_jump(&self, node: usize) -> bool {
        self.nodes[node].is_jump
    }

    /// The moves that leaving `node` takes.
    pub(super) fn cost(&self, node: usize) -> f64 {
        if self.is_jump(node) { 0.0 } else { 1.0 }
    }

    #[inline]
    pub(super) fn successors(&self, node: usize) -> &[u32] {
        let window = &self.nodes[node].window;
        &self.targets[window.start as usize..window.end as usize]
    }

    /// The successors of `node` with their chances, without the rolls that leave a player in place.
    #[inline]
    pub(super) fn row(&self, node: usize) -> impl DoubleEndedIterator<Item = (usize, f64)> {
        let chances: &[f64] = if self.is_jump(node) { &[1.0] } else { &self.chances };
        self.successors(node).iter().zip(chances).map(|(&next, &chance)| (next as usize, chance))
    }

    /// The chance of the rolls that [`Self::row`] leaves out.
    pub(super) fn stay_chance(&self, node: usize) -> f64 {
        if self.is_jump(node) { 0.0 } else { self.chances[self.successors(node).len()..].iter().sum() }
    }
}
