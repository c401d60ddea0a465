//! The records of a JSON file, one at a time.

use std::fmt;
use std::io::Read;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// The key under which an object may hold the list of records.
const LIST: &str = "games";

/// Shows `visit` each record of a list, of an object with such a list, or of values that follow each other.
pub(super) fn records(text: impl Read, visit: &mut dyn FnMut(Value)) -> serde_json::Result<()> {
    let mut values = serde_json::Deserializer::from_reader(text);
    while values.end().is_err() {
        Records(visit).deserialize(&mut values)?;
    }
    Ok(())
}

struct Records<'a>(&'a mut dyn FnMut(Value));

impl<'de> DeserializeSeed<'de> for Records<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Records<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a game or a list of games")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(record) = list.next_element()? {
            self.0(record);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let mut record = Some(Map::new());
        while let Some(key) = object.next_key::<String>()? {
            if key == LIST {
                object.next_value_seed(Records(self.0))?;
                record = None;
            } else {
                let value = object.next_value()?;
                if let Some(record) = &mut record {
                    record.insert(key, value);
                }
            }
        }
        record.into_iter().for_each(|record| self.0(record.into()));
        Ok(())
    }
}

/// A field as text. In a list of moves, each may be text, a list of cells, or an object with `from` and `to`.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(moves) => moves.iter().map(one_move).collect::<Vec<_>>().join(" ; "),
        other => other.to_string(),
    }
}

fn one_move(value: &Value) -> String {
    match value {
        Value::Array(cells) => {
            cells.iter().map(|cell| cell.as_str().map_or(cell.to_string(), String::from)).collect::<Vec<_>>().join("-")
        }
        Value::Object(ends) if let Some((from, to)) = ends.get("from").zip(ends.get("to")) => {
            one_move(&vec![from.clone(), to.clone()].into())
        }
        other => text_of(other),
    }
}
