//! Standard cuts from their proportions. They are built with a half width of 1 and the girdle about y = 0.

use std::f64::consts::{FRAC_PI_4, FRAC_PI_8, SQRT_2, TAU};

use glam::{DVec3, dvec3};

use super::{Facet, Stone};
use crate::{Result, check};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cut {
    #[default]
    RoundBrilliant,
    Emerald,
    Princess,
}

/// Lengths are shares of the width, and angles are in degrees from the girdle's plane, as on a grading report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proportions {
    /// Along X.
    pub length: f32,
    pub table: f32,
    /// Of the main facets, or of the middle step.
    pub crown_angle: f32,
    pub pavilion_angle: f32,
    /// At its thickest.
    pub girdle: f32,
    /// A brilliant's stars reach this share of the way from the table to the girdle.
    pub star_length: f32,
    /// A brilliant's lower halves, or a princess' chevrons, reach this share of the way to the culet.
    pub lower_length: f32,
    /// What an emerald cut's corners take from each side.
    pub corner: f32,
    pub girdle_frost: f32,
}

/// A crown or a pavilion, as if it stood on y = 0 and pointed up.
type Half = Vec<Facet>;

impl Cut {
    /// Usual for a diamond.
    pub fn proportions(self) -> Proportions {
        let round = Proportions {
            length: 1.0,
            table: 0.56,
            crown_angle: 34.5,
            pavilion_angle: 40.75,
            girdle: 0.035,
            star_length: 0.5,
            lower_length: 0.77,
            corner: 0.16,
            girdle_frost: 0.0,
        };
        match self {
            Self::RoundBrilliant => round,
            Self::Emerald => Proportions { length: 1.4, table: 0.62, pavilion_angle: 44.0, ..round },
            Self::Princess => Proportions { table: 0.68, crown_angle: 33.0, pavilion_angle: 40.0, ..round },
        }
    }

    /// With a width of 1.
    pub fn stone(self, proportions: &Proportions) -> Result<Stone> {
        proportions.validate()?;
        let (outline, crown, pavilion) = match self {
            Self::RoundBrilliant => round_brilliant(proportions),
            Self::Emerald => emerald(proportions),
            Self::Princess => princess(proportions),
        };
        let girdle = outline.into_iter().map(|facet| Facet { frost: proportions.girdle_frost, ..facet });
        let lifted = |facet: Facet, side: f64| Facet {
            normal: facet.normal * dvec3(1.0, side, 1.0),
            distance: facet.distance + facet.normal.normalize().y * f64::from(proportions.girdle),
            ..facet
        };
        let crown = crown.into_iter().map(|facet| lifted(facet, 1.0));
        let facets = girdle.chain(crown).chain(pavilion.into_iter().map(|facet| lifted(facet, -1.0)));
        // An emerald cut's steps keep their angles along its length. The other cuts are stretched.
        let stretch = dvec3(if self == Self::Emerald { 1.0 } else { proportions.length.into() }, 1.0, 1.0);
        let stretched = |facet: Facet| Facet {
            frost: facet.frost,
            ..Facet::through(facet.normal.normalize() * facet.distance * stretch, facet.normal / stretch)
        };
        Stone::new(&facets.map(stretched).collect::<Vec<_>>())?.with_width(1.0)
    }
}

impl Proportions {
    fn validate(&self) -> Result<()> {
        [
            ("length", self.length, 1.0, 4.0),
            ("table", self.table, 0.2, 0.9),
            ("crown_angle", self.crown_angle, 15.0, 60.0),
            ("pavilion_angle", self.pavilion_angle, 20.0, 65.0),
            ("girdle", self.girdle, 0.0, 0.5),
            ("star_length", self.star_length, 0.2, 0.8),
            ("lower_length", self.lower_length, 0.3, 0.95),
            ("corner", self.corner, 0.01, 0.4),
            ("girdle_frost", self.girdle_frost, 0.0, 1.0),
        ]
        .into_iter()
        .try_for_each(|(field, value, low, high)| check::within(field, &[value], low, high))
    }
}

fn round_brilliant(proportions: &Proportions) -> (Vec<Facet>, Half, Half) {
    let table = f64::from(proportions.table);
    let [crown_slope, pavilion_slope] = [proportions.crown_angle, proportions.pavilion_angle].map(slope);
    // Between two main facets, on the edge that they would share.
    let between =
        |radius: f64, slope: f64| polar(radius, FRAC_PI_8, (1.0 - radius * FRAC_PI_8.cos()) * slope);
    let main_and_halves = |tip: DVec3, slope: f64| {
        let half = |azimuth| facet_through([polar(1.0, azimuth, 0.0), polar(1.0, FRAC_PI_8, 0.0), tip]);
        vec![Facet::through(DVec3::X, dvec3(slope, 1.0, 0.0)), half(0.0), half(FRAC_PI_4)]
    };
    let table_side = table * FRAC_PI_8.cos();
    let star_tip = between(table_side + f64::from(proportions.star_length) * (1.0 - table_side), crown_slope);
    let table_corner = |azimuth| polar(table, azimuth, (1.0 - table) * crown_slope);
    let mut crown = main_and_halves(star_tip, crown_slope);
    crown.push(facet_through([table_corner(0.0), table_corner(FRAC_PI_4), star_tip]));
    crown.push(Facet::through(table_corner(0.0), DVec3::Y));
    let lower_tip = between(1.0 - f64::from(proportions.lower_length), pavilion_slope);
    let girdle = repeated(&[Facet::through(DVec3::X, DVec3::X)], 64);
    (girdle, repeated(&crown, 8), repeated(&main_and_halves(lower_tip, pavilion_slope), 8))
}

fn emerald(proportions: &Proportions) -> (Vec<Facet>, Half, Half) {
    let (length, corner) = (f64::from(proportions.length), 2.0 * f64::from(proportions.corner));
    let end = dvec3(length, 0.0, 1.0 - corner);
    let sides = [(end, DVec3::X), (DVec3::Z, DVec3::Z), (end, dvec3(1.0, 0.0, 1.0))];
    let mut sides = sides.map(|(point, normal)| Facet::through(point, normal)).to_vec();
    sides.push(Facet { normal: dvec3(1.0, 0.0, -1.0), ..sides[2] });
    let outline = repeated(&sides, 2);
    let three = |angle: f32, step: f32| [angle + step, angle, angle - step];
    let (mut crown, height) =
        steps(&outline, &three(proportions.crown_angle, 9.0), 1.0 - f64::from(proportions.table));
    crown.push(Facet::through(DVec3::Y * height, DVec3::Y));
    let (pavilion, _) = steps(&outline, &three(proportions.pavilion_angle, 9.0), 1.0);
    (outline, crown, pavilion)
}

fn princess(proportions: &Proportions) -> (Vec<Facet>, Half, Half) {
    let (outline, table) = (repeated(&[Facet::through(DVec3::X, DVec3::X)], 4), f64::from(proportions.table));
    let corner = dvec3(1.0, 0.0, 1.0);
    let (mut crown, height) =
        steps(&outline, &[proportions.crown_angle + 6.0, proportions.crown_angle - 6.0], 1.0 - table);
    crown.push(Facet::through(DVec3::Y * height, DVec3::Y));
    crown.extend(repeated(&[Facet::through(corner, dvec3(height, 2.0 * (1.0 - table), height))], 4));

    // The mains run from the corners to the culet. Chevrons fan out from the corners to a ridge under each side.
    let (fall, reach) = (slope(proportions.pavilion_angle) / SQRT_2, f64::from(proportions.lower_length));
    let ridge = |step: u32| {
        let along = f64::from(step) / 4.0;
        dvec3(1.0 - reach * along, fall * (1.0 + reach * along - (1.0 - along).powi(2)), 0.0)
    };
    let mut pavilion = vec![Facet::through(corner, dvec3(fall, 1.0, fall))];
    for step in 0..4 {
        pavilion.extend(
            [corner, dvec3(1.0, 0.0, -1.0)].map(|apex| facet_through([apex, ridge(step), ridge(step + 1)])),
        );
    }
    (outline, crown, repeated(&pavilion, 4))
}

/// Rows of equal width that lead `inset` inward from the outline, and the height that they reach.
fn steps(outline: &[Facet], angles: &[f32], inset: f64) -> (Half, f64) {
    let (mut facets, mut height, width) = (Vec::new(), 0.0, inset / angles.len() as f64);
    for (row, &angle) in (0..).zip(angles) {
        facets.extend(outline.iter().map(|side| {
            let outward = side.normal.normalize();
            let foot = outward * (side.distance - f64::from(row) * width) + DVec3::Y * height;
            Facet::through(foot, outward * slope(angle) + DVec3::Y)
        }));
        height += width * slope(angle);
    }
    (facets, height)
}

fn repeated(facets: &[Facet], times: u32) -> Vec<Facet> {
    let turned = |turn: u32| {
        let angle = TAU * f64::from(turn) / f64::from(times);
        facets.iter().map(move |facet| Facet { normal: facet.normal.rotate_y(angle), ..*facet })
    };
    (0..times).flat_map(turned).collect()
}

/// Facing up.
fn facet_through([a, b, c]: [DVec3; 3]) -> Facet {
    let normal = (b - a).cross(c - a);
    Facet::through(a, normal * normal.y.signum())
}

fn polar(radius: f64, azimuth: f64, height: f64) -> DVec3 {
    dvec3(radius * azimuth.cos(), height, radius * azimuth.sin())
}

fn slope(degrees: f32) -> f64 {
    f64::from(degrees).to_radians().tan()
}
