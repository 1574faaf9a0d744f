export const REBUILD_WARNING =
  "The files are read again and the project starts over with its settings, topic names, committee and submissions. Models, name fixes, findings and the last assignment are not carried over.";
