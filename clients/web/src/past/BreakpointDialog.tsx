import type { Breakpoint } from "@prowl/client/v1";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { Desk } from "../desk.js";
import { attempt } from "../notices.js";
import { Form, IconButton } from "../ui/controls.js";
import { Dialog } from "../ui/Dialog.js";
import { breakpointOf, deedOf, subjectOf } from "./breakpoints.js";

/** A node is named as its graph has it, once that has been fetched. */
export function Deed({ desk, breakpoint }: { desk: Desk; breakpoint: Breakpoint }): JSX.Element {
  const { on, brain } = breakpoint;
  const draft = on.case === "node" ? desk.draftOf(brain) : undefined;
  // The session reports failures, since its own calls meet them too.
  useEffect(() => void draft?.fetch().catch(() => undefined), [draft]);
  const node = draft?.loaded.value?.graph?.nodes.find(({ id }) => id === on.value);
  return <>{deedOf(breakpoint, node && `${node.text}, on line ${node.line}`)}</>;
}

function Adding({ desk }: { desk: Desk }): JSX.Element {
  const { inspect } = desk.tools;
  const chosen = inspect.chosen.value;
  const brains = desk.session.world.value?.brains ?? [];
  const add = (fields: FormData): void => {
    const name = fields.get("act");
    const on: Breakpoint["on"] =
      fields.get("on") === "stuck"
        ? { case: "stuck", value: true }
        : { case: "act", value: typeof name === "string" ? name.trim() : "" };
    const who = fields.get("who");
    const brain = brains.find((each) => who === `brain ${each}`);
    attempt(desk.breakpoints.add(breakpointOf(on, who === "chosen" ? chosen : undefined, brain)));
  };
  return (
    <Form onSubmit={add}>
      <label for="break-who">When</label>
      <select id="break-who" name="who">
        {chosen !== undefined && (
          <option value="chosen">{`${inspect.brain ?? "entity"} ${chosen}`}</option>
        )}
        <option value="anyone">anyone</option>
        {brains.map((brain) => (
          <option value={`brain ${brain}`}>any {brain}</option>
        ))}
      </select>
      <label for="break-on">Does this</label>
      <select id="break-on" name="on">
        <option value="act">starts an act</option>
        <option value="stuck">gets stuck</option>
      </select>
      <label for="break-act">Act's name</label>
      <input id="break-act" type="text" name="act" placeholder="any act" />
      <span />
      <button class="primary">Add</button>
    </Form>
  );
}

export function BreakpointDialog({
  desk,
  onClose,
}: {
  desk: Desk;
  onClose: () => void;
}): JSX.Element {
  const { breakpoints } = desk;
  return (
    <Dialog title="Breakpoints" kind="breakpoints" onClose={onClose}>
      <p class="hint">
        The world pauses in the very tick in which one of these happens.
        {breakpoints.canSet && " For a node or a state, click the left edge of its box in a brain."}
      </p>
      <ul aria-label="Breakpoints that are set">
        {breakpoints.all.map((breakpoint) => (
          <li>
            <span>
              {subjectOf(breakpoint)} <Deed desk={desk} breakpoint={breakpoint} />
            </span>
            {breakpoints.canSet && (
              <IconButton
                icon="bin"
                label="Remove the breakpoint"
                onClick={() => attempt(breakpoints.remove([breakpoint]))}
              />
            )}
          </li>
        ))}
      </ul>
      {breakpoints.canSet && <Adding desk={desk} />}
    </Dialog>
  );
}
