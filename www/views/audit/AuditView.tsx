import type { JSX } from "preact";

export function AuditView(): JSX.Element | null {
  return null;
}
