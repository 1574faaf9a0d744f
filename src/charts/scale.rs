use std::ops::Range;

use super::Axis;

impl Axis {
    /// Where a value lies along the axis. Not finite if the axis cannot show it.
    pub(super) fn place(&self, value: f64) -> f64 {
        if self.log { value.log10() } else { value }
    }

    /// The stretch of the axis that shows all these places.
    pub(super) fn span(&self, places: impl Iterator<Item = f64>) -> Range<f64> {
        let Range { start, end } = extent(places);
        let end = self.max.map_or(end + (end - start) * 0.02, |max| self.place(max));
        extent([self.min.map_or(start, |min| self.place(min)), end].into_iter())
    }

    pub(super) fn tick(&self, place: f64) -> String {
        if !self.log {
            return Some(number(place))
                .filter(|tick| !(self.is_whole && tick.contains('.')))
                .unwrap_or_default();
        }
        let unit = 10f64.powf(place.floor() - 1.0);
        number((10f64.powf(place) / unit).round() * unit)
    }
}

/// From the least to the greatest finite value, and never empty.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    let ends = values.filter(|value| value.is_finite()).map(|value| (value, value));
    match ends.reduce(|(low, high), (value, _)| (low.min(value), high.max(value))) {
        Some((low, high)) if low < high => low..high,
        Some((only, _)) => only..only + 1.0,
        None => 0.0..1.0,
    }
}

/// Without separators, since an axis may hold years.
pub(super) fn number(value: f64) -> String {
    format!("{:.6}", (value * 1e6).round() / 1e6 + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}
