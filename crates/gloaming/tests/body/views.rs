//! Bodies that are turned, near, or mapped.

use std::f64::consts::PI;

use gloaming::body::{BodyScene, Camera, Globe, Law, Lighting, Shape, ShapeSettings};
use gloaming::ndarray::{Array2, s};
use spectral_relief::{Sphere, profile_correlation_deg};

use crate::{Vector, ball, dot, flux, length, moment, relief};

const SEMI_AXES: Vector = [34.0, 26.0, 21.0];

fn lumpy() -> ShapeSettings {
    ShapeSettings { semi_axes_px: SEMI_AXES, relief: relief(0.035, 12.0), ..Default::default() }
}

/// Marches in small, even steps, and knows nothing of the renderer.
struct RayCast(Sphere);

impl RayCast {
    fn altitude(&self, point: Vector) -> f64 {
        let divided = [0, 1, 2].map(|i| point[i] / SEMI_AXES[i]);
        if length(divided) > 1.25 {
            1.0
        } else {
            length(divided) - 1.0 - f64::from(self.0.sample_toward(divided))
        }
    }

    fn hit(&self, from: Vector, along: Vector) -> Option<Vector> {
        let at = |distance: f64| [0, 1, 2].map(|i| from[i] + distance * along[i]);
        let mut under =
            (1..800).map(|step| 0.125 * f64::from(step)).find(|&t| self.altitude(at(t)) < 0.0)?;
        let mut above = under - 0.125;
        for _ in 0..16 {
            let middle = 0.5 * (above + under);
            *(if self.altitude(at(middle)) < 0.0 { &mut under } else { &mut above }) = middle;
        }
        Some(at(above))
    }

    fn lambert(&self, point: Vector, sun: Vector) -> f64 {
        let nudged = |axis: usize, by: f64| {
            self.altitude([0, 1, 2].map(|i| point[i] + if i == axis { by } else { 0.0 }))
        };
        let normal = [0, 1, 2].map(|axis| nudged(axis, 0.01) - nudged(axis, -0.01));
        let incidence = dot(normal, sun) / length(normal);
        if incidence > 0.0 && self.hit(point, sun).is_none() { incidence } else { 0.0 }
    }
}

#[test]
fn a_turned_and_a_near_body_agree_with_a_ray_cast_through_their_camera() {
    let shape = Shape::new(3, lumpy()).unwrap();
    let cast = RayCast(Sphere::relief(3, lumpy().relief).unwrap());
    let turned = Camera::over([50.0, -25.0], 30.0).unwrap();
    for camera in [turned, turned.at_distance(1.7, 1.7).unwrap()] {
        let lighting = Lighting { sun_diameter_deg: 0.0, ..Lighting::over([125.0, 10.0]) };
        let scene = BodyScene::of(&shape, lighting, camera).unwrap();
        let center = [40.3, 38.6];
        let (picture, truth) =
            (scene.draw(center, (80, 80)).unwrap(), scene.truth(center, (80, 80)).unwrap());
        let calibration = scene.calibration(center);
        let (matrix, rotation) = (calibration.matrix, calibration.rotation);
        let seen_at = |x: f64, y: f64| {
            let in_camera =
                [(x - matrix[0][2]) / matrix[0][0], (y - matrix[1][2]) / matrix[1][1], 1.0];
            let along = [0, 1, 2].map(|i| dot(rotation.map(|row| row[i]), in_camera));
            let start = (calibration.tvec[2] - 45.0).max(0.0);
            let from = [0, 1, 2].map(|i| start * along[i] - calibration.tvec[2] * rotation[2][i]);
            cast.hit(from, along.map(|part| part / length(along)))
        };
        let expected = Array2::from_shape_fn((80, 80), |(row, column)| {
            let light = |index: i32| {
                let [dx, dy] = [index % 5, index / 5].map(|step| (f64::from(step) - 2.0) / 5.0);
                seen_at(column as f64 + dx, row as f64 + dy)
                    .map_or(0.0, |point| cast.lambert(point, lighting.toward_sun))
            };
            ((0..25).map(light).sum::<f64>() / 25.0) as f32
        });
        let errors = (&picture - &expected).abs();
        assert!(
            (flux(&picture) / flux(&expected) - 1.0).abs() < 0.004,
            "{}",
            flux(&picture) / flux(&expected)
        );
        assert!(
            flux(&errors) < 0.015 * flux(&expected) && errors.iter().all(|&error| error < 0.12)
        );

        let mut in_cast_shadow = 0;
        let mut wrong = 0;
        for ((row, column), point) in truth.point.indexed_iter() {
            let found = Some(point.map(f64::from)).filter(|point| !point[0].is_nan());
            match (found, seen_at(column as f64, row as f64)) {
                (Some(found), Some(expected))
                    if length([0, 1, 2].map(|i| found[i] - expected[i])) < 0.01 =>
                {
                    let lambert = cast.lambert(expected, lighting.toward_sun);
                    let facing =
                        dot(truth.normal[[row, column]].map(f64::from), lighting.toward_sun);
                    in_cast_shadow += i32::from(facing > 0.02 && lambert == 0.0);
                    wrong += i32::from(
                        (facing * f64::from(truth.sunlit[[row, column]]) - lambert).abs() > 0.01,
                    );
                }
                (None, None) => {}
                _ => wrong += 1,
            }
        }
        assert!(in_cast_shadow > 30 && wrong < 8, "{in_cast_shadow} {wrong}");
    }
}

#[test]
fn the_rodrigues_vector_is_the_rotation() {
    let shape = Shape::new(0, ball(5.0)).unwrap();
    let turned =
        [([0.0, 0.0], 0.0), ([200.0, -90.0], 45.0), ([-90.0, 90.0], 180.0), ([33.0, 21.0], -100.0)];
    for camera in turned
        .map(|(place, pole)| Camera::over(place, pole).unwrap())
        .into_iter()
        .chain([Camera::default()])
    {
        let calibration =
            BodyScene::of(&shape, Lighting::over([0.0; 2]), camera).unwrap().calibration([0.0; 2]);
        let angle = length(calibration.rvec);
        let ([x, y, z], (sin, cos)) =
            (calibration.rvec.map(|part| part / angle.max(1e-300)), libm::sincos(angle));
        let skew = [[0.0, -z, y], [z, 0.0, -x], [-y, x, 0.0]];
        for (i, j) in (0..9).map(|index| (index / 3, index % 3)) {
            let expected = cos * f64::from(i == j)
                + sin * skew[i][j]
                + (1.0 - cos) * [x, y, z][i] * [x, y, z][j];
            assert!((calibration.rotation[i][j] - expected).abs() < 1e-12);
        }
    }
}

#[test]
fn outlines_from_opposite_sides_mirror_each_other() {
    let shape = Shape::new(1, ShapeSettings { craters: 500, ..lumpy() }).unwrap();
    let [front, back] = [[40.0, 25.0], [220.0, -25.0]].map(|place| {
        let lighting = Lighting { law: Law::LommelSeeliger, ..Lighting::over(place) };
        BodyScene::of(&shape, lighting, Camera::over(place, 0.0).unwrap()).unwrap()
    });
    let mirrored = back.outline_points();
    for (index, [x, y]) in front.outline_points().into_iter().enumerate() {
        let other = mirrored[(mirrored.len() * 3 / 2 - index) % mirrored.len()];
        assert!((x + other[0]).abs() < 1e-4 && (y - other[1]).abs() < 1e-4);
    }
    assert!((front.outline().tilt_deg + back.outline().tilt_deg).abs() < 1e-3);
}

#[test]
fn the_fitted_ellipse_of_a_smooth_body_is_its_projection() {
    let scene = |semi_axes_px, camera| {
        let shape = Shape::new(0, ShapeSettings { semi_axes_px, ..ball(1.0) }).unwrap();
        let lighting = Lighting { law: Law::LommelSeeliger, ..Lighting::over([90.0, 0.0]) };
        BodyScene::of(&shape, lighting, camera).unwrap()
    };
    let side_on = scene([90.0, 70.0, 40.0], Camera::over([90.0, 0.0], 20.0).unwrap());
    let fit = side_on.outline();
    assert!(
        (fit.radii_px[0] - 90.0).abs()
            + (fit.radii_px[1] - 40.0).abs()
            + (fit.tilt_deg - 20.0).abs()
            < 1e-6
    );
    // Clockwise as seen, so its right end hangs down.
    let picture = side_on.draw([100.0; 2], (200, 200)).unwrap();
    assert!(moment(&picture, |[x, y]| (x - 100.0) * (y - 100.0)) > 100.0);

    // From D radii, a sphere fills a cone whose tangent is 1 / √(D² − 1).
    let near = scene([50.0; 3], Camera::default().at_distance(2.0, 2.0).unwrap()).outline();
    assert!(
        near.radii_px.iter().all(|radius| (radius - 100.0 / 3.0_f64.sqrt()).abs() < 1e-5)
            && near.rms < 1e-7
    );
    let aslant = scene(
        [90.0, 40.0, 30.0],
        Camera::over([40.0, 20.0], 0.0).unwrap().at_distance(1.5, 1.5).unwrap(),
    );
    let fit = aslant.outline();
    let (sin, cos) = libm::sincos(fit.tilt_deg.to_radians());
    for [x, y] in aslant
        .outline_points()
        .into_iter()
        .map(|[x, y]| [x - fit.offset_px[0], y - fit.offset_px[1]])
    {
        assert!(
            (libm::hypot(
                (x * cos - y * sin) / fit.radii_px[0],
                (x * sin + y * cos) / fit.radii_px[1]
            ) - 1.0)
                .abs()
                < 1e-4
        );
    }
}

#[test]
fn the_limb_has_the_correlation_length_that_the_relief_gives() {
    let lengths = (0..12).map(|seed| {
        let shape = Shape::new(seed, ShapeSettings::default()).unwrap();
        let limb = BodyScene::of(&shape, Lighting::over([0.0; 2]), Camera::default())
            .unwrap()
            .limb_profile();
        let own = Sphere::relief(seed, Default::default()).unwrap().limb_correlation_deg().unwrap();
        assert!((profile_correlation_deg(&limb).unwrap() - own).abs() < 0.02);
        own
    });
    assert!((lengths.sum::<f64>() / 12.0 - 11.0).abs() < 1.0);
}

#[test]
fn maps_lie_where_they_say_with_east_to_the_right() {
    let field = Sphere::relief(5, relief(0.02, 20.0)).unwrap();
    let mut heights = field.equirectangular((180, 360)).unwrap();
    heights.slice_mut(s![70, 100..102]).fill(f32::NAN);
    let mapped =
        Shape::new(0, ball(40.0)).unwrap().with_heights(Globe::new(heights, 0.0).unwrap()).unwrap();
    let seeded = Shape::new(5, ShapeSettings { relief: field.settings(), ..ball(40.0) }).unwrap();
    for place in [[100.0, 20.0], [0.0, 0.0], [180.0, 90.0], [10.0, -80.0]] {
        let camera = Camera::over(place, 0.0).unwrap();
        let lighting = Lighting::toward(camera.toward_sun(70.0, 90.0).unwrap());
        let draw = |shape| {
            BodyScene::of(shape, lighting, camera).unwrap().draw([45.0; 2], (90, 90)).unwrap()
        };
        assert!(
            (draw(&mapped) - draw(&seeded)).iter().all(|error| error.abs() < 0.02),
            "{place:?}"
        );
    }

    // A spot at 30° east and 30° north.
    let mut albedo = Array2::zeros((90, 180));
    albedo.slice_mut(s![28..32, 103..107]).fill(7.0);
    let spotted = Shape::new(0, ball(100.0))
        .unwrap()
        .with_albedo(Globe::new(albedo, -180.0).unwrap())
        .unwrap();
    let scene =
        BodyScene::of(&spotted, Lighting::over([30.0, 30.0]), Camera::over([0.0; 2], 0.0).unwrap());
    let picture = scene.unwrap().draw([100.0; 2], (200, 200)).unwrap();
    assert!(
        (moment(&picture, |[x, _]| x) - 143.3).abs() < 0.4
            && (moment(&picture, |[_, y]| y) - 50.0).abs() < 0.4
    );
    assert!(Globe::new(Array2::from_elem((8, 16), f32::NAN), 0.0).is_err());
}

/// Meeus's example of the Moon on 12 April 1992: 68% lit, with its bright limb to the right.
#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
#[cfg(feature = "files")]
fn the_real_moon_has_its_phase_and_its_landmarks() {
    let path = std::path::Path::new(&std::env::var("GLOAMING_TEST_DATA").unwrap())
        .join("dem/moon_dem.tif");
    let (heights, radius_km) = Globe::read_heights(path, None).unwrap();
    let moon = Shape::new(0, ball(300.0)).unwrap().with_heights(heights).unwrap();
    let camera = Camera::over([-1.23, 4.20], 0.0).unwrap();
    let scene = BodyScene::of(&moon, Lighting::over([67.90, 1.46]), camera).unwrap();
    let picture = scene.draw([305.0; 2], (610, 610)).unwrap();
    let lit = picture.iter().filter(|&&pixel| pixel > 0.0).count() as f64 / (PI * 300.0 * 300.0);
    assert!(
        (radius_km - 1737.4).abs() < 1e-9
            && (scene.phase_deg() - 69.08).abs() < 0.1
            && (lit - 0.679).abs() < 0.02
    );

    // The floor of Copernicus is still in the shadow of its wall, and the plain to its east is lit.
    let pixel = |place: [f64; 2]| {
        let [x, y, _] =
            camera.axes().map(|axis| 300.0 * dot(axis, Lighting::over(place).toward_sun));
        picture[[(305.0 - y) as usize, (305.0 + x) as usize]]
    };
    assert!(pixel([-20.08, 9.62]) == 0.0 && pixel([-16.0, 9.62]) > 0.05);
}
