import type { JSX } from "preact";
import { SelectField } from "../../ui/fields";
import { whole } from "../../ui/format";

const LENGTHS = [100, 200, 500, 1000, 2000, 5000];

interface Props {
  value: number | undefined;
  onChange: (words: number | undefined) => void;
}

export function PassageField({ value, onChange }: Props): JSX.Element {
  return (
    <SelectField
      label="Long texts"
      hint="Passages give the models more to learn from when there are only a few long texts."
      value={String(value ?? "")}
      options={[
        ["", "Keep whole"],
        ...LENGTHS.map((words) => [String(words), `Cut into passages of ${whole(words)} words`] as const),
      ]}
      onChange={(words) => onChange(Number(words) || undefined)}
    />
  );
}
