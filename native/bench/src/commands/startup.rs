use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use sunfleck_engine::api::RenderSettings;

use crate::report::{self, figure, megabytes};
use crate::scenes::{self, Subject};
use crate::setup::{Setup, Size, name, peak_host_bytes};
use crate::timing::time_render;

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, value_delimiter = ',', default_value = "staircase,classroom")]
    pub scenes: Vec<Subject>,
    #[arg(long, default_value = "1920x1080")]
    pub size: Size,
    /// Measure in this process, and print only the rows.
    #[arg(long, hide = true)]
    pub here: bool,
}

/// Each row is a new process. A scene's second row finds its shaders in the driver's cache.
pub fn run(setup: &Setup, Arguments { scenes, size, here }: Arguments) -> Result<()> {
    if here {
        return scenes.into_iter().try_for_each(|subject| measure(setup, subject, size));
    }
    report::header(
        &format!("From file to first sample with the scene's own materials, {size}, twice each"),
        &[
            "Scene",
            "Total s",
            "Load s",
            "Device s",
            "First sample s",
            "Peak host MB",
            "GPU MB",
            "Whole card MiB",
        ],
    );
    for subject in scenes.iter().flat_map(|subject| [subject; 2]) {
        let mut child = setup.this_program()?;
        child.args(["startup", "--here", "--scenes", &name(subject), "--size", &size.to_string()]);
        ensure!(child.status()?.success(), "measuring {subject:?} failed");
    }
    Ok(())
}

fn measure(setup: &Setup, subject: Subject, size: Size) -> Result<()> {
    let start = Instant::now();
    let scene = subject.baseline(&setup.assets)?;
    let loaded = start.elapsed();
    let mut engine = setup.engine(RenderSettings { clay: None, ..scenes::baseline_settings(size) })?;
    let opened = start.elapsed();
    engine.set_scene(scene);
    time_render(&mut engine, 1, 0)?;
    let total = start.elapsed();
    let [total, load, device, sample] =
        [total, loaded, opened - loaded, total - opened].map(|span| figure(span.as_secs_f64()));
    let [host, card] = [peak_host_bytes().map(megabytes), whole_card_mebibytes()]
        .map(|cell| cell.unwrap_or("unknown".into()));
    let gpu = megabytes(engine.get_statistics()?.gpu_bytes);
    report::row(&[&format!("{subject:?}"), &total, &load, &device, &sample, &host, &gpu, &card]);
    Ok(())
}

/// With the driver's own share, and that of any other process. Known on NVIDIA cards only.
fn whole_card_mebibytes() -> Option<String> {
    let query = ["--query-gpu=memory.used", "--format=csv,noheader,nounits"];
    let output =
        Command::new("nvidia-smi").args(query).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.to_owned())
}
