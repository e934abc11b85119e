//! Between spectra and colours. `data/cie.csv` holds the CIE's 1931 observer and its illuminants.

use std::sync::LazyLock;

use glam::{Mat3, Vec3};

use crate::{Result, check};

/// In nanometres, as are all wavelengths.
pub const SHORTEST: f32 = 380.0;
pub const LONGEST: f32 = 780.0;
/// Where refractive indices are quoted.
pub const SODIUM_LINE: f32 = 589.3;

/// From linear Rec. 709.
pub const XYZ_FROM_RGB: Mat3 = Mat3::from_cols(
    Vec3::new(0.412_390_8, 0.212_639, 0.019_330_8),
    Vec3::new(0.357_584_3, 0.715_168_7, 0.119_194_8),
    Vec3::new(0.180_480_8, 0.072_192_3, 0.950_532_2),
);

/// The columns after the wavelengths.
static CIE: LazyLock<[Vec<f32>; 7]> = LazyLock::new(|| {
    let rows = || include_str!("../data/cie.csv").lines().skip(1);
    std::array::from_fn(|column| {
        rows().filter_map(|row| row.split(',').nth(column + 1)?.parse().ok()).collect()
    })
});

/// The spectrum of a white light. Each is scaled to a luminance of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Illuminant {
    /// Noon daylight, and the white of Rec. 709.
    #[default]
    D65,
    D50,
    /// A tungsten lamp.
    A,
    /// Equal energy at every wavelength.
    E,
    /// A cool white fluorescent tube.
    F2,
    /// A three-band fluorescent tube.
    F11,
    /// A single wavelength.
    Line(f32),
}

/// One of the equally likely wavelengths that stand for the whole spectrum.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub wavelength: f32,
    /// A colour's spectrum here is its dot product with this.
    pub uplift: Vec3,
    /// The colour that white light gives here, over the wavelength's density.
    pub response: Vec3,
}

impl Illuminant {
    pub fn validate(self) -> Result<()> {
        match self {
            Self::Line(wavelength) => check::within("wavelength", &[wavelength], SHORTEST, LONGEST),
            _ => Ok(()),
        }
    }

    /// Bands in rising order, closest where the eye sees most of this light.
    pub fn bands(self, count: usize) -> Vec<Band> {
        let mut bands: Vec<_> = (self.quantiles(count).into_iter())
            .map(|(wavelength, weight)| Band {
                wavelength,
                uplift: uplift(wavelength),
                response: rgb_response(wavelength) * weight,
            })
            .collect();
        let white = bands.iter().map(|band| band.response).sum::<Vec3>() / count as f32;
        // Daylight is made exactly white, so that grey stays grey.
        let scale = if self == Self::D65 { white } else { Vec3::splat((XYZ_FROM_RGB * white).y) };
        bands.iter_mut().for_each(|band| band.response /= scale);
        bands
    }

    /// Wavelengths, each with the light's power over its density.
    fn quantiles(self, count: usize) -> Vec<(f32, f32)> {
        if let Self::Line(wavelength) = self {
            return vec![(wavelength, 1.0); count];
        }
        let visibility = |wavelength| color_matching(wavelength).element_sum() + 0.01;
        let density = |wavelength| visibility(wavelength) * self.power(wavelength);
        let share = whole_nanometres().map(density).sum::<f32>() / count as f32;
        let (mut found, mut below) = (Vec::new(), 0.0);
        for middle in whole_nanometres() {
            let target = |found: &Vec<_>| (found.len() as f32 + 0.5) * share;
            while target(&found) < below + density(middle) {
                let wavelength = middle - 0.5 + (target(&found) - below) / density(middle);
                found.push((wavelength, 1.0 / visibility(wavelength)));
            }
            below += density(middle);
        }
        found
    }

    fn power(self, wavelength: f32) -> f32 {
        match self {
            Self::D65 => sampled(&CIE[3], wavelength),
            Self::D50 => sampled(&CIE[4], wavelength),
            Self::F2 => sampled(&CIE[5], wavelength),
            Self::F11 => sampled(&CIE[6], wavelength),
            Self::A => (560.0 / wavelength).powi(5) / (1.435e7 / (2848.0 * wavelength)).exp_m1(),
            Self::E | Self::Line(_) => 1.0,
        }
    }
}

/// Reads between values that are evenly spaced from [`SHORTEST`] to [`LONGEST`]. With none it is 0.
pub fn sampled(values: &[f32], wavelength: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let place = ((wavelength - SHORTEST) / (LONGEST - SHORTEST)).clamp(0.0, 1.0) * last as f32;
    let (below, above) = (values[place as usize], values[last.min(place as usize + 1)]);
    below + (above - below) * place.fract()
}

/// The colour in daylight of a reflectance or transmittance.
pub fn color_of(spectrum: impl Fn(f32) -> f32) -> Vec3 {
    let lit = |wavelength| rgb_response(wavelength) * Illuminant::D65.power(wavelength);
    let total: Vec3 = whole_nanometres().map(|wavelength| lit(wavelength) * spectrum(wavelength)).sum();
    total / whole_nanometres().map(lit).sum::<Vec3>()
}

/// Three spectra that add up to 1 and look red, green and blue in daylight. A mixture of them is a reflectance
/// of any colour, as in Mallett and Yuksel 2019, "Spectral Primary Decomposition".
fn uplift(wavelength: f32) -> Vec3 {
    fn ramps(wavelength: f32) -> Vec3 {
        let rise = |middle: f32| ((wavelength - middle) / 40.0 + 0.5).clamp(0.0, 1.0);
        Vec3::new(rise(591.0), rise(489.0) - rise(591.0), 1.0 - rise(489.0))
    }
    static UNMIX: LazyLock<Mat3> = LazyLock::new(|| {
        let [red, green, blue] = [0, 1, 2].map(|index| color_of(|wavelength| ramps(wavelength)[index]));
        Mat3::from_cols(red, green, blue).inverse().transpose()
    });
    (*UNMIX * ramps(wavelength)).max(Vec3::ZERO)
}

fn color_matching(wavelength: f32) -> Vec3 {
    Vec3::from([0, 1, 2].map(|column| sampled(&CIE[column], wavelength)))
}

fn rgb_response(wavelength: f32) -> Vec3 {
    XYZ_FROM_RGB.inverse() * color_matching(wavelength)
}

/// The middle of each.
fn whole_nanometres() -> impl Iterator<Item = f32> {
    (SHORTEST as u16..LONGEST as u16).map(|start| f32::from(start) + 0.5)
}
