//! `sunfleck info`.

use clap::Args;
use serde_json::{Value, json};
use sunfleck_engine::api::{Backend, Capabilities, EngineDesc, Status};
use sunfleck_engine::{Engine, Enumeration, Error, Finding, Result};

use crate::print;

#[derive(Args)]
pub struct Arguments {
    /// Print JSON.
    #[arg(long)]
    json: bool,
    /// Try every mode and tracer of each adapter on a known scene. Send this with a report of a fault.
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (version, adapters) = (Engine::get_version(), Engine::list_adapters(Backend::Auto)?);
    let findings = Vec::from_iter(
        adapters.iter().map(|adapter| if arguments.check { check(adapter) } else { Vec::new() }),
    );
    let both = adapters.iter().zip(&findings);
    if arguments.json {
        let adapters = both.map(|(adapter, findings)| {
            let mut report = to_json(adapter);
            findings.iter().for_each(|Finding { name, problem }| {
                report["checks"][name] = problem.as_deref().unwrap_or("ok").into()
            });
            report
        });
        print(&format!(
            "{:#}",
            json!({ "version": version, "system": system(), "adapters": Vec::from_iter(adapters) })
        ))?;
    } else {
        let adapters = both.map(|(adapter, findings)| to_text(adapter, findings));
        print(&format!("Sunfleck {version} on {}{}", system(), String::from_iter(adapters)))?;
    }
    if adapters.is_empty() {
        // Its error says what to install.
        Engine::create_engine(EngineDesc::default())?;
    }
    match findings.iter().flatten().filter(|finding| finding.problem.is_some()).count() {
        0 => Ok(()),
        count => Err(Error::new(Status::Unsupported, format!("{count} of the checks failed"))),
    }
}

fn system() -> String {
    format!("{} {}", std::env::consts::OS, std::env::consts::ARCH)
}

fn check(adapter: &Capabilities) -> Vec<Finding> {
    let desc =
        EngineDesc { backend: adapter.backend, adapter: Some(adapter.name.clone()), ..Default::default() };
    let failed =
        |error: Error| vec![Finding { name: "opening".to_owned(), problem: Some(error.to_string()) }];
    Engine::create_engine(desc).map_or_else(failed, |engine| engine.check_adapter())
}

pub fn to_json(adapter: &Capabilities) -> Value {
    json!({
        "name": adapter.name,
        "backend": adapter.backend.name(),
        "driver": adapter.driver,
        "software": adapter.software,
        "tracers": tracers(adapter),
        "binding_arrays": adapter.binding_arrays,
        "timestamps": adapter.timestamps,
        "max_buffer_bytes": adapter.max_buffer_bytes,
        "max_texture_size": adapter.max_texture_size,
    })
}

fn to_text(adapter: &Capabilities, findings: &[Finding]) -> String {
    let yes = |is_so| if is_so { "yes" } else { "no" }.to_owned();
    let rows = [
        ("back end", adapter.backend.name().to_owned()),
        ("driver", adapter.driver.clone()),
        ("software", yes(adapter.software)),
        ("tracers", tracers(adapter).join(", ")),
        ("binding arrays", yes(adapter.binding_arrays)),
        ("timestamps", yes(adapter.timestamps)),
        ("largest buffer", format!("{} MiB", adapter.max_buffer_bytes >> 20)),
        ("largest texture", format!("{} pixels", adapter.max_texture_size)),
    ];
    let checks =
        findings.iter().map(|it| (it.name.as_str(), it.problem.as_deref().unwrap_or("ok").to_owned()));
    let lines = rows.into_iter().chain(checks).map(|(label, value)| format!("\n  {label:24} {value}"));
    format!("\n\n{}{}", adapter.name, String::from_iter(lines))
}

fn tracers(adapter: &Capabilities) -> &'static [&'static str] {
    if adapter.ray_query { &["bvh", "ray-query"] } else { &["bvh"] }
}
