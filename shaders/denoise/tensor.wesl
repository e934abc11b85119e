// The network's activations. Channels go in fours, called quads, and a tensor holds one whole picture for each quad.

@if(half_floats)
enable f16;

@if(half_floats)
alias Real = f16;
@if(!half_floats)
alias Real = f32;
alias Quad = vec4<Real>;

fn tensor_index(size: vec2u, pixel: vec2u, quad: u32) -> u32 {
    return (quad * size.y + pixel.y) * size.x + pixel.x;
}
