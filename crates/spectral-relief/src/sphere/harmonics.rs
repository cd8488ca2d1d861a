//! Drawing the coefficients, and conditioning them on the limb.

use std::f64::consts::PI;

use noise_hash::Seed;
use rand_distr::{Distribution, StandardNormal};

use crate::parallel;

/// The coefficients of `Σ (a cos mλ + b sin mλ) · Pₗₘ(sin φ)`, with real harmonics whose squares
/// integrate to 1 over the sphere, and no Condon-Shortley sign.
#[derive(Clone, Copy, Debug)]
pub struct Harmonics<'a> {
    pub(super) coefficients: &'a Coefficients,
    pub(super) scale: f64,
}

impl Harmonics<'_> {
    /// The highest degree.
    pub fn max_degree(&self) -> usize {
        self.coefficients.max_degree()
    }

    /// `[a, b]` for a degree and an order; zeros where the field has no such mode.
    pub fn get(&self, degree: usize, order: usize) -> [f64; 2] {
        let modes = self.coefficients.orders.get(order);
        let pair = modes.and_then(|modes| modes.get(degree.checked_sub(order)?));
        pair.map_or([0.0; 2], |pair| pair.map(|part| part * self.scale))
    }
}

/// For each order `m`, the pairs of the degrees from `m` up.
#[derive(Debug)]
pub(super) struct Coefficients {
    pub orders: Vec<Vec<[f64; 2]>>,
}

impl Coefficients {
    /// `variances` has one entry for each degree. Each order has a stream of its own, read from its
    /// lowest degree on, so no draw depends on the highest degree.
    pub fn draw(seed: Seed, variances: &[f64]) -> Self {
        let sizes: Vec<f64> = variances.iter().map(|variance| variance.sqrt()).collect();
        let orders = parallel::map(
            0..sizes.len(),
            || (),
            |(), order, _| {
                let mut stream = seed.stream([order as i64]);
                let has_sine = f64::from(order > 0);
                let scaled = |size: &f64| {
                    let [a, b]: [f64; 2] = [(); 2].map(|()| StandardNormal.sample(&mut stream));
                    [size * a, size * b * has_sine]
                };
                sizes[order..].iter().map(scaled).collect()
            },
        );
        Self { orders }
    }

    pub fn max_degree(&self) -> usize {
        self.orders.len() - 1
    }

    /// Takes harmonics 0, 1 and 2 off the equator, by the least change that the spectrum allows:
    /// `aₗ −= Cₗ yₗ Σ a y / Σ C y²`, with `yₗ` the harmonic's value there. The result is the
    /// Gaussian field conditioned on those harmonics being 0.
    pub fn condition_on_limb(&mut self, variances: &[f64]) {
        for order in 0..3 {
            let pulls: Vec<(f64, f64)> =
                on_equator(order).zip(&variances[order..]).map(|(y, c)| (y, c * y)).collect();
            let total: f64 = pulls.iter().map(|(y, pull)| y * pull).sum();
            // Twice, since a limb that is tiny beside its low harmonics would keep their rounding.
            for _ in (0..2).filter(|_| total > 0.0) {
                let excess = self.limb_mode(order);
                for (pair, (_, pull)) in self.orders[order].iter_mut().zip(&pulls) {
                    *pair = [0, 1].map(|part| pair[part] - pull / total * excess[part]);
                }
            }
        }
    }

    /// The amplitudes of `cos mλ` and `sin mλ` along the equator.
    pub fn limb_mode(&self, order: usize) -> [f64; 2] {
        let terms = self.orders[order].iter().zip(on_equator(order));
        terms.fold([0.0; 2], |[cos, sin], ([a, b], y)| [cos + a * y, sin + b * y])
    }

    /// Over the whole surface, by Parseval's theorem.
    pub fn variance(&self) -> f64 {
        self.orders.iter().flatten().map(|[a, b]| a * a + b * b).sum::<f64>() / (4.0 * PI)
    }
}

/// `Pₘₘ` on the equator. Elsewhere it is that times the cosine of latitude to the power `m`.
pub(super) fn sectoral(order: usize) -> f64 {
    let m = order as f64;
    let squared = libm::exp(libm::lgamma(m + 1.5) - libm::lgamma(m + 1.0)) / (PI * PI.sqrt());
    (if order == 0 { 0.5 * squared } else { squared }).sqrt()
}

/// `1 / Aₗ²`, where `Pₗ = Aₗ (x Pₗ₋₁ − Pₗ₋₂ / Aₗ₋₁)`.
#[inline(always)]
pub(super) fn coupling(degree: usize, order: usize) -> f64 {
    let (l, m) = (degree as i32 as f64, order as i32 as f64);
    (l * l - m * m) / (4.0 * l * l - 1.0)
}

/// The harmonics of one order on the equator, from the degree `order` up. Every other one is 0.
fn on_equator(order: usize) -> impl Iterator<Item = f64> {
    let mut even = sectoral(order);
    (order..).map(move |degree| {
        if (degree - order) % 2 == 1 {
            return 0.0;
        }
        let value = even;
        even *= -(coupling(degree + 1, order) / coupling(degree + 2, order)).sqrt();
        value
    })
}
