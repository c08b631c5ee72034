import { Code } from "@prowl/client";
import type { ConnectError } from "@prowl/client";
import type { ComponentChildren, JSX } from "preact";

import { dismiss, notices } from "../notices.js";
import { keepKey, key } from "../world/access.js";
import { isOutage } from "../world/outage.js";
import { IconButton } from "./controls.js";

export function Message({
  title,
  children,
}: {
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="message">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

function SignIn({ refusal }: { refusal: ConnectError }): JSX.Element {
  const submit = (form: HTMLFormElement): void =>
    keepKey((new FormData(form).get("key") as string).trim());
  return (
    <Message title="Sign in">
      <p>This server needs a key or a player's token. It is kept in this tab until you close it.</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <input
          type="password"
          name="key"
          aria-label="Key or token"
          placeholder="Key or token"
          required
          ref={focus}
        />
        <button class="primary">Sign in</button>
      </form>
      {key.value && (
        <p class="error" role="alert">
          The server refused that: {refusal.rawMessage}
        </p>
      )}
    </Message>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

const TITLES: Partial<Record<Code, string>> = {
  [Code.NotFound]: "There is no such world",
  [Code.PermissionDenied]: "Your key does not open this world",
};

/** Why there is nothing to show. Whoever shows it goes on asking the server. */
export function Failure({ error }: { error: ConnectError }): JSX.Element {
  if (error.code === Code.Unauthenticated) return <SignIn refusal={error} />;
  if (isOutage(error)) {
    return (
      <Message title="Reconnecting…">
        <p>
          The server at {location.host} does not answer. This page carries on as soon as it does.
        </p>
      </Message>
    );
  }
  return (
    <Message title={TITLES[error.code] ?? "The server cannot show this"}>
      <p role="alert">{error.rawMessage}</p>
      {location.hash && (
        <a class="button" href="#">
          See all worlds
        </a>
      )}
    </Message>
  );
}

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div
          key={notice}
          class={`notice ${notice.kind}`}
          role={notice.kind === "error" ? "alert" : "status"}
        >
          <p>{notice.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
