import type { JSX } from "preact";
import { Field } from "../parts/fields";

interface Props {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
  type?: "text" | "url" | "password";
  required?: boolean;
}

export function TextField({ label, hint, value, onChange, type = "text", required }: Props): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          {...attributes}
          class="text-field"
          type={type as "text"}
          autocomplete="off"
          required={required}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
