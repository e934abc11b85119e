// Loading files, from TypeScript, C and the command line. native/assets tests the readers themselves.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { setLogCallback } from "sunfleck";

import { compile, emptyEngine, failure, root, run, scratch, sunfleck } from "./support.mts";

const PNG = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==", "base64");
const design = readFileSync(join(root, "examples/designs/brilliant.asc"), "utf8");

function save(name, contents) {
    const path = join(scratch, name);
    mkdirSync(join(path, ".."), { recursive: true });
    writeFileSync(path, contents);
    return path;
}

function textured(name, uri) {
    const file = JSON.parse(readFileSync(join(root, "bindings-ts/test/triangle.gltf"), "utf8"));
    file.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
    return save(name, JSON.stringify({ ...file, textures: [{ source: 0 }], images: [{ uri }] }));
}

test("a path that leaves the model's folder is refused with the option that allows it", async () => {
    const engine = emptyEngine();
    save("private.png", PNG);
    const model = textured("models/nosy.gltf", "../private.png");
    await assert.rejects(engine.loadScene(model), failure("invalid-argument", /confineTo must name a folder.*"\.\.\/private.png"/));
    await assert.rejects(engine.decodeModel(readFileSync(model), join(scratch, "models")), failure("invalid-argument", /confineTo/));
    await engine.loadScene(model, { confineTo: scratch });
    const command = ["render", model, "-o", join(scratch, "out.png"), "--size", "4x4", "--spp", "1"];
    assert.match(sunfleck(command, { status: 1 }).stderr, /--confine-to must name a folder.*private.png/);
});

test("a loaded scene is freed with its node, and a loaded model is not", async () => {
    const engine = emptyEngine();
    save("wood.png", PNG);
    const path = textured("chair.gltf", "WOOD.png");
    for (const instance of [await engine.loadScene(path), engine.createShowcase()]) {
        const { model } = engine.getNodeInfo(instance);
        const [material] = engine.getMaterials(model);
        const second = engine.createInstance(model);
        engine.destroyNode(instance);
        engine.getMaterial(material);
        engine.destroyNode(second);
        assert.throws(() => engine.getMaterial(material), failure("invalid-handle", /destroyed/));
        assert.throws(() => engine.createInstance(model), failure("invalid-handle", /destroyed/));
    }
    const model = await engine.loadModel(path);
    engine.destroyNode(engine.createInstance(model));
    assert.deepEqual(engine.getWarnings(model), []);
});

test("every load's progress rises from 0 to 1", async () => {
    const engine = emptyEngine();
    const [image, stone, model] = [save("a.png", PNG), save("stone.txt", design), textured("a.gltf", "a.png")];
    for (const [call, ...leading] of [
        ["loadTexture", image],
        ["decodeTexture", PNG],
        ["loadEnvironment", image],
        ["loadDesign", stone],
        ["loadModel", stone],
        ["loadScene", model],
        ["decodeModel", readFileSync(model), scratch],
    ]) {
        const fractions = [];
        await engine[call](...leading, { onProgress: (fraction) => fractions.push(fraction) });
        assert.deepEqual([fractions[0], fractions.at(-1), fractions], [0, 1, fractions.toSorted()], call);
    }
});

test("a load's warnings reach the log", async () => {
    const heard = new Promise((resolve) => setLogCallback((...record) => resolve(record.join(": ")), "warning"));
    const timeout = setTimeout(() => assert.fail("nothing was logged"), 10_000);
    await emptyEngine().loadModel(textured("bare.gltf", "absent.png"));
    assert.match(await heard, /^warning: bare: image "absent.png": no such file/);
    clearTimeout(timeout);
    setLogCallback(null);
});

test("in C they reach a callback that calls the engine", () => {
    run(compile("native/capi/tests/logging.c"), [textured("bare.gltf", "absent.png")]);
});

test("the command knows a design by its contents", () => {
    // A design that is taken for a model is refused before this flag is read.
    const command = ["render", save("design.txt", `${design}\x1a`), "-o", join(scratch, "out.png"), "--gem", "unobtainium"];
    assert.match(sunfleck(command, { status: 1 }).stderr, /unobtainium/);
});
