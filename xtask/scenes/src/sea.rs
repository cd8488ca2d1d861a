//! Shafts of light under water.

use gloaming::ndarray::Array2;
use gloaming::sea_rays::{Rays, Settings};

use crate::Described;
use crate::describe::exactly;

pub fn rays() -> Described {
    let mut rays = Rays::new(7, Settings::default(), [192.0, 108.0])?;
    rays.seek(1234.5);
    let alphas = rays.mesh().vertices.iter().map(|vertex| vertex.alpha).collect();
    let picture = rays.scene((54, 96))?;
    Ok(exactly("light", rays.draw((108, 192))?.view())
        + &exactly(
            "the mesh's alphas, a shaft to a row",
            Array2::from_shape_vec((12, 221), alphas)?.view(),
        )
        + &exactly("green of the picture", picture.mapv(|[_, green, ..]| green.into()).view()))
}
