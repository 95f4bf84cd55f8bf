// The palette's exact colours, in pixels that are even and sharp at any size.

@fragment
fn colour(point: Point) -> @location(0) vec4f {
    return vec4f(colour_at(vec2i(point.position.xy)), 1.0);
}

// Only a pixel of the window that straddles two of the C64's is a mixture.
@fragment
fn enlarge(point: Point) -> @location(0) vec4f {
    return for_window(enlarged(point.place, look.scale));
}
