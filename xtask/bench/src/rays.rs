use gloaming::ndarray::Array2;
use gloaming::sea_rays::{Rays, Settings, fade};
use tiny_skia::{
    Color, FillRule, GradientStop, LinearGradient, Paint, PathBuilder, Pixmap, Point, SpreadMode,
    Transform,
};

use crate::allocations::peak_mb;
use crate::report::{Target, seconds, times};

pub fn run() -> anyhow::Result<()> {
    let rays = Rays::new(1, Settings::default(), [1920.0, 1080.0])?;
    let (mut light, mut mesh) = (Array2::zeros((1080, 1920)), rays.mesh());
    let ours = seconds(|| rays.draw_into(light.view_mut()));
    let allocated = peak_mb(|| (rays.draw_into(light.view_mut()), rays.mesh_into(&mut mesh)));
    anyhow::ensure!(allocated == 0.0, "a frame allocated {allocated} MB");
    let mut pixmap = Pixmap::new(1920, 1080).unwrap();
    let theirs = seconds(|| fill_wedges(&rays, &mut pixmap));
    times(
        "12 shafts at 1080p, allocating nothing",
        ours,
        "tiny-skia",
        theirs,
        Target::Faster(10.0),
    );

    let mut rgba = vec![0; 4 * 1080 * 1920];
    let mut scene = || rays.scene_into(&mut rgba, (1080, 1920));
    anyhow::ensure!(peak_mb(&mut scene) == 0.0, "a scene allocated");
    let work = "the finished scene at 1080p, allocating nothing";
    times(work, seconds(scene), "the bare shafts", ours, Target::Within(20.0));
    Ok(())
}

/// Each wedge gets the fade as its gradient, but no soft cross-section.
fn fill_wedges(rays: &Rays, pixmap: &mut Pixmap) -> Option<()> {
    pixmap.fill(Color::TRANSPARENT);
    for shaft in rays.shafts() {
        let ([top_left, top_right], [left, right]) = (shaft.edges(0.0), shaft.edges(1.0));
        let mut path = PathBuilder::new();
        path.move_to(top_left, 0.0);
        [(top_right, 0.0), (right, shaft.reach), (left, shaft.reach)]
            .into_iter()
            .for_each(|(x, y)| path.line_to(x, y));
        path.close();
        let stop = |down: f32| {
            Some(GradientStop::new(down, Color::from_rgba(1.0, 1.0, 1.0, shaft.glow * fade(down))?))
        };
        let stops = (0..=8).map(|step| stop(step as f32 / 8.0)).collect::<Option<_>>()?;
        let (top, bottom) = (Point::zero(), Point::from_xy(0.0, shaft.reach));
        let shader =
            LinearGradient::new(top, bottom, stops, SpreadMode::Pad, Transform::identity())?;
        let paint = Paint { shader, blend_mode: tiny_skia::BlendMode::Plus, ..Paint::default() };
        pixmap.fill_path(&path.finish()?, &paint, FillRule::Winding, Transform::identity(), None);
    }
    Some(())
}
