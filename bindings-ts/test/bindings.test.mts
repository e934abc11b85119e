import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Engine } from "sunfleck";

import { asset, compile, needsAssets, run, scratch, sunfleck } from "./support.mts";

for (const room of ["Staircase/Staircase.gltf", "Classroom/Classroom.gltf"]) {
    test(`${room} gives the same bits through all three bindings`, needsAssets, async () => {
        const scene = asset(`scenes/${room}`);
        const [fromTypeScript, fromC, fromCommand] = ["typescript", "c", "command"].map((binding) => join(scratch, `${binding}.exr`));

        using engine = new Engine({ width: 48, height: 32 });
        await engine.loadScene(scene);
        await engine.render({ samples: 4 });
        await engine.saveImage(fromTypeScript);
        assert.ok(new Set(engine.readRadiance()).size > 500, "the picture shows something");
        run(compile("examples/c/render.c"), [scene, fromC, "48", "32", "4"]);
        sunfleck(["render", scene, "--output", fromCommand, "--size", "48x32", "--spp", "4"]);

        assert.ok(readFileSync(fromC).equals(readFileSync(fromTypeScript)));
        assert.ok(readFileSync(fromCommand).equals(readFileSync(fromTypeScript)));
    });
}
