import type { ComponentChildren, JSX } from "preact";

interface Props<Item> {
  legend: string;
  items: Item[];
  ticked: number[];
  onChange: (ticked: number[]) => void;
  children: (item: Item) => ComponentChildren;
}

/** Authors or papers, each with a box to tick. */
export function TickList<Item extends { id: number }>(props: Props<Item>): JSX.Element {
  const { legend, items, ticked, onChange, children } = props;
  const chosen = new Set(ticked);
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="ticks">
        {items.map((item) => (
          <label key={item.id}>
            <input
              type="checkbox"
              checked={chosen.has(item.id)}
              onChange={() =>
                onChange(chosen.has(item.id) ? ticked.filter((id) => id !== item.id) : [...ticked, item.id])
              }
            />
            <span>{children(item)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
