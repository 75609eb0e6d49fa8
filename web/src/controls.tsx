import type {
  ComponentChildren,
  JSX,
  RefObject,
  TargetedEvent,
  TargetedKeyboardEvent,
  TargetedSubmitEvent,
} from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LANGS } from "./enums";
import { dialog } from "./state";
import { capital, chooseLang, lang, say } from "./words";

/** A list to choose from. With `blank`, its first line stands for no choice. */
export function Choose<T extends string>(props: {
  label: string;
  blank?: string;
  options: readonly T[];
  name: (option: T) => string;
  value?: T | null;
  onChoose: (option: T | undefined) => unknown;
}): JSX.Element {
  // A choice shows until it has been taken or refused, and then the list shows what is so.
  const [awaited, setAwaited] = useState<{ option: string }>();
  const choose = async (option: string): Promise<void> => {
    const choice = { option };
    setAwaited(choice);
    try {
      await props.onChoose((option as T) || undefined);
    } finally {
      setAwaited((latest) => (latest === choice ? undefined : latest));
    }
  };
  return (
    <select
      aria-label={props.label}
      value={awaited?.option ?? props.value ?? ""}
      onChange={(event) => choose(event.currentTarget.value)}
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
  dialog.value = undefined;
}

/** Closes the dialog that is open now once some work has succeeded, unless another has taken its place. */
export async function thenClose<T>(work: Promise<T>): Promise<T> {
  const asking = dialog.peek();
  const result = await work;
  if (dialog.peek() === asking) closeDialog();
  return result;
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
  style,
  holdsWork = false,
  onClose = closeDialog,
}: {
  title: string;
  children: ComponentChildren;
  style?: string;
  /** Something has been typed that is not saved, so only the button closes it, and no stray Escape. */
  holdsWork?: boolean;
  onClose?: () => void;
}): JSX.Element {
  const element = useModal();
  return (
    <dialog
      ref={element}
      class={style}
      onKeyDown={(event) => holdsWork && event.key === "Escape" && event.preventDefault()}
      onClose={onClose}
      aria-label={title}
    >
      <div class="stack">
        <h2>{capital(title)}</h2>
        {children}
        <button class="close" onClick={onClose}>
          {say("page-close")}
        </button>
      </div>
    </dialog>
  );
}

/** Hands a form's fields to the page, and not to a server. */
export function submitted(take: (form: FormData) => unknown): (event: TargetedSubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    take(new FormData(event.currentTarget));
  };
}

/** One line to type, and the button that takes it. */
export function Prompt(props: {
  label: string;
  button: string;
  value?: string;
  optional?: boolean;
  onText: (text: string) => unknown;
}): JSX.Element {
  return (
    <form class="row" onSubmit={submitted((form) => props.onText(String(form.get("text")).trim()))}>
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

/** A field that saves itself once it is left, and then shows what was saved. */
export function Field(props: {
  label: string;
  value: string;
  placeholder?: string;
  style?: string;
  isNumber?: boolean;
  onSave: (text: string) => Promise<unknown>;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const save = async (text: string): Promise<void> => {
    await props.onSave(text).finally(() => setTyped((latest) => (latest === text ? undefined : latest)));
  };
  const giveUp = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.key !== "Escape" || typed === undefined) return;
    event.preventDefault();
    event.currentTarget.value = props.value;
    setTyped(undefined);
  };
  return (
    <input
      class={props.style}
      aria-label={props.label}
      inputMode={props.isNumber ? "numeric" : undefined}
      placeholder={props.placeholder}
      value={typed ?? props.value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => typed !== undefined && save(event.currentTarget.value)}
      onKeyDown={giveUp}
    />
  );
}

/** Asks before something that is not easily taken back. */
export function askFirst(title: string, text: string, onConfirm: () => unknown): void {
  dialog.value = (
    <Dialog key={text} title={title}>
      <p>{text}</p>
      <Confirm label={title} onConfirm={onConfirm} />
    </Dialog>
  );
}

/** Confirms what is on the screen. */
export function Confirm(props: { label: string; disabled?: boolean; onConfirm: () => unknown }): JSX.Element {
  return (
    <button class="main answer" disabled={props.disabled} onClick={() => props.onConfirm()}>
      {props.label}
    </button>
  );
}
