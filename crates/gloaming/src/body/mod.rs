//! A picture of a sphere or an ellipsoid with relief, from any side and any distance.
//!
//! One surface shapes the outline, tilts the normals and casts the shadows, and each pixel is the mean
//! of the light over its area. So the picture can test optical navigation against a known truth.
//!
//! ```
//! use gloaming::body::{BodyScene, BodySettings};
//!
//! let moon = BodyScene::new(7, BodySettings { semi_axes_px: [30.0; 3], ..BodySettings::default() })?;
//! let picture = moon.draw([32.0, 32.0], (64, 64))?;
//! // By default the sun is to the right.
//! assert!(picture[[32, 50]] > 0.5 && picture[[32, 6]] == 0.0);
//! # Ok::<(), gloaming::Error>(())
//! ```
//!
//! For many frames, make a [`Shape`] once, and give [`BodyScene::of`] a [`Lighting`] and a [`Camera`]
//! for each.
//!
//! # Frame
//!
//! Vectors are in the body's frame, in pixels from its centre. z is its north pole, and longitude runs
//! from x toward y. The default camera sees x to the right and y up. A place in the picture is
//! `[x, y]` from its top left corner, with y down; the first pixel's centre is `[0.5, 0.5]`.

mod blur;
mod calibration;
mod camera;
mod crater_sizes;
mod craters;
mod ellipse;
mod globe;
#[cfg(feature = "files")]
mod globe_file;
mod hapke;
mod lighting;
mod maria;
mod math;
mod outline;
mod ray_cast;
mod reflectance;
mod render;
mod scene;
mod sensor;
pub(crate) mod settings;
mod shape;
mod truth;
mod vector;
mod view;

pub use self::calibration::Calibration;
pub use self::camera::Camera;
pub use self::crater_sizes::MOON_RADIUS_KM;
pub use self::craters::Crater;
pub use self::globe::Globe;
pub use self::hapke::Hapke;
pub use self::lighting::Lighting;
pub use self::outline::OutlineFit;
pub use self::reflectance::{Law, Surge};
pub use self::scene::BodyScene;
pub use self::sensor::Sensor;
pub use self::settings::{BodySettings, Outline, ShapeSettings};
pub use self::shape::Shape;
pub use self::truth::Truth;
