/** How the figures are made, for the page and the report. */
export const COUNTING =
  "A paper counts once for each of its authors, venues and institutions. A term counts once for each paper whose title or text holds it, and a topic for each paper in which it is the largest. Institutions are read from the addresses as written, so two spellings of one may be listed apart.";

export const TRENDS =
  "A term or topic is listed if its share of the papers changes by a quarter or more, and by more than chance once the number of terms tested is allowed for (a false discovery rate of 1%). A term must also change among all the terms used, so longer abstracts alone make no trend. Something that rose and fell again shows only over a shorter range of years.";

export const TEAMS =
  "Teams are communities of the co-authorship network, found by Louvain’s method. They come from bylines alone, and need not be institutions. Each person is in one team, and a paper belongs to the team that has most of its authors. Bylines of more than 200 names are left out.";
