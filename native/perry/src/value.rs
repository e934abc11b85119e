//! JavaScript values as JSON. What JSON lacks is an object with a key that begins with `$`.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, c_void};
use std::sync::mpsc::{Receiver, Sender, channel};

use serde_json::{Value as Json, json};
use sunfleck_engine::api::Status;
use sunfleck_engine::{Enumeration, Error, Result};
use sunfleck_js::convert::{Callback, Element, Kind, Primitive, camel_case, js_error};
use sunfleck_js::{JsValue, Runtime};

thread_local! {
    /// Those of the running call.
    pub static VALUES: RefCell<Vec<Json>> = RefCell::default();
    pub static ARRAYS: RefCell<Vec<Array>> = RefCell::default();
    pub static THROWN: Cell<Option<Json>> = Cell::default();
    /// Engines and jobs.
    pub static EXTERNALS: RefCell<HashMap<u64, Box<dyn Any>>> = RefCell::default();
    static LAST_EXTERNAL: Cell<u64> = Cell::default();
    pub static MESSAGES: (Sender<Json>, Receiver<Json>) = channel();
}

/// The contents of a typed array, aligned for any element.
pub struct Array {
    kind: i32,
    words: Vec<u64>,
    length: usize,
}

impl Array {
    pub fn keep(kind: i32, bytes: &[u8]) -> usize {
        ARRAYS.with_borrow_mut(|arrays| {
            arrays.push(Self { kind, words: bytemuck::pod_collect_to_vec(bytes), length: bytes.len() });
            arrays.len() - 1
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }

    fn elements(&self) -> Vec<Json> {
        fn numbers<T: bytemuck::Pod + Into<f64>>(bytes: &[u8]) -> Vec<Primitive<'_>> {
            bytemuck::cast_slice::<u8, T>(bytes).iter().map(|&item| Primitive::Number(item.into())).collect()
        }
        let elements = match self.kind {
            kind if kind == Element::I32 as i32 => numbers::<i32>(self.bytes()),
            kind if kind == Element::U32 as i32 => numbers::<u32>(self.bytes()),
            kind if kind == Element::F32 as i32 => numbers::<f32>(self.bytes()),
            kind if kind == Element::F64 as i32 => numbers::<f64>(self.bytes()),
            kind if kind == Element::U64 as i32 => {
                self.words.iter().copied().map(Primitive::BigInt).collect()
            }
            _ => numbers::<u8>(self.bytes()),
        };
        elements.into_iter().map(to_json).collect()
    }

    fn element_size(&self) -> usize {
        let sizes =
            [(Element::I32, 4), (Element::U32, 4), (Element::F32, 4), (Element::F64, 8), (Element::U64, 8)];
        sizes.iter().find(|(kind, _)| *kind as i32 == self.kind).map_or(1, |(_, size)| *size)
    }
}

fn to_json(value: Primitive) -> Json {
    match value {
        Primitive::Undefined => json!({ "$undefined": true }),
        Primitive::Null => Json::Null,
        Primitive::Boolean(value) => value.into(),
        Primitive::Number(value) if value.is_finite() => value.into(),
        Primitive::Number(value) => json!({ "$number": value.to_string().replace("inf", "Infinity") }),
        Primitive::BigInt(bits) => json!({ "$bigint": bits.to_string() }),
        Primitive::String(text) => text.into(),
    }
}

#[derive(Clone, Copy)]
pub struct Js;

/// A place in [`VALUES`].
#[derive(Clone, Copy)]
pub struct Value(usize);

impl Runtime for Js {
    type Value = Value;

    fn external<T: Any>(self, value: T) -> Result<Value> {
        let id = LAST_EXTERNAL.get() + 1;
        LAST_EXTERNAL.set(id);
        EXTERNALS.with_borrow_mut(|externals| externals.insert(id, Box::new(value)));
        Ok(Value::new(json!({ "$external": id })))
    }

    fn primitive(self, value: Primitive) -> Result<Value> {
        Ok(Value::new(to_json(value)))
    }

    fn array(self, items: impl Iterator<Item = Result<Value>>) -> Result<Value> {
        items.map(|item| item.map(Value::take)).collect::<Result<_>>().map(Value::new)
    }

    fn object<'a>(self, fields: impl Iterator<Item = Result<(&'a CStr, Value)>>) -> Result<Value> {
        let fields = fields.map(|field| field.map(|(key, value)| (key.to_string_lossy(), value.take())));
        fields.collect::<Result<_>>().map(Value::new)
    }

    fn typed_array<T: bytemuck::Pod>(self, kind: Element, items: &[T]) -> Result<Value> {
        let index = Array::keep(kind as i32, bytemuck::cast_slice(items));
        Ok(Value::new(json!({ "$array": index, "kind": kind as i32, "bytes": size_of_val(items) })))
    }

    fn throw(self, function: &str, error: &Error) -> Result<()> {
        let message = format!("{function}: {}", camel_case(error));
        THROWN.set(Some(json!({ "code": error.status().name(), "message": message })));
        Ok(())
    }
}

impl Value {
    pub fn new(json: Json) -> Self {
        VALUES.with_borrow_mut(|values| {
            values.push(json);
            Self(values.len() - 1)
        })
    }

    pub fn take(self) -> Json {
        VALUES.with_borrow_mut(|values| values[self.0].take())
    }

    fn read<T>(self, read: impl FnOnce(&Json) -> T) -> T {
        VALUES.with_borrow(|values| read(&values[self.0]))
    }

    fn read_array<T>(self, read: impl FnOnce(&Array) -> T) -> Option<T> {
        let index = self.read(|json| json["$array"].as_u64())?;
        ARRAYS.with_borrow(|arrays| arrays.get(index as usize).map(read))
    }
}

impl JsValue for Value {
    fn kind(self) -> Kind {
        self.read(|json| match json {
            Json::Null => Kind::Null,
            Json::Bool(_) => Kind::Boolean,
            Json::Number(_) => Kind::Number,
            Json::String(_) => Kind::String,
            Json::Array(_) => Kind::Array,
            Json::Object(fields) => match fields.keys().next().map(String::as_str) {
                Some("$undefined") => Kind::Undefined,
                Some("$number") => Kind::Number,
                Some("$bigint") => Kind::BigInt,
                Some("$function") => Kind::Function,
                Some("$promise") => Kind::Promise,
                _ => Kind::Object,
            },
        })
    }

    fn as_bool(self) -> Option<bool> {
        self.read(Json::as_bool)
    }

    fn as_number(self) -> Option<f64> {
        self.read(|json| json.as_f64().or_else(|| json["$number"].as_str()?.parse().ok()))
    }

    fn as_bigint(self) -> Option<u64> {
        self.read(|json| json["$bigint"].as_str()?.parse().ok())
    }

    fn as_string(self) -> Option<String> {
        self.read(|json| json.as_str().map(str::to_owned))
    }

    fn as_typed_array(self) -> Option<(i32, *const c_void, usize)> {
        self.read_array(|array| {
            (array.kind, array.words.as_ptr().cast(), array.length / array.element_size())
        })
    }

    fn as_external<'a, T: Any>(self) -> Result<&'a T> {
        let id = self.read(|json| json["$external"].as_u64()).ok_or_else(js_error)?;
        let found = EXTERNALS
            .with_borrow(|externals| Some(std::ptr::from_ref(externals.get(&id)?.downcast_ref::<T>()?)));
        // SAFETY: the value is boxed, and is released only between calls.
        found
            .map(|pointer| unsafe { &*pointer })
            .ok_or_else(|| Error::new(Status::InvalidState, "it was released"))
    }

    fn elements(self) -> Option<impl Iterator<Item = Result<Value>>> {
        let items =
            self.read(|json| json.as_array().cloned()).or_else(|| self.read_array(Array::elements))?;
        Some(items.into_iter().map(|item| Ok(Self::new(item))))
    }

    fn entries(self) -> Result<Vec<(String, Value)>> {
        let fields = self.read(|json| json.as_object().cloned()).ok_or_else(js_error)?;
        Ok(fields.into_iter().map(|(key, field)| (key, Self::new(field))).collect())
    }

    /// Queues calls, from any thread, for the script to poll.
    fn as_callback<const WEAK: bool>(self) -> Option<Callback> {
        let id = self.read(|json| json["$function"].as_u64())?;
        let sender = MESSAGES.with(|(sender, _)| sender.clone());
        Some(Box::new(move |[first, second]: [Primitive; 2]| {
            sender.send(json!([id, to_json(first), to_json(second)])).is_ok()
        }))
    }
}
