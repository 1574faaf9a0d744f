use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::Reply;
use crate::charts::{Chart, Theme};

/// Draws at `ratio` canvas pixels for each CSS pixel, which keeps text sharp.
#[wasm_bindgen(js_name = drawChart)]
pub fn draw_chart(
    canvas: HtmlCanvasElement,
    chart: Ts<Chart>,
    theme: Ts<Theme>,
    width: u32,
    height: u32,
    ratio: f64,
) -> Reply<()> {
    // Zoomed out, the canvas would be smaller than the area that is drawn on.
    let ratio = ratio.max(1.0);
    canvas.set_width((f64::from(width) * ratio).ceil() as u32);
    canvas.set_height((f64::from(height) * ratio).ceil() as u32);
    let context =
        canvas.get_context("2d").ok().flatten().map(JsCast::unchecked_into::<CanvasRenderingContext2d>);
    let scaled = context.and_then(|context| context.scale(ratio, ratio).ok());
    let backend = scaled.and_then(|()| CanvasBackend::with_canvas_object(canvas));
    let area =
        backend.ok_or_else(|| JsError::new("The browser gave no canvas to draw on."))?.into_drawing_area();
    Ok(chart.to_rust()?.draw(&area.shrink((0, 0), (width, height)), &theme.to_rust()?)?)
}

#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(chart: Ts<Chart>, theme: Ts<Theme>, width: u32, height: u32) -> Reply<String> {
    Ok(chart.to_rust()?.svg(theme.to_rust()?, (width, height))?)
}
