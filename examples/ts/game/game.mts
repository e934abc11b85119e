// The rules, and the order of a frame.

import { vec3 } from "gl-matrix";
import type { Engine } from "sunfleck";

import { type Brazier, buildBraziers } from "./braziers.mjs";
import { FollowCamera } from "./camera.mjs";
import { type Controls, readControls } from "./controls.mjs";
import { limitRows, setUpDusk, sinkSun } from "./dusk.mjs";
import type { Fire } from "./fire.mjs";
import { FULL_HEALTH, Hero } from "./hero.mjs";
import type { Hud } from "./hud.mjs";
import { PhotoMode } from "./photo-mode.mjs";
import { Physics } from "./physics.mjs";
import { seeded } from "./random.mjs";
import { buildRuin } from "./ruin.mjs";
import { Shade } from "./shade.mjs";
import type { Sound } from "./sound.mjs";
import { Sparks } from "./sparks.mjs";
import { placeUrns } from "./urns.mjs";

const MOST_SHADES = 6;
const BLADE_RADIUS = 1.5;

export class Game {
    state: "playing" | "won" | "lost" = "playing";
    time = 0;
    banished = 0;
    readonly braziers: Brazier[];
    readonly physics: Physics;
    readonly hero: Hero;
    readonly shades: Shade[];
    readonly camera: FollowCamera;
    readonly photoMode: PhotoMode;
    readonly #fires: Fire[];
    readonly #sparks: Sparks;
    readonly #random = seeded(77_777);
    #nextShadeTime = 0;

    constructor(readonly engine: Engine, readonly hud: Hud, readonly sound: Sound) {
        setUpDusk(engine);
        const torches = buildRuin(engine);
        this.braziers = buildBraziers(engine);
        this.physics = new Physics(engine);
        placeUrns(engine, this.physics);
        this.hero = new Hero(engine, this.physics, sound);
        this.shades = Array.from({ length: MOST_SHADES }, () => new Shade(engine));
        this.camera = new FollowCamera(engine);
        this.photoMode = new PhotoMode(engine, this.camera.node, hud, sound);
        this.#fires = [...torches, ...this.braziers.map(({ fire }) => fire), this.hero.knight.torch];
        this.#sparks = new Sparks(engine, this.#fires);
        this.restart();
    }

    /** Clips, clouds, ripples and sparks stand still for a photo. */
    get timeScale(): number {
        return this.photoMode.isOn ? 0 : 1;
    }

    get litCount(): number {
        return this.braziers.filter(({ isLit }) => isLit).length;
    }

    restart(): void {
        [this.state, this.time, this.banished, this.#nextShadeTime] = ["playing", 0, 0, 2];
        for (const { fire } of this.braziers) fire.strength = 0;
        for (const shade of this.shades) shade.health = 0;
        this.physics.reset();
        this.hero.reset();
        this.camera.reset(this.hero.position);
    }

    async update(seconds: number): Promise<void> {
        limitRows(this.engine, 720);
        await this.step(seconds);
        if (this.photoMode.isOn) this.photoMode.drawHud();
        else this.hud.draw(this);
    }

    /** Draws nothing, so a test can take many steps between two frames. */
    async step(seconds: number): Promise<void> {
        const controls = readControls(this.engine, seconds);
        if (controls.photo) this.photoMode.toggle();
        if (this.photoMode.isOn) return this.photoMode.update(controls, seconds);
        if (controls.confirm && this.state !== "playing") this.restart();
        // A longer step would carry things through walls.
        this.#simulate(controls, Math.min(seconds, 1 / 15));
    }

    #simulate(controls: Controls, seconds: number): void {
        const { engine, hero, shades } = this;
        hero.move(this.state === "lost" ? { move: [0, 0], run: false } : controls, this.camera.yaw, seconds);
        if (this.state === "playing") {
            sinkSun(engine, (this.time += seconds));
            if (controls.strike) hero.strike(this.shadesNear(hero.position, 3)[0]?.position);
            if (this.time >= this.#nextShadeTime) this.#raiseShade();
            for (const brazier of this.braziers) if (brazier.kindle(hero.position, seconds)) this.#reward(brazier);
            if (hero.health === 0) this.#end("lost");
            else if (this.litCount === this.braziers.length) this.#end("won");
        }
        const blade = hero.followSwing();
        if (blade) this.#landBlow(blade);
        for (const shade of shades) shade.update(hero, shades, seconds);
        for (const fire of this.#fires) fire.flicker(engine.getSceneTime());
        this.physics.step(seconds);
        this.#sparks.update();
        this.camera.follow(hero.position, controls.look, seconds);
    }

    /** The nearest comes first. */
    shadesNear(point: vec3, radius: number): Shade[] {
        const distance = (shade: Shade) => vec3.distance(shade.position, point);
        return this.shades.filter((shade) => shade.health > 0 && distance(shade) < radius).sort((a, b) => distance(a) - distance(b));
    }

    /** They come faster with each brazier, and from ahead of the camera more often than not. */
    #raiseShade(): void {
        this.#nextShadeTime = this.time + 3.2 - 0.65 * this.litCount;
        const [angle, [x, , z]] = [this.camera.yaw + this.#random(-1.8, 1.8), this.hero.position];
        const shade = this.shades.find(({ health }) => health === 0);
        shade?.rise(x - 7 * Math.sin(angle), z - 7 * Math.cos(angle));
        if (shade) this.sound.play("moan");
    }

    #landBlow(blade: vec3): void {
        if (this.physics.knock(blade, 1, this.hero.facing)) this.sound.play("knock");
        for (const shade of this.shadesNear(blade, BLADE_RADIUS)) {
            shade.hit(this.hero.facing);
            this.#sparks.burst(shade.health > 0 ? "steel" : "shade", vec3.add([], shade.position, [0, 1.2, 0]));
            this.sound.play(shade.health > 0 ? "clash" : "banish");
            if (shade.health === 0) this.banished++;
        }
    }

    #reward({ position }: Brazier): void {
        this.hero.health = Math.min(this.hero.health + 1, FULL_HEALTH);
        this.#sparks.burst("steel", vec3.add([], position, [0, 1.6, 0]));
        this.sound.play("kindle");
    }

    #end(state: "won" | "lost"): void {
        this.state = state;
        this.sound.play(state);
        for (const shade of this.shades.filter(({ health }) => health > 0)) {
            shade.health = 0;
            this.#sparks.burst("shade", vec3.add([], shade.position, [0, 1.2, 0]));
        }
    }
}
