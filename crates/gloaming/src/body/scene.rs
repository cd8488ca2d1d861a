use ndarray::Array2;
use noise_hash::Seed;
use spectral_relief::Normalization;

use super::blur::Blur;
use super::calibration::Calibration;
use super::camera::Camera;
use super::lighting::Lighting;
use super::outline::{OutlineFit, Silhouette, limb_heights};
use super::render::sunlight::peak_brightness;
use super::render::{Renderer, Window};
use super::settings::{BodySettings, Outline, ShapeSettings};
use super::shape::Shape;
use super::truth::Truth;
use super::vector::angle;
use super::view::View;
use crate::error::{Error, require};

/// A shape in one light and from one side, ready to be drawn anywhere.
#[derive(Clone, Debug)]
pub struct BodyScene {
    shape: Shape,
    lighting: Lighting,
    view: View,
    silhouette: Silhouette,
    outline: Outline,
}

impl BodyScene {
    /// The body of a seed, from far along z. Its relief is `Sphere::relief(seed, settings.relief)`.
    ///
    /// # Errors
    ///
    /// As [`Shape::new`], [`Self::of`] and, for that outline, [`Self::trimmed_to_limb`].
    pub fn new(seed: impl Into<Seed>, settings: BodySettings) -> Result<Self, Error> {
        let BodySettings { semi_axes_px, relief, albedo, craters, .. } = settings;
        let BodySettings { sun_diameter_deg, law, surge, .. } = settings;
        let camera = Camera::default();
        let toward_sun = camera.toward_sun(settings.phase_deg, settings.sun_angle_deg)?;
        let lighting = Lighting { toward_sun, sun_diameter_deg, law, surge }.checked()?;
        let ground =
            ShapeSettings { semi_axes_px, relief, albedo, craters, ..ShapeSettings::default() };
        let scene = Self::of(&Shape::new(seed, ground)?, lighting, camera)?;
        if settings.outline == Outline::Limb { scene.trimmed_to_limb() } else { Ok(scene) }
    }

    /// One frame of a shape, which it shares.
    ///
    /// # Errors
    ///
    /// If the lighting is out of range, or the camera is not 2% beyond the highest ground.
    pub fn of(shape: &Shape, lighting: Lighting, camera: Camera) -> Result<Self, Error> {
        let lighting = lighting.checked()?;
        let view = View::new(shape, camera)?;
        let silhouette = Silhouette::of_surface(shape, view);
        Ok(Self { shape: shape.clone(), lighting, view, silhouette, outline: Outline::Surface })
    }

    /// With [`Outline::Limb`].
    ///
    /// # Errors
    ///
    /// Unless the camera is the default one, and the relief is a seed's alone and has its rms on the limb.
    pub fn trimmed_to_limb(self) -> Result<Self, Error> {
        let ShapeSettings { relief, maria, .. } = self.shape.settings;
        let is_the_seeds = maria == 0.0 && self.shape.height_map.is_none();
        if !(is_the_seeds
            && relief.normalization == Normalization::Limb
            && self.view.camera == Camera::default())
        {
            return Err(Error::NoExactLimb);
        }
        let silhouette = Silhouette::of_limb(&self.shape, self.view)?;
        Ok(Self { silhouette, outline: Outline::Limb, ..self })
    }

    /// Its ground.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its light, with a unit vector toward the sun.
    pub fn lighting(&self) -> Lighting {
        self.lighting
    }

    /// The angle between the sun and the camera, at the body's centre.
    pub fn phase_deg(&self) -> f64 {
        angle(self.lighting.toward_sun, self.view.camera.axes[2]).to_degrees()
    }

    /// The brightest that smooth ground of albedo 1 looks at this phase, for choosing an exposure.
    pub fn peak_brightness(&self) -> f32 {
        peak_brightness(&self.lighting, self.phase_deg().to_radians())
    }

    /// How far the outline can reach from the centre, sideways and up or down.
    pub fn extent_px(&self) -> [f64; 2] {
        self.silhouette.extent_px()
    }

    /// The ellipse that fits the outline as drawn.
    pub fn outline(&self) -> OutlineFit {
        self.silhouette.fit()
    }

    /// Points of that outline, anticlockwise from the right, in pixels from the centre with y up.
    pub fn outline_points(&self) -> Vec<[f64; 2]> {
        self.silhouette.points().collect()
    }

    /// For each of those points, the height on the limb as a share of the radius: where the plane
    /// through the centre, square to the line of sight, cuts the ground.
    pub fn limb_profile(&self) -> Vec<f64> {
        limb_heights(&self.shape, &self.view, self.silhouette.points().len())
    }

    /// The camera, for a picture that has the body's centre here.
    pub fn calibration(&self, center_px: [f64; 2]) -> Calibration {
        Calibration::new(&self.view.camera, self.shape.settings.largest_radius_px(), center_px)
    }

    /// Each pixel's mean brightness, where a smooth surface that faces both sun and observer is 1.
    ///
    /// # Errors
    ///
    /// If a side is over 16384, or the centre is not within ±1e6.
    pub fn draw(&self, center_px: [f64; 2], shape: (usize, usize)) -> Result<Array2<f32>, Error> {
        let renderer = self.renderer(center_px, shape)?;
        let mut picture = Array2::zeros(shape);
        renderer.draw(1.0, picture.view_mut())?;
        Ok(picture)
    }

    /// The same through optics whose point-spread function is a Gaussian.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], or if the standard deviation is outside 0 to 30 pixels.
    pub fn draw_blurred(
        &self,
        center_px: [f64; 2],
        shape: (usize, usize),
        sigma_px: f64,
    ) -> Result<Array2<f32>, Error> {
        if sigma_px == 0.0 {
            return self.draw(center_px, shape);
        }
        let mut renderer = self.renderer(center_px, shape)?;
        let blur =
            Blur::new(sigma_px, self.view.zoom * self.shape.settings.largest_radius_px(), shape)?;
        let margin = blur.margin as f64;
        let Window { centre, size } = renderer.window;
        renderer.window =
            Window { centre: centre.map(|x| x + margin), size: size.map(|x| x + 2.0 * margin) };
        let [columns, rows] = renderer.window.size.map(|side| side as usize * blur.scale);
        let mut subpixels = Array2::zeros((rows, columns));
        renderer.draw(blur.scale as f64, subpixels.view_mut())?;
        Ok(blur.gather(&subpixels, shape))
    }

    /// The truth behind [`Self::draw`].
    ///
    /// # Errors
    ///
    /// As [`Self::draw`].
    pub fn truth(&self, center_px: [f64; 2], shape: (usize, usize)) -> Result<Truth, Error> {
        self.renderer(center_px, shape)?.truth(shape)
    }

    fn renderer(
        &self,
        centre: [f64; 2],
        (rows, columns): (usize, usize),
    ) -> Result<Renderer<'_>, Error> {
        let side = rows.max(columns);
        require(side <= 16384, "a picture's side", side as f64, "at most 16384 pixels")?;
        for at in centre {
            require(at.abs() <= 1e6, "the centre", at, "within ±1e6 pixels")?;
        }
        Ok(Renderer {
            shape: &self.shape,
            view: &self.view,
            lighting: &self.lighting,
            trim: (self.outline == Outline::Limb).then_some(&self.silhouette),
            window: Window { centre, size: [columns as f64, rows as f64] },
        })
    }
}
