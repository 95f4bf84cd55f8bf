// What the passes share. Each draws one rectangle from one texture.

struct Look {
    palette: array<vec4f, 16>,
    // Where the picture goes in the window: left, top, right and bottom, from -1 to 1.
    area: vec4f,
    // How many of the window's pixels one of the C64's is wide and high.
    scale: vec2f,
    // 1 for PAL, else 0.
    has_delay_line: f32,
    // 1 if the window takes linear light, else 0.
    is_linear: f32,
}

@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Point {
    @builtin(position) position: vec4f,
    // In the picture, from 0 to 1.
    @location(0) place: vec2f,
}

fn corner(index: u32, area: vec4f) -> Point {
    let place = vec2f(f32(index & 1u), f32(index >> 1u));
    return Point(vec4f(mix(area.xy, area.zw, place), 0.0, 1.0), place);
}

@vertex
fn whole_texture(@builtin(vertex_index) index: u32) -> Point {
    return corner(index, vec4f(-1.0, 1.0, 1.0, -1.0));
}

@vertex
fn area_of_window(@builtin(vertex_index) index: u32) -> Point {
    return corner(index, look.area);
}

// For a source that holds colour numbers.
fn colour_at(pixel: vec2i) -> vec3f {
    let inside = clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1);
    return look.palette[u32(textureLoad(source, inside, 0).r * 255.0 + 0.5) & 15u].rgb;
}

// For a source that holds colours. One pixel turns into the next within 1 / `steepness` of a pixel.
fn enlarged(place: vec2f, steepness: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(source));
    let seam = round(place * size);
    let across = clamp((place * size - seam) * max(steepness, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(source, bilinear, (seam + across) / size, 0.0).rgb;
}

fn for_window(colour: vec3f) -> vec4f {
    if look.is_linear == 0.0 {
        return vec4f(colour, 1.0);
    }
    let curve = pow((colour + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, colour / 12.92, colour < vec3f(0.04045)), 1.0);
}
