//! A crowd's buffers, and the passes that write them.

use std::collections::VecDeque;

use bytemuck::Pod;
use glam::{UVec2, Vec2};
use sunfleck_render::gpu::{Bindings, PassList, Shader, Submission, shader_struct, threads};
use sunfleck_render::{Gpu, PassTime, Result};

use crate::CrowdOptions;
use crate::agent::{AgentRecord, WeaponRecord};
use crate::grid::Grid;
use crate::projectile::ProjectileRecord;

/// The host waits rather than run further ahead of the GPU than this many steps.
const STEPS_IN_FLIGHT: usize = 32;
/// Bounds the memory that a large call takes on its way to the GPU.
const EDITS_PER_BATCH: usize = 1 << 16;

shader_struct! {
    "crowd/state",
    pub(crate) struct CrowdStep {
        pub separation: f32,
        pub mover_weight: f32,
        pub slowing_distance: f32,
        pub dodge: f32,
        pub dodge_distance: f32,
        pub patience: f32,
        pub back_off: f32,
        pub back_off_time: f32,
        pub fighting_speed: f32,
        pub time_step: f32,
        pub low: Vec2,
        pub high: Vec2,
        pub wall_count: UVec2,
        pub number: u32,
        pub seed: u32,
        pub slot_mask: u32,
        pub agent_slots: u32,
        pub projectile_slots: u32,
        pub first_shot: u32,
        pub shot_slots: u32,
        pub event_capacity: u32,
        pub largest_radius: f32,
        pub tile_shift: u32,
        pub tiles_in_row: u32,
        pub _padding: u32,
    }
}

shader_struct! {
    "crowd/edit",
    struct EditBatch {
        count: u32,
        field: u32,
    }
}

pub(crate) struct Simulation {
    pub gpu: Gpu,
    pub bindings: Bindings,
    pub agents: wgpu::Buffer,
    pub walls: wgpu::Buffer,
    grid: Grid,
    tiles: wgpu::Buffer,
    in_flight: VecDeque<Submission>,
    last_times: Vec<PassTime>,
}

impl Simulation {
    pub fn new(gpu: &Gpu, options: &CrowdOptions) -> Result<Self> {
        let buffer = |label, count: u32, size: usize| gpu.buffer(label, u64::from(count) * size as u64);
        let CrowdOptions { capacity, projectile_capacity, .. } = *options;
        let agents = buffer("the crowd's agents", capacity, size_of::<AgentRecord>())?;
        let projectiles =
            buffer("the crowd's projectiles", projectile_capacity + capacity, size_of::<ProjectileRecord>())?;
        let bodies = buffer("the sorted agents", capacity, 16)?;
        let ids = buffer("the sorted ids", capacity, 4)?;
        let grid = Grid::new(gpu, capacity)?;
        // A tile has at least 16 cells, but those on the grid's edge are not full.
        let tiles = gpu.buffer("the crowd's tiles", grid.cells.size() / 8)?;

        let mut bindings = Bindings::default();
        bindings
            .write("crowd_agents", &agents)
            .write("crowd_weapons", &buffer("the crowd's weapons", capacity, size_of::<WeaponRecord>())?)
            .write("crowd_projectiles", &projectiles)
            .read("shown_agents", &agents)
            .read("shown_projectiles", &projectiles)
            .write("agent_wounds", &buffer("the crowd's wounds", capacity, 4)?);
        // Sorting writes each of these under one name, and later passes read it under another.
        for (written, read, buffer) in [
            ("body_counts", "body_starts", &grid.cells),
            ("marked_tiles", "tile_factions", &tiles),
            ("placed_bodies", "sorted_bodies", &bodies),
            ("placed_ids", "sorted_ids", &ids),
        ] {
            bindings.write(written, buffer).read(read, buffer);
        }
        let (in_flight, last_times) = Default::default();
        Ok(Self {
            gpu: gpu.clone(),
            bindings,
            agents,
            walls: buffer("the crowd's walls", 0, 0)?,
            grid,
            tiles,
            in_flight,
            last_times,
        })
    }

    /// Runs an entry point of `crowd/edit` on one value for each slot.
    pub fn edit<T: Pod>(
        &self,
        (entry, values_name): (&'static str, &'static str),
        field: u32,
        slots: &[u32],
        values: &[T],
    ) -> Result<()> {
        for (slots, values) in slots.chunks(EDITS_PER_BATCH).zip(values.chunks(EDITS_PER_BATCH)) {
            let count = slots.len() as u32;
            let mut passes = PassList::new(&self.gpu);
            (passes.compute(Shader::new("crowd/edit", entry), threads(count)).import(&self.bindings))
                .uniform("edit_batch", &EditBatch { count, field })
                .read("edited_slots", &self.gpu.buffer_from("edited slots", slots)?)
                .read(values_name, &self.gpu.buffer_from("edited values", values)?);
            passes.submit()?;
        }
        Ok(())
    }

    pub async fn step(&mut self, mut step: CrowdStep, largest_range: f32) -> Result<()> {
        let shape = self.grid.shape(step.low, step.high, step.largest_radius);
        // A search for enemies reads about as many tiles whatever the range.
        let tile_cells = (largest_range * shape.cells_per_metre / 4.0).clamp(4.0, 4096.0) as u32;
        step.tile_shift = tile_cells.next_power_of_two().ilog2();
        step.tiles_in_row = shape.size.x.div_ceil(1 << step.tile_shift);
        let run = |passes: &mut PassList, module, entry, count| {
            if count > 0 {
                (passes.compute(Shader::new(module, entry), threads(count)).import(&self.bindings))
                    .uniform("crowd_step", &step)
                    .uniform("body_grid", &shape)
                    .read("wall_bits", &self.walls);
            }
        };

        let mut passes = PassList::new(&self.gpu);
        self.grid.clear(&mut passes, &shape);
        passes.clear(&self.tiles, None);
        run(&mut passes, "crowd/sort", "count_agents", step.agent_slots);
        self.grid.scan(&mut passes, &shape);
        run(&mut passes, "crowd/sort", "place_agents", step.agent_slots);
        run(&mut passes, "crowd/fly", "fly_projectiles", step.projectile_slots + step.shot_slots);
        if largest_range > 0.0 {
            run(&mut passes, "crowd/aim", "aim_agents", step.agent_slots);
        }
        run(&mut passes, "crowd/steer", "steer_agents", step.agent_slots);
        self.in_flight.push_back(passes.submit()?);
        self.wait_until_in_flight(STEPS_IN_FLIGHT).await
    }

    /// Waits for all steps, and returns the times of the last one's passes.
    pub async fn finish(&mut self) -> Result<Vec<PassTime>> {
        self.wait_until_in_flight(0).await?;
        Ok(self.last_times.clone())
    }

    async fn wait_until_in_flight(&mut self, most: usize) -> Result<()> {
        while self.in_flight.len() > most
            && let Some(oldest) = self.in_flight.pop_front()
        {
            self.last_times = oldest.times().await?;
        }
        Ok(())
    }
}
