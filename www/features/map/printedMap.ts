/** The whole map as a picture for paper, drawn off the screen. */
import { ask, isTrained } from "../../runtime/project";
import { pictureOf } from "../../ui/map/picture";
import { Surface } from "../../ui/map/surface";
import { palette } from "../../ui/theme";
import { captionOf } from "./Caption";
import { figureOf, toPng } from "./figure";

const SIZE = { width: 900, height: 620 };
const MARGIN = { x: 50, y: 20 };

/** `undefined` until there is a ranking model. */
export async function printedMap(): Promise<Blob | undefined> {
  if (!isTrained("ranking")) return undefined;
  const scene = await ask("mapScene");
  const picture = pictureOf(scene, false);
  const [dots, density] = [document.createElement("canvas"), document.createElement("canvas")];
  dots.style.cssText = `position: fixed; visibility: hidden; width: ${SIZE.width}px; height: ${SIZE.height}px`;
  document.body.append(dots);
  const viewport = { ...MARGIN, width: SIZE.width - 2 * MARGIN.x, height: SIZE.height - 2 * MARGIN.y };
  const surface = new Surface(dots, density, () => ({ viewport, covered: [] }));
  const theme = { surface: "#ffffff", text: "#1c2226", muted: "#566067", font: palette.value.font };
  try {
    await new Promise<void>((resolve) => {
      surface.onDraw = resolve;
      surface.show(picture, scene.positions, theme);
    });
    const figure = surface.frame && figureOf(surface.frame.view, density, captionOf(scene, picture));
    return (figure && (await toPng(figure))) ?? undefined;
  } finally {
    surface.close();
    dots.remove();
  }
}
