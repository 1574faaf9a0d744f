import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { dismiss, type Notice, notices } from "../runtime/notices";

const READING_MS = 10_000;

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <NoticeCard key={notice.text} notice={notice} />
      ))}
    </div>
  );
}

/** An error stays until it is dismissed. */
function NoticeCard({ notice }: { notice: Notice }): JSX.Element {
  const isError = notice.tone === "error";
  useEffect(() => {
    const timer = isError ? undefined : setTimeout(() => dismiss(notice), READING_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class={isError ? "note error" : "note"}>
      <p role={isError ? "alert" : undefined}>{notice.text}</p>
      <button type="button" class="small" onClick={() => dismiss(notice)}>
        Dismiss
      </button>
    </div>
  );
}
