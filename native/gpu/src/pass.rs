//! A linear list of passes. It is recorded first. Submitting resolves its pipelines and memory, and then executes it.

use std::sync::Arc;
use std::time::Instant;

use crate::compiler::Wanted;
use crate::pipeline::{Compiled, Pipeline, PipelineKey};
use crate::pool::Request;
use crate::resource::Shape;
use crate::submission::TIMED_PASSES;
use crate::{Bindings, Draw, Error, Gpu, Resource, Result, Shader, Submission, TransientPool};

pub struct PassList {
    pub gpu: Gpu,
    passes: Vec<(Work, Bindings)>,
    pool: TransientPool,
}

type Encode = Box<dyn FnOnce(&mut wgpu::CommandEncoder) -> Option<()>>;

enum Work {
    Compute(Shader, Workgroups),
    Draw(Shader, Draw),
    Encode(Encode),
    Split,
}

pub enum Workgroups {
    Direct([u32; 3]),
    /// A row with at least this many threads, for a kernel whose workgroups have 64 unless they run in lockstep.
    Threads(u32),
    /// Their counts are in a buffer, this many bytes in.
    Indirect(Resource, u64),
}

/// The workgroups of 8 by 8 threads that cover an image, in each of its layers.
pub fn tiles(size: impl Into<[u32; 2]>, layers: u32) -> Workgroups {
    let [width, height] = size.into();
    Workgroups::Direct([width.div_ceil(8), height.div_ceil(8), layers])
}

/// At least `count` threads in workgroups of 64. The shader numbers them with `thread_index`.
pub fn threads(count: u32) -> Workgroups {
    const ROW: u32 = 1 << 15;
    Workgroups::Direct([count.div_ceil(64).min(ROW), count.div_ceil(64 * ROW), 1])
}

impl PassList {
    /// Its transient memory is freed after it.
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), passes: Vec::new(), pool: TransientPool::default() }
    }

    /// Its transient memory is kept in the pool.
    pub fn use_pool(&mut self, pool: &TransientPool) {
        self.pool = pool.clone();
    }

    /// Adds a pass, whose resources go into the result. It is timed under its entry point's name.
    pub fn compute(&mut self, shader: Shader, workgroups: Workgroups) -> &mut Bindings {
        self.add(Work::Compute(shader, workgroups))
    }

    pub fn draw(&mut self, shader: Shader, draw: Draw) -> &mut Bindings {
        self.add(Work::Draw(shader, draw))
    }

    /// Adds commands that need no pipeline. `encode` gives `None` if a resource is not what it needs.
    pub fn encode<const N: usize>(
        &mut self,
        resources: [Resource; N],
        encode: impl FnOnce(&mut wgpu::CommandEncoder, [Resource; N]) -> Option<()> + 'static,
    ) {
        let declared = resources.clone();
        let bindings = self.add(Work::Encode(Box::new(|encoder| encode(encoder, resources))));
        declared.into_iter().fold(bindings, |bindings, resource| bindings.write("", resource));
    }

    /// Zeroes that many of a buffer's first bytes, or all.
    pub fn clear(&mut self, buffer: impl Into<Resource>, bytes: Option<u64>) {
        self.encode([buffer.into()], move |encoder, [buffer]| {
            buffer
                .range()
                .map(|(buffer, offset, size)| encoder.clear_buffer(&buffer, offset, bytes.or(Some(size))))
        });
    }

    pub fn copy_buffer(&mut self, from: impl Into<Resource>, to: impl Into<Resource>, bytes: u64) {
        self.encode([from.into(), to.into()], move |encoder, [from, to]| {
            let ((from, from_offset, _), (to, to_offset, _)) = (from.range()?, to.range()?);
            encoder.copy_buffer_to_buffer(&from, from_offset, &to, to_offset, bytes);
            Some(())
        });
    }

    pub fn copy_image(&mut self, from: impl Into<Resource>, to: impl Into<Resource>) {
        self.encode([from.into(), to.into()], |encoder, [from, to]| {
            let (from, to) = (from.view()?.texture(), to.view()?.texture());
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
            Some(())
        });
    }

    /// The passes so far reach the driver by themselves, so that long work does not set off its watchdog.
    pub fn split(&mut self) {
        self.add(Work::Split);
    }

    /// Submits the passes so far, and carries on with none.
    pub fn flush(&mut self) -> Result<Submission> {
        Self { passes: std::mem::take(&mut self.passes), ..Self::new(&self.gpu) }.submit()
    }

    /// Whether submitting would wait for no pipeline. Those that are missing then compile in the background.
    pub fn is_compiled(&self) -> bool {
        self.gpu.has_pipelines(&self.wanted())
    }

    pub fn submit(self) -> Result<Submission> {
        let pipelines = self.gpu.pipelines(&self.wanted())?;
        if self.gpu.is_dry_run() {
            return Ok(Submission::of_dry_run());
        }
        self.pool.allocate(&self.gpu, &self.requests(&pipelines)?)?;
        self.execute(&pipelines)
    }

    fn wanted(&self) -> Vec<Option<Wanted>> {
        let wanted = self.passes.iter().map(|(work, bindings)| match work {
            Work::Compute(shader, _) => Some(PipelineKey::wanted(*shader, None, bindings)),
            Work::Draw(shader, draw) => Some(PipelineKey::wanted(*shader, Some(draw.state()), bindings)),
            _ => None,
        });
        wanted.collect()
    }

    fn add(&mut self, work: Work) -> &mut Bindings {
        self.passes.push((work, Bindings::default()));
        &mut self.passes.last_mut().expect("a pass was just added").1
    }

    /// The resources that have no memory yet, of those that the shaders' variants use.
    fn requests(&self, pipelines: &[Option<Arc<Pipeline>>]) -> Result<Vec<Request>> {
        let mut requests = Vec::<Request>::new();
        for (pass, ((work, bindings), pipeline)) in self.passes.iter().zip(pipelines).enumerate() {
            let mut uses = match (work, pipeline) {
                (_, Some(pipeline)) => pipeline.match_bindings(bindings)?,
                _ => bindings.0.iter().map(|binding| (binding.resource.clone(), None)).collect(),
            };
            match work {
                Work::Draw(_, draw) => uses.extend(draw.targets().into_iter().flatten().map(|it| (it, None))),
                Work::Compute(_, Workgroups::Indirect(counts, _)) => uses.push((counts.clone(), None)),
                _ => {}
            }
            for (resource, stride) in uses {
                let Resource::Slot(slot) = resource else { continue };
                if slot.memory.get().is_some() {
                    if slot.is_transient {
                        return Err(Error::Internal(format!(
                            "{} is transient, but is in two lists",
                            slot.label
                        )));
                    }
                    continue;
                }
                let index =
                    requests.iter().position(|other| Arc::ptr_eq(&other.slot, &slot)).unwrap_or_else(|| {
                        requests.push(Request { shape: slot.shape, slot, first_pass: pass, last_pass: pass });
                        requests.len() - 1
                    });
                let request = &mut requests[index];
                request.last_pass = pass;
                if let (Shape::Array(_, count), Some(stride)) = (request.shape, stride) {
                    request.shape = Shape::Bytes(count.max(1) * stride);
                    self.gpu.check_buffer_size(request.slot.label, count * stride)?;
                }
            }
        }
        match requests.iter().find(|request| matches!(request.shape, Shape::Array(..))) {
            Some(request) => {
                Err(Error::Internal(format!("no shader gives the size of {}", request.slot.label)))
            }
            None => Ok(requests),
        }
    }

    fn execute(self, pipelines: &[Option<Arc<Pipeline>>]) -> Result<Submission> {
        let (gpu, start) = (&self.gpu, Instant::now());
        // Each pass has one uniform buffer, and they all share one allocation.
        let (mut uniforms, mut offsets) = (Vec::new(), Vec::new());
        for ((_, bindings), pipeline) in self.passes.iter().zip(pipelines) {
            offsets.push(uniforms.len() as u64);
            pipeline.iter().try_for_each(|pipeline| pipeline.append_uniforms(bindings, &mut uniforms))?;
        }
        let uniforms = gpu.uniform_buffer(&uniforms);

        let (queries, mut timed) = (gpu.queries.lock(), Vec::new());
        let mut encoder = gpu.encoder();
        // Each of wgpu's passes costs the host more than a dispatch, so they share one if they can still be timed.
        let shares_passes = queries.is_none()
            || gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);
        let mut open_pass = None;
        for (((work, bindings), pipeline), offset) in self.passes.into_iter().zip(pipelines).zip(offsets) {
            let groups = pipeline.as_ref().map(|pipeline| pipeline.bind(gpu, &bindings, &uniforms, offset));
            let groups = groups.transpose()?.unwrap_or_default();
            let first_query = 2 * timed.len() as u32;
            let (beginning_of_pass_write_index, end_of_pass_write_index) =
                (Some(first_query), Some(first_query + 1));
            let query_set = queries.as_ref().filter(|_| timed.len() < TIMED_PASSES).map(|(set, _)| set);
            timed.extend(pipeline.iter().filter(|_| query_set.is_some()).map(|pipeline| pipeline.label));
            open_pass.take_if(|_| !shares_passes || !matches!(work, Work::Compute(..)));
            let encoded = match (work, pipeline.as_ref().map(|pipeline| &pipeline.compiled)) {
                (Work::Compute(shader, workgroups), Some(Compiled::Compute(compiled))) => {
                    let pass = open_pass.get_or_insert_with(|| {
                        let timestamp_writes = query_set.filter(|_| !shares_passes).map(|query_set| {
                            wgpu::ComputePassTimestampWrites {
                                query_set,
                                beginning_of_pass_write_index,
                                end_of_pass_write_index,
                            }
                        });
                        let descriptor =
                            wgpu::ComputePassDescriptor { label: Some(shader.entry), timestamp_writes };
                        encoder.begin_compute_pass(&descriptor).forget_lifetime()
                    });
                    let timer = query_set.filter(|_| shares_passes).map(|set| (set, first_query));
                    pass.set_pipeline(compiled);
                    (0..).zip(&groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
                    pipeline.as_ref().and_then(|it| dispatch(pass, workgroups, it.group_size, timer))
                }
                (Work::Draw(shader, draw), Some(Compiled::Raster(compiled))) => {
                    let writes = query_set.map(|query_set| wgpu::RenderPassTimestampWrites {
                        query_set,
                        beginning_of_pass_write_index,
                        end_of_pass_write_index,
                    });
                    let mut pass = draw.begin(&mut encoder, shader.entry, writes);
                    pass.set_pipeline(compiled);
                    (0..).zip(&groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
                    draw.calls.into_iter().for_each(|(vertices, instances)| pass.draw(vertices, instances));
                    Some(())
                }
                (Work::Encode(encode), _) => encode(&mut encoder),
                _ => gpu.queue.submit([std::mem::replace(&mut encoder, gpu.encoder()).finish()]).map(drop),
            };
            if encoded.is_none() {
                gpu.check()?;
                return Err(Error::Internal("a pass was given the wrong kind of resource".to_owned()));
            }
        }
        drop(open_pass);
        Submission::new(gpu, encoder, queries.as_ref(), timed, start)
    }
}

/// `timer` has the first of two queries. `None` if the counts are in no buffer.
fn dispatch(
    pass: &mut wgpu::ComputePass,
    workgroups: Workgroups,
    group_size: u32,
    timer: Option<(&wgpu::QuerySet, u32)>,
) -> Option<()> {
    timer.into_iter().for_each(|(set, first)| pass.write_timestamp(set, first));
    match workgroups {
        Workgroups::Direct([x, y, z]) => pass.dispatch_workgroups(x, y, z),
        Workgroups::Threads(count) => pass.dispatch_workgroups(count.div_ceil(group_size), 1, 1),
        Workgroups::Indirect(counts, offset) => pass.dispatch_workgroups_indirect(&counts.range()?.0, offset),
    }
    timer.into_iter().for_each(|(set, first)| pass.write_timestamp(set, first + 1));
    Some(())
}
