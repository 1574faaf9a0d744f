import { useEffect, useState } from "preact/hooks";
import { Crash } from "../engine/connection";
import type { Answer, Arguments, Question } from "../engine/protocol";
import { messageOf, notify } from "./notices";
import { ask, version } from "./project";

const UNANSWERED = "This could not be worked out.";

export interface Asked<T> {
  value?: T;
  error?: string;
}

/**
 * Asks the owner, and again whenever the project or the arguments change. Late replies are dropped.
 * The answer to other arguments is never returned, unless `keepPrevious` asks for it (for typing and sliders).
 */
export function useAnswer<M extends Question>(
  method: M,
  args: Arguments<M> | undefined,
  { keepPrevious = false } = {},
): Asked<Answer<M>> {
  const question = args && JSON.stringify([method, args]);
  const [reply, setReply] = useState<Asked<Answer<M>> & { question?: string }>({});
  useEffect(() => {
    if (!args) return;
    let isWanted = true;
    ask(method, ...args).then(
      (value) => isWanted && setReply({ question, value }),
      (error) => {
        // Many views show nothing without a value, and a crash must not pass for an empty answer.
        if (error instanceof Crash) notify(error.message, "error");
        if (isWanted) setReply({ question, error: error instanceof Crash ? UNANSWERED : messageOf(error) });
      },
    );
    return () => {
      isWanted = false;
    };
  }, [question, version.value]);
  return args && (keepPrevious || reply.question === question) ? reply : {};
}
