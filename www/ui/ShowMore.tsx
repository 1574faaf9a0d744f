import type { JSX } from "preact";
import { whole } from "./format";

interface Props {
  shown: number;
  all: number;
  onShow: (count: number) => void;
}

/** Lengthens a list, if there is more of it. */
export function ShowMore({ shown, all, onShow }: Props): JSX.Element | null {
  if (shown >= all) return null;
  return (
    <div class="row">
      <button type="button" class="small" onClick={() => onShow(shown * 3)}>
        Show more ({whole(all - shown)} left)
      </button>
    </div>
  );
}
