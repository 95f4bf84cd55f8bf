//! Makes a machine of a tree, and names the place of any fault in it. `Value`'s own deserializer, with
//! the crates that add paths to it, would be a sixth of the web page.

use std::fmt::Display;
use std::slice::Iter;

use anyhow::anyhow;
use ciborium::Value;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use crate::media::text::printable;

/// A field that no struct wants is an error, since its state would be lost.
pub fn build<T: DeserializeOwned>(tree: &Value) -> anyhow::Result<T> {
    T::deserialize(Node(tree)).map_err(|Fault(fault)| {
        let path = excerpt(&fault.path);
        match fault.cause {
            None => anyhow!(
                "the snapshot holds {path}, which this life64 does not know; upgrade life64"
            ),
            Some(cause) if path.is_empty() => {
                anyhow!("the snapshot is damaged: {}", excerpt(&cause))
            }
            Some(cause) => anyhow!("the snapshot is damaged: {path}: {}", excerpt(&cause)),
        }
    })
}

/// Names and values come from the file, and may be anything.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    printable(&text.trim_start_matches('.').chars().take(LONGEST).collect::<String>())
}

/// Boxed, since every field's code passes it on.
#[derive(Debug, thiserror::Error)]
#[error("{0:?}")]
struct Fault(Box<Found>);

#[derive(Debug)]
struct Found {
    path: String,
    /// None for a field that nobody wants.
    cause: Option<String>,
}

impl Fault {
    #[inline(never)]
    fn new(cause: Option<&dyn Display>) -> Fault {
        Fault(Box::new(Found { path: String::new(), cause: cause.map(ToString::to_string) }))
    }

    #[inline(never)]
    fn under(mut self, step: &Value) -> Fault {
        let number =
            || step.as_integer().map_or("?".into(), |number| i128::from(number).to_string());
        self.0.path =
            format!(".{}{}", step.as_text().map_or_else(number, str::to_owned), self.0.path);
        self
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Fault {
        Fault::new(Some(&cause))
    }
}

type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy)]
struct Node<'a>(&'a Value);

impl<'a> Node<'a> {
    #[inline(never)]
    fn is_not(wanted: &str) -> Fault {
        Fault::new(Some(&format_args!("it should be {wanted}")))
    }

    #[inline(never)]
    fn fields(self) -> Result<Fields<'a>> {
        let fields = self.0.as_map().ok_or_else(|| Node::is_not("a set of fields"))?;
        Ok(Fields { rest: fields.iter(), key: self.0, value: self.0 })
    }

    #[inline(never)]
    fn items(self) -> Result<Items<'a>> {
        let items = self.0.as_array().ok_or_else(|| Node::is_not("a list"))?;
        Ok(Items { rest: items.iter(), count: items.len() })
    }

    #[inline(never)]
    fn text(self) -> Result<&'a str> {
        self.0.as_text().ok_or_else(|| Node::is_not("text"))
    }

    /// A variant's name, with its value if it has one.
    #[inline(never)]
    fn variant(self) -> Result<Fields<'a>> {
        let (key, value) = match self.0 {
            Value::Text(_) => (self.0, &Value::Null),
            Value::Map(fields) if fields.len() == 1 => (&fields[0].0, &fields[0].1),
            _ => return Err(Node::is_not("one of several kinds")),
        };
        Ok(Fields { rest: [].iter(), key, value })
    }
}

impl<'de> de::Deserializer<'de> for Node<'de> {
    type Error = Fault;

    /// Serves the simple types, whose visitors all structs share.
    #[inline(never)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Integer(number) => match u64::try_from(*number) {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_i64(i64::try_from(*number).map_err(de::Error::custom)?),
            },
            Value::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Null => visitor.visit_unit(),
            Value::Array(_) => self.deserialize_seq(visitor),
            _ => Err(Node::is_not("a simple value")),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut items = self.items()?;
        let built = visitor.visit_seq(&mut items)?;
        if items.rest.len() == 0 { Ok(built) } else { Err(Node::is_not("shorter")) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.fields()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.variant()?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(Fault::new(None))
    }
}

struct Items<'a> {
    rest: Iter<'a, Value>,
    count: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Fault;

    #[inline(never)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let place = (self.count - self.rest.len()) as u64;
        let item = self.rest.next().map(|item| seed.deserialize(Node(item)));
        item.transpose().map_err(|fault| fault.under(&place.into()))
    }
}

/// With the one that is being read.
struct Fields<'a> {
    rest: Iter<'a, (Value, Value)>,
    key: &'a Value,
    value: &'a Value,
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        (self.key, self.value) = (key, value);
        seed.deserialize(Node(key)).map(Some)
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(Node(self.value)).map_err(|fault| fault.under(self.key))
    }
}

impl<'de> de::EnumAccess<'de> for Fields<'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        Ok((seed.deserialize(Node(self.key))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Fields<'de> {
    type Error = Fault;

    fn unit_variant(self) -> Result<()> {
        self.newtype_variant()
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(mut self, seed: T) -> Result<T::Value> {
        de::MapAccess::next_value_seed(&mut self, seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_seq(Node(self.value), visitor)
            .map_err(|fault| fault.under(self.key))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_map(Node(self.value), visitor)
            .map_err(|fault| fault.under(self.key))
    }
}
