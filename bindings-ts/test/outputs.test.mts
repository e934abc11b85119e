// An output never replaces an input, a checkpoint or a read-only file, and is refused before the wait.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { emptyEngine, failure, root, scratch, sunfleck } from "./support.mts";

const file = (name) => join(scratch, name);
const KEPT = ["chair.png", "sky.exr", "part.png", "locked.png", "locked.svg"];
const contents = () => KEPT.map((name) => readFileSync(file(name)));

before(async () => {
    const engine = emptyEngine();
    await engine.render({ samples: 1, checkpoint: file("part.png") });
    await Promise.all([engine.saveImage(file("chair.png")), engine.saveImage(file("sky.exr"))]);
    const triangle = JSON.parse(readFileSync(join(root, "bindings-ts/test/triangle.gltf"), "utf8"));
    writeFileSync(file("chair.gltf"), JSON.stringify({ ...triangle, images: [{ uri: "chair.png" }] }));
    for (const name of ["locked.png", "locked.svg"]) writeFileSync(file(name), "mine", { mode: 0o444 });
    for (const name of ["folder.png", "frame-2.png"]) mkdirSync(file(name));
    symlinkSync("chair.png", file("link.png"));
});

test("the commands refuse before they begin", () => {
    const before = contents();
    const endless = `render chair.gltf --spp 16000000 --size 2000x2000`;
    for (const [line, message] of [
        [`${endless} -o chair.png`, /chair\.png: a part of the model "chair" was loaded from it/],
        [`${endless} -o link.png`, /link\.png: a part of the model/],
        [`${endless} --env sky.exr -o ./sky.exr`, /the environment was loaded from it/],
        [`${endless} -o part.png`, /it is a checkpoint/],
        [`${endless} -o new.png --checkpoint ./new.png`, /are one file/],
        [`${endless} -o new.png --checkpoint chair.png`, /not a checkpoint/],
        [`${endless} -o new.png --checkpoint absent/a`, /there is no folder/],
        [`${endless} -o locked.png`, /read-only/],
        [`${endless} -o folder.png`, /other than a file/],
        [`${endless} -o ${"long".repeat(99)}.png`, /cannot write/],
        [`${endless} --animate 0-2 -o frame-#.png`, /frame-2\.png/],
        ["merge part.png -o part.png", /it is a checkpoint/],
        ["merge part.png -o locked.png", /read-only/],
        [`measure ${join(root, "examples/designs/brilliant.asc")} --spp 65536 -o locked.svg`, /read-only/],
    ]) {
        assert.match(sunfleck(line.split(" "), { status: 1, cwd: scratch }).stderr, message);
    }
    assert.deepEqual(contents(), before);
});

test("saveImage spares a file for as long as the scene holds what came from it", async () => {
    const [engine, before] = [emptyEngine(), contents()];
    const refused = (name, code, message) => assert.rejects(engine.saveImage(file(name)), failure(code, message));
    await engine.render({ samples: 2 });
    await refused("part.png", "invalid-argument", /it is a checkpoint/);
    await refused("locked.png", "io", /read-only/);
    const model = await engine.loadModel(file("chair.gltf"));
    await refused("chair.png", "invalid-argument", /the model "chair"/);
    engine.destroyModel(model);
    const texture = await engine.loadTexture(file("link.png"));
    await refused("chair.png", "invalid-argument", /a texture/);
    await engine.loadEnvironment(file("sky.exr"));
    await refused("sky.exr", "invalid-argument", /the environment/);
    assert.deepEqual(contents(), before);

    engine.destroyTexture(texture);
    engine.clearEnvironment();
    for (const name of ["chair.png", "sky.exr"]) engine.checkOutput(file(name));
});
