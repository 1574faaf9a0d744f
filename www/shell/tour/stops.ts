import { askedText, chosenCriterion, pasted } from "../../features/ask/state";
import { navigate, parameter, type RouteChanges } from "../../runtime/address";
import { ask } from "../../runtime/project";
import { tourStop } from "./state";

interface Stop {
  title: string;
  text: string;
  /** Where the stop is. Examples come from the open corpus, so the tour suits a teacher's own too. */
  place: () => RouteChanges | Promise<RouteChanges>;
}

async function mostProlific(): Promise<number | undefined> {
  return (await ask("searchAuthors", "", 1))[0]?.id;
}

/** Fills the box with a text of the corpus, unless the user has put their own there. */
async function pasteExample(): Promise<void> {
  const { text } = await ask("paperProfile", 0, 0);
  if (askedText.value.text) return;
  askedText.value = pasted(text);
  chosenCriterion.value ??= "subject";
}

export const STOPS: Stop[] = [
  {
    title: "The map",
    text: "Each dot is an author. Those who use the same words lie close together, and the model has seen nothing but words and bylines. Drag, zoom or pick a dot. Key explains the colours.",
    place: () => ({ view: "map" }),
  },
  {
    title: "An author",
    text: "Any name opens this panel, with the author’s subjects, co-authors and nearest neighbours. The box at the top finds anyone else, and papers and subjects too.",
    place: async () => ({ view: "map", author: await mostProlific() }),
  },
  {
    title: "Topics",
    text: "A second model sorts the words into topics, and gives each author a mixture of them. Open a topic to see who leads it and when it rose.",
    place: () => ({ view: "topics" }),
  },
  {
    title: "Ask",
    text: "Paste any text to see whom it fits. The example is one that the model has already read, which makes it easy. A high score shows that a text fits an author’s topics, never that they wrote it.",
    place: async () => {
      await pasteExample();
      return { view: "ask", part: "who" };
    },
  },
  {
    title: "Audit",
    text: "This looks for bylines that do not fit their text, and for two people under one name. It gives its evidence, and you decide.",
    place: () => ({ view: "audit" }),
  },
  {
    title: "Look inside",
    text: "Every view has a “How this works”, and here the models run one step at a time. For papers of your own, choose Project, then Start afresh.",
    place: () => ({ view: "learn" }),
  },
];

let viewOfStop: string | undefined;

export async function goToStop(number: number): Promise<void> {
  tourStop.value = number;
  const place = await STOPS[number]?.place();
  if (tourStop.value !== number) return;
  navigate({ part: undefined, author: undefined, paper: undefined, ...place });
  viewOfStop = parameter("view");
  history.replaceState({ tourStop: number }, "");
}

// Back and Forward go to the stop that was shown there. Anywhere else, its text would be about another view.
addEventListener("popstate", ({ state }) => {
  if (tourStop.value === undefined) return;
  if (state?.tourStop !== undefined) tourStop.value = state.tourStop;
  else if (parameter("view") !== viewOfStop) tourStop.value = undefined;
});
