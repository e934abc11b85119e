//! Structs that cross to the GPU.

use crate::shader::{Linked, parse};

/// What an [`crate::Array`] holds.
pub trait Element {
    /// As shaders spell it.
    const NAME: &'static str;
}

impl Element for u32 {
    const NAME: &'static str = "u32";
}

impl Element for f32 {
    const NAME: &'static str = "f32";
}

impl Element for glam::Vec4 {
    const NAME: &'static str = "vec4f";
}

/// Names elements that only shaders look inside.
#[macro_export]
macro_rules! shader_types {
    ($($name:ident),*) => {$(
        pub enum $name {}

        impl $crate::Element for $name {
            const NAME: &'static str = stringify!($name);
        }
    )*};
}

/// Declares a plain-data struct, with a test that its layout is that of its namesake in the given shader
/// module. Fields that begin with an underscore are padding, which the shader leaves out.
#[macro_export]
macro_rules! shader_struct {
    ($module:literal, $(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $type,)*
        }

        impl $crate::Element for $name {
            const NAME: &'static str = stringify!($name);
        }

        #[cfg(test)]
        #[test]
        #[allow(non_snake_case)]
        fn $name() {
            let fields = [$((stringify!($field), std::mem::offset_of!($name, $field))),*];
            $crate::assert_same_layout($module, stringify!($name), size_of::<$name>(), &fields);
        }
    };
}

#[doc(hidden)]
pub fn assert_same_layout(module: &str, name: &str, size: usize, fields: &[(&str, usize)]) {
    let module = parse(&Linked::new(module, &[name], Default::default(), &[]).unwrap().wgsl).unwrap();
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
    let theirs: Vec<_> = members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
    let ours: Vec<_> = fields.iter().copied().filter(|(field, _)| !field.starts_with('_')).collect();
    assert_eq!((ours, size), (theirs, *span as usize));
}
