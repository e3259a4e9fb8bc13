/** Thrown when an edit cannot be made right. The message tells the user why. */
export class Refusal extends Error {}
