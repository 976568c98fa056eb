//! Reads a JSON body in groups of fields.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use utoipa::PartialSchema;
use utoipa::openapi::{Object, RefOr, Schema};

use super::problem::Problem;

/// A body's fields, from which each group takes its own. Serde's `flatten` would neither name a field that is
/// wrong, nor refuse one that is unknown.
pub(super) struct Fields(Map<String, Value>);

impl Fields {
    pub(super) fn read(body: &[u8]) -> Result<Self, Problem> {
        let fields = serde_json::from_slice(body);
        let mut fields: Map<_, _> =
            fields.map_err(|it| Problem::bad(format!("the body is no JSON object: {it}")))?;
        fields.retain(|_, value| !value.is_null());
        Ok(Self(fields))
    }

    pub(super) fn take<T: DeserializeOwned + PartialSchema>(&mut self) -> Result<T, Problem> {
        let schema = described::<T>();
        let group: Map<_, _> = schema.properties.keys().filter_map(|key| self.0.remove_entry(key)).collect();
        serde_path_to_error::deserialize(Value::from(group)).map_err(Problem::bad)
    }

    pub(super) fn finish(self) -> Result<(), Problem> {
        match self.0.keys().next() {
            Some(key) => Err(Problem::bad(format!("unknown field `{key:.40}`"))),
            None => Ok(()),
        }
    }
}

/// Describes two groups of optional fields as one, under the first one's description.
pub(super) fn joined<A: PartialSchema, B: PartialSchema>() -> RefOr<Schema> {
    let mut schema = described::<A>();
    schema.properties.extend(described::<B>().properties);
    schema.into()
}

fn described<T: PartialSchema>() -> Object {
    let RefOr::T(Schema::Object(schema)) = T::schema() else { unreachable!("a group is a plain struct") };
    schema
}
