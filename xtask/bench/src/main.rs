//! Times the crates beside their peers, in one run, and prints the ratios as Markdown.

mod allocations;
mod bodies;
mod coals;
mod command;
mod hillshade;
mod lamp;
mod maps;
mod noise;
mod python;
mod rays;
mod relief;
mod report;
mod shadows;
mod sunshine;
mod wide;

type Suite = (&'static str, fn() -> anyhow::Result<()>);

const SUITES: &[Suite] = &[
    ("noise-hash", noise::run),
    ("fuel-bed", coals::run),
    ("spectral-relief", relief::run),
    ("horn-hillshade", hillshade::run),
    ("terminator-march", shadows::run),
    ("sun and shade", sunshine::run),
    ("bodies", bodies::run),
    ("lamp-curve", lamp::run),
    ("sea-rays", rays::run),
    ("command", command::run),
    ("whole maps", maps::run),
    ("wide", wide::run),
];

fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|part| name.contains(part));
    anyhow::ensure!(SUITES.iter().any(|suite| is_wanted(suite.0)), "no suite has such a name");
    // The libraries are timed on this one thread, unless a suite starts a pool of its own.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut unfinished = Vec::new();
    for (name, run) in SUITES.iter().filter(|suite| is_wanted(suite.0)) {
        report::heading(name);
        // A peer that is not installed should not cost the other suites their run.
        unfinished.extend(run().err().map(|error| format!("{name}: {error:#}")));
    }
    anyhow::ensure!(unfinished.is_empty(), "see docs/performance.md\n{}", unfinished.join("\n"));
    Ok(())
}
