// What TAA needs to know of a pixel's past.

import package::core::math::FAR;
import package::scene::view::{View, view_project};

// The way from a point's place in the picture to its place in the last one, in shares of the picture, and then
// the logarithms of its two depths. A `w` of 0 marks a direction.
fn motion_texel(camera: View, previous_camera: View, point: vec4f, previous_point: vec4f) -> vec4f {
    let now = view_project(camera, point);
    let then = view_project(previous_camera, previous_point);
    var shift = then.xy / vec2f(previous_camera.size) - now.xy / vec2f(camera.size);
    if then.z <= 0.0 {
        // It was behind the camera, which any place off the picture stands for.
        shift = vec2f(2.0);
    }
    let depths = select(vec2f(FAR), max(vec2f(now.z, then.z), vec2f(1e-20)), point.w != 0.0);
    return vec4f(clamp(shift, vec2f(-2.0), vec2f(2.0)), log2(depths));
}
