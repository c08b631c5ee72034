import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { Client, Code, ConnectError, type Tls } from "@prowl/client";
import { Client as BrowserClient } from "@prowl/client/browser";

import { Server, temporaryFolder } from "./server.js";
import { PATIENCE, testBoth } from "./transports.js";
import { createWorld, PLAYER, ticksOf, worldId } from "./worlds.js";

const ADMIN = `${randomBytes(24).toString("hex")}?>~,`;
const SECRET = randomBytes(24).toString("hex");
const KEYS = { PROWL_ADMIN_KEY: ADMIN, PROWL_TOKEN_SECRET: SECRET };
const query = { start: { x: 4, y: 2 }, goals: [{ x: 4, y: 0 }] };

function token(seconds: number): string {
  const claims = {
    world: worldId,
    sub: String(PLAYER),
    radius: 1,
    exp: Math.ceil(Date.now() / 1000) + seconds,
  };
  const signed = [{ alg: "HS256", typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}

testBoth(
  "a key goes with calls and streams, and a wrong one is not retried",
  async (t, connect) => {
    const server = await Server.start(t, [], KEYS);
    await createWorld(connect(server, `${ADMIN}\n`));
    assert.equal((await connect(server, ADMIN).stepper(worldId)).replica.entities.size, 2);

    for (const key of [undefined, "wrong", () => "wrong", "two\nlines"]) {
      const client = connect(server, key);
      await assert.rejects(client.findPath(worldId, query), { code: Code.Unauthenticated });
      await assert.rejects(client.stepper(worldId), { code: Code.Unauthenticated });
      await assert.rejects(ticksOf(client.follow(worldId)).next(), { code: Code.Unauthenticated });
    }
  },
);

testBoth("a token is asked for once, and again when it is refused", async (t, connect) => {
  const server = await Server.start(t, [], KEYS);
  await createWorld(connect(server, ADMIN));
  const renewingClient = () => {
    const tokens = [token(-100), token(600)];
    return connect(server, () => Promise.resolve(tokens.shift() ?? assert.fail("asked too often")));
  };

  const client = renewingClient();
  const paths = await Promise.all([1, 2, 3].map(() => client.findPath(worldId, query)));
  assert.deepEqual(
    paths.map(({ cost }) => cost),
    [2, 2, 2],
  );
  await assert.rejects(client.worlds.deleteWorld({ worldId }), { code: Code.PermissionDenied });

  const answers = await renewingClient().findPaths(worldId, Array<typeof query>(200).fill(query));
  assert.equal(answers.filter((answer) => "cost" in answer).length, 200);
});

testBoth("a player's loop outlives its token", async (t, connect) => {
  const server = await Server.start(t, [], KEYS);
  const admin = connect(server, ADMIN);
  await createWorld(admin);
  const lifetimes = [2];
  const reasons: Code[] = [];
  const subscription = connect(server, () => token(lifetimes.shift() ?? 600)).follow(worldId, {
    onReconnecting: ({ code }) => reasons.push(code),
    onReconnected: () => void admin.frames.step({ worldId }),
  });
  for await (const replica of subscription) {
    assert.deepEqual([...replica.entities.keys()], [PLAYER]);
    if (replica.tick === 1n) break;
  }
  assert.deepEqual(reasons, [Code.Unauthenticated]);
});

testBoth("a key function that throws ends the call with its own error", async (t, connect) => {
  const failure = new Error("the login service is down");
  const client = connect(await Server.start(t, [], KEYS), () => Promise.reject(failure));
  await assert.rejects(client.findPath(worldId, query), failure);
  await assert.rejects(ticksOf(client.follow(worldId)).next(), failure);
});

/** A certificate for the name `prowl.test` that is its own authority. */
function selfSigned(t: TestContext) {
  const folder = temporaryFolder(t);
  const [certificateFile, keyFile] = [join(folder, "tls.crt"), join(folder, "tls.key")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=prowl.test";
  execFileSync("openssl", [...request.split(" "), "-out", certificateFile, "-keyout", keyFile], {
    stdio: "ignore",
  });
  return {
    certificateFile,
    keyFile,
    certificate: readFileSync(certificateFile, "utf8"),
    privateKey: readFileSync(keyFile, "utf8"),
  };
}

async function tlsServer(t: TestContext, flags: string[] = []) {
  const { certificate, certificateFile, keyFile } = selfSigned(t);
  const { grpc } = await Server.start(t, [
    "--tls-cert",
    certificateFile,
    "--tls-key",
    keyFile,
    ...flags,
  ]);
  return {
    trust: { ca: certificate, serverName: "prowl.test" },
    list: async (tls?: Tls) =>
      (await new Client(`127.0.0.1:${grpc}`, { tls }).worlds.listWorlds({})).worlds,
  };
}

test("TLS checks the server's authority and name", PATIENCE, async (t) => {
  const { trust, list } = await tlsServer(t);
  assert.deepEqual(await list(trust), []);
  await assert.rejects(list({ ...trust, ca: undefined }), /self.signed certificate/);
  await assert.rejects(list({ ...trust, serverName: "other.test" }), /other\.test/);
  await assert.rejects(list(), ConnectError);
});

test("mutual TLS presents the client's certificate", PATIENCE, async (t) => {
  const own = selfSigned(t);
  const { trust, list } = await tlsServer(t, ["--tls-client-ca", own.certificateFile]);
  assert.deepEqual(await list({ ...trust, ...own }), []);
  await assert.rejects(list(trust), ConnectError);
});

test("an address of the wrong form is refused at once", () => {
  assert.throws(() => new Client("http://127.0.0.1:1"), /is not HOST:PORT/);
  assert.throws(() => new Client("127.0.0.1:99999"), /is not HOST:PORT/);
  assert.throws(() => new BrowserClient("127.0.0.1:1"), /is not an http or https URL/);
});
