//! Chained setters for the types that hold options.

/// Each line names a setter, its argument if it has one, and the assignment that it makes.
macro_rules! setters {
    ($owner:ty { $($(#[$about:meta])* $name:ident($($argument:ident: $kind:ty)?) $field:ident = $value:expr;)* }) => {
        impl $owner {
            $(
                $(#[$about])*
                #[doc = concat!("Sets [`Self::", stringify!($field), "`].")]
                #[must_use]
                pub fn $name(mut self $(, $argument: $kind)?) -> Self {
                    self.$field = $value;
                    self
                }
            )*
        }
    };
}
pub(crate) use setters;
