use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use parking_lot::Mutex;
use wgpu::{BufferUsages, Features};

use crate::adapter::BINDING_ARRAYS;
use crate::compiler::{Compiler, Policy};
use crate::pipeline::PipelineKey;
use crate::submission::TIMED_PASSES;
use crate::{AdapterReport, Bindings, Error, GpuOptions, Result, Shader, Workarounds};

/// An open device with its compiled shaders. Clones share both.
#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Its ray queries are in hardware, and have traced a known scene right.
    pub prefers_ray_queries: bool,
    pub(crate) options: Arc<GpuOptions>,
    pub(crate) report: Arc<AdapterReport>,
    pub(crate) compiler: Arc<Compiler>,
    pub(crate) policy: Policy,
    /// The driver's own compiled code, where it can be saved.
    pub(crate) pipeline_cache: Option<wgpu::PipelineCache>,
    /// How many are running in the background.
    pub(crate) jobs: Arc<AtomicUsize>,
    /// Timestamps, and what they are resolved into. All pass lists share them, as Metal allows only 32 sets.
    pub(crate) queries: Arc<Mutex<Option<(wgpu::QuerySet, wgpu::Buffer)>>>,
    /// wgpu reports faults through callbacks. The first one waits here for [`Gpu::check`].
    pub(crate) fault: Arc<Mutex<Option<Error>>>,
}

impl Gpu {
    pub fn adapters(options: &GpuOptions) -> Vec<AdapterReport> {
        options.candidates(&options.instance()).iter().map(AdapterReport::of).collect()
    }

    pub fn new(options: &GpuOptions) -> Result<Self> {
        let instance = options.instance();
        let adapter = options.choose(&instance)?;
        let wanted = BINDING_ARRAYS
            | Features::EXPERIMENTAL_RAY_QUERY
            | Features::TIMESTAMP_QUERY
            | Features::TIMESTAMP_QUERY_INSIDE_PASSES
            | Features::PIPELINE_CACHE
            | Features::SHADER_F16
            | Features::EXPERIMENTAL_COOPERATIVE_MATRIX;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: crate::adapter::limits(&adapter),
            // SAFETY: `bvh` avoids ray queries, and the denoiser's matrices stay within their arrays.
            experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
            // Upload blocks are half this size. One should hold all frames in flight, or the driver allocates in each.
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: 32 << 20..64 << 20,
            },
            ..Default::default()
        };
        let (device, queue) = crate::sharing::open_device(&adapter, descriptor).map_err(|error| {
            Error::NoAdapter(format!("{} cannot be opened: {error}", adapter.get_info().name))
        })?;

        let fault = Arc::new(Mutex::new(None));
        let sink = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| {
            sink.lock().get_or_insert(error.into());
        }));
        let sink = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, message| *sink.lock() = Some(Error::DeviceLost(message)));

        let report = Arc::new(AdapterReport::of(&adapter));
        log::info!("rendering on {} ({})", report.name, report.driver);
        let gpu = Self {
            instance,
            adapter,
            device,
            queue,
            prefers_ray_queries: false,
            options: Arc::new(options.clone()),
            report,
            compiler: Arc::default(),
            policy: Policy::Wait,
            pipeline_cache: None,
            jobs: Arc::default(),
            queries: Arc::default(),
            fault,
        };
        *gpu.queries.lock() = gpu.report.timestamps.then(|| {
            let (ty, count) = (wgpu::QueryType::Timestamp, 2 * TIMED_PASSES as u32);
            let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
            let set = gpu.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count });
            (set, gpu.raw_buffer("timestamps", (count * wgpu::QUERY_SIZE).into(), usage))
        });
        Ok(gpu)
    }

    /// The same device, treated as the lesser adapter that `report` describes.
    pub fn with_report(&self, report: AdapterReport) -> Self {
        Self { report: Arc::new(report), ..self.clone() }
    }

    /// Names the drivers that can read what [`Self::cached_pipelines`] gives. `None` where there is no such thing.
    pub fn pipeline_cache_key(&self) -> Option<String> {
        let is_supported = self.device.features().contains(Features::PIPELINE_CACHE);
        wgpu::util::pipeline_cache_key(&self.adapter.get_info()).filter(|_| is_supported)
    }

    /// From now on compiled code is collected, starting with `saved`.
    ///
    /// # Safety
    /// `saved` is what [`Self::cached_pipelines`] gave under the same key, unchanged.
    pub unsafe fn cache_pipelines(&mut self, saved: Option<&[u8]>) {
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data: saved, fallback: true };
        // SAFETY: the caller's promise is the one that wgpu asks for.
        self.pipeline_cache = Some(unsafe { self.device.create_pipeline_cache(&descriptor) });
    }

    pub fn cached_pipelines(&self) -> Option<Vec<u8>> {
        self.pipeline_cache.as_ref()?.get_data()
    }

    pub fn workarounds(&self) -> Workarounds {
        Workarounds::of(&self.report)
    }

    pub fn report(&self) -> &AdapterReport {
        &self.report
    }

    /// Returns the first fault since the last call. A lost device stays lost.
    pub fn check(&self) -> Result<()> {
        self.check_allocation(None)
    }

    /// The same, just after asking for that many bytes for that purpose.
    pub(crate) fn check_allocation(&self, wanted: Option<(&'static str, u64)>) -> Result<()> {
        if self.fault.lock().is_none() {
            return Ok(());
        }
        // Calls on a lost device fail in other ways first, and wgpu tells of the loss only once it is idle.
        if !self.is_lost() {
            drop(self.poll(wgpu::PollType::wait_indefinitely()));
        }
        let mut kept = self.fault.lock();
        let fault = kept.take_if(|fault| !matches!(fault, Error::DeviceLost(_))).or_else(|| kept.clone());
        drop(kept);
        match fault {
            Some(Error::OutOfMemory { .. }) => {
                Err(Error::OutOfMemory { wanted, held: self.allocated_bytes() })
            }
            other => other.map_or(Ok(()), Err),
        }
    }

    /// wgpu panics if the driver reports a loss while it polls. That becomes a fault for [`Gpu::check`].
    pub fn poll(&self, until: wgpu::PollType) -> std::result::Result<(), wgpu::PollError> {
        let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(until).map(drop)));
        polled.unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().cloned().unwrap_or_default();
            *self.fault.lock() = Some(Error::DeviceLost(message));
            Ok(())
        })
    }

    /// Whether the device is known to be lost.
    pub fn is_lost(&self) -> bool {
        matches!(*self.fault.lock(), Some(Error::DeviceLost(_)))
    }

    /// A new device, chosen as this one was. Nothing of this one can be used on it.
    pub fn reopen(&self) -> Result<Self> {
        let new = Self::new(&self.options)?;
        Ok(Self { prefers_ray_queries: self.prefers_ray_queries && new.report == self.report, ..new })
    }

    /// GPU memory held by buffers and textures, where the back end tells.
    pub fn allocated_bytes(&self) -> u64 {
        self.device.generate_allocator_report().map_or(0, |report| report.total_allocated_bytes)
    }

    /// Compiles a compute shader ahead of its first pass.
    pub fn compile(&self, shader: Shader) -> Result<()> {
        self.stride(shader, "").map(drop)
    }

    /// The bytes that an element takes in one of a compute shader's arrays, if it uses that.
    pub fn stride(&self, shader: Shader, array: &str) -> Result<Option<u64>> {
        let pipelines = self.pipelines(&[Some(PipelineKey::wanted(shader, None, &Bindings::default()))])?;
        let mut variables = pipelines.iter().flatten().flat_map(|pipeline| &pipeline.interface.variables);
        Ok(variables.find(|variable| variable.name == array).map(|variable| variable.bytes))
    }

    pub(crate) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }
}
