use crate::body::{BodySettings, Camera, Lighting};
use crate::cli::failure::Failure;
use crate::cli::values;

/// All that can change from one frame to the next.
#[derive(Clone, Copy, Debug, clap::Args, serde::Serialize)]
#[command(next_help_heading = "The view")]
pub struct ViewOptions {
    /// The body's centre, in pixels right of and down from the top left corner [default: the middle]
    #[arg(long, value_name = "X,Y", value_parser = values::one_or_each::<2>)]
    pub center: Option<[f64; 2]>,
    /// The angle between the sun and the observer, 0 to 180 degrees
    #[arg(long, value_name = "DEGREES", default_value_t = BodySettings::default().phase_deg)]
    pub phase: f64,
    /// Which side the sun is on, in degrees clockwise from up
    #[arg(long, value_name = "DEGREES", default_value_t = BodySettings::default().sun_angle_deg)]
    pub sun_angle: f64,
    /// The place under the observer, with the pole up; the rms is then the whole surface's
    /// [default: 0,0 with a map, a --sub-solar or a --pole-angle; otherwise the pole]
    #[arg(long, value_name = "LON,LAT", value_parser = values::place)]
    pub sub_observer: Option<[f64; 2]>,
    /// The place under the sun, in place of --phase and --sun-angle
    #[arg(long, value_name = "LON,LAT", value_parser = values::place)]
    pub sub_solar: Option<[f64; 2]>,
    /// Which way the north pole points, in degrees clockwise from up [default: 0]
    #[arg(long, value_name = "DEGREES")]
    pub pole_angle: Option<f64>,
    /// A pinhole camera this many largest semi-axes from the centre, whose focal length in pixels is
    /// that times the largest --radius [default: far away]
    #[arg(long, value_name = "D")]
    pub distance: Option<f64>,
    /// In largest semi-axes. A sequence keeps one lens while its distance changes.
    #[arg(skip)]
    focal_length: Option<f64>,
    /// A sequence's own clock, which is only handed on to its light curve.
    #[arg(skip)]
    pub time: Option<f64>,
}

impl ViewOptions {
    pub fn with_lens(self, focal_length: Option<f64>) -> Self {
        Self { focal_length, ..self }
    }

    pub fn is_turned(&self) -> bool {
        self.sub_observer.is_some() || self.sub_solar.is_some() || self.pole_angle.is_some()
    }

    pub fn camera(&self) -> Result<Camera, Failure> {
        let far = match self.is_turned() {
            true => {
                Camera::over(self.sub_observer.unwrap_or_default(), self.pole_angle.unwrap_or(0.0))?
            }
            false => Camera::default(),
        };
        Ok(match self.distance.zip(self.focal_length) {
            Some((distance, focal_length)) => far.at_distance(distance, focal_length)?,
            None => far,
        })
    }

    pub fn toward_sun(&self, camera: &Camera) -> Result<[f64; 3], Failure> {
        Ok(match self.sub_solar {
            Some(place) => Lighting::over(place).toward_sun,
            None => camera.toward_sun(self.phase, self.sun_angle)?,
        })
    }
}
