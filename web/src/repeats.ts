// The second half of a double click, or a key that is held, would act again, or on whatever has come next, unseen.

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** A button that is meant to be pressed again and again has the class `repeats`. */
export function ignoreRepeats(): void {
  const isOn = (event: Event, what: string): boolean => Boolean((event.target as Element).closest?.(what));
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1 && isOn(event, "button:not(.repeats)")) ignore(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    const presses = event.key === "Enter" || (event.key === " " && !isOn(event, "input"));
    if (event.repeat && presses && !isOn(event, ".repeats")) ignore(event);
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
