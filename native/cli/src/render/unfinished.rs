//! What is kept of a render that was interrupted, or whose files could not be written.

use std::path::Path;

use sunfleck_engine::api::{self, Status};
use sunfleck_engine::{Engine, Error, Result};

use super::{Arguments, Destination};

impl Arguments {
    /// Keeps the samples, replaces no file, and returns the error with where they went.
    pub(super) fn keep_unfinished(
        &self,
        engine: &mut Engine,
        destination: &Destination,
        error: Error,
    ) -> Error {
        let is_interrupted = error.status() == Status::Cancelled;
        let mut message = if is_interrupted { "interrupted".to_owned() } else { error.to_string() };
        let mut note = |outcome: Result<String>| {
            message += &format!("; {}", outcome.unwrap_or_else(|error| error.to_string()))
        };
        let samples = engine.get_statistics().map_or(0, |statistics| statistics.samples);
        let mut spare_picture = None;
        if samples > 0 {
            let is_kept = |path: &&String| is_interrupted && Engine::get_checkpoint_info(path).is_ok();
            let kept = destination.checkpoint.as_ref().filter(is_kept).cloned().map_or_else(
                || {
                    let (checkpoint, picture) = spare_names(destination);
                    spare_picture = picture;
                    let options = api::RenderOptions {
                        samples,
                        checkpoint: Some(checkpoint.clone()),
                        ..Default::default()
                    };
                    engine.render(options)?.wait(engine, &|_| true).map(|()| checkpoint)
                },
                Ok,
            );
            note(kept.map(|path| {
                format!("{samples} samples a pixel are in {path}, which --checkpoint resumes from")
            }));
        }
        // In a sequence, a noisy frame would pass for a finished one.
        if is_interrupted && self.sequence().is_none() {
            let path = destination.image.clone().filter(|path| is_free(path)).or(spare_picture);
            // The Stokes layers would take three times as long as the render has.
            let options = api::SaveOptions { stokes: false, ..self.save_options().unwrap_or_default() };
            if let Some(path) = path {
                let saved = engine.save_image(&path, options).and_then(|task| task.wait(engine, &|_| true));
                note(saved.map(|()| format!("the picture so far is in {path}")));
            }
        }
        Error::new(error.status(), message)
    }
}

/// For `room.png`: `room.partial.checkpoint` and `room.partial.png`, with a number if either is taken.
fn spare_names(Destination { image, checkpoint }: &Destination) -> (String, Option<String>) {
    let output = image.iter().chain(checkpoint).next().map_or("", String::as_str);
    let (stem, extension) = output.rsplit_once('.').unwrap_or_default();
    let marks = std::iter::once(String::new()).chain((2u32..).map(|number| format!("-{number}")));
    let mut names =
        marks.map(|mark| ["checkpoint", extension].map(|end| format!("{stem}.partial{mark}.{end}")));
    let [checkpoint, picture] =
        names.find(|names| names.iter().all(|name| is_free(name))).expect("some number is free");
    (checkpoint, image.as_ref().map(|_| picture))
}

fn is_free(path: &str) -> bool {
    Path::new(path).symlink_metadata().is_err()
}
