//! Intel's Open Image Denoise library, the oracle for the built-in denoiser.

use std::ffi::{c_char, c_int, c_void};
use std::mem::ManuallyDrop;

use libloading::Library;
use sunfleck_render::denoise::Network;

type Object = *mut c_void;
type Name = *const c_char;

/// It is never unloaded, since its thread pool outlives every call.
pub struct Oidn(ManuallyDrop<Library>);

impl Oidn {
    pub fn load() -> Option<Self> {
        let Some(path) = std::env::var_os("SUNFLECK_OIDN") else {
            assert!(std::env::var_os("CI").is_none(), "SUNFLECK_OIDN is not set");
            eprintln!("SKIPPED Intel's denoiser: SUNFLECK_OIDN is not set");
            return None;
        };
        // SAFETY: the variable names Open Image Denoise 2.
        Some(Self(ManuallyDrop::new(unsafe { Library::new(&path) }.unwrap())))
    }

    /// Takes colour, albedo and normal, and uses the library's own copy of the weights.
    pub fn denoise(&self, network: Network, size: [u32; 2], images: [&[[f32; 4]]; 3]) -> Vec<[f32; 4]> {
        const CPU_DEVICE: c_int = 1;
        const FLOAT3: c_int = 3;
        const FAST: c_int = 4;
        const BALANCED: c_int = 5;
        let ([width, height], mut output) = (size.map(|side| side as usize), images[0].to_vec());
        assert!(images.iter().all(|image| image.len() == width * height));
        macro_rules! call {
            ($name:literal($($value:expr => $type:ty),*) $(-> $result:ty)?) => {
                self.0.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>($name.as_bytes()).unwrap()($($value),*)
            };
        }
        // SAFETY: the signatures are those of `oidn.h`. The images outlive the filter, which writes only `output`.
        unsafe {
            let device = call!("oidnNewDevice"(CPU_DEVICE => c_int) -> Object);
            call!("oidnCommitDevice"(device => Object));
            let filter = call!("oidnNewFilter"(device => Object, c"RT".as_ptr() => Name) -> Object);
            let inputs = [c"color", c"albedo", c"normal"].into_iter().zip(images.map(|image| image.as_ptr()));
            for (name, pixels) in inputs.chain([(c"output", output.as_mut_ptr().cast_const())]) {
                call!("oidnSetSharedFilterImage"(
                    filter => Object, name.as_ptr() => Name, pixels => *const [f32; 4], FLOAT3 => c_int,
                    width => usize, height => usize, 0 => usize, 16 => usize, 0 => usize
                ));
            }
            let quality = if network == Network::Base { BALANCED } else { FAST };
            call!("oidnSetFilterInt"(filter => Object, c"quality".as_ptr() => Name, quality => c_int));
            call!("oidnSetFilterBool"(filter => Object, c"hdr".as_ptr() => Name, true => bool));
            call!("oidnCommitFilter"(filter => Object));
            call!("oidnExecuteFilter"(filter => Object));
            assert_eq!(
                call!("oidnGetDeviceError"(device => Object, std::ptr::null_mut() => *mut Name) -> c_int),
                0
            );
            call!("oidnReleaseFilter"(filter => Object));
            call!("oidnReleaseDevice"(device => Object));
        }
        output
    }
}
