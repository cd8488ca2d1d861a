//! The bed as a PBR material.

use ndarray::{Array2, Axis, Zip};

use crate::bands::{self, BAND_ROWS, require_size};
use crate::bed::Bed;
use crate::error::{Error, require_shape};
use crate::frame::Frame;
use crate::glow::Glow;
use crate::moment::Moment;
use crate::ramp::Temperatures;
use crate::surface::{GREATEST_HEIGHT, Surface};
use crate::tiles::{Tiles, frames};

/// The maps of a bed, all of one shape. Only the emissive map changes with time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The light given off, in cd/m².
    pub emissive: Array2<[f32; 3]>,
    /// The share of light reflected, in `0..=1`.
    pub albedo: Array2<[f32; 3]>,
    /// Height as a share of the bed's width, from 0 to [`Bed::greatest_height`].
    pub height: Array2<f32>,
    /// Unit normals as in OpenGL and glTF: x toward the right, y toward the top row, z outward.
    pub normal: Array2<[f32; 3]>,
    /// Perceptual roughness, in `0..=1`.
    pub roughness: Array2<f32>,
    /// The share of the light from all around that reaches a texel, in `0..=1`.
    pub occlusion: Array2<f32>,
    /// Opacity, in `0..=1`. It is 1 all over, unless the bed is [round](crate::Settings::round).
    pub alpha: Array2<f32>,
    /// Gives the emissive map at any other time.
    pub glow: Glow,
}

impl Material {
    /// Maps full of zeros, for [`Bed::material_into`]. They take 56 bytes a texel.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn zeros(shape: (usize, usize)) -> Result<Self, Error> {
        require_size(shape)?;
        Ok(Self::around(Glow::new(Frame::whole(shape), Temperatures::default(), Moment::default())))
    }

    fn around(glow: Glow) -> Self {
        let shape = glow.frame.shape();
        Self {
            emissive: Array2::from_elem(shape, [0.0; 3]),
            albedo: Array2::from_elem(shape, [0.0; 3]),
            height: Array2::zeros(shape),
            normal: Array2::from_elem(shape, [0.0; 3]),
            roughness: Array2::zeros(shape),
            occlusion: Array2::zeros(shape),
            alpha: Array2::zeros(shape),
            glow,
        }
    }

    /// The shape that all its maps have.
    pub(crate) fn shape(&self) -> Result<(usize, usize), Error> {
        let shape = self.height.dim();
        require_size(shape)?;
        let colors = [&self.emissive, &self.albedo, &self.normal].map(Array2::dim);
        let greys = [&self.roughness, &self.occlusion, &self.alpha].map(Array2::dim);
        colors.into_iter().chain(greys).try_for_each(|other| require_shape(shape, other))?;
        Ok(shape)
    }
}

impl Bed {
    /// The maps of the bed at one moment. One seed is the same bed at every shape.
    ///
    /// # Errors
    ///
    /// If the moment is out of range, or a side is over 16384.
    pub fn material(&self, moment: Moment, shape: (usize, usize)) -> Result<Material, Error> {
        moment.check()?;
        require_size(shape)?;
        let glow = Glow::new(Frame::whole(shape), self.settings.temperatures, moment);
        let mut out = Material::around(glow);
        self.fill_maps(&Surface::new(self, moment.burn, &out.glow), moment.time, &mut out)?;
        Ok(out)
    }

    /// [`Self::material`] into the caller's maps.
    ///
    /// # Errors
    ///
    /// If the moment is out of range, or the maps differ in shape or are too large.
    pub fn material_into(&self, moment: Moment, out: &mut Material) -> Result<(), Error> {
        moment.check()?;
        out.glow = Glow::new(Frame::whole(out.shape()?), self.settings.temperatures, moment);
        self.fill_maps(&Surface::new(self, moment.burn, &out.glow), moment.time, out)
    }

    /// One map of [`Self::material`], in no more memory than its own. The material is made tile by
    /// tile, and `pick` gives the part of the map that lies in each.
    ///
    /// ```
    /// use fuel_bed::{Bed, Moment, Settings};
    ///
    /// let bed = Bed::new(7, Settings::default())?;
    /// let normal = bed.map(Moment::default(), (64, 64), |tile| Ok(tile.packed()?.normal))?;
    /// assert_eq!(normal.dim(), (64, 64));
    /// # Ok::<(), fuel_bed::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::material`]; or if `pick` fails, or gives another shape than its tile's.
    pub fn map<T: Copy + Default + Send>(
        &self,
        moment: Moment,
        shape: (usize, usize),
        pick: impl Fn(Material) -> Result<Array2<T>, Error> + Sync,
    ) -> Result<Array2<T>, Error> {
        moment.check()?;
        require_size(shape)?;
        let glow = Glow::new(Frame::whole(shape), self.settings.temperatures, moment);
        let surface = Surface::new(self, moment.burn, &glow);
        let mut map = Array2::from_elem(shape, T::default());
        let mut parts = Tiles::new(&mut map, surface.tile_shape());
        let tiles = frames(glow.frame, surface.tile_shape()).map(|frame| (frame, parts.take()));
        bands::try_for_each(tiles, |(frame, mut part)| {
            let mut tile = Material::around(glow.for_frame(frame));
            self.fill_maps(&surface, moment.time, &mut tile)?;
            let picked = pick(tile)?;
            require_shape(part.dim(), picked.dim())?;
            part.assign(&picked);
            Ok(())
        })?;
        Ok(map)
    }

    /// The height that no texel of a [`Material`] passes, as a share of the bed's width.
    pub fn greatest_height(&self) -> f32 {
        GREATEST_HEIGHT / self.cells()
    }

    /// The glow must have the maps' frame and the moment's tables.
    fn fill_maps(&self, surface: &Surface<'_>, time: f64, out: &mut Material) -> Result<(), Error> {
        self.bake_surface(surface, out);

        let glow = &out.glow;
        let waves = glow.waves_at(time)?;
        bands::for_each(out.emissive.axis_chunks_iter_mut(Axis(0), BAND_ROWS), |index, band| {
            glow.shine(&waves, index * BAND_ROWS, glow.lights(), band);
        });
        Ok(())
    }

    fn bake_surface(&self, surface: &Surface<'_>, out: &mut Material) {
        let shape = surface.tile_shape();
        let frames = frames(out.glow.frame, shape);
        let mut glows = Tiles::new(&mut out.glow.texture, shape);
        let mut colors = [&mut out.albedo, &mut out.normal].map(|map| Tiles::new(map, shape));
        let mut greys = [&mut out.height, &mut out.roughness, &mut out.occlusion, &mut out.alpha]
            .map(|map| Tiles::new(map, shape));
        let tiles = frames.map(|frame| {
            (
                frame,
                glows.take(),
                colors.each_mut().map(Tiles::take),
                greys.each_mut().map(Tiles::take),
            )
        });

        bands::for_each(tiles, |_, (frame, glow, [albedo, normal], greys)| {
            let [height, mut roughness, mut occlusion, mut alpha] = greys;
            let patch = surface.patch(frame);
            patch.write_glow(glow);
            patch.write_normals(normal);
            Zip::from(patch.view(|maps| &maps.reflectance))
                .map_assign_into(albedo, |&grey| color(grey));
            Zip::from(patch.view(|maps| &maps.height))
                .map_assign_into(height, |cells| cells / self.cells());
            roughness.assign(&patch.view(|maps| &maps.roughness));
            occlusion.assign(&patch.view(|maps| &maps.occlusion));
            alpha.assign(&patch.view(|maps| &maps.alpha));
        });
    }
}

/// Char is a little blue, and ash a little yellow. Artistic.
fn color(reflectance: f32) -> [f32; 3] {
    [reflectance, 0.965 * reflectance + 0.001, 0.91 * reflectance + 0.004]
}
