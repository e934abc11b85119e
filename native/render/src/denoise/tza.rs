//! Reads Open Image Denoise's tensor archives. Only the embedded ones are read, so a fault in one is a panic.

use std::collections::HashMap;

use half::f16;

pub struct Tensor {
    /// For a convolution's weights: outputs, inputs, rows and columns.
    pub shape: Vec<usize>,
    pub values: Vec<f16>,
}

pub fn read(archive: &[u8]) -> HashMap<&[u8], Tensor> {
    const MAGIC_AND_VERSION: [u8; 4] = [0xd7, 0x41, 2, 0];
    let mut header = Reader(archive);
    assert_eq!(header.bytes(4), MAGIC_AND_VERSION);
    let mut table = Reader(&archive[header.number(8)..]);
    let tensors = (0..table.number(4)).map(|_| {
        let name_length = table.number(2);
        let name = table.bytes(name_length);
        let shape: Vec<_> = (0..table.number(1)).map(|_| table.number(4)).collect();
        // A letter for each axis, then one for the type.
        assert!(matches!(table.bytes(shape.len() + 1), b"oihwh" | b"xh"));
        let bytes = Reader(&archive[table.number(8)..]).bytes(2 * shape.iter().product::<usize>());
        let values = bytes.as_chunks().0.iter().copied().map(f16::from_le_bytes).collect();
        (name, Tensor { shape, values })
    });
    tensors.collect()
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).expect("the archive is whole")
    }

    /// Little-endian.
    fn number(&mut self, bytes: usize) -> usize {
        self.bytes(bytes).iter().rfold(0, |number, &byte| number << 8 | usize::from(byte))
    }
}
