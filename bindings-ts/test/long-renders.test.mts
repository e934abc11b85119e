import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { getCheckpointInfo } from "sunfleck";

import { assertNear, built, emptyEngine, failure, root, run, scratch, sunfleck } from "./support.mts";

const scene = [join(root, "bindings-ts/test/triangle.gltf"), "--size", "8x8", "--env", "1,1,1"];
const file = (name) => join(scratch, name);
const samplesIn = (checkpoint) => (existsSync(checkpoint) ? readFileSync(checkpoint).readUInt32LE(24) : 0);
const needsSignals = process.platform === "win32" ? { skip: "SKIPPED: Windows has no signals" } : {};

async function until(holds) {
    for (const deadline = Date.now() + 120_000; !holds(); await setTimeout(10)) assert.ok(Date.now() < deadline, `never: ${holds}`);
}

/** Starts a render that would never end, and signals it once it has saved samples. */
async function signalled(signal, command, output, checkpoint) {
    const flags = ["render", ...scene, "-o", output, "--spp", "16000000", "--checkpoint", checkpoint, "--checkpoint-interval", "0"];
    const child = spawn(command[0], [...command.slice(1), ...flags], { stdio: "ignore" });
    const exit = once(child, "exit");
    await until(() => samplesIn(checkpoint) > 0).finally(() => child.kill(signal));
    return (await exit)[0];
}

test("after kill -9, a resumed render equals an unbroken one", needsSignals, async () => {
    await signalled("SIGKILL", [join(built, "sunfleck")], file("resumed.exr"), file("killed.checkpoint"));
    const spp = ["--spp", String(samplesIn(file("killed.checkpoint")) + 5)];
    const { stdout } = sunfleck(["render", ...scene, ...spp, "-o", file("resumed.exr"), "--checkpoint", file("killed.checkpoint"), "--json"]);
    assert.ok(JSON.parse(stdout).rays < 5 * 64 * 6, "only the missing samples were traced");
    sunfleck(["render", ...scene, ...spp, "-o", file("unbroken.exr")]);
    assert.deepEqual(readFileSync(file("resumed.exr")), readFileSync(file("unbroken.exr")));
});

test("Ctrl-C writes what has accumulated, also under Node", needsSignals, async () => {
    const npx = [process.execPath, join(root, "bindings-ts/dist/src/command.js")];
    assert.equal(await signalled("SIGINT", npx, file("early.exr"), file("early.checkpoint")), 130);
    sunfleck(["render", ...scene, "--spp", String(samplesIn(file("early.checkpoint"))), "-o", file("same.exr")]);
    assert.deepEqual(readFileSync(file("early.exr")), readFileSync(file("same.exr")));
});

test("parts merge into the whole, and overlapping, foreign or damaged ones are refused", async () => {
    const engine = emptyEngine();
    const node = engine.createNode({ mesh: engine.createSphere() });
    const part = async (name, firstSample, samples) => {
        engine.setRenderSettings({ firstSample });
        await engine.render({ samples, checkpoint: file(name) });
        return file(name);
    };
    const [late, early, overlapping] = [await part("late", 3, 5), await part("early", 0, 3), await part("overlapping", 2, 2)];
    await part("whole", 0, 8);
    const whole = engine.readRadiance();
    assert.equal(await engine.mergeCheckpoints([late, early]), 8);
    assertNear(engine.readRadiance(), whole, 1e-5);

    await assert.rejects(engine.mergeCheckpoints([early, overlapping]), failure("invalid-argument", /2\.\.4, which overlap 0\.\.3/));
    await assert.rejects(part("late", 0, 8), failure("invalid-argument", /begins at sample 3, not 0/));
    engine.setRenderSettings({ bounces: 3 });
    await assert.rejects(part("early", 0, 8), failure("invalid-argument", /another scene or other settings/));
    engine.setRenderSettings({ bounces: 2 });
    engine.setScale(node, [1, 2, 1]);
    await assert.rejects(engine.mergeCheckpoints([early, await part("foreign", 8, 1)]), failure("invalid-argument", /another scene/));

    const bytes = readFileSync(early);
    for (const [changed, code, message] of [
        [bytes.subarray(0, -1), "invalid-argument", /damaged or cut short/],
        [bytes.with(99, bytes[99] ^ 1), "invalid-argument", /damaged or cut short/],
        [bytes.with(8, 99), "unsupported", /has format 99/],
        ["", "invalid-argument", /not a checkpoint/],
    ]) {
        writeFileSync(file("bad"), changed);
        await assert.rejects(engine.mergeCheckpoints([file("bad")]), failure(code, message));
    }
    await assert.rejects(engine.mergeCheckpoints([]), failure("invalid-argument", /paths must name/));
});

for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]]) {
    test(`${signal} keeps the old picture, and the samples even with no checkpoint`, needsSignals, async () => {
        const [output, kept] = [file(`${signal}.png`), file(`${signal}.partial.checkpoint`)];
        writeFileSync(output, "finished");
        // The warning about --time comes once the scene is loaded.
        const child = spawn(join(built, "sunfleck"), ["render", ...scene, "-o", output, "--spp", "16000000", "--time", "0"]);
        await Promise.race([once(child.stderr, "data"), setTimeout(20_000, null, { ref: false })]);
        child.stderr.destroy();
        await setTimeout(200);
        child.kill(signal);
        assert.deepEqual(await once(child, "exit"), [code, null]);
        assert.equal(readFileSync(output, "utf8"), "finished");
        sunfleck(["render", ...scene, "-o", output, "--spp", "1", "--checkpoint", kept]);
        assert.deepEqual(readFileSync(output), readFileSync(file(`${signal}.partial.png`)));
    });
}

test("a render never cuts a checkpoint that another has taken further", async () => {
    const engine = emptyEngine();
    engine.setRenderSettings({ width: 2, height: 2, firstSample: 0 });
    engine.createNode({ mesh: engine.createSphere() });
    const checkpoint = file("shared.checkpoint");
    await engine.render({ samples: 1500, checkpoint: file("further.checkpoint") });
    const [further, picture] = [readFileSync(file("further.checkpoint")), engine.readRadiance()];
    engine.setRenderSettings({ bounces: 1 });
    engine.accumulate(1);
    engine.setRenderSettings({ bounces: 2 });

    // The other run's file arrives after this one has begun.
    const arrive = (done) => done > 0 && !existsSync(checkpoint) && writeFileSync(checkpoint, further);
    await engine.render({ samples: 1400, checkpoint, onProgress: arrive });
    assert.equal(getCheckpointInfo(checkpoint).samples, 1500);
    assert.deepEqual(engine.readRadiance(), picture);
});

test("a checkpoint outlives new names and unused things", async () => {
    const engine = emptyEngine();
    const [mesh, checkpoint] = [engine.createSphere(), file("renamed.checkpoint")];
    const node = engine.createNode({ mesh, material: engine.createMaterial({ name: "oak" }) });
    await engine.render({ samples: 2, checkpoint });
    engine.createNode({ mesh, material: engine.createMaterial({ name: "ash" }) });
    engine.destroyNode(node);
    await engine.render({ samples: 3, checkpoint });
    assert.equal(samplesIn(checkpoint), 3);
});

test("merged parts look as the single render does, unless flags say otherwise", () => {
    const stone = ["render", join(root, "examples/designs/brilliant.asc"), "--size", "8x8", "--transport", "rgb", "--exposure", "-1"];
    const [part, single, merged] = ["stone.checkpoint", "single.png", "merged.png"].map(file);
    sunfleck([...stone, "--spp", "4", "-o", part]);
    sunfleck([...stone, "--spp", "4", "-o", single]);
    const merge = (...flags) => (sunfleck(["merge", part, "-o", merged, ...flags]), readFileSync(merged));
    assert.deepEqual(merge(), readFileSync(single));
    assert.notDeepEqual(merge("--exposure", "0"), readFileSync(single));
});

const needsDask = process.env.SUNFLECK_PYTHON || process.env.CI ? needsSignals : { skip: "SKIPPED: run it with `cargo xtask test bindings`" };

test("a Dask job outlives one of its two workers", needsDask, async (context) => {
    const python = process.env.SUNFLECK_PYTHON;
    const start = (...args) => {
        const child = spawn(python, args, { cwd: scratch, stdio: "ignore" });
        context.after(() => child.kill("SIGKILL"));
        return child;
    };
    const loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"];
    start("-m", "distributed.cli.dask_scheduler", ...loopback, "--port", "0", "--scheduler-file", "scheduler.json");
    await until(() => existsSync(file("scheduler.json")) && readFileSync(file("scheduler.json"), "utf8").endsWith("}"));
    const { address } = JSON.parse(readFileSync(file("scheduler.json"), "utf8"));
    [1, 2].forEach(() => start("-m", "distributed.cli.dask_worker", address, ...loopback, "--no-nanny", "--nthreads", "1"));

    // The first part to start kills the worker that runs it.
    const command = file("sunfleck-that-kills");
    writeFileSync(command, `#!/bin/sh\nmkdir killed 2>/dev/null && kill -9 $PPID && exit\nexec "${built}/sunfleck" "$@"\n`, { mode: 0o755 });
    const job = [address, "-o", file("farm-#.png"), "--frames", "0-1", "--spp", "8", "--parts", "2", "--command", command];
    const farm = (flags = [], options?) => run(python, ["examples/python/farm.py", ...job, "--", ...scene, ...flags], options);
    assert.equal(farm().stderr.match(/warning: the scene has no animation/g).length, 1);

    assert.ok(existsSync(file("killed")));
    sunfleck(["render", ...scene, "--spp", "8", "-o", file("alone.png")]);
    for (const frame of [0, 1]) assert.deepEqual(readFileSync(file(`farm-${frame}.png`)), readFileSync(file("alone.png")));

    writeFileSync(file("farm-1.png"), "");
    assert.equal(farm().stdout.trim(), file("farm-1.png"));
    writeFileSync(file("farm-0.png"), "a texture");
    assert.match(farm([], { status: 1 }).stderr, /farm-0\.png was not written by this script/);
});
