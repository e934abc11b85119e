// Where a ray meets a facet of a crystal.

struct CrystalInterface {
    direction: vec3f,
    // The normal of the facet or of a grain of its frost, on the ray's side.
    facet: vec3f,
    entering: bool,
    outside_index: f32,
    material: u32,
    instance: u32,
    bounces: u32,
}

struct Crossing {
    direction: vec3f,
    transmitted: bool,
}
