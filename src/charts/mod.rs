//! Drawings of plain series, for any plotters backend.

mod bars;
mod plot;
mod scale;

use plotters::coord::Shift;
use plotters::prelude::*;
use serde::Deserialize;
use tsify::Tsify;

use crate::error::{Result, error};

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Chart {
    /// Series against two numeric axes.
    Plot(Plot),
    /// Labelled horizontal bars, such as a word list.
    Bars(Bars),
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Plot {
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    #[serde(default)]
    rules: Vec<Rule>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Axis {
    label: String,
    #[serde(default)]
    log: bool,
    /// Whether it counts something, so that only whole numbers are labelled.
    #[serde(default)]
    is_whole: bool,
    /// The ends follow the data unless they are given.
    #[serde(default)]
    min: Option<f64>,
    #[serde(default)]
    max: Option<f64>,
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Series {
    /// Shown in the legend when there are several series.
    name: String,
    mark: Mark,
    points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Mark {
    Line,
    Dots,
    /// Columns from zero, centred on evenly spaced x: a histogram.
    Columns,
}

/// A labelled vertical line, such as a threshold.
#[derive(Deserialize, Tsify)]
pub(crate) struct Rule {
    x: f64,
    label: String,
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Bars {
    bars: Vec<Bar>,
    /// What the values are. With it, an axis is drawn.
    #[serde(default)]
    axis: Option<String>,
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Bar {
    label: String,
    value: f64,
    /// Drawn as a whisker.
    #[serde(default)]
    interval: Option<(f64, f64)>,
    /// A paler bar behind this one, such as a word's count in the whole corpus.
    #[serde(default)]
    behind: Option<f64>,
}

/// Colours as `#rrggbb`, and a CSS font family.
#[derive(Deserialize, Tsify)]
pub(crate) struct Theme {
    surface: String,
    text: String,
    muted: String,
    line: String,
    series: Vec<String>,
    font: String,
    /// Whether this is for plotters' SVG backend, which draws text smaller than it is told to.
    #[serde(skip)]
    for_svg: bool,
}

type Area<Backend> = DrawingArea<Backend, Shift>;
type Drawn<Backend> = Result<(), DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

impl Chart {
    pub(crate) fn draw<Backend: DrawingBackend>(&self, area: &Area<Backend>, theme: &Theme) -> Result<()> {
        let drawn = area.fill(&colour(&theme.surface)).and_then(|()| match self {
            Self::Plot(plot) => plot.draw(area, theme),
            Self::Bars(bars) => bars.draw(area, theme),
        });
        drawn
            .and_then(|()| area.present())
            .map_err(|error| error!(Io, "A chart could not be drawn: {error}."))
    }

    pub(crate) fn svg(&self, theme: Theme, size: (u32, u32)) -> Result<String> {
        let mut svg = String::new();
        self.draw(
            &SVGBackend::with_string(&mut svg, size).into_drawing_area(),
            &Theme { for_svg: true, ..theme },
        )?;
        // XML has no way to write most control characters.
        svg.retain(|character| !character.is_control() || character == '\n');
        Ok(svg)
    }
}

impl Theme {
    fn series_colour(&self, place: usize) -> RGBColor {
        colour(self.series.iter().cycle().nth(place).unwrap_or(&self.text))
    }

    fn style(&self, pixels: u32, hex: &str) -> TextStyle<'_> {
        let size = f64::from(pixels) * if self.for_svg { 1.24 } else { 1.0 };
        TextStyle { color: colour(hex).to_backend_color(), ..(self.font.as_str(), size).into_font().into() }
    }
}

fn colour(hex: &str) -> RGBColor {
    let [_, red, green, blue] =
        u32::from_str_radix(hex.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    RGBColor(red, green, blue)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn svg(chart: serde_json::Value) -> String {
        let grey = "#888888";
        let theme = json!({"surface": grey, "text": grey, "muted": grey, "line": grey, "series": ["#123456"], "font": "serif"});
        from_value::<Chart>(chart).unwrap().svg(from_value(theme).unwrap(), (900, 300)).unwrap()
    }

    #[test]
    fn a_label_stays_text() {
        let svg = svg(json!({"kind": "bars", "bars": [{"label": "<b>\u{1}&", "value": 1.0}]}));
        assert!(svg.contains("&lt;b&gt;&amp;") && svg.contains("#123456"));
    }

    #[test]
    fn no_points_one_point_and_zero_on_a_log_axis_all_draw() {
        for points in [json!([]), json!([[1.0, 1.0]]), json!([[0.0, 0.0], [10.0, 5.0]])] {
            for mark in ["line", "dots", "columns"] {
                let series = json!([{"name": "", "mark": mark, "points": points}]);
                let (x, y) = (json!({"label": "across", "log": true}), json!({"label": "up"}));
                assert!(svg(json!({"kind": "plot", "x": x, "y": y, "series": series})).contains("across"));
            }
        }
    }
}
