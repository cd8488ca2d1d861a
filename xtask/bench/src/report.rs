use std::hint::black_box;
use std::time::Instant;

pub enum Target {
    /// The peer's time over ours must be at least this.
    Faster(f64),
    /// Our time over the peer's must be at most this.
    Within(f64),
    None,
}

/// The shortest of as many runs as fit in half a second, and at least three unless they are long.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut runs, mut best) = (Instant::now(), 0, f64::INFINITY);
    while start.elapsed().as_secs_f64() < if runs < 3 { 4.0 } else { 0.5 } {
        let run = Instant::now();
        black_box(work());
        (runs, best) = (runs + 1, best.min(run.elapsed().as_secs_f64()));
    }
    best
}

pub fn heading(suite: &str) {
    println!("\n### {suite}\n\n| work | ours | beside | ratio | target |\n|---|---|---|---|---|");
}

pub fn times(work: &str, ours: f64, peer: &str, theirs: f64, target: Target) {
    let (faster, slower) = (theirs / ours, ours / theirs);
    let (ratio, target) = match target {
        Target::Faster(least) => (faster, verdict(format!("≥ {least}×"), faster >= least)),
        Target::Within(most) => (slower, verdict(format!("≤ {most}×"), slower <= most)),
        Target::None => (faster, String::new()),
    };
    let sense = if ratio == faster { "as fast" } else { "the time" };
    let (ours, theirs, ratio) = (duration(ours), duration(theirs), figure(ratio));
    println!("| {work} | {ours} | {peer}, {theirs} | {ratio}× {sense} | {target} |");
}

pub fn alone(work: &str, ours: f64) {
    println!("| {work} | {} | | | |", duration(ours));
}

pub fn memory(work: &str, ours_mb: f64, peer: &str, theirs_mb: f64, most_mb: f64) {
    let target = verdict(format!("≤ {most_mb:.0} MB"), ours_mb <= most_mb);
    let ratio = figure(ours_mb / theirs_mb);
    println!(
        "| {work} | {ours_mb:.0} MB | {peer}, {theirs_mb:.0} MB | {ratio}× the memory | {target} |"
    );
}

fn verdict(target: String, is_met: bool) -> String {
    if is_met { target } else { format!("{target}, **missed**") }
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / size))
}

pub fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].into_iter().filter(|&bound| number < bound).count();
    format!("{number:.decimals$}")
}
