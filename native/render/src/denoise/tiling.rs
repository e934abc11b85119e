//! Cuts a picture into overlapping tiles whose activations fit a memory bound.

use glam::UVec2;

use crate::gpu::shader_struct;

/// Four poolings make the network work in cells of this many pixels a side.
const CELL: u32 = 16;
/// No input further than this many cells from a cell reaches it, so tiles give the whole picture's very bits.
const OVERLAP: u32 = 5;

shader_struct! { "denoise/picture",
    pub struct NetworkTile {
        pub origin: UVec2,
        pub size: UVec2,
        pub kept_start: UVec2,
        pub kept_end: UVec2,
    }
}

impl NetworkTile {
    pub fn cells(&self) -> u64 {
        (self.size / CELL).as_u64vec2().element_product()
    }
}

/// No tile has more than `most_cells`, unless that is too few for one cell and its overlap.
pub fn cut(size: UVec2, most_cells: u64) -> Vec<NetworkTile> {
    let cells = size.map(|side| side.div_ceil(CELL));
    let mut counts = UVec2::ONE;
    let kept = loop {
        let kept = (cells + counts - 1) / counts;
        let seen = (kept + OVERLAP * (counts - 1).min(UVec2::splat(2))).min(cells);
        if seen.as_u64vec2().element_product() <= most_cells || kept == UVec2::ONE {
            break kept;
        }
        counts[kept.max_position()] += 1;
    };
    let starts = |axis: usize| (0..cells[axis]).step_by(kept[axis] as usize);
    let tiles = starts(1).flat_map(|y| starts(0).map(move |x| UVec2::new(x, y))).map(|start| {
        let origin = start.saturating_sub(UVec2::splat(OVERLAP));
        NetworkTile {
            origin: origin * CELL,
            size: ((start + kept + OVERLAP).min(cells) - origin) * CELL,
            kept_start: start * CELL,
            kept_end: ((start + kept) * CELL).min(size),
        }
    });
    tiles.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_keep_to_the_bound_and_cover_each_pixel_once() {
        for size in [[1, 1], [1920, 1080], [16_384, 17], [33, 5000], [16_384, 16_384]].map(UVec2::from) {
            for most_cells in [200, 2000, 5000] {
                let tiles = cut(size, most_cells);
                assert!(tiles.iter().all(|tile| tile.cells() <= most_cells));
                let kept = tiles.iter().map(|tile| (tile.kept_end - tile.kept_start).element_product());
                assert_eq!(kept.sum::<u32>(), size.element_product());
            }
        }
    }
}
