//! What shaders are specialised by.

use std::fmt;

use heck::{ToShoutySnakeCase, ToSnakeCase};

macro_rules! names {
    ($(#[$meta:meta])* $type:ident, $case:ident: $($name:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($name),* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// As shaders spell it.
            pub fn name(self) -> String {
                format!("{self:?}").$case()
            }
        }
    };
}

names! {
    /// The conditions of `@if`.
    Define, to_snake_case:
    // Materials
    Specular Transmission DiffuseTransmission Clearcoat Sheen Iridescence Anisotropy Ripples
    Glazing Volumes Scattering Dispersion CutOuts Unlit Textured BindingArrays
    // Geometry and tracing
    VertexExtras Tints Particles Crowd Shapes WarpedShapes Procedural PrunesShapes FastMarch PrimaryMarch RayQuery Instancing CountNodes RayMasks Lockstep
    // Lights
    Suns SkySun Clouds NightSky SeveralSuns WideSuns Lamps WideLamps LightProfiles Emitters TexturedEmitters Panorama LightsByPower Fog
    // What is behind the scene
    Backdrop BlurredBackdrop Ground GroundReflects
    // Paths
    Roulette FireflyClamp BlursCaustics Spectral Polarized Crystals Birefringence Inclusions RandomWalks
    // The progressive mode
    Adaptive Caustics SubmergedLights Guiding
    // The realtime and raster modes
    RasterMode RasterPrimaries FollowsMirrors FollowsReflections SunCascades RealtimePaths FeedsHistory TestsCoverage
    // Post-processing
    Settled UnroundedDisplay Agx PbrNeutral Aces DenoisesAlpha HalfFloats WideMatrices
}

impl Define {
    /// The general variant has all of these, and stands in for any variant that has fewer. So the code under each
    /// must change nothing in a scene that lacks its feature, and what it reads must be bound even then.
    pub const GENERAL: &[Self] = &[
        Self::Specular,
        Self::Transmission,
        Self::DiffuseTransmission,
        Self::Clearcoat,
        Self::Sheen,
        Self::Iridescence,
        Self::Anisotropy,
        Self::Ripples,
        Self::Glazing,
        Self::Volumes,
        Self::Scattering,
        Self::Dispersion,
        Self::CutOuts,
        Self::Unlit,
        Self::Textured,
        Self::VertexExtras,
        Self::Tints,
        Self::Particles,
        Self::Instancing,
        Self::RayMasks,
        Self::Suns,
        Self::SkySun,
        Self::Clouds,
        Self::NightSky,
        Self::SeveralSuns,
        Self::WideSuns,
        Self::Lamps,
        Self::WideLamps,
        Self::LightProfiles,
        Self::Emitters,
        Self::TexturedEmitters,
        Self::Panorama,
        Self::Fog,
    ];
}

names! {
    /// The values of `constants::NAME`.
    Constant, to_shouty_snake_case: StackDepth TexturedSlots TextureCapacity DebugView MatrixSide SubgroupSize
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ShaderDefines {
    bits: u128,
    constants: [u32; Constant::ALL.len()],
}

impl ShaderDefines {
    pub fn with(self, define: Define, on: bool) -> Self {
        Self { bits: self.bits & !(1 << define as u32) | u128::from(on) << define as u32, ..self }
    }

    pub fn has(&self, define: Define) -> bool {
        self.bits >> define as u32 & 1 == 1
    }

    /// It is 0 until it is set.
    pub fn with_constant(mut self, constant: Constant, value: u32) -> Self {
        self.constants[constant as usize] = value;
        self
    }

    pub fn constant(&self, constant: Constant) -> u32 {
        self.constants[constant as usize]
    }

    /// What the general variant adds. It has room for `textures` of them, and for trees 40 levels deep.
    pub fn general(textures: u32) -> Self {
        (Define::GENERAL.iter().fold(Self::default(), |all, &define| all.with(define, true)))
            .with_constant(Constant::StackDepth, 40)
            .with_constant(Constant::TexturedSlots, u32::MAX)
            .with_constant(Constant::TextureCapacity, textures)
    }

    /// With a top level above its trees, as far as the general variant has one.
    pub(crate) fn instanced(self, general: Self) -> Self {
        let depth = (self.constant(Constant::StackDepth) + 8).min(general.constant(Constant::StackDepth));
        self.with(Define::Instancing, general.has(Define::Instancing))
            .with_constant(Constant::StackDepth, depth)
    }

    /// Whether it has every define of the other, and constants that are at least as large.
    pub fn covers(self, other: Self) -> bool {
        let slots = |defines: Self| defines.constant(Constant::TexturedSlots);
        self.union(other) == self && slots(other) & !slots(self) == 0
    }

    /// Less than that of any other set that covers it.
    pub(crate) fn cost(&self) -> (u32, [u32; Constant::ALL.len()]) {
        (self.bits.count_ones() + self.constant(Constant::TexturedSlots).count_ones(), self.constants)
    }

    pub fn union(self, other: Self) -> Self {
        let constants = std::array::from_fn(|index| self.constants[index].max(other.constants[index]));
        Self { bits: self.bits | other.bits, constants }
    }
}

impl<const N: usize> From<[(Define, bool); N]> for ShaderDefines {
    fn from(defines: [(Define, bool); N]) -> Self {
        defines.into_iter().fold(Self::default(), |all, (define, on)| all.with(define, on))
    }
}

impl fmt::Debug for ShaderDefines {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_set()
            .entries(Define::ALL.iter().filter(|&&it| self.has(it)))
            .entry(&self.constants)
            .finish()
    }
}
