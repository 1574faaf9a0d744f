import type { JSX } from "preact";

interface Props {
  label: string;
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  primary?: boolean;
}

/** A button that picks files. Files dropped on it go to it, and not to the corpus. */
export function FileButton({ label, onFiles, multiple = false, primary = false }: Props): JSX.Element {
  return (
    <label
      class={primary ? "button primary" : "button"}
      onDrop={(event) => {
        event.preventDefault();
        onFiles([...(event.dataTransfer?.files ?? [])]);
      }}
    >
      {label}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // Otherwise picking the same file again would do nothing.
          input.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}
