import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { MODE_TAGS } from "../../examples/ts/game/game.mts";
import { isColor, isReddish, needsX11, openDesktop } from "./desktop.mts";
import { built, root, run, scratch } from "./support.mts";

test("in the game, F9 cycles the modes, a key walks, and the picture follows the window", needsX11, async (context) => {
    const desktop = await openDesktop(context);
    const args = ["--import", "tsx", "examples/ts/game.mts", "--pt", "0", "--size", "128x96"];
    const { window, exit } = await desktop.start(process.execPath, args);
    for (const mode of ["off", "progressive", "realtime", "off"]) {
        await desktop.until(`the tag of ${mode}`, (at) => isColor(at(1, 1), MODE_TAGS[mode].color));
        desktop.xdotool("key", "F9");
    }
    await desktop.until("the orange robot", (at) => isReddish(at(64, 46)));
    desktop.xdotool("keydown", "d");
    await desktop.until("the robot further right", (at) => !isReddish(at(64, 46)) && [78, 80, 82, 84].some((x) => isReddish(at(x, 46))));
    desktop.xdotool("keyup", "d", "windowsize", window, 200, 96);
    await desktop.until("a wider picture", (at) => at(195, 70).some((value) => value > 0));
    desktop.xdotool("key", "Escape");
    assert.equal(await exit, 0);
});

test("the viewer zooms, changes exposure, takes a screenshot, and outlives its window", needsX11, async (context) => {
    const desktop = await openDesktop(context);
    const args = ["view", join(root, "bindings-ts/test/triangle.gltf"), "--size", "160x160", "--mode", "raster", "--env", "1,1,1"];
    const { window, exit } = await desktop.start(join(built, "sunfleck"), args, scratch);
    const first = await desktop.until("the red triangle", (at) => isReddish(at(80, 100)));
    desktop.xdotool("key", "minus", "key", "F12");
    await desktop.until("a darker sky", (at) => at(155, 150)[1] < first(155, 150)[1] - 5 && existsSync(join(scratch, "sunfleck-1.png")));
    desktop.xdotool("mousemove", 80, 80, "click", "--repeat", 6, "--delay", 1, 5);
    await desktop.until("a smaller triangle", (at) => !isReddish(at(80, 100)) && isReddish(at(80, 82)));
    desktop.xdotool("windowunmap", "--sync", window, "sleep", 0.2, "windowmap", "--sync", window);
    await desktop.until("the triangle again", (at) => isReddish(at(80, 82)));
    desktop.xdotool("windowclose", window);
    assert.equal(await exit, 0);
});

test("on a high-DPI display, a window opens again at the size that it had", needsX11, async (context) => {
    const { env } = await openDesktop(context);
    const script = `import { Engine } from "sunfleck";
        const engine = new Engine({ width: 40, height: 30 });
        for (const turn of [0, 1, 2]) {
            if (turn === 2) engine.setRenderSettings({ width: 50, height: 30 });
            engine.openWindow();
            console.log(String(engine.getWindowInfo().width));
            engine.closeWindow();
        }`;
    const { stdout } = run(process.execPath, ["--input-type=module", "-e", script], { env: { ...env, WINIT_X11_SCALE_FACTOR: "2" } });
    assert.equal(stdout, "80\n80\n100\n");
});
