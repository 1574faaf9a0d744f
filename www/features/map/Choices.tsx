import type { JSX } from "preact";

interface Props<T extends string> {
  label: string;
  options: [value: T, title: string][];
  value: string;
  onPick: (value: T) => void;
}

/** A row of joined buttons, of which at most one is pressed. */
export function Choices<T extends string>({ label, options, value, onPick }: Props<T>): JSX.Element {
  return (
    <fieldset class="map-choices" aria-label={label}>
      {options.map(([option, title]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onPick(option)}>
          {title}
        </button>
      ))}
    </fieldset>
  );
}
