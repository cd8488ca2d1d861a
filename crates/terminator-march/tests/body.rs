//! The body sweep against a ray cast in three dimensions, and closed forms.
#![cfg(test)]

use noise_hash::{Noise, Settings};
use terminator_march::ndarray::Array2;
use terminator_march::{Azimuth, Body, CellSize, March, Points, Region};

type Vector = [f64; 3];

fn length(v: Vector) -> f64 {
    (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]).sqrt()
}

/// Hills about 6° across, with an rms of about 0.01.
fn hills() -> impl Fn(Vector) -> f32 + Sync {
    let noise = Noise::new(3, Settings { octaves: 2, ..Settings::default() }).unwrap();
    move |v| 0.045 * noise.sample(v.map(|part| (5.0 * part / length(v)) as f32))
}

fn body(
    semi_axes: Vector,
    height: impl Fn(Vector) -> f32 + Sync,
) -> Body<impl Fn(&[Vector], &mut [f32]) + Sync> {
    let heights = move |directions: &[Vector], out: &mut [f32]| {
        directions.iter().zip(out).for_each(|(&direction, out)| *out = height(direction));
    };
    Body::new(semi_axes, heights).unwrap()
}

/// Follows the ray in true space, from a pixel away in thirds of a pixel.
///
/// That first pixel lets it see half a pixel past every convex edge, so the bodies must be large.
fn ray_escapes(
    height: impl Fn(Vector) -> f32,
    semi_axes: Vector,
    direction: Vector,
    sun: Vector,
) -> bool {
    let start = [0, 1, 2].map(|i| {
        semi_axes[i] * direction[i] / length(direction) * (1.0 + f64::from(height(direction)))
    });
    let at = |step: i32| {
        [0, 1, 2].map(|i| (start[i] + sun[i] / length(sun) * f64::from(step) / 3.0) / semi_axes[i])
    };
    (3..)
        .map(at)
        .take_while(|&point| length(point) < 1.05)
        .all(|point| length(point) > 1.0 + f64::from(height(point)))
}

#[test]
fn the_sweep_agrees_with_rays_in_the_terminator_band() {
    for (semi_axes, sun) in [
        ([1000.0; 3], [1.0, 0.0, 0.0]),
        ([1000.0; 3], [0.3, -0.5, 0.8]),
        ([1200.0, 880.0, 720.0], [0.6, 0.5, -0.2]),
    ] {
        let shadows = body(semi_axes, hills()).shadows(sun, 0.0).unwrap();
        let pole = [0, 1, 2].map(|i| sun[i] / semi_axes[i]);
        let spiral = (0..80_000).map(|i| {
            let (z, (sin, cos)) =
                (f64::from(2 * i + 1) / 80_000.0 - 1.0, libm::sincos(2.399_963 * f64::from(i)));
            [cos * (1.0 - z * z).sqrt(), sin * (1.0 - z * z).sqrt(), z]
        });
        let band: Vec<Vector> = spiral
            .filter(|d| {
                (d[0] * pole[0] + d[1] * pole[1] + d[2] * pole[2]).abs() < 0.259 * length(pole)
            })
            .collect();
        let (mut shares, height) = (vec![0.5; band.len()], hills());
        shadows.sunlit_into(&band, &mut shares).unwrap();
        assert!(
            band.iter().zip(&shares).all(|(&direction, &share)| shadows.sunlit(direction) == share)
        );
        let wrong = band
            .iter()
            .zip(&shares)
            .filter(|&(&d, &share)| (share == 1.0) != ray_escapes(&height, semi_axes, d, sun));
        let wrong = wrong.count() as f64 / band.len() as f64;
        assert!(wrong < 0.003, "{semi_axes:?}: {wrong}");
    }
}

#[test]
fn the_march_over_a_picture_agrees_with_the_sweep_only_if_the_ground_curves() {
    let (height, radius) = (hills(), 1000.0);
    let direction = |(row, column): (usize, usize)| {
        let (x, y) = ((column as f64 - 260.0) / radius, (100.0 - row as f64) / radius);
        [x, y, (1.0 - x * x - y * y).sqrt()]
    };
    let heights = Array2::from_shape_fn((200, 900), |cell| radius as f32 * height(direction(cell)));
    let lengths = Array2::from_shape_fn((200, 900), |cell| 1.0 / direction(cell)[2] as f32);
    let march = March::new(
        heights.view(),
        CellSize::square(1.0).unwrap(),
        Azimuth::from_degrees(90.0).unwrap(),
    )
    .unwrap();
    let march = march.with_cell_lengths(lengths.view()).unwrap();

    let cells: Vec<(usize, usize)> =
        (0..200).step_by(4).flat_map(|row| (0..520).map(move |column| (row, column))).collect();
    let places: Vec<_> =
        cells.iter().map(|&(row, column)| [row as f64 + 0.5, column as f64 + 0.5]).collect();
    let own: Vec<f32> = cells.iter().map(|&cell| heights[cell]).collect();
    let incidences: Vec<f64> =
        cells.iter().map(|&cell| libm::acos(direction(cell)[0]).to_degrees()).collect();
    let shadows = body([radius; 3], hills()).shadows([1.0, 0.0, 0.0], 0.0).unwrap();
    let wrong = |radius: f64| {
        let points = Points {
            places: &places,
            heights: &own,
            incidences_deg: &incidences,
            radii: &vec![radius; cells.len()],
        };
        let differs = |&(lit, &cell): &(bool, &(usize, usize))| {
            lit != (shadows.sunlit(direction(cell)) == 1.0)
        };
        march.run(points).unwrap().0.into_iter().zip(&cells).filter(differs).count() as f64
            / cells.len() as f64
    };
    assert!(
        wrong(radius) < 0.003 && wrong(f64::INFINITY) > 5.0 * wrong(radius),
        "{} {}",
        wrong(radius),
        wrong(f64::INFINITY)
    );
}

#[test]
fn a_peak_shines_as_far_past_the_terminator_as_its_height_allows() {
    let limit = libm::acos(1.0 / 1.02);
    for (past, share) in [(0.98 * limit, 1.0), (1.02 * limit, 0.0)] {
        // A flank that faces the sun, and is 0.02 high at that place. Only far ground can hide it.
        let flank =
            |[x, ..]: Vector| (0.02 + 2.0 * (libm::asin(-x) - past)).clamp(0.0, 0.03) as f32;
        let shadows = body([1.0; 3], flank)
            .with_resolution_deg(0.1)
            .unwrap()
            .shadows([1.0, 0.0, 0.0], 0.0)
            .unwrap();
        assert_eq!(shadows.sunlit([-libm::sin(past), 0.0, libm::cos(past)]), share);
    }
}

#[test]
fn a_smooth_ellipsoid_has_its_penumbra_where_the_normal_meets_the_sun() {
    let (semi_axes, sun) = ([3.0, 2.0, 1.0], [0.48, 0.6, 0.64]);
    let shadows = body(semi_axes, |_| 0.0).shadows(sun, 2.0).unwrap();
    for step in 0..20_000 {
        let (sin, cos) = libm::sincos(f64::from(step) * 3e-4);
        let direction = [cos, 0.3, sin];
        let normal = [0, 1, 2].map(|i| direction[i] / semi_axes[i]);
        let x = libm::asin((0..3).map(|i| normal[i] * sun[i]).sum::<f64>() / length(normal))
            .to_degrees()
            .clamp(-1.0, 1.0);
        let share = 1.0 - (libm::acos(x) - x * (1.0 - x * x).sqrt()) / std::f64::consts::PI;
        assert!((f64::from(shadows.sunlit(direction)) - share).abs() < 0.015, "{step}");
    }
    assert!(shadows.sunlit([f64::NAN; 3]).is_nan());
}

#[test]
fn the_outline_is_the_widest_point_of_each_meridian() {
    let (height, outline) =
        (hills(), body([250.0, 200.0, 100.0], hills()).outline([0.0, 0.0, 1.0]).unwrap());
    for (index, [x, y, _]) in outline.into_iter().enumerate().step_by(37) {
        let (sin, cos) = libm::sincos((index as f64 / 4.0).to_radians());
        let reach = |z: f64| (1.0 + f64::from(height([cos, sin, z]))) / libm::hypot(1.0, z);
        let widest = (-2000..2000).map(|step| reach(f64::from(step) * 2.5e-4)).fold(0.0, f64::max);
        assert!((x - 250.0 * widest * cos).abs().max((y - 200.0 * widest * sin).abs()) < 0.005);
    }
    assert!(
        body([1.0; 3], |_| 0.0).outline([0.0; 3]).is_err()
            && Body::new([0.0; 3], |_: &[Vector], _: &mut [f32]| ()).is_err()
    );
}

#[test]
fn a_region_has_the_shadows_of_the_whole_body() {
    let body = body([3.0, 2.0, 2.5], hills());
    let sun = [0.6, -0.3, 0.2];
    let whole = body.shadows(sun, 2.0).unwrap();
    let mut stream = noise_hash::Seed::new(1).stream([0]);
    let mut direction = || [(); 3].map(|()| f64::from(stream.next_unit()) - 0.5);
    for radius_deg in [5.0, 30.0, 100.0, 180.0_f64].into_iter().cycle().take(24) {
        let region =
            Region { toward: direction(), radius_deg, heights: [-0.045, 0.045], steepest: 0.6 };
        let part = body.shadows_in(region, sun, 2.0).unwrap();
        let cosine = |d: Vector| {
            (0..3).map(|i| d[i] * region.toward[i]).sum::<f64>() / length(d) / length(region.toward)
        };
        for inside in (0..20_000)
            .map(|_| direction())
            .filter(|&d| cosine(d) > libm::cos(radius_deg.to_radians()))
        {
            assert!(
                (part.sunlit(inside) - whole.sunlit(inside)).abs() < 1e-3,
                "{region:?} {inside:?}"
            );
        }
    }
    assert!(body.shadows_in(Region { radius_deg: f64::NAN, ..Region::WHOLE }, sun, 0.0).is_err());
}
