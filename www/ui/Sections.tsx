import type { ComponentChildren, ComponentType, JSX } from "preact";
import { linkTo, parameter } from "../runtime/address";

interface Section {
  /** The value of `part` in the address. */
  id: string;
  title: string;
  View: ComponentType;
}

interface Props {
  title: string;
  sections: [Section, ...Section[]];
  /** Stands beside the heading. */
  action?: ComponentChildren;
}

/** A view with a heading and several parts, of which the address names one. */
export function Sections({ title, sections, action }: Props): JSX.Element {
  const current = sections.find((section) => section.id === parameter("part")) ?? sections[0];
  return (
    <div class="page">
      <div class="row apart">
        <h1>{title}</h1>
        {action}
      </div>
      <nav class="sections" aria-label={title}>
        {sections.map((section) => (
          <a
            key={section.id}
            href={linkTo({ part: section.id })}
            aria-current={section === current ? "page" : undefined}
          >
            {section.title}
          </a>
        ))}
      </nav>
      <current.View key={current.id} />
    </div>
  );
}
