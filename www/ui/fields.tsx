/** Labelled inputs, each with room for a line that explains it. */
import type { AriaAttributes, ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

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

/** What the user entered, until `value` changes. Many values come back from a worker, a few renders late. */
function useEntered<T>(value: T): [T, (entered: T) => void] {
  const [shown, setShown] = useState(value);
  useLayoutEffect(() => setShown(value), [value]);
  return [shown, setShown];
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

function written(value: number | undefined): string {
  // Fractions come from Rust as f32, where 0.01 is 0.00999999977.
  return value === undefined ? "" : String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

/** Inside a form, the browser refuses a value outside the range and says why. */
export function NumberField({ label, hint, value, onChange, ...limits }: NumberProps): JSX.Element {
  const [text, setText] = useEntered(written(value));
  const commit = (input: HTMLInputElement): void => {
    if (input.validity.valueMissing) setText(written(value));
    onChange(input.value === "" ? undefined : input.valueAsNumber);
  };
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          type="number"
          {...attributes}
          {...limits}
          required={!limits.placeholder}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget)}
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

interface CheckboxProps extends AriaAttributes {
  id?: string;
  value: boolean;
  onChange: (value: boolean) => void;
}

export function Checkbox({ value, onChange, ...attributes }: CheckboxProps): JSX.Element {
  const [isChecked, setChecked] = useEntered(value);
  return (
    <input
      type="checkbox"
      {...attributes}
      checked={isChecked}
      onChange={({ currentTarget: { checked } }) => {
        setChecked(checked);
        onChange(checked);
      }}
    />
  );
}

export function CheckField({ label, hint, ...box }: FieldProps<boolean>): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => <Checkbox {...attributes} {...box} />}
    </Field>
  );
}

interface TextProps extends FieldProps<string> {
  type?: "text" | "url" | "password";
  required?: boolean;
}

export function TextField({ label, hint, value, onChange, type = "text", required }: TextProps): JSX.Element {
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
