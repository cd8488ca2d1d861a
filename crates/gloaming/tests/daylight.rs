//! Daylight on the plainest shapes. Its numbers are artistic, but light must still add up.
#![cfg(test)]

use gloaming::horn_hillshade::{Altitude, Azimuth, CellSize, Ramp, Shading, Stop, Terrain};
use gloaming::map::{Lighting, MapStyle, Occlusion};
use gloaming::ndarray::Array2;
use gloaming::srgb;

const GREY: [u8; 3] = [128; 3];
const OPEN: [f32; 2] = [1.0, 1.0];
/// What the air itself sends up.
const HAZE: [f64; 3] = [0.006, 0.009, 0.019];

/// A plane that rises toward the east, under a sun in the west, with these shares of sun and sky.
fn pixel(color: [u8; 3], rise: f32, altitude_deg: f64, shares: [f32; 2]) -> [u8; 3] {
    let heights = Array2::from_shape_fn((3, 3), |(_, column)| rise * column as f32);
    let terrain = Terrain::new(heights.view(), CellSize::square(1.0).unwrap()).unwrap();
    let west = Azimuth::from_degrees(270.0).unwrap();
    let style = MapStyle {
        shading: Shading::new(west, Altitude::from_degrees(altitude_deg).unwrap()),
        lighting: Lighting::Daylight,
        ..MapStyle::new(Ramp::new([Stop::from_srgb(0.0, color)]).unwrap())
    };
    let [sunlit, sky_view] = shares.map(|share| Array2::from_elem((3, 3), share));
    let occlusion = Occlusion { sunlit: Some(sunlit.view()), sky_view: Some(sky_view.view()) };
    let [red, green, blue, opacity] = style.draw(&terrain, occlusion).unwrap()[[1, 1]];
    assert_eq!(opacity, 255);
    [red, green, blue]
}

/// The light that the ground sent to the film.
fn light(pixel: [u8; 3]) -> [f64; 3] {
    let shown = pixel.map(|byte| f64::from(srgb::decode(f32::from(byte) / 255.0)));
    [0, 1, 2].map(|channel| -libm::log1p(-shown[channel]) - HAZE[channel])
}

#[test]
fn level_grey_ground_has_the_colours_that_the_model_gives_on_paper() {
    // At 30° the air mass is 1 / 0.525, which leaves (0.927, 0.751, 0.565) of the sun. The sky gives
    // (0.061, 0.094, 0.166), the exposure is 2.326, and the grey reflects 0.216.
    assert_eq!(pixel(GREY, 0.0, 30.0, OPEN), [136, 131, 130]);
    assert_eq!(pixel(GREY, 0.0, 30.0, [0.0, 1.0]), [63, 72, 91]);
    assert_eq!(pixel(GREY, 0.0, 30.0, [0.0, 0.0]), [18, 24, 37]);
}

#[test]
fn direct_light_follows_lamberts_law_and_adds_to_the_skys() {
    let red = |rise, shares| light(pixel(GREY, rise, 20.0, shares))[0];
    // A slope of 20° that faces the sun sees it 40° up.
    let rise = libm::tanf(20_f32.to_radians());
    let gain = libm::sin(40_f64.to_radians()) / libm::sin(20_f64.to_radians());
    assert!((red(rise, [1.0, 0.0]) / red(0.0, [1.0, 0.0]) / gain - 1.0).abs() < 0.02);
    assert!(red(-1.1 * rise, [1.0, 0.0]).abs() < 5e-4);

    let halves = 0.5 * (red(rise, [1.0, 0.0]) + red(rise, [0.0, 1.0]));
    assert!((red(rise, [0.5, 0.5]) / halves - 1.0).abs() < 0.02);
}

#[test]
fn the_sun_reddens_by_beers_law_as_it_sinks() {
    let redness = |altitude_deg| {
        let [red, _, blue] = light(pixel([200; 3], 0.3, altitude_deg, [1.0, 0.0]));
        libm::log(red / blue)
    };
    // Blue has 0.26 more optical depth than red. The air masses are Kasten and Young's (1989).
    for (altitude_deg, air_masses) in [(60.0, 1.15), (30.0, 1.99), (15.0, 3.81)] {
        assert!((redness(altitude_deg) / (0.26 * air_masses) - 1.0).abs() < 0.1, "{altitude_deg}°");
    }
}

#[test]
fn cliffs_show_rock_whatever_grows_around_them() {
    let greenness = |rise, shares| {
        let [red, green, _] = light(pixel([40, 140, 40], rise, 60.0, shares));
        green / red
    };
    // The green reflects 12.4 times as much green as red. A cliff is 92% rock, which leaves 1.05.
    // Through 1.12 air masses, the sun has 0.884 as much green as red.
    let sun_alone = [1.0, 0.0];
    assert!(
        greenness(0.6, sun_alone) > 10.0 && (greenness(2.0, sun_alone) - 1.05 * 0.884).abs() < 0.03
    );
    // The sky's light is less red, and gives a little back.
    assert!(greenness(0.6, OPEN) > 10.0 && (greenness(2.0, OPEN) - 0.95).abs() < 0.1);
}
