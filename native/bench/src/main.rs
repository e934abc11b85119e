use std::time::Instant;

use clap::Parser;
use sunfleck_bench::commands::Command;
use sunfleck_bench::setup::Setup;
use sunfleck_engine::api::LogLevel;
use sunfleck_engine::{Engine, Enumeration};

/// Sunfleck's benchmarks. Each prints Markdown tables.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// `baseline` if none is given.
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { setup, command } = Arguments::parse();
    if let Ok(level) = std::env::var("SUNFLECK_LOG") {
        let start = Instant::now();
        let print = move |_, message: &str| eprintln!("{:.4} s: {message}", start.elapsed().as_secs_f64());
        Engine::set_log_callback(Some(Box::new(print)), LogLevel::from_name(&level, "SUNFLECK_LOG")?)?;
    }
    command.unwrap_or_default().run(&setup)
}
