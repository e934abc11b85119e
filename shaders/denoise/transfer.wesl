// The network's transfer function: Open Image Denoise's fit of a perceptually uniform encoding of luminance.
// Aydin et al. 2008, "Extending Quality Metrics to Full Luminance Range Images"

// It is linear up to the first value, a power up to the second, and then logarithmic.
const PU_LINEAR_ENDS = vec2f(1.5794576e-6, 3.22087631e-2);
const PU_ENCODED_ENDS = vec2f(2.23151711e-3, 0.370974749);
const PU_SLOPE = 1412.83765;
const PU_POWER_SCALE = 1.64593172;
const PU_EXPONENT = 0.431384981;
const PU_POWER_OFFSET = -2.94139609e-3;
const PU_LOG_SCALE = 0.192653254;
const PU_LOG_SHIFT = 6.26026094e-3;
const PU_LOG_OFFSET = 0.998620152;
// The largest half float encodes as 1.
const PU_RANGE = PU_LOG_SCALE * log(65504.0 + PU_LOG_SHIFT) + PU_LOG_OFFSET;

fn pu_encode(linear: vec3f) -> vec3f {
    let power = PU_POWER_SCALE * pow(max(linear, PU_LINEAR_ENDS.xxx), vec3f(PU_EXPONENT)) + PU_POWER_OFFSET;
    let logarithm = PU_LOG_SCALE * log(linear + PU_LOG_SHIFT) + PU_LOG_OFFSET;
    let curved = select(logarithm, power, linear <= PU_LINEAR_ENDS.yyy);
    return select(curved, PU_SLOPE * linear, linear <= PU_LINEAR_ENDS.xxx) / PU_RANGE;
}

fn pu_decode(normalized: vec3f) -> vec3f {
    let encoded = normalized * PU_RANGE;
    let power = pow((encoded - PU_POWER_OFFSET) / PU_POWER_SCALE, vec3f(1.0 / PU_EXPONENT));
    // The limit keeps the result finite.
    let logarithm = exp(min((encoded - PU_LOG_OFFSET) / PU_LOG_SCALE, vec3f(60.0))) - PU_LOG_SHIFT;
    let curved = select(logarithm, power, encoded <= PU_ENCODED_ENDS.yyy);
    return select(curved, encoded / PU_SLOPE, encoded <= PU_ENCODED_ENDS.xxx);
}
