//! Holds each shader to its Rust.

mod coals;
mod device;
mod noise;

fn main() -> anyhow::Result<()> {
    let gpu = device::Gpu::open()?;
    noise::check(&gpu)?;
    coals::check(&gpu)
}
