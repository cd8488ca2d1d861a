use gloaming::ndarray::Array2;
use gloaming::spectral_relief::{PlaneSettings, Spectrum, Sphere, SphereSettings, plane};
use ndarray_npy::write_npy;
use noise_hash::Seed;

use crate::allocations::peak_mb;
use crate::command::{Bench, cost};
use crate::python::peer;
use crate::report::{Target, memory, seconds, times};

pub fn run() -> anyhow::Result<()> {
    let bench = Bench::new()?;
    let shell = &bench.shell;
    let [numpy] = peer(shell, "plane 4096")?;
    let smooth = PlaneSettings::default();
    let rough = PlaneSettings { spectrum: Spectrum::PowerLaw { exponent: 3.0 }, ..smooth };
    for (name, settings) in [("Gaussian", smooth), ("power law", rough)] {
        let narrow = seconds(|| plane::<f32>(1, settings, (4096, 4096)));
        times(&format!("plane, 4096² `f32`, {name}"), narrow, "NumPy", numpy, Target::Faster(4.0));
    }
    let wide = seconds(|| plane::<f64>(1, rough, (4096, 4096)));
    times("plane, 4096² `f64`, power law", wide, "NumPy", numpy, Target::None);
    let (peak, result) = (peak_mb(|| plane::<f32>(1, rough, (4096, 4096))), 4096.0 * 4096.0 * 4e-6);
    memory("its peak memory in `f32`", peak, "the result", result, 2.5 * result);

    let at_degree = |degree: usize| {
        let correlation_deg = (8.0 / (degree as f64 - 0.5)).to_degrees();
        Sphere::relief(1, SphereSettings { rms: 1.0, correlation_deg, ..SphereSettings::default() })
    };
    for degree in [512, 2048] {
        let sphere = at_degree(degree)?;
        let modes = (0..=degree).flat_map(|m| (m..=degree).map(move |l| (l, m)));
        let pairs: Vec<[f64; 2]> = modes.map(|(l, m)| sphere.harmonics().get(l, m)).collect();
        write_npy(shell.current_dir().join("alm.npy"), &Array2::from(pairs))?;
        write_npy(shell.current_dir().join("map.npy"), &sphere.equirectangular((701, 1303))?)?;
        let [ducc, error] = peer(shell, &format!("sphere {degree} alm.npy map.npy"))?;
        anyhow::ensure!(error < 1e-3, "at degree {degree} we are {error} of the rms from ducc0");
        let work = format!("sphere, degree {degree}, from the seed (agrees to {error:.0e} σ)");
        times(&work, seconds(|| at_degree(degree)), "ducc0", ducc, Target::Within(1.5));
    }

    let (sphere, mut stream) = (at_degree(512)?, Seed::new(1).stream([0]));
    let mut place =
        |_| [180.0 * stream.next_unit() - 90.0, 360.0 * stream.next_unit()].map(f64::from);
    let (places, mut out) =
        ((0..1_000_000).map(&mut place).collect::<Vec<_>>(), vec![0.0; 1_000_000]);
    let ours = seconds(|| sphere.samples_into(&places, &mut out));
    let [scipy] = peer(shell, "sampling 512 1000000")?;
    times("a million scattered samples", ours, "SciPy", scipy, Target::Faster(5.0));
    whole_processes(&bench)
}

fn whole_processes(Bench { shell, gloaming, .. }: &Bench) -> anyhow::Result<()> {
    let relief = |threads: u8, options: &str| {
        cost(shell, gloaming, &format!("relief -q --threads {threads} {options} -o a.npy"))
            .map(|cost| cost.seconds)
    };
    for options in [
        "--spectrum power-law --max-degree 2048",
        "--plane --size 8192",
        "--plane --size 8192 --spectrum power-law",
    ] {
        let work = format!("`relief {options}`, two threads");
        times(&work, relief(2, options)?, "one", relief(1, options)?, Target::Faster(1.6));
    }
    let script = "import sys, numpy as n
noise = n.random.default_rng(1).standard_normal((4096, 4096))
n.save(sys.argv[1], n.fft.irfft2(n.fft.rfft2(noise)).astype('f4'))";
    shell.write_file("plane.py", script)?;
    let numpy =
        cost(shell, &std::env::var("PYTHON").unwrap_or("python3".into()), "plane.py a.npy")?;
    for options in ["--plane --size 4096", "--plane --size 4096 --spectrum power-law"] {
        let work = format!("`relief {options}`, one thread");
        times(
            &work,
            relief(1, options)?,
            "NumPy, saving it too",
            numpy.seconds,
            Target::Faster(5.0),
        );
    }
    Ok(())
}
