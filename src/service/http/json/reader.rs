//! Reading one JSON value, with an error that a person can act on.
//!
//! Serde's own errors name Rust types and repeat a string whole, however long it is. A [`Reader`]
//! says in words what it takes, and refuses all else in one place.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::solvers::error::{Error, Quoted};

/// Opens the message of an error that is `limit_exceeded`, since serde carries nothing but text.
pub(super) const OVER_A_LIMIT: &str = "limit: ";

/// Takes the kinds of value whose methods it overrides.
pub(in crate::service::http) trait Reader: Sized {
    type Output;
    /// Completes "This must be …".
    const WANTED: &str;

    fn null<E: de::Error>(self) -> Result<Self::Output, E> {
        Err(Self::refuse("null"))
    }

    fn boolean<E: de::Error>(self, value: bool) -> Result<Self::Output, E> {
        Err(Self::refuse(value))
    }

    /// A whole number, however it was written. One beyond the range of `i64` is the nearest end of it.
    fn integer<E: de::Error>(self, _: i64) -> Result<Self::Output, E> {
        Err(Self::refuse("a number"))
    }

    fn float<E: de::Error>(self, value: f64) -> Result<Self::Output, E> {
        #[expect(clippy::cast_possible_truncation, reason = "it is whole, and saturates")]
        if value.fract() == 0.0 {
            self.integer(value as i64)
        } else {
            Err(Self::refuse(format_args!("{value:?}")))
        }
    }

    fn string<E: de::Error>(self, value: &str) -> Result<Self::Output, E> {
        Err(Self::refuse(format_args!("the string {}", Quoted(value))))
    }

    fn array<'de, A: SeqAccess<'de>>(self, _: A) -> Result<Self::Output, A::Error> {
        Err(Self::refuse("an array"))
    }

    fn refuse<E: de::Error>(found: impl fmt::Display) -> E {
        E::custom(format_args!("This must be {}, not {found}.", Self::WANTED))
    }
}

/// A solver's refusal, met while parsing.
pub(super) fn refusal<E: de::Error>(error: Error) -> E {
    match error {
        Error::TooLarge(_, limit) => E::custom(format_args!("{OVER_A_LIMIT}{limit}")),
        other => E::custom(other),
    }
}

/// A [`Reader`] as serde wants it.
pub(in crate::service::http) struct With<R>(pub R);

impl<'de, R: Reader> DeserializeSeed<'de> for With<R> {
    type Value = R::Output;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<R::Output, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, R: Reader> Visitor<'de> for With<R> {
    type Value = R::Output;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(R::WANTED)
    }

    fn visit_unit<E: de::Error>(self) -> Result<R::Output, E> {
        self.0.null()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<R::Output, E> {
        self.0.boolean(value)
    }

    #[inline]
    fn visit_i64<E: de::Error>(self, value: i64) -> Result<R::Output, E> {
        self.0.integer(value)
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, value: u64) -> Result<R::Output, E> {
        self.0.integer(value.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<R::Output, E> {
        self.0.float(value)
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Result<R::Output, E> {
        self.0.string(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<R::Output, A::Error> {
        self.0.array(entries)
    }

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<R::Output, A::Error> {
        Err(R::refuse("an object"))
    }
}

/// The reader of a field's type.
pub(in crate::service::http) struct Of<T>(PhantomData<T>);

pub(super) fn of<T>() -> With<Of<T>> {
    With(Of(PhantomData))
}

/// For `deserialize_with` on a required field.
pub(in crate::service::http) fn required<'de, D: Deserializer<'de>, T>(deserializer: D) -> Result<T, D::Error>
where
    Of<T>: Reader<Output = T>,
{
    of::<T>().deserialize(deserializer)
}

/// For `deserialize_with` on an optional field, where `null` means absent.
pub(in crate::service::http) fn optional<'de, D: Deserializer<'de>, T>(
    deserializer: D,
) -> Result<Option<T>, D::Error>
where
    Of<T>: Reader<Output = T>,
{
    #[derive(Deserialize)]
    #[serde(transparent, bound = "Of<T>: Reader<Output = T>")]
    struct Present<T>(#[serde(deserialize_with = "required")] T);

    Ok(Option::<Present<T>>::deserialize(deserializer)?.map(|Present(value)| value))
}
