//! Sweeping a height map with rays, from the sun's side to the far one.
//!
//! On a map of a planet the rays curve, spread and even turn round, yet vectors need them in step.
//! So the map is cut twice:
//!
//! 1. Into *blocks*: rectangles in which every ray crosses the rows, or every ray the columns, the
//!    same way. Those are the block's *lines*. Most maps are one block.
//! 2. Along the rays, into *bands*, so narrow that their rays are copies of one path, a cell apart.
//!
//! A band starts as far sunward as a shadow can come from, so bands share nothing. Each ray remembers
//! only the ground under itself, and each cell asks the ray nearest to it, once. So nothing blurs
//! with distance, as it would if each line handed its shadows to the next.

mod aim;
mod band;
mod bundle;
mod copy;
mod course;
mod hulls;
mod line;
mod measure;
mod memory;
mod occluders;
mod path;
mod plan;
mod relief;
mod stencil;
mod surround;
mod tile;

pub(crate) use self::aim::Aim;
pub(crate) use self::measure::{
    HorizonAngle, Mean, Measure, OpenSky, SunShare, SunTally, TURN_PER_SPARE_RAD, ZenithAngle,
    open_sky, zenith_degrees,
};
pub(crate) use self::relief::Relief;
pub(crate) use self::surround::copy_into;
