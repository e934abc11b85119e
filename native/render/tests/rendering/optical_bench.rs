//! Textbook experiments, each with a beam that the real bounce function carries through a scene.

use glam::{DVec3, Quat, Vec3, Vec4, dvec3, vec3};
use sunfleck_engine::Wait;
use sunfleck_render::gpu::{Bindings, PassList, Shader, threads};
use sunfleck_render::{RenderSettings, Tracer, Transport};
use sunfleck_scene::gem::{Crystal, Facet, Gem, Stone};
use sunfleck_scene::spectrum::{Illuminant, SODIUM_LINE};
use sunfleck_scene::{Environment, Material, Mesh, Scene, Transform};

use crate::support::*;

const DEGREES: f32 = 0.05;
const ENERGY: f32 = 0.005;
/// Beams travel in the XY plane, and Q is along Z.
const S_WAVE: Vec3 = Vec3::X;
const P_WAVE: Vec3 = Vec3::NEG_X;
const DIAGONAL: Vec3 = Vec3::Y;

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
struct End {
    origin: Vec3,
    bounces: u32,
    direction: Vec3,
    power: f32,
    stokes: Vec3,
    band: u32,
}

struct Bench {
    shader: Shader,
    bindings: Bindings,
}

impl Bench {
    fn new(mesh: Mesh, crystal: Crystal, bounces: u32) -> Self {
        Self::lit_by(Illuminant::Line(SODIUM_LINE), mesh, crystal, bounces)
    }

    fn lit_by(illuminant: Illuminant, mesh: Mesh, crystal: Crystal, bounces: u32) -> Self {
        let mut scene = Scene::default();
        scene.set_environment(Some(Environment::uniform(Vec3::ONE))).unwrap();
        add(&mut scene, mesh, Material::crystal(crystal).unwrap(), Transform::default());
        let settings = RenderSettings {
            transport: Transport::Polarized,
            illuminant,
            bounces,
            russian_roulette: false,
            ..settings(8, Tracer::Bvh)
        };
        let (defines, mut bindings) = renderer(settings).shader_inputs(&scene).wait().unwrap();
        bindings.uniform("analyzer", &Vec4::ZERO);
        Self { shader: Shader::new("tests/optics", "follow_beam").defines(defines), bindings }
    }

    /// Aims at a point from outside.
    fn shine(&mut self, target: Vec3, direction: Vec3, stokes: Vec3, count: u32) -> Vec<End> {
        let ends = GPU.buffer("beams", u64::from(count) * size_of::<End>() as u64).unwrap();
        let source = [target - direction * 0.5, direction, stokes, Vec3::Z].map(|vector| vector.extend(0.0));
        let mut passes = PassList::new(&GPU);
        let pass = passes.compute(self.shader, threads(count)).import(&self.bindings);
        pass.uniform("beam_source", &source).write("beam_ends", &ends);
        passes.submit().unwrap();
        GPU.read(&ends, count as usize).wait().unwrap()
    }

    /// Of the top of a slab.
    fn reflectance(&mut self, degrees: f32, stokes: Vec3) -> f32 {
        share(&self.shine(Vec3::Y * 0.5, falling(degrees), stokes, 1 << 14), |end| end.direction.y > 0.0)
    }
}

fn gem(name: &str) -> Crystal {
    Gem::named(name).unwrap().crystal()
}

fn slab() -> Mesh {
    Mesh::cuboid(vec3(8.0, 1.0, 7.0)).unwrap()
}

/// Its sides are given by their outward normals, as degrees from +Y toward +X, and their distances.
fn prism(sides: &[(f64, f64)]) -> Mesh {
    let side = |&(degrees, distance): &(f64, f64)| {
        (dvec3(degrees.to_radians().sin(), degrees.to_radians().cos(), 0.0), distance)
    };
    let planes = sides.iter().map(side).chain([(DVec3::Z, 1.0), (DVec3::NEG_Z, 1.3)]);
    let facets: Vec<_> = planes.map(|(normal, distance)| Facet { normal, distance, frost: 0.0 }).collect();
    Stone::new(&facets).unwrap().mesh()
}

/// From straight down, toward +X.
fn falling(degrees: f32) -> Vec3 {
    Quat::from_rotation_z(degrees.to_radians()) * Vec3::NEG_Y
}

fn share(ends: &[End], counts: impl Fn(&End) -> bool) -> f32 {
    ends.iter().filter(|end| counts(end)).map(|end| end.power).sum::<f32>() / ends.len() as f32
}

fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

/// Where `is_past` turns true.
fn bisect([mut low, mut high]: [f32; 2], mut is_past: impl FnMut(f32) -> bool) -> f32 {
    while high - low > 0.002 {
        let middle = low.midpoint(high);
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    low
}

#[track_caller]
fn assert_angle(found: f32, expected: f32) {
    println!("{found} degrees, against {expected}");
    assert!((found - expected).abs() < DEGREES, "{found} degrees, not {expected}");
}

#[test]
fn diamond_reflects_as_fresnel_says() {
    let mut bench = Bench::new(slab(), gem("diamond"), 1);
    assert_near(bench.reflectance(0.0, Vec3::ZERO), 0.17201, ENERGY);
    // At Brewster's angle the s wave's amplitude is (n^2 - 1) / (n^2 + 1).
    assert_near(bench.reflectance(67.526, S_WAVE), 0.500_894, ENERGY);
    assert_eq!(bench.reflectance(67.526, P_WAVE), 0.0);
}

#[test]
fn the_p_wave_changes_sign_at_brewsters_angle() {
    for (name, expected) in [("n-bk7", 56.603), ("diamond", 67.526)] {
        let mut bench = Bench::new(slab(), gem(name), 1);
        let found = bisect([45.0, 80.0], |degrees| {
            let ends = bench.shine(Vec3::Y * 0.5, falling(degrees), DIAGONAL, 256);
            ends.iter().find(|end| end.direction.y > 0.0).unwrap().stokes.y > 0.0
        });
        assert_angle(found, expected);
    }
}

#[test]
fn nothing_leaves_diamond_beyond_its_critical_angle() {
    let mut bench = Bench::new(slab(), gem("diamond"), 1);
    let found = bisect([20.0, 30.0], |degrees| {
        // This beam starts inside.
        let ends = bench.shine(Vec3::NEG_Y * 0.5, falling(degrees), Vec3::ZERO, 256);
        ends.iter().all(|end| end.direction.y > 0.0)
    });
    assert_angle(found, 24.437);
}

#[test]
fn a_prism_deviates_least_by_the_textbook_angle_and_bends_blue_more() {
    let mesh = prism(&[(0.0, 1.0), (120.0, 1.0), (240.0, 1.0)]);
    let through = |bench: &mut Bench, degrees: f32| {
        let ends = bench.shine(Vec3::Y, falling(degrees), Vec3::ZERO, 512).into_iter();
        let left = ends.filter(|end| end.bounces == 2 && end.direction.dot(vec3(0.866, -0.5, 0.0)) > 0.0);
        left.map(|end| (end.band, degrees_between(end.direction, falling(degrees)))).collect::<Vec<_>>()
    };
    let mut bench = Bench::new(mesh.clone(), gem("n-bk7"), 2);
    let deviations = (80..120).map(|halves| through(&mut bench, halves as f32 / 2.0)[0].1);
    assert_angle(deviations.fold(180.0, f32::min), 38.640);

    let fan = through(&mut Bench::lit_by(Illuminant::D65, mesh, gem("n-bk7"), 2), 49.3);
    let bands = Illuminant::D65.bands(512);
    for (band, deviation) in fan {
        let index = gem("n-bk7").indices_at(bands[band as usize].wavelength).x;
        let inside = 60_f32.to_radians() - (49.3_f32.to_radians().sin() / index).asin();
        assert!((49.3 + (index * inside.sin()).asin().to_degrees() - 60.0 - deviation).abs() < DEGREES);
    }
}

#[test]
fn a_fresnel_rhomb_makes_circular_light() {
    // The beam enters head-on, meets two parallel sides at the rhomb's angle, and leaves head-on.
    let leaving = |degrees: f32| {
        let angle = f64::from(degrees);
        let rhomb = prism(&[(0.0, 1.0), (180.0, 0.0), (180.0 + angle, -0.3), (angle, 0.8)]);
        let ends = Bench::new(rhomb, gem("n-bk7"), 4).shine(vec3(-0.3, 1.0, 0.0), Vec3::NEG_Y, DIAGONAL, 64);
        ends.iter()
            .find(|end| end.bounces == 4 && end.direction.y < -0.999 && end.origin.y < 0.0)
            .unwrap()
            .stokes
    };
    assert_angle(bisect([45.0, 51.0], |degrees| leaving(degrees).y < 0.0), 47.875);
    assert_angle(bisect([52.0, 57.0], |degrees| leaving(degrees).y > 0.0), 55.213);
    assert!(leaving(55.213).z.abs() > 0.9999);
}

#[test]
fn calcite_walks_the_extraordinary_ray_away_from_its_axis() {
    let calcite = Crystal { optic_axis: vec3(1.0, 1.0, 0.0), ..gem("calcite") };
    let mut bench = Bench::new(slab(), calcite, 2);
    let ends = bench.shine(Vec3::Y * 0.5, Vec3::NEG_Y, Vec3::ZERO, 1 << 14);
    let through: Vec<_> = ends.iter().filter(|end| end.bounces == 2 && end.direction.y < 0.0).collect();
    assert!(through.iter().all(|end| degrees_between(end.direction, Vec3::NEG_Y) < DEGREES));
    let [ordinary, extraordinary] =
        [S_WAVE, P_WAVE].map(|wave| through.iter().find(|end| end.stokes.dot(wave) > 0.9999).unwrap());
    assert_angle(ordinary.origin.x.atan().to_degrees(), 0.0);
    assert_angle(extraordinary.origin.x.atan().to_degrees(), 6.232);
    // Half of the light, through two faces of index 1.65834.
    let passed = share(&ends, |end| end.bounces == 2 && end.direction.y < 0.0 && end.stokes.x > 0.0);
    assert_near(passed, 0.5 * (1.0 - (0.65834_f32 / 2.65834).powi(2)).powi(2), ENERGY);
}

#[test]
fn the_optic_axes_of_ktp_are_the_textbook_angle_apart() {
    // In the plane of the axes one wave vibrates along Z and has the middle index. The other, slower on one
    // side of an optic axis and faster on the other, is then bent more or less than it by a wedge.
    let s_wave_is_slower = |degrees: f32| {
        let ktp = Crystal { optic_axis: -falling(degrees), ..gem("ktp") };
        let mut bench = Bench::new(prism(&[(0.0, 1.0), (200.0, 0.2), (90.0, 2.0), (270.0, 2.0)]), ktp, 2);
        let [s, p] = [S_WAVE, P_WAVE].map(|wave| {
            let ends = bench.shine(Vec3::Y, Vec3::NEG_Y, wave, 64);
            degrees_between(
                ends.iter().find(|end| end.bounces == 2 && end.direction.y < 0.0).unwrap().direction,
                Vec3::NEG_Y,
            )
        });
        s > p
    };
    let first = bisect([-30.0, 0.0], s_wave_is_slower);
    assert_angle(bisect([0.0, 30.0], |degrees| !s_wave_is_slower(degrees)) - first, 36.94);
}

#[test]
fn maxwells_equations_conserve_energy_at_any_crystal_face() {
    const COUNT: u32 = 1 << 14;
    for name in ["calcite", "quartz", "rutile", "ktp", "topaz", "tanzanite", "diamond"] {
        let indices = gem(name).indices_at(SODIUM_LINE);
        let totals = GPU.buffer("totals", u64::from(COUNT) * 16).unwrap();
        let mut passes = PassList::new(&GPU);
        passes
            .compute(Shader::new("tests/optics", "total_boundary_power"), threads(COUNT))
            .uniform("tested_indices", &indices.extend(indices.max_element()))
            .write("boundary_totals", &totals);
        passes.submit().unwrap();
        let totals: Vec<Vec4> = GPU.read(&totals, COUNT as usize).wait().unwrap();
        // A ray within a degree of the face brings next to no power.
        let within: Vec<_> = totals.iter().filter(|total| total.z > 0.017).collect();
        let powers = totals.iter().map(|total| total.x).chain(within.iter().map(|total| total.y));
        let worst = powers.map(|power| (power - 1.0).abs()).max_by(f32::total_cmp).unwrap();
        println!("{name}: at worst {worst}");
        assert!(worst < ENERGY, "{name} is off by {worst}");
        assert!(within.len() > COUNT as usize * 8 / 10);
        assert_eq!(within.iter().any(|total| total.w == 1.0), name != "diamond");
    }
}

#[test]
fn each_wave_of_a_pleochroic_crystal_has_its_own_absorption() {
    let absorption = [vec![0.5], vec![0.5], vec![2.0]];
    let mut bench = Bench::new(slab(), Crystal { absorption, optic_axis: Vec3::Z, ..gem("quartz") }, 2);
    for (wave, coefficient) in [(S_WAVE, 2.0_f32), (P_WAVE, 0.5)] {
        let ends = bench.shine(Vec3::Y * 0.5, Vec3::NEG_Y, wave, 64);
        let through = ends.iter().find(|end| end.bounces == 2 && end.direction.y < 0.0).unwrap();
        assert_near(through.power, (-coefficient).exp(), ENERGY);
    }
}

#[test]
fn inclusions_scatter_by_their_coefficient_and_anisotropy() {
    let matched = Crystal::isotropic(sunfleck_scene::gem::Dispersion::Cauchy([1.0, 0.0, 0.0]));
    let cloudy = Crystal { scattering: 0.8, scattering_exponent: 4.0, scattering_anisotropy: 0.6, ..matched };
    let ends = Bench::lit_by(Illuminant::E, slab(), cloudy.clone(), 2).shine(
        Vec3::Y * 0.5,
        Vec3::NEG_Y,
        Vec3::ZERO,
        1 << 15,
    );
    let bands = Illuminant::E.bands(512).into_iter();
    let expected = bands.map(|band| (-cloudy.scattering_at(band.wavelength)).exp()).sum::<f32>() / 512.0;
    assert_near(share(&ends, |end| end.origin.y < -0.5), expected, ENERGY);
    let turned = ends.iter().filter(|end| end.origin.y > -0.5).map(|end| -end.direction.y * end.power);
    assert_near(turned.sum::<f32>() / ends.len() as f32 / (1.0 - expected), 0.6, 0.02);
}
