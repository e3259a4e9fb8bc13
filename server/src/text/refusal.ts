/** Thrown when a request cannot be met, or an edit cannot be made right. The message tells the user why. */
export class Refusal extends Error {
  override readonly name = 'EtlLensError';
}
