// Each output format holds the picture's numbers, as another program reads them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Engine, sdf } from "sunfleck";

import { assertNear, emptyEngine, failure, run, scratch, sunfleck } from "./support.mts";

const needsPython = process.env.SUNFLECK_PYTHON || process.env.CI ? {} : { skip: "SKIPPED: run it with `cargo xtask test bindings`" };
const file = (name) => join(scratch, name);
const read = (name) => JSON.parse(run(process.env.SUNFLECK_PYTHON, ["bindings-ts/test/read_image.py", file(name)]).stdout);
const interleaved = ({ channels }, names) => channels.R.flatMap((_, index) => [...names].map((name) => channels[name][index]));
const srgb = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The type of an EXR channel, from the header: 0 is an integer, 1 a half and 2 a float. */
const channelType = (bytes, name) => bytes[bytes.indexOf(`\0${name}\0`) + name.length + 2];

/** Seen from the front, where a pixel is a metre wide. */
function frontView(engine = emptyEngine()) {
    engine.createCamera({ projection: "orthographic", height: 16, position: [0, 0, 10] });
    engine.setEnvironmentColor([1, 1, 1]);
    engine.setRenderSettings({ transparentBackground: true, bounces: 0 });
    return engine;
}

/** From `left` to `right` across the whole height, in pixels. */
function stripe(engine, left, right, material, options = {}) {
    return engine.createNode({ mesh: engine.createBox([right - left, 99, 0.1]), material, position: [(left + right) / 2 - 8, 0, 0], ...options });
}

async function renderStripe(emissive) {
    const engine = frontView();
    engine.setEnvironmentColor([0, 0, 0]);
    stripe(engine, -1, 8.5, engine.createMaterial({ emissive }));
    await engine.render({ samples: 16 });
    return engine;
}

/** A set's masks by name, decoded as the Cryptomatte specification says. */
function masks({ channels, attributes }, set) {
    const key = Object.keys(attributes).find((key) => /^cryptomatte\/[0-9a-f]{7}\/name$/.test(key) && attributes[key] === set).slice(0, -4);
    assert.deepEqual([attributes[`${key}hash`], attributes[`${key}conversion`]], ["MurmurHash3_32", "uint32_to_float32"]);
    const manifest = JSON.parse(attributes[`${key}manifest`]);
    const ranks = ["00", "01", "02"].flatMap((layer) => ["RG", "BA"].map((pair) => [...pair].map((name) => channels[`${set}${layer}.${name}`])));
    ranks.slice(1).forEach(([, coverage], rank) => assert.ok(coverage.every((value, index) => value <= ranks[rank][1][index])));
    const mask = (hex) => {
        const id = Buffer.from(hex, "hex").readFloatBE();
        return channels.R.map((_, index) => sum(ranks.map(([ids, coverage]) => (ids[index] === id ? coverage[index] : 0))));
    };
    return { key, manifest, of: Object.fromEntries(Object.entries(manifest).map(([name, hex]) => [name, mask(hex)])) };
}

test("PNG and WebP hold the display pixels, and JPEG holds them over white", needsPython, async () => {
    const engine = await renderStripe([0.6, 0.2, 0.05]);
    const pixels = Array.from(engine.readPixels());
    await Promise.all(["a.png", "a.WEBP", "a.jpg"].map((name) => engine.saveImage(file(name))));
    await engine.saveImage(file("best.jpeg"), { jpegQuality: 100 });
    assert.deepEqual(interleaved(read("a.png"), "RGBA"), pixels);
    assert.ok(readFileSync(file("a.png")).includes("\0\0\0\x01sRGB"));

    const alpha = (index) => pixels[index | 3] / 255;
    const overWhite = pixels.map((value, index) => 255 + (value - 255) * alpha(index)).filter((_, index) => index % 4 < 3);
    assertNear(interleaved(read("best.jpeg"), "RGB"), overWhite, 3);
    assertNear(interleaved(read("a.jpg"), "RGB"), overWhite, 8);
    assert.notDeepEqual(readFileSync(file("a.jpg")), readFileSync(file("best.jpeg")));

    assert.equal(readFileSync(file("a.WEBP")).toString("latin1", 8, 16), "WEBPVP8L");
    using viewer = new Engine({ width: 16, height: 16 });
    const layer = viewer.createSpriteLayer(viewer.createAtlas(await viewer.loadTexture(file("a.WEBP")), { cellWidth: 16, cellHeight: 16 }), { alphaCutoff: 0 });
    viewer.setSprites(layer, { positions: [0, 0] });
    viewer.setFlatView({ showScene: false, background: 0xffffffff, zoom: 16 });
    assertNear(viewer.readPixels().filter((_, index) => index % 4 < 3), overWhite, 1);
});

test("a 16-bit PNG is exact to a step in every mode, and keeps the HUD", needsPython, async () => {
    const color = [0.6, 0.2, 0.001];
    const engine = await renderStripe(color);
    const expected = [...color.map((value) => 65535 * srgb(value)), 65535];
    for (const mode of [undefined, "off", "realtime"]) {
        if (mode) {
            engine.setPathTracing(mode);
            engine.drawRectangle([0, 8], [4, 8], [0, 1, 0, 1]);
            engine.drawFrame();
        }
        await engine.saveImage(file("deep.png"), { bitDepth: 16 });
        const samples = interleaved(read("deep.png"), "RGBA");
        const exact = mode ? engine.readRadiance().slice(0, 3).map((value) => 65535 * srgb(value)) : expected;
        assertNear(samples.slice(0, exact.length), exact, 1.5);
        assertNear(samples.map((value) => value / 257), engine.readPixels(), 0.61);
    }
    engine.setPathTracing("progressive");
    assert.ok(readFileSync(file("deep.png")).includes("sRGB"));
});

test("a half-float EXR rounds colours, stays finite, and keeps depth and masks whole", needsPython, async () => {
    const engine = await renderStripe([1e6, 0.1, 3]);
    await engine.saveImage(file("half.exr"), { bitDepth: 16 });
    assert.deepEqual(interleaved(read("half.exr"), "RGBA").slice(0, 4), [65504, 0.0999755859375, 3, 1]);
    await engine.saveImage(file("layers.exr"), { bitDepth: 16, layers: true, cryptomatte: true });
    const types = ["R", "albedo.R", "depth.Z", "CryptoObject00.R", "node.id"].map((name) => channelType(readFileSync(file("layers.exr")), name));
    assert.deepEqual(types, [1, 1, 2, 2, 0]);
});

test("Cryptomatte has each name's id and its share of each pixel, on both tracers", needsPython, async () => {
    const engine = frontView();
    // The hashes of these two are not normal floats.
    const [tiny, huge] = ["part251", "part554"].map((name) => engine.createMaterial({ name }));
    stripe(engine, -1, 2.25, tiny, { name: "bunny" });
    stripe(engine, 2.25, 4.5, tiny, { name: "bunny" });
    stripe(engine, 4.5, 6, huge, { name: 'Łódź "椅子"' });
    stripe(engine, 7, 8, undefined, { name: "bunny.2" });
    engine.createNode({ shape: engine.createShape(sdf.box([2, 99, 1]).paint(huge)), position: [3, 0, 0] });
    const row = (start, ...values) => Array.from({ length: 16 }, (_, x) => values[x - start] ?? 0);
    for (const tracer of ["bvh", "auto"]) {
        engine.setRenderSettings({ tracer });
        await engine.render({ samples: 16 });
        await engine.saveImage(file("masks.exr"), { cryptomatte: true });
        const image = read("masks.exr");
        const [objects, materials] = [masks(image, "CryptoObject"), masks(image, "CryptoMaterial")];
        assert.deepEqual([objects.key, materials.key], ["cryptomatte/3ae39a5/", "cryptomatte/be359d6/"]);
        assert.deepEqual([objects.manifest.bunny, objects.manifest['Łódź "椅子"']], ["13851a76", "3322565a"]);
        assert.deepEqual(["default", "part251", "part554"].map((name) => materials.manifest[name]), ["42c9679f", "00a6bb1d", "7f56861e"]);
        const [first, second] = [objects.of.bunny, objects.of["bunny.3"]].sort((a, b) => b[0] - a[0]);
        for (const [mask, expected] of [
            [first, row(0, 1, 1, 0.25)],
            [second, row(2, 0.75, 1, 0.5)],
            [objects.of["bunny.2"], row(7, 1)],
            [objects.of.object, row(10, 1, 1)],
            [materials.of.part251, row(0, 1, 1, 1, 1, 0.5)],
            [materials.of.part554, row(4, 0.5, 1, 0, 0, 0, 0, 1, 1)],
            [materials.of.default, row(7, 1)],
        ]) assertNear(mask.slice(80, 96), expected, 0.01);
    }
});

test("the masks add up to alpha through the filter, the lens and cut-outs, in a picture of several bands", needsPython, async () => {
    using engine = new Engine({ width: 4096, height: 40 });
    engine.setRenderSettings({ transparentBackground: true, bounces: 0, firstSample: 5, seed: 3 });
    engine.setEnvironmentColor([1, 1, 1]);
    engine.createCamera({ position: [0, 0, 10], fov: 2, apertureRadius: 0.1, focusDistance: 5 });
    engine.createNode({ mesh: engine.createSphere(0.15), material: engine.createMaterial({ alpha: 0.7, alphaMode: "blend" }) });
    await engine.render({ samples: 3 });
    await engine.saveImage(file("soft.exr"), { cryptomatte: true });
    const image = read("soft.exr");
    assert.ok(image.channels.A.slice(4096 * 32).some((alpha) => alpha > 0 && alpha < 1));
    for (const set of ["CryptoObject", "CryptoMaterial"]) {
        const all = Object.values(masks(image, set).of);
        assert.equal(image.channels.A.findIndex((alpha, index) => Math.abs(alpha - sum(all.map((mask) => mask[index]))) > 1e-6), -1);
    }
});

test("a frame has masks, with the crowd's, until its scene changes", needsPython, async () => {
    using engine = frontView(new Engine({ width: 16, height: 16 }));
    const wall = stripe(engine, -1, 2.5, undefined, { name: "wall" });
    const crowd = engine.createCrowd({ capacity: 1, min: [-9, -9], max: [9, 9] });
    engine.setCrowdLook(crowd, { mode: "capsules" });
    engine.spawnAgents(crowd, [2, 0]);
    engine.setPathTracing("off");
    engine.drawFrame();
    await engine.saveImage(file("frame.exr"), { cryptomatte: true });
    const image = read("frame.exr");
    const [objects, materials] = [masks(image, "CryptoObject").of, masks(image, "CryptoMaterial").of];
    assertNear(objects.wall.slice(0, 5), [1, 1, 0.5, 0, 0], 0.05);
    assert.ok(sum(objects.crowd) > 0.1);
    assert.deepEqual(materials.crowd, objects.crowd);
    engine.destroyNode(wall);
    await assert.rejects(async () => engine.saveImage(file("late.exr"), { cryptomatte: true }), failure("invalid-state", /scene has changed/));
});

test("an option that the format has no place for is refused", async () => {
    const engine = await renderStripe([1, 1, 1]);
    for (const [name, options, message] of [
        ["b.png", { bitDepth: 32 }, /bitDepth must be 8 or 16 for PNG, not 32/],
        ["b.exr", { bitDepth: 8 }, /16 or 32 for EXR/],
        ["b.jpg", { bitDepth: 16 }, /8 for JPEG/],
        ["b.jpg", { jpegQuality: 101 }, /jpegQuality/],
        ["b.webp", { jpegQuality: 50 }, /jpegQuality needs a path that ends in \.jpg/],
        ["b.webp", { layers: true }, /ends in \.exr/],
        ["b.png", { cryptomatte: true }, /cryptomatte needs a path that ends in \.exr/],
    ]) await assert.rejects(async () => engine.saveImage(file(name), options), failure("invalid-argument", message));
});

test("the commands write each format", () => {
    const command = (line, status = 0) => sunfleck(line.split(" "), { cwd: scratch, status });
    const render = `render ${join(import.meta.dirname, "triangle.gltf")} --size 8x8 --spp 1`;
    command(`${render} -o c.exr --bit-depth 16 --cryptomatte --checkpoint c.checkpoint`);
    assert.deepEqual(["R", "CryptoMaterial02.A"].map((name) => channelType(readFileSync(file("c.exr")), name)), [1, 2]);
    command("merge c.checkpoint -o c.png --bit-depth 16");
    assert.equal(readFileSync(file("c.png"))[24], 16);
    command("merge c.checkpoint -o c.jpg --jpeg-quality 50");
    assert.equal(readFileSync(file("c.jpg")).readUint16BE(), 0xffd8);
    assert.match(command(`${render} -o c.png --jpeg-quality 50`, 2).stderr, /--jpeg-quality has no effect/);
    assert.match(command(`${render} -o c.webp --bit-depth 16`, 1).stderr, /bit.depth must be 8 for WebP/);
});
