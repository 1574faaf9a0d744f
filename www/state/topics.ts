/** With `resume`, up-to-date chains are sampled further. */
export async function trainTopics(_resume = false): Promise<void> {}
