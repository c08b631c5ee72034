import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";

const NORMAL_CLOSE = 1000;
const ABNORMAL_CLOSE = 1006;
/** A call that fails closes with this plus its gRPC code. */
const FAILURE_CLOSE = 4000;
const END_OF_REQUESTS = "";

/** A WebSocket cannot stop its sender, so a reader that leaves this much unread loses the call. */
const MOST_UNREAD_BYTES = 64 << 20;
const MOST_UNSENT_BYTES = 4 << 20;
const UNSENT_POLL_MS = 10;

/** The streaming half of a transport: each call is a WebSocket to the gateway. */
export function webSocketStreams(baseUrl: string): Transport["stream"] {
  return (method, signal, timeoutMs, headers, requests) => {
    const url = `${baseUrl.replace(/^http/, "ws")}/${method.parent.typeName}/${method.name}`;
    const call = new SocketCall(
      new WebSocket(url, subprotocols(new Headers(headers))),
      signal,
      timeoutMs,
    );
    void call.send(requests, (request) => toBinary(method.input, create(method.input, request)));
    return Promise.resolve({
      stream: true,
      service: method.parent,
      method,
      header: new Headers(),
      trailer: new Headers(),
      message: call.receive((bytes) => fromBinary(method.output, bytes)),
    });
  };
}

/** A browser cannot set a WebSocket's headers, so the key goes as a subprotocol. */
function subprotocols(headers: Headers): string[] {
  const key = headers.get("authorization")?.replace(/^Bearer /, "");
  return key
    ? ["prowl", `bearer.${base64Encode(new TextEncoder().encode(key), "url")}`]
    : ["prowl"];
}

class SocketCall {
  readonly #socket: WebSocket;
  readonly #opened: Promise<unknown>;
  readonly #ended = new AbortController();
  #error: ConnectError | undefined;
  /** The text message that comes before a failure's close. */
  #complaint: string | undefined;
  #unread: ArrayBuffer[] = [];
  #unreadBytes = 0;
  #wakeReader: (() => void) | undefined;

  constructor(socket: WebSocket, signal: AbortSignal | undefined, timeoutMs: number | undefined) {
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => this.#take(data);
    socket.onclose = ({ code }) => this.#end(this.#errorOf(code));
    // An error says nothing of its cause. In Node 22, no close follows one of a failed connection.
    socket.onerror = () => this.#end(this.#errorOf(ABNORMAL_CLOSE));
    this.#opened = new Promise((resolve) => {
      socket.onopen = resolve;
      this.#ended.signal.addEventListener("abort", resolve);
    });

    const cancel = () => this.#abandon(new ConnectError("the call was cancelled", Code.Canceled));
    const expire = () =>
      this.#abandon(new ConnectError("the call timed out", Code.DeadlineExceeded));
    const timer =
      timeoutMs !== undefined && timeoutMs > 0 ? setTimeout(expire, timeoutMs) : undefined;
    signal?.addEventListener("abort", cancel);
    this.#ended.signal.addEventListener("abort", () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
    if (signal?.aborted) cancel();
  }

  async send<T>(requests: AsyncIterable<T>, encode: (request: T) => Uint8Array): Promise<void> {
    try {
      for await (const request of requests) {
        if (!(await this.#writable())) return;
        this.#socket.send(encode(request));
      }
      if (await this.#writable()) this.#socket.send(END_OF_REQUESTS);
    } catch (error) {
      this.#abandon(ConnectError.from(error, Code.InvalidArgument));
    }
  }

  async *receive<T>(decode: (bytes: Uint8Array) => T): AsyncGenerator<T, void> {
    try {
      for (;;) {
        const message = this.#unread.shift();
        if (message) {
          this.#unreadBytes -= message.byteLength;
          yield decode(new Uint8Array(message));
        } else if (this.#ended.signal.aborted) {
          break;
        } else {
          await new Promise<void>((resolve) => (this.#wakeReader = resolve));
        }
      }
      if (this.#error) throw this.#error;
    } finally {
      this.#end(undefined);
    }
  }

  /** Waits for room to send. False means that the call has ended. */
  async #writable(): Promise<boolean> {
    await this.#opened;
    const isOpen = () => this.#socket.readyState === this.#socket.OPEN;
    while (isOpen() && this.#socket.bufferedAmount > MOST_UNSENT_BYTES) {
      await new Promise((resolve) => setTimeout(resolve, UNSENT_POLL_MS));
    }
    return isOpen();
  }

  #take(message: string | ArrayBuffer): void {
    if (this.#ended.signal.aborted) return;
    if (typeof message === "string") {
      this.#complaint = message;
    } else if (this.#unreadBytes > MOST_UNREAD_BYTES) {
      this.#abandon(new ConnectError("the reader fell 64 MiB behind the stream", Code.Unavailable));
    } else {
      this.#unread.push(message);
      this.#unreadBytes += message.byteLength;
      this.#wakeReader?.();
    }
  }

  #errorOf(closeCode: number): ConnectError | undefined {
    if (closeCode === NORMAL_CLOSE) return undefined;
    const code = closeCode - FAILURE_CLOSE;
    if (this.#complaint === undefined || !(code in Code)) {
      return new ConnectError(
        `the connection to ${this.#socket.url} closed with code ${closeCode}`,
        Code.Unavailable,
      );
    }
    const { error } = JSON.parse(this.#complaint) as { error: { message?: string } };
    return new ConnectError(error.message ?? "", code);
  }

  /** Ends the call without its unread messages. */
  #abandon(error: ConnectError): void {
    if (!this.#ended.signal.aborted) this.#unread = [];
    this.#end(error);
  }

  #end(error: ConnectError | undefined): void {
    if (this.#ended.signal.aborted) return;
    this.#error = error;
    this.#ended.abort();
    this.#socket.close(NORMAL_CLOSE);
    this.#wakeReader?.();
  }
}
