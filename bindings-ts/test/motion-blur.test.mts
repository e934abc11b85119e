// Motion blur, from a script and from the command.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { assertNear, asset, emptyEngine, failure, needsAssets, pixel, scratch, sunfleck } from "./support.mts";

test("motion keys blur a still and its denoised pixels, and are part of the fingerprint", async () => {
    const engine = emptyEngine();
    engine.setEnvironmentColor([0, 0, 0]);
    const material = engine.createMaterial({ baseColor: [1, 1, 1], unlit: true });
    const square = engine.createNode({ mesh: engine.createPlane(2, 2), material });
    engine.createCamera({ projection: "orthographic", height: 16, position: [0, 5, 0], target: [0, 0, 0] });
    const sharp = engine.getFingerprint();
    engine.addMotionKey();
    assert.equal(engine.getFingerprint(), sharp);
    engine.clearMotionKeys();

    engine.setTransform(square, { position: [-4, 0, 0] });
    engine.addMotionKey();
    engine.setTransform(square, { position: [0, 0, 0] });
    assert.notEqual(engine.getFingerprint(), sharp);
    await engine.render();
    assertNear(pixel(engine.readRadiance(), 5, 8)[0], 0.5, 0.06);
    assertNear(pixel(engine.readPixels(), 5, 8)[0], 188, 12);
    assert.throws(() => Array.from({ length: 64 }, () => engine.addMotionKey()), failure("invalid-argument", /at most 64/));
    engine.clearMotionKeys();
    assert.equal(engine.getFingerprint(), sharp);
});

test("the command blurs a clip and a turntable, and refuses a scene that stands still", needsAssets, () => {
    const render = ["render", asset("khronos/Fox/glTF-Binary/Fox.glb"), "--size", "16x16", "--spp", "2", "--json"];
    const fingerprint = (...flags) => JSON.parse(sunfleck([...render, ...flags]).stdout).fingerprint;
    for (const flags of [["--time", "0.4", "-o", join(scratch, "fox.exr")], ["--turntable", "2", "-o", join(scratch, "#.exr")]]) {
        assert.notEqual(fingerprint(...flags, "--motion-blur", "0.5"), fingerprint(...flags));
    }
    assert.match(sunfleck([...render, "--motion-blur", "1", "-o", join(scratch, "fox.exr")], { status: 2 }).stderr, /--time/);
});
