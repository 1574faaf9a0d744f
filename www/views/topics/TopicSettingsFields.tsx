import type { JSX } from "preact";
import type { TopicSettings } from "../../engine/types";

export function TopicSettingsFields(_props: {
  value: TopicSettings;
  onChange: (value: TopicSettings) => void;
}): JSX.Element | null {
  return null;
}
