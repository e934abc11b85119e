import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { asset, needsAssets, run, scratch, sunfleck } from "./support.mts";

const out = join(scratch, "out.png");
const tiny = ["--output", out, "--size", "16x8", "--spp", "1"];

test("info lists adapters, from the binary and from the package alike", () => {
    const { stdout } = sunfleck(["info", "--json"]);
    assert.ok(JSON.parse(stdout).adapters[0].tracers.includes("bvh"));
    assert.equal(run(process.execPath, ["bindings-ts/dist/src/command.js", "info", "--json"]).stdout, stdout);
});

test("info --check tries every mode and tracer", () => {
    const [{ checks, tracers }] = JSON.parse(sunfleck(["info", "--check", "--json"]).stdout).adapters;
    assert.deepEqual(Object.values(checks), Array(3 * tracers.length + 1).fill("ok"));
});

test("with no adapter, info says what to install", { skip: process.platform !== "linux" }, () => {
    const env = { VK_DRIVER_FILES: join(scratch, "absent.json") };
    assert.match(sunfleck(["info"], { status: 1, env }).stderr, /apt install mesa-vulkan-drivers/);
});

test("render takes negative numbers and reports as JSON", () => {
    const view = ["--eye", "-1,2,-3", "--target", "0,0,0", "--fov", "60", "--sun", "-1,1,0,2", "--exposure", "-1"];
    const report = JSON.parse(sunfleck(["render", ...tiny, ...view, "--env", "1,1,1", "--clay", "0.7", "--json"]).stdout);
    assert.deepEqual([report.width, report.height, report.samples, report.warnings], [16, 8, 1, []]);
    assert.ok(report.rays >= 16 * 8);
    assert.equal(readFileSync(out).readUInt32BE(16), 16);
});

test("--time poses the animation", needsAssets, () => {
    const at = (time) => {
        sunfleck(["render", asset("khronos/Fox/glTF-Binary/Fox.glb"), ...tiny, "--clip", "Run", "--time", time, "--eye", "150,50,0"]);
        return readFileSync(out);
    };
    assert.ok(!at("0").equals(at("0.5")));
});

test("one number is a grey", () => {
    const lit = (radiance) => (sunfleck(["render", "bindings-ts/test/triangle.gltf", ...tiny, "--env", radiance]), readFileSync(out));
    assert.deepEqual(lit("0.5"), lit("0.5,0.5,0.5"));
});

test("a flag that would do nothing is bad usage", () => {
    const render = "render absent.glb -o a.png";
    for (const line of [
        ...["--wavelength 500", "--illuminant a", "--frames 2", "--quality low", "--checkpoint-interval 1", "--wavefront-megabytes 9", "--loop", "--rig aset"].map(
            (flag) => `${render} ${flag}`,
        ),
        ...["--spp 2", "--first-sample 2", "--filter box", "--transport spectral", "--pipeline wavefront", "--checkpoint c", "--denoise"].map(
            (flag) => `${render} --mode realtime ${flag}`,
        ),
        ...["--bounces 2", "--seed 1", "--firefly-clamp 2", "--no-russian-roulette", "--quality low", "--tracer bvh"].map((flag) => `${render} --mode raster ${flag}`),
        `${render} --debug-view depth --exposure 1`,
        `${render} --debug-view depth --mode raster`,
        `${render} --env 1 --env-rotation 90`,
        "render -o a.exr --tone-mapping aces",
        "render -o a.checkpoint --layers",
        "render -o a.png --time 1",
        "render examples/designs/brilliant.asc -o a.png --variant red",
        "render examples/designs/brilliant.asc -o a.png --optic-axis 1,0,0",
        "view --wavelength 500",
        "merge a.checkpoint -o a.exr --auto-exposure",
        "measure examples/designs/brilliant.asc --stone-width 9",
    ]) {
        const flag = line.match(/--[a-z-]+/g).at(-1);
        assert.match(sunfleck(line.split(" "), { status: 2 }).stderr, new RegExp(`${flag} has no effect`), line);
    }
});

test("bad usage exits with 2, and bad input with 1", () => {
    const never = join(scratch, "never.png");
    for (const [args, status, message] of [
        [["--size", "big"], 2, /such as 1920x1080/],
        [["--eye", "1,2"], 2, /3 finite numbers/],
        [["--tracer", "optix"], 2, /auto, ray-query, bvh/],
        [["--camera", "0", "--eye", "1,2,3"], 2, /cannot be used with/],
        [["--size", "0x8"], 1, /width must be from 1/],
        [["--spp", "0"], 2, /0 is not in 1\.\./],
        [["--time-limit", "0"], 1, /time_limit must be/],
        [["--spp", "4", "--max-spp", "8"], 2, /--max-spp has no effect/],
        [["absent.glb"], 1, /absent\.glb/],
        [["--env", "absent.hdr"], 1, /absent\.hdr/],
        [["--camera", "7"], 1, /no camera "7"/],
        [["--layers"], 1, /\.exr/],
    ]) {
        const { stderr } = sunfleck(["render", "--output", never, ...args], { status });
        assert.match(stderr, message);
    }
    assert.ok(!existsSync(never));
});
