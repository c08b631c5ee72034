import { expect, test } from "./viewer.js";
import { brainFile, makeWorld, npc } from "./worlds.js";

const SECONDS = 10;
const [WIDTH, HEIGHT] = [240, 180];

interface Counts {
  frames: number;
  drawing: boolean;
}

declare const counts: Counts;

/** In the page: counts the frames that are drawn, and can hold them back. */
function countFrames(): void {
  const request = requestAnimationFrame.bind(window);
  const state: Counts = { frames: 0, drawing: true };
  let latest = 0;
  Object.assign(window, { counts: state });
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      if (!state.drawing) return;
      if (time !== latest) state.frames++;
      latest = time;
      draw(time);
    });
}

test.use({ viewport: { width: 1440, height: 900 } });

test("the main thread's CPU time with 10,000 NPCs in view", async ({ viewer, server, page }) => {
  const spawns = Array.from({ length: 10_000 }, (_, index) =>
    npc(BigInt(index), "ant", { x: (index % 120) * 2, y: Math.floor(index / 120) * 2 }),
  );
  const brains = [brainFile("{name: ant, behavior: wander}")];
  await makeWorld(server, Array<string>(HEIGHT).fill(".".repeat(WIDTH)), { brains, spawns });
  await page.addInitScript(countFrames);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(`${server.url}#world=w`);
  await expect(viewer.output("NPCs")).toHaveText("10,000");

  const read = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const ms = 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
    const tick = Number((await viewer.output("Tick").textContent())?.replaceAll(",", ""));
    return { ms, tick, frames: await page.evaluate(() => counts.frames) };
  };
  const measure = async () => {
    const before = await read();
    await page.waitForTimeout(SECONDS * 1000);
    const after = await read();
    return {
      ms: after.ms - before.ms,
      ticks: after.tick - before.tick,
      frames: after.frames - before.frames,
    };
  };

  const drawn = await measure();
  await page.evaluate(() => (counts.drawing = false));
  const undrawn = await measure();
  const tickMs = undrawn.ms / undrawn.ticks;
  const frameMs = (drawn.ms - drawn.ticks * tickMs) / drawn.frames;
  console.log(`${tickMs.toFixed(1)} ms to apply a tick, ${frameMs.toFixed(1)} ms to draw a frame`);
  console.log(`${(drawn.frames / SECONDS).toFixed(0)} frames a second`);
});
