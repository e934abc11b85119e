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

test("bad usage exits with 2, and bad input with 1", () => {
    const never = join(scratch, "never.png");
    for (const [args, status, message] of [
        [["--size", "big"], 2, /such as 1920x1080/],
        [["--eye", "1,2"], 2, /3 finite numbers/],
        [["--tracer", "optix"], 2, /auto, ray-query, bvh/],
        [["--camera", "0", "--eye", "1,2,3"], 2, /cannot be used with/],
        [["--size", "0x8"], 1, /width must be from 1/],
        [["--spp", "0"], 1, /samples must be from 1/],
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
