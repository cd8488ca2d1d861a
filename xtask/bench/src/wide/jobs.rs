//! Every subcommand, with each option that changes its work and each format that it writes.

/// Command lines that are run at the same sizes.
pub struct Group {
    /// The sides of a small job, a usual one, and one with ten times its cells.
    pub sides: [usize; 3],
    pub frames: usize,
    /// `{side}`, `{half}` and `{cells}` stand for the size.
    pub lines: &'static [&'static str],
}

/// The usual size is that of an SRTM tile.
pub const TERRAIN_SIDES: [usize; 3] = [120, 1200, 3800];
pub const SEQUENCE_FRAMES: usize = 12;

pub const GROUPS: &[Group] = &[
    Group { sides: TERRAIN_SIDES, frames: 1, lines: ON_TERRAIN },
    Group { sides: [100, 1024, 3240], frames: 1, lines: PICTURES },
    Group { sides: [64, 400, 1264], frames: 30, lines: LOOPS },
    Group { sides: [64, 500, 1580], frames: 1, lines: BODIES },
    Group { sides: [64, 250, 790], frames: SEQUENCE_FRAMES, lines: SEQUENCES },
    Group { sides: [10, 70, 221], frames: 1, lines: LAMPS },
];

const ON_TERRAIN: &[&str] = &[
    "hillshade {side}.tif -o a.tif",
    "hillshade {side}.tif -o a.png",
    "hillshade {side}.tif -o a.npy",
    "hillshade {side}.tif --cog -o a.tif",
    "hillshade {side}-degrees.tif -o a.tif",
    "hillshade {side}-deflate.tif -o a.tif",
    "hillshade {side}.asc -o a.tif",
    "hillshade {side}.png -o a.tif",
    "hillshade {side}.tif --zfactor auto -o a.tif",
    "hillshade {side}.tif --north true -o a.tif",
    "hillshade {side}.tif --variant combined -o a.tif",
    "hillshade {side}.tif --variant multidirectional -o a.tif",
    "hillshade {side}.tif --variant igor -o a.tif",
    "hillshade {side}.tif --gradient-alg zt --edges wrap -o a.tif",
    "hillshade {side}.tif --tint atlas -o a.png",
    "hillshade {side}.tif --tint atlas --cog -o a.tif",
    "hillshade {side}.tif --shadows -o a.tif",
    "hillshade {side}.tif --sky-view -o a.tif",
    "hillshade {side}.tif --tint atlas --daylight -o a.png",
    "slope {side}.tif -o a.tif",
    "slope {side}.tif -o a.png",
    "slope {side}.tif --percent --cog -o a.tif",
    "aspect {side}.tif -o a.tif",
    "aspect {side}.tif -o a.png",
    "shadows {side}.tif -o a.tif",
    "shadows {side}.tif -o a.png",
    "shadows {side}-degrees.tif -o a.tif",
    "shadows {side}-moon.tif --sub-solar 20,5 -o a.tif",
    "shadows {side}.tif --time 2026-12-21T09:00+05:00 -o a.tif",
    "shadows {side}.tif --sun-diameter 0 -o a.tif",
    "shadows {side}.tif --edges wrap -o a.tif",
    "sky-view {side}.tif -o a.tif",
    "sky-view {side}.tif -o a.png",
    "sky-view {side}.tif --radius 300 -o a.tif",
    "sky-view {side}.tif --measure openness -o a.tif",
    "sun-hours {side}.tif --from 2026-12-21 --step 30 -o a.tif",
    "sun-hours {side}.tif --from 2026-12-21 --step 30 --measure first -o a.png",
    "sun-hours {side}.tif --from 2026-12-21 --step 30 --height 2 -o a.tif",
    "horizon {side}.tif --azimuth 200 -o a.tif",
    "horizon {side}-degrees.tif --at 76.01,35.99 -o a.csv",
    "horizon {side}-degrees.tif --at 76.01,35.99 -o a.svg",
];

const PICTURES: &[&str] = &[
    "noise --size {side} -o a.png",
    "noise --size {side} -o a.tif",
    "noise --size {side} -o a.npy",
    "noise --size {side} --kind value -o a.npy",
    "noise --size {side} --kind simplex -o a.npy",
    "noise --size {side} --kind cellular -o a.npy",
    "noise --size {side} --tile --ridged -o a.npy",
    "noise --size {side} --octaves 16 -o a.npy",
    "noise --size {side} --warp 2 -o a.npy",
    "noise --size {side} --tint atlas -o a.png",
    "coals --size {side} -o a.png",
    "coals --size {side} -o a.exr",
    "coals --size {side} -o a.npy",
    "coals --size {side} -o a.glb",
    "coals --size {side} --cells 40 -o a.png",
    "coals --size {side} --round -o a.png",
    "coals --size {side} --tile --map albedo -o a.png",
    "coals --size {side} --map field -o a.png",
    "coals --size {side} --map emissive -o a.png",
    "coals --size {side} --map emissive -o a.exr",
    "coals --size {side} --map normal -o a.png",
    "coals --size {side} --map height -o a.png",
    "coals --size {side} --map glow -o a.png",
    "relief --size {side} -o a.png",
    "relief --size {side} -o a.tif",
    "relief --size {side} --spectrum power-law --max-degree {half} -o a.npy",
    "relief --size {side} --spectrum von-karman --tint atlas -o a.png",
    "relief --size {side} --plane -o a.npy",
    "relief --size {side} --plane --spectrum power-law -o a.png",
    "relief --size {side} --plane --no-tile --correlation 8,30 --grain-angle 30 -o a.tif",
    "rays --size {side} -o a.png",
    "rays --size {side} --count 1000 -o a.png",
    "rays --size {side} -o a.npy",
    "rays --size {side} --loop 12 -o a.svg",
    "rays --size {side} -o a.json",
];

const LOOPS: &[&str] = &[
    "coals --size {side} --loop 3 --rate 10 -o a.apng",
    "rays --size {side} --loop 3 --rate 10 -o a.apng",
];

const BODIES: &[&str] = &[
    "body --radius {half} -o a.png",
    "body --radius {half} -o a.exr",
    "body --radius {half} -o a.npy",
    "body --radius {half} --preset moon -o a.png",
    "body --radius {half} --preset asteroid -o a.png",
    "body --radius {half} --craters 20000 -o a.png",
    "body --radius {half} --dem moon.tif -o a.png",
    "body --radius {half} --spectrum power-law -o a.png",
    "body --radius {half} --law hapke --sun-diameter 20 -o a.png",
    "body --radius {half} --distance 3 -o a.png",
    "body --radius {half} --outline limb -o a.png",
    "body --radius {half} --psf 2 --electrons 1000 -o a.png",
    "body --radius {half} --truth truth -o a.png",
];

const SEQUENCES: &[&str] = &[
    "body --radius {half} --views views.csv -o a.png",
    "body --radius {half} --views views.csv --preset moon -o a.csv",
];

const LAMPS: &[&str] = &[
    "lamp torch --until 1 --rate {cells} -o a.csv",
    "lamp torch --until 1 --rate {cells} -o a.css",
    "lamp torch --until 1 --rate {cells} -o a.glb",
    "lamp torch --until {cells} -o a.svg",
    "lamp fireplace --check -o a.toml",
    "lamp fireplace -o a.json",
];
