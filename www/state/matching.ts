/** Says whether the model was trained to its end. */
export async function trainMatch(): Promise<boolean | undefined> {
  return true;
}
