/// The kinds of ray that meet a node. Those that do not also miss all below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayVisibility {
    pub camera: bool,
    /// Specular reflections, and refractions.
    pub reflections: bool,
    /// The rays that gather diffuse light.
    pub shadows: bool,
    pub ray_casts: bool,
}

impl RayVisibility {
    pub const ALL: Self = Self { camera: true, reflections: true, shadows: true, ray_casts: true };

    pub fn and(self, other: Self) -> Self {
        Self {
            camera: self.camera && other.camera,
            reflections: self.reflections && other.reflections,
            shadows: self.shadows && other.shadows,
            ray_casts: self.ray_casts && other.ray_casts,
        }
    }
}

impl Default for RayVisibility {
    fn default() -> Self {
        Self::ALL
    }
}
