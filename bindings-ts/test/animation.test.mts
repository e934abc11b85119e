import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { asset, needsAssets, scratch, sunfleck } from "./support.mts";

const file = (name) => join(scratch, name);

/** A triangle that slides along X for one second, with no camera. */
function writeSlide(distance) {
    const numbers = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, distance, 0, 0]);
    const accessor = (first, count, type, bounds = {}) => ({ bufferView: 0, byteOffset: 4 * first, componentType: 5126, count, type, ...bounds });
    const gltf = {
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        animations: [{ samplers: [{ input: 1, output: 2 }], channels: [{ sampler: 0, target: { node: 0, path: "translation" } }] }],
        accessors: [accessor(0, 3, "VEC3", { min: [0, 0, 0], max: [1, 1, 0] }), accessor(9, 2, "SCALAR", { min: [0], max: [1] }), accessor(11, 2, "VEC3")],
        bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
        buffers: [{ byteLength: numbers.byteLength, uri: `data:;base64,${Buffer.from(numbers.buffer).toString("base64")}` }],
    };
    writeFileSync(file("slide.gltf"), JSON.stringify(gltf));
}

const animate = (frames, pattern, ...flags) =>
    sunfleck(["render", file("slide.gltf"), "--size", "16x8", "--env", "1", "--clay", "0.5", "--fps", "2", "--animate", frames, "-o", file(pattern), ...flags]);

test("frames are skipped only while they are up to date", () => {
    const stamps = () => ["00", "01"].map((frame) => statSync(file(`kept-${frame}.png`), { throwIfNoEntry: false })?.mtimeMs);
    const rendered = (...flags) => {
        const before = stamps();
        animate("0-1", "kept-##.png", ...flags);
        return stamps().map((stamp, frame) => stamp !== before[frame]);
    };
    writeSlide(2);
    assert.deepEqual(rendered("--spp", "1"), [true, true]);
    writeFileSync(file("kept-01.png"), "");
    assert.deepEqual(rendered("--spp", "1"), [false, true]);
    assert.deepEqual(rendered("--spp", "2"), [true, true]);
    writeSlide(3);
    assert.deepEqual(rendered("--spp", "2"), [true, true]);
    assert.match(sunfleck(["render", "--animate", "0-1", "-o", file("frame.png")], { status: 1 }).stderr, /needs ####/);
});

test("the view stands still while the scene moves, and the last pose holds unless it loops", () => {
    writeSlide(2);
    const frame = (name) => readFileSync(file(`${name}.png`));
    assert.match(animate("0-3", "held-#.png", "--spp", "1").stderr, /warning: .*ends at 1 s/);
    assert.equal(new Set([0, 1, 2].map((number) => frame(`held-${number}`).toString("hex"))).size, 3);
    assert.deepEqual(frame("held-3"), frame("held-2"));
    assert.equal(animate("3", "looped-#.png", "--spp", "1", "--loop").stderr, "");
    assert.deepEqual(frame("looped-3"), frame("held-1"));
});

for (const mode of ["raster", "realtime"]) {
    test(`a ${mode} frame is the same whichever frames came before it`, () => {
        writeSlide(2);
        const flags = ["--mode", mode, "--frames", "3", "--eye", "1,0.5,4"];
        animate("0-1", `${mode}-unbroken-#.png`, ...flags);
        animate("1", `${mode}-resumed-#.png`, ...flags);
        assert.deepEqual(readFileSync(file(`${mode}-resumed-1.png`)), readFileSync(file(`${mode}-unbroken-1.png`)));
    });
}

test("so is a traced frame of many moving meshes, to the bit", needsAssets, () => {
    const scene = [asset("khronos/InterpolationTest/glTF-Binary/InterpolationTest.glb"), "--size", "64x48", "--spp", "4", "--sun", "1,1,1,2", "--fps", "8"];
    sunfleck(["render", ...scene, "--animate", "0-2", "-o", file("many-unbroken-#.exr")]);
    sunfleck(["render", ...scene, "--animate", "2", "-o", file("many-resumed-#.exr")]);
    assert.ok(readFileSync(file("many-resumed-2.exr")).equals(readFileSync(file("many-unbroken-2.exr"))));
});
