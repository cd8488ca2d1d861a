//! Bodies that look right with nothing else typed. Every number here is artistic.

use super::Body;
use super::light_options::LawName;
use crate::body::{MOON_RADIUS_KM, ShapeSettings};
use crate::cli::commands::field_options::SpectrumName;
use crate::cli::typed::Typed;

/// So that a small picture has its roughness.
const FEWEST_CRATERS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    /// Cratered highlands and dark plains
    Moon,
    /// A lumpy, oblong rock with bowl-shaped craters, seen aslant
    Asteroid,
}

struct Look {
    /// As shares of the largest.
    semi_axes: [f64; 3],
    radius_km: f64,
    rms: f64,
    exponent: f64,
    maria: f64,
    narrowest_crater_px: f64,
    crater_wear: f64,
    albedo_rms: f64,
    sub_observer: [f64; 2],
    pole_angle: f64,
    law: LawName,
}

impl Preset {
    fn look(self) -> Look {
        match self {
            Self::Moon => Look {
                semi_axes: [1.0; 3],
                radius_km: MOON_RADIUS_KM,
                rms: 0.0012,
                exponent: 2.8,
                maria: 0.24,
                narrowest_crater_px: 1.0,
                crater_wear: 0.55,
                albedo_rms: 0.16,
                sub_observer: [0.0; 2],
                pole_angle: 0.0,
                law: LawName::Hapke,
            },
            Self::Asteroid => Look {
                semi_axes: [1.0, 0.72, 0.6],
                radius_km: 220.0,
                rms: 0.06,
                exponent: 4.8,
                maria: 0.0,
                narrowest_crater_px: 4.0,
                crater_wear: 0.62,
                albedo_rms: 0.05,
                sub_observer: [65.0, 20.0],
                pole_angle: 20.0,
                law: LawName::LunarLambert,
            },
        }
    }

    /// Sets each option that was not typed. A real map stands in for what it holds.
    pub(super) fn fill_in(self, body: &mut Body, typed: &Typed) {
        let look = self.look();
        let Body { shape, view, light, .. } = body;
        typed.or("--law", &mut light.law, look.law);
        if shape.dem.is_some() {
            return;
        }
        view.sub_observer.get_or_insert(look.sub_observer);
        if !typed.has("--sub-observer") && body.views.is_none() {
            view.pole_angle.get_or_insert(look.pole_angle);
        }
        if shape.radius == [shape.radius[0]; 3] {
            shape.radius =
                look.semi_axes.map(|share| (share * shape.radius[0]).max(shape.radius[0].min(1.0)));
        }
        typed.or("--spectrum", &mut shape.field.spectrum, SpectrumName::PowerLaw);
        typed.or("--exponent", &mut shape.field.exponent, look.exponent);
        typed.or("--rms", &mut shape.field.rms, look.rms);
        typed.or("--crater-wear", &mut shape.crater_wear, look.crater_wear);
        if shape.albedo_map.is_none() {
            typed.or("--maria", &mut shape.maria, look.maria);
            typed.or("--albedo-rms", &mut shape.albedo_rms, look.albedo_rms);
        }
        let radius_km = *shape.radius_km.get_or_insert(look.radius_km);
        let sized =
            ShapeSettings { semi_axes_px: shape.radius, radius_km, ..ShapeSettings::default() };
        let craters = sized.craters_down_to(look.narrowest_crater_px).max(FEWEST_CRATERS);
        typed.or("--craters", &mut shape.craters, craters);
    }
}
