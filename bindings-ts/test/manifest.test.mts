// Holds the manifest, the exported symbols, the header and the TypeScript package against each other.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv";
import * as sunfleck from "sunfleck";

import { uncovered } from "../bench/growth-cases.mts";
import { all, built, compile, emptyEngine, manifest, root, run, scratch } from "./support.mts";

const read = (path) => readFileSync(join(root, path), "utf8");
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const symbols = [...all("functions").map(({ name }) => `sunfleck_${name}`), "sunfleck_get_last_error"].sort();

test("the manifest fits its schema", () => {
    const validate = new Ajv().compile(JSON.parse(read("manifest/sunfleck.schema.json")));
    assert.ok(validate(manifest), JSON.stringify(validate.errors));
    assert.ok(!validate({ ...manifest, topics: [{ ...manifest.topics[0], functions: [{ name: "undocumented" }] }] }));
});

test("the library carries the manifest and its versions", () => {
    assert.deepEqual(JSON.parse(sunfleck.getManifest()), manifest);
    assert.equal(sunfleck.getAbiVersion(), manifest.abi);
    assert.equal(sunfleck.getVersion(), manifest.version);
    assert.equal(JSON.parse(read("package.json")).version, manifest.version);
});

test("the shared library exports the manifest's functions and no others", { skip: process.platform !== "linux" }, () => {
    const listing = run("nm", ["--dynamic", "--defined-only", "--just-symbols", join(built, "libsunfleck.so")]);
    assert.deepEqual(listing.stdout.trim().split("\n").sort(), symbols);
});

test("the header declares them", () => {
    const code = read("native/capi/include/sunfleck.h").replace(/\/\*[^]*?\*\//g, "");
    assert.deepEqual(code.match(/sunfleck_\w+(?=\()/g).sort(), symbols);
});

test("the header is clean as C99 and as C++17, with every initialiser", () => {
    const shout = (name) => name.replace(/\B[A-Z]/g, "_$&").toUpperCase();
    const uses = all("structs").map(({ name }) => `{ Sunfleck${name} s = SUNFLECK_${shout(name)}_INIT; wrong |= s.struct_size != sizeof s; }`);
    for (const source of ["initialisers.c", "initialisers.cpp"]) {
        writeFileSync(join(scratch, source), `#include <sunfleck.h>\nint main(void) { int wrong = 0; ${uses.join("\n")} return wrong; }\n`);
        run(compile(join(scratch, source)), []);
    }
});

test("TypeScript has them, as ESM and as CommonJS", () => {
    const required = createRequire(import.meta.url)("sunfleck");
    assert.equal(required.Engine, sunfleck.Engine);
    const named = (role) => all("functions").filter((item) => role.includes(item.role)).map((item) => item.typescript ?? camel(item.name));
    const methods = Object.getOwnPropertyNames(sunfleck.EngineCalls.prototype).filter((name) => name !== "constructor");
    assert.deepEqual(methods, named([undefined, "destructor"]));
    named(["static"]).forEach((name) => assert.equal(typeof sunfleck[name], "function", name));
});

test("the benchmark of growth has a case for each function that creates, destroys or plays", () => {
    assert.deepEqual(uncovered(), []);
});

test("a new engine's settings are the manifest's defaults", () => {
    using engine = new sunfleck.Engine();
    const found = {
        RenderSettings: engine.getRenderSettings(),
        DisplaySettings: engine.getDisplaySettings(),
        RealtimeSettings: engine.getRealtimeSettings(),
        MaterialDesc: engine.getMaterial(engine.createMaterial()),
        LightDesc: engine.getLight(engine.createLight()),
    };
    const spelled = (value) => (typeof value === "string" ? value.replaceAll("_", "-") : value);
    const single = (value) => (typeof value === "number" ? Math.fround(value) : Array.isArray(value) ? value.map(single) : spelled(value));
    for (const { name, fields } of all("structs").filter((item) => item.name in found)) {
        const defaults = fields.map((field) => [camel(field.name), single(field.default ?? null)]);
        assert.deepEqual(found[name], Object.fromEntries(defaults));
    }
});

test("every field of a material comes back as it went in", () => {
    const engine = emptyEngine();
    const fields = all("structs").find(({ name }) => name === "MaterialDesc").fields;
    const value = ({ type, name }, share) =>
        ({
            string: () => "Ünï ❤",
            bool: () => name !== "unlit",
            f32: () => share + Number(name.endsWith("ior")),
            vec2: () => [share, 2],
            vec3: () => [share, 0.5, 1],
            AlphaMode: () => "mask",
            Texture: () => engine.createTexture(1, 1, [1, 2, 3, 4]),
        })[type]();
    const desc = Object.fromEntries(fields.map((field, index) => [camel(field.name), value(field, index / 64)]));
    assert.deepEqual(engine.getMaterial(engine.createMaterial(desc)), desc);
});
