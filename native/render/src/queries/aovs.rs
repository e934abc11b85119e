//! Arbitrary output variables: the albedo, normal, depth and node of what the camera sees first.

use glam::Vec3;
use sunfleck_scene::NodeId;

use crate::Result;
use crate::batches::{Batches, record_batch};
use crate::frame_context::FrameContext;
use crate::gpu::{Array, Gpu, PassList, Resource, Shader, shader_struct};
use crate::gpu_scene::{GpuScene, NONE};

/// Albedo and normal are averaged over this many samples.
const AOV_SAMPLES: u32 = 16;

shader_struct! { "queries/aovs",
    pub struct AovTexel {
        albedo: Vec3,
        depth: f32,
        normal: Vec3,
        instance: u32,
    }
}

/// Top row first. Where the camera sees nothing, albedo and normal are 0 and depth is infinite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aovs {
    pub albedo: Vec<[f32; 3]>,
    /// In world space, on the camera's side.
    pub normal: Vec<[f32; 3]>,
    /// Along the camera's axis, at the pixel's centre.
    pub depth: Vec<f32>,
    pub node: Vec<Option<NodeId>>,
}

pub fn aov_array(frame: &FrameContext) -> Array<AovTexel> {
    Array::persistent("the output layers", frame.view.size.element_product())
}

pub fn aov_shader(frame: &FrameContext) -> Shader {
    frame.shader("queries/aovs", "trace_layers")
}

impl Aovs {
    pub(crate) async fn trace(gpu: &Gpu, mut frame: FrameContext<'_>) -> Result<Self> {
        let (texels, mut batches, mut done) = (aov_array(&frame), Batches::default(), 0);
        frame.bindings.write("aov_texels", &texels);
        let record = |passes: &mut PassList, rows, samples| {
            record_batch(passes, aov_shader(&frame), &frame, rows, samples)
        };
        while done < AOV_SAMPLES {
            done = batches
                .run(gpu, frame.view.size, done..AOV_SAMPLES, &mut Vec::new(), record, |_| Ok(()))
                .await?;
        }
        Self::read(gpu, frame.scene, &texels, AOV_SAMPLES).await
    }

    pub(crate) async fn read(
        gpu: &Gpu,
        scene: &GpuScene,
        texels: &Array<AovTexel>,
        samples: u32,
    ) -> Result<Self> {
        let bytes = Resource::from(texels).range().map_or(0, |(.., bytes)| bytes as usize);
        let mut aovs = Self::default();
        for texel in gpu.read::<AovTexel>(texels, bytes / size_of::<AovTexel>()).await? {
            aovs.albedo.push((texel.albedo / samples as f32).into());
            aovs.normal.push((texel.normal / samples as f32).into());
            aovs.depth.push(if texel.instance == NONE { f32::INFINITY } else { texel.depth });
            aovs.node.push(scene.surfaces.node(texel.instance));
        }
        Ok(aovs)
    }
}
