import { computed, signal } from "@preact/signals";

const system = matchMedia("(prefers-color-scheme: dark)");

export const isDark = signal(system.matches);
system.addEventListener("change", () => {
  isDark.value = system.matches;
});

/** The page's colours as `#rrggbb`, for whatever draws on a canvas. Reading them applies the theme. */
export const palette = computed(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
  const style = getComputedStyle(document.documentElement);
  // The minifier shortens colours, and a canvas spells them out again.
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const colour = (name: string): string => {
    context.fillStyle = style.getPropertyValue(`--${name}`);
    return String(context.fillStyle);
  };
  return {
    surface: colour("surface"),
    text: colour("text"),
    muted: colour("muted"),
    line: colour("line"),
    accent: colour("accent"),
    series: Array.from({ length: 8 }, (_, place) => colour(`series-${place}`)),
    font: style.getPropertyValue("--sans"),
  };
});
