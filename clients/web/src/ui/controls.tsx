import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import { actionColor } from "../draw/colors.js";
import { Icon } from "./Icon.js";
import type { IconName } from "./Icon.js";

export const count = (value: number | bigint): string => value.toLocaleString("en-US");

export const rounded = (value: number): string => String(Number(value.toFixed(2)));

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  shortcut?: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => void;
}

export function IconButton({
  icon,
  label,
  shortcut,
  pressed,
  ...rest
}: IconButtonProps): JSX.Element {
  return (
    <button
      class="plain round"
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Section({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

interface ChoiceProps<T> {
  title: string;
  options: readonly T[];
  chosen: Signal<T>;
}

/** One of a few numbers or words, side by side. */
export function Choice<T extends number | string>({
  title,
  options,
  chosen,
}: ChoiceProps<T>): JSX.Element {
  return (
    <Section title={title}>
      <div class="choice">
        {options.map((option) => (
          <button aria-pressed={option === chosen.value} onClick={() => (chosen.value = option)}>
            {typeof option === "number" ? count(option) : option}
          </button>
        ))}
      </div>
    </Section>
  );
}

/** An action's name, after a dot of its colour on the map. */
export function Action({ name }: { name: string }): JSX.Element {
  return (
    <span class="action" style={{ "--color": actionColor(name) }}>
      {name}
    </span>
  );
}

/** An NPC's brain and id, and what it is doing. */
export function NpcRow({
  npc,
}: {
  npc: { id: bigint; brain: string; action: string };
}): JSX.Element {
  return (
    <Row
      name={
        <>
          {npc.brain} <small>{String(npc.id)}</small>
        </>
      }
    >
      <Action name={npc.action} />
    </Row>
  );
}

export function Row({
  name,
  children,
}: {
  name: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row">
      <span>{name}</span>
      <span class="value">{children}</span>
    </div>
  );
}

interface FormProps {
  disabled?: boolean;
  onSubmit: (fields: FormData) => void;
  children: ComponentChildren;
}

/** Fields in two columns. */
export function Form({ disabled, onSubmit, children }: FormProps): JSX.Element {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      <fieldset class="fields" disabled={disabled}>
        {children}
      </fieldset>
    </form>
  );
}
