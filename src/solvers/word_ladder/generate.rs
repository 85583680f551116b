//! Making a ladder puzzle with a true par.
//!
//! Two waves spread from one end: one over the whole list, one over usable words alone. A word that both
//! first reach on the same level ends a ladder that nothing can beat. What is usable is a matter of
//! [`Tier`], which gives way step by step before a request is refused.
//!
//! A seed stands for a day of the year, and each pair of ends belongs to one day, so a year has no repeat.
//! Pairs are listed in an order that no seed changes, and dealt to the days in turn. Where there are many, the
//! listing stops once every day has one, and each of the others gets its day from a hash.

use fixedbitset::FixedBitSet;

use super::index::{Index, Words};
use super::network::Network;
use super::puzzle::{blank, checked_end};
use super::search::{Gap, Wave};
use super::tiers::{Candidates, Tier};
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::is_unfit;
use crate::solvers::error::{Error, Place, Quoted, check_range, counted};
use crate::solvers::memory::{List, list};
use crate::solvers::ragged::{Ragged, narrow};
use crate::solvers::random::Random;
use crate::solvers::setters::setters;
use crate::solvers::text::{Alphabet, Language, Letter, MAX_WORD_LETTERS, WordList};

const DAYS: usize = 366;

/// Puzzles are kept unlike those of days up to this far away.
const NEAR_DAYS: usize = 30;
/// The most puzzles of a day that are compared for that.
const PUZZLES_COMPARED: usize = 8;
/// Among this many puzzles, few are alike, so they need not be listed and compared.
const MANY_PUZZLES: usize = 8000;
/// The work for finding a pair that hashes to a day, and for the listing. The larger is enough to start from
/// every common five-letter word of `english`.
const STEPS_FOR_A_DAY: u64 = 5_000_000;
const STEPS_FOR_THE_LISTING: u64 = 150_000_000;

/// With one end given and fewer puzzles than this, seeds soon repeat one.
const FEW_PUZZLES: usize = 100;

/// A generated ladder, with what its maker should know.
pub(crate) struct Generated {
    pub path: WordList,
    /// How many such puzzles were found, if they are few.
    pub few_puzzles: Option<usize>,
    /// The words of the path that are unfit to show.
    pub unfit: WordList,
}

/// What a generated ladder should be like.
#[derive(Clone, Debug)]
pub struct Design {
    word_length: Option<u32>,
    steps: u32,
    given: Option<Given>,
    /// Words to keep off the ladder, its ends included.
    pub exclude: WordList,
    /// The words to make the ladder from. Default: the dictionary's own common words, or else all.
    pub common_words: Option<WordList>,
    /// Whose conventions say what case and accents are in a [`Words::List`]. An index has its own.
    pub language: Option<Language>,
}

setters!(Design {
    excluding(words: WordList) exclude = words;
    with_common_words(words: WordList) common_words = Some(words);
    with_language(language: Language) language = Some(language);
});

/// An end that the caller chose. Like any end, it need not be listed.
#[derive(Clone, Debug)]
struct Given {
    word: String,
    field: &'static str,
}

impl Design {
    /// A ladder of `steps` steps between words of `word_length` letters.
    ///
    /// # Errors
    /// If either is 0, or the length is over 256.
    pub fn new(word_length: u32, steps: u32) -> Result<Self, Error> {
        Self::of(None, steps)?.with_word_length(word_length)
    }

    /// A ladder of `steps` steps that begins on `word`.
    ///
    /// # Errors
    /// If `steps` is 0, or the word is blank or has over 256 letters.
    pub fn beginning_on(word: &str, steps: u32) -> Result<Self, Error> {
        Self::of(Some((word, "begin_word")), steps)
    }

    /// A ladder of `steps` steps that ends on `word`.
    ///
    /// # Errors
    /// If `steps` is 0, or the word is blank or has over 256 letters.
    pub fn ending_on(word: &str, steps: u32) -> Result<Self, Error> {
        Self::of(Some((word, "end_word")), steps)
    }

    fn of(given: Option<(&str, &'static str)>, steps: u32) -> Result<Self, Error> {
        check_range("steps", steps, 1, u32::MAX)?;
        let given = given
            .map(|(word, field)| checked_end(word, field).map(|word| Given { word, field }))
            .transpose()?;
        Ok(Self {
            word_length: None,
            steps,
            given,
            exclude: WordList::default(),
            common_words: None,
            language: None,
        })
    }

    pub(crate) fn with_word_length(self, word_length: u32) -> Result<Self, Error> {
        check_range("word_length", word_length, 1, narrow(MAX_WORD_LETTERS))?;
        Ok(Self { word_length: Some(word_length), ..self })
    }

    /// A ladder of common words. The whole list has no shorter one between the same ends.
    ///
    /// ```
    /// use puzzled::word_ladder::{Design, Index, Words};
    /// use puzzled::{Budget, Dictionary};
    ///
    /// let budget = Budget::without_limits();
    /// let english = Index::heeding_accents(&Dictionary::english(), &budget)?;
    /// let ladder = Design::ending_on("love", 4)?.generate(Words::Indexed(&english), 1, &budget)?;
    /// assert_eq!((ladder.len(), ladder.get(4)), (5, Some("love")));
    /// # Ok::<(), puzzled::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are too few words, none is found in a fixed amount of work, or the budget runs out.
    pub fn generate(&self, words: Words<'_>, seed: u64, budget: &Budget) -> Result<WordList, Error> {
        Ok(self.generate_in_full(words, seed, budget)?.path)
    }

    pub(crate) fn generate_in_full(
        &self,
        words: Words<'_>,
        seed: u64,
        budget: &Budget,
    ) -> Result<Generated, Error> {
        let given_letters = |alphabet: &mut Alphabet| {
            self.given.as_ref().map(|given| alphabet.encode(&given.word, budget)).transpose()
        };
        let length_of = |given: Option<&List<Letter>>| {
            given.map(|letters| letters.len()).or(self.word_length.map(|length| length as usize))
        };
        let lengths = |alphabet: &mut Alphabet| {
            Ok(length_of(given_letters(alphabet)?.as_ref()).map(|length| [length; 2]))
        };
        budget.call(|| {
            words.with_index(self.language, lengths, budget, |index| {
                let mut alphabet = index.lexicon.alphabet.clone();
                let given = given_letters(&mut alphabet)?;
                let length = length_of(given.as_ref()).unwrap_or(0);
                let candidates =
                    Candidates::new(&self.exclude, self.common_words.as_ref(), index, length, budget)?;
                self.check(&candidates, &alphabet, given.as_deref(), length, budget)?;
                let mut search = Picker { design: self, index, seed, random: Random::new(seed), budget };
                for tier in candidates.tiers() {
                    let picked = match &given {
                        Some(given) => search.other_end(given, &tier)?,
                        None => search.both_ends(&tier)?,
                    };
                    if let Some(ladder) = picked {
                        return Ok(ladder);
                    }
                }
                let fewer_steps = if self.steps > 1 { "fewer `steps` or " } else { "" };
                Err(Error::Unsatisfiable(format!(
                    "Found no ladder of common {length}-letter words whose par is {}; \
                     ask for {fewer_steps}other words, or allow more words.",
                    counted(self.steps as usize, "step")
                )))
            })
        })
    }

    fn check(
        &self,
        candidates: &Candidates,
        alphabet: &Alphabet,
        given: Option<&[Letter]>,
        length: usize,
        budget: &Budget,
    ) -> Result<(), Error> {
        let invalid = |field, reason| Err(Error::Invalid(Place::Field(field), reason));
        if let Some((Given { word, field }, letters)) = self.given.as_ref().zip(given) {
            if letters.is_empty() {
                return Err(blank(field));
            }
            if self.word_length.is_some_and(|asked| asked as usize != length) {
                return invalid(
                    "word_length",
                    format!("{} has {}; leave `word_length` out.", Quoted(word), counted(length, "letter")),
                );
            }
            if alphabet.is_among(letters, &self.exclude, budget)? {
                return invalid(field, format!("{} is also in `exclude`; remove it from one.", Quoted(word)));
            }
        }
        let needed = self.steps as usize + usize::from(given.is_none());
        let usable = candidates.most_usable();
        if usable >= needed {
            return Ok(());
        }
        let field = if usable >= 2 {
            "steps"
        } else {
            self.given.as_ref().map_or("word_length", |given| given.field)
        };
        let cure = "ask for fewer `steps`, or words of another length";
        let [words, letters] = [counted(needed, "common word"), counted(length, "letter")];
        invalid(field, format!("The ladder needs {words} of {letters}, and the list has {usable}; {cure}."))
    }
}

/// A ladder for each pair of ends that has one of the `used_starts`.
struct Listing {
    /// Each runs from its far end back to its start.
    ladders: Ragged<u32>,
    used_starts: FixedBitSet,
    /// Whether it stopped because there are many more.
    has_many_more: bool,
}

struct Picker<'a> {
    design: &'a Design,
    index: &'a Index,
    seed: u64,
    random: Random,
    budget: &'a Budget,
}

impl Picker<'_> {
    fn other_end(&self, given: &[Letter], tier: &Tier) -> Result<Option<Generated>, Stop> {
        let itself = self.index.lexicon.find(given);
        let neighbours = self.index.next_to(given, false, self.budget)?;
        let (mut ends, _) = self.ends_beyond(&neighbours, tier, |end| Some(end) != itself)?;
        if ends.is_empty() || tier.is_optional && ends.len() < FEW_PUZZLES {
            return Ok(None);
        }
        let few_puzzles = (ends.len() < FEW_PUZZLES).then_some(ends.len());
        // In one order for all seeds, so that seeds in a row take each end in turn.
        Random::new(0).shuffle(&mut ends);
        self.ladder(given, ends[self.turn_among(ends.len())], tier, few_puzzles).map(Some)
    }

    fn network(&self) -> Network<'_> {
        Network::Indexed { index: self.index, insert_delete: false }
    }

    fn turn_among(&self, count: usize) -> usize {
        usize::try_from(self.seed % count as u64).unwrap_or(0)
    }

    fn both_ends(&mut self, tier: &Tier) -> Result<Option<Generated>, Stop> {
        let mut starts: List<u32> = tier.ends.ones().map(narrow).collect();
        Random::new(0).shuffle(&mut starts);
        self.budget.spend(16 * starts.len())?;
        let listing = self.list_ladders(&starts, tier)?;
        let listed = listing.ladders.len();
        if listed == 0 || tier.is_optional && listed < DAYS {
            return Ok(None);
        }
        let hashed = if listing.has_many_more { self.hashed_pair(starts, &listing, tier)? } else { None };
        let [start, end] = hashed.map_or_else(|| self.dealt_pair(&listing.ladders), Ok)?;
        self.ladder(&self.index.lexicon.words[start], end, tier, (listed < DAYS).then_some(listed)).map(Some)
    }

    /// The same for every seed. It has under a year of ladders only if the `starts` or the work run out.
    fn list_ladders(&self, starts: &[u32], tier: &Tier) -> Result<Listing, Stop> {
        let allowance = self.budget.allow(STEPS_FOR_THE_LISTING / tier.work_divisor);
        let mut ladders = Ragged::new();
        let mut used_starts = FixedBitSet::with_capacity(self.index.lexicon.len());
        for (used, &start) in (1..).zip(starts).take_while(|_| !allowance.is_spent()) {
            let (ends, wave) = self.far_ends(start, tier, |end| !used_starts.contains(end as usize))?;
            for way in wave.ways_back(&ends) {
                ladders.push_each(way.chain([start]));
                self.budget.spend(wave.depth() + 1)?;
            }
            used_starts.insert(start as usize);
            // Each pair has two ends to be found from.
            let expected = ladders.len() * starts.len() / used / 2;
            if ladders.len() >= DAYS && expected >= MANY_PUZZLES {
                return Ok(Listing { ladders, used_starts, has_many_more: true });
            }
        }
        Ok(Listing { ladders, used_starts, has_many_more: false })
    }

    /// A pair that isn't listed and that hashes to the seed's day, if one is soon found.
    fn hashed_pair(
        &mut self,
        mut starts: List<u32>,
        listing: &Listing,
        tier: &Tier,
    ) -> Result<Option<[u32; 2]>, Stop> {
        let today = self.turn_among(DAYS);
        let allowance = self.budget.allow(STEPS_FOR_A_DAY);
        let is_unlisted = |word: u32| !listing.used_starts.contains(word as usize);
        starts.retain(|&start| is_unlisted(start));
        self.random.shuffle(&mut starts);
        for &start in starts.iter().take_while(|_| !allowance.is_spent()) {
            let (ends, _) =
                self.far_ends(start, tier, |end| is_unlisted(end) && day_of(start, end) == today)?;
            if let Some(&end) = self.random.choose(&ends) {
                return Ok(Some([start, end]));
            }
        }
        Ok(None)
    }

    /// The ends of the ladder, of those dealt to the seed's day, that is like the fewest of nearby days.
    fn dealt_pair(&mut self, ladders: &Ragged<u32>) -> Result<[u32; 2], Stop> {
        let mut deck: List<&[u32]> = ladders.iter().map(|(_, ladder)| ladder).collect();
        // Or days in a row would share a start.
        Random::new(0).shuffle(&mut deck);
        let days = deck.len().min(DAYS);
        let today = self.turn_among(days);
        let dealt_to = |day: usize| deck[day % days..].iter().step_by(days);
        let nearby = || (1..=NEAR_DAYS.min(days - 1)).flat_map(|apart| [today + apart, today + days - apart]);
        let mut own: List<&[u32]> = dealt_to(today).copied().collect();
        self.random.shuffle(&mut own);
        let mut best = (usize::MAX, own[0]);
        for &ladder in own.iter().take(PUZZLES_COMPARED) {
            let words: FixedBitSet = ladder.iter().map(|&word| word as usize).collect();
            let is_alike =
                |other: &&&[u32]| other.iter().filter(|&&word| !words.contains(word as usize)).count() <= 2;
            let alike = nearby().flat_map(dealt_to).filter(is_alike).count();
            if alike < best.0 {
                best = (alike, ladder);
            }
            self.budget.spend(ladders.values().len() + words.len() / 64)?;
        }
        let (_, ladder) = best;
        Ok([ladder[ladder.len() - 1], ladder[0]])
    }

    fn far_ends(
        &self,
        start: u32,
        tier: &Tier,
        wanted: impl Fn(u32) -> bool,
    ) -> Result<(List<u32>, Wave), Stop> {
        self.ends_beyond(&self.index.next_to_listed(start, false), tier, |end| end != start && wanted(end))
    }

    /// The `wanted` ends that usable words join to the word with these `neighbours` in just the steps asked
    /// for, and no words in fewer. The wave has a way back from each.
    fn ends_beyond(
        &self,
        neighbours: &[u32],
        tier: &Tier,
        wanted: impl Fn(u32) -> bool,
    ) -> Result<(List<u32>, Wave), Stop> {
        let network = self.network();
        let spread = |barred: &FixedBitSet, steps: u32| {
            self.budget.spend(self.index.lexicon.len() / 256)?;
            let mut wave = Wave::new(network, neighbours, barred);
            while wave.depth() + 1 < steps as usize && wave.front().len() > 0 {
                wave.advance(network, |_| false, self.budget)?;
            }
            Ok::<_, Stop>(wave)
        };
        let steps = self.design.steps;
        let is_an_end = |&word: &u32| tier.ends.contains(word as usize) && wanted(word);
        let wave = spread(&tier.unusable, steps)?;
        let mut ends: List<u32> = wave.front().filter(is_an_end).collect();
        if steps > 2 && !ends.is_empty() {
            // The last level of a wave costs more than all before it, so that step is taken from the ends.
            let nearer = spread(&FixedBitSet::new(), steps - 2)?;
            let mut far = List::new();
            for end in ends {
                let mut is_near = false;
                self.budget.spend(network.neighbours(end, &mut network.no_cliques(), |words| {
                    is_near |= words.iter().any(|&word| nearer.has_seen(word));
                }))?;
                far.extend((!is_near).then_some(end));
            }
            ends = far;
        }
        Ok((ends, wave))
    }

    fn ladder(
        &self,
        anchor: &[Letter],
        end: u32,
        tier: &Tier,
        few_puzzles: Option<usize>,
    ) -> Result<Generated, Stop> {
        let Self { design, index, budget, .. } = *self;
        let mut between = List::new();
        if design.steps > 1 {
            let first = index.next_to(anchor, false, budget)?;
            let last = index.next_to(&index.lexicon.words[end], false, budget)?;
            let gap = Gap { first, last, barred: tier.unusable.clone() };
            between = gap.cross_by_the_commonest(self.network(), budget)?.unwrap_or_default();
        }
        let typed = design.given.as_ref().map_or("", |given| &given.word);
        let mut words = list![index.lexicon.find(anchor).map_or(typed, |word| index.spellings.entry(word))];
        words.extend(between.into_iter().chain([end]).map(|word| index.spellings.entry(word)));
        if design.given.as_ref().is_some_and(|given| given.field == "end_word") {
            words.reverse();
        }
        let language = index.lexicon.alphabet.folding().language;
        let unfit = WordList::of_checked(words.iter().copied().filter(|word| is_unfit(word, language)));
        let path = WordList::of_checked(words);
        Ok(Generated { path, few_puzzles, unfit })
    }
}

/// The same whichever word comes first.
fn day_of(a: u32, b: u32) -> usize {
    let pair = u64::from(a.min(b)) << 32 | u64::from(a.max(b));
    (pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % DAYS
}
