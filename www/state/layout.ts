/** Lays out the map of a freshly trained ranking model. */
export async function layOut(): Promise<void> {}
