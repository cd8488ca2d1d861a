//! Gradients against closed forms and against the textbook formula.
#![cfg(test)]

use horn_hillshade::ndarray::{Array2, ShapeBuilder, array, s};
use horn_hillshade::{CellSize, Edges, Ellipsoid, Error, Gradient, Method, Shading, Terrain};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn plane(shape: (usize, usize), cell: [f64; 2], east: f64, north: f64) -> Array2<f64> {
    Array2::from_shape_fn(shape, |(r, c)| east * cell[0] * c as f64 - north * cell[1] * r as f64)
}

fn unit<H: horn_hillshade::Height>(heights: &Array2<H>) -> Terrain<'_, H> {
    Terrain::new(heights.view(), CellSize::square(1.0).unwrap()).unwrap()
}

fn bits(grid: Array2<f32>) -> Array2<Option<u32>> {
    grid.mapv(|x| (!x.is_nan()).then_some(x.to_bits()))
}

fn rough() -> impl Strategy<Value = Array2<f32>> {
    (1..12_usize, 1..70_usize).prop_flat_map(|shape| {
        let height = prop_oneof![9 => -50.0..50.0_f32, 1 => Just(f32::NAN)];
        prop::collection::vec(height, shape.0 * shape.1)
            .prop_map(move |cells| Array2::from_shape_vec(shape, cells).unwrap())
    })
}

fn method() -> impl Strategy<Value = Method> {
    prop_oneof![Just(Method::Horn), Just(Method::ZevenbergenThorne)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_plane_is_exact_up_to_every_hole_and_corner(
        holes in rough(), method in method(), east in -2.0..2.0_f64, north in -2.0..2.0_f64,
    ) {
        let heights = plane(holes.dim(), [10.0, 20.0], east, north) + holes.mapv(|h| f64::from(h) * 0.0);
        let terrain = Terrain::new(heights.view(), CellSize::new([10.0, 20.0])?)?.with_method(method);
        let valid = |r: usize, c: usize| heights.get((r, c)).is_some_and(|h| !h.is_nan());
        for ((r, c), found) in terrain.gradients().indexed_iter() {
            prop_assert_eq!(found.east.is_nan(), !valid(r, c));
            if valid(r, c) && (valid(r, c + 1) || valid(r, c.wrapping_sub(1))) {
                prop_assert!((f64::from(found.east) - east).abs() < 1e-5);
            }
            if valid(r, c) && (valid(r + 1, c) || valid(r.wrapping_sub(1), c)) {
                prop_assert!((f64::from(found.north) - north).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn whole_windows_follow_the_textbook_and_the_rest_can_be_missing(
        heights in rough(), method in method(),
    ) {
        let terrain = Terrain::new(heights.view(), CellSize::new([3.0, 5.0])?)?;
        let terrain = terrain.with_method(method).with_edges(Edges::Missing).with_exaggeration(2.0)?;
        for ((row, column), found) in terrain.gradients().indexed_iter() {
            let window: [f64; 9] = std::array::from_fn(|k| {
                let cell = ((row + k / 3).wrapping_sub(1), (column + k % 3).wrapping_sub(1));
                heights.get(cell).map_or(f64::NAN, |&h| h.into())
            });
            let [a, b, c, d, _, f, g, h, i] = window;
            let (p, q) = match method {
                Method::Horn => ((c + 2.0 * f + i - a - 2.0 * d - g) / 8.0, (a + 2.0 * b + c - g - 2.0 * h - i) / 8.0),
                Method::ZevenbergenThorne => ((f - d) / 2.0, (b - h) / 2.0),
                other => panic!("{other:?} has no reference"),
            };
            if window.iter().any(|h| h.is_nan()) {
                prop_assert!(found.east.is_nan() && found.north.is_nan());
            } else {
                prop_assert!((f64::from(found.east) - 2.0 * p / 3.0).abs() < 1e-5);
                prop_assert!((f64::from(found.north) - 2.0 * q / 5.0).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn bands_with_a_halo_have_the_bits_of_the_whole(heights in rough(), band in 1..5_usize) {
        let whole = bits(unit(&heights).shade(Shading::default()));
        for start in (0..heights.nrows()).step_by(band) {
            let end = heights.nrows().min(start + band);
            let top = start.saturating_sub(1);
            let piece = heights.slice(s![top..heights.nrows().min(end + 1), ..]).to_owned();
            let shade = unit(&piece).with_rows(start - top..end - top)?.shade(Shading::default());
            prop_assert_eq!(bits(shade), whole.slice(s![start..end, ..]));
        }
    }

    #[test]
    fn memory_layout_does_not_matter(heights in rough()) {
        let mut by_column = Array2::zeros(heights.dim().f());
        by_column.assign(&heights);
        let mut out = Array2::zeros(heights.dim().f());
        unit(&by_column).slope_degrees_into(out.view_mut())?;
        prop_assert_eq!(bits(out), bits(unit(&heights).slope_degrees()));
    }

    #[test]
    fn any_finite_height_has_a_shade(cells in prop::collection::vec(prop::num::f32::ANY, 60)) {
        let heights = Array2::from_shape_vec((3, 20), cells)?;
        for (shade, height) in unit(&heights).shade(Shading::default()).iter().zip(&heights) {
            prop_assert_eq!((0.0..=1.0).contains(shade), height.is_finite());
        }
    }
}

#[test]
fn aspect_is_measured_on_the_ground_and_not_in_cells() {
    let compass = [(0.0, -1.0, 0.0), (-1.0, 0.0, 90.0), (0.0, 1.0, 180.0), (1.0, 0.0, 270.0)];
    for (east, north, aspect) in compass.into_iter().chain([(1.0, 1.0, 225.0)]) {
        let heights = plane((4, 4), [10.0, 20.0], east, north);
        let terrain = Terrain::new(heights.view(), CellSize::new([10.0, 20.0]).unwrap()).unwrap();
        assert!(terrain.aspect_degrees().iter().all(|found| (found - aspect).abs() < 1e-4));
    }
    assert!(Gradient::default().aspect_degrees().is_nan());
    assert_eq!(Gradient { east: 1e-10, north: -1.0 }.aspect_degrees(), 0.0);
}

#[test]
fn clamping_halves_the_slope_across_the_edge() {
    let heights = plane((3, 3), [1.0; 2], 1.0, 0.0);
    let slopes = unit(&heights).with_edges(Edges::Clamp).slope_percent();
    assert_eq!(slopes.row(0), array![50.0, 100.0, 50.0]);
}

#[test]
fn only_the_axis_asked_for_wraps() {
    let heights = plane((4, 4), [1.0; 2], 1.0, 1.0);
    let corner = |edges| unit(&heights).with_edges(edges).gradients()[[0, 0]];
    assert_eq!(corner(Edges::Extrapolate), Gradient { east: 1.0, north: 1.0 });
    assert_eq!(corner(Edges::WrapEastWest), Gradient { east: -1.0, north: 1.0 });
    assert_eq!(corner(Edges::WrapNorthSouth), Gradient { east: 1.0, north: -1.0 });
    assert_eq!(corner(Edges::Wrap), Gradient { east: -1.0, north: -1.0 });
}

#[test]
fn wide_types_are_differenced_before_they_are_narrowed() {
    let radii = plane((3, 40), [1.0; 2], 0.001, 0.0) + 6_378_137.0;
    assert!(unit(&radii).slope_percent().iter().all(|slope| (slope - 0.1).abs() < 1e-6));
    let falling = Array2::from_shape_fn((3, 40), |(_, column)| u32::MAX - column as u32);
    assert!(unit(&falling).gradients().iter().all(|gradient| gradient.east == -1.0));
    let cliff = Array2::from_shape_fn((3, 3), |(_, c)| [i16::MIN, 0, i16::MAX][c]);
    assert_eq!(unit(&cliff).gradients()[[1, 1]].east, 32767.5);
}

#[test]
fn thin_and_empty_grids_work() {
    for shape in [(0, 0), (0, 5), (5, 0), (1, 1), (1, 5), (5, 1), (2, 2), (3, 2049), (3, 2050)] {
        let heights = plane(shape, [1.0; 2], 0.3, 0.4);
        let expected = Gradient {
            east: if shape.1 > 1 { 0.3 } else { 0.0 },
            north: if shape.0 > 1 { 0.4 } else { 0.0 },
        };
        let slopes = unit(&heights).slope_percent();
        assert_eq!(slopes.dim(), shape);
        assert!(slopes.iter().all(|slope| (slope - expected.slope_percent()).abs() < 1e-3));
    }
}

#[test]
fn thirty_degrees_at_sixty_north_in_web_mercator() {
    // At 60° N a degree is 55 800 m by 111 412 m, and spans 111 319 m by 222 639 m of the map.
    let ground = [10.0 * 55_800.0 / 111_319.5, 10.0 * 111_412.3 / 222_639.0];
    let rise = libm::tan(30_f64.to_radians()) / 2_f64.sqrt();
    let heights = plane((5, 5), ground, rise, rise);
    let cells = CellSize::web_mercator(8_399_737.9 + 25.0, [10.0; 2], 5).unwrap();
    let slopes = Terrain::new(heights.view(), cells).unwrap().slope_degrees();
    assert!(slopes.iter().all(|slope| (slope - 30.0).abs() < 1e-3), "{slopes}");
}

#[test]
fn a_grid_in_degrees_narrows_toward_the_poles_and_may_touch_them() {
    let moon = Ellipsoid::new(1_737_400.0, 0.0).unwrap();
    let cells = CellSize::geographic(moon, 90.5, [1.0; 2], 181).unwrap();
    let [width, height] = cells.of_row(30).unwrap();
    assert!((height - 30_323.35).abs() < 0.01 && (width / height - 0.5).abs() < 1e-12);
    assert!(cells.of_row(0).unwrap()[0] > 100.0);
    assert!(CellSize::geographic(moon, 95.0, [1.0; 2], 3).is_err());
}

#[test]
fn mistakes_are_typed_errors() {
    let heights = Array2::<f32>::zeros((3, 4));
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(CellSize::square(bad).is_err());
        assert!(unit(&heights).with_exaggeration(bad).is_err());
    }
    let two_rows = CellSize::per_row([[1.0; 2]; 2].into_iter()).unwrap();
    let error = Terrain::new(heights.view(), two_rows).unwrap_err();
    assert_eq!(error, Error::CellSizeCount { sizes: 2, rows: 3 });
    let error = unit(&heights).slope_degrees_into(Array2::zeros((4, 3)).view_mut());
    assert_eq!(error, Err(Error::ShapeMismatch { expected: (3, 4), found: (4, 3) }));
    assert!(unit(&heights).with_rows(1..4).is_err());
    assert!(CellSize::web_mercator(0.0, [1.0; 2], usize::MAX).is_err());
}

#[test]
fn the_thread_count_does_not_matter() {
    let heights = Array2::from_shape_fn((300, 400), |(r, c)| libm::sinf((r * c) as f32));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        bits(pool.install(|| unit(&heights).shade(Shading::default())))
    };
    assert_eq!(on(1), on(5));
}
