/** Labelled inputs, each with room for a line that explains it. */
import type { AriaAttributes, ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { notify } from "../runtime/notices";
import { whenAnswered } from "../runtime/project";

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

interface Entered<T> {
  shown: T;
  /** Shows what is being typed. */
  type(entered: T): void;
  /** Shows it until the project has had its say, and then the value in force, whether that changed or not. */
  commit(entered: T): void;
}

/** Many values come back from a worker, a few renders late, and some are refused there. */
function useEntered<T>(value: T): Entered<T> {
  const [entry, setEntry] = useState<{ entered: T }>();
  const latest = useRef(entry);
  const enter = (entered: T): { entered: T } => {
    latest.current = { entered };
    setEntry(latest.current);
    return latest.current;
  };
  return {
    shown: entry ? entry.entered : value,
    type: enter,
    commit: (entered) => {
      const own = enter(entered);
      void whenAnswered().then(() => latest.current === own && setEntry(undefined));
    },
  };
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
  /** For a field that takes effect without a button: it refuses a value outside its range itself. */
  isImmediate?: boolean;
}

function written(value: number | undefined): string {
  // Fractions come from Rust as f32, where 0.01 is 0.00999999977.
  return value === undefined ? "" : String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

/** Inside a form, the browser refuses a value outside the range and says why. */
export function NumberField({
  label,
  hint,
  value,
  onChange,
  isImmediate,
  ...limits
}: NumberProps): JSX.Element {
  const text = useEntered(written(value));
  const commit = (input: HTMLInputElement): void => {
    if (isImmediate && !input.validity.valid) notify(`${label}: ${input.validationMessage}`);
    else onChange(input.value === "" ? undefined : input.valueAsNumber);
    text.commit(input.value);
  };
  const leave = (input: HTMLInputElement): void => {
    // Letters read as an empty field, so no render would take them away.
    if (input.validity.badInput) input.value = written(value);
    text.commit(input.value);
  };
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          type="number"
          {...attributes}
          {...limits}
          required={!limits.placeholder}
          value={text.shown}
          onInput={(event) => text.type(event.currentTarget.value)}
          onBlur={(event) => leave(event.currentTarget)}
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
  const choice = useEntered(value);
  const choose = (option: T): void => {
    choice.commit(option);
    onChange(option);
  };
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <select
          {...attributes}
          value={choice.shown}
          onChange={(event) => choose(event.currentTarget.value as T)}
        >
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
  const tick = useEntered(value);
  return (
    <input
      type="checkbox"
      {...attributes}
      checked={tick.shown}
      onChange={({ currentTarget: { checked } }) => {
        tick.commit(checked);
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
