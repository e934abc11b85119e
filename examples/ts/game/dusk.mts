import type { Engine } from "sunfleck";

const SECONDS_TO_NIGHT = 240;

export function setUpDusk(engine: Engine): void {
    engine.setSky({ intensity: 2.2, haze: 0.8, sunAngularRadius: 0.015, cloudCover: 0.35, moon: 1.5, moonDirection: [0.45, 0.33, -0.8], stars: 1 });
    engine.setFog({ density: 0.03, height: 0.2, falloff: 2, anisotropy: 0.4, color: [0.75, 0.82, 0.95] });
    engine.setRenderSettings({ bounces: 3 });
    engine.setRealtimeQuality("low");
    engine.setDisplaySettings({ exposure: 1.6, toneMapping: "aces" });
    engine.setPostEffects({ bloom: 0.1, vignette: 0.4, motionBlur: 0.2 });
    sinkSun(engine, 0);
}

/** A larger picture is drawn with this many rows, and anti-aliasing makes up the rest. */
export function limitRows(engine: Engine, rows: number): void {
    engine.setRealtimeSettings({ renderScale: Math.min(Math.max(rows / engine.getWindowInfo().height, 0.25), 1) });
}

/** Night falls as a round goes on. */
export function sinkSun(engine: Engine, seconds: number): void {
    engine.setSky({ sunDirection: [-0.25, 0.03 - 0.19 * Math.min(seconds / SECONDS_TO_NIGHT, 1), -1] });
}
