// A task works on what it was given at the call, and tasks finish in call order.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Engine } from "sunfleck";

import { makeRandom } from "./misuse.mts";
import { compile, emptyEngine, failure, root, run, scratch } from "./support.mts";

const FOR_EVER = 1 << 24;
// A test that fails may leave an endless render behind.
after(() => emptyEngine().dispose());

let files = 0;
const saved = (engine, extension, options = {}) => {
    const path = join(scratch, `${files++}.${extension}`);
    return engine.saveImage(path, options).then(() => readFileSync(path));
};

/** The box has moved once already, since the tracer treats a mesh that never has in a way that rounds otherwise. */
function boxScene() {
    const engine = emptyEngine();
    engine.setPathTracing("progressive");
    engine.setRenderSettings({ seed: 0, transport: "rgb" });
    engine.setEnvironmentColor([1, 0.5, 0.25]);
    engine.createCamera({ position: [1, 1, 3], target: [0, 0, 0] });
    const box = engine.createNode({ mesh: engine.createBox(), position: [9, 0, 0] });
    engine.accumulate(1);
    engine.setPosition(box, [0, 0, 0]);
    engine.accumulate(1);
    return { engine, box };
}

/** Drops the samples, so that the next render starts from none. */
function restart(engine) {
    const { seed } = engine.getRenderSettings();
    engine.setRenderSettings({ seed: seed + 1000 });
    engine.accumulate(1);
    engine.setRenderSettings({ seed });
}

test("edits, picks, settings and frames leave a running render alone", async () => {
    const { engine, box } = boxScene();
    await engine.render({ samples: 600 });
    const alone = engine.readRadiance();
    restart(engine);

    const fractions = [];
    const disturbances = [
        () => assert.equal(engine.pick(8, 8).node, box),
        () => (engine.setPosition(box, [9, 0, 0]), assert.equal(engine.pick(8, 8).node, null)),
        () => engine.setRenderSettings({ width: 5, bounces: 1 }),
        () => (engine.drawFrame(), assert.equal(engine.readPixels().length, 5 * 16 * 4)),
        () => assert.equal(engine.accumulate(1), 1),
    ];
    await engine.render({ samples: 600, onProgress: (done) => (fractions.push(done), done > 0 && disturbances.shift()?.()) });
    assert.deepEqual([disturbances, fractions], [[], fractions.toSorted((a, b) => a - b)]);
    assert.deepEqual(engine.readRadiance(), alone);
    const { samples, width } = engine.getStatistics();
    assert.deepEqual([samples, width], [600, 16]);
});

test("the scene is on the GPU twice only while a pending render and a ray cast disagree about it", async () => {
    const { engine, box } = boxScene();
    const material = engine.createMaterial();
    engine.setMaterialTexture(material, "base-color", { texture: engine.createTexture(1024, 1024, new Uint8Array(4 << 20)) });
    engine.setNodeMaterial(box, material);
    engine.pick(0, 0);
    const once = engine.getStatistics().gpuBytes;
    const isTwice = () => (engine.pick(0, 0), engine.getStatistics().gpuBytes - once > 4 << 20);
    const pending = [engine.render({ samples: 1 }), saved(engine, "exr", { layers: true })];
    assert.ok(!isTwice());
    engine.setPosition(box, [1, 0, 0]);
    assert.ok(isTwice());
    await Promise.all(pending);
    assert.ok(!isTwice());
});

test("a render keeps the crowd as it stood", async () => {
    const { engine } = boxScene();
    const crowd = engine.createCrowd({ capacity: 4, min: [-4, -4], max: [4, 4] });
    engine.setCrowdLook(crowd, { mode: "capsules" });
    const { ids } = engine.spawnAgents(crowd, [0.5, 1]);
    await engine.render({ samples: 4 });
    const alone = engine.readRadiance();
    restart(engine);

    const controller = new AbortController();
    const blocker = engine.render({ samples: FOR_EVER, signal: controller.signal }).catch(() => {});
    engine.setRenderSettings({ seed: 1 });
    const other = engine.render({ samples: 1 });
    engine.setRenderSettings({ seed: 0 });
    const waiting = engine.render({ samples: 4 });
    engine.despawnAgents(crowd, ids);
    engine.stepCrowd(crowd, 1);
    engine.readLayer("depth");
    controller.abort();
    await Promise.all([blocker, other, waiting]);
    assert.deepEqual(engine.readRadiance(), alone);
    await engine.render({ samples: 4 });
    assert.notDeepEqual(engine.readRadiance(), alone);
    engine.destroyCrowd(crowd);
});

test("a screenshot is of the frame in which it was asked for", async () => {
    const { engine, box } = boxScene();
    engine.setPathTracing("off");
    const shoot = async (waits) => {
        const shots = [];
        engine.clearHistory();
        for (let frame = 0; frame < 6; frame++) {
            engine.setPosition(box, [frame / 4, 0, 0]);
            engine.drawFrame();
            shots.push(saved(engine, "png"), saved(engine, "exr", { layers: true }));
            if (waits) await Promise.all(shots);
        }
        return Promise.all(shots);
    };
    assert.deepEqual(await shoot(false), await shoot(true));
});

test("layers are of the scene that the picture shows", async () => {
    const { engine, box } = boxScene();
    for (const draw of [() => engine.render({ samples: 1 }), () => engine.accumulate(1), () => (engine.setPathTracing("off"), engine.drawFrame())]) {
        engine.setPosition(box, [0, 0, 0]);
        await draw();
        const before = await saved(engine, "exr", { layers: true });
        engine.setPosition(box, [1, 0, 0]);
        assert.deepEqual(await saved(engine, "exr", { layers: true }), before);
    }
    engine.pick(0, 0);
    await assert.rejects(saved(engine, "exr", { layers: true }), failure("invalid-state", /changed since the frame/));
});

test("a save waits for a pending render or merge, and fails with it", async () => {
    const { engine } = boxScene();
    const checkpoint = join(scratch, "pending.checkpoint");
    engine.setRenderSettings({ width: 4 });
    const [, rendered] = await Promise.all([engine.render({ samples: 4, checkpoint }), saved(engine, "exr")]);
    engine.setRenderSettings({ width: 16 });
    const [, merged] = await Promise.all([engine.mergeCheckpoints([checkpoint]), saved(engine, "exr")]);
    assert.deepEqual(merged, rendered);

    engine.setRenderSettings({ seed: 5 });
    const outcomes = await Promise.allSettled([engine.render({ samples: 4, checkpoint }), saved(engine, "exr")]);
    assert.deepEqual(outcomes.map(({ reason }) => reason?.code), ["invalid-argument", "invalid-state"]);
    assert.deepEqual(await saved(engine, "exr"), rendered);
});

test("loads finish in call order, and never wait for a render", async () => {
    const { engine } = boxScene();
    const model = (nodes) => Buffer.from(JSON.stringify({ asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes: Array(nodes).fill({}) }));
    const [controller, order] = [new AbortController(), []];
    const endless = engine.render({ samples: FOR_EVER, signal: controller.signal });
    await Promise.all([100_000, 1, 1000].map((nodes) => engine.decodeModel(model(nodes)).then((loaded) => (engine.destroyModel(loaded), order.push(nodes)))));
    assert.deepEqual(order, [100_000, 1, 1000]);

    await assert.rejects(engine.render({ signal: AbortSignal.timeout(10) }), { name: "TimeoutError" });
    controller.abort();
    await assert.rejects(endless, { name: "AbortError" });
});

test("readStokes reports its progress, and stops at its signal", async () => {
    const { engine } = boxScene();
    engine.setRenderSettings({ transport: "polarized", width: 4, height: 4 });
    await engine.render({ samples: 2000 });
    const [controller, fractions] = [new AbortController(), []];
    const onProgress = (done) => (fractions.push(done), done > 0 && controller.abort());
    await assert.rejects(engine.readStokes({ signal: controller.signal, onProgress }), { name: "AbortError" });
    assert.ok(fractions.at(-1) > 0 && fractions.at(-1) < 1, String(fractions));
    assert.equal(engine.accumulate(1), 2000);
});

test("disposal rejects the tasks that wait", async () => {
    const engine = new Engine({ width: 4, height: 4 });
    const pending = [engine.render({ samples: FOR_EVER }), saved(engine, "png"), engine.render(), engine.mergeCheckpoints([])];
    await setTimeout(20);
    engine.dispose();
    await Promise.all(pending.map((promise) => assert.rejects(promise, failure("invalid-state", /disposed/))));
});

test("in C, a progress callback may edit, pick, save and render", () => {
    run(compile(join(root, "native/capi/tests/nested_tasks.c")), [], { cwd: scratch });
});

test("interleaved calls give what each gives alone", async () => {
    const random = makeRandom(Number(process.env.SUNFLECK_ORDER_SEED ?? 1));
    const { engine, box } = boxScene();
    const apply = ({ x, width, bounces, seed, exposure }) => {
        engine.setPosition(box, [x, 0, 0]);
        engine.setRenderSettings({ width, bounces, seed });
        engine.setDisplaySettings({ exposure });
    };
    const save = (extension) => saved(engine, extension, { layers: extension === "exr" });
    let state = { x: 0, width: 16, bounces: 2, seed: 0, exposure: 0 };
    const edit = (change) => apply((state = { ...state, ...change }));

    // Each call is noted with a way to make it again, alone.
    const [calls, finished] = [[], []];
    const note = (name, result, alone, isTask = true) => {
        const index = calls.length;
        calls.push({ name, alone, isTask, result: Promise.resolve(result).finally(() => isTask && finished.push(index)) });
    };
    let renderAlone;
    const render = () => {
        // With a seed of its own, a render carries on from no other.
        edit({ seed: state.seed + 1 });
        const [given, samples] = [state, random.pick([1, 3, 70, 140])];
        renderAlone = () => (apply(given), restart(engine), engine.render({ samples }));
        note("render", engine.render({ samples }), () => undefined);
    };
    const steps = [
        render,
        () => edit({ x: random.pick([-0.5, 0, 0.5, 2]) }),
        () => edit(random.pick([{ bounces: random.pick([0, 1, 2]) }, { exposure: random.pick([-1, 0, 1]) }])),
        // Another size drops a finished picture, so a render follows.
        () => (edit({ width: random.pick([8, 12, 16]) }), render()),
        () => {
            const given = state;
            note("pick", engine.pick(4, 8), () => (apply(given), engine.pick(4, 8)), false);
        },
        () => {
            const [given, rendered, extension] = [state, renderAlone, random.pick(["png", "exr"])];
            note("save", save(extension), async () => (await rendered(), engine.setDisplaySettings({ exposure: given.exposure }), save(extension)));
        },
        () => {
            edit({ seed: state.seed + 1 });
            const cancelled = engine.render({ samples: FOR_EVER, signal: AbortSignal.timeout(random.pick([0, 20, 200])) });
            note("cancel", cancelled.catch((error) => error.name), () => "TimeoutError", false);
            render();
        },
        () => setTimeout(random.pick([0, 10, 100])),
    ];
    render();
    for (let step = 0; step < 120; step++) await random.pick([...steps, steps[4], steps[5]])();

    const results = await Promise.all(calls.map((call) => call.result));
    assert.deepEqual(finished, calls.flatMap((call, index) => (call.isTask ? [index] : [])));
    for (const [index, { name, alone }] of calls.entries()) assert.deepEqual(results[index], await alone(), `${name}, call ${index}`);
});
