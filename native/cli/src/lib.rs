//! The `sunfleck` command, as a library so that the Node addon can offer the very same one.

mod info;
mod interrupt;
mod merge;
mod options;
mod progress;
mod render;
mod stage;
mod stone;
mod values;
mod view;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;
use sunfleck_engine::api::{LogLevel, Status};
use sunfleck_engine::{Engine, Error, Result, guard};

/// Path traces glTF scenes on any GPU.
#[derive(Parser)]
#[command(name = "sunfleck", version)]
enum Command {
    /// List the adapters, with their tracers and limits.
    Info(info::Arguments),
    /// Render a scene to a PNG or EXR file.
    Render(Box<render::Arguments>),
    /// Measure a stone's light return, leakage and fire against its tilt.
    Measure(stone::Arguments),
    /// Join the parts of a render.
    Merge(merge::Arguments),
    /// Look at a scene in a window. H lists the keys.
    View(Box<view::Arguments>),
}

/// Returns the exit code: 0 on success, 1 on bad input, 2 on bad usage and 130 after Ctrl-C.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments = ["sunfleck".into()].into_iter().chain(arguments.into_iter().map(Into::into));
    let command = match Command::try_parse_from::<_, OsString>(arguments) {
        Ok(command) => command,
        Err(error) => {
            error.print().ok();
            return error.exit_code() as u8;
        }
    };
    let outcome = guard(|| {
        log_to_standard_error()?;
        match command {
            Command::Info(arguments) => info::run(&arguments),
            Command::Render(arguments) => render::run(&arguments),
            Command::Measure(arguments) => stone::measure(&arguments),
            Command::Merge(arguments) => merge::run(&arguments),
            Command::View(arguments) => view::run(&arguments),
        }
    });
    match outcome.inspect_err(|error| eprintln!("error: {}", error.message(as_flag))) {
        Err(error) if error.status() == Status::Cancelled => interrupt::EXIT_CODE,
        outcome => outcome.is_err().into(),
    }
}

/// Names the option that an error asks for as it is spelled here.
fn as_flag(argument: &str) -> String {
    if argument == "confine_to" { "--confine-to" } else { argument }.to_owned()
}

fn log_to_standard_error() -> Result<()> {
    use sunfleck_engine::Enumeration;
    let Ok(level) = std::env::var("SUNFLECK_LOG") else { return Ok(()) };
    let print = |level: LogLevel, message: &str| eprintln!("{}: {message}", level.name());
    Engine::set_log_callback(Some(Box::new(print)), LogLevel::from_name(&level, "SUNFLECK_LOG")?)
}

/// A reader that has gone away, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::new(Status::Io, format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
