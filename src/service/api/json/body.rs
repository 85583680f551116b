//! Reading the object that is a request's body into its fields.

use std::borrow::Cow;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess};

use super::fields::{Declared, FieldVisitor, Fields};
use super::reader::{Reader, Reading};
use super::values::Field;
use crate::service::api::problem::{Problem, nearest};
use crate::solvers::error::{Quoted, listed};

/// An object's key, copied only if it has escapes.
#[derive(Deserialize)]
pub(crate) struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The fields that were sent under another spelling than their own, each with that spelling.
#[derive(Default)]
pub(crate) struct Spellings(Vec<(&'static str, String)>);

impl Spellings {
    fn of(&self, name: &'static str) -> &str {
        self.0.iter().find(|(field, _)| *field == name).map_or(name, |(_, sent)| sent)
    }

    /// Respells the first segment of a problem's pointer as the body has it.
    pub(crate) fn point_as_sent(&self, mut problem: Problem) -> Problem {
        if let Some(pointer) = &mut problem.pointer
            && let Some((field, sent)) =
                self.0.iter().find(|(field, _)| pointer.split('/').nth(1) == Some(field))
        {
            pointer.replace_range(1..=field.len(), sent);
        }
        problem
    }
}

#[derive(Default)]
pub(super) struct Body<F> {
    pub fields: F,
    pub spellings: Spellings,
}

impl<F: Fields> Reader for Body<F> {
    fn wanted() -> impl Display {
        "a JSON object, like the example at /docs"
    }

    fn object<'de, A: MapAccess<'de>>(&mut self, mut map: A, reading: &Reading<'_>) -> Result<(), A::Error> {
        let mut seen = 0_u64;
        while let Some(Key(key)) = map.next_key()? {
            let (place, name) =
                self.find(&key).map_err(|problem| reading.inside(&key, reading.fail(problem)))?;
            if seen & 1 << place != 0 {
                return Err(reading.inside(&key, reading.fail(repeated(self.spellings.of(name), &key))));
            }
            seen |= 1 << place;
            if key != name {
                self.spellings.0.push((name, key.to_string()));
            }
            let value = Value { fields: &mut self.fields, place, reading };
            map.next_value_seed(value).map_err(|error| reading.inside(&key, error))?;
        }
        let is_missing = |place: u32, _, is_required| is_required && seen & 1 << place == 0;
        match first_field(&mut self.fields, is_missing) {
            Some((_, name)) => {
                Err(reading.fail(Problem::invalid(format!("The field `{name}` is required."))))
            }
            None => Ok(()),
        }
    }
}

impl<F: Fields> Body<F> {
    /// The place and name of the field that `key` spells. A field's own name is tried first, and costs least.
    #[inline]
    fn find(&mut self, key: &str) -> Result<(u32, &'static str), Problem> {
        let is_spelled =
            |field: &Declared| [field.name].iter().chain(field.synonyms).any(|name| spells(key, name));
        first_field(&mut self.fields, |_, field, _| field.name == key)
            .or_else(|| first_field(&mut self.fields, |_, field, _| is_spelled(field)))
            .ok_or_else(|| self.unknown(key))
    }

    #[cold]
    fn unknown(&mut self, key: &str) -> Problem {
        let mut names = Vec::new();
        first_field(&mut self.fields, |_, field, _| {
            names.push(field.name);
            false
        });
        let cure = match nearest(key, names.iter().copied()) {
            _ if spells(key, "timeout_ms") => {
                "a deadline goes in the address, as `?timeout_ms=N`, or for the command in `--timeout-ms`."
                    .into()
            }
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("use {}.", listed(names)),
        };
        Problem::invalid(format!("There is no field {}; {cure}", Quoted(key)))
    }
}

/// Whether `key` is `name`, in snake case or in camel case.
fn spells(key: &str, name: &str) -> bool {
    let camel_case = name.split('_').enumerate().flat_map(|(index, word)| {
        let capital = word.bytes().take(index.min(1)).map(|first| first.to_ascii_uppercase());
        capital.chain(word.bytes().skip(index.min(1)))
    });
    key == name || key.bytes().eq(camel_case)
}

fn repeated(first: &str, second: &str) -> Problem {
    Problem::invalid(if first == second {
        format!("The key `{first}` is repeated; keep one.")
    } else {
        format!("`{first}` and `{second}` are two spellings of one field; keep one.")
    })
}

/// The place and name of the first field that passes a test of its place, its declaration, and whether
/// it is required.
#[inline]
fn first_field(
    fields: &mut impl Fields,
    test: impl FnMut(u32, &'static Declared, bool) -> bool,
) -> Option<(u32, &'static str)> {
    struct Finder<P> {
        test: P,
        place: u32,
        name: &'static str,
    }
    impl<P: FnMut(u32, &'static Declared, bool) -> bool> FieldVisitor for Finder<P> {
        #[inline]
        fn visit<T: Field>(&mut self, declared: &'static Declared, _: &mut T) -> bool {
            let is_it = (self.test)(self.place, declared, T::IS_REQUIRED);
            self.place += u32::from(!is_it);
            self.name = declared.name;
            is_it
        }
    }
    let mut finder = Finder { test, place: 0, name: "" };
    fields.visit(&mut finder).then_some((finder.place, finder.name))
}

/// Reads a value into the field at `place`.
struct Value<'a, F> {
    fields: &'a mut F,
    place: u32,
    reading: &'a Reading<'a>,
}

impl<'de, F: Fields> DeserializeSeed<'de> for Value<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        struct FieldFiller<'a, 'de, D: Deserializer<'de>> {
            fields_to_skip: u32,
            value: Option<D>,
            outcome: Result<(), D::Error>,
            reading: &'a Reading<'a>,
        }
        impl<'de, D: Deserializer<'de>> FieldVisitor for FieldFiller<'_, 'de, D> {
            #[inline]
            fn visit<T: Field>(&mut self, _: &'static Declared, field: &mut T) -> bool {
                let Some(value) = self.value.take_if(|_| self.fields_to_skip == 0) else {
                    self.fields_to_skip -= 1;
                    return false;
                };
                self.outcome = field.read(value, self.reading);
                true
            }
        }
        let mut filler = FieldFiller {
            fields_to_skip: self.place,
            value: Some(value),
            outcome: Ok(()),
            reading: self.reading,
        };
        self.fields.visit(&mut filler);
        filler.outcome
    }
}
