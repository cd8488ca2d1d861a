//! The brightness that is white in a PNG.

use ndarray::Array2;

use crate::body::BodyScene;

/// A little over all but the brightest five-hundredth of the lit pixels, so that a few glints do not
/// darken the rest.
pub fn of_picture(picture: &Array2<f32>) -> f32 {
    /// This many pixels place that share well enough.
    const ENOUGH: usize = 1 << 18;
    let is_lit = |brightness: &f32| *brightness > 0.0;
    let stride = (picture.iter().copied().filter(is_lit).count() / ENOUGH) | 1;
    let mut lit: Vec<f32> = picture.iter().copied().filter(is_lit).step_by(stride).collect();
    let rank = lit.len() - lit.len() / 500;
    if rank == 0 { 1.0 } else { 1.1 * *lit.select_nth_unstable_by(rank - 1, f32::total_cmp).1 }
}

/// One for all frames, so that they show how the light changes.
pub fn of_sequence(scenes: &[BodyScene]) -> f32 {
    let peak = scenes.iter().map(BodyScene::peak_brightness).fold(f32::MIN_POSITIVE, f32::max);
    1.1 * peak * scenes[0].shape().bright_albedo()
}
