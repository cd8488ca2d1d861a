//! A brute-force ray cast in three dimensions, over a sphere. It shares no code with the crate.

type Vector = [f64; 3];

pub fn toward([longitude, latitude]: [f64; 2]) -> Vector {
    let (longitude, latitude) = (longitude.to_radians(), latitude.to_radians());
    let level = libm::cos(latitude);
    [level * libm::cos(longitude), level * libm::sin(longitude), libm::sin(latitude)]
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub struct Sphere<F> {
    pub radius: f64,
    /// The height at a longitude and a latitude; NaN off the map.
    pub height: F,
    pub highest: f64,
    /// How far away a ray starts. It steps by a third of the way so far, and at most by `step`.
    pub start: f64,
    pub step: f64,
}

impl<F: Fn([f64; 2]) -> f64> Sphere<F> {
    /// Whether a place sees the sun, if that is so for a sun `margin_deg` higher and lower too.
    pub fn is_clearly_lit(
        &self,
        place: [f64; 2],
        sub_solar: [f64; 2],
        margin_deg: f64,
    ) -> Option<bool> {
        let (up, sun) = (toward(place), toward(sub_solar));
        let altitude = libm::asin(dot(up, sun));
        let level = [0, 1, 2].map(|i| (sun[i] - dot(up, sun) * up[i]) / libm::cos(altitude));
        let start = up.map(|part| part * (self.radius + (self.height)(place)));
        let [under, over] = [-margin_deg, margin_deg].map(|margin| {
            let (sin, cos) = libm::sincos(altitude + margin.to_radians());
            self.is_clear(start, [0, 1, 2].map(|i| cos * level[i] + sin * up[i]))
        });
        (under == over).then_some(over)
    }

    fn is_clear(&self, start: Vector, direction: Vector) -> bool {
        let mut way = self.start;
        loop {
            let [x, y, z] = [0, 1, 2].map(|i| start[i] + way * direction[i]);
            way += self.step.min(way / 3.0);
            let height = libm::sqrt(x * x + y * y + z * z) - self.radius;
            let place = [libm::atan2(y, x), libm::atan2(z, libm::hypot(x, y))].map(f64::to_degrees);
            if height < (self.height)(place) {
                return false;
            } else if height > self.highest && dot([x, y, z], direction) > 0.0 {
                return true;
            }
        }
    }
}

/// The height of a whole planet's grid in degrees, between the centres of its cells.
pub fn bilinear(grid: &ndarray::Array2<f32>, [longitude, latitude]: [f64; 2]) -> f64 {
    let (rows, columns) = grid.dim();
    let row = ((90.0 - latitude) / 180.0 * rows as f64 - 0.5).clamp(0.0, rows as f64 - 1.000_001);
    let column = (longitude + 540.0) / 360.0 * columns as f64 - 0.5;
    let at = |down: usize, across: usize| {
        f64::from(grid[[row as usize + down, (column as usize + across) % columns]])
    };
    let along = |down| at(down, 0) + column.fract() * (at(down, 1) - at(down, 0));
    along(0) + row.fract() * (along(1) - along(0))
}
