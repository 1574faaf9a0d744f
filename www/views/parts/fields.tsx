/** Labelled inputs, each with room for a line that explains it. */
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface FieldProps<T> {
  label: string;
  hint?: string;
  value: T;
  onChange: (value: T) => void;
}

interface LayoutProps {
  label: string;
  hint?: string;
  children: (attributes: { id: string; "aria-describedby"?: string }) => ComponentChildren;
}

export function Field({ label, hint, children }: LayoutProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface NumberProps extends FieldProps<number | undefined> {
  min: number;
  max?: number;
  /** `"any"` allows fractions. */
  step?: number | "any";
  /** What an empty field means. Without it, a number is required. */
  placeholder?: string;
}

/** Inside a form, the browser refuses a value outside the range and says why. */
export function NumberField({ label, hint, value, onChange, ...limits }: NumberProps): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          type="number"
          {...attributes}
          {...limits}
          required={!limits.placeholder}
          // Fractions come from Rust as f32, where 0.01 is 0.00999999977.
          value={
            value === undefined || Number.isInteger(value) ? (value ?? "") : Number(value.toPrecision(6))
          }
          onChange={({ currentTarget: input }) =>
            onChange(input.value === "" ? undefined : input.valueAsNumber)
          }
        />
      )}
    </Field>
  );
}

interface SelectProps<T extends string> extends FieldProps<T> {
  options: (readonly [value: T, title: string])[];
}

export function SelectField<T extends string>({
  label,
  hint,
  value,
  onChange,
  options,
}: SelectProps<T>): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <select {...attributes} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {options.map(([option, title]) => (
            <option key={option} value={option}>
              {title}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({ label, hint, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          type="checkbox"
          {...attributes}
          checked={value}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      )}
    </Field>
  );
}
