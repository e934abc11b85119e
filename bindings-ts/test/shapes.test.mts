import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { axisAngle, sdf } from "sunfleck";

import { assertNear, compile, emptyEngine, failure, run, scratch } from "./support.mts";

const engine = emptyEngine();
const shape = engine.createShape(sdf.sphere(1));
const node = engine.createNode({ shape });

/** The height of the tree's surface over a point of the ground. */
function top(tree, x = 0, z = 0) {
    engine.setShape(shape, tree);
    const hit = engine.castRay([x, 9, z], [0, -1, 0]);
    return hit.node === node ? hit.position[1] : null;
}

test("each primitive and operator has the size that it is given", () => {
    const [ball, slab] = [sdf.sphere(1), sdf.box([4, 1, 0.2])];
    const cases = [
        [ball, 0.6, 0.8],
        [sdf.box([2, 3, 2]), 0.9, 1.5],
        [sdf.box(2, 0.5), 0.8, 0.9],
        [sdf.cylinder(1, 3), 0.9, 1.5],
        [sdf.cylinder(1, 2, 0.5), 0.8, 0.9],
        [sdf.torus(2, 0.5), 2.3, 0.4],
        [sdf.plane(), 70, 0],
        [sdf.capsule(0.5, 2), 0.3, 1.4],
        [sdf.cone(2, 2, 1), 1.5, 0],
        [sdf.ellipsoid([4, 2, 1]), 1.2, 0.8],
        [sdf.hexagonalPrism(1, 3), 0.99, 1.5],
        [ball.union(ball.move([0, 1, 0])), 0, 2],
        [ball.intersect(slab), 0, 0.5],
        [sdf.box(2).subtract(ball.move([0, 1, 0])), 0, 0],
        [ball.smoothUnion(ball, 0.4), 0, 1.1],
        [ball.smoothIntersect(ball, 0.4), 0, 0.9],
        [sdf.plane().smoothSubtract(sdf.plane().scale([1, -1, 1]), 0.4), 0, -0.1],
        [slab.rotate(axisAngle([0, 0, 1], Math.PI / 2)), 0, 2],
        [ball.scale([1, 3, 1]), 0, 3],
        [slab.round(0.25), 0, 0.75],
        [ball.shell(0.2).intersect(sdf.plane()), 0, -0.9],
        [ball.move([3, 0, 0]).mirror([1, 0, 0]), -3, 1],
        [slab.bend(0.5), 0, 0.5],
        [sdf.box([3, 0.2, 1]).bend(0.5), 0.95, 2 - Math.sqrt(1.9 ** 2 - 0.95 ** 2)],
        [slab.twist(1), 1.5, Math.asin(0.1 / 1.5)],
        [ball.repeat([3, 0, 0]), 300, 1],
        [ball.repeat([3, 0, 0], { count: [2, 0, 0] }), 1.5, 1],
    ];
    for (const [tree, x, expected] of cases) assertNear(top(tree, x) ?? NaN, expected, 1e-3);
    assert.equal(top(ball.repeat([3, 0, 0], { count: [2, 0, 0] }), 4.5), null);
});

const ROOM = sdf.box([20, 6, 20]);
const DEEP = sdf.box([9.98, 5.98, 19.98]);
const THIN_WALLS = {
    "a box": ROOM.subtract(sdf.box([19.8, 5.8, 19.8])),
    "a ball": sdf.sphere(8).subtract(sdf.sphere(7.99)),
    "a smooth cut": ROOM.smoothSubtract(sdf.box([19.8, 5.8, 19.8]), 0.19),
    "a twisted tower": sdf.box([4, 6, 4]).subtract(sdf.box([3.98, 5.98, 3.98])).twist(0.1).scale(2),
    "two rooms": ROOM.subtract(DEEP.move([5, 0, 0]).union(DEEP.move([-5, 0, 0]))).move([4, 0, 0]),
    "repeated rooms": ROOM.subtract(sdf.box([3.98, 5.98, 3.98]).repeat([4, 0, 4])),
};

test("a ray cast hits the thinnest wall that a cut leaves, whatever the picture's size", () => {
    const rays = Array.from({ length: 200 }, (_, index) => [0.3, 0.2, 0.1, Math.sin(index), Math.cos(index * 0.7), Math.cos(index), 99]).flat();
    const foil = ROOM.subtract(sdf.box([19.999, 5.999, 19.999]));
    for (const [name, tree] of Object.entries({ ...THIN_WALLS, foil })) {
        engine.setShape(shape, tree);
        const [small, large] = [16, 2048].map((height) => {
            engine.setRenderSettings({ width: 1, height });
            return engine.castRays(rays);
        });
        assert.deepEqual(small, large, name);
        assert.equal(small.filter((hit) => hit.node === null).length, 0, name);
        if (name === "two rooms") assertNear(engine.castRay([0, 0, 0], [1, 0, 0]).distance, 3.99);
        if (name === "repeated rooms") assertNear(engine.castRay([0, 0, 0], [1, 0, 0]).distance, 1.99);
    }
    assertNear(top(sdf.box(4).intersect(sdf.box(4).move([0, 3.999, 0]))), 2);
    assert.equal(top(sdf.box([4, 0.3, 4]).subtract(sdf.box([1, 0.1, 1]).scale([1, 3, 1]))), null, "a flush cut leaves no film");
});

test("no daylight passes the walls that a cut leaves", () => {
    engine.setRenderSettings({ width: 32, height: 32 });
    const camera = engine.createCamera({ position: [0.3, 0.2, 0.1], target: [2, -1, -2] });
    engine.setSky();
    engine.setPathTracing("realtime");
    for (const [name, tree] of Object.entries(THIN_WALLS)) {
        engine.setShape(shape, tree);
        for (let frame = 0; frame < 4; frame++) engine.drawFrame();
        const light = engine.readRadiance().filter((_, index) => index % 4 < 3);
        assert.ok(light.reduce((sum, value) => sum + value) / light.length < 1e-5, name);
    }
    engine.destroyNode(camera);
});

test("a thousand parts make one union, and move in one call", () => {
    const balls = Array.from({ length: 1200 }, (_, index) => sdf.sphere(0.2).move([index % 70, 0, Math.floor(index / 70)]));
    const tree = sdf.union(balls, 0.1);
    assertNear(top(tree, 3, 2), 0.2);
    engine.setShapeOffsets(shape, tree.placesOf([balls[143]]), [3, 1, 2]);
    assertNear(engine.castRay([3, 9, 2], [0, -1, 0]).position[1], 1.2);
    assert.throws(() => engine.setShapeOffsets(shape, [0], [0, 0, 0]), failure("invalid-argument", /node 0, which is not a move/));
});

test("a bad tree is refused by the name of its node, and changes nothing", () => {
    const ball = sdf.sphere(1);
    const nest = (times, wrap) => Array.from({ length: times }).reduce(wrap, ball);
    top(ball);
    const cases = [
        [sdf.box(1).union(sdf.sphere(-1)), /node 1 \(sphere\): radius must be from/],
        [ball.move([0, NaN, 0]), /vector must be finite.*item 1 of nodes/],
        [[], /must hold from 1 to 65536 nodes, not 0/],
        [[{ op: "move", operand: 0 }], /node 0 \(move\): an operand must be an earlier node/],
        [[{}, { op: "paint" }], /material must be given.*item 1/],
        [sdf.box(1, 0.6), /node 0 \(box\): rounding/],
        [ball.scale([1, 0, 1]), /node 1 \(scale\): a factor must not be 0/],
        [ball.repeat(0.1), /node 1 \(repeat\): spacing is too small/],
        [ball.repeat(3, { count: [1.5, 0, 0] }), /count must be whole/],
        [sdf.plane().twist(1), /node 1 \(twist\): its operand must not be endless/],
        [ball.bend(2), /node 1 \(bend\): its operand must stay clear/],
        [nest(70, (tree) => tree.move([0, 0, 0])), /node 64 \(move\): its depth is 65, and the limit is 64/],
        [nest(5, (tree) => tree.twist(0)), /node 5 \(twist\): its depth in twists/],
        [nest(20, (tree) => ball.union(tree)), /node 16 \(union\): its depth in second operands/],
        [nest(40, (tree) => tree.union(tree)), /node 16 \(union\): its size/],
    ];
    for (const [tree, message] of cases) assert.throws(() => engine.setShape(shape, tree), failure("invalid-argument", message));
    assertNear(engine.castRay([0, 9, 0], [0, -1, 0]).distance, 8);
});

test("a shape and its materials cannot be destroyed while in use", () => {
    const material = engine.createMaterial();
    const painted = engine.createShape(sdf.sphere(1).paint(material));
    const user = engine.createNode({ shape: painted, position: [5, 0, 0] });
    assertNear(engine.getBounds(user).max, [6, 1, 1]);
    assert.equal(engine.getNodeInfo(user).shape, painted);
    assert.throws(() => engine.createNode({ shape: painted, material }), failure("invalid-argument", /painted with/));
    assert.throws(() => engine.destroyMaterial(material), failure("invalid-state", /a shape/));
    assert.throws(() => engine.destroyShape(painted), failure("invalid-state", /node/));
    engine.setNodeShape(user, null);
    engine.destroyShape(painted);
    engine.destroyMaterial(material);
    assert.throws(() => engine.setNodeShape(user, painted), failure("invalid-handle", /shape/));
});

test("the C example builds and traces a shape", () => {
    assert.match(run(compile("examples/c/shape.c"), [join(scratch, "shape.png"), "1"]).stdout, /top is at y = 1\.000/);
});
