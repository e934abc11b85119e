//! The lamps that shine, and their tree.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Quat, Vec3};
use slotmap::SecondaryMap;
use sunfleck_scene::{Bounds, Environment, NodeId, Placements, Scene};

use super::dynamic_tree::{DynamicTree, NodeTable, must_follow_edits};
use super::profiles::Profiles;
use super::tree::{self, Leaf};
use super::{Lamp, MAX_SUNS};
use crate::gpu::{Bindings, Define, Gpu, ShaderDefines, TableHeap};
use crate::gpu_scene::storage::{BufferSlice, SyncedArray};
use crate::gpu_scene::{Edits, Flames, NONE, Purpose};
use crate::{Error, Result};

/// A node's own light has the number 0, and the lamps of its particles follow.
pub type LampKey = (NodeId, u8);

pub struct Lamps {
    /// Suns first. Under a tree that follows edits, the others start at [`MAX_SUNS`], and some records are dark.
    records: SyncedArray<Lamp>,
    leaves: SyncedArray<u32>,
    /// Every node that has a light, even one that is off, with its item in the tree that follows edits.
    sources: SecondaryMap<NodeId, Option<u32>>,
    /// The items of the lamps that particles have had. They are no sources, so sparks do not put the studio out.
    particle_items: BTreeMap<LampKey, Option<u32>>,
    /// What the next sync is to take in.
    of_particles: Vec<(LampKey, Lamp)>,
    suns: BTreeMap<LampKey, Lamp>,
    sky_sun: Option<Lamp>,
    near: BTreeMap<LampKey, Lamp>,
    in_flames: BTreeSet<NodeId>,
    /// Those that have entered or left a flame since the last sync.
    rehoused: Vec<NodeId>,
    profiles: Profiles,
    /// How many of `near` have a profile.
    profiled: usize,
    tree: Tree,
    /// Around those that a ray can find. Until all are looked at again, it only grows.
    pub wide_bounds: Bounds,
    /// The greatest intensity of any but a sun. It too only grows.
    pub strongest: f32,
    /// Counts the times that one came or went.
    pub generation: u64,
}

enum Tree {
    Built(Option<BufferSlice>),
    /// With the count of its items whose nodes have lost their lights.
    Dynamic(DynamicTree, usize),
}

impl Lamps {
    pub fn new(heap: &TableHeap) -> Self {
        Self {
            records: SyncedArray::new(heap.table("the scene's lights")),
            leaves: SyncedArray::new(heap.table("the scene's lights")),
            sources: SecondaryMap::new(),
            particle_items: BTreeMap::new(),
            of_particles: Vec::new(),
            suns: BTreeMap::new(),
            sky_sun: None,
            near: BTreeMap::new(),
            in_flames: BTreeSet::new(),
            rehoused: Vec::new(),
            profiles: Profiles::new(heap),
            profiled: 0,
            tree: Tree::Built(None),
            wide_bounds: Bounds::EMPTY,
            strongest: 0.0,
            generation: 0,
        }
    }

    /// As shaders number them.
    pub fn values(&self) -> &[Lamp] {
        self.records.values()
    }

    /// The sky's comes last.
    pub fn suns(&self) -> impl Iterator<Item = &Lamp> {
        self.suns.values().chain(&self.sky_sun)
    }

    pub fn has_sky_sun(&self) -> bool {
        self.sky_sun.is_some()
    }

    /// A light that is switched off still counts.
    pub fn has_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    pub fn root(&self) -> u32 {
        match &self.tree {
            _ if self.near.is_empty() => NONE,
            Tree::Built(slice) => slice.as_ref().map_or(NONE, BufferSlice::first),
            Tree::Dynamic(tree, _) => tree.root(),
        }
    }

    pub fn defines(&self) -> ShaderDefines {
        ShaderDefines::from([
            (Define::Suns, self.suns().next().is_some()),
            (Define::SkySun, self.has_sky_sun()),
            (Define::SeveralSuns, self.suns().count() > 1),
            (Define::WideSuns, self.suns().any(Lamp::is_wide)),
            (Define::Lamps, !self.near.is_empty()),
            (Define::WideLamps, !self.near.is_empty() && !self.wide_bounds.is_empty()),
            (Define::LightProfiles, self.profiled > 0),
        ])
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings.read("lamps", &self.records).read("lamp_leaves", &self.leaves);
        self.profiles.bind(bindings);
    }

    /// Comes before [`Self::sync`].
    pub fn follow_flames(&mut self, flames: &Flames, is_everything: bool) {
        if is_everything {
            self.in_flames.clear();
        }
        for &id in &flames.changed_lamps {
            let differs =
                if flames.hold(id) { self.in_flames.insert(id) } else { self.in_flames.remove(&id) };
            self.rehoused.extend(differs.then_some(id));
        }
    }

    /// Comes before [`Self::sync`].
    pub fn follow_particles(&mut self, lamps: &[(LampKey, Lamp)]) {
        lamps.clone_into(&mut self.of_particles);
    }

    /// Returns whether any differs.
    pub fn sync(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        placements: &Placements,
        edits: &Edits,
        table: &mut NodeTable,
    ) -> Result<bool> {
        let counts = |lamps: &Self| [lamps.suns().count(), lamps.near.len()];
        let last_counts = counts(self);
        let mut changed = self.follow(gpu, scene, placements, edits)?;
        changed.extend(self.take_in_particles(scene));
        self.profiles.forget_destroyed(scene);
        let [sun_count, near_count] = counts(self);
        if sun_count > MAX_SUNS {
            return Err(Error::Unsupported(format!(
                "the scene has {sun_count} suns, and the limit is {MAX_SUNS}"
            )));
        }
        self.generation += u64::from(last_counts != [sun_count, near_count]);
        if edits.is_everything {
            (self.wide_bounds, self.strongest) =
                (wide_bounds(self.near.values()), strongest(self.near.values()));
        }
        let edited = changed.iter().filter_map(|id| self.near.get(id));
        self.wide_bounds = self.wide_bounds.union(wide_bounds(edited.clone()));
        self.strongest = self.strongest.max(strongest(edited));

        let is_dynamic = matches!(self.tree, Tree::Dynamic(..));
        let is_edited = is_dynamic || last_counts[1] > 0 && !changed.is_empty();
        if edits.purpose == Purpose::Frame && must_follow_edits(near_count, is_edited) {
            return self.refit(gpu, changed, table);
        }
        let differs = self.records.set(gpu, self.suns().chain(self.near.values()).copied().collect())?;
        if !changed.is_empty() || is_dynamic || sun_count != last_counts[0] {
            self.generation += u64::from(is_dynamic);
            self.rebuild(gpu, sun_count, table)?;
        }
        Ok(differs)
    }

    /// Returns the lamps, other than suns, that differ.
    fn follow(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        placements: &Placements,
        edits: &Edits,
    ) -> Result<Vec<LampKey>> {
        let shines = |lamp: &Lamp| lamp.intensity != Vec3::ZERO && lamp.position.is_finite();
        let sky_sun = scene.environment().and_then(Environment::sun).map(|(toward, light)| {
            Lamp::new(&light, &Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Z, toward)))
        });
        self.sky_sun = sky_sun.filter(shines);

        let mut changed = Vec::new();
        let edited = edits.nodes_for(|id| self.sources.contains_key(id));
        for id in edited.into_iter().chain(std::mem::take(&mut self.rehoused)) {
            let light = scene.node(id).ok().and_then(|node| node.light.as_ref());
            if light.is_none() && !self.sources.contains_key(id) {
                continue;
            }
            if light.is_none() {
                let item = self.sources.remove(id).flatten();
                self.lose(item);
            } else if !self.sources.contains_key(id) {
                self.sources.insert(id, None);
            }
            let shown = light.zip(placements.get(id).filter(|placement| placement.visible));
            let mut lamp =
                shown.map(|(light, placement)| Lamp::new(light, &placement.world_from_node)).filter(shines);
            if let (Some(lamp), Some((light, placement))) = (&mut lamp, shown)
                && let Some(profile) = light.profile
            {
                *lamp =
                    lamp.with_profile(self.profiles.store(gpu, scene, profile)?, &placement.world_from_node);
            }
            let lamp = lamp.map(|lamp| if self.in_flames.contains(&id) { lamp.in_flame() } else { lamp });
            let [sun, near] =
                [true, false].map(|is_sun| lamp.filter(|lamp| (lamp.kind == Lamp::SUN) == is_sun));
            let replace = |lamps: &mut BTreeMap<LampKey, Lamp>, lamp| match lamp {
                Some(lamp) => lamps.insert((id, 0), lamp),
                None => lamps.remove(&(id, 0)),
            };
            replace(&mut self.suns, sun);
            let last = replace(&mut self.near, near);
            let profiled = |lamp: Option<Lamp>| usize::from(lamp.is_some_and(|lamp| lamp.profile != 0));
            self.profiled = self.profiled + profiled(near) - profiled(last);
            changed.extend((last != near).then_some((id, 0)));
        }
        Ok(changed)
    }

    /// Returns those that differ.
    fn take_in_particles(&mut self, scene: &Scene) -> Vec<LampKey> {
        let shining = BTreeMap::from_iter(std::mem::take(&mut self.of_particles));
        shining.keys().for_each(|&key| _ = self.particle_items.entry(key).or_default());
        let mut changed = Vec::from_iter(self.particle_items.keys().copied());
        changed.retain(|&key| {
            if scene.node(key.0).is_err() {
                let item = self.particle_items.remove(&key).flatten();
                self.lose(item);
            }
            match shining.get(&key) {
                Some(&lamp) => self.near.insert(key, lamp) != Some(lamp),
                None => self.near.remove(&key).is_some(),
            }
        });
        changed
    }

    /// Gives up an item of the tree that follows edits.
    fn lose(&mut self, item: Option<u32>) {
        if let (Some(item), Tree::Dynamic(tree, lost)) = (item, &mut self.tree) {
            tree.set(item, None);
            self.records.edit(MAX_SUNS + item as usize, Lamp::default());
            *lost += 1;
        }
    }

    fn rebuild(&mut self, gpu: &Gpu, sun_count: usize, table: &mut NodeTable) -> Result<()> {
        let near = (0..).zip(self.records.values()).skip(sun_count);
        let mut leaves = Vec::from_iter(near.map(|(item, lamp)| Leaf {
            light_bounds: self.profiles.light_bounds(lamp),
            item,
            triangle: 0,
        }));
        let mut leaf_indices = vec![NONE; self.records.values().len()];
        self.tree = Tree::Built(None);
        if let Some((slice, nodes)) = table.store(gpu, &mut leaves)? {
            tree::leaves(&nodes, slice.first())
                .for_each(|(index, leaf)| leaf_indices[leaf.item as usize] = index);
            self.tree = Tree::Built(Some(slice));
        }
        self.leaves.set(gpu, leaf_indices).map(drop)
    }

    fn refit(&mut self, gpu: &Gpu, mut changed: Vec<LampKey>, table: &mut NodeTable) -> Result<bool> {
        if !matches!(self.tree, Tree::Dynamic(_, lost) if lost <= self.sources.len() + self.particle_items.len())
        {
            self.tree = Tree::Dynamic(DynamicTree::default(), 0);
            self.sources.values_mut().chain(self.particle_items.values_mut()).for_each(|item| *item = None);
            self.records.resize(0, Lamp::default());
            self.records.resize(MAX_SUNS, Lamp::default());
            (changed, self.generation) = (self.near.keys().copied().collect(), self.generation + 1);
        }
        let suns = self.suns.values().chain(&self.sky_sun).copied().chain(std::iter::repeat(Lamp::default()));
        (0..MAX_SUNS).zip(suns).for_each(|(index, sun)| self.records.edit(index, sun));

        let Tree::Dynamic(tree, _) = &mut self.tree else { unreachable!("it was just made so") };
        for key @ (id, number) in changed {
            let item = if number == 0 { self.sources.get_mut(id) } else { self.particle_items.get_mut(&key) };
            let (lamp, Some(item)) = (self.near.get(&key), item) else { continue };
            match (*item, lamp.map(|lamp| self.profiles.light_bounds(lamp))) {
                (Some(item), bounds) => tree.set(item, bounds),
                (None, Some(bounds)) => {
                    *item = Some(tree.push(bounds, 1));
                    self.records.resize(self.records.values().len() + 1, Lamp::default());
                }
                (None, None) => {}
            }
            item.iter().for_each(|&item| {
                self.records.edit(MAX_SUNS + item as usize, lamp.copied().unwrap_or_default())
            });
        }
        self.leaves.resize(self.records.values().len(), NONE);
        for (item, index, bounds) in tree.flush(gpu, table)? {
            table.write(index, 1, &bounds, MAX_SUNS as u32 + item);
            self.leaves.edit(MAX_SUNS + item as usize, index);
        }
        Ok(self.leaves.upload(gpu)? | self.records.upload(gpu)?)
    }
}

fn wide_bounds<'a>(lamps: impl Iterator<Item = &'a Lamp>) -> Bounds {
    lamps
        .filter(|lamp| lamp.is_wide())
        .map(|lamp| lamp.light_bounds().bounds)
        .fold(Bounds::EMPTY, Bounds::union)
}

fn strongest<'a>(lamps: impl Iterator<Item = &'a Lamp>) -> f32 {
    lamps.map(|lamp| lamp.intensity.max_element()).fold(0.0, f32::max)
}
