//! The tree over the boxes of all pieces. It is small, so it is built again whenever one moves.

use sunfleck_scene::Bounds;

use super::records::ShapeBranch;
use crate::gpu_scene::NONE;

/// `boxes` pairs each piece with its box, and must not be empty.
pub fn build(boxes: &mut [(u32, Bounds)]) -> Vec<ShapeBranch> {
    let mut branches = Vec::with_capacity(2 * boxes.len());
    add(&mut branches, boxes);
    let end = branches.len() as u32;
    branches.iter_mut().filter(|branch| branch.skip == end).for_each(|branch| branch.skip = NONE);
    branches
}

fn add(branches: &mut Vec<ShapeBranch>, boxes: &mut [(u32, Bounds)]) {
    let index = branches.len();
    let Bounds { min: low, max: high } =
        boxes.iter().fold(Bounds::EMPTY, |all, (_, bounds)| all.union(*bounds));
    let piece = if let [(piece, _)] = boxes { *piece } else { NONE };
    branches.push(ShapeBranch { low, skip: 0, high, piece });
    if piece == NONE {
        let count = split(boxes);
        let (first, second) = boxes.split_at_mut(count);
        add(branches, first);
        add(branches, second);
    }
    branches[index].skip = branches.len() as u32;
}

/// Reorders the boxes, and returns how many go in the first child.
fn split(boxes: &mut [(u32, Bounds)]) -> usize {
    // Huge boxes, such as the ground's, would swell every branch above them. They come first, as they shorten most rays.
    let largest = boxes.iter().map(|(_, bounds)| bounds.size().length()).fold(0.0, f32::max);
    let is_small = |(_, bounds): &(u32, Bounds)| bounds.size().length() < largest / 64.0;
    if boxes.iter().any(is_small) {
        boxes.sort_by_key(is_small);
        return boxes.partition_point(|entry| !is_small(entry));
    }
    let centres: Bounds = boxes.iter().map(|(_, bounds)| bounds.center()).collect();
    let axis = centres.size().max_position();
    boxes.select_nth_unstable_by(boxes.len() / 2, |a, b| a.1.center()[axis].total_cmp(&b.1.center()[axis]));
    boxes.len() / 2
}
