//! Links WESL modules into one WGSL shader.
//!
//! Names are not mangled, so each top-level name is unique across `shaders/`. Resources are declared without
//! `@group` and `@binding`: the linker numbers the ones that survive, and Rust binds them by name.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use wesl::syntax::{
    AddressSpace, Attribute, DeclarationKind, Expression, GlobalDeclaration, LiteralExpression, PathOrigin,
};
use wesl::{CompileOptions, Feature, Features, ModulePath, NoMangler, ResolveError, Resolver};

use crate::{Error, Result};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders");

/// What a shader is specialised to: the `@if` features that are on, and the values of `constants::NAME`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    features: BTreeSet<&'static str>,
    constants: BTreeMap<&'static str, u32>,
}

impl Variant {
    pub fn with(mut self, feature: &'static str, on: bool) -> Self {
        self.set(feature, on);
        self
    }

    pub fn set(&mut self, feature: &'static str, on: bool) {
        if on {
            self.features.insert(feature);
        } else {
            self.features.remove(feature);
        }
    }

    pub fn has(&self, feature: &str) -> bool {
        self.features.contains(feature)
    }

    pub fn with_constant(mut self, name: &'static str, value: u32) -> Self {
        self.constants.insert(name, value);
        self
    }

    pub fn union(mut self, other: &Self) -> Self {
        self.features.extend(&other.features);
        self.constants.extend(&other.constants);
        self
    }
}

/// An entry point of a module, in one variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    /// A path below `shaders/` without its extension, such as `post/display`.
    pub module: &'static str,
    pub entry: &'static str,
    pub variant: Variant,
}

/// Plain WGSL, with the resources that it uses in the order of their binding numbers.
pub struct Linked {
    pub wgsl: String,
    /// Group 1 holds binding arrays, which wgpu keeps apart from uniforms. Group 0 holds the rest.
    pub groups: [Vec<String>; 2],
}

impl Shader {
    pub fn new(module: &'static str, entry: &'static str) -> Self {
        Self { module, entry, variant: Variant::default() }
    }

    pub fn variant(mut self, variant: &Variant) -> Self {
        self.variant = self.variant.union(variant);
        self
    }

    pub fn with(mut self, feature: &'static str, on: bool) -> Self {
        self.variant.set(feature, on);
        self
    }

    pub fn link(&self) -> Result<Linked> {
        Linked::new(self.module, &[self.entry], &self.variant)
    }
}

impl Linked {
    /// Keeps the named declarations of a module, and all that they use.
    pub fn new(module: &str, keep: &[&str], variant: &Variant) -> Result<Self> {
        let flags = variant.features.iter().map(|&name| (name.to_owned(), Feature::Enable)).collect();
        let options = CompileOptions {
            keep: Some(keep.iter().map(|&name| name.to_owned()).collect()),
            features: Features { default: Feature::Disable, flags },
            // It takes a third of the linker's time, and naga checks the result anyway.
            // The linker does not know the names of cooperative matrices.
            validate: cfg!(debug_assertions) && !variant.has("cooperative_matrices"),
            ..CompileOptions::default()
        };
        let root = ModulePath::new(PathOrigin::Absolute, module.split('/').map(str::to_owned).collect());
        let mut syntax = wesl::compile(&root, &Sources { variant }, &NoMangler, &options)
            .map_err(|error| Error::Internal(format!("{module}: {error}")))?
            .syntax;

        // The linker's order follows a hash map. A fixed one lets the driver's shader cache hit.
        syntax.global_declarations.sort_by_cached_key(|declaration| declaration.to_string());
        syntax.global_directives.sort_by_cached_key(|directive| directive.to_string());

        let mut groups = [Vec::new(), Vec::new()];
        for declaration in &mut syntax.global_declarations {
            let GlobalDeclaration::Declaration(variable) = declaration.node_mut() else { continue };
            if let DeclarationKind::Var(None | Some((AddressSpace::Uniform | AddressSpace::Storage, _))) =
                variable.kind
            {
                let group =
                    usize::from(variable.ty.as_ref().is_some_and(|ty| *ty.ident.name() == "binding_array"));
                let number =
                    |value: usize| Expression::Literal(LiteralExpression::AbstractInt(value as i64)).into();
                variable.attributes.push(Attribute::Group(number(group)).into());
                variable.attributes.push(Attribute::Binding(number(groups[group].len())).into());
                groups[group].push(variable.ident.to_string());
            }
        }
        Ok(Self { wgsl: syntax.to_string(), groups })
    }

    /// The bytes that a struct takes in an array.
    pub fn size_of(module: &str, name: &str) -> Result<u64> {
        let parsed = Self::new(module, &[name], &Variant::default())?.parse()?;
        let found = parsed.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
        let (_, ty) = found.ok_or_else(|| Error::Internal(format!("{module} declares no {name}")))?;
        Ok(ty.inner.size(parsed.to_ctx()).into())
    }

    pub fn parse(&self) -> Result<naga::Module> {
        naga::front::wgsl::parse_str(&self.wgsl)
            .map_err(|error| Error::Internal(error.emit_to_string(&self.wgsl)))
    }
}

struct Sources<'a> {
    variant: &'a Variant,
}

impl Resolver for Sources<'_> {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> std::result::Result<Cow<'a, str>, ResolveError> {
        if path.origin == PathOrigin::Package("constants".to_owned()) {
            let constants = self.variant.constants.iter();
            return Ok(constants.map(|(name, value)| format!("const {name} = {value}u;\n")).collect());
        }
        let file = PathBuf::from(format!("{}.wesl", path.components.join("/")));
        let source = match std::env::var_os("SUNFLECK_SHADERS") {
            Some(folder) => std::fs::read_to_string(Path::new(&folder).join(&file)).ok().map(Cow::Owned),
            None => EMBEDDED.get_file(&file).and_then(|file| file.contents_utf8()).map(Cow::Borrowed),
        };
        source.ok_or_else(|| ResolveError::FileNotFound(file, "shaders".to_owned()))
    }
}
