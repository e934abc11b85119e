//! Viewports, with the scene on the GPU that they share.

mod queries;
mod scenes;

use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Weak};

use sunfleck_scene::{Scene, check};

pub(crate) use scenes::SceneKey;
use scenes::Scenes;

use crate::denoise::{GuideSums, guide_samples};
use crate::frame_context::FrameContext;
use crate::gpu::{Bindings, Compilation, Gpu, PassList, ShaderDefines, Variants};
use crate::gpu_scene::{GpuScene, PlacedCamera, Purpose};
use crate::{
    Aovs, CrowdGeometry, DebugView, DenoiseQuality, Goal, Matte, Mode, Preloaded, Radiance, RenderSettings,
    Result, Sums, Viewport,
};

/// Names a view. Renderers free what they hold for it once its last clone is gone.
#[derive(Clone, Debug, Default)]
pub struct ViewKey(Arc<()>);

impl PartialEq for ViewKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Renders whichever scene it is given, uploading only what differs from the last call.
pub struct Renderer {
    /// That of the view which calls act on.
    viewport: Viewport,
    /// `None` until a view is selected.
    view: Option<Weak<()>>,
    other_views: Vec<(Weak<()>, Viewport)>,
    crowd: Option<CrowdGeometry>,
    scenes: Scenes,
    preloaded: Vec<Preloaded>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Result<Self> {
        Viewport::new(gpu, RenderSettings::default()).map(Self::with_viewport)
    }

    pub(crate) fn with_viewport(viewport: Viewport) -> Self {
        Self {
            viewport,
            view: None,
            other_views: Vec::new(),
            crowd: None,
            scenes: Scenes::default(),
            preloaded: Vec::new(),
        }
    }

    /// Later calls act on that view. One that is new here starts with those settings.
    pub fn select(&mut self, ViewKey(key): &ViewKey, settings: RenderSettings) -> Result<()> {
        let wanted = Arc::downgrade(key);
        if !self.view.get_or_insert_with(|| wanted.clone()).ptr_eq(&wanted) {
            let mut viewport = match self.other_views.iter().position(|(view, _)| view.ptr_eq(&wanted)) {
                Some(index) => self.other_views.swap_remove(index).1,
                None => settings
                    .validate()
                    .map_err(Into::into)
                    .and_then(|()| Viewport::new(self.gpu().clone(), settings))?,
            };
            viewport.take_denoiser_from(&mut self.viewport);
            let last = (
                self.view.replace(wanted).unwrap_or_default(),
                std::mem::replace(&mut self.viewport, viewport),
            );
            self.other_views.push(last);
        }
        self.other_views.retain(|(view, _)| view.strong_count() > 0);
        Ok(())
    }

    /// Takes in edits that are not to restart this view's picture, though they do restart the others.
    pub async fn overlook_edits(&mut self, scene: &Scene) -> Result<()> {
        let before = self.scenes.of(&self.viewport).map(|scene| scene.version);
        self.with_scene(Some(scene), Purpose::Frame, async |viewport, scene, passes| {
            viewport.overlooked_versions += before.map_or(0, |before| scene.version.saturating_sub(before));
            passes.submit().map(drop)
        })
        .await
    }

    /// Another renderer with the same settings.
    pub fn on_device(&self, gpu: Gpu) -> Result<Self> {
        self.renewed(gpu, self.settings().size()).map(Self::with_viewport)
    }

    /// As the viewport's, except that the settings may be made from this renderer's own.
    pub fn set_settings(&mut self, settings: RenderSettings) -> Result<()> {
        self.viewport.set_settings(settings)
    }

    /// A crowd to show along with the scene. Ray casts and picks pass through it.
    pub fn set_crowd(&mut self, crowd: Option<CrowdGeometry>) {
        self.crowd = crowd;
    }

    /// The next call that is given a scene takes it in, if it is of that scene.
    pub fn offer(&mut self, preloaded: impl IntoIterator<Item = Preloaded>) {
        self.preloaded.extend(preloaded);
    }

    /// Uploads the scene, and has the pipelines of its frames in those modes compile in the background.
    pub async fn foresee(
        &mut self,
        scene: &Scene,
        modes: &[Mode],
        variants: Variants,
        compilation: &Compilation,
    ) -> Result<()> {
        self.with_scene(Some(scene), Purpose::Frame, async |viewport, scene, mut passes| {
            let traces =
                viewport.settings().shadow_catcher.is_some() || viewport.debug_view() != DebugView::Off;
            if traces || modes.iter().any(|&mode| mode != Mode::Raster) {
                scene.update_accelerator(&mut passes, viewport.tracer())?;
            }
            let mut miniature = viewport.miniature(passes.gpu.dry_run(variants, compilation))?;
            // Posing the scene for a sample takes passes that really run.
            for &mode in modes
                .iter()
                .filter(|&&mode| mode != Mode::Progressive || !scene.has_motion())
                .collect::<Vec<_>>()
            {
                miniature.set_mode(mode);
                miniature.settle(scene).await?;
            }
            passes.submit().map(drop)
        })
        .await
    }

    /// Draws one frame of an interactive loop into [`Viewport::output`].
    pub async fn frame(&mut self, scene: &Scene) -> Result<()> {
        self.note_time(scene.time());
        self.with_scene(Some(scene), Purpose::Frame, async |viewport, scene, passes| {
            viewport.draw(passes, scene).await
        })
        .await
    }

    /// Works toward `target` samples for about a tenth of a second, or one sample if that takes longer, and
    /// returns how many there are. It starts over if the picture would differ from the one so far.
    pub async fn accumulate(&mut self, scene: &Scene, target: u32) -> Result<u32> {
        self.advance(scene, Goal::Samples(target)).await
    }

    /// The same for any goal, which is met once the result is at least [`Goal::samples`].
    pub async fn advance(&mut self, scene: &Scene, goal: Goal<'_>) -> Result<u32> {
        self.advance_for(Purpose::Still, scene, goal).await
    }

    /// As [`Self::render`], for a picture that is only measured. Among frames, it makes do with their trees.
    pub async fn sketch(&mut self, scene: &Scene, samples: u32) -> Result<()> {
        let purpose = if self.works_in_background { Purpose::Frame } else { Purpose::Still };
        (self.progressive.is_sketch, self.progressive.state) = (true, None);
        let mut reached = Ok(0);
        while reached.as_ref().is_ok_and(|&reached| reached < samples) {
            reached = self.advance_for(purpose, scene, Goal::Samples(samples)).await;
        }
        (self.progressive.is_sketch, self.progressive.state) = (false, None);
        reached.map(drop)
    }

    async fn advance_for(&mut self, purpose: Purpose, scene: &Scene, goal: Goal<'_>) -> Result<u32> {
        self.with_scene(Some(scene), purpose, async |viewport, scene, mut passes| {
            viewport.shown = None;
            let was_inexact = std::mem::replace(&mut viewport.has_inexact_samples, purpose == Purpose::Frame);
            viewport.progressive.state.take_if(|_| was_inexact && purpose == Purpose::Still);
            let state = viewport.state(scene);
            viewport.progressive.accumulate(&mut passes, scene, state, goal).await
        })
        .await
    }

    /// Accumulates until there are at least that many samples.
    pub async fn render(&mut self, scene: &Scene, samples: u32) -> Result<()> {
        while self.accumulate(scene, samples).await? < samples {}
        Ok(())
    }

    /// Carries on from the sums that [`Viewport::read_sums`] gave for this scene and these settings.
    pub async fn restore(&mut self, scene: &Scene, sums: &Sums) -> Result<()> {
        check::image_size("sums", self.settings().width, self.settings().height, sums.recent.len())?;
        self.accumulate(scene, 0).await?;
        let gpu = self.gpu().clone();
        self.progressive.samples = sums.samples;
        self.progressive.sums.restore(&gpu, sums).and_then(|()| gpu.check())
    }

    /// A denoised copy of `noisy`, which has that many samples of this scene with the present settings.
    pub async fn denoise(
        &mut self,
        scene: &Scene,
        noisy: &Radiance,
        samples: u32,
        quality: DenoiseQuality,
    ) -> Result<Radiance> {
        // The picture may be from a device that has since been lost.
        noisy.gpu.check()?;
        self.with_scene(Some(scene), Purpose::Still, async |viewport, scene, mut passes| {
            let state = viewport.state(scene);
            viewport
                .finish_guides(&mut passes, scene, &guide_samples(state.settings.first_sample, samples))
                .await?;
            viewport.denoise(state, noisy, samples, samples, quality).await
        })
        .await
    }

    /// Works toward those samples of the denoiser's guides for about a tenth of a second, and returns the share that
    /// is done. There must be at least one. What needs the guides traces any that are still missing.
    pub async fn trace_guides(&mut self, scene: &Scene, samples: &Range<u32>) -> Result<f32> {
        self.with_scene(Some(scene), Purpose::Still, async |viewport, scene, mut passes| {
            viewport.trace_guides(&mut passes, scene, samples).await
        })
        .await
    }

    pub async fn read_guides(&mut self, scene: &Scene, samples: &Range<u32>) -> Result<GuideSums> {
        self.with_scene(Some(scene), Purpose::Still, async |viewport, scene, mut passes| {
            viewport.finish_guides(&mut passes, scene, samples).await?.read(&passes.gpu).await
        })
        .await
    }

    pub async fn read_aovs(&mut self, scene: &Scene) -> Result<Aovs> {
        self.trace(Some(scene), Purpose::Still, async |gpu, frame| Aovs::trace(gpu, frame).await).await
    }

    /// Those of the scene that was last given, whatever has become of it since. `None` if there is none.
    pub async fn read_last_aovs(&mut self) -> Result<Option<Aovs>> {
        match self.scenes.of(&self.viewport) {
            Some(_) => {
                self.trace(None, Purpose::Frame, async |gpu, frame| Aovs::trace(gpu, frame).await.map(Some))
                    .await
            }
            None => Ok(None),
        }
    }

    /// Those that the last frame kept, at the size that its integrator rendered.
    pub async fn read_frame_aovs(&self) -> Result<Option<Aovs>> {
        let kept =
            self.scenes.of(&self.viewport).zip(self.shown.as_ref().and_then(|shown| shown.aovs.as_ref()));
        let Some((scene, texels)) = kept else { return Ok(None) };
        Aovs::read(self.gpu(), scene, texels, 1).await.map(Some)
    }

    /// The masks of the objects and of the materials, from that many camera rays a pixel.
    pub async fn read_mattes(&mut self, scene: &Scene, samples: u32) -> Result<[Matte; 2]> {
        self.with_scene(Some(scene), Purpose::Still, async |viewport, uploaded, passes| {
            let state = viewport.state(uploaded);
            Matte::trace(passes, uploaded, state, scene, samples).await
        })
        .await
    }

    /// What a shader of the caller's own needs in order to trace the scene and sample its lights.
    pub async fn shader_inputs(&mut self, scene: &Scene) -> Result<(ShaderDefines, Bindings)> {
        self.trace(Some(scene), Purpose::Still, async |_, frame| {
            Ok((frame.transport_shader("", "").defines, frame.bindings))
        })
        .await
    }

    /// Runs `work` with the scene ready to trace.
    async fn trace<T>(
        &mut self,
        scene: Option<&Scene>,
        purpose: Purpose,
        work: impl AsyncFnOnce(&Gpu, FrameContext) -> Result<T>,
    ) -> Result<T> {
        self.with_scene(scene, purpose, async |viewport, scene, mut passes| {
            scene.pose(&mut passes, None)?;
            scene.prepare_tracing(&mut passes, viewport.tracer())?;
            passes.flush()?;
            let frame = FrameContext::new(scene, viewport.state(scene));
            work(&passes.gpu, frame).await
        })
        .await
    }

    /// `work` gets the passes that bring the GPU's scene up to date. That is kept only if it succeeds.
    pub(crate) async fn with_scene<T>(
        &mut self,
        scene: Option<&Scene>,
        purpose: Purpose,
        work: impl AsyncFnOnce(&mut Viewport, &mut GpuScene, PassList) -> Result<T>,
    ) -> Result<T> {
        let is_interactive = purpose == Purpose::Frame && self.works_in_background;
        let mut passes =
            PassList::new(&if is_interactive { self.gpu().interactive() } else { self.gpu().clone() });
        let mut copy = self.scenes.take(&mut self.viewport)?;
        if let Some(scene) = scene {
            self.preloaded
                .drain(..)
                .try_for_each(|preloaded| copy.scene.adopt(&passes.gpu, scene, preloaded))?;
            copy.scene.sync(&mut passes, scene, &self.crowd, copy.options, purpose)?;
            self.viewport.camera = PlacedCamera::of(scene);
        }
        copy.scene.look_through(&mut passes, self.viewport.camera)?;
        work(&mut self.viewport, &mut copy.scene, passes).await.inspect(|_| self.scenes.put_back(copy))
    }
}

impl Deref for Renderer {
    type Target = Viewport;

    fn deref(&self) -> &Viewport {
        &self.viewport
    }
}

impl DerefMut for Renderer {
    fn deref_mut(&mut self) -> &mut Viewport {
        &mut self.viewport
    }
}
