// Generated from manifest/sunfleck.json by `cargo xtask generate`. Do not edit.

import { addon } from "../src/addon.js";
import { checkVector } from "../src/error.js";
import type { Handles, Mat4, Quat, Vec2, Vec3, Vec4 } from "../src/basics.js";
import { runTask, type TaskOptions } from "../src/task.js";
import type {
    Node,
    Mesh,
    Material,
    Texture,
    Model,
    Clip,
    Shape,
    Atlas,
    SpriteLayer,
    Crowd,
    Backend,
    LogLevel,
    PathTracing,
    Layer,
    TextureSlot,
    Cut,
    Quality,
    DebugView,
    Key,
    GamepadButton,
    GamepadAxis,
    EngineDesc,
    Capabilities,
    RenderSettings,
    DisplaySettings,
    ShadowCatcher,
    RenderOptions,
    SaveOptions,
    Statistics,
    CheckpointInfo,
    PassTime,
    NodeDesc,
    Transform,
    RayVisibility,
    NodeInfo,
    Surface,
    Bounds,
    MeshDesc,
    MorphTarget,
    MaterialDesc,
    TextureUse,
    LightDesc,
    EnvironmentSettings,
    Lighting,
    SkyDesc,
    CameraDesc,
    LoadOptions,
    Channel,
    Playback,
    ClipInfo,
    GemInfo,
    CrystalAxis,
    CrystalOptions,
    CutDesc,
    StoneDesc,
    DesignOptions,
    Design,
    GemStudio,
    GemMeterOptions,
    GemReading,
    RayHit,
    TextStyle,
    RealtimeSettings,
    WindowDesc,
    HostWindow,
    WindowInfo,
    Mouse,
    ShapeNode,
    AtlasDesc,
    SpriteLayerSettings,
    SpriteList,
    FlatView,
    CrowdDesc,
    CrowdInfo,
    Steering,
    CrowdLook,
    AgentDesc,
    WeaponDesc,
    AgentChanges,
    ProjectileDesc,
    Spawned,
    CrowdEvents,
    AgentStates,
    LogCallback,
} from "./types.js";

/** The calls that an `Engine` shares with the C API. */
export abstract class EngineCalls {
    readonly #engine: object;

    /** Opens a GPU and makes an engine with an empty scene. */
    constructor(options: EngineDesc = {}) {
        this.#engine = addon.createEngine(options);
    }

    /** Frees the engine and all that it holds. */
    dispose(): void {
        addon.dispose(this.#engine);
    }

    /** Describes the engine's adapter. */
    getCapabilities(): Capabilities {
        return addon.getCapabilities(this.#engine);
    }

    /**
     * Chooses how the frames of an interactive loop are lit. An engine starts in the mode that
     * SUNFLECK_PT names or numbers, or else in `progressive`.
     */
    setPathTracing(mode: PathTracing | 0 | 1 | 2): void {
        addon.setPathTracing(this.#engine, mode);
    }

    /** How the frames of an interactive loop are lit. */
    getPathTracing(): PathTracing {
        return addon.getPathTracing(this.#engine);
    }

    /**
     * Whether the engine can path trace. Every engine that opens can, with or without ray-tracing
     * hardware.
     */
    isPathTracingSupported(): boolean {
        return addon.isPathTracingSupported(this.#engine);
    }

    /**
     * Changes what is traced.
     * Fields that are left out keep their values.
     */
    setRenderSettings(options: Partial<RenderSettings>): void {
        addon.setRenderSettings(this.#engine, options);
    }

    /** What is traced. */
    getRenderSettings(): RenderSettings {
        return addon.getRenderSettings(this.#engine);
    }

    /**
     * Changes exposure and tone mapping.
     * Fields that are left out keep their values.
     */
    setDisplaySettings(options: Partial<DisplaySettings>): void {
        addon.setDisplaySettings(this.#engine, options);
    }

    /** Exposure and tone mapping. */
    getDisplaySettings(): DisplaySettings {
        return addon.getDisplaySettings(this.#engine);
    }

    /**
     * Shows a plain colour behind the scene. It comes out exactly, whatever the exposure and tone
     * mapping, and the environment still gives the light.
     * @param color sRGB as 0xRRGGBB. At most 16777215.
     */
    setBackdropColor(color: number): void {
        addon.setBackdropColor(this.#engine, color);
    }

    /**
     * Shows a copy of an sRGB texture behind the scene, untouched by exposure and tone mapping. It is
     * scaled to cover the picture, and cropped about its middle.
     */
    setBackdropTexture(texture: Texture): void {
        addon.setBackdropTexture(this.#engine, texture);
    }

    /**
     * Shows the environment behind the scene, blurred. Light and reflections stay sharp.
     * @param blur The standard deviation of the blur. In radians. From 0.001 to 1.
     */
    setBackdropBlur(blur: number): void {
        addon.setBackdropBlur(this.#engine, blur);
    }

    /** Shows the environment itself behind the scene again. */
    clearBackdrop(): void {
        addon.clearBackdrop(this.#engine);
    }

    /**
     * Adds the shadow catcher, or changes it.
     * Fields that are left out keep their values.
     */
    setShadowCatcher(options: Partial<ShadowCatcher> = {}): void {
        addon.setShadowCatcher(this.#engine, options);
    }

    /**
     * Adds the shadow catcher, or moves it, so that a node stands on it. It fades out a little beyond the
     * node.
     * @param root Without it, the whole scene.
     */
    fitShadowCatcher(root: Node | null = null): void {
        addon.fitShadowCatcher(this.#engine, root);
    }

    /** The shadow catcher, if there is one. */
    getShadowCatcher(): ShadowCatcher {
        return addon.getShadowCatcher(this.#engine);
    }

    /** Removes the shadow catcher. */
    clearShadowCatcher(): void {
        addon.clearShadowCatcher(this.#engine);
    }

    /**
     * Path traces the scene, with the crowd and the settings as they stand at this call, until the
     * picture has enough samples. If it is cancelled, the samples so far stay.
     */
    render(options: RenderOptions & TaskOptions = {}): Promise<void> {
        return runTask(this.#engine, "render", options, (fields) =>
            addon.render(this.#engine, fields),
        );
    }

    /**
     * Makes the picture, at their size, the mean of all the samples in some checkpoints, ready to be read
     * or saved. They must be of one scene and one set of settings, and no two may hold the same sample.
     * @returns Samples a pixel.
     */
    mergeCheckpoints(paths: readonly string[], options: TaskOptions = {}): Promise<number> {
        return runTask(this.#engine, "mergeCheckpoints", options, () =>
            addon.mergeCheckpoints(this.#engine, paths),
        );
    }

    /**
     * A hash of all in the scene and the render settings that decides the picture, as checkpoints hold
     * it. Names, handles, and what is hidden or unused do not count. A scene that shows a crowd has none.
     * @returns 16 hexadecimal digits.
     */
    getFingerprint(): string {
        return addon.getFingerprint(this.#engine);
    }

    /**
     * Adds about 100 ms of samples at most, for a host that keeps its own loop.
     * @param samples Stops at this many samples a pixel. From 1 to 16777216.
     * @returns Samples a pixel so far.
     */
    accumulate(samples: number = 16777216): number {
        return addon.accumulate(this.#engine, samples);
    }

    /**
     * The picture as shown: exposed, tone-mapped, sRGB.
     * @returns RGBA, top row first.
     */
    readPixels(): Uint8Array {
        return addon.readPixels(this.#engine);
    }

    /**
     * The picture as linear Rec. 709 radiance.
     * @returns Premultiplied RGBA, top row first.
     */
    readRadiance(): Float32Array {
        return addon.readRadiance(this.#engine);
    }

    /**
     * Renders one layer of the scene as it stands.
     * @returns Top row first.
     */
    readLayer(layer: Layer): Float32Array {
        return addon.readLayer(this.#engine, layer);
    }

    /**
     * Finds the node at the centre of each pixel.
     * @returns A node's handle for each pixel, or 0. Top row first.
     */
    readNodeLayer(): BigUint64Array {
        return addon.readNodeLayer(this.#engine);
    }

    /**
     * Writes the picture as it is at this call, or that of the last render or merge if it is still
     * pending. An old file is replaced only once the new one is whole, and never if `checkOutput` refuses
     * it.
     * @param path Ends in `.png`, `.jpg`, `.jpeg` or `.webp` for display pixels, or `.exr` for radiance.
     */
    saveImage(path: string, options: SaveOptions & TaskOptions = {}): Promise<void> {
        return runTask(this.#engine, "saveImage", options, (fields) =>
            addon.saveImage(this.#engine, path, fields),
        );
    }

    /**
     * Fails if a file cannot be written there, or would replace a read-only file, a checkpoint, or a file
     * that something in the scene was loaded from. Call it before a long render.
     */
    checkOutput(path: string): void {
        addon.checkOutput(this.#engine, path);
    }

    /** Counts samples, rays and memory. */
    getStatistics(): Statistics {
        return addon.getStatistics(this.#engine);
    }

    /** The GPU time of each pass. Empty on an adapter without timestamps. */
    getPassTimes(): PassTime[] {
        return addon.getPassTimes(this.#engine);
    }

    /** Adds a node, with a mesh or without. */
    createNode(options: NodeDesc = {}): Node {
        return addon.createNode(this.#engine, options);
    }

    /**
     * Removes a node and all below it. Their meshes and materials stay, except that a model from
     * `loadScene` or `createShowcase` goes with its last instance.
     */
    destroyNode(node: Node): void {
        addon.destroyNode(this.#engine, node);
    }

    /**
     * Moves a node.
     * @param position In its parent's space. In metres.
     */
    setPosition(node: Node, position: Vec3): void {
        checkVector(position, 3, "setPosition: position");
        addon.setPosition(this.#engine, node, position[0], position[1], position[2]);
    }

    /**
     * A node's position in its parent's space.
     * @returns In metres.
     */
    getPosition(node: Node): Vec3 {
        return addon.getPosition(this.#engine, node);
    }

    /**
     * Turns a node.
     * @param rotation In its parent's space.
     */
    setRotation(node: Node, rotation: Quat): void {
        checkVector(rotation, 4, "setRotation: rotation");
        addon.setRotation(this.#engine, node, rotation[0], rotation[1], rotation[2], rotation[3]);
    }

    /**
     * Scales a node.
     * @param scale Along its own axes.
     */
    setScale(node: Node, scale: Vec3): void {
        checkVector(scale, 3, "setScale: scale");
        addon.setScale(this.#engine, node, scale[0], scale[1], scale[2]);
    }

    /**
     * Turns a node's -Z toward a point.
     * @param target In world space. In metres.
     * @param up Its +Y comes as near to this direction as it can.
     */
    lookAt(node: Node, target: Vec3, up: Vec3 = [0, 1, 0]): void {
        checkVector(target, 3, "lookAt: target");
        checkVector(up, 3, "lookAt: up");
        addon.lookAt(this.#engine, node, target[0], target[1], target[2], up[0], up[1], up[2]);
    }

    /**
     * Places a node.
     * Fields that are left out keep their values.
     */
    setTransform(node: Node, options: Partial<Transform>): void {
        addon.setTransform(this.#engine, node, options);
    }

    /** A node's place in its parent's space. */
    getTransform(node: Node): Transform {
        return addon.getTransform(this.#engine, node);
    }

    /**
     * Moves many nodes at once.
     * @param positions 3 numbers a node. In metres.
     */
    setPositions(nodes: Handles<Node>, positions: Float32Array | ArrayLike<number>): void {
        addon.setPositions(this.#engine, nodes, positions);
    }

    /**
     * Places many nodes at once.
     * @param transforms 10 numbers a node: position, rotation and scale.
     */
    setTransforms(nodes: Handles<Node>, transforms: Float32Array | ArrayLike<number>): void {
        addon.setTransforms(this.#engine, nodes, transforms);
    }

    /** The matrix from a node's space to the world's. */
    getWorldMatrix(node: Node): Mat4 {
        return addon.getWorldMatrix(this.#engine, node);
    }

    /**
     * Hangs a node below another. It keeps its local transform.
     * @param parent Without one the node becomes a root.
     */
    setParent(node: Node, parent: Node | null = null): void {
        addon.setParent(this.#engine, node, parent);
    }

    /**
     * The nodes right below a node.
     * @param node Without one, the scene's roots.
     */
    getChildren(node: Node | null = null): Node[] {
        return addon.getChildren(this.#engine, node);
    }

    /** Shows or hides a node and all below it. */
    setVisible(node: Node, visible: boolean): void {
        addon.setVisible(this.#engine, node, visible);
    }

    /**
     * Chooses the kinds of ray that meet the surfaces of a node. A kind that is switched off also misses
     * all below the node.
     * Fields that are left out keep their values.
     */
    setRayVisibility(node: Node, options: Partial<RayVisibility>): void {
        addon.setRayVisibility(this.#engine, node, options);
    }

    /** A node's own choice of the rays that meet it. */
    getRayVisibility(node: Node): RayVisibility {
        return addon.getRayVisibility(this.#engine, node);
    }

    /**
     * Records the transform and the morph weights of every node, for motion blur. While the shutter is
     * open, the progressive mode moves them evenly through all the keys, of which there are at most 64,
     * and on to their present values.
     */
    addMotionKey(): void {
        addon.addMotionKey(this.#engine);
    }

    /** Removes the motion keys, and with them the blur. */
    clearMotionKeys(): void {
        addon.clearMotionKeys(this.#engine);
    }

    /** Renames a node. */
    setName(node: Node, name: string): void {
        addon.setName(this.#engine, node, name);
    }

    /**
     * The first node of a name.
     * @param root Looks only at this node and below it.
     */
    findNode(name: string, root: Node | null = null): Node {
        return addon.findNode(this.#engine, name, root);
    }

    /** A node's name, parent and contents. */
    getNodeInfo(node: Node): NodeInfo {
        return addon.getNodeInfo(this.#engine, node);
    }

    /**
     * A box around the visible surfaces at and below a node.
     * @param node Without one, the whole scene.
     */
    getBounds(node: Node | null = null): Bounds {
        return addon.getBounds(this.#engine, node);
    }

    /** Replaces what a node shows. */
    setSurfaces(node: Node, surfaces: readonly Partial<Surface>[]): void {
        addon.setSurfaces(this.#engine, node, surfaces);
    }

    /** What a node shows. */
    getSurfaces(node: Node): Surface[] {
        return addon.getSurfaces(this.#engine, node);
    }

    /**
     * Gives one material to every surface at and below a node.
     * @param material Without one they are white plastic.
     */
    setNodeMaterial(node: Node, material: Material | null = null): void {
        addon.setNodeMaterial(this.#engine, node, material);
    }

    /** Makes a mesh from arrays, which are copied. */
    createMesh(options: MeshDesc): Mesh {
        return addon.createMesh(this.#engine, options);
    }

    /** Replaces a mesh wherever it shows, and drops its morph targets. */
    setMesh(mesh: Mesh, options: MeshDesc): void {
        addon.setMesh(this.#engine, mesh, options);
    }

    /** Replaces a mesh's morph targets. */
    setMorphTargets(mesh: Mesh, targets: readonly MorphTarget[]): void {
        addon.setMorphTargets(this.#engine, mesh, targets);
    }

    /** Frees a mesh that no node or model uses. */
    destroyMesh(mesh: Mesh): void {
        addon.destroyMesh(this.#engine, mesh);
    }

    /**
     * Makes a box. Each face shows the whole texture.
     * @param size In metres. Over 0.
     */
    createBox(size: Vec3 = [1, 1, 1]): Mesh {
        checkVector(size, 3, "createBox: size");
        return addon.createBox(this.#engine, size[0], size[1], size[2]);
    }

    /**
     * Makes a rectangle that faces +Y.
     * @param width Along X. In metres. Over 0.
     * @param depth Along Z. In metres. Over 0.
     */
    createPlane(width: number = 1, depth: number = 1): Mesh {
        return addon.createPlane(this.#engine, width, depth);
    }

    /**
     * Makes a sphere.
     * @param radius In metres. Over 0.
     * @param segments Steps around the axis. From 3 to 2048.
     */
    createSphere(radius: number = 0.5, segments: number = 64): Mesh {
        return addon.createSphere(this.#engine, radius, segments);
    }

    /**
     * Makes a cylinder with round ends.
     * @param radius In metres. Over 0.
     * @param length Between the centres of the two ends. In metres. At least 0.
     * @param segments Steps around the axis. From 3 to 2048.
     */
    createCapsule(radius: number = 0.5, length: number = 1, segments: number = 64): Mesh {
        return addon.createCapsule(this.#engine, radius, length, segments);
    }

    /**
     * Makes a closed cylinder.
     * @param radius In metres. Over 0.
     * @param height In metres. Over 0.
     * @param segments Steps around the axis. From 3 to 2048.
     */
    createCylinder(radius: number = 0.5, height: number = 1, segments: number = 64): Mesh {
        return addon.createCylinder(this.#engine, radius, height, segments);
    }

    /**
     * Makes a closed cone whose tip points along +Y.
     * @param radius In metres. Over 0.
     * @param height In metres. Over 0.
     * @param segments Steps around the axis. From 3 to 2048.
     */
    createCone(radius: number = 0.5, height: number = 1, segments: number = 64): Mesh {
        return addon.createCone(this.#engine, radius, height, segments);
    }

    /**
     * Makes a ring.
     * @param radius To the middle of the tube. In metres. Over 0.
     * @param tubeRadius In metres. Over 0.
     * @param segments Steps around the axis. From 3 to 2048.
     */
    createTorus(radius: number = 0.5, tubeRadius: number = 0.2, segments: number = 64): Mesh {
        return addon.createTorus(this.#engine, radius, tubeRadius, segments);
    }

    /** Makes a material. */
    createMaterial(options: Partial<MaterialDesc> = {}): Material {
        return addon.createMaterial(this.#engine, options);
    }

    /**
     * Changes a material wherever it shows.
     * Fields that are left out keep their values.
     */
    setMaterial(material: Material, options: Partial<MaterialDesc>): void {
        addon.setMaterial(this.#engine, material, options);
    }

    /** A material's fields. */
    getMaterial(material: Material): MaterialDesc {
        return addon.getMaterial(this.#engine, material);
    }

    /**
     * The first material of a name.
     * @param model Looks only among this model's.
     */
    findMaterial(name: string, model: Model | null = null): Material {
        return addon.findMaterial(this.#engine, name, model);
    }

    /** Frees a material that no node or model uses. */
    destroyMaterial(material: Material): void {
        addon.destroyMaterial(this.#engine, material);
    }

    /**
     * Fills or empties one of a material's texture slots.
     * Fields that are left out keep their values.
     */
    setMaterialTexture(material: Material, slot: TextureSlot, options: Partial<TextureUse>): void {
        addon.setMaterialTexture(this.#engine, material, slot, options);
    }

    /** What one of a material's texture slots holds. */
    getMaterialTexture(material: Material, slot: TextureSlot): TextureUse {
        return addon.getMaterialTexture(this.#engine, material, slot);
    }

    /**
     * Makes a texture from pixels, which are copied.
     * @param width In pixels. At least 1.
     * @param height In pixels. At least 1.
     * @param pixels RGBA with straight alpha, top row first.
     */
    createTexture(width: number, height: number, pixels: Uint8Array | ArrayLike<number>): Texture {
        return addon.createTexture(this.#engine, width, height, pixels);
    }

    /**
     * Replaces a texture's pixels wherever it shows.
     * @param width In pixels. At least 1.
     * @param height In pixels. At least 1.
     * @param pixels RGBA with straight alpha, top row first.
     */
    setTexture(texture: Texture, width: number, height: number, pixels: Uint8Array | ArrayLike<number>): void {
        addon.setTexture(this.#engine, texture, width, height, pixels);
    }

    /**
     * Reads a texture from a file.
     * @param path A PNG, JPEG, WebP or KTX2 file.
     */
    loadTexture(path: string, options: TaskOptions = {}): Promise<Texture> {
        return runTask(this.#engine, "loadTexture", options, () =>
            addon.loadTexture(this.#engine, path),
        );
    }

    /**
     * Reads a texture from memory.
     * @param bytes A PNG, JPEG, WebP or KTX2 file.
     */
    decodeTexture(bytes: Uint8Array | ArrayLike<number>, options: TaskOptions = {}): Promise<Texture> {
        return runTask(this.#engine, "decodeTexture", options, () =>
            addon.decodeTexture(this.#engine, bytes),
        );
    }

    /** Frees a texture that no material or model uses. */
    destroyTexture(texture: Texture): void {
        addon.destroyTexture(this.#engine, texture);
    }

    /** Adds a node with a light. */
    createLight(options: Partial<LightDesc> & NodeDesc = {}): Node {
        return addon.createLight(this.#engine, options);
    }

    /**
     * Changes a node's light, or gives it one.
     * Fields that are left out keep their values.
     */
    setLight(node: Node, options: Partial<LightDesc>): void {
        addon.setLight(this.#engine, node, options);
    }

    /** A node's light. */
    getLight(node: Node): LightDesc {
        return addon.getLight(this.#engine, node);
    }

    /**
     * Surrounds the scene with uniform light. The environment's intensity stays.
     * @param color Radiance. At least 0.
     */
    setEnvironmentColor(color: Vec3): void {
        checkVector(color, 3, "setEnvironmentColor: color");
        addon.setEnvironmentColor(this.#engine, color[0], color[1], color[2]);
    }

    /**
     * Surrounds the scene with a physical sky, and lights it with that sky's sun.
     * Fields that are left out keep their values.
     */
    setSky(options: Partial<SkyDesc> & Partial<EnvironmentSettings> = {}): void {
        addon.setSky(this.#engine, options);
    }

    /** The sky, if the environment is one. */
    getSky(): SkyDesc {
        return addon.getSky(this.#engine);
    }

    /**
     * Surrounds the scene with an equirectangular panorama from a file.
     * Fields that are left out keep their values.
     * @param path An HDR or EXR file, or an sRGB image.
     */
    loadEnvironment(path: string, options: Partial<EnvironmentSettings> & TaskOptions = {}): Promise<void> {
        return runTask(this.#engine, "loadEnvironment", options, (fields) =>
            addon.loadEnvironment(this.#engine, path, fields),
        );
    }

    /**
     * Surrounds the scene with an equirectangular panorama, where `u = 0.5 + atan2(z, x) / 2pi`. The
     * environment's intensity and rotation stay.
     * @param width In pixels. At least 1.
     * @param height In pixels. At least 1.
     * @param pixels RGB radiance. The top row is +Y.
     */
    setEnvironmentPixels(width: number, height: number, pixels: Float32Array | ArrayLike<number>): void {
        addon.setEnvironmentPixels(this.#engine, width, height, pixels);
    }

    /**
     * Dims or turns the present environment.
     * Fields that are left out keep their values.
     */
    setEnvironmentSettings(options: Partial<EnvironmentSettings>): void {
        addon.setEnvironmentSettings(this.#engine, options);
    }

    /** How the present environment is used. */
    getEnvironmentSettings(): EnvironmentSettings {
        return addon.getEnvironmentSettings(this.#engine);
    }

    /** Removes the environment. The next picture chooses the lighting again, as `chooseLighting` does. */
    clearEnvironment(): void {
        addon.clearEnvironment(this.#engine);
    }

    /**
     * Surrounds the scene with the studio: neutral softboxes, laid out for a camera on the +Z side.
     * Fields that are left out keep their values.
     */
    setStudio(options: Partial<EnvironmentSettings> = {}): void {
        addon.setStudio(this.#engine, options);
    }

    /**
     * Decides now what a scene's first picture otherwise decides, and no edit changes. With no
     * environment, the studio lights a scene that has no light, or a file whose own light leaves it
     * mostly black. A file whose lights would burn the picture out gets a lower exposure, unless you have
     * changed the exposure or made it automatic.
     */
    chooseLighting(): Lighting {
        return addon.chooseLighting(this.#engine);
    }

    /** Adds a node with a camera. If no camera is active, this one becomes so. */
    createCamera(options: Partial<CameraDesc> & NodeDesc = {}): Node {
        return addon.createCamera(this.#engine, options);
    }

    /**
     * Changes a node's camera, or gives it one.
     * Fields that are left out keep their values.
     */
    setCamera(node: Node, options: Partial<CameraDesc>): void {
        addon.setCamera(this.#engine, node, options);
    }

    /** A node's camera. */
    getCamera(node: Node): CameraDesc {
        return addon.getCamera(this.#engine, node);
    }

    /**
     * Chooses the camera that the picture is seen from.
     * @param camera Without one the view frames the scene.
     */
    setActiveCamera(camera: Node | null = null): void {
        addon.setActiveCamera(this.#engine, camera);
    }

    /** The camera that the picture is seen from, if there is one. */
    getActiveCamera(): Node | null {
        return addon.getActiveCamera(this.#engine);
    }

    /**
     * Moves a camera along its line of sight, and sideways, until it sees all of a node.
     * @param node Without one, the whole scene.
     * @returns The centre of what it sees. In metres.
     */
    fitCamera(camera: Node, node: Node | null = null): Vec3 {
        return addon.fitCamera(this.#engine, camera, node);
    }

    /**
     * Steers a camera by this frame's input. The left button or right stick turns it about the pivot, the
     * right or middle button pans, and the wheel zooms.
     * @param pivot In world space. In metres.
     * @param seconds The frame's length, which only the stick needs. In seconds. At least 0.
     * @returns The pivot, which panning moves. Pass it in the next frame. In metres.
     */
    orbitCamera(camera: Node, pivot: Vec3, seconds: number = 0.016): Vec3 {
        checkVector(pivot, 3, "orbitCamera: pivot");
        return addon.orbitCamera(this.#engine, camera, pivot[0], pivot[1], pivot[2], seconds);
    }

    /**
     * Steers a camera by this frame's input. W, A, S, D, Q and E or the left stick move it, and shift
     * hurries. The right stick turns it, and so does the mouse while captured or while its right button
     * is held.
     * @param seconds The frame's length. In seconds. At least 0.
     * @param speed In metres a second. At least 0.
     */
    flyCamera(camera: Node, seconds: number, speed: number = 3): void {
        addon.flyCamera(this.#engine, camera, seconds, speed);
    }

    /**
     * Loads a model and adds one instance. The model is freed with its last instance. If no camera is
     * active, the model's first becomes so.
     * @param path A `.gltf` or `.glb` file.
     * @returns The instance's root.
     */
    loadScene(path: string, options: LoadOptions & NodeDesc & TaskOptions = {}): Promise<Node> {
        return runTask(this.#engine, "loadScene", options, (fields) =>
            addon.loadScene(this.#engine, path, fields),
        );
    }

    /**
     * Loads a model. Nothing shows until `createInstance`.
     * @param path A `.gltf` or `.glb` file.
     */
    loadModel(path: string, options: LoadOptions & TaskOptions = {}): Promise<Model> {
        return runTask(this.#engine, "loadModel", options, (fields) =>
            addon.loadModel(this.#engine, path, fields),
        );
    }

    /**
     * Loads a model from memory.
     * @param bytes A `.gltf` or `.glb` file.
     * @param folder Where its relative URIs lead. Without it, only embedded data is read.
     */
    decodeModel(
        bytes: Uint8Array | ArrayLike<number>,
        folder: string | null = null,
        options: LoadOptions & TaskOptions = {}
    ): Promise<Model> {
        return runTask(this.#engine, "decodeModel", options, (fields) =>
            addon.decodeModel(this.#engine, bytes, folder, fields),
        );
    }

    /**
     * Adds a copy of a model's nodes below a new node. Destroying that node removes the instance.
     * @returns The instance's root.
     */
    createInstance(model: Model, options: NodeDesc = {}): Node {
        return addon.createInstance(this.#engine, model, options);
    }

    /**
     * Adds the built-in showcase, and switches to its camera and its sky.
     * @returns The instance's root.
     */
    createShowcase(): Node {
        return addon.createShowcase(this.#engine);
    }

    /** Removes a model, its instances, and those of its resources that nothing else uses. */
    destroyModel(model: Model): void {
        addon.destroyModel(this.#engine, model);
    }

    /**
     * What will not show as a file's author meant, such as an unknown optional extension.
     * @param model Without one, those of every model.
     */
    getWarnings(model: Model | null = null): string[] {
        return addon.getWarnings(this.#engine, model);
    }

    /** A model's materials, in the file's order. */
    getMaterials(model: Model): Material[] {
        return addon.getMaterials(this.#engine, model);
    }

    /**
     * An instance's nodes that have a camera, in the file's order of cameras.
     * @param instance The root of a model's instance.
     */
    getCameras(instance: Node): Node[] {
        return addon.getCameras(this.#engine, instance);
    }

    /**
     * The names of an instance's material variants.
     * @param instance The root of a model's instance.
     */
    getVariants(instance: Node): string[] {
        return addon.getVariants(this.#engine, instance);
    }

    /**
     * Switches an instance's materials to a variant.
     * @param instance The root of a model's instance.
     * @param name Without one, the model's own materials come back.
     */
    setVariant(instance: Node, name: string | null = null): void {
        addon.setVariant(this.#engine, instance, name);
    }

    /**
     * An instance's clips, in the file's order.
     * @param instance The root of a model's instance.
     */
    getClips(instance: Node): Clip[] {
        return addon.getClips(this.#engine, instance);
    }

    /**
     * An instance's first clip of a name.
     * @param instance The root of a model's instance.
     */
    findClip(instance: Node, name: string): Clip {
        return addon.findClip(this.#engine, instance, name);
    }

    /** Makes a clip from keyframes. */
    createClip(name: string, channels: readonly Channel[]): Clip {
        return addon.createClip(this.#engine, name, channels);
    }

    /** Stops and frees a clip. */
    destroyClip(clip: Clip): void {
        addon.destroyClip(this.#engine, clip);
    }

    /** A clip's name, length and present time. */
    getClipInfo(clip: Clip): ClipInfo {
        return addon.getClipInfo(this.#engine, clip);
    }

    /**
     * Starts a clip, or gives a playing one new settings. With `fade` it cross-fades from the clips that
     * it replaces.
     * Fields that are left out keep their values.
     * With no options at all, it starts again from the defaults.
     */
    playClip(clip: Clip, options?: Partial<Playback>): void {
        addon.playClip(this.#engine, clip, options);
    }

    /**
     * Plays an instance's first clip, and each later one that drives only other properties.
     * Fields that are left out keep their values.
     * With no options at all, it starts again from the defaults.
     * @param instance The root of a model's instance.
     */
    playInstance(instance: Node, options?: Partial<Playback>): void {
        addon.playInstance(this.#engine, instance, options);
    }

    /**
     * The settings with which `playClip` carries on from where a clip stands, or the defaults if it is
     * not playing. For one that has run to its end, `time` is its start.
     */
    getPlayback(clip: Clip): Playback {
        return addon.getPlayback(this.#engine, clip);
    }

    /**
     * As `getPlayback`, for the longest of the clips that `playInstance` plays.
     * @param instance The root of a model's instance.
     */
    getInstancePlayback(instance: Node): Playback {
        return addon.getInstancePlayback(this.#engine, instance);
    }

    /**
     * Returns a clip's properties to what they held before it played.
     * @param fade In seconds. At least 0.
     */
    stopClip(clip: Clip, fade: number = 0): void {
        addon.stopClip(this.#engine, clip, fade);
    }

    /**
     * Moves a clip's clock. A clip that was not playing starts there, paused.
     * @param time In seconds.
     */
    seekClip(clip: Clip, time: number): void {
        addon.seekClip(this.#engine, clip, time);
    }

    /**
     * Lets time pass for every playing clip.
     * @param seconds In seconds. At least 0.
     */
    advanceTime(seconds: number): void {
        addon.advanceTime(this.#engine, seconds);
    }

    /** Sets how much of each morph target a node's meshes show. Missing weights are 0. */
    setMorphWeights(node: Node, weights: Float32Array | ArrayLike<number>): void {
        addon.setMorphWeights(this.#engine, node, weights);
    }

    /** How much of each morph target a node's meshes show. */
    getMorphWeights(node: Node): Float32Array {
        return addon.getMorphWeights(this.#engine, node);
    }

    /**
     * Binds a node's meshes to joints, which alone then place them. No joints remove the skin.
     * @param inverseBindMatrices A column-major 4x4 matrix for each joint.
     */
    setSkin(node: Node, joints: Handles<Node>, inverseBindMatrices: Float32Array | ArrayLike<number>): void {
        addon.setSkin(this.#engine, node, joints, inverseBindMatrices);
    }

    /**
     * Makes a polished material of a named crystal. Its `roughness` frosts it, and its other values
     * describe the glass that stands in for it in RGB.
     * @param gem One of `listGems`.
     */
    createGemMaterial(gem: string, options: Partial<CrystalOptions> = {}): Material {
        return addon.createGemMaterial(this.#engine, gem, options);
    }

    /**
     * Makes a material of a crystal of your own, as `createGemMaterial` does.
     * @param axes One if it is isotropic, the ordinary and the extraordinary if it is uniaxial, otherwise
     * x, y and z.
     */
    createCrystal(axes: readonly CrystalAxis[], options: Partial<CrystalOptions> = {}): Material {
        return addon.createCrystal(this.#engine, axes, options);
    }

    /**
     * Changes a crystal material.
     * Fields that are left out keep their values.
     */
    setCrystal(material: Material, options: Partial<CrystalOptions>): void {
        addon.setCrystal(this.#engine, material, options);
    }

    /** A crystal material's options. */
    getCrystal(material: Material): CrystalOptions {
        return addon.getCrystal(this.#engine, material);
    }

    /**
     * Makes the material of an ideal polarising sheet. Without polarised transport it passes half of all
     * light.
     * @param angle Of the vibration that it passes, from the tangent toward the bitangent. In radians.
     */
    createPolarizer(angle: number): Material {
        return addon.createPolarizer(this.#engine, angle);
    }

    /** Makes the mesh of a standard cut, with its girdle about the origin and its table toward +Y. */
    createCut(cut: Cut, options: CutDesc = {}): Mesh {
        return addon.createCut(this.#engine, cut, options);
    }

    /** Makes the mesh of the solid that planes enclose. */
    createStone(options: StoneDesc): Mesh {
        return addon.createStone(this.#engine, options);
    }

    /**
     * Cuts a stone from a GemCad file.
     * @param path An .asc file.
     */
    loadDesign(path: string, options: DesignOptions & TaskOptions = {}): Promise<Design> {
        return runTask(this.#engine, "loadDesign", options, (fields) =>
            addon.loadDesign(this.#engine, path, fields),
        );
    }

    /**
     * Makes a studio rig the environment. In place of another rig it keeps the intensity and rotation,
     * and otherwise it resets them.
     * Fields that are left out keep their values.
     */
    setGemStudio(options: Partial<GemStudio> = {}): void {
        addon.setGemStudio(this.#engine, options);
    }

    /** The studio rig, if the environment is one. */
    getGemStudio(): GemStudio {
        return addon.getGemStudio(this.#engine);
    }

    /**
     * Makes the environment that of an ASET scope: green up to 45 degrees above the stone's horizon, red
     * up to 75, then blue, and white from behind. It resets the intensity and rotation.
     * @param towardObserver From the stone, of any length.
     */
    setAset(towardObserver: Vec3): void {
        checkVector(towardObserver, 3, "setAset: towardObserver");
        addon.setAset(this.#engine, towardObserver[0], towardObserver[1], towardObserver[2]);
    }

    /**
     * Measures a stone from above, apart from the scene and the picture.
     * @param mesh With its table toward +Y.
     * @returns One for each tilt.
     */
    measureGem(
        mesh: Mesh,
        material: Material,
        options: GemMeterOptions & TaskOptions = {}
    ): Promise<GemReading[]> {
        return runTask(this.#engine, "measureGem", options, (fields) =>
            addon.measureGem(this.#engine, mesh, material, fields),
        );
    }

    /**
     * The picture in CIE 1931 XYZ.
     * @returns 3 numbers a pixel, top row first.
     */
    readXyz(): Float32Array {
        return addon.readXyz(this.#engine);
    }

    /**
     * Renders the polarisation of the picture, with as many samples as it has. That takes three times as
     * long as the picture did.
     * @returns The layers S0 to S3, one after another, each with 3 numbers a pixel.
     */
    readStokes(options: TaskOptions = {}): Promise<Float32Array> {
        return runTask(this.#engine, "readStokes", options, () =>
            addon.readStokes(this.#engine),
        );
    }

    /**
     * Finds what the camera sees at a point of the picture.
     * @param x From the left edge. In pixels.
     * @param y From the top edge. In pixels.
     */
    pick(x: number, y: number): RayHit {
        return addon.pick(this.#engine, x, y);
    }

    /**
     * Finds the first surface along a ray.
     * @param origin In metres.
     * @param direction Any length but 0.
     * @param maxDistance In metres. At least 0.
     */
    castRay(origin: Vec3, direction: Vec3, maxDistance: number = 1000000000000.0): RayHit {
        checkVector(origin, 3, "castRay: origin");
        checkVector(direction, 3, "castRay: direction");
        return addon.castRay(this.#engine, origin[0], origin[1], origin[2], direction[0], direction[1], direction[2], maxDistance);
    }

    /**
     * Finds the first surface along each of many rays.
     * @param rays 7 numbers a ray: origin, direction and the greatest distance.
     * @returns One for each ray.
     */
    castRays(rays: Float32Array | ArrayLike<number>): RayHit[] {
        return addon.castRays(this.#engine, rays);
    }

    /**
     * Draws the scene in the present mode, lays the queued text and rectangles over it, and shows it in
     * the window if there is one. `readPixels` and `saveImage` then give this frame.
     */
    drawFrame(): void {
        addon.drawFrame(this.#engine);
    }

    /**
     * Queues a filled rectangle.
     * @param position From the picture's top left corner. In pixels.
     * @param size In pixels. At least 0.
     * @param color sRGB, with alpha. From 0 to 1.
     */
    drawRectangle(position: Vec2, size: Vec2, color: Vec4 = [1, 1, 1, 1]): void {
        checkVector(position, 2, "drawRectangle: position");
        checkVector(size, 2, "drawRectangle: size");
        checkVector(color, 4, "drawRectangle: color");
        addon.drawRectangle(this.#engine, position[0], position[1], size[0], size[1], color[0], color[1], color[2], color[3]);
    }

    /**
     * Queues text, which may have several lines.
     * @param position The top of its first line, from the picture's top left corner. In pixels.
     */
    drawText(text: string, position: Vec2, options: TextStyle = {}): void {
        checkVector(position, 2, "drawText: position");
        addon.drawText(this.#engine, text, position[0], position[1], options);
    }

    /**
     * The width and height that text would take.
     * @returns In pixels.
     */
    measureText(text: string, options: TextStyle = {}): Vec2 {
        return addon.measureText(this.#engine, text, options);
    }

    /** Makes the next frame independent of those before it, as after a cut. Progressive samples stay. */
    clearHistory(): void {
        addon.clearHistory(this.#engine);
    }

    /** Starts to copy the last frame from the GPU, without waiting for it. */
    requestPixels(): void {
        addon.requestPixels(this.#engine);
    }

    /**
     * The latest requested frame that has arrived, without waiting. It is usually one frame old.
     * @returns RGBA, top row first. Empty until a frame of the picture's present size has arrived.
     */
    pollPixels(): Uint8Array {
        return addon.pollPixels(this.#engine);
    }

    /**
     * Changes what the realtime mode spends.
     * Fields that are left out keep their values.
     */
    setRealtimeSettings(options: Partial<RealtimeSettings>): void {
        addon.setRealtimeSettings(this.#engine, options);
    }

    /** What the realtime mode spends. */
    getRealtimeSettings(): RealtimeSettings {
        return addon.getRealtimeSettings(this.#engine);
    }

    /** Sets `raysPerTexel`, `maxTracePixels` and `renderScale` from a preset. */
    setRealtimeQuality(quality: Quality): void {
        addon.setRealtimeQuality(this.#engine, quality);
    }

    /** Chooses what frames show. An engine starts with the view that SUNFLECK_PT_DEBUG names, if any. */
    setDebugView(view: DebugView): void {
        addon.setDebugView(this.#engine, view);
    }

    /** What frames show. */
    getDebugView(): DebugView {
        return addon.getDebugView(this.#engine);
    }

    /**
     * Opens a window with as many points as the picture has pixels, or of the size at which the last one
     * closed if the picture still has that. From then on the picture's size follows the window's. With no
     * display this fails, and the engine goes on headless.
     */
    openWindow(options: Partial<WindowDesc> = {}): void {
        addon.openWindow(this.#engine, options);
    }

    /**
     * Changes the engine's own window.
     * Fields that are left out keep their values.
     */
    setWindow(options: Partial<WindowDesc>): void {
        addon.setWindow(this.#engine, options);
    }

    /** The settings of the engine's own window. */
    getWindow(): WindowDesc {
        return addon.getWindow(this.#engine);
    }

    /**
     * Asks for another size of window. The picture follows once the system agrees.
     * @param width In points. From 1 to 16384.
     * @param height In points. From 1 to 16384.
     */
    setWindowSize(width: number, height: number): void {
        addon.setWindowSize(this.#engine, width, height);
    }

    /** The picture's size and the state of the engine's own window. */
    getWindowInfo(): WindowInfo {
        return addon.getWindowInfo(this.#engine);
    }

    /**
     * Shows frames in the host's window, which must live until `closeWindow` or the engine's end. The
     * host keeps its events, and keeps the picture's size equal to the window's.
     */
    attachWindow(options: HostWindow = {}): void {
        addon.attachWindow(this.#engine, options);
    }

    /** Closes the engine's own window, or lets go of the host's. */
    closeWindow(): void {
        addon.closeWindow(this.#engine);
    }

    /**
     * Takes in what has happened since the last call. While the window is minimised it waits a moment, so
     * that a loop does not spin.
     * @returns False if the window was closed meanwhile.
     */
    pollEvents(): boolean {
        return addon.pollEvents(this.#engine);
    }

    /** Whether a key is held. */
    isKeyDown(key: Key): boolean {
        return addon.isKeyDown(this.#engine, key);
    }

    /** Whether a key went down since the poll before, however briefly. */
    wasKeyPressed(key: Key): boolean {
        return addon.wasKeyPressed(this.#engine, key);
    }

    /** Whether a key came up since the poll before. */
    wasKeyReleased(key: Key): boolean {
        return addon.wasKeyReleased(this.#engine, key);
    }

    /** Where the mouse is and how it moved. */
    getMouse(): Mouse {
        return addon.getMouse(this.#engine);
    }

    /** Hides the mouse and holds it in the window, as for a first-person view, or frees it. */
    setMouseCaptured(captured: boolean): void {
        addon.setMouseCaptured(this.#engine, captured);
    }

    /**
     * Whether a gamepad is there.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    isGamepadConnected(gamepad: number = 0): boolean {
        return addon.isGamepadConnected(this.#engine, gamepad);
    }

    /**
     * Whether a gamepad's button is held.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    isGamepadDown(button: GamepadButton, gamepad: number = 0): boolean {
        return addon.isGamepadDown(this.#engine, button, gamepad);
    }

    /**
     * Whether a gamepad's button went down since the poll before.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    wasGamepadPressed(button: GamepadButton, gamepad: number = 0): boolean {
        return addon.wasGamepadPressed(this.#engine, button, gamepad);
    }

    /**
     * Whether a gamepad's button came up since the poll before.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    wasGamepadReleased(button: GamepadButton, gamepad: number = 0): boolean {
        return addon.wasGamepadReleased(this.#engine, button, gamepad);
    }

    /**
     * Where a stick or trigger stands. Within 0.1 of rest, or with no such gamepad, it reads 0.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    getGamepadAxis(axis: GamepadAxis, gamepad: number = 0): number {
        return addon.getGamepadAxis(this.#engine, axis, gamepad);
    }

    /** The files that were dropped on the window since the poll before. */
    getDroppedFiles(): string[] {
        return addon.getDroppedFiles(this.#engine);
    }

    /** Presses or releases a key at the next poll. */
    injectKey(key: Key, down: boolean): void {
        addon.injectKey(this.#engine, key, down);
    }

    /**
     * Moves the mouse at the next poll.
     * @param position From the picture's top left corner. In pixels.
     */
    injectMousePosition(position: Vec2): void {
        checkVector(position, 2, "injectMousePosition: position");
        addon.injectMousePosition(this.#engine, position[0], position[1]);
    }

    /**
     * Turns the wheel at the next poll.
     * @param notches Away from the user.
     */
    injectMouseWheel(notches: number): void {
        addon.injectMouseWheel(this.#engine, notches);
    }

    /**
     * Presses or releases a gamepad's button at the next poll.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    injectGamepadButton(button: GamepadButton, down: boolean, gamepad: number = 0): void {
        addon.injectGamepadButton(this.#engine, button, down, gamepad);
    }

    /**
     * Moves a stick or trigger at the next poll.
     * @param value From -1 to 1.
     * @param gamepad Which one, in the order in which they were found. From 0 to 7.
     */
    injectGamepadAxis(axis: GamepadAxis, value: number, gamepad: number = 0): void {
        addon.injectGamepadAxis(this.#engine, axis, value, gamepad);
    }

    /** Drops a file at the next poll. */
    injectDroppedFile(path: string): void {
        addon.injectDroppedFile(this.#engine, path);
    }

    /**
     * Makes a shape, which a node's `shape` then shows.
     * @param nodes Each after its operands. The last is the root.
     */
    createShape(nodes: readonly ShapeNode[]): Shape {
        return addon.createShape(this.#engine, nodes);
    }

    /**
     * Replaces a shape wherever it shows. It takes effect in the next frame, and compiles no shader.
     * @param nodes Each after its operands. The last is the root.
     */
    setShape(shape: Shape, nodes: readonly ShapeNode[]): void {
        addon.setShape(this.#engine, shape, nodes);
    }

    /**
     * Changes many of a shape's `move` nodes at once, which is quicker than listing all its nodes again.
     * @param places Of the nodes in the shape's list.
     * @param offsets 3 numbers for each. In metres.
     */
    setShapeOffsets(
        shape: Shape,
        places: Uint32Array | ArrayLike<number>,
        offsets: Float32Array | ArrayLike<number>
    ): void {
        addon.setShapeOffsets(this.#engine, shape, places, offsets);
    }

    /** Frees a shape that no node shows. */
    destroyShape(shape: Shape): void {
        addon.destroyShape(this.#engine, shape);
    }

    /**
     * Replaces the shape that a node shows.
     * @param shape Without one it shows none.
     */
    setNodeShape(node: Node, shape: Shape | null = null): void {
        addon.setNodeShape(this.#engine, node, shape);
    }

    /** Cuts a copy of an sRGB texture into cells. No filtering ever mixes one cell with another. */
    createAtlas(texture: Texture, options: AtlasDesc = {}): Atlas {
        return addon.createAtlas(this.#engine, texture, options);
    }

    /** Frees an atlas that no layer or crowd uses. */
    destroyAtlas(atlas: Atlas): void {
        addon.destroyAtlas(this.#engine, atlas);
    }

    /** Makes a layer with no sprites yet. */
    createSpriteLayer(atlas: Atlas, options: Partial<SpriteLayerSettings> = {}): SpriteLayer {
        return addon.createSpriteLayer(this.#engine, atlas, options);
    }

    /**
     * Changes how a layer is drawn.
     * Fields that are left out keep their values.
     */
    setSpriteLayer(layer: SpriteLayer, options: Partial<SpriteLayerSettings>): void {
        addon.setSpriteLayer(this.#engine, layer, options);
    }

    /** How a layer is drawn. */
    getSpriteLayer(layer: SpriteLayer): SpriteLayerSettings {
        return addon.getSpriteLayer(this.#engine, layer);
    }

    /** Replaces all of a layer's sprites. */
    setSprites(layer: SpriteLayer, options: SpriteList): void {
        addon.setSprites(this.#engine, layer, options);
    }

    /** Frees a layer and its sprites. */
    destroySpriteLayer(layer: SpriteLayer): void {
        addon.destroySpriteLayer(this.#engine, layer);
    }

    /**
     * Pans and zooms the 2D camera, or hides the scene.
     * Fields that are left out keep their values.
     */
    setFlatView(options: Partial<FlatView>): void {
        addon.setFlatView(this.#engine, options);
    }

    /** The 2D camera. */
    getFlatView(): FlatView {
        return addon.getFlatView(this.#engine);
    }

    /**
     * The point on the sprites' plane that a pixel shows.
     * @param pixel From the picture's top left corner. In pixels.
     * @returns In metres.
     */
    getFlatPoint(pixel: Vec2): Vec2 {
        checkVector(pixel, 2, "getFlatPoint: pixel");
        return addon.getFlatPoint(this.#engine, pixel[0], pixel[1]);
    }

    /**
     * Where in the picture a point on the sprites' plane is.
     * @param point In metres.
     */
    getFlatPixel(point: Vec2): Vec2 {
        checkVector(point, 2, "getFlatPixel: point");
        return addon.getFlatPixel(this.#engine, point[0], point[1]);
    }

    /** Makes an empty crowd. */
    createCrowd(options: CrowdDesc = {}): Crowd {
        return addon.createCrowd(this.#engine, options);
    }

    /** Frees a crowd, with its agents and any events not yet collected. */
    destroyCrowd(crowd: Crowd): void {
        addon.destroyCrowd(this.#engine, crowd);
    }

    /** A crowd's size and age. */
    getCrowdInfo(crowd: Crowd): CrowdInfo {
        return addon.getCrowdInfo(this.#engine, crowd);
    }

    /**
     * Changes how agents move.
     * Fields that are left out keep their values.
     */
    setCrowdSteering(crowd: Crowd, options: Partial<Steering>): void {
        addon.setCrowdSteering(this.#engine, crowd, options);
    }

    /** How agents move. */
    getCrowdSteering(crowd: Crowd): Steering {
        return addon.getCrowdSteering(this.#engine, crowd);
    }

    /**
     * Changes how a crowd is shown.
     * Fields that are left out keep their values.
     */
    setCrowdLook(crowd: Crowd, options: Partial<CrowdLook>): void {
        addon.setCrowdLook(this.#engine, crowd, options);
    }

    /** How a crowd is shown. */
    getCrowdLook(crowd: Crowd): CrowdLook {
        return addon.getCrowdLook(this.#engine, crowd);
    }

    /**
     * Stretches a map of walls over the world. They stop agents and projectiles, and are not drawn.
     * @param width From 1 to 4096.
     * @param height From 1 to 4096.
     * @param cells Row by row from the lowest y. Any but 0 is a wall.
     */
    setCrowdWalls(crowd: Crowd, width: number, height: number, cells: Uint8Array | ArrayLike<number>): void {
        addon.setCrowdWalls(this.#engine, crowd, width, height, cells);
    }

    /** Removes all walls. */
    clearCrowdWalls(crowd: Crowd): void {
        addon.clearCrowdWalls(this.#engine, crowd);
    }

    /**
     * Adds an agent at each position.
     * @param positions An x and a y for each. In metres.
     */
    spawnAgents(
        crowd: Crowd,
        positions: Float32Array | ArrayLike<number>,
        options: AgentDesc & WeaponDesc = {}
    ): Spawned {
        return addon.spawnAgents(this.#engine, crowd, positions, options);
    }

    /**
     * Removes agents and frees their room.
     * @param ids Agents of this crowd, each at most once.
     */
    despawnAgents(crowd: Crowd, ids: Uint32Array | ArrayLike<number>): void {
        addon.despawnAgents(this.#engine, crowd, ids);
    }

    /**
     * Sends agents walking. It has no effect on the dead.
     * @param ids Agents of this crowd, each at most once.
     * @param goals The x and y of one goal for all, or of one for each. In metres.
     * @param arrivalRadius How near to the goal counts as there. In metres. From 0 to 1000000.
     */
    orderAgents(
        crowd: Crowd,
        ids: Uint32Array | ArrayLike<number>,
        goals: Float32Array | ArrayLike<number>,
        arrivalRadius: number = 0.5
    ): void {
        addon.orderAgents(this.#engine, crowd, ids, goals, arrivalRadius);
    }

    /**
     * Settles agents where they are, with no arrival.
     * @param ids Agents of this crowd, each at most once.
     */
    stopAgents(crowd: Crowd, ids: Uint32Array | ArrayLike<number>): void {
        addon.stopAgents(this.#engine, crowd, ids);
    }

    /**
     * Takes agents out of play, or puts them back. The hidden keep their state, and are not drawn, moved,
     * pushed or hit.
     * @param ids Agents of this crowd, each at most once.
     */
    hideAgents(crowd: Crowd, ids: Uint32Array | ArrayLike<number>, hidden: boolean = true): void {
        addon.hideAgents(this.#engine, crowd, ids, hidden);
    }

    /**
     * Changes agents.
     * @param ids Agents of this crowd, each at most once.
     */
    setAgents(crowd: Crowd, ids: Uint32Array | ArrayLike<number>, options: AgentChanges = {}): void {
        addon.setAgents(this.#engine, crowd, ids, options);
    }

    /**
     * Gives agents a new weapon, which is ready at once.
     * @param ids Agents of this crowd, each at most once.
     */
    armAgents(crowd: Crowd, ids: Uint32Array | ArrayLike<number>, options: WeaponDesc = {}): void {
        addon.armAgents(this.#engine, crowd, ids, options);
    }

    /**
     * Adds a projectile at each position. Each ends at the first enemy or wall in its way, however fast
     * it is.
     * @param positions An x and a y for each. In metres.
     * @param velocities The x and y of one for all, or of one for each. In metres a second.
     */
    fireProjectiles(
        crowd: Crowd,
        positions: Float32Array | ArrayLike<number>,
        velocities: Float32Array | ArrayLike<number>,
        options: ProjectileDesc = {}
    ): Spawned {
        return addon.fireProjectiles(this.#engine, crowd, positions, velocities, options);
    }

    /** Gives the GPU steps to take. It waits only if the GPU is more than 32 steps behind. */
    stepCrowd(crowd: Crowd, steps: number = 1): void {
        addon.stepCrowd(this.#engine, crowd, steps);
    }

    /**
     * Takes the steps that fit in a frame's time, and shows the crowd between steps so that it moves
     * smoothly. Time past a quarter of a second is dropped.
     * @param seconds In seconds. From 0 to 1000000.
     * @returns How many steps that was.
     */
    advanceCrowd(crowd: Crowd, seconds: number): number {
        return addon.advanceCrowd(this.#engine, crowd, seconds);
    }

    /**
     * The events that have reached the host since the last call. It asks the GPU for the rest, and does
     * not wait.
     */
    pollCrowdEvents(crowd: Crowd): CrowdEvents {
        return addon.pollCrowdEvents(this.#engine, crowd);
    }

    /** Waits for all events that have not been returned yet. */
    readCrowdEvents(crowd: Crowd): CrowdEvents {
        return addon.readCrowdEvents(this.#engine, crowd);
    }

    /**
     * The newest state to reach the host since the last call. It asks the GPU for another, and does not
     * wait.
     */
    pollAgents(crowd: Crowd): AgentStates {
        return addon.pollAgents(this.#engine, crowd);
    }

    /** Waits for the state after all calls so far. */
    readAgents(crowd: Crowd): AgentStates {
        return addon.readAgents(this.#engine, crowd);
    }
}

/** Describes every adapter of this machine, best first. */
export function listAdapters(backend: Backend = "auto"): Capabilities[] {
    return addon.listAdapters(backend);
}

/** The library's version, as `major.minor.patch`. */
export function getVersion(): string {
    return addon.getVersion();
}

/** A number that changes only if the C ABI breaks. Compare it with the manifest's `abi`. */
export function getAbiVersion(): number {
    return addon.getAbiVersion();
}

/** The library's own manifest, as JSON. */
export function getManifest(): string {
    return addon.getManifest();
}

/**
 * Sends the log of every engine in the process to a callback. Without one, nothing is logged. The
 * callback may call any function that is not a task.
 * @param level The least that is passed on.
 */
export function setLogCallback(callback: LogCallback | null = null, level: LogLevel = "warning"): void {
    addon.setLogCallback(callback, level);
}

/** Reads a checkpoint, and says what it holds. */
export function getCheckpointInfo(path: string): CheckpointInfo {
    return addon.getCheckpointInfo(path);
}

/** The named crystals. */
export function listGems(): GemInfo[] {
    return addon.listGems();
}

/**
 * Draws readings against their tilts.
 * @param path An SVG file, which is replaced whole or not at all.
 */
export function saveGemPlot(path: string, readings: readonly Partial<GemReading>[]): void {
    addon.saveGemPlot(path, readings);
}
