// Chooses among many lights by their likely contribution. Conty Estevez and Kulla 2018,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting".

import package::core::math::NONE;
import package::core::random::reuse_random;
import package::lights::lighting::LightSampleContext;

// Stored depth first: a node's first child follows it, and its second follows the first one's end.
struct LightNode {
    center: vec3f,
    // Radiant intensity along the axis, as luminance.
    intensity: f32,
    half_size: vec3f,
    // The index after its subtree.
    end: u32,
    axis: vec3f,
    // The lights' own axes lie within this angle of `axis`.
    cos_axes: f32,
    // Each shines up to this far from its own axis.
    cos_beam: f32,
    two_sided: u32,
    // In a leaf: a lamp, or an instance with one of its triangles.
    item: u32,
    triangle: u32,
}

@table var<storage> light_nodes: array<LightNode>;

struct LeafChoice {
    // NONE if no light can reach the point.
    leaf: u32,
    probability: f32,
    random: f32,
}

fn choose_leaf(root: u32, context: LightSampleContext, random: f32) -> LeafChoice {
    var choice = LeafChoice(root, 1.0, random);
    while light_nodes[choice.leaf].end != choice.leaf + 1u {
        let first = choice.leaf + 1u;
        let chance = first_child_chance(first, context);
        if chance < 0.0 {
            choice.leaf = NONE;
            break;
        }
        let takes_first = choice.random < chance;
        let width = select(1.0 - chance, chance, takes_first);
        choice.leaf = select(light_nodes[first].end, first, takes_first);
        choice.probability *= width;
        choice.random = reuse_random(choice.random, select(chance, 0.0, takes_first), width);
    }
    return choice;
}

fn leaf_probability(root: u32, context: LightSampleContext, leaf: u32) -> f32 {
    var probability = 1.0;
    var node = root;
    while node < leaf && probability > 0.0 {
        let chance = first_child_chance(node + 1u, context);
        let second = light_nodes[node + 1u].end;
        probability *= select(select(1.0 - chance, chance, leaf < second), 0.0, chance < 0.0);
        node = select(second, node + 1u, leaf < second);
    }
    return probability;
}

// Negative if neither child matters.
fn first_child_chance(first: u32, context: LightSampleContext) -> f32 {
    let near = light_importance(light_nodes[first], context);
    let total = near + light_importance(light_nodes[light_nodes[first].end], context);
    return select(select(near / total, 1.0, near == total), -1.0, total <= 0.0);
}

// An estimate of irradiance that is zero only where the true one is.
fn light_importance(node: LightNode, context: LightSampleContext) -> f32 {
    @if(lights_by_power)
    return node.intensity;
    @if(!lights_by_power) {
        let offset = node.center - context.position;
        let distance_squared = max(dot(offset, offset), 1e-20);
        let radius_squared = dot(node.half_size, node.half_size);
        let toward = offset * inverseSqrt(distance_squared);
        let cos_bounds = select(sqrt(max(1.0 - radius_squared / distance_squared, 0.0)), -1.0, distance_squared <= radius_squared);

        let cos_view = -dot(node.axis, toward);
        let cos_leaving = narrow(narrow(select(cos_view, abs(cos_view), node.two_sided != 0u), node.cos_axes), cos_bounds);
        let facing = any(context.normal != vec3f(0.0));
        let above = dot(offset, context.normal) + dot(node.half_size, abs(context.normal)) > 0.0;
        if cos_leaving <= node.cos_beam || (facing && !above) {
            return 0.0;
        }
        // The floor is for shading normals, which may lean toward a grazing light.
        let cos_arriving = select(1.0, max(narrow(dot(context.normal, toward), cos_bounds), 0.1), facing);
        return node.intensity * cos_leaving * cos_arriving / max(distance_squared, 0.5 * radius_squared);
    }
}

// The cosine of one angle less another, or of zero if that is negative.
fn narrow(cos_angle: f32, cos_by: f32) -> f32 {
    let sines = sqrt(max((1.0 - cos_angle * cos_angle) * (1.0 - cos_by * cos_by), 0.0));
    return select(cos_angle * cos_by + sines, 1.0, cos_angle >= cos_by);
}
