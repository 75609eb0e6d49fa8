/** Whether a name is one of an enum's. */
export function isOneOf<T extends string>(values: readonly T[], name: string): name is T {
  return values.some((value) => value === name);
}
