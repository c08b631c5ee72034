import { TOOL_NAMES } from "./desk.js";
import type { Desk } from "./desk.js";
import { times } from "./map/point.js";
import type { Point } from "./map/point.js";
import { attempt } from "./notices.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
export const ZOOM_STEP = 1.4;
const PAN_PIXELS = 80;

const [UP, LEFT, DOWN, RIGHT] = [
  { x: 0, y: -1 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 1, y: 0 },
];
/** By the keys' places, so that W, A, S and D make the same shape on any keyboard. */
const HEADINGS: Partial<Record<string, Point>> = {
  KeyW: UP,
  KeyA: LEFT,
  KeyS: DOWN,
  KeyD: RIGHT,
  ArrowUp: UP,
  ArrowLeft: LEFT,
  ArrowDown: DOWN,
  ArrowRight: RIGHT,
};

function changeSpeed({ session }: Desk, direction: 1 | -1): void {
  const now = session.world.value?.timeScale ?? 1;
  const timeScale =
    direction > 0
      ? SPEEDS.find((speed) => speed > now)
      : SPEEDS.filter((speed) => speed < now).at(-1);
  if (timeScale) attempt(session.update({ timeScale }));
}

function commandsOf(desk: Desk): Partial<Record<string, () => unknown>> {
  const { session, camera, tools, timeline } = desk;
  const forEditors = {
    " ": () => desk.togglePaused(),
    ".": () => desk.step(),
    "[": () => changeSpeed(desk, -1),
    "]": () => changeSpeed(desk, 1),
    Delete: () => attempt(tools.inspect.remove()),
  };
  const cycle = (direction: 1 | -1): void => {
    desk.take("inspect");
    tools.inspect.cycle(direction);
  };
  return {
    ...Object.fromEntries(TOOL_NAMES.map((name, index) => [index + 1, () => desk.take(name)])),
    ...(session.canEdit.value ? forEditors : {}),
    ...(timeline.tick.value === undefined ? {} : { ".": () => timeline.stepBy(1) }),
    ",": () => timeline.stepBy(-1),
    "<": () => desk.goToMark(-1),
    ">": () => desk.goToMark(1),
    r: () => timeline.togglePlaying(),
    End: () => timeline.goToPresent(),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    PageUp: () => session.showLevel(session.level.value - 1),
    PageDown: () => session.showLevel(session.level.value + 1),
    f: () => camera.fit(),
    n: () => cycle(1),
    p: () => cycle(-1),
    b: () => (desk.showsBrain.value = !desk.showsBrain.value),
    e: () => attempt(tools.play.takeLink()),
    "?": () => (desk.showsKeys.value = true),
    Enter: () => desk.useTool(),
    Escape: () => (desk.tool.cancel ? desk.tool.cancel() : desk.take("inspect")),
  };
}

const CLICKED_INPUTS = "[type=checkbox], [type=radio], [type=range], [type=file]";

/** Whether the key means something where the user is working, and so is no shortcut. */
function isSpokenFor(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (event.defaultPrevented || document.querySelector("dialog[open], .cover")) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest(`.editor, textarea, select, input:not(${CLICKED_INPUTS})`)) return true;
  // Nothing that is pressed beside a brain changes the map or those on it.
  if (target.closest(".dock") && (key === "Delete" || key === "Enter" || isChord(event)))
    return true;
  if (target.matches("input") && key.startsWith("Arrow")) return true;
  return target.matches("a, button, input, summary") && (key === " " || key === "Enter");
}

function isChord(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

function head(desk: Desk, { code, shiftKey }: KeyboardEvent, heading: Point): void {
  const { play } = desk.tools;
  const isArrow = code.startsWith("Arrow");
  const steers = play.id.value !== undefined && (!isArrow || desk.toolName.value === "play");
  if (steers && !shiftKey) play.press(code, heading);
  else if (isArrow && !shiftKey) desk.moveCursor(heading);
  else desk.camera.pan(times(heading, PAN_PIXELS));
}

function onKeyDown(desk: Desk, event: KeyboardEvent): void {
  if (isSpokenFor(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const heading = HEADINGS[event.code];
  const command = commandsOf(desk)[key];
  if (isChord(event)) {
    if (event.altKey || (key !== "z" && key !== "y")) return;
    desk.timeline.goToPresent();
    attempt(key === "y" || event.shiftKey ? desk.history.redo() : desk.history.undo());
  } else if (heading) {
    head(desk, event, heading);
  } else if (command) {
    command();
  } else {
    return;
  }
  event.preventDefault();
}

export function listenToKeys(desk: Desk): void {
  const options = { signal: desk.session.closed };
  addEventListener("keydown", (event) => onKeyDown(desk, event), options);
  addEventListener("keyup", ({ code }) => desk.tools.play.release(code), options);
  addEventListener("blur", () => desk.tools.play.release(), options);
  // A button that was clicked hands the keyboard to the part of the page that it is in, so that Space
  // pauses and does not press it again. This comes first, since the click may take the button away.
  addEventListener(
    "click",
    ({ target, detail }) => {
      const control = target instanceof Element && detail > 0 && target.closest("button, summary");
      if (!(control instanceof HTMLElement) || control.closest("dialog")) return;
      control.blur();
      control.closest<HTMLElement>("[tabindex]")?.focus();
    },
    { ...options, capture: true },
  );
}
