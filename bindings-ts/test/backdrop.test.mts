// The backdrop, the shadow catcher and ray visibility, as scripts and the command use them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Engine, sdf } from "sunfleck";

import { assertNear, failure, pixel, scratch, sunfleck } from "./support.mts";

const engine = new Engine({ width: 16, height: 16 });
engine.setDisplaySettings({ denoise: false });
engine.setEnvironmentColor([1, 1, 1]);
const ball = engine.createNode({ mesh: engine.createSphere(), position: [0, 3, 0] });
engine.setActiveCamera(engine.createCamera({ projection: "orthographic", height: 4, position: [0, 8, 5], target: [0, 3, 0] }));

async function shown(x, y) {
    await engine.render({ samples: 16 });
    return [...pixel(engine.readPixels(), x, y)];
}

test("a backdrop's colour is exact in stills and frames, and a transparent background overrides it", async () => {
    engine.setBackdropColor(0xe4002b);
    engine.setDisplaySettings({ exposure: -2, toneMapping: "aces" });
    assert.deepEqual(await shown(0, 0), [228, 0, 43, 255]);
    assertNear(pixel(engine.readRadiance(), 0, 0), [0, 0, 0, 0]);
    for (const mode of ["off", "realtime", "progressive"]) {
        engine.setPathTracing(mode);
        engine.drawFrame();
        assert.deepEqual([...pixel(engine.readPixels(), 0, 0)], [228, 0, 43, 255], mode);
    }
    engine.setRenderSettings({ transparentBackground: true });
    assert.equal((await shown(0, 0))[3], 0);
    engine.setRenderSettings({ transparentBackground: false });
    engine.clearBackdrop();
    engine.setDisplaySettings({ exposure: 0, toneMapping: "none" });
    assert.deepEqual(await shown(0, 0), [255, 255, 255, 255]);
    assert.throws(() => engine.setBackdropColor(0xffffffff), failure("invalid-argument", /color/));
});

test("the shadow catcher fits below a node, keeps its opacities, and is part of the fingerprint", async () => {
    const plain = engine.getFingerprint();
    assert.throws(() => engine.getShadowCatcher(), failure("invalid-state", /no shadow catcher/));
    engine.setShadowCatcher({ shadow: 0.5 });
    engine.fitShadowCatcher(ball);
    assertNear(engine.getShadowCatcher().center, [0, 2.5, 0]);
    assert.equal(engine.getShadowCatcher().shadow, 0.5);
    assert.notEqual(engine.getFingerprint(), plain);
    assert.ok((await shown(8, 10))[0] < 250);
    assert.deepEqual(await shown(0, 0), [255, 255, 255, 255]);
    engine.clearShadowCatcher();
    assert.equal(engine.getFingerprint(), plain);
});

test("ray casts and the camera can miss a mesh or a shape", () => {
    const shape = engine.createNode({ shape: engine.createShape(sdf.sphere(0.5)), position: [0, 3, 0], visible: false });
    for (const node of [ball, shape]) {
        const plain = engine.getFingerprint();
        const found = () => [engine.castRay([0, 9, 0], [0, -1, 0]).node, engine.pick(8, 8).node];
        assert.deepEqual(found(), [node, node]);
        engine.setRayVisibility(node, { rayCasts: false });
        assert.deepEqual(found(), [null, null]);
        assert.equal(engine.getFingerprint(), plain);
        engine.setRayVisibility(node, { rayCasts: true, camera: false });
        assert.deepEqual(found(), [node, null]);
        assert.notEqual(engine.getFingerprint(), plain);
        engine.setVisible(ball, false);
        engine.setVisible(shape, true);
    }
});

test("parts merge to the same picture over a backdrop, and a bad one is named", () => {
    const [whole, part, merged] = ["whole.png", "part.checkpoint", "merged.png"].map((name) => join(scratch, name));
    const render = ["render", "bindings-ts/test/triangle.gltf", "--size", "16x16", "--spp", "2", "--backdrop", "#3080c0"];
    sunfleck([...render, "-o", whole]);
    sunfleck([...render, "-o", part]);
    sunfleck(["merge", part, "--backdrop", "3080c0", "-o", merged]);
    assert.deepEqual(readFileSync(merged), readFileSync(whole));
    assert.match(sunfleck(["render", "--backdrop", "whit", "-o", whole], { status: 2 }).stderr, /white, black, RRGGBB/);
    assert.match(sunfleck([...render, "-o", join(scratch, "raw.exr")], { status: 2 }).stderr, /--backdrop.*EXR/);
});
