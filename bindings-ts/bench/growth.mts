// How the cost of creating, destroying and playing grows with the count. It fails if ten times the work takes over
// fifteen times as long. `cargo xtask bench-calls` runs this on a release build. An argument chooses cases by name.

import { Engine } from "sunfleck";

import { cases, uncovered, type Case } from "./growth-cases.mjs";

const ROUNDS = 5;
const WORST_RATIO = 15;
/** Whenever wgpu 31 drops a buffer it visits all the others, so these are reported but cannot pass. */
const SLOWED_BY_WGPU = ["destroySpriteLayer", "destroyCrowd"];

/** Processor time in milliseconds, which other programs disturb less than the clock's. */
async function measure(prepare: Case, n: number): Promise<number> {
    using engine = new Engine({ width: 1, height: 1 });
    const work = await prepare(engine, n);
    // Garbage from the set-up is not the call's cost.
    globalThis.gc?.();
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const failures = uncovered().map((name) => `${name} has no case`);
console.log("| Call | N | ms for N | ms for 10 N | Ratio |\n|---|---|---|---|---|");
for (const [name, [n, prepare]] of Object.entries(cases).filter(([key]) => key.includes(process.argv[2] ?? ""))) {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push([await measure(prepare, n), await measure(prepare, 10 * n)]);
    const [small, large] = [median(rounds.map(([time]) => time)), median(rounds.map(([, time]) => time))];
    console.log(`| ${name} | ${n} | ${small.toFixed(2)} | ${large.toFixed(1)} | ${(large / small).toFixed(1)} |`);
    if (!(large <= WORST_RATIO * small) && !SLOWED_BY_WGPU.includes(name)) failures.push(`${name} grows too fast`);
}
if (failures.length > 0) throw new Error(failures.join("; "));
