import type { ComponentChildren, JSX } from "preact";
import { NeedsModel } from "../../ui/NeedsModel";
import { LongAnswer } from "./LongAnswer";
import { indexing, learningStyles } from "./state";

/** Its children once the match model is trained and its index is built, which is done on the first visit. */
export function NeedsIndex({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <NeedsModel model="match">
      <LongAnswer question={indexing} args={[]} action="Index the papers">
        {() => children}
      </LongAnswer>
    </NeedsModel>
  );
}

/** The same for the style model. It has the match model's authors, and so waits for that too. */
export function NeedsStyles({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <NeedsModel model="match">
      <LongAnswer question={learningStyles} args={[]} action="Learn the authors' styles">
        {() => children}
      </LongAnswer>
    </NeedsModel>
  );
}
