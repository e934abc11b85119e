//! The realtime mode's buffers. Only shaders look inside them, so their strides come from the shaders too.

use glam::UVec2;
use wgpu::{Buffer, TextureFormat, TextureView};

use crate::Result;
use crate::gpu::{Bindings, Gpu, Linked, tiles};

/// Texels on a side of the block that has one probe.
const PROBE_SPACING: u32 = 4;
/// The bytes before the first tile in `TileList`.
pub const TILE_LIST_HEAD: u64 = 16;

/// Pairs hold this frame's, then the last one's.
pub struct Targets {
    pub pixels: UVec2,
    pub grid: UVec2,
    pub probe_grid: UVec2,
    pub color: TextureView,
    pub motion: TextureView,
    /// The filters read one and write the other. Before them, the second holds the paths' starts.
    pub light: [Buffer; 2],
    pub gradients: [Buffer; 2],
    pub probes: [Buffer; 2],
    /// Those that `follow_mirrors` runs on, after its counts of workgroups.
    pub tiles: Buffer,
    emitted: TextureView,
    hits: Buffer,
    layers: Buffer,
    sites: Buffer,
    history: Buffer,
    fresh_reservoirs: Buffer,
    guides: [Buffer; 2],
    moments: [Buffer; 2],
    reservoirs: [Buffer; 2],
}

impl Targets {
    pub fn new(gpu: &Gpu, pixels: UVec2, grid: UVec2) -> Result<Self> {
        let probe_grid = grid.map(|side| side.div_ceil(PROBE_SPACING));
        let array = |size: UVec2, layers: u64, stride: u64| {
            gpu.buffer("a target of the realtime mode", size.as_u64vec2().element_product() * layers * stride)
        };
        let pair = |size, layers, stride| -> Result<_> {
            Ok([array(size, layers, stride)?, array(size, layers, stride)?])
        };
        let image = || gpu.target("the picture", pixels.into(), TextureFormat::Rgba16Float);
        let vector = size_of::<[f32; 4]>() as u64;
        let tile_count: u64 = tiles(pixels.x, pixels.y).into_iter().map(u64::from).product();
        let launch = Linked::size_of("realtime/paths", "Launch")?;
        Ok(Self {
            pixels,
            grid,
            probe_grid,
            color: image()?,
            motion: image()?,
            emitted: image()?,
            light: [array(grid, 2, 2 * vector)?, array(grid, 2, launch.max(2 * vector))?],
            gradients: pair(probe_grid, 1, vector)?,
            probes: pair(probe_grid, 1, Linked::size_of("realtime/gradient", "Probe")?)?,
            tiles: gpu.buffer("the tiles with mirrors", TILE_LIST_HEAD + 4 * tile_count)?,
            hits: array(pixels, 1, vector)?,
            layers: array(pixels, 2, Linked::size_of("realtime/frame", "PixelLayer")?)?,
            sites: array(grid, 2, Linked::size_of("realtime/frame", "Site")?)?,
            history: array(grid, 2, 2 * vector)?,
            fresh_reservoirs: array(grid, 1, Linked::size_of("realtime/restir", "FreshReservoir")?)?,
            guides: pair(grid, 2, Linked::size_of("realtime/frame", "Guide")?)?,
            moments: pair(grid, 2, vector)?,
            reservoirs: pair(grid, 1, Linked::size_of("realtime/restir", "Reservoir")?)?,
        })
    }

    /// Makes this frame's pairs the last one's, and binds all under their names for writing and for reading.
    pub fn begin_frame(&mut self, bindings: &mut Bindings) {
        for pair in [&mut self.guides, &mut self.moments, &mut self.reservoirs] {
            pair.reverse();
        }
        for (names, buffer) in [
            (&["found_hits", "first_hits"][..], &self.hits),
            (&["written_tiles", "listed_tiles"], &self.tiles),
            (&["written_layers", "pixel_layers"], &self.layers),
            (&["written_sites", "sites"], &self.sites),
            (&["written_history", "light_history"], &self.history),
            (&["written_fresh_reservoirs", "fresh_reservoirs"], &self.fresh_reservoirs),
            (&["written_guides", "guides"], &self.guides[0]),
            (&["previous_guides"], &self.guides[1]),
            (&["written_moments", "moments"], &self.moments[0]),
            (&["previous_moments"], &self.moments[1]),
            (&["written_reservoirs"], &self.reservoirs[0]),
            (&["previous_reservoirs"], &self.reservoirs[1]),
            (&["first_light", "traced_light", "raw_light", "grid_light"], &self.light[0]),
            (&["written_launches", "launches", "blended_light"], &self.light[1]),
            (&["gradients"], &self.gradients[0]),
        ] {
            for name in names {
                bindings.buffer(name, buffer);
            }
        }
        bindings
            .texture("emitted_output", &self.emitted)
            .texture("emitted", &self.emitted)
            .texture("realtime_motion_output", &self.motion)
            .texture("realtime_motion", &self.motion)
            .texture("composed_output", &self.color);
    }
}
