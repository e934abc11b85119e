use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use sunfleck_crowd::{Agent, Change, Look, Projectile, Turning};
use sunfleck_engine::Wait;
use sunfleck_render::gpu::PassList;
use sunfleck_render::overlay::{Atlas, AtlasLayout, Camera2d, Sprite, SpriteLayer, SpriteTarget};
use sunfleck_scene::Texture;
use wgpu::{TextureFormat, TextureUsages};

use crate::{GPU, at, crowd_of};

const SIZE: usize = 32;
const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// Cells of 6 by 6 in magenta margins: red, green, white, and one in quarters of blue, clear, faint and white.
pub fn atlas(smooth: bool) -> Atlas {
    let pixel = |index: u32| match (index % 16, index / 16) {
        (1..7, 1..7) => RED,
        (9..15, 1..7) => GREEN,
        (1..7, 9..15) | (12..15, 12..15) => WHITE,
        (9..12, 9..12) => BLUE,
        (12..15, 9..12) => [255, 0, 255, 0],
        (9..12, 12..15) => [0, 255, 0, 51],
        _ => [255, 0, 255, 255],
    };
    let sheet = Texture { width: 16, height: 16, pixels: (0..256).map(pixel).collect() };
    Atlas::new(&GPU, &sheet, AtlasLayout { cell_width: 6, cell_height: 6, margin: 2, border: 1, smooth })
        .unwrap()
}

fn picture(camera: Camera2d, draw: impl FnOnce(&mut PassList, &mut SpriteTarget)) -> Vec<[u8; 4]> {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let texture =
        GPU.texture("canvas", [SIZE as u32, SIZE as u32, 1], 1, TextureFormat::Rgba8Unorm, usage).unwrap();
    let mut passes = PassList::new(&GPU);
    draw(&mut passes, &mut SpriteTarget::new((&texture.create_view(&Default::default())).into(), camera));
    passes.submit().unwrap();
    GPU.read_texture(&texture).wait().unwrap()
}

fn picture_of(sprites: &[Sprite], smooth: bool, alpha_cutoff: f32, camera: Camera2d) -> Vec<[u8; 4]> {
    let mut layer = SpriteLayer::new(&GPU, atlas(smooth)).unwrap();
    layer.set(sprites).unwrap();
    picture(camera, |passes, canvas| layer.draw(passes, canvas, alpha_cutoff))
}

/// Top left, top right, bottom left and bottom right of the middle of the picture.
fn quarters(pixels: &[[u8; 4]]) -> [[u8; 4]; 4] {
    [(12, 12), (20, 12), (12, 20), (20, 20)].map(|(x, y)| pixels[y * SIZE + x])
}

#[test]
fn the_camera_pans_and_zooms() {
    let camera = Camera2d { center: Vec2::new(100.0, -50.0), zoom: 4.0 };
    let sprite =
        Sprite { position: Vec2::new(102.0, -51.0), size: Vec2::new(2.0, 1.0), cell: 1, ..Sprite::default() };
    for (index, pixel) in picture_of(&[sprite], false, 0.5, camera).into_iter().enumerate() {
        let inside = (20..28).contains(&(index % SIZE)) && (10..14).contains(&(index / SIZE));
        assert_eq!(pixel, if inside { GREEN } else { CLEAR });
    }
    let (pixel, size) = (Vec2::new(24.0, 12.0), Vec2::splat(SIZE as f32));
    assert_eq!(camera.world_from_pixel(pixel, size), sprite.position);
    assert_eq!(camera.pixel_from_world(sprite.position, size), pixel);
}

#[test]
fn no_cell_bleeds_into_another_at_any_zoom() {
    for (smooth, zoom) in [(true, 1.3), (true, 3.7), (true, 29.1), (false, 2.2), (false, 17.3)] {
        let sprite = Sprite { position: Vec2::splat(0.013), rotation: 0.3, ..Sprite::default() };
        let pixels = picture_of(&[sprite], smooth, 0.0, Camera2d { center: Vec2::splat(0.2), zoom });
        assert!(
            pixels.contains(&RED) && pixels.iter().all(|pixel| [RED, CLEAR].contains(pixel)),
            "at {zoom}"
        );
    }
    let blurred = picture_of(&[Sprite { cell: 3, ..Sprite::default() }], true, 0.0, Camera2d::default());
    assert!(blurred.iter().all(|[red, green, ..]| red <= green), "a clear texel's colour shows");
}

#[test]
fn sprites_are_cut_out_tinted_mirrored_and_turned() {
    let plain = Sprite { cell: 3, ..Sprite::default() };
    let seen =
        |sprites: &[Sprite], cutoff| quarters(&picture_of(sprites, false, cutoff, Camera2d::default()));
    assert_eq!(seen(&[plain], 0.5), [BLUE, CLEAR, CLEAR, WHITE]);
    assert_eq!(seen(&[plain], 0.1), [BLUE, CLEAR, GREEN, WHITE]);
    assert_eq!(seen(&[Sprite::default(), plain], 0.0), [BLUE, RED, [204, 51, 0, 255], WHITE]);
    assert_eq!(seen(&[Sprite { tint: 0x204080ff, ..plain }], 0.5)[3], [0x20, 0x40, 0x80, 0xff]);
    assert_eq!(seen(&[Sprite { size: Vec2::new(-1.0, 1.0), ..plain }], 0.5), [CLEAR, BLUE, WHITE, CLEAR]);
    assert_eq!(seen(&[Sprite { rotation: FRAC_PI_2, ..plain }], 0.1), [GREEN, BLUE, WHITE, CLEAR]);
}

#[test]
fn bad_atlases_and_sprites_are_refused() {
    let sheet = Texture { width: 4, height: 4, pixels: vec![RED; 16] };
    let layout = AtlasLayout { cell_width: 4, cell_height: 4, margin: 0, border: 0, smooth: false };
    let refusal = |layout| Atlas::new(&GPU, &sheet, layout).unwrap_err().to_string();
    assert_eq!(refusal(AtlasLayout { border: 1, ..layout }), "cell_width must be from 1 to 2, not 4");
    assert!(refusal(AtlasLayout { cell_height: 0, ..layout }).starts_with("cell_height"));
    assert!(refusal(AtlasLayout { border: u32::MAX, ..layout }).starts_with("border"));
    let mut layer = SpriteLayer::new(&GPU, atlas(false)).unwrap();
    let error = layer.set(&[Sprite::default(), Sprite { cell: 4, ..Sprite::default() }]).unwrap_err();
    assert_eq!(error.to_string(), "cell of sprite 1 must be from 0 to 3, not 4");
}

#[test]
fn a_crowd_shows_those_in_play_and_its_projectiles() {
    let corners = [at(-0.25, -0.25), at(0.25, -0.25), at(-0.25, 0.25)];
    let (mut crowd, ids) = crowd_of(&corners.map(|agent| Agent { radius: 0.2, ..agent }));
    crowd.set_look(Look { atlas: Some(atlas(false)), ..Look::default() }).unwrap();
    crowd.change(&ids, Change::Sprites(&[0, 1, 2])).unwrap();
    crowd.change(&ids[2..], Change::Tints(&[0x0000ffff])).unwrap();
    crowd
        .fire(&[Projectile {
            position: Vec2::splat(0.25),
            sprite: 2,
            lifetime: 0.0,
            ..Projectile::default()
        }])
        .unwrap();
    let camera = Camera2d::default();
    assert_eq!(
        quarters(&picture(camera, |passes, canvas| crowd.draw(passes, canvas))),
        [RED, GREEN, BLUE, WHITE]
    );

    crowd.change(&ids[..1], Change::Hidden(true)).unwrap();
    crowd.change(&ids[1..2], Change::Health(&[0.0])).unwrap();
    crowd.despawn(&ids[2..]).unwrap();
    crowd.step(1).wait().unwrap();
    assert!(picture(camera, |passes, canvas| crowd.draw(passes, canvas)).iter().all(|&pixel| pixel == CLEAR));
}

#[test]
fn an_agent_faces_the_way_it_walks() {
    let walker = Agent { sprite: 3, radius: 0.5, speed: 0.0, goal: Some(Vec2::NEG_X), ..Agent::default() };
    let (mut crowd, _) = crowd_of(&[walker]);
    crowd.step(1).wait().unwrap();
    for (turning, expected) in [
        (Turning::None, [BLUE, CLEAR, CLEAR, WHITE]),
        (Turning::Mirror, [CLEAR, BLUE, WHITE, CLEAR]),
        (Turning::Rotate, [WHITE, CLEAR, CLEAR, BLUE]),
    ] {
        crowd.set_look(Look { atlas: Some(atlas(false)), turning, ..Look::default() }).unwrap();
        assert_eq!(
            quarters(&picture(Camera2d::default(), |passes, canvas| crowd.draw(passes, canvas))),
            expected
        );
    }
}

#[test]
fn a_crowd_moves_smoothly_between_steps() {
    let (mut crowd, _) =
        crowd_of(&[Agent { speed: 30.0, radius: 0.25, goal: Some(Vec2::X * 9.0), ..at(0.0, 0.0) }]);
    crowd.set_look(Look { atlas: Some(atlas(false)), ..Look::default() }).unwrap();
    let left_edges = [1.0, 0.25, 0.5, 0.5].map(|steps| {
        crowd.advance(steps / 60.0).wait().unwrap();
        let pixels = picture(Camera2d::default(), |passes, canvas| crowd.draw(passes, canvas));
        pixels[16 * SIZE..].iter().position(|&pixel| pixel == RED).unwrap()
    });
    assert_eq!(left_edges, [12, 14, 18, 22]);
}
