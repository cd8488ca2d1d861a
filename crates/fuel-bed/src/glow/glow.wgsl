// Declare `var<uniform> coals: Coals;`, and fill it from `Glow::uniform` for each frame.
struct Coals {
    breaths: vec2f,
    shimmers: vec2f,
    gust: f32,
    // The colour at 1 cd/m², then log₂ of the luminance.
    stops: array<vec4f, 65>,
}

fn coal_bump(cycles: f32) -> f32 {
    return smoothstep(0.0, 0.5, abs(cycles - round(cycles)));
}

// The light in cd/m² of a texel of `Glow::texture`, sampled as linear RGBA at `uv`.
fn coal_glow(texel: vec4f, uv: vec2f) -> vec3f {
    let mixture = 2.0 * texel.gb - 1.0;
    let breath = dot(mixture, coals.breaths);
    let gust = coal_bump(uv.x + uv.y + 0.3 * mixture.y - coals.gust);
    let shimmer = coal_bump(dot(mixture, vec2f(1.9, 0.7)) - coals.shimmers.x)
        - coal_bump(dot(mixture, vec2f(-0.9, 2.2)) - coals.shimmers.y);
    let stirred = 0.17 * breath + 0.07 * (gust - 0.5) + (0.03 + 0.09 * gust) * shimmer;

    let position = 64.0 * saturate(texel.r + texel.a * stirred);
    let stop = min(u32(position), 63u);
    let light = mix(coals.stops[stop], coals.stops[stop + 1u], position - f32(stop));
    return light.rgb * exp2(light.a);
}
