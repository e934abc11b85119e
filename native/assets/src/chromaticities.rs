//! Converts an image's own RGB space to linear Rec. 709.

use glam::{DMat3, DVec2, DVec3, Mat3, dvec2};

/// The CIE x and y of red, green, blue and white.
pub(crate) type Chromaticities = [DVec2; 4];

const REC_709: Chromaticities = [dvec2(0.64, 0.33), dvec2(0.3, 0.6), dvec2(0.15, 0.06), dvec2(0.3127, 0.329)];
/// OpenEXR's way to say that the channels hold X, Y and Z.
const XYZ: Chromaticities = [DVec2::X, DVec2::Y, DVec2::ZERO, DVec2::splat(1.0 / 3.0)];
/// The Bradford transform.
const CONES_FROM_XYZ: DMat3 =
    DMat3::from_cols_array(&[0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296]);

/// White stays white. Chromaticities that span no colours, such as the zeros that some programs write, are ignored.
pub(crate) fn rec709_from(source: Chromaticities) -> Mat3 {
    let is =
        |known: Chromaticities| source.iter().zip(known).all(|(own, known)| own.abs_diff_eq(known, 5e-4));
    let adaptation = if is(XYZ) {
        DMat3::IDENTITY
    } else {
        let gains = (CONES_FROM_XYZ * white(REC_709)) / (CONES_FROM_XYZ * white(source));
        CONES_FROM_XYZ.inverse() * DMat3::from_diagonal(gains) * CONES_FROM_XYZ
    };
    let matrix = (xyz_from_rgb(REC_709).inverse() * adaptation * xyz_from_rgb(source)).as_mat3();
    if matrix.is_finite() && !is(REC_709) { matrix } else { Mat3::IDENTITY }
}

fn xyz_from_rgb(space: Chromaticities) -> DMat3 {
    let primaries = DMat3::from_cols(with_z(space[0]), with_z(space[1]), with_z(space[2]));
    primaries * DMat3::from_diagonal(primaries.inverse() * white(space))
}

fn white(space: Chromaticities) -> DVec3 {
    with_z(space[3]) / space[3].y
}

fn with_z(point: DVec2) -> DVec3 {
    point.extend(1.0 - point.x - point.y)
}
