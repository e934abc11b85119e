import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { listGems, sdf } from "sunfleck";

import { assertNear, emptyEngine, failure, pixel, root, scratch, sunfleck } from "./support.mts";

const brilliant = join(root, "examples/designs/brilliant.asc");
const fromAbove = { position: [0, 0.05, 0], target: [0, 0, 0], fov: 8 } as const;

test("the catalogue says which indices are measured", () => {
    const gems = new Map(listGems().map((gem) => [gem.name, gem]));
    assert.ok(gems.size >= 15);
    assertNear(gems.get("calcite").indices, [1.65834, 1.65834, 1.48613]);
    assertNear(gems.get("diamond").dispersion, 0.044, 1e-3);
    assert.deepEqual([gems.get("ruby").measuredBy, gems.get("tanzanite").measuredBy], ["Malitson", null]);
});

test("a crystal keeps its options through edits", () => {
    const engine = emptyEngine();
    const material = engine.createCrystal([{ cauchy: [1.6, 0.004] }, { sellmeier: [1.3, 0.01] }], { opticAxis: [1, 0, 0] });
    engine.setMaterial(material, { roughness: 0.2 });
    engine.setCrystal(material, { scattering: 5 });
    const { opticAxis, scattering } = engine.getCrystal(material);
    assertNear([...opticAxis, scattering, engine.getMaterial(material).roughness], [1, 0, 0, 5, 0.2]);
});

test("bad crystals and stones are refused with their cause", async () => {
    const engine = emptyEngine();
    for (const [call, message] of [
        [() => engine.createGemMaterial("glass"), /one of diamond/],
        [() => engine.createCrystal([]), /1, 2 or 3/],
        [() => engine.createCrystal([{ cauchy: [0.5] }]), /refractive index/],
        [() => engine.getCrystal(engine.createMaterial()), /no crystal/],
        [() => engine.createCut("emerald", { table: 2 }), /table/],
        [() => engine.createStone({ planes: [0, 1, 0, 1] }), /open/],
        [() => engine.createStone({ planes: [0, 1, 0, 1, 0, -1, 0, -2] }), /facet 1 cuts away all/],
    ] as const) {
        assert.throws(call, failure("invalid-argument", message));
    }
    await assert.rejects(engine.loadDesign(join(scratch, "absent.asc")), failure("not-found", /absent\.asc/));
});

test("a design shows mostly red in an ASET scope, and has Stokes layers", async () => {
    const engine = emptyEngine();
    const { mesh, facets, refractiveIndex } = await engine.loadDesign(brilliant);
    assertNear([facets, refractiveIndex], [73, 2.417]);
    engine.createNode({ mesh, material: engine.createGemMaterial("diamond") });
    engine.setActiveCamera(engine.createCamera(fromAbove));
    engine.setAset([0, 1, 0]);
    engine.setRenderSettings({ transport: "polarized", bounces: 16 });
    await engine.render({ samples: 64 });
    const radiance = engine.readRadiance();
    const middle = (channel) => radiance.filter((_, index) => index % 4 === channel && Math.hypot((index / 4) % 16 - 8, index / 64 - 8) < 7);
    const [red, green, blue] = [0, 1, 2].map((channel) => middle(channel).reduce((sum, value) => sum + value));
    assert.ok(red > green && red > blue, `${red} ${green} ${blue}`);
    assertNear(pixel(engine.readXyz(), 0, 0, 3), [0.9505, 1, 1.089], 0.01);

    const stokes = await engine.readStokes();
    assert.equal(stokes.length, 4 * 16 * 16 * 3);
    assertNear(pixel(stokes, 8, 8, 3), pixel(radiance, 8, 8).slice(0, 3));
    engine.setRenderSettings({ transport: "rgb" });
    await assert.rejects(engine.readStokes(), failure("invalid-argument", /polarized/));
});

test("a shape of calcite is clear in white light", async () => {
    const engine = emptyEngine();
    engine.createNode({ shape: engine.createShape(sdf.box(0.006, 0.001).paint(engine.createGemMaterial("calcite"))) });
    engine.setActiveCamera(engine.createCamera(fromAbove));
    engine.setEnvironmentColor([1, 1, 1]);
    engine.setRenderSettings({ transport: "polarized", bounces: 256 });
    await engine.render({ samples: 64 });
    assertNear(engine.readRadiance().reduce((sum, value) => sum + value) / 1024, 1, 0.01);
    assert.ok(engine.getStatistics().rays > 2 * 16 * 16 * 64);
});

test("the command renders and measures a design", () => {
    const [exr, svg, broken] = ["stone.exr", "tilt.svg", "broken.asc"].map((name) => join(scratch, name));
    const flags = ["--size", "16x16", "--spp", "2", "--pipeline", "wavefront", "--stokes", "--xyz", "--json"];
    const report = JSON.parse(sunfleck(["render", brilliant, "--gem", "ruby", "-o", exr, ...flags]).stdout);
    assert.equal(report.non_finite_samples, 0);
    assert.ok("advance_paths" in report.timings.gpu_milliseconds);
    assert.ok(["S3.B", "xyz.Y"].every((channel) => readFileSync(exr).includes(channel)));

    const measured = sunfleck(["measure", brilliant, "--tilts", "0,30", "--size", "16", "--spp", "16", "--json", "-o", svg]);
    const [level, tilted] = JSON.parse(measured.stdout);
    assert.ok(level.light_return > 0.6 && tilted.leakage > level.leakage);
    assert.equal(readFileSync(svg, "utf8").match(/<circle/g).length, 8);

    writeFileSync(broken, "GemCad 5.0\ng 96 0\na 41 wide\n");
    assert.match(sunfleck(["render", broken, "-o", exr], { status: 1 }).stderr, /broken\.asc: line 3: the tier's distance/);
    assert.match(sunfleck(["render", "--gem", "ruby", "-o", exr], { status: 2 }).stderr, /GemCad file/);
});
