use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Area, Drawn, Mark, Plot, Series, Theme, colour};

const LEGEND_ROW: i32 = 20;

/// A series in the axes' own coordinates.
struct Placed {
    mark: Mark,
    points: Vec<(f64, f64)>,
    /// Half the width of a column; zero for other marks.
    reach: f64,
}

impl Plot {
    pub(super) fn draw<Backend: DrawingBackend>(
        &self,
        area: &Area<Backend>,
        theme: &Theme,
    ) -> Drawn<Backend> {
        let placed: Vec<_> = self.series.iter().map(|series| self.place(series)).collect();
        let across =
            placed.iter().flat_map(|s| s.points.iter().flat_map(|&(x, _)| [x - s.reach, x + s.reach]));
        let x_span = self.x.span(across.chain(self.rules.iter().map(|rule| self.x.place(rule.x))));
        let ground = placed.iter().any(|series| series.mark == Mark::Columns).then_some(0.0);
        let y_span =
            self.y.span(placed.iter().flat_map(|series| &series.points).map(|&(_, y)| y).chain(ground));

        let (width, height) = area.dim_in_pixel();
        let mut chart = ChartBuilder::on(area)
            .margin_top(self.draw_legend(area, theme)? + 10)
            .margin_right(18)
            .x_label_area_size(42)
            .y_label_area_size(62)
            .build_cartesian_2d(x_span.clone(), y_span.clone())?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(colour(&theme.line).mix(0.6))
            .axis_style(colour(&theme.line))
            .x_labels((width as usize / 70).clamp(3, 10))
            .y_labels((height as usize / 40).clamp(3, 8))
            .x_label_formatter(&|&x| self.x.tick(x))
            .y_label_formatter(&|&y| self.y.tick(y))
            .label_style(theme.style(13, &theme.muted))
            .axis_desc_style(theme.style(13, &theme.muted))
            .x_desc(&self.x.label)
            .y_desc(&self.y.label)
            .draw()?;

        for (place, Placed { mark, points, reach }) in placed.iter().enumerate() {
            let ink = theme.series_colour(place);
            match mark {
                Mark::Line if points.len() > 1 => {
                    chart.draw_series(LineSeries::new(points.iter().copied(), ink.stroke_width(2)))?
                }
                Mark::Line | Mark::Dots => {
                    let (radius, opacity) = if points.len() > 100 { (2, 0.45) } else { (4, 1.0) };
                    chart.draw_series(
                        points.iter().map(|&at| Circle::new(at, radius, ink.mix(opacity).filled())),
                    )?
                }
                Mark::Columns => {
                    let fill = ink.mix(if placed.len() > 1 { 0.5 } else { 0.9 }).filled();
                    let column =
                        |&(x, y): &(f64, f64)| Rectangle::new([(x - reach, 0.0), (x + reach, y)], fill);
                    chart.draw_series(points.iter().filter(|&&(_, y)| y != 0.0).map(column))?
                }
            };
        }
        for rule in &self.rules {
            let x = self.x.place(rule.x);
            chart
                .draw_series([PathElement::new([(x, y_span.start), (x, y_span.end)], colour(&theme.text))])?;
            let (side, gap) =
                if x > x_span.start.midpoint(x_span.end) { (HPos::Right, -5) } else { (HPos::Left, 5) };
            let (left, top) = chart.backend_coord(&(x, y_span.end));
            let style = theme.style(13, &theme.text).pos(Pos::new(side, VPos::Top));
            area.draw_text(&rule.label, &style, (left + gap, top + 2))?;
        }
        Ok(())
    }

    fn place(&self, series: &Series) -> Placed {
        let points = series.points.iter().map(|&(x, y)| (self.x.place(x), self.y.place(y)));
        let points: Vec<_> = points.filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        let spacing = points.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs()).reduce(f64::min);
        let reach = if series.mark == Mark::Columns { spacing.unwrap_or(1.0) * 0.45 } else { 0.0 };
        Placed { mark: series.mark, points, reach }
    }

    /// Draws the names above the plot, where they hide no data, and returns the height taken.
    fn draw_legend<Backend: DrawingBackend>(
        &self,
        area: &Area<Backend>,
        theme: &Theme,
    ) -> Result<i32, DrawingAreaErrorKind<Backend::ErrorType>> {
        if self.series.len() < 2 {
            return Ok(0);
        }
        let style = theme.style(13, &theme.text).pos(Pos::new(HPos::Left, VPos::Center));
        let (mut left, mut middle) = (8, LEGEND_ROW / 2);
        for (place, series) in self.series.iter().enumerate() {
            let width = series.name.chars().count() as i32 * 7 + 28;
            if left > 8 && left + width > area.dim_in_pixel().0 as i32 {
                (left, middle) = (8, middle + LEGEND_ROW);
            }
            area.draw(&Circle::new((left + 4, middle), 4, theme.series_colour(place).filled()))?;
            area.draw_text(&series.name, &style, (left + 14, middle))?;
            left += width;
        }
        Ok(middle + LEGEND_ROW / 2)
    }
}
