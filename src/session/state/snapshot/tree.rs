//! A snapshot's contents as a tree of named values, and what upgrades do to it.
//!
//! A path is the names of fields, joined by dots. `*` stands for every item of a list.

use anyhow::{Context, Result, bail};
use ciborium::Value;

type Fields = Vec<(Value, Value)>;

/// The structs at the end of a path. One that is absent, as an optional part may be, is left out.
fn structs_at<'a>(tree: &'a mut Value, path: &[&str]) -> Vec<&'a mut Fields> {
    match (tree, path) {
        (Value::Map(fields), []) => vec![fields],
        (Value::Map(fields), [name, rest @ ..]) => (fields.iter_mut())
            .filter(|(key, _)| key.as_text() == Some(name))
            .flat_map(|(_, value)| structs_at(value, rest))
            .collect(),
        (Value::Array(items), ["*", rest @ ..]) => {
            items.iter_mut().flat_map(|item| structs_at(item, rest)).collect()
        }
        _ => Vec::new(),
    }
}

/// The structs that a path leads into, and the name of its field in them.
fn owners<'a, 'p>(tree: &'a mut Value, path: &'p str) -> (Vec<&'a mut Fields>, &'p str) {
    let mut names: Vec<&str> = path.split('.').collect();
    let field = names.pop().unwrap_or_default();
    (structs_at(tree, &names), field)
}

/// Removes a field wherever it is, and returns its values.
pub fn remove(tree: &mut Value, path: &str) -> Vec<Value> {
    let (owners, name) = owners(tree, path);
    let take_from = |fields: &mut Fields| {
        let place = fields.iter().position(|(key, _)| key.as_text() == Some(name))?;
        Some(fields.remove(place).1)
    };
    owners.into_iter().filter_map(take_from).collect()
}

/// Removes a field that has to be there.
pub fn take(tree: &mut Value, path: &str) -> Result<Value> {
    remove(tree, path).pop().with_context(|| format!("{path} is missing"))
}

/// Adds or replaces a field.
pub fn put(tree: &mut Value, path: &str, value: Value) -> Result<()> {
    remove(tree, path);
    let (owners, name) = owners(tree, path);
    if owners.is_empty() {
        bail!("there is no place for {path}");
    }
    owners.into_iter().for_each(|fields| fields.push((name.into(), value.clone())));
    Ok(())
}

pub fn struct_of<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.map(|(name, value)| (name.into(), value)).into())
}
