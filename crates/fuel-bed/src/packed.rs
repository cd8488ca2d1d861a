//! A material in the forms that a GPU takes.

use ndarray::{Array2, Zip};

use crate::bands::for_each_row;
use crate::error::Error;
use crate::material::Material;
use crate::math::{to_byte, to_half};
use crate::srgb::Encoder;

/// The maps of a [`Material`] as the textures of glTF 2.0, each in row order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Packed {
    /// The albedo in sRGB, with the opacity in alpha.
    pub base_color: Array2<[u8; 4]>,
    /// Linear, from −1 at 0 to 1 at 255. Alpha is 255.
    pub normal: Array2<[u8; 4]>,
    /// Linear: occlusion in red, roughness in green, and a metalness of 0 in blue. Alpha is 255.
    pub occlusion_roughness_metallic: Array2<[u8; 4]>,
    /// In cd/m², as the bits of half floats. Alpha is 1.
    pub emissive: Array2<[u16; 4]>,
}

impl Material {
    /// The maps, packed for upload.
    ///
    /// ```
    /// use fuel_bed::{Bed, Moment, Settings};
    ///
    /// let maps = Bed::new(7, Settings::default())?.material(Moment::default(), (32, 32))?;
    /// let normal = maps.packed()?.normal;
    /// let bytes: &[u8] = normal.as_slice().unwrap().as_flattened();
    /// assert_eq!(bytes.len(), 32 * 32 * 4);
    /// # Ok::<(), fuel_bed::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the maps differ in shape.
    pub fn packed(&self) -> Result<Packed, Error> {
        let shape = self.shape()?;
        let mut packed = Packed {
            base_color: Array2::from_elem(shape, [0; 4]),
            normal: Array2::from_elem(shape, [0; 4]),
            occlusion_roughness_metallic: Array2::from_elem(shape, [0; 4]),
            emissive: Array2::from_elem(shape, [0; 4]),
        };
        let srgb = Encoder::new(1.0, |linear| linear);
        pack(&mut packed.base_color, &self.albedo, &self.alpha, |albedo, alpha| {
            let [red, green, blue] = albedo.map(|channel| srgb.byte(srgb.step(channel)));
            [red, green, blue, to_byte(alpha)]
        });
        pack(&mut packed.normal, &self.normal, &self.alpha, |[x, y, z], _| {
            [x, y, z, 1.0].map(|part| to_byte(0.5 * part + 0.5))
        });
        pack(
            &mut packed.occlusion_roughness_metallic,
            &self.occlusion,
            &self.roughness,
            |occlusion, roughness| [occlusion, roughness, 0.0, 1.0].map(to_byte),
        );
        pack(&mut packed.emissive, &self.emissive, &self.alpha, |[red, green, blue], _| {
            [red, green, blue, 1.0].map(to_half)
        });
        Ok(packed)
    }
}

/// Fills a new texture from two maps of its shape.
fn pack<A: Copy + Sync, B: Copy + Sync, T: Send>(
    texture: &mut Array2<T>,
    first: &Array2<A>,
    second: &Array2<B>,
    texel: impl Fn(A, B) -> T + Sync,
) {
    let width = texture.ncols();
    let texels = texture.as_slice_mut().expect("a new array is in row order");
    for_each_row(texels, width, |row, out| {
        Zip::from(first.row(row)).and(second.row(row)).map_assign_into(out, |&a, &b| texel(a, b));
    });
}
