// Hashes, for choices that need no stratification.

// Wellons' "lowbias32" constants, https://nullprogram.com/blog/2018/07/31/
fn hash(value: u32) -> u32 {
    var mixed = (value ^ (value >> 16u)) * 0x7feb352du;
    mixed = (mixed ^ (mixed >> 15u)) * 0x846ca68bu;
    return mixed ^ (mixed >> 16u);
}

fn hash_with(seed: u32, value: u32) -> u32 {
    return hash(seed + 0x9e3779b9u * (value + 1u));
}

// From 0 up to, but never, 1. A product with a power of two rounds alike however a driver regroups it. With a
// difference, two inlined copies of the camera would disagree, and a sample's bits depend on its batch.
fn unit_float(bits: u32) -> f32 {
    return f32(bits >> 9u) * (1.0 / 8388608.0);
}

// Stretches the part of a random number that made a choice back over 0 to 1.
fn reuse_random(random: f32, start: f32, width: f32) -> f32 {
    return clamp((random - start) / width, 0.0, 0.99999994);
}
