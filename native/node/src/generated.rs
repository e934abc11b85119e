//! Generated from manifest/sunfleck.json by `cargo xtask generate`. Do not edit.

#![allow(clippy::let_unit_value, clippy::let_and_return)]

use sunfleck_engine::{Check, Engine, Limits, Result, api};

use crate::call::exports;
use crate::convert::*;
use crate::engine::{adopt, lock};
use crate::job::Job;
use crate::value::{Js, Value};

exports! {
    createEngine: create_engine,
    getCapabilities: get_capabilities,
    listAdapters: list_adapters,
    getVersion: get_version,
    getAbiVersion: get_abi_version,
    getManifest: get_manifest,
    setLogCallback: set_log_callback,
    setPathTracing: set_path_tracing,
    getPathTracing: get_path_tracing,
    isPathTracingSupported: path_tracing_supported,
    setRenderSettings: set_render_settings,
    getRenderSettings: get_render_settings,
    setDisplaySettings: set_display_settings,
    getDisplaySettings: get_display_settings,
    render: render,
    mergeCheckpoints: merge_checkpoints,
    getCheckpointInfo: get_checkpoint_info,
    getFingerprint: get_fingerprint,
    accumulate: accumulate,
    readPixels: read_pixels,
    readRadiance: read_radiance,
    readLayer: read_layer,
    readNodeLayer: read_node_layer,
    saveImage: save_image,
    checkOutput: check_output,
    getStatistics: get_statistics,
    getPassTimes: get_pass_times,
    createNode: create_node,
    destroyNode: destroy_node,
    setPosition: set_position,
    getPosition: get_position,
    setRotation: set_rotation,
    setScale: set_scale,
    lookAt: look_at,
    setTransform: set_transform,
    getTransform: get_transform,
    setPositions: set_positions,
    setTransforms: set_transforms,
    getWorldMatrix: get_world_matrix,
    setParent: set_parent,
    getChildren: get_children,
    setVisible: set_visible,
    setName: set_name,
    findNode: find_node,
    getNodeInfo: get_node_info,
    getBounds: get_bounds,
    setSurfaces: set_surfaces,
    getSurfaces: get_surfaces,
    setNodeMaterial: set_node_material,
    createMesh: create_mesh,
    setMesh: set_mesh,
    setMorphTargets: set_morph_targets,
    destroyMesh: destroy_mesh,
    createBox: create_box,
    createPlane: create_plane,
    createSphere: create_sphere,
    createCapsule: create_capsule,
    createCylinder: create_cylinder,
    createCone: create_cone,
    createTorus: create_torus,
    createMaterial: create_material,
    setMaterial: set_material,
    getMaterial: get_material,
    findMaterial: find_material,
    destroyMaterial: destroy_material,
    setMaterialTexture: set_material_texture,
    getMaterialTexture: get_material_texture,
    createTexture: create_texture,
    setTexture: set_texture,
    loadTexture: load_texture,
    decodeTexture: decode_texture,
    destroyTexture: destroy_texture,
    createLight: create_light,
    setLight: set_light,
    getLight: get_light,
    setEnvironmentColor: set_environment_color,
    setSky: set_sky,
    getSky: get_sky,
    loadEnvironment: load_environment,
    setEnvironmentPixels: set_environment_pixels,
    setEnvironmentSettings: set_environment_settings,
    getEnvironmentSettings: get_environment_settings,
    clearEnvironment: clear_environment,
    createCamera: create_camera,
    setCamera: set_camera,
    getCamera: get_camera,
    setActiveCamera: set_active_camera,
    getActiveCamera: get_active_camera,
    fitCamera: fit_camera,
    orbitCamera: orbit_camera,
    flyCamera: fly_camera,
    loadScene: load_scene,
    loadModel: load_model,
    decodeModel: decode_model,
    createInstance: create_instance,
    createShowcase: create_showcase,
    destroyModel: destroy_model,
    getWarnings: get_warnings,
    getMaterials: get_materials,
    getCameras: get_cameras,
    getVariants: get_variants,
    setVariant: set_variant,
    getClips: get_clips,
    findClip: find_clip,
    createClip: create_clip,
    destroyClip: destroy_clip,
    getClipInfo: get_clip_info,
    playClip: play_clip,
    playInstance: play_instance,
    getPlayback: get_playback,
    getInstancePlayback: get_instance_playback,
    stopClip: stop_clip,
    seekClip: seek_clip,
    advanceTime: advance_time,
    setMorphWeights: set_morph_weights,
    getMorphWeights: get_morph_weights,
    setSkin: set_skin,
    listGems: list_gems,
    createGemMaterial: create_gem_material,
    createCrystal: create_crystal,
    setCrystal: set_crystal,
    getCrystal: get_crystal,
    createPolarizer: create_polarizer,
    createCut: create_cut,
    createStone: create_stone,
    loadDesign: load_design,
    setGemStudio: set_gem_studio,
    getGemStudio: get_gem_studio,
    setAset: set_aset,
    measureGem: measure_gem,
    saveGemPlot: save_gem_plot,
    readXyz: read_xyz,
    readStokes: read_stokes,
    pick: pick,
    castRay: cast_ray,
    castRays: cast_rays,
    drawFrame: draw_frame,
    drawRectangle: draw_rectangle,
    drawText: draw_text,
    measureText: measure_text,
    clearHistory: clear_history,
    requestPixels: request_pixels,
    pollPixels: poll_pixels,
    setRealtimeSettings: set_realtime_settings,
    getRealtimeSettings: get_realtime_settings,
    setRealtimeQuality: set_realtime_quality,
    setDebugView: set_debug_view,
    getDebugView: get_debug_view,
    openWindow: open_window,
    setWindow: set_window,
    getWindow: get_window,
    setWindowSize: set_window_size,
    getWindowInfo: get_window_info,
    attachWindow: attach_window,
    closeWindow: close_window,
    pollEvents: poll_events,
    isKeyDown: is_key_down,
    wasKeyPressed: was_key_pressed,
    wasKeyReleased: was_key_released,
    getMouse: get_mouse,
    setMouseCaptured: set_mouse_captured,
    isGamepadConnected: is_gamepad_connected,
    isGamepadDown: is_gamepad_down,
    wasGamepadPressed: was_gamepad_pressed,
    wasGamepadReleased: was_gamepad_released,
    getGamepadAxis: get_gamepad_axis,
    getDroppedFiles: get_dropped_files,
    injectKey: inject_key,
    injectMousePosition: inject_mouse_position,
    injectMouseWheel: inject_mouse_wheel,
    injectGamepadButton: inject_gamepad_button,
    injectGamepadAxis: inject_gamepad_axis,
    injectDroppedFile: inject_dropped_file,
    createShape: create_shape,
    setShape: set_shape,
    setShapeOffsets: set_shape_offsets,
    destroyShape: destroy_shape,
    setNodeShape: set_node_shape,
    createAtlas: create_atlas,
    destroyAtlas: destroy_atlas,
    createSpriteLayer: create_sprite_layer,
    setSpriteLayer: set_sprite_layer,
    getSpriteLayer: get_sprite_layer,
    setSprites: set_sprites,
    destroySpriteLayer: destroy_sprite_layer,
    setFlatView: set_flat_view,
    getFlatView: get_flat_view,
    getFlatPoint: get_flat_point,
    getFlatPixel: get_flat_pixel,
    createCrowd: create_crowd,
    destroyCrowd: destroy_crowd,
    getCrowdInfo: get_crowd_info,
    setCrowdSteering: set_crowd_steering,
    getCrowdSteering: get_crowd_steering,
    setCrowdLook: set_crowd_look,
    getCrowdLook: get_crowd_look,
    setCrowdWalls: set_crowd_walls,
    clearCrowdWalls: clear_crowd_walls,
    spawnAgents: spawn_agents,
    despawnAgents: despawn_agents,
    orderAgents: order_agents,
    stopAgents: stop_agents,
    hideAgents: hide_agents,
    setAgents: set_agents,
    armAgents: arm_agents,
    fireProjectiles: fire_projectiles,
    stepCrowd: step_crowd,
    advanceCrowd: advance_crowd,
    pollCrowdEvents: poll_crowd_events,
    readCrowdEvents: read_crowd_events,
    pollAgents: poll_agents,
    readAgents: read_agents,
}

convert_handle!(api::Node);
convert_handle!(api::Mesh);
convert_handle!(api::Material);
convert_handle!(api::Texture);
convert_handle!(api::Model);
convert_handle!(api::Clip);
convert_handle!(api::Shape);
convert_handle!(api::Atlas);
convert_handle!(api::SpriteLayer);
convert_handle!(api::Crowd);
convert_enum!(api::Status);
convert_enum!(api::Backend);
convert_enum!(api::LogLevel);
convert_enum!(api::PathTracing);
convert_enum!(api::Tracer);
convert_enum!(api::Pipeline);
convert_enum!(api::Transport);
convert_enum!(api::Illuminant);
convert_enum!(api::PixelFilter);
convert_enum!(api::ToneMapping);
convert_enum!(api::Layer);
convert_enum!(api::AlphaMode);
convert_enum!(api::TextureSlot);
convert_enum!(api::Wrap);
convert_enum!(api::LightKind);
convert_enum!(api::Projection);
convert_enum!(api::Property);
convert_enum!(api::Interpolation);
convert_enum!(api::Cut);
convert_enum!(api::Align);
convert_enum!(api::Quality);
convert_enum!(api::PrimaryVisibility);
convert_enum!(api::SunShadows);
convert_enum!(api::DebugView);
convert_enum!(api::WindowSystem);
convert_enum!(api::Key);
convert_enum!(api::GamepadButton);
convert_enum!(api::GamepadAxis);
convert_enum!(api::ShapeOp);
convert_enum!(api::CrowdMode);
convert_enum!(api::Turning);

convert_struct!(api::EngineDesc);

impl Fields for api::EngineDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "width" => self.width = value.get("width")?,
            "height" => self.height = value.get("height")?,
            "backend" => self.backend = value.get("backend")?,
            "adapter" => self.adapter = value.get("adapter")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Capabilities {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"name", &self.name),
                (c"backend", &self.backend),
                (c"driver", &self.driver),
                (c"software", &self.software),
                (c"rayQuery", &self.ray_query),
                (c"bindingArrays", &self.binding_arrays),
                (c"timestamps", &self.timestamps),
                (c"maxBufferBytes", &self.max_buffer_bytes),
                (c"maxTextureSize", &self.max_texture_size),
            ],
        )
    }
}

convert_struct!(api::RenderSettings);

impl Fields for api::RenderSettings {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "width" => self.width = value.get("width")?,
            "height" => self.height = value.get("height")?,
            "bounces" => self.bounces = value.get("bounces")?,
            "seed" => self.seed = value.get("seed")?,
            "filter" => self.filter = value.get("filter")?,
            "tracer" => self.tracer = value.get("tracer")?,
            "russianRoulette" => self.russian_roulette = value.get("russian_roulette")?,
            "fireflyClamp" => self.firefly_clamp = value.get("firefly_clamp")?,
            "clay" => self.clay = value.get("clay")?,
            "transparentBackground" => self.transparent_background = value.get("transparent_background")?,
            "pipeline" => self.pipeline = value.get("pipeline")?,
            "wavefrontMegabytes" => self.wavefront_megabytes = value.get("wavefront_megabytes")?,
            "transport" => self.transport = value.get("transport")?,
            "illuminant" => self.illuminant = value.get("illuminant")?,
            "wavelength" => self.wavelength = value.get("wavelength")?,
            "firstSample" => self.first_sample = value.get("first_sample")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::RenderSettings {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"width", &self.width),
                (c"height", &self.height),
                (c"bounces", &self.bounces),
                (c"seed", &self.seed),
                (c"filter", &self.filter),
                (c"tracer", &self.tracer),
                (c"russianRoulette", &self.russian_roulette),
                (c"fireflyClamp", &self.firefly_clamp),
                (c"clay", &self.clay),
                (c"transparentBackground", &self.transparent_background),
                (c"pipeline", &self.pipeline),
                (c"wavefrontMegabytes", &self.wavefront_megabytes),
                (c"transport", &self.transport),
                (c"illuminant", &self.illuminant),
                (c"wavelength", &self.wavelength),
                (c"firstSample", &self.first_sample),
            ],
        )
    }
}

convert_struct!(api::DisplaySettings);

impl Fields for api::DisplaySettings {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "exposure" => self.exposure = value.get("exposure")?,
            "autoExposure" => self.auto_exposure = value.get("auto_exposure")?,
            "toneMapping" => self.tone_mapping = value.get("tone_mapping")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::DisplaySettings {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"exposure", &self.exposure),
                (c"autoExposure", &self.auto_exposure),
                (c"toneMapping", &self.tone_mapping),
            ],
        )
    }
}

convert_struct!(api::RenderOptions);

impl Fields for api::RenderOptions {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "samples" => self.samples = value.get("samples")?,
            "denoise" => self.denoise = value.get("denoise")?,
            "checkpoint" => self.checkpoint = value.get("checkpoint")?,
            "checkpointInterval" => self.checkpoint_interval = value.get("checkpoint_interval")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::SaveOptions);

impl Fields for api::SaveOptions {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "layers" => self.layers = value.get("layers")?,
            "xyz" => self.xyz = value.get("xyz")?,
            "stokes" => self.stokes = value.get("stokes")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Statistics {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"samples", &self.samples),
                (c"rays", &self.rays),
                (c"nonFiniteSamples", &self.non_finite_samples),
                (c"gpuBytes", &self.gpu_bytes),
                (c"tracer", &self.tracer),
                (c"unfinishedRays", &self.unfinished_rays),
                (c"width", &self.width),
                (c"height", &self.height),
            ],
        )
    }
}

impl ToJs for api::CheckpointInfo {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"format", &self.format),
                (c"width", &self.width),
                (c"height", &self.height),
                (c"firstSample", &self.first_sample),
                (c"samples", &self.samples),
                (c"exposure", &self.exposure),
                (c"autoExposure", &self.auto_exposure),
                (c"toneMapping", &self.tone_mapping),
            ],
        )
    }
}

impl ToJs for api::PassTime {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"name", &self.name), (c"milliseconds", &self.milliseconds)])
    }
}

convert_struct!(api::NodeDesc);

impl Fields for api::NodeDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "name" => self.name = value.get("name")?,
            "parent" => self.parent = value.get("parent")?,
            "position" => self.position = value.get("position")?,
            "rotation" => self.rotation = value.get("rotation")?,
            "scale" => self.scale = value.get("scale")?,
            "target" => self.target = value.get("target")?,
            "mesh" => self.mesh = value.get("mesh")?,
            "material" => self.material = value.get("material")?,
            "visible" => self.visible = value.get("visible")?,
            "shape" => self.shape = value.get("shape")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::Transform);

impl Fields for api::Transform {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "position" => self.position = value.get("position")?,
            "rotation" => self.rotation = value.get("rotation")?,
            "scale" => self.scale = value.get("scale")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Transform {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"position", &self.position), (c"rotation", &self.rotation), (c"scale", &self.scale)])
    }
}

impl ToJs for api::NodeInfo {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"name", &self.name),
                (c"parent", &self.parent),
                (c"visible", &self.visible),
                (c"hasLight", &self.has_light),
                (c"hasCamera", &self.has_camera),
                (c"model", &self.model),
                (c"shape", &self.shape),
            ],
        )
    }
}

convert_struct!(api::Surface);

impl Fields for api::Surface {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "mesh" => self.mesh = value.get("mesh")?,
            "material" => self.material = value.get("material")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Surface {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"mesh", &self.mesh), (c"material", &self.material)])
    }
}

impl ToJs for api::Bounds {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"empty", &self.empty), (c"min", &self.min), (c"max", &self.max)])
    }
}

convert_struct!(api::MeshDesc);

impl Fields for api::MeshDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "positions" => self.positions = value.get("positions")?,
            "indices" => self.indices = value.get("indices")?,
            "normals" => self.normals = value.get("normals")?,
            "tangents" => self.tangents = value.get("tangents")?,
            "uvs" => self.uvs = value.get("uvs")?,
            "secondUvs" => self.second_uvs = value.get("second_uvs")?,
            "colors" => self.colors = value.get("colors")?,
            "joints" => self.joints = value.get("joints")?,
            "weights" => self.weights = value.get("weights")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::MorphTarget);

impl Fields for api::MorphTarget {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "positions" => self.positions = value.get("positions")?,
            "normals" => self.normals = value.get("normals")?,
            "tangents" => self.tangents = value.get("tangents")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::MaterialDesc);

impl Fields for api::MaterialDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "name" => self.name = value.get("name")?,
            "baseColor" => self.base_color = value.get("base_color")?,
            "metallic" => self.metallic = value.get("metallic")?,
            "roughness" => self.roughness = value.get("roughness")?,
            "emissive" => self.emissive = value.get("emissive")?,
            "emissiveStrength" => self.emissive_strength = value.get("emissive_strength")?,
            "alpha" => self.alpha = value.get("alpha")?,
            "alphaMode" => self.alpha_mode = value.get("alpha_mode")?,
            "alphaCutoff" => self.alpha_cutoff = value.get("alpha_cutoff")?,
            "doubleSided" => self.double_sided = value.get("double_sided")?,
            "unlit" => self.unlit = value.get("unlit")?,
            "normalScale" => self.normal_scale = value.get("normal_scale")?,
            "occlusionStrength" => self.occlusion_strength = value.get("occlusion_strength")?,
            "ior" => self.ior = value.get("ior")?,
            "specular" => self.specular = value.get("specular")?,
            "specularColor" => self.specular_color = value.get("specular_color")?,
            "transmission" => self.transmission = value.get("transmission")?,
            "solid" => self.solid = value.get("solid")?,
            "attenuationColor" => self.attenuation_color = value.get("attenuation_color")?,
            "attenuationDistance" => self.attenuation_distance = value.get("attenuation_distance")?,
            "dispersion" => self.dispersion = value.get("dispersion")?,
            "diffuseTransmission" => self.diffuse_transmission = value.get("diffuse_transmission")?,
            "diffuseTransmissionColor" => {
                self.diffuse_transmission_color = value.get("diffuse_transmission_color")?
            }
            "clearcoat" => self.clearcoat = value.get("clearcoat")?,
            "clearcoatRoughness" => self.clearcoat_roughness = value.get("clearcoat_roughness")?,
            "clearcoatNormalScale" => self.clearcoat_normal_scale = value.get("clearcoat_normal_scale")?,
            "sheenColor" => self.sheen_color = value.get("sheen_color")?,
            "sheenRoughness" => self.sheen_roughness = value.get("sheen_roughness")?,
            "iridescence" => self.iridescence = value.get("iridescence")?,
            "iridescenceIor" => self.iridescence_ior = value.get("iridescence_ior")?,
            "iridescenceThickness" => self.iridescence_thickness = value.get("iridescence_thickness")?,
            "anisotropy" => self.anisotropy = value.get("anisotropy")?,
            "anisotropyRotation" => self.anisotropy_rotation = value.get("anisotropy_rotation")?,
            "baseColorTexture" => self.base_color_texture = value.get("base_color_texture")?,
            "metallicRoughnessTexture" => {
                self.metallic_roughness_texture = value.get("metallic_roughness_texture")?
            }
            "normalTexture" => self.normal_texture = value.get("normal_texture")?,
            "occlusionTexture" => self.occlusion_texture = value.get("occlusion_texture")?,
            "emissiveTexture" => self.emissive_texture = value.get("emissive_texture")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::MaterialDesc {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"name", &self.name),
                (c"baseColor", &self.base_color),
                (c"metallic", &self.metallic),
                (c"roughness", &self.roughness),
                (c"emissive", &self.emissive),
                (c"emissiveStrength", &self.emissive_strength),
                (c"alpha", &self.alpha),
                (c"alphaMode", &self.alpha_mode),
                (c"alphaCutoff", &self.alpha_cutoff),
                (c"doubleSided", &self.double_sided),
                (c"unlit", &self.unlit),
                (c"normalScale", &self.normal_scale),
                (c"occlusionStrength", &self.occlusion_strength),
                (c"ior", &self.ior),
                (c"specular", &self.specular),
                (c"specularColor", &self.specular_color),
                (c"transmission", &self.transmission),
                (c"solid", &self.solid),
                (c"attenuationColor", &self.attenuation_color),
                (c"attenuationDistance", &self.attenuation_distance),
                (c"dispersion", &self.dispersion),
                (c"diffuseTransmission", &self.diffuse_transmission),
                (c"diffuseTransmissionColor", &self.diffuse_transmission_color),
                (c"clearcoat", &self.clearcoat),
                (c"clearcoatRoughness", &self.clearcoat_roughness),
                (c"clearcoatNormalScale", &self.clearcoat_normal_scale),
                (c"sheenColor", &self.sheen_color),
                (c"sheenRoughness", &self.sheen_roughness),
                (c"iridescence", &self.iridescence),
                (c"iridescenceIor", &self.iridescence_ior),
                (c"iridescenceThickness", &self.iridescence_thickness),
                (c"anisotropy", &self.anisotropy),
                (c"anisotropyRotation", &self.anisotropy_rotation),
                (c"baseColorTexture", &self.base_color_texture),
                (c"metallicRoughnessTexture", &self.metallic_roughness_texture),
                (c"normalTexture", &self.normal_texture),
                (c"occlusionTexture", &self.occlusion_texture),
                (c"emissiveTexture", &self.emissive_texture),
            ],
        )
    }
}

convert_struct!(api::TextureUse);

impl Fields for api::TextureUse {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "texture" => self.texture = value.get("texture")?,
            "uvSet" => self.uv_set = value.get("uv_set")?,
            "offset" => self.offset = value.get("offset")?,
            "rotation" => self.rotation = value.get("rotation")?,
            "scale" => self.scale = value.get("scale")?,
            "wrapU" => self.wrap_u = value.get("wrap_u")?,
            "wrapV" => self.wrap_v = value.get("wrap_v")?,
            "nearest" => self.nearest = value.get("nearest")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::TextureUse {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"texture", &self.texture),
                (c"uvSet", &self.uv_set),
                (c"offset", &self.offset),
                (c"rotation", &self.rotation),
                (c"scale", &self.scale),
                (c"wrapU", &self.wrap_u),
                (c"wrapV", &self.wrap_v),
                (c"nearest", &self.nearest),
            ],
        )
    }
}

convert_struct!(api::LightDesc);

impl Fields for api::LightDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "kind" => self.kind = value.get("kind")?,
            "color" => self.color = value.get("color")?,
            "intensity" => self.intensity = value.get("intensity")?,
            "range" => self.range = value.get("range")?,
            "radius" => self.radius = value.get("radius")?,
            "angularRadius" => self.angular_radius = value.get("angular_radius")?,
            "innerAngle" => self.inner_angle = value.get("inner_angle")?,
            "outerAngle" => self.outer_angle = value.get("outer_angle")?,
            "width" => self.width = value.get("width")?,
            "height" => self.height = value.get("height")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::LightDesc {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"kind", &self.kind),
                (c"color", &self.color),
                (c"intensity", &self.intensity),
                (c"range", &self.range),
                (c"radius", &self.radius),
                (c"angularRadius", &self.angular_radius),
                (c"innerAngle", &self.inner_angle),
                (c"outerAngle", &self.outer_angle),
                (c"width", &self.width),
                (c"height", &self.height),
            ],
        )
    }
}

convert_struct!(api::EnvironmentSettings);

impl Fields for api::EnvironmentSettings {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "intensity" => self.intensity = value.get("intensity")?,
            "rotation" => self.rotation = value.get("rotation")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::EnvironmentSettings {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"intensity", &self.intensity), (c"rotation", &self.rotation)])
    }
}

convert_struct!(api::SkyDesc);

impl Fields for api::SkyDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "sunDirection" => self.sun_direction = value.get("sun_direction")?,
            "sunAngularRadius" => self.sun_angular_radius = value.get("sun_angular_radius")?,
            "haze" => self.haze = value.get("haze")?,
            "groundAlbedo" => self.ground_albedo = value.get("ground_albedo")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::SkyDesc {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"sunDirection", &self.sun_direction),
                (c"sunAngularRadius", &self.sun_angular_radius),
                (c"haze", &self.haze),
                (c"groundAlbedo", &self.ground_albedo),
            ],
        )
    }
}

convert_struct!(api::CameraDesc);

impl Fields for api::CameraDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "projection" => self.projection = value.get("projection")?,
            "fov" => self.fov = value.get("fov")?,
            "height" => self.height = value.get("height")?,
            "near" => self.near = value.get("near")?,
            "apertureRadius" => self.aperture_radius = value.get("aperture_radius")?,
            "focusDistance" => self.focus_distance = value.get("focus_distance")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::CameraDesc {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"projection", &self.projection),
                (c"fov", &self.fov),
                (c"height", &self.height),
                (c"near", &self.near),
                (c"apertureRadius", &self.aperture_radius),
                (c"focusDistance", &self.focus_distance),
            ],
        )
    }
}

convert_struct!(api::LoadOptions);

impl Fields for api::LoadOptions {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "scene" => self.scene = value.get("scene")?,
            "confineTo" => self.confine_to = value.get("confine_to")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::Channel);

impl Fields for api::Channel {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "node" => self.node = value.get("node")?,
            "property" => self.property = value.get("property")?,
            "interpolation" => self.interpolation = value.get("interpolation")?,
            "times" => self.times = value.get("times")?,
            "values" => self.values = value.get("values")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::Playback);

impl Fields for api::Playback {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "time" => self.time = value.get("time")?,
            "speed" => self.speed = value.get("speed")?,
            "looping" => self.looping = value.get("looping")?,
            "weight" => self.weight = value.get("weight")?,
            "fade" => self.fade = value.get("fade")?,
            "blend" => self.blend = value.get("blend")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Playback {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"time", &self.time),
                (c"speed", &self.speed),
                (c"looping", &self.looping),
                (c"weight", &self.weight),
                (c"fade", &self.fade),
                (c"blend", &self.blend),
            ],
        )
    }
}

impl ToJs for api::ClipInfo {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"name", &self.name),
                (c"duration", &self.duration),
                (c"playing", &self.playing),
                (c"time", &self.time),
            ],
        )
    }
}

impl ToJs for api::GemInfo {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"name", &self.name),
                (c"indices", &self.indices),
                (c"dispersion", &self.dispersion),
                (c"measuredBy", &self.measured_by),
                (c"colored", &self.colored),
            ],
        )
    }
}

convert_struct!(api::CrystalAxis);

impl Fields for api::CrystalAxis {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "cauchy" => self.cauchy = value.get("cauchy")?,
            "sellmeier" => self.sellmeier = value.get("sellmeier")?,
            "absorption" => self.absorption = value.get("absorption")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::CrystalOptions);

impl Fields for api::CrystalOptions {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "opticAxis" => self.optic_axis = value.get("optic_axis")?,
            "roll" => self.roll = value.get("roll")?,
            "saturation" => self.saturation = value.get("saturation")?,
            "scattering" => self.scattering = value.get("scattering")?,
            "scatteringExponent" => self.scattering_exponent = value.get("scattering_exponent")?,
            "scatteringAnisotropy" => self.scattering_anisotropy = value.get("scattering_anisotropy")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::CrystalOptions {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"opticAxis", &self.optic_axis),
                (c"roll", &self.roll),
                (c"saturation", &self.saturation),
                (c"scattering", &self.scattering),
                (c"scatteringExponent", &self.scattering_exponent),
                (c"scatteringAnisotropy", &self.scattering_anisotropy),
            ],
        )
    }
}

convert_struct!(api::CutDesc);

impl Fields for api::CutDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "width" => self.width = value.get("width")?,
            "length" => self.length = value.get("length")?,
            "table" => self.table = value.get("table")?,
            "crownAngle" => self.crown_angle = value.get("crown_angle")?,
            "pavilionAngle" => self.pavilion_angle = value.get("pavilion_angle")?,
            "girdle" => self.girdle = value.get("girdle")?,
            "starLength" => self.star_length = value.get("star_length")?,
            "lowerLength" => self.lower_length = value.get("lower_length")?,
            "corner" => self.corner = value.get("corner")?,
            "girdleFrost" => self.girdle_frost = value.get("girdle_frost")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::StoneDesc);

impl Fields for api::StoneDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "planes" => self.planes = value.get("planes")?,
            "frost" => self.frost = value.get("frost")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::DesignOptions);

impl Fields for api::DesignOptions {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "width" => self.width = value.get("width")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Design {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[(c"mesh", &self.mesh), (c"facets", &self.facets), (c"refractiveIndex", &self.refractive_index)],
        )
    }
}

convert_struct!(api::GemStudio);

impl Fields for api::GemStudio {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "towardObserver" => self.toward_observer = value.get("toward_observer")?,
            "key" => self.key = value.get("key")?,
            "fill" => self.fill = value.get("fill")?,
            "ring" => self.ring = value.get("ring")?,
            "ambient" => self.ambient = value.get("ambient")?,
            "backdrop" => self.backdrop = value.get("backdrop")?,
            "headShadow" => self.head_shadow = value.get("head_shadow")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::GemStudio {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"towardObserver", &self.toward_observer),
                (c"key", &self.key),
                (c"fill", &self.fill),
                (c"ring", &self.ring),
                (c"ambient", &self.ambient),
                (c"backdrop", &self.backdrop),
                (c"headShadow", &self.head_shadow),
            ],
        )
    }
}

convert_struct!(api::GemMeterOptions);

impl Fields for api::GemMeterOptions {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "tilts" => self.tilts = value.get("tilts")?,
            "samples" => self.samples = value.get("samples")?,
            "size" => self.size = value.get("size")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::GemReading);

impl Fields for api::GemReading {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "tilt" => self.tilt = value.get("tilt")?,
            "lightReturn" => self.light_return = value.get("light_return")?,
            "leakage" => self.leakage = value.get("leakage")?,
            "obstruction" => self.obstruction = value.get("obstruction")?,
            "fire" => self.fire = value.get("fire")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::GemReading {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"tilt", &self.tilt),
                (c"lightReturn", &self.light_return),
                (c"leakage", &self.leakage),
                (c"obstruction", &self.obstruction),
                (c"fire", &self.fire),
            ],
        )
    }
}

impl ToJs for api::RayHit {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"node", &self.node),
                (c"surface", &self.surface),
                (c"triangle", &self.triangle),
                (c"distance", &self.distance),
                (c"position", &self.position),
                (c"normal", &self.normal),
                (c"uv", &self.uv),
            ],
        )
    }
}

convert_struct!(api::TextStyle);

impl Fields for api::TextStyle {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "size" => self.size = value.get("size")?,
            "color" => self.color = value.get("color")?,
            "align" => self.align = value.get("align")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::RealtimeSettings);

impl Fields for api::RealtimeSettings {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "raysPerTexel" => self.rays_per_texel = value.get("rays_per_texel")?,
            "maxTracePixels" => self.max_trace_pixels = value.get("max_trace_pixels")?,
            "renderScale" => self.render_scale = value.get("render_scale")?,
            "primaryVisibility" => self.primary_visibility = value.get("primary_visibility")?,
            "sunShadows" => self.sun_shadows = value.get("sun_shadows")?,
            "realtimePreview" => self.realtime_preview = value.get("realtime_preview")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::RealtimeSettings {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"raysPerTexel", &self.rays_per_texel),
                (c"maxTracePixels", &self.max_trace_pixels),
                (c"renderScale", &self.render_scale),
                (c"primaryVisibility", &self.primary_visibility),
                (c"sunShadows", &self.sun_shadows),
                (c"realtimePreview", &self.realtime_preview),
            ],
        )
    }
}

convert_struct!(api::WindowDesc);

impl Fields for api::WindowDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "title" => self.title = value.get("title")?,
            "resizable" => self.resizable = value.get("resizable")?,
            "fullscreen" => self.fullscreen = value.get("fullscreen")?,
            "vsync" => self.vsync = value.get("vsync")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::WindowDesc {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"title", &self.title),
                (c"resizable", &self.resizable),
                (c"fullscreen", &self.fullscreen),
                (c"vsync", &self.vsync),
            ],
        )
    }
}

convert_struct!(api::HostWindow);

impl Fields for api::HostWindow {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "system" => self.system = value.get("system")?,
            "window" => self.window = value.get("window")?,
            "display" => self.display = value.get("display")?,
            "vsync" => self.vsync = value.get("vsync")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::WindowInfo {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"open", &self.open),
                (c"width", &self.width),
                (c"height", &self.height),
                (c"scaleFactor", &self.scale_factor),
                (c"focused", &self.focused),
                (c"minimized", &self.minimized),
            ],
        )
    }
}

impl ToJs for api::Mouse {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"position", &self.position),
                (c"delta", &self.delta),
                (c"wheel", &self.wheel),
                (c"captured", &self.captured),
            ],
        )
    }
}

convert_struct!(api::ShapeNode);

impl Fields for api::ShapeNode {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "op" => self.op = value.get("op")?,
            "operand" => self.operand = value.get("operand")?,
            "second" => self.second = value.get("second")?,
            "radius" => self.radius = value.get("radius")?,
            "height" => self.height = value.get("height")?,
            "size" => self.size = value.get("size")?,
            "rounding" => self.rounding = value.get("rounding")?,
            "tubeRadius" => self.tube_radius = value.get("tube_radius")?,
            "topRadius" => self.top_radius = value.get("top_radius")?,
            "blend" => self.blend = value.get("blend")?,
            "vector" => self.vector = value.get("vector")?,
            "rotation" => self.rotation = value.get("rotation")?,
            "thickness" => self.thickness = value.get("thickness")?,
            "rate" => self.rate = value.get("rate")?,
            "count" => self.count = value.get("count")?,
            "variation" => self.variation = value.get("variation")?,
            "material" => self.material = value.get("material")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::AtlasDesc);

impl Fields for api::AtlasDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "cellWidth" => self.cell_width = value.get("cell_width")?,
            "cellHeight" => self.cell_height = value.get("cell_height")?,
            "margin" => self.margin = value.get("margin")?,
            "border" => self.border = value.get("border")?,
            "nearest" => self.nearest = value.get("nearest")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::SpriteLayerSettings);

impl Fields for api::SpriteLayerSettings {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "alphaCutoff" => self.alpha_cutoff = value.get("alpha_cutoff")?,
            "order" => self.order = value.get("order")?,
            "visible" => self.visible = value.get("visible")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::SpriteLayerSettings {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[(c"alphaCutoff", &self.alpha_cutoff), (c"order", &self.order), (c"visible", &self.visible)],
        )
    }
}

convert_struct!(api::SpriteList);

impl Fields for api::SpriteList {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "positions" => self.positions = value.get("positions")?,
            "sizes" => self.sizes = value.get("sizes")?,
            "rotations" => self.rotations = value.get("rotations")?,
            "cells" => self.cells = value.get("cells")?,
            "tints" => self.tints = value.get("tints")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::FlatView);

impl Fields for api::FlatView {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "center" => self.center = value.get("center")?,
            "zoom" => self.zoom = value.get("zoom")?,
            "showScene" => self.show_scene = value.get("show_scene")?,
            "background" => self.background = value.get("background")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::FlatView {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"center", &self.center),
                (c"zoom", &self.zoom),
                (c"showScene", &self.show_scene),
                (c"background", &self.background),
            ],
        )
    }
}

convert_struct!(api::CrowdDesc);

impl Fields for api::CrowdDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "capacity" => self.capacity = value.get("capacity")?,
            "projectileCapacity" => self.projectile_capacity = value.get("projectile_capacity")?,
            "eventCapacity" => self.event_capacity = value.get("event_capacity")?,
            "min" => self.min = value.get("min")?,
            "max" => self.max = value.get("max")?,
            "stepsPerSecond" => self.steps_per_second = value.get("steps_per_second")?,
            "seed" => self.seed = value.get("seed")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::CrowdInfo {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"agents", &self.agents), (c"capacity", &self.capacity), (c"steps", &self.steps)])
    }
}

convert_struct!(api::Steering);

impl Fields for api::Steering {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "separation" => self.separation = value.get("separation")?,
            "moverWeight" => self.mover_weight = value.get("mover_weight")?,
            "slowingDistance" => self.slowing_distance = value.get("slowing_distance")?,
            "dodge" => self.dodge = value.get("dodge")?,
            "dodgeDistance" => self.dodge_distance = value.get("dodge_distance")?,
            "patience" => self.patience = value.get("patience")?,
            "backOff" => self.back_off = value.get("back_off")?,
            "backOffTime" => self.back_off_time = value.get("back_off_time")?,
            "fightingSpeed" => self.fighting_speed = value.get("fighting_speed")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Steering {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"separation", &self.separation),
                (c"moverWeight", &self.mover_weight),
                (c"slowingDistance", &self.slowing_distance),
                (c"dodge", &self.dodge),
                (c"dodgeDistance", &self.dodge_distance),
                (c"patience", &self.patience),
                (c"backOff", &self.back_off),
                (c"backOffTime", &self.back_off_time),
                (c"fightingSpeed", &self.fighting_speed),
            ],
        )
    }
}

convert_struct!(api::CrowdLook);

impl Fields for api::CrowdLook {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "mode" => self.mode = value.get("mode")?,
            "atlas" => self.atlas = value.get("atlas")?,
            "scale" => self.scale = value.get("scale")?,
            "projectileScale" => self.projectile_scale = value.get("projectile_scale")?,
            "turning" => self.turning = value.get("turning")?,
            "alphaCutoff" => self.alpha_cutoff = value.get("alpha_cutoff")?,
            "order" => self.order = value.get("order")?,
            "ground" => self.ground = value.get("ground")?,
            "projectileHeight" => self.projectile_height = value.get("projectile_height")?,
            "glow" => self.glow = value.get("glow")?,
            "roughness" => self.roughness = value.get("roughness")?,
            "metallic" => self.metallic = value.get("metallic")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::CrowdLook {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"mode", &self.mode),
                (c"atlas", &self.atlas),
                (c"scale", &self.scale),
                (c"projectileScale", &self.projectile_scale),
                (c"turning", &self.turning),
                (c"alphaCutoff", &self.alpha_cutoff),
                (c"order", &self.order),
                (c"ground", &self.ground),
                (c"projectileHeight", &self.projectile_height),
                (c"glow", &self.glow),
                (c"roughness", &self.roughness),
                (c"metallic", &self.metallic),
            ],
        )
    }
}

convert_struct!(api::AgentDesc);

impl Fields for api::AgentDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "goals" => self.goals = value.get("goals")?,
            "arrivalRadius" => self.arrival_radius = value.get("arrival_radius")?,
            "speed" => self.speed = value.get("speed")?,
            "radius" => self.radius = value.get("radius")?,
            "faction" => self.faction = value.get("faction")?,
            "health" => self.health = value.get("health")?,
            "sprite" => self.sprite = value.get("sprite")?,
            "tint" => self.tint = value.get("tint")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::WeaponDesc);

impl Fields for api::WeaponDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "range" => self.range = value.get("range")?,
            "damage" => self.damage = value.get("damage")?,
            "reload" => self.reload = value.get("reload")?,
            "shotSpeed" => self.shot_speed = value.get("shot_speed")?,
            "shotRadius" => self.shot_radius = value.get("shot_radius")?,
            "shotSprite" => self.shot_sprite = value.get("shot_sprite")?,
            "shotTint" => self.shot_tint = value.get("shot_tint")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::AgentChanges);

impl Fields for api::AgentChanges {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "positions" => self.positions = value.get("positions")?,
            "speeds" => self.speeds = value.get("speeds")?,
            "radii" => self.radii = value.get("radii")?,
            "factions" => self.factions = value.get("factions")?,
            "health" => self.health = value.get("health")?,
            "sprites" => self.sprites = value.get("sprites")?,
            "tints" => self.tints = value.get("tints")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

convert_struct!(api::ProjectileDesc);

impl Fields for api::ProjectileDesc {
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        match key {
            "radius" => self.radius = value.get("radius")?,
            "damage" => self.damage = value.get("damage")?,
            "lifetime" => self.lifetime = value.get("lifetime")?,
            "faction" => self.faction = value.get("faction")?,
            "sprite" => self.sprite = value.get("sprite")?,
            "tint" => self.tint = value.get("tint")?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl ToJs for api::Spawned {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(js, &[(c"ids", &self.ids)])
    }
}

impl ToJs for api::CrowdEvents {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"hits", &self.hits),
                (c"hitAttackers", &self.hit_attackers),
                (c"hitProjectiles", &self.hit_projectiles),
                (c"hitDamage", &self.hit_damage),
                (c"hitPositions", &self.hit_positions),
                (c"hitSteps", &self.hit_steps),
                (c"deaths", &self.deaths),
                (c"deathPositions", &self.death_positions),
                (c"deathSteps", &self.death_steps),
                (c"arrivals", &self.arrivals),
                (c"arrivalPositions", &self.arrival_positions),
                (c"arrivalSteps", &self.arrival_steps),
                (c"lost", &self.lost),
            ],
        )
    }
}

impl ToJs for api::AgentStates {
    fn to_js(&self, js: Js) -> Result<Value> {
        object(
            js,
            &[
                (c"ready", &self.ready),
                (c"step", &self.step),
                (c"ids", &self.ids),
                (c"positions", &self.positions),
                (c"velocities", &self.velocities),
                (c"health", &self.health),
                (c"factions", &self.factions),
                (c"targets", &self.targets),
                (c"neighbors", &self.neighbors),
                (c"moving", &self.moving),
                (c"hidden", &self.hidden),
            ],
        )
    }
}

fn create_engine(js: Js, [fields]: [Value; 1]) -> Result<Value> {
    let mut desc = api::EngineDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = Engine::create_engine(desc)?;
    adopt(js, value)
}

fn get_capabilities(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_capabilities()?;
    value.to_js(js)
}

fn list_adapters(js: Js, [backend]: [Value; 1]) -> Result<Value> {
    let backend: api::Backend = backend.get("backend")?;
    let value = Engine::list_adapters(backend)?;
    value.to_js(js)
}

fn get_version(js: Js, []: [Value; 0]) -> Result<Value> {
    let value = Engine::get_version();
    value.to_js(js)
}

fn get_abi_version(js: Js, []: [Value; 0]) -> Result<Value> {
    let value = Engine::get_abi_version();
    value.to_js(js)
}

fn get_manifest(js: Js, []: [Value; 0]) -> Result<Value> {
    let value = Engine::get_manifest();
    value.to_js(js)
}

fn set_log_callback(js: Js, [callback, level]: [Value; 2]) -> Result<Value> {
    let callback: Option<api::LogCallback> = callback.get("callback")?;
    let level: api::LogLevel = level.get("level")?;
    let value = Engine::set_log_callback(callback, level)?;
    value.to_js(js)
}

fn set_path_tracing(js: Js, [engine, mode]: [Value; 2]) -> Result<Value> {
    let mode: api::PathTracing = mode.get("mode")?;
    let value = lock(engine)?.set_path_tracing(mode)?;
    value.to_js(js)
}

fn get_path_tracing(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_path_tracing()?;
    value.to_js(js)
}

fn path_tracing_supported(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.path_tracing_supported();
    value.to_js(js)
}

fn set_render_settings(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut settings = lock(engine)?.get_render_settings().unwrap_or_default();
    fill(fields, "settings", &mut [&mut settings])?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.set_render_settings(settings)?;
    value.to_js(js)
}

fn get_render_settings(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_render_settings()?;
    value.to_js(js)
}

fn set_display_settings(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut settings = lock(engine)?.get_display_settings().unwrap_or_default();
    fill(fields, "settings", &mut [&mut settings])?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.set_display_settings(settings)?;
    value.to_js(js)
}

fn get_display_settings(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_display_settings()?;
    value.to_js(js)
}

fn render(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut options = api::RenderOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.render(options)?;
    js.external(Job::new(value))
}

fn merge_checkpoints(js: Js, [engine, paths]: [Value; 2]) -> Result<Value> {
    let paths: Vec<String> = paths.get("paths")?;
    let value = lock(engine)?.merge_checkpoints(paths)?;
    js.external(Job::new(value))
}

fn get_checkpoint_info(js: Js, [path]: [Value; 1]) -> Result<Value> {
    let path: String = path.get("path")?;
    let value = Engine::get_checkpoint_info(&path)?;
    value.to_js(js)
}

fn get_fingerprint(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_fingerprint()?;
    value.to_js(js)
}

fn accumulate(js: Js, [engine, samples]: [Value; 2]) -> Result<Value> {
    let samples: u32 = samples.get("samples")?;
    samples.check("samples", Limits::ANY.min(1.0).max(16777216.0))?;
    let value = lock(engine)?.accumulate(samples)?;
    value.to_js(js)
}

fn read_pixels(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.read_pixels()?;
    value.to_js(js)
}

fn read_radiance(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.read_radiance()?;
    value.to_js(js)
}

fn read_layer(js: Js, [engine, layer]: [Value; 2]) -> Result<Value> {
    let layer: api::Layer = layer.get("layer")?;
    let value = lock(engine)?.read_layer(layer)?;
    value.to_js(js)
}

fn read_node_layer(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.read_node_layer()?;
    value.to_js(js)
}

fn save_image(js: Js, [engine, path, fields]: [Value; 3]) -> Result<Value> {
    let path: String = path.get("path")?;
    let mut options = api::SaveOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.save_image(&path, options)?;
    js.external(Job::new(value))
}

fn check_output(js: Js, [engine, path]: [Value; 2]) -> Result<Value> {
    let path: String = path.get("path")?;
    let value = lock(engine)?.check_output(&path)?;
    value.to_js(js)
}

fn get_statistics(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_statistics()?;
    value.to_js(js)
}

fn get_pass_times(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_pass_times()?;
    value.to_js(js)
}

fn create_node(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = api::NodeDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_node(desc)?;
    value.to_js(js)
}

fn destroy_node(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.destroy_node(node)?;
    value.to_js(js)
}

fn set_position(js: Js, [engine, node, position_0, position_1, position_2]: [Value; 5]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let position: api::Vec3 = vector(&[position_0, position_1, position_2], "position")?;
    node.check("node", Limits::ANY)?;
    position.check("position", Limits::ANY)?;
    let value = lock(engine)?.set_position(node, position)?;
    value.to_js(js)
}

fn get_position(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_position(node)?;
    value.to_js(js)
}

fn set_rotation(
    js: Js,
    [engine, node, rotation_0, rotation_1, rotation_2, rotation_3]: [Value; 6],
) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let rotation: api::Quat = vector(&[rotation_0, rotation_1, rotation_2, rotation_3], "rotation")?;
    node.check("node", Limits::ANY)?;
    rotation.check("rotation", Limits::ANY)?;
    let value = lock(engine)?.set_rotation(node, rotation)?;
    value.to_js(js)
}

fn set_scale(js: Js, [engine, node, scale_0, scale_1, scale_2]: [Value; 5]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let scale: api::Vec3 = vector(&[scale_0, scale_1, scale_2], "scale")?;
    node.check("node", Limits::ANY)?;
    scale.check("scale", Limits::ANY)?;
    let value = lock(engine)?.set_scale(node, scale)?;
    value.to_js(js)
}

fn look_at(
    js: Js,
    [engine, node, target_0, target_1, target_2, up_0, up_1, up_2]: [Value; 8],
) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let target: api::Vec3 = vector(&[target_0, target_1, target_2], "target")?;
    let up: api::Vec3 = vector(&[up_0, up_1, up_2], "up")?;
    node.check("node", Limits::ANY)?;
    target.check("target", Limits::ANY)?;
    up.check("up", Limits::ANY)?;
    let value = lock(engine)?.look_at(node, target, up)?;
    value.to_js(js)
}

fn set_transform(js: Js, [engine, node, fields]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let mut transform = lock(engine)?.get_transform(node).unwrap_or_default();
    fill(fields, "transform", &mut [&mut transform])?;
    node.check("node", Limits::ANY)?;
    transform.check("transform", Limits::ANY)?;
    let value = lock(engine)?.set_transform(node, transform)?;
    value.to_js(js)
}

fn get_transform(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_transform(node)?;
    value.to_js(js)
}

fn set_positions(js: Js, [engine, nodes, positions]: [Value; 3]) -> Result<Value> {
    let nodes = borrow::<api::Node>(&nodes, "nodes")?;
    let positions = borrow::<f32>(&positions, "positions")?;
    let value = lock(engine)?.set_positions(&nodes, &positions)?;
    value.to_js(js)
}

fn set_transforms(js: Js, [engine, nodes, transforms]: [Value; 3]) -> Result<Value> {
    let nodes = borrow::<api::Node>(&nodes, "nodes")?;
    let transforms = borrow::<f32>(&transforms, "transforms")?;
    let value = lock(engine)?.set_transforms(&nodes, &transforms)?;
    value.to_js(js)
}

fn get_world_matrix(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_world_matrix(node)?;
    value.to_js(js)
}

fn set_parent(js: Js, [engine, node, parent]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let parent: Option<api::Node> = parent.get("parent")?;
    node.check("node", Limits::ANY)?;
    parent.check("parent", Limits::ANY)?;
    let value = lock(engine)?.set_parent(node, parent)?;
    value.to_js(js)
}

fn get_children(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: Option<api::Node> = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_children(node)?;
    value.to_js(js)
}

fn set_visible(js: Js, [engine, node, visible]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let visible: bool = visible.get("visible")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.set_visible(node, visible)?;
    value.to_js(js)
}

fn set_name(js: Js, [engine, node, name]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let name: String = name.get("name")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.set_name(node, &name)?;
    value.to_js(js)
}

fn find_node(js: Js, [engine, name, root]: [Value; 3]) -> Result<Value> {
    let name: String = name.get("name")?;
    let root: Option<api::Node> = root.get("root")?;
    root.check("root", Limits::ANY)?;
    let value = lock(engine)?.find_node(&name, root)?;
    value.to_js(js)
}

fn get_node_info(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_node_info(node)?;
    value.to_js(js)
}

fn get_bounds(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: Option<api::Node> = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_bounds(node)?;
    value.to_js(js)
}

fn set_surfaces(js: Js, [engine, node, surfaces]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let surfaces: Vec<api::Surface> = surfaces.get("surfaces")?;
    node.check("node", Limits::ANY)?;
    surfaces.check("surfaces", Limits::ANY)?;
    let value = lock(engine)?.set_surfaces(node, surfaces)?;
    value.to_js(js)
}

fn get_surfaces(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_surfaces(node)?;
    value.to_js(js)
}

fn set_node_material(js: Js, [engine, node, material]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let material: Option<api::Material> = material.get("material")?;
    node.check("node", Limits::ANY)?;
    material.check("material", Limits::ANY)?;
    let value = lock(engine)?.set_node_material(node, material)?;
    value.to_js(js)
}

fn create_mesh(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = api::MeshDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_mesh(desc)?;
    value.to_js(js)
}

fn set_mesh(js: Js, [engine, mesh, fields]: [Value; 3]) -> Result<Value> {
    let mesh: api::Mesh = mesh.get("mesh")?;
    let mut desc = api::MeshDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    mesh.check("mesh", Limits::ANY)?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.set_mesh(mesh, desc)?;
    value.to_js(js)
}

fn set_morph_targets(js: Js, [engine, mesh, targets]: [Value; 3]) -> Result<Value> {
    let mesh: api::Mesh = mesh.get("mesh")?;
    let targets: Vec<api::MorphTarget> = targets.get("targets")?;
    mesh.check("mesh", Limits::ANY)?;
    targets.check("targets", Limits::ANY)?;
    let value = lock(engine)?.set_morph_targets(mesh, targets)?;
    value.to_js(js)
}

fn destroy_mesh(js: Js, [engine, mesh]: [Value; 2]) -> Result<Value> {
    let mesh: api::Mesh = mesh.get("mesh")?;
    mesh.check("mesh", Limits::ANY)?;
    let value = lock(engine)?.destroy_mesh(mesh)?;
    value.to_js(js)
}

fn create_box(js: Js, [engine, size_0, size_1, size_2]: [Value; 4]) -> Result<Value> {
    let size: api::Vec3 = vector(&[size_0, size_1, size_2], "size")?;
    size.check("size", Limits::ANY.above(0.0))?;
    let value = lock(engine)?.create_box(size)?;
    value.to_js(js)
}

fn create_plane(js: Js, [engine, width, depth]: [Value; 3]) -> Result<Value> {
    let width: f32 = width.get("width")?;
    let depth: f32 = depth.get("depth")?;
    width.check("width", Limits::ANY.above(0.0))?;
    depth.check("depth", Limits::ANY.above(0.0))?;
    let value = lock(engine)?.create_plane(width, depth)?;
    value.to_js(js)
}

fn create_sphere(js: Js, [engine, radius, segments]: [Value; 3]) -> Result<Value> {
    let radius: f32 = radius.get("radius")?;
    let segments: u32 = segments.get("segments")?;
    radius.check("radius", Limits::ANY.above(0.0))?;
    segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
    let value = lock(engine)?.create_sphere(radius, segments)?;
    value.to_js(js)
}

fn create_capsule(js: Js, [engine, radius, length, segments]: [Value; 4]) -> Result<Value> {
    let radius: f32 = radius.get("radius")?;
    let length: f32 = length.get("length")?;
    let segments: u32 = segments.get("segments")?;
    radius.check("radius", Limits::ANY.above(0.0))?;
    length.check("length", Limits::ANY.min(0.0))?;
    segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
    let value = lock(engine)?.create_capsule(radius, length, segments)?;
    value.to_js(js)
}

fn create_cylinder(js: Js, [engine, radius, height, segments]: [Value; 4]) -> Result<Value> {
    let radius: f32 = radius.get("radius")?;
    let height: f32 = height.get("height")?;
    let segments: u32 = segments.get("segments")?;
    radius.check("radius", Limits::ANY.above(0.0))?;
    height.check("height", Limits::ANY.above(0.0))?;
    segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
    let value = lock(engine)?.create_cylinder(radius, height, segments)?;
    value.to_js(js)
}

fn create_cone(js: Js, [engine, radius, height, segments]: [Value; 4]) -> Result<Value> {
    let radius: f32 = radius.get("radius")?;
    let height: f32 = height.get("height")?;
    let segments: u32 = segments.get("segments")?;
    radius.check("radius", Limits::ANY.above(0.0))?;
    height.check("height", Limits::ANY.above(0.0))?;
    segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
    let value = lock(engine)?.create_cone(radius, height, segments)?;
    value.to_js(js)
}

fn create_torus(js: Js, [engine, radius, tube_radius, segments]: [Value; 4]) -> Result<Value> {
    let radius: f32 = radius.get("radius")?;
    let tube_radius: f32 = tube_radius.get("tube_radius")?;
    let segments: u32 = segments.get("segments")?;
    radius.check("radius", Limits::ANY.above(0.0))?;
    tube_radius.check("tube_radius", Limits::ANY.above(0.0))?;
    segments.check("segments", Limits::ANY.min(3.0).max(2048.0))?;
    let value = lock(engine)?.create_torus(radius, tube_radius, segments)?;
    value.to_js(js)
}

fn create_material(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = api::MaterialDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_material(desc)?;
    value.to_js(js)
}

fn set_material(js: Js, [engine, material, fields]: [Value; 3]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    let mut desc = lock(engine)?.get_material(material).unwrap_or_default();
    fill(fields, "desc", &mut [&mut desc])?;
    material.check("material", Limits::ANY)?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.set_material(material, desc)?;
    value.to_js(js)
}

fn get_material(js: Js, [engine, material]: [Value; 2]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    material.check("material", Limits::ANY)?;
    let value = lock(engine)?.get_material(material)?;
    value.to_js(js)
}

fn find_material(js: Js, [engine, name, model]: [Value; 3]) -> Result<Value> {
    let name: String = name.get("name")?;
    let model: Option<api::Model> = model.get("model")?;
    model.check("model", Limits::ANY)?;
    let value = lock(engine)?.find_material(&name, model)?;
    value.to_js(js)
}

fn destroy_material(js: Js, [engine, material]: [Value; 2]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    material.check("material", Limits::ANY)?;
    let value = lock(engine)?.destroy_material(material)?;
    value.to_js(js)
}

fn set_material_texture(js: Js, [engine, material, slot, fields]: [Value; 4]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    let slot: api::TextureSlot = slot.get("slot")?;
    let mut usage = lock(engine)?.get_material_texture(material, slot).unwrap_or_default();
    fill(fields, "usage", &mut [&mut usage])?;
    material.check("material", Limits::ANY)?;
    usage.check("usage", Limits::ANY)?;
    let value = lock(engine)?.set_material_texture(material, slot, usage)?;
    value.to_js(js)
}

fn get_material_texture(js: Js, [engine, material, slot]: [Value; 3]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    let slot: api::TextureSlot = slot.get("slot")?;
    material.check("material", Limits::ANY)?;
    let value = lock(engine)?.get_material_texture(material, slot)?;
    value.to_js(js)
}

fn create_texture(js: Js, [engine, width, height, pixels]: [Value; 4]) -> Result<Value> {
    let width: u32 = width.get("width")?;
    let height: u32 = height.get("height")?;
    let pixels = borrow::<u8>(&pixels, "pixels")?;
    width.check("width", Limits::ANY.min(1.0))?;
    height.check("height", Limits::ANY.min(1.0))?;
    let value = lock(engine)?.create_texture(width, height, &pixels)?;
    value.to_js(js)
}

fn set_texture(js: Js, [engine, texture, width, height, pixels]: [Value; 5]) -> Result<Value> {
    let texture: api::Texture = texture.get("texture")?;
    let width: u32 = width.get("width")?;
    let height: u32 = height.get("height")?;
    let pixels = borrow::<u8>(&pixels, "pixels")?;
    texture.check("texture", Limits::ANY)?;
    width.check("width", Limits::ANY.min(1.0))?;
    height.check("height", Limits::ANY.min(1.0))?;
    let value = lock(engine)?.set_texture(texture, width, height, &pixels)?;
    value.to_js(js)
}

fn load_texture(js: Js, [engine, path]: [Value; 2]) -> Result<Value> {
    let path: String = path.get("path")?;
    let value = lock(engine)?.load_texture(&path)?;
    js.external(Job::new(value))
}

fn decode_texture(js: Js, [engine, bytes]: [Value; 2]) -> Result<Value> {
    let bytes = borrow::<u8>(&bytes, "bytes")?;
    let value = lock(engine)?.decode_texture(&bytes)?;
    js.external(Job::new(value))
}

fn destroy_texture(js: Js, [engine, texture]: [Value; 2]) -> Result<Value> {
    let texture: api::Texture = texture.get("texture")?;
    texture.check("texture", Limits::ANY)?;
    let value = lock(engine)?.destroy_texture(texture)?;
    value.to_js(js)
}

fn create_light(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut light = api::LightDesc::default();
    let mut placement = api::NodeDesc::default();
    fill(fields, "light", &mut [&mut light, &mut placement])?;
    light.check("light", Limits::ANY)?;
    placement.check("placement", Limits::ANY)?;
    let value = lock(engine)?.create_light(light, placement)?;
    value.to_js(js)
}

fn set_light(js: Js, [engine, node, fields]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let mut light = lock(engine)?.get_light(node).unwrap_or_default();
    fill(fields, "light", &mut [&mut light])?;
    node.check("node", Limits::ANY)?;
    light.check("light", Limits::ANY)?;
    let value = lock(engine)?.set_light(node, light)?;
    value.to_js(js)
}

fn get_light(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_light(node)?;
    value.to_js(js)
}

fn set_environment_color(js: Js, [engine, color_0, color_1, color_2]: [Value; 4]) -> Result<Value> {
    let color: api::Vec3 = vector(&[color_0, color_1, color_2], "color")?;
    color.check("color", Limits::ANY.min(0.0))?;
    let value = lock(engine)?.set_environment_color(color)?;
    value.to_js(js)
}

fn set_sky(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut sky = lock(engine)?.get_sky().unwrap_or_default();
    let mut settings = lock(engine)?.get_environment_settings().unwrap_or_default();
    fill(fields, "sky", &mut [&mut sky, &mut settings])?;
    sky.check("sky", Limits::ANY)?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.set_sky(sky, settings)?;
    value.to_js(js)
}

fn get_sky(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_sky()?;
    value.to_js(js)
}

fn load_environment(js: Js, [engine, path, fields]: [Value; 3]) -> Result<Value> {
    let path: String = path.get("path")?;
    let mut settings = lock(engine)?.get_environment_settings().unwrap_or_default();
    fill(fields, "settings", &mut [&mut settings])?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.load_environment(&path, settings)?;
    js.external(Job::new(value))
}

fn set_environment_pixels(js: Js, [engine, width, height, pixels]: [Value; 4]) -> Result<Value> {
    let width: u32 = width.get("width")?;
    let height: u32 = height.get("height")?;
    let pixels = borrow::<f32>(&pixels, "pixels")?;
    width.check("width", Limits::ANY.min(1.0))?;
    height.check("height", Limits::ANY.min(1.0))?;
    let value = lock(engine)?.set_environment_pixels(width, height, &pixels)?;
    value.to_js(js)
}

fn set_environment_settings(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut settings = lock(engine)?.get_environment_settings().unwrap_or_default();
    fill(fields, "settings", &mut [&mut settings])?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.set_environment_settings(settings)?;
    value.to_js(js)
}

fn get_environment_settings(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_environment_settings()?;
    value.to_js(js)
}

fn clear_environment(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.clear_environment()?;
    value.to_js(js)
}

fn create_camera(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut camera = api::CameraDesc::default();
    let mut placement = api::NodeDesc::default();
    fill(fields, "camera", &mut [&mut camera, &mut placement])?;
    camera.check("camera", Limits::ANY)?;
    placement.check("placement", Limits::ANY)?;
    let value = lock(engine)?.create_camera(camera, placement)?;
    value.to_js(js)
}

fn set_camera(js: Js, [engine, node, fields]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let mut camera = lock(engine)?.get_camera(node).unwrap_or_default();
    fill(fields, "camera", &mut [&mut camera])?;
    node.check("node", Limits::ANY)?;
    camera.check("camera", Limits::ANY)?;
    let value = lock(engine)?.set_camera(node, camera)?;
    value.to_js(js)
}

fn get_camera(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_camera(node)?;
    value.to_js(js)
}

fn set_active_camera(js: Js, [engine, camera]: [Value; 2]) -> Result<Value> {
    let camera: Option<api::Node> = camera.get("camera")?;
    camera.check("camera", Limits::ANY)?;
    let value = lock(engine)?.set_active_camera(camera)?;
    value.to_js(js)
}

fn get_active_camera(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_active_camera()?;
    value.to_js(js)
}

fn fit_camera(js: Js, [engine, camera, node]: [Value; 3]) -> Result<Value> {
    let camera: api::Node = camera.get("camera")?;
    let node: Option<api::Node> = node.get("node")?;
    camera.check("camera", Limits::ANY)?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.fit_camera(camera, node)?;
    value.to_js(js)
}

fn orbit_camera(js: Js, [engine, camera, pivot_0, pivot_1, pivot_2, seconds]: [Value; 6]) -> Result<Value> {
    let camera: api::Node = camera.get("camera")?;
    let pivot: api::Vec3 = vector(&[pivot_0, pivot_1, pivot_2], "pivot")?;
    let seconds: f32 = seconds.get("seconds")?;
    camera.check("camera", Limits::ANY)?;
    pivot.check("pivot", Limits::ANY)?;
    seconds.check("seconds", Limits::ANY.min(0.0))?;
    let value = lock(engine)?.orbit_camera(camera, pivot, seconds)?;
    value.to_js(js)
}

fn fly_camera(js: Js, [engine, camera, seconds, speed]: [Value; 4]) -> Result<Value> {
    let camera: api::Node = camera.get("camera")?;
    let seconds: f32 = seconds.get("seconds")?;
    let speed: f32 = speed.get("speed")?;
    camera.check("camera", Limits::ANY)?;
    seconds.check("seconds", Limits::ANY.min(0.0))?;
    speed.check("speed", Limits::ANY.min(0.0))?;
    let value = lock(engine)?.fly_camera(camera, seconds, speed)?;
    value.to_js(js)
}

fn load_scene(js: Js, [engine, path, fields]: [Value; 3]) -> Result<Value> {
    let path: String = path.get("path")?;
    let mut options = api::LoadOptions::default();
    let mut placement = api::NodeDesc::default();
    fill(fields, "options", &mut [&mut options, &mut placement])?;
    options.check("options", Limits::ANY)?;
    placement.check("placement", Limits::ANY)?;
    let value = lock(engine)?.load_scene(&path, options, placement)?;
    js.external(Job::new(value))
}

fn load_model(js: Js, [engine, path, fields]: [Value; 3]) -> Result<Value> {
    let path: String = path.get("path")?;
    let mut options = api::LoadOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.load_model(&path, options)?;
    js.external(Job::new(value))
}

fn decode_model(js: Js, [engine, bytes, folder, fields]: [Value; 4]) -> Result<Value> {
    let folder: Option<String> = folder.get("folder")?;
    let mut options = api::LoadOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    let bytes = borrow::<u8>(&bytes, "bytes")?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.decode_model(&bytes, folder.as_deref(), options)?;
    js.external(Job::new(value))
}

fn create_instance(js: Js, [engine, model, fields]: [Value; 3]) -> Result<Value> {
    let model: api::Model = model.get("model")?;
    let mut placement = api::NodeDesc::default();
    fill(fields, "placement", &mut [&mut placement])?;
    model.check("model", Limits::ANY)?;
    placement.check("placement", Limits::ANY)?;
    let value = lock(engine)?.create_instance(model, placement)?;
    value.to_js(js)
}

fn create_showcase(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.create_showcase()?;
    value.to_js(js)
}

fn destroy_model(js: Js, [engine, model]: [Value; 2]) -> Result<Value> {
    let model: api::Model = model.get("model")?;
    model.check("model", Limits::ANY)?;
    let value = lock(engine)?.destroy_model(model)?;
    value.to_js(js)
}

fn get_warnings(js: Js, [engine, model]: [Value; 2]) -> Result<Value> {
    let model: Option<api::Model> = model.get("model")?;
    model.check("model", Limits::ANY)?;
    let value = lock(engine)?.get_warnings(model)?;
    value.to_js(js)
}

fn get_materials(js: Js, [engine, model]: [Value; 2]) -> Result<Value> {
    let model: api::Model = model.get("model")?;
    model.check("model", Limits::ANY)?;
    let value = lock(engine)?.get_materials(model)?;
    value.to_js(js)
}

fn get_cameras(js: Js, [engine, instance]: [Value; 2]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    instance.check("instance", Limits::ANY)?;
    let value = lock(engine)?.get_cameras(instance)?;
    value.to_js(js)
}

fn get_variants(js: Js, [engine, instance]: [Value; 2]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    instance.check("instance", Limits::ANY)?;
    let value = lock(engine)?.get_variants(instance)?;
    value.to_js(js)
}

fn set_variant(js: Js, [engine, instance, name]: [Value; 3]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    let name: Option<String> = name.get("name")?;
    instance.check("instance", Limits::ANY)?;
    let value = lock(engine)?.set_variant(instance, name.as_deref())?;
    value.to_js(js)
}

fn get_clips(js: Js, [engine, instance]: [Value; 2]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    instance.check("instance", Limits::ANY)?;
    let value = lock(engine)?.get_clips(instance)?;
    value.to_js(js)
}

fn find_clip(js: Js, [engine, instance, name]: [Value; 3]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    let name: String = name.get("name")?;
    instance.check("instance", Limits::ANY)?;
    let value = lock(engine)?.find_clip(instance, &name)?;
    value.to_js(js)
}

fn create_clip(js: Js, [engine, name, channels]: [Value; 3]) -> Result<Value> {
    let name: String = name.get("name")?;
    let channels: Vec<api::Channel> = channels.get("channels")?;
    channels.check("channels", Limits::ANY)?;
    let value = lock(engine)?.create_clip(&name, channels)?;
    value.to_js(js)
}

fn destroy_clip(js: Js, [engine, clip]: [Value; 2]) -> Result<Value> {
    let clip: api::Clip = clip.get("clip")?;
    clip.check("clip", Limits::ANY)?;
    let value = lock(engine)?.destroy_clip(clip)?;
    value.to_js(js)
}

fn get_clip_info(js: Js, [engine, clip]: [Value; 2]) -> Result<Value> {
    let clip: api::Clip = clip.get("clip")?;
    clip.check("clip", Limits::ANY)?;
    let value = lock(engine)?.get_clip_info(clip)?;
    value.to_js(js)
}

fn play_clip(js: Js, [engine, clip, fields]: [Value; 3]) -> Result<Value> {
    let clip: api::Clip = clip.get("clip")?;
    let mut playback = if fields.kind() == Kind::Undefined {
        api::Playback::default()
    } else {
        lock(engine)?.get_playback(clip).unwrap_or_default()
    };
    if fields.kind() != Kind::Undefined {
        fill(fields, "playback", &mut [&mut playback])?;
    }
    clip.check("clip", Limits::ANY)?;
    playback.check("playback", Limits::ANY)?;
    let value = lock(engine)?.play_clip(clip, playback)?;
    value.to_js(js)
}

fn play_instance(js: Js, [engine, instance, fields]: [Value; 3]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    let mut playback = if fields.kind() == Kind::Undefined {
        api::Playback::default()
    } else {
        lock(engine)?.get_instance_playback(instance).unwrap_or_default()
    };
    if fields.kind() != Kind::Undefined {
        fill(fields, "playback", &mut [&mut playback])?;
    }
    instance.check("instance", Limits::ANY)?;
    playback.check("playback", Limits::ANY)?;
    let value = lock(engine)?.play_instance(instance, playback)?;
    value.to_js(js)
}

fn get_playback(js: Js, [engine, clip]: [Value; 2]) -> Result<Value> {
    let clip: api::Clip = clip.get("clip")?;
    clip.check("clip", Limits::ANY)?;
    let value = lock(engine)?.get_playback(clip)?;
    value.to_js(js)
}

fn get_instance_playback(js: Js, [engine, instance]: [Value; 2]) -> Result<Value> {
    let instance: api::Node = instance.get("instance")?;
    instance.check("instance", Limits::ANY)?;
    let value = lock(engine)?.get_instance_playback(instance)?;
    value.to_js(js)
}

fn stop_clip(js: Js, [engine, clip, fade]: [Value; 3]) -> Result<Value> {
    let clip: api::Clip = clip.get("clip")?;
    let fade: f32 = fade.get("fade")?;
    clip.check("clip", Limits::ANY)?;
    fade.check("fade", Limits::ANY.min(0.0))?;
    let value = lock(engine)?.stop_clip(clip, fade)?;
    value.to_js(js)
}

fn seek_clip(js: Js, [engine, clip, time]: [Value; 3]) -> Result<Value> {
    let clip: api::Clip = clip.get("clip")?;
    let time: f32 = time.get("time")?;
    clip.check("clip", Limits::ANY)?;
    time.check("time", Limits::ANY)?;
    let value = lock(engine)?.seek_clip(clip, time)?;
    value.to_js(js)
}

fn advance_time(js: Js, [engine, seconds]: [Value; 2]) -> Result<Value> {
    let seconds: f32 = seconds.get("seconds")?;
    seconds.check("seconds", Limits::ANY.min(0.0))?;
    let value = lock(engine)?.advance_time(seconds)?;
    value.to_js(js)
}

fn set_morph_weights(js: Js, [engine, node, weights]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let weights = borrow::<f32>(&weights, "weights")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.set_morph_weights(node, &weights)?;
    value.to_js(js)
}

fn get_morph_weights(js: Js, [engine, node]: [Value; 2]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.get_morph_weights(node)?;
    value.to_js(js)
}

fn set_skin(js: Js, [engine, node, joints, inverse_bind_matrices]: [Value; 4]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let joints = borrow::<api::Node>(&joints, "joints")?;
    let inverse_bind_matrices = borrow::<f32>(&inverse_bind_matrices, "inverse_bind_matrices")?;
    node.check("node", Limits::ANY)?;
    let value = lock(engine)?.set_skin(node, &joints, &inverse_bind_matrices)?;
    value.to_js(js)
}

fn list_gems(js: Js, []: [Value; 0]) -> Result<Value> {
    let value = Engine::list_gems()?;
    value.to_js(js)
}

fn create_gem_material(js: Js, [engine, gem, fields]: [Value; 3]) -> Result<Value> {
    let gem: String = gem.get("gem")?;
    let mut options = api::CrystalOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.create_gem_material(&gem, options)?;
    value.to_js(js)
}

fn create_crystal(js: Js, [engine, axes, fields]: [Value; 3]) -> Result<Value> {
    let axes: Vec<api::CrystalAxis> = axes.get("axes")?;
    let mut options = api::CrystalOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    axes.check("axes", Limits::ANY)?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.create_crystal(axes, options)?;
    value.to_js(js)
}

fn set_crystal(js: Js, [engine, material, fields]: [Value; 3]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    let mut options = lock(engine)?.get_crystal(material).unwrap_or_default();
    fill(fields, "options", &mut [&mut options])?;
    material.check("material", Limits::ANY)?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.set_crystal(material, options)?;
    value.to_js(js)
}

fn get_crystal(js: Js, [engine, material]: [Value; 2]) -> Result<Value> {
    let material: api::Material = material.get("material")?;
    material.check("material", Limits::ANY)?;
    let value = lock(engine)?.get_crystal(material)?;
    value.to_js(js)
}

fn create_polarizer(js: Js, [engine, angle]: [Value; 2]) -> Result<Value> {
    let angle: f32 = angle.get("angle")?;
    angle.check("angle", Limits::ANY)?;
    let value = lock(engine)?.create_polarizer(angle)?;
    value.to_js(js)
}

fn create_cut(js: Js, [engine, cut, fields]: [Value; 3]) -> Result<Value> {
    let cut: api::Cut = cut.get("cut")?;
    let mut desc = api::CutDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_cut(cut, desc)?;
    value.to_js(js)
}

fn create_stone(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = api::StoneDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_stone(desc)?;
    value.to_js(js)
}

fn load_design(js: Js, [engine, path, fields]: [Value; 3]) -> Result<Value> {
    let path: String = path.get("path")?;
    let mut options = api::DesignOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.load_design(&path, options)?;
    js.external(Job::new(value))
}

fn set_gem_studio(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut studio = lock(engine)?.get_gem_studio().unwrap_or_default();
    fill(fields, "studio", &mut [&mut studio])?;
    studio.check("studio", Limits::ANY)?;
    let value = lock(engine)?.set_gem_studio(studio)?;
    value.to_js(js)
}

fn get_gem_studio(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_gem_studio()?;
    value.to_js(js)
}

fn set_aset(
    js: Js,
    [engine, toward_observer_0, toward_observer_1, toward_observer_2]: [Value; 4],
) -> Result<Value> {
    let toward_observer: api::Vec3 =
        vector(&[toward_observer_0, toward_observer_1, toward_observer_2], "toward_observer")?;
    toward_observer.check("toward_observer", Limits::ANY)?;
    let value = lock(engine)?.set_aset(toward_observer)?;
    value.to_js(js)
}

fn measure_gem(js: Js, [engine, mesh, material, fields]: [Value; 4]) -> Result<Value> {
    let mesh: api::Mesh = mesh.get("mesh")?;
    let material: api::Material = material.get("material")?;
    let mut options = api::GemMeterOptions::default();
    fill(fields, "options", &mut [&mut options])?;
    mesh.check("mesh", Limits::ANY)?;
    material.check("material", Limits::ANY)?;
    options.check("options", Limits::ANY)?;
    let value = lock(engine)?.measure_gem(mesh, material, options)?;
    js.external(Job::new(value))
}

fn save_gem_plot(js: Js, [path, readings]: [Value; 2]) -> Result<Value> {
    let path: String = path.get("path")?;
    let readings: Vec<api::GemReading> = readings.get("readings")?;
    readings.check("readings", Limits::ANY)?;
    let value = Engine::save_gem_plot(&path, readings)?;
    value.to_js(js)
}

fn read_xyz(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.read_xyz()?;
    value.to_js(js)
}

fn read_stokes(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.read_stokes()?;
    js.external(Job::new(value))
}

fn pick(js: Js, [engine, x, y]: [Value; 3]) -> Result<Value> {
    let x: f32 = x.get("x")?;
    let y: f32 = y.get("y")?;
    x.check("x", Limits::ANY)?;
    y.check("y", Limits::ANY)?;
    let value = lock(engine)?.pick(x, y)?;
    value.to_js(js)
}

fn cast_ray(
    js: Js,
    [engine, origin_0, origin_1, origin_2, direction_0, direction_1, direction_2, max_distance]: [Value; 8],
) -> Result<Value> {
    let origin: api::Vec3 = vector(&[origin_0, origin_1, origin_2], "origin")?;
    let direction: api::Vec3 = vector(&[direction_0, direction_1, direction_2], "direction")?;
    let max_distance: f32 = max_distance.get("max_distance")?;
    origin.check("origin", Limits::ANY)?;
    direction.check("direction", Limits::ANY)?;
    max_distance.check("max_distance", Limits::ANY.min(0.0))?;
    let value = lock(engine)?.cast_ray(origin, direction, max_distance)?;
    value.to_js(js)
}

fn cast_rays(js: Js, [engine, rays]: [Value; 2]) -> Result<Value> {
    let rays = borrow::<f32>(&rays, "rays")?;
    let value = lock(engine)?.cast_rays(&rays)?;
    value.to_js(js)
}

fn draw_frame(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.draw_frame()?;
    value.to_js(js)
}

fn draw_rectangle(
    js: Js,
    [engine, position_0, position_1, size_0, size_1, color_0, color_1, color_2, color_3]: [Value; 9],
) -> Result<Value> {
    let position: api::Vec2 = vector(&[position_0, position_1], "position")?;
    let size: api::Vec2 = vector(&[size_0, size_1], "size")?;
    let color: api::Vec4 = vector(&[color_0, color_1, color_2, color_3], "color")?;
    position.check("position", Limits::ANY)?;
    size.check("size", Limits::ANY.min(0.0))?;
    color.check("color", Limits::ANY.min(0.0).max(1.0))?;
    let value = lock(engine)?.draw_rectangle(position, size, color)?;
    value.to_js(js)
}

fn draw_text(js: Js, [engine, text, position_0, position_1, fields]: [Value; 5]) -> Result<Value> {
    let text: String = text.get("text")?;
    let position: api::Vec2 = vector(&[position_0, position_1], "position")?;
    let mut style = api::TextStyle::default();
    fill(fields, "style", &mut [&mut style])?;
    position.check("position", Limits::ANY)?;
    style.check("style", Limits::ANY)?;
    let value = lock(engine)?.draw_text(&text, position, style)?;
    value.to_js(js)
}

fn measure_text(js: Js, [engine, text, fields]: [Value; 3]) -> Result<Value> {
    let text: String = text.get("text")?;
    let mut style = api::TextStyle::default();
    fill(fields, "style", &mut [&mut style])?;
    style.check("style", Limits::ANY)?;
    let value = lock(engine)?.measure_text(&text, style)?;
    value.to_js(js)
}

fn clear_history(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.clear_history()?;
    value.to_js(js)
}

fn request_pixels(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.request_pixels()?;
    value.to_js(js)
}

fn poll_pixels(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.poll_pixels()?;
    value.to_js(js)
}

fn set_realtime_settings(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut settings = lock(engine)?.get_realtime_settings().unwrap_or_default();
    fill(fields, "settings", &mut [&mut settings])?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.set_realtime_settings(settings)?;
    value.to_js(js)
}

fn get_realtime_settings(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_realtime_settings()?;
    value.to_js(js)
}

fn set_realtime_quality(js: Js, [engine, quality]: [Value; 2]) -> Result<Value> {
    let quality: api::Quality = quality.get("quality")?;
    let value = lock(engine)?.set_realtime_quality(quality)?;
    value.to_js(js)
}

fn set_debug_view(js: Js, [engine, view]: [Value; 2]) -> Result<Value> {
    let view: api::DebugView = view.get("view")?;
    let value = lock(engine)?.set_debug_view(view)?;
    value.to_js(js)
}

fn get_debug_view(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_debug_view()?;
    value.to_js(js)
}

fn open_window(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = api::WindowDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.open_window(desc)?;
    value.to_js(js)
}

fn set_window(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = lock(engine)?.get_window().unwrap_or_default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.set_window(desc)?;
    value.to_js(js)
}

fn get_window(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_window()?;
    value.to_js(js)
}

fn set_window_size(js: Js, [engine, width, height]: [Value; 3]) -> Result<Value> {
    let width: u32 = width.get("width")?;
    let height: u32 = height.get("height")?;
    width.check("width", Limits::ANY.min(1.0).max(16384.0))?;
    height.check("height", Limits::ANY.min(1.0).max(16384.0))?;
    let value = lock(engine)?.set_window_size(width, height)?;
    value.to_js(js)
}

fn get_window_info(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_window_info()?;
    value.to_js(js)
}

fn attach_window(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut window = api::HostWindow::default();
    fill(fields, "window", &mut [&mut window])?;
    // SAFETY: the script answers for the addresses that it passes.
    let value = unsafe {
        window.check("window", Limits::ANY)?;
        let value = lock(engine)?.attach_window(window)?;
        value
    };
    value.to_js(js)
}

fn close_window(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.close_window()?;
    value.to_js(js)
}

fn poll_events(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.poll_events()?;
    value.to_js(js)
}

fn is_key_down(js: Js, [engine, key]: [Value; 2]) -> Result<Value> {
    let key: api::Key = key.get("key")?;
    let value = lock(engine)?.is_key_down(key)?;
    value.to_js(js)
}

fn was_key_pressed(js: Js, [engine, key]: [Value; 2]) -> Result<Value> {
    let key: api::Key = key.get("key")?;
    let value = lock(engine)?.was_key_pressed(key)?;
    value.to_js(js)
}

fn was_key_released(js: Js, [engine, key]: [Value; 2]) -> Result<Value> {
    let key: api::Key = key.get("key")?;
    let value = lock(engine)?.was_key_released(key)?;
    value.to_js(js)
}

fn get_mouse(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_mouse()?;
    value.to_js(js)
}

fn set_mouse_captured(js: Js, [engine, captured]: [Value; 2]) -> Result<Value> {
    let captured: bool = captured.get("captured")?;
    let value = lock(engine)?.set_mouse_captured(captured)?;
    value.to_js(js)
}

fn is_gamepad_connected(js: Js, [engine, gamepad]: [Value; 2]) -> Result<Value> {
    let gamepad: u32 = gamepad.get("gamepad")?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.is_gamepad_connected(gamepad)?;
    value.to_js(js)
}

fn is_gamepad_down(js: Js, [engine, button, gamepad]: [Value; 3]) -> Result<Value> {
    let button: api::GamepadButton = button.get("button")?;
    let gamepad: u32 = gamepad.get("gamepad")?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.is_gamepad_down(button, gamepad)?;
    value.to_js(js)
}

fn was_gamepad_pressed(js: Js, [engine, button, gamepad]: [Value; 3]) -> Result<Value> {
    let button: api::GamepadButton = button.get("button")?;
    let gamepad: u32 = gamepad.get("gamepad")?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.was_gamepad_pressed(button, gamepad)?;
    value.to_js(js)
}

fn was_gamepad_released(js: Js, [engine, button, gamepad]: [Value; 3]) -> Result<Value> {
    let button: api::GamepadButton = button.get("button")?;
    let gamepad: u32 = gamepad.get("gamepad")?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.was_gamepad_released(button, gamepad)?;
    value.to_js(js)
}

fn get_gamepad_axis(js: Js, [engine, axis, gamepad]: [Value; 3]) -> Result<Value> {
    let axis: api::GamepadAxis = axis.get("axis")?;
    let gamepad: u32 = gamepad.get("gamepad")?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.get_gamepad_axis(axis, gamepad)?;
    value.to_js(js)
}

fn get_dropped_files(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_dropped_files()?;
    value.to_js(js)
}

fn inject_key(js: Js, [engine, key, down]: [Value; 3]) -> Result<Value> {
    let key: api::Key = key.get("key")?;
    let down: bool = down.get("down")?;
    let value = lock(engine)?.inject_key(key, down)?;
    value.to_js(js)
}

fn inject_mouse_position(js: Js, [engine, position_0, position_1]: [Value; 3]) -> Result<Value> {
    let position: api::Vec2 = vector(&[position_0, position_1], "position")?;
    position.check("position", Limits::ANY)?;
    let value = lock(engine)?.inject_mouse_position(position)?;
    value.to_js(js)
}

fn inject_mouse_wheel(js: Js, [engine, notches]: [Value; 2]) -> Result<Value> {
    let notches: f32 = notches.get("notches")?;
    notches.check("notches", Limits::ANY)?;
    let value = lock(engine)?.inject_mouse_wheel(notches)?;
    value.to_js(js)
}

fn inject_gamepad_button(js: Js, [engine, button, down, gamepad]: [Value; 4]) -> Result<Value> {
    let button: api::GamepadButton = button.get("button")?;
    let down: bool = down.get("down")?;
    let gamepad: u32 = gamepad.get("gamepad")?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.inject_gamepad_button(button, down, gamepad)?;
    value.to_js(js)
}

fn inject_gamepad_axis(js: Js, [engine, axis, value, gamepad]: [Value; 4]) -> Result<Value> {
    let axis: api::GamepadAxis = axis.get("axis")?;
    let value: f32 = value.get("value")?;
    let gamepad: u32 = gamepad.get("gamepad")?;
    value.check("value", Limits::ANY.min(-1.0).max(1.0))?;
    gamepad.check("gamepad", Limits::ANY.min(0.0).max(7.0))?;
    let value = lock(engine)?.inject_gamepad_axis(axis, value, gamepad)?;
    value.to_js(js)
}

fn inject_dropped_file(js: Js, [engine, path]: [Value; 2]) -> Result<Value> {
    let path: String = path.get("path")?;
    let value = lock(engine)?.inject_dropped_file(&path)?;
    value.to_js(js)
}

fn create_shape(js: Js, [engine, nodes]: [Value; 2]) -> Result<Value> {
    let nodes: Vec<api::ShapeNode> = nodes.get("nodes")?;
    nodes.check("nodes", Limits::ANY)?;
    let value = lock(engine)?.create_shape(nodes)?;
    value.to_js(js)
}

fn set_shape(js: Js, [engine, shape, nodes]: [Value; 3]) -> Result<Value> {
    let shape: api::Shape = shape.get("shape")?;
    let nodes: Vec<api::ShapeNode> = nodes.get("nodes")?;
    shape.check("shape", Limits::ANY)?;
    nodes.check("nodes", Limits::ANY)?;
    let value = lock(engine)?.set_shape(shape, nodes)?;
    value.to_js(js)
}

fn set_shape_offsets(js: Js, [engine, shape, places, offsets]: [Value; 4]) -> Result<Value> {
    let shape: api::Shape = shape.get("shape")?;
    let places = borrow::<u32>(&places, "places")?;
    let offsets = borrow::<f32>(&offsets, "offsets")?;
    shape.check("shape", Limits::ANY)?;
    let value = lock(engine)?.set_shape_offsets(shape, &places, &offsets)?;
    value.to_js(js)
}

fn destroy_shape(js: Js, [engine, shape]: [Value; 2]) -> Result<Value> {
    let shape: api::Shape = shape.get("shape")?;
    shape.check("shape", Limits::ANY)?;
    let value = lock(engine)?.destroy_shape(shape)?;
    value.to_js(js)
}

fn set_node_shape(js: Js, [engine, node, shape]: [Value; 3]) -> Result<Value> {
    let node: api::Node = node.get("node")?;
    let shape: Option<api::Shape> = shape.get("shape")?;
    node.check("node", Limits::ANY)?;
    shape.check("shape", Limits::ANY)?;
    let value = lock(engine)?.set_node_shape(node, shape)?;
    value.to_js(js)
}

fn create_atlas(js: Js, [engine, texture, fields]: [Value; 3]) -> Result<Value> {
    let texture: api::Texture = texture.get("texture")?;
    let mut desc = api::AtlasDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    texture.check("texture", Limits::ANY)?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_atlas(texture, desc)?;
    value.to_js(js)
}

fn destroy_atlas(js: Js, [engine, atlas]: [Value; 2]) -> Result<Value> {
    let atlas: api::Atlas = atlas.get("atlas")?;
    atlas.check("atlas", Limits::ANY)?;
    let value = lock(engine)?.destroy_atlas(atlas)?;
    value.to_js(js)
}

fn create_sprite_layer(js: Js, [engine, atlas, fields]: [Value; 3]) -> Result<Value> {
    let atlas: api::Atlas = atlas.get("atlas")?;
    let mut settings = api::SpriteLayerSettings::default();
    fill(fields, "settings", &mut [&mut settings])?;
    atlas.check("atlas", Limits::ANY)?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.create_sprite_layer(atlas, settings)?;
    value.to_js(js)
}

fn set_sprite_layer(js: Js, [engine, layer, fields]: [Value; 3]) -> Result<Value> {
    let layer: api::SpriteLayer = layer.get("layer")?;
    let mut settings = lock(engine)?.get_sprite_layer(layer).unwrap_or_default();
    fill(fields, "settings", &mut [&mut settings])?;
    layer.check("layer", Limits::ANY)?;
    settings.check("settings", Limits::ANY)?;
    let value = lock(engine)?.set_sprite_layer(layer, settings)?;
    value.to_js(js)
}

fn get_sprite_layer(js: Js, [engine, layer]: [Value; 2]) -> Result<Value> {
    let layer: api::SpriteLayer = layer.get("layer")?;
    layer.check("layer", Limits::ANY)?;
    let value = lock(engine)?.get_sprite_layer(layer)?;
    value.to_js(js)
}

fn set_sprites(js: Js, [engine, layer, fields]: [Value; 3]) -> Result<Value> {
    let layer: api::SpriteLayer = layer.get("layer")?;
    let mut sprites = api::SpriteList::default();
    fill(fields, "sprites", &mut [&mut sprites])?;
    layer.check("layer", Limits::ANY)?;
    sprites.check("sprites", Limits::ANY)?;
    let value = lock(engine)?.set_sprites(layer, sprites)?;
    value.to_js(js)
}

fn destroy_sprite_layer(js: Js, [engine, layer]: [Value; 2]) -> Result<Value> {
    let layer: api::SpriteLayer = layer.get("layer")?;
    layer.check("layer", Limits::ANY)?;
    let value = lock(engine)?.destroy_sprite_layer(layer)?;
    value.to_js(js)
}

fn set_flat_view(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut view = lock(engine)?.get_flat_view().unwrap_or_default();
    fill(fields, "view", &mut [&mut view])?;
    view.check("view", Limits::ANY)?;
    let value = lock(engine)?.set_flat_view(view)?;
    value.to_js(js)
}

fn get_flat_view(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let value = lock(engine)?.get_flat_view()?;
    value.to_js(js)
}

fn get_flat_point(js: Js, [engine, pixel_0, pixel_1]: [Value; 3]) -> Result<Value> {
    let pixel: api::Vec2 = vector(&[pixel_0, pixel_1], "pixel")?;
    pixel.check("pixel", Limits::ANY)?;
    let value = lock(engine)?.get_flat_point(pixel)?;
    value.to_js(js)
}

fn get_flat_pixel(js: Js, [engine, point_0, point_1]: [Value; 3]) -> Result<Value> {
    let point: api::Vec2 = vector(&[point_0, point_1], "point")?;
    point.check("point", Limits::ANY)?;
    let value = lock(engine)?.get_flat_pixel(point)?;
    value.to_js(js)
}

fn create_crowd(js: Js, [engine, fields]: [Value; 2]) -> Result<Value> {
    let mut desc = api::CrowdDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.create_crowd(desc)?;
    value.to_js(js)
}

fn destroy_crowd(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.destroy_crowd(crowd)?;
    value.to_js(js)
}

fn get_crowd_info(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.get_crowd_info(crowd)?;
    value.to_js(js)
}

fn set_crowd_steering(js: Js, [engine, crowd, fields]: [Value; 3]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let mut steering = lock(engine)?.get_crowd_steering(crowd).unwrap_or_default();
    fill(fields, "steering", &mut [&mut steering])?;
    crowd.check("crowd", Limits::ANY)?;
    steering.check("steering", Limits::ANY)?;
    let value = lock(engine)?.set_crowd_steering(crowd, steering)?;
    value.to_js(js)
}

fn get_crowd_steering(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.get_crowd_steering(crowd)?;
    value.to_js(js)
}

fn set_crowd_look(js: Js, [engine, crowd, fields]: [Value; 3]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let mut look = lock(engine)?.get_crowd_look(crowd).unwrap_or_default();
    fill(fields, "look", &mut [&mut look])?;
    crowd.check("crowd", Limits::ANY)?;
    look.check("look", Limits::ANY)?;
    let value = lock(engine)?.set_crowd_look(crowd, look)?;
    value.to_js(js)
}

fn get_crowd_look(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.get_crowd_look(crowd)?;
    value.to_js(js)
}

fn set_crowd_walls(js: Js, [engine, crowd, width, height, cells]: [Value; 5]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let width: u32 = width.get("width")?;
    let height: u32 = height.get("height")?;
    let cells = borrow::<u8>(&cells, "cells")?;
    crowd.check("crowd", Limits::ANY)?;
    width.check("width", Limits::ANY.min(1.0).max(4096.0))?;
    height.check("height", Limits::ANY.min(1.0).max(4096.0))?;
    let value = lock(engine)?.set_crowd_walls(crowd, width, height, &cells)?;
    value.to_js(js)
}

fn clear_crowd_walls(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.clear_crowd_walls(crowd)?;
    value.to_js(js)
}

fn spawn_agents(js: Js, [engine, crowd, positions, fields]: [Value; 4]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let mut desc = api::AgentDesc::default();
    let mut weapon = api::WeaponDesc::default();
    fill(fields, "desc", &mut [&mut desc, &mut weapon])?;
    let positions = borrow::<f32>(&positions, "positions")?;
    crowd.check("crowd", Limits::ANY)?;
    desc.check("desc", Limits::ANY)?;
    weapon.check("weapon", Limits::ANY)?;
    let value = lock(engine)?.spawn_agents(crowd, &positions, desc, weapon)?;
    value.to_js(js)
}

fn despawn_agents(js: Js, [engine, crowd, ids]: [Value; 3]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let ids = borrow::<u32>(&ids, "ids")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.despawn_agents(crowd, &ids)?;
    value.to_js(js)
}

fn order_agents(js: Js, [engine, crowd, ids, goals, arrival_radius]: [Value; 5]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let arrival_radius: f32 = arrival_radius.get("arrival_radius")?;
    let ids = borrow::<u32>(&ids, "ids")?;
    let goals = borrow::<f32>(&goals, "goals")?;
    crowd.check("crowd", Limits::ANY)?;
    arrival_radius.check("arrival_radius", Limits::ANY.min(0.0).max(1000000.0))?;
    let value = lock(engine)?.order_agents(crowd, &ids, &goals, arrival_radius)?;
    value.to_js(js)
}

fn stop_agents(js: Js, [engine, crowd, ids]: [Value; 3]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let ids = borrow::<u32>(&ids, "ids")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.stop_agents(crowd, &ids)?;
    value.to_js(js)
}

fn hide_agents(js: Js, [engine, crowd, ids, hidden]: [Value; 4]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let hidden: bool = hidden.get("hidden")?;
    let ids = borrow::<u32>(&ids, "ids")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.hide_agents(crowd, &ids, hidden)?;
    value.to_js(js)
}

fn set_agents(js: Js, [engine, crowd, ids, fields]: [Value; 4]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let mut changes = api::AgentChanges::default();
    fill(fields, "changes", &mut [&mut changes])?;
    let ids = borrow::<u32>(&ids, "ids")?;
    crowd.check("crowd", Limits::ANY)?;
    changes.check("changes", Limits::ANY)?;
    let value = lock(engine)?.set_agents(crowd, &ids, changes)?;
    value.to_js(js)
}

fn arm_agents(js: Js, [engine, crowd, ids, fields]: [Value; 4]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let mut weapon = api::WeaponDesc::default();
    fill(fields, "weapon", &mut [&mut weapon])?;
    let ids = borrow::<u32>(&ids, "ids")?;
    crowd.check("crowd", Limits::ANY)?;
    weapon.check("weapon", Limits::ANY)?;
    let value = lock(engine)?.arm_agents(crowd, &ids, weapon)?;
    value.to_js(js)
}

fn fire_projectiles(js: Js, [engine, crowd, positions, velocities, fields]: [Value; 5]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let mut desc = api::ProjectileDesc::default();
    fill(fields, "desc", &mut [&mut desc])?;
    let positions = borrow::<f32>(&positions, "positions")?;
    let velocities = borrow::<f32>(&velocities, "velocities")?;
    crowd.check("crowd", Limits::ANY)?;
    desc.check("desc", Limits::ANY)?;
    let value = lock(engine)?.fire_projectiles(crowd, &positions, &velocities, desc)?;
    value.to_js(js)
}

fn step_crowd(js: Js, [engine, crowd, steps]: [Value; 3]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let steps: u32 = steps.get("steps")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.step_crowd(crowd, steps)?;
    value.to_js(js)
}

fn advance_crowd(js: Js, [engine, crowd, seconds]: [Value; 3]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    let seconds: f32 = seconds.get("seconds")?;
    crowd.check("crowd", Limits::ANY)?;
    seconds.check("seconds", Limits::ANY.min(0.0).max(1000000.0))?;
    let value = lock(engine)?.advance_crowd(crowd, seconds)?;
    value.to_js(js)
}

fn poll_crowd_events(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.poll_crowd_events(crowd)?;
    value.to_js(js)
}

fn read_crowd_events(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.read_crowd_events(crowd)?;
    value.to_js(js)
}

fn poll_agents(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.poll_agents(crowd)?;
    value.to_js(js)
}

fn read_agents(js: Js, [engine, crowd]: [Value; 2]) -> Result<Value> {
    let crowd: api::Crowd = crowd.get("crowd")?;
    crowd.check("crowd", Limits::ANY)?;
    let value = lock(engine)?.read_agents(crowd)?;
    value.to_js(js)
}
