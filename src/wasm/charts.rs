use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement as HTMLCanvasElement};

use super::api::{Js, Reply, api};
use crate::charts::{Chart, Theme};

api! {
    _,
    functions {
        drawChart(canvas: Js<HTMLCanvasElement>, chart: Chart, theme: Theme, width: u32, height: u32, ratio: f64) =
            chart.draw(&backend(canvas.0, width, height, ratio)?.into_drawing_area().shrink((0, 0), (width, height)), &theme)?;
        chartSvg(chart: Chart, theme: Theme, width: u32, height: u32) -> String = chart.svg(theme, (width, height))?;
    }
}

/// Draws at `ratio` canvas pixels for each CSS pixel, which keeps text sharp.
fn backend(canvas: HTMLCanvasElement, width: u32, height: u32, ratio: f64) -> Reply<CanvasBackend> {
    // Zoomed out, the canvas would be smaller than the area that is drawn on.
    let ratio = ratio.max(1.0);
    canvas.set_width((f64::from(width) * ratio).ceil() as u32);
    canvas.set_height((f64::from(height) * ratio).ceil() as u32);
    let context =
        canvas.get_context("2d").ok().flatten().map(JsCast::unchecked_into::<CanvasRenderingContext2d>);
    let scaled = context.and_then(|context| context.scale(ratio, ratio).ok());
    let backend = scaled.and_then(|()| CanvasBackend::with_canvas_object(canvas));
    backend.ok_or_else(|| JsError::new("The browser gave no canvas to draw on."))
}
