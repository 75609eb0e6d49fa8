import type { ComponentChildren, JSX, RefObject, TargetedEvent, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LANGS } from "./enums";
import { dialog, errors } from "./state";
import { capital, chooseLang, lang, say } from "./words";

/** A list to choose from. With `blank`, its first line stands for no choice. */
export function Choose<T extends string>(props: {
  label: string;
  blank?: string;
  options: readonly T[];
  name: (option: T) => string;
  value?: T | null;
  onChoose: (option: T | undefined) => void;
}): JSX.Element {
  return (
    <select
      aria-label={props.label}
      value={props.value ?? ""}
      onChange={(event) => props.onChoose((event.currentTarget.value as T) || undefined)}
    >
      {props.blank && <option value="">{props.blank}</option>}
      {props.options.map((option) => (
        <option value={option}>{props.name(option)}</option>
      ))}
    </select>
  );
}

export function FileButton({
  label,
  style = "",
  children,
  accept,
  onFile,
  onFiles,
}: {
  label: string;
  style?: string;
  /** What is shown in place of the label. */
  children?: ComponentChildren;
  accept?: string;
  onFile?: (file: File) => unknown;
  /** Lets several be chosen at once. */
  onFiles?: (files: File[]) => unknown;
}): JSX.Element {
  const chosen = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    if (input.files?.[0]) onFile?.(input.files[0]);
    onFiles?.([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class={`button file ${style}`}>
      {children ?? label}
      <input type="file" aria-label={label} accept={accept} multiple={Boolean(onFiles)} onChange={chosen} />
    </label>
  );
}

export function Language(): JSX.Element {
  const other = LANGS[(LANGS.indexOf(lang.value) + 1) % LANGS.length] ?? lang.value;
  return (
    <button lang={other} onClick={() => chooseLang(other)}>
      {capital(new Intl.DisplayNames(other, { type: "language" }).of(other) ?? other)}
    </button>
  );
}

export function closeDialog(): void {
  [dialog.value, errors.value] = [undefined, []];
}

/** For a dialog that opens as it is drawn, and hands the focus back when it goes. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    element.current?.showModal();
    return () => before?.focus();
  }, []);
  return element;
}

export function Dialog({
  title,
  children,
  onClose = closeDialog,
}: {
  title: string;
  children: ComponentChildren;
  onClose?: () => void;
}): JSX.Element {
  const element = useModal();
  return (
    <dialog ref={element} onClose={onClose} aria-label={title}>
      <div class="stack">
        <h2>{capital(title)}</h2>
        {children}
        <button onClick={onClose}>{say("page-close")}</button>
      </div>
    </dialog>
  );
}

/** One line to type, and the button that takes it. */
export function Prompt(props: {
  label: string;
  button: string;
  value?: string;
  optional?: boolean;
  onText: (text: string) => unknown;
}): JSX.Element {
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    props.onText(String(new FormData(event.currentTarget).get("text")).trim());
  };
  return (
    <form class="row" onSubmit={submit}>
      <label class="stack grow">
        <span class="soft">{props.label}</span>
        <input name="text" required={!props.optional} defaultValue={props.value} />
      </label>
      <button class="end">{props.button}</button>
    </form>
  );
}

export function Lines({ lines, style = "" }: { lines: string[]; style?: string }): JSX.Element {
  return (
    <>
      {lines.map((line) => (
        <p class={style}>{line}</p>
      ))}
    </>
  );
}

/** The second half of a double click would act again, or on whatever has come next, unseen. */
export function firstClick(act: () => unknown): (click: MouseEvent) => unknown {
  return ({ detail }) => detail < 2 && act();
}

/** Confirms what is on the screen. */
export function Confirm(props: { label: string; disabled?: boolean; onConfirm: () => unknown }): JSX.Element {
  return (
    <button class="main answer" disabled={props.disabled} onClick={firstClick(props.onConfirm)}>
      {props.label}
    </button>
  );
}
