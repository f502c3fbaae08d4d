/** A socket that comes back by itself, and sends each request again under its id until it is answered. */
import { signal } from "@preact/signals";
import type { ClientMessage, ServerMessage } from "../generated/types";
import { addressOf } from "../ui";

export type Request = Extract<ClientMessage, { id: string }>;
export type Reply = Extract<ServerMessage, { id: string }>;

const RETRY_MS = [0, 250, 500, 1000, 2000];
const PULSE_MS = 10_000;
const SILENCE_MS = 6000;
/** A phone that slept holds a socket that only looks open, so on waking little time is allowed for a sign of life. */
const WAKING_SILENCE_MS = 900;

export class TableSocket {
  readonly lost = signal(false);
  private socket: WebSocket | undefined;
  private welcomed = false;
  private failures = 0;
  private timer: number | undefined;
  private readonly pulse = setInterval(() => this.probe(SILENCE_MS), PULSE_MS);
  private readonly listening = new AbortController();
  private readonly unanswered = new Map<string, { request: Request; resolve: (reply: Reply) => void }>();

  constructor(
    private readonly key: string,
    private readonly receive: (message: ServerMessage) => void,
  ) {
    const options = { signal: this.listening.signal };
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), options);
    addEventListener("online", () => this.wake(), options);
    addEventListener("offline", () => this.retry(), options);
    this.connect();
  }

  /** For what needs no answer, and is worthless later. */
  send(message: ClientMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  request(request: Request): Promise<Reply> {
    return new Promise((resolve) => {
      this.unanswered.set(request.id, { request, resolve });
      if (this.welcomed) this.send(request);
    });
  }

  wake(): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.probe(WAKING_SILENCE_MS);
    else this.connect();
  }

  close(): void {
    clearInterval(this.pulse);
    this.listening.abort();
    this.drop();
  }

  private connect(): void {
    this.drop();
    const socket = new WebSocket(addressOf("ws").replace(/^http/, "ws"));
    socket.onopen = () => this.send({ type: "hello", key: this.key });
    socket.onmessage = (event) => this.take(JSON.parse(event.data));
    socket.onclose = () => this.retry();
    this.socket = socket;
    // A first view may be large and the line slow, so this wait is the longer one.
    this.timer = setTimeout(() => this.retry(), SILENCE_MS * 3);
  }

  private take(message: ServerMessage): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.failures = 0;
    this.lost.value = false;
    if (message.type === "goodbye") this.close();
    const waiter = "id" in message && this.unanswered.get(message.id);
    if (waiter) {
      this.unanswered.delete(message.id);
      waiter.resolve(message);
      return;
    }
    if (message.type === "welcome" && !this.welcomed) {
      this.welcomed = true;
      for (const { request } of this.unanswered.values()) this.send(request);
    }
    this.receive(message);
  }

  private probe(patience: number): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.send({ type: "heartbeat" });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), patience);
  }

  private retry(): void {
    this.drop();
    this.lost.value = true;
    this.timer = setTimeout(() => this.connect(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  private drop(): void {
    clearTimeout(this.timer);
    this.welcomed = false;
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null });
    this.socket.close();
    this.socket = undefined;
  }
}
