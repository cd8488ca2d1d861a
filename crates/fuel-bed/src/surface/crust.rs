//! The look of whatever is on top: its cracks, its ash, its heat and its relief.

use noise_hash::lattice_bits;

use super::Fields;
use super::fringe::Fringe;
use super::top::{SHELTER, Top};
use super::weather::Air;
use crate::glow::heat::share_of;
use crate::math::{lerp, max, min, soft_min, split, sqrt, step_between, unit};

/// In coarse cells.
pub(crate) const GREATEST_HEIGHT: f32 = 1.0;

/// One sample, and what is known of it before its look is worked out.
pub(super) struct Spot {
    pub top: Top<f32>,
    pub air: Air<f32>,
    pub fringe: Fringe,
    /// That of the whole bed.
    pub burn: f32,
    /// What the draught loses to the rim.
    pub chill: f32,
}

/// Shares from 0 to 1 that say what kind of place a sample is.
struct Setting {
    burn: f32,
    /// Close under another lump.
    sheltered: f32,
    /// Near its own lump's outline.
    edge: f32,
    /// Down in a gap.
    low: f32,
    /// On a lump that glows through its whole body.
    alight: f32,
    /// Under the powder that burnt lumps slump into.
    buried: f32,
    powder_height: f32,
}

struct Cracks {
    /// 1 in a crack.
    open: f32,
    /// 1 beside one.
    near: f32,
    /// A draw for the block between them.
    block: f32,
}

impl Spot {
    #[inline(always)]
    pub fn look(&self) -> Fields<f32> {
        let Self { top, air, fringe, .. } = self;
        let setting = self.setting();
        let cracks = self.cracks(&setting);
        let ash = self.ash(&setting, &cracks);
        let ground_cover = fringe.cover(0.45 * air.dust + 0.2 * air.draught + 0.12 * air.grain);
        let alpha = max(ground_cover, step_between(0.0, 0.012, top.inside));

        let char_reflectance = 0.03 + 0.02 * air.grain;
        let white =
            0.5 + 0.12 * setting.alight + 0.16 * setting.buried + 0.22 * air.grain + 0.3 * air.dust;
        let sooty = 1.0 - 0.75 * (1.0 - ground_cover);
        let shade =
            max(0.75 * setting.sheltered, 0.55 * setting.low) * (1.0 - 0.75 * setting.buried);
        let is_there = step_between(0.0, 0.5, ground_cover);
        Fields {
            height: self.height(&setting, &cracks, ash) * fringe.depth(),
            heat: share_of(self.heat(&setting, &cracks, ash)) * is_there,
            breaths: [
                unit(0.5 + 0.95 * air.breaths[0] + 0.45 * (top.ash - 0.5) * top.bulk),
                unit(0.5 + 0.95 * air.breaths[1] + 0.35 * (top.heat - 0.5)),
            ],
            openness: unit(0.85 + air.wear - 0.25 * setting.buried) * is_there,
            reflectance: lerp(char_reflectance, white * sooty, ash * ash),
            roughness: lerp(0.58 + 0.3 * air.grain, 0.97, ash),
            occlusion: (1.0 - shade) * (1.0 - 0.6 * cracks.open),
            alpha,
        }
    }

    #[inline(always)]
    fn setting(&self) -> Setting {
        let Self { top, air, .. } = self;
        let burn = self.fringe.ragged(0.5 * air.draught + 0.2 * air.dust).burn(self.burn);
        let level = 0.35 * burn * burn * (0.6 + 0.4 * burn) - 0.07;
        let powder_height = level + burn * (0.2 * air.pockets + 0.07 * air.bumps);
        let buried = step_between(0.035, -0.02, top.height - powder_height + 0.04 * air.grain);
        Setting {
            burn,
            sheltered: step_between(SHELTER, -0.02, top.clearance) * (1.0 - buried),
            edge: step_between(0.17, -0.06, top.inside + 0.16 * air.bumps) * (1.0 - buried),
            low: step_between(0.42, 0.08, max(top.height, powder_height) / (1.0 - 0.35 * burn)),
            alight: step_between(0.66, 0.8, top.heat + 0.3 * air.draught)
                * step_between(0.2, 0.4, top.bulk)
                * (1.0 - buried),
            buried,
            powder_height,
        }
    }

    #[inline(always)]
    fn cracks(&self, setting: &Setting) -> Cracks {
        let Self { top, air, .. } = self;
        let (distance, block) = nearest_crack(top.along, top.across);
        let width = 0.04 + 0.12 * step_between(-0.15, 0.5, air.wear) + 0.05 * setting.burn;
        let strain = air.wear + 0.3 * (top.heat - 0.55) + 0.2 * setting.edge;
        // They fade out at an outline, where one lump's pattern gives way to another's.
        let clear_of_outlines =
            step_between(0.0, 0.015, top.inside) * step_between(0.0, 0.1, top.clearance);
        let cracked = step_between(-0.2, 0.15, strain)
            * clear_of_outlines
            * step_between(0.15, 0.45, top.bulk)
            * (1.0 - setting.buried);
        Cracks {
            open: cracked * step_between(1.0, 0.0, distance / width),
            near: cracked * step_between(0.5, 0.0, distance),
            block: lerp(0.5, block, cracked),
        }
    }

    /// The share that ash covers.
    #[inline(always)]
    fn ash(&self, setting: &Setting, cracks: &Cracks) -> f32 {
        let Self { top, air, .. } = self;
        let settled = 0.8 * air.dust + 0.5 * (top.ash - 0.5) + 0.12 * (cracks.block - 0.5);
        let burnt = 0.75 * setting.burn - 0.33 + 0.2 * setting.edge + 0.06 * cracks.near;
        // On a lump that is alight, the skin peels in sharp flakes.
        let peeling =
            0.14 + 1.0 * air.dust - 0.8 * air.wear + 0.3 * air.grain - 0.25 * setting.edge;
        let skin = setting.alight * peeling - 0.2 * setting.low * (1.0 - setting.burn);
        let flakes = step_between(-0.16, 0.24, settled + burnt + skin + 0.3 * air.grain);
        let powder =
            unit(0.93 + 0.35 * air.dust - 0.7 * step_between(0.3, 0.5, air.grain + 0.5 * air.wear));
        lerp(flakes * (1.0 - cracks.open), powder, setting.buried)
    }

    /// On the scale of the char field.
    #[inline(always)]
    fn heat(&self, setting: &Setting, cracks: &Cracks, ash: f32) -> f32 {
        let Self { top, air, .. } = self;
        let Setting { burn, sheltered, edge, low, alight, buried, .. } = *setting;
        let fire =
            0.74 + 0.75 * (air.draught - self.chill) - 0.05 * burn - 0.75 * burn * burn * burn;
        let draw = fire + 0.85 * air.pockets;
        let choked = step_between(0.55, 0.15, draw);
        let in_gap = soft_min(draw, 0.8, 0.3) - 0.38 * choked;

        // Among small lumps, black cinders lie beside bright ones.
        let cinder = step_between(0.5, 0.25, top.heat) * (1.0 - top.bulk);
        let in_lump = 0.72 * fire + 0.3 * (top.heat - 0.4) + 0.22 * air.bumps;
        let core = lerp(in_lump, in_gap + 0.3 * (top.heat - 0.5) - 0.4 * cinder, low);

        // A top cools the most. A side stays hot only where it faces a hot gap.
        let hot_side = edge * step_between(0.45, 0.9, draw + 0.5 * air.wear);
        let exposure = (0.2 + 0.8 * top.height) * (1.0 - 0.8 * alight) * (1.0 - 0.85 * hot_side);
        let skin = (exposure + (0.3 + 0.2 * alight) * ash)
            * (1.0 - 0.35 * cracks.near)
            * (1.0 - cracks.open);
        let trapped = 0.5 * sheltered * (in_gap - 0.4 + 0.8 * air.wear);
        let grit =
            0.24 * air.grain - 0.28 * step_between(0.12, 0.28, 0.6 * air.dust - air.grain) * low;
        core - skin + trapped + grit - 0.1 * buried
    }

    /// In coarse cells.
    #[inline(always)]
    fn height(&self, setting: &Setting, cracks: &Cracks, ash: f32) -> f32 {
        let Self { top, air, .. } = self;
        let carved = 0.022 * cracks.open + 0.02 * cracks.near;
        let solid = top.height + 0.055 * air.bumps - carved;
        let slump = 0.01 + 0.14 * setting.burn * setting.burn;
        let heaped = -soft_min(-solid, -setting.powder_height, slump);
        let roughness = (0.008 - 0.003 * setting.buried) * air.grain + 0.006 * ash;
        min(max(0.08 + 0.85 * heaped + roughness, 0.0), GREATEST_HEIGHT)
    }
}

/// The distance to the nearest crack in a pattern of rough blocks, and a draw for the block.
#[inline(always)]
fn nearest_crack(along: f32, across: f32) -> (f32, f32) {
    let (i, x) = split(along);
    let (j, y) = split(across);
    let mut nearest = f32::MAX;
    let mut second = f32::MAX;
    let mut block = 0.0;
    for (di, dj) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let bits = i32::from(lattice_bits(i.wrapping_add(di), j.wrapping_add(dj), 0));
        let draws = [(bits & 0xff) as f32 / 256.0, (bits >> 8) as f32 / 256.0];
        let dx = di as f32 + 0.5 * (draws[0] - 0.5) - x;
        let dy = dj as f32 + 0.5 * (draws[1] - 0.5) - y;
        let squared_distance = dx * dx + dy * dy;
        block = if squared_distance < nearest { draws[0] } else { block };
        second = min(second, max(nearest, squared_distance));
        nearest = min(nearest, squared_distance);
    }
    (sqrt(second) - sqrt(nearest), block)
}
