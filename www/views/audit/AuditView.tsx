import type { JSX } from "preact";
import { OutlierExperiment } from "../outliers/OutlierExperiment";
import { Sections } from "../parts/Sections";
import { Bylines } from "./Bylines";
import { Namesakes } from "./Namesakes";
import { PlantFaults } from "./PlantFaults";
import "./audit.css";

export function AuditView(): JSX.Element {
  return (
    <Sections
      title="Audit"
      sections={[
        { id: "bylines", title: "Doubtful bylines", View: Bylines },
        { id: "namesakes", title: "Namesakes", View: Namesakes },
        { id: "faults", title: "Plant faults", View: PlantFaults },
        { id: "outliers", title: "Outlier experiment", View: OutlierExperiment },
      ]}
    />
  );
}
