use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a file could not be read or written. The message leads from the file to the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NotFound,
    /// The system refused to read or write.
    Io,
    /// A broken file, or a bad argument.
    Invalid,
    /// A valid file that needs something that Sunfleck lacks.
    Unsupported,
    /// Past one of the [`limits`](crate::limits), or past the memory at hand.
    TooLarge,
    /// A URI of a kind that is never followed.
    Forbidden,
    /// A path that leaves the folders which a model may read.
    Outside,
    Cancelled,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Display) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(ErrorKind::NotFound, "no such file or folder"),
            io::ErrorKind::OutOfMemory => Self::new(ErrorKind::TooLarge, error),
            _ => Self::new(ErrorKind::Io, error),
        }
    }
}

impl From<sunfleck_scene::Error> for Error {
    fn from(error: sunfleck_scene::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<image::ImageError> for Error {
    fn from(error: image::ImageError) -> Self {
        match error {
            image::ImageError::Limits(_) => Self::new(ErrorKind::TooLarge, error),
            image::ImageError::Unsupported(_) => Self::unsupported(error),
            _ => Self::invalid(format!("the image is damaged or cut short ({error})")),
        }
    }
}

pub(crate) trait Context<T> {
    /// Puts the place where an error arose in front of its message.
    fn within(self, place: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for std::result::Result<T, E> {
    fn within(self, place: impl Display) -> Result<T> {
        self.map_err(|error| {
            let Error { kind, message } = error.into();
            Error::new(kind, format!("{place}: {message}"))
        })
    }
}

/// Runs another crate's decoder, which damaged data may drive to panic.
pub(crate) fn decode_guarded<T>(what: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Error::invalid(format!("{what} is damaged"))))
}
