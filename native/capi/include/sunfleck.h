/* Generated from manifest/sunfleck.json by `cargo xtask generate`. Do not edit.
 *
 * Sunfleck's C API, for C99 and C++17.
 *
 * - A fallible call returns SUNFLECK_STATUS_OK or an error, which sunfleck_get_last_error() explains.
 * - A handle whose id is 0 is null. A result that is a handle may be discarded by passing NULL.
 * - Start every struct, also one that receives a result, from its _INIT macro. In an array of structs, the
 *   first one's struct_size holds for all.
 * - An array is a pointer and a count of its elements. One that receives a result also has a capacity: pass
 *   NULL and 0 to learn the count. `count` may be NULL otherwise.
 * - Strings are UTF-8. Sunfleck keeps no pointer that it is given, but for a callback's user_data. A string or
 *   array that a result points to lasts until the same function is next called on that thread.
 * - Any thread may call any function, but none may use an engine once sunfleck_destroy_engine() has begun.
 */

#ifndef SUNFLECK_H
#define SUNFLECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* <windows.h> defines `near` as nothing, and a camera has a field of that name. Include it before this file. */
#if defined(_WIN32) && defined(near)
#undef near
#undef NEAR
#define NEAR
#endif

#define SUNFLECK_VERSION "0.2.0"
#define SUNFLECK_ABI_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SunfleckEngine SunfleckEngine;

/** Follows a long call. NULL in its place lets the call run to its end. */
typedef struct SunfleckProgress {
    /** Receives a fraction from 0 to 1, on any thread but one at a time. Returning false cancels the call. */
    bool (*report)(float fraction, void* user_data);
    void* user_data;
} SunfleckProgress;

/** Why the last call that failed on this thread did so. The text lasts until another fails there. */
const char* sunfleck_get_last_error(void);

/** A node of the scene graph. It has a transform, and may hold surfaces, a shape, a light or a camera. */
typedef struct SunfleckNode { uint64_t id; } SunfleckNode;

/** A triangle mesh, which any number of nodes can share. */
typedef struct SunfleckMesh { uint64_t id; } SunfleckMesh;

/** A material, which describes how surfaces reflect, transmit and emit light. */
typedef struct SunfleckMaterial { uint64_t id; } SunfleckMaterial;

/** An image for materials, sprites or the HUD. */
typedef struct SunfleckTexture { uint64_t id; } SunfleckTexture;

/** A luminaire's measured intensity in each direction, from an IES file. */
typedef struct SunfleckLightProfile { uint64_t id; } SunfleckLightProfile;

/** A loaded file, from which instances are created. */
typedef struct SunfleckModel { uint64_t id; } SunfleckModel;

/** A keyframe animation that is bound to particular nodes. */
typedef struct SunfleckClip { uint64_t id; } SunfleckClip;

/** A typeface for the HUD's text. */
typedef struct SunfleckFont { uint64_t id; } SunfleckFont;

/** A view other than the first. */
typedef struct SunfleckView { uint64_t id; } SunfleckView;

/** A section plane. */
typedef struct SunfleckSection { uint64_t id; } SunfleckSection;

/** A colour lookup table, which grades sRGB display values. */
typedef struct SunfleckLut { uint64_t id; } SunfleckLut;

/** A tree of primitives and operators. */
typedef struct SunfleckShape { uint64_t id; } SunfleckShape;

/** A sprite sheet that is divided into a grid of cells. */
typedef struct SunfleckAtlas { uint64_t id; } SunfleckAtlas;

/** A batch of sprites that share one atlas and are drawn together. */
typedef struct SunfleckSpriteLayer { uint64_t id; } SunfleckSpriteLayer;

/** Agents and projectiles that are simulated together. */
typedef struct SunfleckCrowd { uint64_t id; } SunfleckCrowd;

/** The outcome of a call. A call that fails changes nothing, and the engine stays usable. */
typedef enum SunfleckStatus {
    /** The call succeeded. */
    SUNFLECK_STATUS_OK = 0,
    /** An argument is out of range or malformed, or a file is broken. */
    SUNFLECK_STATUS_INVALID_ARGUMENT = 1,
    /** A handle is null, destroyed, of another type, or from another engine. */
    SUNFLECK_STATUS_INVALID_HANDLE = 2,
    /** The call is not allowed in the engine's current state, or the object is still in use. */
    SUNFLECK_STATUS_INVALID_STATE = 3,
    /** The caller's array is too short for the result. */
    SUNFLECK_STATUS_BUFFER_TOO_SMALL = 4,
    /** A file, or an object of that name, does not exist. */
    SUNFLECK_STATUS_NOT_FOUND = 5,
    /** A file cannot be read or written. */
    SUNFLECK_STATUS_IO = 6,
    /** The adapter, the system or the file needs a feature that is not available. */
    SUNFLECK_STATUS_UNSUPPORTED = 7,
    /** The input exceeds a limit of Sunfleck or of the adapter. */
    SUNFLECK_STATUS_LIMIT = 8,
    /** No GPU adapter was found. The message says what to install. */
    SUNFLECK_STATUS_NO_ADAPTER = 9,
    /** The GPU has no memory left. */
    SUNFLECK_STATUS_OUT_OF_MEMORY = 10,
    /** The driver has lost the GPU device, for example after a reset. */
    SUNFLECK_STATUS_DEVICE_LOST = 11,
    /** The progress callback stopped the call. */
    SUNFLECK_STATUS_CANCELLED = 12,
    /** A fault in Sunfleck or in the driver. */
    SUNFLECK_STATUS_INTERNAL = 13,
    SUNFLECK_STATUS_FORCE_32 = 0x7FFFFFFF
} SunfleckStatus;

/** The graphics API that drives the GPU. */
typedef enum SunfleckBackend {
    /** Uses the best graphics API that is available. */
    SUNFLECK_BACKEND_AUTO = 0,
    /** Vulkan. */
    SUNFLECK_BACKEND_VULKAN = 1,
    /** Direct3D 12. */
    SUNFLECK_BACKEND_DX12 = 2,
    /** Metal. */
    SUNFLECK_BACKEND_METAL = 3,
    SUNFLECK_BACKEND_FORCE_32 = 0x7FFFFFFF
} SunfleckBackend;

/** The severity of a log message. */
typedef enum SunfleckLogLevel {
    /** Something failed. */
    SUNFLECK_LOG_LEVEL_ERROR = 0,
    /** Something will not work as intended. */
    SUNFLECK_LOG_LEVEL_WARNING = 1,
    /** A notable event. */
    SUNFLECK_LOG_LEVEL_INFO = 2,
    /** Detail for finding faults. */
    SUNFLECK_LOG_LEVEL_DEBUG = 3,
    SUNFLECK_LOG_LEVEL_FORCE_32 = 0x7FFFFFFF
} SunfleckLogLevel;

/** The rendering mode of interactive frames. */
typedef enum SunfleckPathTracing {
    /**
     * The raster mode. It rasterises the scene, and traces shadows, reflections and bounced light with
     * under half the rays of the realtime mode.
     */
    SUNFLECK_PATH_TRACING_OFF = 0,
    /** Samples accumulate for as long as nothing changes. */
    SUNFLECK_PATH_TRACING_PROGRESSIVE = 1,
    /** A few paths a pixel, denoised, for scenes in motion. */
    SUNFLECK_PATH_TRACING_REALTIME = 2,
    SUNFLECK_PATH_TRACING_FORCE_32 = 0x7FFFFFFF
} SunfleckPathTracing;

/** The implementation of ray intersection. */
typedef enum SunfleckTracer {
    /** Uses ray queries on a hardware GPU that supports them, and `bvh` otherwise. */
    SUNFLECK_TRACER_AUTO = 0,
    /** Ray-tracing hardware. */
    SUNFLECK_TRACER_RAY_QUERY = 1,
    /** A compute shader, which runs on any adapter. */
    SUNFLECK_TRACER_BVH = 2,
    SUNFLECK_TRACER_FORCE_32 = 0x7FFFFFFF
} SunfleckTracer;

/** How the progressive mode schedules its paths on the GPU. All pipelines give the same image. */
typedef enum SunfleckPipeline {
    /** Uses the pipeline that is faster in the benchmarks, which is `megakernel`. */
    SUNFLECK_PIPELINE_AUTO = 0,
    /** A thread follows each path to its end. */
    SUNFLECK_PIPELINE_MEGAKERNEL = 1,
    /** A dispatch for each bounce, over the paths that are left. */
    SUNFLECK_PIPELINE_WAVEFRONT = 2,
    SUNFLECK_PIPELINE_FORCE_32 = 0x7FFFFFFF
} SunfleckPipeline;

/** How the progressive mode represents the light along a path. */
typedef enum SunfleckTransport {
    /** Paths carry red, green and blue. */
    SUNFLECK_TRANSPORT_RGB = 0,
    /** Eight wavelengths, for dispersion and absorption spectra. */
    SUNFLECK_TRANSPORT_SPECTRAL = 1,
    /** Those and a Stokes vector, for birefringence, pleochroism and polarisers. */
    SUNFLECK_TRANSPORT_POLARIZED = 2,
    SUNFLECK_TRANSPORT_FORCE_32 = 0x7FFFFFFF
} SunfleckTransport;

/** The CIE illuminant that gives white light its spectrum. Each is scaled to a luminance of 1. */
typedef enum SunfleckIlluminant {
    /** Noon daylight, which looks white. */
    SUNFLECK_ILLUMINANT_D65 = 0,
    /** Warmer daylight. */
    SUNFLECK_ILLUMINANT_D50 = 1,
    /** A tungsten lamp. */
    SUNFLECK_ILLUMINANT_A = 2,
    /** Equal energy at every wavelength. */
    SUNFLECK_ILLUMINANT_E = 3,
    /** A cool white fluorescent tube. */
    SUNFLECK_ILLUMINANT_F2 = 4,
    /** A three-band fluorescent tube. */
    SUNFLECK_ILLUMINANT_F11 = 5,
    SUNFLECK_ILLUMINANT_FORCE_32 = 0x7FFFFFFF
} SunfleckIlluminant;

/** The reconstruction filter, which decides how samples are distributed around a pixel's centre. */
typedef enum SunfleckPixelFilter {
    /** Samples cover the pixel's own square evenly. */
    SUNFLECK_PIXEL_FILTER_BOX = 0,
    /** A triangle that reaches the neighbours' centres. */
    SUNFLECK_PIXEL_FILTER_TENT = 1,
    /** A standard deviation of 0.4 pixels, cut off at 1.5. */
    SUNFLECK_PIXEL_FILTER_GAUSSIAN = 2,
    SUNFLECK_PIXEL_FILTER_FORCE_32 = 0x7FFFFFFF
} SunfleckPixelFilter;

/** Selects the denoiser's network, which trades time against detail. */
typedef enum SunfleckDenoiseQuality {
    /** Uses `high` on a GPU, and `fast` on a software adapter. */
    SUNFLECK_DENOISE_QUALITY_AUTO = 0,
    /** The small network, which takes half the arithmetic. */
    SUNFLECK_DENOISE_QUALITY_FAST = 1,
    /** The base network. */
    SUNFLECK_DENOISE_QUALITY_HIGH = 2,
    SUNFLECK_DENOISE_QUALITY_FORCE_32 = 0x7FFFFFFF
} SunfleckDenoiseQuality;

/** The tone mapping operator, which compresses radiance into the range of the display. */
typedef enum SunfleckToneMapping {
    /** AgX, in which bright colours desaturate toward white. It suits scenes with bright lights. */
    SUNFLECK_TONE_MAPPING_AGX = 0,
    /** Khronos PBR Neutral, which preserves base colours. It suits product shots. */
    SUNFLECK_TONE_MAPPING_PBR_NEUTRAL = 1,
    /** ACES: a filmic look with more contrast. */
    SUNFLECK_TONE_MAPPING_ACES = 2,
    /** Clips at 1. */
    SUNFLECK_TONE_MAPPING_NONE = 3,
    SUNFLECK_TONE_MAPPING_FORCE_32 = 0x7FFFFFFF
} SunfleckToneMapping;

/** An arbitrary output variable (AOV): a property of the first surface that the camera sees in each pixel. */
typedef enum SunfleckLayer {
    /** The surface's reflectance, with 3 numbers per pixel. */
    SUNFLECK_LAYER_ALBEDO = 0,
    /** The shading normal in world space: 3 numbers a pixel. */
    SUNFLECK_LAYER_NORMAL = 1,
    /** Depth in metres: 1 number a pixel. */
    SUNFLECK_LAYER_DEPTH = 2,
    SUNFLECK_LAYER_FORCE_32 = 0x7FFFFFFF
} SunfleckLayer;

/** How a material's alpha is interpreted. */
typedef enum SunfleckAlphaMode {
    /** Alpha is ignored. */
    SUNFLECK_ALPHA_MODE_OPAQUE = 0,
    /** Cuts the surface out where it is under `alpha_cutoff`. */
    SUNFLECK_ALPHA_MODE_MASK = 1,
    /** Is the share of light that the surface stops. */
    SUNFLECK_ALPHA_MODE_BLEND = 2,
    SUNFLECK_ALPHA_MODE_FORCE_32 = 0x7FFFFFFF
} SunfleckAlphaMode;

/**
 * The material parameter that a texture multiplies. The slot also decides whether the texture is decoded
 * as sRGB.
 */
typedef enum SunfleckTextureSlot {
    /** Reads an sRGB colour and alpha. */
    SUNFLECK_TEXTURE_SLOT_BASE_COLOR = 0,
    /** Reads roughness from the green channel, and metallic from the blue channel. */
    SUNFLECK_TEXTURE_SLOT_METALLIC_ROUGHNESS = 1,
    /** Reads a tangent-space normal map. */
    SUNFLECK_TEXTURE_SLOT_NORMAL = 2,
    /** Reads baked ambient occlusion from the red channel. Only the raster mode uses it. */
    SUNFLECK_TEXTURE_SLOT_OCCLUSION = 3,
    /** Reads an sRGB colour. */
    SUNFLECK_TEXTURE_SLOT_EMISSIVE = 4,
    /** Reads the alpha channel. */
    SUNFLECK_TEXTURE_SLOT_SPECULAR = 5,
    /** Reads an sRGB colour. */
    SUNFLECK_TEXTURE_SLOT_SPECULAR_COLOR = 6,
    /** Reads the alpha channel, which multiplies one minus the roughness. */
    SUNFLECK_TEXTURE_SLOT_GLOSSINESS = 7,
    /** Reads the red channel. */
    SUNFLECK_TEXTURE_SLOT_TRANSMISSION = 8,
    /** Reads the alpha channel. */
    SUNFLECK_TEXTURE_SLOT_DIFFUSE_TRANSMISSION = 9,
    /** Reads an sRGB colour. */
    SUNFLECK_TEXTURE_SLOT_DIFFUSE_TRANSMISSION_COLOR = 10,
    /** Reads the red channel. */
    SUNFLECK_TEXTURE_SLOT_CLEARCOAT = 11,
    /** Reads the green channel. */
    SUNFLECK_TEXTURE_SLOT_CLEARCOAT_ROUGHNESS = 12,
    /** Reads a tangent-space normal map. */
    SUNFLECK_TEXTURE_SLOT_CLEARCOAT_NORMAL = 13,
    /** Reads an sRGB colour. */
    SUNFLECK_TEXTURE_SLOT_SHEEN_COLOR = 14,
    /** Reads the alpha channel. */
    SUNFLECK_TEXTURE_SLOT_SHEEN_ROUGHNESS = 15,
    /** Reads the red channel. */
    SUNFLECK_TEXTURE_SLOT_IRIDESCENCE = 16,
    /** Green chooses between the two thicknesses. */
    SUNFLECK_TEXTURE_SLOT_IRIDESCENCE_THICKNESS = 17,
    /** Direction in red and green, strength in blue. */
    SUNFLECK_TEXTURE_SLOT_ANISOTROPY = 18,
    SUNFLECK_TEXTURE_SLOT_FORCE_32 = 0x7FFFFFFF
} SunfleckTextureSlot;

/** How a texture is sampled outside the UV range of 0 to 1. */
typedef enum SunfleckWrap {
    /** The texture tiles. */
    SUNFLECK_WRAP_REPEAT = 0,
    /** Its edge. */
    SUNFLECK_WRAP_CLAMP = 1,
    /** Its mirror image. */
    SUNFLECK_WRAP_MIRROR = 2,
    SUNFLECK_WRAP_FORCE_32 = 0x7FFFFFFF
} SunfleckWrap;

/** The type of a light, which also decides the unit of its intensity. */
typedef enum SunfleckLightKind {
    /** A light that shines in all directions. Its intensity is radiant intensity (per steradian). */
    SUNFLECK_LIGHT_KIND_POINT = 0,
    /** A point light that is limited to a cone. */
    SUNFLECK_LIGHT_KIND_SPOT = 1,
    /** Infinitely far away. Its intensity is irradiance. */
    SUNFLECK_LIGHT_KIND_SUN = 2,
    /** Shines from its -Z side. Its intensity is radiance. */
    SUNFLECK_LIGHT_KIND_RECTANGLE = 3,
    SUNFLECK_LIGHT_KIND_FORCE_32 = 0x7FFFFFFF
} SunfleckLightKind;

/** A camera's projection. */
typedef enum SunfleckProjection {
    /** Rays leave one point. */
    SUNFLECK_PROJECTION_PERSPECTIVE = 0,
    /** Rays are parallel. */
    SUNFLECK_PROJECTION_ORTHOGRAPHIC = 1,
    SUNFLECK_PROJECTION_FORCE_32 = 0x7FFFFFFF
} SunfleckProjection;

/** The range of depths in a projection matrix's clip space. It may be reversed. */
typedef enum SunfleckClipDepth {
    /** As in OpenGL. */
    SUNFLECK_CLIP_DEPTH_MINUS_ONE_TO_ONE = 0,
    /** As in Vulkan, Direct3D and Metal. */
    SUNFLECK_CLIP_DEPTH_ZERO_TO_ONE = 1,
    SUNFLECK_CLIP_DEPTH_FORCE_32 = 0x7FFFFFFF
} SunfleckClipDepth;

/** The property of a node that a channel animates. */
typedef enum SunfleckProperty {
    /** The position, with 3 numbers per key. */
    SUNFLECK_PROPERTY_POSITION = 0,
    /** The rotation, with one quaternion per key. */
    SUNFLECK_PROPERTY_ROTATION = 1,
    /** 3 numbers a key. */
    SUNFLECK_PROPERTY_SCALE = 2,
    /** A number a key for each morph target. */
    SUNFLECK_PROPERTY_MORPH_WEIGHTS = 3,
    SUNFLECK_PROPERTY_FORCE_32 = 0x7FFFFFFF
} SunfleckProperty;

/** What a clip did. */
typedef enum SunfleckClipEventKind {
    /** A clip that does not loop reached its end, or its start if it plays backward. */
    SUNFLECK_CLIP_EVENT_KIND_ENDED = 0,
    /** A looping clip completed a cycle. */
    SUNFLECK_CLIP_EVENT_KIND_LOOPED = 1,
    SUNFLECK_CLIP_EVENT_KIND_FORCE_32 = 0x7FFFFFFF
} SunfleckClipEventKind;

/** How values are interpolated between keys, as in glTF. */
typedef enum SunfleckInterpolation {
    /** Values are interpolated linearly, and rotations along the shortest arc. */
    SUNFLECK_INTERPOLATION_LINEAR = 0,
    /** At the keys. */
    SUNFLECK_INTERPOLATION_STEP = 1,
    /** Each key has three values: the tangent in, the value, and the tangent out. */
    SUNFLECK_INTERPOLATION_CUBIC_SPLINE = 2,
    SUNFLECK_INTERPOLATION_FORCE_32 = 0x7FFFFFFF
} SunfleckInterpolation;

/** A standard cut. */
typedef enum SunfleckCut {
    /** 57 facets and a girdle. */
    SUNFLECK_CUT_ROUND_BRILLIANT = 0,
    /** A rectangle with cut corners, in three steps. */
    SUNFLECK_CUT_EMERALD = 1,
    /** A square with chevrons on its pavilion. */
    SUNFLECK_CUT_PRINCESS = 2,
    SUNFLECK_CUT_FORCE_32 = 0x7FFFFFFF
} SunfleckCut;

/** The horizontal alignment of text. */
typedef enum SunfleckAlign {
    /** Each line has its left end at the position. */
    SUNFLECK_ALIGN_LEFT = 0,
    /** It is centred there. */
    SUNFLECK_ALIGN_CENTER = 1,
    /** Its right end is there. */
    SUNFLECK_ALIGN_RIGHT = 2,
    SUNFLECK_ALIGN_FORCE_32 = 0x7FFFFFFF
} SunfleckAlign;

/** A preset of the realtime settings. */
typedef enum SunfleckQuality {
    /** A coarser trace grid and a lower render scale, for slow GPUs. */
    SUNFLECK_QUALITY_LOW = 0,
    /** The default settings. */
    SUNFLECK_QUALITY_MEDIUM = 1,
    /** A finer grid, and more rays. */
    SUNFLECK_QUALITY_HIGH = 2,
    /** Traces every pixel. */
    SUNFLECK_QUALITY_ULTRA = 3,
    SUNFLECK_QUALITY_FORCE_32 = 0x7FFFFFFF
} SunfleckQuality;

/** How primary visibility is found for the G-buffer. */
typedef enum SunfleckPrimaryVisibility {
    /** Uses whichever method is faster on the adapter. */
    SUNFLECK_PRIMARY_VISIBILITY_AUTO = 0,
    /** The rasteriser. */
    SUNFLECK_PRIMARY_VISIBILITY_RASTER = 1,
    /** Primary rays. */
    SUNFLECK_PRIMARY_VISIBILITY_TRACED = 2,
    SUNFLECK_PRIMARY_VISIBILITY_FORCE_32 = 0x7FFFFFFF
} SunfleckPrimaryVisibility;

/** How the realtime mode computes the sun's shadows. */
typedef enum SunfleckSunShadows {
    /** Rays. */
    SUNFLECK_SUN_SHADOWS_TRACED = 0,
    /** Cascaded shadow maps, for opaque surfaces that the camera sees directly. */
    SUNFLECK_SUN_SHADOWS_CASCADES = 1,
    SUNFLECK_SUN_SHADOWS_FORCE_32 = 0x7FFFFFFF
} SunfleckSunShadows;

/** An intermediate buffer that frames show in place of the image. */
typedef enum SunfleckDebugView {
    /** The normal image. */
    SUNFLECK_DEBUG_VIEW_OFF = 0,
    /** The G-buffer's depth. */
    SUNFLECK_DEBUG_VIEW_DEPTH = 1,
    /** The G-buffer's shading normals. */
    SUNFLECK_DEBUG_VIEW_NORMAL = 2,
    /** The G-buffer's albedo. */
    SUNFLECK_DEBUG_VIEW_ALBEDO = 3,
    /** Motion vectors. */
    SUNFLECK_DEBUG_VIEW_MOTION = 4,
    /** The index of the visible instance. */
    SUNFLECK_DEBUG_VIEW_INSTANCE = 5,
    /** The index of the visible triangle. */
    SUNFLECK_DEBUG_VIEW_PRIMITIVE = 6,
    /** The difference between traced depth and the G-buffer's depth. */
    SUNFLECK_DEBUG_VIEW_DEPTH_ERROR = 7,
    /** The result of a shadow ray toward the sun. */
    SUNFLECK_DEBUG_VIEW_SUN_VISIBILITY = 8,
    /** Radiance before denoising. */
    SUNFLECK_DEBUG_VIEW_RAW_RADIANCE = 9,
    /** The number of frames in the denoiser's temporal history. */
    SUNFLECK_DEBUG_VIEW_HISTORY_LENGTH = 10,
    /** The denoiser's estimate of the noise. */
    SUNFLECK_DEBUG_VIEW_VARIANCE = 11,
    /** The work of tracing a primary ray. */
    SUNFLECK_DEBUG_VIEW_TRAVERSAL_COST = 12,
    SUNFLECK_DEBUG_VIEW_FORCE_32 = 0x7FFFFFFF
} SunfleckDebugView;

/** The window system that a native window belongs to. */
typedef enum SunfleckWindowSystem {
    /** `window` is an HWND, and `display` its HINSTANCE or 0. */
    SUNFLECK_WINDOW_SYSTEM_WIN32 = 0,
    /** `window` is a Window, and `display` a Display pointer. */
    SUNFLECK_WINDOW_SYSTEM_XLIB = 1,
    /** `window` is an xcb_window_t, and `display` an xcb_connection_t pointer. */
    SUNFLECK_WINDOW_SYSTEM_XCB = 2,
    /** `window` is a wl_surface pointer, and `display` a wl_display pointer. */
    SUNFLECK_WINDOW_SYSTEM_WAYLAND = 3,
    /** `window` is an NSView pointer. */
    SUNFLECK_WINDOW_SYSTEM_APPKIT = 4,
    SUNFLECK_WINDOW_SYSTEM_FORCE_32 = 0x7FFFFFFF
} SunfleckWindowSystem;

/** What the descriptors of shared images and of their fences are. */
typedef enum SunfleckSharedHandleType {
    /** Vulkan's opaque file descriptors. Vulkan and OpenGL close one that they import. */
    SUNFLECK_SHARED_HANDLE_TYPE_OPAQUE_FD = 0,
    /** Vulkan's opaque NT handles. Close each after importing it. */
    SUNFLECK_SHARED_HANDLE_TYPE_OPAQUE_WIN32 = 1,
    /**
     * NT handles of committed Direct3D 12 resources and of Direct3D 12 fences. Close each after importing
     * it.
     */
    SUNFLECK_SHARED_HANDLE_TYPE_D3D12 = 2,
    SUNFLECK_SHARED_HANDLE_TYPE_FORCE_32 = 0x7FFFFFFF
} SunfleckSharedHandleType;

/** How the engine and your context wait for each other on the GPU. */
typedef enum SunfleckFenceType {
    /** The first of the other types that the driver can share. */
    SUNFLECK_FENCE_TYPE_AUTO = 0,
    /** Two timeline semaphores or Direct3D 12 fences, which count frames. */
    SUNFLECK_FENCE_TYPE_TIMELINE = 1,
    /**
     * Two binary semaphores, which OpenGL can import. Wait for one and signal the other exactly once a
     * frame.
     */
    SUNFLECK_FENCE_TYPE_BINARY = 2,
    /** A Linux sync file in each direction for each frame. */
    SUNFLECK_FENCE_TYPE_SYNC_FD = 3,
    SUNFLECK_FENCE_TYPE_FORCE_32 = 0x7FFFFFFF
} SunfleckFenceType;

/** A mouse button, or a key that is named by its physical position on a US keyboard. */
typedef enum SunfleckKey {
    SUNFLECK_KEY_A = 0,
    SUNFLECK_KEY_B = 1,
    SUNFLECK_KEY_C = 2,
    SUNFLECK_KEY_D = 3,
    SUNFLECK_KEY_E = 4,
    SUNFLECK_KEY_F = 5,
    SUNFLECK_KEY_G = 6,
    SUNFLECK_KEY_H = 7,
    SUNFLECK_KEY_I = 8,
    SUNFLECK_KEY_J = 9,
    SUNFLECK_KEY_K = 10,
    SUNFLECK_KEY_L = 11,
    SUNFLECK_KEY_M = 12,
    SUNFLECK_KEY_N = 13,
    SUNFLECK_KEY_O = 14,
    SUNFLECK_KEY_P = 15,
    SUNFLECK_KEY_Q = 16,
    SUNFLECK_KEY_R = 17,
    SUNFLECK_KEY_S = 18,
    SUNFLECK_KEY_T = 19,
    SUNFLECK_KEY_U = 20,
    SUNFLECK_KEY_V = 21,
    SUNFLECK_KEY_W = 22,
    SUNFLECK_KEY_X = 23,
    SUNFLECK_KEY_Y = 24,
    SUNFLECK_KEY_Z = 25,
    SUNFLECK_KEY_DIGIT0 = 26,
    SUNFLECK_KEY_DIGIT1 = 27,
    SUNFLECK_KEY_DIGIT2 = 28,
    SUNFLECK_KEY_DIGIT3 = 29,
    SUNFLECK_KEY_DIGIT4 = 30,
    SUNFLECK_KEY_DIGIT5 = 31,
    SUNFLECK_KEY_DIGIT6 = 32,
    SUNFLECK_KEY_DIGIT7 = 33,
    SUNFLECK_KEY_DIGIT8 = 34,
    SUNFLECK_KEY_DIGIT9 = 35,
    SUNFLECK_KEY_F1 = 36,
    SUNFLECK_KEY_F2 = 37,
    SUNFLECK_KEY_F3 = 38,
    SUNFLECK_KEY_F4 = 39,
    SUNFLECK_KEY_F5 = 40,
    SUNFLECK_KEY_F6 = 41,
    SUNFLECK_KEY_F7 = 42,
    SUNFLECK_KEY_F8 = 43,
    SUNFLECK_KEY_F9 = 44,
    SUNFLECK_KEY_F10 = 45,
    SUNFLECK_KEY_F11 = 46,
    SUNFLECK_KEY_F12 = 47,
    SUNFLECK_KEY_ARROW_UP = 48,
    SUNFLECK_KEY_ARROW_DOWN = 49,
    SUNFLECK_KEY_ARROW_LEFT = 50,
    SUNFLECK_KEY_ARROW_RIGHT = 51,
    SUNFLECK_KEY_SPACE = 52,
    SUNFLECK_KEY_ENTER = 53,
    SUNFLECK_KEY_ESCAPE = 54,
    SUNFLECK_KEY_TAB = 55,
    SUNFLECK_KEY_BACKSPACE = 56,
    SUNFLECK_KEY_DELETE = 57,
    SUNFLECK_KEY_INSERT = 58,
    SUNFLECK_KEY_HOME = 59,
    SUNFLECK_KEY_END = 60,
    SUNFLECK_KEY_PAGE_UP = 61,
    SUNFLECK_KEY_PAGE_DOWN = 62,
    SUNFLECK_KEY_SHIFT_LEFT = 63,
    SUNFLECK_KEY_SHIFT_RIGHT = 64,
    SUNFLECK_KEY_CONTROL_LEFT = 65,
    SUNFLECK_KEY_CONTROL_RIGHT = 66,
    SUNFLECK_KEY_ALT_LEFT = 67,
    SUNFLECK_KEY_ALT_RIGHT = 68,
    SUNFLECK_KEY_SUPER_LEFT = 69,
    SUNFLECK_KEY_SUPER_RIGHT = 70,
    SUNFLECK_KEY_CAPS_LOCK = 71,
    SUNFLECK_KEY_MINUS = 72,
    SUNFLECK_KEY_EQUAL = 73,
    SUNFLECK_KEY_BRACKET_LEFT = 74,
    SUNFLECK_KEY_BRACKET_RIGHT = 75,
    SUNFLECK_KEY_BACKSLASH = 76,
    SUNFLECK_KEY_SEMICOLON = 77,
    SUNFLECK_KEY_QUOTE = 78,
    SUNFLECK_KEY_BACKQUOTE = 79,
    SUNFLECK_KEY_COMMA = 80,
    SUNFLECK_KEY_PERIOD = 81,
    SUNFLECK_KEY_SLASH = 82,
    SUNFLECK_KEY_NUMPAD0 = 83,
    SUNFLECK_KEY_NUMPAD1 = 84,
    SUNFLECK_KEY_NUMPAD2 = 85,
    SUNFLECK_KEY_NUMPAD3 = 86,
    SUNFLECK_KEY_NUMPAD4 = 87,
    SUNFLECK_KEY_NUMPAD5 = 88,
    SUNFLECK_KEY_NUMPAD6 = 89,
    SUNFLECK_KEY_NUMPAD7 = 90,
    SUNFLECK_KEY_NUMPAD8 = 91,
    SUNFLECK_KEY_NUMPAD9 = 92,
    SUNFLECK_KEY_NUMPAD_ADD = 93,
    SUNFLECK_KEY_NUMPAD_SUBTRACT = 94,
    SUNFLECK_KEY_NUMPAD_MULTIPLY = 95,
    SUNFLECK_KEY_NUMPAD_DIVIDE = 96,
    SUNFLECK_KEY_NUMPAD_DECIMAL = 97,
    SUNFLECK_KEY_NUMPAD_ENTER = 98,
    SUNFLECK_KEY_MOUSE_LEFT = 99,
    SUNFLECK_KEY_MOUSE_RIGHT = 100,
    SUNFLECK_KEY_MOUSE_MIDDLE = 101,
    SUNFLECK_KEY_FORCE_32 = 0x7FFFFFFF
} SunfleckKey;

/** A gamepad's button, named by its position. */
typedef enum SunfleckGamepadButton {
    SUNFLECK_GAMEPAD_BUTTON_SOUTH = 0,
    SUNFLECK_GAMEPAD_BUTTON_EAST = 1,
    SUNFLECK_GAMEPAD_BUTTON_WEST = 2,
    SUNFLECK_GAMEPAD_BUTTON_NORTH = 3,
    SUNFLECK_GAMEPAD_BUTTON_LEFT_BUMPER = 4,
    SUNFLECK_GAMEPAD_BUTTON_RIGHT_BUMPER = 5,
    SUNFLECK_GAMEPAD_BUTTON_SELECT = 6,
    SUNFLECK_GAMEPAD_BUTTON_START = 7,
    SUNFLECK_GAMEPAD_BUTTON_LEFT_STICK = 8,
    SUNFLECK_GAMEPAD_BUTTON_RIGHT_STICK = 9,
    SUNFLECK_GAMEPAD_BUTTON_DPAD_UP = 10,
    SUNFLECK_GAMEPAD_BUTTON_DPAD_DOWN = 11,
    SUNFLECK_GAMEPAD_BUTTON_DPAD_LEFT = 12,
    SUNFLECK_GAMEPAD_BUTTON_DPAD_RIGHT = 13,
    SUNFLECK_GAMEPAD_BUTTON_FORCE_32 = 0x7FFFFFFF
} SunfleckGamepadButton;

/**
 * A gamepad's analogue axis. A stick ranges from -1 to 1, and is positive to the right and upward. A
 * trigger ranges from 0 to 1.
 */
typedef enum SunfleckGamepadAxis {
    SUNFLECK_GAMEPAD_AXIS_LEFT_X = 0,
    SUNFLECK_GAMEPAD_AXIS_LEFT_Y = 1,
    SUNFLECK_GAMEPAD_AXIS_RIGHT_X = 2,
    SUNFLECK_GAMEPAD_AXIS_RIGHT_Y = 3,
    SUNFLECK_GAMEPAD_AXIS_LEFT_TRIGGER = 4,
    SUNFLECK_GAMEPAD_AXIS_RIGHT_TRIGGER = 5,
    SUNFLECK_GAMEPAD_AXIS_FORCE_32 = 0x7FFFFFFF
} SunfleckGamepadAxis;

/** What a node of a shape is, and the fields that it reads. */
typedef enum SunfleckShapeOp {
    /** `radius`. */
    SUNFLECK_SHAPE_OP_SPHERE = 0,
    /** `size` and `rounding`. */
    SUNFLECK_SHAPE_OP_BOX = 1,
    /** `radius`, `height` and `rounding`. */
    SUNFLECK_SHAPE_OP_CYLINDER = 2,
    /** `radius` to the middle of the tube, and `tube_radius`. */
    SUNFLECK_SHAPE_OP_TORUS = 3,
    /** All that is below y = 0. */
    SUNFLECK_SHAPE_OP_PLANE = 4,
    /** `radius`, and `height` between the centres of its ends. */
    SUNFLECK_SHAPE_OP_CAPSULE = 5,
    /** `radius` at the bottom, `top_radius` and `height`. */
    SUNFLECK_SHAPE_OP_CONE = 6,
    /** `size`. */
    SUNFLECK_SHAPE_OP_ELLIPSOID = 7,
    /** `radius` to the corners, two of which lie along X, and `height`. */
    SUNFLECK_SHAPE_OP_HEXAGONAL_PRISM = 8,
    /** Of `operand` and `second`, with `blend`. */
    SUNFLECK_SHAPE_OP_UNION = 9,
    /** Of `operand` and `second`, with `blend`. */
    SUNFLECK_SHAPE_OP_INTERSECTION = 10,
    /** `operand` without `second`, with `blend`. */
    SUNFLECK_SHAPE_OP_DIFFERENCE = 11,
    /** By `vector`. */
    SUNFLECK_SHAPE_OP_MOVE = 12,
    /** By `rotation`. */
    SUNFLECK_SHAPE_OP_ROTATE = 13,
    /** By `size` along each axis. */
    SUNFLECK_SHAPE_OP_SCALE = 14,
    /** Grows by `rounding` on every side. */
    SUNFLECK_SHAPE_OP_ROUND = 15,
    /** A wall of `thickness`, half inside the surface and half outside. */
    SUNFLECK_SHAPE_OP_SHELL = 16,
    /** The operand, and its image in the plane through the origin whose normal is `vector`. */
    SUNFLECK_SHAPE_OP_MIRROR = 17,
    /** About Y, at `rate`. */
    SUNFLECK_SHAPE_OP_TWIST = 18,
    /** Curls the X axis toward +Y, at `rate`. */
    SUNFLECK_SHAPE_OP_BEND = 19,
    /**
     * `count` copies along each axis, `vector` apart, with `variation`. An axis whose spacing is 0 has
     * one copy.
     */
    SUNFLECK_SHAPE_OP_REPEAT = 20,
    /** Gives `material` to the primitives below that have none from a nearer node. */
    SUNFLECK_SHAPE_OP_PAINT = 21,
    /** `copies` of the operand, turned evenly about Y. */
    SUNFLECK_SHAPE_OP_RADIAL_REPEAT = 22,
    /** Moves the surface in and out by noise, with `amplitude`, `wavelength`, `octaves` and `seed`. */
    SUNFLECK_SHAPE_OP_DISPLACE = 23,
    SUNFLECK_SHAPE_OP_FORCE_32 = 0x7FFFFFFF
} SunfleckShapeOp;

/** A field of a `ShapeNode`. */
typedef enum SunfleckShapeParameter {
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_RADIUS = 0,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_HEIGHT = 1,
    /** 3 numbers. */
    SUNFLECK_SHAPE_PARAMETER_SIZE = 2,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_ROUNDING = 3,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_TUBE_RADIUS = 4,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_TOP_RADIUS = 5,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_BLEND = 6,
    /** 3 numbers. */
    SUNFLECK_SHAPE_PARAMETER_VECTOR = 7,
    /** 4 numbers. */
    SUNFLECK_SHAPE_PARAMETER_ROTATION = 8,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_THICKNESS = 9,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_RATE = 10,
    /** 3 whole numbers. */
    SUNFLECK_SHAPE_PARAMETER_COUNT = 11,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_VARIATION = 12,
    /** A whole number. */
    SUNFLECK_SHAPE_PARAMETER_COPIES = 13,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_AMPLITUDE = 14,
    /** One number. */
    SUNFLECK_SHAPE_PARAMETER_WAVELENGTH = 15,
    /** A whole number. */
    SUNFLECK_SHAPE_PARAMETER_OCTAVES = 16,
    /** A whole number. */
    SUNFLECK_SHAPE_PARAMETER_SEED = 17,
    SUNFLECK_SHAPE_PARAMETER_FORCE_32 = 0x7FFFFFFF
} SunfleckShapeParameter;

/** The values that a new emitter starts from. */
typedef enum SunfleckEmitterPreset {
    /** A fountain of hot streaks that fall and cool. */
    SUNFLECK_EMITTER_PRESET_SPARKS = 0,
    /** Grey puffs that rise, grow and fade. */
    SUNFLECK_EMITTER_PRESET_SMOKE = 1,
    /** The flame of a torch. */
    SUNFLECK_EMITTER_PRESET_FIRE = 2,
    SUNFLECK_EMITTER_PRESET_FORCE_32 = 0x7FFFFFFF
} SunfleckEmitterPreset;

/** What the colour of a particle or a billboard means. */
typedef enum SunfleckParticleShading {
    /** Radiance that is added to what lies behind. Alpha scales it. */
    SUNFLECK_PARTICLE_SHADING_ADDITIVE = 0,
    /** Radiance that covers what lies behind, by alpha. */
    SUNFLECK_PARTICLE_SHADING_UNLIT = 1,
    /** An albedo under the scene's lights and shadows. It covers what lies behind, by alpha. */
    SUNFLECK_PARTICLE_SHADING_LIT = 2,
    SUNFLECK_PARTICLE_SHADING_FORCE_32 = 0x7FFFFFFF
} SunfleckParticleShading;

/** Where a crowd is shown. */
typedef enum SunfleckCrowdMode {
    /** As sprites, through the 2D camera. */
    SUNFLECK_CROWD_MODE_SPRITES = 0,
    /** In the scene, as upright cut-outs. One crowd at a time can be in the scene. */
    SUNFLECK_CROWD_MODE_BILLBOARDS = 1,
    /** In the scene, each as wide as its agent, as tall as its sprite and of the sprite's mean colour. */
    SUNFLECK_CROWD_MODE_CAPSULES = 2,
    /** Nowhere. It is still simulated. */
    SUNFLECK_CROWD_MODE_HIDDEN = 3,
    SUNFLECK_CROWD_MODE_FORCE_32 = 0x7FFFFFFF
} SunfleckCrowdMode;

/** How an agent's sprite, which is drawn facing right, shows the way that it walks. */
typedef enum SunfleckTurning {
    /** It does not. */
    SUNFLECK_TURNING_NONE = 0,
    /** It is mirrored when it faces left. */
    SUNFLECK_TURNING_MIRROR = 1,
    /** It turns, as if seen from above. Billboards stay upright. */
    SUNFLECK_TURNING_ROTATE = 2,
    SUNFLECK_TURNING_FORCE_32 = 0x7FFFFFFF
} SunfleckTurning;

/** What an agent is doing, which chooses its animation. */
typedef enum SunfleckActivity {
    /** Standing. It repeats. Without it, the sprite itself shows. */
    SUNFLECK_ACTIVITY_IDLE = 0,
    /** On its way, and getting on. It repeats. Without it, `idle` shows. */
    SUNFLECK_ACTIVITY_WALK = 1,
    /** It plays once from each blow or shot. */
    SUNFLECK_ACTIVITY_ATTACK = 2,
    /**
     * It plays once, and holds its last frame until the agent is despawned. Without it, the dead do not
     * show.
     */
    SUNFLECK_ACTIVITY_DIE = 3,
    SUNFLECK_ACTIVITY_FORCE_32 = 0x7FFFFFFF
} SunfleckActivity;

/** Receives a log message. It may be called on any thread. */
typedef void (*SunfleckLogCallback)(SunfleckLogLevel level, const char* message, void* user_data);

/** Selects the GPU of a new engine, and the size of its image. */
typedef struct SunfleckEngineDesc {
    size_t struct_size;
    /** The width of the image. In pixels. From 1 to 16384. */
    uint32_t width;
    /** The height of the image. In pixels. From 1 to 16384. */
    uint32_t height;
    /** The graphics API. */
    SunfleckBackend backend;
    /** Part of an adapter's name, in any case. Without it the most capable adapter is taken. */
    const char* adapter;
    /**
     * An existing folder in which compiled pipelines are kept between runs, for Vulkan drivers that do
     * not keep them. They are written when `prepare` ends and when the engine is destroyed. Use a folder
     * that only your program writes to. Since 0.2.0.
     */
    const char* pipeline_cache;
} SunfleckEngineDesc;

/** The defaults. */
#define SUNFLECK_ENGINE_DESC_INIT { \
    sizeof(SunfleckEngineDesc), \
    /* width */ 1280, \
    /* height */ 720, \
    /* backend */ SUNFLECK_BACKEND_AUTO, \
    /* adapter */ NULL, \
    /* pipeline_cache */ NULL, \
}

/** Describes an adapter, which is a GPU or a software driver. */
typedef struct SunfleckCapabilities {
    size_t struct_size;
    /** The adapter's name. */
    const char* name;
    /** The graphics API. */
    SunfleckBackend backend;
    /** The driver and its version. */
    const char* driver;
    /** Whether the adapter is a software driver that runs on the CPU. */
    bool software;
    /** Whether the adapter supports the `Tracer.ray_query` tracer. Every adapter supports `bvh`. */
    bool ray_query;
    /** Whether shaders can index arrays of textures (bindless textures). */
    bool binding_arrays;
    /** Whether the adapter has timestamp queries, which `get_pass_times` needs. */
    bool timestamps;
    /** The largest buffer that a shader can read. In bytes. */
    uint64_t max_buffer_bytes;
    /** The longest side of a texture. In pixels. */
    uint32_t max_texture_size;
} SunfleckCapabilities;

/** Ready to receive a result. */
#define SUNFLECK_CAPABILITIES_INIT { \
    sizeof(SunfleckCapabilities), \
    /* name */ NULL, \
    /* backend */ (SunfleckBackend)0, \
    /* driver */ NULL, \
    /* software */ false, \
    /* ray_query */ false, \
    /* binding_arrays */ false, \
    /* timestamps */ false, \
    /* max_buffer_bytes */ 0, \
    /* max_texture_size */ 0, \
}

/** The settings of the path tracer. Changing one restarts accumulation. */
typedef struct SunfleckRenderSettings {
    size_t struct_size;
    /** The width of the image. In pixels. From 1 to 16384. */
    uint32_t width;
    /** The height of the image. In pixels. From 1 to 16384. */
    uint32_t height;
    /** The greatest number of scattering events on a path. 1 gives direct light only. From 0 to 256. */
    uint32_t bounces;
    /** The seed of the random numbers. A different seed gives a different noise pattern. */
    uint32_t seed;
    /** The pixel reconstruction filter. */
    SunfleckPixelFilter filter;
    /** The implementation of ray intersection. */
    SunfleckTracer tracer;
    /** Whether paths that carry little light end early at random, which saves time without bias. */
    bool russian_roulette;
    /**
     * Clamps the radiance of indirect light, to suppress fireflies. This is the limit for the first
     * sample, and it rises with the sample count. 0 turns clamping off. At least 0.
     */
    float firefly_clamp;
    /**
     * Makes a clay render, in which every surface that does not emit is two-sided and diffuse with this
     * albedo. From 0 to 1.
     */
    bool has_clay;
    float clay;
    /**
     * Makes the image transparent where the camera would see the backdrop, directly or through glass. The
     * environment still lights the scene.
     */
    bool transparent_background;
    /** How paths are scheduled on the GPU. */
    SunfleckPipeline pipeline;
    /** The memory budget for the paths of the wavefront pipeline. At least 1. */
    uint32_t wavefront_megabytes;
    /** Whether light is traced as RGB, as a spectrum, or as a polarised spectrum. */
    SunfleckTransport transport;
    /** The spectrum of white lights. It has no effect if `transport` is `rgb`. */
    SunfleckIlluminant illuminant;
    /** Makes all light of this one wavelength, in place of `illuminant`. In nanometres. From 380 to 780. */
    bool has_wavelength;
    float wavelength;
    /**
     * The number of the first sample. Machines that each take another range make parts that merge into
     * one picture. From 0 to 2147483647.
     */
    uint32_t first_sample;
    /**
     * Whether the progressive mode traces photons for the light that small lights cast through and off
     * smooth surfaces. Without them the picture is unbiased, but point lights, spots and suns with no
     * size cast no caustics. Since 0.2.0.
     */
    bool caustics;
    /**
     * The left, top, width and height of the only part to render. The pictures, layers and HUD are then
     * of that part, and a window shows it in its place. In pixels. From 0 to 16384. Since 0.2.0.
     */
    bool has_region;
    float region[4];
    /**
     * Whether the progressive mode learns where a picture's light comes from, such as its windows, and
     * aims paths there if that pays. The picture converges to the same either way. Since 0.2.0.
     */
    bool guiding;
} SunfleckRenderSettings;

/** The defaults. */
#define SUNFLECK_RENDER_SETTINGS_INIT { \
    sizeof(SunfleckRenderSettings), \
    /* width */ 1280, \
    /* height */ 720, \
    /* bounces */ 8, \
    /* seed */ 0, \
    /* filter */ SUNFLECK_PIXEL_FILTER_GAUSSIAN, \
    /* tracer */ SUNFLECK_TRACER_AUTO, \
    /* russian_roulette */ true, \
    /* firefly_clamp */ 0.0f, \
    /* clay */ false, 0, \
    /* transparent_background */ false, \
    /* pipeline */ SUNFLECK_PIPELINE_AUTO, \
    /* wavefront_megabytes */ 512, \
    /* transport */ SUNFLECK_TRANSPORT_RGB, \
    /* illuminant */ SUNFLECK_ILLUMINANT_D65, \
    /* wavelength */ false, 0, \
    /* first_sample */ 0, \
    /* caustics */ true, \
    /* region */ false, {0}, \
    /* guiding */ true, \
}

/**
 * Controls how radiance is converted to display pixels. These settings neither restart accumulation nor
 * change the raw radiance.
 */
typedef struct SunfleckDisplaySettings {
    size_t struct_size;
    /**
     * The exposure, where each stop doubles the brightness. If `auto_exposure` is on, this is added to
     * the metered value. In stops. From -64 to 64.
     */
    float exposure;
    /** Whether the exposure is metered from the image. */
    bool auto_exposure;
    /** The tone mapping operator. */
    SunfleckToneMapping tone_mapping;
    /**
     * Cleans the progressive mode's display pixels with the built-in neural denoiser, in stills and in
     * frames. A finished checkpoint then also holds the denoiser's guides, without which a merged picture
     * stays raw. Since 0.2.0.
     */
    bool denoise;
    /** Which network the denoiser runs. Since 0.2.0. */
    SunfleckDenoiseQuality denoise_quality;
    /**
     * The most that auto exposure darkens a bright scene, before `exposure` is added. Without it there is
     * no limit. In stops. From -64 to 64. Since 0.2.0.
     */
    bool has_min_auto_exposure;
    float min_auto_exposure;
    /**
     * The most that auto exposure brightens a dark scene, before `exposure` is added. Without it, frames
     * stop at 4, which keeps a night dark, and stills have no limit. In stops. From -64 to 64. Since
     * 0.2.0.
     */
    bool has_max_auto_exposure;
    float max_auto_exposure;
    /**
     * The time in which the auto exposure of frames goes 63% of the way to the metered value. It counts
     * the seconds given to `advance_time`, or else 1/60 for each frame. In seconds. At least 0. Since
     * 0.2.0.
     */
    float adaptation_time;
} SunfleckDisplaySettings;

/** The defaults. */
#define SUNFLECK_DISPLAY_SETTINGS_INIT { \
    sizeof(SunfleckDisplaySettings), \
    /* exposure */ 0.0f, \
    /* auto_exposure */ false, \
    /* tone_mapping */ SUNFLECK_TONE_MAPPING_PBR_NEUTRAL, \
    /* denoise */ true, \
    /* denoise_quality */ SUNFLECK_DENOISE_QUALITY_AUTO, \
    /* min_auto_exposure */ false, 0, \
    /* max_auto_exposure */ false, 0, \
    /* adaptation_time */ 0.5f, \
}

/**
 * An invisible horizontal ground plane that shows only the shadows and reflections that fall on it. It
 * does not bounce light into the scene.
 */
typedef struct SunfleckShadowCatcher {
    size_t struct_size;
    /** A point on the plane. In metres. */
    float center[3];
    /**
     * The distance from the centre at which the plane has faded out. 0 makes it infinite. In metres. At
     * least 0.
     */
    float radius;
    /** The opacity of a full shadow. From 0 to 1. Overshoots are clamped. */
    float shadow;
    /** The opacity of reflections. From 0 to 1. Overshoots are clamped. */
    float reflection;
} SunfleckShadowCatcher;

/** The defaults. */
#define SUNFLECK_SHADOW_CATCHER_INIT { \
    sizeof(SunfleckShadowCatcher), \
    /* center */ {0.0f, 0.0f, 0.0f}, \
    /* radius */ 0.0f, \
    /* shadow */ 1.0f, \
    /* reflection */ 0.0f, \
}

/** Controls when a render stops, and what it keeps. */
typedef struct SunfleckRenderOptions {
    size_t struct_size;
    /**
     * The total number of samples per pixel, including those that have already accumulated. 0 selects
     * adaptive sampling, in which each tile is sampled until it meets `noise_threshold` or reaches
     * `max_samples`. From 0 to 16777216.
     */
    uint32_t samples;
    /**
     * Denoises the radiance that `read_radiance` and EXR files receive, which is otherwise raw. Display
     * pixels are then denoised too, whatever the display settings say.
     */
    bool denoise;
    /**
     * The path of a checkpoint file. The render resumes from it if it exists, and writes it at intervals,
     * when cancelled, and at the end. It never loses samples. A checkpoint of a different scene or of
     * different settings is refused.
     */
    const char* checkpoint;
    /** The time between writes of the checkpoint. In seconds. At least 0. */
    float checkpoint_interval;
    /**
     * The noise level at which adaptive sampling stops. It is the root mean square error of display
     * values from 0 to 1, before denoising. It is ignored if `samples` is given, and with a checkpoint
     * every pixel gets `max_samples` instead. From 0 to 1. Since 0.2.0.
     */
    float noise_threshold;
    /**
     * The most samples that a pixel gets if `samples` is 0. Without it, 1,024 on a GPU, and from 16 to 64
     * on a software adapter, by the picture's size. From 1 to 16777216. Since 0.2.0.
     */
    bool has_max_samples;
    uint32_t max_samples;
    /**
     * Sampling ends after this long, and the render succeeds with the samples that it has. Every pixel
     * gets at least one. In seconds. Over 0. Since 0.2.0.
     */
    bool has_time_limit;
    float time_limit;
} SunfleckRenderOptions;

/** The defaults. */
#define SUNFLECK_RENDER_OPTIONS_INIT { \
    sizeof(SunfleckRenderOptions), \
    /* samples */ 0, \
    /* denoise */ false, \
    /* checkpoint */ NULL, \
    /* checkpoint_interval */ 60.0f, \
    /* noise_threshold */ 0.01f, \
    /* max_samples */ false, 0, \
    /* time_limit */ false, 0, \
}

/** Selects the contents and the encoding of a saved image. */
typedef struct SunfleckSaveOptions {
    size_t struct_size;
    /**
     * Adds the AOVs `albedo`, `normal`, `depth` and `node` of the scene that the image shows. It needs an
     * EXR file.
     */
    bool layers;
    /** Adds the image in CIE XYZ, as the layer `xyz`. It needs an EXR file. */
    bool xyz;
    /** Adds the Stokes layers `S0` to `S3`, as `read_stokes` computes them. It needs an EXR file. */
    bool stokes;
    /**
     * The number of bits per channel. 16 gives a 16-bit PNG or a half-float EXR. If omitted, EXR has 32
     * and the other formats have 8. Since 0.2.0.
     */
    bool has_bit_depth;
    uint32_t bit_depth;
    /** More gives a larger and truer file. Without it, 90. Only for JPEG. From 1 to 100. Since 0.2.0. */
    bool has_jpeg_quality;
    uint32_t jpeg_quality;
    /**
     * Adds anti-aliased Cryptomatte masks of the objects and the materials, with their names. Only for
     * EXR. Since 0.2.0.
     */
    bool cryptomatte;
} SunfleckSaveOptions;

/** The defaults. */
#define SUNFLECK_SAVE_OPTIONS_INIT { \
    sizeof(SunfleckSaveOptions), \
    /* layers */ false, \
    /* xyz */ false, \
    /* stokes */ false, \
    /* bit_depth */ false, 0, \
    /* jpeg_quality */ false, 0, \
    /* cryptomatte */ false, \
}

/** Counters that describe the current image. */
typedef struct SunfleckStatistics {
    size_t struct_size;
    /**
     * The number of samples per pixel so far. With adaptive sampling, this is the most that any pixel
     * has.
     */
    uint32_t samples;
    /** The number of rays that were traced for those samples. */
    uint64_t rays;
    /** The number of samples that were discarded because they were NaN or infinite. */
    uint64_t non_finite_samples;
    /** The GPU memory in use, if the back end reports it. In bytes. */
    uint64_t gpu_bytes;
    /** The tracer in use, which is never `auto`. */
    SunfleckTracer tracer;
    /**
     * The number of rays that reached the step limit of sphere tracing, and were treated as missing the
     * shapes.
     */
    uint64_t unfinished_rays;
    /**
     * The width of the image. A render keeps the size that was set when it was called. In pixels. Since
     * 0.2.0.
     */
    uint32_t width;
    /** The picture's height. In pixels. Since 0.2.0. */
    uint32_t height;
    /**
     * Samples a pixel on average, which is less than `samples` where clean parts stopped early. Since
     * 0.2.0.
     */
    double mean_samples;
    /**
     * The number of texels in the trace grid of a realtime or raster frame. It is 0 for other pictures.
     * Since 0.2.0.
     */
    uint32_t trace_pixels;
    /** The render scale of a realtime or raster frame. It is 0 for other pictures. Since 0.2.0. */
    float render_scale;
} SunfleckStatistics;

/** Ready to receive a result. */
#define SUNFLECK_STATISTICS_INIT { \
    sizeof(SunfleckStatistics), \
    /* samples */ 0, \
    /* rays */ 0, \
    /* non_finite_samples */ 0, \
    /* gpu_bytes */ 0, \
    /* tracer */ (SunfleckTracer)0, \
    /* unfinished_rays */ 0, \
    /* width */ 0, \
    /* height */ 0, \
    /* mean_samples */ 0, \
    /* trace_pixels */ 0, \
    /* render_scale */ 0, \
}

/**
 * Describes a checkpoint. Its display settings are those of the render that last added samples. Format 1
 * has none, and reports the defaults.
 */
typedef struct SunfleckCheckpointInfo {
    size_t struct_size;
    /** The version of the file's format. */
    uint32_t format;
    /** The width of the image. In pixels. */
    uint32_t width;
    /** The height of the image. In pixels. */
    uint32_t height;
    /** The index of its first sample. */
    uint32_t first_sample;
    /** The number of samples per pixel. */
    uint32_t samples;
    /** The display setting of the same name. In stops. */
    float exposure;
    /** As in the display settings. */
    bool auto_exposure;
    /** As in the display settings. */
    SunfleckToneMapping tone_mapping;
} SunfleckCheckpointInfo;

/** Ready to receive a result. */
#define SUNFLECK_CHECKPOINT_INFO_INIT { \
    sizeof(SunfleckCheckpointInfo), \
    /* format */ 0, \
    /* width */ 0, \
    /* height */ 0, \
    /* first_sample */ 0, \
    /* samples */ 0, \
    /* exposure */ 0, \
    /* auto_exposure */ false, \
    /* tone_mapping */ (SunfleckToneMapping)0, \
}

/** The GPU time of one pass. */
typedef struct SunfleckPassTime {
    size_t struct_size;
    /** The pass. */
    const char* name;
    /** Its time on the GPU. In milliseconds. */
    double milliseconds;
} SunfleckPassTime;

/** Ready to receive a result. */
#define SUNFLECK_PASS_TIME_INIT { \
    sizeof(SunfleckPassTime), \
    /* name */ NULL, \
    /* milliseconds */ 0, \
}

/** Describes a new node. */
typedef struct SunfleckNodeDesc {
    size_t struct_size;
    /** The name by which `find_node` finds it. */
    const char* name;
    /** The parent node. If omitted, the node is a root of the scene. */
    SunfleckNode parent;
    /** The position in the parent's space. In metres. */
    float position[3];
    /** The rotation in the parent's space, as a quaternion in the order x, y, z, w. */
    float rotation[4];
    /** The scale factors along the node's own axes. */
    float scale[3];
    /**
     * A point in the parent's space that the node's -Z axis is turned toward. It overrides `rotation`. In
     * metres.
     */
    bool has_target;
    float target[3];
    /** The mesh to show. Any number of nodes can share one mesh. */
    SunfleckMesh mesh;
    /** The mesh's material. If omitted, it is white plastic. */
    SunfleckMaterial material;
    /** A hidden node hides all below it. */
    bool visible;
    /** A signed-distance shape that it shows. */
    SunfleckShape shape;
    /** With a `target`, the node's +Y axis is turned as near to this as it can be. Since 0.2.0. */
    float up[3];
    /**
     * The transform into the parent's space, column by column. It overrides the other fields that place
     * the node. Since 0.2.0.
     */
    bool has_matrix;
    float matrix[16];
    /**
     * A bit for each of the 32 layers that the node is on, for `cast_filtered_ray`. If omitted, it is on
     * its parent's layers, and a root has 1. Since 0.2.0.
     */
    bool has_layers;
    uint32_t layers;
    /** Neither the node nor its descendants are drawn, but ray casts hit them. Since 0.2.0. */
    bool collider;
    /**
     * If false, the node follows only its parent's position and rotation, so that its own position and
     * size are in metres. Since 0.2.0.
     */
    bool inherit_scale;
} SunfleckNodeDesc;

/** The defaults. */
#define SUNFLECK_NODE_DESC_INIT { \
    sizeof(SunfleckNodeDesc), \
    /* name */ "", \
    /* parent */ {0}, \
    /* position */ {0.0f, 0.0f, 0.0f}, \
    /* rotation */ {0.0f, 0.0f, 0.0f, 1.0f}, \
    /* scale */ {1.0f, 1.0f, 1.0f}, \
    /* target */ false, {0}, \
    /* mesh */ {0}, \
    /* material */ {0}, \
    /* visible */ true, \
    /* shape */ {0}, \
    /* up */ {0.0f, 1.0f, 0.0f}, \
    /* matrix */ false, {0}, \
    /* layers */ false, 0, \
    /* collider */ false, \
    /* inherit_scale */ true, \
}

/** A node's local transform, relative to its parent. */
typedef struct SunfleckTransform {
    size_t struct_size;
    /** The position in the parent's space. In metres. */
    float position[3];
    /** Any length but 0. */
    float rotation[4];
    /** Applied first. */
    float scale[3];
} SunfleckTransform;

/** The defaults. */
#define SUNFLECK_TRANSFORM_INIT { \
    sizeof(SunfleckTransform), \
    /* position */ {0.0f, 0.0f, 0.0f}, \
    /* rotation */ {0.0f, 0.0f, 0.0f, 1.0f}, \
    /* scale */ {1.0f, 1.0f, 1.0f}, \
}

/** Selects the kinds of ray that can hit a node. */
typedef struct SunfleckRayVisibility {
    size_t struct_size;
    /** Whether the camera sees the node and `pick` finds it. */
    bool camera;
    /** Whether the node shows in specular reflections, and through solid or rough glass. */
    bool reflections;
    /** It casts shadows, and bounces light onto matte surfaces. */
    bool shadows;
    /** Ray casts and `pick` meet it. */
    bool ray_casts;
} SunfleckRayVisibility;

/** The defaults. */
#define SUNFLECK_RAY_VISIBILITY_INIT { \
    sizeof(SunfleckRayVisibility), \
    /* camera */ true, \
    /* reflections */ true, \
    /* shadows */ true, \
    /* ray_casts */ true, \
}

/** Describes a node. */
typedef struct SunfleckNodeInfo {
    size_t struct_size;
    /** The node's name. */
    const char* name;
    /** The parent node, unless the node is a root. */
    SunfleckNode parent;
    /** The node's own visibility flag, regardless of its ancestors'. */
    bool visible;
    /** Whether the node has a light. */
    bool has_light;
    /** Whether the node has a camera. */
    bool has_camera;
    /** The model, if the node is the root of an instance. */
    SunfleckModel model;
    /** The shape that it shows. */
    SunfleckShape shape;
    /** The node's own layers, unless it takes its parent's. Since 0.2.0. */
    bool has_layers;
    uint32_t layers;
    /** The node's own collider flag, regardless of its ancestors'. Since 0.2.0. */
    bool collider;
    /** Whether its parent's scale applies to it. Since 0.2.0. */
    bool inherit_scale;
} SunfleckNodeInfo;

/** Ready to receive a result. */
#define SUNFLECK_NODE_INFO_INIT { \
    sizeof(SunfleckNodeInfo), \
    /* name */ NULL, \
    /* parent */ {0}, \
    /* visible */ false, \
    /* has_light */ false, \
    /* has_camera */ false, \
    /* model */ {0}, \
    /* shape */ {0}, \
    /* layers */ false, 0, \
    /* collider */ false, \
    /* inherit_scale */ true, \
}

/** A mesh paired with a material, like a primitive in glTF. */
typedef struct SunfleckSurface {
    size_t struct_size;
    /** The shape. */
    SunfleckMesh mesh;
    /** Without one it is white plastic. */
    SunfleckMaterial material;
    /**
     * The first of the mesh's triangles that the surface shows. Surfaces for several ranges give one mesh
     * several materials. Since 0.2.0.
     */
    uint32_t first_triangle;
    /** How many it shows. Without it, all from the first. Since 0.2.0. */
    bool has_triangle_count;
    uint32_t triangle_count;
} SunfleckSurface;

/** The defaults. */
#define SUNFLECK_SURFACE_INIT { \
    sizeof(SunfleckSurface), \
    /* mesh */ {0}, \
    /* material */ {0}, \
    /* first_triangle */ 0, \
    /* triangle_count */ false, 0, \
}

/** An axis-aligned bounding box in world space. */
typedef struct SunfleckBounds {
    size_t struct_size;
    /** True if there is no visible surface. Both corners are then 0. */
    bool empty;
    /** The low corner. In metres. */
    float min[3];
    /** The high corner. In metres. */
    float max[3];
} SunfleckBounds;

/** Ready to receive a result. */
#define SUNFLECK_BOUNDS_INIT { \
    sizeof(SunfleckBounds), \
    /* empty */ false, \
    /* min */ {0}, \
    /* max */ {0}, \
}

/** The vertex and index arrays of a mesh. Each attribute is either empty or has a value for every vertex. */
typedef struct SunfleckMeshDesc {
    size_t struct_size;
    /** The x, y and z of each vertex. With none, the mesh is empty. In metres. */
    const float* positions;
    size_t positions_count;
    /**
     * The 3 vertex indices of each triangle. Without them or any lines or points, every 3 consecutive
     * vertices form a triangle.
     */
    const uint32_t* indices;
    size_t indices_count;
    /** The x, y and z of each vertex's normal. If omitted, the mesh is flat shaded. */
    const float* normals;
    size_t normals_count;
    /**
     * 4 numbers per vertex: the tangent, and the sign of the bitangent. If omitted, tangents are computed
     * from the UVs.
     */
    const float* tangents;
    size_t tangents_count;
    /** The texture coordinates of UV set 0, with 2 numbers per vertex. V points down the texture. */
    const float* uvs;
    size_t uvs_count;
    /** The texture coordinates of UV set 1. */
    const float* second_uvs;
    size_t second_uvs_count;
    /** Vertex colours in linear RGBA, which multiply the base colour and alpha. */
    const float* colors;
    size_t colors_count;
    /** 4 indices a vertex, into the joints of the node's skin. */
    const uint32_t* joints;
    size_t joints_count;
    /** A weight for each of `joints`. */
    const float* weights;
    size_t weights_count;
    /**
     * 2 vertices for each line. Lines and points are drawn over the image, unlit, with a width in pixels.
     * Since 0.2.0.
     */
    const uint32_t* lines;
    size_t lines_count;
    /** A vertex for each point. Since 0.2.0. */
    const uint32_t* points;
    size_t points_count;
} SunfleckMeshDesc;

/** The defaults. */
#define SUNFLECK_MESH_DESC_INIT { \
    sizeof(SunfleckMeshDesc), \
    /* positions */ NULL, 0, \
    /* indices */ NULL, 0, \
    /* normals */ NULL, 0, \
    /* tangents */ NULL, 0, \
    /* uvs */ NULL, 0, \
    /* second_uvs */ NULL, 0, \
    /* colors */ NULL, 0, \
    /* joints */ NULL, 0, \
    /* weights */ NULL, 0, \
    /* lines */ NULL, 0, \
    /* points */ NULL, 0, \
}

/**
 * Displacements of a mesh's vertices. Each array is empty or has 3 numbers per vertex, unless it says
 * otherwise.
 */
typedef struct SunfleckMorphTarget {
    size_t struct_size;
    /** Added to the positions. In metres. */
    const float* positions;
    size_t positions_count;
    /** Added to the normals. */
    const float* normals;
    size_t normals_count;
    /** Added to the tangents. */
    const float* tangents;
    size_t tangents_count;
    /** Added to the UVs. 2 numbers per vertex. Since 0.2.0. */
    const float* uvs;
    size_t uvs_count;
    /** Added to UV set 1. 2 numbers per vertex. Since 0.2.0. */
    const float* second_uvs;
    size_t second_uvs_count;
    /**
     * Added to the colours, which are white if the mesh has none. 4 numbers per vertex. Sums are clamped
     * between 0 and 1. Since 0.2.0.
     */
    const float* colors;
    size_t colors_count;
} SunfleckMorphTarget;

/** The defaults. */
#define SUNFLECK_MORPH_TARGET_INIT { \
    sizeof(SunfleckMorphTarget), \
    /* positions */ NULL, 0, \
    /* normals */ NULL, 0, \
    /* tangents */ NULL, 0, \
    /* uvs */ NULL, 0, \
    /* second_uvs */ NULL, 0, \
    /* colors */ NULL, 0, \
}

/** A mesh's triangles. */
typedef struct SunfleckMeshGeometry {
    size_t struct_size;
    /** 3 numbers a vertex. In metres. */
    const float* positions;
    size_t positions_count;
    /** 3 vertices a triangle. */
    const uint32_t* indices;
    size_t indices_count;
} SunfleckMeshGeometry;

/** Ready to receive a result. */
#define SUNFLECK_MESH_GEOMETRY_INIT { \
    sizeof(SunfleckMeshGeometry), \
    /* positions */ NULL, 0, \
    /* indices */ NULL, 0, \
}

/** The space that a node's triangles are read in. */
typedef struct SunfleckNodeGeometryOptions {
    size_t struct_size;
    /**
     * The positions are relative to the node's position and rotation, as a rigid body's are. All scale is
     * still applied. Otherwise they are in world space.
     */
    bool local;
} SunfleckNodeGeometryOptions;

/** The defaults. */
#define SUNFLECK_NODE_GEOMETRY_OPTIONS_INIT { \
    sizeof(SunfleckNodeGeometryOptions), \
    /* local */ false, \
}

/** How a mesh is written. */
typedef struct SunfleckSaveMeshOptions {
    size_t struct_size;
    /**
     * Multiplies the positions. Most 3D printers read STL in millimetres, for which it is 1000. Over 0,
     * up to 1000000.
     */
    float scale;
} SunfleckSaveMeshOptions;

/** The defaults. */
#define SUNFLECK_SAVE_MESH_OPTIONS_INIT { \
    sizeof(SunfleckSaveMeshOptions), \
    /* scale */ 1.0f, \
}

/** The parameters of a material. The defaults give white plastic. */
typedef struct SunfleckMaterialDesc {
    size_t struct_size;
    /** The name by which `find_material` finds it. */
    const char* name;
    /**
     * The diffuse colour of a dielectric, the reflectance of a metal, or the tint of glass, in linear
     * RGB. From 0 to 1. Overshoots are clamped, as far as 10.
     */
    float base_color[3];
    /**
     * The metalness, where 0 is a dielectric and 1 is a metal. From 0 to 1. Overshoots are clamped, as
     * far as 10.
     */
    float metallic;
    /**
     * The roughness of the surface, where 0 is perfectly smooth and 1 is matte. From 0 to 1. Overshoots
     * are clamped, as far as 10.
     */
    float roughness;
    /**
     * The emitted radiance, which `emissive_strength` multiplies. An emissive surface lights the scene.
     * At least 0. Overshoots are clamped.
     */
    float emissive[3];
    /** Multiplies `emissive`. At least 0. Overshoots are clamped. */
    float emissive_strength;
    /**
     * The opacity. It has an effect only if `alpha_mode` is `mask` or `blend`. For glass, use
     * `transmission` instead. From 0 to 1. Overshoots are clamped.
     */
    float alpha;
    /** How alpha is interpreted. */
    SunfleckAlphaMode alpha_mode;
    /**
     * The alpha below which the surface is cut out, if `alpha_mode` is `mask`. At least 0. Overshoots are
     * clamped.
     */
    float alpha_cutoff;
    /**
     * Whether back faces are visible to the camera and emit light. Otherwise they are culled, but still
     * cast shadows.
     */
    bool double_sided;
    /** Whether the surface shows its base colour regardless of the lighting. */
    bool unlit;
    /** The strength of the normal map. */
    float normal_scale;
    /** The strength of the occlusion texture. From 0 to 1. Overshoots are clamped, as far as 10. */
    float occlusion_strength;
    /**
     * The index of refraction, which must be at least 1. The special value 0 makes `specular_color` the
     * reflectance itself. At least 1, or 0.
     */
    float ior;
    /**
     * The strength of a dielectric's specular reflection. From 0 to 1. Overshoots are clamped, as far as
     * 10.
     */
    float specular;
    /**
     * The tint of a dielectric's specular reflection at normal incidence. At least 0. Overshoots are
     * clamped.
     */
    float specular_color[3];
    /**
     * The fraction of light that is transmitted specularly, as through glass. From 0 to 1. Overshoots are
     * clamped, as far as 10.
     */
    float transmission;
    /**
     * Whether the mesh encloses a volume that refracts and absorbs light. Otherwise the surface is
     * thin-walled.
     */
    bool solid;
    /**
     * The colour that white light has after it travels `attenuation_distance` through the volume. From 0
     * to 1. Overshoots are clamped, as far as 10.
     */
    float attenuation_color[3];
    /**
     * The distance at which light has `attenuation_color`. 0 turns absorption off. In metres. At least 0.
     * It may be infinite, and overshoots are clamped.
     */
    float attenuation_distance;
    /** The strength of dispersion, as 20 divided by the Abbe number. At least 0. Overshoots are clamped. */
    float dispersion;
    /**
     * The fraction of diffuse light that is transmitted, as through a leaf or a lampshade. From 0 to 1.
     * Overshoots are clamped, as far as 10.
     */
    float diffuse_transmission;
    /** The colour of diffusely transmitted light. From 0 to 1. Overshoots are clamped, as far as 10. */
    float diffuse_transmission_color[3];
    /**
     * The strength of a clear coat over the other layers, like varnish. From 0 to 1. Overshoots are
     * clamped, as far as 10.
     */
    float clearcoat;
    /** The roughness of the clear coat. From 0 to 1. Overshoots are clamped, as far as 10. */
    float clearcoat_roughness;
    /** The strength of the clear coat's normal map. */
    float clearcoat_normal_scale;
    /**
     * The colour of the sheen layer, which models fibres as on velvet. Black turns it off. From 0 to 1.
     * Overshoots are clamped, as far as 10.
     */
    float sheen_color[3];
    /** The roughness of the sheen layer. From 0 to 1. Overshoots are clamped, as far as 10. */
    float sheen_roughness;
    /**
     * The strength of thin-film interference, as on a soap bubble. From 0 to 1. Overshoots are clamped,
     * as far as 10.
     */
    float iridescence;
    /** The thin film's index of refraction. At least 1. */
    float iridescence_ior;
    /**
     * The thin film's thickness at texture values 0 and 1. If there is no texture, the second value is
     * used. In nanometres. At least 0. Overshoots are clamped.
     */
    float iridescence_thickness[2];
    /**
     * How far reflections are stretched along the tangent, as on brushed metal. From 0 to 1. Overshoots
     * are clamped, as far as 10.
     */
    float anisotropy;
    /** Rotates the direction of anisotropy from the tangent toward the bitangent. In radians. */
    float anisotropy_rotation;
    /**
     * The texture in the `TextureSlot.base_color` slot. Use `set_material_texture` for other slots, UV
     * transforms and wrapping.
     */
    SunfleckTexture base_color_texture;
    /** The texture in the `TextureSlot.metallic_roughness` slot. */
    SunfleckTexture metallic_roughness_texture;
    /** The normal map. */
    SunfleckTexture normal_texture;
    /** The `occlusion` slot. */
    SunfleckTexture occlusion_texture;
    /** The `emissive` slot. */
    SunfleckTexture emissive_texture;
    /**
     * The thickness of a `solid` whose mesh is an open sheet, before the node's scale. A closed mesh
     * ignores it. In metres. At least 0. Overshoots are clamped. Since 0.2.0.
     */
    float thickness;
    /**
     * The colour that subsurface scattering gives a thick piece. Black turns scattering off. It needs
     * `solid`, and `transmission` or `diffuse_transmission` to let the light in. From 0 to 1. Overshoots
     * are clamped, as far as 10. Since 0.2.0.
     */
    float scatter_color[3];
    /**
     * How often light is scattered or absorbed in the volume: one over its mean free path. The
     * attenuation adds to it for each colour channel. In per metre. At least 0. Overshoots are clamped.
     * Since 0.2.0.
     */
    float scatter_density;
    /**
     * The direction of scattering in the volume: backward below 0, and forward above 0. From -0.99 to
     * 0.99. Overshoots are clamped, as far as 10. Since 0.2.0.
     */
    float scatter_anisotropy;
    /** The width of a mesh's lines. In pixels. From 0 to 256. Overshoots are clamped. Since 0.2.0. */
    float line_width;
    /** The diameter of a mesh's points. In pixels. From 0 to 256. Overshoots are clamped. Since 0.2.0. */
    float point_size;
    /**
     * The typical slope of moving waves, which tilt the normals of faces that look up. 0 is none, 0.05 a
     * calm pool and 0.2 a windy lake. From 0 to 1. Overshoots are clamped. Since 0.2.0.
     */
    float ripples;
    /** The length of the longest waves. In metres. From 0.001 to 1000. Since 0.2.0. */
    float ripple_size;
    /**
     * How fast the waves move with the scene's time. 1 is the speed of real waves on deep water. From 0
     * to 100. Overshoots are clamped. Since 0.2.0.
     */
    float ripple_speed;
} SunfleckMaterialDesc;

/** The defaults. */
#define SUNFLECK_MATERIAL_DESC_INIT { \
    sizeof(SunfleckMaterialDesc), \
    /* name */ "", \
    /* base_color */ {1.0f, 1.0f, 1.0f}, \
    /* metallic */ 0.0f, \
    /* roughness */ 0.5f, \
    /* emissive */ {0.0f, 0.0f, 0.0f}, \
    /* emissive_strength */ 1.0f, \
    /* alpha */ 1.0f, \
    /* alpha_mode */ SUNFLECK_ALPHA_MODE_OPAQUE, \
    /* alpha_cutoff */ 0.5f, \
    /* double_sided */ false, \
    /* unlit */ false, \
    /* normal_scale */ 1.0f, \
    /* occlusion_strength */ 1.0f, \
    /* ior */ 1.5f, \
    /* specular */ 1.0f, \
    /* specular_color */ {1.0f, 1.0f, 1.0f}, \
    /* transmission */ 0.0f, \
    /* solid */ false, \
    /* attenuation_color */ {1.0f, 1.0f, 1.0f}, \
    /* attenuation_distance */ 0.0f, \
    /* dispersion */ 0.0f, \
    /* diffuse_transmission */ 0.0f, \
    /* diffuse_transmission_color */ {1.0f, 1.0f, 1.0f}, \
    /* clearcoat */ 0.0f, \
    /* clearcoat_roughness */ 0.0f, \
    /* clearcoat_normal_scale */ 1.0f, \
    /* sheen_color */ {0.0f, 0.0f, 0.0f}, \
    /* sheen_roughness */ 0.0f, \
    /* iridescence */ 0.0f, \
    /* iridescence_ior */ 1.3f, \
    /* iridescence_thickness */ {100.0f, 400.0f}, \
    /* anisotropy */ 0.0f, \
    /* anisotropy_rotation */ 0.0f, \
    /* base_color_texture */ {0}, \
    /* metallic_roughness_texture */ {0}, \
    /* normal_texture */ {0}, \
    /* occlusion_texture */ {0}, \
    /* emissive_texture */ {0}, \
    /* thickness */ 0.0f, \
    /* scatter_color */ {0.0f, 0.0f, 0.0f}, \
    /* scatter_density */ 0.0f, \
    /* scatter_anisotropy */ 0.0f, \
    /* line_width */ 1.5f, \
    /* point_size */ 3.0f, \
    /* ripples */ 0.0f, \
    /* ripple_size */ 1.0f, \
    /* ripple_speed */ 0.5f, \
}

/** The colour and the ripples of water. */
typedef struct SunfleckWaterDesc {
    size_t struct_size;
    /** The tint of a bed at `depth`, seen from above. From 0 to 1. */
    float color[3];
    /**
     * The depth at which the water has its `color`. Less makes it murkier. In metres. From 0.001 to
     * 10000.
     */
    float depth;
    /**
     * The typical slope of moving waves, which tilt the normals of faces that look up. 0 is none, 0.05 a
     * calm pool and 0.2 a windy lake. From 0 to 1. Overshoots are clamped.
     */
    float ripples;
    /** The length of the longest waves. In metres. From 0.001 to 1000. */
    float ripple_size;
    /**
     * How fast the waves move with the scene's time. 1 is the speed of real waves on deep water. From 0
     * to 100. Overshoots are clamped.
     */
    float ripple_speed;
} SunfleckWaterDesc;

/** The defaults. */
#define SUNFLECK_WATER_DESC_INIT { \
    sizeof(SunfleckWaterDesc), \
    /* color */ {0.3f, 0.72f, 0.8f}, \
    /* depth */ 1.5f, \
    /* ripples */ 0.07f, \
    /* ripple_size */ 1.0f, \
    /* ripple_speed */ 0.5f, \
}

/** How a material samples a texture. The UV transform is that of KHR_texture_transform. */
typedef struct SunfleckTextureUse {
    size_t struct_size;
    /** The texture, or null for an empty slot. */
    SunfleckTexture texture;
    /** The index of the mesh's UV set. From 0 to 1. */
    uint32_t uv_set;
    /** The offset that is added to the UVs, after scale and rotation. */
    float offset[2];
    /** The counter-clockwise rotation of the UVs. In radians. */
    float rotation;
    /** The scale of the UVs, which is how often the texture repeats. */
    float scale[2];
    /** How the texture wraps horizontally. */
    SunfleckWrap wrap_u;
    /** Beyond the top and bottom edges. */
    SunfleckWrap wrap_v;
    /** Magnified texels stay square. */
    bool nearest;
    /**
     * The finest and the coarsest mip level that are read. Two zeros turn mipmaps off, for an atlas whose
     * tiles bleed into each other. From 0 to 32. Since 0.2.0.
     */
    float mip_range[2];
} SunfleckTextureUse;

/** The defaults. */
#define SUNFLECK_TEXTURE_USE_INIT { \
    sizeof(SunfleckTextureUse), \
    /* texture */ {0}, \
    /* uv_set */ 0, \
    /* offset */ {0.0f, 0.0f}, \
    /* rotation */ 0.0f, \
    /* scale */ {1.0f, 1.0f}, \
    /* wrap_u */ SUNFLECK_WRAP_REPEAT, \
    /* wrap_v */ SUNFLECK_WRAP_REPEAT, \
    /* nearest */ false, \
    /* mip_range */ {0.0f, 32.0f}, \
}

/** The parameters of a light. Each kind of light ignores the fields that do not apply to it. */
typedef struct SunfleckLightDesc {
    size_t struct_size;
    /** The type of light. */
    SunfleckLightKind kind;
    /** The linear RGB colour, which multiplies `intensity`. At least 0. Overshoots are clamped. */
    float color[3];
    /**
     * The strength of the light: radiant intensity for a point or a spot, irradiance for a sun, and
     * radiance for a rectangle. At least 0. Overshoots are clamped.
     */
    float intensity;
    /**
     * The distance at which the light has faded to zero. 0 means no limit. In metres. At least 0. It may
     * be infinite, and overshoots are clamped.
     */
    float range;
    /**
     * The radius of a point or spot light. A radius above 0 makes it a sphere that casts soft shadows. In
     * metres. At least 0. Overshoots are clamped.
     */
    float radius;
    /**
     * The angular radius of a sun's disc, which softens its shadows. That of the real sun is 0.00465. In
     * radians. From 0 to 1.5707964.
     */
    float angular_radius;
    /**
     * The angle from a spot light's axis at which it starts to fade. In radians. From 0 to 1.5707964.
     * Overshoots are clamped, as far as 3.2.
     */
    float inner_angle;
    /**
     * The angle from a spot light's axis to the edge of its cone. In radians. From 0 to 1.5707964.
     * Overshoots are clamped, as far as 3.2.
     */
    float outer_angle;
    /** A rectangle's side along X. In metres. Over 0. */
    float width;
    /** A rectangle's side along Y. In metres. Over 0. */
    float height;
    /**
     * Shapes a point or spot light, and is an error for any other. `intensity` is then that of its
     * brightest direction. Its nadir is the node's -Z, and its horizontal angles of 0 and 90 degrees are
     * +X and +Y. Since 0.2.0.
     */
    SunfleckLightProfile profile;
} SunfleckLightDesc;

/** The defaults. */
#define SUNFLECK_LIGHT_DESC_INIT { \
    sizeof(SunfleckLightDesc), \
    /* kind */ SUNFLECK_LIGHT_KIND_POINT, \
    /* color */ {1.0f, 1.0f, 1.0f}, \
    /* intensity */ 1.0f, \
    /* range */ 0.0f, \
    /* radius */ 0.0f, \
    /* angular_radius */ 0.0f, \
    /* inner_angle */ 0.0f, \
    /* outer_angle */ 0.7853982f, \
    /* width */ 1.0f, \
    /* height */ 1.0f, \
    /* profile */ {0}, \
}

/** How much light an IES file states, with its multiplier and ballast factor applied. */
typedef struct SunfleckLightProfileInfo {
    size_t struct_size;
    /**
     * The intensity in the brightest direction. As a light's `intensity`, it gives the file's true
     * values.
     */
    float candela;
    /** The luminous flux in all directions together. */
    float lumens;
} SunfleckLightProfileInfo;

/** Ready to receive a result. */
#define SUNFLECK_LIGHT_PROFILE_INFO_INIT { \
    sizeof(SunfleckLightProfileInfo), \
    /* candela */ 0, \
    /* lumens */ 0, \
}

/** The brightness and the orientation of the environment. */
typedef struct SunfleckEnvironmentSettings {
    size_t struct_size;
    /** Multiplies its radiance. At least 0. Overshoots are clamped. */
    float intensity;
    /** A right-handed turn about +Y. In radians. */
    float rotation;
} SunfleckEnvironmentSettings;

/** The defaults. */
#define SUNFLECK_ENVIRONMENT_SETTINGS_INIT { \
    sizeof(SunfleckEnvironmentSettings), \
    /* intensity */ 1.0f, \
    /* rotation */ 0.0f, \
}

/** The result of `choose_lighting`. */
typedef struct SunfleckLighting {
    size_t struct_size;
    /** Whether the built-in studio lights the scene, which then has no environment of its own. */
    bool studio;
    /** The scene has a light or an emissive material. */
    bool own_light;
    /** What the lights of a file need. It is 0 unless they would burn the picture out. In stops. */
    float exposure;
} SunfleckLighting;

/** Ready to receive a result. */
#define SUNFLECK_LIGHTING_INIT { \
    sizeof(SunfleckLighting), \
    /* studio */ false, \
    /* own_light */ false, \
    /* exposure */ 0, \
}

/** The parameters of the physical sky: its sun, clouds, moon and stars. */
typedef struct SunfleckSkyDesc {
    size_t struct_size;
    /** The direction toward the sun. It need not be normalised, but must not be zero. */
    float sun_direction[3];
    /**
     * The angular radius of the sun's disc. A larger one softens shadows. In radians. From 0 to
     * 1.5707964.
     */
    float sun_angular_radius;
    /** Dust and droplets in the air. 1 is a clear day. From 0 to 10. Overshoots are clamped. */
    float haze;
    /** The colour of the ground below the horizon. From 0 to 1. Overshoots are clamped, as far as 10. */
    float ground_albedo[3];
    /**
     * The share of the sky that clouds hide. They cast shadows, and 1 is overcast. From 0 to 1.
     * Overshoots are clamped. Since 0.2.0.
     */
    float cloud_cover;
    /** The width of a typical cloud, and of its shadow. In metres. From 1 to 100000. Since 0.2.0. */
    float cloud_size;
    /** The Y coordinate of the clouds. In metres. From 1 to 20000. Since 0.2.0. */
    float cloud_height;
    /**
     * The clouds' velocity along X and Z. They drift with the scene's time. In metres a second. From
     * -10000 to 10000. Since 0.2.0.
     */
    float wind[2];
    /**
     * The moon's brightness. 0 is no moon. At 1, a full moon lights the scene after sunset with 1/64 of
     * the sun's light. From 0 to 64. Overshoots are clamped. Since 0.2.0.
     */
    float moon;
    /** The direction toward the moon. It need not be normalised, but must not be zero. Since 0.2.0. */
    float moon_direction[3];
    /**
     * The angular radius of the moon's disc. The real one has 0.0045. In radians. From 0.001 to 0.5.
     * Since 0.2.0.
     */
    float moon_angular_radius;
    /**
     * From a new moon at 0, through a full one at 0.5, to the next new one at 1. From 0 to 1. Overshoots
     * are clamped. Since 0.2.0.
     */
    float moon_phase;
    /**
     * The brightness of the stars, which come out after sunset. 0 is none, and 1 suits a `moon` of 1.
     * From 0 to 64. Overshoots are clamped. Since 0.2.0.
     */
    float stars;
} SunfleckSkyDesc;

/** The defaults. */
#define SUNFLECK_SKY_DESC_INIT { \
    sizeof(SunfleckSkyDesc), \
    /* sun_direction */ {0.5f, 0.6f, 0.5f}, \
    /* sun_angular_radius */ 0.00465f, \
    /* haze */ 1.0f, \
    /* ground_albedo */ {0.3f, 0.3f, 0.3f}, \
    /* cloud_cover */ 0.0f, \
    /* cloud_size */ 1000.0f, \
    /* cloud_height */ 1500.0f, \
    /* wind */ {12.0f, 5.0f}, \
    /* moon */ 0.0f, \
    /* moon_direction */ {-0.4f, 0.5f, -0.75f}, \
    /* moon_angular_radius */ 0.02f, \
    /* moon_phase */ 0.5f, \
    /* stars */ 0.0f, \
}

/** Fog that fills the whole scene. It is even up to a height, and thins out above that. */
typedef struct SunfleckFog {
    size_t struct_size;
    /**
     * The extinction up to `height`. Things fade to 5% at 3 metres divided by this. In per metre. From 0
     * to 1000000. Overshoots are clamped.
     */
    float density;
    /**
     * The share of the light that it scatters instead of absorbing. Smoke is dark, and mist is white.
     * From 0 to 1. Overshoots are clamped, as far as 10.
     */
    float color[3];
    /**
     * The direction of scattering. Above 0, fog is brightest toward a light. From -0.99 to 0.99.
     * Overshoots are clamped, as far as 10.
     */
    float anisotropy;
    /** The Y coordinate up to which it has its full density. In metres. From -10000000 to 10000000. */
    float height;
    /**
     * Above `height`, the rise over which the density falls to 37%. 0 gives the fog a sharp top. In
     * metres. From 0 to 10000000. Overshoots are clamped.
     */
    float falloff;
} SunfleckFog;

/** The defaults. */
#define SUNFLECK_FOG_INIT { \
    sizeof(SunfleckFog), \
    /* density */ 0.02f, \
    /* color */ {0.9f, 0.9f, 0.9f}, \
    /* anisotropy */ 0.3f, \
    /* height */ 0.0f, \
    /* falloff */ 10.0f, \
}

/** Where a point of the scene is in the image. */
typedef struct SunfleckScreenPoint {
    size_t struct_size;
    /**
     * From the image's top left corner. A point behind the camera is put on the side that it lies on. In
     * pixels.
     */
    float pixel[2];
    /** The distance along the camera's axis, which is negative behind the camera. In metres. */
    float depth;
    /** Whether the point is inside the image and beyond the near plane. Something may still hide it. */
    bool in_view;
} SunfleckScreenPoint;

/** Ready to receive a result. */
#define SUNFLECK_SCREEN_POINT_INIT { \
    sizeof(SunfleckScreenPoint), \
    /* pixel */ {0}, \
    /* depth */ 0, \
    /* in_view */ false, \
}

/** The ray that the camera sees along, at a point of the image. */
typedef struct SunfleckScreenRay {
    size_t struct_size;
    /** On the camera's near plane, in world space. In metres. */
    float origin[3];
    /** In world space, with a length of 1. */
    float direction[3];
} SunfleckScreenRay;

/** Ready to receive a result. */
#define SUNFLECK_SCREEN_RAY_INIT { \
    sizeof(SunfleckScreenRay), \
    /* origin */ {0}, \
    /* direction */ {0}, \
}

/** The parameters of a camera. */
typedef struct SunfleckCameraDesc {
    size_t struct_size;
    /** The projection. */
    SunfleckProjection projection;
    /** The vertical field of view of a perspective camera. In degrees. Over 0 and under 180. */
    float fov;
    /** The height of an orthographic camera's view. In metres. Over 0. */
    float height;
    /**
     * The distance of the near clipping plane. Only that of an orthographic camera may be negative, and
     * depths then count from it. In metres.
     */
    float near;
    /** The radius of a thin lens. 0 keeps everything sharp. In metres. At least 0. Overshoots are clamped. */
    float aperture_radius;
    /** The depth that the lens keeps sharp. In metres. Over 0. */
    float focus_distance;
    /**
     * Lens shift: it moves the frame right and up, in shares of the image's width and height, without
     * turning the camera. From -10000 to 10000. Since 0.2.0.
     */
    float shift[2];
    /**
     * The frame's width over its height. Without it, that of the image. From 0.0001 to 10000. Since
     * 0.2.0.
     */
    bool has_aspect;
    float aspect;
} SunfleckCameraDesc;

/** The defaults. */
#define SUNFLECK_CAMERA_DESC_INIT { \
    sizeof(SunfleckCameraDesc), \
    /* projection */ SUNFLECK_PROJECTION_PERSPECTIVE, \
    /* fov */ 45.0f, \
    /* height */ 2.0f, \
    /* near */ 0.0f, \
    /* aperture_radius */ 0.0f, \
    /* focus_distance */ 1.0f, \
    /* shift */ {0.0f, 0.0f}, \
    /* aspect */ false, 0, \
}

/** Options for loading a model. */
typedef struct SunfleckLoadOptions {
    size_t struct_size;
    /** Which of the file's scenes. Without it, the file's default. */
    bool has_scene;
    uint32_t scene;
    /**
     * The folder that the model's buffers, material libraries and images must lie in. Without it, the
     * model's own folder and a folder named textures beside that.
     */
    const char* confine_to;
} SunfleckLoadOptions;

/** The defaults. */
#define SUNFLECK_LOAD_OPTIONS_INIT { \
    sizeof(SunfleckLoadOptions), \
    /* scene */ false, 0, \
    /* confine_to */ NULL, \
}

/** The keyframes of one property of one node. */
typedef struct SunfleckChannel {
    size_t struct_size;
    /** The node to animate. */
    SunfleckNode node;
    /** The property to animate. */
    SunfleckProperty property;
    /** How values are interpolated between keys. */
    SunfleckInterpolation interpolation;
    /** Never decreasing. In seconds. */
    const float* times;
    size_t times_count;
    /** Those of each key in turn. */
    const float* values;
    size_t values_count;
} SunfleckChannel;

/** The defaults. */
#define SUNFLECK_CHANNEL_INIT { \
    sizeof(SunfleckChannel), \
    /* node */ {0}, \
    /* property */ SUNFLECK_PROPERTY_POSITION, \
    /* interpolation */ SUNFLECK_INTERPOLATION_LINEAR, \
    /* times */ NULL, 0, \
    /* values */ NULL, 0, \
}

/** The playback settings of a clip. */
typedef struct SunfleckPlayback {
    size_t struct_size;
    /** The time within the clip at which playback starts. In seconds. */
    float time;
    /** The playback rate. 0 pauses the clip, and a negative rate plays it backward. */
    float speed;
    /** Whether the clip repeats. Otherwise it holds its last pose. */
    bool looping;
    /**
     * The clip's blend weight among the clips that animate the same property. From 0 to 1. Overshoots are
     * clamped.
     */
    float weight;
    /**
     * How long it takes to fade in, and the clips that it replaces to fade out. In seconds. At least 0.
     * Overshoots are clamped.
     */
    float fade;
    /** Mixes with the clips that drive the same properties, instead of replacing them. */
    bool blend;
} SunfleckPlayback;

/** The defaults. */
#define SUNFLECK_PLAYBACK_INIT { \
    sizeof(SunfleckPlayback), \
    /* time */ 0.0f, \
    /* speed */ 1.0f, \
    /* looping */ true, \
    /* weight */ 1.0f, \
    /* fade */ 0.0f, \
    /* blend */ false, \
}

/** How a clip combines with others. It lasts whether or not the clip is playing. */
typedef struct SunfleckClipBlending {
    size_t struct_size;
    /**
     * A clip covers those on lower layers by its weight, and replaces only those on its own. If omitted,
     * it is 1 for a clip that has a mask, and otherwise 0.
     */
    bool has_layer;
    uint32_t layer;
    /**
     * The clip adds its difference from a reference pose to its own layer and those below. It replaces no
     * clip, and none replaces it.
     */
    bool additive;
    /**
     * The clip that has the reference pose. The additive clip itself gives it if this is omitted, and for
     * properties that this does not animate.
     */
    SunfleckClip reference;
    /** The time of the reference pose. In seconds. */
    float reference_time;
} SunfleckClipBlending;

/** The defaults. */
#define SUNFLECK_CLIP_BLENDING_INIT { \
    sizeof(SunfleckClipBlending), \
    /* layer */ false, 0, \
    /* additive */ false, \
    /* reference */ {0}, \
    /* reference_time */ 0.0f, \
}

/** Something that a clip did while time advanced. */
typedef struct SunfleckClipEvent {
    size_t struct_size;
    /** The clip. */
    SunfleckClip clip;
    /** What it did. */
    SunfleckClipEventKind kind;
    /** How often. It is more than 1 only if a step spans several loops. */
    uint32_t count;
} SunfleckClipEvent;

/** Ready to receive a result. */
#define SUNFLECK_CLIP_EVENT_INIT { \
    sizeof(SunfleckClipEvent), \
    /* clip */ {0}, \
    /* kind */ (SunfleckClipEventKind)0, \
    /* count */ 0, \
}

/** How much a mask lets through. */
typedef struct SunfleckClipMaskOptions {
    size_t struct_size;
    /** A weight from 0 to 1 for each node. If there are none, all are 1. */
    const float* weights;
    size_t weights_count;
} SunfleckClipMaskOptions;

/** The defaults. */
#define SUNFLECK_CLIP_MASK_OPTIONS_INIT { \
    sizeof(SunfleckClipMaskOptions), \
    /* weights */ NULL, 0, \
}

/** Describes a clip and its state of playback. */
typedef struct SunfleckClipInfo {
    size_t struct_size;
    /** The clip's name. */
    const char* name;
    /** The time of its last key. In seconds. */
    float duration;
    /** It drives its nodes, even if paused. */
    bool playing;
    /** Where it stands, or 0. In seconds. */
    float time;
} SunfleckClipInfo;

/** Ready to receive a result. */
#define SUNFLECK_CLIP_INFO_INIT { \
    sizeof(SunfleckClipInfo), \
    /* name */ NULL, \
    /* duration */ 0, \
    /* playing */ false, \
    /* time */ 0, \
}

/** A named crystal. */
typedef struct SunfleckGemInfo {
    size_t struct_size;
    /** As `create_gem_material` takes it. */
    const char* name;
    /** Its refractive indices along x, y and z at 589.3 nm. */
    float indices[3];
    /** The rise of its first index from 686.7 to 430.8 nm. */
    float dispersion;
    /** Who measured its indices. Absent where they are approximate. */
    const char* measured_by;
    /** Whether it absorbs. Every absorption spectrum is approximate. */
    bool colored;
} SunfleckGemInfo;

/** Ready to receive a result. */
#define SUNFLECK_GEM_INFO_INIT { \
    sizeof(SunfleckGemInfo), \
    /* name */ NULL, \
    /* indices */ {0}, \
    /* dispersion */ 0, \
    /* measured_by */ NULL, \
    /* colored */ false, \
}

/**
 * What a crystal is to light that vibrates along one of its axes. Give `cauchy` or `sellmeier`. In both,
 * `l` is the wavelength in micrometres.
 */
typedef struct SunfleckCrystalAxis {
    size_t struct_size;
    /** Up to 3 numbers: `n = a + b / l^2 + c / l^4`. */
    const double* cauchy;
    size_t cauchy_count;
    /** Pairs of `b` and `c`: `n^2 = 1 + sum(b l^2 / (l^2 - c))`. A `c` of 0 adds a constant. */
    const double* sellmeier;
    size_t sellmeier_count;
    /** Coefficients, evenly spaced from 380 to 780 nm. Empty is clear. In per metre. */
    const float* absorption;
    size_t absorption_count;
} SunfleckCrystalAxis;

/** The defaults. */
#define SUNFLECK_CRYSTAL_AXIS_INIT { \
    sizeof(SunfleckCrystalAxis), \
    /* cauchy */ NULL, 0, \
    /* sellmeier */ NULL, 0, \
    /* absorption */ NULL, 0, \
}

/** What differs between stones of one crystal. */
typedef struct SunfleckCrystalOptions {
    size_t struct_size;
    /** The crystal's z axis in the mesh's space, of any length. */
    float optic_axis[3];
    /** Turns a biaxial crystal's x and y about z. In radians. */
    float roll;
    /** Multiplies the absorption. At least 0. */
    float saturation;
    /** How often inclusions scatter light of 550 nm. In per metre. At least 0. */
    float scattering;
    /**
     * Scattering falls with this power of the wavelength: 0 for coarse inclusions, 4 for the finest. From
     * 0 to 4.
     */
    float scattering_exponent;
    /** The mean cosine of the angle that light scatters through. From -0.99 to 0.99. */
    float scattering_anisotropy;
} SunfleckCrystalOptions;

/** The defaults. */
#define SUNFLECK_CRYSTAL_OPTIONS_INIT { \
    sizeof(SunfleckCrystalOptions), \
    /* optic_axis */ {0.0f, 1.0f, 0.0f}, \
    /* roll */ 0.0f, \
    /* saturation */ 1.0f, \
    /* scattering */ 0.0f, \
    /* scattering_exponent */ 0.0f, \
    /* scattering_anisotropy */ 0.0f, \
}

/**
 * A cut's proportions. Lengths are shares of the width, and an absent one is what is usual for a diamond
 * of that cut.
 */
typedef struct SunfleckCutDesc {
    size_t struct_size;
    /** Across the girdle, the short way. In metres. From 1e-6 to 1000000. */
    float width;
    /** Along X. From 1 to 4. */
    bool has_length;
    float length;
    /** The table's width. From 0.2 to 0.9. */
    bool has_table;
    float table;
    /** Of the main facets, or of the middle step. In degrees. From 15 to 60. */
    bool has_crown_angle;
    float crown_angle;
    /** Of the main facets, or of the middle step. In degrees. From 20 to 65. */
    bool has_pavilion_angle;
    float pavilion_angle;
    /** Its thickness where it is thickest. From 0 to 0.5. */
    bool has_girdle;
    float girdle;
    /** How far a brilliant's stars reach from the table to the girdle. From 0.2 to 0.8. */
    bool has_star_length;
    float star_length;
    /**
     * How far a brilliant's lower halves, or a princess' chevrons, reach toward the culet. From 0.3 to
     * 0.95.
     */
    bool has_lower_length;
    float lower_length;
    /** What an emerald cut's corners take from each side. From 0.01 to 0.4. */
    bool has_corner;
    float corner;
    /** 0 is polished. From 0 to 1. */
    float girdle_frost;
} SunfleckCutDesc;

/** The defaults. */
#define SUNFLECK_CUT_DESC_INIT { \
    sizeof(SunfleckCutDesc), \
    /* width */ 0.0065f, \
    /* length */ false, 0, \
    /* table */ false, 0, \
    /* crown_angle */ false, 0, \
    /* pavilion_angle */ false, 0, \
    /* girdle */ false, 0, \
    /* star_length */ false, 0, \
    /* lower_length */ false, 0, \
    /* corner */ false, 0, \
    /* girdle_frost */ 0.0f, \
}

/** The facets of a convex stone. */
typedef struct SunfleckStoneDesc {
    size_t struct_size;
    /** 4 numbers a facet: its outward normal, of any length, and its distance from the origin. In metres. */
    const double* planes;
    size_t planes_count;
    /** For each facet, from 0 for polished to 1. Empty is all polished. */
    const float* frost;
    size_t frost_count;
} SunfleckStoneDesc;

/** The defaults. */
#define SUNFLECK_STONE_DESC_INIT { \
    sizeof(SunfleckStoneDesc), \
    /* planes */ NULL, 0, \
    /* frost */ NULL, 0, \
}

/** How a faceting design is cut. */
typedef struct SunfleckDesignOptions {
    size_t struct_size;
    /** Across the girdle, the short way. In metres. From 1e-6 to 1000000. */
    float width;
} SunfleckDesignOptions;

/** The defaults. */
#define SUNFLECK_DESIGN_OPTIONS_INIT { \
    sizeof(SunfleckDesignOptions), \
    /* width */ 0.0065f, \
}

/** A faceting design that has been cut. */
typedef struct SunfleckDesign {
    size_t struct_size;
    /** With its table toward +Y. */
    SunfleckMesh mesh;
    /** Those that are left on the stone. */
    uint32_t facets;
    /** The one that it was designed for. */
    bool has_refractive_index;
    float refractive_index;
} SunfleckDesign;

/** Ready to receive a result. */
#define SUNFLECK_DESIGN_INIT { \
    sizeof(SunfleckDesign), \
    /* mesh */ {0}, \
    /* facets */ 0, \
    /* refractive_index */ false, 0, \
}

/** A photographer's rig for stones. Each light is given as its radiance. */
typedef struct SunfleckGemStudio {
    size_t struct_size;
    /** From the stone, of any length. */
    float toward_observer[3];
    /** A small, hard light above the observer's left shoulder. At least 0. */
    float key;
    /** A broad, soft light on the right. At least 0. */
    float fill;
    /** Twelve lamps around the observer. At least 0. */
    float ring;
    /** A tent on the observer's side, whose dark seams give the facets contrast. At least 0. */
    float ambient;
    /** The room behind the stone. At least 0. */
    float backdrop;
    /** The angular radius of the observer's head, which is black. In radians. From 0 to 1.5707964. */
    float head_shadow;
} SunfleckGemStudio;

/** The defaults. */
#define SUNFLECK_GEM_STUDIO_INIT { \
    sizeof(SunfleckGemStudio), \
    /* toward_observer */ {0.0f, 1.0f, 0.0f}, \
    /* key */ 16.0f, \
    /* fill */ 2.0f, \
    /* ring */ 8.0f, \
    /* ambient */ 1.1f, \
    /* backdrop */ 0.02f, \
    /* head_shadow */ 0.17453292f, \
}

/** How a stone is measured. */
typedef struct SunfleckGemMeterOptions {
    size_t struct_size;
    /** Empty is from 0 to 40 in steps of 5. In degrees. */
    const float* tilts;
    size_t tilts_count;
    /** Samples a pixel. From 1 to 65536. */
    uint32_t samples;
    /** The side of the pictures that are measured. In pixels. From 8 to 4096. */
    uint32_t size;
    /** What the stone is tilted about, of any length. The table faces +Y. Since 0.2.0. */
    float tilt_axis[3];
} SunfleckGemMeterOptions;

/** The defaults. */
#define SUNFLECK_GEM_METER_OPTIONS_INIT { \
    sizeof(SunfleckGemMeterOptions), \
    /* tilts */ NULL, 0, \
    /* samples */ 32, \
    /* size */ 128, \
    /* tilt_axis */ {0.0f, 0.0f, 1.0f}, \
}

/** Means over a stone's outline, under skies of radiance 1. */
typedef struct SunfleckGemReading {
    size_t struct_size;
    /** Of the stone, about `tilt_axis`. In degrees. */
    float tilt;
    /** Light from the observer's side, around the head. */
    float light_return;
    /** Light from behind the stone. */
    float leakage;
    /** Light from within 15 degrees of the observer. */
    float obstruction;
    /**
     * The degrees between the B and the G line in the light that the stone returns, times the share that
     * it returns.
     */
    float fire;
} SunfleckGemReading;

/** The defaults. */
#define SUNFLECK_GEM_READING_INIT { \
    sizeof(SunfleckGemReading), \
    /* tilt */ 0.0f, \
    /* light_return */ 0.0f, \
    /* leakage */ 0.0f, \
    /* obstruction */ 0.0f, \
    /* fire */ 0.0f, \
}

/** The result of a ray cast. */
typedef struct SunfleckRayHit {
    size_t struct_size;
    /** The node that was hit. It is null if the ray missed, and the other fields are then 0. */
    SunfleckNode node;
    /** The index of the surface within the node. */
    uint32_t surface;
    /** The index of the triangle within that surface's mesh. On the cap of a section it is 4,294,967,295. */
    uint32_t triangle;
    /** The distance from the ray's origin. In metres. */
    float distance;
    /** The point of the hit, in world space. In metres. */
    float position[3];
    /** In world space. */
    float normal[3];
    /** In UV set 0. */
    float uv[2];
} SunfleckRayHit;

/** Ready to receive a result. */
#define SUNFLECK_RAY_HIT_INIT { \
    sizeof(SunfleckRayHit), \
    /* node */ {0}, \
    /* surface */ 0, \
    /* triangle */ 0, \
    /* distance */ 0, \
    /* position */ {0}, \
    /* normal */ {0}, \
    /* uv */ {0}, \
}

/** Selects the nodes that a query considers. */
typedef struct SunfleckNodeFilter {
    size_t struct_size;
    /** A bit for each layer. Only nodes that are on one of them count. */
    uint32_t layers;
    /** These nodes and their descendants are left out. */
    const SunfleckNode* ignore;
    size_t ignore_count;
} SunfleckNodeFilter;

/** The defaults. */
#define SUNFLECK_NODE_FILTER_INIT { \
    sizeof(SunfleckNodeFilter), \
    /* layers */ 4294967295, \
    /* ignore */ NULL, 0, \
}

/** What a pick can meet. */
typedef struct SunfleckPickOptions {
    size_t struct_size;
    /** It also meets blended surfaces whose alpha is under a half. */
    bool faint;
    /**
     * It meets lines and points, and prefers them to the surface that they lie on. The hit's `triangle`
     * is then their number.
     */
    bool lines;
    /** How far from a line or a point it may be. In pixels. From 0 to 16384. */
    float line_reach;
} SunfleckPickOptions;

/** The defaults. */
#define SUNFLECK_PICK_OPTIONS_INIT { \
    sizeof(SunfleckPickOptions), \
    /* faint */ true, \
    /* lines */ true, \
    /* line_reach */ 3.0f, \
}

/** What a rectangle picks. */
typedef struct SunfleckRectanglePickOptions {
    size_t struct_size;
    /** It also meets blended surfaces whose alpha is under a half. */
    bool faint;
    /** It also finds the nodes that others hide. Lines and points are always found. */
    bool hidden;
    /** It finds only the nodes that lie wholly inside it. */
    bool enclosed;
} SunfleckRectanglePickOptions;

/** The defaults. */
#define SUNFLECK_RECTANGLE_PICK_OPTIONS_INIT { \
    sizeof(SunfleckRectanglePickOptions), \
    /* faint */ true, \
    /* hidden */ false, \
    /* enclosed */ false, \
}

/** What `prepare` readies, besides the current mode and what the scene already uses. */
typedef struct SunfleckPrepareOptions {
    size_t struct_size;
    /** Frames with path tracing off. */
    bool raster;
    /** Frames in the realtime mode. */
    bool realtime;
    /** Frames in the progressive mode. */
    bool progressive;
    /** Signed-distance shapes. */
    bool shapes;
    /** Simulating a crowd, and showing it as sprites or in the scene. */
    bool crowds;
    /**
     * Crystals in the progressive mode, in the current transport or, if that is `rgb`, in both others.
     * The other modes draw them as glass, which needs nothing more.
     */
    bool gems;
    /** Picks and ray casts. It also builds the trees that casts need for the scene's meshes. */
    bool ray_casts;
} SunfleckPrepareOptions;

/** The defaults. */
#define SUNFLECK_PREPARE_OPTIONS_INIT { \
    sizeof(SunfleckPrepareOptions), \
    /* raster */ false, \
    /* realtime */ false, \
    /* progressive */ false, \
    /* shapes */ false, \
    /* crowds */ false, \
    /* gems */ false, \
    /* ray_casts */ false, \
}

/**
 * The style of HUD text. A character that the font lacks comes from the other loaded fonts, oldest first,
 * and then from the built-in one.
 */
typedef struct SunfleckTextStyle {
    size_t struct_size;
    /**
     * The height of a line, from the font's ascent to its descent. It is rounded to whole pixels. In
     * pixels. From 1 to 256. Overshoots are clamped.
     */
    float size;
    /** sRGB, with alpha. From 0 to 1. Overshoots are clamped, as far as 10. */
    float color[4];
    /** Where each line stands beside the position. */
    SunfleckAlign align;
    /**
     * If omitted, the built-in font, which is monospaced and covers Latin, Greek and Cyrillic. Since
     * 0.2.0.
     */
    SunfleckFont font;
    /**
     * The weight of a variable font: 400 is regular and 700 is bold. Any other font has only its own.
     * From 1 to 1000. Overshoots are clamped. Since 0.2.0.
     */
    float weight;
    /**
     * Longer lines wrap between words, or within a word that does not fit by itself. In pixels. From 0 to
     * 65536. It may be infinite, and overshoots are clamped. Since 0.2.0.
     */
    bool has_max_width;
    float max_width;
    /**
     * The distance from one line to the next, as a multiple of `size`. From 0 to 8. Overshoots are
     * clamped, as far as 10. Since 0.2.0.
     */
    float line_spacing;
} SunfleckTextStyle;

/** The defaults. */
#define SUNFLECK_TEXT_STYLE_INIT { \
    sizeof(SunfleckTextStyle), \
    /* size */ 20.0f, \
    /* color */ {1.0f, 1.0f, 1.0f, 1.0f}, \
    /* align */ SUNFLECK_ALIGN_LEFT, \
    /* font */ {0}, \
    /* weight */ 400.0f, \
    /* max_width */ false, 0, \
    /* line_spacing */ 1.0f, \
}

/** Which font of a file is loaded. */
typedef struct SunfleckFontOptions {
    size_t struct_size;
    /** Its place in a collection, such as a `.ttc` file. */
    uint32_t index;
} SunfleckFontOptions;

/** The defaults. */
#define SUNFLECK_FONT_OPTIONS_INIT { \
    sizeof(SunfleckFontOptions), \
    /* index */ 0, \
}

/** How the HUD shows a texture. */
typedef struct SunfleckImageStyle {
    size_t struct_size;
    /** sRGB, with alpha. It multiplies the texels. From 0 to 1. Overshoots are clamped, as far as 10. */
    float color[4];
    /**
     * The part that is shown, as x, y, width and height. It is cut to the texture. If omitted, all of it.
     * In texels. At least 0. Overshoots are clamped.
     */
    bool has_source;
    float source[4];
    /**
     * Makes a nine-slice panel, whose corners keep their size while the rest stretches. These are the
     * widths of the left, top, right and bottom border. In texels. At least 0.
     */
    float border[4];
    /**
     * The pixels that a texel of the border covers. It is lowered if the borders would overlap. From 0 to
     * 16384. Overshoots are clamped.
     */
    float border_scale;
    /** Turns it clockwise about its centre. In radians. */
    float rotation;
    /** Magnified texels stay square instead of blending. */
    bool nearest;
} SunfleckImageStyle;

/** The defaults. */
#define SUNFLECK_IMAGE_STYLE_INIT { \
    sizeof(SunfleckImageStyle), \
    /* color */ {1.0f, 1.0f, 1.0f, 1.0f}, \
    /* source */ false, {0}, \
    /* border */ {0.0f, 0.0f, 0.0f, 0.0f}, \
    /* border_scale */ 1.0f, \
    /* rotation */ 0.0f, \
    /* nearest */ false, \
}

/** An image with its depths, top row first. It is empty until one has arrived. */
typedef struct SunfleckFrame {
    size_t struct_size;
    /** Its width. In pixels. */
    uint32_t width;
    /** Its height. In pixels. */
    uint32_t height;
    /** RGBA in sRGB, with straight alpha. */
    const uint8_t* pixels;
    size_t pixels_count;
    /**
     * Along the camera's axis, at each pixel's centre. It is infinite where the camera sees nothing. In
     * metres.
     */
    const float* depth;
    size_t depth_count;
} SunfleckFrame;

/** Ready to receive a result. */
#define SUNFLECK_FRAME_INIT { \
    sizeof(SunfleckFrame), \
    /* width */ 0, \
    /* height */ 0, \
    /* pixels */ NULL, 0, \
    /* depth */ NULL, 0, \
}

/** How a new view differs from the selected one. */
typedef struct SunfleckViewDesc {
    size_t struct_size;
    /** Its image's width. In pixels. From 1 to 16384. */
    bool has_width;
    uint32_t width;
    /** Its image's height. In pixels. From 1 to 16384. */
    bool has_height;
    uint32_t height;
    /** Its active camera. */
    SunfleckNode camera;
} SunfleckViewDesc;

/** The defaults. */
#define SUNFLECK_VIEW_DESC_INIT { \
    sizeof(SunfleckViewDesc), \
    /* width */ false, 0, \
    /* height */ false, 0, \
    /* camera */ {0}, \
}

/** The parameters of a section plane. */
typedef struct SunfleckSectionDesc {
    size_t struct_size;
    /** A point of the plane. With a `parent` it is in that node's own space, which scales it. In metres. */
    float point[3];
    /** It points to the side that is cut away. */
    float normal[3];
    /**
     * The point and the normal are in this node's space, and move with it. Without it, they are in the
     * world's.
     */
    SunfleckNode parent;
    /** It cuts these nodes and all below them. If there are none, it cuts the whole scene. */
    const SunfleckNode* nodes;
    size_t nodes_count;
    /** Closed meshes are capped where they are cut. Shapes always are. */
    bool capped;
    /** That of the caps. Without it, each has its solid's. */
    SunfleckMaterial material;
    /** While it is false, nothing is cut. */
    bool enabled;
} SunfleckSectionDesc;

/** The defaults. */
#define SUNFLECK_SECTION_DESC_INIT { \
    sizeof(SunfleckSectionDesc), \
    /* point */ {0.0f, 0.0f, 0.0f}, \
    /* normal */ {0.0f, 0.0f, 1.0f}, \
    /* parent */ {0}, \
    /* nodes */ NULL, 0, \
    /* capped */ true, \
    /* material */ {0}, \
    /* enabled */ true, \
}

/** How nodes are highlighted. Colours are sRGB with straight alpha. */
typedef struct SunfleckHighlight {
    size_t struct_size;
    /**
     * Each layer has its own nodes and style, such as one for the selection and one for the node under
     * the mouse. A higher layer wins. At most 7.
     */
    uint32_t layer;
    /**
     * The colour of the outline, and of the lines and points. From 0 to 1. Overshoots are clamped, as far
     * as 10.
     */
    float outline[4];
    /** That of the outline. In pixels. From 0 to 8. Overshoots are clamped. */
    float width;
    /** The colour that is laid over the nodes. From 0 to 1. Overshoots are clamped, as far as 10. */
    float tint[4];
} SunfleckHighlight;

/** The defaults. */
#define SUNFLECK_HIGHLIGHT_INIT { \
    sizeof(SunfleckHighlight), \
    /* layer */ 0, \
    /* outline */ {1.0f, 0.6f, 0.1f, 1.0f}, \
    /* width */ 2.0f, \
    /* tint */ {1.0f, 0.6f, 0.1f, 0.2f}, \
}

/** Which edges a view shows, and how. */
typedef struct SunfleckEdges {
    size_t struct_size;
    /** In sRGB with straight alpha. From 0 to 1. Overshoots are clamped, as far as 10. */
    float color[4];
    /** That of the lines. In pixels. From 0 to 8. Overshoots are clamped. */
    float width;
    /** Where a surface ends, or passes in front of another. */
    bool silhouettes;
    /** Creases, and the borders between parts and between materials. */
    bool features;
    /** The least angle between normals that makes a crease. In degrees. From 1 to 180. */
    float crease_angle;
} SunfleckEdges;

/** The defaults. */
#define SUNFLECK_EDGES_INIT { \
    sizeof(SunfleckEdges), \
    /* color */ {0.0f, 0.0f, 0.0f, 1.0f}, \
    /* width */ 1.5f, \
    /* silhouettes */ true, \
    /* features */ true, \
    /* crease_angle */ 30.0f, \
}

/** All are off by default. */
typedef struct SunfleckPostEffects {
    size_t struct_size;
    /**
     * The share of all light that is scattered into a glow. 0.05 is like a good lens. From 0 to 1.
     * Overshoots are clamped.
     */
    float bloom;
    /** How far the glow reaches, as a share of the image's height. From 0.01 to 1. Overshoots are clamped. */
    float bloom_radius;
    /**
     * The fraction of a frame for which the shutter is open, in interactive frames. Film has 0.5. For
     * stills, use `add_motion_key`. From 0 to 1. Overshoots are clamped.
     */
    float motion_blur;
    /** The share of the light that the corners lose. From 0 to 1. Overshoots are clamped. */
    float vignette;
    /** Grades the image after tone mapping. */
    SunfleckLut lut;
    /** Blends from the ungraded image to the graded one. From 0 to 1. Overshoots are clamped. */
    float lut_strength;
} SunfleckPostEffects;

/** The defaults. */
#define SUNFLECK_POST_EFFECTS_INIT { \
    sizeof(SunfleckPostEffects), \
    /* bloom */ 0.0f, \
    /* bloom_radius */ 0.15f, \
    /* motion_blur */ 0.0f, \
    /* vignette */ 0.0f, \
    /* lut */ {0}, \
    /* lut_strength */ 1.0f, \
}

/**
 * The ray budget and the resolution of the realtime mode. The raster mode uses them too, with a quarter
 * of the texels. The number of bounces comes from the render settings. A change keeps the temporal
 * history.
 */
typedef struct SunfleckRealtimeSettings {
    size_t struct_size;
    /** The mean ray budget for each texel of the trace grid, including shadow rays. From 2 to 64. */
    float rays_per_texel;
    /** The greatest number of texels in the trace grid. 0 gives one texel for every pixel. */
    uint32_t max_trace_pixels;
    /**
     * The resolution of the G-buffer, relative to the image. Temporal anti-aliasing upscales it. From
     * 0.25 to 1. Overshoots are clamped, as far as 10.
     */
    float render_scale;
    /** Whether the G-buffer is rasterised or traced. */
    SunfleckPrimaryVisibility primary_visibility;
    /** Where the sun's shadows come from. */
    SunfleckSunShadows sun_shadows;
    /** While the picture changes, the progressive mode shows realtime frames instead of raster ones. */
    bool realtime_preview;
    /**
     * The GPU time that a frame should take. Dynamic resolution lowers the trace grid, and then the
     * render scale, until it does. 0 turns this off. In milliseconds. From 0 to 1000. Since 0.2.0.
     */
    float frame_time_target;
} SunfleckRealtimeSettings;

/** The defaults. */
#define SUNFLECK_REALTIME_SETTINGS_INIT { \
    sizeof(SunfleckRealtimeSettings), \
    /* rays_per_texel */ 5.0f, \
    /* max_trace_pixels */ 518400, \
    /* render_scale */ 1.0f, \
    /* primary_visibility */ SUNFLECK_PRIMARY_VISIBILITY_AUTO, \
    /* sun_shadows */ SUNFLECK_SUN_SHADOWS_TRACED, \
    /* realtime_preview */ true, \
    /* frame_time_target */ 0.0f, \
}

/** The settings of a window that the engine opens. */
typedef struct SunfleckWindowDesc {
    size_t struct_size;
    /** The text in its title bar. */
    const char* title;
    /** Whether the user can resize the window. */
    bool resizable;
    /** It covers its monitor. */
    bool fullscreen;
    /** Frames wait for the display. */
    bool vsync;
} SunfleckWindowDesc;

/** The defaults. */
#define SUNFLECK_WINDOW_DESC_INIT { \
    sizeof(SunfleckWindowDesc), \
    /* title */ "Sunfleck", \
    /* resizable */ true, \
    /* fullscreen */ false, \
    /* vsync */ true, \
}

/** The native handles of a window that your application has created. */
typedef struct SunfleckHostWindow {
    size_t struct_size;
    /** The window system, which decides what the other fields mean. */
    SunfleckWindowSystem system;
    /** The window's native handle or address. */
    uint64_t window;
    /** The address of its connection. */
    uint64_t display;
    /** Frames wait for the display. */
    bool vsync;
} SunfleckHostWindow;

/** The defaults. */
#define SUNFLECK_HOST_WINDOW_INIT { \
    sizeof(SunfleckHostWindow), \
    /* system */ SUNFLECK_WINDOW_SYSTEM_WIN32, \
    /* window */ 0, \
    /* display */ 0, \
    /* vsync */ true, \
}

/** The image's size and the state of the engine's own window. */
typedef struct SunfleckWindowInfo {
    size_t struct_size;
    /** Whether the engine has a window of its own. */
    bool open;
    /** The width of the image. In pixels. */
    uint32_t width;
    /** The height of the image. In pixels. */
    uint32_t height;
    /**
     * The number of physical pixels per logical point. It is 2 on many high-DPI displays, and 1 without a
     * window.
     */
    float scale_factor;
    /** It has the keyboard. */
    bool focused;
    /** It cannot be seen. */
    bool minimized;
} SunfleckWindowInfo;

/** Ready to receive a result. */
#define SUNFLECK_WINDOW_INFO_INIT { \
    sizeof(SunfleckWindowInfo), \
    /* open */ false, \
    /* width */ 0, \
    /* height */ 0, \
    /* scale_factor */ 0, \
    /* focused */ false, \
    /* minimized */ false, \
}

/** What to share. */
typedef struct SunfleckSharingOptions {
    size_t struct_size;
    /** Shares a depth image as well as the colour. */
    bool depth;
    /** The type of fence that your context can import. */
    SunfleckFenceType fence_type;
} SunfleckSharingOptions;

/** The defaults. */
#define SUNFLECK_SHARING_OPTIONS_INIT { \
    sizeof(SunfleckSharingOptions), \
    /* depth */ true, \
    /* fence_type */ SUNFLECK_FENCE_TYPE_AUTO, \
}

/**
 * What your context needs to import the images. Each is 2D, with optimal tiling, one level, one layer and
 * one sample, at offset 0 of a dedicated allocation. The top row comes first.
 */
typedef struct SunfleckSharedImages {
    size_t struct_size;
    /** The width of both images. In pixels. */
    uint32_t width;
    /** The height of both images. In pixels. */
    uint32_t height;
    /** What the descriptors are. */
    SunfleckSharedHandleType handle_type;
    /** The Vulkan usage flags that your images must be made with. On DX12, the resource flags. */
    uint32_t usage;
    /**
     * The descriptor of the colour image's memory. Its format is RGBA8 UNORM, and it holds sRGB-encoded
     * pixels with straight alpha.
     */
    int32_t color;
    /** The size of its allocation. In bytes. */
    uint64_t color_bytes;
    /** Its Vulkan memory type index. It is 0 on DX12. */
    uint32_t color_memory_type;
    /**
     * The descriptor of the depth image's memory, or -1. Its format is R32 float, and it holds metres
     * along the camera's axis at each pixel's centre, or infinity where there is no surface.
     */
    int32_t depth;
    /** The size of its allocation. In bytes. */
    uint64_t depth_bytes;
    /** Its Vulkan memory type index. It is 0 on DX12. */
    uint32_t depth_memory_type;
    /** The type of fence that was chosen. */
    SunfleckFenceType fence_type;
    /**
     * The descriptor of the fence that the engine signals when a frame is in the images. With sync files
     * it is -1.
     */
    int32_t ready_fence;
    /**
     * The descriptor of the fence that you signal when you are done with a frame. With sync files it is
     * -1.
     */
    int32_t released_fence;
    /** The 16 bytes that identify the GPU, which must match your context's. It is empty on DX12. */
    const uint8_t* device_uuid;
    size_t device_uuid_count;
    /** The 16 bytes that identify the driver, which must match too. It is empty on DX12. */
    const uint8_t* driver_uuid;
    size_t driver_uuid_count;
    /** The 8 bytes of the adapter's LUID on Windows. It is empty elsewhere. */
    const uint8_t* device_luid;
    size_t device_luid_count;
} SunfleckSharedImages;

/** Ready to receive a result. */
#define SUNFLECK_SHARED_IMAGES_INIT { \
    sizeof(SunfleckSharedImages), \
    /* width */ 0, \
    /* height */ 0, \
    /* handle_type */ (SunfleckSharedHandleType)0, \
    /* usage */ 0, \
    /* color */ 0, \
    /* color_bytes */ 0, \
    /* color_memory_type */ 0, \
    /* depth */ 0, \
    /* depth_bytes */ 0, \
    /* depth_memory_type */ 0, \
    /* fence_type */ (SunfleckFenceType)0, \
    /* ready_fence */ 0, \
    /* released_fence */ 0, \
    /* device_uuid */ NULL, 0, \
    /* driver_uuid */ NULL, 0, \
    /* device_luid */ NULL, 0, \
}

/** What to wait for before reading the shared images. */
typedef struct SunfleckSharedFrame {
    size_t struct_size;
    /**
     * The frame's number, from 1. With timelines, wait for this value on `ready_fence`, and signal it on
     * `released_fence`.
     */
    uint64_t value;
    /**
     * With sync files, the one to wait for. It is -1 if the frame is already complete, and with other
     * types of fence.
     */
    int32_t sync_fd;
} SunfleckSharedFrame;

/** Ready to receive a result. */
#define SUNFLECK_SHARED_FRAME_INIT { \
    sizeof(SunfleckSharedFrame), \
    /* value */ 0, \
    /* sync_fd */ 0, \
}

/** What you did with a frame. */
typedef struct SunfleckSharedRelease {
    size_t struct_size;
    /** You have not used this frame, and have neither waited for it nor signalled its end. */
    bool skipped;
    /**
     * With sync files, one that is signalled when you are done with the images, or -1 if you already are.
     * If the call succeeds, the engine closes it. At least -1.
     */
    int32_t sync_fd;
} SunfleckSharedRelease;

/** The defaults. */
#define SUNFLECK_SHARED_RELEASE_INIT { \
    sizeof(SunfleckSharedRelease), \
    /* skipped */ false, \
    /* sync_fd */ -1, \
}

/** The state of the mouse at the last `poll_events`. */
typedef struct SunfleckMouse {
    size_t struct_size;
    /** The position, measured from the image's top left corner. In pixels. */
    float position[2];
    /** The movement since the previous poll. It is also reported while the mouse is captured. In pixels. */
    float delta[2];
    /** Notches turned away from the user since the poll before. */
    float wheel;
    /** It is hidden and held in the window. */
    bool captured;
} SunfleckMouse;

/** Ready to receive a result. */
#define SUNFLECK_MOUSE_INIT { \
    sizeof(SunfleckMouse), \
    /* position */ {0}, \
    /* delta */ {0}, \
    /* wheel */ 0, \
    /* captured */ false, \
}

/** A primitive or an operator. It ignores the fields that its `op` does not name. */
typedef struct SunfleckShapeNode {
    size_t struct_size;
    /** What it is. */
    SunfleckShapeOp op;
    /** The place in the list of an operator's only operand, or its first. */
    uint32_t operand;
    /** The place of its second operand. */
    uint32_t second;
    /** About the origin or the axis. In metres. */
    float radius;
    /** Along Y, from end to end. In metres. */
    float height;
    /** From end to end along each axis, or the factors of a scale. */
    float size[3];
    /** The radius of the edges. On a primitive it leaves the size as it is. In metres. */
    float rounding;
    /** Of a torus. In metres. */
    float tube_radius;
    /** Of a cone. In metres. */
    float top_radius;
    /**
     * The join is smooth where the two distances differ by less than this. Materials blend there too. In
     * metres.
     */
    float blend;
    /** An offset, a normal or a spacing. */
    float vector[3];
    /** Of any length but 0. */
    float rotation[4];
    /** Of a shell. In metres. */
    float thickness;
    /** Of a twist or a bend. In radians a metre. */
    float rate;
    /** Whole numbers of copies, centred on the origin. 0 is endless. */
    float count[3];
    /** Each copy's red, green and blue are darkened at random by up to this share. */
    float variation;
    /** What a paint gives. Its alpha is ignored. */
    SunfleckMaterial material;
    /** Of a radial repeat, from 1 to 4,096. Since 0.2.0. */
    uint32_t copies;
    /** The furthest that a displacement moves the surface. In metres. Since 0.2.0. */
    float amplitude;
    /** The size of the cells of a displacement's first octave. In metres. Since 0.2.0. */
    float wavelength;
    /** From 1 to 8. Each has half the wavelength and half the height of the last. Since 0.2.0. */
    uint32_t octaves;
    /** Chooses a displacement's pattern. Up to 65,535. Since 0.2.0. */
    uint32_t seed;
} SunfleckShapeNode;

/** The defaults. */
#define SUNFLECK_SHAPE_NODE_INIT { \
    sizeof(SunfleckShapeNode), \
    /* op */ SUNFLECK_SHAPE_OP_SPHERE, \
    /* operand */ 0, \
    /* second */ 0, \
    /* radius */ 0.5f, \
    /* height */ 1.0f, \
    /* size */ {1.0f, 1.0f, 1.0f}, \
    /* rounding */ 0.0f, \
    /* tube_radius */ 0.25f, \
    /* top_radius */ 0.0f, \
    /* blend */ 0.0f, \
    /* vector */ {0.0f, 0.0f, 0.0f}, \
    /* rotation */ {0.0f, 0.0f, 0.0f, 1.0f}, \
    /* thickness */ 0.1f, \
    /* rate */ 0.0f, \
    /* count */ {0.0f, 0.0f, 0.0f}, \
    /* variation */ 0.0f, \
    /* material */ {0}, \
    /* copies */ 6, \
    /* amplitude */ 0.1f, \
    /* wavelength */ 1.0f, \
    /* octaves */ 3, \
    /* seed */ 0, \
}

/** How a shape becomes a mesh. */
typedef struct SunfleckMeshingOptions {
    size_t struct_size;
    /**
     * The furthest that the mesh strays from the surface. Without it, 0.2% of the shape's longest side.
     * In metres. Over 0.
     */
    bool has_tolerance;
    float tolerance;
    /**
     * The lowest corner of a box to cut the shape to. An endless shape needs one. In metres. From -100000
     * to 100000.
     */
    bool has_min;
    float min[3];
    /** Its highest corner. In metres. From -100000 to 100000. */
    bool has_max;
    float max[3];
} SunfleckMeshingOptions;

/** The defaults. */
#define SUNFLECK_MESHING_OPTIONS_INIT { \
    sizeof(SunfleckMeshingOptions), \
    /* tolerance */ false, 0, \
    /* min */ false, {0}, \
    /* max */ false, {0}, \
}

/**
 * The parameters of an emitter. An optional field that is omitted, or an empty array, has the preset's
 * value in `create_emitter` and keeps its value in `set_emitter`.
 */
typedef struct SunfleckEmitterDesc {
    size_t struct_size;
    /**
     * Particles a second. With 0 there are only those of `emit_particles`. From 0 to 1000000. Overshoots
     * are clamped.
     */
    bool has_rate;
    float rate;
    /** How long a particle lasts. In seconds. From 0.001 to 120. Overshoots are clamped. */
    bool has_life;
    float life;
    /**
     * The life, speed and size of each particle differ from the given ones by up to this share. From 0 to
     * 1. Overshoots are clamped, as far as 10.
     */
    bool has_variation;
    float variation;
    /** The axis of the cone that particles leave in, in the node's space. */
    bool has_direction;
    float direction[3];
    /**
     * The angle from that axis to the cone's edge. Pi is all around. In radians. From 0 to 3.1415927.
     * Overshoots are clamped, as far as 6.3.
     */
    bool has_spread;
    float spread;
    /** The speed at birth. In metres a second. From 0 to 10000. Overshoots are clamped. */
    bool has_speed;
    float speed;
    /**
     * Particles are born within this distance of a point of `box_size`. In metres. From 0 to 10000.
     * Overshoots are clamped.
     */
    bool has_radius;
    float radius;
    /**
     * The sides of a box around the node, in which particles are born. In metres. From 0 to 10000.
     * Overshoots are clamped.
     */
    bool has_box_size;
    float box_size[3];
    /**
     * An acceleration in world space. Upward, it is buoyancy. In metres a second squared. From -10000 to
     * 10000.
     */
    bool has_gravity;
    float gravity[3];
    /**
     * How fast a particle takes the wind's velocity: the difference falls by a factor of e in 1 / `drag`
     * seconds. From 0 to 1000. Overshoots are clamped.
     */
    bool has_drag;
    float drag;
    /**
     * The air's velocity in world space. It acts through `drag`. In metres a second. From -10000 to
     * 10000.
     */
    bool has_wind;
    float wind[3];
    /**
     * The speed at which particles wander from their paths. In metres a second. From 0 to 10000.
     * Overshoots are clamped.
     */
    bool has_turbulence;
    float turbulence;
    /** The diameter at up to 64 even steps from birth to death. In metres. */
    const float* sizes;
    size_t sizes_count;
    /** Linear RGB and alpha at up to 64 even steps from birth to death. */
    const float* colors;
    size_t colors_count;
    /** Multiplies the RGB of `colors`. From 0 to 1000000. Overshoots are clamped. */
    bool has_intensity;
    float intensity;
    /** Whether particles glow, or take the scene's light. */
    bool has_shading;
    SunfleckParticleShading shading;
    /**
     * A particle fades as it comes within this many of its diameters of what lies behind it. From 0 to
     * 100. Overshoots are clamped.
     */
    bool has_softness;
    float softness;
    /**
     * A particle is lengthened by the way that it goes in this time, which makes it a streak. In seconds.
     * From 0 to 10. Overshoots are clamped.
     */
    bool has_stretch;
    float stretch;
    /**
     * Above 0, each particle has a random angle, and turns at up to this rate either way. A streak does
     * not turn. In radians a second. From 0 to 1000. Overshoots are clamped.
     */
    bool has_spin;
    float spin;
    /**
     * How uneven a particle with no texture is, from a soft disc to a puff. From 0 to 1. Overshoots are
     * clamped, as far as 10.
     */
    bool has_raggedness;
    float raggedness;
    /**
     * Multiplies the light that glowing particles throw on their surroundings. 1 is what they emit, and 0
     * turns it off. From 0 to 1000000. Overshoots are clamped.
     */
    bool has_light;
    float light;
    /**
     * Selects the random numbers. If omitted, a new emitter takes the count of those that were created
     * before it.
     */
    bool has_seed;
    uint32_t seed;
    /** An sRGB image with alpha, which multiplies the colour. Without one, a particle is a soft disc. */
    SunfleckTexture texture;
    /**
     * The texture is a sheet of frames, which a particle plays once in its life, row by row. It has this
     * many across. From 1 to 64.
     */
    uint32_t columns;
    /** The sheet's frames from top to bottom. From 1 to 64. */
    uint32_t rows;
    /** Particles move along with the node. Otherwise they are left behind, as a trail. */
    bool local;
    /** The emitter starts as if it had always been running at its first rate. Otherwise it starts empty. */
    bool prewarm;
} SunfleckEmitterDesc;

/** The defaults. */
#define SUNFLECK_EMITTER_DESC_INIT { \
    sizeof(SunfleckEmitterDesc), \
    /* rate */ false, 0, \
    /* life */ false, 0, \
    /* variation */ false, 0, \
    /* direction */ false, {0}, \
    /* spread */ false, 0, \
    /* speed */ false, 0, \
    /* radius */ false, 0, \
    /* box_size */ false, {0}, \
    /* gravity */ false, {0}, \
    /* drag */ false, 0, \
    /* wind */ false, {0}, \
    /* turbulence */ false, 0, \
    /* sizes */ NULL, 0, \
    /* colors */ NULL, 0, \
    /* intensity */ false, 0, \
    /* shading */ false, (SunfleckParticleShading)0, \
    /* softness */ false, 0, \
    /* stretch */ false, 0, \
    /* spin */ false, 0, \
    /* raggedness */ false, 0, \
    /* light */ false, 0, \
    /* seed */ false, 0, \
    /* texture */ {0}, \
    /* columns */ 1, \
    /* rows */ 1, \
    /* local */ false, \
    /* prewarm */ true, \
}

/** Where a burst starts. */
typedef struct SunfleckBurstOptions {
    size_t struct_size;
    /** A point in world space. If omitted, it is the node's. In metres. */
    bool has_position;
    float position[3];
    /** The cone's axis in world space, such as the normal of a hit. If omitted, it is the emitter's. */
    bool has_direction;
    float direction[3];
} SunfleckBurstOptions;

/** The defaults. */
#define SUNFLECK_BURST_OPTIONS_INIT { \
    sizeof(SunfleckBurstOptions), \
    /* position */ false, {0}, \
    /* direction */ false, {0}, \
}

/** The parameters of a billboard. */
typedef struct SunfleckBillboardDesc {
    size_t struct_size;
    /** An sRGB image with alpha. Without one, it is a soft disc. */
    SunfleckTexture texture;
    /**
     * The width and the height. The node's scale does not affect them. In metres. From 0 to 1000000.
     * Overshoots are clamped.
     */
    float size[2];
    /** Multiplies the texture. From 0 to 1000000. Overshoots are clamped. */
    float color[3];
    /** Multiplies the texture's alpha. From 0 to 1. Overshoots are clamped. */
    float alpha;
    /** Turns it anticlockwise in the image. In radians. */
    float angle;
    /** Whether it glows, or takes the scene's light. It lights nothing. */
    SunfleckParticleShading shading;
    /**
     * It fades as it comes within this many of its heights of what lies behind it. From 0 to 100.
     * Overshoots are clamped.
     */
    float softness;
} SunfleckBillboardDesc;

/** The defaults. */
#define SUNFLECK_BILLBOARD_DESC_INIT { \
    sizeof(SunfleckBillboardDesc), \
    /* texture */ {0}, \
    /* size */ {1.0f, 1.0f}, \
    /* color */ {1.0f, 1.0f, 1.0f}, \
    /* alpha */ 1.0f, \
    /* angle */ 0.0f, \
    /* shading */ SUNFLECK_PARTICLE_SHADING_UNLIT, \
    /* softness */ 0.0f, \
}

/** The layout of the cells on a sprite sheet. Cells are numbered from 0, row by row from the top left. */
typedef struct SunfleckAtlasDesc {
    size_t struct_size;
    /** The width of a cell. If omitted, the sheet is one cell wide. In pixels. At least 1. */
    bool has_cell_width;
    uint32_t cell_width;
    /** The height of a cell. If omitted, the sheet is one cell high. In pixels. At least 1. */
    bool has_cell_height;
    uint32_t cell_height;
    /** The gap between cells. In pixels. */
    uint32_t margin;
    /** The gap around the whole sheet. In pixels. */
    uint32_t border;
    /** Magnified texels stay square instead of blending. */
    bool nearest;
} SunfleckAtlasDesc;

/** The defaults. */
#define SUNFLECK_ATLAS_DESC_INIT { \
    sizeof(SunfleckAtlasDesc), \
    /* cell_width */ false, 0, \
    /* cell_height */ false, 0, \
    /* margin */ 0, \
    /* border */ 0, \
    /* nearest */ true, \
}

/** How a layer is drawn. */
typedef struct SunfleckSpriteLayerSettings {
    size_t struct_size;
    /**
     * The alpha test's threshold. A texel is opaque from this alpha up, and transparent below it. 0
     * selects alpha blending in 2D. From 0 to 1. Overshoots are clamped, as far as 10.
     */
    float alpha_cutoff;
    /** Higher orders cover lower ones. Of equal ones, crowds cover layers, and the newer the older. */
    int32_t order;
    /** Whether it is drawn at all. */
    bool visible;
} SunfleckSpriteLayerSettings;

/** The defaults. */
#define SUNFLECK_SPRITE_LAYER_SETTINGS_INIT { \
    sizeof(SunfleckSpriteLayerSettings), \
    /* alpha_cutoff */ 0.5f, \
    /* order */ 0, \
    /* visible */ true, \
}

/**
 * The sprites of a layer, in drawing order. Each array other than `positions` may be empty, hold one
 * value for all sprites, or hold one value for each.
 */
typedef struct SunfleckSpriteList {
    size_t struct_size;
    /** The x and y of each sprite's centre. In metres. */
    const float* positions;
    size_t positions_count;
    /** The width and height, which are 1 by default. A negative size mirrors the sprite. In metres. */
    const float* sizes;
    size_t sizes_count;
    /** The clockwise rotations. In radians. */
    const float* rotations;
    size_t rotations_count;
    /** Of the atlas. */
    const uint32_t* cells;
    size_t cells_count;
    /** sRGB and alpha as 0xRRGGBBAA, multiplying the sprite. */
    const uint32_t* tints;
    size_t tints_count;
} SunfleckSpriteList;

/** The defaults. */
#define SUNFLECK_SPRITE_LIST_INIT { \
    sizeof(SunfleckSpriteList), \
    /* positions */ NULL, 0, \
    /* sizes */ NULL, 0, \
    /* rotations */ NULL, 0, \
    /* cells */ NULL, 0, \
    /* tints */ NULL, 0, \
}

/** The 2D camera for sprites, and their background. */
typedef struct SunfleckFlatView {
    size_t struct_size;
    /** The point of the plane that is at the centre of the image. In metres. From -1000000 to 1000000. */
    float center[2];
    /** The number of pixels per metre. From 1e-6 to 1000000. Overshoots are clamped. */
    float zoom;
    /** Without the scene, nothing is traced, and sprites are drawn on `background`. */
    bool show_scene;
    /** sRGB and alpha as 0xRRGGBBAA. */
    uint32_t background;
} SunfleckFlatView;

/** The defaults. */
#define SUNFLECK_FLAT_VIEW_INIT { \
    sizeof(SunfleckFlatView), \
    /* center */ {0.0f, 0.0f}, \
    /* zoom */ 16.0f, \
    /* show_scene */ true, \
    /* background */ 255, \
}

/** What is fixed for a crowd's life. */
typedef struct SunfleckCrowdDesc {
    size_t struct_size;
    /** The most agents, the dead and the hidden included. From 1 to 16777216. */
    uint32_t capacity;
    /**
     * The most projectiles from `fire_projectiles` whose lifetimes overlap. Agents' shots need no room
     * here. At most 16777216.
     */
    uint32_t projectile_capacity;
    /** How many events are kept from one collection to the next. From 1 to 16777216. */
    uint32_t event_capacity;
    /**
     * The world's lowest x and y. Positions and goals outside the world are moved to its edge. In metres.
     * From -1000000 to 1000000.
     */
    float min[2];
    /** The world's highest x and y. In metres. From -1000000 to 1000000. */
    float max[2];
    /** How many fixed steps make a second. From 1 to 10000. */
    float steps_per_second;
    /** Chooses how agents on one spot part, and how blocked ones back off. */
    uint32_t seed;
} SunfleckCrowdDesc;

/** The defaults. */
#define SUNFLECK_CROWD_DESC_INIT { \
    sizeof(SunfleckCrowdDesc), \
    /* capacity */ 65536, \
    /* projectile_capacity */ 16384, \
    /* event_capacity */ 65536, \
    /* min */ {-128.0f, -128.0f}, \
    /* max */ {128.0f, 128.0f}, \
    /* steps_per_second */ 60.0f, \
    /* seed */ 0, \
}

/** What is known of a crowd without asking the GPU. */
typedef struct SunfleckCrowdInfo {
    size_t struct_size;
    /** Spawned and not despawned. */
    uint32_t agents;
    /** The most agents. */
    uint32_t capacity;
    /** Taken so far. */
    uint64_t steps;
} SunfleckCrowdInfo;

/** Ready to receive a result. */
#define SUNFLECK_CROWD_INFO_INIT { \
    sizeof(SunfleckCrowdInfo), \
    /* agents */ 0, \
    /* capacity */ 0, \
    /* steps */ 0, \
}

/** How strongly agents react to their goals and to each other. */
typedef struct SunfleckSteering {
    size_t struct_size;
    /** The share of an overlap that one step undoes. From 0 to 1. */
    float separation;
    /**
     * How many times further a moving agent pushes a settled one than it is pushed itself. From 1 to
     * 1000.
     */
    float mover_weight;
    /** How far from its goal an agent begins to slow down. In metres. From 0 to 1000000. */
    float slowing_distance;
    /**
     * The tangent of the sharpest turn away from an oncoming agent: to the right or, if negative, to the
     * left. From -10 to 10.
     */
    float dodge;
    /** How far ahead an agent looks for oncoming ones. In metres. From 0.001 to 100. */
    float dodge_distance;
    /** How long an agent makes no headway before it backs off. In seconds. From 0 to 1000000. */
    float patience;
    /** The share of its speed that it backs off at. From 0 to 1. */
    float back_off;
    /** How long it backs off for. In seconds. From 0 to 1000000. */
    float back_off_time;
    /** The share of its speed that an agent keeps while it has a target. From 0 to 1. */
    float fighting_speed;
} SunfleckSteering;

/** The defaults. */
#define SUNFLECK_STEERING_INIT { \
    sizeof(SunfleckSteering), \
    /* separation */ 0.6f, \
    /* mover_weight */ 4.0f, \
    /* slowing_distance */ 1.0f, \
    /* dodge */ 1.0f, \
    /* dodge_distance */ 1.0f, \
    /* patience */ 1.0f, \
    /* back_off */ 0.5f, \
    /* back_off_time */ 0.4f, \
    /* fighting_speed */ 1.0f, \
}

/** How a crowd is shown. None of it touches the simulation. */
typedef struct SunfleckCrowdLook {
    size_t struct_size;
    /** Where it is shown. */
    SunfleckCrowdMode mode;
    /** Without one, every sprite is a white disk. */
    SunfleckAtlas atlas;
    /**
     * A sprite's width over its agent's diameter. Its height keeps the cell's proportions. From 0.001 to
     * 100.
     */
    float scale;
    /**
     * The same for projectiles in 2D. In the scene, each is a sphere of its own radius. From 0.001 to
     * 100.
     */
    float projectile_scale;
    /** How sprites show the way that agents walk. */
    SunfleckTurning turning;
    /**
     * A texel is opaque from this alpha up, and clear below. With 0, texels blend in 2D. From 0 to 1.
     * Overshoots are clamped, as far as 10.
     */
    float alpha_cutoff;
    /** Higher orders cover lower ones. Of equal ones, crowds cover layers, and the newer the older. */
    int32_t order;
    /** The scene's y that agents stand at. In metres. From -1000000 to 1000000. */
    float ground;
    /** Above the ground. In metres. From 0 to 1000000. */
    float projectile_height;
    /** The radiance of a white projectile in the scene. From 0 to 1000000. Overshoots are clamped. */
    float glow;
    /** Of all that the crowd shows in the scene. From 0 to 1. Overshoots are clamped, as far as 10. */
    float roughness;
    /** Of all that the crowd shows in the scene. From 0 to 1. Overshoots are clamped, as far as 10. */
    float metallic;
} SunfleckCrowdLook;

/** The defaults. */
#define SUNFLECK_CROWD_LOOK_INIT { \
    sizeof(SunfleckCrowdLook), \
    /* mode */ SUNFLECK_CROWD_MODE_SPRITES, \
    /* atlas */ {0}, \
    /* scale */ 1.0f, \
    /* projectile_scale */ 1.0f, \
    /* turning */ SUNFLECK_TURNING_MIRROR, \
    /* alpha_cutoff */ 0.5f, \
    /* order */ 0, \
    /* ground */ 0.0f, \
    /* projectile_height */ 0.5f, \
    /* glow */ 0.0f, \
    /* roughness */ 0.8f, \
    /* metallic */ 0.0f, \
}

/** What the agents of one call start with. */
typedef struct SunfleckAgentDesc {
    size_t struct_size;
    /** The x and y of one goal for all, or of one for each. Without any, they stand. In metres. */
    const float* goals;
    size_t goals_count;
    /** How near to the goal counts as there. In metres. From 0 to 1000000. */
    float arrival_radius;
    /** When walking freely. In metres a second. From 0 to 1000000. Overshoots are clamped. */
    float speed;
    /** Of the disk that it takes up. In metres. From 0.001 to 1000000. */
    float radius;
    /** Each faction is the enemy of all but its allies. At most 31. */
    uint32_t faction;
    /** Kept in 256ths. Over 0, up to 1000000. */
    float health;
    /** A cell of the crowd's atlas. One past the last shows the last. At most 65535. */
    uint32_t sprite;
    /** sRGB and alpha as 0xRRGGBBAA, multiplying the sprite. */
    uint32_t tint;
    /**
     * An agent can shove its way through lighter enemies, and is pushed less by lighter neighbours. From
     * 0.001 to 1000000. Since 0.2.0.
     */
    float mass;
    /**
     * Nothing pushes it, though it may walk. Nor does anything push an agent whose speed is 0. Since
     * 0.2.0.
     */
    bool immovable;
    /** Where healing stops. Without it, or if it is lower, `health`. Over 0, up to 1000000. Since 0.2.0. */
    bool has_max_health;
    float max_health;
} SunfleckAgentDesc;

/** The defaults. */
#define SUNFLECK_AGENT_DESC_INIT { \
    sizeof(SunfleckAgentDesc), \
    /* goals */ NULL, 0, \
    /* arrival_radius */ 0.5f, \
    /* speed */ 2.0f, \
    /* radius */ 0.4f, \
    /* faction */ 0, \
    /* health */ 100.0f, \
    /* sprite */ 0, \
    /* tint */ 4294967295, \
    /* mass */ 1.0f, \
    /* immovable */ false, \
    /* max_health */ false, 0, \
}

/** What an agent does about the nearest living enemy that it can see. */
typedef struct SunfleckWeaponDesc {
    size_t struct_size;
    /** From centre to centre. With 0 the agent looks for no target. In metres. From 0 to 1000000. */
    float range;
    /** With 0 the agent finds a target but does not attack it. From 0 to 1000000. Overshoots are clamped. */
    float damage;
    /** From one attack to the next. In seconds. From 0 to 1000000. Overshoots are clamped. */
    float reload;
    /**
     * With 0 an attack strikes at once. Otherwise it is a shot, and an agent has one in the air at a
     * time. In metres a second. From 0 to 1000000.
     */
    float shot_speed;
    /** Of the disk that a shot sweeps. In metres. From 0 to 1000000. */
    float shot_radius;
    /** A cell of the crowd's atlas. One past the last shows the last. At most 65535. */
    uint32_t shot_sprite;
    /** sRGB and alpha as 0xRRGGBBAA, multiplying the sprite. */
    uint32_t shot_tint;
} SunfleckWeaponDesc;

/** The defaults. */
#define SUNFLECK_WEAPON_DESC_INIT { \
    sizeof(SunfleckWeaponDesc), \
    /* range */ 0.0f, \
    /* damage */ 0.0f, \
    /* reload */ 1.0f, \
    /* shot_speed */ 0.0f, \
    /* shot_radius */ 0.1f, \
    /* shot_sprite */ 0, \
    /* shot_tint */ 4294967295, \
}

/** New values for agents. Each array is empty, or has one value for all the agents, or one for each. */
typedef struct SunfleckAgentChanges {
    size_t struct_size;
    /** An x and a y. In metres. */
    const float* positions;
    size_t positions_count;
    /** When walking freely. In metres a second. */
    const float* speeds;
    size_t speeds_count;
    /** Of the disks that they take up. In metres. */
    const float* radii;
    size_t radii_count;
    /** From 0 to 31. */
    const uint32_t* factions;
    size_t factions_count;
    /**
     * 0 kills, with no event. More brings the dead back, and may raise the maximum. To change it by an
     * amount, use `heal_agents` or `damage_agents`.
     */
    const float* health;
    size_t health_count;
    /** Cells of the crowd's atlas. */
    const uint32_t* sprites;
    size_t sprites_count;
    /** sRGB and alpha as 0xRRGGBBAA, multiplying the sprite. */
    const uint32_t* tints;
    size_t tints_count;
    /** From 0.001 to 1,000,000. Since 0.2.0. */
    const float* masses;
    size_t masses_count;
    /** 1 for those that nothing pushes. Since 0.2.0. */
    const uint8_t* immovable;
    size_t immovable_count;
    /** Health above it is lowered to it. Since 0.2.0. */
    const float* max_health;
    size_t max_health_count;
} SunfleckAgentChanges;

/** The defaults. */
#define SUNFLECK_AGENT_CHANGES_INIT { \
    sizeof(SunfleckAgentChanges), \
    /* positions */ NULL, 0, \
    /* speeds */ NULL, 0, \
    /* radii */ NULL, 0, \
    /* factions */ NULL, 0, \
    /* health */ NULL, 0, \
    /* sprites */ NULL, 0, \
    /* tints */ NULL, 0, \
    /* masses */ NULL, 0, \
    /* immovable */ NULL, 0, \
    /* max_health */ NULL, 0, \
}

/** What the projectiles of one call share. */
typedef struct SunfleckProjectileDesc {
    size_t struct_size;
    /** Of the disk that it sweeps. In metres. From 0 to 1000000. */
    float radius;
    /** Taken from the health of the agent that it hits. From 0 to 1000000. Overshoots are clamped. */
    float damage;
    /**
     * Rounded up to whole steps. In seconds. From 0 to 1000000. It may be infinite, and overshoots are
     * clamped.
     */
    float lifetime;
    /** It passes through this faction and its allies. Without one, it hits anybody. At most 31. */
    bool has_faction;
    uint32_t faction;
    /** A cell of the crowd's atlas. One past the last shows the last. At most 65535. */
    uint32_t sprite;
    /** sRGB and alpha as 0xRRGGBBAA, multiplying the sprite. */
    uint32_t tint;
} SunfleckProjectileDesc;

/** The defaults. */
#define SUNFLECK_PROJECTILE_DESC_INIT { \
    sizeof(SunfleckProjectileDesc), \
    /* radius */ 0.1f, \
    /* damage */ 10.0f, \
    /* lifetime */ 2.0f, \
    /* faction */ false, 0, \
    /* sprite */ 0, \
    /* tint */ 4294967295, \
}

/** What a call has added to a crowd. */
typedef struct SunfleckSpawned {
    size_t struct_size;
    /** In the order of the positions. */
    const uint32_t* ids;
    size_t ids_count;
} SunfleckSpawned;

/** Ready to receive a result. */
#define SUNFLECK_SPAWNED_INIT { \
    sizeof(SunfleckSpawned), \
    /* ids */ NULL, 0, \
}

/** Hits, deaths and arrivals, each kind in order of step and then of agent. Steps are numbered from 1. */
typedef struct SunfleckCrowdEvents {
    size_t struct_size;
    /** The agents that were hit. */
    const uint32_t* hits;
    size_t hits_count;
    /** The agent that struck or shot, or 0. */
    const uint32_t* hit_attackers;
    size_t hit_attackers_count;
    /** The id from `fire_projectiles`, or 0. */
    const uint32_t* hit_projectiles;
    size_t hit_projectiles_count;
    /** Of each hit. */
    const float* hit_damage;
    size_t hit_damage_count;
    /** The x and y of the projectile or shot or, for a blow, of the agent. In metres. */
    const float* hit_positions;
    size_t hit_positions_count;
    /** The step of each hit. */
    const double* hit_steps;
    size_t hit_steps_count;
    /** The agents that died. They keep their ids and their room until they are despawned. */
    const uint32_t* deaths;
    size_t deaths_count;
    /** An x and a y for each death. In metres. */
    const float* death_positions;
    size_t death_positions_count;
    /** The step of each death. */
    const double* death_steps;
    size_t death_steps_count;
    /** The agents that reached their goals. */
    const uint32_t* arrivals;
    size_t arrivals_count;
    /** An x and a y for each arrival. In metres. */
    const float* arrival_positions;
    size_t arrival_positions_count;
    /** The step of each arrival. */
    const double* arrival_steps;
    size_t arrival_steps_count;
    /** How many more events there were than `event_capacity`. Any at all are also logged as a warning. */
    uint64_t lost;
} SunfleckCrowdEvents;

/** Ready to receive a result. */
#define SUNFLECK_CROWD_EVENTS_INIT { \
    sizeof(SunfleckCrowdEvents), \
    /* hits */ NULL, 0, \
    /* hit_attackers */ NULL, 0, \
    /* hit_projectiles */ NULL, 0, \
    /* hit_damage */ NULL, 0, \
    /* hit_positions */ NULL, 0, \
    /* hit_steps */ NULL, 0, \
    /* deaths */ NULL, 0, \
    /* death_positions */ NULL, 0, \
    /* death_steps */ NULL, 0, \
    /* arrivals */ NULL, 0, \
    /* arrival_positions */ NULL, 0, \
    /* arrival_steps */ NULL, 0, \
    /* lost */ 0, \
}

/** All agents that were spawned and not despawned, at one moment. */
typedef struct SunfleckAgentStates {
    size_t struct_size;
    /** False, with empty arrays, if no state has reached the host since the last poll. */
    bool ready;
    /** How many steps had been taken. */
    uint64_t step;
    /** The other arrays follow this order. */
    const uint32_t* ids;
    size_t ids_count;
    /** An x and a y for each. In metres. */
    const float* positions;
    size_t positions_count;
    /** Over the last step, pushes included. In metres a second. */
    const float* velocities;
    size_t velocities_count;
    /** 0 is dead. */
    const float* health;
    size_t health_count;
    /** One for each. */
    const uint32_t* factions;
    size_t factions_count;
    /** The enemy that each could attack when the last step began, or 0. */
    const uint32_t* targets;
    size_t targets_count;
    /** How many agents overlapped each when the last step began. */
    const uint32_t* neighbors;
    size_t neighbors_count;
    /** 1 for those on their way to a goal. */
    const uint8_t* moving;
    size_t moving_count;
    /** 1 for the hidden. */
    const uint8_t* hidden;
    size_t hidden_count;
    /** Where healing stops. Since 0.2.0. */
    const float* max_health;
    size_t max_health_count;
} SunfleckAgentStates;

/** Ready to receive a result. */
#define SUNFLECK_AGENT_STATES_INIT { \
    sizeof(SunfleckAgentStates), \
    /* ready */ false, \
    /* step */ 0, \
    /* ids */ NULL, 0, \
    /* positions */ NULL, 0, \
    /* velocities */ NULL, 0, \
    /* health */ NULL, 0, \
    /* factions */ NULL, 0, \
    /* targets */ NULL, 0, \
    /* neighbors */ NULL, 0, \
    /* moving */ NULL, 0, \
    /* hidden */ NULL, 0, \
    /* max_health */ NULL, 0, \
}

/**
 * The cells of the atlas that show one sprite in one activity. Each direction has `frames` cells in a
 * row.
 */
typedef struct SunfleckSpriteAnimation {
    size_t struct_size;
    /** It applies to the agents that have this sprite. At most 65535. */
    uint32_t sprite;
    /** When it shows. */
    SunfleckActivity activity;
    /** The first frame of the first direction. At most 65535. */
    uint32_t first_cell;
    /** In each direction. From 1 to 1000. */
    uint32_t frames;
    /**
     * The first faces right, and the others follow clockwise on the screen, so that of 4 the second faces
     * the viewer. With 1, the look's `turning` applies. From 1 to 64.
     */
    uint32_t directions;
    /** In the crowd's own time. From 0.001 to 1000. */
    float frames_per_second;
} SunfleckSpriteAnimation;

/** The defaults. */
#define SUNFLECK_SPRITE_ANIMATION_INIT { \
    sizeof(SunfleckSpriteAnimation), \
    /* sprite */ 0, \
    /* activity */ SUNFLECK_ACTIVITY_IDLE, \
    /* first_cell */ 0, \
    /* frames */ 1, \
    /* directions */ 1, \
    /* frames_per_second */ 8.0f, \
}

/** The agent at a point of the picture. */
typedef struct SunfleckAgentHit {
    size_t struct_size;
    /** 0 if there is none, and then the other fields are 0 too. */
    uint32_t id;
    /** From the camera. 0 for a sprite. In metres. */
    float distance;
    /** The point that was hit. For a sprite, the plane's x and y are its x and z. In metres. */
    float position[3];
} SunfleckAgentHit;

/** Ready to receive a result. */
#define SUNFLECK_AGENT_HIT_INIT { \
    sizeof(SunfleckAgentHit), \
    /* id */ 0, \
    /* distance */ 0, \
    /* position */ {0}, \
}

/*
 * ENGINE
 * An engine holds one scene and renders it on one GPU. A process may have several engines. They share
 * only the log callback and the window system's event loop.
 */

/**
 * Opens a GPU and creates an engine with an empty scene.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_engine(const SunfleckEngineDesc* desc, SunfleckEngine** result);

/** Frees the engine and every object that it holds. */
void sunfleck_destroy_engine(SunfleckEngine* engine);

/** Describes the engine's adapter. */
SunfleckStatus sunfleck_get_capabilities(SunfleckEngine* engine, SunfleckCapabilities* result);

/**
 * Lists the adapters of this machine, with the most capable one first.
 * @param backend Usually SUNFLECK_BACKEND_AUTO.
 */
SunfleckStatus sunfleck_list_adapters(
    SunfleckBackend backend,
    SunfleckCapabilities* result,
    size_t capacity,
    size_t* count
);

/** Returns the library's version, as `major.minor.patch`. */
const char* sunfleck_get_version(void);

/** Returns a number that changes only when the C ABI breaks. Compare it with the manifest's `abi`. */
uint32_t sunfleck_get_abi_version(void);

/** Returns the manifest that describes this library's API, as JSON. */
const char* sunfleck_get_manifest(void);

/**
 * Sends the log of every engine in the process to a callback. Nothing is logged until a callback is set.
 * The callback may call any function that is not a task.
 * @param callback May be null.
 * @param level The lowest severity that is passed to the callback. Usually SUNFLECK_LOG_LEVEL_WARNING.
 */
SunfleckStatus sunfleck_set_log_callback(
    SunfleckLogCallback callback,
    void* user_data,
    SunfleckLogLevel level
);

/*
 * RENDERING
 * Samples accumulate into one image. Accumulation restarts only when an edit would change that image. If
 * there is no camera, the view frames the whole scene. If there is no environment, the built-in studio
 * lights a scene that would otherwise be black: see `choose_lighting`.
 */

/**
 * Selects the rendering mode of interactive frames. An engine starts in `progressive`, unless the
 * environment variable SUNFLECK_PT holds the name or number of another mode.
 */
SunfleckStatus sunfleck_set_path_tracing(SunfleckEngine* engine, SunfleckPathTracing mode);

/** Returns the rendering mode of interactive frames. */
SunfleckStatus sunfleck_get_path_tracing(SunfleckEngine* engine, SunfleckPathTracing* result);

/**
 * Returns whether the engine can path trace. This is true for every engine, with or without ray-tracing
 * hardware.
 */
bool sunfleck_path_tracing_supported(SunfleckEngine* engine);

/** Changes the image's size and the settings of the path tracer. */
SunfleckStatus sunfleck_set_render_settings(SunfleckEngine* engine, const SunfleckRenderSettings* settings);

/** Returns the image's size and the settings of the path tracer. */
SunfleckStatus sunfleck_get_render_settings(SunfleckEngine* engine, SunfleckRenderSettings* result);

/** Changes exposure, tone mapping and denoising. */
SunfleckStatus sunfleck_set_display_settings(SunfleckEngine* engine, const SunfleckDisplaySettings* settings);

/** Returns the settings for exposure, tone mapping and denoising. */
SunfleckStatus sunfleck_get_display_settings(SunfleckEngine* engine, SunfleckDisplaySettings* result);

/**
 * Shows a solid colour behind the scene. Exposure and tone mapping do not change it, and the environment
 * still lights the scene.
 * @param color The sRGB colour, as 0xRRGGBB. At most 16777215.
 */
SunfleckStatus sunfleck_set_backdrop_color(SunfleckEngine* engine, uint32_t color);

/**
 * Shows a copy of an sRGB texture behind the scene, as a backplate. Exposure and tone mapping do not
 * change it. It is scaled to cover the image, and cropped around its centre.
 */
SunfleckStatus sunfleck_set_backdrop_texture(SunfleckEngine* engine, SunfleckTexture texture);

/**
 * Shows a blurred copy of the environment behind the scene. Lighting and reflections stay sharp.
 * @param blur The standard deviation of the blur. In radians. From 0.001 to 1.
 */
SunfleckStatus sunfleck_set_backdrop_blur(SunfleckEngine* engine, float blur);

/** Removes the backdrop, so that the environment shows behind the scene again. */
SunfleckStatus sunfleck_clear_backdrop(SunfleckEngine* engine);

/**
 * Adds the shadow catcher, or changes it.
 * @param catcher NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_shadow_catcher(SunfleckEngine* engine, const SunfleckShadowCatcher* catcher);

/**
 * Adds or moves the shadow catcher so that a node stands on it. The catcher fades out a little beyond the
 * node's bounds.
 * @param root The node to fit it to. If omitted, it is fitted to the whole scene. May be null.
 */
SunfleckStatus sunfleck_fit_shadow_catcher(SunfleckEngine* engine, SunfleckNode root);

/** Returns the shadow catcher's settings. It fails if there is no shadow catcher. */
SunfleckStatus sunfleck_get_shadow_catcher(SunfleckEngine* engine, SunfleckShadowCatcher* result);

/** Removes the shadow catcher. */
SunfleckStatus sunfleck_clear_shadow_catcher(SunfleckEngine* engine);

/**
 * Path traces a still image, until it has the requested samples or meets the noise threshold. It uses the
 * scene, the crowd and the settings as they are at the time of the call. If it is cancelled, the samples
 * so far are kept.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_render(
    SunfleckEngine* engine,
    const SunfleckRenderOptions* options,
    const SunfleckProgress* progress
);

/**
 * Averages the samples of several checkpoints into the engine's image, which takes their size and can
 * then be read or saved. The checkpoints must have the same scene and settings, and their ranges of
 * samples must not overlap.
 * @param result The total number of samples per pixel.
 */
SunfleckStatus sunfleck_merge_checkpoints(
    SunfleckEngine* engine,
    const char* const* paths,
    size_t paths_count,
    const SunfleckProgress* progress,
    uint32_t* result
);

/** Reads a checkpoint file and describes its contents. */
SunfleckStatus sunfleck_get_checkpoint_info(const char* path, SunfleckCheckpointInfo* result);

/**
 * Returns the hash by which checkpoints identify a render. It covers everything in the scene and the
 * render settings that affects the image, but not names, handles, or hidden and unused objects. It fails
 * if the scene shows a crowd.
 * @param result The hash, as 16 hexadecimal digits.
 */
SunfleckStatus sunfleck_get_fingerprint(SunfleckEngine* engine, const char** result);

/**
 * Adds samples for about 100 ms at most, and then returns. Use it to render from a loop of your own.
 * @param samples The total number of samples per pixel at which it stops adding more. From 1 to 16777216.
 * Usually 16777216.
 * @param result The number of samples per pixel so far.
 */
SunfleckStatus sunfleck_accumulate(SunfleckEngine* engine, uint32_t samples, uint32_t* result);

/**
 * Returns the image as 8-bit sRGB display pixels, after denoising, exposure and tone mapping. It waits
 * for the GPU.
 * @param result RGBA with straight alpha, starting with the top row.
 */
SunfleckStatus sunfleck_read_pixels(SunfleckEngine* engine, uint8_t* result, size_t capacity, size_t* count);

/**
 * Returns the image as linear Rec. 709 radiance, with no exposure or tone mapping.
 * @param result RGBA with premultiplied alpha, starting with the top row.
 */
SunfleckStatus sunfleck_read_radiance(SunfleckEngine* engine, float* result, size_t capacity, size_t* count);

/**
 * Renders one AOV of the current scene.
 * @param result The values of each pixel, starting with the top row.
 */
SunfleckStatus sunfleck_read_layer(
    SunfleckEngine* engine,
    SunfleckLayer layer,
    float* result,
    size_t capacity,
    size_t* count
);

/**
 * Renders an object-id AOV, which holds the node that is visible at the centre of each pixel.
 * @param result A node's handle for each pixel, or 0 for the background, starting with the top row.
 */
SunfleckStatus sunfleck_read_node_layer(
    SunfleckEngine* engine,
    uint64_t* result,
    size_t capacity,
    size_t* count
);

/**
 * Writes the current image to a file. If a render or a merge is still pending, it waits and writes that
 * result. An existing file is replaced atomically, and never if `check_output` would refuse it.
 * @param path The extension selects the format: `.png`, `.jpg`, `.jpeg` or `.webp` for display pixels, or
 * `.exr` for radiance.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_save_image(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckSaveOptions* options,
    const SunfleckProgress* progress
);

/**
 * Checks that an image can be saved to a path, which is useful before a long render. It fails if the file
 * cannot be written, or would replace a read-only file, a checkpoint, or a file that part of the scene
 * was loaded from.
 */
SunfleckStatus sunfleck_check_output(SunfleckEngine* engine, const char* path);

/** Returns the counts of samples and rays, and the GPU memory in use. */
SunfleckStatus sunfleck_get_statistics(SunfleckEngine* engine, SunfleckStatistics* result);

/** Returns the GPU time of each pass. The list is empty on an adapter without timestamp queries. */
SunfleckStatus sunfleck_get_pass_times(
    SunfleckEngine* engine,
    SunfleckPassTime* result,
    size_t capacity,
    size_t* count
);

/*
 * NODES
 * Nodes form the scene graph. Coordinates follow glTF: they are right-handed and in metres, +Y is up, and
 * cameras and lights face -Z. A node's transform applies its scale, then its rotation, and then its
 * position.
 */

/**
 * Adds a node to the scene. It may show a mesh or a shape, or only group other nodes.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_node(
    SunfleckEngine* engine,
    const SunfleckNodeDesc* desc,
    SunfleckNode* result
);

/**
 * Removes a node and its descendants. Their meshes and materials are kept, except that a model from
 * `load_scene` or `create_showcase` is freed with its last instance.
 */
SunfleckStatus sunfleck_destroy_node(SunfleckEngine* engine, SunfleckNode node);

/**
 * Sets a node's position.
 * @param position The position in the parent's space. In metres.
 */
SunfleckStatus sunfleck_set_position(SunfleckEngine* engine, SunfleckNode node, const float position[3]);

/**
 * Returns a node's position in its parent's space.
 * @param result In metres.
 */
SunfleckStatus sunfleck_get_position(SunfleckEngine* engine, SunfleckNode node, float result[3]);

/**
 * Sets a node's rotation.
 * @param rotation The rotation in the parent's space, as a quaternion in the order x, y, z, w.
 */
SunfleckStatus sunfleck_set_rotation(SunfleckEngine* engine, SunfleckNode node, const float rotation[4]);

/**
 * Sets a node's scale.
 * @param scale The scale factors along the node's own axes.
 */
SunfleckStatus sunfleck_set_scale(SunfleckEngine* engine, SunfleckNode node, const float scale[3]);

/**
 * Rotates a node so that its -Z axis points at a target. Cameras and lights face along that axis.
 * @param target The point to face, in world space. In metres.
 * @param up The direction in world space that the node's +Y axis stays closest to. NULL gives {0.0f,
 * 1.0f, 0.0f}.
 */
SunfleckStatus sunfleck_look_at(
    SunfleckEngine* engine,
    SunfleckNode node,
    const float target[3],
    const float up[3]
);

/** Sets a node's position, rotation and scale. */
SunfleckStatus sunfleck_set_transform(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckTransform* transform
);

/** Returns a node's position, rotation and scale, relative to its parent. */
SunfleckStatus sunfleck_get_transform(SunfleckEngine* engine, SunfleckNode node, SunfleckTransform* result);

/**
 * Sets a node's transform from an affine matrix, which may mirror and shear.
 * @param matrix Into the parent's space, column by column.
 */
SunfleckStatus sunfleck_set_matrix(SunfleckEngine* engine, SunfleckNode node, const float matrix[16]);

/** Returns a node's transform as a matrix, column by column. */
SunfleckStatus sunfleck_get_matrix(SunfleckEngine* engine, SunfleckNode node, float result[16]);

/**
 * Sets the positions of many nodes in one call.
 * @param positions The x, y and z of each node. In metres.
 */
SunfleckStatus sunfleck_set_positions(
    SunfleckEngine* engine,
    const SunfleckNode* nodes,
    size_t nodes_count,
    const float* positions,
    size_t positions_count
);

/**
 * Sets the transforms of many nodes in one call.
 * @param transforms 10 numbers per node: 3 for the position, 4 for the rotation quaternion and 3 for the
 * scale.
 */
SunfleckStatus sunfleck_set_transforms(
    SunfleckEngine* engine,
    const SunfleckNode* nodes,
    size_t nodes_count,
    const float* transforms,
    size_t transforms_count
);

/**
 * Sets the matrices of many nodes in one call. If any is refused, no node changes.
 * @param matrices 16 numbers for each node.
 */
SunfleckStatus sunfleck_set_matrices(
    SunfleckEngine* engine,
    const SunfleckNode* nodes,
    size_t nodes_count,
    const float* matrices,
    size_t matrices_count
);

/** Returns the column-major matrix from a node's local space to world space. */
SunfleckStatus sunfleck_get_world_matrix(SunfleckEngine* engine, SunfleckNode node, float result[16]);

/**
 * Makes a node the child of another, which may be a bone of a skinned model. The node keeps its local
 * transform.
 * @param parent If omitted, the node becomes a root. May be null.
 */
SunfleckStatus sunfleck_set_parent(SunfleckEngine* engine, SunfleckNode node, SunfleckNode parent);

/**
 * Selects whether a node takes its parent's scale. Without it, a sword keeps its size in the hand of a
 * model that is in centimetres.
 */
SunfleckStatus sunfleck_set_inherit_scale(SunfleckEngine* engine, SunfleckNode node, bool inherit);

/**
 * Returns a node's direct children.
 * @param node If omitted, the roots of the scene are returned. May be null.
 */
SunfleckStatus sunfleck_get_children(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckNode* result,
    size_t capacity,
    size_t* count
);

/** Shows or hides a node and its descendants. */
SunfleckStatus sunfleck_set_visible(SunfleckEngine* engine, SunfleckNode node, bool visible);

/**
 * Multiplies the base colour and the emission of all that a node and its descendants show, whatever
 * materials they share. Lights keep their colour.
 * @param tint White changes nothing. More brightens, though no base colour goes past white. From 0 to 16.
 * Overshoots are clamped, as far as 100.
 */
SunfleckStatus sunfleck_set_tint(SunfleckEngine* engine, SunfleckNode node, const float tint[3]);

/** Returns a node's own tint. */
SunfleckStatus sunfleck_get_tint(SunfleckEngine* engine, SunfleckNode node, float result[3]);

/**
 * Fades a node and its descendants, with their shadows and reflections. Ray casts still hit them.
 * @param opacity It multiplies that of the node's ancestors. From 0 to 1. Overshoots are clamped, as far
 * as 10.
 */
SunfleckStatus sunfleck_set_opacity(SunfleckEngine* engine, SunfleckNode node, float opacity);

/** Returns a node's own opacity. */
SunfleckStatus sunfleck_get_opacity(SunfleckEngine* engine, SunfleckNode node, float* result);

/**
 * Selects the kinds of ray that can hit a node. A kind that is turned off also misses the node's
 * descendants.
 */
SunfleckStatus sunfleck_set_ray_visibility(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckRayVisibility* visibility
);

/**
 * Puts a node on layers, for `cast_filtered_ray`. Its descendants follow, unless they have layers of
 * their own.
 * @param layers A bit for each of the 32 layers. No ray cast hits a node that is on none.
 */
SunfleckStatus sunfleck_set_layers(SunfleckEngine* engine, SunfleckNode node, uint32_t layers);

/** Puts a node back on its parent's layers. A root's are 1. */
SunfleckStatus sunfleck_clear_layers(SunfleckEngine* engine, SunfleckNode node);

/**
 * Makes a node a collider, or an ordinary node again. A collider and its descendants are never drawn, but
 * ray casts hit them.
 */
SunfleckStatus sunfleck_set_collider(SunfleckEngine* engine, SunfleckNode node, bool collider);

/** Returns a node's own ray visibility, regardless of its ancestors'. */
SunfleckStatus sunfleck_get_ray_visibility(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckRayVisibility* result
);

/**
 * Records the transform and the morph weights of every node as a key for motion blur. While the shutter
 * is open, the progressive mode interpolates evenly through the keys and ends at the current pose. There
 * can be up to 64 keys.
 */
SunfleckStatus sunfleck_add_motion_key(SunfleckEngine* engine);

/** Removes the motion keys, which turns motion blur off. */
SunfleckStatus sunfleck_clear_motion_keys(SunfleckEngine* engine);

/** Renames a node. */
SunfleckStatus sunfleck_set_name(SunfleckEngine* engine, SunfleckNode node, const char* name);

/**
 * Returns the first node that has a given name. If there is none, the error suggests the nearest names.
 * @param root Limits the search to this node and its descendants. May be null.
 */
SunfleckStatus sunfleck_find_node(
    SunfleckEngine* engine,
    const char* name,
    SunfleckNode root,
    SunfleckNode* result
);

/** Returns a node's name, parent and contents. */
SunfleckStatus sunfleck_get_node_info(SunfleckEngine* engine, SunfleckNode node, SunfleckNodeInfo* result);

/**
 * Returns the bounding box in world space of the visible surfaces of a node and its descendants.
 * @param node If omitted, the box encloses the whole scene. May be null.
 */
SunfleckStatus sunfleck_get_bounds(SunfleckEngine* engine, SunfleckNode node, SunfleckBounds* result);

/** Replaces a node's meshes and their materials. */
SunfleckStatus sunfleck_set_surfaces(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckSurface* surfaces,
    size_t surfaces_count
);

/** Returns a node's meshes and their materials. */
SunfleckStatus sunfleck_get_surfaces(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckSurface* result,
    size_t capacity,
    size_t* count
);

/**
 * Assigns one material to every surface of a node and its descendants.
 * @param material If omitted, the surfaces become white plastic. May be null.
 */
SunfleckStatus sunfleck_set_node_material(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckMaterial material
);

/**
 * Shows a node and all below it in one material, until the override is lifted. An override further down
 * wins.
 * @param material If omitted, the nodes show their own materials again. May be null.
 */
SunfleckStatus sunfleck_set_material_override(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckMaterial material
);

/** Returns a node's own override, or null if it has none. */
SunfleckStatus sunfleck_get_material_override(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckMaterial* result
);

/*
 * MESHES
 * A mesh is a list of triangles, wound counter-clockwise when seen from the front. The built-in
 * primitives are centred on the origin with their axis along Y, and have normals and UVs.
 */

/**
 * Creates a mesh from arrays. The arrays are copied.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_mesh(
    SunfleckEngine* engine,
    const SunfleckMeshDesc* desc,
    SunfleckMesh* result
);

/**
 * Replaces a mesh's geometry for every node that uses it, and removes its morph targets.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_set_mesh(SunfleckEngine* engine, SunfleckMesh mesh, const SunfleckMeshDesc* desc);

/** Replaces a mesh's morph targets (blend shapes). */
SunfleckStatus sunfleck_set_morph_targets(
    SunfleckEngine* engine,
    SunfleckMesh mesh,
    const SunfleckMorphTarget* targets,
    size_t targets_count
);

/** A copy of a mesh's positions and indices. */
SunfleckStatus sunfleck_read_mesh(SunfleckEngine* engine, SunfleckMesh mesh, SunfleckMeshGeometry* result);

/**
 * Returns the triangles of a node and its descendants as one mesh, such as a physics library takes. They
 * are posed by skins and morph targets. Hidden nodes and colliders count, and shapes and sections do not.
 * It takes up to 67,108,864 vertices, and as many triangles.
 * @param node If omitted, the whole scene is read. May be null.
 * @param filter NULL gives the defaults.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_read_node_geometry(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckNodeFilter* filter,
    const SunfleckNodeGeometryOptions* options,
    SunfleckMeshGeometry* result
);

/**
 * Writes a mesh, without its skin and morph targets. glTF keeps its normals, tangents, UVs and colours.
 * STL is binary.
 * @param path A .glb, .gltf or .stl file, which is replaced whole or not at all.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_save_mesh(
    SunfleckEngine* engine,
    SunfleckMesh mesh,
    const char* path,
    const SunfleckSaveMeshOptions* options
);

/** Frees a mesh. It fails while a node or a model uses the mesh. */
SunfleckStatus sunfleck_destroy_mesh(SunfleckEngine* engine, SunfleckMesh mesh);

/**
 * Creates a box mesh. Each face shows the whole texture.
 * @param size In metres. Over 0. NULL gives {1.0f, 1.0f, 1.0f}.
 */
SunfleckStatus sunfleck_create_box(SunfleckEngine* engine, const float size[3], SunfleckMesh* result);

/**
 * Creates a rectangular mesh that faces +Y.
 * @param width The size along X. In metres. Over 0. Usually 1.0f.
 * @param depth The size along Z. In metres. Over 0. Usually 1.0f.
 */
SunfleckStatus sunfleck_create_plane(SunfleckEngine* engine, float width, float depth, SunfleckMesh* result);

/**
 * Creates a sphere mesh.
 * @param radius In metres. Over 0. Usually 0.5f.
 * @param segments The number of segments around the axis. From 3 to 2048. Usually 64.
 */
SunfleckStatus sunfleck_create_sphere(
    SunfleckEngine* engine,
    float radius,
    uint32_t segments,
    SunfleckMesh* result
);

/**
 * Creates a capsule mesh, which is a cylinder with hemispherical ends.
 * @param radius In metres. Over 0. Usually 0.5f.
 * @param length The distance between the centres of the two ends. In metres. At least 0. Usually 1.0f.
 * @param segments The number of segments around the axis. From 3 to 2048. Usually 64.
 */
SunfleckStatus sunfleck_create_capsule(
    SunfleckEngine* engine,
    float radius,
    float length,
    uint32_t segments,
    SunfleckMesh* result
);

/**
 * Creates a closed cylinder mesh.
 * @param radius In metres. Over 0. Usually 0.5f.
 * @param height In metres. Over 0. Usually 1.0f.
 * @param segments The number of segments around the axis. From 3 to 2048. Usually 64.
 */
SunfleckStatus sunfleck_create_cylinder(
    SunfleckEngine* engine,
    float radius,
    float height,
    uint32_t segments,
    SunfleckMesh* result
);

/**
 * Creates a closed cone mesh whose tip points along +Y.
 * @param radius In metres. Over 0. Usually 0.5f.
 * @param height In metres. Over 0. Usually 1.0f.
 * @param segments The number of segments around the axis. From 3 to 2048. Usually 64.
 */
SunfleckStatus sunfleck_create_cone(
    SunfleckEngine* engine,
    float radius,
    float height,
    uint32_t segments,
    SunfleckMesh* result
);

/**
 * Creates a torus mesh.
 * @param radius The distance from the centre to the middle of the tube. In metres. Over 0. Usually 0.5f.
 * @param tube_radius In metres. Over 0. Usually 0.2f.
 * @param segments The number of segments around the axis. From 3 to 2048. Usually 64.
 */
SunfleckStatus sunfleck_create_torus(
    SunfleckEngine* engine,
    float radius,
    float tube_radius,
    uint32_t segments,
    SunfleckMesh* result
);

/*
 * MATERIALS
 * Materials follow glTF's metallic-roughness model and its KHR_materials extensions, and the fields have
 * the same meaning as there. Colours are linear Rec. 709, not sRGB.
 */

/**
 * Creates a material.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_material(
    SunfleckEngine* engine,
    const SunfleckMaterialDesc* desc,
    SunfleckMaterial* result
);

/**
 * Creates a material of rippling water. A level mesh with it, such as a plane, is the surface of water
 * that fills the space below.
 * @param water NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_water_material(
    SunfleckEngine* engine,
    const SunfleckWaterDesc* water,
    SunfleckMaterial* result
);

/** Changes a material, on every surface that uses it. */
SunfleckStatus sunfleck_set_material(
    SunfleckEngine* engine,
    SunfleckMaterial material,
    const SunfleckMaterialDesc* desc
);

/** Returns a material's parameters. */
SunfleckStatus sunfleck_get_material(
    SunfleckEngine* engine,
    SunfleckMaterial material,
    SunfleckMaterialDesc* result
);

/**
 * Returns the first material that has a given name. If there is none, the error suggests the nearest
 * names.
 * @param model Limits the search to this model's materials. May be null.
 */
SunfleckStatus sunfleck_find_material(
    SunfleckEngine* engine,
    const char* name,
    SunfleckModel model,
    SunfleckMaterial* result
);

/** Frees a material. It fails while a node or a model uses the material. */
SunfleckStatus sunfleck_destroy_material(SunfleckEngine* engine, SunfleckMaterial material);

/** Sets or clears one of a material's texture slots. */
SunfleckStatus sunfleck_set_material_texture(
    SunfleckEngine* engine,
    SunfleckMaterial material,
    SunfleckTextureSlot slot,
    const SunfleckTextureUse* usage
);

/** Returns the texture and the sampling settings of one of a material's slots. */
SunfleckStatus sunfleck_get_material_texture(
    SunfleckEngine* engine,
    SunfleckMaterial material,
    SunfleckTextureSlot slot,
    SunfleckTextureUse* result
);

/**
 * Creates a texture from 8-bit pixels. The pixels are copied.
 * @param width In pixels. At least 1.
 * @param height In pixels. At least 1.
 * @param pixels RGBA with straight alpha, starting with the top row.
 */
SunfleckStatus sunfleck_create_texture(
    SunfleckEngine* engine,
    uint32_t width,
    uint32_t height,
    const uint8_t* pixels,
    size_t pixels_count,
    SunfleckTexture* result
);

/**
 * Replaces a texture's pixels, in every material that uses it.
 * @param width In pixels. At least 1.
 * @param height In pixels. At least 1.
 * @param pixels RGBA with straight alpha, starting with the top row.
 */
SunfleckStatus sunfleck_set_texture(
    SunfleckEngine* engine,
    SunfleckTexture texture,
    uint32_t width,
    uint32_t height,
    const uint8_t* pixels,
    size_t pixels_count
);

/**
 * Loads a texture from a file.
 * @param path A PNG, JPEG, WebP or KTX2 file.
 */
SunfleckStatus sunfleck_load_texture(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckProgress* progress,
    SunfleckTexture* result
);

/**
 * Loads a texture from memory.
 * @param bytes The contents of a PNG, JPEG, WebP or KTX2 file.
 */
SunfleckStatus sunfleck_decode_texture(
    SunfleckEngine* engine,
    const uint8_t* bytes,
    size_t bytes_count,
    const SunfleckProgress* progress,
    SunfleckTexture* result
);

/** Frees a texture. It fails while a material or a model uses the texture. */
SunfleckStatus sunfleck_destroy_texture(SunfleckEngine* engine, SunfleckTexture texture);

/*
 * LIGHTS AND ENVIRONMENT
 * A light is at its node's origin and shines along the node's -Z axis. It appears in reflections, but the
 * camera does not see it directly. For a light that the camera sees, use an emissive material.
 */

/**
 * Adds a node that has a light.
 * @param light NULL gives the defaults.
 * @param placement The name, parent and transform of the new node. NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_light(
    SunfleckEngine* engine,
    const SunfleckLightDesc* light,
    const SunfleckNodeDesc* placement,
    SunfleckNode* result
);

/** Changes a node's light, or adds a light to the node. */
SunfleckStatus sunfleck_set_light(SunfleckEngine* engine, SunfleckNode node, const SunfleckLightDesc* light);

/** Returns the parameters of a node's light. */
SunfleckStatus sunfleck_get_light(SunfleckEngine* engine, SunfleckNode node, SunfleckLightDesc* result);

/**
 * Loads a light profile from a file. Any number of lights can have it as their `profile`.
 * @param path An IES LM-63 file with type C photometry.
 */
SunfleckStatus sunfleck_load_light_profile(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckProgress* progress,
    SunfleckLightProfile* result
);

/**
 * Loads a light profile from memory.
 * @param bytes The contents of an IES LM-63 file with type C photometry.
 */
SunfleckStatus sunfleck_decode_light_profile(
    SunfleckEngine* engine,
    const uint8_t* bytes,
    size_t bytes_count,
    const SunfleckProgress* progress,
    SunfleckLightProfile* result
);

/** Returns the peak intensity and the flux of a light profile. */
SunfleckStatus sunfleck_get_light_profile_info(
    SunfleckEngine* engine,
    SunfleckLightProfile profile,
    SunfleckLightProfileInfo* result
);

/** Frees a light profile. It fails while a light uses the profile. */
SunfleckStatus sunfleck_destroy_light_profile(SunfleckEngine* engine, SunfleckLightProfile profile);

/**
 * Sets the environment to one uniform colour. The environment's intensity is kept.
 * @param color The radiance, in linear RGB. At least 0. Overshoots are clamped.
 */
SunfleckStatus sunfleck_set_environment_color(SunfleckEngine* engine, const float color[3]);

/**
 * Sets the environment to a physical sky, which includes a sun.
 * @param sky NULL keeps the current values.
 * @param settings NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_sky(
    SunfleckEngine* engine,
    const SunfleckSkyDesc* sky,
    const SunfleckEnvironmentSettings* settings
);

/** Returns the sky's parameters. It fails if the environment is not a sky. */
SunfleckStatus sunfleck_get_sky(SunfleckEngine* engine, SunfleckSkyDesc* result);

/**
 * Loads an equirectangular panorama (an HDRI) from a file, and makes it the environment.
 * @param path An HDR or EXR file, or an sRGB image.
 * @param settings NULL keeps the current values.
 */
SunfleckStatus sunfleck_load_environment(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckEnvironmentSettings* settings,
    const SunfleckProgress* progress
);

/**
 * Sets the environment to an equirectangular panorama in memory, where `u = 0.5 + atan2(z, x) / 2pi`. The
 * environment's intensity and rotation are kept.
 * @param width In pixels. At least 1.
 * @param height In pixels. At least 1.
 * @param pixels The linear RGB radiance of each pixel. The first row is straight up (+Y).
 */
SunfleckStatus sunfleck_set_environment_pixels(
    SunfleckEngine* engine,
    uint32_t width,
    uint32_t height,
    const float* pixels,
    size_t pixels_count
);

/** Changes the intensity or the rotation of the current environment. */
SunfleckStatus sunfleck_set_environment_settings(
    SunfleckEngine* engine,
    const SunfleckEnvironmentSettings* settings
);

/** Returns the intensity and the rotation of the current environment. */
SunfleckStatus sunfleck_get_environment_settings(SunfleckEngine* engine, SunfleckEnvironmentSettings* result);

/** Removes the environment. The next image chooses the lighting again, as `choose_lighting` does. */
SunfleckStatus sunfleck_clear_environment(SunfleckEngine* engine);

/**
 * Adds fog, or changes it.
 * @param fog NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_fog(SunfleckEngine* engine, const SunfleckFog* fog);

/** The fog, if there is any. */
SunfleckStatus sunfleck_get_fog(SunfleckEngine* engine, SunfleckFog* result);

/** Removes the fog. */
SunfleckStatus sunfleck_clear_fog(SunfleckEngine* engine);

/**
 * Sets the environment to the built-in studio, whose neutral softboxes are laid out for a camera on the
 * +Z side.
 * @param settings NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_studio(SunfleckEngine* engine, const SunfleckEnvironmentSettings* settings);

/**
 * Chooses the automatic lighting and exposure now. Otherwise a scene's first image chooses them, and
 * later edits do not change the choice. If there is no environment, the studio lights a scene that has no
 * lights, or a file whose own lights leave it mostly black. A file whose lights would overexpose the
 * image gets a lower exposure, unless you have set the exposure or turned on auto exposure.
 */
SunfleckStatus sunfleck_choose_lighting(SunfleckEngine* engine, SunfleckLighting* result);

/*
 * CAMERAS
 * A camera is at its node's origin and looks along the node's -Z axis. Its horizontal field of view
 * follows from the image's aspect ratio.
 */

/**
 * Adds a node that has a camera. If no camera is active, it becomes the active one.
 * @param camera NULL gives the defaults.
 * @param placement The name, parent and transform of the new node. NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_camera(
    SunfleckEngine* engine,
    const SunfleckCameraDesc* camera,
    const SunfleckNodeDesc* placement,
    SunfleckNode* result
);

/** Changes a node's camera, or adds a camera to the node. */
SunfleckStatus sunfleck_set_camera(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckCameraDesc* camera
);

/** Returns the parameters of a node's camera. */
SunfleckStatus sunfleck_get_camera(SunfleckEngine* engine, SunfleckNode node, SunfleckCameraDesc* result);

/**
 * Sets a camera's projection, field of view, aspect, shift and near plane from a matrix. Its far plane is
 * ignored.
 * @param matrix A right-handed perspective or orthographic projection, column by column.
 * @param depth Usually SUNFLECK_CLIP_DEPTH_MINUS_ONE_TO_ONE.
 */
SunfleckStatus sunfleck_set_projection_matrix(
    SunfleckEngine* engine,
    SunfleckNode camera,
    const float matrix[16],
    SunfleckClipDepth depth
);

/**
 * Selects the camera from which the image is rendered.
 * @param camera If omitted, an automatic view frames the scene. May be null.
 */
SunfleckStatus sunfleck_set_active_camera(SunfleckEngine* engine, SunfleckNode camera);

/** Returns the camera from which the image is rendered, or null if there is none. */
SunfleckStatus sunfleck_get_active_camera(SunfleckEngine* engine, SunfleckNode* result);

/**
 * Projects a point of the scene into the image, through the active camera.
 * @param point In world space. In metres.
 */
SunfleckStatus sunfleck_world_to_screen(
    SunfleckEngine* engine,
    const float point[3],
    SunfleckScreenPoint* result
);

/**
 * Returns the active camera's ray through a point of the image, such as the one under the mouse.
 * @param pixel From the image's top left corner. The centre of the first pixel is at 0.5, 0.5. In pixels.
 */
SunfleckStatus sunfleck_screen_to_ray(SunfleckEngine* engine, const float pixel[2], SunfleckScreenRay* result);

/**
 * Frames a node: it moves a camera, without turning it, until the whole node is in view.
 * @param node The node to frame. If omitted, the whole scene is framed. May be null.
 * @param result The centre of what was framed, which is a good pivot for `orbit_camera`. In metres.
 */
SunfleckStatus sunfleck_fit_camera(
    SunfleckEngine* engine,
    SunfleckNode camera,
    SunfleckNode node,
    float result[3]
);

/**
 * Applies orbit controls to a camera, from this frame's input. The left mouse button or the right stick
 * orbits around the pivot, the right or middle button pans, and the wheel zooms.
 * @param pivot The point to orbit around, in world space. In metres.
 * @param seconds The duration of the frame, which matters only for a gamepad's stick. In seconds. At
 * least 0. Overshoots are clamped. Usually 0.016f.
 * @param result The new pivot, which panning may have moved. Pass it back in the next frame. In metres.
 */
SunfleckStatus sunfleck_orbit_camera(
    SunfleckEngine* engine,
    SunfleckNode camera,
    const float pivot[3],
    float seconds,
    float result[3]
);

/**
 * Applies first-person fly controls to a camera, from this frame's input. W, A, S, D, Q and E or the left
 * stick move it, and Shift moves it faster. The right stick turns it, and so does the mouse while it is
 * captured or its right button is held.
 * @param seconds The duration of the frame. In seconds. At least 0. Overshoots are clamped.
 * @param speed In metres a second. At least 0. Overshoots are clamped. Usually 3.0f.
 */
SunfleckStatus sunfleck_fly_camera(SunfleckEngine* engine, SunfleckNode camera, float seconds, float speed);

/*
 * MODELS
 * A model is a loaded glTF, STL, OBJ or PLY file. Its instances share its meshes, materials and textures,
 * and each has its own nodes, clips and variant.
 */

/**
 * Loads a model's file and adds one instance of it to the scene. The model is freed with its last
 * instance. If no camera is active, the model's first camera becomes active.
 * @param path A `.gltf`, `.glb`, `.stl`, `.obj` or `.ply` file.
 * @param options NULL gives the defaults.
 * @param placement The name, parent and transform of the instance's root. NULL gives the defaults.
 * @param result The root node of the new instance.
 */
SunfleckStatus sunfleck_load_scene(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckLoadOptions* options,
    const SunfleckNodeDesc* placement,
    const SunfleckProgress* progress,
    SunfleckNode* result
);

/**
 * Loads a model's file without adding it to the scene. Use `create_instance` to place it, as often as you
 * like.
 * @param path A `.gltf`, `.glb`, `.stl`, `.obj` or `.ply` file.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_load_model(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckLoadOptions* options,
    const SunfleckProgress* progress,
    SunfleckModel* result
);

/**
 * Loads a model from memory, without adding it to the scene.
 * @param bytes The contents of a glTF, STL, OBJ or PLY file.
 * @param folder The folder against which relative URIs are resolved. If omitted, only embedded data is
 * read. May be null.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_decode_model(
    SunfleckEngine* engine,
    const uint8_t* bytes,
    size_t bytes_count,
    const char* folder,
    const SunfleckLoadOptions* options,
    const SunfleckProgress* progress,
    SunfleckModel* result
);

/**
 * Adds an instance of a model, which is a copy of the model's nodes under a new root node. Destroying
 * that node removes the instance.
 * @param placement The name, parent and transform of the instance's root. NULL gives the defaults.
 * @param result The root node of the new instance.
 */
SunfleckStatus sunfleck_create_instance(
    SunfleckEngine* engine,
    SunfleckModel model,
    const SunfleckNodeDesc* placement,
    SunfleckNode* result
);

/**
 * Adds the built-in showcase scene, and switches to its camera and its sky.
 * @param result The root node of the new instance.
 */
SunfleckStatus sunfleck_create_showcase(SunfleckEngine* engine, SunfleckNode* result);

/** Frees a model, its instances, and those of its meshes, materials and textures that nothing else uses. */
SunfleckStatus sunfleck_destroy_model(SunfleckEngine* engine, SunfleckModel model);

/**
 * Returns the warnings from loading a model. Each names something that will not look as the author
 * intended, such as a missing texture or an unknown extension.
 * @param model If omitted, the warnings of every model are returned. May be null.
 */
SunfleckStatus sunfleck_get_warnings(
    SunfleckEngine* engine,
    SunfleckModel model,
    const char** result,
    size_t capacity,
    size_t* count
);

/** Returns a model's materials, in the file's order. */
SunfleckStatus sunfleck_get_materials(
    SunfleckEngine* engine,
    SunfleckModel model,
    SunfleckMaterial* result,
    size_t capacity,
    size_t* count
);

/**
 * Returns the nodes of an instance that have a camera, in the order of the file's cameras.
 * @param instance The root node that `load_scene` or `create_instance` returned.
 */
SunfleckStatus sunfleck_get_cameras(
    SunfleckEngine* engine,
    SunfleckNode instance,
    SunfleckNode* result,
    size_t capacity,
    size_t* count
);

/**
 * Returns the names of an instance's material variants (KHR_materials_variants).
 * @param instance The root node that `load_scene` or `create_instance` returned.
 */
SunfleckStatus sunfleck_get_variants(
    SunfleckEngine* engine,
    SunfleckNode instance,
    const char** result,
    size_t capacity,
    size_t* count
);

/**
 * Switches an instance's materials to a variant.
 * @param instance The root node that `load_scene` or `create_instance` returned.
 * @param name The name of the variant. If omitted, the model's default materials are restored. May be
 * null.
 */
SunfleckStatus sunfleck_set_variant(SunfleckEngine* engine, SunfleckNode instance, const char* name);

/*
 * ANIMATION
 * A clip is a keyframe animation of node transforms and morph weights, which plays as time advances.
 * Skinning and morph targets deform meshes on the GPU.
 */

/**
 * Returns an instance's clips, in the file's order.
 * @param instance The root node that `load_scene` or `create_instance` returned.
 */
SunfleckStatus sunfleck_get_clips(
    SunfleckEngine* engine,
    SunfleckNode instance,
    SunfleckClip* result,
    size_t capacity,
    size_t* count
);

/**
 * Returns the first of an instance's clips that has a given name. If there is none, the error suggests
 * the nearest names.
 * @param instance The root node that `load_scene` or `create_instance` returned.
 */
SunfleckStatus sunfleck_find_clip(
    SunfleckEngine* engine,
    SunfleckNode instance,
    const char* name,
    SunfleckClip* result
);

/** Creates a clip from keyframes. */
SunfleckStatus sunfleck_create_clip(
    SunfleckEngine* engine,
    const char* name,
    const SunfleckChannel* channels,
    size_t channels_count,
    SunfleckClip* result
);

/** Stops and frees a clip. */
SunfleckStatus sunfleck_destroy_clip(SunfleckEngine* engine, SunfleckClip clip);

/** Returns a clip's name, duration and current time. */
SunfleckStatus sunfleck_get_clip_info(SunfleckEngine* engine, SunfleckClip clip, SunfleckClipInfo* result);

/**
 * Starts a clip, or changes the settings of one that is playing. With `fade`, it cross-fades from the
 * clips that it replaces.
 * @param playback NULL gives the defaults.
 */
SunfleckStatus sunfleck_play_clip(SunfleckEngine* engine, SunfleckClip clip, const SunfleckPlayback* playback);

/**
 * Plays an instance's first clip, together with each later clip that animates only other properties.
 * @param instance The root node that `load_scene` or `create_instance` returned.
 * @param playback NULL gives the defaults.
 */
SunfleckStatus sunfleck_play_instance(
    SunfleckEngine* engine,
    SunfleckNode instance,
    const SunfleckPlayback* playback
);

/**
 * Returns the settings with which `play_clip` would continue a clip from its current time, or the
 * defaults if it is not playing. For a clip that has reached its end, `time` is its start.
 */
SunfleckStatus sunfleck_get_playback(SunfleckEngine* engine, SunfleckClip clip, SunfleckPlayback* result);

/**
 * Returns what `get_playback` does, for the longest of the clips that `play_instance` plays.
 * @param instance The root node that `load_scene` or `create_instance` returned.
 */
SunfleckStatus sunfleck_get_instance_playback(
    SunfleckEngine* engine,
    SunfleckNode instance,
    SunfleckPlayback* result
);

/**
 * Moves a clip's weight to a new value, at once or over some time, and replaces no other clip. A clip
 * that was not playing starts to loop, from a weight of 0. At a weight of 0 a clip keeps time.
 * @param weight From 0 to 1.
 * @param fade How long the change takes. Asking again for the same weight does not prolong it. In
 * seconds. At least 0. Usually 0.0f.
 */
SunfleckStatus sunfleck_set_clip_weight(SunfleckEngine* engine, SunfleckClip clip, float weight, float fade);

/** Returns the weight that a clip has now, part-way through any fade, or 0 if it is not playing. */
SunfleckStatus sunfleck_get_clip_weight(SunfleckEngine* engine, SunfleckClip clip, float* result);

/**
 * Limits a clip to some nodes and their descendants, such as the upper body. Each node takes the weight
 * of the nearest listed node at or above it, as the hierarchy stands at this call.
 * @param nodes An empty list removes the mask.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_set_clip_mask(
    SunfleckEngine* engine,
    SunfleckClip clip,
    const SunfleckNode* nodes,
    size_t nodes_count,
    const SunfleckClipMaskOptions* options
);

/** Sets a clip's layer, and whether it is additive. */
SunfleckStatus sunfleck_set_clip_blending(
    SunfleckEngine* engine,
    SunfleckClip clip,
    const SunfleckClipBlending* blending
);

/** Returns how a clip combines with others. */
SunfleckStatus sunfleck_get_clip_blending(
    SunfleckEngine* engine,
    SunfleckClip clip,
    SunfleckClipBlending* result
);

/**
 * Stops a clip, and restores the values that its properties had before it played.
 * @param fade In seconds. At least 0. Overshoots are clamped. Usually 0.0f.
 */
SunfleckStatus sunfleck_stop_clip(SunfleckEngine* engine, SunfleckClip clip, float fade);

/**
 * Sets a clip's current time. A clip that was not playing starts there, paused.
 * @param time In seconds.
 */
SunfleckStatus sunfleck_seek_clip(SunfleckEngine* engine, SunfleckClip clip, float time);

/**
 * Advances every playing clip, and the scene's time.
 * @param seconds In seconds. At least 0. Overshoots are clamped.
 */
SunfleckStatus sunfleck_advance_time(SunfleckEngine* engine, float seconds);

/**
 * Returns the clips that ended or looped in the last `advance_time`. A clip that is fading out reports
 * nothing.
 */
SunfleckStatus sunfleck_get_clip_events(
    SunfleckEngine* engine,
    SunfleckClipEvent* result,
    size_t capacity,
    size_t* count
);

/**
 * Sets the scene's time, which places clouds, ripples and particles. Clips stay where they are.
 * @param seconds In seconds. From -1000000000000 to 1000000000000.
 */
SunfleckStatus sunfleck_set_scene_time(SunfleckEngine* engine, double seconds);

/**
 * Returns the scene's time. It starts at 0, and `advance_time` adds to it.
 * @param result In seconds.
 */
SunfleckStatus sunfleck_get_scene_time(SunfleckEngine* engine, double* result);

/** Sets the weight of each morph target of a node's meshes. Missing weights are 0. */
SunfleckStatus sunfleck_set_morph_weights(
    SunfleckEngine* engine,
    SunfleckNode node,
    const float* weights,
    size_t weights_count
);

/** Returns the weight of each morph target of a node's meshes. */
SunfleckStatus sunfleck_get_morph_weights(
    SunfleckEngine* engine,
    SunfleckNode node,
    float* result,
    size_t capacity,
    size_t* count
);

/**
 * Binds a node's meshes to a skeleton. As in glTF, the joints alone then place the meshes, and the node's
 * own transform is ignored. An empty list of joints removes the skin.
 * @param inverse_bind_matrices A column-major 4x4 matrix for each joint.
 */
SunfleckStatus sunfleck_set_skin(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckNode* joints,
    size_t joints_count,
    const float* inverse_bind_matrices,
    size_t inverse_bind_matrices_count
);

/*
 * GEMS AND OPTICS
 * Crystals, cut stones and polarised light. They show in full where `transport` is `polarized`, in the
 * progressive mode.
 */

/** The named crystals. */
SunfleckStatus sunfleck_list_gems(SunfleckGemInfo* result, size_t capacity, size_t* count);

/**
 * Makes a polished material of a named crystal. Its `roughness` frosts it, and its other values describe
 * the glass that stands in for it in RGB.
 * @param gem One of `list_gems`. Or an index, with an optional dispersion from B to G: `1.62` or
 * `1.62,0.018`.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_gem_material(
    SunfleckEngine* engine,
    const char* gem,
    const SunfleckCrystalOptions* options,
    SunfleckMaterial* result
);

/**
 * Makes a material of a crystal of your own, as `create_gem_material` does.
 * @param axes One if it is isotropic, the ordinary and the extraordinary if it is uniaxial, otherwise x,
 * y and z.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_crystal(
    SunfleckEngine* engine,
    const SunfleckCrystalAxis* axes,
    size_t axes_count,
    const SunfleckCrystalOptions* options,
    SunfleckMaterial* result
);

/** Changes a crystal material. */
SunfleckStatus sunfleck_set_crystal(
    SunfleckEngine* engine,
    SunfleckMaterial material,
    const SunfleckCrystalOptions* options
);

/** A crystal material's options. */
SunfleckStatus sunfleck_get_crystal(
    SunfleckEngine* engine,
    SunfleckMaterial material,
    SunfleckCrystalOptions* result
);

/**
 * Makes the material of an ideal polarising sheet. Without polarised transport it passes half of all
 * light.
 * @param angle Of the vibration that it passes, from the tangent toward the bitangent. In radians.
 */
SunfleckStatus sunfleck_create_polarizer(SunfleckEngine* engine, float angle, SunfleckMaterial* result);

/**
 * Makes the mesh of a standard cut, with its girdle about the origin and its table toward +Y.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_cut(
    SunfleckEngine* engine,
    SunfleckCut cut,
    const SunfleckCutDesc* desc,
    SunfleckMesh* result
);

/**
 * Makes the mesh of the solid that planes enclose.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_stone(
    SunfleckEngine* engine,
    const SunfleckStoneDesc* desc,
    SunfleckMesh* result
);

/**
 * Cuts a stone from a GemCad file.
 * @param path An .asc file.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_load_design(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckDesignOptions* options,
    const SunfleckProgress* progress,
    SunfleckDesign* result
);

/**
 * Makes a studio rig the environment. In place of another rig it keeps the intensity and rotation, and
 * otherwise it resets them.
 * @param studio NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_gem_studio(SunfleckEngine* engine, const SunfleckGemStudio* studio);

/** The studio rig, if the environment is one. */
SunfleckStatus sunfleck_get_gem_studio(SunfleckEngine* engine, SunfleckGemStudio* result);

/**
 * Makes the environment that of an ASET scope: green up to 45 degrees above the stone's horizon, red up
 * to 75, then blue, and white from behind. It resets the intensity and rotation.
 * @param toward_observer From the stone, of any length.
 */
SunfleckStatus sunfleck_set_aset(SunfleckEngine* engine, const float toward_observer[3]);

/**
 * Measures a stone from above, apart from the scene and the picture.
 * @param mesh With its table toward +Y.
 * @param options NULL gives the defaults.
 * @param result One for each tilt.
 */
SunfleckStatus sunfleck_measure_gem(
    SunfleckEngine* engine,
    SunfleckMesh mesh,
    SunfleckMaterial material,
    const SunfleckGemMeterOptions* options,
    const SunfleckProgress* progress,
    SunfleckGemReading* result,
    size_t capacity,
    size_t* count
);

/**
 * Draws readings against their tilts.
 * @param path An SVG file, which is replaced whole or not at all.
 */
SunfleckStatus sunfleck_save_gem_plot(
    const char* path,
    const SunfleckGemReading* readings,
    size_t readings_count
);

/**
 * The picture in CIE 1931 XYZ.
 * @param result 3 numbers a pixel, top row first.
 */
SunfleckStatus sunfleck_read_xyz(SunfleckEngine* engine, float* result, size_t capacity, size_t* count);

/**
 * Renders the polarisation of the picture, with as many samples as it has. That takes three times as long
 * as the picture did.
 * @param result The layers S0 to S3, one after another, each with 3 numbers a pixel.
 */
SunfleckStatus sunfleck_read_stokes(
    SunfleckEngine* engine,
    const SunfleckProgress* progress,
    float* result,
    size_t capacity,
    size_t* count
);

/*
 * RAY CASTS
 * Ray casts meet the geometry that is rendered, and colliders. They are traced on the CPU, and wait for
 * the GPU only if a ray reaches the bounds of a signed-distance shape. Picks are traced on the GPU, and
 * always wait for it.
 */

/**
 * Returns what the camera sees at a point of the image, such as the one under the mouse.
 * @param x The distance from the left edge of the image. In pixels.
 * @param y The distance from the top edge of the image. In pixels.
 */
SunfleckStatus sunfleck_pick(SunfleckEngine* engine, float x, float y, SunfleckRayHit* result);

/**
 * As `pick`, but it can also meet faint surfaces, lines and points.
 * @param position From the top left corner. In pixels.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_pick_point(
    SunfleckEngine* engine,
    const float position[2],
    const SunfleckPickOptions* options,
    SunfleckRayHit* result
);

/**
 * Returns the nodes that show in a rectangle of the image.
 * @param first One corner. In pixels.
 * @param second The opposite corner. In pixels.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_pick_rectangle(
    SunfleckEngine* engine,
    const float first[2],
    const float second[2],
    const SunfleckRectanglePickOptions* options,
    SunfleckNode* result,
    size_t capacity,
    size_t* count
);

/**
 * Returns the closest hit along a ray.
 * @param origin In metres.
 * @param direction The ray's direction. It need not be normalised, but must not be zero.
 * @param max_distance In metres. At least 0. It may be infinite, and overshoots are clamped. Usually
 * 1000000000000.0f.
 */
SunfleckStatus sunfleck_cast_ray(
    SunfleckEngine* engine,
    const float origin[3],
    const float direction[3],
    float max_distance,
    SunfleckRayHit* result
);

/**
 * As `cast_ray`, but it hits only the nodes on some layers, and passes through those that it is told to
 * ignore.
 * @param origin In metres.
 * @param direction The ray's direction. It need not be normalised, but must not be zero.
 * @param max_distance In metres. At least 0. It may be infinite, and overshoots are clamped. Usually
 * 1000000000000.0f.
 * @param filter NULL gives the defaults.
 */
SunfleckStatus sunfleck_cast_filtered_ray(
    SunfleckEngine* engine,
    const float origin[3],
    const float direction[3],
    float max_distance,
    const SunfleckNodeFilter* filter,
    SunfleckRayHit* result
);

/**
 * As `cast_rays`, with one filter for all the rays.
 * @param rays 7 numbers per ray: 3 for the origin, 3 for the direction, and the greatest distance.
 * @param filter NULL gives the defaults.
 * @param result One result for each ray.
 */
SunfleckStatus sunfleck_cast_filtered_rays(
    SunfleckEngine* engine,
    const float* rays,
    size_t rays_count,
    const SunfleckNodeFilter* filter,
    SunfleckRayHit* result,
    size_t capacity,
    size_t* count
);

/**
 * Returns the closest hit along each of many rays.
 * @param rays 7 numbers per ray: 3 for the origin, 3 for the direction, and the greatest distance.
 * @param result One result for each ray.
 */
SunfleckStatus sunfleck_cast_rays(
    SunfleckEngine* engine,
    const float* rays,
    size_t rays_count,
    SunfleckRayHit* result,
    size_t capacity,
    size_t* count
);

/*
 * FRAMES
 * An interactive loop calls `poll_events`, edits the scene, and calls `draw_frame`. It works the same
 * with and without a window. Text, images and rectangles form a HUD that lasts for one frame, in which
 * later items cover earlier ones.
 */

/**
 * Renders one frame in the current mode, draws the HUD over it, and presents it if there is a window.
 * Afterward `read_pixels` and `save_image` return this frame.
 */
SunfleckStatus sunfleck_draw_frame(SunfleckEngine* engine);

/**
 * Adds a filled rectangle to the next frame's HUD.
 * @param position The position, measured from the image's top left corner. In pixels.
 * @param size In pixels. At least 0. Overshoots are clamped.
 * @param color The sRGB colour and alpha. From 0 to 1. Overshoots are clamped, as far as 10. NULL gives
 * {1.0f, 1.0f, 1.0f, 1.0f}.
 */
SunfleckStatus sunfleck_draw_rectangle(
    SunfleckEngine* engine,
    const float position[2],
    const float size[2],
    const float color[4]
);

/**
 * Adds an image or a nine-slice panel to the next frame's HUD. It shows the texture as it is at this
 * call.
 * @param position Its top left corner, from that of the frame. In pixels.
 * @param size In pixels. At least 0. Overshoots are clamped.
 * @param style NULL gives the defaults.
 */
SunfleckStatus sunfleck_draw_image(
    SunfleckEngine* engine,
    SunfleckTexture texture,
    const float position[2],
    const float size[2],
    const SunfleckImageStyle* style
);

/**
 * Adds text to the next frame's HUD. The text may have several lines.
 * @param position The top of its first line, from the image's top left corner. In pixels.
 * @param style NULL gives the defaults.
 */
SunfleckStatus sunfleck_draw_text(
    SunfleckEngine* engine,
    const char* text,
    const float position[2],
    const SunfleckTextStyle* style
);

/**
 * Returns the width and height that text would cover.
 * @param style NULL gives the defaults.
 * @param result In pixels.
 */
SunfleckStatus sunfleck_measure_text(
    SunfleckEngine* engine,
    const char* text,
    const SunfleckTextStyle* style,
    float result[2]
);

/**
 * Loads a font from a file. From then on it also supplies the characters that other fonts lack.
 * @param path A TrueType or OpenType file.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_load_font(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckFontOptions* options,
    const SunfleckProgress* progress,
    SunfleckFont* result
);

/**
 * Loads a font from memory.
 * @param bytes The contents of a TrueType or OpenType file.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_decode_font(
    SunfleckEngine* engine,
    const uint8_t* bytes,
    size_t bytes_count,
    const SunfleckFontOptions* options,
    const SunfleckProgress* progress,
    SunfleckFont* result
);

/** Frees a font. Text that is already in the next frame's HUD still shows. */
SunfleckStatus sunfleck_destroy_font(SunfleckEngine* engine, SunfleckFont font);

/**
 * Uploads the scene, builds its trees and compiles the shaders that frames will need with the current
 * settings, so that no later material or light makes a frame wait. Frames may be drawn meanwhile, such as
 * those of a loading screen.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_prepare(
    SunfleckEngine* engine,
    const SunfleckPrepareOptions* options,
    const SunfleckProgress* progress
);

/**
 * Counts the shaders and trees that are being made on other threads. Until it is 0, frames may be slower
 * than they will be.
 */
SunfleckStatus sunfleck_get_background_jobs(SunfleckEngine* engine, uint32_t* result);

/**
 * Discards the temporal history, so that the next frame does not depend on earlier ones. Call it after a
 * camera cut. Progressive samples are kept.
 */
SunfleckStatus sunfleck_clear_history(SunfleckEngine* engine);

/**
 * Starts an asynchronous read-back of the last frame, accumulation or render. Collect it with
 * `poll_pixels`.
 */
SunfleckStatus sunfleck_request_pixels(SunfleckEngine* engine);

/**
 * Returns the latest requested frame that has arrived from the GPU, without waiting. It is usually one
 * frame old.
 * @param result RGBA, starting with the top row. It is empty until a frame of the image's current size
 * has arrived.
 */
SunfleckStatus sunfleck_poll_pixels(SunfleckEngine* engine, uint8_t* result, size_t capacity, size_t* count);

/** As `request_pixels`, with the depth of each pixel. Call it before the scene is edited again. */
SunfleckStatus sunfleck_request_frame(SunfleckEngine* engine);

/** Returns the latest image that `request_frame` asked for and that has arrived. It does not wait. */
SunfleckStatus sunfleck_poll_frame(SunfleckEngine* engine, SunfleckFrame* result);

/*
 * VIEWS
 * A view has its own camera, size, mode, settings, accumulation, HUD, window and input, and shares the
 * scene with the others. An engine starts with one. Calls act on the view that their thread has selected.
 */

/**
 * Adds a view, with the settings and the mode of the selected one. It does not select it.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_view(
    SunfleckEngine* engine,
    const SunfleckViewDesc* desc,
    SunfleckView* result
);

/** Frees a view and closes its window. Threads that had selected it return to the first view. */
SunfleckStatus sunfleck_destroy_view(SunfleckEngine* engine, SunfleckView view);

/**
 * Makes this thread's later calls act on a view. A task stays with the view that it was started in.
 * @param view If omitted, the first view. May be null.
 */
SunfleckStatus sunfleck_select_view(SunfleckEngine* engine, SunfleckView view);

/** Returns the view that this thread has selected, or null for the first. */
SunfleckStatus sunfleck_get_selected_view(SunfleckEngine* engine, SunfleckView* result);

/**
 * Shows another view's last image in the next frame, above the sprites and below the HUD.
 * @param view If omitted, the first view. May be null.
 * @param position Of its top left corner. In pixels. From -1000000 to 1000000. Overshoots are clamped.
 */
SunfleckStatus sunfleck_draw_view(SunfleckEngine* engine, SunfleckView view, const float position[2]);

/**
 * Has each frame, accumulation and render of the selected view replace the pixels of a texture, for a
 * mirror, a screen or a map. Each waits for its pixels.
 * @param texture If omitted, the view feeds no texture. May be null.
 */
SunfleckStatus sunfleck_set_view_texture(SunfleckEngine* engine, SunfleckTexture texture);

/*
 * SECTIONS
 * A section plane cuts away all that lies on one side, from the image, the shadows and the ray casts.
 * Closed solids get caps.
 */

/**
 * Adds a section plane. A scene can have 32.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_section(
    SunfleckEngine* engine,
    const SunfleckSectionDesc* desc,
    SunfleckSection* result
);

/** Changes a section plane. */
SunfleckStatus sunfleck_set_section(
    SunfleckEngine* engine,
    SunfleckSection section,
    const SunfleckSectionDesc* desc
);

/** Returns the parameters of a section plane. */
SunfleckStatus sunfleck_get_section(
    SunfleckEngine* engine,
    SunfleckSection section,
    SunfleckSectionDesc* result
);

/** Removes a section plane. */
SunfleckStatus sunfleck_destroy_section(SunfleckEngine* engine, SunfleckSection section);

/*
 * HIGHLIGHTS AND EDGES
 * These are drawn over the tone-mapped image. They do not restart accumulation, show in reflections, or
 * change radiance.
 */

/**
 * Highlights nodes and all below them, in every view. They replace those that the layer had.
 * @param nodes With none, the layer is cleared.
 * @param style NULL gives the defaults.
 */
SunfleckStatus sunfleck_set_highlight(
    SunfleckEngine* engine,
    const SunfleckNode* nodes,
    size_t nodes_count,
    const SunfleckHighlight* style
);

/**
 * Shows edges in the selected view.
 * @param edges NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_edges(SunfleckEngine* engine, const SunfleckEdges* edges);

/** Returns the selected view's edges, if it shows any. */
SunfleckStatus sunfleck_get_edges(SunfleckEngine* engine, SunfleckEdges* result);

/** Stops showing edges in the selected view. */
SunfleckStatus sunfleck_clear_edges(SunfleckEngine* engine);

/*
 * POST EFFECTS
 * Effects of the lens and the grade, for each view. They change display pixels only, so they neither
 * restart accumulation nor show in radiance.
 */

/**
 * Changes the view's post effects.
 * @param effects NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_post_effects(SunfleckEngine* engine, const SunfleckPostEffects* effects);

/** Returns the view's post effects. */
SunfleckStatus sunfleck_get_post_effects(SunfleckEngine* engine, SunfleckPostEffects* result);

/**
 * Loads a colour lookup table from a file. Any number of views can have it as their `lut`.
 * @param path A .cube file with a 3D table, a 1D table or both.
 */
SunfleckStatus sunfleck_load_lut(
    SunfleckEngine* engine,
    const char* path,
    const SunfleckProgress* progress,
    SunfleckLut* result
);

/**
 * Loads a colour lookup table from memory.
 * @param bytes The contents of a .cube file.
 */
SunfleckStatus sunfleck_decode_lut(
    SunfleckEngine* engine,
    const uint8_t* bytes,
    size_t bytes_count,
    const SunfleckProgress* progress,
    SunfleckLut* result
);

/**
 * Creates a 3D colour lookup table from its entries.
 * @param size The number of entries along each axis. From 2 to 144.
 * @param colors The sRGB result, from 0 to 1, for evenly spaced sRGB inputs. Red changes fastest, and
 * blue slowest.
 */
SunfleckStatus sunfleck_create_lut(
    SunfleckEngine* engine,
    uint32_t size,
    const float* colors,
    size_t colors_count,
    SunfleckLut* result
);

/** Frees a colour lookup table. It fails while a view uses the table. */
SunfleckStatus sunfleck_destroy_lut(SunfleckEngine* engine, SunfleckLut lut);

/*
 * REALTIME AND DEBUG VIEWS
 * The realtime mode traces a few paths from each texel of the trace grid, which may be coarser than the
 * image. It denoises them with SVGF and upsamples the result. A debug view replaces the frames of any
 * mode: `read_radiance` returns its raw values, and `read_pixels` its false colours.
 */

/** Changes the ray budget and the resolution of the realtime mode. */
SunfleckStatus sunfleck_set_realtime_settings(
    SunfleckEngine* engine,
    const SunfleckRealtimeSettings* settings
);

/** Returns the settings of the realtime mode. */
SunfleckStatus sunfleck_get_realtime_settings(SunfleckEngine* engine, SunfleckRealtimeSettings* result);

/** Sets `rays_per_texel`, `max_trace_pixels` and `render_scale` from a preset. */
SunfleckStatus sunfleck_set_realtime_quality(SunfleckEngine* engine, SunfleckQuality quality);

/**
 * Selects a debug view. An engine starts with the view that the environment variable SUNFLECK_PT_DEBUG
 * names, if it is set.
 */
SunfleckStatus sunfleck_set_debug_view(SunfleckEngine* engine, SunfleckDebugView view);

/** Returns the current debug view. */
SunfleckStatus sunfleck_get_debug_view(SunfleckEngine* engine, SunfleckDebugView* result);

/*
 * WINDOWS
 * An engine presents its frames in at most one window, which is either its own or one that your
 * application provides. The thread that opens the first window must open and poll all the others. On
 * macOS, that must be the main thread.
 */

/**
 * Opens a window whose size in logical points is the image's size in pixels. If the image still has the
 * size of the last window, that window's size is restored. From then on, the image's size follows the
 * window's. If there is no display, the call fails and the engine continues headless.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_open_window(SunfleckEngine* engine, const SunfleckWindowDesc* desc);

/** Changes the settings of the engine's own window. */
SunfleckStatus sunfleck_set_window(SunfleckEngine* engine, const SunfleckWindowDesc* desc);

/** Returns the settings of the engine's own window. */
SunfleckStatus sunfleck_get_window(SunfleckEngine* engine, SunfleckWindowDesc* result);

/**
 * Requests a new size for the window. The image is resized once the window system has applied it.
 * @param width In points. From 1 to 16384.
 * @param height In points. From 1 to 16384.
 */
SunfleckStatus sunfleck_set_window_size(SunfleckEngine* engine, uint32_t width, uint32_t height);

/** Returns the image's size and the state of the engine's own window. */
SunfleckStatus sunfleck_get_window_info(SunfleckEngine* engine, SunfleckWindowInfo* result);

/**
 * Presents frames in your application's window, which must stay alive until `close_window` or until the
 * engine is destroyed. Your application handles the window's events, and must keep the image's size equal
 * to the window's.
 * @param window NULL gives the defaults.
 */
SunfleckStatus sunfleck_attach_window(SunfleckEngine* engine, const SunfleckHostWindow* window);

/** Closes the engine's own window, or detaches from your application's. */
SunfleckStatus sunfleck_close_window(SunfleckEngine* engine);

/*
 * SHARED IMAGES
 * Your own Vulkan, OpenGL or Direct3D context can import the picture's colour and depth, so that they
 * never leave the GPU. Call `share_images` once for each size. For each frame, call
 * `update_shared_images`, submit your work between the two fences, and call `release_shared_images`. A
 * descriptor is a file descriptor on Linux and an NT handle on Windows, and -1 means none. Every
 * descriptor that you receive is yours to close.
 */

/**
 * Makes shared images of the image's current size, and their fences, in place of any earlier ones. Call
 * it again after a change of size or a lost device. It needs Vulkan on Linux, or Vulkan or DX12 on
 * Windows.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_share_images(
    SunfleckEngine* engine,
    const SunfleckSharingOptions* options,
    SunfleckSharedImages* result
);

/**
 * Copies the last frame, accumulation or render into the shared images, without waiting for the GPU. They
 * are then yours until `release_shared_images`. On Vulkan they are released to the external queue family
 * in the general layout, and on DX12 they are in the common state.
 */
SunfleckStatus sunfleck_update_shared_images(SunfleckEngine* engine, SunfleckSharedFrame* result);

/**
 * Gives the shared images back. Call it after you have submitted the work that reads them and signals
 * your fence. The next copy waits for that signal on the GPU, so the engine hangs if it never comes.
 * @param release NULL gives the defaults.
 */
SunfleckStatus sunfleck_release_shared_images(SunfleckEngine* engine, const SunfleckSharedRelease* release);

/**
 * Frees the engine's side of the shared images and fences. What you have imported stays valid until you
 * destroy it.
 */
SunfleckStatus sunfleck_stop_sharing_images(SunfleckEngine* engine);

/*
 * INPUT
 * The input state changes only in `poll_events`. Input comes from the engine's own window, from gamepads
 * while that window is open, and from the inject calls. Use those to test a game headless, or to forward
 * your application's events.
 */

/**
 * Processes the events since the last call, and updates the input state. While the window is minimised,
 * it waits briefly so that a loop does not spin.
 * @param result False if the window has been closed since the last call.
 */
SunfleckStatus sunfleck_poll_events(SunfleckEngine* engine, bool* result);

/** Returns whether a key is held down. */
SunfleckStatus sunfleck_is_key_down(SunfleckEngine* engine, SunfleckKey key, bool* result);

/** Returns whether a key was pressed since the previous poll, however briefly. */
SunfleckStatus sunfleck_was_key_pressed(SunfleckEngine* engine, SunfleckKey key, bool* result);

/**
 * Returns whether a held key has repeated since the previous poll, as Backspace does in a text field. Its
 * first press does not count.
 */
SunfleckStatus sunfleck_was_key_repeated(SunfleckEngine* engine, SunfleckKey key, bool* result);

/** Returns whether a key was released since the previous poll. */
SunfleckStatus sunfleck_was_key_released(SunfleckEngine* engine, SunfleckKey key, bool* result);

/** Returns the mouse's position and movement. */
SunfleckStatus sunfleck_get_mouse(SunfleckEngine* engine, SunfleckMouse* result);

/** Hides the pointer and locks it to the window, as for a first-person view, or releases it. */
SunfleckStatus sunfleck_set_mouse_captured(SunfleckEngine* engine, bool captured);

/**
 * Returns whether a gamepad is connected.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_is_gamepad_connected(SunfleckEngine* engine, uint32_t gamepad, bool* result);

/**
 * Returns whether a gamepad's button is held down.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_is_gamepad_down(
    SunfleckEngine* engine,
    SunfleckGamepadButton button,
    uint32_t gamepad,
    bool* result
);

/**
 * Returns whether a gamepad's button was pressed since the previous poll.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_was_gamepad_pressed(
    SunfleckEngine* engine,
    SunfleckGamepadButton button,
    uint32_t gamepad,
    bool* result
);

/**
 * Returns whether a gamepad's button was released since the previous poll.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_was_gamepad_released(
    SunfleckEngine* engine,
    SunfleckGamepadButton button,
    uint32_t gamepad,
    bool* result
);

/**
 * Returns the position of a stick or a trigger. It is 0 within a dead zone of 0.1, and if the gamepad is
 * not connected.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_get_gamepad_axis(
    SunfleckEngine* engine,
    SunfleckGamepadAxis axis,
    uint32_t gamepad,
    float* result
);

/**
 * Returns the text that was typed since the previous poll, in the user's keyboard layout, with what an
 * input method has committed. It holds no control characters, so read Enter and Backspace as keys.
 */
SunfleckStatus sunfleck_get_typed_text(SunfleckEngine* engine, const char** result);

/** Returns the text that an input method is composing and has not yet committed. Draw it at the caret. */
SunfleckStatus sunfleck_get_composition(SunfleckEngine* engine, const char** result);

/**
 * Lets the system's input method (IME) take the window's keys, as Chinese, Japanese and Korean need. Its
 * list of candidates appears beside the given area. Call it again to move that area.
 * @param position The top left corner of the text field. In pixels. From -16384 to 16384. Overshoots are
 * clamped.
 * @param size In pixels. From 0 to 16384. Overshoots are clamped.
 */
SunfleckStatus sunfleck_start_text_input(SunfleckEngine* engine, const float position[2], const float size[2]);

/** Turns the input method off, as it is at first, and drops its composition. Plain keys still type text. */
SunfleckStatus sunfleck_stop_text_input(SunfleckEngine* engine);

/** Returns the paths of the files that were dropped on the window since the previous poll. */
SunfleckStatus sunfleck_get_dropped_files(
    SunfleckEngine* engine,
    const char** result,
    size_t capacity,
    size_t* count
);

/**
 * Simulates the press or release of a key or a mouse button. A press of a held key is a repeat. It takes
 * effect at the next poll.
 */
SunfleckStatus sunfleck_inject_key(SunfleckEngine* engine, SunfleckKey key, bool down);

/**
 * Simulates a movement of the mouse. It takes effect at the next poll.
 * @param position The position, measured from the image's top left corner. In pixels.
 */
SunfleckStatus sunfleck_inject_mouse_position(SunfleckEngine* engine, const float position[2]);

/**
 * Simulates a turn of the mouse wheel. It takes effect at the next poll.
 * @param notches The number of notches, which is positive away from the user.
 */
SunfleckStatus sunfleck_inject_mouse_wheel(SunfleckEngine* engine, float notches);

/**
 * Simulates the press or release of a gamepad's button. It takes effect at the next poll.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_inject_gamepad_button(
    SunfleckEngine* engine,
    SunfleckGamepadButton button,
    bool down,
    uint32_t gamepad
);

/**
 * Simulates the movement of a stick or a trigger. It takes effect at the next poll.
 * @param value From -1 to 1. Overshoots are clamped, as far as 10.
 * @param gamepad The index of the gamepad, in the order of discovery. From 0 to 7. Usually 0.
 */
SunfleckStatus sunfleck_inject_gamepad_axis(
    SunfleckEngine* engine,
    SunfleckGamepadAxis axis,
    float value,
    uint32_t gamepad
);

/**
 * Simulates typed or committed text, which ends any composition. It presses no keys, and takes effect at
 * the next poll.
 */
SunfleckStatus sunfleck_inject_text(SunfleckEngine* engine, const char* text);

/** Simulates an input method that replaces its composition. It takes effect at the next poll. */
SunfleckStatus sunfleck_inject_composition(SunfleckEngine* engine, const char* text);

/** Simulates a file being dropped on the window. It takes effect at the next poll. */
SunfleckStatus sunfleck_inject_dropped_file(SunfleckEngine* engine, const char* path);

/*
 * SHAPES
 * A shape is a tree of signed-distance primitives and operators, which is traced as it is, with no mesh.
 * Any number of nodes show one shape. Primitives are centred on the origin with their axis along Y.
 */

/**
 * Makes a shape, which a node's `shape` then shows.
 * @param nodes Each after its operands. The last is the root.
 */
SunfleckStatus sunfleck_create_shape(
    SunfleckEngine* engine,
    const SunfleckShapeNode* nodes,
    size_t nodes_count,
    SunfleckShape* result
);

/**
 * Replaces a shape wherever it shows. It takes effect in the next frame.
 * @param nodes Each after its operands. The last is the root.
 */
SunfleckStatus sunfleck_set_shape(
    SunfleckEngine* engine,
    SunfleckShape shape,
    const SunfleckShapeNode* nodes,
    size_t nodes_count
);

/**
 * Changes many of a shape's `move` nodes at once, which is quicker than listing all its nodes again.
 * @param places Of the nodes in the shape's list.
 * @param offsets 3 numbers for each. In metres.
 */
SunfleckStatus sunfleck_set_shape_offsets(
    SunfleckEngine* engine,
    SunfleckShape shape,
    const uint32_t* places,
    size_t places_count,
    const float* offsets,
    size_t offsets_count
);

/**
 * Changes one parameter of many of a shape's nodes at once. In a large shape, a few changes cost only
 * what is near them.
 * @param places Of the nodes in the shape's list.
 * @param values One value for all the nodes, or one for each.
 */
SunfleckStatus sunfleck_set_shape_parameters(
    SunfleckEngine* engine,
    SunfleckShape shape,
    const uint32_t* places,
    size_t places_count,
    SunfleckShapeParameter parameter,
    const float* values,
    size_t values_count
);

/**
 * The signed distance to a shape at many points, negative inside. Where the shape has only a bound, it is
 * that, which is never larger. It waits for the GPU.
 * @param points 3 numbers for each, in the shape's own space. In metres.
 * @param result One for each point.
 */
SunfleckStatus sunfleck_get_shape_distances(
    SunfleckEngine* engine,
    SunfleckShape shape,
    const float* points,
    size_t points_count,
    float* result,
    size_t capacity,
    size_t* count
);

/**
 * Makes a watertight mesh of a shape as it is now, with shared vertices and no normals or materials.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_mesh_shape(
    SunfleckEngine* engine,
    SunfleckShape shape,
    const SunfleckMeshingOptions* options,
    const SunfleckProgress* progress,
    SunfleckMesh* result
);

/** Frees a shape that no node shows. */
SunfleckStatus sunfleck_destroy_shape(SunfleckEngine* engine, SunfleckShape shape);

/**
 * Replaces the shape that a node shows.
 * @param shape Without one it shows none. May be null.
 */
SunfleckStatus sunfleck_set_node_shape(SunfleckEngine* engine, SunfleckNode node, SunfleckShape shape);

/*
 * PARTICLES
 * Emitters and billboards are nodes. Their particles face the viewer, move with the scene's time, and
 * show in mirrors and through glass. They cast no shadows, and ray casts miss them.
 */

/**
 * Adds a node that emits particles. A scene shows up to 1,048,576 at a time, and leaves out the rest.
 * @param emitter NULL gives the defaults.
 * @param placement The name, parent and transform of the new node. NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_emitter(
    SunfleckEngine* engine,
    SunfleckEmitterPreset preset,
    const SunfleckEmitterDesc* emitter,
    const SunfleckNodeDesc* placement,
    SunfleckNode* result
);

/**
 * Changes an emitter. A new `rate` holds from now on, and all else also changes the particles that are
 * alive.
 * @param emitter NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_emitter(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckEmitterDesc* emitter
);

/** Returns the parameters of a node's emitter, with those that it has from its preset. */
SunfleckStatus sunfleck_get_emitter(SunfleckEngine* engine, SunfleckNode node, SunfleckEmitterDesc* result);

/**
 * Has an emitter release a burst of particles at the scene's present time.
 * @param count At most 1048576.
 * @param options NULL gives the defaults.
 */
SunfleckStatus sunfleck_emit_particles(
    SunfleckEngine* engine,
    SunfleckNode node,
    uint32_t count,
    const SunfleckBurstOptions* options
);

/**
 * Returns how many of an emitter's particles may still be alive: those younger than the longest life that
 * `variation` allows.
 */
SunfleckStatus sunfleck_get_particle_count(SunfleckEngine* engine, SunfleckNode node, uint32_t* result);

/**
 * Adds a node that shows a rectangle which always faces the viewer.
 * @param billboard NULL gives the defaults.
 * @param placement The name, parent and transform of the new node. NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_billboard(
    SunfleckEngine* engine,
    const SunfleckBillboardDesc* billboard,
    const SunfleckNodeDesc* placement,
    SunfleckNode* result
);

/**
 * Changes a node's billboard.
 * @param billboard NULL keeps the current values.
 */
SunfleckStatus sunfleck_set_billboard(
    SunfleckEngine* engine,
    SunfleckNode node,
    const SunfleckBillboardDesc* billboard
);

/** Returns the parameters of a node's billboard. */
SunfleckStatus sunfleck_get_billboard(
    SunfleckEngine* engine,
    SunfleckNode node,
    SunfleckBillboardDesc* result
);

/*
 * SPRITES
 * Sprites are textured rectangles on a 2D plane, on which x points right and y points down. They are
 * drawn over the scene's display pixels, so exposure and tone mapping do not affect them.
 */

/**
 * Creates an atlas from a copy of an sRGB texture. Filtering never bleeds from one cell into another.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_atlas(
    SunfleckEngine* engine,
    SunfleckTexture texture,
    const SunfleckAtlasDesc* desc,
    SunfleckAtlas* result
);

/** Frees an atlas. It fails while a layer or a crowd uses the atlas. */
SunfleckStatus sunfleck_destroy_atlas(SunfleckEngine* engine, SunfleckAtlas atlas);

/**
 * Creates an empty sprite layer.
 * @param settings NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_sprite_layer(
    SunfleckEngine* engine,
    SunfleckAtlas atlas,
    const SunfleckSpriteLayerSettings* settings,
    SunfleckSpriteLayer* result
);

/** Changes how a layer is drawn. */
SunfleckStatus sunfleck_set_sprite_layer(
    SunfleckEngine* engine,
    SunfleckSpriteLayer layer,
    const SunfleckSpriteLayerSettings* settings
);

/** Returns a layer's settings. */
SunfleckStatus sunfleck_get_sprite_layer(
    SunfleckEngine* engine,
    SunfleckSpriteLayer layer,
    SunfleckSpriteLayerSettings* result
);

/**
 * Replaces all of a layer's sprites.
 * @param sprites NULL gives the defaults.
 */
SunfleckStatus sunfleck_set_sprites(
    SunfleckEngine* engine,
    SunfleckSpriteLayer layer,
    const SunfleckSpriteList* sprites
);

/** Frees a layer and its sprites. */
SunfleckStatus sunfleck_destroy_sprite_layer(SunfleckEngine* engine, SunfleckSpriteLayer layer);

/** Pans and zooms the 2D camera, or hides the scene. */
SunfleckStatus sunfleck_set_flat_view(SunfleckEngine* engine, const SunfleckFlatView* view);

/** Returns the settings of the 2D camera. */
SunfleckStatus sunfleck_get_flat_view(SunfleckEngine* engine, SunfleckFlatView* result);

/**
 * Converts a pixel of the image to a point on the sprites' plane.
 * @param pixel The position, measured from the image's top left corner. In pixels.
 * @param result In metres.
 */
SunfleckStatus sunfleck_get_flat_point(SunfleckEngine* engine, const float pixel[2], float result[2]);

/**
 * Converts a point on the sprites' plane to a pixel of the image.
 * @param point In metres.
 */
SunfleckStatus sunfleck_get_flat_pixel(SunfleckEngine* engine, const float point[2], float result[2]);

/*
 * CROWDS
 * A crowd is agents and projectiles on a plane, simulated on the GPU in fixed steps. The plane's x and y
 * are the scene's x and z. An agent's id is a number other than 0, which goes stale when the agent is
 * despawned.
 */

/**
 * Makes an empty crowd.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_create_crowd(
    SunfleckEngine* engine,
    const SunfleckCrowdDesc* desc,
    SunfleckCrowd* result
);

/** Frees a crowd, with its agents and any events not yet collected. */
SunfleckStatus sunfleck_destroy_crowd(SunfleckEngine* engine, SunfleckCrowd crowd);

/**
 * A whole crowd as bytes, with the events that have not been collected, but without its look. It waits
 * for the GPU, and changes nothing.
 * @param result A versioned format, which every later release reads.
 */
SunfleckStatus sunfleck_save_crowd(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    uint8_t* result,
    size_t capacity,
    size_t* count
);

/**
 * Makes a crowd that goes on from where a saved one was, with the same ids and the default look.
 * @param bytes From `save_crowd`.
 */
SunfleckStatus sunfleck_load_crowd(
    SunfleckEngine* engine,
    const uint8_t* bytes,
    size_t bytes_count,
    SunfleckCrowd* result
);

/**
 * Replaces a crowd with a saved one, and keeps its handle and its look. This also brings back a crowd
 * that was lost with the device.
 * @param bytes From `save_crowd`.
 */
SunfleckStatus sunfleck_restore_crowd(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint8_t* bytes,
    size_t bytes_count
);

/** A crowd's size and age. */
SunfleckStatus sunfleck_get_crowd_info(SunfleckEngine* engine, SunfleckCrowd crowd, SunfleckCrowdInfo* result);

/** Changes how agents move. */
SunfleckStatus sunfleck_set_crowd_steering(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const SunfleckSteering* steering
);

/** How agents move. */
SunfleckStatus sunfleck_get_crowd_steering(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    SunfleckSteering* result
);

/** Changes how a crowd is shown. */
SunfleckStatus sunfleck_set_crowd_look(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const SunfleckCrowdLook* look
);

/** How a crowd is shown. */
SunfleckStatus sunfleck_get_crowd_look(SunfleckEngine* engine, SunfleckCrowd crowd, SunfleckCrowdLook* result);

/**
 * Replaces a crowd's animations. The GPU then chooses each agent's cell from its activity and its
 * heading.
 * @param animations At most one for each sprite and activity.
 */
SunfleckStatus sunfleck_set_crowd_animations(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const SunfleckSpriteAnimation* animations,
    size_t animations_count
);

/**
 * Stretches a height map over the world. In the scene, agents and projectiles follow it, above the look's
 * `ground`. It is not drawn, and does not touch the simulation.
 * @param width From 2 to 4097.
 * @param height From 2 to 4097.
 * @param heights Row by row from the lowest y. The first and the last lie on the world's corners. In
 * metres.
 */
SunfleckStatus sunfleck_set_crowd_ground(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    uint32_t width,
    uint32_t height,
    const float* heights,
    size_t heights_count
);

/** Makes the ground level again. */
SunfleckStatus sunfleck_clear_crowd_ground(SunfleckEngine* engine, SunfleckCrowd crowd);

/**
 * Finds the agent that shows at a point of the picture, as a sprite or in the scene, where other things
 * can hide it. It waits for the GPU.
 * @param x From the left edge. In pixels.
 * @param y From the top edge. In pixels.
 */
SunfleckStatus sunfleck_pick_agent(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    float x,
    float y,
    SunfleckAgentHit* result
);

/**
 * Makes two factions allies, or enemies again. Allies treat each other as their own, but an ally's ally
 * may be an enemy.
 * @param first A faction. At most 31.
 * @param second A faction. At most 31.
 * @param allied Usually true.
 */
SunfleckStatus sunfleck_set_alliance(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    uint32_t first,
    uint32_t second,
    bool allied
);

/**
 * Whether two factions are allies. Each is its own.
 * @param first A faction. At most 31.
 * @param second A faction. At most 31.
 */
SunfleckStatus sunfleck_get_alliance(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    uint32_t first,
    uint32_t second,
    bool* result
);

/**
 * Stretches a map of walls over the world. They stop agents, projectiles and sight, and agents find their
 * way round them. They are not drawn.
 * @param width From 1 to 4096.
 * @param height From 1 to 4096.
 * @param cells Row by row from the lowest y. Any but 0 is a wall.
 */
SunfleckStatus sunfleck_set_crowd_walls(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    uint32_t width,
    uint32_t height,
    const uint8_t* cells,
    size_t cells_count
);

/** Removes all walls. */
SunfleckStatus sunfleck_clear_crowd_walls(SunfleckEngine* engine, SunfleckCrowd crowd);

/**
 * Adds an agent at each position.
 * @param positions An x and a y for each. In metres.
 * @param desc NULL gives the defaults.
 * @param weapon NULL gives the defaults.
 */
SunfleckStatus sunfleck_spawn_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const float* positions,
    size_t positions_count,
    const SunfleckAgentDesc* desc,
    const SunfleckWeaponDesc* weapon,
    SunfleckSpawned* result
);

/**
 * Removes agents and frees their room.
 * @param ids Agents of this crowd, each at most once.
 */
SunfleckStatus sunfleck_despawn_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count
);

/**
 * Sends agents walking. It has no effect on the dead.
 * @param ids Agents of this crowd, each at most once.
 * @param goals The x and y of one goal for all, or of one for each. In metres.
 * @param arrival_radius How near to the goal counts as there. In metres. From 0 to 1000000. Usually 0.5f.
 */
SunfleckStatus sunfleck_order_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    const float* goals,
    size_t goals_count,
    float arrival_radius
);

/**
 * Sends agents after one agent each. They halt within range and sight of it, attack no other, and settle
 * when it is dead, hidden or despawned. An ally is only followed.
 * @param ids Agents of this crowd, each at most once.
 * @param targets One agent for all, or one for each.
 */
SunfleckStatus sunfleck_order_attack(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    const uint32_t* targets,
    size_t targets_count
);

/**
 * Settles agents where they are, with no arrival.
 * @param ids Agents of this crowd, each at most once.
 */
SunfleckStatus sunfleck_stop_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count
);

/**
 * Takes agents out of play, or puts them back. The hidden keep their state, and are not drawn, moved,
 * pushed or hit.
 * @param ids Agents of this crowd, each at most once.
 * @param hidden Usually true.
 */
SunfleckStatus sunfleck_hide_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    bool hidden
);

/**
 * Changes agents.
 * @param ids Agents of this crowd, each at most once.
 * @param changes NULL gives the defaults.
 */
SunfleckStatus sunfleck_set_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    const SunfleckAgentChanges* changes
);

/**
 * Adds to the health that agents have on the GPU, up to their maximum. The dead stay dead.
 * @param ids Agents of this crowd, each at most once.
 * @param amounts One for all, or one for each.
 */
SunfleckStatus sunfleck_heal_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    const float* amounts,
    size_t amounts_count
);

/**
 * Takes from the health that agents have on the GPU. One that dies of it has a death event, but no hit.
 * @param ids Agents of this crowd, each at most once.
 * @param amounts One for all, or one for each.
 */
SunfleckStatus sunfleck_damage_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    const float* amounts,
    size_t amounts_count
);

/**
 * Gives agents a new weapon, which is ready at once.
 * @param ids Agents of this crowd, each at most once.
 * @param weapon NULL gives the defaults.
 */
SunfleckStatus sunfleck_arm_agents(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const uint32_t* ids,
    size_t ids_count,
    const SunfleckWeaponDesc* weapon
);

/**
 * Adds a projectile at each position. Each ends at the first enemy or wall in its way, however fast it
 * is.
 * @param positions An x and a y for each. In metres.
 * @param velocities The x and y of one for all, or of one for each. In metres a second.
 * @param desc NULL gives the defaults.
 */
SunfleckStatus sunfleck_fire_projectiles(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    const float* positions,
    size_t positions_count,
    const float* velocities,
    size_t velocities_count,
    const SunfleckProjectileDesc* desc,
    SunfleckSpawned* result
);

/**
 * Gives the GPU steps to take. It waits if the GPU is more than 32 steps behind, or has paths to find.
 * @param steps Usually 1.
 */
SunfleckStatus sunfleck_step_crowd(SunfleckEngine* engine, SunfleckCrowd crowd, uint32_t steps);

/**
 * Takes the steps that fit in a frame's time, and shows the crowd between steps so that it moves
 * smoothly. Time past a quarter of a second is dropped.
 * @param seconds In seconds. From 0 to 1000000. Overshoots are clamped.
 * @param result How many steps that was.
 */
SunfleckStatus sunfleck_advance_crowd(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    float seconds,
    uint32_t* result
);

/**
 * The events that have reached the host since the last call. It asks the GPU for the rest, and does not
 * wait.
 */
SunfleckStatus sunfleck_poll_crowd_events(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    SunfleckCrowdEvents* result
);

/** Waits for all events that have not been returned yet. */
SunfleckStatus sunfleck_read_crowd_events(
    SunfleckEngine* engine,
    SunfleckCrowd crowd,
    SunfleckCrowdEvents* result
);

/** The newest state to reach the host since the last call. It asks the GPU for another, and does not wait. */
SunfleckStatus sunfleck_poll_agents(SunfleckEngine* engine, SunfleckCrowd crowd, SunfleckAgentStates* result);

/** Waits for the state after all calls so far. */
SunfleckStatus sunfleck_read_agents(SunfleckEngine* engine, SunfleckCrowd crowd, SunfleckAgentStates* result);

#ifdef __cplusplus
}
#endif

#endif
