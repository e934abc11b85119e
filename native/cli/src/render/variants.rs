//! `sunfleck render --all-variants`.

use std::collections::HashSet;

use sunfleck_engine::api::{Node, Status};
use sunfleck_engine::{Engine, Error, Result};

/// Stands for the variant in a file's name.
const PLACE: &str = "{variant}";

pub struct Variant {
    pub name: String,
    /// The name as part of a file's, unlike any other variant's even where letter case does not count.
    label: String,
}

impl Variant {
    pub fn all(engine: &Engine, root: Node) -> Result<Vec<Self>> {
        let (mut names, mut taken) = (HashSet::new(), HashSet::new());
        let mut all = engine.get_variants(root)?;
        all.retain(|name| names.insert(name.clone()));
        if all.is_empty() {
            return Err(Error::new(Status::NotFound, "the scene has no variants: leave out --all-variants"));
        }
        let variant = |name: String| {
            let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let plain = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
            let plain = if plain.is_empty() { "variant".to_owned() } else { plain };
            let mut labels =
                [plain.clone()].into_iter().chain((2u32..).map(|number| format!("{plain}-{number}")));
            let label = labels.find(|label| taken.insert(label.to_lowercase())).expect("some number is free");
            Self { name, label }
        };
        Ok(all.into_iter().map(variant).collect())
    }

    pub fn fill(&self, pattern: &str) -> String {
        pattern.replace(PLACE, &self.label)
    }
}

pub fn check_pattern(pattern: &str) -> Result<()> {
    let problem = || format!("needs {PLACE} in {pattern:?}, where the variant's name goes");
    if pattern.contains(PLACE) { Ok(()) } else { Err(Error::invalid("--all-variants", problem())) }
}
