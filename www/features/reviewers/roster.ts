/** The committee and the submissions, by the ids that constraints and results refer to. */
import { useMemo } from "preact/hooks";
import type {
  ReviewerId,
  ReviewerLine,
  ReviewOverview,
  SubmissionId,
  SubmissionLine,
} from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";

export interface Roster {
  overview: ReviewOverview;
  reviewers: Map<ReviewerId, ReviewerLine>;
  submissions: Map<SubmissionId, SubmissionLine>;
}

export interface Pair {
  submission: SubmissionId;
  reviewer: ReviewerId;
}

export function useRoster(): Roster | undefined {
  const overview = useAnswer("reviewOverview", []).value;
  const reviewers = useAnswer("committee", []).value;
  const submissions = useAnswer("submissions", []).value;
  return useMemo(
    () =>
      overview &&
      reviewers &&
      submissions && { overview, reviewers: byId(reviewers), submissions: byId(submissions) },
    [overview, reviewers, submissions],
  );
}

function byId<Line extends { id: number }>(lines: Line[]): Map<number, Line> {
  return new Map(lines.map((line) => [line.id, line]));
}

export function nameOf(roster: Roster, reviewer: ReviewerId): string {
  return roster.reviewers.get(reviewer)?.name ?? "";
}

export function sourceIdOf(roster: Roster, submission: SubmissionId): string {
  return roster.submissions.get(submission)?.sourceId ?? "";
}

/** "17 · On bees". */
export function titleOf(roster: Roster, submission: SubmissionId): string {
  const line = roster.submissions.get(submission);
  return [line?.sourceId, line?.title].filter(Boolean).join(" · ");
}

export function bidInWords(bid: number): string {
  if (bid > 0) return bid > 0.75 ? "eager" : "willing";
  return bid < -0.75 ? "unwilling" : "reluctant";
}
