//! A crowd as sprites on a canvas, and as proxies in the 3D scene.

use sunfleck_render::CrowdGeometry;
use sunfleck_render::gpu::{Bindings, PassList, Shader};
use sunfleck_render::overlay::SpriteTarget;

use crate::look::LookRecord;
use crate::proxies::{ProxyBuilder, ProxySizes};
use crate::{Crowd, Look, Result};

impl Crowd {
    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn set_look(&mut self, look: Look) -> Result<()> {
        look.validate()?;
        if look != self.look {
            (self.look, self.geometry) = (look, None);
        }
        Ok(())
    }

    /// Draws the agents that are in play, and over them the projectiles.
    pub fn draw(&self, passes: &mut PassList, target: &mut SpriteTarget) {
        let (bindings, record) = self.sprite_bindings();
        let stages = (Shader::new("crowd/look", "draw_crowd_sprites"), "place_crowd_sprite");
        target.draw(passes, stages, self.look.alpha_cutoff, record.sprite_count).import(&bindings);
    }

    /// The crowd as it is now, for a renderer to trace. It is built anew only after a change, in the same
    /// buffers as before, and the passes that do so are recorded in `passes`.
    pub fn geometry(&mut self, passes: &mut PassList) -> Result<CrowdGeometry> {
        if let Some(proxies) = &self.geometry {
            return Ok(proxies.clone());
        }
        let (bindings, record) = self.sprite_bindings();
        let sizes = ProxySizes {
            count: record.sprite_count,
            agent_sprite: record.agent_size * self.extremes.radius,
            projectile_radius: self.largest_projectile_radius,
        };
        let roomy = self.proxy_builder.take().filter(|builder| builder.capacity() >= sizes.count);
        let builder = roomy.map_or_else(|| ProxyBuilder::new(&passes.gpu, sizes.count), Ok)?;
        let builder = self.proxy_builder.insert(builder);
        let proxies = builder.build(passes, bindings, &self.options, &self.look, sizes);
        Ok(self.geometry.insert(proxies).clone())
    }

    /// Leaves the buffers of the last [`Self::proxies`] to whoever holds them. The next change gets new ones.
    pub fn detach_proxies(&mut self) {
        self.proxy_builder = None;
    }

    fn sprite_bindings(&self) -> (Bindings, LookRecord) {
        let atlas = self.look.atlas.as_ref().unwrap_or(&self.disk);
        let size_per_radius = 2.0 * atlas.cell_size() / atlas.cell_size().x;
        let (agent_slots, projectile_slots) = (self.ids.slots_used(), self.projectiles.slots_used());
        let record = LookRecord {
            agent_size: size_per_radius * self.look.scale,
            projectile_size: size_per_radius * self.look.projectile_scale,
            lag: self.lag,
            turning: self.look.turning as u32,
            agent_slots,
            projectile_slots,
            first_shot: self.options.projectile_capacity,
            sprite_count: agent_slots + projectile_slots + self.shot_slots(),
        };
        let mut bindings = self.simulation.bindings.clone();
        atlas.bind(bindings.uniform("crowd_look", &record));
        (bindings, record)
    }
}
