import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { question } from "../question.js";
import { IconButton } from "./controls.js";

interface DialogProps {
  title: string;
  kind: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** It has the keyboard for as long as it is rendered, and then hands it back. */
export function Dialog({ title, kind, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  // This event comes a frame late, by when another dialog may have taken this one's place.
  const onLateClose = (): unknown => dialog.current?.isConnected && onClose();
  return (
    <dialog ref={dialog} class={kind} aria-label={title} onCancel={onClose} onClose={onLateClose}>
      <header class="subject">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" shortcut="Esc" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

export function QuestionDialog(): JSX.Element | null {
  const asked = question.value;
  if (!asked) return null;
  const { title, text, yes, answer } = asked;
  return (
    <Dialog key={asked} title={title} kind="question" onClose={() => answer(false)}>
      <p class="quiet">{text}</p>
      <footer>
        <button autofocus onClick={() => answer(false)}>
          Cancel
        </button>
        <button class="primary" onClick={() => answer(true)}>
          {yes}
        </button>
      </footer>
    </Dialog>
  );
}
