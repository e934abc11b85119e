//! The convex solid that is left when each facet has been ground.

use glam::{DVec3, Vec3, Vec3Swizzles, Vec4};

use crate::{Error, Mesh, check};

pub const MAX_FACETS: usize = 2048;

/// The rough that facets are cut from, in units of the farthest facet's distance.
const ROUGH: f64 = 1e3;
/// Corners closer than this are one. Designs give their meeting points to about six digits.
const WELD: f64 = 2e-6;
/// A corner this close to a plane is not cut by it.
const ON_PLANE: f64 = 1e-10;

/// Keeps the points whose dot product with the unit vector along `normal` is at most `distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facet {
    pub normal: DVec3,
    pub distance: f64,
    /// 0 is polished, and 1 fully frosted. It is the least roughness that a crystal has there.
    pub frost: f32,
}

impl Facet {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, distance: normal.normalize().dot(point), frost: 0.0 }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoneError {
    #[error("there are {0} facets, and the limit is {MAX_FACETS}")]
    TooMany(usize),
    #[error("facet {0} needs a finite distance, a normal that is not 0, and a frost from 0 to 1")]
    Malformed(usize),
    #[error("facet {0} cuts away all that the facets before it leave")]
    Empty(usize),
    #[error("the facets leave the stone open {0}")]
    Open(&'static str),
}

impl From<StoneError> for Error {
    fn from(error: StoneError) -> Self {
        Self::invalid("planes", format!("make no stone: {error}"))
    }
}

/// By convention its table faces +Y.
#[derive(Clone, Debug)]
pub struct Stone {
    /// Each with its corners, counter-clockwise from outside. A facet that touches nothing is left out.
    faces: Vec<(Facet, Vec<DVec3>)>,
}

impl Stone {
    pub fn new(facets: &[Facet]) -> Result<Self, StoneError> {
        if facets.len() > MAX_FACETS {
            return Err(StoneError::TooMany(facets.len()));
        }
        let is_sound = |facet: &Facet| {
            facet.normal.try_normalize().is_some()
                && facet.distance.abs() <= check::LARGEST.into()
                && (0.0..=1.0).contains(&facet.frost)
        };
        if let Some(index) = facets.iter().position(|facet| !is_sound(facet)) {
            return Err(StoneError::Malformed(index));
        }
        let scale = facets.iter().map(|facet| facet.distance.abs()).fold(1e-12, f64::max);
        let mut stone = Self::rough(ROUGH * scale);
        for (index, facet) in facets.iter().enumerate() {
            let facet = Facet { normal: facet.normal.normalize(), ..*facet };
            let height = |corner: &DVec3| (facet.normal.dot(*corner) - facet.distance) / scale;
            if stone.corners().all(|corner| height(corner) > -WELD) {
                return Err(StoneError::Empty(index));
            }
            if stone.corners().any(|corner| height(corner) > ON_PLANE) {
                stone.clip(facet, scale);
            }
        }
        let is_uncut = |normal: DVec3| {
            stone.faces.iter().any(|(facet, _)| facet.distance > scale && facet.normal == normal)
        };
        if stone.faces.iter().any(|(facet, _)| facet.distance > scale) {
            return Err(StoneError::Open(match [is_uncut(DVec3::Y), is_uncut(DVec3::NEG_Y)] {
                [true, false] => "above, where the crown belongs",
                [false, true] => "below, where the pavilion belongs",
                [true, true] => "above and below",
                [false, false] => "at the side, where the girdle belongs",
            }));
        }
        stone.weld(WELD * scale);
        if stone.faces.len() < 4 {
            return Err(StoneError::Empty(facets.len() - 1));
        }
        Ok(stone)
    }

    pub fn facet_count(&self) -> usize {
        self.faces.len()
    }

    /// Scales it about the origin, until the lesser of its extents along X and Z is `width`.
    pub fn with_width(mut self, width: f32) -> crate::Result<Self> {
        check::within("width", &[width], 1e-6, 1e6)?;
        let size = self.corners().map(|corner| corner.as_vec3()).collect::<crate::Bounds>().size();
        let scale = f64::from(width / size.x.min(size.z));
        for (facet, corners) in &mut self.faces {
            facet.distance *= scale;
            corners.iter_mut().for_each(|corner| *corner *= scale);
        }
        Ok(self)
    }

    /// A closed mesh. Frost is carried as one less the alpha of its vertex colours.
    pub fn mesh(&self) -> Mesh {
        let (mut mesh, frosted) = (Mesh::default(), self.faces.iter().any(|(facet, _)| facet.frost > 0.0));
        for (facet, corners) in &self.faces {
            let first = mesh.positions.len() as u32;
            mesh.positions.extend(corners.iter().map(|corner| corner.as_vec3()));
            let end = mesh.positions.len();
            mesh.triangles.extend((first + 2..end as u32).map(|last| [first, last - 1, last]));
            // A sliver's own normal would be spoilt by the rounding of its corners.
            mesh.normals.resize(end, facet.normal.as_vec3());
            if frosted {
                mesh.colors.resize(end, Vec4::from((Vec3::ONE, 1.0 - facet.frost)));
            }
        }
        mesh
    }

    fn rough(distance: f64) -> Self {
        let face = |normal: DVec3| {
            let (across, along) = (normal.yzx(), normal.zxy());
            let corners = [across + along, across - along, along - across, -along - across];
            let corners = corners.map(|corner| (normal + corner) * distance).to_vec();
            (Facet { normal, distance, frost: 0.0 }, in_order(corners, normal))
        };
        Self { faces: DVec3::AXES.into_iter().flat_map(|axis| [face(axis), face(-axis)]).collect() }
    }

    fn corners(&self) -> impl Iterator<Item = &DVec3> {
        self.faces.iter().flat_map(|(_, corners)| corners)
    }

    /// The new face is made of the very points that the cut leaves on the others, so the solid stays closed.
    fn clip(&mut self, facet: Facet, scale: f64) {
        let height = |point: DVec3| {
            let height = (facet.normal.dot(point) - facet.distance) / scale;
            if height.abs() < ON_PLANE { 0.0 } else { height }
        };
        let mut face = Vec::new();
        self.faces.retain_mut(|(_, corners)| {
            let remains = corners.iter().any(|&corner| height(corner) < 0.0);
            let mut kept = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                kept.extend((height(from) <= 0.0).then_some(from));
                face.extend((height(from) == 0.0).then_some(from));
                if height(from) * height(to) < 0.0 {
                    let (low, high) = if height(from) < 0.0 { (from, to) } else { (to, from) };
                    let cut = low.lerp(high, height(low) / (height(low) - height(high)));
                    kept.push(cut);
                    face.push(cut);
                }
            }
            *corners = kept;
            remains
        });
        self.faces.push((facet, in_order(face, facet.normal)));
    }

    /// Gives the faces that meet at a corner the very same point, so that no ray slips between them.
    fn weld(&mut self, tolerance: f64) {
        let mut points: Vec<DVec3> = Vec::new();
        for (_, corners) in &mut self.faces {
            for corner in corners.iter_mut() {
                match points.iter().find(|point| point.abs_diff_eq(*corner, tolerance)) {
                    Some(point) => *corner = *point,
                    None => points.push(*corner),
                }
            }
            corners.dedup();
            if corners.first() == corners.last() {
                corners.pop();
            }
        }
        self.faces.retain(|(_, corners)| corners.len() >= 3);
    }
}

/// The corners of a convex polygon, once each and counter-clockwise.
fn in_order(mut corners: Vec<DVec3>, normal: DVec3) -> Vec<DVec3> {
    let (across, center) =
        (normal.any_orthonormal_vector(), corners.iter().sum::<DVec3>() / corners.len() as f64);
    let angle =
        |corner: &DVec3| (corner - center).dot(normal.cross(across)).atan2((corner - center).dot(across));
    corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    corners.dedup();
    corners
}
