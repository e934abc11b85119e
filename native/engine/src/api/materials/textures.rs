use sunfleck_assets as assets;
use sunfleck_scene as scene;

use crate::api::Texture;
use crate::convert::grouped;
use crate::{Engine, Result, Task};

impl Engine {
    pub fn create_texture(&mut self, width: u32, height: u32, pixels: &[u8]) -> Result<Texture> {
        self.add_texture(scene::Texture { width, height, pixels: grouped("pixels", pixels)? })
    }

    pub fn set_texture(&mut self, texture: Texture, width: u32, height: u32, pixels: &[u8]) -> Result<()> {
        let pixels = grouped("pixels", pixels)?;
        Ok(self.scene.set_texture(self.id(texture)?, scene::Texture { width, height, pixels })?)
    }

    pub fn load_texture(&self, path: &str) -> Result<Task<Texture>> {
        Ok(self.load_file(path, assets::load_texture, |engine, texture, file| {
            let texture = engine.add_texture(texture)?;
            engine.source_files.textures.insert(engine.id(texture)?, file);
            Ok(texture)
        }))
    }

    pub fn decode_texture(&self, bytes: &[u8]) -> Result<Task<Texture>> {
        let bytes = bytes.to_vec();
        Ok(self.task(move |_| Ok(assets::decode_texture(&bytes)?), Self::add_texture))
    }

    pub fn destroy_texture(&mut self, texture: Texture) -> Result<()> {
        Ok(self.scene.remove_texture(self.id(texture)?)?)
    }

    fn add_texture(&mut self, texture: scene::Texture) -> Result<Texture> {
        let id = self.scene.add_texture(texture)?;
        Ok(self.handle(id))
    }
}
