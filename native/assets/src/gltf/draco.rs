//! KHR_draco_mesh_compression.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, MeshDecoder, PointIndex};

use super::accessor::{Component, Floats};
use super::buffers::Buffers;
use super::schema::Draco;
use crate::error::decode_guarded;
use crate::limits::{self, Budget};
use crate::{Error, ErrorKind, Result};

/// About what the decoder's connectivity tables take.
const WORKING_BYTES_PER_TRIANGLE: u64 = 64;

pub struct DracoMesh(draco_core::Mesh);

impl DracoMesh {
    pub fn decode(buffers: &Buffers, draco: &Draco) -> Result<Self> {
        let (bytes, remaining) = (buffers.view(draco.buffer_view)?, buffers.budget.remaining());
        let most_triangles = limits::TRIANGLES.min(remaining / WORKING_BYTES_PER_TRIANGLE);
        let limits = DecodeLimits::default()
            .with_max_faces(most_triangles)
            .with_max_points(3 * most_triangles)
            .with_max_decoded_bytes(remaining);
        let mut mesh = draco_core::Mesh::new();
        decode_guarded("the Draco data", || {
            let decoded =
                MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
            decoded.map_err(|error| match error.kind() {
                draco_core::ErrorKind::LimitExceeded => {
                    Error::new(ErrorKind::TooLarge, format!("Draco: {error}"))
                }
                _ => Error::invalid(format!("the Draco data is damaged ({error})")),
            })
        })?;
        buffers.budget.consume(mesh.num_faces(), size_of::<[u32; 3]>())?;
        Ok(Self(mesh))
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.0.faces().iter().map(|face| face.map(|corner| corner.0)).collect()
    }

    pub fn floats(&self, id: usize, normalized: bool, budget: &Budget) -> Result<Floats> {
        let attribute = u32::try_from(id).ok().and_then(|id| self.0.attribute_by_unique_id(id));
        let attribute = (attribute.filter(|attribute| attribute.num_components() > 0))
            .ok_or_else(|| Error::invalid(format!("the Draco data has no attribute {id}")))?;
        let component = match attribute.data_type() {
            DataType::Int8 => Component::I8,
            DataType::Uint8 => Component::U8,
            DataType::Int16 => Component::I16,
            DataType::Uint16 => Component::U16,
            DataType::Int32 => Component::I32,
            DataType::Uint32 => Component::U32,
            DataType::Float32 => Component::F32,
            other => {
                return Err(Error::invalid(format!("the Draco attribute is {other:?}, which glTF lacks")));
            }
        };
        let (width, convert) = (usize::from(attribute.num_components()), component.to_float(normalized));
        budget.consume(self.0.num_points(), width * size_of::<f32>())?;
        let mut values = limits::zeroed(self.0.num_points() * width)?;
        for (point, to) in values.chunks_exact_mut(width).enumerate() {
            let entry = attribute.mapped_index(PointIndex(point as u32)).0 as usize;
            let from =
                attribute.buffer().data().get(entry.saturating_mul(attribute.byte_stride() as usize)..);
            let from = (from.filter(|from| from.len() >= width * component.size()))
                .ok_or_else(|| Error::invalid("the Draco data is damaged (a vertex has no value)"))?;
            let from = from.chunks_exact(component.size());
            to.iter_mut().zip(from).for_each(|(to, from)| *to = convert(component.read(from)));
        }
        Ok(Floats { width, values })
    }
}
