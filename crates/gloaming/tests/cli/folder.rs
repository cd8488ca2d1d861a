//! A scratch folder in which to run the command.

use std::path::PathBuf;
use std::process::{Command, Output};

use gloaming::ndarray::{Array, Array2, Array3, Dimension, IxDyn};
use tiff_reader::{TiffFile, TiffSample};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gloaming"));
        command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    /// Runs a line with at most 2 GB of address space.
    #[cfg(target_os = "linux")]
    pub fn run_capped(&self, line: &str) -> Output {
        self.after("ulimit -v 2000000", line).output().unwrap()
    }

    /// A line that is run once a shell has done `setup`.
    #[cfg(unix)]
    pub fn after(&self, setup: &str, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args([
            "-c",
            &format!(r#"{setup} && exec "$0" "$@""#),
            env!("CARGO_BIN_EXE_gloaming"),
        ]);
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn help(&self, subcommand: &str) -> String {
        String::from_utf8(self.run(&format!("{subcommand} --help")).stdout).unwrap()
    }

    /// Runs a line that must succeed, and returns what it said.
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {said}");
        said
    }

    /// Runs a line that must fail with this code, in one line that has each of the words.
    pub fn fails(&self, line: &str, code: i32, words: &[&str]) {
        let output = self.run(line);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count()), (Some(code), 1), "{line}: {said}");
        assert!(words.iter().all(|word| said.contains(word)), "{line}: {said}");
    }

    /// The `.npy` that a line writes.
    pub fn grid(&self, line: &str) -> Array2<f32> {
        self.ok(&format!("{line} -o result.npy"));
        self.npy("result.npy")
    }

    pub fn npy<D: Dimension>(&self, name: &str) -> Array<f32, D> {
        let bytes = self.read(name);
        let file = npyz::NpyFile::new(&bytes[..]).unwrap();
        let shape: Vec<usize> = file.shape().iter().map(|&side| side as usize).collect();
        let array = Array::from_shape_vec(IxDyn(&shape), file.into_vec().unwrap()).unwrap();
        array.into_dimensionality().unwrap()
    }

    pub fn tiff<T: TiffSample>(&self, name: &str) -> Array2<T> {
        let image = TiffFile::open(self.path(name)).unwrap().read_image(0).unwrap();
        image.into_dimensionality().unwrap()
    }

    /// Rows, columns and the bytes of each pixel, as stored.
    pub fn png(&self, name: &str) -> Array3<u8> {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let (rows, columns) = (frame.height as usize, frame.width as usize);
        Array3::from_shape_vec((rows, columns, frame.line_size / columns), bytes).unwrap()
    }
}

pub fn bits(grid: &Array2<f32>) -> Array2<Option<u32>> {
    grid.mapv(|x| (!x.is_nan()).then_some(x.to_bits()))
}

/// Every cell that is not missing is within `tolerance` of `expected`, and there is such a cell.
#[track_caller]
pub fn assert_all_near(grid: &Array2<f32>, expected: f32, tolerance: f32) {
    let errors = grid.iter().map(|found| (found - expected).abs());
    let worst = errors.fold(f32::NAN, f32::max);
    assert!(worst <= tolerance, "a cell is {worst} from {expected}");
}
