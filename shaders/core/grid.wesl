// A uniform grid filled by counting sort. Cells lie row after row, so a stretch of one row is one run of
// entries. The order within a cell follows the timing of atomics, and no result may depend on it.

struct GridShape {
    low: vec2f,
    size: vec2u,
    cells_per_metre: f32,
}

// Covers the rounding of positions into cells.
const GRID_SLACK = 0.01;

// In cells from the grid's corner.
fn grid_point(shape: GridShape, position: vec2f) -> vec2f {
    return (position - shape.low) * shape.cells_per_metre;
}

fn grid_cell(shape: GridShape, point: vec2f) -> vec2u {
    return vec2u(clamp(point, vec2f(), vec2f(shape.size - 1u)));
}

fn grid_index(shape: GridShape, cell: vec2u) -> u32 {
    return cell.y * shape.size.x + cell.x;
}
