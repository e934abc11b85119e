//! Pipelines, and the bind groups that their shaders ask for.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use wgpu::BindingResource;

use crate::compiler::Wanted;
use crate::reflect::layout_entries;
use crate::resource::Shape;
use crate::shader::{Interface, Linked, Variable, parse};
use crate::{Bindings, Constant, Define, Error, Gpu, Resource, Result, Shader, ShaderDefines, lockstep};

/// The largest offset alignment that an adapter may ask for.
const UNIFORM_ALIGNMENT: usize = 256;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    module: &'static str,
    entry: &'static str,
    pub defines: ShaderDefines,
    raster: Option<RasterState>,
    /// Tables that have outgrown their heap.
    unpacked: Vec<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RasterState {
    pub vertex_entry: &'static str,
    pub color: Option<(wgpu::TextureFormat, Option<wgpu::BlendState>)>,
    /// `None` without a depth target.
    pub writes_depth: Option<bool>,
    pub cull_backs: bool,
}

pub(crate) enum Compiled {
    Compute(wgpu::ComputePipeline),
    Raster(wgpu::RenderPipeline),
}

pub(crate) struct Pipeline {
    pub label: &'static str,
    pub compiled: Compiled,
    pub interface: Interface,
    /// For [`crate::Workgroups::Threads`].
    pub group_size: u32,
    layouts: Vec<wgpu::BindGroupLayout>,
    /// A stand-in's binding array may be longer than the scene's.
    array_length: usize,
    /// A binding array may hold thousands of textures, so its group is kept while they stay the same.
    array_group: Mutex<Option<(Arc<[wgpu::TextureView]>, wgpu::BindGroup)>>,
}

impl PipelineKey {
    pub fn wanted(shader: Shader, raster: Option<RasterState>, bindings: &Bindings) -> Wanted {
        let unpacked = bindings
            .0
            .iter()
            .filter(|it| matches!(&it.resource, Resource::Growing(table) if table.has_left_heap()));
        let (Shader { module, entry, defines, .. }, unpacked) =
            (shader, unpacked.map(|it| it.name).collect());
        (Self { module, entry, defines, raster, unpacked }, shader.general())
    }

    pub fn with_defines(&self, defines: ShaderDefines) -> Self {
        Self { defines, ..self.clone() }
    }
}

impl Pipeline {
    /// Any thread may compile, so its faults are kept apart from those of the frame that is being drawn.
    pub fn new(gpu: &Gpu, key: &PipelineKey) -> Result<Self> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, OutOfMemory, Internal].map(|filter| gpu.device.push_error_scope(filter));
        let made = Self::compile(gpu, key);
        let faults: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        if gpu.is_lost() {
            gpu.check()?;
        }
        faults.into_iter().next().map_or(made, |fault| Err(fault.into()))
    }

    fn compile(gpu: &Gpu, key: &PipelineKey) -> Result<Self> {
        let PipelineKey { entry, defines, raster, unpacked, .. } = key;
        let (start, label, cache) = (Instant::now(), Some(*entry), gpu.pipeline_cache.as_ref());
        let entries: Vec<_> = raster.iter().map(|raster| raster.vertex_entry).chain([*entry]).collect();
        let for_device = defines.with(Define::Lockstep, gpu.workarounds().lockstep);
        let Linked { mut wgsl, interface } = Linked::new(key.module, &entries, for_device, unpacked)?;
        let linked = start.elapsed();
        if gpu.workarounds().uniforms_as_storage {
            wgsl = wgsl.replace("var<uniform>", "var<storage>");
        }
        let parsed = parse(&wgsl)?;
        let widest = gpu
            .device
            .limits()
            .max_compute_workgroup_size_x
            .min(gpu.device.limits().max_compute_invocations_per_workgroup);
        let group_size = lockstep::group_size(&parsed).map(|size| size.min(widest));
        if let Some(size) = group_size {
            wgsl = lockstep::with_group_size(&wgsl, size)?;
        }
        let layouts = layout_entries(&parsed, &wgsl)?.into_iter().map(|entries| {
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries })
        });
        let layouts: Vec<_> = layouts.collect();
        let layout = Some(&gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
            ..Default::default()
        }));
        let descriptor =
            wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl(wgsl.into()) };
        // Counting every loop's turns costs the tracer up to a tenth of its speed. Indices are still checked.
        let checks =
            wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
        // SAFETY: every loop in these shaders ends: it counts to a limit, or walks a finite tree.
        let module = &unsafe { gpu.device.create_shader_module_trusted(descriptor, checks) };

        let options = wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        };
        let compiled = match raster {
            None => Compiled::Compute(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout,
                module,
                entry_point: label,
                compilation_options: options,
                cache,
            })),
            Some(raster) => {
                let color = raster
                    .color
                    .map(|(format, blend)| Some(wgpu::ColorTargetState { blend, ..format.into() }));
                Compiled::Raster(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                    label,
                    layout,
                    vertex: wgpu::VertexState {
                        module,
                        entry_point: Some(raster.vertex_entry),
                        compilation_options: options.clone(),
                        buffers: &[],
                    },
                    primitive: wgpu::PrimitiveState {
                        cull_mode: raster.cull_backs.then_some(wgpu::Face::Back),
                        ..Default::default()
                    },
                    depth_stencil: raster.writes_depth.map(|writes| wgpu::DepthStencilState {
                        format: wgpu::TextureFormat::Depth32Float,
                        depth_write_enabled: Some(writes),
                        depth_compare: Some(wgpu::CompareFunction::Greater),
                        stencil: Default::default(),
                        bias: Default::default(),
                    }),
                    multisample: Default::default(),
                    fragment: Some(wgpu::FragmentState {
                        module,
                        entry_point: label,
                        compilation_options: options,
                        targets: color.as_slice(),
                    }),
                    multiview_mask: None,
                    cache,
                }))
            }
        };
        log::debug!(
            "compiled {entry} in {:.0?}, of which {linked:.0?} to link: {defines:?}",
            start.elapsed()
        );
        let array_length = defines.constant(Constant::TextureCapacity) as usize;
        Ok(Self {
            label: entry,
            compiled,
            interface,
            group_size: group_size.unwrap_or(64),
            layouts,
            array_length,
            array_group: Mutex::default(),
        })
    }

    /// Checks a pass's declarations against the shader's. Returns the resources in use, each with its stride.
    pub fn match_bindings(&self, bindings: &Bindings) -> Result<Vec<(Resource, Option<u64>)>> {
        let check = |variable: &Variable| {
            let binding =
                bindings.get(&variable.name).ok_or_else(|| self.refuse(&variable.name, "is not declared"))?;
            if variable.is_written && !binding.is_written {
                return Err(self.refuse(&variable.name, "is not declared as written"));
            }
            match &binding.resource {
                Resource::Slot(slot) if matches!(slot.shape, Shape::Array(element, _) if element != variable.element) => {
                    Err(self.refuse(
                        &variable.name,
                        &format!("holds {}, unlike {}", variable.element, slot.label),
                    ))
                }
                resource => Ok((resource.clone(), Some(variable.bytes))),
            }
        };
        self.interface.variables.iter().map(check).collect()
    }

    pub fn append_uniforms(&self, bindings: &Bindings, block: &mut Vec<u8>) -> Result<()> {
        for Variable { name, bytes, .. } in &self.interface.uniforms {
            let end = block.len() + bytes.next_multiple_of(16) as usize;
            match bindings.get(name).map(|binding| &binding.resource) {
                Some(Resource::Uniform(value)) if value.len() as u64 == *bytes => {
                    block.extend_from_slice(value)
                }
                Some(Resource::Growing(table)) => block.extend(((table.range().1 / 16) as u32).to_le_bytes()),
                _ => return Err(self.refuse(name, "is not declared, or has another size")),
            }
            block.resize(end, 0);
        }
        block.resize(block.len().next_multiple_of(UNIFORM_ALIGNMENT), 0);
        Ok(())
    }

    /// The pass's uniforms are `offset` bytes into their buffer.
    pub fn bind(
        &self,
        gpu: &Gpu,
        bindings: &Bindings,
        uniforms: &wgpu::Buffer,
        offset: u64,
    ) -> Result<Vec<wgpu::BindGroup>> {
        let Interface { variables, uniforms: fields, heap_table, texture_array } = &self.interface;
        let find = |name: &String| bindings.get(name).map(|binding| &binding.resource);
        let resources: Vec<_> = variables.iter().filter_map(|variable| find(&variable.name)).collect();
        let ranges: Vec<_> = resources.iter().map(|resource| resource.range()).collect();
        let heap = heap_table.as_ref().and_then(find).and_then(Resource::range);
        let slice = |buffer, offset, size| {
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size: wgpu::BufferSize::new(size) })
        };
        let plain = resources.iter().zip(&ranges).filter_map(|pair| match pair {
            (_, Some((buffer, offset, size))) => Some(slice(buffer, *offset, *size)),
            (Resource::Sampler(sampler), _) => Some(BindingResource::Sampler(sampler)),
            (Resource::Tlas(tlas), _) => Some(tlas.as_binding()),
            (other, _) => other.view().map(BindingResource::TextureView),
        });
        let uniform_bytes = fields.iter().map(|field| field.bytes.next_multiple_of(16)).sum();
        let uniforms = (uniform_bytes > 0).then(|| slice(uniforms, offset, uniform_bytes));
        let all = plain.chain(uniforms).chain(heap.as_ref().map(|(heap, ..)| heap.as_entire_binding()));
        let mut groups = vec![create_group(gpu, &self.layouts[0], all)];

        if let Some(name) = texture_array {
            let Some(Resource::Textures(views)) = find(name) else {
                return Err(self.refuse(name, "is not declared"));
            };
            let mut kept = self.array_group.lock();
            kept.take_if(|(old, _)| !Arc::ptr_eq(old, views));
            let (_, group) = kept.get_or_insert_with(|| {
                let list: Vec<_> = views.iter().cycle().take(self.array_length).collect();
                (
                    Arc::clone(views),
                    create_group(gpu, &self.layouts[1], [BindingResource::TextureViewArray(&list)]),
                )
            });
            groups.push(group.clone());
        }
        Ok(groups)
    }

    fn refuse(&self, name: &str, problem: &str) -> Error {
        Error::Internal(format!("in the pass {}, {name} {problem}", self.label))
    }
}

fn create_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
