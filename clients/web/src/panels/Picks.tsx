import type { Explanation_Claim, Explanation_Pick } from "@prowl/client/v1";
import type { ComponentChildren, JSX } from "preact";

import { claimedId, claimName, optionName } from "../brain/picks.js";
import type { Desk } from "../desk.js";
import { count, counted, rounded, Row } from "../ui/controls.js";

const MOST_OPTIONS = 5;

/** The server's words, in which backquotes mark a brain's own. */
export function Verdict({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

interface MentionProps {
  desk: Desk;
  id: bigint | undefined;
  children: ComponentChildren;
}

/** A click on it inspects that entity, if it is on the map. */
export function Mention({ desk, id, children }: MentionProps): JSX.Element {
  const entity = id === undefined ? undefined : desk.timeline.replica.entities.get(id);
  if (!entity) return <>{children}</>;
  return (
    <button class="mention" onClick={() => desk.tools.inspect.goTo(entity)}>
      {children}
    </button>
  );
}

export function Claim({ desk, claim }: { desk: Desk; claim: Explanation_Claim }): JSX.Element {
  return (
    <Row name={claim.variable}>
      <Mention desk={desk} id={claimedId(claim)}>
        {claimName(claim, desk.timeline.replica)}
      </Mention>
      , {claim.taken} of {counted(claim.slots, "slot")} taken
    </Row>
  );
}

export function Pick({ desk, pick }: { desk: Desk; pick: Explanation_Pick }): JSX.Element {
  const shown = pick.options.slice(0, MOST_OPTIONS);
  return (
    <div class="pick">
      <code>{pick.text}</code>{" "}
      {pick.count > shown.length && <small>{count(pick.count)} weighed</small>}
      {shown.length === 0 && <p class="quiet">There is nothing to pick from.</p>}
      {shown.map((option) => {
        const name = optionName(option, desk.timeline.replica);
        return (
          <Row
            name={
              <Mention desk={desk} id={option.id}>
                {option.chosen ? <b>{name}</b> : name}
              </Mention>
            }
          >
            {option.score === undefined ? <Verdict text={option.verdict} /> : rounded(option.score)}
          </Row>
        );
      })}
    </div>
  );
}
