// Generated from manifest/sunfleck.json by `cargo xtask generate`. Do not edit.

import type { Handle, Quat, Vec2, Vec3, Vec4 } from "../src/basics.js";

/** A place in the hierarchy, and whatever stands there: surfaces, a light, a camera. */
export type Node = Handle<"Node">;

/** Triangles that any number of nodes share. */
export type Mesh = Handle<"Mesh">;

/** How surfaces reflect, transmit and emit light. */
export type Material = Handle<"Material">;

/** An image that materials read. */
export type Texture = Handle<"Texture">;

/** A loaded file, from which instances are made. */
export type Model = Handle<"Model">;

/** An animation of particular nodes. */
export type Clip = Handle<"Clip">;

/** A tree of primitives and operators. */
export type Shape = Handle<"Shape">;

/** A sheet of sprites, cut into cells. */
export type Atlas = Handle<"Atlas">;

/** Sprites of one atlas that are drawn together. */
export type SpriteLayer = Handle<"SpriteLayer">;

/** Agents and projectiles that are simulated together. */
export type Crowd = Handle<"Crowd">;

/**
 * How a call ended. A call that fails changes nothing, and the engine goes on working.
 * - `ok`: The call succeeded.
 * - `invalid-argument`: An argument is out of range or malformed, or a file is broken.
 * - `invalid-handle`: A handle is null, destroyed, of another type, or from another engine.
 * - `invalid-state`: The call makes no sense now, or the object is still in use.
 * - `buffer-too-small`: The caller's array is too short for the result.
 * - `not-found`: A file, or an object of that name, does not exist.
 * - `io`: A file cannot be read or written.
 * - `unsupported`: The adapter, the system or the file needs a feature that is absent.
 * - `limit`: The input is past a limit of Sunfleck or of the adapter.
 * - `no-adapter`: No GPU adapter was found. The message says what to install.
 * - `out-of-memory`: The GPU has no memory left.
 * - `device-lost`: The driver has dropped the GPU device.
 * - `cancelled`: The progress callback stopped the call.
 * - `internal`: A fault in Sunfleck or in the driver.
 */
export type Status =
    | "ok"
    | "invalid-argument"
    | "invalid-handle"
    | "invalid-state"
    | "buffer-too-small"
    | "not-found"
    | "io"
    | "unsupported"
    | "limit"
    | "no-adapter"
    | "out-of-memory"
    | "device-lost"
    | "cancelled"
    | "internal";

/**
 * The graphics API that drives the GPU.
 * - `auto`: The best one at hand.
 * - `vulkan`: Vulkan.
 * - `dx12`: Direct3D 12.
 * - `metal`: Metal.
 */
export type Backend =
    | "auto"
    | "vulkan"
    | "dx12"
    | "metal";

/**
 * How much a log message matters.
 * - `error`: Something failed.
 * - `warning`: Something will not work as meant.
 * - `info`: A notable event.
 * - `debug`: Detail for finding faults.
 */
export type LogLevel =
    | "error"
    | "warning"
    | "info"
    | "debug";

/**
 * How the frames of an interactive loop are lit.
 * - `off`: Raster.
 * - `progressive`: Samples accumulate for as long as nothing changes.
 * - `realtime`: A few paths a pixel, denoised, for scenes in motion.
 */
export type PathTracing =
    | "off"
    | "progressive"
    | "realtime";

/**
 * What finds the surface that a ray hits.
 * - `auto`: Ray queries on a real GPU that has them, otherwise `bvh`.
 * - `ray-query`: Ray-tracing hardware.
 * - `bvh`: A compute shader, which runs on any adapter.
 */
export type Tracer =
    | "auto"
    | "ray-query"
    | "bvh";

/**
 * How the progressive mode schedules its paths. The picture is the same.
 * - `auto`: The one that was measured to be faster, which is `megakernel`.
 * - `megakernel`: A thread follows each path to its end.
 * - `wavefront`: A dispatch for each bounce, over the paths that are left.
 */
export type Pipeline =
    | "auto"
    | "megakernel"
    | "wavefront";

/**
 * What a path carries in the progressive mode.
 * - `rgb`: Red, green and blue.
 * - `spectral`: Eight wavelengths, for dispersion and absorption spectra.
 * - `polarized`: Those and a Stokes vector, for birefringence, pleochroism and polarisers.
 */
export type Transport =
    | "rgb"
    | "spectral"
    | "polarized";

/**
 * The spectrum of white light, scaled to a luminance of 1.
 * - `d65`: Noon daylight, which looks white.
 * - `d50`: Warmer daylight.
 * - `a`: A tungsten lamp.
 * - `e`: Equal energy at every wavelength.
 * - `f2`: A cool white fluorescent tube.
 * - `f11`: A three-band fluorescent tube.
 */
export type Illuminant =
    | "d65"
    | "d50"
    | "a"
    | "e"
    | "f2"
    | "f11";

/**
 * How samples are spread around a pixel.
 * - `box`: The pixel's own square.
 * - `tent`: A triangle that reaches the neighbours' centres.
 * - `gaussian`: A standard deviation of 0.4 pixels, cut off at 1.5.
 */
export type PixelFilter =
    | "box"
    | "tent"
    | "gaussian";

/**
 * The denoiser's trade of time for detail.
 * - `auto`: `high` on a GPU, and `fast` on a software adapter.
 * - `fast`: The small network, which takes half the arithmetic.
 * - `high`: The base network.
 */
export type DenoiseQuality =
    | "auto"
    | "fast"
    | "high";

/**
 * How radiance is fitted into the display's range.
 * - `agx`: AgX: bright colours fade toward white.
 * - `pbr-neutral`: Khronos PBR Neutral: base colours stay true.
 * - `aces`: ACES: a filmic look with more contrast.
 * - `none`: Clips at 1.
 */
export type ToneMapping =
    | "agx"
    | "pbr-neutral"
    | "aces"
    | "none";

/**
 * A picture of what the camera sees first.
 * - `albedo`: Reflectance: 3 numbers a pixel.
 * - `normal`: The shading normal in world space: 3 numbers a pixel.
 * - `depth`: Depth in metres: 1 number a pixel.
 */
export type Layer =
    | "albedo"
    | "normal"
    | "depth";

/**
 * What alpha does.
 * - `opaque`: Nothing.
 * - `mask`: Cuts the surface out where it is under `alphaCutoff`.
 * - `blend`: Is the share of light that the surface stops.
 */
export type AlphaMode =
    | "opaque"
    | "mask"
    | "blend";

/**
 * What a texture multiplies. The slot decides whether it is read as sRGB.
 * - `base-color`: sRGB colour, and alpha.
 * - `metallic-roughness`: Roughness in green, metallic in blue.
 * - `normal`: A tangent-space normal.
 * - `occlusion`: Baked occlusion in red. Only raster reads it.
 * - `emissive`: sRGB colour.
 * - `specular`: Alpha.
 * - `specular-color`: sRGB colour.
 * - `glossiness`: Alpha multiplies one minus the roughness.
 * - `transmission`: Red.
 * - `diffuse-transmission`: Alpha.
 * - `diffuse-transmission-color`: sRGB colour.
 * - `clearcoat`: Red.
 * - `clearcoat-roughness`: Green.
 * - `clearcoat-normal`: A tangent-space normal.
 * - `sheen-color`: sRGB colour.
 * - `sheen-roughness`: Alpha.
 * - `iridescence`: Red.
 * - `iridescence-thickness`: Green chooses between the two thicknesses.
 * - `anisotropy`: Direction in red and green, strength in blue.
 */
export type TextureSlot =
    | "base-color"
    | "metallic-roughness"
    | "normal"
    | "occlusion"
    | "emissive"
    | "specular"
    | "specular-color"
    | "glossiness"
    | "transmission"
    | "diffuse-transmission"
    | "diffuse-transmission-color"
    | "clearcoat"
    | "clearcoat-roughness"
    | "clearcoat-normal"
    | "sheen-color"
    | "sheen-roughness"
    | "iridescence"
    | "iridescence-thickness"
    | "anisotropy";

/**
 * What lies beyond a texture's edge.
 * - `repeat`: The texture again.
 * - `clamp`: Its edge.
 * - `mirror`: Its mirror image.
 */
export type Wrap =
    | "repeat"
    | "clamp"
    | "mirror";

/**
 * The shape of a light.
 * - `point`: Shines in all directions. Its intensity is per steradian.
 * - `spot`: A point that shines in a cone.
 * - `sun`: Infinitely far away. Its intensity is irradiance.
 * - `rectangle`: Shines from its -Z side. Its intensity is radiance.
 */
export type LightKind =
    | "point"
    | "spot"
    | "sun"
    | "rectangle";

/**
 * How a camera flattens the scene.
 * - `perspective`: Rays leave one point.
 * - `orthographic`: Rays are parallel.
 */
export type Projection =
    | "perspective"
    | "orthographic";

/**
 * What a channel drives.
 * - `position`: 3 numbers a key.
 * - `rotation`: A quaternion a key.
 * - `scale`: 3 numbers a key.
 * - `morph-weights`: A number a key for each morph target.
 */
export type Property =
    | "position"
    | "rotation"
    | "scale"
    | "morph-weights";

/**
 * How values change between keys, as in glTF.
 * - `linear`: In a straight line, or along the shortest arc.
 * - `step`: At the keys.
 * - `cubic-spline`: Each key has three values: the tangent in, the value, and the tangent out.
 */
export type Interpolation =
    | "linear"
    | "step"
    | "cubic-spline";

/**
 * A standard cut.
 * - `round-brilliant`: 57 facets and a girdle.
 * - `emerald`: A rectangle with cut corners, in three steps.
 * - `princess`: A square with chevrons on its pavilion.
 */
export type Cut =
    | "round-brilliant"
    | "emerald"
    | "princess";

/**
 * Where text stands beside its position.
 * - `left`: It begins there.
 * - `center`: It is centred there.
 * - `right`: It ends there.
 */
export type Align =
    | "left"
    | "center"
    | "right";

/**
 * A preset of the realtime settings.
 * - `low`: For slow GPUs.
 * - `medium`: The defaults.
 * - `high`: A finer grid, and more rays.
 * - `ultra`: Traces every pixel.
 */
export type Quality =
    | "low"
    | "medium"
    | "high"
    | "ultra";

/**
 * What fills the G-buffer.
 * - `auto`: Whichever is faster on the adapter.
 * - `raster`: The rasteriser.
 * - `traced`: Primary rays.
 */
export type PrimaryVisibility =
    | "auto"
    | "raster"
    | "traced";

/**
 * Where the realtime mode takes the sun's shadows from.
 * - `traced`: Rays.
 * - `cascades`: The raster mode's shadow maps.
 */
export type SunShadows =
    | "traced"
    | "cascades";

/**
 * What frames show in place of the picture.
 * - `off`: The picture.
 * - `depth`: The G-buffer's depth.
 * - `normal`: Its normals.
 * - `albedo`: Its albedo.
 * - `motion`: Motion vectors.
 * - `instance`: Which instance is seen.
 * - `primitive`: Which triangle is seen.
 * - `depth-error`: Traced depth against the G-buffer's.
 * - `sun-visibility`: Where the sun is seen from.
 * - `raw-radiance`: Radiance before denoising.
 * - `history-length`: How many frames the denoiser remembers.
 * - `variance`: The denoiser's estimate of the noise.
 * - `traversal-cost`: The work of tracing a primary ray.
 */
export type DebugView =
    | "off"
    | "depth"
    | "normal"
    | "albedo"
    | "motion"
    | "instance"
    | "primitive"
    | "depth-error"
    | "sun-visibility"
    | "raw-radiance"
    | "history-length"
    | "variance"
    | "traversal-cost";

/**
 * What a host's window belongs to.
 * - `win32`: `window` is an HWND, and `display` its HINSTANCE or 0.
 * - `xlib`: `window` is a Window, and `display` a Display pointer.
 * - `xcb`: `window` is an xcb_window_t, and `display` an xcb_connection_t pointer.
 * - `wayland`: `window` is a wl_surface pointer, and `display` a wl_display pointer.
 * - `appkit`: `window` is an NSView pointer.
 */
export type WindowSystem =
    | "win32"
    | "xlib"
    | "xcb"
    | "wayland"
    | "appkit";

/** A mouse button, or a key by its place on a US keyboard. */
export type Key =
    | "a"
    | "b"
    | "c"
    | "d"
    | "e"
    | "f"
    | "g"
    | "h"
    | "i"
    | "j"
    | "k"
    | "l"
    | "m"
    | "n"
    | "o"
    | "p"
    | "q"
    | "r"
    | "s"
    | "t"
    | "u"
    | "v"
    | "w"
    | "x"
    | "y"
    | "z"
    | "digit0"
    | "digit1"
    | "digit2"
    | "digit3"
    | "digit4"
    | "digit5"
    | "digit6"
    | "digit7"
    | "digit8"
    | "digit9"
    | "f1"
    | "f2"
    | "f3"
    | "f4"
    | "f5"
    | "f6"
    | "f7"
    | "f8"
    | "f9"
    | "f10"
    | "f11"
    | "f12"
    | "arrow-up"
    | "arrow-down"
    | "arrow-left"
    | "arrow-right"
    | "space"
    | "enter"
    | "escape"
    | "tab"
    | "backspace"
    | "delete"
    | "insert"
    | "home"
    | "end"
    | "page-up"
    | "page-down"
    | "shift-left"
    | "shift-right"
    | "control-left"
    | "control-right"
    | "alt-left"
    | "alt-right"
    | "super-left"
    | "super-right"
    | "caps-lock"
    | "minus"
    | "equal"
    | "bracket-left"
    | "bracket-right"
    | "backslash"
    | "semicolon"
    | "quote"
    | "backquote"
    | "comma"
    | "period"
    | "slash"
    | "numpad0"
    | "numpad1"
    | "numpad2"
    | "numpad3"
    | "numpad4"
    | "numpad5"
    | "numpad6"
    | "numpad7"
    | "numpad8"
    | "numpad9"
    | "numpad-add"
    | "numpad-subtract"
    | "numpad-multiply"
    | "numpad-divide"
    | "numpad-decimal"
    | "numpad-enter"
    | "mouse-left"
    | "mouse-right"
    | "mouse-middle";

/** A gamepad's button, by its place. */
export type GamepadButton =
    | "south"
    | "east"
    | "west"
    | "north"
    | "left-bumper"
    | "right-bumper"
    | "select"
    | "start"
    | "left-stick"
    | "right-stick"
    | "dpad-up"
    | "dpad-down"
    | "dpad-left"
    | "dpad-right";

/** A stick runs from -1 to 1, rightward and upward. A trigger runs from 0 to 1. */
export type GamepadAxis =
    | "left-x"
    | "left-y"
    | "right-x"
    | "right-y"
    | "left-trigger"
    | "right-trigger";

/**
 * What a node of a shape is, and the fields that it reads.
 * - `sphere`: `radius`.
 * - `box`: `size` and `rounding`.
 * - `cylinder`: `radius`, `height` and `rounding`.
 * - `torus`: `radius` to the middle of the tube, and `tubeRadius`.
 * - `plane`: All that is below y = 0.
 * - `capsule`: `radius`, and `height` between the centres of its ends.
 * - `cone`: `radius` at the bottom, `topRadius` and `height`.
 * - `ellipsoid`: `size`.
 * - `hexagonal-prism`: `radius` to the corners, two of which lie along X, and `height`.
 * - `union`: Of `operand` and `second`, with `blend`.
 * - `intersection`: Of `operand` and `second`, with `blend`.
 * - `difference`: `operand` without `second`, with `blend`.
 * - `move`: By `vector`.
 * - `rotate`: By `rotation`.
 * - `scale`: By `size` along each axis.
 * - `round`: Grows by `rounding` on every side.
 * - `shell`: A wall of `thickness`, half inside the surface and half outside.
 * - `mirror`: The operand, and its image in the plane through the origin whose normal is `vector`.
 * - `twist`: About Y, at `rate`.
 * - `bend`: Curls the X axis toward +Y, at `rate`.
 * - `repeat`: `count` copies along each axis, `vector` apart, with `variation`. An axis whose spacing is
 * 0 has one copy.
 * - `paint`: Gives `material` to the primitives below that have none from a nearer node.
 */
export type ShapeOp =
    | "sphere"
    | "box"
    | "cylinder"
    | "torus"
    | "plane"
    | "capsule"
    | "cone"
    | "ellipsoid"
    | "hexagonal-prism"
    | "union"
    | "intersection"
    | "difference"
    | "move"
    | "rotate"
    | "scale"
    | "round"
    | "shell"
    | "mirror"
    | "twist"
    | "bend"
    | "repeat"
    | "paint";

/**
 * Where a crowd is shown.
 * - `sprites`: As sprites, through the 2D camera.
 * - `billboards`: In the scene, as upright cut-outs. One crowd at a time can be in the scene.
 * - `capsules`: In the scene, each as wide as its agent, as tall as its sprite and of the sprite's mean
 * colour.
 * - `hidden`: Nowhere. It is still simulated.
 */
export type CrowdMode =
    | "sprites"
    | "billboards"
    | "capsules"
    | "hidden";

/**
 * How an agent's sprite, which is drawn facing right, shows the way that it walks.
 * - `none`: It does not.
 * - `mirror`: It is mirrored when it faces left.
 * - `rotate`: It turns, as if seen from above. Billboards stay upright.
 */
export type Turning =
    | "none"
    | "mirror"
    | "rotate";

/** Receives a log message, on any thread. */
export type LogCallback = (level: LogLevel, message: string) => void;

/** Which GPU an engine uses, and the size of its picture. */
export interface EngineDesc {
    /**
     * The picture's width. In pixels. From 1 to 16384.
     * @defaultValue `1280`
     */
    width?: number;
    /**
     * The picture's height. In pixels. From 1 to 16384.
     * @defaultValue `720`
     */
    height?: number;
    /**
     * The graphics API.
     * @defaultValue `"auto"`
     */
    backend?: Backend;
    /** Part of an adapter's name, in any case. Without it the most capable adapter is taken. */
    adapter?: string | null;
}

/** What an adapter is and what it can do. */
export interface Capabilities {
    /** The adapter's name. */
    name: string;
    /** The graphics API. */
    backend: Backend;
    /** The driver and its version. */
    driver: string;
    /** It runs on the CPU. */
    software: boolean;
    /** It can use the `rayQuery` tracer. Every adapter can use `bvh`. */
    rayQuery: boolean;
    /** Shaders can index arrays of textures. */
    bindingArrays: boolean;
    /** It can time passes. */
    timestamps: boolean;
    /** The largest buffer that a shader can read. In bytes. */
    maxBufferBytes: number;
    /** The longest side of a texture. In pixels. */
    maxTextureSize: number;
}

/** What is traced. A change restarts accumulation. */
export interface RenderSettings {
    /**
     * The picture's width. In pixels. From 1 to 16384.
     * @defaultValue `1280`
     */
    width: number;
    /**
     * The picture's height. In pixels. From 1 to 16384.
     * @defaultValue `720`
     */
    height: number;
    /**
     * Scattering events on a path: 1 is direct light only. From 0 to 256.
     * @defaultValue `8`
     */
    bounces: number;
    /**
     * Another seed gives other noise.
     * @defaultValue `0`
     */
    seed: number;
    /**
     * How samples are spread around a pixel.
     * @defaultValue `"gaussian"`
     */
    filter: PixelFilter;
    /**
     * What finds the surface that a ray hits.
     * @defaultValue `"auto"`
     */
    tracer: Tracer;
    /**
     * Ends dim paths early, without bias.
     * @defaultValue `true`
     */
    russianRoulette: boolean;
    /**
     * The brightest that indirect light may be in the first sample. The limit relaxes as samples grow. 0
     * is no limit. At least 0.
     * @defaultValue `0`
     */
    fireflyClamp: number;
    /** Turns all but emitters into two-sided matte surfaces of this albedo. From 0 to 1. */
    clay: number | null;
    /**
     * The picture is clear where the camera would see the backdrop, directly or through glass. The
     * environment still lights the scene.
     * @defaultValue `false`
     */
    transparentBackground: boolean;
    /**
     * How paths are scheduled.
     * @defaultValue `"auto"`
     */
    pipeline: Pipeline;
    /**
     * The most memory that the wavefront pipeline's paths take. At least 1.
     * @defaultValue `512`
     */
    wavefrontMegabytes: number;
    /**
     * What a path carries.
     * @defaultValue `"rgb"`
     */
    transport: Transport;
    /**
     * The spectrum of white lights, unless `transport` is `rgb`.
     * @defaultValue `"d65"`
     */
    illuminant: Illuminant;
    /** Makes all light of this one wavelength, in place of `illuminant`. In nanometres. From 380 to 780. */
    wavelength: number | null;
    /**
     * The number of the first sample. Machines that each take another range make parts that merge into
     * one picture. From 0 to 2147483647.
     * @defaultValue `0`
     */
    firstSample: number;
}

/** How radiance becomes display pixels. None of it restarts accumulation or touches raw radiance. */
export interface DisplaySettings {
    /**
     * Added to the metered exposure if `autoExposure` is on. In stops. From -64 to 64.
     * @defaultValue `0`
     */
    exposure: number;
    /**
     * Meters the picture.
     * @defaultValue `false`
     */
    autoExposure: boolean;
    /**
     * How radiance is fitted into the display's range.
     * @defaultValue `"pbr-neutral"`
     */
    toneMapping: ToneMapping;
    /**
     * Cleans the progressive mode's display pixels with the built-in neural denoiser, in stills and in
     * frames. A finished checkpoint then also holds the denoiser's guides, without which a merged picture
     * stays raw. Since 0.2.0.
     * @defaultValue `true`
     */
    denoise: boolean;
    /**
     * Which network the denoiser runs. Since 0.2.0.
     * @defaultValue `"auto"`
     */
    denoiseQuality: DenoiseQuality;
}

/** A level ground that shows only the shadows and reflections on it. It does not light the scene. */
export interface ShadowCatcher {
    /**
     * A point on it. In metres.
     * @defaultValue `[0, 0, 0]`
     */
    center: Vec3;
    /**
     * It fades out toward this distance from its centre. 0 is endless. In metres. At least 0.
     * @defaultValue `0`
     */
    radius: number;
    /**
     * The opacity of a full shadow. From 0 to 1.
     * @defaultValue `1`
     */
    shadow: number;
    /**
     * The opacity of reflections. From 0 to 1.
     * @defaultValue `0`
     */
    reflection: number;
}

/** How far a still is taken. */
export interface RenderOptions {
    /**
     * Samples a pixel, counting those already there. With 0, each part of the picture is sampled until it
     * meets `noiseThreshold` or has `maxSamples`. From 0 to 16777216.
     * @defaultValue `0`
     */
    samples?: number;
    /**
     * Also gives the denoised picture to `readRadiance` and EXR files, which are otherwise raw. Display
     * pixels are then denoised whatever the display settings say.
     * @defaultValue `false`
     */
    denoise?: boolean;
    /**
     * A file that keeps the samples. The render resumes from it if it exists, and writes it at intervals,
     * when cancelled, and at the end. It never loses samples, and one of another scene or other settings
     * is refused.
     */
    checkpoint?: string | null;
    /**
     * How often the checkpoint is written. In seconds. At least 0.
     * @defaultValue `60`
     */
    checkpointInterval?: number;
    /**
     * The noise at which sampling stops if `samples` is 0, as a root mean square of display values from 0
     * to 1, before denoising. With a checkpoint every pixel gets `maxSamples` instead. From 0 to 1. Since
     * 0.2.0.
     * @defaultValue `0.01`
     */
    noiseThreshold?: number;
    /**
     * The most samples that a pixel gets if `samples` is 0. Without it, 1,024 on a GPU, and from 16 to 64
     * on a software adapter, by the picture's size. From 1 to 16777216. Since 0.2.0.
     */
    maxSamples?: number | null;
    /**
     * Sampling ends after this long, and the render succeeds with the samples that it has. Every pixel
     * gets at least one. In seconds. Over 0. Since 0.2.0.
     */
    timeLimit?: number | null;
}

/** What a saved image holds. */
export interface SaveOptions {
    /**
     * Adds `albedo`, `normal`, `depth` and `node` layers, of the scene that the picture shows. Only for
     * EXR.
     * @defaultValue `false`
     */
    layers?: boolean;
    /**
     * Adds the picture in CIE XYZ, as the layer `xyz`. Only for EXR.
     * @defaultValue `false`
     */
    xyz?: boolean;
    /**
     * Adds the layers `S0` to `S3` of `readStokes`. Only for EXR.
     * @defaultValue `false`
     */
    stokes?: boolean;
    /**
     * Bits a channel: 16 gives a 16-bit PNG or a half-float EXR. Without it EXR has 32, and the other
     * formats 8. Since 0.2.0.
     */
    bitDepth?: number | null;
    /** More gives a larger and truer file. Without it, 90. Only for JPEG. From 1 to 100. Since 0.2.0. */
    jpegQuality?: number | null;
    /**
     * Adds anti-aliased Cryptomatte masks of the objects and the materials, with their names. Only for
     * EXR. Since 0.2.0.
     * @defaultValue `false`
     */
    cryptomatte?: boolean;
}

/** The state of the picture. */
export interface Statistics {
    /** Samples a pixel so far. Where they differ, the most that any pixel has. */
    samples: number;
    /** Rays traced for them. */
    rays: number;
    /** Samples that were dropped for being NaN or infinite. */
    nonFiniteSamples: number;
    /** GPU memory in use, where the back end tells. In bytes. */
    gpuBytes: number;
    /** The tracer in use, never `auto`. */
    tracer: Tracer;
    /** Rays that ran out of steps among the shapes, and were taken to miss them. */
    unfinishedRays: number;
    /** The picture's width. A render keeps the size that it was called with. In pixels. Since 0.2.0. */
    width: number;
    /** The picture's height. In pixels. Since 0.2.0. */
    height: number;
    /**
     * Samples a pixel on average, which is less than `samples` where clean parts stopped early. Since
     * 0.2.0.
     */
    meanSamples: number;
}

/**
 * What a checkpoint holds. The display settings are those of the render that last added samples, or in
 * format 1 the defaults.
 */
export interface CheckpointInfo {
    /** The version of the file's format. */
    format: number;
    /** The picture's width. In pixels. */
    width: number;
    /** The picture's height. In pixels. */
    height: number;
    /** The number of its first sample. */
    firstSample: number;
    /** Samples a pixel. */
    samples: number;
    /** As in the display settings. In stops. */
    exposure: number;
    /** As in the display settings. */
    autoExposure: boolean;
    /** As in the display settings. */
    toneMapping: ToneMapping;
}

/** The GPU time of one pass. */
export interface PassTime {
    /** The pass. */
    name: string;
    /** Its time on the GPU. In milliseconds. */
    milliseconds: number;
}

/** A new node. */
export interface NodeDesc {
    /**
     * A name to find it by.
     * @defaultValue `""`
     */
    name?: string;
    /** The node that carries it. */
    parent?: Node | null;
    /**
     * In its parent's space. In metres.
     * @defaultValue `[0, 0, 0]`
     */
    position?: Vec3;
    /**
     * In its parent's space.
     * @defaultValue `[0, 0, 0, 1]`
     */
    rotation?: Quat;
    /**
     * Along its own axes.
     * @defaultValue `[1, 1, 1]`
     */
    scale?: Vec3;
    /** Turns -Z toward this point of its parent's space, in place of `rotation`. In metres. */
    target?: Vec3 | null;
    /** What it shows. Any number of nodes share a mesh. */
    mesh?: Mesh | null;
    /** The mesh's material. Without one it is white plastic. */
    material?: Material | null;
    /**
     * A hidden node hides all below it.
     * @defaultValue `true`
     */
    visible?: boolean;
    /** A signed-distance shape that it shows. */
    shape?: Shape | null;
}

/** A node's place in its parent's space. */
export interface Transform {
    /**
     * Applied last. In metres.
     * @defaultValue `[0, 0, 0]`
     */
    position: Vec3;
    /**
     * Any length but 0.
     * @defaultValue `[0, 0, 0, 1]`
     */
    rotation: Quat;
    /**
     * Applied first.
     * @defaultValue `[1, 1, 1]`
     */
    scale: Vec3;
}

/** The kinds of ray that meet a node. */
export interface RayVisibility {
    /**
     * The camera sees it, and `pick` finds it.
     * @defaultValue `true`
     */
    camera: boolean;
    /**
     * It shows in specular reflections, and through solid or rough glass.
     * @defaultValue `true`
     */
    reflections: boolean;
    /**
     * It casts shadows, and bounces light onto matte surfaces.
     * @defaultValue `true`
     */
    shadows: boolean;
    /**
     * Ray casts and `pick` meet it.
     * @defaultValue `true`
     */
    rayCasts: boolean;
}

/** What a node is. */
export interface NodeInfo {
    /** Its name. */
    name: string;
    /** The node that carries it. */
    parent: Node | null;
    /** Its own flag, whatever its parent's. */
    visible: boolean;
    /** It has a light. */
    hasLight: boolean;
    /** It has a camera. */
    hasCamera: boolean;
    /** The model, if the node is the root of an instance. */
    model: Model | null;
    /** The shape that it shows. */
    shape: Shape | null;
}

/** A mesh with its material. */
export interface Surface {
    /** The shape. */
    mesh: Mesh;
    /** Without one it is white plastic. */
    material: Material | null;
}

/** An axis-aligned box in world space. */
export interface Bounds {
    /** There is no visible surface, and both corners are 0. */
    empty: boolean;
    /** The low corner. In metres. */
    min: Vec3;
    /** The high corner. In metres. */
    max: Vec3;
}

/** A mesh from arrays. Each attribute is empty or covers every vertex. */
export interface MeshDesc {
    /** 3 numbers a vertex. In metres. */
    positions: Float32Array | ArrayLike<number>;
    /**
     * 3 vertices a triangle. Without them, the vertices are taken in order.
     * @defaultValue `[]`
     */
    indices?: Uint32Array | ArrayLike<number>;
    /**
     * 3 numbers a vertex. Without them the mesh is faceted.
     * @defaultValue `[]`
     */
    normals?: Float32Array | ArrayLike<number>;
    /**
     * 4 numbers a vertex, the last being the bitangent's sign. Without them the UVs give them.
     * @defaultValue `[]`
     */
    tangents?: Float32Array | ArrayLike<number>;
    /**
     * 2 numbers a vertex, with V pointing down.
     * @defaultValue `[]`
     */
    uvs?: Float32Array | ArrayLike<number>;
    /**
     * UV set 1.
     * @defaultValue `[]`
     */
    secondUvs?: Float32Array | ArrayLike<number>;
    /**
     * Linear RGBA, multiplying the base colour and alpha.
     * @defaultValue `[]`
     */
    colors?: Float32Array | ArrayLike<number>;
    /**
     * 4 indices a vertex, into the joints of the node's skin.
     * @defaultValue `[]`
     */
    joints?: Uint32Array | ArrayLike<number>;
    /**
     * A weight for each of `joints`.
     * @defaultValue `[]`
     */
    weights?: Float32Array | ArrayLike<number>;
}

/** Displacements of a mesh's vertices. Each array is empty or has 3 numbers a vertex. */
export interface MorphTarget {
    /**
     * Added to the positions. In metres.
     * @defaultValue `[]`
     */
    positions?: Float32Array | ArrayLike<number>;
    /**
     * Added to the normals.
     * @defaultValue `[]`
     */
    normals?: Float32Array | ArrayLike<number>;
    /**
     * Added to the tangents.
     * @defaultValue `[]`
     */
    tangents?: Float32Array | ArrayLike<number>;
}

/** A material. The defaults are white plastic. */
export interface MaterialDesc {
    /**
     * A name to find it by.
     * @defaultValue `""`
     */
    name: string;
    /**
     * The diffuse colour, or a metal's reflectance. From 0 to 1.
     * @defaultValue `[1, 1, 1]`
     */
    baseColor: Vec3;
    /**
     * 0 is a dielectric, 1 a metal. From 0 to 1.
     * @defaultValue `0`
     */
    metallic: number;
    /**
     * 0 is a mirror. From 0 to 1.
     * @defaultValue `0.5`
     */
    roughness: number;
    /**
     * Emitted radiance, before `emissiveStrength`. At least 0.
     * @defaultValue `[0, 0, 0]`
     */
    emissive: Vec3;
    /**
     * Multiplies `emissive`. At least 0.
     * @defaultValue `1`
     */
    emissiveStrength: number;
    /**
     * Coverage, as `alphaMode` reads it. From 0 to 1.
     * @defaultValue `1`
     */
    alpha: number;
    /**
     * What alpha does.
     * @defaultValue `"opaque"`
     */
    alphaMode: AlphaMode;
    /**
     * The threshold of `mask`. At least 0.
     * @defaultValue `0.5`
     */
    alphaCutoff: number;
    /**
     * The camera sees the back too, and the back emits too.
     * @defaultValue `false`
     */
    doubleSided: boolean;
    /**
     * Shows its base colour whatever the light.
     * @defaultValue `false`
     */
    unlit: boolean;
    /**
     * The strength of the normal texture.
     * @defaultValue `1`
     */
    normalScale: number;
    /**
     * The strength of the occlusion texture. From 0 to 1.
     * @defaultValue `1`
     */
    occlusionStrength: number;
    /**
     * The index of refraction: at least 1, or 0 to make `specularColor` the reflectance itself. At least
     * 0.
     * @defaultValue `1.5`
     */
    ior: number;
    /**
     * The strength of a dielectric's reflection. From 0 to 1.
     * @defaultValue `1`
     */
    specular: number;
    /**
     * Tints that reflection, seen head on. At least 0.
     * @defaultValue `[1, 1, 1]`
     */
    specularColor: Vec3;
    /**
     * The share of light that passes through as in glass. From 0 to 1.
     * @defaultValue `0`
     */
    transmission: number;
    /**
     * The mesh bounds a volume that refracts and absorbs, instead of being a thin wall.
     * @defaultValue `false`
     */
    solid: boolean;
    /**
     * What white light becomes after `attenuationDistance` in the volume. From 0 to 1.
     * @defaultValue `[1, 1, 1]`
     */
    attenuationColor: Vec3;
    /**
     * 0 is a clear volume. In metres. At least 0.
     * @defaultValue `0`
     */
    attenuationDistance: number;
    /**
     * 20 over the Abbe number. At least 0.
     * @defaultValue `0`
     */
    dispersion: number;
    /**
     * The share of diffuse light that passes through, as in a leaf. From 0 to 1.
     * @defaultValue `0`
     */
    diffuseTransmission: number;
    /**
     * The colour of that light. From 0 to 1.
     * @defaultValue `[1, 1, 1]`
     */
    diffuseTransmissionColor: Vec3;
    /**
     * The strength of a varnish over the rest. From 0 to 1.
     * @defaultValue `0`
     */
    clearcoat: number;
    /**
     * The varnish's roughness. From 0 to 1.
     * @defaultValue `0`
     */
    clearcoatRoughness: number;
    /**
     * The strength of the varnish's normal texture.
     * @defaultValue `1`
     */
    clearcoatNormalScale: number;
    /**
     * The colour of a fuzz, as on velvet. Black is none. From 0 to 1.
     * @defaultValue `[0, 0, 0]`
     */
    sheenColor: Vec3;
    /**
     * The fuzz's roughness. From 0 to 1.
     * @defaultValue `0`
     */
    sheenRoughness: number;
    /**
     * The strength of a thin film, as on a soap bubble. From 0 to 1.
     * @defaultValue `0`
     */
    iridescence: number;
    /**
     * The film's index of refraction. At least 1.
     * @defaultValue `1.3`
     */
    iridescenceIor: number;
    /**
     * The film's thickness at texture values 0 and 1. Without a texture the second holds. In nanometres.
     * At least 0.
     * @defaultValue `[100, 400]`
     */
    iridescenceThickness: Vec2;
    /**
     * Stretches reflections along the tangent, as on brushed metal. From 0 to 1.
     * @defaultValue `0`
     */
    anisotropy: number;
    /**
     * Turns that direction toward the bitangent. In radians.
     * @defaultValue `0`
     */
    anisotropyRotation: number;
    /** The `baseColor` slot. `setMaterialTexture` reaches every slot, and how it is read. */
    baseColorTexture: Texture | null;
    /** The `metallic-roughness` slot. */
    metallicRoughnessTexture: Texture | null;
    /** The `normal` slot. */
    normalTexture: Texture | null;
    /** The `occlusion` slot. */
    occlusionTexture: Texture | null;
    /** The `emissive` slot. */
    emissiveTexture: Texture | null;
}

/** How a material reads a texture. The transform is that of KHR_texture_transform. */
export interface TextureUse {
    /** Without one the slot is empty. */
    texture: Texture | null;
    /**
     * Which of the mesh's UVs. From 0 to 1.
     * @defaultValue `0`
     */
    uvSet: number;
    /**
     * Added to the UVs last.
     * @defaultValue `[0, 0]`
     */
    offset: Vec2;
    /**
     * Counter-clockwise. In radians.
     * @defaultValue `0`
     */
    rotation: number;
    /**
     * Multiplies the UVs first.
     * @defaultValue `[1, 1]`
     */
    scale: Vec2;
    /**
     * Beyond the left and right edges.
     * @defaultValue `"repeat"`
     */
    wrapU: Wrap;
    /**
     * Beyond the top and bottom edges.
     * @defaultValue `"repeat"`
     */
    wrapV: Wrap;
    /**
     * Magnified texels stay square.
     * @defaultValue `false`
     */
    nearest: boolean;
}

/** A light. Each kind reads only its own fields. */
export interface LightDesc {
    /**
     * Its shape.
     * @defaultValue `"point"`
     */
    kind: LightKind;
    /**
     * Multiplies `intensity`. At least 0.
     * @defaultValue `[1, 1, 1]`
     */
    color: Vec3;
    /**
     * In the unit of its kind. At least 0.
     * @defaultValue `1`
     */
    intensity: number;
    /**
     * Where the light has faded to nothing. 0 is endless. In metres. At least 0.
     * @defaultValue `0`
     */
    range: number;
    /**
     * Makes a point or spot a sphere, with soft shadows. In metres. At least 0.
     * @defaultValue `0`
     */
    radius: number;
    /**
     * The size of a sun's disc. The real one is 0.00465. In radians. From 0 to 1.5707964.
     * @defaultValue `0`
     */
    angularRadius: number;
    /**
     * From a spot's axis to where it starts to fade. In radians. From 0 to 1.5707964.
     * @defaultValue `0`
     */
    innerAngle: number;
    /**
     * From a spot's axis to its edge. In radians. From 0 to 1.5707964.
     * @defaultValue `0.7853982`
     */
    outerAngle: number;
    /**
     * A rectangle's side along X. In metres. Over 0.
     * @defaultValue `1`
     */
    width: number;
    /**
     * A rectangle's side along Y. In metres. Over 0.
     * @defaultValue `1`
     */
    height: number;
}

/** How the environment is used. */
export interface EnvironmentSettings {
    /**
     * Multiplies its radiance. At least 0.
     * @defaultValue `1`
     */
    intensity: number;
    /**
     * A right-handed turn about +Y. In radians.
     * @defaultValue `0`
     */
    rotation: number;
}

/** What `chooseLighting` has found. */
export interface Lighting {
    /** The studio lights the scene, which has no environment. */
    studio: boolean;
    /** The scene has a light or an emissive material. */
    ownLight: boolean;
    /** What the lights of a file need. It is 0 unless they would burn the picture out. In stops. */
    exposure: number;
}

/** A physical sky, with its sun. */
export interface SkyDesc {
    /**
     * Toward the sun. Any length but 0.
     * @defaultValue `[0.5, 0.6, 0.5]`
     */
    sunDirection: Vec3;
    /**
     * The size of the sun's disc. In radians. From 0 to 1.5707964.
     * @defaultValue `0.00465`
     */
    sunAngularRadius: number;
    /**
     * Dust and droplets in the air. 1 is a clear day. From 0 to 10.
     * @defaultValue `1`
     */
    haze: number;
    /**
     * The colour of the ground below the horizon. From 0 to 1.
     * @defaultValue `[0.3, 0.3, 0.3]`
     */
    groundAlbedo: Vec3;
}

/** A camera. */
export interface CameraDesc {
    /**
     * How it flattens the scene.
     * @defaultValue `"perspective"`
     */
    projection: Projection;
    /**
     * The vertical field of view of a perspective camera, under 180. In degrees. Over 0, up to 180.
     * @defaultValue `45`
     */
    fov: number;
    /**
     * How much an orthographic camera sees from bottom to top. In metres. Over 0.
     * @defaultValue `2`
     */
    height: number;
    /**
     * Nothing nearer is seen. In metres. At least 0.
     * @defaultValue `0`
     */
    near: number;
    /**
     * The radius of a thin lens. 0 keeps everything sharp. In metres. At least 0.
     * @defaultValue `0`
     */
    apertureRadius: number;
    /**
     * The depth that the lens keeps sharp. In metres. Over 0.
     * @defaultValue `1`
     */
    focusDistance: number;
}

/** How a model is read. */
export interface LoadOptions {
    /** Which of the file's scenes. Without it, the file's default. */
    scene?: number | null;
    /**
     * The folder that the model's buffers and images must lie in. Without it, the model's own folder and
     * a folder named textures beside that.
     */
    confineTo?: string | null;
}

/** The keyframes of one property of one node. */
export interface Channel {
    /** The node that it drives. */
    node: Node;
    /**
     * What it drives.
     * @defaultValue `"position"`
     */
    property?: Property;
    /**
     * How values change between keys.
     * @defaultValue `"linear"`
     */
    interpolation?: Interpolation;
    /** Never decreasing. In seconds. */
    times: Float32Array | ArrayLike<number>;
    /** Those of each key in turn. */
    values: Float32Array | ArrayLike<number>;
}

/** How a clip plays. */
export interface Playback {
    /**
     * Where it starts. In seconds.
     * @defaultValue `0`
     */
    time: number;
    /**
     * 0 pauses, and less plays backward.
     * @defaultValue `1`
     */
    speed: number;
    /**
     * A clip that does not loop holds its last pose.
     * @defaultValue `true`
     */
    looping: boolean;
    /**
     * Its share among the clips that drive a property. From 0 to 1.
     * @defaultValue `1`
     */
    weight: number;
    /**
     * How long it takes to fade in, and the clips that it replaces to fade out. In seconds. At least 0.
     * @defaultValue `0`
     */
    fade: number;
    /**
     * Mixes with the clips that drive the same properties, instead of replacing them.
     * @defaultValue `false`
     */
    blend: boolean;
}

/** What a clip is and where it stands. */
export interface ClipInfo {
    /** Its name. */
    name: string;
    /** The time of its last key. In seconds. */
    duration: number;
    /** It drives its nodes, even if paused. */
    playing: boolean;
    /** Where it stands, or 0. In seconds. */
    time: number;
}

/** A named crystal. */
export interface GemInfo {
    /** As `createGemMaterial` takes it. */
    name: string;
    /** Its refractive indices along x, y and z at 589.3 nm. */
    indices: Vec3;
    /** The rise of its first index from 686.7 to 430.8 nm. */
    dispersion: number;
    /** Who measured its indices. Absent where they are approximate. */
    measuredBy: string | null;
    /** Whether it absorbs. Every absorption spectrum is approximate. */
    colored: boolean;
}

/**
 * What a crystal is to light that vibrates along one of its axes. Give `cauchy` or `sellmeier`. In both,
 * `l` is the wavelength in micrometres.
 */
export interface CrystalAxis {
    /**
     * Up to 3 numbers: `n = a + b / l^2 + c / l^4`.
     * @defaultValue `[]`
     */
    cauchy?: Float64Array | ArrayLike<number>;
    /**
     * Pairs of `b` and `c`: `n^2 = 1 + sum(b l^2 / (l^2 - c))`. A `c` of 0 adds a constant.
     * @defaultValue `[]`
     */
    sellmeier?: Float64Array | ArrayLike<number>;
    /**
     * Coefficients, evenly spaced from 380 to 780 nm. Empty is clear. In per metre.
     * @defaultValue `[]`
     */
    absorption?: Float32Array | ArrayLike<number>;
}

/** What differs between stones of one crystal. */
export interface CrystalOptions {
    /**
     * The crystal's z axis in the mesh's space, of any length.
     * @defaultValue `[0, 1, 0]`
     */
    opticAxis: Vec3;
    /**
     * Turns a biaxial crystal's x and y about z. In radians.
     * @defaultValue `0`
     */
    roll: number;
    /**
     * Multiplies the absorption. At least 0.
     * @defaultValue `1`
     */
    saturation: number;
    /**
     * How often inclusions scatter light of 550 nm. In per metre. At least 0.
     * @defaultValue `0`
     */
    scattering: number;
    /**
     * Scattering falls with this power of the wavelength: 0 for coarse inclusions, 4 for the finest. From
     * 0 to 4.
     * @defaultValue `0`
     */
    scatteringExponent: number;
    /**
     * The mean cosine of the angle that light scatters through. From -0.99 to 0.99.
     * @defaultValue `0`
     */
    scatteringAnisotropy: number;
}

/**
 * A cut's proportions. Lengths are shares of the width, and an absent one is what is usual for a diamond
 * of that cut.
 */
export interface CutDesc {
    /**
     * Across the girdle, the short way. In metres. From 1e-6 to 1000000.
     * @defaultValue `0.0065`
     */
    width?: number;
    /** Along X. From 1 to 4. */
    length?: number | null;
    /** The table's width. From 0.2 to 0.9. */
    table?: number | null;
    /** Of the main facets, or of the middle step. In degrees. From 15 to 60. */
    crownAngle?: number | null;
    /** Of the main facets, or of the middle step. In degrees. From 20 to 65. */
    pavilionAngle?: number | null;
    /** Its thickness where it is thickest. From 0 to 0.5. */
    girdle?: number | null;
    /** How far a brilliant's stars reach from the table to the girdle. From 0.2 to 0.8. */
    starLength?: number | null;
    /**
     * How far a brilliant's lower halves, or a princess' chevrons, reach toward the culet. From 0.3 to
     * 0.95.
     */
    lowerLength?: number | null;
    /** What an emerald cut's corners take from each side. From 0.01 to 0.4. */
    corner?: number | null;
    /**
     * 0 is polished. From 0 to 1.
     * @defaultValue `0`
     */
    girdleFrost?: number;
}

/** The facets of a convex stone. */
export interface StoneDesc {
    /** 4 numbers a facet: its outward normal, of any length, and its distance from the origin. In metres. */
    planes: Float64Array | ArrayLike<number>;
    /**
     * For each facet, from 0 for polished to 1. Empty is all polished.
     * @defaultValue `[]`
     */
    frost?: Float32Array | ArrayLike<number>;
}

/** How a faceting design is cut. */
export interface DesignOptions {
    /**
     * Across the girdle, the short way. In metres. From 1e-6 to 1000000.
     * @defaultValue `0.0065`
     */
    width?: number;
}

/** A faceting design that has been cut. */
export interface Design {
    /** With its table toward +Y. */
    mesh: Mesh;
    /** Those that are left on the stone. */
    facets: number;
    /** The one that it was designed for. */
    refractiveIndex: number | null;
}

/** A photographer's rig for stones. Each light is given as its radiance. */
export interface GemStudio {
    /**
     * From the stone, of any length.
     * @defaultValue `[0, 1, 0]`
     */
    towardObserver: Vec3;
    /**
     * A small, hard light above the observer's left shoulder. At least 0.
     * @defaultValue `16`
     */
    key: number;
    /**
     * A broad, soft light on the right. At least 0.
     * @defaultValue `2`
     */
    fill: number;
    /**
     * Twelve lamps around the observer. At least 0.
     * @defaultValue `8`
     */
    ring: number;
    /**
     * A tent on the observer's side, whose dark seams give the facets contrast. At least 0.
     * @defaultValue `1.1`
     */
    ambient: number;
    /**
     * The room behind the stone. At least 0.
     * @defaultValue `0.02`
     */
    backdrop: number;
    /**
     * The angular radius of the observer's head, which is black. In radians. From 0 to 1.5707964.
     * @defaultValue `0.17453292`
     */
    headShadow: number;
}

/** How a stone is measured. */
export interface GemMeterOptions {
    /**
     * Empty is from 0 to 40 in steps of 5. In degrees.
     * @defaultValue `[]`
     */
    tilts?: Float32Array | ArrayLike<number>;
    /**
     * Samples a pixel. From 1 to 65536.
     * @defaultValue `32`
     */
    samples?: number;
    /**
     * The side of the pictures that are measured. Fire rises with it. In pixels. From 8 to 4096.
     * @defaultValue `128`
     */
    size?: number;
}

/** Means over a stone's outline, under skies of radiance 1. */
export interface GemReading {
    /**
     * Of the stone, about Z. In degrees.
     * @defaultValue `0`
     */
    tilt: number;
    /**
     * Light from the observer's side, around the head.
     * @defaultValue `0`
     */
    lightReturn: number;
    /**
     * Light from behind the stone.
     * @defaultValue `0`
     */
    leakage: number;
    /**
     * Light from within 15 degrees of the observer.
     * @defaultValue `0`
     */
    obstruction: number;
    /**
     * The stone's chroma under a chequered white sky, without its own colour.
     * @defaultValue `0`
     */
    fire: number;
}

/** Where a ray ended. */
export interface RayHit {
    /** The node that it hit. Without one it hit nothing, and the other fields are 0. */
    node: Node | null;
    /** Which of the node's surfaces. */
    surface: number;
    /** Which of that mesh's triangles. */
    triangle: number;
    /** From the ray's origin. In metres. */
    distance: number;
    /** In world space. In metres. */
    position: Vec3;
    /** In world space. */
    normal: Vec3;
    /** In UV set 0. */
    uv: Vec2;
}

/** How text is drawn. The font is a built-in monospaced one, with Latin, Greek and Cyrillic. */
export interface TextStyle {
    /**
     * The height of a line. In pixels. From 1 to 256.
     * @defaultValue `20`
     */
    size?: number;
    /**
     * sRGB, with alpha. From 0 to 1.
     * @defaultValue `[1, 1, 1, 1]`
     */
    color?: Vec4;
    /**
     * Where each line stands beside the position.
     * @defaultValue `"left"`
     */
    align?: Align;
}

/** What the realtime mode spends. Its bounces are those of the render settings. */
export interface RealtimeSettings {
    /**
     * The most that a texel of the trace grid spends on average, shadow rays included. From 2 to 64.
     * @defaultValue `5`
     */
    raysPerTexel: number;
    /**
     * The most texels in the trace grid. 0 is one for every pixel.
     * @defaultValue `518400`
     */
    maxTracePixels: number;
    /**
     * The G-buffer's sides as a share of the picture's. From 0.25 to 1.
     * @defaultValue `1`
     */
    renderScale: number;
    /**
     * What fills the G-buffer.
     * @defaultValue `"auto"`
     */
    primaryVisibility: PrimaryVisibility;
    /**
     * Where the sun's shadows come from.
     * @defaultValue `"traced"`
     */
    sunShadows: SunShadows;
    /**
     * While the picture changes, the progressive mode shows realtime frames instead of raster ones.
     * @defaultValue `false`
     */
    realtimePreview: boolean;
}

/** A window of the engine's own. */
export interface WindowDesc {
    /**
     * The text in its title bar.
     * @defaultValue `"Sunfleck"`
     */
    title: string;
    /**
     * The user may change its size.
     * @defaultValue `true`
     */
    resizable: boolean;
    /**
     * It covers its monitor.
     * @defaultValue `false`
     */
    fullscreen: boolean;
    /**
     * Frames wait for the display.
     * @defaultValue `true`
     */
    vsync: boolean;
}

/** A window that the host has made. */
export interface HostWindow {
    /**
     * What it belongs to.
     * @defaultValue `"win32"`
     */
    system?: WindowSystem;
    /**
     * Its handle or address.
     * @defaultValue `0`
     */
    window?: number | bigint;
    /**
     * The address of its connection.
     * @defaultValue `0`
     */
    display?: number | bigint;
    /**
     * Frames wait for the display.
     * @defaultValue `true`
     */
    vsync?: boolean;
}

/** The picture's size and the state of the engine's own window. */
export interface WindowInfo {
    /** There is such a window. */
    open: boolean;
    /** The picture's width. In pixels. */
    width: number;
    /** The picture's height. In pixels. */
    height: number;
    /** Pixels to a point: 2 on many high-DPI displays, and 1 without a window. */
    scaleFactor: number;
    /** It has the keyboard. */
    focused: boolean;
    /** It cannot be seen. */
    minimized: boolean;
}

/** The mouse, as of the last `pollEvents`. */
export interface Mouse {
    /** From the picture's top left corner. In pixels. */
    position: Vec2;
    /** How far it moved since the poll before, even while captured. In pixels. */
    delta: Vec2;
    /** Notches turned away from the user since the poll before. */
    wheel: number;
    /** It is hidden and held in the window. */
    captured: boolean;
}

/** A primitive or an operator. It ignores the fields that its `op` does not name. */
export interface ShapeNode {
    /**
     * What it is.
     * @defaultValue `"sphere"`
     */
    op?: ShapeOp;
    /**
     * The place in the list of an operator's only operand, or its first.
     * @defaultValue `0`
     */
    operand?: number;
    /**
     * The place of its second operand.
     * @defaultValue `0`
     */
    second?: number;
    /**
     * About the origin or the axis. In metres.
     * @defaultValue `0.5`
     */
    radius?: number;
    /**
     * Along Y, from end to end. In metres.
     * @defaultValue `1`
     */
    height?: number;
    /**
     * From end to end along each axis, or the factors of a scale.
     * @defaultValue `[1, 1, 1]`
     */
    size?: Vec3;
    /**
     * The radius of the edges. On a primitive it leaves the size as it is. In metres.
     * @defaultValue `0`
     */
    rounding?: number;
    /**
     * Of a torus. In metres.
     * @defaultValue `0.25`
     */
    tubeRadius?: number;
    /**
     * Of a cone. In metres.
     * @defaultValue `0`
     */
    topRadius?: number;
    /**
     * The join is smooth where the two distances differ by less than this. Materials blend there too. In
     * metres.
     * @defaultValue `0`
     */
    blend?: number;
    /**
     * An offset, a normal or a spacing.
     * @defaultValue `[0, 0, 0]`
     */
    vector?: Vec3;
    /**
     * Of any length but 0.
     * @defaultValue `[0, 0, 0, 1]`
     */
    rotation?: Quat;
    /**
     * Of a shell. In metres.
     * @defaultValue `0.1`
     */
    thickness?: number;
    /**
     * Of a twist or a bend. In radians a metre.
     * @defaultValue `0`
     */
    rate?: number;
    /**
     * Whole numbers of copies, centred on the origin. 0 is endless.
     * @defaultValue `[0, 0, 0]`
     */
    count?: Vec3;
    /**
     * Each copy's red, green and blue are darkened at random by up to this share.
     * @defaultValue `0`
     */
    variation?: number;
    /** What a paint gives. Its alpha is ignored. */
    material?: Material | null;
}

/** Where the cells are on a sheet. They are numbered from 0, row by row from the top left. */
export interface AtlasDesc {
    /** Without one, the sheet is one cell wide. In pixels. At least 1. */
    cellWidth?: number | null;
    /** Without one, the sheet is one cell high. In pixels. At least 1. */
    cellHeight?: number | null;
    /**
     * The gap between cells. In pixels.
     * @defaultValue `0`
     */
    margin?: number;
    /**
     * The gap around the whole sheet. In pixels.
     * @defaultValue `0`
     */
    border?: number;
    /**
     * Magnified texels stay square instead of blending.
     * @defaultValue `true`
     */
    nearest?: boolean;
}

/** How a layer is drawn. */
export interface SpriteLayerSettings {
    /**
     * A texel is opaque from this alpha up, and clear below. With 0, texels blend in 2D. From 0 to 1.
     * @defaultValue `0.5`
     */
    alphaCutoff: number;
    /**
     * Higher orders cover lower ones. Of equal ones, crowds cover layers, and the newer the older.
     * @defaultValue `0`
     */
    order: number;
    /**
     * Whether it is drawn at all.
     * @defaultValue `true`
     */
    visible: boolean;
}

/**
 * Sprites in the order of drawing. Each array but `positions` is empty, or has one value for all sprites,
 * or one for each.
 */
export interface SpriteList {
    /** The x and y of each centre. In metres. */
    positions: Float32Array | ArrayLike<number>;
    /**
     * Width and height, 1 by default. A negative one mirrors. In metres.
     * @defaultValue `[]`
     */
    sizes?: Float32Array | ArrayLike<number>;
    /**
     * Clockwise. In radians.
     * @defaultValue `[]`
     */
    rotations?: Float32Array | ArrayLike<number>;
    /**
     * Of the atlas.
     * @defaultValue `[]`
     */
    cells?: Uint32Array | ArrayLike<number>;
    /**
     * sRGB and alpha as 0xRRGGBBAA, multiplying the sprite.
     * @defaultValue `[]`
     */
    tints?: Uint32Array | ArrayLike<number>;
}

/** The 2D camera, and what lies behind the sprites. */
export interface FlatView {
    /**
     * The point in the middle of the picture. In metres. From -1000000 to 1000000.
     * @defaultValue `[0, 0]`
     */
    center: Vec2;
    /**
     * Pixels to the metre. From 1e-6 to 1000000.
     * @defaultValue `16`
     */
    zoom: number;
    /**
     * Without the scene, nothing is traced, and sprites are drawn on `background`.
     * @defaultValue `true`
     */
    showScene: boolean;
    /**
     * sRGB and alpha as 0xRRGGBBAA.
     * @defaultValue `255`
     */
    background: number;
}

/** What is fixed for a crowd's life. */
export interface CrowdDesc {
    /**
     * The most agents, the dead and the hidden included. From 1 to 16777216.
     * @defaultValue `65536`
     */
    capacity?: number;
    /**
     * The most projectiles from `fireProjectiles` whose lifetimes overlap. Agents' shots need no room
     * here. At most 16777216.
     * @defaultValue `16384`
     */
    projectileCapacity?: number;
    /**
     * How many events are kept from one collection to the next. From 1 to 16777216.
     * @defaultValue `65536`
     */
    eventCapacity?: number;
    /**
     * The world's lowest x and y. Positions and goals outside the world are moved to its edge. In metres.
     * From -1000000 to 1000000.
     * @defaultValue `[-128, -128]`
     */
    min?: Vec2;
    /**
     * The world's highest x and y. In metres. From -1000000 to 1000000.
     * @defaultValue `[128, 128]`
     */
    max?: Vec2;
    /**
     * How many fixed steps make a second. From 1 to 10000.
     * @defaultValue `60`
     */
    stepsPerSecond?: number;
    /**
     * Chooses how agents on one spot part, and how blocked ones back off.
     * @defaultValue `0`
     */
    seed?: number;
}

/** What is known of a crowd without asking the GPU. */
export interface CrowdInfo {
    /** Spawned and not despawned. */
    agents: number;
    /** The most agents. */
    capacity: number;
    /** Taken so far. */
    steps: number;
}

/** How strongly agents react to their goals and to each other. */
export interface Steering {
    /**
     * The share of an overlap that one step undoes. From 0 to 1.
     * @defaultValue `0.6`
     */
    separation: number;
    /**
     * How many times further a moving agent pushes a settled one than it is pushed itself. From 1 to
     * 1000.
     * @defaultValue `4`
     */
    moverWeight: number;
    /**
     * How far from its goal an agent begins to slow down. In metres. From 0 to 1000000.
     * @defaultValue `1`
     */
    slowingDistance: number;
    /**
     * The tangent of the sharpest turn away from an oncoming agent: to the right or, if negative, to the
     * left. From -10 to 10.
     * @defaultValue `1`
     */
    dodge: number;
    /**
     * How far ahead an agent looks for oncoming ones. In metres. From 0.001 to 100.
     * @defaultValue `1`
     */
    dodgeDistance: number;
    /**
     * How long an agent makes no headway before it backs off. In seconds. From 0 to 1000000.
     * @defaultValue `1`
     */
    patience: number;
    /**
     * The share of its speed that it backs off at. From 0 to 1.
     * @defaultValue `0.5`
     */
    backOff: number;
    /**
     * How long it backs off for. In seconds. From 0 to 1000000.
     * @defaultValue `0.4`
     */
    backOffTime: number;
    /**
     * The share of its speed that an agent keeps while it has a target. From 0 to 1.
     * @defaultValue `1`
     */
    fightingSpeed: number;
}

/** How a crowd is shown. None of it touches the simulation. */
export interface CrowdLook {
    /**
     * Where it is shown.
     * @defaultValue `"sprites"`
     */
    mode: CrowdMode;
    /** Without one, every sprite is a white disk. */
    atlas: Atlas | null;
    /**
     * A sprite's width over its agent's diameter. Its height keeps the cell's proportions. From 0.001 to
     * 100.
     * @defaultValue `1`
     */
    scale: number;
    /**
     * The same for projectiles in 2D. In the scene, each is a sphere of its own radius. From 0.001 to
     * 100.
     * @defaultValue `1`
     */
    projectileScale: number;
    /**
     * How sprites show the way that agents walk.
     * @defaultValue `"mirror"`
     */
    turning: Turning;
    /**
     * A texel is opaque from this alpha up, and clear below. With 0, texels blend in 2D. From 0 to 1.
     * @defaultValue `0.5`
     */
    alphaCutoff: number;
    /**
     * Higher orders cover lower ones. Of equal ones, crowds cover layers, and the newer the older.
     * @defaultValue `0`
     */
    order: number;
    /**
     * The scene's y that agents stand at. In metres. From -1000000 to 1000000.
     * @defaultValue `0`
     */
    ground: number;
    /**
     * Above the ground. In metres. From 0 to 1000000.
     * @defaultValue `0.5`
     */
    projectileHeight: number;
    /**
     * The radiance of a white projectile in the scene. From 0 to 1000000.
     * @defaultValue `0`
     */
    glow: number;
    /**
     * Of all that the crowd shows in the scene. From 0 to 1.
     * @defaultValue `0.8`
     */
    roughness: number;
    /**
     * Of all that the crowd shows in the scene. From 0 to 1.
     * @defaultValue `0`
     */
    metallic: number;
}

/** What the agents of one call start with. */
export interface AgentDesc {
    /**
     * The x and y of one goal for all, or of one for each. Without any, they stand. In metres.
     * @defaultValue `[]`
     */
    goals?: Float32Array | ArrayLike<number>;
    /**
     * How near to the goal counts as there. In metres. From 0 to 1000000.
     * @defaultValue `0.5`
     */
    arrivalRadius?: number;
    /**
     * When walking freely. In metres a second. From 0 to 1000000.
     * @defaultValue `2`
     */
    speed?: number;
    /**
     * Of the disk that it takes up. In metres. From 0.001 to 1000000.
     * @defaultValue `0.4`
     */
    radius?: number;
    /**
     * Each faction is the enemy of all others. At most 31.
     * @defaultValue `0`
     */
    faction?: number;
    /**
     * Kept in 256ths. Over 0, up to 1000000.
     * @defaultValue `100`
     */
    health?: number;
    /**
     * A cell of the crowd's atlas. One past the last shows the last. At most 65535.
     * @defaultValue `0`
     */
    sprite?: number;
    /**
     * sRGB and alpha as 0xRRGGBBAA, multiplying the sprite.
     * @defaultValue `4294967295`
     */
    tint?: number;
}

/** What an agent does about the nearest living enemy. */
export interface WeaponDesc {
    /**
     * From centre to centre. With 0 the agent looks for no target. In metres. From 0 to 1000000.
     * @defaultValue `0`
     */
    range?: number;
    /**
     * With 0 the agent finds a target but does not attack it. From 0 to 1000000.
     * @defaultValue `0`
     */
    damage?: number;
    /**
     * From one attack to the next. In seconds. From 0 to 1000000.
     * @defaultValue `1`
     */
    reload?: number;
    /**
     * With 0 an attack strikes at once. Otherwise it is a shot, and an agent has one in the air at a
     * time. In metres a second. From 0 to 1000000.
     * @defaultValue `0`
     */
    shotSpeed?: number;
    /**
     * Of the disk that a shot sweeps. In metres. From 0 to 1000000.
     * @defaultValue `0.1`
     */
    shotRadius?: number;
    /**
     * A cell of the crowd's atlas. One past the last shows the last. At most 65535.
     * @defaultValue `0`
     */
    shotSprite?: number;
    /**
     * sRGB and alpha as 0xRRGGBBAA, multiplying the sprite.
     * @defaultValue `4294967295`
     */
    shotTint?: number;
}

/** New values for agents. Each array is empty, or has one value for all the agents, or one for each. */
export interface AgentChanges {
    /**
     * An x and a y. In metres.
     * @defaultValue `[]`
     */
    positions?: Float32Array | ArrayLike<number>;
    /**
     * When walking freely. In metres a second.
     * @defaultValue `[]`
     */
    speeds?: Float32Array | ArrayLike<number>;
    /**
     * Of the disks that they take up. In metres.
     * @defaultValue `[]`
     */
    radii?: Float32Array | ArrayLike<number>;
    /**
     * From 0 to 31.
     * @defaultValue `[]`
     */
    factions?: Uint32Array | ArrayLike<number>;
    /**
     * 0 kills, with no event. More brings the dead back.
     * @defaultValue `[]`
     */
    health?: Float32Array | ArrayLike<number>;
    /**
     * Cells of the crowd's atlas.
     * @defaultValue `[]`
     */
    sprites?: Uint32Array | ArrayLike<number>;
    /**
     * sRGB and alpha as 0xRRGGBBAA, multiplying the sprite.
     * @defaultValue `[]`
     */
    tints?: Uint32Array | ArrayLike<number>;
}

/** What the projectiles of one call share. */
export interface ProjectileDesc {
    /**
     * Of the disk that it sweeps. In metres. From 0 to 1000000.
     * @defaultValue `0.1`
     */
    radius?: number;
    /**
     * Taken from the health of the agent that it hits. From 0 to 1000000.
     * @defaultValue `10`
     */
    damage?: number;
    /**
     * Rounded up to whole steps. In seconds. From 0 to 1000000.
     * @defaultValue `2`
     */
    lifetime?: number;
    /** The faction that it passes through. Without one, it hits anybody. At most 31. */
    faction?: number | null;
    /**
     * A cell of the crowd's atlas. One past the last shows the last. At most 65535.
     * @defaultValue `0`
     */
    sprite?: number;
    /**
     * sRGB and alpha as 0xRRGGBBAA, multiplying the sprite.
     * @defaultValue `4294967295`
     */
    tint?: number;
}

/** What a call has added to a crowd. */
export interface Spawned {
    /** In the order of the positions. */
    ids: Uint32Array;
}

/** Hits, deaths and arrivals, each kind in order of step and then of agent. Steps are numbered from 1. */
export interface CrowdEvents {
    /** The agents that were hit. */
    hits: Uint32Array;
    /** The agent that struck or shot, or 0. */
    hitAttackers: Uint32Array;
    /** The id from `fireProjectiles`, or 0. */
    hitProjectiles: Uint32Array;
    /** Of each hit. */
    hitDamage: Float32Array;
    /** The x and y of the projectile or shot or, for a blow, of the agent. In metres. */
    hitPositions: Float32Array;
    /** The step of each hit. */
    hitSteps: Float64Array;
    /** The agents that died. They keep their ids and their room until they are despawned. */
    deaths: Uint32Array;
    /** An x and a y for each death. In metres. */
    deathPositions: Float32Array;
    /** The step of each death. */
    deathSteps: Float64Array;
    /** The agents that reached their goals. */
    arrivals: Uint32Array;
    /** An x and a y for each arrival. In metres. */
    arrivalPositions: Float32Array;
    /** The step of each arrival. */
    arrivalSteps: Float64Array;
    /** How many more events there were than `eventCapacity`. Any at all are also logged as a warning. */
    lost: number;
}

/** All agents that were spawned and not despawned, at one moment. */
export interface AgentStates {
    /** False, with empty arrays, if no state has reached the host since the last poll. */
    ready: boolean;
    /** How many steps had been taken. */
    step: number;
    /** The other arrays follow this order. */
    ids: Uint32Array;
    /** An x and a y for each. In metres. */
    positions: Float32Array;
    /** Over the last step, pushes included. In metres a second. */
    velocities: Float32Array;
    /** 0 is dead. */
    health: Float32Array;
    /** One for each. */
    factions: Uint32Array;
    /** The nearest living enemy in range when the last step began, or 0. */
    targets: Uint32Array;
    /** How many agents overlapped each when the last step began. */
    neighbors: Uint32Array;
    /** 1 for those on their way to a goal. */
    moving: Uint8Array;
    /** 1 for the hidden. */
    hidden: Uint8Array;
}
