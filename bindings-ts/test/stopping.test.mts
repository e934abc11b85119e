import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { getCheckpointInfo } from "sunfleck";

import { assertNear, emptyEngine, scratch, sunfleck } from "./support.mts";

/** A ball in the middle of a wide picture, whose ends are clean. */
function ball() {
    const engine = emptyEngine();
    engine.setRenderSettings({ width: 64, height: 8, transport: "rgb" });
    engine.createNode({ mesh: engine.createSphere(0.5) });
    engine.createCamera({ position: [0, 0, 10], target: [0, 0, 0], fov: 7 });
    engine.setEnvironmentColor([0.5, 0.5, 0.5]);
    return engine;
}

test("with no count the backdrop stops early, and a checkpoint then holds an even render", async () => {
    const [engine, checkpoint, progress] = [ball(), join(scratch, "even.checkpoint"), []];
    await engine.render({ maxSamples: 32, noiseThreshold: 0.0005, onProgress: (done) => progress.push(done) });
    const { samples, meanSamples } = engine.getStatistics();
    assert.deepEqual([samples, meanSamples, progress.at(-1)], [32, (32 + 8) / 2, 1]);
    assertNear(engine.readRadiance().slice(0, 4), [0.5, 0.5, 0.5, 1]);

    engine.setDisplaySettings({ denoise: false });
    await engine.render({ maxSamples: 32, checkpoint, checkpointInterval: 0 });
    assert.deepEqual([getCheckpointInfo(checkpoint).samples, engine.getStatistics().meanSamples], [32, 32]);
    const even = engine.readRadiance();
    await engine.mergeCheckpoints([checkpoint]);
    assertNear(engine.readRadiance(), even, 1e-6);
});

test("a time limit ends a render with a whole picture", async () => {
    for (const options of [{ samples: 1 << 24 }, { maxSamples: 1 << 24, noiseThreshold: 0 }]) {
        const engine = ball();
        await engine.render({ ...options, timeLimit: 0.05 });
        assert.ok(engine.getStatistics().samples < 1 << 24);
        assertNear(engine.readRadiance().slice(-4), [0.5, 0.5, 0.5, 1], 1e-3);
    }
});

test("Stokes layers take the samples of each tile", async () => {
    const engine = ball();
    engine.setRenderSettings({ transport: "polarized" });
    await engine.render({ maxSamples: 32, noiseThreshold: 0.1 });
    assert.equal(engine.getStatistics().samples, 8);
    const stopped = await engine.readStokes();
    await engine.render({ samples: 8 });
    assertNear(stopped, await engine.readStokes(), 1e-5);
});

test("the command repeats its picture, and a part keeps a fixed count", () => {
    const scene = ["bindings-ts/test/triangle.gltf", "--size", "64x8", "--env", "0.5", "--eye", "0,0,4", "--json"];
    const render = (name, ...flags) => JSON.parse(sunfleck(["render", ...scene, "-o", join(scratch, name), ...flags]).stdout);
    for (const name of ["a.exr", "b.exr"]) {
        const report = render(name, "--max-spp", "32", "--noise-threshold", "0.0005");
        assert.ok(report.samples === 32 && report.mean_samples < 24, JSON.stringify(report));
    }
    assert.deepEqual(readFileSync(join(scratch, "a.exr")), readFileSync(join(scratch, "b.exr")));
    assert.equal(render("part.checkpoint", "--no-denoise").samples, 64);
});
