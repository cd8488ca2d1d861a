//! The folder of `--truth`.

use std::path::Path;

use dem_grid::write::{Finished, Format, Pixel, Staged};
use serde::Serialize;
use serde_json::{Value, json};
use spectral_relief::profile_correlation_deg;

use super::Body;
use super::view_options::ViewOptions;
use crate::body::BodyScene;
use crate::body::{Crater, Law};
use crate::cli::failure::{Failure, InFile};
use crate::cli::output::write_pixels;

/// One scene in its picture.
pub struct Frame<'a> {
    pub scene: &'a BodyScene,
    pub view: &'a ViewOptions,
    pub center: [f64; 2],
    pub shape: (usize, usize),
}

pub struct TruthFiles {
    point: Staged,
    normal: Staged,
    sunlit: Staged,
    albedo: Staged,
    limb: Staged,
    craters: Staged,
    summary: Staged,
}

impl TruthFiles {
    pub fn stage(folder: &Path) -> Result<Self, Failure> {
        std::fs::create_dir_all(folder).in_file(folder)?;
        let create = |name| Staged::create(&folder.join(name));
        Ok(Self {
            point: create("point.npy")?,
            normal: create("normal.npy")?,
            sunlit: create("sunlit.npy")?,
            albedo: create("albedo.npy")?,
            limb: create("limb.csv")?,
            craters: create("craters.csv")?,
            summary: create("truth.json")?,
        })
    }

    pub fn write(self, body: &Body, frame: &Frame<'_>) -> Result<[Finished; 7], Failure> {
        let Frame { scene, center, shape, .. } = *frame;
        let truth = scene.truth(center, shape)?;
        let limb = scene.limb_profile();
        let limb_line = |(index, (&height, [right, up])): (usize, (&f64, [f64; 2]))| {
            (
                360.0 * index as f64 / limb.len() as f64,
                height as f32,
                center[0] + right,
                center[1] - up,
            )
        };
        let limb_lines = limb.iter().zip(scene.outline_points()).enumerate().map(limb_line);
        let craters = scene.shape().craters().iter().map(|crater| crater_line(crater, frame));
        let crater_names =
            ["lon", "lat", "diameter_km", "depth_km", "diameter_px", "age", "has_rays"];
        let summary = summary(body, frame, &limb);
        let (point, normal) = rayon::join(
            || write_pixels(self.point, Format::Npy, Pixel::FloatTriple, &truth.point),
            || write_pixels(self.normal, Format::Npy, Pixel::FloatTriple, &truth.normal),
        );
        let (sunlit, albedo) = rayon::join(
            || write_pixels(self.sunlit, Format::Npy, Pixel::Float, &truth.sunlit),
            || write_pixels(self.albedo, Format::Npy, Pixel::Float, &truth.albedo),
        );
        Ok([
            point?,
            normal?,
            sunlit?,
            albedo?,
            write_table(self.limb, &["angle", "height", "outline_x", "outline_y"], limb_lines)?,
            write_table(self.craters, &crater_names, craters)?,
            self.summary.write_with(|file| Ok(serde_json::to_writer_pretty(file, &summary)?))?,
        ])
    }
}

fn crater_line(crater: &Crater, frame: &Frame<'_>) -> impl Serialize + use<> {
    let settings = frame.scene.shape().settings();
    let px_per_km = settings.largest_radius_px() / settings.radius_km;
    let Crater { direction: [x, y, z], diameter_km, depth_km, age, has_rays, .. } = *crater;
    let [longitude, latitude] = [libm::atan2(y, x), libm::asin(z)].map(f64::to_degrees);
    let sizes = [diameter_km, depth_km, diameter_km * px_per_km, age].map(|size| size as f32);
    (longitude, latitude, sizes, has_rays)
}

fn write_table(
    file: Staged,
    names: &[&str],
    mut lines: impl Iterator<Item: Serialize>,
) -> Result<Finished, Failure> {
    let written = file.write_with(|file| {
        let mut table = csv::Writer::from_writer(file);
        table.write_record(names)?;
        lines.try_for_each(|line| table.serialize(line))?;
        Ok(table.flush()?)
    });
    Ok(written?)
}

fn summary(body: &Body, &Frame { scene, view, center, shape }: &Frame<'_>, limb: &[f64]) -> Value {
    let settings = scene.shape().settings();
    let mut inputs = json!(body);
    for (name, value) in json!(view).as_object().into_iter().flatten() {
        inputs[name] = value.clone();
    }
    inputs["size"] = json!([shape.1, shape.0]);
    inputs["center"] = json!(center);
    inputs["correlation"] = json!(settings.relief.correlation_deg);
    inputs["radius_km"] = json!(settings.radius_km);
    if view.sub_solar.is_some() {
        [inputs["phase"], inputs["sun_angle"]] = [Value::Null, Value::Null];
    }

    let outline = scene.outline();
    let camera = scene.calibration(center);
    let lighting = scene.lighting();
    let [right, up] = outline.offset_px;
    let radiance_factor = match lighting.law {
        Law::Hapke(hapke) => Some(hapke.radiance_factor(0.0, 0.0, 0.0)),
        _ => None,
    };
    json!({
        "inputs": inputs,
        "toward_sun": lighting.toward_sun,
        "phase": scene.phase_deg(),
        "radiance_factor": radiance_factor,
        "camera": { "matrix": camera.matrix, "rotation": camera.rotation, "rvec": camera.rvec, "tvec": camera.tvec },
        "outline": {
            "center": [center[0] + right, center[1] - up],
            "radii": outline.radii_px,
            "tilt": outline.tilt_deg,
            "rms": outline.rms,
        },
        "limb": { "rms": ndarray::aview1(limb).std(0.0), "correlation": profile_correlation_deg(limb) },
    })
}
