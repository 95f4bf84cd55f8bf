// A monitor of the time: blended colours, scanlines and a mask.

const LUMA = vec3f(0.299, 0.587, 0.114);
const TURN = 6.2831853;
// How far the brightness swings along a dark and a bright scanline. A bright beam is wider.
const DARK_SWING = 0.6;
const BRIGHT_SWING = 0.22;
const MASK_DEPTH = 0.1;
const CORNER_SHADE = 0.16;

// Colour has about a quarter of the bandwidth of brightness.
fn smeared(pixel: vec2i) -> vec3f {
    let near = colour_at(pixel - vec2i(1, 0)) + colour_at(pixel + vec2i(1, 0));
    let far = colour_at(pixel - vec2i(2, 0)) + colour_at(pixel + vec2i(2, 0));
    return 0.34 * colour_at(pixel) + 0.25 * near + 0.08 * far;
}

// A PAL decoder also averages each line's colour with that of the line before.
@fragment
fn colour(point: Point) -> @location(0) vec4f {
    let pixel = vec2i(point.position.xy);
    let blend = mix(smeared(pixel), smeared(pixel - vec2i(0, 1)), 0.5 * look.has_delay_line);
    return vec4f(blend + dot(colour_at(pixel) - blend, LUMA), 1.0);
}

@fragment
fn enlarge(point: Point) -> @location(0) vec4f {
    let signal = enlarged(point.place, vec2f(1.4, look.scale.y * 0.8));
    // The patterns swing about the true brightness, so they are applied to light.
    let light = signal * signal;
    // A window with less than two pixels to a line has no room for them.
    let room = smoothstep(1.4, 2.0, look.scale.y);

    // Half a pixel down, or at twice the size both of a line's pixels would be equally bright.
    let line = point.place.y * f32(textureDimensions(source).y) + 0.5 / look.scale.y;
    let swing = room * mix(DARK_SWING, BRIGHT_SWING, dot(signal, LUMA));
    let beam = 1.0 - swing * cos(TURN * fract(line));

    let stripe = vec3u(u32(point.position.x) % 3u) == vec3u(0u, 1u, 2u);
    let mask = 1.0 + room * MASK_DEPTH * select(vec3f(-1.0), vec3f(2.0), stripe);

    let off_centre = point.place * 2.0 - 1.0;
    let shade = 1.0 - CORNER_SHADE * dot(off_centre, off_centre);
    return for_window(sqrt(min(light * beam * mask * shade, vec3f(1.0))));
}
