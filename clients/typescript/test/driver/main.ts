// This library's driver for tests/clients/conformance, whose README.md has the contract.

import { readFileSync } from "node:fs";

import { fromBinary } from "@bufbuild/protobuf";
import { codeToString } from "@connectrpc/connect/protocol-connect";
import { Client, ConnectError, inputs, Motion, Replica, type Settle } from "@prowl/client";
import { Client as BrowserClient } from "@prowl/client/browser";
import { FrameSchema } from "@prowl/client/v1";
import { WebSocket } from "ws";

import { box, stateOf } from "./state.js";

interface Step {
  at: number;
  frame?: { binary: string };
  move?: { to: [number, number, number?]; ticks: number };
  outcome?: { tick: string; rejected: boolean };
}

/** Each job has only some of these. */
interface Job {
  job: keyof typeof JOBS;
  cases: { tickRate: number; player: string; steps: Step[] }[];
  address: string;
  key: string;
  world: string;
  around: { entityId: string; radius: number } | null;
  player: string;
  ticks: number;
}

// Node has its own only from version 22.
if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });

function report(fields: object): void {
  const text = JSON.stringify(fields, (_, value: unknown) =>
    typeof value === "bigint" ? String(value) : value,
  );
  console.log(`@ ${text}`);
}

function reportError(error: unknown): void {
  if (!(error instanceof ConnectError)) throw error;
  report({ error: codeToString(error.code), message: error.message });
}

function decode({ binary }: { binary: string }) {
  return fromBinary(FrameSchema, Buffer.from(binary, "base64"));
}

function connect({ address, key }: Job) {
  return new (address.startsWith("http") ? BrowserClient : Client)(address, { key });
}

function replay({ cases }: Job): void {
  for (const { steps } of cases) {
    const replica = new Replica();
    for (const { frame } of steps) {
      if (!frame) {
        const point = replica.resume();
        report({ resume: point ? { ...point, area: box(point.area) } : null });
        continue;
      }
      try {
        report(replica.apply(decode(frame)) ? stateOf(replica) : { waiting: true });
      } catch (error) {
        reportError(error);
      }
    }
  }
}

async function follow(job: Job): Promise<void> {
  const area = job.around ? { ...job.around, entityId: BigInt(job.around.entityId) } : undefined;
  for await (const replica of connect(job).follow(job.world, { area })) report(stateOf(replica));
}

async function step(job: Job): Promise<never> {
  const stepper = await connect(job).stepper(job.world);
  for (;;) {
    await stepper.step([inputs.movePlayer(BigInt(job.player), { x: 1, y: 1 })], {
      ticks: job.ticks,
      onTick: (replica) => {
        report(stateOf(replica));
      },
    });
  }
}

function draw({ cases }: Job): void {
  for (const { tickRate, player, steps } of cases) {
    const replica = new Replica();
    const motion = new Motion({ tickRate });
    const predictor = motion.predict(BigInt(player));
    const unanswered: Settle[] = [];
    for (const { at, frame, move, outcome } of steps) {
      if (frame) {
        if (replica.apply(decode(frame))) motion.update(replica, at);
      } else if (move) {
        const [x, y, z] = move.to;
        unanswered.push(predictor.move({ x, y, z }, move.ticks, at));
      } else if (outcome) {
        unanswered.shift()?.(outcome.rejected ? undefined : BigInt(outcome.tick), at);
      } else {
        const drawn = [...replica.entities.values()].map((entity) => {
          const { x, y, z = 0, facing } = motion.pose(entity, at);
          const shown = { at: [x, y], z, facing: [Math.cos(facing), Math.sin(facing)] };
          return [String(entity.id), shown] as const;
        });
        report({ drawn: Object.fromEntries(drawn) });
      }
    }
  }
}

const JOBS = { replay, follow, step, draw };

const job = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8")) as Job;
try {
  await JOBS[job.job](job);
} catch (error) {
  reportError(error);
}
