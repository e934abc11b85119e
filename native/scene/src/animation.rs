//! Playing clips: their clocks, their fades, and the blend that moves their targets.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use slotmap::{SecondaryMap, SlotMap};

use crate::layering::Layering;
use crate::{Clip, ClipId, Edit, Error, Property, Result, Scene, Target, check};

/// How a clip plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// Where the clip stands, in seconds.
    pub time: f32,
    /// 0 pauses, and less plays backward.
    pub speed: f32,
    /// A clip that does not loop holds its last pose.
    pub looping: bool,
    /// Its share among the clips that drive a property. The rest pose makes up a total under 1.
    pub weight: f32,
    /// Seconds that the clip takes to fade in, and those that it replaces to fade out.
    pub fade: f32,
    /// Mixes with the clips that drive any of the same properties, instead of replacing them.
    pub blend: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { time: 0.0, speed: 1.0, looping: true, weight: 1.0, fade: 0.0, blend: false }
    }
}

impl Playback {
    pub fn validate(&self) -> Result<()> {
        check::finite("time", &[self.time])?;
        check::finite("speed", &[self.speed])?;
        check::unit("weight", &[self.weight])?;
        check::non_negative("fade", &[self.fade])
    }

    /// It does not loop, and has run to its end.
    pub fn has_ended(&self, duration: f32) -> bool {
        !self.looping && (self.speed > 0.0 && self.time >= duration || self.speed < 0.0 && self.time <= 0.0)
    }

    /// How often a loop comes to its end on the way to that time.
    fn loops_until(&self, time: f32, duration: f32) -> u32 {
        if !self.looping || duration <= 0.0 {
            return 0;
        }
        let turns = |time: f32| (f64::from(time) / f64::from(duration.copysign(self.speed))).floor();
        (turns(time) - turns(self.time)) as u32
    }

    fn wrap(&mut self, duration: f32) {
        // The very end of a loop stays reachable by seeking to it.
        if !(0.0..=duration).contains(&self.time) {
            let loops = self.looping && duration > 0.0;
            self.time = if loops { self.time.rem_euclid(duration) } else { self.time.clamp(0.0, duration) };
        }
    }
}

/// What a clip did while time passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipEvent {
    Ended,
    /// That many times.
    Looped(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Animator {
    clips: SlotMap<ClipId, Clip>,
    layerings: SecondaryMap<ClipId, Layering>,
    playing: BTreeMap<ClipId, Playing>,
    /// For each property, the channels of playing clips that drive it.
    drivers: BTreeMap<Target, BTreeSet<Driver>>,
    /// What each driven property held before a clip took it over.
    rest: BTreeMap<Target, Vec<f32>>,
    /// Of the last advance.
    events: Vec<(ClipId, ClipEvent)>,
}

/// Sorts in the order in which they are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Driver {
    layer: u32,
    is_additive: bool,
    clip: ClipId,
    channel: usize,
}

#[derive(Clone, Debug)]
struct Playing {
    playback: Playback,
    /// From 0 to 1, as the clip fades in.
    fade_weight: f32,
    fade_rate: f32,
    /// On its way to that of the playback.
    weight: f32,
    /// The seconds that it has left to get there.
    weight_fade: f32,
    has_reported_end: bool,
}

impl Playing {
    fn new(playback: Playback) -> Self {
        let weight = playback.weight;
        Self { playback, fade_weight: 1.0, fade_rate: 0.0, weight, weight_fade: 0.0, has_reported_end: false }
    }

    fn influence(&self) -> f32 {
        self.weight * self.fade_weight
    }

    fn advance(&mut self, seconds: f32, duration: f32) -> Option<ClipEvent> {
        let time = self.playback.time + self.playback.speed * seconds;
        let loops = self.playback.loops_until(time, duration);
        self.playback.time = time;
        self.playback.wrap(duration);
        self.fade_weight = (self.fade_weight + self.fade_rate * seconds).min(1.0);
        self.weight = match seconds < self.weight_fade {
            true => self.weight + (self.playback.weight - self.weight) * (seconds / self.weight_fade),
            false => self.playback.weight,
        };
        self.weight_fade = (self.weight_fade - seconds).max(0.0);

        let has_ended = self.playback.has_ended(duration);
        let is_news = !std::mem::replace(&mut self.has_reported_end, has_ended);
        let event = (has_ended && is_news).then_some(ClipEvent::Ended);
        // What was stopped or replaced must not set off whatever was to follow it.
        event.or((loops > 0).then_some(ClipEvent::Looped(loops))).filter(|_| self.fade_rate >= 0.0)
    }
}

impl Scene {
    pub fn add_clip(&mut self, clip: Clip) -> Result<ClipId> {
        for channel in &clip.channels {
            match channel.target {
                Target::Node(id, _) => self.node(id).map(drop)?,
                Target::Material(id, _) => self.material(id).map(drop)?,
            }
            channel.validate()?;
        }
        Ok(self.animator.insert(clip))
    }

    pub fn clip(&self, id: ClipId) -> Result<&Clip> {
        self.animator.clips.get(id).ok_or(Error::Missing("clip"))
    }

    pub fn clips(&self) -> impl Iterator<Item = (ClipId, &Clip)> {
        self.animator.clips.iter()
    }

    pub fn remove_clip(&mut self, id: ClipId) -> Result<()> {
        self.stop(id, 0.0)?;
        self.animator.clips.remove(id);
        self.animator.layerings.remove(id);
        Ok(())
    }

    /// Starts the clip, or gives a playing one new settings, and poses its nodes at once.
    pub fn play(&mut self, id: ClipId, mut playback: Playback) -> Result<()> {
        playback.validate()?;
        playback.wrap(self.clip(id)?.duration());
        let animator = &mut self.animator;
        let mut changed = BTreeSet::from([id]);
        if !playback.blend {
            changed.extend(animator.overlapping(id));
        }
        changed
            .iter()
            .filter(|&&other| other != id)
            .for_each(|&other| animator.fade_out(other, playback.fade));
        let fade_weight = animator.playing.get(&id).map_or(0.0, |playing| playing.fade_weight);
        let (fade_weight, fade_rate) = if playback.fade.is_normal() {
            (fade_weight, (1.0 - fade_weight) / playback.fade)
        } else {
            (1.0, 0.0)
        };
        // A weight that is on its way to the same value carries on.
        let last = animator.playing.get(&id).filter(|last| last.playback.weight == playback.weight);
        let (weight, weight_fade) =
            last.map_or((playback.weight, 0.0), |last| (last.weight, last.weight_fade));
        animator.start(id, Playing { fade_weight, fade_rate, weight, weight_fade, ..Playing::new(playback) });
        self.pose(self.animator.targets(changed));
        Ok(())
    }

    /// Takes the clip's weight there over `fade` seconds. One that was not playing starts, blended, from 0.
    pub fn set_clip_weight(&mut self, id: ClipId, weight: f32, fade: f32) -> Result<()> {
        self.clip(id)?;
        Playback { weight, fade, ..Playback::default() }.validate()?;
        let silent = Playback { weight: 0.0, blend: true, ..Playback::default() };
        let last = self.animator.playing.get(&id).cloned().unwrap_or_else(|| Playing::new(silent));
        // Asking again in each frame must not put off its arrival.
        if last.playback.weight == weight && last.fade_rate >= 0.0 && fade > 0.0 && self.is_playing(id) {
            return Ok(());
        }
        let playing = Playing {
            weight: if fade > 0.0 { last.influence() } else { weight },
            weight_fade: fade,
            has_reported_end: last.has_reported_end,
            ..Playing::new(Playback { weight, ..last.playback })
        };
        self.animator.start(id, playing);
        self.pose(self.animator.targets([id]));
        Ok(())
    }

    /// With its fades as far as they have come. 0 if it is not playing.
    pub fn clip_weight(&self, id: ClipId) -> Result<f32> {
        self.clip(id)?;
        Ok(self.animator.playing.get(&id).map_or(0.0, Playing::influence))
    }

    /// Those of the last [`Scene::advance`], for the clips that still exist.
    pub fn clip_events(&self) -> impl Iterator<Item = (ClipId, ClipEvent)> {
        self.animator.events.iter().copied().filter(|&(id, _)| self.clip(id).is_ok())
    }

    pub(crate) fn layering(&self, id: ClipId) -> Result<&Layering> {
        self.animator.layerings.get(id).ok_or(Error::Missing("clip"))
    }

    /// The clip must exist. If it is playing, it carries on.
    pub(crate) fn edit_layering(&mut self, id: ClipId, edit: impl FnOnce(&mut Layering)) {
        let playing = self.animator.playing.get(&id).cloned();
        self.animator.end(id);
        edit(&mut self.animator.layerings[id]);
        if let Some(playing) = playing {
            self.animator.start(id, playing);
            self.pose(self.animator.targets([id]));
        }
    }

    fn is_playing(&self, id: ClipId) -> bool {
        self.animator.playing.contains_key(&id)
    }

    /// The first of `clips`, and each later one that drives only other properties. Playing those shows a file
    /// as it was meant, whether its clips are alternatives or the parts of one motion.
    pub fn compatible_clips(&self, clips: &[ClipId]) -> Result<Vec<ClipId>> {
        let (mut taken, mut chosen) = (HashSet::new(), Vec::new());
        for &id in clips {
            let clip = self.clip(id)?;
            if !targets(clip).any(|target| taken.contains(&target)) {
                taken.extend(targets(clip));
                chosen.push(id);
            }
        }
        Ok(chosen)
    }

    /// Over `fade` seconds, the clip's properties return to what they held before it played.
    pub fn stop(&mut self, id: ClipId, fade: f32) -> Result<()> {
        self.clip(id)?;
        check::non_negative("fade", &[fade])?;
        if self.is_playing(id) {
            self.animator.fade_out(id, fade);
            self.pose(self.animator.targets([id]));
        }
        Ok(())
    }

    /// Moves the clip's clock. A clip that was not playing starts there, paused.
    pub fn seek(&mut self, id: ClipId, time: f32) -> Result<()> {
        check::finite("time", &[time])?;
        let duration = self.clip(id)?.duration();
        let Some(playing) = self.animator.playing.get_mut(&id) else {
            return self.play(id, Playback { time, speed: 0.0, ..Playback::default() });
        };
        playing.playback.time = time;
        playing.playback.wrap(duration);
        self.pose(self.animator.targets([id]));
        Ok(())
    }

    /// While the clip plays, the settings with which [`Scene::play`] carries on: its present time, what is left of
    /// its fade in, and `blend` if it shares a property with a clip that is not fading out.
    pub fn playback(&self, id: ClipId) -> Result<Option<Playback>> {
        self.clip(id)?;
        let Animator { playing, .. } = &self.animator;
        Ok(playing.get(&id).map(|&Playing { playback, fade_weight, fade_rate, .. }| {
            let stays = |id: ClipId| playing[&id].fade_rate >= 0.0;
            let fade = if fade_rate > 0.0 { (1.0 - fade_weight) / fade_rate } else { 0.0 };
            let blend = playback.blend || stays(id) && self.animator.overlapping(id).any(stays);
            Playback { fade, blend, ..playback }
        }))
    }

    /// Lets time pass for every playing clip. The revision changes only if something moved.
    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        check::non_negative("seconds", &[seconds])?;
        self.pass_time(seconds)?;
        let targets = self.animator.targets(self.animator.playing.keys().copied());
        let Animator { clips, playing, events, .. } = &mut self.animator;
        let mut faded = Vec::new();
        events.clear();
        for (&id, playing) in playing {
            events.extend(playing.advance(seconds, clips[id].duration()).map(|event| (id, event)));
            faded.extend((playing.fade_weight <= 0.0 && playing.fade_rate <= 0.0).then_some(id));
        }
        faded.into_iter().for_each(|id| self.animator.end(id));
        self.pose(targets);
        Ok(())
    }

    /// Gives each property the blend of the clips that drive it or, if none does any longer, its value at rest.
    fn pose(&mut self, targets: Vec<Target>) {
        let mut rests = std::mem::take(&mut self.animator.rest);
        // All are read before any is written, as one angle of a cone can move the other.
        let targets = Vec::from_iter(targets.into_iter().map(|target| {
            let driven = self.animator.is_driven(target);
            if driven && !rests.contains_key(&target) {
                rests.extend(target.read(self).map(|rest| (target, rest)));
            }
            (target, driven)
        }));
        for (target, driven) in targets {
            let Some(rest) = rests.get(&target) else { continue };
            let value = self.animator.blend(target, rest);
            let changed = target.write(self, &value);
            if changed == Some(true) {
                self.record(match target {
                    Target::Node(id, Property::Translation | Property::Rotation | Property::Scale) => {
                        Edit::Transform(id)
                    }
                    Target::Node(id, _) => Edit::Node(id),
                    Target::Material(id, _) => Edit::Material(id),
                });
            }
            if !driven || changed.is_none() {
                rests.remove(&target);
            }
        }
        self.animator.rest = rests;
    }
}

impl Animator {
    /// For a clip that is known to be valid.
    pub(crate) fn insert(&mut self, clip: Clip) -> ClipId {
        let id = self.clips.insert(clip);
        self.layerings.insert(id, Layering::default());
        id
    }

    fn start(&mut self, id: ClipId, playing: Playing) {
        if self.playing.insert(id, playing).is_none() {
            for (target, driver) in drivers(id, &self.clips[id], &self.layerings[id]) {
                self.drivers.entry(target).or_default().insert(driver);
            }
        }
    }

    fn end(&mut self, id: ClipId) {
        self.playing.remove(&id);
        for (target, driver) in drivers(id, &self.clips[id], &self.layerings[id]) {
            let others = self.drivers.entry(target).or_default();
            others.remove(&driver);
            if others.is_empty() {
                self.drivers.remove(&target);
            }
        }
    }

    fn fade_out(&mut self, id: ClipId, seconds: f32) {
        match self.playing.get_mut(&id) {
            Some(playing) if seconds.is_normal() && playing.fade_weight > 0.0 => {
                playing.fade_rate = -playing.fade_weight / seconds
            }
            _ => self.end(id),
        }
    }

    /// The other playing clips of its layer that drive any of its properties, some more than once. Additive clips
    /// compete with none.
    fn overlapping(&self, id: ClipId) -> impl Iterator<Item = ClipId> {
        let own = drivers(id, &self.clips[id], &self.layerings[id]).filter(|(_, own)| !own.is_additive);
        own.flat_map(move |(target, own)| {
            let others = self.drivers.get(&target).into_iter().flatten();
            others
                .filter(move |other| other.clip != id && other.layer == own.layer && !other.is_additive)
                .map(|other| other.clip)
        })
    }

    /// The properties that the clips can move, in the order in which they are written.
    fn targets(&self, clips: impl IntoIterator<Item = ClipId>) -> Vec<Target> {
        let mut found = Vec::new();
        for target in clips.into_iter().flat_map(|id| targets(&self.clips[id])) {
            found.push(target);
            if let Target::Node(node, Property::SpotOuterAngle) = target {
                found.push(Target::Node(node, Property::SpotInnerAngle));
            }
        }
        found.sort();
        found.dedup();
        found
    }

    /// Those of a property that have any weight, with that.
    fn weighted_drivers(&self, target: Target) -> impl Iterator<Item = (Driver, f32)> {
        let weigh = |&driver: &Driver| {
            (
                driver,
                self.playing[&driver.clip].influence() * self.layerings[driver.clip].weight(driver.channel),
            )
        };
        self.drivers.get(&target).into_iter().flatten().map(weigh).filter(|&(_, weight)| weight > 0.0)
    }

    fn is_driven(&self, target: Target) -> bool {
        // A closing cone pushes its inner angle in. Driving that too, with no weight, brings it back.
        let is_pushed = || match target {
            Target::Node(node, Property::SpotInnerAngle) => {
                self.is_driven(Target::Node(node, Property::SpotOuterAngle))
            }
            _ => false,
        };
        self.weighted_drivers(target).next().is_some() || is_pushed()
    }

    /// From the lowest layer up, the weighted mean of each covers what is below by the sum of its weights, and then
    /// its additive clips are added.
    fn blend(&self, target: Target, rest: &[f32]) -> Vec<f32> {
        let sample = |Driver { clip, channel, .. }| {
            self.clips[clip].channels[channel].sample(self.playing[&clip].playback.time)
        };
        let (mut value, mut drivers) = (Cow::Borrowed(rest), self.weighted_drivers(target).peekable());
        while let Some((first, weight)) = drivers.next() {
            if let Some(reference) = self.layerings[first.clip].reference(first.channel) {
                value = target.add(&value, reference, &sample(first), weight).into();
                continue;
            }
            let (mut mean, mut total) = (sample(first), weight);
            while let Some((next, weight)) =
                drivers.next_if(|(next, _)| next.layer == first.layer && !next.is_additive)
            {
                total += weight;
                mean = target.mix(&mean, &sample(next), weight / total);
            }
            value = if total >= 1.0 { mean } else { target.mix(&value, &mean, total) }.into();
        }
        value.into_owned()
    }
}

/// The channels that the clip's mask lets through.
fn drivers(id: ClipId, clip: &Clip, layering: &Layering) -> impl Iterator<Item = (Target, Driver)> {
    let (layer, is_additive) = (layering.layer(), layering.is_additive());
    let unmasked = targets(clip).enumerate().filter(|&(channel, _)| layering.weight(channel) > 0.0);
    unmasked.map(move |(channel, target)| (target, Driver { layer, is_additive, clip: id, channel }))
}

fn targets(clip: &Clip) -> impl Iterator<Item = Target> {
    clip.channels.iter().map(|channel| channel.target)
}
