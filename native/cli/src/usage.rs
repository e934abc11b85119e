//! Flags that would do nothing are usage errors.

use clap::ArgMatches;
use clap::parser::ValueSource;

/// Whether some flags have no effect, their fields' names, and what continues "--flag has no effect".
pub type Rule = (bool, &'static str, &'static str);

fn was_given(matches: &ArgMatches, field: &str) -> bool {
    matches.value_source(field) == Some(ValueSource::CommandLine)
}

/// Says what is wrong with the first flag that breaks a rule.
pub fn find_problem(matches: &ArgMatches, rules: &[Rule]) -> Option<String> {
    rules.iter().filter(|(applies, ..)| *applies).find_map(|(_, fields, reason)| {
        let field = fields.split_whitespace().find(|field| was_given(matches, field))?;
        Some(format!("--{} has no effect {reason}", field.replace('_', "-")))
    })
}

pub fn has_extension(path: &str, extension: &str) -> bool {
    path.to_ascii_lowercase().ends_with(extension)
}
