// The studio, the exposure of files in photometric units, and the command's ways to show a product.

import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Engine } from "sunfleck";

import { assertNear, emptyEngine, pixel, root, scratch, sunfleck } from "./support.mts";

const file = (name) => join(scratch, name);
const matte = (color, more = {}) => ({
    doubleSided: true,
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 },
    extensions: { KHR_materials_specular: { specularFactor: 0 } },
    ...more,
});
const [GREY, GLOWING] = [0, 1];

/** Mesh `n` is a square of side 2 that faces +Z, in material `n`. */
function writeModel(name, nodes, { lights = [], variants = [] } = {}) {
    const numbers = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0);
    const materials = [matte([0.5, 0.5, 0.5]), matte([0, 0, 0], { emissiveFactor: [1, 1, 1] }), matte([1, 0, 0]), matte([0, 0, 1])];
    const mappings = variants.map((_, index) => ({ material: 2 + (index % 2), variants: [index] }));
    const extensions = variants.length ? { KHR_materials_variants: { mappings } } : {};
    const gltf = {
        asset: { version: "2.0" },
        scenes: [{ nodes: nodes.map((_, index) => index) }],
        nodes,
        materials,
        meshes: materials.map((_, material) => ({ primitives: [{ attributes: { POSITION: 0 }, material, extensions }] })),
        cameras: [{ type: "perspective", perspective: { yfov: 1, znear: 0.01 } }],
        extensions: { KHR_lights_punctual: { lights }, KHR_materials_variants: { variants: variants.map((name) => ({ name })) } },
        accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-1, -1, 0], max: [1, 1, 0] }],
        bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
        buffers: [{ byteLength: numbers.byteLength, uri: `data:;base64,${Buffer.from(numbers.buffer).toString("base64")}` }],
    };
    writeFileSync(file(name), JSON.stringify(gltf));
    return file(name);
}

const wall = { mesh: GREY };
const led = { mesh: GLOWING, translation: [0.9, 0.9, 0.01], scale: [0.01, 0.01, 0.01] };
const underSun = (name, intensity, ...more) =>
    writeModel(name, [wall, { extensions: { KHR_lights_punctual: { light: 0 } } }, ...more], { lights: [{ type: "directional", intensity }] });

/** The mean green of the middle of the picture. */
async function middle(engine) {
    await engine.render({ samples: 64 });
    const radiance = engine.readRadiance();
    return [6, 7, 8, 9].flatMap((x) => [6, 7, 8, 9].map((y) => pixel(radiance, x, y)[1])).reduce((sum, value) => sum + value) / 16;
}

async function loaded(path) {
    const engine = emptyEngine();
    await engine.loadScene(path);
    return engine;
}

test("the studio shows a matte surface at about its albedo, whether or not the file has an LED", async () => {
    const plain = await middle(await loaded(writeModel("wall.gltf", [wall])));
    assertNear(plain, 0.5, 0.05);
    const engine = await loaded(writeModel("led.gltf", [wall, led]));
    assertNear(await middle(engine), plain, 0.02);
    assert.deepEqual(engine.chooseLighting(), { studio: true, ownLight: true, exposure: 0 });
});

test("an object gets the studio even if more than half of it glows", async () => {
    const sign = { mesh: GLOWING, translation: [2.6, 0, 0], scale: [1.5, 1, 1] };
    for (const cameras of [[], [{ camera: 0, translation: [1.5, 0, 8] }]]) {
        const engine = await loaded(writeModel("sign.gltf", [wall, sign, ...cameras]));
        assert.equal(engine.chooseLighting().studio, true);
    }
});

test("a file that lights itself keeps its light, and so does a dim room", async () => {
    const engine = await loaded(underSun("sunny.gltf", 2));
    assertNear(await middle(engine), 1 / Math.PI, 0.005);

    const half = Math.SQRT1_2;
    const sides = [-1, 1].flatMap((side) => [
        { ...wall, translation: [0, 0, side] },
        { ...wall, translation: [side, 0, 0], rotation: [0, half, 0, half] },
        { ...wall, translation: [0, side, 0], rotation: [half, 0, 0, half] },
    ]);
    await loaded(writeModel("room.gltf", [...sides, { mesh: GLOWING, translation: [0, 0, 0.9], scale: [0.2, 0.2, 0.2] }, { camera: 0 }]));
    assert.deepEqual(engine.chooseLighting(), { studio: false, ownLight: true, exposure: 0 });
    assert.ok((await middle(engine)) < 0.05);
});

test("an object whose one light leaves a side of it black gets the studio as a fill", async () => {
    const shadowed = { ...wall, translation: [1, 0, -1], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] };
    const path = underSun("corner.gltf", 1000, shadowed, { camera: 0, translation: [5, 0, 4], rotation: [0, 0.3827, 0, 0.9239] });
    const engine = await loaded(path);
    assert.deepEqual(engine.chooseLighting(), { studio: true, ownLight: true, exposure: -8.5 });
    await engine.render({ samples: 64 });
    assertNear(pixel(engine.readRadiance(), 0, 0)[1] * 2 ** -8.5, 0.35 * 0.7, 0.005);
});

test("no edit switches the studio on or off", async () => {
    const engine = await loaded(writeModel("wall.gltf", [wall]));
    const lit = await middle(engine);
    const torch = engine.createLight({ kind: "point", intensity: 1, position: [0, 0, -1] });
    assertNear(await middle(engine), lit, 0.02);

    engine.clearEnvironment();
    assert.equal(await middle(engine), 0, "the torch is behind the wall");
    engine.destroyNode(torch);
    assert.equal(await middle(engine), 0);
    assert.equal(engine.chooseLighting().studio, true);
    assertNear(await middle(engine), lit, 1e-6);
});

test("a file that replaces the whole scene gets its own lighting and exposure", async () => {
    using engine = new Engine({ width: 16, height: 16 });
    assert.equal(engine.getDisplaySettings().toneMapping, "pbr-neutral");
    const bright = await engine.loadScene(underSun("noon.gltf", 100_000));
    assertNear(await middle(engine), 50_000 / Math.PI, 100);
    assert.equal(engine.getDisplaySettings().exposure, -15);

    const plain = await engine.loadScene(writeModel("wall.gltf", [wall]));
    engine.destroyNode(bright);
    engine.destroyNode(plain);
    const next = await engine.loadScene(file("wall.gltf"));
    assertNear(await middle(engine), 0.5, 0.05);
    assert.equal(engine.getDisplaySettings().exposure, 0);

    engine.destroyNode(next);
    engine.setDisplaySettings({ exposure: -10 });
    await engine.loadScene(file("noon.gltf"));
    await middle(engine);
    assert.equal(engine.getDisplaySettings().exposure, -10, "the host's own stays");
});

test("the studio can be asked for, dimmed and turned", async () => {
    const engine = await loaded(underSun("sunny.gltf", 2));
    const added = async (settings) => (engine.setStudio(settings), (await middle(engine)) - 1 / Math.PI);
    const full = await added({});
    assertNear(full, 0.5, 0.05);
    assertNear(await added({ intensity: 0.25 }), full / 4, 0.01);
    assert.ok((await added({ intensity: 1, rotation: Math.PI })) < 0.9 * full, "the key is now behind the wall");
});

const render = (model, output, ...flags) => sunfleck(["render", model, "-o", file(output), "--size", "16x16", "--spp", "2", ...flags]);
const report = (model, ...flags) => JSON.parse(render(model, "out.png", "--json", ...flags).stdout);

test("the command says what it has chosen, and flags overrule it", () => {
    const [dark, bright] = [writeModel("led.gltf", [wall, led]), underSun("noon.gltf", 100_000)];
    assert.match(render(dark, "out.png").stderr, /warning: .*the studio lights it/);
    assert.deepEqual(report(dark, "--env", "0").warnings, []);
    const { exposure, warnings } = report(bright);
    assert.equal(exposure, -15);
    assert.match(warnings.join(), /exposure is -15 stops/);
    assert.equal(report(bright, "--exposure", "0").exposure, 0);
    assert.equal(report(bright, "--auto-exposure").exposure, 0);
});

test("an unlit scene's checkpoint of format 1 resumes in the light that it began in", async () => {
    copyFileSync(join(root, "bindings-ts/test/unlit-format-1.checkpoint"), file("old.checkpoint"));
    const engine = emptyEngine();
    await engine.mergeCheckpoints([file("old.checkpoint")]);
    const backdrop = engine.readRadiance().slice(0, 4);
    for (const samples of [8, 12]) {
        sunfleck(["render", join(root, "bindings-ts/test/triangle.gltf"), "--size", "8x8", "--spp", `${samples}`, "-o", file("old.checkpoint")]);
        assert.equal(await engine.mergeCheckpoints([file("old.checkpoint")]), samples);
        assertNear(engine.readRadiance().slice(0, 4), backdrop, 0.005);
    }
});

/** The 16 x 16 radiance in a part. */
async function radianceOf(name) {
    const engine = emptyEngine();
    await engine.mergeCheckpoints([file(name)]);
    return engine.readRadiance();
}

const SILHOUETTE = ["--transparent", "--env", "1", "--filter", "box"];
const coverage = async (name) => (await radianceOf(name)).filter((_, index) => index % 4 === 3).reduce((sum, alpha) => sum + alpha) / 256;

test("--orthographic keeps sizes at any distance, and --up stands a model upright", async () => {
    const model = writeModel("wall.gltf", [wall]);
    for (const [expected, ...flags] of [
        [0.25, "--orthographic=4", "--eye", "0,0,2"],
        [0.25, "--orthographic=4", "--eye", "0,0,90"],
        [1 / 1.05 ** 2, "--orthographic", "--eye", "0,0,90"],
        [0.25, "--orthographic=4", "--up", "z", "--eye", "0,9,0"],
        [0, "--orthographic=4", "--up", "-z", "--eye", "0,0,9"],
    ]) {
        const name = `flat-${flags.join("")}.checkpoint`;
        render(model, name, ...SILHOUETTE, ...flags);
        assertNear(await coverage(name), expected, 0.03);
    }
});

test("--turntable turns the model before a camera that stays, even the file's own", async () => {
    const model = writeModel("off-centre.gltf", [{ ...wall, translation: [7, 0, 0] }, { camera: 0, translation: [7, 0, 5] }]);
    render(model, "turn-#.checkpoint", ...SILHOUETTE, "--orthographic=4", "--turntable", "6");
    const widths = [];
    for (let frame = 0; frame < 6; frame++) widths.push(4 * (await coverage(`turn-${frame}.checkpoint`)));
    assertNear(widths, [1, 0.5, 0.5, 1, 0.5, 0.5], 0.02);
    render(model, "alone-#.checkpoint", ...SILHOUETTE, "--orthographic=4", "--turntable", "6", "--animate", "4");
    assert.deepEqual(readFileSync(file("alone-4.checkpoint")), readFileSync(file("turn-4.checkpoint")));
});

test("--all-variants writes each variant to a file of its own, inside the folder", async () => {
    const model = writeModel("variants.gltf", [wall], { variants: ["Deep red", "../deep#RED"] });
    render(model, "sofa-{variant}.checkpoint", "--all-variants", "--env", "1");
    const names = readdirSync(scratch).filter((name) => name.startsWith("sofa-")).sort();
    assert.deepEqual(names, ["sofa-Deep-red.checkpoint", "sofa-deep-RED-2.checkpoint"]);
    assertNear(pixel(await radianceOf(names[0]), 8, 8), [1, 0, 0, 1], 0.01);
    assertNear(pixel(await radianceOf(names[1]), 8, 8), [0, 0, 1, 1], 0.01);
    assert.match(sunfleck(["render", model, "--all-variants", "-o", file("one.png")], { status: 1 }).stderr, /needs \{variant\}/);
});
