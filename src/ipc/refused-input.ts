/** Input that paneline turns down, as opposed to a failure of its own. */
export class RefusedInput extends Error {}
