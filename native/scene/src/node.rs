use std::ops::Range;

use glam::{Affine3A, DMat3, DQuat, DVec3, Mat3, Mat4, Quat, Vec3, Vec4};

use crate::{Camera, Error, Light, MaterialId, MeshId, NodeId, RayVisibility, Result, ShapeId, check};

/// A place in the hierarchy, and what is attached to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub name: String,
    pub transform: Transform,
    /// Comes between scale and rotation. It adds shares of y to x, of z to x, and of z to y.
    pub shear: Vec3,
    /// Takes the place of all materials at and below the node, but for those under another.
    pub material_override: Option<MaterialId>,
    /// A bit for each section that names it. The scene sets them.
    pub sections: u32,
    /// Hides the node and all below it.
    pub hidden: bool,
    pub rays: RayVisibility,
    pub tint: Tint,
    /// Neither it nor any node below it is drawn, but ray casts meet them.
    pub is_collider: bool,
    /// A bit for each layer that it is on. Without them, it is on its parent's.
    pub layers: Option<u32>,
    /// It takes only its parent's position and rotation.
    pub ignores_parent_scale: bool,
    pub surfaces: Vec<Surface>,
    pub shape: Option<ShapeId>,
    pub light: Option<Light>,
    pub camera: Option<Camera>,
    /// Deforms the surfaces that have joints. As in glTF, the joints alone then place them.
    pub skin: Option<Skin>,
    /// A weight per morph target. Missing weights are 0.
    pub morph_weights: Vec<f32>,
}

/// Multiplies the colours and the opacity of all at and below a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub color: Vec3,
    pub opacity: f32,
}

impl Tint {
    pub const NONE: Self = Self { color: Vec3::ONE, opacity: 1.0 };
    const BRIGHTEST: f32 = 16.0;

    #[inline]
    pub(crate) fn times(self, other: Self) -> Self {
        let color = (self.color * other.color).min(Vec3::splat(Self::BRIGHTEST));
        Self { color, opacity: self.opacity * other.opacity }
    }

    pub fn rgba(self) -> Vec4 {
        self.color.extend(self.opacity)
    }
}

impl Default for Tint {
    fn default() -> Self {
        Self::NONE
    }
}

/// A mesh with its material. Any number of surfaces share one mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub mesh: MeshId,
    /// `None` is the default material.
    pub material: Option<MaterialId>,
    /// The first of the mesh's triangles that it shows, and their count. `None` is the whole mesh.
    pub triangles: Option<[u32; 2]>,
}

impl Surface {
    pub fn new(mesh: MeshId, material: Option<MaterialId>) -> Self {
        Self { mesh, material, triangles: None }
    }

    /// The triangles that it shows, of a mesh that has that many.
    pub fn range(&self, total: usize) -> Range<usize> {
        let [first, count] = self.triangles.unwrap_or([0, u32::MAX]).map(|number| number as usize);
        first.min(total)..first.saturating_add(count).min(total)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    /// A destroyed joint stops moving its vertices.
    pub joints: Vec<NodeId>,
    /// glTF's inverse bind matrices, one per joint.
    pub joint_from_mesh: Vec<Affine3A>,
}

/// Scales, then rotates, then translates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    /// Any length but 0: it is normalised where it is used.
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Transform {
    pub fn at(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Stands at `eye` with -Z toward `target`, and +Y as near to `up` as that allows.
    pub fn looking_at(eye: Vec3, target: Vec3, up: Vec3) -> Result<Self> {
        let back = (eye - target)
            .try_normalize()
            .ok_or_else(|| Error::invalid("target", "must be finite and differ from the position"))?;
        // Straight up or down, the top of the picture points along Z.
        let right = up.cross(back).try_normalize().unwrap_or_else(|| {
            Vec3::X.reject_from(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector())
        });
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
        Ok(Self { translation: eye, rotation, scale: Vec3::ONE })
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation.normalize(), self.translation)
    }

    /// Games move whole crowds of nodes each frame, so the usual answer takes a few vector comparisons.
    #[inline]
    pub fn validate(&self) -> Result<()> {
        let fits = |values: Vec4| values.abs().cmple(Vec4::splat(check::LARGEST));
        let all_fit =
            fits(self.translation.extend(0.0)) & fits(self.rotation.into()) & fits(self.scale.extend(0.0));
        if all_fit.all() && self.rotation.length_squared() >= 1e-12 { Ok(()) } else { self.find_fault() }
    }

    #[cold]
    fn find_fault(&self) -> Result<()> {
        check::finite("position", self.translation.as_ref())?;
        check::finite("rotation", self.rotation.as_ref())?;
        if self.rotation.length_squared() < 1e-12 {
            return Err(Error::invalid("rotation", "must be a quaternion whose length is not 0"));
        }
        check::finite("scale", self.scale.as_ref())
    }
}

impl Node {
    /// From the node's space to its parent's.
    #[inline]
    pub fn matrix(&self) -> Affine3A {
        if self.shear == Vec3::ZERO {
            return self.transform.matrix();
        }
        let Transform { translation, rotation, scale } = self.transform;
        let shear = Mat3::from_cols(
            Vec3::X,
            Vec3::Y.with_x(self.shear.x),
            Vec3::new(self.shear.y, self.shear.z, 1.0),
        );
        let linear = Mat3::from_quat(rotation.normalize()) * shear * Mat3::from_diagonal(scale);
        Affine3A::from_mat3_translation(linear, translation)
    }

    #[inline]
    pub(crate) fn world_from_node(&self, world_from_parent: Affine3A) -> Affine3A {
        self.frame_below(world_from_parent) * self.matrix()
    }

    /// The space that its transform is in, given its parent's.
    #[inline]
    pub fn frame_below(&self, world_from_parent: Affine3A) -> Affine3A {
        if self.ignores_parent_scale { without_scale(&world_from_parent) } else { world_from_parent }
    }

    /// Splits the matrix by Gram-Schmidt. A mirror becomes a negative scale along Z.
    pub fn set_matrix(&mut self, matrix: Mat4) -> Result<()> {
        /// Less is the rounding of a rotation.
        const LEAST_SHEAR: f64 = 1e-6;
        check::finite("matrix", matrix.as_ref())?;
        if !matrix.row(3).abs_diff_eq(Vec4::W, 1e-5) {
            return Err(Error::invalid(
                "matrix",
                "must be affine and column-major, so that elements 3, 7, 11 and 15 are 0, 0, 0 and 1",
            ));
        }
        let linear = Mat3::from_mat4(matrix).as_dmat3();
        let [a, b, c] = [0, 1, 2].map(|axis| linear.col(axis));
        let [x, y, z] = orthonormal_axes([a, b, c]);
        let scale = DVec3::new(a.dot(x), b.dot(y), c.dot(z));
        let shear = [(b.dot(x), scale.y), (c.dot(x), scale.z), (c.dot(y), scale.z)].map(|(part, whole)| {
            if part.abs() > LEAST_SHEAR * whole.abs() { (part / whole) as f32 } else { 0.0 }
        });
        check::finite("matrix", &shear)
            .map_err(|_| Error::invalid("matrix", "must not turn two axes into one"))?;
        let rotation = DQuat::from_mat3(&DMat3::from_cols(x, y, z)).as_quat();
        self.transform =
            Transform { translation: matrix.w_axis.truncate(), rotation, scale: scale.as_vec3() };
        self.shear = shear.into();
        Ok(())
    }

    pub fn with_surface(mesh: MeshId, material: MaterialId, transform: Transform) -> Self {
        Self { transform, surfaces: vec![Surface::new(mesh, Some(material))], ..Self::default() }
    }

    pub fn with_light(light: Light, transform: Transform) -> Self {
        Self { transform, light: Some(light), ..Self::default() }
    }

    pub fn with_camera(camera: Camera, transform: Transform) -> Self {
        Self { transform, camera: Some(camera), ..Self::default() }
    }

    pub fn validate(&self) -> Result<()> {
        self.transform.validate()?;
        check::within("tint", self.tint.color.as_ref(), 0.0, Tint::BRIGHTEST)?;
        check::unit("opacity", &[self.tint.opacity])?;
        self.light.as_ref().map_or(Ok(()), Light::validate)?;
        self.camera.as_ref().map_or(Ok(()), Camera::validate)?;
        check::finite("morph_weights", &self.morph_weights)?;
        let Some(skin) = &self.skin else { return Ok(()) };
        if skin.joints.len() != skin.joint_from_mesh.len() {
            return Err(Error::invalid("inverse_bind_matrices", "must be as many as the joints"));
        }
        let mut matrices = skin.joint_from_mesh.iter();
        matrices.try_for_each(|matrix| check::finite("inverse_bind_matrices", &matrix.to_cols_array()))
    }
}

/// Keeps the position and the rotation. Shear and mirroring go with the scale.
pub fn without_scale(transform: &Affine3A) -> Affine3A {
    let columns = [0, 1, 2].map(|axis| transform.matrix3.col(axis).as_dvec3());
    let [x, y, z] = orthonormal_axes(columns).map(|axis| axis.as_vec3a());
    Affine3A::from_cols(x, y, z, transform.translation)
}

/// They are right-handed, even if the columns are mirrored or flat.
fn orthonormal_axes([a, b, c]: [DVec3; 3]) -> [DVec3; 3] {
    let x = a
        .try_normalize()
        .or(b.cross(c).try_normalize())
        .unwrap_or_else(|| (b + c).normalize_or(DVec3::Y).any_orthonormal_vector());
    let y = b
        .reject_from_normalized(x)
        .try_normalize()
        .or(c.cross(x).try_normalize())
        .unwrap_or_else(|| x.any_orthonormal_vector());
    [x, y, x.cross(y)]
}
