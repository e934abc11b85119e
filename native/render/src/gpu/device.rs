use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wgpu::Features;

use super::adapter::BINDING_ARRAYS;
use super::draw::RasterPipeline;
use super::pipeline::Kernel;
use super::{AdapterReport, GpuOptions, Raster, Shader};
use crate::{Error, Result};

/// An open device with its compiled shaders. Clones share both.
#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    options: Arc<GpuOptions>,
    report: Arc<AdapterReport>,
    kernels: Cache<Shader, Kernel>,
    raster_pipelines: Cache<Raster, RasterPipeline>,
    /// wgpu reports faults through callbacks. The first one waits here for [`Gpu::check`].
    fault: Arc<Mutex<Option<Error>>>,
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
            | Features::SHADER_F16
            | Features::EXPERIMENTAL_COOPERATIVE_MATRIX;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: adapter.limits(),
            // SAFETY: `bvh` avoids ray queries, and the denoiser's matrices stay within their arrays.
            experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
            // Upload blocks are half this size. One should hold all frames in flight, or the driver allocates in each.
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: 32 << 20..64 << 20,
            },
            ..Default::default()
        }))
        .map_err(|error| {
            Error::NoAdapter(format!("{} cannot be opened: {error}", adapter.get_info().name))
        })?;

        let fault = Arc::new(Mutex::new(None));
        let sink = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| {
            lock(&sink).get_or_insert(match error {
                wgpu::Error::OutOfMemory { .. } => Error::OutOfMemory { wanted: None, held: 0 },
                other => Error::Internal(other.to_string()),
            });
        }));
        let sink = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, message| *lock(&sink) = Some(Error::DeviceLost(message)));

        let report = Arc::new(AdapterReport::of(&adapter));
        log::info!("rendering on {} ({})", report.name, report.driver);
        Ok(Self {
            instance,
            adapter,
            device,
            queue,
            options: Arc::new(options.clone()),
            report,
            kernels: Cache::default(),
            raster_pipelines: Cache::default(),
            fault,
        })
    }

    pub fn report(&self) -> &AdapterReport {
        &self.report
    }

    /// Returns the first fault since the last call. A lost device stays lost.
    pub fn check(&self) -> Result<()> {
        self.check_allocation(None)
    }

    /// The same, just after asking for that many bytes for that purpose.
    pub(super) fn check_allocation(&self, wanted: Option<(&'static str, u64)>) -> Result<()> {
        if lock(&self.fault).is_none() {
            return Ok(());
        }
        // Calls on a lost device fail in other ways first, and wgpu tells of the loss only once it is idle.
        if !self.is_lost() {
            drop(self.device.poll(wgpu::PollType::wait_indefinitely()));
        }
        let mut kept = lock(&self.fault);
        let fault = kept.take_if(|fault| !matches!(fault, Error::DeviceLost(_))).or_else(|| kept.clone());
        drop(kept);
        match fault {
            Some(Error::OutOfMemory { .. }) => {
                Err(Error::OutOfMemory { wanted, held: self.allocated_bytes() })
            }
            other => other.map_or(Ok(()), Err),
        }
    }

    /// Whether the device is known to be lost.
    pub fn is_lost(&self) -> bool {
        matches!(*lock(&self.fault), Some(Error::DeviceLost(_)))
    }

    /// A new device, chosen as this one was. Nothing of this one can be used on it.
    pub fn reopen(&self) -> Result<Self> {
        Self::new(&self.options)
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<()> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    pub(crate) fn poll(&self, how: wgpu::PollType) -> Result<()> {
        let polled = self.device.poll(how);
        self.check()?;
        polled.map(drop).map_err(|error| Error::Internal(error.to_string()))
    }

    /// GPU memory held by buffers and textures, where the back end tells.
    pub fn allocated_bytes(&self) -> u64 {
        self.device.generate_allocator_report().map_or(0, |report| report.total_allocated_bytes)
    }

    /// Compiles a compute shader ahead of its first dispatch.
    pub fn compile(&self, shader: &Shader) -> Result<()> {
        self.kernel(shader).map(drop)
    }

    pub(super) fn kernel(&self, shader: &Shader) -> Result<Arc<Kernel>> {
        cached(&self.kernels, shader, || Kernel::new(self, shader))
    }

    pub(super) fn raster_pipeline(&self, raster: &Raster) -> Result<Arc<RasterPipeline>> {
        cached(&self.raster_pipelines, raster, || RasterPipeline::new(self, raster))
    }
}

type Cache<K, V> = Arc<Mutex<HashMap<K, Arc<V>>>>;

fn cached<K: Clone + Eq + Hash, V>(
    cache: &Cache<K, V>,
    key: &K,
    make: impl FnOnce() -> Result<V>,
) -> Result<Arc<V>> {
    if let Some(found) = lock(cache).get(key) {
        return Ok(Arc::clone(found));
    }
    // The lock is free meanwhile, so that threads compile side by side.
    let made = Arc::new(make()?);
    Ok(Arc::clone(lock(cache).entry(key.clone()).or_insert(made)))
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
