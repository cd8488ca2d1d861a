//! The promises that one build on one machine cannot show. See `docs/releasing.md` for the tools.

use std::path::{Path, PathBuf};

use anyhow::Context;
use xshell::{Cmd, Shell, cmd};

use crate::metadata::Metadata;

const AARCH64: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";
/// The part of an example that runs on a board.
const LED_EXAMPLE: &str = "crates/lamp-curve/examples/led_strip/strip.rs";
const RUN_WASM: &str = "
    const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
    const { report, memory } = new WebAssembly.Instance(module).exports;
    const start = report(), bytes = new Uint8Array(memory.buffer, start);
    process.stdout.write(bytes.subarray(0, bytes.indexOf(0)));";

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let metadata = Metadata::read(shell)?;
    let target = metadata.target_directory.join("cross");
    same_bits(shell, &target)?;
    without_std(shell, &target)?;
    each_feature_alone(shell, &metadata)?;
    let oldest = metadata.published().find_map(|package| package.rust_version.as_deref());
    let oldest = oldest.context("no crate names its oldest Rust")?;
    let toolchain = Toolchain {
        variable: "OLDEST_RUST",
        rustup_name: Some(oldest),
        target: target.join("oldest"),
    };
    let version = toolchain.cargo(shell).arg("--version").read()?;
    anyhow::ensure!(version.contains(oldest), "the oldest Rust is {oldest}, but this is {version}");
    toolchain
        .cargo(shell)
        .args("check --quiet --locked --workspace --all-features".split(' '))
        .run()?;
    println!("Every processor agrees, and every feature and Rust {oldest} build.");
    Ok(())
}

/// The Rust installed in the folder that a variable names, or else one of rustup's.
struct Toolchain<'a> {
    variable: &'a str,
    rustup_name: Option<&'a str>,
    target: PathBuf,
}

impl Toolchain<'_> {
    fn cargo<'s>(&self, shell: &'s Shell) -> Cmd<'s> {
        let cargo = match std::env::var_os(self.variable).map(PathBuf::from) {
            Some(folder) => {
                shell.cmd(folder.join("bin/cargo")).env("RUSTC", folder.join("bin/rustc"))
            }
            None => shell.cmd("cargo").args(self.rustup_name.map(|name| format!("+{name}"))),
        };
        cargo.env("CARGO_TARGET_DIR", &self.target)
    }
}

fn same_bits(shell: &Shell, target: &Path) -> anyhow::Result<()> {
    let toolchain =
        Toolchain { variable: "CROSS_RUST", rustup_name: None, target: target.to_owned() };
    let build = || {
        toolchain.cargo(shell).args("build --quiet --locked --release --package scenes".split(' '))
    };
    let native = target.join("release/scenes");
    let check = |machine: &str, report: Cmd<'_>| {
        cmd!(shell, "{native} --check")
            .stdin(report.ignore_stderr().read()?)
            .quiet()
            .run()
            .context(machine.to_owned())?;
        println!("The same results on {machine}.");
        anyhow::Ok(())
    };
    build().run()?;
    check("this processor", cmd!(shell, "{native}"))?;
    for (model, vectors) in [("qemu64", "SSE2"), ("Nehalem", "SSE4.2"), ("Haswell", "AVX2")] {
        check(&format!("x86-64 with {vectors}"), cmd!(shell, "qemu-x86_64 -cpu {model} {native}"))?;
    }

    let linker = ("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    build().args(["--target", AARCH64]).env(linker.0, linker.1).run()?;
    let program = target.join(AARCH64).join("release/scenes");
    check("AArch64", cmd!(shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu {program}"))?;

    for sign in ["-", "+"] {
        let flags = format!("-Ctarget-feature={sign}simd128");
        build().args(["--target", WASM, "--example", "wasm"]).env("RUSTFLAGS", flags).run()?;
        let module = target.join(WASM).join("release/examples/wasm.wasm");
        check(&format!("WebAssembly, {sign}simd128"), cmd!(shell, "node -e {RUN_WASM} {module}"))?;
    }
    Ok(())
}

/// A crate with a panic handler of its own fails to compile once `std` leaks in. As a static library
/// it also fails once an allocator is needed.
fn without_std(shell: &Shell, target: &Path) -> anyhow::Result<()> {
    let builds = |kind: &str, crates: &[&str]| {
        let (folder, root) = (tempfile::tempdir()?, shell.current_dir());
        let mut manifest = format!(
            "[package]\nname = 'probe'\nedition = '2024'\n[lib]\ncrate-type = ['{kind}']\n\
             [profile.dev]\npanic = 'abort'\n[workspace]\n[dependencies]\n"
        );
        let mut source =
            "#![no_std]\n#[panic_handler]\nfn halt(_: &core::panic::PanicInfo) -> ! { loop {} }\n"
                .to_owned();
        for name in crates {
            manifest += &format!(
                "{name} = {{ path = '{}/crates/{name}', default-features = false }}\n",
                root.display()
            );
            source += &format!("pub use {};\n", name.replace('-', "_"));
        }
        if crates.contains(&"lamp-curve") {
            source += &format!("#[path = {:?}]\npub mod strip;\n", root.join(LED_EXAMPLE));
        }
        let _inside = shell.push_dir(folder.path());
        shell.write_file("Cargo.toml", manifest)?;
        shell.write_file("src/lib.rs", source)?;
        let output = cmd!(shell, "cargo build --quiet --target-dir {target}/probe")
            .ignore_status()
            .output()?;
        anyhow::Ok(output.status.success().then_some(()).ok_or(String::from_utf8(output.stderr)?))
    };
    builds("staticlib", &["noise-hash", "lamp-curve"])?.map_err(anyhow::Error::msg)?;
    builds("rlib", &["fuel-bed", "horn-hillshade", "sea-rays", "terminator-march"])?
        .map_err(anyhow::Error::msg)?;
    for (kind, name, complaint) in
        [("staticlib", "sea-rays", "allocator"), ("rlib", "spectral-relief", "panic_impl")]
    {
        let is_caught = builds(kind, &[name])?.is_err_and(|errors| errors.contains(complaint));
        anyhow::ensure!(is_caught, "the probe is blind: it did not notice what {name} needs");
    }
    println!(
        "Six crates build without std, and two of them and the LED example without an allocator."
    );
    Ok(())
}

fn each_feature_alone(shell: &Shell, metadata: &Metadata) -> anyhow::Result<()> {
    for package in metadata.published() {
        let name = &package.name;
        for feature in [""].into_iter().chain(package.features.keys().map(String::as_str)) {
            cmd!(shell, "cargo clippy --quiet --locked --package {name} --no-default-features --features={feature} -- -D warnings").run()?;
        }
    }
    Ok(())
}
