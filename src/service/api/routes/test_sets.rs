//! `POST …/test-set`, for each of the three puzzles.

use serde::Serializer;

use super::prelude::*;
use crate::service::api::json::Seed;
use crate::solvers::budget::Budget;
use crate::solvers::error::Error;
use crate::solvers::test_set::{Instance, TestSet};
use crate::solvers::text::WordList;
use crate::solvers::{snakes_and_ladders, word_ladder, word_search};

fields! {
    TestSetFields {
        /// How many instances, no two alike. Absent is 100.
        count: Option<u32> => {"minimum": 1, "maximum": 10_000},
        /// The share with no solution, to the nearest instance. Absent is 0.25.
        unsolvable: Option<f64> => {"minimum": 0, "maximum": 1},
        /// The fewest words in the list, or cells on each side of the board. Absent is LeetCode's.
        min_size: Option<u32> => {"minimum": 1},
        /// The most. Absent is LeetCode's.
        max_size: Option<u32> => {"minimum": 1},
        /// The least `par` of a solvable instance.
        min_par: Option<u32> => {"minimum": 1},
        /// The greatest. Given both, each par between them comes equally often, give or take one.
        max_par: Option<u32> => {"minimum": 1},
        /// Whether some instances are built to catch common mistakes. Without them, none is unsolvable at
        /// a glance. Absent is true.
        edge_cases: Option<bool>,
        /// The same seed gives the same set. Where it is absent, the service draws one.
        seed: Option<Seed>,
        /// Whether each instance has a `prompt`. The set is otherwise the same. Absent is false.
        include_prompts: Option<bool>,
    }
}

type Generator<P> = fn(&TestSet, u64, &Budget) -> Result<Vec<Instance<P>>, Error>;

impl TestSetFields {
    /// The seed, and the instances.
    fn generate<P>(
        self,
        generator: Generator<P>,
        call: &mut Call<'_>,
    ) -> Result<(u64, Vec<Instance<P>>), Problem> {
        let usual = TestSet::default();
        let set = TestSet {
            count: self.count.unwrap_or(usual.count),
            unsolvable: self.unsolvable.unwrap_or(usual.unsolvable),
            min_size: self.min_size,
            max_size: self.max_size,
            min_par: self.min_par,
            max_par: self.max_par,
            edge_cases: self.edge_cases.unwrap_or(usual.edge_cases),
        };
        let seed = Seed::given_or_drawn(self.seed);
        call.begin_solving();
        Ok((seed, generator(&set, seed, call.budget)?))
    }
}

/// A route, with its result and the instances in that. They differ only in `request` and `answer`.
macro_rules! test_set_route {
    (
        $(#[doc = $about:literal])*
        $request:ident $path:literal $operation:literal from $solver:ident;
        $set:ident of $instance:ident { request: $case:ty, answer: $answer:ty = $answer_of:expr }
    ) => {
        fields! {
            $(#[doc = $about])*
            $request (settings: TestSetFields) {}
        }

        /// Labelled instances, smallest first.
        #[derive(Serialize, ToSchema)]
        pub(crate) struct $set {
            seed: u64,
            instances: Vec<$instance>,
        }

        /// A puzzle, with its labels.
        #[derive(Serialize, ToSchema)]
        struct $instance {
            request: $case,
            /// What LeetCode's function returns.
            answer: $answer,
            /// The steps, moves or letters of the best answer; null with no solution.
            #[schema(required)]
            par: Option<u32>,
            /// The name of the mistake that the instance was built to catch.
            #[schema(required, value_type = Option<String>)]
            catches: Option<&'static str>,
            /// The names of all the listed mistakes that give a wrong answer on it, slow ones apart. Empty
            /// without `edge_cases`, and for an instance too large to follow by hand.
            #[schema(value_type = Vec<String>)]
            exposes: Vec<&'static str>,
            /// With `include_prompts`: the rules, the puzzle and how to answer, in plain English for a model.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schema(value_type = String, required = false)]
            prompt: Option<String>,
        }

        impl Endpoint for $request {
            const PATH: &str = $path;
            const OPERATION: &str = $operation;
            const SUMMARY: &str = "A labelled test set";
            const EXAMPLE: &str = r#"{"count": 3, "seed": 1}"#;

            type Output = $set;

            fn answer(self, call: &mut Call<'_>) -> Result<$set, Problem> {
                let include_prompts = self.settings.include_prompts.unwrap_or_default();
                let (seed, made) = self.settings.generate($solver::test_set, call)?;
                let answer_of: fn(Option<u32>) -> $answer = $answer_of;
                let mut instances = List::new();
                for Instance { puzzle, par, catches, exposes } in made {
                    let prompt = include_prompts.then(|| puzzle.prompt());
                    let bytes = prompt.as_ref().map_or(0, String::capacity);
                    call.budget.charge(bytes)?.keep_until_the_call_ends();
                    call.budget.spend(bytes)?;
                    let answer = answer_of(par);
                    instances.push($instance { request: puzzle.into(), answer, par, catches, exposes, prompt });
                }
                Ok($set { seed, instances: instances.into_vec() })
            }
        }
    };
}

test_set_route! {
    /// Makes instances of LeetCode 127. Sizes are 1 to 5,000 words by default, and at most 20,000.
    LadderTestSetRequest "/word-ladder/test-set" "make_ladder_test_set" from word_ladder;
    LadderTestSet of LadderInstance { request: LadderCase, answer: u32 = |par| par.map_or(0, |steps| steps + 1) }
}

test_set_route! {
    /// Makes instances of LeetCode 909. Sides are 2 to 20 by default, and at most 100.
    GameTestSetRequest "/snakes-and-ladders/test-set" "make_game_test_set" from snakes_and_ladders;
    GameTestSet of GameInstance { request: GameCase, answer: i32 = |par| par.map_or(-1, u32::cast_signed) }
}

test_set_route! {
    /// Makes instances of LeetCode 79. Sides are 1 to 6 by default, and at most 50.
    SearchTestSetRequest "/word-search/test-set" "make_word_search_test_set" from word_search;
    SearchTestSet of SearchInstance { request: SearchCase, answer: bool = |par| par.is_some() }
}

/// A body for `/word-ladder`.
#[derive(Serialize, ToSchema)]
struct LadderCase {
    begin_word: String,
    end_word: String,
    #[schema(value_type = Vec<String>)]
    word_list: WordList,
    require_end_in_list: bool,
}

impl From<word_ladder::TestCase> for LadderCase {
    fn from(word_ladder::TestCase { begin_word, end_word, word_list }: word_ladder::TestCase) -> Self {
        Self { begin_word, end_word, word_list, require_end_in_list: true }
    }
}

/// A body for `/snakes-and-ladders`.
#[derive(Serialize, ToSchema)]
struct GameCase {
    board: Vec<Vec<i32>>,
}

impl From<snakes_and_ladders::TestCase> for GameCase {
    fn from(case: snakes_and_ladders::TestCase) -> Self {
        Self { board: case.board }
    }
}

/// A body for `/word-search`.
#[derive(Serialize, ToSchema)]
struct SearchCase {
    #[serde(serialize_with = "as_lists_of_letters")]
    #[schema(value_type = Vec<Vec<String>>)]
    board: Vec<String>,
    word: String,
}

impl From<word_search::TestCase> for SearchCase {
    fn from(case: word_search::TestCase) -> Self {
        Self { board: case.board, word: case.word }
    }
}

fn as_lists_of_letters<S: Serializer>(rows: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.iter().map(|row| row.chars().collect::<Vec<_>>()))
}
