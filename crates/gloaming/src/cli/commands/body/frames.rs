//! Drawing and writing one picture, or a sequence with its light curve.

use std::path::PathBuf;

use dem_grid::write::{Finished, Staged};
use indicatif::ProgressBar;
use ndarray::Array2;
use noise_hash::Seed;
use rayon::prelude::*;

use super::truth_files::{Frame, TruthFiles};
use super::view_options::ViewOptions;
use super::{Body, exposure};
use crate::body::{BodyScene, Sensor};
use crate::cli::failure::Failure;
use crate::cli::memory;
use crate::cli::output::{ImageFormat, Output, write_grey};
use crate::error::require;
use crate::srgb;

/// The space around a body whose picture is sized to fit.
const MARGIN_PX: f64 = 4.0;

pub struct Frames<'a> {
    pub body: &'a Body,
    pub views: &'a [ViewOptions],
    /// None for a light curve alone.
    pub format: Option<ImageFormat>,
    pub sensor: Option<Sensor>,
}

/// A line of the light curve, measured before any noise.
#[derive(serde::Serialize)]
struct Photometry {
    frame: usize,
    time: Option<f64>,
    phase: f64,
    flux: f64,
    centroid_x: Option<f64>,
    centroid_y: Option<f64>,
}

/// One frame's files, staged before the work so that a bad path fails at once.
struct Files {
    picture: Option<(Staged, ImageFormat)>,
    truth: Option<TruthFiles>,
}

impl Frames<'_> {
    pub fn write(&self, progress: &ProgressBar) -> Result<(), Failure> {
        let Some(table) = &self.body.views else { return self.write_one() };
        let path = if self.format.is_some() {
            self.beside("light-curve", "csv")
        } else {
            self.body.output.path.clone()
        };
        Output { path: path.clone() }.require_apart_from(table)?;
        let file = Staged::create(&path)?;

        let shape = self.body.shape.shape()?;
        let scenes = self.views.par_iter().map(|view| self.body.scene(&shape, view));
        let scenes = scenes.collect::<Result<Vec<_>, _>>()?;
        let size = self.size(&scenes)?;
        let white = Some(exposure::of_sequence(&scenes));
        let write = |index: usize| {
            let number = format!("{index:04}");
            let picture = self.beside(
                &number,
                &self.body.output.path.extension().unwrap_or_default().to_string_lossy(),
            );
            let files =
                self.stage(picture, self.body.truth.as_ref().map(|folder| folder.join(&number)))?;
            let photometry = self.write_frame(index, &scenes[index], size, white, files);
            progress.inc(1);
            photometry
        };
        // A few frames at a time, so that one's writing overlaps another's drawing.
        let mut curve = Vec::new();
        for first in (0..scenes.len()).step_by(rayon::current_num_threads()) {
            let batch = first..scenes.len().min(first + rayon::current_num_threads());
            curve.extend(batch.into_par_iter().map(write).collect::<Result<Vec<_>, Failure>>()?);
        }
        let written = file.write_with(|file| {
            let mut table = csv::Writer::from_writer(file);
            curve.iter().try_for_each(|line| table.serialize(line))?;
            Ok(table.flush()?)
        });
        Ok(written?.commit()?)
    }

    fn write_one(&self) -> Result<(), Failure> {
        let files = self.stage(self.body.output.path.clone(), self.body.truth.clone())?;
        let scenes = [self.body.scene(&self.body.shape.shape()?, &self.views[0])?];
        self.write_frame(0, &scenes[0], self.size(&scenes)?, None, files).map(drop)
    }

    /// The output's name, with a word added.
    fn beside(&self, word: &str, extension: &str) -> PathBuf {
        let mut name = self.body.output.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{word}.{extension}"));
        self.body.output.path.with_file_name(name)
    }

    fn stage(&self, picture: PathBuf, truth: Option<PathBuf>) -> Result<Files, Failure> {
        let truth = truth.map(|folder| TruthFiles::stage(&folder)).transpose()?;
        let picture = self.format.map(|format| Staged::create(&picture).map(|file| (file, format)));
        Ok(Files { picture: picture.transpose()?, truth })
    }

    /// The size that was asked for, or one that holds the body in every frame.
    fn size(&self, scenes: &[BodyScene]) -> Result<(usize, usize), Failure> {
        let blur_px = 3.0 * self.body.detector.psf.clamp(0.0, 30.0);
        let fitting = |axis: usize| {
            let needed = |(scene, view): (&BodyScene, &ViewOptions)| {
                let half = (scene.extent_px()[axis] + MARGIN_PX + blur_px).ceil();
                (half + view.center.map_or(half, |center| center[axis].max(half))).ceil() as usize
            };
            scenes.iter().zip(self.views).map(needed).max().unwrap_or(1)
        };
        let (rows, columns) = self.body.size.unwrap_or_else(|| (fitting(1), fitting(0)));
        let side = rows.max(columns) as f64;
        require(side <= 16384.0, "the picture's side", side, "at most 16384; give --size")?;
        memory::require(if self.body.truth.is_some() { 40 } else { 8 }, (rows, columns))?;
        Ok((rows, columns))
    }

    fn write_frame(
        &self,
        index: usize,
        scene: &BodyScene,
        shape: (usize, usize),
        white: Option<f32>,
        files: Files,
    ) -> Result<Photometry, Failure> {
        let view = &self.views[index];
        let center = view.center.unwrap_or([shape.1, shape.0].map(|side| 0.5 * side as f64));
        let picture = scene.draw_blurred(center, shape, self.body.detector.psf)?;
        let (flux, [centroid_x, centroid_y]) = moments(&picture);

        let frame = Frame { scene, view, center, shape };
        let truth = files.truth.map(|files| files.write(self.body, &frame)).transpose()?;
        let picture = files
            .picture
            .map(|(file, format)| self.write_picture(file, format, picture, index, white));
        // No file is replaced until all are whole, so a picture never gets another's truth.
        let picture = picture.transpose()?;
        truth.into_iter().flatten().chain(picture).try_for_each(Finished::commit)?;
        Ok(Photometry {
            frame: index,
            time: view.time,
            phase: scene.phase_deg(),
            flux,
            centroid_x,
            centroid_y,
        })
    }

    fn write_picture(
        &self,
        file: Staged,
        format: ImageFormat,
        mut picture: Array2<f32>,
        index: usize,
        white: Option<f32>,
    ) -> Result<Finished, Failure> {
        let is_png = format == ImageFormat::Png;
        let white = is_png.then(|| white.unwrap_or_else(|| exposure::of_picture(&picture)));
        if let Some(sensor) = self.sensor {
            let seed = self.body.detector.noise_seed.unwrap_or(self.body.shape.field.seed);
            sensor.add_noise(Seed::new(seed).child(index as u64), picture.view_mut());
        }
        if let Some(white) = white {
            picture.par_mapv_inplace(|brightness| srgb::encode(brightness / white));
        }
        write_grey(file, format, &picture, [0.0, 1.0])
    }
}

/// The sum of the pixels, and the place of their centroid if there is any light.
fn moments(picture: &Array2<f32>) -> (f64, [Option<f64>; 2]) {
    let mut by_column = vec![0.0; picture.ncols()];
    let mut down = 0.0;
    for (row, pixels) in picture.outer_iter().enumerate() {
        ndarray::aview_mut1(&mut by_column)
            .zip_mut_with(&pixels, |sum, &light| *sum += f64::from(light));
        down += (row as f64 + 0.5) * f64::from(pixels.sum());
    }
    let flux: f64 = by_column.iter().sum();
    let across =
        by_column.iter().enumerate().map(|(column, sum)| (column as f64 + 0.5) * sum).sum();
    (flux, [across, down].map(|moment: f64| (flux > 0.0).then(|| moment / flux)))
}
