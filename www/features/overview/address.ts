/** Which papers the overview lists, as parameters of the address. */
import type { Grain, Subject, Years } from "../../engine/types";
import { linkTo, numberParameter, parameter, type RouteChanges } from "../../runtime/address";

const NO_SUBJECT = Object.fromEntries(
  ["term", "leading", "people", "team", "field", "value"].map((name) => [name, undefined]),
);

export function chosenGrain(): Grain {
  const grain = parameter("grain");
  return grain === "fine" || grain === "coarse" ? grain : "usual";
}

function asParameters(subject: Subject): RouteChanges {
  if (subject === "all") return {};
  if ("term" in subject) return { term: subject.term };
  if ("topic" in subject) return { leading: subject.topic };
  if ("people" in subject) return { people: subject.people.join("-") };
  if ("team" in subject) return { team: subject.team[0], grain: subject.team[1] };
  return { field: subject.field[0], value: subject.field[1] };
}

export function linkToPapers(subject: Subject, { from, to }: Years = {}): string {
  return linkTo({ view: "overview", part: "papers", ...NO_SUBJECT, ...asParameters(subject), from, to });
}

export function chosenSubject(): Subject {
  const [term, people, field] = ["term", "people", "field"].map(parameter);
  const [topic, team] = ["leading", "team"].map(numberParameter);
  if (term !== undefined) return { term };
  if (topic !== undefined) return { topic };
  if (people && /^\d{1,9}(-\d{1,9})*$/.test(people)) return { people: people.split("-").map(Number) };
  if (team !== undefined) return { team: [team, chosenGrain()] };
  return field === undefined ? "all" : { field: [field, parameter("value") ?? ""] };
}

/** The years under two parameters. */
export function chosenYears(first: string, last: string): Years {
  const year = (name: string): number | undefined => {
    const text = parameter(name) ?? "";
    return /^-?\d{1,4}$/.test(text) ? Number(text) : undefined;
  };
  return { from: year(first), to: year(last) };
}
