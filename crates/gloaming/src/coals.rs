//! A bed of coals as a camera above it would see it. Every number here is artistic.

use fuel_bed::Material;
use ndarray::Array2;

use crate::blur::blurred;
use crate::rows::for_each_row;

/// The light that fills the picture's range at exposure 0, in cd/m².
pub const WHITE_CD_M2: f32 = 150.0;

/// Toward the dim light of the room, in the frame of the normals.
const KEY: [f32; 3] = [-0.48, 0.56, 0.675];

/// The light that reaches the camera, in cd/m²: the coals' own, what they throw on each other, a
/// little from the room, and the glare of the lens.
///
/// The maps must be square, and of one shape. If the bed `tiles`, so does the picture.
///
/// # Panics
///
/// If the maps differ in shape.
pub fn light(material: &Material, tiles: bool) -> Array2<[f32; 3]> {
    let Material { emissive, albedo, height, normal, roughness } = material;
    let (rows, columns) = height.dim();
    let blur = |map: &Array2<f32>, widths: f32| blurred(map, widths * columns as f32, tiles);
    let red = emissive.mapv(|[red, _, _]| red);
    let (near_glow, far_glow, glare) = (blur(&red, 0.012), blur(&red, 0.045), blur(&red, 0.003));
    let (near_height, far_height) = (blur(height, 0.005), blur(height, 0.03));
    let shifted = |map: &Array2<f32>, (row, column): (usize, usize), [right, up]: [f32; 2]| {
        let moved = |index: usize, widths: f32, count: usize| {
            let index = index as isize + (widths * columns as f32).round() as isize;
            (if tiles {
                index.rem_euclid(count as isize)
            } else {
                index.clamp(0, count as isize - 1)
            }) as usize
        };
        map[[moved(row, -up, rows), moved(column, right, columns)]]
    };

    let mut out = Array2::default((rows, columns));
    for_each_row(out.view_mut(), |row, mut pixels| {
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let at = (row, column);
            let ([x, y, z], here) = (normal[at], height[at]);
            let sunk = 45.0 * (near_height[at] - here).max(0.0)
                + 22.0 * (far_height[at] - here + 0.01).max(0.0);
            let open = 1.0 / (1.0 + sunk * sunk + sunk);
            let blocked = [0.008, 0.018, 0.032, 0.05].map(|distance| {
                let toward = [KEY[0], KEY[1]].map(|part| part / 0.738 * distance);
                (shifted(&near_height, at, toward) - here) / distance
            });
            let lit = (1.25 - 0.9 * blocked.into_iter().fold(0.0, f32::max)).clamp(0.0, 1.0);
            let key = lit * (x * KEY[0] + y * KEY[1] + z * KEY[2]).max(0.0);
            let room = 64.0 * key * open.sqrt() + 13.0 * open * (0.5 + 0.5 * z);

            // A slope is lit by the coals that it faces.
            let faced = shifted(&near_glow, at, [0.02 * x, 0.02 * y]);
            let fire =
                (faced + 0.35 * far_glow[at]) * (0.05 + 0.9 * (1.0 - z) + 0.15 * (1.0 - open));
            let halfway = (x * KEY[0] + y * KEY[1] + z * (KEY[2] + 1.0)) / 1.83;
            let gloss = 1.0 - roughness[at];
            let sheen = 34.0 * lit * gloss * gloss * libm::powf(halfway.max(0.0), 24.0);

            let haze = 0.08 * glare[at] + 0.025 * near_glow[at] + 0.005 * far_glow[at];
            *pixel = [0, 1, 2].map(|channel| {
                let (cool, warm) = ([0.9, 0.97, 1.12][channel], [1.0, 0.065, 0.0][channel]);
                let reflected = albedo[at][channel] * (room * cool + fire * warm);
                0.9 * emissive[at][channel] + reflected + sheen * cool + haze * warm
            });
        }
    });
    out
}

/// From cd/m² to a linear colour in `0..=1`, at an exposure in stops.
///
/// Like a camera, it lets red fill up first and spill into the other channels, which is why coals
/// that are all red-orange look yellow where they are hottest.
pub fn tone_map(light: [f32; 3], exposure_stops: f32) -> [f32; 3] {
    let [r, g, b] = light.map(|channel| channel * libm::exp2f(exposure_stops) / WHITE_CD_M2);
    [r, 0.985 * g + 0.015 * r, 0.96 * b + 0.035 * g + 0.002 * r]
        .map(|channel| -libm::expm1f(-channel))
}
