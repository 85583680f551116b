//! The named schemas of the description.

use serde_json::{Map, Value, json};
use utoipa::openapi::schema::ArrayBuilder;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

#[derive(Default)]
pub(crate) struct Schemas(pub Map<String, Value>);

impl Schemas {
    /// Adds a schema, and returns a reference to it.
    pub(crate) fn add(&mut self, name: &str, schema: Value) -> Value {
        self.0.insert(name.into(), schema);
        reference("schemas", name)
    }

    /// Adds a type and those that it uses, and returns a reference to it.
    pub(crate) fn of<T: ToSchema>(&mut self) -> Value {
        let added = self.add(&T::name(), json!(T::schema()));
        let mut used = Vec::new();
        T::schemas(&mut used);
        self.0.extend(used.into_iter().map(|(name, schema)| (name, json!(schema))));
        added
    }
}

pub(crate) fn reference(kind: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{kind}/{name}")})
}

/// The schema of two numbers, as `items` with a length, which code generators take better than a tuple.
pub(super) struct Pair;

impl PartialSchema for Pair {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(u32::schema()).min_items(Some(2)).max_items(Some(2)).into()
    }
}

impl ToSchema for Pair {}
