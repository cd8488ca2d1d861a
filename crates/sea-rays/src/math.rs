pub(crate) fn fraction(x: f64) -> f64 {
    x - libm::floor(x)
}

#[inline(always)]
pub(crate) fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
