//! Raster passes. Shaders pull their own vertices from storage buffers.

use std::ops::Range;

use wgpu::{LoadOp, Operations, StoreOp};

use crate::pipeline::RasterState;
use crate::{Image, Resource};

/// Triangle lists, each given as a range of vertices and a range of instances.
pub type Calls = Vec<(Range<u32>, Range<u32>)>;

/// The pass's shader is the fragment stage.
#[derive(Default)]
pub struct Draw {
    pub vertex_entry: &'static str,
    pub color: Option<ColorTarget>,
    pub depth: Option<DepthTarget>,
    /// Skips triangles that wind clockwise.
    pub cull_backs: bool,
    pub calls: Calls,
}

pub struct ColorTarget {
    pub image: Image,
    pub clear: Option<wgpu::Color>,
    pub blend: Option<wgpu::BlendState>,
}

/// Depth is reversed: 1 is nearest, and it is cleared to 0.
pub struct DepthTarget {
    pub image: Image,
    pub clears: bool,
    pub writes: bool,
}

impl Draw {
    /// Blends over what an image holds.
    pub fn over(
        image: impl Into<Image>,
        blend: Option<wgpu::BlendState>,
        vertex_entry: &'static str,
        calls: Calls,
    ) -> Self {
        Self {
            vertex_entry,
            color: Some(ColorTarget { image: image.into(), clear: None, blend }),
            calls,
            ..Self::default()
        }
    }

    pub(crate) fn state(&self) -> RasterState {
        RasterState {
            vertex_entry: self.vertex_entry,
            color: self.color.as_ref().map(|color| (color.image.size_and_format().1, color.blend)),
            writes_depth: self.depth.as_ref().map(|depth| depth.writes),
            cull_backs: self.cull_backs,
        }
    }

    /// The colour, and the depth.
    pub(crate) fn targets(&self) -> [Option<Resource>; 2] {
        [self.color.as_ref().map(|color| &color.image), self.depth.as_ref().map(|depth| &depth.image)]
            .map(|image| image.map(Resource::from))
    }

    pub(crate) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let [color, depth] = self.targets().map(|target| target?.view().cloned());
        let color = color.as_ref().zip(self.color.as_ref()).map(|(view, color)| {
            let ops =
                Operations { load: color.clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        });
        let depth = depth.as_ref().zip(self.depth.as_ref()).map(|(view, depth)| {
            let load = if depth.clears { LoadOp::Clear(0.0) } else { LoadOp::Load };
            let depth_ops = Some(Operations { load, store: StoreOp::Store });
            wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: color.as_slice(),
            depth_stencil_attachment: depth,
            timestamp_writes,
            ..Default::default()
        })
    }
}
