use anyhow::Context;
use xshell::{Shell, cmd};

pub fn interpreter() -> String {
    std::env::var("PYTHON").unwrap_or("python3".into())
}

/// The numbers that a function of `peers.py` returns.
pub fn peer<const N: usize>(shell: &Shell, call: &str) -> anyhow::Result<[f64; N]> {
    let python = interpreter();
    let (script, call) = (concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py"), call.split(' '));
    let printed = cmd!(shell, "{python} {script} {call...}")
        .envs(["OMP_NUM_THREADS", "NUMBA_NUM_THREADS"].map(|name| (name, "1")))
        .read()?;
    let numbers: Vec<f64> = printed.split(' ').map(str::parse::<f64>).collect::<Result<_, _>>()?;
    numbers.try_into().ok().context("the peer printed another count of numbers")
}
