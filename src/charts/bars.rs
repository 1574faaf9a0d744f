use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::scale::{extent, number};
use super::{Area, Bar, Bars, Drawn, Theme, colour};

/// A generous mean, so that both backends lay out alike without measuring text.
const LETTER_WIDTH: u32 = 8;

impl Bars {
    pub(super) fn draw<Backend: DrawingBackend>(
        &self,
        area: &Area<Backend>,
        theme: &Theme,
    ) -> Drawn<Backend> {
        let width = area.dim_in_pixel().0;
        let longest = self.bars.iter().map(|bar| bar.label.chars().count() as u32).max().unwrap_or(0);
        let letters = longest.clamp(4, (width / 2 / LETTER_WIDTH).max(4));
        let ends = |bar: &Bar| {
            [0.0, bar.value, bar.behind.unwrap_or(0.0), bar.interval.map_or(0.0, |(_, high)| high)]
        };
        let mut chart = ChartBuilder::on(area)
            .margin_left(letters * LETTER_WIDTH + 20)
            .margin_right(if self.axis.is_some() { 18 } else { 2 })
            .x_label_area_size(if self.axis.is_some() { 42 } else { 0 })
            .build_cartesian_2d(
                extent(self.bars.iter().flat_map(ends)),
                -(self.bars.len().max(1) as f64)..0.0,
            )?;
        if let Some(label) = &self.axis {
            chart
                .configure_mesh()
                .disable_y_mesh()
                .max_light_lines(0)
                .bold_line_style(colour(&theme.line).mix(0.6))
                .axis_style(colour(&theme.line))
                .x_labels((width as usize / 100).clamp(3, 8))
                .x_label_formatter(&|&x| number(x))
                .label_style(theme.style(13, &theme.muted))
                .x_desc(label)
                .draw()?;
        }

        let ink = theme.series_colour(0);
        let style = theme.style(14, &theme.text).pos(Pos::new(HPos::Right, VPos::Center));
        for (row, bar) in self.bars.iter().enumerate() {
            let middle = -(row as f64) - 0.5;
            let block = |value, fill| Rectangle::new([(0.0, middle - 0.3), (value, middle + 0.3)], fill);
            let behind = bar.behind.map(|value| block(value, ink.mix(0.2).filled()));
            chart.draw_series(behind.into_iter().chain([block(bar.value, ink.filled())]))?;
            let whisker = |(low, high)| {
                PathElement::new([(low, middle), (high, middle)], colour(&theme.text).stroke_width(2))
            };
            chart.draw_series(bar.interval.map(whisker))?;
            let at = ((letters * LETTER_WIDTH + 12) as i32, chart.backend_coord(&(0.0, middle)).1);
            area.draw_text(&shortened(&bar.label, letters as usize), &style, at)?;
        }
        Ok(())
    }
}

fn shortened(label: &str, letters: usize) -> String {
    if label.chars().count() <= letters {
        label.to_owned()
    } else {
        label.chars().take(letters - 1).chain(['…']).collect()
    }
}
