use sunfleck_scene::check;

use crate::error::Checked;

/// A map that is stretched over the whole world. Its first row is at the lowest y. Any cell but 0 is a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walls<'a> {
    pub width: u32,
    pub height: u32,
    pub cells: &'a [u8],
}

impl Walls<'_> {
    const MAX_SIZE: u32 = 4096;

    pub(crate) fn bits(&self) -> Checked<Vec<u32>> {
        check::count("width", self.width, 1, Self::MAX_SIZE)?;
        check::count("height", self.height, 1, Self::MAX_SIZE)?;
        check::image_size("cells", self.width, self.height, self.cells.len())?;
        let word = |cells: &[u8]| cells.iter().rfold(0, |bits, &cell| bits << 1 | u32::from(cell != 0));
        Ok(self.cells.chunks(32).map(word).collect())
    }
}
