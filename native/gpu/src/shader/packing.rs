//! Arrays of structs that lie in a buffer of `vec4u`. Shaders index them as usual, and each use becomes a call of a
//! function that is written here from the struct's declaration.
//!
//! - A `@table` lies somewhere in the heap, with WGSL's own layout.
//! - `@planes` are a structure of arrays: the words of an element, without padding, four to a plane.

use std::collections::BTreeSet;

use naga::{Handle, Module, Type, TypeInner};

use crate::{Error, Result};

/// Goes before the name of a packed array, until its use is rewritten.
pub const MARK: char = '§';

pub struct PackedArray<'a> {
    module: &'a Module,
    name: String,
    element: Handle<Type>,
    /// For planes, the offset that WGSL gives each of an element's words.
    offsets: Option<Vec<u32>>,
}

/// The type and stride of the elements of a global array, or else the type and size of the variable.
pub fn element_of(module: &Module, name: &str) -> (Handle<Type>, u64) {
    let found = module.global_variables.iter().find(|(_, variable)| variable.name.as_deref() == Some(name));
    let ty = found.expect("the module has every resource").1.ty;
    match module.types[ty].inner {
        TypeInner::Array { base, stride, size: naga::ArraySize::Dynamic } => (base, stride.into()),
        ref whole => (ty, whole.size(module.to_ctx()).into()),
    }
}

impl<'a> PackedArray<'a> {
    pub fn table(module: &'a Module, name: &str, element: Handle<Type>) -> Result<Self> {
        let table = Self { module, name: name.to_owned(), element, offsets: None };
        let fits = table.stride() == 4 || table.stride().is_multiple_of(16);
        fits.then_some(table)
            .ok_or_else(|| Error::Internal(format!("{name} must hold words or whole vectors")))
    }

    pub fn planes(module: &'a Module, name: &str, element: Handle<Type>) -> Self {
        let (planes, mut offsets) =
            (Self { module, name: name.to_owned(), element, offsets: None }, Vec::new());
        planes.construct(&module.types[element], "", 0, &mut |_, _, offset| {
            offsets.push(offset);
            String::new()
        });
        Self { offsets: Some(offsets), ..planes }
    }

    pub fn stride(&self) -> u64 {
        let padded = || self.module.types[self.element].inner.size(self.module.to_ctx()).into();
        self.offsets.as_ref().map_or_else(padded, |words| 16 * words.len().div_ceil(4) as u64)
    }

    /// Which of an element's vectors holds the word at an offset, and which component.
    fn locate(&self, offset: u32) -> (usize, char) {
        let word =
            self.offsets.as_ref().map_or(offset as usize / 4, |all| all.partition_point(|&it| it < offset));
        (word / 4, ['x', 'y', 'z', 'w'][word % 4])
    }

    fn vector(&self, number: usize) -> String {
        let (name, count) = (&self.name, self.stride() / 16);
        match self.offsets {
            Some(_) => format!("{name}[{number}u * (arrayLength(&{name}) / {count}u) + index]"),
            None if count == 0 => format!("table_heap[uniforms.{name} + index / 4u]"),
            None => format!("table_heap[uniforms.{name} + index * {count}u + {number}u]"),
        }
    }

    /// An expression that builds a value from its words. `word` gets the type, the access path and the offset of each.
    fn construct(
        &self,
        ty: &Type,
        path: &str,
        offset: u32,
        word: &mut dyn FnMut(&str, &str, u32) -> String,
    ) -> String {
        let mut nested = |inner, index: u32, stride: u32| {
            self.construct(
                &Type { name: None, inner },
                &format!("{path}[{index}]"),
                offset + index * stride,
                word,
            )
        };
        let parts: Vec<_> = match ty.inner {
            TypeInner::Vector { size, scalar } => {
                (0..size as u32).map(|index| nested(TypeInner::Scalar(scalar), index, 4)).collect()
            }
            TypeInner::Matrix { columns, rows: size, scalar } => {
                let stride = 4 * (size as u32).next_power_of_two();
                (0..columns as u32)
                    .map(|index| nested(TypeInner::Vector { size, scalar }, index, stride))
                    .collect()
            }
            TypeInner::Struct { ref members, .. } => {
                let construct = |member: &naga::StructMember| {
                    let path = format!("{path}.{}", member.name.as_deref().unwrap_or_default());
                    self.construct(&self.module.types[member.ty], &path, offset + member.offset, word)
                };
                members.iter().map(construct).collect()
            }
            _ => return word(&spell(ty), path, offset),
        };
        format!("{}({})", spell(ty), parts.join(", "))
    }

    fn loader(&self, function: &str, ty: &Type, offset: u32) -> String {
        let mut loads = BTreeSet::new();
        let value = self.construct(ty, "", offset, &mut |scalar, _, offset| {
            if self.stride() == 4 {
                return format!("bitcast<{scalar}>({}[index % 4u])", self.vector(0));
            }
            let (number, component) = self.locate(offset);
            loads.insert(format!("let v{number} = {};", self.vector(number)));
            format!("bitcast<{scalar}>(v{number}.{component})")
        });
        format!(
            "fn {function}(index: u32) -> {} {{ {} return {value}; }}\n",
            spell(ty),
            String::from_iter(loads)
        )
    }

    fn storer(&self, function: &str, ty: &Type, offset: u32) -> String {
        let mut words = Vec::new();
        self.construct(ty, "value", offset, &mut |_, path, offset| {
            words.push((self.locate(offset), format!("bitcast<u32>({path})")));
            String::new()
        });
        let stores = words.chunk_by(|a, b| a.0.0 == b.0.0).map(|words| match words {
            [((number, _), x), (_, y), (_, z), (_, w)] => {
                format!("{} = vec4u({x}, {y}, {z}, {w});", self.vector(*number))
            }
            some => some
                .iter()
                .map(|((number, part), word)| format!("{}.{part} = {word};", self.vector(*number)))
                .collect(),
        });
        format!("fn {function}(index: u32, value: {}) {{ {} }}\n", spell(ty), String::from_iter(stores))
    }
}

fn spell(ty: &Type) -> String {
    use naga::common::wgsl::TryToWgsl;
    let name = |scalar: naga::Scalar| scalar.try_to_wgsl().unwrap_or_default();
    match ty.inner {
        TypeInner::Scalar(scalar) => name(scalar).to_owned(),
        TypeInner::Vector { size, scalar } => format!("vec{}<{}>", size as u32, name(scalar)),
        TypeInner::Matrix { columns, rows, .. } => format!("mat{}x{}f", columns as u32, rows as u32),
        _ => ty.name.clone().unwrap_or_default(),
    }
}

/// Replaces each `array[index].member`, and each assignment to one. The last goes first, as it may be in an index.
pub fn rewrite(mut wgsl: String, arrays: &[PackedArray]) -> Result<String> {
    let mut functions = BTreeSet::new();
    while let Some(start) = wgsl.rfind(MARK) {
        let refused =
            || Error::Internal(format!("a packed array can only be indexed: {:.40}", &wgsl[start..]));
        let (name, rest) = wgsl[start + MARK.len_utf8()..].split_once('[').ok_or_else(refused)?;
        let array = arrays.iter().find(|array| array.name == name).ok_or_else(refused)?;
        let mut depth = 1;
        let closes = |letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            depth == 0
        };
        let (index, mut rest) = rest.split_once(closes).ok_or_else(refused)?;

        let (mut ty, mut offset, mut function) = (&array.module.types[array.element], 0, name.to_owned());
        while let (TypeInner::Struct { members, .. }, Some(after)) = (&ty.inner, rest.strip_prefix('.')) {
            rest = after.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
            let name = &after[..after.len() - rest.len()];
            let member =
                members.iter().find(|member| member.name.as_deref() == Some(name)).ok_or_else(refused)?;
            (ty, offset, function) =
                (&array.module.types[member.ty], offset + member.offset, format!("{function}_{name}"));
        }
        let (call, rest) = match rest.strip_prefix(" = ").and_then(|rest| rest.split_once(';')) {
            Some((value, rest)) => {
                functions.insert(array.storer(&format!("store_{function}"), ty, offset));
                (format!("store_{function}(u32({index}), {value});"), rest)
            }
            None => {
                functions.insert(array.loader(&format!("load_{function}"), ty, offset));
                (format!("load_{function}(u32({index}))"), rest)
            }
        };
        wgsl.replace_range(start..wgsl.len() - rest.len(), &call);
    }
    wgsl.extend(functions);
    Ok(wgsl)
}
