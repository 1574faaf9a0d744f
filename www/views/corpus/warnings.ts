export const REBUILD_WARNING =
  "The files are read again and the project starts over with its settings. Models, name fixes, findings and reviewer assignments are not carried over.";
