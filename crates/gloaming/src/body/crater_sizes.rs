//! How many craters there are of each size, and the dimensions of each.

/// The Moon's mean radius (IAU 2015).
pub const MOON_RADIUS_KM: f64 = 1737.4;

/// The production function of Neukum, Ivanov and Hartmann (2001): log₁₀ of the count of craters wider
/// than `D` km, as a polynomial in log₁₀ `D`. The constant term is the surface's age, and is left out.
const NEUKUM: [f64; 11] = [
    -3.557_528, 0.781_027, 1.021_521, -0.156_012, -0.444_058, 0.019_977, 0.086_850, -0.005_874,
    -0.006_809, 8.25e-4, 5.54e-5,
];
/// The polynomial ends at 10 m. Below that, the count goes on as this power.
const LEAST_LOG_KM: f64 = -2.0;
const SMALL_SLOPE: f64 = -2.85;

/// The age is that of the Moon as a whole, which has about this many craters wider than this many
/// radii: 100 km.
const LARGE_COUNT: f64 = 157.0;
const LARGE_RADII: f64 = 0.0576;
/// Wider ones are basins, or would have broken the body.
const WIDEST_KM: f64 = 500.0;
const WIDEST_RADII: f64 = 0.7;

fn widest_km(radius_km: f64) -> f64 {
    WIDEST_KM.min(WIDEST_RADII * radius_km)
}

fn relative_count(diameter_km: f64) -> f64 {
    let log = libm::log10(diameter_km);
    let within = log.max(LEAST_LOG_KM);
    let polynomial = NEUKUM.iter().rfold(0.0, |sum, term| (sum + term) * within);
    libm::exp10(polynomial + SMALL_SLOPE * (log - within))
}

/// The count of a body's craters that are wider than a diameter.
pub(super) fn count_wider_than(diameter_km: f64, radius_km: f64) -> f64 {
    let too_wide = relative_count(widest_km(radius_km));
    LARGE_COUNT * (relative_count(diameter_km) - too_wide) / relative_count(LARGE_RADII * radius_km)
}

/// Gives the diameters of ever smaller craters.
pub(super) struct Ladder {
    radius_km: f64,
    /// Two neighbouring rungs, each a diameter and the count that are wider.
    rungs: [[f64; 2]; 2],
}

impl Ladder {
    /// From one rung's diameter to the next.
    const STEP: f64 = 0.995;

    pub fn new(radius_km: f64) -> Self {
        Self { radius_km, rungs: [[widest_km(radius_km), 0.0]; 2] }
    }

    /// The diameter that this many craters are wider than. The counts must not fall.
    pub fn diameter_km(&mut self, count: f64) -> f64 {
        while self.rungs[1][1] <= count {
            let diameter = self.rungs[1][0] * Self::STEP;
            self.rungs = [self.rungs[1], [diameter, count_wider_than(diameter, self.radius_km)]];
        }
        let [[wide, fewer], [narrow, more]] = self.rungs;
        wide + (narrow - wide) * (count - fewer) / (more - fewer)
    }
}

/// A fresh crater, in shares of its diameter.
pub(super) struct Proportions {
    /// From the rim's crest to the floor.
    pub depth: f64,
    /// Of the rim over the ground around it.
    pub rim: f64,
    /// The width of the flat floor.
    pub floor: f64,
    /// The central peak's height over the floor.
    pub peak: f64,
    /// From 0 for a bowl to 1 for a crater whose walls have slumped.
    pub complexity: f64,
}

impl Proportions {
    /// Pike's (1977) laws for the Moon. Each quantity follows the smaller of its law for bowls and
    /// its law for complex craters. Walls slump under their own weight, so on a smaller body, with
    /// less gravity, a crater is like one on the Moon that spans the same angle times the square of
    /// the ratio of their radii.
    pub fn new(diameter_km: f64, radius_km: f64) -> Self {
        let lunar_km = diameter_km * radius_km / MOON_RADIUS_KM;
        let log = libm::log(lunar_km);
        let law = |factor: f64, exponent: f64| factor * libm::exp((exponent - 1.0) * log);
        let depth = law(1.044, 0.301).min(0.2);
        let complexity = ((lunar_km - 11.0) / 14.0).clamp(0.0, 1.0);
        // Peaks grow with the crater until they give way to rings, which are not drawn. Artistic.
        let peak =
            (0.006 * lunar_km).min(0.5) * complexity * (3.0 - lunar_km / 100.0).clamp(0.0, 1.0);
        Self {
            depth,
            rim: law(0.236, 0.399).min(0.036),
            floor: law(0.031, 1.765).min(law(0.187, 1.249)).min(0.75),
            peak: peak * depth,
            complexity,
        }
    }
}
